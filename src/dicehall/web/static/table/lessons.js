// Explain each rule under the line that first cites it. This browser remembers which lessons it has shown.
import { isShown } from "../site/sight.js";
import { ask, on, toast } from "../site/site.js";
import { toTheEnd } from "../story/story.js";

const KEY = "dicehall-lessons";
const log = document.getElementById("log");
const url = document.getElementById("link-state").dataset.url;
const placed = new Map();
let course;
let goal;
let newest;
let through = 0;

const learner = () => ({ taught: [], off: false, ...JSON.parse(localStorage.getItem(KEY)) });
const keep = (change) => localStorage.setItem(KEY, JSON.stringify({ ...learner(), ...change }));
const learn = (id) => keep({ taught: [...new Set([...learner().taught, id])] });
const isPlaying = () => "playing" in document.body.dataset;
const numberOf = (line) => Number(line.dataset.key);
const rulingOf = (link) => `${course.game}/${decodeURIComponent(link.pathname.split("/").at(-1))}`;

// A lesson counts as given only once it has been in sight. If not, it comes again with its rule.
const sight = new IntersectionObserver((entries) => {
  for (const { target } of entries.filter((entry) => entry.isIntersecting)) {
    learn(target.dataset.lesson);
    sight.unobserve(target);
  }
}, { threshold: 0.6 });

function note(id, heading, text) {
  const make = (tag, properties) => Object.assign(document.createElement(tag), properties);
  const box = make("span", { className: "lesson", role: "note" });
  const stop = make("button", { type: "button", textContent: "No more lessons" });
  const onward = make("button", { type: "button", className: "got-it", textContent: "Got it" });
  Object.assign(box.dataset, { own: "", lesson: id });
  stop.dataset.lessons = "";
  box.append(make("b", { textContent: heading }), ` ${text} `, stop, onward);
  sight.observe(box);
  return box;
}

/** The rulings' links in the lines that are new, or at first in the latest turn. */
function newLinks() {
  const from = through ? log : [...log.querySelectorAll(".passage")].at(-1);
  const links = [...(from?.querySelectorAll("li:not(.struck) a.why") ?? [])];
  const fresh = links.filter((link) => numberOf(link.closest("li[data-key]")) > through);
  through = Math.max(through, 1, ...[...log.querySelectorAll("li[data-key]")].map(numberOf).filter(Boolean));
  return fresh.filter((link) => !link.closest("li[data-key]").closest("details:not([open])"));
}

function teach() {
  if (!course || isPlaying()) return;
  for (const { number, box } of placed.values()) {
    if (!box.isConnected) log.querySelector(`li[data-key="${number}"]`)?.append(box);
  }
  const { taught, off } = learner();
  const due = new Map();
  for (const link of newLinks()) {
    const id = rulingOf(link);
    const text = course.lessons[id.slice(course.game.length + 1)];
    if (!off && text && !taught.includes(id) && !due.has(id) && due.size < course.most) {
      due.set(id, { line: link.closest("li[data-key]"), box: note(id, "The rule:", text) });
    }
  }
  for (const [id, { line, box }] of due) {
    placed.get(id)?.box.remove();
    placed.set(id, { number: numberOf(line), box });
    line.append(box);
    document.getElementById("crier").append(` ${course.lessons[id.slice(course.game.length + 1)]}`);
  }
  if (!due.size) return;
  newest = [...due.values()][0].box;
  bringIntoSight();
}

/** Only the log is scrolled, only back, and never away from the goal. The next order takes it to the end again. */
function bringIntoSight() {
  if (!newest?.isConnected || goal?.isConnected || isPlaying() || !isShown(log) || document.querySelector(".ending")) return;
  const scroller = log.parentElement;
  const { top, height } = scroller.getBoundingClientRect();
  const line = newest.parentElement.getBoundingClientRect();
  const above = top - Math.max(line.top, line.bottom - height + 8);
  if (above > 0) scroller.scrollTop -= above + 4;
}

function setGoal() {
  const { taught, off } = learner();
  if (course.goal === null || off || taught.includes(course.goalId)) return;
  const tip = taught.length && course.goal ? "" : " Tap the coloured button if in doubt.";
  goal = note(course.goalId, course.goal && "Your goal:", course.goal + tip);
  goal.classList.add("goal");
  log.append(goal);
}

async function begin() {
  course ??= await (await ask(`${url}/lessons`)).json();
  setGoal();
  teach();
}

function showSwitch() {
  const words = learner().off ? "Teach me the rules" : "No more lessons";
  for (const label of document.querySelectorAll("#sheet [data-lessons] span")) label.textContent = words;
}

on("click", "[data-lessons]", () => {
  const off = !learner().off;
  keep({ off, taught: [] });
  log.querySelectorAll(".lesson").forEach((box) => box.remove());
  placed.clear();
  toast(off ? "No more lessons. The menu turns them on again." : "Each rule will be explained when it next comes up.");
  showSwitch();
  if (!off) begin();
});
on("click", ".got-it", (button) => {
  const box = button.closest(".lesson");
  learn(box.dataset.lesson);
  placed.delete(box.dataset.lesson);
  box.remove();
  log.parentElement.focus({ preventScroll: true });
  toTheEnd();
  newest = [...placed.values()].find((one) => one.box.isConnected && !learner().taught.includes(one.box.dataset.lesson))?.box;
  bringIntoSight();
});
document.addEventListener("sheet-opened", showSwitch);
document.addEventListener("submit", () => (newest = null));
// The turn may be drawn before the order's answer comes, which takes the log to its end.
document.addEventListener("sent", () => {
  goal?.remove();
  setTimeout(bringIntoSight);
});
// A turn also ends when the next takes over, and then the log must go on following the stage.
document.addEventListener("stage:done", () => queueMicrotask(teach));
// The stage starts in the same task as the log changes, so this sees whether it has.
new MutationObserver(teach).observe(log, { childList: true, subtree: true });
if (!learner().off) begin().catch(() => {});
