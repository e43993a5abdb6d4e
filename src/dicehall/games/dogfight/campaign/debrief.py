"""After a mission: what happened to whom, disgrace, medals and advancement."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from dicehall import names
from dicehall.engine.dice.pools import Pool, Roll
from dicehall.engine.display.events import Tone, say
from dicehall.engine.forms import fields
from dicehall.engine.forms.fields import Values
from dicehall.engine.forms.prompts import Option, Question, menu
from dicehall.engine.play.seats import REFEREE
from dicehall.engine.play.setup import MAX_NAME
from dicehall.engine.play.table import Table
from dicehall.errors import BadInput
from dicehall.games.dogfight.campaign import medals
from dicehall.games.dogfight.campaign.obituary import obituary
from dicehall.games.dogfight.campaign.state import (
    Member,
    MemberReport,
    PlayedMission,
    Rating,
    Returned,
    Squadron,
    Standing,
)
from dicehall.games.dogfight.numbers import HouseRules
from dicehall.games.dogfight.state import Health, Status
from dicehall.kit.risus.rules import advances
from dicehall.kit.risus.sheet import read_cliches
from dicehall.text import counted, listed, quoted

_RETURNS = {
    Status.FLYING: "comes home",
    Status.ESCAPED: "breaks off and comes home",
    Status.SURRENDERED: "surrenders",
    Status.LANDED: "is forced down",
    Status.CRASHED: "crashes",
    Status.EXPLODED: "is shot down",
}


def debrief(table: Table, squadron: Squadron, returned: Returned) -> tuple[Squadron, PlayedMission]:
    rules = squadron.house_rules
    assert squadron.nation
    nation, remarks = squadron.nation, list[str]()
    verdict = "accomplished" if returned.accomplished else "failed"
    table.tell(say(f"Debrief of mission {returned.number}, {returned.title}: {verdict}.", Tone.STORY))
    reports = table.ask(_brave_acts_question(squadron, returned.reports)) if returned.reports else ()
    for report in reports:
        before = squadron.member(report.member)
        member = _take_stock(table, before, report)
        if report.caught or _is_caught(table, member, report, rules):
            member = _disgrace(table, member)
        elif member.standing is not Standing.DISGRACED:
            member = medals.roll_for_medals(table, member, nation, rules)
        if member.serving:
            member = _advance(table, member, squadron.advance_every, rules)
            table.tell(say(f"Next for {member.name}: {medals.closest(member, nation, rules)}.", Tone.QUIET))
        if member.standing is Standing.KILLED and before.serving and not squadron.career:
            table.tell(say(obituary(squadron, member, report, returned.title), Tone.STORY))
        remarks += _remarks(before, member)
        squadron = squadron.with_members(member)
    flew = tuple(squadron.member(report.member).name for report in reports)
    return squadron, PlayedMission(
        returned.number, returned.title, returned.accomplished, flew, returned.kills, tuple(remarks)
    )


def _brave_acts_question(
    squadron: Squadron, reports: Sequence[MemberReport]
) -> Question[tuple[MemberReport, ...]]:
    def changed(values: Values) -> tuple[MemberReport, ...]:
        return tuple(replace(report, brave_acts=values.number(report.member)) for report in reports)

    called = {report.member: squadron.member(report.member).name for report in reports}
    form = tuple(fields.number(r.member, called[r.member], 0, 99, r.brave_acts) for r in reports)
    brave = listed(
        [f"{called[report.member]} {report.brave_acts}" for report in reports if report.brave_acts]
    )
    entries = {
        Option("agree", "As reported", ruling="brave-acts"): lambda _: tuple(reports),
        Option("change", "Award them differently", form): changed,
    }
    return menu(REFEREE, "brave-acts", "Brave Acts on this mission", entries, note=brave or "None.")


def _take_stock(table: Table, member: Member, report: MemberReport) -> Member:
    standing, fate = member.standing, "" if report.health is Health.FIT else f", {report.health}"
    if Health.DEAD in (report.health, member.health):
        standing, fate = Standing.KILLED, ""
    elif report.captured and member.serving:
        standing, fate = Standing.PRISONER, f"{fate}, and is taken prisoner"
    member = replace(
        member,
        standing=standing,
        health=Health.DEAD if standing is Standing.KILLED else report.health,
        machine=replace(member.machine, damaged=report.damaged),
        missions=member.missions + 1,
        kills=member.kills + report.kills,
        brave_acts=member.brave_acts + report.brave_acts,
        since_advancement=member.since_advancement + 1,
        cliches=tuple(
            replace(c, challenged=c.challenged or c.name in report.cliches_used) for c in member.cliches
        ),
    )
    deeds = [counted(n, what) for n, what in ((report.kills, "kill"), (report.brave_acts, "Brave Act")) if n]
    text = f"{member.name} {'is killed' if standing is Standing.KILLED else _RETURNS[report.status]}{fate}"
    text += f", with {listed(deeds)}." if deeds else "."
    text += " The aircraft is damaged." if report.damaged and member.serving else ""
    text += f" In all: {counted(member.missions, 'mission')}, {counted(member.kills, 'kill')}."
    table.tell(
        say(text, Tone.PLAIN if member.serving else Tone.GRAVE, "prisoners" if report.captured else "")
    )
    return member


def _is_caught(table: Table, member: Member, report: MemberReport, rules: HouseRules) -> bool:
    if not report.breaches:
        return False
    faces = f"1 to {rules.witness_to}" if rules.witness_to > 1 else "a 1"
    options = (
        Option("dice", f"Roll for a witness: {faces}, for each breach", ruling="witnesses"),
        Option("caught", "He was seen", warning="He loses his rank, his medals and his commission."),
        Option("unseen", "Nobody saw"),
    )
    title = f"{member.name} broke the Code {counted(report.breaches, 'time')}. Was he seen?"
    ruling = table.ask(Question(REFEREE, "witness", title, options, lambda answer: answer.option, member.id))
    caught = ruling == "caught"
    if ruling == "dice":
        rolls = (Roll(Pool(1), member, "Witness") for _ in range(report.breaches))
        caught = not all(table.exceeds(roll, rules.witness_to) for roll in rolls)
    if not caught:
        table.tell(say(f"Nobody reports {member.name} for breaking the Code.", Tone.QUIET, "witnesses"))
    return caught


def disgraced(member: Member) -> Member:
    standing = member.standing if member.standing is Standing.KILLED else Standing.DISGRACED
    return replace(member, standing=standing, rank="", medals=(), approved=(), brave_acts=0)


def _disgrace(table: Table, member: Member) -> Member:
    text = (
        f"{member.name} was seen to break the Code, and loses his rank, his decorations and his commission."
    )
    table.tell(say(text, Tone.GRAVE, "chivalry"))
    return disgraced(member)


def _advance(table: Table, member: Member, every: int, rules: HouseRules) -> Member:
    """Every few missions, each cliché that was put to the test may gain a die."""
    if member.since_advancement < every:
        return member
    cliches = [replace(cliche, challenged=False) for cliche in member.cliches]
    for place, cliche in enumerate(member.cliches):
        at_limit = cliche.dice >= rules.best_rating
        # A die earned at the limit can only begin a new cliché, and that takes a referee.
        if not cliche.challenged or (at_limit and not table.is_person(REFEREE)):
            continue
        text, tone = f"stays at {cliche.name} ({cliche.dice}): not every die is even", Tone.QUIET
        if advances(table, member, cliche.name, cliche.dice):
            new = table.ask(_gain_question(member, cliche, cliches, rules))
            text = f"rolls all evens, but {cliche.name} can rise no higher"
            if new or not at_limit:
                gained = Rating(new, 1) if new else Rating(cliche.name, cliche.dice + 1)
                cliches[slice(len(cliches), None) if new else slice(place, place + 1)] = [gained]
                text, tone = f"rolls all evens, and now has {gained.name} ({gained.dice})", Tone.GOOD
        table.tell(say(f"{member.name} {text}.", tone, "advancement"))
    return replace(member, cliches=tuple(cliches), since_advancement=0)


def _gain_question(
    member: Member, cliche: Rating, held: Sequence[Rating], rules: HouseRules
) -> Question[str]:
    def new_cliche(values: Values) -> str:
        name = values.text("name")
        if any(names.fold(name) == names.fold(known.name) for known in held):
            raise BadInput(f"{member.name} already has {quoted(name)}.")
        listing = ", ".join(f"{known} (1)" for known in (*(known.name for known in held), name))
        if [known.name for known in read_cliches(listing)][len(held) :] != [name]:
            raise BadInput("Give the cliché's name alone, without dice.")
        return name

    name = fields.line("name", "Cliché", required=True, longest=MAX_NAME)
    usual = (
        f"Raise it to {cliche.dice + 1}" if cliche.dice < rules.best_rating else "Nothing: it is at its limit"
    )
    entries = {
        Option("raise", usual, ruling="advancement"): lambda _: "",
        Option("new", "Begin a new cliché at 1 instead", (name,)): new_cliche,
    }
    return menu(
        REFEREE, "advance", f"{member.name} has earned a die in {cliche.name}", entries, unit=member.id
    )


def _remarks(before: Member, after: Member) -> Iterator[str]:
    if after.standing is not before.standing:
        yield f"{after.name} {after.standing}"
    elif after.health is not before.health:
        yield f"{after.name} {after.health}"
    yield from (f"{after.name}: {medals.DECORATIONS[m].name}" for m in after.medals if m not in before.medals)
    had = {(cliche.name, cliche.dice) for cliche in before.cliches}
    yield from (f"{after.name}: {c.name} ({c.dice})" for c in after.cliches if (c.name, c.dice) not in had)
