"""A campaign's life cycle: the menu, a game out, its results taken in once, and the debrief."""

from abc import abstractmethod
from collections.abc import Callable, Iterable
from dataclasses import dataclass, fields, replace
from typing import Any, Generic, Protocol, TypeVar, cast

from dicehall.engine.display.events import Tone, say
from dicehall.engine.display.views import RecordSheet
from dicehall.engine.forms.fields import Values
from dicehall.engine.forms.prompts import Option, Question
from dicehall.engine.play.rules import Action, Launch, Outcome, Rules
from dicehall.engine.play.seats import PLAYERS, REFEREE, Seat
from dicehall.engine.play.table import Table
from dicehall.kit.actions import form, plain
from dicehall.kit.campaign.roster import Roster, recalling
from dicehall.kit.campaign.view import card_sheet


class CampaignState(Protocol):
    @property
    def name(self) -> str: ...

    @property
    def launches(self) -> int: ...


S = TypeVar("S")
C = TypeVar("C", bound=CampaignState)

STAND_BY = Option("stand-by", "Wait for the referee")
"""The default of a member who has nothing to do. It changes nothing."""


@dataclass(frozen=True)
class CampaignWords:
    """What the life cycle says. `{name}` is the campaign's name, and `{game}` the title of the game out."""

    kind: str = "campaign"
    """The kind of the menu's question. Saved games hold it, so it must never change."""

    at_home: str = "{name}: what next?"
    away: str = "{game} is under way"
    wait: str = "Wait for the game to end"
    waited: str = ""
    call_off: str = "Call the game off"
    warning: str = "Nothing that happened in it will count."
    called_off: str = "{game} is called off."
    called_off_tone: Tone = Tone.PLAIN


class Campaign(Rules[C], Generic[C, S]):
    """The bookkeeping between games of state `S`, played as a scene.

    Its own state `C` is a frozen dataclass, usually a `Roster`, with these fields and any others:

        name: str
        history: History[Played] = field(default_factory=History)   # or entries of your own
        launches: int = 0
        launch: Launch[S] | None = None
        returned: ... | None = None                                 # whatever `report` gives

    Set `id`, `title` and `state_type`, and write four methods:

    - `at_home` lists what the players may do. One action `leads`: it calls `launch`, and the hall plays
      that game.
    - `report` picks from the game's end what the debrief needs.
    - `debrief` applies that to the members. It is one turn, so its awards land together or not at all.
    - `view` draws the campaign.

    Taking every default must keep the campaign going: replace the dead, repair, launch the next game.
    """

    scene = True
    turn_limit = None
    has_winner = False

    words = CampaignWords()

    own_seats_field = "own-seats"
    """A launch's flag for a seat to each member. It is ticked by default once a group has shared them out."""

    # For a state that stores one of these under another name.
    history_field = "history"
    launch_field = "launch"
    returned_field = "returned"

    @abstractmethod
    def at_home(self, state: C, /) -> Iterable[Action[C]]:
        """The menu while no game is out. An action that raises `BadInput` is refused, and changes nothing."""

    @abstractmethod
    def report(self, state: C, sent: Launch[S], ended: S, outcome: Outcome, /) -> object:
        """What the debrief needs of a game's end. It is stored as `returned`, and cannot be None.

        Every seat may see it, unless it is a `Launch`. The referee may have ended the game early, with any
        outcome, and may have added or removed units.
        """

    @abstractmethod
    def debrief(self, table: Table, state: C, returned: Any, /) -> tuple[C, object]:
        """The state after the game's losses and awards, and the game's entry for the history.

        It may roll, ask and tell. Afterwards the seed is revealed, so that its dice can be checked.
        """

    def __set_name__(self, owner: Callable[[], Rules[S]], name: str) -> None:
        self._game = owner

    def game_seen_by(self, game: S, seat: str, /) -> S:
        """The launched game, as the `seen_by` of the `Game` whose `campaign` this is leaves it."""
        return self._game().seen_by(game, seat)

    def begin(self, name: str, house_rules: Values) -> C:
        """The first state. Override it to keep the game's house rules, which come checked and complete."""
        return cast(C, cast(Any, self.state_type)(name=name))

    def meanwhile(self, state: C, /) -> Iterable[Action[C]]:
        """What may be done while a game is out, besides waiting and calling it off. It launches nothing."""
        return ()

    def usual(self, state: C, /) -> Iterable[str]:
        """Option ids. The first that `at_home` offers is the default, or else its own first is."""
        return ()

    def all_home(self, state: C, /) -> C:
        """Forget any note of who was sent, once their game is debriefed or called off."""
        return state

    def sheets(self, state: C, /) -> tuple[RecordSheet, ...]:
        """Each member as they now are, to print or export. By default, the cards of the players' view."""
        groups = self.view(state, PLAYERS).groups
        return tuple(card_sheet(card) for group in groups for card in group.cards)

    def tools(self, state: C) -> Iterable[Action[C]]:
        """A `Roster` lets the referee recall the departed. Yield from this before tools of your own."""
        return recalling(cast(Any, state)) if isinstance(state, Roster) else ()

    def turn(self, table: Table, state: C) -> C:
        returned = getattr(state, self.returned_field)
        if returned is None:
            return table.ask_any(self.menus(table, state))()
        result = self.debrief(table, state, returned)
        assert isinstance(result, tuple), "debrief must return two things: the state, and the history's entry"
        after, played = result
        table.reveal_seed()
        history = getattr(after, self.history_field).add(played)
        after = self.all_home(_with(after, {self.history_field: history, self.returned_field: None}))
        return cast(C, cast(Any, after).put_away(state.gone)) if isinstance(state, Roster) else after

    def menus(self, table: Table, state: C) -> list[Question[Callable[[], C]]]:
        """The players' menu, and a group's referee's. Override it to ask something first, or to vary them."""
        seats = (PLAYERS, REFEREE) if is_led(table) else (PLAYERS,)
        if not self.launched(state):
            return [self.menu(table, state, seat, self.words.at_home, self.at_home(state)) for seat in seats]
        return [self.menu_away(table, state, seat, awaited=seat == leader(table)) for seat in seats]

    def menu_away(self, table: Table, state: C, seat: str, *, awaited: bool) -> Question[Callable[[], C]]:
        """A seat's menu while a game is out."""
        wait = plain(Option("wait", self.words.wait), self._wait)
        actions = wait, *self.ways_out(state, seat), *self.meanwhile(state)
        title = self._worded(self.words.away, state)
        return form(table, state, seat, self.words.kind, title, actions, awaited=awaited)

    def ways_out(self, state: C, seat: str, /) -> Iterable[Action[C]]:
        """How a seat may be rid of the game that is out."""
        option = Option("call-off", self.words.call_off, warning=self.words.warning, leads=True)
        return (plain(option, self._call_off),)

    def menu(
        self, table: Table, state: C, seat: str, title: str, actions: Iterable[Action[C]]
    ) -> Question[Callable[[], C]]:
        """A seat's menu at home, with the `usual` default. Only that of whoever leads is waited for."""
        if table.sits_apart(PLAYERS):
            actions = map(self._with_own_seats, actions)
        offered = {action.option.id: action for action in actions}
        default = next((id_ for id_ in self.usual(state) if id_ in offered), next(iter(offered)))
        if seat == PLAYERS and is_led(table):
            # It comes first, to be the default of a member who may not take the usual one.
            offered = {STAND_BY.id: plain(STAND_BY, lambda table, state: state), **offered}
        kind, title = self.words.kind, self._worded(title, state)
        return form(
            table, state, seat, kind, title, offered.values(), default=default, awaited=seat == leader(table)
        )

    def launched(self, state: C) -> Launch[S] | None:
        """The game that is waiting to be played or finished, if any."""
        return cast("Launch[S] | None", cast(Any, state).launch)

    def is_left_to_bots(self, state: C) -> bool:
        """Whether the game that is out is to be played at once, with a bot in every seat."""
        return False

    def receive(self, state: C, ended: S, outcome: Outcome) -> C:
        """Take the launched game's end in for the debrief. That clears the launch, so it happens once."""
        sent = self.launched(state)
        assert sent, "no game is out"
        report = self.report(state, sent, ended, outcome)
        assert report is not None, "a report must give the debrief something"
        return _with(state, {self.launch_field: None, self.returned_field: report})

    def seen_by(self, state: C, seat: str) -> C:
        """Extend it for secrets of the campaign's own, or a game held anywhere but in a `Launch` field."""
        for field in fields(cast(Any, state)):
            if isinstance(held := getattr(state, field.name), Launch):
                state = _with(state, {field.name: replace(held, state=self.game_seen_by(held.state, seat))})
        return state

    def seats(self, state: C) -> tuple[Seat, ...]:
        return (Seat(PLAYERS, "Players"),)

    def outcome(self, state: C) -> Outcome | None:
        return None

    def _with_own_seats(self, action: Action[C]) -> Action[C]:
        asked = (
            replace(f, default=True) if f.name == self.own_seats_field else f for f in action.option.fields
        )
        return replace(action, option=replace(action.option, fields=tuple(asked)))

    def _wait(self, table: Table, state: C) -> C:
        if self.words.waited:
            table.tell(say(self._worded(self.words.waited, state)))
        return state

    def _call_off(self, table: Table, state: C) -> C:
        table.tell(say(self._worded(self.words.called_off, state), self.words.called_off_tone))
        return self.all_home(_with(state, {self.launch_field: None}))

    def _worded(self, text: str, state: C) -> str:
        out = self.launched(state)
        return text.format(name=state.name, game=out.title if out else "")


def is_led(table: Table) -> bool:
    """Whether a person referees a group, and so decides when its games begin."""
    return table.is_grouped(PLAYERS) and table.is_person(REFEREE)


def leader(table: Table) -> str:
    """The seat that decides for the whole campaign."""
    return REFEREE if is_led(table) else PLAYERS


def _with(state: C, changes: dict[str, object]) -> C:
    return cast(C, replace(cast(Any, state), **changes))
