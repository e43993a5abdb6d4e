"""The company as cards and sheets, and its past as grids."""

from dataclasses import replace

from dicehall.engine.display.events import Tone
from dicehall.engine.display.views import Card, Fact, Group, RecordSheet, Tag, View
from dicehall.engine.play.rules import Result
from dicehall.games.tnt_mecha.campaign.state import Company, Member
from dicehall.games.tnt_mecha.display.view import card, design_sheet
from dicehall.kit.campaign import departed_grid, history_grid, score
from dicehall.text import counted

_RESULTS = {Result.WIN: "won", Result.LOSS: "lost", Result.DRAW: "drawn"}


def view(sight: Company, seat: str) -> View:
    battles = history_grid(
        "Battles",
        sight.record,
        ("No.", "Result", "Enemy", "Destroyed", "Our losses"),
        lambda b: (_RESULTS[b.result], *(", ".join(n) or "none" for n in (b.enemy, b.destroyed, b.lost))),
    )
    gone = departed_grid(
        "No longer serving",
        sight,
        ("'Mech", "Fate", "Battles", "Won"),
        lambda m: (m.name, m.service, m.battles, m.victories),
    )
    strength = counted(len(sight.serving), "'Mech")
    cards = tuple(member_card(sight, member) for member in sight.serving)
    return View(f"{strength}; {score(sight.record)}", (Group(sight.name, cards, 0),), grids=battles + gone)


def sheets(company: Company) -> tuple[RecordSheet, ...]:
    return tuple(
        replace(design_sheet(m.design, company.house_rules), name=m.name, card=member_card(company, m))
        for m in company.serving
    )


def member_card(company: Company, member: Member) -> Card:
    drawn = card(member.fielded(company.house_rules), company.house_rules)
    record = Fact("Record", f"{counted(member.battles, 'battle')}, {member.victories} won")
    tags: tuple[Tag, ...] = (Tag("needs a refit", Tone.WARNING),) if member.needs_refit else ()
    return replace(
        drawn, facts=(*drawn.facts, record), tags=(Tag("in battle"),) if member.id in company.sent else tags
    )
