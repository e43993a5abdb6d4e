// Keep back the lines of the log that the stage has not come to.

const log = document.getElementById("log");

/** Hide those after event `number`. With none, show them all. */
export function showUpTo(number = Infinity) {
  for (const line of log.querySelectorAll(".passage > ol > li[data-key]:not(.posted)")) {
    line.classList.toggle("unplayed", Number(line.dataset.key) > number);
  }
}
