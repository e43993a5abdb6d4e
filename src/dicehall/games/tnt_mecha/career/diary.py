"""The war diary, the kill board and the obituaries. They take no side, since two may read them."""

import re
from collections.abc import Iterable, Iterator

from dicehall.engine.display.events import Tone
from dicehall.engine.play.table import Table
from dicehall.games.tnt_mecha.campaign.state import Member
from dicehall.games.tnt_mecha.career.forces import machines
from dicehall.games.tnt_mecha.career.reckoning import Day, Fate, Sortie
from dicehall.games.tnt_mecha.career.state import War
from dicehall.games.tnt_mecha.career.terms import BORDER, NAMES, SIDES, TERMS
from dicehall.games.tnt_mecha.display.view import card
from dicehall.kit.career import Kill, Obituary, logged, mourned
from dicehall.kit.career.variety import Wordings
from dicehall.kit.resources import facts
from dicehall.text import listed, spelled

PROSE = facts(__name__, "career-prose.toml")

_SENTENCE_START = re.compile(r"(?:^|(?<=\. ))[a-z]")
_UNSCATHED = 0.85
"""The share of its Constitution that each winner has kept, in an easy day."""


def written_up(table: Table, before: War, after: War, day: Day) -> War:
    words, when = Wordings(before.front.worded), f"Day {before.day}"
    sentences = (_meeting(words, before, day), *_fight(words, day), *_dusk(words, before, after, day))
    text = _SENTENCE_START.sub(lambda letter: letter[0].upper(), " ".join(filter(None, sentences)))
    tone = Tone.STORY if before.front.rivals or day.winner is None else (Tone.GOOD, Tone.GRAVE)[day.winner]
    war = logged(table, after, when, text, tone)
    for sortie in day.sorties:
        if sortie.fate is Fate.KILLED and war.is_played(sortie.side):
            war = mourned(table, war, Obituary(sortie.member.pilot, when, _life(words, before, day, sortie)))
    return war.with_front(worded=words.used, kills=(*war.front.kills, *_kills(war, when, day)))


def _say(words: Wordings, pool: str, otherwise: str = "", /, **told: object) -> str:
    return words.fresh(PROSE[pool], otherwise, **told)


def surname(member: Member) -> str:
    return member.pilot.split()[-1]


def _crews(sorties: Iterable[Sortie]) -> str:
    return listed([f"{surname(sortie.member)}'s {sortie.member.name}" for sortie in sorties])


def _machines(sorties: Iterable[Sortie]) -> str:
    return machines(sortie.member for sortie in sorties)


def _meeting(words: Wordings, war: War, day: Day) -> str:
    first, second = (
        _say(words, orders.stance, "{army} sent {lance}", army=NAMES[side], lance=_crews(day.lance(side)))
        for side, orders in enumerate(war.front.orders)
    )
    told = {"place": war.place, "weather": TERMS.weathers[day.weather].during}
    return _say(words, "meeting", "At {place} {first}, and {second}.", first=first, second=second, **told)


def _fight(words: Wordings, day: Day) -> Iterator[str]:
    fallen = [[sortie for sortie in day.lance(side) if sortie.fell] for side in SIDES]
    if day.winner is None:
        yield from (f"{NAMES[side]} lost {_machines(fallen[side])}." for side in SIDES if fallen[side])
        yield _say(words, "drawn")
        return
    winner, loser = day.winner, 1 - day.winner
    armies = {"winner": NAMES[winner], "loser": NAMES[loser]}
    left = [sortie for sortie in day.lance(loser) if not sortie.fell]
    if not left:
        yield _say(words, "swept", fallen=_machines(fallen[loser]), **armies)
    else:
        yield _say(words, "razed" if day.razed else "forfeit", left=_machines(left), **armies)
        if fallen[loser]:
            yield _say(words, "also_fell", army=NAMES[loser], fallen=_machines(fallen[loser]))
    victors = day.lance(winner)
    if fallen[winner]:
        yield _say(words, "paid", army=NAMES[winner], fallen=_machines(fallen[winner]))
    if worst := next((sortie for sortie in victors if sortie.battered), None):
        figures = {"left": worst.mech.constitution, "full": worst.mech.full_constitution}
        yield _say(words, "narrow", pilot=surname(worst.member), mech=worst.member.name, **figures)
    elif all(one.mech.constitution >= _UNSCATHED * one.mech.full_constitution for one in victors):
        yield _say(words, "easy", **armies)


def _dusk(words: Wordings, before: War, after: War, day: Day) -> Iterator[str]:
    for pool, fate in (("killed", Fate.KILLED), ("captured", Fate.CAPTURED)):
        if pilots := [sortie.member.pilot for sortie in day.sorties if sortie.fate is fate]:
            yield _say(words, pool, pilots=listed(pilots))
    if towed := [sortie for sortie in day.sorties if sortie.fate is Fate.TOWED]:
        yield _say(words, "towed", wrecks=_machines(towed))
    if day.winner is None:
        return
    told = {"winner": NAMES[day.winner], "loser": NAMES[1 - day.winner], "place": before.place}
    if after.lead(day.winner) > BORDER:
        yield f"{before.place} had fallen."
    else:
        pool = "ground" if day.ground else "loot" if day.loot else "held"
        yield _say(words, pool, next=after.place, loot=day.loot, **told)


def _life(words: Wordings, war: War, day: Day, sortie: Sortie) -> str:
    member = sortie.member
    end = (
        "with the day won" if day.winner == sortie.side else f"facing {_machines(day.lance(1 - sortie.side))}"
    )
    told = [f"{member.pilot} of {NAMES[sortie.side]} died in the {member.name} at {war.place}, {end}."]
    if member.battles:
        earlier = f"{spelled(member.battles)} earlier battle{'s' * (member.battles > 1)}"
        won = spelled(member.victories)
        if member.victories == member.battles:
            won = {1: "it", 2: "both"}.get(member.battles, "them all")
        how = f"and won {won}" if member.victories else "without a victory"
        told.append(f"{surname(member)} had come through {earlier}, {how}.")
    else:
        told.append(f"It was {surname(member)}'s first battle.")
    if shared := [f"the {kill.what}" for kill in war.front.kills if surname(member) in kill.by]:
        told.append(f"The board shows a share in {listed(list(dict.fromkeys(shared)))}.")
    if member.medals:
        told.append(f"The {listed([TERMS.medals[medal].name for medal in member.medals])} will be sent home.")
    return " ".join((*told, _say(words, "remembered"))).strip()


def _kills(war: War, when: str, day: Day) -> Iterator[Kill]:
    """Damage is pooled against armour, so a kill is the whole lance's."""
    for side in filter(war.is_played, SIDES):
        by = listed([surname(sortie.member) for sortie in day.lance(side)])
        for sortie in (sortie for sortie in day.lance(1 - side) if sortie.fell):
            yield Kill(when, by, sortie.member.name, card(sortie.mech, war.house_rules).art)
        if day.razed and day.winner == side:
            yield Kill(when, by, "command post", "post")
