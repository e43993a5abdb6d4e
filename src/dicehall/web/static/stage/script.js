// From beats to a script: every cue with its time, and cues of our own for whatever the game left unsaid.

const LASTS_MS = { order: 330, roll: 640, move: 520, shot: 480, loss: 460, gain: 400, mishap: 850, out: 950 };
const READING_MS = 750;
const LONGEST_TURN_MS = 6500;
const MOST_CUES = 40;

/** The scene as a turn begins: that of its end, with each figure as it was before. */
export function opening(before, after) {
  const was = new Map(before.figures.map((figure) => [figure.id, figure]));
  const figures = after.figures.map((figure) => ({ ...(was.get(figure.id) ?? figure), side: figure.side, ...(after.ruler ? {} : { place: figure.place }) }));
  const leaving = before.figures.filter((figure) => !after.figures.some((one) => one.id === figure.id));
  const ruler = after.ruler && (before.ruler ?? after.ruler);
  return structuredClone({ ...after, ruler, links: [], figures: [...figures, ...leaving] });
}

/** Change a figure as a cue says. A game's figures at the end of the turn have the last word. */
export function apply(cue, figure) {
  const meter = figure.meters.find(({ label }) => !cue.words || label === cue.words || label.startsWith(`${cue.words} (`));
  if (cue.kind === "move" && cue.place !== null) figure.place = cue.place;
  if (cue.kind === "loss" && meter) meter.value = cue.left ?? Math.max(meter.value - cue.amount, 0);
  if (cue.kind === "gain" && meter) meter.value = cue.left ?? meter.value + cue.amount;
  if (cue.kind === "out") figure.out = true;
  const store = cue.kind === "shot" && figure.stores.find(({ label, ready }) => ready && label === cue.words);
  if (store) store.ready = false;
}

function differences(was, now, onTrack) {
  const cue = (kind, more) => ({ kind, unit: now.id, target: "", words: "", effect: "plain", place: null, ...more });
  const changes = now.meters.map(({ label, value }) => {
    const by = value - (was.meters.find((meter) => meter.label === label)?.value ?? value);
    return by && cue(by < 0 ? "loss" : "gain", { words: label, amount: Math.abs(by), left: value });
  });
  return [onTrack && was.place !== now.place && cue("move", { place: now.place }), ...changes, now.out && !was.out && cue("out")].filter(Boolean);
}

/** A roll that no cue names lands before its line, beside whoever has its roller's id or name. */
function withRolls({ cues, throws, ...beat }, scene) {
  const roller = ({ by, name }) => (scene.figures.find(({ id }) => id === by) ?? scene.figures.find(({ label }) => label === name))?.id ?? "";
  const loose = throws.filter(({ id }) => !cues.some((cue) => cue.roll === id));
  const own = cues.map((cue) => ({ ...cue, thrown: throws.find(({ id }) => id === cue.roll) })).filter((cue) => cue.kind !== "roll" || cue.thrown);
  return { ...beat, cues: [...loose.map((thrown) => ({ kind: "roll", unit: roller(thrown), thrown, needs: null, made: null })), ...own] };
}

/** What the cues leave unexplained goes with a line that names its figure: a move with the first, the rest with the last. */
function completed(beats, start, after) {
  const told = beats.map((beat) => withRolls(beat, start));
  const rest = { text: "", cues: [] };
  const plain = beats.every((beat) => !beat.cues.length);
  for (const figure of structuredClone(start.figures)) {
    for (const cue of told.flatMap((beat) => beat.cues)) if (cue.unit === figure.id) apply(cue, figure);
    const now = after.figures.find(({ id }) => id === figure.id);
    const naming = plain ? told.filter((beat) => beat.text.includes(figure.label)) : [];
    for (const cue of now ? differences(figure, now, Boolean(after.ruler)) : []) (naming.at(cue.kind === "move" ? 0 : -1) ?? rest).cues.push(cue);
  }
  return rest.cues.length ? [...told, rest] : told;
}

/** In a crowded turn, a line shows only one roll and one shot of each figure: its last success, or else its last. */
function thinned(cues) {
  const rivals = (cue) => cues.filter(({ kind, unit, target }) => kind === cue.kind && unit === cue.unit && target === cue.target);
  const telling = (cue) => rivals(cue).findLast(({ made }) => made) ?? rivals(cue).at(-1);
  return cues.map((cue) => (["roll", "shot"].includes(cue.kind) && cue !== telling(cue) ? { ...cue, unseen: true } : cue));
}

/** Its `moments` each have a `beat` to say or a `cue` to act. A long turn is hurried, to a `haste` below 1. */
export function scripted(beats, start, after) {
  const moments = [];
  let time = 0;
  const whole = completed(beats, start, after);
  const crowded = whole.flatMap((beat) => beat.cues).length > MOST_CUES;
  let read = 0;
  const perform = (cue) => {
    moments.push({ at: time, cue });
    time += cue.unseen ? 0 : LASTS_MS[cue.kind];
  };
  for (const beat of whole) {
    const cues = crowded ? thinned(beat.cues) : beat.cues;
    // A line tells how its dice fell, so it waits until the last of them has landed.
    const landed = cues.findLastIndex(({ kind, unseen }) => kind === "roll" && !unseen) + 1;
    cues.slice(0, landed).forEach(perform);
    if (beat.text) {
      time = Math.max(time, read);
      moments.push({ at: time, beat });
      read = time + READING_MS;
    }
    cues.slice(landed).forEach(perform);
  }
  time = Math.max(time, read);
  const haste = Math.min(LONGEST_TURN_MS / time, 1);
  return { moments: moments.map((moment) => ({ ...moment, at: moment.at * haste })), length: time * haste, haste };
}
