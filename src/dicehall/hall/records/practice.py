"""Play on from any step of a finished fight, as a separate game with new dice.

It is made from a record that its asker may already read, so it can hold no secret of anybody else's.
"""

import re
from dataclasses import dataclass, replace
from typing import Any

from dicehall import names
from dicehall.engine.display.views import View
from dicehall.engine.play.match import ANY_SEAT
from dicehall.engine.play.record import Position
from dicehall.engine.play.seats import BOT, PERSON, PlayerKind, Seat
from dicehall.errors import BadInput
from dicehall.hall.catalogue import installed_info
from dicehall.hall.chair import Snapshot
from dicehall.hall.records.exports import Record
from dicehall.hall.records.finished import has_two_sides, is_finished_game, must_be_finished
from dicehall.hall.records.replays import damage_explained
from dicehall.hall.service import Hall
from dicehall.hall.storage.lazy import marks
from dicehall.hall.summary import Summary, rules_of

_LABEL = re.compile(r"\APractice from \w+ \d+: ")


@dataclass(frozen=True)
class Foothold:
    """Where a practice game would begin: after the replay's `step`, of which `last` is the latest to do."""

    summary: Summary
    step: int
    last: int
    position: Position
    state: Any
    seats: tuple[Seat, ...]
    usual_bot: str

    @property
    def moment(self) -> str:
        """What is played first: `turn 3`."""
        return f"{'action' if self.summary.scene else 'turn'} {self.position.turns + 1}"

    def view(self, seat: str) -> View:
        rules = rules_of(self.summary.kind, self.summary.game)
        with damage_explained():
            return rules.view(rules.seen_by(self.state, seat), seat)

    def side_name(self, side: int) -> str:
        seat = next(seat for seat in self.seats if seat.side == side)
        return next((group.title for group in self.view(seat.id).groups if group.side == side), seat.name)


def foothold(record: Record, step: int, *, nearest: bool = False) -> Foothold:
    """With `nearest`, a step at or past the end is taken for the last before it."""
    summary = record.summary
    must_be_finished(summary, "played on from an earlier turn")
    standing = [place for place, (_, undone) in enumerate(marks(record.steps)) if not undone]
    last = len(standing) - 2
    step = min(step, last) if nearest else step
    if last < 0:
        raise BadInput("This game was over as it began, so there is no turn to play on from.")
    if not 0 <= step <= last:
        raise BadInput(f"This game can be played on from step 0 to {last}, not {step}.")
    game, position = installed_info(summary.game), record.steps[standing[step]].position
    rules, state = rules_of(summary.kind, summary.game), record.state_at(position)
    with damage_explained():
        seats, over = rules.seats(state), rules.outcome(state)
    if not (game.has_sides and has_two_sides(seats)):
        raise BadInput("Only a fight between two sides can be played on against a bot.")
    if over:
        raise BadInput("As this seat saw it, the fight was decided by then. Choose an earlier turn.")
    met = (player.bot for player in record.head.players.values() if player.kind is PlayerKind.BOT)
    bot = next((name for name in met if name in game.bots), game.bots[0])
    return Foothold(summary, step, last, position, state, seats, bot)


def may_be_played_on(table: Snapshot) -> bool:
    """Whether to offer it."""
    summary = table.summary
    return (
        is_finished_game(summary) and installed_info(summary.game).has_sides and has_two_sides(table.places)
    )


def step_before(record: Record, turn: int) -> int:
    """The step from which this turn was played."""
    must_be_finished(record.summary, "played on from an earlier turn")
    turns = [step.position.turns for step in record.steps if not step.undone][:-1]
    if turn - 1 not in turns:
        span = f"turn {turns[0] + 1} to {turns[-1] + 1}" if turns else "no turn"
        raise BadInput(f"This game can be played on from {span}, not {turn}.")
    return max(step for step, played in enumerate(turns) if played == turn - 1)


def practise(hall: Hall, start: Foothold, side: int, bot: str = "") -> Summary:
    """A person has every seat of this side. The others go to `bot`, by default the one met in the fight."""
    game = installed_info(start.summary.game)
    bot = names.find("bot", bot, [(name, name) for name in game.bots]) if bot else start.usual_bot
    own = {seat.id: PERSON for seat in start.seats if seat.side == side}
    title = _LABEL.sub("", start.summary.title)
    story = f"Practice: {title}, played on from {start.moment} with new dice. Nothing here changes that game."
    return hall.start_practice(
        game.id,
        f"Practice from {start.moment}: {title}",
        start.state,
        start.position.turns,
        {ANY_SEAT: replace(BOT, bot=bot), **own},
        story,
    )
