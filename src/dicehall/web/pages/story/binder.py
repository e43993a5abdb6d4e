"""The referee's binder. The hall refuses each of these to any other seat."""

from contextlib import suppress

from fastapi import APIRouter, Response
from markupsafe import Markup

from dicehall.errors import BadInput, DicehallError, NotFound
from dicehall.hall.binder.entries import Entry, EntryKind, first_words
from dicehall.hall.binder.service import Wording
from dicehall.hall.posts.pictures.service import QUOTA
from dicehall.hall.posts.service import Preview
from dicehall.hall.posts.stored import STORY
from dicehall.kit.adventure.tools import START
from dicehall.web.pages.story.pictures import PicturesAt
from dicehall.web.request.forms import Form, Posted
from dicehall.web.request.seat import SEAT_PATH, BrowserAtSeat, FromSeat, FromSeatWithSecrets, table_url

router = APIRouter(prefix=f"{SEAT_PATH}/binder")


def _kind(name: str) -> EntryKind:
    with suppress(ValueError):
        return EntryKind(name)
    raise NotFound("There is no page at this address.")


def _wording(browser: BrowserAtSeat, kind: EntryKind, form: Form) -> Wording:
    values = form.values(browser.chair.binder.npc_fields()) if kind is EntryKind.NPC else {}
    browser.site.messages.spend(browser.address)
    return Wording(
        form.text("title"), form.text("text"), values, form.text("speaker"), form.text("thread", STORY)
    )


def _back(browser: BrowserAtSeat) -> Response:
    return browser.stay(f"{browser.url}/binder")


def _show(browser: BrowserAtSeat, template: str, **context: object) -> Response:
    binder = browser.chair.binder
    why_no_stage, stage = binder.why_no_stage(), binder.table()
    held = browser.seat in browser.held_seats.seats(stage.id)
    return browser.show(
        template,
        home=browser.chair.posts.reader.home,
        why_no_stage=why_no_stage,
        stage=stage,
        stage_url=table_url(stage.id, browser.seat) if held else browser.url,
        addressees=binder.addressees(),
        **context,
    )


def _editor(browser: BrowserAtSeat, entry: Entry) -> Response:
    binder, pictures = browser.chair.binder, PicturesAt(browser.url)
    preview: Preview | None = None
    problem = ""
    if entry.id and entry.kind is EntryKind.POST:
        try:
            preview = binder.preview(entry.id)
        except DicehallError as refusal:
            problem = refusal.public
    return _show(
        browser,
        "story/binder_entry.html",
        entry=entry,
        titled=entry.kind is EntryKind.HANDOUT or entry.title != first_words(entry.text),
        html=pictures.rendered(entry.text),
        preview=preview,
        parts=[(part, Markup(part.html(pictures))) for part in preview.parts] if preview else [],
        problem=problem,
        npc_fields=binder.npc_fields(),
        speakers=sorted({npc.title for npc in binder.entries(EntryKind.NPC)}),
        threads=browser.chair.posts.threads(),
    )


@router.get("")
def contents(browser: FromSeat) -> Response:
    entries = {kind.value: browser.chair.binder.entries(kind) for kind in EntryKind}
    tools = browser.chair.binder.script_tools()
    return _show(
        browser,
        "story/binder.html",
        entries=entries,
        pictures=browser.chair.posts.pictures.in_use(),
        adventures=browser.hall.adventures.all(browser.snapshot.summary.game),
        can_run=bool(tools),
        steering=[tool for tool in tools if tool.id != START],
    )


@router.post("/adventures/{adventure_id}")
def run_adventure(browser: FromSeat, adventure_id: str, form: Posted) -> Response:
    browser.once(form, lambda: browser.chair.binder.run(browser.hall.adventures, adventure_id))
    return _back(browser)


@router.post("/script/{tool_id}")
def steer(browser: FromSeat, tool_id: str, form: Posted) -> Response:
    binder = browser.chair.binder
    asked = (field for tool in binder.script_tools() if tool.id == tool_id for field in tool.fields)
    browser.once(form, lambda: binder.steer(tool_id, form.values(asked)))
    return _back(browser)


@router.get("/pictures")
def all_pictures(browser: FromSeatWithSecrets) -> Response:
    return _show(
        browser, "story/binder_pictures.html", pictures=browser.chair.posts.pictures.in_use(), quota=QUOTA
    )


@router.post("/pictures/{picture_id}/delete")
def remove_picture(browser: FromSeat, picture_id: str) -> Response:
    browser.chair.posts.pictures.remove(picture_id)
    return browser.stay(f"{browser.url}/binder/pictures")


@router.get("/new/{kind}")
def new_entry(browser: FromSeat, kind: str) -> Response:
    return _editor(browser, Entry("", "", _kind(kind), ""))


@router.post("/new/{kind}")
def add_entry(browser: FromSeat, kind: str, form: Posted) -> Response:
    binder, wording = browser.chair.binder, _wording(browser, _kind(kind), form)
    browser.once(form, lambda: binder.add(_kind(kind), wording).id)
    return _back(browser)


@router.get("/{entry_id}")
def open_entry(browser: FromSeat, entry_id: str) -> Response:
    return _editor(browser, browser.chair.binder.get(entry_id))


@router.post("/{entry_id}")
def change_entry(browser: FromSeat, entry_id: str, form: Posted) -> Response:
    binder = browser.chair.binder
    binder.change(entry_id, _wording(browser, binder.get(entry_id).kind, form), form.text("revision"))
    return browser.stay(f"{browser.url}/binder/{entry_id}")


@router.post("/{entry_id}/delete")
def remove_entry(browser: FromSeat, entry_id: str) -> Response:
    browser.chair.binder.remove(entry_id)
    return _back(browser)


@router.post("/{entry_id}/stage")
def stage(browser: FromSeat, entry_id: str, form: Posted) -> Response:
    binder = browser.chair.binder
    browser.once(form, lambda: binder.stage(entry_id))
    return _back(browser)


@router.post("/{entry_id}/publish")
def publish(browser: FromSeat, entry_id: str) -> Response:
    browser.chair.binder.publish(entry_id)
    return _back(browser)


@router.post("/{entry_id}/reveal")
def reveal(browser: FromSeat, entry_id: str, form: Posted) -> Response:
    binder, ticked = browser.chair.binder, form.texts.get("readers", [])
    if form.text("everybody") and ticked:
        raise BadInput(
            "Some readers are ticked. Reveal it to them, or untick them to reveal it to everybody."
        )
    browser.site.messages.spend(browser.address)
    binder.reveal(entry_id, None if form.text("everybody") else ticked)
    return _back(browser)


@router.post("/{entry_id}/take-back")
def take_back(browser: FromSeat, entry_id: str) -> Response:
    browser.chair.binder.take_back(entry_id)
    return _back(browser)
