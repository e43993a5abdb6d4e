"""The front, as the kit plays it."""

from collections.abc import Iterable
from dataclasses import replace
from random import Random
from typing import Any

from dicehall.engine.display.views import Card
from dicehall.engine.forms import fields
from dicehall.engine.forms.fields import Field, Values
from dicehall.engine.forms.prompts import Answer, Prompt
from dicehall.engine.play.rules import Action, Outcome, Result
from dicehall.engine.play.seats import PLAYERS, RIVAL
from dicehall.engine.play.table import Table
from dicehall.games.tnt_mecha.campaign.state import Returned
from dicehall.games.tnt_mecha.career import (
    advice,
    battles,
    diary,
    endings,
    plans,
    reckoning,
    rivals,
    supply,
    view,
)
from dicehall.games.tnt_mecha.career.armies import Armies, concession
from dicehall.games.tnt_mecha.career.forces import mustered
from dicehall.games.tnt_mecha.career.state import Front, Plan, War
from dicehall.games.tnt_mecha.career.terms import TACTIC, TERMS
from dicehall.games.tnt_mecha.state import Battle
from dicehall.kit.career import Career, Purchase, Risk, mission_id
from dicehall.kit.career.story import Story

_OWN_SEATS = fields.flag(Armies.own_seats_field, "A seat for every 'Mech", extra=True)


class FrontCareer(Career[Any, Battle], Armies):  # type: ignore[misc]
    kind = "Front"
    names = ("The Salt War", "The Coldwater Push", "The Six Days", "The Ridge Offensive")
    pitch = (
        "Six days, five sectors and too little supply: take their headquarters, alone or against a friend."
    )
    rule_of_thumb = advice.RULE_OF_THUMB

    goal = staticmethod(view.goal)
    standing = staticmethod(view.standing)
    deal = staticmethod(plans.deal)
    ending = staticmethod(endings.ending)
    money = staticmethod(supply.money)

    def enlist(self, state: War) -> War:
        ours, theirs = (
            tuple(mustered(*crewed, state.house_rules) for crewed in army.mechs.items())
            for army in TERMS.armies
        )
        front = Front(purse=TERMS.first_supply, theirs=theirs, their_purse=TERMS.first_supply)
        return replace(state, members=ours, career=front)

    def can_take(self, state: War, offer: Plan) -> bool:
        return plans.is_open(state, 0, offer.id, offer.weather)

    def mission_form(self, state: War, offer: Plan) -> tuple[Field, ...]:
        return plans.lance_field(state, 0, offer.id), _OWN_SEATS

    def send(self, state: War, offer: Plan, values: Values) -> War:
        orders = plans.expected(state, 0, offer, values.many(plans.LANCE))
        return battles.joined(state, orders, offer.weather, values.flag(_OWN_SEATS.name))

    def ways_out(self, state: Any, seat: str) -> Iterable[Action[Any]]:
        return (concession(seat),) if state.career else super().ways_out(state, seat)

    def reckon(self, table: Table, state: War, offer: Plan, returned: Returned) -> War:
        day = reckoning.counted_up(table, state, offer.weather, returned)
        war = diary.written_up(table, state, reckoning.applied(table, state, day), day)
        return war if endings.verdict(war) else reckoning.overnight(table, war)

    def purchases(self, state: War) -> Iterable[Purchase[War]]:
        """Rivals have menus of their own."""
        needs = () if state.front.rivals else supply.needs(state, 0)
        return (supply.purchase(state, 0, need) for need in needs)

    def usual_purchases(self, state: War) -> Iterable[str]:
        return (need.id for need in advice.usual_needs(state, 0))

    def sensible(self, state: War, prompt: Prompt) -> Answer:
        side, offers = int(prompt.seat == RIVAL), state.front.offers
        if prompt.kind == rivals.ORDERS:
            return Answer(
                mission_id(advice.best_plan(state, side, rivals.open_plans(self.game, state, side)))
            )
        if need := advice.sensible_buy(state, side, offers[0].weather):
            return Answer(need.id)
        if prompt.kind == rivals.SUPPLY:
            return Answer(rivals.READY.id)
        return Answer(mission_id(advice.best_plan(state, side, offers)))

    def story(self, state: War, seat: str = PLAYERS) -> Story:
        story = super().story(state, seat)
        if seat != RIVAL:
            return story
        ending = story.ending and replace(story.ending, won=not (story.ending.won or story.ending.drawn))
        return replace(story, ending=ending, purse=supply.money(state.supply(1)))

    def honoured(self, state: War) -> tuple[Card, ...]:
        return tuple(view.honoured(state))

    def risk(self, fight: Battle) -> Risk:
        return battles.battle_risk(self.game, fight)

    def played_out(self, fight: Battle, random: Random) -> tuple[Battle, Outcome]:
        from dicehall.games.tnt_mecha.strategy.kernel.aftermath import fought_out

        end = fought_out(fight, TACTIC, random.getrandbits(63), self.game.turn_limit or 0)
        return end, self.game.outcome(end) or Outcome(Result.DRAW, "Nobody has won.")

    def settle(self, table: Table, before: Any, after: Any) -> Any:
        """The plans name the place and what is at stake, so they follow a line that the referee has moved."""
        if after.career and after.front.offers:
            today = after.front.offers[0]
            after = after.with_front(offers=plans.plans_for(after, 0, today.weather, today.against))
        return super().settle(table, before, after)
