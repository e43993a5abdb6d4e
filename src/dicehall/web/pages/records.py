"""A game on record: forum posts, exports and backups, importing one, and the replay."""

from dataclasses import dataclass
from typing import Annotated, Any

from fastapi import APIRouter, Query, Response
from markupsafe import Markup as Html

from dicehall import names
from dicehall.engine.display.events import Event
from dicehall.engine.play.seats import REFEREE
from dicehall.hall.catalogue import game_info
from dicehall.hall.people.access import people_at
from dicehall.hall.posts.logged import privacy
from dicehall.hall.posts.text.markup import Pictures
from dicehall.hall.records.exports import Export
from dicehall.hall.records.finished import is_finished_game
from dicehall.hall.records.replays import Frame, Replay
from dicehall.hall.records.turn_log import Markup, transcript
from dicehall.hall.records.verify import verify
from dicehall.web.live import regions
from dicehall.web.pages.story.pictures import PicturesAt
from dicehall.web.render import staging
from dicehall.web.render.posts import drawn_lines, drawn_summary
from dicehall.web.render.templating import part
from dicehall.web.request.browser import FromBrowser
from dicehall.web.request.seat import SEAT_PATH, FromSeat, FromSeatWithSecrets, take_seats
from dicehall.web.request.transfers import InForm, streamed
from dicehall.web.setup.practice import may_practise
from dicehall.web.setup.starting import imported

router = APIRouter()

STEPS_A_PAGE = 25
_LOOK_BACK = 5

First = Annotated[int, Query(ge=0, le=2**53)]


@dataclass(frozen=True)
class DrawnStep:
    """`scene` and `beats` are the stage's JSON."""

    number: int
    frame: Frame
    board: Html
    lines: Html
    scene: str
    beats: str


@router.get(f"{SEAT_PATH}/transcript")
def post(
    browser: FromSeat, markup: Markup = Markup.MARKDOWN, after: int = 0, before: int | None = None
) -> Response:
    """Only what everybody may see: a forum is no place for a whisper."""
    gallery = browser.site.hall.chair(browser.chair.match_id)
    place = browser.chair.numbering.place
    with browser.site.records.held():
        events = gallery.timeline(place(after + 1) - 1, None if before is None else place(before))
        text = transcript(events, markup, browser.snapshot.scene, gallery.post_finder())
    span = (f"&after={after}" if after else "") + ("" if before is None else f"&before={before}")
    return browser.show(
        "table/transcript.html", text=text, markup=markup, span=span, after=after, before=before
    )


@router.get(f"{SEAT_PATH}/export")
def export(browser: FromSeatWithSecrets, backup: bool = False) -> Response:
    chair = browser.chair
    with browser.site.records.held(), chair.backing_up(aloud=True) if backup else chair.copying() as made:
        name = names.slug(made.match.summary.title) or "game"
        return streamed(made.chunks(), f"{name}{'-backup' if backup else ''}.json")


@router.get(f"{SEAT_PATH}/replay")
def replay(browser: FromSeatWithSecrets) -> Response:
    chair = browser.chair
    with browser.site.records.held(), chair.copying() as export, chair.replaying() as told:
        shown = drawn_replay(export, told, PicturesAt(browser.url))
    shown["finished"] = is_finished_game(told.summary)
    shown["practice"] = may_practise(browser, browser.snapshot, browser.held)
    return browser.page("table/replay.html", **shown, back=browser.url, more=f"{browser.url}/replay/steps")


@router.get(f"{SEAT_PATH}/replay/steps")
def replay_steps(browser: FromSeatWithSecrets, first: First = 0) -> Response:
    chair = browser.chair
    with browser.site.records.held(), chair.replaying() as told:
        steps = drawn_steps(told, first, PicturesAt(browser.url))
    return browser.page("parts/replay_steps.html", steps=steps)


@router.get(f"{SEAT_PATH}/replay/last")
def last_turn(browser: FromSeatWithSecrets) -> dict[str, str]:
    """For the stage to show again: the last step in which anything was acted, and those after it."""
    with browser.site.records.held(), browser.chair.replaying() as told:
        frames = list(told.frames(max(len(told) - _LOOK_BACK, 0)))
    lively = (
        place
        for place, frame in enumerate(frames)
        if any(e.roll or e.cues for e in staging.acted(frame.events))
    )
    first = max(lively, default=len(frames) - 1)
    beats = staging.beats(staging.acted(event for frame in frames[first:] for event in frame.events))
    return {"scene": staging.scene(told.summary.game, frames[max(first - 1, 0)].view), "beats": beats}


def drawn_replay(export: Export, told: Replay, pictures: Pictures | None = None) -> dict[str, Any]:
    return {
        "game": game_info(told.summary.game),
        "summary": told.summary,
        "seeds": export.match.head.seeds,
        "verdict": verify(export),
        "steps": drawn_steps(told, 0, pictures),
        "count": len(told),
        "page": STEPS_A_PAGE,
    }


def drawn_steps(told: Replay, first: int, pictures: Pictures | None = None) -> list[DrawnStep]:
    """A file's pictures have no address here, and are only named."""
    game, scene = told.summary.game, told.summary.scene

    def post(event: Event) -> Html | None:
        logged = told.find_post(event)
        if logged is None:
            return None
        parts = [(one.private and privacy(one), Html(one.html(pictures))) for one in logged.post.parts]
        return part("replay_post", "post", event.number, logged.post, logged.marks(scene), parts)

    def lines(events: list[Event]) -> Html:
        return (Html() if scene else drawn_summary(events)) + drawn_lines(game, events, post)

    return [
        DrawnStep(
            number,
            frame,
            regions.board(game, frame.view),
            lines([event for event in frame.events if not event.undone]),
            staging.scene(game, frame.view),
            staging.beats(staging.acted(frame.events)),
        )
        for number, frame in enumerate(told.frames(first, STEPS_A_PAGE), first)
    ]


@router.get("/import")
def importing(browser: FromBrowser) -> Response:
    return browser.page("hall/import.html")


@router.post("/import")
def restore(browser: FromBrowser, sent: InForm) -> Response:
    """Whoever has the backup has every secret already, and so gets every person's seat."""

    def bring_in() -> str:
        summary = imported(browser, sent)
        return take_seats(browser, summary.id, [*people_at(browser.hall, summary.id), REFEREE])

    return browser.go(browser.once(sent.form, bring_in))


@router.post("/replay/import")
def replay_file(browser: FromBrowser, sent: InForm) -> Response:
    browser.site.starts.spend(browser.address)
    with browser.site.imports.held():
        export = sent.export()
        told = Replay(export.match, export.seat or REFEREE)
        shown = drawn_replay(export, told)
    more = f"/replay/files/{browser.site.open_replays.add(told)}" if len(told) > STEPS_A_PAGE else ""
    return browser.page("table/replay.html", **shown, back="/import", more=more)


@router.get("/replay/files/{token}")
def replay_file_steps(browser: FromBrowser, token: str, first: First = 0) -> Response:
    with browser.site.records.held():
        return browser.page(
            "parts/replay_steps.html", steps=drawn_steps(browser.site.open_replays.find(token), first)
        )
