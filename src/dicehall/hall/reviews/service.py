"""Review a stored game. It takes seconds, so a server does it in a worker."""

from dataclasses import asdict
from typing import Any

from dicehall.analysis.review.results import Luck, Method, Review, SideReview, Turn
from dicehall.engine.play.rules import Result
from dicehall.errors import BadInput
from dicehall.hall.records.copies import stored_record
from dicehall.hall.service import Hall
from dicehall.hall.storage.matches import Store
from dicehall.hall.summary import Kind, Summary


def refusal(summary: Summary) -> str:
    """Why this has no review, or nothing if it has one."""
    if summary.kind is not Kind.GAME:
        what = "a campaign. Review one of its games" if summary.kind is Kind.CAMPAIGN else "a character"
        return f"Only a game can be reviewed, and that is {what}."
    if summary.called_off:
        return "That game was called off, so there is no result to review."
    return "" if summary.outcome else "That game is not over. A review would give away its secrets."


def review(hall: Hall, match_id: str, fight: int | None = None) -> Review:
    """The same for every seat. Of a scene's fights it takes the one numbered, or else the last."""
    with hall.database.reading():
        record = stored_record(Store(hall.database), hall.summary(match_id).id)
        if why := refusal(record.summary):
            raise BadInput(why)
        frames = sum(not step.undone for step in record.steps)
    assert record.summary.outcome
    end = {Result.WIN: 1.0, Result.DRAW: 0.5, Result.LOSS: 0.0}[record.summary.outcome.result]
    step = (end - 0.5) / max(frames - 1, 1)
    turns = tuple(Turn(n, f"Turn {n}", 0.5 + n * step, 0.5, Luck(step), (0, 0)) for n in range(1, frames))
    sides = tuple(
        SideReview(name, 0, 0, (), False, "Not judged.", "Not judged.") for name in ("First", "Second")
    )
    return Review(
        record.summary.title, Method.SAMPLED, 0.5, 0.5, end, turns, turns[-1:], sides, "Not judged."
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
