"""One seat at one match: all that it may see and do. Front ends play through this and nothing else."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import islice
from typing import Any

from dicehall.engine.dice.real_dice import DICE
from dicehall.engine.dice.seeds import Seed
from dicehall.engine.display.events import Event, Tone
from dicehall.engine.display.readers import Reader
from dicehall.engine.display.views import View
from dicehall.engine.forms import fields
from dicehall.engine.forms.prompts import Option, Prompt
from dicehall.engine.odds.reports import Advice
from dicehall.engine.play.match import Match
from dicehall.engine.play.rules import Outcome
from dicehall.engine.play.seats import EVERYONE, REFEREE, SPECTATOR, Player, PlayerKind, may_see, side_of
from dicehall.engine.play.setup import MAX_NAME
from dicehall.engine.play.undo import plan_undo
from dicehall.errors import BadInput, NotAllowed, Stale
from dicehall.hall.binder.service import Binder
from dicehall.hall.campaigns.games import take_back_results
from dicehall.hall.campaigns.stories import CareerRecord, career_record
from dicehall.hall.people.clocks import with_clocks
from dicehall.hall.posts.logged import PostFinder, post_finder
from dicehall.hall.posts.records import stored_writings
from dicehall.hall.posts.service import Posts
from dicehall.hall.records import copies
from dicehall.hall.records.exports import Export, in_memory
from dicehall.hall.records.replays import Frame, Replay
from dicehall.hall.records.undo_preview import Undoable, described
from dicehall.hall.rules_in_force import RulesInForce, rules_at_table
from dicehall.hall.storage.numbering import Numbering
from dicehall.hall.storage.transactions import Change, Transactions
from dicehall.hall.summary import Deadline, Kind, Summary
from dicehall.kit.registry import installed_game

NO_REFEREE = "This game was started with no referee, so nobody can hold that seat or use its powers."

MIN_DEADLINE, MAX_DEADLINE = 10, 90 * 24 * 3600

_LONG_RUN = 64

_REASON = fields.line("reason", "The reason")
_PLAYER_NAME = fields.line("name", "A player's name", longest=MAX_NAME)
_TITLE = fields.line("title", "A title", required=True, longest=2 * MAX_NAME)


@dataclass(frozen=True)
class Place:
    """A seat, who is in it, and whether the table is waiting for it."""

    id: str
    name: str
    side: int | None
    player: Player
    awaited: bool


@dataclass(frozen=True)
class Snapshot:
    """A match at one moment, as one seat may know it. `last_event` is where its log then ended.

    `timeline_end` is the same for `Chair.timeline`, and is not for the seat's eyes. `variant` is the name of
    the one that it is played under, if any.
    """

    summary: Summary
    seat: str
    view: View
    prompts: tuple[Prompt, ...]
    places: tuple[Place, ...]
    seeds: tuple[Seed, ...]
    predictable: bool
    scene: bool
    last_event: int
    timeline_end: int = field(default=0, compare=False, repr=False)
    variant: str = ""

    @property
    def place(self) -> Place | None:
        """This seat's own. A spectator has none."""
        return next((place for place in self.places if place.id == self.seat), None)

    @property
    def ending(self) -> Outcome | None:
        """How it ended for this seat's side. The summary's `outcome` takes no side."""
        return Reader(self.place.side if self.place else None, self.summary.outcome).ending

    @property
    def side_name(self) -> str:
        """What this seat's side is called, if there is another."""
        if self.place is None or not any(place.side == 1 for place in self.places):
            return ""
        own = (group.title for group in self.view.groups if group.side == self.place.side is not None)
        return next(own, "")

    @property
    def waiting_for(self) -> list[Place]:
        """The other seats that have yet to answer."""
        return [place for place in self.places if place.awaited and place.id != self.seat]


class Chair:
    """Every method is safe to call from any thread, and what it changes is on disk when it returns.

    A `person` who sits here may `also` hold other seats in the campaign, whose private posts they then read.
    """

    def __init__(
        self,
        transactions: Transactions,
        match_id: str,
        seat: str,
        *,
        also: tuple[str, ...] = (),
        person: str = "",
    ) -> None:
        self._transactions = transactions
        self.match_id = match_id
        self.seat = seat
        self.also = also
        self.person = person
        self.numbering = Numbering(transactions.store.database, match_id, seat)

    def snapshot(self) -> Snapshot:
        opened = self._transactions.read(self.match_id)
        match, awaited = opened.match, opened.match.awaited
        view, rules = match.view(self.seat), _rules(opened.summary, match)
        return Snapshot(
            opened.summary.seen_by(self.seat, *self.also),
            self.seat,
            replace(view, notes=(*view.notes, rules.note)) if rules.note else view,
            match.prompts(self.seat),
            tuple(Place(s.id, s.name, s.side, match.player(s.id), s.id in awaited) for s in match.seats),
            tuple(seed.public for seed in match.head.seeds),
            match.head.chosen_seed is not None,
            match.rules.scene,
            self.numbering.number(match.head.events),
            match.head.events,
            rules.variant.name if rules.variant else "",
        )

    def rules(self) -> RulesInForce:
        """The house rules that this match began with, as they now stand."""
        opened = self._transactions.read(self.match_id)
        return _rules(opened.summary, opened.match)

    def in_adventure(self) -> bool:
        """Whether this match is a game that follows a branching adventure's passages."""
        opened = self._transactions.read(self.match_id)
        stage = installed_game(opened.summary.game).stage if opened.summary.kind is Kind.GAME else None
        return bool(stage and (walk := stage.walk_in(opened.match.state)) and walk.at)

    def career(self) -> CareerRecord | None:
        """Its story so far, if this match is a career."""
        return career_record(self._transactions.store, self._transactions.read(self.match_id), self.seat)

    def log(self, after: int = 0, before: int | None = None, limit: int | None = None) -> list[Event]:
        """The events that this seat may see, numbered between the two, in order. `limit` keeps the last."""
        end = None if before is None else self.numbering.place(before)
        events = self.timeline(self.numbering.place(after + 1) - 1, end, limit)
        return self.numbering.renumbered(events)

    def timeline(self, after: int = 0, before: int | None = None, limit: int | None = None) -> list[Event]:
        """As `log`, but numbered by place in the whole log, to merge what several seats at one screen see."""
        seen = list(islice(self._seen(after, before), limit))
        return list(map(self._reader().read, self.posts.in_log(seen[::-1])))

    def _seen(self, after: int, before: int | None) -> Iterator[Event]:
        """Newest first. A long run of hidden events is leapt, not read."""
        events, hidden = self._transactions.store.events(self.match_id, after, before), 0
        while event := next(events, None):
            hidden = 0 if may_see(self.seat, event.to) else hidden + 1
            if not hidden:
                yield event
            elif hidden == _LONG_RUN:
                last_seen = self.numbering.place(self.numbering.number(event.number))
                events = self._transactions.store.events(
                    self.match_id, after, min(last_seen + 1, event.number)
                )
                hidden = 0

    def post_finder(self, *also: str) -> PostFinder:
        """The way from this seat's events to their posts, for somebody who may `also` hold other seats."""
        store = self._transactions.store
        writings = stored_writings(store.database, store.summary(self.match_id))
        return post_finder(writings, (self.seat, *self.also, *also))

    def _reader(self) -> Reader:
        if self.seat in (REFEREE, SPECTATOR):
            return Reader()
        match = self._transactions.read(self.match_id).match
        return Reader(side_of(match.seats, self.seat), match.outcome)

    def prompt(self, prompt_id: str) -> Prompt | None:
        """One of this seat's, unless it has gone."""
        return _prompt(self._transactions.read(self.match_id).match, self.seat, prompt_id)

    def advice(self, prompt_id: str) -> Advice | None:
        """The odds of a prompt's options and a hint, if the game has any. It can take a moment."""
        match = self._transactions.read(self.match_id).match
        prompt = _prompt(match, self.seat, prompt_id)
        if prompt is None or prompt.kind.startswith(DICE):
            return None
        return match.rules.advise(match.sight(self.seat), prompt)

    def answer(
        self, prompt_id: str, option: str | None = None, values: Mapping[str, object] | None = None
    ) -> None:
        """Answer a prompt. An option or field that is left out takes its default."""
        self._act(lambda match: match.answer(self.seat, prompt_id, option, values))

    def take_defaults(self, prompt_id: str) -> None:
        """Take the default of this prompt, and of every other that now awaits this seat."""

        def act(match: Match[Any]) -> None:
            others = [
                prompt.id for prompt in match.prompts(self.seat) if prompt.awaited and prompt.id != prompt_id
            ]
            match.answer(self.seat, prompt_id)
            answer_defaults(match, self.seat, others)

        self._act(act)

    @cached_property
    def posts(self) -> Posts:
        """This seat's way to read and write the story."""
        return Posts(self._transactions, self.match_id, (self.seat, *self.also), self.person)

    @property
    def binder(self) -> Binder:
        """The referee's binder, and any other seat's handouts and notepad."""
        return Binder(self._transactions, self.match_id, self.posts)

    def at(self, game_id: str) -> "Chair":
        """The same seat in a game of this chair's campaign, reading all that this one does."""
        chair = Chair(self._transactions, game_id, self.seat, also=self.also, person=self.person)
        chair.posts = self.posts.at(game_id)
        return chair

    def say(self, text: str, to: str | None = None, name: str = "") -> None:
        """Post in this seat's usual voice. With `to`, a whisper between referee and player."""
        self.posts.write(text, to=to, name=name)

    def sit(self, player: Player, seat: str | None = None) -> None:
        """Say who fills this seat: a name, real dice, a bot. The referee may do so for any seat."""
        target = seat or self.seat
        if target != self.seat or target == REFEREE:
            self._must_be_referee("say who fills another seat")
        if target == SPECTATOR:
            raise NotAllowed("Spectators have no seat to fill.")
        player = replace(player, name=str(_PLAYER_NAME.parse(player.name)))

        def act(change: Change) -> None:
            opened = change.open(self.match_id)
            if (
                opened.summary.kind is not Kind.GAME
                and target != REFEREE
                and player.kind is not PlayerKind.PERSON
            ):
                raise BadInput("A campaign or a character needs a person. Bots can play its games.")
            hand_over(opened.match, target, player)

        self._transactions.change(self.match_id, act)

    def tools(self) -> tuple[Option, ...]:
        """What the referee may do now, in submenus. Any other seat has none."""
        return self._transactions.read(self.match_id).match.tools() if self.seat == REFEREE else ()

    def use_tool(
        self, option: str, values: Mapping[str, object] | None = None, stamp: int | None = None
    ) -> None:
        """Use one of `tools`. With `stamp`, only if the match has not changed since that summary."""
        self._must_be_referee("do that")
        self._transactions.change(
            self.match_id, lambda change: self._unchanged(change, stamp).use_tool(option, values)
        )

    def undoable(self) -> Undoable:
        """What `undo` would take back now. It raises `BadInput` if there is nothing."""
        self._must_be_referee("undo")
        return described(Change(self._transactions), self.match_id)

    def undo(self, reason: str = "", stamp: int | None = None, mark: str | None = None) -> None:
        """Go back to before the last thing that a person did. `stamp` is as for `use_tool`.

        With the `mark` of an `undoable`, only if that is still what would be taken back.
        """
        self._must_be_referee("undo")
        why = str(_REASON.parse(reason))

        def act(change: Change) -> None:
            match, opened = self._unchanged(change, stamp), change.open(self.match_id)
            if mark is not None and mark != plan_undo(match.head, change.history(self.match_id)).mark:
                now = described(change, self.match_id).text
                raise Stale(f"The table has changed, so nothing was undone. Undo would now take back {now}")
            if match.outcome and opened.summary.campaign:
                take_back_results(change, opened)
            match.undo(change.history(self.match_id), why)
            opened.summary = with_clocks(opened.summary, ())

        self._transactions.change(self.match_id, act)

    def set_deadline(self, deadline: Deadline | None) -> None:
        """How long a seat has to answer before it takes its default or is handed to a bot."""
        self._must_be_referee("set a deadline")
        if deadline and not MIN_DEADLINE <= deadline.seconds <= MAX_DEADLINE:
            raise BadInput(f"A deadline is from {MIN_DEADLINE} seconds to {MAX_DEADLINE // 86400} days.")

        def act(change: Change) -> None:
            opened = change.open(self.match_id)
            if opened.summary.kind is not Kind.GAME:
                raise BadInput("Only a game can have a deadline.")
            opened.summary = with_clocks(replace(opened.summary, deadline=deadline), ())
            text = f"Each answer is now due within {deadline}." if deadline else "There is no deadline now."
            opened.match.note(Event(text, Tone.REFEREE, EVERYONE))

        self._transactions.change(self.match_id, act)

    def rename(self, title: str) -> None:
        self._must_be_referee("rename the game")
        checked = str(_TITLE.parse(title))

        def act(change: Change) -> None:
            opened = change.open(self.match_id)
            opened.summary = replace(opened.summary, title=checked)

        self._transactions.change(self.match_id, act)

    def copy(self) -> Export:
        """This seat's copy: nothing that it may not know, and so no unrevealed seed or sealed order."""
        with self.copying() as made:
            return in_memory(made)

    def backup(self) -> Export:
        """Everything, secrets included, with a campaign's games. It can be imported and played on."""
        with self.backing_up() as made:
            return in_memory(made)

    def backup_aloud(self) -> Export:
        """A backup for somebody at a shared table: each unfinished game in it is told."""
        with self.backing_up(aloud=True) as made:
            return in_memory(made)

    @contextmanager
    def copying(self) -> Iterator[Export]:
        """As `copy`, for a match of any length: it is read as it is used. Change nothing in this block."""
        with copies.backup(self._transactions.store, self.match_id) as whole:
            yield copies.seen_by(whole, self.seat, self.also)

    @contextmanager
    def backing_up(self, aloud: bool = False) -> Iterator[Export]:
        """As `backup`, in the way of `copying`."""
        self._must_be_referee("make a backup, which holds the game's secrets")
        with copies.backup(self._transactions.store, self.match_id) as made:
            yield made
        for record in made.records if aloud else ():
            if not record.summary.outcome:
                Chair(self._transactions, record.summary.id, self.seat).announce(
                    "The referee's seat took a backup, which holds the seed and any sealed orders."
                )

    def announce(self, text: str) -> None:
        """Put a front end's own notice in everybody's log."""
        self._act(lambda match: match.note(Event(text, Tone.REFEREE, EVERYONE)))

    def replay(self) -> list[Frame]:
        """The match so far, step by step."""
        with self.replaying() as replay:
            return list(replay.frames())

    @contextmanager
    def replaying(self) -> Iterator[Replay]:
        """As `replay`, in the way of `copying`."""
        with self._transactions.store.database.reading():
            record = copies.stored_record(self._transactions.store, self.match_id)
            yield Replay(record, self.seat, self.numbering.number)

    def _act(self, act: Callable[[Match[Any]], None]) -> None:
        self._transactions.change(self.match_id, lambda change: act(change.open(self.match_id).match))

    def _unchanged(self, change: Change, stamp: int | None) -> Match[Any]:
        opened = change.open(self.match_id)
        if stamp not in (None, opened.summary.seen_by(self.seat).stamp):
            raise Stale("The table has changed since you looked, so nothing was done. Look again.")
        return opened.match

    def _must_be_referee(self, what: str) -> None:
        if self.seat != REFEREE:
            raise NotAllowed(f"Only the referee may {what}.")
        if self._transactions.store.summary(self.match_id).unrefereed:
            raise NotAllowed(NO_REFEREE)


def _rules(summary: Summary, match: Match[Any]) -> RulesInForce:
    game = installed_game(summary.game)
    return rules_at_table(game.id, None if summary.kind is Kind.BUILDER else game.numbers_in(match.state))


def _prompt(match: Match[Any], seat: str, prompt_id: str) -> Prompt | None:
    return next((prompt for prompt in match.prompts(seat) if prompt.id == prompt_id), None)


def answer_defaults(match: Match[Any], seat: str, prompt_ids: list[str]) -> None:
    """Take the default of each of these prompts that is still open when its time comes."""
    for prompt_id in prompt_ids:
        if _prompt(match, seat, prompt_id):
            match.answer(seat, prompt_id)


def hand_over(match: Match[Any], seat: str, player: Player) -> None:
    """Fill a seat, and tell the table if that changes who or what plays it.

    A player's name and dice stay with their seat while a bot, or nobody, minds it.
    """
    before = match.player(seat)
    if player.kind is not PlayerKind.PERSON and not player.name and seat != REFEREE:
        player = replace(player, name=before.name, real_dice=before.real_dice)
    elif before.kind is not PlayerKind.PERSON:
        player = replace(player, name=player.name or before.name)
    name = next((known.name for known in match.seats if known.id == seat), "Every side")
    if (before.kind, before.real_dice) != (player.kind, player.real_dice):
        dice = "real" if player.real_dice else "the table's"
        who = {
            PlayerKind.PERSON: f"{player.name or 'a person'}, with {dice} dice",
            PlayerKind.BOT: "a bot",
            PlayerKind.NOBODY: "nobody, and takes every default",
        }[player.kind]
        match.note(Event(f"{name} is now played by {who}.", Tone.REFEREE, EVERYONE))
    match.seat(seat, player)
