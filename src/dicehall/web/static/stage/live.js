// The stage of an open table: play what each update brings, and keep back whatever would give away its end.
import { ask, toast } from "../site/site.js";
import { keepingPlace } from "../story/story.js";
import { finish, isPlaying, play, show } from "./stage.js";
import { showUpTo } from "./unplayed.js";

const stage = document.getElementById("stage");
const { url } = document.getElementById("link-state").dataset;
let seen = Number(stage.dataset.last);
let reached = Infinity;
const waiting = [];

function told(number) {
  reached = number;
  keepingPlace(() => showUpTo(number));
}

function done() {
  told(Infinity);
  stage.removeAttribute("data-repeating");
  waiting.splice(0).forEach((act) => act());
}

/** A page that has missed more than the update tells of goes straight to its end. */
export function stageNews({ scene, beats, after, last }) {
  const [fresh, from] = [JSON.parse(beats).filter((beat) => beat.number > seen), seen];
  seen = last;
  if (after > from) finish();
  if (after > from || !fresh.length) return scene && show(scene);
  if (play(fresh, { to: scene, told, done })) reached = from;
}

/** Do this now, or else when the turn has been played. */
export function afterPlay(act) {
  if (isPlaying()) waiting.push(act);
  else act();
}

export const hideUnplayed = () => isPlaying() && told(reached);

document.addEventListener("stage:again", async () => {
  const asOf = seen;
  try {
    const { scene, beats } = await (await ask(`${url}/replay/last`)).json();
    if (seen !== asOf) return;
    if (play(JSON.parse(beats), { from: scene, told, done, asked: true })) stage.toggleAttribute("data-repeating", true);
    else toast("There is nothing to show again.");
  } catch (error) {
    toast(error.message);
  }
});
