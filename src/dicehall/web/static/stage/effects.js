// How each kind of cue looks. `engine/display/cues.py` names the kinds and the effects.
import { boards, spotOf } from "./field.js";
import { at, dice, float, order, pace, particle, scatter, several, stamp, stir } from "./props.js";

const FLIGHT_MS = 340;

const there = (transform, offset = 0.5) => [{ transform: "none" }, { transform, offset }, { transform: "none" }];
const shudder = (by) => [0, -1, 0.8, -0.5, 0.3, 0].map((n) => ({ transform: `translate(${n * by}px, ${n * by * -0.3}px)` }));

function burst(spot, size, delay = 0) {
  particle("flash", spot, size, [{ scale: 0.2, opacity: 1 }, { scale: 1, opacity: 1, offset: 0.4 }, { scale: 1.25, opacity: 0 }], 420, { delay });
  several(8, () => {
    const frames = [{ translate: at(0, 0), opacity: 1 }, { translate: at(scatter(size), scatter(size * 0.8)), opacity: 0 }];
    particle("spark", spot, Math.max(size / 16, 3), frames, 560, { delay });
  });
}

function rising(kind, spot, count) {
  several(count, (n) => {
    const x = scatter(spot.size * 0.25);
    const frames = [{ translate: at(x, 0), scale: 0.4, opacity: 0.95 }, { translate: at(x * 1.6, -spot.size * 0.6), scale: 1.3, opacity: 0 }];
    particle(kind, spot, spot.size * 0.36, frames, 900, { delay: n * 80 });
  });
}

/** From muzzle to mark, along a line that is bowed upward by `arc`. */
function missile(kind, from, to, size, { delay = 0, arc = 0, ms = FLIGHT_MS } = {}) {
  const [dx, dy] = [to.x - from.x, to.y - from.y];
  const frames = [0, 0.2, 0.4, 0.6, 0.8, 1].map((t) => ({
    translate: at(dx * t, dy * t - arc * 4 * t * (1 - t)),
    rotate: `${Math.atan2((dy - arc * 4 * (1 - 2 * t)) * Math.sign(dx || 1), Math.abs(dx)) + (dx < 0 ? Math.PI : 0)}rad`,
    opacity: 1,
  }));
  particle(kind, from, size, frames, ms, { delay, easing: "linear" });
}

const near = ({ x, y }, spread) => ({ x: x + scatter(spread), y: y + scatter(spread) });

const SHOTS = {
  beam(from, to, { size, side }) {
    const frames = [{ scale: "0 1", opacity: 1 }, { scale: "1 1.4", opacity: 1, offset: 0.3 }, { scale: "1 1", opacity: 1, offset: 0.75 }, { scale: "1 .1", opacity: 0 }];
    const ray = particle(`ray side-${side}`, from, Math.max(size / 22, 2.5), frames, 620);
    if (ray) Object.assign(ray.style, { width: `${Math.hypot(to.x - from.x, to.y - from.y)}px`, rotate: `${Math.atan2(to.y - from.y, to.x - from.x)}rad` });
  },
  bullets: (from, to, { size }) => several(8, (n) => missile("tracer", from, near(to, size / 7), Math.max(size / 36, 2), { delay: n * 45, ms: 240 })),
  shell: (from, to, { size }) => missile("tracer", from, to, Math.max(size / 15, 4)),
  missiles: (from, to, { size }) =>
    several(6, (n) => missile("rocket", from, near(to, size / 5), Math.max(size / 22, 3), { delay: n * 35, ms: 400, arc: size * (0.15 + 0.11 * n) })),
  plain: (from, to, { size, side }) => missile(`bolt side-${side}`, from, to, Math.max(size / 7, 7), { arc: size / 4 }),
};

function shot({ effect, made, target }, spot) {
  const mark = target ? spotOf(target) : { ...spot, body: null, x: spot.x + spot.way * spot.size * 2 };
  const [way, { size }] = [Math.sign(mark.x - spot.x) || spot.way, spot];
  if (effect === "blow") {
    stir(spot.body, there(`translate(${mark.x - spot.x - way * size * 0.55}px, ${mark.y - spot.y}px) rotate(${way * 12}deg)`), 2 * FLIGHT_MS);
  } else {
    const muzzle = { x: spot.x + way * size * 0.42, y: spot.y - size * 0.08 };
    (SHOTS[effect] ?? SHOTS.plain)(muzzle, made === false ? { x: mark.x + way * size * 0.7, y: mark.y - size * 0.62 } : mark, spot);
    particle("flash", muzzle, size * 0.35, [{ opacity: 1, scale: 1 }, { opacity: 0, scale: 0.4 }], 260);
    stir(spot.body, there(`translateX(${-way * size * 0.07}px)`, 0.2), 320);
  }
  if (made) {
    burst(mark, size * 0.75, FLIGHT_MS);
    stir(mark.body, shudder(size / 10), 380, { delay: FLIGHT_MS });
  } else if (made === false) {
    stir(mark.body, there(`translateY(${size * 0.08}px) rotate(${way * 7}deg)`), 420, { delay: FLIGHT_MS / 2 });
    if (!pace.hurried) float(mark, "miss", "miss", "", FLIGHT_MS);
  }
}

function move({ effect, place, target }, { body, size, x, ...spot }) {
  const way = (target && Math.sign(spotOf(target).x - x)) || spot.way;
  const steps = [0, 1, 0, 1, 0, 1, 0].map((up, n) => ({ transform: `translateY(${-up * size * 0.06}px) rotate(${up * (n % 4 === 1 ? 3 : -3)}deg)` }));
  const stride = place === null ? way * size * 0.55 : 0;
  const frames = {
    jump: there(`translate(${stride}px, ${-size * 0.55}px) rotate(${way * 8}deg)`),
    dodge: [0, 1, -1, 0].map((n) => ({ transform: `translate(${n * size * 0.14}px, ${n * size * -0.14}px) rotate(${n * -14}deg)` })),
    away: stride && there(`translateX(${-stride}px) scale(.85)`),
    toward: stride && there(`translateX(${stride}px)`),
  }[effect];
  stir(body, frames || steps, 700);
}

const BEFALLS = {
  jam: (spot) => (rising("smoke", { ...spot, x: spot.x + spot.way * spot.size * 0.35 }, 5), stir(spot.body, shudder(spot.size / 22), 300, { iterations: 2 })),
  fire: (spot) => (rising("flame", spot, 9), rising("smoke", spot, 4)),
  eject({ x, y, size, way }) {
    const [top, drift] = [-Math.min(size * 0.75, y - size * 0.2), -way * size];
    const frames = [{ translate: at(0, 0), scale: 0.2, opacity: 1 }, { translate: at(drift * 0.2, top), scale: 0.4, offset: 0.25 }, { translate: at(drift * 0.3, top), scale: 1, rotate: "12deg", offset: 0.4 }, { opacity: 1, offset: 0.85 }, { translate: at(drift * 0.7, top * 0.4), scale: 1, rotate: "-10deg", opacity: 0 }];
    burst({ x, y: y - size * 0.3 }, size * 0.35);
    particle("parachute", { x, y }, Math.max(size * 0.45, 22), frames, 1700, { easing: "linear" });
  },
  blast(spot) {
    several(4, (n) => burst(near(spot, spot.size / 4), spot.size * (1.5 - n * 0.2), n * 110));
    particle("shock", spot, spot.size * 2.4, [{ scale: 0.1, opacity: 1 }, { scale: 1, opacity: 0 }], 700);
    rising("smoke", spot, 6);
    stir(boards, shudder(pace.hurried ? 2 : 7), 450);
  },
  fall: (spot) => (rising("smoke", spot, 6), stir(spot.body, there(`translateY(${spot.size * 0.28}px) rotate(${spot.way * 48}deg)`, 0.7), 1100)),
  away: ({ body, way, size }) => stir(body, [{ transform: "none" }, { transform: `translateX(${-way * size * 2}px) scale(.5)`, opacity: 0 }], 900),
  plain: (spot) => stir(spot.body, shudder(spot.size / 14), 420),
};

const befall = (cue, spot) => (BEFALLS[cue.effect] ?? BEFALLS.plain)(spot);

const ACTS = {
  order: ({ words }, spot) => order(spot, words),
  roll: (cue, spot) => dice(spot, cue),
  move,
  shot,
  loss({ amount, words }, spot) {
    if (amount) float(spot, "loss", `−${amount}`, words);
    stir(spot.body, [{ filter: "none" }, { filter: "brightness(2)", offset: 0.2 }, { filter: "none" }], 350);
  },
  gain: ({ amount, words }, spot) => amount && float(spot, "gain", `+${amount}`, words),
  mishap: (cue, spot) => (befall(cue, spot), stamp(spot, "warning", cue.words)),
  out: (cue, spot) => (befall(cue, spot), stamp(spot, cue.effect === "away" ? "" : "grave", cue.words || "out")),
};

export const act = (cue) => ACTS[cue.kind](cue, spotOf(cue.unit));
