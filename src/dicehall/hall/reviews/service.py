"""Review a finished game. It takes a second or more, so a server does it in a worker."""

from collections.abc import Callable, Iterator
from dataclasses import asdict, replace
from itertools import islice
from typing import Any, NamedTuple, TypeAlias

from dicehall.analysis.review.fights import Account
from dicehall.analysis.review.report import report
from dicehall.analysis.review.rereading import Played
from dicehall.analysis.review.results import Method, Review, Turn
from dicehall.analysis.review.rollers import rollers
from dicehall.engine.odds.appraisal import SCORES, Appraisal
from dicehall.engine.play.record import StepKind
from dicehall.engine.play.seating import player_in
from dicehall.engine.play.seats import REFEREE, SPECTATOR, PlayerKind
from dicehall.errors import BadInput
from dicehall.hall.records.copies import stored_record
from dicehall.hall.records.exports import Export, Record
from dicehall.hall.records.openness import hid_anything
from dicehall.hall.records.replays import damage_explained
from dicehall.hall.reviews import steps
from dicehall.hall.service import Hall
from dicehall.hall.storage.lazy import marks
from dicehall.hall.storage.matches import Store
from dicehall.hall.summary import Kind, Summary
from dicehall.kit.game import Game
from dicehall.kit.registry import installed_game
from dicehall.text import counted

Progress: TypeAlias = Callable[[int, int], None]

_NO_FIGHT = "There was no open fight between two sides to score, so here is only how the open dice fell."
_TOO_LITTLE = (
    "That copy leaves out a hidden fighter. Review the saved game by its id, or the referee's backup."
)
_UNDONE = "Whatever was taken back is left out."


def refusal(summary: Summary) -> str:
    """Why this has no review, or nothing if it has one."""
    if summary.kind is not Kind.GAME:
        what = "a campaign. Review one of its games" if summary.kind is Kind.CAMPAIGN else "a character"
        return f"Only a game can be reviewed, and that is {what}."
    if summary.called_off:
        return "That game was called off, so there is no result to review."
    return "" if summary.outcome else "That game is not over. A review would give away its secrets."


def review(hall: Hall, match_id: str, fight: int | None = None, progress: Progress | None = None) -> Review:
    """The same for every seat. Of a scene's fights it takes the one numbered, or else the last."""
    with hall.database.reading():
        return _review(stored_record(Store(hall.database), hall.summary(match_id).id), None, fight, progress)


def review_export(export: Export, fight: int | None = None, progress: Progress | None = None) -> Review:
    with damage_explained():
        return _review(export.match, export.seat, fight, progress)


def _review(record: Record, seat: str | None, fight: int | None, progress: Progress | None) -> Review:
    if why := refusal(record.summary):
        raise BadInput(why)
    outcome, game = record.summary.outcome, installed_game(record.summary.game)
    standing = (step.position.outcome for step in record.steps if not step.undone)
    if outcome is None or outcome != record.head.position.outcome or [*standing][-1:] != [outcome]:
        raise BadInput("That game is damaged: it does not end as its last turn left it.")
    if record.steps[0].undone or record.steps[0].kind is not StepKind.START:
        raise BadInput("That game is damaged: it has no start.")
    result = SCORES[outcome.result]
    # A campaign goes on, and even a chance of winning would tell of its secrets.
    fights = [one for one in _fights(game, record, seat) if not (one.secret and record.summary.campaign)]
    if fight is not None and not 1 <= fight <= len(fights):
        raise BadInput(
            f"That game has {counted(len(fights), 'fight')} to review, so there is no fight {fight}."
        )
    if not fights:
        dice = rollers(steps.open_rolls(record))
        return Review(
            record.summary.title, Method.UNSCORED, result, 0.0, result, (), (), (), _NO_FIGHT, (), dice
        )
    number = fight or len(fights)
    appraisal, first, secret = fights[number - 1]
    if appraisal.hides and seat not in (None, REFEREE):
        raise BadInput(_TOO_LITTLE)
    account = Account(appraisal, first, _people(game, record, first.state), seat is not None)
    account.follow(_watched(record, seat, first, progress), result)
    found = report(record.summary.title, account, secret)
    undone = [_UNDONE] if any(undone for _, undone in marks(record.steps)) else []
    return replace(found, notes=(*found.notes, *undone), fight=number, fights=len(fights))


class _Fight(NamedTuple):
    """It starts from the step `first`. It is `secret` if it hid something that stays hidden after the end."""

    appraisal: Appraisal[Any]
    first: Played
    secret: bool = False


def _fights(game: Game[Any], record: Record, seat: str | None) -> Iterator[_Fight]:
    current: _Fight | None = None
    for step in steps.played(record, seat):
        if current and not current.appraisal.whole and current.appraisal.decided(step.state) is not None:
            yield current
            current = None
        if not current and (appraisal := game.appraisal(step.state)):
            secret = not (game.open_when_over or game.scene) and hid_anything(record, SPECTATOR)
            current = _Fight(appraisal, step, secret)
            if appraisal.whole and (game.open_when_over or not game.scene):
                break
        if current and not game.open_when_over:
            essence = current.appraisal.essence
            if essence(game.seen_by(step.state, SPECTATOR)) != essence(step.state):
                current = current._replace(secret=True)
    if current:
        yield current


def _watched(record: Record, seat: str | None, first: Played, progress: Progress | None) -> Iterator[Played]:
    """The steps after `first`. `progress` is told how many turns of the rest of the game are behind."""
    total = max(record.summary.turns - first.turns, 1)
    for step in islice(steps.played(record, seat), first.frame + 1, None):
        yield step
        if progress:
            progress(min(step.turns - first.turns, total), total)


def _people(game: Game[Any], record: Record, state: Any) -> frozenset[str]:
    seats = game.seats(state)
    ids = (*(seat.id for seat in seats), REFEREE)
    return frozenset(
        id_ for id_ in ids if player_in(id_, record.head.players, lambda: seats).kind is PlayerKind.PERSON
    )


def review_json(found: Review) -> dict[str, Any]:
    """For the command and the API alike."""

    def turn(one: Turn) -> dict[str, Any]:
        losses = dict(zip(("first", "second"), one.losses, strict=True))
        return {**asdict(one), "luck": one.luck.total, "luck_parts": asdict(one.luck), "losses": losses}

    return {
        **asdict(found),
        "method": found.method.value,
        "luck": found.luck.total,
        "luck_parts": asdict(found.luck),
        "choices": dict(zip(("first", "second"), found.choices, strict=True)),
        "turns": list(map(turn, found.turns)),
        "turning_points": list(map(turn, found.turning_points)),
        "sides": dict(zip(("first", "second"), map(asdict, found.sides), strict=False)),
    }
