// Draw a scene: its tokens, the ruler with the chosen one's reach, and who is on whom.
import { morph } from "../site/morph.js";
import { inWords, make, picture, plate, shape } from "./figures.js";
import { framed, layOut } from "./layout.js";

const RULER_PX = 15;
const LOWEST_DUEL_PX = 140;
const FEW = 6;

export const stage = document.getElementById("stage");
export const boards = stage.querySelector(".boards");
const [figures, plates, ruler, arrows, legend] = ["troupe", "plates", "ruler", "arrows", "legend"].map((part) => stage.querySelector(`.${part}`));
export const room = { width: 0, height: 0 };
const tokens = new Map();
const drawn = new WeakMap();
let scene, frame, layout, reachOf;

export const sceneDrawn = () => scene;

function fill(parent, children) {
  const holder = new DocumentFragment();
  holder.append(...children);
  morph(parent, holder);
}

function place(element, properties) {
  for (const [name, pixels] of Object.entries(properties)) element.style.setProperty(`--${name}`, `${pixels.toFixed(1)}px`);
}

/** Where a figure stands, with its token and the size of its picture. Somebody who has none is in mid-stage. */
export function spotOf(id) {
  const spot = layout?.spots.get(id) ?? { x: room.width / 2, y: room.height / 2 };
  const side = scene.figures.find((figure) => figure.id === id)?.side ?? 0;
  const token = tokens.get(id);
  return { ...spot, id, side, way: token?.classList.contains("turned") ? -1 : 1, size: layout?.cell.art ?? 40, body: token?.firstChild };
}

export function draw(wanted) {
  scene = wanted;
  const count = scene.figures.length;
  stage.hidden = !count;
  stage.dataset.cast = count <= 2 ? "pair" : count <= FEW ? "few" : "crowd";
  stage.toggleAttribute("data-mapped", scene.mapped);
  for (const [id, token] of tokens) {
    if (scene.figures.some((figure) => figure.id === id)) continue;
    token.remove();
    tokens.delete(id);
  }
  scene.figures.forEach(drawFigure);
  arrange();
}

/** Other scripts mark tokens with classes of their own, so a token is kept and only its inside redrawn. */
export function drawFigure(figure) {
  if (!tokens.has(figure.id)) {
    const fresh = Object.assign(make("button", "token", make("span", "body", make("span", "sway")), make("span", "plate")), { type: "button" });
    fresh.dataset.unit = figure.id;
    tokens.set(figure.id, fresh);
    figures.append(fresh);
  }
  const token = tokens.get(figure.id);
  token.setAttribute("aria-label", (token.title = inWords(figure, scene)));
  const same = JSON.stringify(figure);
  if (drawn.get(token) === same) return;
  drawn.set(token, same);
  for (const [name, on] of Object.entries({ "side-0": !figure.side, "side-1": figure.side, out: figure.out, fixed: figure.fixed })) {
    token.classList.toggle(name, Boolean(on));
  }
  fill(token.querySelector(".sway"), [picture(figure)]);
  fill(token.lastChild, plate(figure));
  if (plates.firstChild) drawPlates(true);
}

function drawPlates(duel) {
  fill(plates, duel ? scene.figures.map((figure) => make("div", `plate side-${figure.side}${figure.out ? " out" : ""}`, ...plate(figure))) : []);
}

export function arrange() {
  const { clientWidth: width, clientHeight: height } = boards;
  if (!width || !scene?.figures.length) return;
  Object.assign(room, { width, height });
  const duel = scene.figures.length === 2 && scene.figures[0].side !== scene.figures[1].side && height >= LOWEST_DUEL_PX;
  drawPlates(duel);
  frame = scene.ruler && framed(scene, frame);
  layout = layOut(scene.figures, frame, width, height - (frame ? RULER_PX : 0), duel ? plates.offsetHeight : null);
  stage.dataset.size = duel ? "duel" : layout.cell.small ? "small" : "large";
  place(boards, { art: layout.cell.art, cell: layout.cell.width });
  for (const figure of scene.figures) {
    place(tokens.get(figure.id), layout.spots.get(figure.id));
    tokens.get(figure.id).classList.toggle("turned", facesLeft(figure));
  }
  drawArrows();
  drawRuler();
}

/** On a track it faces its nearest enemy. */
function facesLeft({ id, side, fixed }) {
  const { x } = layout.spots.get(id);
  const foes = frame && !fixed ? scene.figures.filter((one) => one.side !== side && !one.out) : [];
  const [gap] = foes.map((foe) => layout.spots.get(foe.id).x - x).sort((a, b) => Math.abs(a) - Math.abs(b));
  return gap ? gap < 0 : Boolean(side);
}

function drawArrows() {
  const links = scene.links.filter((link) => link.source !== link.target && tokens.has(link.source) && tokens.has(link.target));
  arrows.replaceChildren(...links.map(({ source, target, label }) => {
    const [from, to] = [spotOf(source), spotOf(target)];
    const length = Math.hypot(to.x - from.x, to.y - from.y);
    const clear = Math.min(from.size * 0.55, length * 0.38);
    const [start, end, bow] = [clear, length - clear, -Math.min(length / 12, 16)];
    const turn = (Math.atan2(to.y - from.y, to.x - from.x) * 180) / Math.PI;
    const words = shape("text", { transform: `translate(${length / 2} ${bow - 11}) rotate(${Math.abs(turn) > 90 ? 180 : 0})` }, label);
    return shape(
      "g",
      { class: `side-${from.side}`, transform: `translate(${from.x} ${from.y}) rotate(${turn})` },
      shape("path", { class: "shaft", d: `M${start} -5Q${length / 2} ${2 * bow} ${end - 5} -6` }),
      shape("path", { d: `M${end} -5l-9 -6 -1 8z` }),
      ...(links.length <= 2 && end - start > 44 ? [words] : []),
    );
  }));
}

const marked = (selector) => scene.figures.find((figure) => tokens.get(figure.id).matches(selector));
const chosenFigure = () => marked(".picked:not(.aimed)") ?? marked(".chosen");

/** Bands are numbered by their distance from the chosen figure, and striped where each of its weapons reaches. */
function drawRuler() {
  const chosen = (reachOf = chosenFigure());
  const reaches = (frame && chosen?.reaches) || [];
  const origin = chosen ?? scene.figures.find((figure) => !figure.out && !figure.fixed) ?? scene.figures[0];
  const bands = layout.bands ?? [];
  while (ruler.children.length > bands.length) ruler.lastChild.remove();
  bands.forEach(({ place: at, left, width }, n) => {
    const distance = Math.abs(at - origin.place);
    const covers = reaches.map(({ nearest, farthest }) => distance >= nearest && distance <= farthest);
    const band = ruler.children[n] ?? ruler.appendChild(make("div", ""));
    band.className = `band side-${origin.side}${at % 2 ? " odd" : ""}${covers.includes(true) ? " reached" : ""}`;
    band.replaceChildren(...covers.map((covered, hue) => make("i", covered ? `reach hue-${hue % 5}` : "")), make("b", "", width > 11 && distance));
    place(band, { x: left, cell: width });
  });
  const key = ({ label, nearest, farthest }, hue) =>
    make("span", "", make("i", `reach hue-${hue % 5}`), `${label} ${nearest === farthest ? nearest : `${nearest}–${farthest}`} `);
  legend.replaceChildren(...(reaches.length ? reaches.map(key) : [scene.title]));
}

new ResizeObserver(arrange).observe(boards);
new MutationObserver(() => layout && chosenFigure() !== reachOf && drawRuler()).observe(figures, { subtree: true, attributeFilter: ["class"] });
