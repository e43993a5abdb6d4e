"""The ten decorations: who qualifies, the rolls for them, and what each airman is closest to."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from dicehall import names
from dicehall.engine.dice.pools import Pool, Roll
from dicehall.engine.display.events import Tone, say
from dicehall.engine.display.views import Medal, MedalShape
from dicehall.engine.play.table import Table
from dicehall.games.dogfight.campaign.state import Member, Role, Standing
from dicehall.games.dogfight.numbers import HouseRules
from dicehall.games.dogfight.setup.aircraft import Nation
from dicehall.kit.resources import facts
from dicehall.text import counted, listed


@dataclass(frozen=True)
class Decoration:
    """One entry of medals.toml, which explains the fields. Its figures are names of house rules."""

    id: str
    name: str
    nation: Nation
    roll: str
    ribbon: tuple[str, ...]
    shape: str
    metal: str
    aliases: Sequence[str] = ()
    missions: str = ""
    kills: str = ""
    by_role: bool = False
    brave_act: bool = False
    after: str = ""
    ace_kills: str = ""
    ace_roll: str = ""
    arrives: str = ""

    @property
    def drawn(self) -> Medal:
        return Medal(self.name, self.ribbon, MedalShape(self.shape), self.metal)

    def roll_for(self, member: Member, rules: HouseRules) -> int:
        """The highest face that wins it."""
        ace = self.ace_kills and member.kills >= rules.figure(self.ace_kills)
        return rules.figure(self.ace_roll if ace else self.roll)


DECORATIONS = {
    entry["id"]: Decoration(**{**entry, "nation": Nation(entry["nation"]), "ribbon": tuple(entry["ribbon"])})
    for entry in facts(__name__, "medals.toml")["medals"]
}

_A_MEDAL_AWAY = 6
"""In judging what is closest, a missing medal counts as this many missions."""


@dataclass(frozen=True)
class Shortfall:
    """What an airman lacks for a decoration. `tallies` are alternatives: any one will do."""

    tallies: tuple[tuple[int, str], ...]
    medal: str
    brave_act: bool

    @property
    def distance(self) -> int:
        tally = min((count for count, _ in self.tallies), default=0)
        return tally + _A_MEDAL_AWAY * bool(self.medal) + 2 * self.brave_act

    def __str__(self) -> str:
        tally = listed([counted(count, f"more {what}") for count, what in self.tallies], "or")
        wants = (tally, self.medal and f"the {self.medal}", "a Brave Act" if self.brave_act else "")
        return ", and ".join(filter(None, wants))


def shortfall(medal: Decoration, member: Member, held: tuple[str, ...], rules: HouseRules) -> Shortfall:
    """`held` is the medals that count as prerequisites."""
    fighter = member.role is Role.FIGHTER_PILOT
    tallies = []
    if medal.missions and not (medal.by_role and fighter):
        tallies.append((rules.figure(medal.missions) - member.missions, "mission"))
    if medal.kills and not (medal.by_role and not fighter):
        tallies.append((rules.figure(medal.kills) - member.kills, "kill"))
    return Shortfall(
        tuple(tallies) if all(count > 0 for count, _ in tallies) else (),
        DECORATIONS[medal.after].name if medal.after and medal.after not in held else "",
        medal.brave_act and not member.brave_acts,
    )


def called(written: str, nation: Nation | None) -> Decoration | None:
    """The decoration that a sheet means. An M.M. is the airman's own nation's."""
    key = names.fold(written)
    fitting = [
        medal
        for medal in DECORATIONS.values()
        if names.fold(medal.id) in key
        or names.fold(written.partition("(")[0]) in map(names.fold, medal.aliases)
    ]
    return min(fitting, key=lambda medal: medal.nation is not nation, default=None)


def open_to(member: Member, nation: Nation) -> list[Decoration]:
    """The decorations that he lacks and could win, his own nation's first."""
    nations = (nation, nation.ally) if member.allied_medals else (nation,)
    return [
        m for own in nations for m in DECORATIONS.values() if m.nation is own and m.id not in member.medals
    ]


def roll_for_medals(table: Table, member: Member, nation: Nation, rules: HouseRules) -> Member:
    """After a mission, with that mission and its kills already counted."""
    held = member.medals
    for medal in open_to(member, nation):
        if medal.id in member.approved:
            member = _await_arrival(table, member, medal, rules)
        elif not shortfall(medal, member, held, rules).distance:
            member = _recommend(table, member, medal, rules)
    return member


def _roll(table: Table, member: Member, medal: Decoration, needed: int) -> tuple[bool, str]:
    face = table.total(Roll(Pool(1), member, medal.name))
    return face <= needed, f"rolled {face}, needing {_or_less(needed)}"


def _or_less(face: int) -> str:
    return f"{face} or less" if face > 1 else "1"


def _recommend(table: Table, member: Member, medal: Decoration, rules: HouseRules) -> Member:
    won, rolled = _roll(table, member, medal, medal.roll_for(member, rules))
    if not won:
        table.tell(
            say(f"{member.name} is passed over for the {medal.name}: {rolled}.", Tone.QUIET, "medal-rolls")
        )
        return member
    if medal.arrives:
        then = "He will never receive it" if member.standing is Standing.KILLED else "Now he must wait for it"
        text = f"{member.name} is approved for the {medal.name}: {rolled}. {then}."
        table.tell(say(text, Tone.GOOD, "medals"))
        return replace(member, approved=(*member.approved, medal.id))
    posthumously = " posthumously" if member.standing is Standing.KILLED else ""
    table.tell(
        say(f"{member.name} is{posthumously} awarded the {medal.name}: {rolled}.", Tone.GOOD, "medals")
    )
    return replace(decorated(member, medal.id), brave_acts=member.brave_acts - medal.brave_act)


def _await_arrival(table: Table, member: Member, medal: Decoration, rules: HouseRules) -> Member:
    if not member.serving:
        table.tell(say(f"{member.name} is not there to receive the {medal.name}.", Tone.QUIET, "medal-rolls"))
        return member
    arrived, rolled = _roll(table, member, medal, rules.figure(medal.arrives))
    news = "at last receives" if arrived else "is still waiting for"
    table.tell(
        say(
            f"{member.name} {news} the {medal.name}: {rolled}.",
            Tone.GOOD if arrived else Tone.QUIET,
            "medals",
        )
    )
    return decorated(member, medal.id) if arrived else member


def decorated(member: Member, medal: str) -> Member:
    approved = tuple(waiting for waiting in member.approved if waiting != medal)
    return replace(member, medals=(*member.medals, medal), approved=approved)


def closest(member: Member, nation: Nation, rules: HouseRules) -> str:
    """The decoration nearest to hand, and what it needs."""
    if member.approved:
        medal = DECORATIONS[member.approved[0]]
        needed = _or_less(rules.figure(medal.arrives))
        return f"{medal.name}: approved, and arrives on a {needed} after a mission"
    wants = [(shortfall(medal, member, member.medals, rules), medal) for medal in open_to(member, nation)]
    if not wants:
        return "he has them all"
    lacking, medal = min(wants, key=lambda want: want[0].distance)
    needs = str(lacking) or f"a roll of {_or_less(medal.roll_for(member, rules))} after a mission"
    return f"{medal.name}: needs {needs}"
