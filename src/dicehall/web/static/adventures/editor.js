// The editor of adventures: which view is shown, and what the server last found in the draft.
import { ask, on, toast } from "../site/site.js";
import { BIN, add, fold, passageCalled, restore } from "./book.js";
import { button, fillWith, html, passageLink } from "./elements.js";
import { passageForm, settingForm } from "./forms.js";
import { showMap } from "./map.js";
import { KEY } from "./merge.js";
import { Saver } from "./saving.js";

const byId = (id) => document.getElementById(id);
const { at, forms } = byId("editor").dataset;
const saver = new Saver(at);
const trial = byId("trial");
const wide = matchMedia("(min-width: 64rem)");
const VIEWS = [...document.querySelectorAll("[data-view]")];
const SURVEY_AGAIN = 3000;
const MOST_LISTED = 200;

const survey = { passages: [], roads: [], marks: [], mistakes: [], thorough: true };
const surveyed = { map: "", mistakes: "" };

let [view, passageKey, followed] = ["write", "", ""];
let [pressing, overdue] = [false, false];

const passages = () => saver.draft.passages ?? [];
const shown = () => passages().find((one) => one[KEY] === passageKey) ?? passageCalled(saver.draft, saver.draft.start) ?? passages()[0];

/** What the forms may use. */
const desk = {
  forms: JSON.parse(forms),
  canPlay: Boolean(byId("play-it")),
  get draft() {
    return saver.draft;
  },
  marks: () => survey.marks,
  changed() {
    byId("undo").hidden = true; // “Deleted lately” still has it
    saver.changed();
  },
  redraw,
  open: (passage) => passage && (location.hash = passageLink(passage.id)),
  renamed() {
    saver.changed();
    showAddress();
    setTimeout(redraw); // once the focus has reached the next field
  },
  passageFor(name) {
    if (passageCalled(saver.draft, name)) return passageCalled(saver.draft, name);
    if (passages().length >= desk.forms.most.passages) return toast(`An adventure has at most ${desk.forms.most.passages} passages.`);
    const made = add(saver.draft, "passages", { id: name });
    saver.changed();
    listPassages();
    return made;
  },
  npcFor: (name) => saver.draft.npcs?.find((npc) => fold(npc.name) === fold(name)) ?? add(saver.draft, "npcs", { name }),
  binned(entry) {
    saver.changed();
    redraw();
    fillWith(byId("undo"), html("span", {}, `Deleted ${entry.label}.`), html("span", { class: "row" },
      button("Undo", () => bringBack(entry)), button("✕", () => (byId("undo").hidden = true), { "aria-label": "Dismiss" })));
    byId("undo").hidden = false;
    byId("undo").querySelector("button").focus({ preventScroll: true });
  },
  tryFrom(passage) {
    trial.elements.from.value = passage.id;
    trial.requestSubmit(byId("play-it"));
  },
};

function bringBack(entry) {
  const refusal = restore(saver.draft, entry[KEY], desk.forms.most);
  if (refusal) return toast(refusal);
  byId("undo").hidden = true;
  if (entry.list === "passages") passageKey = entry.item[KEY];
  saver.changed();
  redraw();
}

function listPassages() {
  const named = (one) => `${one.id || "(no name)"}${one.title ? `: ${one.title}` : ""}`;
  const from = trial.elements.from.value;
  fillWith(byId("passages"), passages().map((one) => new Option(named(one), one[KEY], false, one === shown())));
  fillWith(byId("roads"), passages().map(({ id }) => new Option(id)));
  fillWith(trial.elements.from, new Option("The start", ""), passages().map((one) => new Option(named(one), one.id, false, one.id === from)));
}

/** Not if a link has just been taken, and is yet to be followed. */
function showAddress() {
  if (view !== "write" || !shown() || location.hash !== followed) return;
  history.replaceState(null, "", passageLink(shown().id ?? ""));
  followed = location.hash;
}

/** Draw the view afresh, as it was left. `made` is a new table, whose first field takes the focus. */
function redraw(made) {
  // A button that is replaced between the press and the release is never clicked.
  if (pressing) return (overdue = true);
  const { id, selectionStart, selectionEnd } = document.activeElement;
  const opened = [...document.querySelectorAll("details[id][open]")].map((one) => one.id);
  const top = scrollY;
  for (const section of VIEWS) section.hidden = section.dataset.view !== view && !(view === "write" && section.dataset.view === "map" && wide.matches);
  for (const link of document.querySelectorAll(".views a")) link.setAttribute("aria-current", link.hash === `#${view}` && "page");
  document.querySelector(".desk").classList.toggle("paired", view === "write");
  passageKey = shown()?.[KEY];
  showAddress();
  fillWith(byId("passage"), view === "write" && (shown() ? passageForm(desk, shown()) : html("p", { class: "empty" }, "There are no passages yet.")));
  fillWith(byId("setting"), view === "setting" && settingForm(desk));
  fillWith(byId("bin").lastChild, saver.draft[BIN]?.map((entry) =>
    html("li", { class: "row apart" }, html("span", {}, entry.label), button("Bring back", () => bringBack(entry), { "aria-label": `Bring back ${entry.label}` }))));
  byId("bin").hidden = !saver.draft[BIN]?.length;
  listPassages();
  showSurvey();
  opened.forEach((one) => byId(one)?.setAttribute("open", ""));
  scrollTo(0, top);
  if (made) return byId(made)?.querySelector("input").focus();
  byId(id)?.focus({ preventScroll: true });
  if (typeof selectionStart === "number") byId(id)?.setSelectionRange(selectionStart, selectionEnd);
}

function showSurvey() {
  const { mistakes, roads, thorough } = survey;
  const here = shown()?.id;
  const said = ({ problem, suggestion }) => `${problem} ${suggestion}`;
  Object.assign(byId("mistake-count"), { hidden: !surveyed.mistakes, textContent: mistakes.length, className: `tag ${mistakes.length ? "hit" : "good"}` });
  for (const list of document.querySelectorAll(".slips")) {
    const { part, choice } = list.dataset;
    const own = mistakes.filter((one) => (part ? !one.passage && one.part === part : one.passage && one.passage === here && one.choice === Number(choice)));
    fillWith(list, own.map((one) => html("li", {}, said(one))));
  }
  const sources = [...new Set(roads.filter(({ target }) => target === here).map(({ source }) => source))];
  if (byId("comes-from")) {
    fillWith(byId("comes-from"), here === survey.start && "Play starts here. ", sources.length > 0 && "Reached from ",
      sources.map((id, place) => [place > 0 && ", ", html("a", { href: passageLink(id) }, id)]));
  }
  const link = (one) => one.passage
    ? html("a", { href: passageLink(one.passage, one.choice) }, `${one.passage}${one.choice ? `, choice ${one.choice}` : ""}`)
    : html("a", { href: `#setting/${one.part}` }, "Setting");
  fillWith(byId("mistakes"), view === "mistakes" && [
    mistakes.length
      ? html("ul", { class: "outline" }, mistakes.slice(0, MOST_LISTED).map((one) => html("li", {}, html("b", {}, link(one)), html("p", {}, said(one)))))
      : html("p", { class: "empty" }, surveyed.mistakes ? "None. It is ready to play." : "Looking…"),
    mistakes.length > MOST_LISTED && html("p", {}, `And ${mistakes.length - MOST_LISTED} more.`),
    !thorough && html("p", { class: "soft" }, "The conditions were not followed down every road."),
  ]);
  if (surveyed.map) showMap(survey, here, wordsOf());
}

function wordsOf() {
  const strings = (value) => (typeof value === "object" ? Object.entries(value).flatMap(([key, one]) => (key === KEY ? [] : strings(one))) : [value]);
  const named = new Map(passages().map((one) => [one.id, one]));
  return (id) => strings(named.get(id) ?? {}).join(" ");
}

/** Makes a function that brings part of the survey up to date. Between answers it rests as long as the last one took. */
function surveyor(part) {
  let busy = false;
  return async function look() {
    if (busy || surveyed[part] === saver.revision) return;
    const [asked, began] = [saver.revision, Date.now()];
    busy = true;
    const found = await ask(`${at}/${part}`).then((response) => response.json()).catch(() => null);
    if (found) {
      surveyed[part] = asked;
      Object.assign(survey, found);
      showFindings();
    }
    await new Promise((rested) => setTimeout(rested, found ? Math.min(SURVEY_AGAIN, Date.now() - began) : SURVEY_AGAIN));
    busy = false;
    look();
  };
}

const surveyors = ["map", "mistakes"].map(surveyor);
const resurvey = () => surveyors.forEach((look) => look());

function showFindings() {
  fillWith(byId("marks"), survey.marks.map((name) => new Option(name)));
  // Mistakes come and go above the field that is being typed in, and Safari would let them move it.
  const field = document.activeElement.closest(".field");
  const top = field?.getBoundingClientRect().top;
  listPassages();
  showSurvey();
  if (field) scrollBy(0, field.getBoundingClientRect().top - top);
  showStatus();
}

function showStatus() {
  const { unsaved, trouble, keptHere, draft } = saver;
  const status = trouble ? (unsaved ? "Not saved" : "Saved") : unsaved ? "Saving…" : "Saved";
  if (byId("saving").textContent !== status) byId("saving").textContent = status;
  const safety = keptHere ? "Your typing is kept in this browser, and is saved as soon as it can be." : "Keep this page open until it is saved.";
  const warning = trouble && unsaved ? `${trouble} ${safety}` : "";
  if (byId("trouble").textContent !== warning) Object.assign(byId("trouble"), { hidden: !warning, textContent: warning });
  byId("mistakes").ariaBusy = unsaved || Object.values(surveyed).some((revision) => revision !== saver.revision);
  document.querySelector("h1").textContent = draft.title?.trim() || "Untitled";
}

function tellOf(clashes) {
  if (!clashes.length) return;
  const both = clashes.some((one) => one.both) ? " Both versions of a text are in its box." : "";
  const other = clashes.some((one) => !one.both) ? " The other version is under “Deleted lately”." : "";
  toast(`The same thing was changed elsewhere.${both}${other}`);
}

function follow() {
  followed = location.hash;
  const [name, what, choice] = location.hash.slice(1).split("/");
  if (name && !VIEWS.some((section) => section.dataset.view === name)) return redraw();
  view = name || "write";
  if (view === "write" && what) {
    const id = decodeURIComponent(what);
    const source = survey.roads.find(({ target }) => target === id)?.source;
    const wanted = passageCalled(saver.draft, id) ?? passageCalled(saver.draft, source);
    passageKey = wanted?.[KEY] ?? passageKey;
  }
  redraw();
  const place = view === "setting" ? byId(`part-${what}`) : view === "write" && byId(shown()?.choices?.[choice - 1]?.[KEY]);
  if (place) place.scrollIntoView();
  else scrollTo(0, 0);
  if (what) (place || byId("passage")).querySelector("h2, input")?.focus({ preventScroll: true });
}

/** A name takes effect as its field is left, which closing the page must count as. */
const finishTyping = () => document.activeElement.matches("[data-when-whole]") && document.activeElement.dispatchEvent(new Event("change"));

function putAway() {
  finishTyping();
  saver.keepHere();
}

function listen() {
  saver.addEventListener("status", showStatus);
  saver.addEventListener("saved", resurvey);
  saver.addEventListener("joining", finishTyping);
  saver.addEventListener("joined", ({ detail }) => {
    redraw();
    tellOf(detail);
  });
  addEventListener("hashchange", follow);
  wide.addEventListener("change", () => redraw());
  for (const type of ["focus", "online"]) addEventListener(type, () => saver.sync());
  addEventListener("pagehide", putAway);
  document.addEventListener("visibilitychange", () => {
    putAway();
    saver.sync();
  });
  addEventListener("beforeunload", (event) => saver.unsaved && !saver.keptHere && event.preventDefault());
  on("mousedown", "button, a, summary", () => (pressing = true));
  for (const type of ["mouseup", "dragend"]) {
    addEventListener(type, () => {
      if (overdue) setTimeout(redraw);
      pressing = overdue = false;
    });
  }
  on("change", "[data-redraws]", () => redraw());
  on("change", "#passages", ({ value }) => {
    passageKey = value;
    redraw();
  });
  on("click", "#new-passage", () => {
    let number = passages().length + 1;
    while (passageCalled(saver.draft, `passage ${number}`)) number++;
    passageKey = desk.passageFor(`passage ${number}`)?.[KEY] ?? passageKey;
    redraw(passageKey);
    document.activeElement.select?.();
  });
  on("click", "a[data-when-saved]", async (link, event) => {
    event.preventDefault();
    if (await saver.sync()) location.assign(link.href);
    else toast(saver.trouble);
  });
  document.addEventListener("sent", ({ detail }) => detail.form === trial && byId("endings").scrollIntoView({ block: "nearest" }));
  trial.addEventListener("submit", async (event) => {
    if (!saver.unsaved) return;
    event.preventDefault();
    event.stopPropagation();
    if (await saver.sync()) trial.requestSubmit(event.submitter);
  });
}

async function begin() {
  try {
    tellOf(await saver.open());
  } catch (error) {
    Object.assign(byId("trouble"), { hidden: false, textContent: error.message });
    return setTimeout(begin, SURVEY_AGAIN);
  }
  if (!location.hash && !saver.draft.title) history.replaceState(null, "", "#setting");
  listen();
  follow();
  showStatus();
  resurvey();
}

begin();
