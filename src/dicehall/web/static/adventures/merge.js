// Join two sets of changes to one draft. Tables in a list are known by their `~key`.
export const KEY = "~key";

const PROSE = ["text", "story", "sheet", "cliches"];
const isTable = (value) => value !== null && typeof value === "object" && !Array.isArray(value);
const isKeyed = (value) => value === undefined || (Array.isArray(value) && value.every((one) => one?.[KEY]));

export function same(a, b) {
  if (a === b) return true;
  if (!a || !b || typeof a !== "object" || typeof b !== "object") return false;
  return Object.keys(a).length === Object.keys(b).length && Object.keys(a).every((key) => same(a[key], b[key]));
}

/** Where both changed one value, prose keeps both versions. Otherwise mine stands, and theirs is in `clashes`. */
export function merge(base, mine, theirs) {
  const clashes = [];

  function value(was, my, their, place) {
    if (same(my, their) || same(was, their)) return my;
    if (same(was, my)) return their;
    if ([was, my, their].every(isKeyed)) return list(was ?? [], my ?? [], their ?? []);
    if (my === undefined || their === undefined) return my ?? their; // a change outlives a deletion
    if (isTable(my) && isTable(their) && place.path.at(-1) !== "variant") return table(was ?? {}, my, their, place);
    if (typeof my === "string" && typeof their === "string" && PROSE.includes(place.path.at(-1))) {
      const joined = spliced(was ?? "", my, their);
      if (joined === null) clashes.push({ ...place, both: true });
      return joined ?? bothVersions(my, their);
    }
    clashes.push({ ...place, value: their });
    return my;
  }

  function table(was, my, their, { owner, path }) {
    const within = (key) => (my[KEY] ? { owner: my[KEY], path: [key] } : { owner, path: [...path, key] });
    const pairs = Object.keys({ ...their, ...my }).map((key) => [key, value(was[key], my[key], their[key], within(key))]);
    return Object.fromEntries(pairs.filter(([, held]) => held !== undefined));
  }

  function list(...lists) {
    const [was, my, their] = lists.map((items) => new Map(items.map((item) => [item[KEY], item])));
    const shared = (one, other) => [...one.keys()].filter((key) => other.has(key));
    const [first, second] = same(shared(my, was), shared(was, my)) ? [their, my] : [my, their];
    const order = [...first.keys()];
    [...second.keys()].forEach((key, place, keys) => first.has(key) || order.splice(order.indexOf(keys[place - 1]) + 1, 0, key));
    return order.map((key) => value(was.get(key), my.get(key), their.get(key), { path: [] })).filter(Boolean);
  }

  return { draft: value(base, mine, theirs, { owner: "", path: [] }), clashes };
}

/** The one stretch of `was` that must be replaced to make `now`. */
function change(was, now) {
  const most = Math.min(was.length, now.length);
  let [start, tail] = [0, 0];
  while (start < most && was[start] === now[start]) start++;
  while (tail < most - start && was.at(-1 - tail) === now.at(-1 - tail)) tail++;
  return { start, end: was.length - tail, put: now.slice(start, now.length - tail), now };
}

/** Both changes, if they are in different places or one only goes on from the other. */
function spliced(was, my, their) {
  const [a, b] = [my, their].map((now) => change([...was], [...now])).sort((x, y) => x.start - y.start);
  if (a.end < b.start) return [...a.now.slice(0, a.start + a.put.length), ...b.now.slice(a.end)].join("");
  const [shorter, longer] = [a, b].sort((x, y) => x.put.length - y.put.length);
  const goesOn = a.start === b.start && a.end === b.end && longer.put.join("").startsWith(shorter.put.join(""));
  return goesOn ? longer.now.join("") : null;
}

function bothVersions(my, their) {
  const [ours, others] = [my, their].map((text) => text.split(/\n\s*\n/));
  others.forEach((one, place) => ours.includes(one) || ours.splice(Math.min(place + 1, ours.length), 0, one));
  return ours.join("\n\n");
}
