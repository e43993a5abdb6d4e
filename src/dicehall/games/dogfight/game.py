"""The dogfight, as Dicehall sees it."""

from collections.abc import Iterable, Sequence
from typing import Any

from dicehall.engine.display.events import Line, Telling
from dicehall.engine.display.views import Backdrop, Look, RecordSheet, View
from dicehall.engine.forms.fields import Field, Values
from dicehall.engine.forms.prompts import Prompt
from dicehall.engine.odds.appraisal import Appraisal
from dicehall.engine.odds.chain import Chain
from dicehall.engine.odds.reports import Advice
from dicehall.engine.play.rules import Action, Outcome
from dicehall.engine.play.seats import Seat
from dicehall.engine.play.setup import Entrant, Setup
from dicehall.engine.play.shelf import Shelf
from dicehall.engine.play.table import Table
from dicehall.games.dogfight import referee
from dicehall.games.dogfight.campaign.state import Squadron
from dicehall.games.dogfight.career.rules import TourOfDuty
from dicehall.games.dogfight.display import narration, sheets, view
from dicehall.games.dogfight.numbers import HouseRules
from dicehall.games.dogfight.rules import ending
from dicehall.games.dogfight.rules.turn import play_turn
from dicehall.games.dogfight.setup import aircraft, crews, default_aircraft, start
from dicehall.games.dogfight.setup.builder import AirmanBuilder
from dicehall.games.dogfight.state import Sortie
from dicehall.games.dogfight.strategy import advice, matchup, odds
from dicehall.games.dogfight.strategy.bots import NEWCOMER, PlainBot
from dicehall.kit.advice import AdvisedBot
from dicehall.kit.bans import Ban
from dicehall.kit.game import Game, Listing
from dicehall.kit.numbers import Numbers


class Dogfight(Game[Sortie]):
    id = "dogfight"
    title = "Hurrah for the next one to Die!"
    summary = "First World War air combat for Risus: jammed guns, two-seaters, chivalry and medals."
    credit = "By Dale C. Blessing, for Risus by S. John Ross."
    look = Look("#1f5680", "#9cc9ee", backdrop=Backdrop.SKY)
    state_type = Sortie
    open_when_over = True
    side_help = (
        'Aircraft with commas between, each with its crew after a colon: "Camel:4, DH 4:4/3, SPAD VII:Chuck".'
    )
    options = start.OPTIONS
    crews = ("2", "4", "5", "6")
    numbers = HouseRules
    campaign = TourOfDuty()
    builder = AirmanBuilder()
    assumptions = matchup.ASSUMPTIONS
    odds_questions = odds.QUESTIONS
    bans = (Ban("pumps", "never pumps", options=("pump",), fields=("pump",)),)
    bots = {"expert": AdvisedBot(advice.hint), "plain": PlainBot()}  # noqa: RUF012
    newcomer = NEWCOMER

    def start(self, setup: Setup, house_rules: Values, options: Values, shelf: Shelf) -> Sortie:
        return start.start(setup, options, shelf, HouseRules.read(house_rules))

    def numbers_in(self, state: object) -> Numbers | None:
        return state.rules_in_force if isinstance(state, Squadron) else super().numbers_in(state)

    def unit_options(self, entrant: Entrant, shelf: Shelf) -> tuple[Field, ...]:
        rules = self.numbers_for(HouseRules, shelf)
        return start.unit_options(*start.aircraft_of(entrant, shelf, rules), rules)

    def roster(self) -> tuple[Listing, ...]:
        return self.roster_under(Values())

    def roster_under(self, house_rules: Values) -> tuple[Listing, ...]:
        rules = HouseRules.read(house_rules)
        return tuple(Listing(known.name, aircraft.summary(known)) for known in rules.roster)

    def recruits(self, against: Sequence[Entrant], shelf: Shelf) -> tuple[Entrant, ...]:
        rules = self.numbers_for(HouseRules, shelf)
        nations = {start.aircraft_of(entrant, shelf, rules)[0].nation for entrant in against}
        friends = nations | {nation.ally for nation in nations if nation}
        enemies = [known for known in rules.roster if known.nation not in friends]
        return tuple(Entrant(known.name, stock=True) for known in enemies or rules.roster)

    def mounted(self, entrant: Entrant, beside: Sequence[Entrant], shelf: Shelf) -> Entrant:
        text = shelf.saved(entrant.unit)
        if text is None or aircraft.is_aircraft(text):
            return entrant
        rules = self.numbers_for(HouseRules, shelf)
        flown = [start.aircraft_of(other, shelf, rules)[0] for other in beside]
        return default_aircraft.mounted(crews.character(entrant.unit, shelf), entrant.unit, rules, flown)

    def opposed(self, setup: Setup, usual: Sequence[Entrant], shelf: Shelf) -> tuple[Entrant, ...]:
        """Nobody is sent up against his own countrymen: the usual first side is the enemy instead."""
        first, second = (side.units for side in setup.sides)
        shelf = shelf.under(setup.rules)
        rules = self.numbers_for(HouseRules, shelf)
        enemies = {entrant.unit for entrant in self.recruits(first, shelf)}
        if all(start.aircraft_of(entrant, shelf, rules)[0].name in enemies for entrant in second):
            return second
        return tuple(Entrant(entrant.unit) for entrant in usual)

    def record_sheet(self, entrant: Entrant, shelf: Shelf) -> RecordSheet:
        return sheets.record_sheet(entrant, shelf, self.numbers_for(HouseRules, shelf))

    def read_sheet(self, text: str) -> RecordSheet:
        return sheets.read_sheet(text)

    def seats(self, state: Sortie) -> tuple[Seat, ...]:
        return state.seats

    def turn(self, table: Table, state: Sortie) -> Sortie:
        return play_turn(table, state)

    def outcome(self, state: Sortie) -> Outcome | None:
        return ending.outcome(state)

    def seen_by(self, state: Sortie, seat: str) -> Sortie:
        return state.seen_by(seat)

    def view(self, sight: Sortie, seat: str) -> View:
        return view.view(sight, seat)

    def opening(self, state: Sortie) -> Iterable[Line]:
        return narration.opening(state)

    def narrate(self, fact: Any, state: Sortie, telling: Telling) -> Iterable[Line]:
        return narration.narrate(fact, state, telling)

    def appraisal(self, state: Sortie) -> Appraisal[Sortie]:
        from dicehall.games.dogfight.strategy.appraisal import SortieAppraisal

        return SortieAppraisal(self, state)

    def chain(self, state: Sortie, assumptions: Values) -> Chain[matchup.Situation]:
        return matchup.chain(state, assumptions)

    def strength(self, position: matchup.Situation, side: int) -> int:
        return matchup.strength(position, side)

    def advise(self, sight: Sortie, prompt: Prompt) -> Advice | None:
        return advice.advise(sight, prompt)

    def tools(self, state: Sortie) -> Iterable[Action[Sortie]]:
        return referee.tools(state)

    def settle(self, table: Table, before: Sortie, after: Sortie) -> Sortie:
        return referee.settle(table, before, after)


GAME = Dogfight()
