"""How a game ended, as much of it as a picture and a preview tell. It is all a spectator's knowledge."""

from dataclasses import dataclass
from statistics import fmean

from dicehall import names
from dicehall.engine.display.views import Card, View
from dicehall.engine.play.record import Position
from dicehall.engine.play.rules import Result
from dicehall.engine.play.seating import player_in
from dicehall.engine.play.seats import SPECTATOR, Player, PlayerKind, Seat
from dicehall.hall.catalogue import installed_info
from dicehall.hall.records.exports import Record
from dicehall.hall.records.finished import has_two_sides, must_be_finished
from dicehall.hall.records.replays import damage_explained
from dicehall.hall.storage.lazy import marks
from dicehall.hall.summary import rules_of
from dicehall.text import counted, listed

_MOST_POINTS = 40


@dataclass(frozen=True)
class Unit:
    """`left` is the share of its strength that it ended with."""

    name: str
    art: str
    out: bool
    left: float


@dataclass(frozen=True)
class Force:
    """`course` is the share of its strength that it had at the start, and at even steps to the end."""

    side: int
    name: str
    players: str
    units: tuple[Unit, ...]
    course: tuple[float, ...]

    @property
    def standing(self) -> str:
        return f"{sum(not unit.out for unit in self.units)} of {len(self.units)} left"


@dataclass(frozen=True)
class GameResult:
    """`winner` is a side. `marks` are what a reader should know before being impressed."""

    game: str
    title: str
    ending: str
    winner: int | None
    length: str
    forces: tuple[Force, ...]
    marks: tuple[str, ...]

    @property
    def headline(self) -> str:
        """`Victory for Blue`, where the ending goes on to say how."""
        won = [force.name for force in self.forces if force.side == self.winner]
        return f"Victory for {won[0]}" if won else "A draw" if len(self.forces) == 2 else self.title

    @property
    def file_name(self) -> str:
        return f"{names.slug(self.title)[:60] or 'result'}.png"

    @property
    def how(self) -> str:
        if not self.ending.startswith((f"{self.headline}: ", f"{self.headline}.")):
            return self.ending
        rest = self.ending.removeprefix(self.headline).lstrip(":. ")
        return rest[:1].upper() + rest[1:]

    @property
    def description(self) -> str:
        """All that the picture shows, for those who cannot see it."""
        forces = " ".join(f"{force.name}: {force.standing}." for force in self.forces)
        about = ", ".join((installed_info(self.game).title, self.length, *self.marks))
        return " ".join(filter(None, (self.ending, forces, f"{about}.")))


def result_of(record: Record) -> GameResult:
    summary = record.summary
    must_be_finished(summary, "shared")
    assert summary.outcome
    game, rules = installed_info(summary.game), rules_of(summary.kind, summary.game)

    def view(position: Position) -> View:
        return rules.view(rules.seen_by(record.state_at(position), SPECTATOR), SPECTATOR)

    with damage_explained():
        state = record.state_at(record.head.position)
        seats, last = rules.seats(state), view(record.head.position)
        is_fight = game.has_sides and has_two_sides(seats)
        views = [view(record.steps[place].position) for place in _spread(record)] if is_fight else []
    forces = tuple(
        Force(
            side,
            next(group.title for group in last.groups if group.side == side),
            _players([seat for seat in seats if seat.side == side], record, game.bots[0]),
            tuple(Unit(card.title, card.art, card.out, _left(card)) for card in _cards(last, side)),
            tuple(fmean([*map(_left, _cards(one, side))] or [0]) for one in views),
        )
        for side in ((0, 1) if is_fight else (0,))
        if _cards(last, side)
    )
    winner = {Result.WIN: 0, Result.LOSS: 1}.get(summary.outcome.result) if is_fight else None
    flags = {"practice": summary.practice, "predictable dice": record.predictable}
    length = counted(summary.turns, "action" if summary.scene else "turn")
    notes = tuple(mark for mark, holds in flags.items() if holds)
    return GameResult(game.id, summary.title, summary.outcome.text, winner, length, forces, notes)


def _spread(record: Record) -> list[int]:
    standing = [place for place, (_, undone) in enumerate(marks(record.steps)) if not undone]
    if len(standing) <= _MOST_POINTS:
        return standing
    return [standing[round(n * (len(standing) - 1) / (_MOST_POINTS - 1))] for n in range(_MOST_POINTS)]


def _cards(view: View, side: int) -> list[Card]:
    return [card for group in view.groups if group.side == side for card in group.cards]


def _left(card: Card) -> float:
    """Its weakest meter, since any one that runs out may end it."""
    shares = (meter.value / meter.full for meter in card.meters if meter.full > 0 and not meter.rising)
    return 0.0 if card.out else max(0.0, min([1.0, *shares]))


def _players(seats: list[Seat], record: Record, best_bot: str) -> str:
    def called(player: Player) -> str:
        return f"the {player.bot or best_bot} bot" if player.kind is PlayerKind.BOT else player.name

    players = (player_in(seat.id, record.head.players, lambda: seats) for seat in seats)
    return listed([name for name in dict.fromkeys(map(called, players)) if name])
