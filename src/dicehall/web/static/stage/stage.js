// Play a turn on the stage. While it plays, <body> has `data-playing`; as it ends, the document hears `stage:done`.
import { act } from "./effects.js";
import { arrange, draw, drawFigure, stage } from "./field.js";
import { readScene } from "./figures.js";
import { clear, hold, pace } from "./props.js";
import { apply, opening, scripted } from "./script.js";
import { tempo } from "./settings.js";
import { sound } from "./sounds.js";

const LINGER_MS = 700;
const STALE_MS = 900;
const SHORTEST_CAPTION_MS = 550;
// Below this haste effects overlap, since they would be too quick to see.
const QUICKEST = 0.6;

const caption = stage.querySelector(".caption");
const button = stage.querySelector("[data-again]");
const againLabel = button.title;
let scene = readScene(stage.dataset.scene);
let turn = null;

export const isPlaying = () => Boolean(turn);

/** Set the scene. A turn that is playing goes on, and ends there. */
export function show(json) {
  scene = readScene(json);
  if (!turn) draw(scene);
}

/** Play beats that lead from the scene on stage, or else `from` another, `to` a new one, and say whether it began.
 * `told` is called with each beat's number as it ends, and `done` at the end. `asked` plays it though the stage is off. */
export function play(beats, { from, to, told, done, asked = false }) {
  finish();
  const before = from ? readScene(from) : scene;
  if (to) scene = readScene(to);
  const speed = tempo() || Number(asked);
  const start = opening(before, scene);
  const script = speed && !document.hidden && stage.offsetHeight ? scripted(beats, start, scene) : null;
  if (!script?.moments.some((moment) => moment.cue)) {
    draw(scene);
    return false;
  }
  Object.assign(pace, { stretch: speed * Math.max(script.haste, QUICKEST), hurried: script.haste < QUICKEST / 2 });
  stage.style.setProperty("--stretch", pace.stretch);
  stage.toggleAttribute("data-hurried", pace.hurried);
  draw(start);
  stage.offsetHeight; // so that figures are back at their start before they begin to glide
  turn = { ...script, start, speed, told, done, time: 0, saidAt: -Infinity };
  mark(true);
  resume();
  return true;
}

function mark(playing) {
  document.body.toggleAttribute("data-playing", playing);
  button.setAttribute("aria-label", (button.title = playing ? "Skip" : againLabel));
  caption.textContent = "";
}

/** It goes by the clock, so a slow machine drops frames and takes no longer. */
function tick() {
  const { moments, speed, length, zero } = turn;
  const time = (turn.time = (performance.now() - zero) / speed);
  let moved = false;
  while (moments[0]?.at <= time) {
    const { beat, cue, at } = moments.shift();
    if (beat) say(beat, at);
    else moved = perform(cue, time - at > STALE_MS) || moved;
  }
  if (moved) arrange();
  if (time >= length + LINGER_MS) return finish();
  turn.timer = setTimeout(tick, Math.max(((moments[0]?.at ?? length + LINGER_MS) - time) * speed, pace.hurried ? 70 : 20));
}

function say({ text, tone, number }, at) {
  turn.told?.(number - 1);
  if (at - turn.saidAt < SHORTEST_CAPTION_MS && pace.hurried && tone !== "grave") return;
  turn.saidAt = at;
  caption.textContent = text;
  caption.dataset.tone = tone;
}

/** It says whether anybody has changed place. A cue that is `late` only changes its figure. */
function perform(cue, late) {
  const figure = turn.start.figures.find(({ id }) => id === cue.unit);
  if (!figure && cue.kind !== "roll") return false;
  // A spent rack is seen to empty. A number struck off its owner would look like a hit.
  const spent = cue.kind === "loss" && figure.stores.some(({ label }) => label === cue.words);
  if (!cue.unseen && !late && !spent) {
    act(cue);
    sound(cue);
  }
  if (!figure || cue.kind === "roll") return false;
  apply(cue, figure);
  drawFigure(figure);
  return cue.kind === "move";
}

export function pause() {
  if (!turn) return;
  clearTimeout(turn.timer);
  turn.time = (performance.now() - turn.zero) / turn.speed;
  hold(true);
}

export function resume() {
  clearTimeout(turn.timer);
  turn.zero = performance.now() - turn.time * turn.speed;
  hold(false);
  turn.timer = setTimeout(tick);
}

/** Go straight to the end of the turn. */
export function finish() {
  if (!turn) return;
  const { timer, done } = turn;
  turn = null;
  clearTimeout(timer);
  clear();
  mark(false);
  draw(scene);
  done?.();
  document.dispatchEvent(new CustomEvent("stage:done"));
}

stage.addEventListener("click", ({ target }) => {
  if (target.closest("[data-speed], [data-sound]")) return;
  if (turn) finish();
  else if (target.closest("[data-again]")) document.dispatchEvent(new CustomEvent("stage:again"));
});
stage.addEventListener("change", () => tempo() || finish());
document.addEventListener("keydown", ({ key }) => key === "Escape" && finish());
document.addEventListener("visibilitychange", () => document.hidden && finish());
draw(scene);
