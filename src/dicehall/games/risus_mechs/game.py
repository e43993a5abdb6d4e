"""Risus BattleTech, wired to the engine."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from dicehall import units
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
from dicehall.games.risus_mechs import referee
from dicehall.games.risus_mechs.campaign.state import Company
from dicehall.games.risus_mechs.career.rules import Mercenaries
from dicehall.games.risus_mechs.display import narration, view
from dicehall.games.risus_mechs.mech import Rank
from dicehall.games.risus_mechs.numbers import HouseRules
from dicehall.games.risus_mechs.orders.questions import ORDERS
from dicehall.games.risus_mechs.rules import ending
from dicehall.games.risus_mechs.rules.turn import play_turn
from dicehall.games.risus_mechs.setup import conversion, roster, start
from dicehall.games.risus_mechs.setup.builder import MechBuilder
from dicehall.games.risus_mechs.state import TURN_LIMIT, Battle
from dicehall.games.risus_mechs.strategy import advice, matchup, odds
from dicehall.games.risus_mechs.strategy.bans import BANS
from dicehall.kit.advice import AdvisedBot
from dicehall.kit.game import Listing
from dicehall.kit.levels import Newcomer, near_misses
from dicehall.kit.mechs import MechGame


class RisusMechs(MechGame[Battle]):
    id = "risus-mechs"
    title = "Risus BattleTech"
    summary = "Giant robots trade fire on handfuls of funky dice, until one goes to the damage chart."
    credit = "Die Like A Liao! by Dale C. Blessing, for S. John Ross's Risus: The Anything RPG"
    side_help = "'Mechs with commas between them, each with a pilot's rank if you like: Atlas:elite, Panther"
    look = Look("#b4490b", "#ffa45c", backdrop=Backdrop.HEXES)
    state_type = Battle
    open_when_over = True
    turn_limit = TURN_LIMIT
    numbers = HouseRules
    options = start.OPTIONS
    crews = tuple(rank.value for rank in Rank if rank is not Rank.GREEN)
    assumptions = matchup.ASSUMPTIONS
    odds_questions = odds.QUESTIONS
    campaign = Mercenaries()
    builder = MechBuilder()
    bans = BANS
    bots = {"expert": AdvisedBot(advice.hint)}  # noqa: RUF012
    newcomer = Newcomer(mistakes=near_misses, kinds=(ORDERS,))

    def start(self, setup: Setup, house_rules: Values, options: Values, shelf: Shelf) -> Battle:
        return start.start(setup, house_rules, options, shelf)

    def numbers_in(self, state: object) -> HouseRules | None:
        return state.rules if isinstance(state, Battle | Company) else None

    def seats(self, state: Battle) -> tuple[Seat, ...]:
        return state.seats

    def turn(self, table: Table, state: Battle) -> Battle:
        return play_turn(table, state)

    def outcome(self, state: Battle) -> Outcome | None:
        return ending.outcome(state)

    def seen_by(self, state: Battle, seat: str) -> Battle:
        """Nothing is secret but sealed orders, and those never enter the state."""
        return state

    def view(self, sight: Battle, seat: str) -> View:
        return view.view(sight)

    def opening(self, state: Battle) -> Iterable[Line]:
        return narration.opening(state)

    def narrate(self, fact: Any, state: Battle, telling: Telling) -> Iterable[Line]:
        return narration.narrate(fact, state, telling)

    def tools(self, state: Battle) -> Iterable[Action[Battle]]:
        return referee.tools(state)

    def settle(self, table: Table, before: Battle, after: Battle) -> Battle:
        return referee.settle(table, before, after)

    def advise(self, sight: Battle, prompt: Prompt) -> Advice | None:
        return advice.advise(sight, prompt)

    def appraisal(self, state: Battle) -> Appraisal[Battle]:
        from dicehall.games.risus_mechs.strategy.appraisal import BattleAppraisal

        return BattleAppraisal(self, state)

    def chain(self, state: Battle, assumptions: Values) -> Chain[matchup.Situation]:
        return matchup.chain(state, assumptions)

    def strength(self, position: matchup.Situation, side: int) -> int:
        return matchup.strength(position, side)

    def roster(self) -> tuple[Listing, ...]:
        return roster.listings()

    def roster_under(self, house_rules: Values) -> tuple[Listing, ...]:
        return roster.listings(HouseRules.read(house_rules))

    def unit_options(self, entrant: Entrant, shelf: Shelf) -> tuple[Field, ...]:
        first, *others = roster.find(entrant, shelf, self.numbers_for(HouseRules, shelf))
        return () if others else (replace(roster.RANK, default=first.pilot.rank.value), roster.PILOT_NAME)

    def record_sheet(self, entrant: Entrant, shelf: Shelf) -> RecordSheet:
        rules = self.numbers_for(HouseRules, shelf)
        return roster.record_sheet(roster.find_one(entrant, shelf, rules), rules)

    def read_sheet(self, text: str) -> RecordSheet:
        return roster.record_sheet(roster.from_text(text))

    def convert(self, design: units.Design) -> dict[str, Any]:
        return conversion.design_figures(design)

    def design_sheet(self, design: units.Design) -> RecordSheet:
        return replace(
            roster.record_sheet(roster.from_design(design)), name=design.name, figures=self.convert(design)
        )


GAME = RisusMechs()
