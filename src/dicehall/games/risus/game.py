"""Risus, wired to the engine."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from dicehall.engine.display.events import Line, Telling
from dicehall.engine.display.views import Look, RecordSheet, View
from dicehall.engine.forms.fields import Field, Values
from dicehall.engine.forms.prompts import Prompt
from dicehall.engine.odds.appraisal import Appraisal
from dicehall.engine.odds.chain import Chain
from dicehall.engine.odds.reports import Advice
from dicehall.engine.odds.simulation import Simulator
from dicehall.engine.play.bots import Bot, RandomBot
from dicehall.engine.play.rules import Action, Outcome
from dicehall.engine.play.seats import Seat
from dicehall.engine.play.setup import Entrant, Setup
from dicehall.engine.play.shelf import Shelf
from dicehall.engine.play.table import Table
from dicehall.games.risus import referee
from dicehall.games.risus.campaign.rules import RisusCampaign
from dicehall.games.risus.display import narration, view
from dicehall.games.risus.numbers import HouseRules
from dicehall.games.risus.rules import turn
from dicehall.games.risus.rules.trials import STAGE
from dicehall.games.risus.setup import roster, start
from dicehall.games.risus.setup.builder import RisusBuilder
from dicehall.games.risus.state import Scene, seen_by
from dicehall.games.risus.strategy import expert, matchup, odds
from dicehall.games.risus.strategy.simulator import simulator
from dicehall.games.risus.strategy.tactics import NEWCOMER, PlainBot
from dicehall.kit.bans import Ban
from dicehall.kit.game import Game, Listing
from dicehall.kit.risus.sheet import read_sheet


class Risus(Game[Scene]):
    id = "risus"
    title = "Risus"
    summary = "The Anything RPG: a character is a handful of clichés, and anything can be a combat."
    credit = "Risus: The Anything RPG, by S. John Ross"
    side_help = (
        'A character\'s clichés, name or sheet, with + between teammates: "Viking (4), Poet (2) + Cook (3)"'
    )
    look = Look("#7a2e9d", "#d3a4f0")
    state_type = Scene
    scene = True
    turn_limit = None
    numbers = HouseRules
    options = start.OPTIONS
    assumptions = odds.ASSUMPTIONS
    odds_questions = odds.QUESTIONS
    campaign = RisusCampaign()
    builder = RisusBuilder()
    stage = STAGE
    npc_form = referee.NPC_FORM
    bans = (Ban("pumps", "never pumps", fields=("pump",)),)
    bots: Mapping[str, Bot[Scene]] = {
        "expert": expert.ExpertBot(),
        "plain": PlainBot(),
        "random": RandomBot(),
    }
    newcomer = NEWCOMER

    def start(self, setup: Setup, house_rules: Values, options: Values, shelf: Shelf) -> Scene:
        return start.start(setup, HouseRules.read(house_rules), options, shelf)

    def read_side(self, text: str) -> tuple[Entrant, ...]:
        return roster.read_side(text)

    def write_side(self, entrants: Sequence[Entrant]) -> str:
        return " + ".join(f"{one.unit}: {one.crew}" if one.crew else one.unit for one in entrants)

    def recruits(self, against: Sequence[Entrant], shelf: Shelf) -> tuple[Entrant, ...]:
        ratings = (f"{dice}{die}" for die in ("", "d8", "d10", "d12") for dice in range(2, 7))
        return (
            *super().recruits(against, shelf),
            *(Entrant(f"Rival ({rating})") for rating in ("1", *ratings)),
        )

    def unit_options(self, entrant: Entrant, shelf: Shelf) -> tuple[Field, ...]:
        return start.unit_options(roster.character_of(roster.sheet_of(entrant, shelf), "", ()))

    def roster(self) -> tuple[Listing, ...]:
        return tuple(Listing(e.sheet.name, ", ".join(map(str, e.sheet.cliches))) for e in roster.roster())

    def record_sheet(self, entrant: Entrant, shelf: Shelf) -> RecordSheet:
        return view.record_sheet(roster.sheet_of(entrant, shelf))

    def read_sheet(self, text: str) -> RecordSheet:
        return view.record_sheet(read_sheet(text))

    def seats(self, state: Scene) -> tuple[Seat, ...]:
        return state.seats

    def opening(self, state: Scene) -> Iterable[Line]:
        return start.first_lines(state)

    def turn(self, table: Table, state: Scene) -> Scene:
        return turn.play_turn(table, state)

    def outcome(self, state: Scene) -> Outcome | None:
        return state.ending

    def seen_by(self, state: Scene, seat: str) -> Scene:
        return seen_by(state, seat)

    def view(self, sight: Scene, seat: str) -> View:
        return view.view(sight)

    def narrate(self, fact: Any, state: Scene, telling: Telling) -> Iterable[Line]:
        return narration.narrate(fact, state, telling)

    def tools(self, state: Scene) -> Iterable[Action[Scene]]:
        return turn.tools(state)

    def settle(self, table: Table, before: Scene, after: Scene) -> Scene:
        return turn.tidy(table, referee.settle(before, after))

    def advise(self, sight: Scene, prompt: Prompt) -> Advice | None:
        return expert.advise(sight, prompt)

    def appraisal(self, state: Scene) -> Appraisal[Scene] | None:
        from dicehall.games.risus.strategy.appraisal import appraisal

        return appraisal(self, state)

    def chain(self, state: Scene, assumptions: Values) -> Chain[Any] | None:
        return odds.chain(state, assumptions)

    def strength(self, position: matchup.Matchup, side: int) -> int:
        return matchup.strength(position.second if side else position.first)

    def simulator(self, state: Scene, assumptions: Values) -> Simulator | None:
        chain = odds.chain(state, assumptions)
        return simulator(chain.start) if chain else None


GAME = Risus()
