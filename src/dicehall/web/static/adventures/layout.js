// Place a story's passages in rows, so that roads run downwards and seldom cross.
export const WIDTH = 132;
export const HEIGHT = 38;

const GAP = 16;
const LANE = 10;
const DROP = 52;
const SWEEPS = 8;

/** Each passage's row is the longest way to it, leaving out the roads that lead back. */
function rowsOf(ids, roads) {
  const onward = new Map(ids.map((id) => [id, []]));
  roads.forEach(({ source, target }) => onward.get(source).push(target));
  const finished = new Map();
  const entered = new Set();
  const visit = (id) => {
    if (entered.has(id)) return;
    entered.add(id);
    onward.get(id).forEach(visit);
    finished.set(id, finished.size);
  };
  ids.forEach(visit);
  const rows = new Map([...entered].map((id) => [id, 0]));
  for (const id of [...finished.keys()].reverse()) {
    for (const to of onward.get(id)) {
      if (finished.get(to) < finished.get(id)) rows.set(to, Math.max(rows.get(to), rows.get(id) + 1));
    }
  }
  // What the start does not reach goes just above where it leads, and not at the top.
  for (const id of [...finished.keys()].slice(finished.get(ids[0]) + 1)) {
    const below = onward.get(id).filter((to) => finished.get(to) < finished.get(id));
    if (below.length) rows.set(id, Math.min(...below.map((to) => rows.get(to))) - 1);
  }
  const used = [...new Set(rows.values())].sort((a, b) => a - b);
  return new Map([...rows].map(([id, row]) => [id, used.indexOf(row)]));
}

/** As near to where each is wanted as their order allows. Those that would overlap move as a block. */
function pack(row, wanted) {
  const blocks = [];
  for (const spot of row) {
    const room = spot.width + (spot.id === undefined ? 0 : GAP);
    let block = { spots: [[spot, room]], room, sum: wanted(spot) - room / 2 };
    const left = (one) => one.sum / one.spots.length;
    while (blocks.length && left(blocks.at(-1)) + blocks.at(-1).room > left(block)) {
      const before = blocks.pop();
      block = { spots: [...before.spots, ...block.spots], room: before.room + block.room, sum: before.sum + block.sum - before.room * block.spots.length };
    }
    blocks.push(block);
  }
  for (const { spots, sum } of blocks) {
    let x = sum / spots.length;
    for (const [spot, room] of spots) [spot.x, x] = [x + room / 2, x + room];
  }
}

/** `ids` start with the first passage. Each road is given the spots that it runs through, from its source to its target. */
export function layOut(ids, roads) {
  const rows = [];
  const spot = (row, width, id) => {
    const made = { id, row, width, x: 0, y: GAP + HEIGHT / 2 + row * (HEIGHT + DROP), above: [], below: [] };
    (rows[row] ??= []).push(made);
    return made;
  };
  const spots = new Map([...rowsOf(ids, roads)].map(([id, row]) => [id, spot(row, WIDTH, id)]));
  // Long roads to one passage share a lane, or a common ending would be a wall of lines.
  const lanes = new Map();
  const ways = roads.map(({ source, target }) => {
    const [from, to] = [spots.get(source), spots.get(target)];
    const step = Math.sign(to.row - from.row);
    const way = [from];
    for (let row = from.row + step; row !== to.row; row += step) {
      const key = `${row} ${target}`;
      way.push(lanes.get(key) ?? lanes.set(key, spot(row, LANE)).get(key));
    }
    way.push(to);
    (step < 0 ? way.toReversed() : way).reduce((upper, lower) => {
      if (step && !upper.below.includes(lower)) upper.below.push(lower) && lower.above.push(upper);
      return lower;
    });
    return way;
  });
  rows.forEach((row) => pack(row, () => 0));
  for (let sweep = 0; sweep <= SWEEPS; sweep++) {
    for (const row of sweep % 2 ? rows.toReversed() : rows) {
      const near = (one) => (sweep > SWEEPS - 3 ? [...one.above, ...one.below] : sweep % 2 ? one.below : one.above);
      const wanted = new Map(row.map((one) => [one, near(one).reduce((sum, { x }) => sum + x, 0) / near(one).length || one.x]));
      pack(row.sort((a, b) => wanted.get(a) - wanted.get(b)), (one) => wanted.get(one));
    }
  }
  const all = rows.flat();
  const left = all.reduce((least, { x, width }) => Math.min(least, x - width / 2), Infinity) - GAP;
  all.forEach((one) => (one.x -= left));
  const width = all.reduce((most, one) => Math.max(most, one.x + one.width / 2), 0) + 2 * GAP;
  return { spots, ways, width, height: Math.max(1, rows.length) * (HEIGHT + DROP) - DROP + 2 * GAP };
}
