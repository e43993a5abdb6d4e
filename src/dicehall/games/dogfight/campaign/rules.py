"""The campaign as the kit plays it, with the referee's tools."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from typing import Any

from dicehall.engine.forms import fields
from dicehall.engine.forms.dials import REASON
from dicehall.engine.forms.fields import Values
from dicehall.engine.forms.prompts import Option, Question
from dicehall.engine.play.history import from_list
from dicehall.engine.play.rules import Action, Launch
from dicehall.engine.play.table import Table
from dicehall.errors import BadInput
from dicehall.games.dogfight.campaign import debrief, medals, missions, orders, view
from dicehall.games.dogfight.campaign.debrief import disgraced
from dicehall.games.dogfight.campaign.state import Member, Squadron, Standing
from dicehall.games.dogfight.numbers import HouseRules
from dicehall.games.dogfight.setup.aircraft import Nation
from dicehall.games.dogfight.state import Health, Sortie
from dicehall.kit.actions import one_of
from dicehall.kit.campaign import Campaign, CampaignWords
from dicehall.kit.referee import announce


class SquadronCampaign(Campaign[Squadron, Sortie]):
    id = "dogfight"
    title = "Squadron"
    state_type = Squadron
    state_version = 2
    history_field, launch_field, returned_field = "log", "mission", "homecoming"
    own_seats_field = "seats"
    words = CampaignWords(
        kind="office",
        wait="Wait for the flight to come back",
        call_off="Call the mission off",
        warning="Nothing that happens on it will count.",
        called_off="The mission is called off.",
    )

    report = staticmethod(missions.report)
    debrief = staticmethod(debrief.debrief)
    sheets = staticmethod(view.sheets)
    view = staticmethod(view.view)

    def begin(self, name: str, house_rules: Values) -> Squadron:
        rules = HouseRules.read(house_rules)
        return Squadron(name, int(rules.advance_every), house_rules=rules)

    def at_home(self, state: Squadron, /) -> Iterable[Action[Squadron]]:
        return orders.at_home(state)

    def meanwhile(self, state: Squadron, /) -> Iterable[Action[Squadron]]:
        return orders.meanwhile(state)

    def menus(self, table: Table, state: Squadron) -> list[Question[Callable[[], Squadron]]]:
        if state.nation:
            return super().menus(table, state)
        return [orders.nation_question(table, state, self.fly_for)]

    def fly_for(self, table: Table, state: Squadron, nation: Nation) -> Squadron:
        return orders.fly_for(table, state, nation)

    def upgrade(self, stored: Any, version: int) -> Any:
        return {**stored, "log": from_list(stored["log"])}

    def launched(self, state: Squadron) -> Launch[Sortie] | None:
        return state.mission.launch if state.mission else None

    def tools(self, state: Squadron) -> Iterator[Action[Squadron]]:
        yield from super().tools(state)
        if not state.members:
            return
        who = one_of(state.members, "member", "Airman")
        medal = fields.pick(
            "medal", "Decoration", {id_: known.name for id_, known in medals.DECORATIONS.items()}
        )
        yield Action(Option("decorate", "Award a decoration", (who, medal, REASON)), _decorate)
        yield Action(Option("strip", "Take back a decoration", (who, medal, REASON)), _strip)
        form = (fields.exactly(who), REASON)
        yield Action(Option("disgrace", "Dismiss in disgrace", form, ruling="chivalry"), _disgrace)

    def settle(self, table: Table, before: Squadron, after: Squadron) -> Squadron:
        return replace(after, members=tuple(map(_consistent, before.members, after.members)))


def _consistent(before: Member, after: Member) -> Member:
    """Keep health and standing in step, whichever of them the referee changed."""
    dead, killed = after.health is Health.DEAD, after.standing is Standing.KILLED
    if dead != killed and after.health is not before.health:
        return replace(after, standing=Standing.KILLED if dead else Standing.SERVING)
    if dead != killed:
        after = replace(after, health=Health.DEAD if killed else Health.BADLY_WOUNDED)
    newly_disgraced = after.standing is Standing.DISGRACED and before.standing is not Standing.DISGRACED
    return disgraced(after) if newly_disgraced else after


def _decorate(table: Table, squadron: Squadron, values: Values) -> Squadron:
    member, medal = squadron.member(values.text("member")), medals.DECORATIONS[values.text("medal")]
    if medal.id in member.medals:
        raise BadInput(f"{member.name} already holds the {medal.name}.")
    announce(table, f"awards {member.name} the {medal.name}", values)
    return squadron.with_members(medals.decorated(member, medal.id))


def _strip(table: Table, squadron: Squadron, values: Values) -> Squadron:
    member, medal = squadron.member(values.text("member")), medals.DECORATIONS[values.text("medal")]
    if medal.id not in member.medals + member.approved:
        raise BadInput(f"{member.name} does not hold the {medal.name}.")
    announce(table, f"takes the {medal.name} from {member.name}", values)
    held, approved = (
        tuple(id_ for id_ in ids if id_ != medal.id) for ids in (member.medals, member.approved)
    )
    return squadron.with_members(replace(member, medals=held, approved=approved))


def _disgrace(table: Table, squadron: Squadron, values: Values) -> Squadron:
    member = squadron.member(values.text("member"))
    announce(table, f"dismisses {member.name} in disgrace", values)
    return squadron.with_members(disgraced(member))
