// The column of posts and lines: add to it, change it and page through it without losing the reader's place.
import { pointToPosts } from "./echoes.js";
import { morph, parse, update } from "../site/morph.js";
import { isShown } from "../site/sight.js";
import { ask, copy, on, toast } from "../site/site.js";
import { showLocalTimes } from "../site/times.js";
import { firstUnread, showUnread } from "./unread.js";

const NEAR_END_PX = 40;
const byId = (id) => document.getElementById(id);
const log = byId("log");
const scroller = log.parentElement;
const told = () => [...log.querySelectorAll(".post, .passage > ol > li:not(.posted), .passage details > ol > li")];
const nameOf = (item) => item.id || item.dataset.key;
// The log is laid out from its end, where scrollTop is 0.
const atEnd = () => scroller.scrollTop > -NEAR_END_PX;

export const isBehind = () => Boolean(log.querySelector(".later"));
export const toTheEnd = () => (scroller.scrollTop = 0);

/** Change the column, and leave its reader at the same line, or else `follow` it to its end. */
export function keepingPlace(change, follow = atEnd() && !isBehind()) {
  const { top } = scroller.getBoundingClientRect();
  const anchor = !follow && told().find((item) => item.getBoundingClientRect().bottom > top);
  const was = anchor?.getBoundingClientRect?.().top;
  change();
  pointToPosts(log);
  showLocalTimes();
  if (follow) toTheEnd();
  else if (anchor?.isConnected) scroller.scrollTop += anchor.getBoundingClientRect().top - was;
  showWayDown();
}

/** Bring a post to the top of the column, and say whether it is on the page. */
export function reach(id, pointed = true) {
  const post = byId(`post-${id}`);
  if (!post) return false;
  scroller.scrollTop += post.getBoundingClientRect().top - scroller.getBoundingClientRect().top - 40;
  if (pointed) post.focus({ preventScroll: true });
  return true;
}

/** Start reading at the post that was asked for, or else at the first unread one, or else at the end, unless an adventure has only just opened. */
export function begin({ thread, post }, unread) {
  pointToPosts(log);
  toTheEnd();
  showUnread(unread, { shown: thread, looking: false });
  const opening = log.querySelector(".said.story") && document.querySelector('.option[data-key^="choose:1:"]');
  if (!(reach(post) || reach(firstUnread(), false)) && opening) scroller.scrollTop = -scroller.scrollHeight;
  showUnread();
  showWayDown();
}

/** Apply an update. It gives back the words of what is new, to be read aloud. */
export function redrawStory({ log: turns, log_from: from, story }) {
  const known = new Set(told().map(nameOf));
  const follow = atEnd() && !isBehind();
  keepingPlace(() => {
    if (turns !== null) redrawTurns(turns, from);
    if (story.entries !== null) addEntries(story.entries, story.afresh);
    for (const [id, html] of Object.entries(story.posts)) {
      if (byId(`post-${id}`)) update(byId(`post-${id}`), parse(html).firstElementChild);
    }
    for (const number of story.struck) log.querySelector(`.passage li[data-key="${number}"]`)?.classList.add("struck");
  }, follow);
  const fresh = told().filter((item) => !known.has(nameOf(item)));
  if (follow && !story.afresh) fresh.forEach((item) => item.classList.add("fresh"));
  // Somebody else's long post is shown from its first line, and a hidden tab stays where its reader stopped.
  const first = fresh.find((item) => item.matches(".post:not([data-mine])"));
  const unread = story.unread ? story.unread[story.at.thread]?.first : firstUnread();
  const watching = follow && !document.hidden && isShown(log) && !firstUnread() && (!unread || unread === first?.dataset.key);
  showUnread(story.unread, { watching, looking: !(first && follow) });
  if (first && follow) {
    reach(document.hidden ? (firstUnread() ?? first.dataset.key) : first.dataset.key, false);
    showUnread(null, { watching });
  } else if (follow && !story.afresh && fresh.some((item) => item.matches(".said.story"))) {
    // Prose that is longer than the column is read from its start too.
    scroller.scrollTop += Math.min(0, fresh[0].getBoundingClientRect().top - scroller.getBoundingClientRect().top - 8);
  }
  return fresh.filter((item) => item.matches(".said, .post")).slice(-12).map(spoken).join(" ");
}

function spoken(item) {
  const words = (element) => (element?.querySelector(".says") ?? element)?.textContent.trim().replace(/ \?$/, "") ?? "";
  if (!item.matches(".post")) return words(item);
  const said = item.dataset.mine === undefined ? `${words(item.querySelector("h3"))}: ${words(item.querySelector(".words")).slice(0, 300)}` : "Posted.";
  return [said, ...[...item.querySelectorAll(".outcome .said")].map(words)].join(" ");
}

function addEntries(html, afresh) {
  if (afresh) return morph(log, html);
  log.querySelector(".later")?.remove();
  log.append(parse(html));
}

/** A battle's log comes a turn at a time, from event `from` on. */
function redrawTurns(html, from) {
  if (!from) return morph(log, html);
  const stale = [...log.children].filter((passage) => Number(passage.dataset.key) >= from);
  for (const fresh of [...parse(html).children]) {
    const place = stale.findIndex((passage) => passage.dataset.key === fresh.dataset.key);
    if (place < 0) log.append(fresh);
    else update(stale.splice(place, 1)[0], fresh);
  }
  stale.forEach((passage) => passage.remove());
}

function showWayDown() {
  byId("to-end").hidden = !isBehind() && scroller.scrollTop > -scroller.clientHeight / 2;
}

on("click", "a.earlier", async (link, event) => {
  event.preventDefault();
  try {
    const html = await (await ask(link.href)).text();
    if (link.isConnected) keepingPlace(() => link.replaceWith(parse(html)), false);
    showUnread();
  } catch (error) {
    toast(error.message);
  }
});
on("click", "[data-copy-link]", (button) => {
  button.closest("details").open = false;
  copy(new URL(button.dataset.copyLink, location).href);
});
document.addEventListener("click", ({ target }) => {
  for (const menu of log.querySelectorAll(".post-actions[open]")) {
    menu.open = menu.contains(target) && !target.closest("a");
  }
});
document.addEventListener("sent", ({ detail: { form } }) => form.closest(".post-actions")?.removeAttribute("open"));
scroller.addEventListener("scroll", showWayDown, { passive: true });
