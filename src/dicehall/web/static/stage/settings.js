// How this browser likes its stage: the speed and the sound.

const TEMPOS = { off: 0, slow: 1.9, normal: 1, fast: 0.5 };
const lessMotion = matchMedia("(prefers-reduced-motion: reduce)");
const stage = document.getElementById("stage");
const speed = stage.querySelector("[data-speed]");
const sound = stage.querySelector("[data-sound]");

// Cookies, like the theme's, since reading one never throws where storage is forbidden.
const recall = (name) => document.cookie.match(new RegExp(`(?:^|; )${name}=(\\w+)`))?.[1];
const keep = (name, value) => (document.cookie = `${name}=${value}; path=/; max-age=34560000; samesite=lax`);

/** How many times its usual length everything takes. It is 0 when the stage is off. */
export const tempo = () => TEMPOS[speed.value];
/** Whether a turn is to be shown as a row of stills. */
export const still = () => lessMotion.matches;
export const loud = () => sound.getAttribute("aria-pressed") === "true";

function show() {
  const kept = recall("speed");
  stage.dataset.pace = speed.value = Object.hasOwn(TEMPOS, kept) ? kept : still() ? "off" : "normal";
  sound.setAttribute("aria-pressed", recall("sound") === "on");
}

speed.addEventListener("change", () => (keep("speed", speed.value), show()));
sound.addEventListener("click", () => (keep("sound", loud() ? "off" : "on"), show()));
lessMotion.addEventListener("change", show);
show();
