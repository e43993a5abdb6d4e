"""Advice, and the bot that follows it: each choice is weighed by the solved odds of what comes after."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from random import Random

from dicehall.engine.forms.fields import Values
from dicehall.engine.forms.prompts import Answer, Prompt
from dicehall.engine.odds.reports import Advice, Chance, percent
from dicehall.games.risus.orders import choices, cues, deeds, fight
from dicehall.games.risus.rules import beats, combat, tasks
from dicehall.games.risus.rules.fighter import Band
from dicehall.games.risus.rules.lineup import band_of, crew_of, fighters_of
from dicehall.games.risus.state import Part, Scene
from dicehall.games.risus.strategy.matchup import (
    nameless,
    pools,
    round_chances,
    single_action_chance,
    stamina,
    willing,
)
from dicehall.games.risus.strategy.position_values import Foresight, foresight, round_worth, worth_after
from dicehall.games.risus.strategy.tactics import PlainBot
from dicehall.kit.adventure import Trial
from dicehall.kit.adventure.walk import UNREAD

_MOST_PUMPED = 4
_SMALL_TEAM = 5
_WORTH_IT = 1e-6
_MOST_TOTALS = 25_000
"""The totals that our dice could show, over all the options whose round a hint works out."""


@dataclass(frozen=True)
class _Line:
    """One way to answer, and the chance that it wins the combat, a draw counting half."""

    option: str
    pump: int
    worth: float


class ExpertBot(PlainBot):
    def decide(self, sight: Scene, prompt: Prompt, random: Random) -> Answer | None:
        rolling = prompt.kind in (fight.ATTACK, fight.DEFEND) and sight.combat
        advice = _on_rolling(sight, prompt) if rolling else advise(sight, prompt)
        return advice.best if advice and advice.best else super().decide(sight, prompt, random)


def advise(sight: Scene, prompt: Prompt) -> Advice | None:
    match prompt.kind:
        case fight.ATTACK | fight.DEFEND if sight.combat:
            return _with_this_round(_on_rolling(sight, prompt), _rolls(sight, prompt))
        case fight.VOLUNTEER if sight.combat:
            return _on_volunteering(sight, prompt)
        case deeds.MEET:
            return _on_meeting(sight, prompt)
        case cues.CUE:
            return _on_trying(sight, prompt)
        case choices.CHOOSE:
            return Advice({}, Answer(prompt.default), UNREAD)
    return None


def _rolls(sight: Scene, prompt: Prompt) -> Iterator[tuple[str, Band, Band]]:
    """Each option that rolls, with our band as it would roll and the band that it meets."""
    mates = nameless(band_of(sight, prompt.unit)[1:])
    attacking = prompt.kind == fight.ATTACK
    for foe in fight.targets(sight) if attacking else [sight[sight.fight.attacker]]:
        theirs = nameless(band_of(sight, foe.id))
        for fighter in fight.choices(sight, sight[prompt.unit]):
            option = fight.attack_id(foe.id, fighter) if attacking else fight.defend_id(fighter)
            yield option, (fighter._replace(who=None), *mates), theirs


def _with_this_round(advice: Advice, rolls: Iterator[tuple[str, Band, Band]]) -> Advice:
    """Adds each option's chance in this round, from the first for as many as the work allows."""
    odds, work = dict(advice.odds), 0
    for id_, ours, theirs in rolls:
        odds[id_] = (Chance("this round", round_chances(ours, theirs)[0]), *odds.get(id_, ()))
        work += sum(pool.dice * pool.sides for pool in pools(ours))
        if work >= _MOST_TOTALS:
            break
    return replace(advice, odds=odds)


def _on_rolling(sight: Scene, prompt: Prompt) -> Advice:
    every = _rolls(sight, prompt)
    first = next(every)
    if not (ahead := foresight(*first[1:])):
        return Advice({}, Answer(prompt.default), "Too large to solve: roll your best, and keep your dice.")
    # The weakest foe is the one to attack, so only the ways to attack it are solved.
    rolls = [first, *(roll for roll in every if roll[2] == first[2])]
    most = max(ours[0].dice for _, ours, _ in rolls) if ahead is Foresight.BEST else _MOST_PUMPED
    if not prompt.asks_for("pump"):
        ahead, most = Foresight.PLAIN, 0
    lines = [
        _Line(id_, pump, round_worth((ours[0]._replace(pump=pump), *ours[1:]), theirs, ahead))
        for pump in range(1 + most)
        for id_, ours, theirs in rolls
        if pump <= ours[0].dice
    ]
    label = _goal(sight, prompt.seat)
    odds = {line.option: (Chance(label, line.worth),) for line in lines if not line.pump}
    best = _best(lines)
    why = f"{percent(best.worth, 1)} {label}, and no pump improves on it."
    if best.pump:
        unpumped = _best([line for line in lines if not line.pump]).worth
        why = f"Pump {best.pump}: {percent(best.worth, 1)} {label}, against {percent(unpumped, 1)} without."
    return Advice(odds, Answer(best.option, Values(pump=best.pump)), why)


def _on_volunteering(sight: Scene, prompt: Prompt) -> Advice:
    team, loss = combat.losers(sight), max(sight.fight.losses)
    victor = sight.fight.defender if sight.fight.losses[0] else sight.fight.attacker
    ours, theirs = nameless(fighters_of(sight, team)), nameless(band_of(sight, victor))
    places = {fight.NOBODY_VOLUNTEERS: None} | {fight.volunteer_id(one): n for n, one in enumerate(team)}
    places = {id_: place for id_, place in places.items() if prompt.option(id_)}
    if not (ahead := foresight(ours, theirs)):
        place = _worth_avenging(ours, loss)
        best = next((id_ for id_ in places if places[id_] == place), fight.NOBODY_VOLUNTEERS)
        spared = best == fight.NOBODY_VOLUNTEERS
        why = "Vengeance would not repay the dice." if spared else "Those dice can be spared for vengeance."
        return Advice({}, Answer(best), why)
    lines = [
        _Line(id_, 0, worth_after(ours, theirs, (loss, 0), place, ahead)) for id_, place in places.items()
    ]
    label = _goal(sight, prompt.seat)
    odds = {line.option: (Chance(label, line.worth),) for line in lines}
    chosen = _best(lines)
    return Advice(odds, Answer(chosen.option), f"{percent(chosen.worth, 1)} {label}, the best on offer.")


def _worth_avenging(ours: Band, loss: int) -> int | None:
    """Vengeance is free from a teammate whom the ordinary loss would finish.

    Otherwise it costs more, which only a small team gets back: a large one's roll is mostly its helpers'.
    """
    spent = next((n for n in range(1, len(ours)) if stamina(ours[n]) <= loss), None)
    futile = ours[0].numbers.vengeance_factor == 1 or len(ours) > _SMALL_TEAM
    if spent or futile or not (place := willing(ours, loss)):
        return spent
    return place if len(ours[place].ratings) > 1 or ours[0].dice <= loss else None


def _on_meeting(sight: Scene, prompt: Prompt) -> Advice | None:
    contest = next((contest for contest in sight.contests if contest.rival == prompt.unit), None)
    if not contest or any(
        sight[part.id].hidden and sight[part.id].seat != prompt.seat for part in contest.challengers
    ):
        return None
    odds = {}
    for cliche in [*(skill.name for skill in sight[contest.rival].usable), ""]:
        challengers, rivals = tasks.crews(sight, contest, [Part(contest.rival, cliche)])
        odds[deeds.meet_id(cliche)] = (Chance("to win", single_action_chance(rivals, challengers)),)
    return Advice(odds, Answer(prompt.default), "Your best cliché, if it suits the contest.")


def _on_trying(sight: Scene, prompt: Prompt) -> Advice | None:
    beat = beats.current(sight)
    if not beat or not (tries := cues.tries(sight, prompt.seat, beat)):
        return None
    if beat.trial is Trial.TASK:
        odds = {cues.try_id(one, skill): (Chance("to succeed", chance),) for one, skill, chance in tries}
        return Advice(odds, Answer(prompt.default), "It has the best chance of meeting its target.")
    rival = next((one for one in sight.free if one.id in beat.foes), None)
    if beat.trial is not Trial.CONTEST or not rival or rival.hidden or not rival.usable:
        return None
    theirs = fighters_of(sight, [rival])
    wins = {
        cues.try_id(one, skill): single_action_chance(crew_of(sight, [Part(one.id, skill.name)]), theirs)
        for one, skill, _ in tries
    }
    odds = {id_: (Chance("to win", chance),) for id_, chance in wins.items()}
    return Advice(odds, Answer(max(wins, key=wins.__getitem__)), f"The best answer to {rival.name}'s best.")


def _goal(sight: Scene, seat: str) -> str:
    """Only two bands are solved, and only with the clichés that are known."""
    if any(one.fighting and one.hidden and one.seat != seat for one in sight.cast):
        return "on what is shown"
    return "to win" if len(sight.leaders(0)) == len(sight.leaders(1)) == 1 else "against this foe"


def _best(lines: list[_Line]) -> _Line:
    """The earliest that is as good as any, so that nothing is pumped or switched for no gain."""
    most = max(line.worth for line in lines)
    return next(line for line in lines if line.worth > most - _WORTH_IT)
