"""The campaign as the kit plays it, with the referee's tools."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any

from dicehall.engine.forms.dials import REASON
from dicehall.engine.forms.fields import Values
from dicehall.engine.forms.prompts import Option
from dicehall.engine.play.history import from_list
from dicehall.engine.play.rules import Action
from dicehall.engine.play.table import Table
from dicehall.errors import BadInput
from dicehall.games.risus_mechs import referee
from dicehall.games.risus_mechs.campaign import debrief, orders, view
from dicehall.games.risus_mechs.campaign.state import Company
from dicehall.games.risus_mechs.numbers import HouseRules
from dicehall.games.risus_mechs.state import Battle
from dicehall.kit.actions import one_of
from dicehall.kit.campaign import Campaign, CampaignWords


class CompanyCampaign(Campaign[Company, Battle]):
    id = "risus-mechs"
    title = "A 'Mech company"
    state_type = Company
    state_version = 2
    words = CampaignWords(
        kind="company",
        at_home="What next for {name}?",
        away="{name} is in the field",
        wait="Wait for the battle to end",
        waited="{game} is still being fought.",
        call_off="Call off the battle",
        warning="Nothing that has happened in it will count.",
    )

    report = staticmethod(debrief.report)
    debrief = staticmethod(debrief.debrief)
    sheets = staticmethod(view.sheets)
    view = staticmethod(view.view)

    def begin(self, name: str, house_rules: Values) -> Company:
        return Company(name, HouseRules.read(house_rules))

    def upgrade(self, stored: Any, version: int) -> Any:
        return {**stored, "history": from_list(stored["history"])}

    def at_home(self, state: Company, /) -> Iterable[Action[Company]]:
        return orders.at_home(state)

    def usual(self, state: Company, /) -> Iterable[str]:
        return orders.usual(state)

    def all_home(self, state: Company) -> Company:
        return replace(state, postings=())

    def tools(self, state: Company) -> Iterator[Action[Company]]:
        yield from super().tools(state)
        if state.bays and not state.postings:
            form = (one_of(state.bays, "mech", "'Mech"), *referee.cliche_form(state.rules), REASON)
            yield Action(Option("cliche", "Give a 'Mech a new cliché", form), _grant)

    def settle(self, table: Table, before: Company, after: Company) -> Company:
        away = {posting.bay for posting in after.postings}
        for was, bay in zip(before.bays, after.bays, strict=True):
            if bay.id in away and (was.mech, was.disabled) != (bay.mech, bay.disabled):
                raise BadInput(f"{bay.name} is away in a battle. Change it there, or after the debrief.")
        return after.with_members(*(replace(member, bay="") for member in after.gone))


def _grant(table: Table, company: Company, values: Values) -> Company:
    bay = company.bay(values.text("mech"))
    return company.with_bay(
        replace(bay, mech=referee.granted(table, bay.name, bay.mech, values, company.rules))
    )
