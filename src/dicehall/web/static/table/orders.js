// The prompts: show one at a time, with each option's odds and the hint.
import { morph } from "../site/morph.js";
import { ask, on, toast } from "../site/site.js";
import { fill, keepingTyping, remember, reveal, stranded } from "../site/typing.js";
import { narrow, targetsOf, widen } from "./aiming.js";
import { mark, nameOf, putDown } from "./units.js";

const orders = document.getElementById("orders");
const url = document.getElementById("link-state").dataset.url;
const make = (tag, properties) => Object.assign(document.createElement(tag), properties);
const prompts = () => [...orders.querySelectorAll(".prompt")];
const optionOf = (prompt, id) => prompt.querySelector(`.option[data-key="${CSS.escape(id)}"]`);
const openForms = (prompt) => [...prompt.querySelectorAll(".option > [open]")];
const shownPrompt = () => orders.querySelector(".prompt[data-shown]");
const offered = new WeakSet();
const advices = new WeakMap();
const kept = make("div", { className: "kept", role: "status" });
kept.dataset.own = "";
let latest = 0;
let answered;
/** The slot of the prompt that is narrowed, and the unit that it is narrowed to. */
let aim;
let spent = false;

/** Redraw, and move the focus only if what held it is gone. */
export function redrawOrders(html) {
  const focused = orders.contains(document.activeElement);
  const typing = document.activeElement.type === "text";
  const before = shownPrompt();
  const interrupted = keepingTyping(() => {
    if (html !== undefined) morph(orders, html);
    if (!shownPrompt()) putDownIfSpent();
    const all = prompts();
    const awaited = all.filter((prompt) => prompt.matches(".awaited"));
    const heir = all.find((prompt) => prompt.dataset.slot === before?.dataset.slot);
    const same = before !== answered && awaited.includes(heir) && heir;
    const sealed = heir?.matches(".answered") && heir;
    if (!shownPrompt()) backToTheTop();
    show(shownPrompt() || same || (sealed && nextAfter(sealed)) || awaited[0] || all[0]);
  });
  showStranded();
  if (focused && !orders.contains(document.activeElement)) {
    // Somebody who was in mid-word must not find that their next space has given an order.
    const usual = !interrupted && "[data-shown].awaited .usual";
    const wanted = [usual && typing && `${usual} .fill [type=text]`, usual && `${usual} button.go`, "[data-shown] h2, .ending h2"];
    const next = wanted.map((selector) => selector && orders.querySelector(selector)).find(Boolean);
    (next ?? orders).focus({ preventScroll: true });
  }
}

/** The next prompt that awaits an answer, or else this one. */
function nextAfter(prompt) {
  const all = prompts();
  return [...all.slice(all.indexOf(prompt) + 1), ...all].find((one) => one.matches(".awaited")) ?? prompt;
}

/** Entries whose form has gone stay in sight, since it may never come back. */
function showStranded() {
  const all = stranded();
  const words = JSON.stringify(all.map((one) => [one.words, Boolean(one.heir)]));
  if (words !== kept.dataset.words) {
    kept.replaceChildren(...all.map(({ words, discard, heir }) => {
      const line = make("p", { className: "waiting" });
      const onclick = () => (discard(), showStranded());
      line.append(make("span", { textContent: `Not sent, and its form has gone: ${words}` }));
      if (heir) line.append(make("button", { type: "button", className: "small primary", textContent: "Go on with it", onclick: () => goOn(words) }));
      line.append(make("button", { type: "button", className: "small", textContent: "Discard", onclick }));
      return line;
    }));
  }
  kept.dataset.words = words;
  if (!all.length) kept.remove();
  else if (!kept.isConnected) {
    orders.prepend(kept);
    if (!document.activeElement.matches("#orders :is(input, textarea, select)")) orders.scrollTop = 0;
  }
}

/** Move a lost form's entries to the form that has taken its place. It may have been redrawn since it was offered. */
function goOn(words) {
  const { heir, discard } = stranded().find((one) => one.words === words) ?? {};
  if (!heir) return showStranded();
  openForms(heir.form.closest(".prompt")).forEach((open) => (open.open = false));
  heir.fillIn();
  discard();
  showStranded();
  orders.dataset.filling = "";
  heir.form.querySelector("summary").focus({ preventScroll: true });
  heir.form.scrollIntoView({ block: "start" });
}

/** With several prompts or a sealed one, the server leaves out the forms that are not in sight. Fetch this one's. */
async function complete(prompt) {
  if (!prompt.querySelector("[data-later]")) return;
  const { key, version } = prompt.dataset;
  const html = await (await ask(`${url}/options?prompt=${encodeURIComponent(key)}`)).text();
  if (!prompt.isConnected || prompt.dataset.version !== version) return;
  const choices = prompt.querySelector(".choices");
  delete choices.dataset.later;
  keepingTyping(() => {
    morph(choices, html);
    offerUsual(prompt);
  });
  showStranded();
  showAim();
  if (advices.has(prompt)) showAdvice(prompt, advices.get(prompt));
}

function completeIfInSight(prompt) {
  if (prompt.querySelector(".choices[data-later], [open] > [data-later]")) complete(prompt).catch((error) => toast(error.message));
}

function backToTheTop() {
  orders.scrollTop = 0;
  delete orders.dataset.filling;
}

/** An update opens nothing by itself, so open an option that has just become the usual one. */
function offerUsual(prompt) {
  const usual = prompt.matches(".awaited") && prompt.querySelector(".usual");
  if (!usual || offered.has(usual)) return;
  offered.add(usual);
  if (!openForms(prompt).length) reveal(usual.querySelector(".fill") ?? usual);
}

function show(wanted) {
  for (const prompt of prompts()) prompt.toggleAttribute("data-shown", prompt === wanted);
  for (const tab of orders.querySelectorAll("[data-prompt]")) {
    tab.ariaPressed = tab.dataset.prompt === wanted?.dataset.key;
    if (tab.ariaPressed === "true") tab.scrollIntoView({ block: "nearest", inline: "nearest" });
  }
  if (aim && aim.slot !== wanted?.dataset.slot) dropAim();
  showAim();
  if (!wanted) return;
  offerUsual(wanted);
  completeIfInSight(wanted);
  latest++;
  // The odds on a sealed order are out of sight until somebody thinks of changing it.
  if (!wanted.querySelector(".given:not([open])")) advise(wanted, latest);
}

/** Bring the prompt in sight and the marks on the board into line with the aim, and give its usual form. */
function showAim() {
  const prompt = shownPrompt();
  const targets = targetsOf(prompt);
  if (aim && !targets.includes(aim.id) && !prompt?.querySelector(".choices[data-later]")) dropAim();
  const ordered = prompts().filter((one) => one.matches(".answered")).map((one) => one.dataset.for);
  mark({ chosen: prompt?.dataset.for, targets, aimed: aim?.id, ordered });
  if (!aim) return;
  prompt.querySelector(".aim b").textContent = nameOf(aim.id);
  return narrow(prompt, aim.id);
}

function putDownIfSpent() {
  if (spent) putDown();
  spent = false;
}

function dropAim() {
  aim = undefined;
  widen(orders);
  for (const box of orders.querySelectorAll(".aim input")) box.checked = false;
}

/** A unit has been tapped. Offer the orders against it, or else turn to its own. */
async function turnToUnit({ id, byKey }) {
  const prompt = shownPrompt();
  const own = prompts().filter((one) => one.dataset.for === id);
  spent = false;
  dropAim();
  if (!prompt) return;
  if (!own.length && prompt.querySelector(".choices[data-later]")) await aimAt(prompt, id);
  else if (targetsOf(prompt).includes(id)) await aimAt(prompt, id);
  else if (own.length) show(own.find((one) => one.matches(".awaited")) ?? own[0]);
  const first = showAim() ?? (own.length ? shownPrompt()?.querySelector(".given > summary, .usual") : null);
  if (!first) return;
  document.querySelector(".fold-moves[aria-expanded=false]")?.click();
  backToTheTop();
  if (byKey) (first.querySelector(".go") ?? first).focus();
}

async function aimAt(prompt, id) {
  aim = { slot: prompt.dataset.slot, id };
  showAim();
  await complete(prompt).catch((error) => toast(error.message));
}

async function advise(prompt, request, tries = 3) {
  try {
    const advice = await (await ask(`${url}/advice?prompt=${encodeURIComponent(prompt.dataset.key)}`)).json();
    if (request === latest) showAdvice(prompt, advice);
  } catch (error) {
    if (error.status === 429 && tries) setTimeout(() => request === latest && advise(prompt, request, tries - 1), 1500);
  }
}

function showAdvice(prompt, advice) {
  advices.set(prompt, advice);
  for (const form of prompt.querySelectorAll(".option")) {
    const chances = Object.hasOwn(advice.odds, form.dataset.key) ? advice.odds[form.dataset.key] : [];
    form.querySelector(".odds").replaceChildren(...chances.map(([percent, label]) => {
      const chance = make("span");
      chance.append(make("b", { textContent: percent }), ` ${label} `);
      return chance;
    }));
  }
  const slot = prompt.querySelector("[data-hint]");
  if (!advice.best) return slot.replaceChildren();
  if (!slot.firstChild) slot.append(make("button", { type: "button", className: "small", textContent: "Hint" }));
  slot.firstChild.onclick = () => showHint(prompt, advice);
}

async function showHint(prompt, { best, why }) {
  if (aim) putDown();
  await complete(prompt).catch((error) => toast(error.message));
  const form = optionOf(prompt, best.option);
  if (!form) return;
  for (const other of prompt.querySelectorAll(".option")) other.toggleAttribute("data-best", other === form);
  prompt.querySelector(".hint").textContent = why || `Best: ${form.querySelector(".label").textContent}`;
  for (const input of form.elements) {
    const value = input.name.startsWith("f.") && input.type !== "hidden" ? best.values[input.name.slice(2)] : undefined;
    if (value === undefined || !fill(input, value)) continue;
    reveal(input);
    remember(input);
  }
  reveal(form);
  form.scrollIntoView({ block: "nearest" });
}

on("click", "[data-prompt]", (tab) => show(prompts().find((prompt) => prompt.dataset.key === tab.dataset.prompt)));
document.addEventListener("unit:picked", ({ detail }) => turnToUnit(detail));
document.addEventListener("unit:dropped", () => (dropAim(), showAim()));
on("click", ".aim button", putDown);
orders.addEventListener("formdata", ({ target, formData }) => {
  if (target.closest(".narrowed")?.querySelector(".aim :checked")) formData.set("alike", "yes");
}, true);
// Enter on a target leads to its order, and must not give that too by being held.
on("keydown", "#orders form button", (_, event) => event.repeat && event.key === "Enter" && event.preventDefault());
// The next turn's buttons can be there before the second click of a double click lands.
on("click", "#orders form button", (_, event) => event.detail > 1 && event.preventDefault());
// While a form is being filled in, it is the only one open, and on a phone it gets more of the screen.
on("click", "#orders :is(.option summary, .field)", (part) => {
  const form = part.closest(".option");
  for (const open of openForms(form.closest(".prompt"))) open.open = form.contains(open);
  orders.dataset.filling = "";
});
orders.addEventListener("submit", ({ target }) => (answered = target.closest(".prompt") ?? shownPrompt()));
// Whichever comes first, the answer or the redraw, puts the card down. A unit tapped since then stays up.
orders.addEventListener("submit", () => (spent = true));
document.addEventListener("refused", () => (spent = false));
document.addEventListener("sent", ({ detail: { form } }) => {
  showStranded();
  if (!orders.contains(form)) return;
  putDownIfSpent();
  if (form.matches(".given *") && form.closest("[data-shown]")) {
    form.closest(".given").open = false;
    show(nextAfter(shownPrompt()));
  }
  if (!form.matches(".usual")) openForms(orders).filter((open) => form.contains(open)).forEach((open) => (open.open = false));
  if (!orders.querySelector(".given[open]")) backToTheTop();
});
on("click", ":is(#orders, #sheet) summary", (summary) => {
  const box = summary.closest(".option, details.submenu, details.given, details.panel");
  requestAnimationFrame(() => summary.parentElement.open && box?.scrollIntoView({ block: "nearest" }));
});
orders.addEventListener("toggle", ({ target }) => target.matches(".submenu[open]") && completeIfInSight(target.closest(".prompt")), true);
orders.addEventListener("toggle", ({ target }) => target.matches("[data-shown] .given[open]") && show(shownPrompt()), true);
orders.addEventListener("reopened", ({ target, detail: { busy } }) => {
  orders.dataset.filling = "";
  if (!busy) target.scrollIntoView({ block: "nearest" });
});
orders.addEventListener("invalid", (event) => reveal(event.target), true);
orders.classList.add("scripted");
redrawOrders();
