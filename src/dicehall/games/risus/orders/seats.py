"""Each seat's form: what the scene waits for it to do, and what else it may."""

from collections.abc import Iterator
from dataclasses import replace

from dicehall.engine.forms.prompts import MenuItem, Question, menu
from dicehall.engine.play.seats import REFEREE
from dicehall.engine.play.table import Table
from dicehall.games.risus import referee
from dicehall.games.risus.orders import choices, cues, deeds, fight
from dicehall.games.risus.orders.forms import Deed, Duty, entry_of
from dicehall.games.risus.rules import beats
from dicehall.games.risus.rules.trials import STAGE
from dicehall.games.risus.state import Phase, Scene
from dicehall.kit.actions import plain
from dicehall.kit.adventure import walk as walks

ACT = "act"

_CALLS = "Referee's calls"
_ELSE = "Something else"


def forms(table: Table, scene: Scene) -> list[Question[Deed]]:
    duties = _duties(table, scene)
    seats = [*(seat.id for seat in scene.seats), REFEREE]
    waited_for = [duty.seat for duty in duties]
    people = [seat for seat in seats if table.is_person(seat)]
    # A bot that the scene waits for acts at once. Others' forms are seen only while one of them types dice.
    if bot := [seat for seat in waited_for if seat not in people][:1]:
        seats = [*bot, *people] if len(people) > 1 else bot
    return [question for seat in seats if (question := _question(table, scene, seat, duties))]


def owed_by_a_bot(table: Table, scene: Scene) -> Question[Deed] | None:
    if scene.ending:
        return None
    owed = [deeds.duty(scene, contest) for contest in scene.contests]
    if scene.combat and scene.combat.phase is not Phase.ATTACK:
        owed.append(fight.duty(scene, table.is_person))
    duty = next((duty for duty in owed if not table.is_person(duty.seat)), None)
    return _menu(duty, list(duty.entries), awaited=True) if duty else None


def _duties(table: Table, scene: Scene) -> list[Duty]:
    duties = [deeds.duty(scene, contest) for contest in scene.contests]
    if scene.combat:
        duties.append(fight.duty(scene, table.is_person))
    elif not duties and (cue := _cue(table, scene)):
        duties.append(cue)
    return duties


def _cue(table: Table, scene: Scene) -> Duty | None:
    """Beats go to the seats in turn, and to people before bots. A script's end is a person's to call."""
    seats = [seat.id for seat in scene.seats]
    walk = scene.walk
    start = (scene.beats_played + (max(walk.stops - 1, 0) if walk else 0)) % len(seats)
    seats = sorted(seats[start:] + seats[:start], key=lambda seat: not table.is_person(seat))
    if beat := beats.current(scene):
        for seat in seats:
            if entries := tuple(cues.cues(scene, seat, beat)):
                return Duty(seat, cues.CUE, "", beat.name, (*entries, cues.move_on(scene)))
        return Duty(seats[0], cues.CUE, "", f"{beat.name}: nobody can take it on", (cues.move_on(scene),))
    if walk and walk.unopened:
        opening = entry_of(table, scene, plain(walks.BEGIN, walks.begin, STAGE))
        return Duty(REFEREE, cues.CUE, "", walk.title or "The story waits", (opening,))
    if walk and walk.choices:
        return next(filter(None, (choices.choosing(scene, seat, table.is_person) for seat in seats)), None)
    if scene.scripted or (walk and walk.reached):
        seat = REFEREE if table.is_person(REFEREE) else seats[0]
        end = entry_of(table, scene, referee.ENDING)
        return Duty(seat, cues.CUE, "", "The story is told. End the scene, or play on", (end,))
    return None


def _question(table: Table, scene: Scene, seat: str, duties: list[Duty]) -> Question[Deed] | None:
    duty = next((duty for duty in duties if duty.seat == seat), None)
    if seat == REFEREE and not duty and not table.is_person(seat):
        return None
    entries = [*(duty.entries if duty else ()), *_freely(table, scene, seat, duty)]
    if not entries:
        return None
    title = "While you wait" if duties else "What happens next?"
    return _menu(duty or Duty(seat, ACT, "", title, ()), entries, awaited=duty is not None)


def _freely(table: Table, scene: Scene, seat: str, duty: Duty | None) -> Iterator[MenuItem[Deed]]:
    """What a seat may do besides its duty."""
    if not duty and (beat := beats.current(scene)) and seat != REFEREE:
        yield from cues.cues(scene, seat, beat)
    if not duty and seat != REFEREE and (choosing := choices.choosing(scene, seat, table.is_person)):
        yield from choosing.entries
    hosting = seat == REFEREE or not table.is_person(REFEREE)
    tucked = duty or (scene.walk and scene.walk.running)
    yield from _under(_ELSE if tucked else "", deeds.deeds(scene, seat, hosting))
    if scene.combat:
        yield from fight.asides(scene, seat, awaited=bool(duty and duty.kind == fight.VOLUNTEER))
    if hosting and table.is_person(seat):
        up_front = not (tucked or scene.combat) and (seat == REFEREE or not scene.cast)
        calls = (entry_of(table, scene, call) for call in referee.calls(scene, seat))
        yield from _under("" if up_front else _CALLS, calls)
    if hosting and not scene.one_combat and (table.is_person(seat) or not tucked):
        yield from _under(_CALLS if tucked else "", iter([entry_of(table, scene, referee.ENDING)]))


def _under(heading: str, entries: Iterator[MenuItem[Deed]]) -> Iterator[MenuItem[Deed]]:
    for option, read in entries:
        yield replace(option, menu=(heading, *option.menu)) if heading else option, read


def _menu(duty: Duty, entries: list[MenuItem[Deed]], awaited: bool) -> Question[Deed]:
    first_of_each: dict[str, MenuItem[Deed]] = {}
    for entry in entries:
        first_of_each.setdefault(entry[0].id, entry)
    options = dict(first_of_each.values())
    return menu(
        duty.seat,
        duty.kind,
        duty.title,
        options,
        unit=duty.unit,
        default=duty.default,
        note=duty.note,
        awaited=awaited,
    )
