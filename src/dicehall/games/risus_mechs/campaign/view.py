"""The company as cards and sheets, and its past as grids."""

from dataclasses import replace

from dicehall.engine.display.events import Tone
from dicehall.engine.display.views import Card, Fact, Group, Meter, RecordSheet, Tag, View
from dicehall.games.risus_mechs.campaign.debrief import next_rank
from dicehall.games.risus_mechs.campaign.state import Bay, Company, Member
from dicehall.games.risus_mechs.display.view import mech_card
from dicehall.games.risus_mechs.mech import Pilot, Rank
from dicehall.games.risus_mechs.setup import conversion
from dicehall.games.risus_mechs.setup.sheet import write_sheet
from dicehall.kit.campaign import departed_grid, history_grid, score
from dicehall.text import counted


def view(sight: Company, seat: str) -> View:
    groups = (
        Group("Pilots", tuple(pilot_card(sight, member) for member in sight.serving)),
        Group("'Mechs", tuple(_bay_card(sight, bay) for bay in sight.bays)),
    )
    battles = history_grid(
        "Battles",
        sight.history,
        ("Battle", "Result", "'Mechs lost", "Salvage", "Pilots"),
        lambda b: (b.title, b.result.title(), *map(", ".join, (b.lost, b.salvaged, b.casualties))),
    )
    gone = departed_grid(
        "No longer serving",
        sight,
        ("Pilot", "Rank", "Battles", "Fate"),
        lambda m: (m.name, m.rank.title(), m.battles, m.service.title()),
    )
    status = f"{sight.name}: {score(sight.history)}"
    away = f". {sight.launch.title} is under way" if sight.launch else ""
    return View(status + away, tuple(group for group in groups if group.cards), grids=battles + gone)


def sheets(company: Company) -> tuple[RecordSheet, ...]:
    return tuple(_sheet(company, bay) for bay in company.bays)


def _sheet(company: Company, bay: Bay) -> RecordSheet:
    member = company.pilot_of(bay)
    pilot, name = (member.pilot, f"{member.name}, {bay.name}") if member else (Pilot(), bay.name)
    text, figures = (
        write_sheet(bay.mech, pilot, company.rules),
        conversion.figures(bay.mech, pilot, company.rules),
    )
    return RecordSheet(name, _bay_card(company, bay), text, figures)


def pilot_card(company: Company, member: Member) -> Card:
    rules = company.rules
    climbing = member.rank in (Rank.GREEN, Rank.ROOKIE)
    survived = min(member.adventures, rules.veteran_adventures)
    progress = Meter("Adventures toward Veteran", survived, rules.veteran_adventures, rising=True)
    record = (
        f"{counted(member.battles, 'battle')}, {member.wins} won, {counted(member.adventures, 'adventure')}"
    )
    return Card(
        f"pilot-{member.id}",
        member.name,
        rules.rank_label(member.rank),
        (progress,) if climbing else (),
        (Fact("Record", record), Fact("Next", next_rank(member, rules))),
        (Tag(company.bay(member.bay).name) if member.bay else Tag("no 'Mech", Tone.WARNING),),
        art="pilot",
    )


def _bay_card(company: Company, bay: Bay) -> Card:
    member = company.pilot_of(bay)
    tags = (
        (not member, Tag("spare", Tone.QUIET)),
        (not bay.fit, Tag("disabled", Tone.GRAVE)),
        (bay.fit and bay.damaged, Tag("damaged", Tone.WARNING)),
        (bay.low_on_fuel, Tag("low on jump fuel", Tone.WARNING)),
    )
    card = mech_card(f"mech-{bay.id}", bay.name, bay.mech, member.pilot if member else None, company.rules)
    return replace(card, tags=tuple(tag for shown, tag in tags if shown))
