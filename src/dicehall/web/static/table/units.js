// The units on the board: tapping one brings up its card, and marks show whose orders are open and at whom.
import { morph } from "../site/morph.js";
import { isShown } from "../site/sight.js";
import { on } from "../site/site.js";
import { sceneDrawn, stage } from "../stage/field.js";
import { rangesOf } from "./ranges.js";

const STEPS = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 };

const board = document.getElementById("board");
const talk = document.querySelector(".talk");
const make = (tag, properties) => Object.assign(document.createElement(tag), properties);
const cards = () => [...board.querySelectorAll(".card[data-unit]")];
const tokens = () => [...stage.querySelectorAll(".token[data-unit]")];
const cardOf = (id) => cards().find((card) => card.dataset.unit === id);
const close = make("button", { type: "button", className: "round", ariaLabel: "Close the card", textContent: "×", onclick: putDown });
const [panel, sheet] = [make("aside", { id: "unit-card", className: "unit-card", ariaLabel: "The unit’s card", hidden: true, tabIndex: 0 }), make("div")];

let marks = {};
let picked = "";
let focused = "";
let skipping = false;
let due;

export const nameOf = (id) => cardOf(id)?.querySelector("h3").firstChild?.textContent ?? id;

/** `chosen` is being given orders, which can be aimed at `targets` and now are at `aimed`. `ordered` have theirs. */
export function mark(wanted) {
  marks = wanted;
  redraw();
}

export function putDown() {
  if (panel.contains(document.activeElement)) [...tokens(), ...cards()].find((one) => one.dataset.unit === picked && isShown(one))?.focus();
  picked = "";
  redraw();
  document.dispatchEvent(new CustomEvent("unit:dropped"));
}

function pick(id, byKey = false) {
  // A pane that fills a phone's screen hides both the card and the orders.
  if (!isShown(talk)) document.querySelector("button[data-pane][aria-pressed=true]")?.click();
  picked = id;
  panel.scrollTop = 0;
  redraw();
  document.dispatchEvent(new CustomEvent("unit:picked", { detail: { id, byKey } }));
}

function redraw() {
  const { chosen, targets = [], aimed, ordered = [] } = marks;
  const onMap = tokens();
  // With no map, as between games, a card is only something to read.
  for (const pieces of onMap.length ? [onMap, cards()] : []) {
    const stop = pieces.find((piece) => piece.dataset.unit === (focused || chosen)) ?? pieces[0];
    for (const piece of pieces) {
      const id = piece.dataset.unit;
      const classes = {
        tappable: true, chosen: id === (chosen || picked), targetable: targets.includes(id),
        aimed: id === aimed, picked: id === picked, ordered: ordered.includes(id),
      };
      for (const [name, has] of Object.entries(classes)) piece.classList.toggle(name, has);
      piece.setAttribute("tabindex", piece === stop ? 0 : -1);
    }
  }
  showCard(onMap.length ? cardOf(picked) : undefined);
  changes.takeRecords();
}

function showCard(card) {
  panel.hidden = !card;
  if (!card) return sheet.replaceChildren();
  const copy = make("article", { className: card.matches(".out") ? "card out" : "card" });
  copy.append(...card.cloneNode(true).childNodes);
  // Ranges come before the weapons, whose list can fill a phone's card.
  (copy.querySelector(".meters") ?? copy.firstElementChild).after(...rangesOf(sceneDrawn(), picked));
  const wanted = document.createDocumentFragment();
  wanted.append(copy);
  sheet.className = [...card.closest(".group").classList].find((name) => name.startsWith("side-")) ?? "";
  morph(sheet, wanted);
}

function onKey(piece, event) {
  if (event.target !== piece || event.altKey || event.ctrlKey || event.metaKey) return;
  if (event.key in STEPS) {
    const row = (piece.matches(".card") ? cards() : tokens()).filter(isShown);
    row.at((row.indexOf(piece) + STEPS[event.key]) % row.length).focus();
  } else if (event.key === "Enter" || (event.key === " " && piece.matches(".card"))) {
    if (!event.repeat) pick(piece.dataset.unit, event.key === "Enter");
  } else return;
  event.preventDefault();
}

// Whatever redraws the board draws it without the marks. A turn that is playing changes it at every step.
const changes = new MutationObserver(() => {
  cancelAnimationFrame(due);
  if (document.body.dataset.playing === undefined) due = requestAnimationFrame(redraw);
});
changes.observe(board, { subtree: true, childList: true, characterData: true, attributeFilter: ["class", "aria-label"] });
document.addEventListener("stage:done", redraw);

// A tap that skips a turn must not also aim the next one at whoever was passing.
document.addEventListener("click", () => (skipping = document.body.dataset.playing !== undefined), true);
on("click", ".tappable", (piece) => {
  if (skipping && stage.contains(piece)) return;
  if (piece.dataset.unit === picked) putDown();
  else pick(piece.dataset.unit);
});
on("click", "#unit-card [data-pick]", (button) => pick(button.dataset.pick));
on("keydown", ".tappable", onKey);
on("focusin", ".tappable", (piece) => ((focused = piece.dataset.unit), redraw()));
document.addEventListener("keydown", ({ key }) => key === "Escape" && picked && !document.querySelector("dialog[open]") && putDown());
panel.append(close, sheet);
talk.append(panel);
redraw();
