// Fetch a review that is still to be worked out, and show the turn that is tapped on its chart.
import { morph } from "../site/morph.js";
import { mainOf, on } from "../site/site.js";

const BUSY_MS = 2500;
const MOST_TRIES = 48;

async function workOut(panel, tries = 1) {
  const [line, bar, again] = ["p", "progress", "button"].map((tag) => panel.querySelector(`:scope > ${tag}`));
  try {
    morph(document.getElementById("main"), await mainOf(panel.dataset.waiting));
  } catch (error) {
    line.textContent = error.message;
    if (error.status === 429 && tries < MOST_TRIES) setTimeout(workOut, BUSY_MS, panel, tries + 1);
    else [bar.hidden, again.hidden] = [true, false];
  }
}

on("click", "[data-waiting] button", () => location.reload());
on("click", ".chances [data-frame]", (turn) => {
  document.querySelector(".chances .chosen")?.classList.remove("chosen");
  turn.classList.add("chosen");
  const told = document.querySelector(`[data-told="${turn.dataset.frame}"]`).cloneNode(true);
  document.getElementById("picked").replaceChildren(...told.childNodes);
});

const panel = document.querySelector("[data-waiting]");
if (panel) workOut(panel);
