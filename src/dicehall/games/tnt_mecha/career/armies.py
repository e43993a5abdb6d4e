"""The company's campaign, where a career gives it a second army to keep the books of."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from dicehall.engine.display.events import Tone, say
from dicehall.engine.display.views import View
from dicehall.engine.forms.prompts import Option, Question
from dicehall.engine.play.rules import Action, Result
from dicehall.engine.play.seats import PLAYERS, RIVAL, Seat
from dicehall.engine.play.table import Table
from dicehall.games.tnt_mecha.campaign import debrief, view
from dicehall.games.tnt_mecha.campaign.rules import CompanyCampaign, settled
from dicehall.games.tnt_mecha.campaign.state import PlayedBattle, Returned
from dicehall.games.tnt_mecha.career import rivals
from dicehall.games.tnt_mecha.career import view as front_view
from dicehall.games.tnt_mecha.career.state import War
from dicehall.games.tnt_mecha.career.terms import NAMES, SIDES
from dicehall.games.tnt_mecha.state import Battle, Status
from dicehall.kit.actions import plain

if TYPE_CHECKING:
    from dicehall.kit.game import Game

_CONCEDE = Option(
    "call-off",
    "Concede the battle",
    warning="It counts as lost, with your whole lance knocked out and theirs unharmed.",
    leads=True,
)


class Armies(CompanyCampaign):
    state_type = War

    if TYPE_CHECKING:

        @property
        def game(self) -> "Game[Battle]": ...

    def seats(self, state: Any) -> tuple[Seat, ...]:
        if state.career and state.front.rivals:
            return Seat(PLAYERS, NAMES[0], 0), Seat(RIVAL, NAMES[1], 1)
        return super().seats(state)

    def turn(self, table: Table, state: Any) -> Any:
        if not (state.career and state.front.rivals) or state.launch or state.returned:
            return super().turn(table, state)
        if menus := rivals.spending(table, state):
            return table.ask_any(menus)()
        return rivals.sealed_orders(self.game, table, state)

    def menus(self, table: Table, state: Any) -> list[Question[Callable[[], Any]]]:
        if not (state.career and state.launch):
            return super().menus(table, state)
        seats = (rivals.seat_of(table, side) for side in filter(state.is_played, SIDES))
        return [self.menu_away(table, state, seat, awaited=True) for seat in seats]

    def menu(
        self, table: Table, state: Any, seat: str, title: str, actions: Iterable[Action[Any]]
    ) -> Question[Callable[[], Any]]:
        if state.career and not state.launches and table.is_person(seat):
            actions = (*actions, rivals.invitation())
        return super().menu(table, state, seat, title, actions)

    def debrief(self, table: Table, state: Any, returned: Returned) -> tuple[Any, PlayedBattle]:
        """A career's `reckon` does the rest."""
        if not state.career:
            return debrief.debrief(table, state, returned)
        table.tell(say(returned.text, Tone.STORY))
        lances = [[u for u in returned.battle.units if u.side == side and not u.is_post] for side in SIDES]
        sent = (tuple(mech.name for mech in lance) for lance in lances)
        fell = (tuple(mech.name for mech in lance if mech.status is Status.DESTROYED) for lance in lances)
        return state, PlayedBattle(state.place, returned.result, *sent, *fell)

    def view(self, sight: Any, seat: str) -> View:
        return front_view.view(sight) if sight.career else view.view(sight, seat)

    def settle(self, table: Table, before: Any, after: Any) -> Any:
        war: Any = super().settle(table, before, after)
        if not war.career:
            return war
        out = replace(war, sent=war.front.orders[1].lance if war.front.orders else ())
        pairs = zip(before.front.theirs, war.front.theirs, strict=True)
        return war.with_force(1, *(settled(out, was, now) for was, now in pairs if was != now))


def concession(seat: str) -> Action[War]:
    return plain(_CONCEDE, _concede, int(seat == RIVAL))


def _concede(table: Table, war: War, side: int) -> War:
    assert war.launch
    battle = war.launch.state
    fallen = (replace(mech, constitution=0, status=Status.DESTROYED) for mech in battle.mechs(side))
    returned = Returned(battle.with_units(*fallen), Result.LOSS.for_side(side), f"{NAMES[side]} concedes.")
    return replace(war, launch=None, returned=returned)
