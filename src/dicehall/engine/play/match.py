"""One match in memory: it takes answers, runs turns, and collects what there is to store."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from copy import copy
from dataclasses import replace
from typing import Any, Generic, TypeVar

from dicehall import names
from dicehall.engine.dice.pools import Pool
from dicehall.engine.dice.seeds import Seed
from dicehall.engine.display.events import Event, Rolled, Tone, identity
from dicehall.engine.display.views import View
from dicehall.engine.forms.dials import dial_tools
from dicehall.engine.forms.prompts import Option, Prompt, checked
from dicehall.engine.play.bots import Bot
from dicehall.engine.play.ending import end_option
from dicehall.engine.play.history import Pages
from dicehall.engine.play.live import Misfit, Pending, event_of
from dicehall.engine.play.record import (
    Given,
    Head,
    OpenTurn,
    Position,
    Step,
    StepKind,
    decode_state,
    encode_state,
)
from dicehall.engine.play.retelling import Retold, retold
from dicehall.engine.play.rules import Action, Outcome, Result, Rules
from dicehall.engine.play.runs import Run, Runner
from dicehall.engine.play.seating import ANY_SEAT as ANY_SEAT
from dicehall.engine.play.seating import Made, Seating, player_in
from dicehall.engine.play.seats import (
    EVERYONE,
    REFEREE,
    REFEREE_SEAT,
    Audience,
    Player,
    PlayerKind,
    Seat,
)
from dicehall.engine.play.shelf import EMPTY_SHELF, Shelf
from dicehall.engine.play.undo import plan_undo
from dicehall.errors import Stale

S = TypeVar("S")

MAX_UNATTENDED_TURNS = 300
"""A scene that runs this long with no person's answer is called a draw."""


class Match(Generic[S]):
    """Every change either happens whole or raises and leaves the match as it was.

    `events`, `steps` and `struck` are what has been added and undone since the match was opened.
    """

    def __init__(
        self,
        rules: Rules[S],
        head: Head,
        shelf: Shelf = EMPTY_SHELF,
        bots: Mapping[str, Bot[S]] | None = None,
        pages: Pages | None = None,
    ) -> None:
        self.rules = rules
        self.pages = pages or Pages()
        self.head = head
        self.events: list[Event] = []
        self.steps: list[Step] = []
        self.struck: list[int] = []
        self.state = self._shown = decode_state(rules, head.position, self.pages)
        self._shelf = shelf
        self._own_bots = {} if bots is None else bots
        self._pending: list[Pending] = []
        self._places: dict[
            str, int
        ] = {}  # by prompt id, its turn among those in progress, if not the open one
        self._made: Made = {}
        self._views: dict[str, tuple[S, View]] = {}
        self._resuming = head.open.shown > 0
        self._retold: Retold | None = None

    @classmethod
    def start(
        cls,
        rules: Rules[S],
        state: S,
        players: Mapping[str, Player] | None = None,
        seed: int | None = None,
        shelf: Shelf = EMPTY_SHELF,
        bots: Mapping[str, Bot[S]] | None = None,
        story: str = "",
        pages: Pages | None = None,
        turns: int = 0,
    ) -> "Match[S]":
        """A new match, played as far as it can go without a person. A `seed` makes its dice predictable.

        One that is taken up after some `turns` of another has no opening.
        """
        pages = pages or Pages()
        position = Position(encode_state(rules, state, pages), rules.state_version, turns)
        head = Head(position, OpenTurn(1), (Seed.new(seed, 0),), chosen_seed=seed)
        match = cls(rules, head, shelf, bots, pages)
        for seat, player in (players or {}).items():
            match._seat(seat, player)
        match._log([Event(story, Tone.STORY, EVERYONE)] if story else [], 1)
        match._log(map(event_of, () if turns else rules.opening(state)), 1)
        match._finish(StepKind.START, state, {})
        match.advance()
        return match

    def fork(self) -> "Match[S]":
        """A copy to make changes on, with nothing yet to store."""
        fork = copy(self)
        fork.events, fork.steps, fork.struck = [], [], []
        return fork

    @property
    def outcome(self) -> Outcome | None:
        return self.head.position.outcome

    @property
    def seats(self) -> tuple[Seat, ...]:
        return (*self.rules.seats(self.state), REFEREE_SEAT)

    def player(self, seat: str) -> Player:
        return player_in(seat, self.head.players, lambda: self.seats)

    @property
    def people(self) -> tuple[str, ...]:
        """The seats that people play, the referee's aside."""
        seats = self.rules.seats(self.state)
        return tuple(seat.id for seat in seats if self.player(seat.id).kind is PlayerKind.PERSON)

    def sight(self, seat: str) -> S:
        """The state as it stands at this moment of the turn, without what the seat may not know."""
        return self.rules.seen_by(self._shown, seat)

    def view(self, seat: str) -> View:
        """Each seat's last is kept, and forks share them, since a sealed order leaves the state as it was."""
        last = self._views.get(seat)
        if last is None or last[0] is not self._shown:
            last = self._views[seat] = self._shown, self.rules.view(self.sight(seat), seat)
        return last[1]

    def prompts(self, seat: str) -> tuple[Prompt, ...]:
        return tuple(pending.prompt for pending in self._pending if pending.prompt.seat == seat)

    @property
    def awaited(self) -> tuple[str, ...]:
        """The seats that the match is waiting for."""
        return tuple(dict.fromkeys(p.prompt.seat for p in self._pending if p.prompt.awaited))

    def answer(
        self,
        seat: str,
        prompt_id: str,
        option: str | None = None,
        values: Mapping[str, object] | None = None,
        post: str = "",
    ) -> None:
        """Answer a prompt, by default with its default, and play on."""
        pending = next((p for p in self._pending if (p.prompt.seat, p.prompt.id) == (seat, prompt_id)), None)
        if pending is None:
            over = "The game is over." if self.outcome else ""
            raise Stale(over or "That question was already answered, or the game has moved on.")
        answer = checked(pending.question.options, option or pending.prompt.default, values or {})
        pending.question.read(answer)
        head, slot = self.head, pending.slot
        turns, place = list(head.in_progress), self._places.get(prompt_id, 0)
        if place == len(turns):
            turns.append(OpenTurn(head.open.step, begun=head.open.step))
        turn = turns[place]
        revision = turn.answers[slot].revision + 1 if slot in turn.answers else 0
        given = Given(seat, answer.option, dict(answer.values), revision=revision, post=post)
        turns[place] = replace(turn, answers={**turn.answers, slot: given}, withheld=False)
        forms = {**head.forms, slot: head.forms.get(slot, 0) + 1} if pending.form else head.forms
        with self._whole():
            self.head = replace(head, open=turns[0], behind=tuple(turns[1:]), forms=forms)
            self.advance()
            if place and place not in self._places.values() and len(self.head.in_progress) == len(turns):
                text = "That bears on a roll that somebody is still typing, so it is played right after."
                self.note(Event(text, Tone.QUIET, (seat,)))

    def seat(self, seat: str, player: Player) -> None:
        """Put a person, a bot or nobody in a seat, and play on."""
        with self._whole():
            self._seat(seat, player)
            self.advance()

    def _seat(self, seat: str, player: Player) -> None:
        if seat != ANY_SEAT and all(known.id != seat for known in self.seats):
            raise names.unknown("seat", seat, (known.id for known in self.seats))
        if player.bot and player.bot not in self._bots:
            raise names.unknown("bot", player.bot, self._bots)
        self.head = replace(self.head, players={**self.head.players, seat: player})

    def mark_late(self, seat: str) -> None:
        """Before a deadline gives this seat to a bot: an undo then stops at this turn, and gives it back."""
        self.head = replace(self.head, open=replace(self.head.open, late=(*self.head.open.late, seat)))

    def note(self, event: Event) -> None:
        """Add talk, or a notice, to the log. It belongs to no turn, so no undo strikes it."""
        self._log([event], 0)

    def roll_aside(
        self, by: str, name: str, pool: Pool, to: Audience = EVERYONE, note: str = "", about: str = ""
    ) -> Rolled:
        """Roll from the seed outside any turn, and log it. No rule sees it, and no undo strikes it."""
        seed = self.head.seeds[-1]
        if seed.revealed:
            raise Stale("The game is over and its seed is revealed, so its dice could be foreseen.")
        # Each audience has a count of its own, or a skip in it would tell of a hidden roll.
        roller = " ".join(("aside:", by, "to", *sorted(set(to))))
        repeat = self.head.asides.get(roller, 0)
        faces = seed.faces(identity(0, roller, "", "", repeat), pool)
        reading, seeds = pool.read(faces), len(self.head.seeds)
        rolled = Rolled(roller, name, "Roll", pool, faces, reading.total, 0, repeat, seeds - 1, note=note)
        rolled = replace(rolled, doubles=reading.doubles)
        self.head = replace(self.head, asides={**self.head.asides, roller: repeat + 1})
        self.note(Event(roll=rolled, to=to, about=about))
        return rolled

    def tools(self) -> tuple[Option, ...]:
        """What the referee may do now, beyond talking and undoing."""
        return () if self.outcome else tuple(tool.option for tool in self._tools())

    def _tools(self) -> Iterator[Action[S]]:
        yield from dial_tools(self.rules, self.state)
        yield from self.rules.tools(self.state)
        yield Action(end_option(self.rules), lambda table, state, values: state)

    def use_tool(self, option: str, values: Mapping[str, object] | None = None) -> None:
        """Use a referee's tool. It lands between turns, so the open turn is taken back first.

        In a scene, a roll that somebody is typing is left alone unless the tool changes it.
        """
        if self.outcome:
            raise Stale("The game is over. Undo its ending to change anything.")
        answer = checked(self.tools(), option, values or {})
        head, used = self.head, Given(REFEREE, answer.option, dict(answer.values))
        with self._whole():
            if not (head.open.personal or head.open.rolls):
                self._take_back(used)
            elif not (self.rules.scene and self._overtake(OpenTurn(0, used), len(head.in_progress))):
                self._notice("The referee takes back the turn in progress. Its dice will fall the same way.")
                self._take_back(used)
            self.advance()

    def undo(self, history: Iterable[Step], reason: str = "") -> None:
        """Go back to before the last thing a person did. `history` is the standing steps, newest first."""
        undoing = plan_undo(self.head, history)
        text = f"Undo: {undoing.name(self.rules.scene)} is taken back. Its dice will fall the same way."
        # Left with bots, these seats would play it all over again at once.
        returned = {seat for turn in undoing.turns for seat in turn.late}
        returned |= set() if self.people else set(undoing.seats) - {REFEREE}
        with self._whole():
            for seat in self.seats:
                player = self.player(seat.id)
                if seat.id in returned and player.kind is not PlayerKind.PERSON:
                    self._seat(seat.id, replace(player, kind=PlayerKind.PERSON, bot=""))
                    text += f" {seat.name} is played by {player.name or 'a person'} again."
            self.rewind(undoing.steps, undoing.position, f"{text} Reason: {reason}" if reason else text)

    def rewind(self, undone: list[Step], position: Position, notice: str) -> None:
        """Strike these steps and the open turn, and go on from `position`."""
        with self._whole():
            self._take_back()
            kept = dict(self.head.kept)
            for turn in self.head.behind:
                kept |= turn.rolls
            for step in undone:
                kept |= step.played.rolls
                self.struck.append(step.number)
            self.head = replace(self.head, position=position, kept=kept, behind=())
            self.state = decode_state(self.rules, position, self.pages)
            self._notice(notice)
            if self.head.seeds[-1].revealed:
                self._commit_to_new_seed()
            self.advance()

    def stop(self, outcome: Outcome) -> None:
        """End it where it stands, between turns."""
        with self._whole():
            self._take_back()
            self.head = replace(self.head, behind=())
            self._finish(StepKind.EDIT, self.state, self.head.position.counts, outcome)
            self.advance()

    def receive(self, state: S, source: str) -> None:
        """Take in a state made outside any turn: a campaign with the results of the game `source`."""
        with self._whole():
            self._take_back()
            self._finish(StepKind.RESULTS, state, self.head.position.counts, source=source)
            self.advance()

    def advance(self) -> None:
        """Play until a person is needed or the match is over."""
        self._pending = []
        unattended = 0
        while not self.outcome and not self._pending:
            unattended = 0 if self.head.open.personal else unattended + 1
            over = unattended - MAX_UNATTENDED_TURNS
            if over > 0 and over > self.rules.grace(self.state):
                self._call_a_draw("The scene has run its course.")
                break
            try:
                self._run()
            except Misfit:
                self._notice("The turn in progress no longer fits the rules, so it starts again.")
                self._take_back()

    def _seating(self) -> Seating[S]:
        return Seating(self.head.players, self.seats, self._bots)

    def _runner(self) -> Runner[S]:
        return Runner(
            self.rules, self.state, self.head, self._seating(), self._shelf, self._tools, self._made
        )

    def _run(self) -> None:
        while self.head.behind and not (self.head.open.answers or self.head.open.tool):
            if next_up := self._refit(0):
                turn = replace(next_up.turn, step=self.head.open.step)
                self.head = replace(self.head, open=turn, behind=self.head.behind[1:])
        run = self._runner().run(self.head.open)
        if self._resuming:
            self._resume(run)
        else:
            self._keep(run)
        if run.finished:
            return
        self._shown, self._pending, self._places = run.state, list(run.pending), {}
        if not run.pending:
            self._call_a_draw("Nobody has anything more to do.")
        elif self.rules.scene and (run.wants_dice or self.head.behind):
            self._play_around(run)

    def _resume(self, run: Run[S]) -> None:
        """Take up a stored turn, which may have been told in other lines. Only looking changes nothing."""
        self._resuming, self._retold = False, retold(run)
        if not (self._retold and run.stood_still):
            self._keep(run)

    def _play_around(self, first: Run[S]) -> None:
        """While the open turn waits, the others in a scene keep their forms, and their turns go on."""
        rolls, place = first.rolls, 1
        while place <= len(self.head.behind):
            run = self._refit(place - 1)
            if run is None:
                continue
            if run.finished and self._overtake(run.turn, place):
                self._pending = []
                return
            if not run.rolls & rolls:
                self._offer(run.pending, place)
            rolls, place = rolls | run.rolls, place + 1
        typing = {pending.prompt.seat for pending in self._pending}
        for form in self._runner().free_forms():
            prompt = replace(form.prompt, awaited=False) if form.prompt.seat in typing else form.prompt
            self._offer([replace(form, prompt=prompt)], place)

    def _offer(self, questions: Sequence[Pending], place: int) -> None:
        self._pending += questions
        self._places = self._places | {pending.prompt.id: place for pending in questions}

    def _refit(self, index: int) -> Run[S] | None:
        """Bring one of the turns `behind` up to date, or drop it if its form can no longer be played."""
        behind = list(self.head.behind)
        turn = behind[index]
        run = self._runner().refit(turn)
        behind[index : index + 1] = [run.turn] if run else []
        lost = {} if run and run.turn.answers == turn.answers else turn.rolls
        self.head = replace(self.head, behind=tuple(behind), kept={**self.head.kept, **lost})
        if run is None:
            seat = next(iter(turn.answers.values())).seat
            name = next((known.name for known in self.seats if known.id == seat), seat)
            self._notice(f"The scene has moved on, and what {name} sent can no longer be played.")
        return run

    def _overtake(self, turn: OpenTurn, place: int) -> bool:
        """Play a whole turn before the `place` turns ahead of it, if they are then just as they were.

        So no roll that has been seen or asked for is changed, dodged or made again.
        """
        first, behind, runner = self.head.open, self.head.behind, self._runner()
        with suppress(Misfit), self._whole():
            first = replace(first, begun=first.begun or first.step)
            before = [runner.run(ahead) for ahead in (first, *behind[: place - 1])]
            if first.shown:
                self.struck.append(first.step)
                self._notice("The action that waits for real dice is told again once they are in.")
            turn = replace(turn, step=first.step + bool(first.shown))
            self.head = replace(self.head, open=turn, behind=(*behind[: place - 1], *behind[place:]))
            run = self._runner().run(turn)
            self._keep(run)
            if not run.finished or self.outcome or run.table.reveals_seed:
                raise Misfit
            withheld = first.withheld or bool(first.shown)
            first = replace(first, step=self.head.open.step, shown=0, withheld=withheld)
            self.head = replace(self.head, open=first)
            after = [self._runner().run(earlier.turn) for earlier in before]
            if not all(was.finished or was.is_like(now) for was, now in zip(before, after, strict=True)):
                raise Misfit
            return True
        return False

    @property
    def _bots(self) -> dict[str, Bot[S]]:
        return {**self.rules.bots, **self._own_bots}

    def _keep(self, run: Run[S]) -> None:
        table, turn = run.table, self.head.open
        told = [] if turn.withheld and not run.finished else table.events
        played = replace(table.progress().open, step=turn.step, shown=len(told))
        self.head = replace(self.head, open=played)
        earlier, self._retold = self._retold, None
        fresh = earlier.untold(told) if earlier and earlier.step == turn.step else told[turn.shown :]
        self._log(fresh, turn.step, in_turn=turn.tool is None)
        if run.finished:
            kind = StepKind.EDIT if turn.tool else StepKind.TURN
            self._finish(kind, run.state, table.counts, run.outcome, table.reveals_seed)

    def _call_a_draw(self, why: str) -> None:
        self._finish(StepKind.EDIT, self.state, self.head.position.counts, Outcome(Result.DRAW, why))

    def _finish(
        self,
        kind: StepKind,
        state: S,
        counts: Mapping[str, int],
        outcome: Outcome | None = None,
        reveal: bool = False,
        source: str = "",
    ) -> None:
        rules, played = self.rules, self.head.open
        turns = self.head.position.turns + (kind is StepKind.TURN)
        outcome = outcome or rules.outcome(state)
        if not outcome and rules.turn_limit is not None and turns >= rules.turn_limit:
            outcome = Outcome(Result.DRAW, f"A draw: nobody has won after {turns} turns.")
        writes = self.pages.writes
        position = Position(
            encode_state(rules, state, self.pages), rules.state_version, turns, counts, outcome
        )
        if self.pages.writes != writes:
            state = decode_state(rules, position, self.pages)  # lets go of what went onto the pages
        kept = {key: drawn for key, drawn in self.head.kept.items() if key not in played.rolls}
        self.steps.append(Step(kind, played, position, source))
        self.head = replace(self.head, position=position, open=OpenTurn(played.step + 1), kept=kept)
        self.state = self._shown = state
        if outcome:
            self.head = replace(self.head, behind=())
            self._log([Event(outcome.text, Tone.GRAVE, EVERYONE)], played.step)
        if outcome or reveal:
            seeds = (*self.head.seeds[:-1], replace(self.head.seeds[-1], revealed=True))
            self.head = replace(self.head, seeds=seeds, kept={})
        if reveal and not outcome:
            self._commit_to_new_seed()

    def _commit_to_new_seed(self) -> None:
        seed = Seed.new(self.head.chosen_seed, len(self.head.seeds))
        self.head = replace(self.head, seeds=(*self.head.seeds, seed))
        text = f"The seed has been revealed, so new rolls use a new one: {seed.mark}…"
        self.note(Event(text, Tone.QUIET, EVERYONE))

    def _take_back(self, tool: Given | None = None) -> None:
        taken = self.head.open
        self.struck.append(taken.step)
        self.head = replace(
            self.head, open=OpenTurn(taken.step + 1, tool), kept={**self.head.kept, **taken.rolls}
        )
        self._shown = self.state

    def _notice(self, text: str) -> None:
        self.note(Event(text, Tone.REFEREE, EVERYONE))

    def _log(self, events: Iterable[Event], step: int, in_turn: bool = False) -> None:
        head = self.head
        turn = head.position.turns + (in_turn or (step == 0 and head.open.shown > 0 and not head.open.tool))
        numbered = [replace(e, turn=turn, step=step, number=n) for n, e in enumerate(events, head.events + 1)]
        self.events += numbered
        self.head = replace(head, events=head.events + len(numbered))

    @contextmanager
    def _whole(self) -> Iterator[None]:
        before: dict[str, Any] = {
            name: v.copy() if isinstance(v, list) else v for name, v in vars(self).items()
        }
        try:
            yield
        except BaseException:
            vars(self).update(before)
            raise
