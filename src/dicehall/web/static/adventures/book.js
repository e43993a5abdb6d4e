// Changes to a draft, which has the tables of an adventure's file. Nothing here touches the page.
import { KEY } from "./merge.js";

export const BIN = "~bin";

const LISTS = ["passages", "choices", "detours", "npcs", "characters", "things"];
const BINNED = 30;

export const newKey = () => crypto.getRandomValues(new Uint32Array(2)).reduce((key, n) => key + n.toString(36), "");
/** As the server compares names. */
export const fold = (name = "") => name.normalize("NFKD").toUpperCase().toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");
export const passageCalled = (draft, name) => (fold(name) ? draft.passages?.find(({ id }) => fold(id) === fold(name)) : undefined);

/** Give a file's tables their keys. Every tab must come to the same ones. */
export function keyed(table, prefix = "") {
  for (const name of LISTS) {
    const taken = new Set();
    table[name]?.forEach((item, place) => {
      const own = `${prefix}${name}-${fold(item.id ?? item.name) || place}`;
      item[KEY] ??= taken.has(own) ? `${own}-${place}` : own;
      taken.add(item[KEY]);
      keyed(item, `${item[KEY]}-`);
    });
  }
  return table;
}

function* tables(table) {
  yield table;
  for (const name of LISTS) for (const item of table[name] ?? []) yield* tables(item);
  yield* [table.success, table.failure].filter(Boolean);
}

const owning = (draft, key) => [...tables(draft)].find((table) => (table[KEY] ?? "") === key);

export function add(table, list, item = {}) {
  (table[list] ??= []).push(Object.assign(item, { [KEY]: newKey() }));
  return item;
}

export function move(table, list, item, by) {
  const place = table[list].indexOf(item);
  table[list].splice(place + by, 0, ...table[list].splice(place, 1));
}

function bin(draft, entry) {
  draft[BIN] = [{ ...entry, [KEY]: newKey() }, ...(draft[BIN] ?? [])].slice(0, BINNED);
  return draft[BIN][0];
}

export function remove(draft, table, list, item, label) {
  const place = table[list].indexOf(item);
  table[list].splice(place, 1);
  return bin(draft, { label, owner: table[KEY] ?? "", list, place, item });
}

/** Keep some keys' values in the bin. `within` is the path from their owner to their table. */
export const setAside = (draft, owner, within, values, label) => bin(draft, { label, owner, within, values });

/** Put back what is in the bin, or say why not. Values that it displaces go there in turn. */
export function restore(draft, key, most) {
  const entry = draft[BIN]?.find((one) => one[KEY] === key);
  if (!entry) return "That is back already.";
  const owner = owning(draft, entry.owner);
  if (!owner) return "Bring back what it was part of first.";
  if (owner[entry.list]?.length >= most[entry.list]) return `There can be only ${most[entry.list]} ${entry.list}.`;
  draft[BIN] = draft[BIN].filter((one) => one !== entry);
  if (entry.list) {
    if (!owning(draft, entry.item[KEY])) (owner[entry.list] ??= []).splice(entry.place, 0, entry.item);
    return "";
  }
  const table = entry.within.reduce((outer, name) => (outer[name] ??= {}), owner);
  const displaced = Object.entries(table).filter(([name]) => name in entry.values);
  Object.assign(table, entry.values);
  if (displaced.length) setAside(draft, entry.owner, entry.within, Object.fromEntries(displaced), `what stood in place of ${entry.label}`);
  return "";
}

/** Rename a passage, an NPC or a character, and whatever names it. It says why not, if it cannot. */
export function rename(draft, list, item, name) {
  const key = list === "passages" ? "id" : "name";
  const others = new Set(draft[list].filter((one) => one !== item).map((one) => fold(one[key])));
  const was = fold(item[key]);
  if (!fold(name)) return "A name needs a letter or a digit.";
  if (others.has(fold(name))) return `“${name}” is taken.`;
  item[key] = name;
  if (!was || others.has(was)) return "";
  const follow = (said) => (typeof said === "string" && fold(said) === was ? name : said);
  // A condition is parted at these, and a name is the same without its punctuation.
  const inCondition = name.replace(/[,<>=!&|()\]]/g, "").replace(/ (and|or)(?= )/gi, "-$1");
  const seen = (condition) =>
    condition.replace(/\b(seen\s+)(.+?)(?=,|\s+and\s|\s+or\s|$)/gi, (all, word, said) => (fold(said) === was ? word + inCondition : all));
  const changes = {
    passages: { to: follow, start: follow, fallen: follow, if: seen, text: (text) => text.replace(/(\[if\b)([^\]]*)/gi, (_, word, said) => word + seen(said)) },
    npcs: { against: (names) => names.map(follow) },
    characters: { cast: (names) => names.map(follow) },
  }[list];
  for (const table of tables(draft)) {
    for (const [its, change] of Object.entries(changes)) if (table[its]) table[its] = change(table[its]);
  }
  return "";
}
