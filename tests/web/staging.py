"""Watch a page's stage on a clock that the test moves, so that a slow machine sees what a quick one does."""

from tests.web.browsing import PHONE, sit

LONGEST_PLAY_MS = 7500

_RECORD = """() => {
  window.shown = [];
  const note = (records) => {
    for (const node of records.flatMap((record) => [...record.addedNodes])) {
      const kind = node.classList?.[node.matches(".sign") ? 1 : 0] ?? "caption";
      shown.push([kind, node.textContent]);
    }
  };
  const watcher = new MutationObserver(note);
  for (const part of document.querySelectorAll("#stage :is(.effects, .caption)")) {
    watcher.observe(part, { childList: true });
  }
  document.addEventListener("stage:done", () => (note(watcher.takeRecords()), shown.push(["done", ""])));
}"""


def lively_page(new_page, viewport=PHONE, motion="no-preference"):
    page = new_page(viewport, reduced_motion=motion)
    page.clock.install(time=0)
    return page


def stop_the_clock(page):
    page.clock.pause_at(page.evaluate("Date.now() / 1000") + 5)
    page.evaluate(_RECORD)
    return page


def watching(new_page, link, **options):
    return stop_the_clock(sit(lively_page(new_page, **options), link))


def wait_for_play(page):
    page.wait_for_selector("body[data-playing]")


def is_playing(page):
    return page.locator("body[data-playing]").count() == 1


def shown(page, *kinds):
    """What has appeared on the stage, in order: each thing's kind and words."""
    return [(kind, words) for kind, words in page.evaluate("shown") if kind in kinds]


def token(page, name):
    return page.locator(f".token[aria-label^='{name},']")
