"""The squadron's notice board: its airmen, its roll of honour and its log."""

from collections.abc import Iterator
from dataclasses import replace

from dicehall.engine.display.events import Tone
from dicehall.engine.display.views import Card, Fact, Group, Meter, RecordSheet, Tag, View
from dicehall.games.dogfight.campaign import medals, members
from dicehall.games.dogfight.campaign.state import Member, PlayedMission, Squadron
from dicehall.games.dogfight.display.sheets import character_sheet
from dicehall.games.dogfight.numbers import HouseRules, share
from dicehall.games.dogfight.state import Health
from dicehall.kit.campaign import departed_grid, history_grid
from dicehall.kit.risus.builder import note_facts
from dicehall.text import counted


def view(sight: Squadron, seat: str) -> View:
    status = (
        f"{sight.name}: {counted(len(sight.log), 'mission')}, {counted(sight.log.totals['kills'], 'kill')}"
    )
    away = f". Now flying: {sight.mission.launch.title}" if sight.mission else ""
    cards = tuple(_card(member, sight) for member in sight.serving)
    log = history_grid(
        "Squadron log", sight.log, ("No.", "Mission", "Result", "Flew", "Kills", "Remarks"), _log_row
    )
    gone = departed_grid(
        "No longer flying", sight, ("Name", "Fate", "Missions", "Kills", "Decorations"), _honour_row
    )
    return View(status + away, (Group("On the strength", cards),) if cards else (), grids=log + gone)


def sheets(squadron: Squadron) -> tuple[RecordSheet, ...]:
    return tuple(
        replace(character_sheet(members.sheet_of(member)), card=_full_card(member, squadron), warnings=())
        for member in squadron.everyone()
    )


def _card(member: Member, squadron: Squadron) -> Card:
    cliches = sorted(member.cliches, key=lambda cliche: cliche.name != member.job)
    return Card(
        member.id,
        member.titled,
        f"{member.role.capitalize()}, {member.machine.model}",
        tuple(Meter(cliche.name, cliche.dice, cliche.dice, 6) for cliche in cliches),
        tuple(_facts(member, squadron)),
        tuple(_tags(member, squadron.house_rules)),
        medals=tuple(medals.DECORATIONS[id_].drawn for id_ in member.medals),
        art="airman",
        out=not member.serving,
    )


def _full_card(member: Member, squadron: Squadron) -> Card:
    """For paper, with every line of his sheet."""
    drawn = _card(member, squadron)
    awaited = tuple(Fact("Approved", medals.DECORATIONS[id_].name) for id_ in member.approved)
    return replace(drawn, facts=(*drawn.facts, *awaited, *note_facts(member.notes)))


def _facts(member: Member, squadron: Squadron) -> Iterator[Fact]:
    yield Fact("Record", f"{counted(member.missions, 'mission')}, {counted(member.kills, 'kill')}")
    if member.brave_acts:
        yield Fact("Brave Acts", f"{member.brave_acts} unrewarded")
    if member.serving and squadron.nation:
        yield Fact("Next medal", medals.closest(member, squadron.nation, squadron.house_rules))
        due = max(squadron.advance_every - member.since_advancement, 1)
        yield Fact("Advancement", f"in {counted(due, 'mission')}")


def _tags(member: Member, rules: HouseRules) -> Iterator[Tag]:
    if member.kills >= rules.ace_kills:
        yield Tag("ace", Tone.GOOD)
    if not member.serving:
        yield Tag(member.standing.value, Tone.GRAVE)
        return
    if member.health is not Health.FIT:
        yield Tag(member.health.value, Tone.HIT)
    if not members.knows_his_aircraft(member, rules):
        yield Tag(f"unfamiliar aircraft: {share(rules.unfamiliar_divisor)}", Tone.WARNING)
    if member.machine.damaged:
        yield Tag("aircraft damaged", Tone.WARNING)


def _log_row(played: PlayedMission) -> tuple[object, ...]:
    result = "accomplished" if played.accomplished else "failed"
    return played.title, result, ", ".join(played.flew), played.kills, "; ".join(played.remarks)


def _honour_row(member: Member) -> tuple[object, ...]:
    honours = ", ".join(medals.DECORATIONS[id_].name for id_ in member.medals)
    return member.name, member.standing, member.missions, member.kills, honours
