"""Wires the parts of the game together."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from dicehall import units
from dicehall.engine.display.events import Line, Telling
from dicehall.engine.display.views import Backdrop, Look, RecordSheet, View
from dicehall.engine.forms import fields
from dicehall.engine.forms.fields import Field, Values
from dicehall.engine.forms.prompts import Prompt
from dicehall.engine.odds.appraisal import Appraisal
from dicehall.engine.odds.chain import Chain
from dicehall.engine.odds.reports import Advice
from dicehall.engine.odds.simulation import Foregone, Matchmaker, Simulator
from dicehall.engine.play.rules import Action, Outcome
from dicehall.engine.play.seats import Seat
from dicehall.engine.play.setup import Entrant, Setup
from dicehall.engine.play.shelf import Shelf
from dicehall.engine.play.table import Table
from dicehall.games.tnt_mecha import referee
from dicehall.games.tnt_mecha.career.rules import FrontCareer
from dicehall.games.tnt_mecha.display import narration, view
from dicehall.games.tnt_mecha.numbers import HouseRules
from dicehall.games.tnt_mecha.orders.phases import play_turn
from dicehall.games.tnt_mecha.orders.standing import without_standing
from dicehall.games.tnt_mecha.rules import ending
from dicehall.games.tnt_mecha.setup import conversion, start
from dicehall.games.tnt_mecha.setup.builder import MechBuilder
from dicehall.games.tnt_mecha.setup.crews import CREW
from dicehall.games.tnt_mecha.state import Battle
from dicehall.games.tnt_mecha.strategy import advice, kernel, matchup, odds
from dicehall.games.tnt_mecha.strategy.bans import BANS
from dicehall.games.tnt_mecha.strategy.bots import NEWCOMER, TacticBot
from dicehall.games.tnt_mecha.strategy.expert import Expert
from dicehall.games.tnt_mecha.strategy.patience import PatientBot
from dicehall.games.tnt_mecha.strategy.studies import ReadableSimulator
from dicehall.games.tnt_mecha.strategy.tactics import TACTICS
from dicehall.kit.game import Listing
from dicehall.kit.mechs import MechGame

_EXPERT = Expert()
_CHARGE, _STEADY = TacticBot(TACTICS["charge"]), TacticBot(TACTICS["steady"])
_NO_NUMBA = "Without Numba, battles are simulated far slower here, and the expert solves only duels."


class TntMecha(MechGame[Battle]):
    id = "tnt-mecha"
    title = start.TITLE
    summary = "Lumbering 'Mechs on a line of range bands, where everything rides on one-shot missiles."
    credit = "Mecha in Tunnels & Trolls, from Jeffro's blog"
    look = Look("#17663a", "#6ee7a0", backdrop=Backdrop.RADAR)
    side_help = "'Mechs with commas between, each with any gunnery/piloting or rank: Atlas:2/1, Orion:elite"
    state_type = Battle
    open_when_over = True
    turn_limit: int = 100
    campaign = FrontCareer()
    builder = MechBuilder()
    odds_questions = odds.QUESTIONS
    numbers = HouseRules
    options = start.OPTIONS
    crews = ("1/0", "1/1", "2/1", "2/2", "3/3")
    assumptions = matchup.ASSUMPTIONS
    bots = {"expert": PatientBot(_EXPERT), "plain": _CHARGE, "charge": _CHARGE, "steady": _STEADY}  # noqa: RUF012
    tactics = {"sit": TacticBot(TACTICS["sit"])}  # noqa: RUF012
    newcomer = NEWCOMER
    bans = BANS

    def start(self, setup: Setup, house_rules: Values, options: Values, shelf: Shelf) -> Battle:
        return start.start(setup, house_rules, options, shelf)

    def unit_options(self, entrant: Entrant, shelf: Shelf) -> tuple[Field, ...]:
        return (CREW,)

    def roster(self) -> tuple[Listing, ...]:
        return self.roster_under(Values())

    def roster_under(self, house_rules: Values) -> tuple[Listing, ...]:
        rules = HouseRules.read(house_rules)
        designs = (*units.roster(), *rules.altered.added)
        return tuple(Listing(design.chassis, view.summary(design, rules)) for design in designs)

    def convert(self, design: units.Design) -> dict[str, Any]:
        return conversion.figures(design)

    def design_sheet(self, design: units.Design) -> RecordSheet:
        return view.design_sheet(design)

    def record_sheet(self, entrant: Entrant, shelf: Shelf) -> RecordSheet:
        rules = self.numbers_for(HouseRules, shelf)
        return view.design_sheet(start.crewed_designs(entrant, shelf, rules)[0], rules)

    def read_sheet(self, text: str) -> RecordSheet:
        return view.design_sheet(units.from_toml(text))

    def seats(self, state: Battle) -> tuple[Seat, ...]:
        return state.seats

    def turn(self, table: Table, state: Battle) -> Battle:
        return play_turn(table, state)

    def outcome(self, state: Battle) -> Outcome | None:
        return ending.outcome(state)

    def seen_by(self, state: Battle, seat: str) -> Battle:
        return without_standing(state, but_for=seat)

    def view(self, sight: Battle, seat: str) -> View:
        return view.view(sight)

    def opening(self, state: Battle) -> Iterable[Line]:
        return narration.opening(state)

    def narrate(self, fact: Any, state: Battle, telling: Telling) -> Iterable[Line]:
        return narration.narrate(fact, telling)

    def tools(self, state: Battle) -> Iterable[Action[Battle]]:
        return referee.tools(state)

    def settle(self, table: Table, before: Battle, after: Battle) -> Battle:
        return referee.settle(table, before, after)

    def advise(self, sight: Battle, prompt: Prompt) -> Advice | None:
        advised = advice.advise(_EXPERT, sight, prompt)
        if advised and not (kernel.usable() or _EXPERT.solves(sight)):
            return replace(advised, why=f"{advised.why} (A rule of thumb, since Numba is missing here.)")
        return advised

    def appraisal(self, state: Battle) -> Appraisal[Battle]:
        from dicehall.games.tnt_mecha.strategy.appraisal import BattleAppraisal

        return BattleAppraisal(self, state)

    def chain(self, state: Battle, assumptions: Values) -> Chain[Battle]:
        return matchup.chain(state, assumptions)

    def handicap(self) -> str:
        return "" if kernel.usable() else _NO_NUMBA

    def simulator(self, state: Battle, assumptions: Values) -> Simulator | None:
        if result := ending.result(state):
            return Foregone(result)
        if kernel.usable():
            from dicehall.games.tnt_mecha.strategy.kernel.simulator import simulator_for

            if compiled := simulator_for(state, matchup.tactic_names(assumptions), self.turn_limit):
                return compiled
        return ReadableSimulator(self.chain(state, assumptions), self.turn_limit)

    def contest(self, state: Battle, first: str, second: str) -> Simulator | None:
        if not TACTICS.keys() >= {first, second}:
            return None
        return self.simulator(state, matchup.assuming(first, second))

    def matchmaker(self, setup: Setup, assumptions: Values, shelf: Shelf) -> Matchmaker | None:
        if not kernel.usable():
            return None
        from dicehall.games.tnt_mecha.strategy.kernel.matchmaker import KernelMatchmaker

        house_rules = HouseRules.read(self.checked_rules(setup.rules))
        options, tactics = (
            fields.fill(self.options, setup.options, "option"),
            matchup.tactic_names(assumptions),
        )
        if options.flag("command-posts"):
            return None
        return KernelMatchmaker(house_rules, options.number("distance"), tactics, self.turn_limit, shelf)


GAME = TntMecha()
