// Keep the table live: follow its stream, turn to other threads, and say when it is this seat's turn.
import { offerMove, redrawComposer, takeUp } from "../story/composer.js";
import "../story/edits.js";
import "../story/inserting.js";
import { morph } from "../site/morph.js";
import { afterPlay, hideUnplayed, stageNews } from "../stage/live.js";
import { follow } from "./following.js";
import { redrawOrders } from "./orders.js";
import { hallFound, hallLost } from "./way-back.js";
import { ask, on, reached, refreshSheet, toast } from "../site/site.js";
import { begin, isBehind, reach, redrawStory, toTheEnd } from "../story/story.js";
import { firstUnread, forgetMarks, showUnread, unreadLabel } from "../story/unread.js";

// A server and a tunnel keep only so many lines open, so a hidden tab soon gives up its own and polls.
const HIDDEN_STREAM_MS = 15000;
const POLL_MS = 10000;
const LINKS_POLL_MS = 3000;
const [FIRST_RETRY_MS, LONGEST_RETRY_MS] = [500, 8000];

const byId = (id) => document.getElementById(id);
const main = byId("main");
const state = byId("link-state");
const log = byId("log");
const url = state.dataset.url;
const hasMoves = () => Boolean(byId("orders").querySelector(".prompt"));
const opening = JSON.parse(state.dataset.opening);

let at = opening.at;
let turning = 0;
let stamp = Number(state.dataset.stamp);
let yours = state.dataset.yours !== undefined;
let stopFollowing, timer, retry = FIRST_RETRY_MS;

function connect() {
  disconnect();
  const shown = () => ({ stamp, ...at, post: "" });
  stopFollowing = follow(url, shown, { opened, apply, lost, behind: isBehind });
  if (document.hidden) timer = setTimeout(poll, HIDDEN_STREAM_MS);
}

function opened() {
  retry = FIRST_RETRY_MS;
  reached();
  hallFound();
  state.textContent = "";
  state.dataset.live = "";
}

function disconnect() {
  clearTimeout(timer);
  stopFollowing?.();
  delete state.dataset.live;
}

function lost() {
  disconnect();
  state.textContent = "Reconnecting… Your game is safe.";
  hallLost();
  timer = setTimeout(poll, retry);
  retry = Math.min(2 * retry, LONGEST_RETRY_MS);
}

async function poll() {
  disconnect();
  try {
    const pulse = await (await ask(`${url}/pulse`)).json();
    hallFound();
    showUnread(pulse.unread);
    if (!document.hidden) return connect();
    turn(pulse.yours);
    timer = setTimeout(poll, POLL_MS);
  } catch (error) {
    if (error.status !== 403 && error.status !== 404) return lost();
    hallFound();
    state.textContent = error.message;
    redrawOrders("");
  }
}

function apply(news) {
  const turned = news.story.at.thread !== at.thread;
  [stamp, at] = [news.stamp, news.story.at];
  const { orders, board, status, ...regions } = redrawComposer(news.regions);
  if (news.stage) stageNews(news.stage);
  afterPlay(() => {
    if (status !== undefined) morph(byId("status"), status);
    if (board !== undefined) morph(byId("board"), board);
  });
  for (const [id, html] of Object.entries(regions)) morph(byId(id), html);
  if (turned) takeUp(at.thread);
  byId("crier").textContent = redrawStory(news);
  hideUnplayed();
  if (orders !== undefined || board !== undefined) redrawOrders(orders);
  if (news.yours && !yours) byId("crier").append(" Your turn.");
  const interrupts = news.yours && !yours && !document.activeElement.closest("#say.open");
  if (interrupts || !hasMoves()) foldMoves(false);
  offerMove();
  turn(news.yours);
  showDue();
  refreshSheet();
}

/** Show another thread or post in place, so that nothing typed in the orders is lost. */
async function turnTo(where) {
  const request = ++turning;
  try {
    const news = await (await ask(`${url}/view?${new URLSearchParams(where)}`)).json();
    if (request !== turning) return;
    log.replaceChildren();
    apply({ ...news, story: { ...news.story, unread: {} } });
    byId("crier").textContent = "";
    arrive(news.story.unread);
    connect();
  } catch (error) {
    toast(error.message);
  }
}

function arrive(unread) {
  log.dataset.thread = at.thread;
  foldUnlessWanted(Boolean(unread[at.thread] || at.post) || at.thread !== "story");
  begin(at, unread);
  byId("threads").querySelector("[aria-current]")?.scrollIntoView({ block: "nearest", inline: "nearest" });
  history.replaceState(null, "", url + (at.through ? "?through=1" : at.thread === "story" ? "" : `?thread=${at.thread}`));
}

/** A scene that is played by post is left clear for reading, unless the table waits and there is nothing `toRead`. */
function foldUnlessWanted(toRead = false) {
  foldMoves((toRead || !yours) && Boolean(log.querySelector(".post")));
}

/** With no moves to offer, the panel says how the scene ended or whom it waits for, and stays in sight. */
function foldMoves(wanted) {
  const button = document.querySelector(".fold-moves");
  if (!button) return;
  const folded = wanted && hasMoves();
  main.toggleAttribute("data-folded", folded);
  button.ariaExpanded = !folded;
}

function turn(now) {
  const title = document.querySelector("#status h1").textContent;
  const pushed = document.querySelector("meta[name=called-by-push]");
  if (now && !yours && !pushed && !document.hasFocus() && window.Notification?.permission === "granted") {
    try {
      new Notification("Your turn", { body: title, tag: url }).onclick = () => focus();
    } catch {
      // Some phones notify only through a service worker. The tab's title still says it.
    }
  }
  yours = now;
  document.title = `${unreadLabel() ? `(${unreadLabel()}) ` : ""}${yours ? "● Your turn · " : ""}${title} · Dicehall`;
}

function showDue() {
  for (const time of document.querySelectorAll("[data-due]")) {
    time.textContent = new Date(time.dataset.due * 1000).toLocaleString([], { dateStyle: "medium", timeStyle: "medium" });
  }
}

function showPane(pane) {
  main.dataset.pane = pane;
  for (const button of document.querySelectorAll("button[data-pane]")) button.ariaPressed = button.dataset.pane === pane;
}

on("click", "button[data-pane]", (button) => showPane(button.ariaPressed === "true" ? "" : button.dataset.pane));
on("click", "#board .card:not(.tappable)", (card) => {
  showPane(main.dataset.pane === "board" ? "" : "board");
  card.scrollIntoView({ block: "nearest" });
});
const toTheLatest = () => (isBehind() ? turnTo({ thread: at.thread, through: at.through }) : toTheEnd());
const toPost = (post) => reach(post) || turnTo({ post });
const inPlace = (act) => (link, event) => {
  if (event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  act(link.dataset);
};
on("click", "a[data-thread]", inPlace(({ thread }) => turnTo({ thread })));
on("click", "a[data-post]", inPlace(({ post }) => reach(post)));
on("click", "[data-first-unread]", () => toPost(firstUnread()));
on("click", "#to-end", toTheLatest);
on("click", ".later", connect);
// On a phone, whoever is writing needs the room.
for (const type of ["click", "input"]) on(type, "#say textarea", () => foldMoves(true));
on("click", "[data-unfold]", () => foldMoves(true));
on("click", "[data-fold]", () => foldUnlessWanted());
on("click", ".fold-moves", () => foldMoves(main.dataset.folded === undefined));
on("click", "[data-notify]", async () => {
  const allowed = (await window.Notification?.requestPermission()) === "granted";
  toast(allowed ? "Leave this tab open, and it will tell you." : "This browser will not notify here. Watch for ● in the tab’s title.");
});
// An order goes to the end before its answer comes, which may then be read from its first line.
document.addEventListener("submit", ({ target }) => target.matches("#orders .option") && toTheEnd(), true);
document.addEventListener("sent", ({ detail: { form, body } }) => {
  // Nothing of it shows in this thread, so it would look as if it had not been made.
  if (at.thread !== "story" && form.matches(".option") && !body?.has("thread")) toast("Done. It is told in the Story.");
  if (main.dataset.pane === "debrief") showPane("");
  if (!form.closest("#sheet, #log") && (isBehind() || !form.matches(".option"))) toTheLatest();
  if (state.dataset.live === undefined) connect();
});
document.addEventListener("posted", () => {
  foldUnlessWanted();
  forgetMarks();
  showUnread();
});
document.addEventListener("counted", () => turn(yours));
// The desk's undo stays as it was read until it is refused, so that it never takes back something newer.
document.addEventListener("refused", ({ detail: { form } }) => {
  if (!form.matches("#undo")) return;
  delete form.dataset.keep;
  refreshSheet();
});
document.addEventListener("refused", ({ detail: { error } }) => error.status === 409 && connect());
document.addEventListener("visibilitychange", () => {
  if (!document.hidden && state.dataset.live === undefined) return poll();
  if (state.dataset.live === undefined) return;
  clearTimeout(timer);
  if (document.hidden) timer = setTimeout(poll, HIDDEN_STREAM_MS);
});
// Sitting down changes nothing in the game, so the stream does not tell of it.
setInterval(() => !document.hidden && document.querySelector("#sheet [data-unjoined]") && refreshSheet(), LINKS_POLL_MS);
addEventListener("online", connect);
addEventListener("offline", lost);

const { hash } = location;
if (at.post && !main.matches(".story-table")) showPane("talk");
arrive(opening.unread);
if (hash === "#invite") byId("invite").click();
if (hash === "#debrief") {
  showPane("debrief");
  // A debrief opens with a line of story, and can be longer than the screen.
  [...log.querySelectorAll(".story")].at(-1)?.scrollIntoView({ block: "nearest" });
}
turn(yours);
showDue();
connect();
