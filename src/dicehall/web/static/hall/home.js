// Keep the list of this browser's tables, and the count of its turns, up to date, and remember the opponent.
import { morph } from "../site/morph.js";
import { mainOf } from "../site/site.js";

const yours = document.getElementById("yours");
const title = document.title;

function count() {
  const turns = yours.querySelectorAll(".turn").length;
  document.title = turns ? `(${turns}) ${title}` : title;
}

async function refresh() {
  const main = await mainOf(location.href).catch(() => null);
  if (main) morph(yours, main.querySelector("#yours"));
  count();
}

const LEVEL = "dicehall-level";
for (const choice of document.querySelectorAll("#play [name=level]")) {
  choice.checked ||= choice.value === localStorage.getItem(LEVEL);
  choice.addEventListener("change", () => localStorage.setItem(LEVEL, choice.value));
}

count();
setInterval(refresh, 20000);
document.addEventListener("visibilitychange", () => document.hidden || refresh());
