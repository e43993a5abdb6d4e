"""The campaign, as the kit plays it."""

from dataclasses import replace
from typing import Any

from dicehall.engine.forms.fields import Values
from dicehall.engine.play.history import from_list
from dicehall.engine.play.table import Table
from dicehall.errors import BadInput
from dicehall.games.tnt_mecha.campaign import debrief, orders, view
from dicehall.games.tnt_mecha.campaign.state import Company, Member, Service
from dicehall.games.tnt_mecha.numbers import HouseRules
from dicehall.games.tnt_mecha.state import Battle
from dicehall.kit.campaign import Campaign, CampaignWords


class CompanyCampaign(Campaign[Company, Battle]):
    id = "tnt-mecha"
    title = "A 'Mech company"
    state_type = Company
    state_version = 2
    history_field = "record"
    words = CampaignWords(
        kind="hangar",
        away="{game} is being fought.",
        wait="Wait for the battle to end",
        call_off="Call the battle off",
        warning="It will not count.",
        called_off="The battle is called off.",
    )

    at_home = staticmethod(orders.at_home)
    meanwhile = staticmethod(orders.meanwhile)
    usual = staticmethod(orders.usual)
    report = staticmethod(debrief.report)
    debrief = staticmethod(debrief.debrief)
    sheets = staticmethod(view.sheets)
    view = staticmethod(view.view)

    def begin(self, name: str, house_rules: Values) -> Company:
        return self.state_type(name, HouseRules.read(house_rules))

    def upgrade(self, stored: Any, version: int) -> Any:
        return {**stored, "record": from_list(stored["record"])}

    def all_home(self, state: Company) -> Company:
        return replace(state, sent=())

    def settle(self, table: Table, before: Company, after: Company) -> Company:
        after = after.with_members(*(settled(after, was, now) for was, now in after.changes(before)))
        after.check_room(0)
        return after


def settled(company: Company, was: Member, now: Member) -> Member:
    """A member whom the referee has changed, with its service and its damage in step."""
    if now.id in company.sent:
        raise BadInput(f"{now.name} is in battle. Change it there, or call the battle off.")
    full = now.full_constitution(company.house_rules)
    if not now.serving or now.damage < full:
        return now
    if not was.serving:
        return replace(now, damage=full - 1)
    return replace(now, damage=full, service=Service.DESTROYED)
