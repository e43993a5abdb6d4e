// Where each figure stands, in pixels. A spot is the middle of its picture, and its plate hangs below.

const [WIDEST, NARROWEST, SMALL] = [150, 30, 58];
const NARROWEST_BAND = 6;
const [FEW, BANDS_FOR_A_FEW] = [6, 9];
const MARGIN = 4;

const sum = (numbers) => numbers.reduce((a, b) => a + b, 0);
const range = (length) => Array.from({ length }, (_, n) => n);
const sidesOf = (figures) => [0, 1].map((side) => figures.filter((figure) => figure.side === side));

function* cells() {
  for (let width = WIDEST; width >= NARROWEST; width -= 2) {
    const small = width < SMALL;
    const art = Math.round(width * (small ? 0.56 : 0.68));
    yield { width, art, small, height: art + (small ? 21 : 32) };
  }
}

/** The largest cell in which `attempt` finds room. With the smallest, it is told to make do. */
function largest(attempt) {
  for (const cell of cells()) {
    const found = attempt(cell, cell.width === NARROWEST);
    if (found) return { cell, ...found };
  }
}

/** The stretch of a track to show. It holds still while it can, so that it is the units that are seen to move. */
export function framed({ ruler, figures }, was) {
  const places = figures.map((figure) => figure.place);
  const [low, high] = [Math.min(ruler.low, ...places), Math.max(ruler.high, ...places)];
  const fewest = figures.length <= FEW ? BANDS_FOR_A_FEW : 0;
  if (was && was.low <= low && was.high >= high && was.high - was.low < Math.max(high - low + 3, fewest)) return was;
  const spare = Math.max(fewest - (high - low + 1), 0);
  return { low: low - Math.floor(spare / 2), high: high + Math.ceil(spare / 2) };
}

/** Bands are as even as they can be, but a crowded one takes the width that it needs. */
function banded(needs, { low }, width) {
  let even = width / needs.length;
  while (even > NARROWEST_BAND && sum(needs.map((need) => Math.max(need, even))) > width) even -= 0.5;
  const widths = needs.map((need) => Math.max(need, even));
  const squeeze = width / sum(widths);
  let left = MARGIN;
  const bands = widths.map((one, n) => ({ place: low + n, left: (left += one * squeeze) - one * squeeze, width: one * squeeze }));
  return { bands, squeeze };
}

const byPlace = (figures, { low, high }) =>
  range(high - low + 1).map((n) => figures.filter((figure) => figure.place === low + n).sort((a, b) => a.side - b.side));

function track(figures, frame, width, height) {
  const [crowds, sides] = [byPlace(figures, frame), sidesOf(figures)];
  return largest((cell, last) => {
    const rows = Math.min(Math.floor(height / cell.height), Math.max(...sides.map((side) => side.length), 2)) || Number(last);
    if (!rows) return null;
    const columns = crowds.map((crowd) => Math.ceil(crowd.length / rows));
    const { bands, squeeze } = banded(columns.map((count) => count * cell.width), frame, width - 2 * MARGIN);
    // Small tokens may overhang their band, in rows that their neighbours leave free.
    if (squeeze < (cell.small ? 0.7 : 0.98) && !last) return null;
    const taken = [];
    for (const [n, crowd] of crowds.entries()) {
      for (const [rank, figure] of crowd.entries()) {
        const column = Math.floor((rank * columns[n]) / crowd.length);
        const middle = bands[n].left + (bands[n].width * (column + 0.5)) / columns[n];
        const x = Math.min(Math.max(middle, cell.width / 2), width - cell.width / 2);
        const side = sides[figure.side];
        const lane = ((side.indexOf(figure) + 0.5) / side.length) * rows - 0.5;
        const nearest = range(rows).sort((a, b) => Math.abs(a - lane) - Math.abs(b - lane));
        const row = nearest.find((one) => !taken.some((spot) => spot.row === one && Math.abs(spot.x - x) < cell.width - 1));
        if (row === undefined && !last) return null;
        taken.push({ id: figure.id, x, row: row ?? nearest[0] });
      }
    }
    const y = (row) => (height * (row + 0.5)) / rows - (cell.height - cell.art) / 2;
    return { bands, spots: new Map(taken.map(({ id, x, row }) => [id, { x, y: y(row) }])) };
  });
}

/** Each side in its ranks, facing the other across a gap. */
function ranks(figures, width, height) {
  const sides = sidesOf(figures).map((side) => side.sort((a, b) => a.place - b.place));
  const facing = sides.every((side) => side.length);
  return largest((cell, last) => {
    const most = Math.floor(height / cell.height) || Number(last);
    const columns = sides.map((side) => Math.ceil(side.length / most));
    const room = width - 2 * MARGIN - (facing ? cell.width * 0.55 : 0);
    if (!last && (!most || sum(columns) * cell.width > room)) return null;
    const step = Math.min(room / sum(columns), cell.width * 1.5);
    const slack = room - step * sum(columns);
    const spots = new Map();
    sides.forEach((side, second) => {
      const rows = Math.ceil(side.length / columns[second]);
      side.forEach((figure, rank) => {
        const [column, row] = [Math.floor(rank / rows), rank % rows];
        const down = (row + 0.5) / Math.min(rows, side.length - column * rows);
        const inset = facing ? slack * (0.24 + 0.3 * (0.5 - down)) : slack / 2;
        const along = MARGIN + inset + step * ((facing ? columns[second] - 1 - column : column) + 0.5);
        spots.set(figure.id, { x: second ? width - along : along, y: height * down - (cell.height - cell.art) / 2 });
      });
    });
    return { spots, cell: { ...cell, width: step } };
  });
}

/** Two alone fill the stage, under their plates, which take `above` of its height. */
function duel(figures, frame, width, height, above) {
  const art = Math.round(Math.max(Math.min(width * (frame ? 0.28 : 0.36), height - above - 4, 240), 48));
  const y = height - art / 2 - Math.max((height - above - art) * 0.35, 4);
  const cell = { width: art, art, small: false, height: art };
  if (!frame) return { cell, spots: new Map(figures.map(({ id, side }) => [id, { x: width * (side ? 0.75 : 0.25), y }])) };
  const crowds = byPlace(figures, frame);
  const { bands } = banded(crowds.map((crowd) => crowd.length * art * 1.05), frame, width - 2 * MARGIN);
  const spots = crowds.flatMap((crowd, n) =>
    crowd.map(({ id }, rank) => [id, { x: bands[n].left + (bands[n].width * (rank + 0.5)) / crowd.length, y }]));
  return { cell, bands, spots: new Map(spots) };
}

/** `frame` is null without a track, and `above` is null unless it is a duel. */
export function layOut(figures, frame, width, height, above) {
  if (above !== null) return duel(figures, frame, width, height, above);
  return frame ? track(figures, frame, width, height) : ranks(figures, width, height);
}
