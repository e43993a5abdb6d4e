"""The tour as the kit plays it."""

from collections.abc import Callable
from dataclasses import replace

from dicehall.engine.display.events import Tone, say
from dicehall.engine.display.views import Card, View
from dicehall.engine.forms.prompts import Answer, Prompt, Question
from dicehall.engine.play.table import Table
from dicehall.games.dogfight.campaign.rules import SquadronCampaign
from dicehall.games.dogfight.campaign.state import Squadron
from dicehall.games.dogfight.career import advice, assignments, endings, favours, pilots, reckoning, view
from dicehall.games.dogfight.career.state import Assignment, Tour
from dicehall.games.dogfight.career.tables import FIGURES
from dicehall.games.dogfight.setup.aircraft import Nation
from dicehall.games.dogfight.state import Sortie
from dicehall.kit.career import Career, Risk
from dicehall.kit.career.rules import OURS
from dicehall.text import counted


class TourOfDuty(Career[Squadron, Sortie], SquadronCampaign):
    kind = "Tour of duty"
    names = ("Kestrel Flight", "Magpie Flight", "Plover Flight", "Shrike Flight")
    pitch = "Lead three scout pilots from January 1917 to the Armistice, against an ace who remembers you."
    rule_of_thumb = advice.RULE_OF_THUMB

    goal = staticmethod(view.goal)
    standing = staticmethod(view.standing)
    mission_form = staticmethod(assignments.mission_form)
    send = staticmethod(assignments.send)
    reckon = staticmethod(reckoning.reckon)
    purchases = staticmethod(favours.purchases)
    usual_purchases = staticmethod(advice.routine_spending)
    ending = staticmethod(endings.ending)

    def enlist(self, state: Squadron) -> Squadron:
        return replace(state, career=Tour(purse=FIGURES.purse, goal=FIGURES.goal))

    def is_ready(self, state: Squadron) -> bool:
        return state.nation is not None

    def menus(self, table: Table, state: Squadron) -> list[Question[Callable[[], Squadron]]]:
        """The choice of nation is a tour's first screen, so it says what is at stake."""
        asked = super().menus(table, state)
        if not state.career or state.nation:
            return asked
        return [replace(question, note=f"{self.pitch} {self.goal(state)}") for question in asked]

    def fly_for(self, table: Table, state: Squadron, nation: Nation) -> Squadron:
        state = super().fly_for(table, state, nation)
        if not state.career:
            return state
        table.tell(say(f"{self.goal(state)} {OURS}", Tone.STORY))
        return reckoning.formed(table, state)

    def deal(self, table: Table, state: Squadron) -> tuple[Assignment, ...]:
        offers = tuple(assignments.deal(table, state))
        table.tell(say(view.news(state), Tone.STORY))
        return offers

    def is_fought(self, offer: Assignment) -> bool:
        return bool(offer.enemies)

    def can_take(self, state: Squadron, offer: Assignment) -> bool:
        return not offer.enemies or bool(pilots.present(state))

    def honoured(self, state: Squadron) -> tuple[Card, ...]:
        return tuple(map(view.remembered, super().honoured(state)))

    def risk(self, fight: Sortie) -> Risk:
        from dicehall.games.dogfight.career.risk import risk

        return risk(fight)

    def money(self, amount: int) -> str:
        return counted(amount, "favour")

    def sensible(self, state: Squadron, prompt: Prompt) -> Answer | None:
        if not state.nation:
            return None
        return next((Answer(id_) for id_ in advice.wishes(state) if prompt.option(id_)), None)

    def view(self, sight: Squadron, seat: str) -> View:
        drawn = super().view(sight, seat)
        return view.with_tour(drawn, sight) if sight.career else drawn
