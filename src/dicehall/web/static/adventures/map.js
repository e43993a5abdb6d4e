// The map of the passages, and the same as a list.
import { on } from "../site/site.js";
import { fillWith, html, passageLink, svg } from "./elements.js";
import { HEIGHT, WIDTH, layOut } from "./layout.js";

const chart = document.getElementById("chart");
const outline = document.getElementById("outline");
const finder = document.getElementById("find");
const ENDINGS = { good: "★", mixed: "◐", bad: "✖" };
const SIGNS = { success: "✓", failure: "✗" };
const LETTERS = 17;
const SMALLEST_READ = 0.75;

let [size, zoom, drawnFrom, current, wordsOf] = [null, 0, "", "", () => ""];

/** Every passage, with any that a road names and nobody has written. */
function stopsOf(survey) {
  const stops = new Map(survey.passages.toReversed().map((one) => [one.id, { ...one, roads: [], mistakes: 0 }]).reverse());
  for (const road of survey.roads) {
    if (!stops.has(road.target)) stops.set(road.target, { id: road.target, missing: true, roads: [], mistakes: 0 });
    stops.get(road.source).roads.push(road);
  }
  survey.mistakes.forEach(({ passage }) => passage && stops.has(passage) && stops.get(passage).mistakes++);
  for (const stop of stops.values()) {
    stop.sign = stop.id === survey.start ? "▶" : ENDINGS[stop.ending];
    stop.notes = [
      stop.id === survey.start && "the start", stop.id && stop.id === survey.fallen && "if all fall", stop.ending && `${stop.ending} ending`,
      stop.missing && "not written", stop.mistakes && `${stop.mistakes} mistake${stop.mistakes > 1 ? "s" : ""}`,
    ].filter(Boolean);
  }
  return stops;
}

function roadWords({ kind, label, condition }) {
  const what = { onward: "Straight on", detour: "Detour", choice: label || "A choice" }[kind] ?? `${label || "A roll"}, on ${kind}`;
  return condition ? `${what} (if ${condition})` : what;
}

function box(stop, { x, y }) {
  const letters = [...`${stop.sign ? `${stop.sign} ` : ""}${stop.id || "?"}`];
  const words = [stop.id, stop.title, ...stop.notes].filter(Boolean).join(", ");
  const classes = ["stop", stop.sign && stop.ending in ENDINGS && `ending ${stop.ending}`, (stop.missing || stop.mistakes) && "faulty", stop.missing && "missing"];
  return svg("a", { href: passageLink(stop.id), class: classes.filter(Boolean).join(" "), "data-stop": stop.id, "aria-label": words },
    svg("title", {}, words),
    svg("g", { transform: `translate(${x.toFixed()} ${y})` },
      svg("rect", { x: -WIDTH / 2, y: -HEIGHT / 2, width: WIDTH, height: HEIGHT, rx: stop.ending ? HEIGHT / 2 : 5 }),
      svg("text", {}, letters.length > LETTERS ? `${letters.slice(0, LETTERS - 1).join("")}…` : letters.join("")),
      (stop.missing || stop.mistakes) && svg("g", { class: "badge", transform: `translate(${WIDTH / 2 - 4} ${2 - HEIGHT / 2})` }, svg("circle", { r: 9 }), svg("text", {}, "!"))));
}

/** Roads leave a box side by side, in the order of where they are going. A road back leaves from its top. */
function line(road, way, share) {
  const [from, to] = [way[0], way.at(-1)];
  const down = to.row >= from.row ? 1 : -1;
  const edge = (down * HEIGHT) / 2;
  let [x, y] = [from.x + (share - 0.5) * (WIDTH - 30), from.y + edge];
  const sign = SIGNS[road.kind] && svg("g", { transform: `translate(${x.toFixed()} ${y + down * 10})` }, svg("circle", { r: 7.5 }), svg("text", {}, SIGNS[road.kind]));
  let path = `M${x.toFixed()} ${y}v${down * 10}`;
  y += down * 10;
  if (from === to) path += `C${x.toFixed()} ${y + 22} ${(from.x + WIDTH / 2 + 34).toFixed()} ${y + 16} ${(from.x + WIDTH / 2 + 1).toFixed()} ${from.y + 8}`;
  for (const next of from === to ? [] : way.slice(1)) {
    const aside = next === to ? (down < 0 ? WIDTH / 2 - 8 : Math.max(-30, Math.min(30, (x - to.x) / 8))) : 0;
    const [nextX, nextY] = [(next.x + aside).toFixed(), next.y - edge - (next === to ? down * 7 : 0)];
    path += `C${x.toFixed()} ${(y + nextY) / 2} ${nextX} ${(y + nextY) / 2} ${nextX} ${nextY}v${next === to ? down * 6 : 2 * edge}`;
    [x, y] = [next.x, next.y + edge];
  }
  return svg("g", { class: `road ${road.kind}${road.condition ? " conditional" : ""}`, "data-from": road.source, "data-to": road.target },
    svg("title", {}, roadWords(road)), svg("path", { d: path, "marker-end": "url(#arrow)" }), sign);
}

function drawChart(survey, stops) {
  const roads = [...new Map(survey.roads.map((road) => [JSON.stringify([road.source, road.target, SIGNS[road.kind], !road.condition]), road])).values()];
  const { spots, ways, width, height } = layOut([...new Set([survey.start, ...stops.keys()])].filter((id) => stops.has(id)), roads);
  const leaving = new Map();
  const side = ([from, next]) => `${next.row < from.row} ${from.id}`;
  for (const way of ways.toSorted((a, b) => a[1].x + (a[0] === a[1]) * 1e6 - b[1].x - (b[0] === b[1]) * 1e6)) leaving.set(side(way), [...(leaving.get(side(way)) ?? []), way]);
  const share = (way) => (leaving.get(side(way)).indexOf(way) + 0.5) / leaving.get(side(way)).length;
  const arrow = svg("marker", { id: "arrow", viewBox: "0 0 8 8", refX: 7, refY: 4, markerWidth: 8, markerHeight: 8, markerUnits: "userSpaceOnUse", orient: "auto" }, svg("path", { d: "M0 0 8 4 0 8z" }));
  size = { width, height };
  fillWith(chart, svg("svg", { viewBox: `0 0 ${width} ${height}` }, arrow,
    svg("g", { "aria-hidden": "true" }, roads.map((road, place) => line(road, ways[place], share(ways[place])))),
    [...spots].map(([id, spot]) => box(stops.get(id), spot))));
}

function drawOutline(stops) {
  fillWith(outline, [...stops.values()].map((stop) => html("li", { "data-stop": stop.id },
    html("a", { href: passageLink(stop.id) }, html("b", {}, stop.id || "(no name)")), stop.title && ` ${stop.title}`,
    stop.notes.map((note) => [" ", html("span", { class: "tag" }, note)]),
    html("ul", {}, stop.roads.map((road) => html("li", {}, `${roadWords(road)} → `, html("a", { href: passageLink(road.target) }, road.target)))))));
}

const fitting = () => Math.min(1, (chart.clientWidth - 4) / size.width);

function scale(to) {
  const middle = [(chart.scrollLeft + chart.clientWidth / 2) / chart.scrollWidth, (chart.scrollTop + chart.clientHeight / 2) / chart.scrollHeight];
  chart.firstChild.setAttribute("width", size.width * to);
  chart.firstChild.setAttribute("height", size.height * to);
  chart.scrollTo(middle[0] * chart.scrollWidth - chart.clientWidth / 2, middle[1] * chart.scrollHeight - chart.clientHeight / 2);
}

function light(id) {
  for (const road of chart.querySelectorAll(".road")) road.classList.toggle("lit", [road.dataset.from, road.dataset.to].includes(id));
}

function bringIntoSight(stop) {
  const [frame, at] = [chart, stop].map((one) => one.getBoundingClientRect());
  if (at.left > frame.left && at.right < frame.right && at.top > frame.top && at.bottom < frame.bottom) return;
  chart.scrollBy(at.left - frame.left - (frame.width - at.width) / 2, at.top - frame.top - frame.height / 3);
}

function find() {
  const words = finder.value.toLowerCase().split(/\s+/).filter(Boolean);
  const fits = (id) => words.every((word) => `${id} ${wordsOf(id)}`.toLowerCase().includes(word));
  for (const stop of chart.querySelectorAll(".stop")) stop.classList.toggle("found", words.length > 0 && fits(stop.dataset.stop));
  for (const item of outline.children) item.hidden = !fits(item.dataset.stop);
}

/** `prose` gives all the words of a passage, for searching. */
export function showMap(survey, id, prose) {
  if (!chart.parentElement.offsetParent) return;
  const from = JSON.stringify([survey.start, survey.fallen, survey.passages, survey.roads, survey.mistakes.map(({ passage }) => passage)]);
  const moved = from !== drawnFrom || id !== current;
  const [left, top] = [chart.scrollLeft, chart.scrollTop];
  if (from !== drawnFrom) {
    const stops = stopsOf(survey);
    drawChart(survey, stops);
    drawOutline(stops);
  }
  [drawnFrom, current, wordsOf] = [from, id, prose];
  scale(zoom || Math.max(SMALLEST_READ, fitting()));
  chart.scrollTo(left, top);
  for (const stop of chart.querySelectorAll(".stop")) {
    stop.setAttribute("aria-current", stop.dataset.stop === id);
    if (stop.dataset.stop === id && (moved || !(left || top))) bringIntoSight(stop);
  }
  light(id);
  find();
}

on("click", "[data-zoom]", ({ dataset }) => {
  if (!size || chart.hidden) return;
  const whole = Math.min(fitting(), (chart.clientHeight - 4) / size.height);
  const now = chart.firstChild.getAttribute("width") / size.width;
  scale((zoom = dataset.zoom ? Math.min(2, Math.max(whole, now * dataset.zoom)) : whole));
});
on("click", "#as-list", (button) => {
  button.ariaPressed = chart.hidden = document.getElementById("legend").hidden = outline.hidden;
  outline.hidden = !chart.hidden;
  if (size && !chart.hidden) scale(zoom || Math.max(SMALLEST_READ, fitting()));
});
finder.addEventListener("input", () => {
  find();
  if (chart.querySelector(".found")) bringIntoSight(chart.querySelector(".found"));
});
for (const type of ["pointerover", "focusin"]) chart.addEventListener(type, ({ target }) => light(target.closest(".stop")?.dataset.stop ?? current));
chart.addEventListener("pointermove", (event) => {
  if (event.pointerType === "mouse" && event.buttons === 1 && event.target !== chart) chart.scrollBy(-event.movementX, -event.movementY);
});
