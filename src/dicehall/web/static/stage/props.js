// Things that appear on the stage for a moment: words, dice, sparks and smoke. Each goes when its animation ends.
import { boards, room } from "./field.js";
import { make } from "./figures.js";
import { still } from "./settings.js";

const layer = boards.querySelector(".effects");
const running = new Set();
const trays = new Map();

/** `stretch` lengthens every animation. In a `hurried` turn there is less of everything. */
export const pace = { stretch: 1, hurried: false };

export const at = (x, y) => `${x.toFixed(1)}px ${y.toFixed(1)}px`;
export const scatter = (spread) => (Math.random() - 0.5) * 2 * spread;
export const several = (count, act) => Array.from({ length: pace.hurried ? Math.ceil(count / 2.5) : count }, (_, n) => act(n));

function run(element, frames, ms, { delay = 0, ...options } = {}) {
  const animation = element.animate(frames, { duration: ms * pace.stretch, delay: delay * pace.stretch, ...options });
  running.add(animation);
  animation.addEventListener("finish", () => running.delete(animation));
  return animation;
}

/** Move something that stays on the stage. */
export function stir(element, frames, ms, options) {
  if (element && !still()) run(element, frames, ms, { easing: "ease-in-out", ...options });
}

/** A spark, a shot or a puff of smoke, `size` across. */
export function particle(kind, { x, y }, size, frames, ms, options) {
  if (still()) return null;
  const element = make("i", `prop ${kind}`);
  Object.assign(element.style, { left: `${x}px`, top: `${y}px`, fontSize: `${size}px` });
  layer.append(element);
  run(element, frames, ms, { easing: "ease-out", ...options }).onfinish = () => element.remove();
  return element;
}

/** Something to read, kept within the stage. It comes in `from` one pose and leaves `to` another. */
function sign(element, x, y, ms, from, to = {}, delay = 0) {
  layer.append(element);
  // A percentage here is of its own size, so nothing need be measured.
  const within = (middle, length) => `clamp(2px, ${middle.toFixed(1)}px - 50%, ${length - 2}px - 100%)`;
  element.style.translate = `${within(x, room.width)} ${within(y, room.height)}`;
  const rest = { opacity: 1, transform: "none" };
  const moving = [{ opacity: 0, ...from }, { ...rest, offset: 0.12 }, { ...rest, offset: 0.82 }, { opacity: 0, ...to }];
  run(element, still() ? [rest, rest] : moving, ms, { delay }).onfinish = () => element.remove();
  return element;
}

export function order(spot, words) {
  const card = make("span", `sign order side-${spot.side}`, words);
  sign(card, spot.x, spot.y - spot.size * 0.36, pace.hurried ? 1000 : 1500, { transform: "rotateX(90deg)" });
}

/** A word or number that rises from a figure. */
export function float(spot, kind, words, small = "", delay = 0) {
  const element = make("span", `sign float ${kind}`, words, small && !pace.hurried && make("small", "", small));
  sign(element, spot.x + scatter(spot.size / 6), spot.y - spot.size * 0.22, 1200, { transform: "translateY(14px) scale(1.7)" }, { transform: "translateY(-16px)" }, delay);
}

export function stamp(spot, kind, words) {
  if (words) sign(make("span", `sign stamp ${kind}`, words), spot.x, spot.y + spot.size * 0.05, 1700, { transform: "scale(2.4) rotate(-12deg)" });
}

/** Dice tumble in at the roller's feet, and then their total is set against the number to beat. */
export function dice(spot, { thrown: { name, sides, faces, more, result }, needs, made }) {
  const shown = faces.map(([face, mark]) => make("i", `die d${sides} ${sides === 6 ? `f${face}` : ""} ${mark}`, sides !== 6 && face));
  const verdict = make("span", result.includes(" ") ? "sum worded" : "sum", make("b", "", result), needs !== null && make("small", "", pace.hurried ? `/${needs}` : `needs ${needs}`));
  const kind = `sign tray side-${spot.side}${made === null ? "" : made ? " made" : " failed"}${faces.length > 5 ? " heap" : ""}`;
  const tray = make("span", kind, !spot.body && make("small", "", name), make("span", "dice", ...shown, more > 0 && `+${more}`), verdict);
  trays.get(spot.id)?.remove();
  trays.set(spot.id, sign(tray, spot.x, spot.y + spot.size * (spot.size > 80 ? 0.36 : 0.22), pace.hurried ? 1000 : 2100, {}));
  shown.forEach((die, n) => {
    const thrown = { transform: `translate(${-spot.way * 34}px, -38px) rotate(${scatter(400)}deg)`, opacity: 0 };
    const bounce = [{ transform: `rotate(${scatter(50)}deg)`, opacity: 1, offset: 0.55 }, { transform: "translateY(-6px)", offset: 0.75 }];
    stir(die, [thrown, ...bounce, { transform: "none" }], 380, { delay: (n * 120) / shown.length, fill: "backwards", easing: "ease-in" });
  });
  stir(verdict, [{ opacity: 0, transform: "scale(1.8)" }, { opacity: 1, transform: "none" }], 160, { delay: 380, fill: "backwards" });
}

export const hold = (held) => running.forEach((animation) => (held ? animation.pause() : animation.play()));

export function clear() {
  running.forEach((animation) => animation.cancel());
  running.clear();
  trays.clear();
  layer.replaceChildren();
}
