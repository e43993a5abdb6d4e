"""What the squadron writes of a dead airman. It rolls nothing."""

import re
from collections.abc import Iterator, Sequence

from dicehall.games.dogfight.campaign.medals import DECORATIONS
from dicehall.games.dogfight.campaign.members import sheet_of
from dicehall.games.dogfight.campaign.state import Foe, Member, MemberReport, Squadron
from dicehall.kit.resources import facts
from dicehall.text import counted, listed, spelled

_PROSE = facts(__name__, "obituaries.toml")
_MOST_RECALLED = 200


def called(foe: Foe) -> str:
    """Its pilot's name if he has one, or else `an Albatros D III`."""
    return foe.pilot or one(foe.model)


def one(model: str) -> str:
    return f"{'an' if re.match(r'[AEIOU]|[SRF][.]E', model) else 'a'} {model}"


def obituary(
    squadron: Squadron, member: Member, report: MemberReport, title: str, memories: Sequence[str] = ()
) -> str:
    """`member` has his last mission counted. Without `memories`, they are looked up in the squadron's log."""

    def line(key: str, **words: object) -> str:
        # One death after another takes the next wording.
        lines: list[str] = _PROSE[key]
        return lines[_earlier_losses(squadron, member) % len(lines)].format(**words)

    how = report.status.name.lower()
    sentences = [
        f"{member.titled} was killed on his {_ordinal(member.missions)} mission: {title}.",
        line(how if how in _PROSE else "other", machine=member.machine.model, foe=_blamed(report)),
        line("jammed") if report.jammed else "",
        line("took-one", kills=_machines(report.kills)) if report.kills else "",
        _before_the_war(member),
        *(memories or _from_the_log(squadron, member)),
        _record(member, squadron),
        line("farewell"),
    ]
    return " ".join(filter(None, sentences))


def _earlier_losses(squadron: Squadron, member: Member) -> int:
    if squadron.career:  # Its obituaries wait until all who fell that day are off the strength.
        return len(squadron.career.obituaries)
    return len(squadron.departed) + sum(other.id != member.id for other in squadron.gone)


def _blamed(report: MemberReport) -> str:
    return called(report.foe) if report.foe else "an enemy whom nobody saw"


def _machines(number: int) -> str:
    return "an enemy machine" if number == 1 else f"{spelled(number)} enemy machines"


def _ordinal(number: int) -> str:
    if number <= 3:
        return ("first", "second", "third")[max(number, 1) - 1]
    return (
        f"{number}{'th' if 10 <= number % 100 <= 20 else {1: 'st', 2: 'nd', 3: 'rd'}.get(number % 10, 'th')}"
    )


def _before_the_war(member: Member) -> str:
    if tale := sheet_of(member).note("Tale"):
        return re.split(r"(?<=[a-z]{4}[.!?])\s", tale)[0].rstrip(".") + "."
    others = [cliche for cliche in member.cliches if cliche.name != member.job]
    best = max(others, key=lambda cliche: cliche.dice, default=None)
    return f"On the ground, the mess had him down as “{best.name}”." if best else ""


def _from_the_log(squadron: Squadron, member: Member) -> Iterator[str]:
    flown = [played for played in squadron.log.latest(_MOST_RECALLED) if member.name in played.flew]
    flown.sort(key=lambda played: played.number)
    if not flown:
        return
    if len(squadron.log) <= _MOST_RECALLED:
        yield f"He first went up with the squadron on mission {flown[0].number}, {flown[0].title}."
    best = max(flown, key=lambda played: played.kills)
    if best.kills:
        whose = "he" if len(best.flew) == 1 else "his flight"
        yield f"His best day was mission {best.number}, {best.title}, when {whose} brought down {best.kills}."
    hurt = (f"{member.name} wounded", f"{member.name} badly wounded")
    if wounds := sum(remark in hurt for played in flown for remark in played.remarks):
        yield f"He had been wounded {'once' if wounds == 1 else counted(wounds, 'time')}, and had come back."
    comrades = [name for played in flown for name in played.flew if name != member.name]
    if comrades:
        yield f"Nobody flew beside him more often than {max(comrades, key=comrades.count)}."


def _record(member: Member, squadron: Squadron) -> str:
    held = [f"the {DECORATIONS[id_].name}" for id_ in member.medals]
    ace = "an ace, with" if member.kills >= squadron.house_rules.ace_kills else "credited with"
    score = f"He was {ace} {counted(member.kills, 'victory', 'victories')}" if member.kills else ""
    text = score or "He never scored"
    text += f", and held {listed(held)}." if held else "."
    return text + "".join(f" His {DECORATIONS[id_].name} was still on its way." for id_ in member.approved)
