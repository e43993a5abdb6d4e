// Play a replay, or scrub through it. Each step is a template with its scene, beats, board and log, fetched a page at a time.
import { morph } from "../site/morph.js";
import { ask, on, toast } from "../site/site.js";
import { tempo } from "../stage/settings.js";
import { finish, isPlaying, pause, play, resume, show } from "../stage/stage.js";
import { showUpTo } from "../stage/unplayed.js";
import "./units.js";

const PAGES_KEPT = 20;
const [BETWEEN_STEPS_MS, READING_MS] = [350, 1800];

const byId = (id) => document.getElementById(id);
const [slider, button] = [byId("step"), byId("play")];
const [size, last] = [Number(slider.dataset.page), Number(slider.max)];
const pages = new Map([[0, [...document.querySelectorAll("main > template")]]]);
const pageOf = (number) => number - (number % size);
const stepAt = (number) => pages.get(pageOf(number))?.[number % size];
let fetching = false;
let running = false;
let acted = false;
let timer;

/** One at a time, so that dragging the slider asks only for where it comes to rest. */
async function fetchPage(first) {
  if (fetching) return;
  fetching = true;
  try {
    const holder = document.createElement("template");
    holder.innerHTML = await (await ask(`${slider.dataset.more}?first=${first}`)).text();
    pages.set(first, [...holder.content.children]);
    if (pages.size > PAGES_KEPT) pages.delete(pages.keys().next().value);
  } catch (error) {
    run(false);
    return toast(error.message);
  } finally {
    fetching = false;
  }
  present();
}

function drawBoard(step) {
  morph(byId("board"), step.content.firstChild.cloneNode(true));
  byId("standing").textContent = step.dataset.status;
}

/** Show the slider's step. If it is `acted`, it is played from the step before. */
function present(asked = false) {
  const number = slider.valueAsNumber;
  const missing = [number, acted ? Math.max(number - 1, 0) : number].find((one) => !pages.has(pageOf(one)));
  if (missing !== undefined) return fetchPage(pageOf(missing));
  const step = stepAt(number);
  if (!step) return run(false), toast("That step has been undone since. Load the page again.");
  const before = stepAt(number - 1) ?? step;
  const { scene, beats, title } = step.dataset;
  const ended = (wait) => {
    showUpTo();
    drawBoard(step);
    if (running) timer = setTimeout(onward, wait * (tempo() || 1));
  };
  morph(byId("log"), step.content.lastChild.cloneNode(true));
  byId("log").parentElement.scrollTop = 0;
  slider.ariaValueText = title;
  if (acted && play(JSON.parse(beats), { from: before.dataset.scene, to: scene, told, done: () => ended(BETWEEN_STEPS_MS), asked })) {
    drawBoard(before);
    return showUpTo(0);
  }
  show(scene);
  ended(READING_MS);
}

function told(number) {
  showUpTo(number);
  const scroller = byId("log").parentElement;
  scroller.scrollTop = scroller.scrollHeight;
}

function go(number, act, asked) {
  finish();
  clearTimeout(timer);
  [slider.valueAsNumber, acted] = [number, act];
  present(asked);
}

function run(wanted) {
  running = wanted;
  button.toggleAttribute("data-running", wanted);
  clearTimeout(timer);
}

const keepAddress = () => history.replaceState(null, "", `#step=${slider.value}`);

function onward() {
  if (slider.valueAsNumber === last) return run(false);
  go(slider.valueAsNumber + 1, true);
  keepAddress();
}

function stepBy(by) {
  run(false);
  const number = slider.valueAsNumber + by;
  go(number, by > 0 && number <= last);
  keepAddress();
}

function playOrPause() {
  run(!running);
  if (!running) return pause();
  if (isPlaying()) return resume();
  if (slider.valueAsNumber === last) go(0, false);
  else onward();
}

function followAddress() {
  const wanted = new URLSearchParams(location.hash.slice(1)).get("step");
  run(false);
  go(wanted === "last" ? last : Math.min(Math.max(parseInt(wanted) || 0, 0), last), false);
}

slider.addEventListener("input", () => (run(false), go(slider.valueAsNumber, false)));
slider.addEventListener("change", keepAddress);
button.addEventListener("click", playOrPause);
on("click", "[data-step]", ({ dataset }) => stepBy(Number(dataset.step)));
document.addEventListener("stage:again", () => go(slider.valueAsNumber, true, true));
document.addEventListener("keydown", (event) => {
  if (event.altKey || event.target.closest("input, select")) return;
  const by = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  if (by) stepBy(by);
  if (event.key === " " && event.target === document.body) playOrPause();
});
document.addEventListener("visibilitychange", () => document.hidden && run(false));
addEventListener("hashchange", followAddress);
followAddress();
