"""The words for what the dice did, with the cues that act them out."""

from collections.abc import Iterator, Sequence

from dicehall.engine.display.cues import Cue, Effect
from dicehall.engine.display.events import Line, Rolled, Telling, Tone, say
from dicehall.games.risus.display import meters, wording
from dicehall.games.risus.rules import rolls
from dicehall.games.risus.rules.facts import Cause, Clashed, Contested, Lost, LostLeader, RolledLowest, Tried
from dicehall.games.risus.rules.fighter import Band, Fighter
from dicehall.games.risus.rules.lineup import cliche_name, who_of
from dicehall.games.risus.state import Phase, Scene
from dicehall.kit.cues import meter_cue, mishap_cue, out_cue, roll_cues, shot_cue, total_of
from dicehall.kit.risus.cliches import Cliche
from dicehall.kit.risus.narration import Opposed, single_action_throws
from dicehall.text import counted, listed

_LOSSES = {
    Cause.BEATEN: ("{name} loses {dice}", "combat"),
    Cause.OUTLANDISH: ("Beaten by an inappropriate cliché, {name} loses {dice}", "inappropriate"),
    Cause.VOLUNTEERED: ("{name} volunteers, and loses {dice}", "volunteers"),
    Cause.PUMPED: ("{name} pays {dice} for the pump", "pumping"),
    Cause.DISBANDED: ("Disbanding costs {name} {dice}", "disbanding"),
    Cause.WALKED_OUT: ("{name} walks out of the fight", "disbanding"),
}


def narrate(fact: object, scene: Scene, telling: Telling) -> Iterator[Line]:
    match fact:
        case Tried():
            yield _tried(fact, scene, telling)
        case Contested():
            yield from _contested(fact, scene, telling)
        case Clashed():
            yield _clashed(fact, scene, telling)
        case RolledLowest(team, place):
            made = _rolled(team, telling)
            totals = listed([f"{roll.name} {roll.total}" for roll in made])
            text = f"Nobody volunteers, so all roll: {totals}. It falls on {made[place].name}."
            cues = (roll.cue(made=each != place) for each, roll in enumerate(made))
            yield say(text, Tone.QUIET, "volunteers").acted(*cues)
        case Lost():
            # Only a team's loss waits on a volunteer. Any other was told with its round.
            if fact.cause not in (Cause.BEATEN, Cause.OUTLANDISH) or _awaits_volunteer(scene):
                yield _lost(fact, scene)
        case LostLeader(leader):
            text = f"Without {who_of(leader).name} the team falls apart."
            yield say(text, Tone.WARNING, "disbanding", _side(scene, leader))
        case _:
            raise NotImplementedError(f"Risus has no words for {fact!r}")


def _side(scene: Scene, fighter: Fighter) -> int | None:
    id_ = who_of(fighter).id
    return scene.allegiance(scene[id_]) if id_ in scene else None


def band_name(band: Band) -> str:
    name = who_of(band[0]).name
    return name if len(band) == 1 else f"{name}'s team"


def in_use(fighter: Fighter) -> str:
    """`Viking (3)`, with any extra dice."""
    rating = fighter.rating
    if not rating.dice and fighter.spare:
        return counted(fighter.spare, "extra die", "extra dice")
    cliche = Cliche(cliche_name(fighter), rating.dice, rating.sides, rating.double_pump)
    return f"{cliche} + {fighter.spare} extra" if fighter.spare else str(cliche)


def _awaits_volunteer(scene: Scene) -> bool:
    return scene.combat is not None and scene.combat.phase is Phase.VOLUNTEER


def _tried(fact: Tried, scene: Scene, telling: Telling) -> Line:
    band, target, what, succeeded = fact
    made = _rolled(band, telling)
    text = (
        f"{band_name(band)} {'succeeds' if succeeded else 'fails'}{_at(what)} with {cliche_name(band[0])}: "
    )
    text += f"{total_of(made)}, needing {target}."
    return say(text, Tone.GOOD if succeeded else Tone.WARNING, "tasks", _side(scene, band[0])).acted(
        *roll_cues(made, target), working=_working((band, made))
    )


def _contested(fact: Contested, scene: Scene, telling: Telling) -> Iterator[Line]:
    challengers, rivals, what, won = fact
    if challengers[0].spare:
        extra = counted(challengers[0].spare, "extra die", "extra dice")
        yield say(f"Somebody has no cliché for it, so all get {extra}.", ruling="no-cliche")
    throws = single_action_throws(telling, len(challengers), len(rivals))
    sides = [(challengers, throws[-1].first), (rivals, throws[-1].second)]
    (winners, higher), (losers, lower) = sides if won else sides[::-1]
    ties = f", after {counted(len(throws) - 1, 'tie')}" if throws[1:] else ""
    text = f"{band_name(winners)} beats {band_name(losers)}{_at(what)}{ties}: "
    text += f"{_score(winners, higher)} against {_score(losers, lower)}."
    side = _side(scene, winners[0])
    # Between two of one side it is nobody's good news.
    tone = Tone.PLAIN if side == _side(scene, losers[0]) else Tone.GOOD
    yield say(text, tone, "single-action", side).acted(
        *(cue for throw in throws for cue in throw.cues),
        working=_working(*sides),
    )


def _clashed(fact: Clashed, scene: Scene, telling: Telling) -> Line:
    attackers, defenders, result = fact
    throws = Opposed(_rolled(attackers, telling), _rolled(defenders, telling))
    verdict = ("and neither gives way", "and wins the round", "and comes off worse")[result]
    text = f"{band_name(attackers)} attacks {band_name(defenders)}, {verdict}: "
    text += f"{_score(attackers, throws.first)} against {_score(defenders, throws.second)}."
    cues = [*throws.cues, _blow(attackers, defenders, result > 0)]
    working = _working((attackers, throws.first), (defenders, throws.second))
    if not result:
        return say(text, Tone.QUIET, "ties").acted(*cues, working=working)
    winners, losers = (attackers, defenders) if result > 0 else (defenders, attackers)
    cues += [] if result > 0 else [_blow(winners, losers, True)]
    dice = rolls.stake(winners, losers)
    ruling = "teams" if total_of((*throws.first[1:], *throws.second[1:])) else "combat"
    if losers[1:] or not dice:
        return say(text, Tone.HIT, ruling, _side(scene, losers[0])).acted(*cues, working=working)
    cost = _lost(Lost(losers[0], dice, rolls.cause_of(losers, dice)), scene)
    ruling = "switching" if _is_overtaken(losers[0].less(dice)) else ruling
    ruling = ruling if cost.ruling == "combat" else cost.ruling
    return say(f"{text} {cost.text}", cost.tone, ruling, cost.side).acted(*cues, *cost.cues, working=working)


def _is_overtaken(fighter: Fighter) -> bool:
    """Whether it fights on, and another of its clichés is now the better."""
    return bool(fighter.dice) and fighter.at_best() != fighter


def _blow(band: Band, foes: Band, hit: bool) -> Cue:
    return shot_cue(who_of(band[0]), who_of(foes[0]).id, hit, in_use(band[0]), Effect.BLOW)


def _lost(fact: Lost, scene: Scene) -> Line:
    before, after = fact.fighter, fact.fighter.less(fact.dice)
    who, side, (words, ruling) = who_of(after), _side(scene, after), _LOSSES[fact.cause]
    text = words.format(name=who.name, dice=wording.dice(fact.dice))
    cues = []
    if after.spare < before.spare:
        cues.append(
            mishap_cue(who, f"loses {counted(before.spare - after.spare, 'extra die', 'extra dice')}")
        )
    if after.rating.dice < before.rating.dice:
        skill = next(skill for skill in scene[who.id].skills if skill.name == cliche_name(after))
        label = meters.meter(skill, scene.house_rules.tools_divisor).label
        cues.append(meter_cue(who, label, before.rating.dice, after.rating.dice))
    if after.dice:
        return say(f"{text}, leaving {in_use(after)}.", Tone.HIT, ruling, side).acted(*cues)
    if fact.cause is Cause.WALKED_OUT:
        return say(f"{text}.", Tone.GRAVE, ruling, side).acted(*cues, out_cue(who, "walks out", Effect.AWAY))
    text += f", and {who.name} is out." if fact.cause is Cause.DISBANDED else ", and is out."
    return say(text, Tone.GRAVE, ruling, side).acted(*cues, out_cue(who, "beaten", Effect.FALL))


def _rolled(band: Band, telling: Telling) -> list[Rolled]:
    return [telling.last(who_of(fighter).id) for fighter in band]


def _score(band: Band, made: Sequence[Rolled]) -> str:
    return f"{cliche_name(band[0])} {total_of(made)}"


def _working(*throws: tuple[Band, Sequence[Rolled]]) -> str:
    """`Viking 21: pumped by 1, 6 from teammates.` A plain roll needs none."""
    return " ".join(f"{_score(*throw)}: {why}." for throw in throws if (why := _remarks(*throw)))


def _remarks(band: Band, made: Sequence[Rolled]) -> str:
    leader, help_ = band[0], total_of(made[1:])
    pump = sum(fighter.pump for fighter in band)
    remarks = {
        wording.without_tools(leader.numbers.tools_divisor): leader.rating.halved,
        "vengeance": leader.avenging,
        f"{'double-' if leader.rating.double_pump else ''}pumped by {pump}": pump,
        f"{help_} from teammates": help_,
    }
    return ", ".join(remark for remark, applies in remarks.items() if applies)


def _at(what: str) -> str:
    return f" at “{what}”" if what else ""
