"""How an adventure ends for a party: sampled walks through the real rules, under a stated policy."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import partial
from random import Random
from typing import Any

from dicehall.analysis.runs import margin
from dicehall.engine.dice.pools import Roll
from dicehall.engine.odds.sampling import SamplingTable
from dicehall.engine.odds.simulation import fight_random
from dicehall.errors import BadInput
from dicehall.kit.adventure import walk as walks
from dicehall.kit.adventure.conditions import seen_mark
from dicehall.kit.adventure.stage import Stage
from dicehall.kit.adventure.state import Offer, Walk

USUAL_RUNS = 400
MAX_RUNS = 20_000
MAX_CHOICES_MADE = 1000
WORK_A_RUN = 250
"""Choices and rolls. Sampling stops early once it has done this much for each run that was asked for."""


class Policy(StrEnum):
    CURIOUS = "curious"
    CAREFUL = "careful"
    USUAL = "usual"

    @property
    def words(self) -> str:
        picks = {
            Policy.CURIOUS: "any at random",
            Policy.CAREFUL: "one with no roll if it can, and otherwise the likeliest roll",
            Policy.USUAL: "the first or, if that is a roll, the likeliest roll",
        }
        return (
            f"Of the choices that it has taken least often, the party takes {picks[self]}. "
            "Its best character rolls, and nothing is pumped or spent."
        )


@dataclass(frozen=True)
class Share:
    """Of runs that came to a passage, give or take `error`, 19 times in 20. `ending` is its kind."""

    id: str
    title: str
    ending: str
    chance: float
    error: float


@dataclass(frozen=True)
class EndingOdds:
    """`unfinished` runs met a draft's missing road, or went on too long. `choices` is a run's average."""

    party: tuple[str, ...]
    policy: Policy
    assumes: str
    runs: int
    endings: tuple[Share, ...]
    passages: tuple[Share, ...]
    unfinished: float
    choices: float


class _Counting(SamplingTable):
    work = 0

    def faces(self, roll: Roll) -> tuple[int, ...]:
        self.work += 1
        return super().faces(roll)


def ending_odds(
    stage: Stage[Any], scene: Any, policy: Policy = Policy.CURIOUS, runs: int = USUAL_RUNS, seed: int = 0
) -> EndingOdds:
    """From a scene's first state. The same seed gives the same figures."""
    if not 1 <= runs <= MAX_RUNS:
        raise BadInput(f"The runs must be from 1 to {MAX_RUNS:,}, not {runs:,}.")
    if not ((start := stage.walk_in(scene)) and start.at):
        raise BadInput("It has no passages, and so no endings.")
    book, reached = start.gamebook, Counter[str]()
    played = work = choices = unfinished = 0
    while played < runs and work < runs * WORK_A_RUN:
        random = fight_random(seed, played)
        table = _Counting(random)
        walk, made = _walked(stage, table, scene, policy, random)
        reached.update({*dict(walk.marks), seen_mark(walk.at)})
        unfinished += walk.reached in (None, walks.NO_ROAD)
        played, work, choices = played + 1, work + made + table.work, choices + made
    counts = ((passage, reached[seen_mark(passage.id)]) for passage in book.passages)
    shares = tuple(Share(p.id, p.heading, p.ending, n / played, margin(n, played)) for p, n in counts)
    endings = tuple(sorted((share for share in shares if share.ending), key=lambda share: -share.chance))
    party = tuple(one.name for one in stage.party(scene))
    return EndingOdds(
        party, policy, policy.words, played, endings, shares, unfinished / played, choices / played
    )


def _walked(
    stage: Stage[Any], table: _Counting, scene: Any, policy: Policy, random: Random
) -> tuple[Walk, int]:
    scene, made = walks.begin(table, scene, stage), 0
    while (walk := stage.walk_in(scene)) and walk.choices and made < MAX_CHOICES_MADE:
        offer = _chosen(stage, scene, walk.choices, policy, random)
        scene = stage.play_out(table, scene, offer) if offer.trial else walks.take(table, scene, stage, offer)
        made += 1
    assert walk
    return walk, made


def _chosen(stage: Stage[Any], scene: Any, offers: Sequence[Offer], policy: Policy, random: Random) -> Offer:
    chance, fresh = partial(stage.chance, scene), walks.freshest(offers)
    if policy is Policy.USUAL:
        return walks.usual(stage.advisable(offers), chance)
    if policy is Policy.CURIOUS:
        return random.choice(fresh)
    safe = [offer for offer in fresh if not offer.trial]
    return random.choice(safe) if safe else max(fresh, key=chance)
