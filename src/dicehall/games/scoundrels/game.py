"""Scoundrels, as the engine sees it."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from dicehall import names
from dicehall.engine.display.events import Line, Telling, Tone, say
from dicehall.engine.display.views import Backdrop, Look, RecordSheet, View
from dicehall.engine.forms import fields
from dicehall.engine.forms.fields import Field, Values
from dicehall.engine.forms.prompts import Prompt
from dicehall.engine.odds.reports import Advice
from dicehall.engine.play.bots import RandomBot
from dicehall.engine.play.rules import Action, Outcome, Result
from dicehall.engine.play.seats import BOT, NOBODY, PERSON, REFEREE, Seat
from dicehall.engine.play.setup import MAX_NAME, Entrant, Setup
from dicehall.engine.play.shelf import Shelf
from dicehall.engine.play.table import Table
from dicehall.games.scoundrels import referee, upgrades
from dicehall.games.scoundrels.campaign.rules import ScoundrelsCampaign
from dicehall.games.scoundrels.campaign.state import GAME_ID, Saga
from dicehall.games.scoundrels.display import narration, view
from dicehall.games.scoundrels.numbers import USUAL, HouseRules
from dicehall.games.scoundrels.orders import downtime, seats
from dicehall.games.scoundrels.party import MAX_CHARACTERS, Party
from dicehall.games.scoundrels.rules import advancement, conditions, contests, turn
from dicehall.games.scoundrels.rules.trials import STAGE, story_of
from dicehall.games.scoundrels.setup import joining, sheets
from dicehall.games.scoundrels.setup.builder import ScoundrelsBuilder
from dicehall.games.scoundrels.setup.script import read_script
from dicehall.games.scoundrels.setup.sheets import Paper
from dicehall.games.scoundrels.state import Scene, Story
from dicehall.games.scoundrels.strategy import odds, tactics
from dicehall.kit.actions import on_part, under
from dicehall.kit.adventure.starting import cast_for, walk_for
from dicehall.kit.game import Game, Listing
from dicehall.text import counted, shortened


class Scoundrels(Game[Scene]):
    id = GAME_ID
    title = "Scoundrels"
    summary = "Good-hearted rogues dodge the Empire: a role-playing table with The Force and a ledger."
    credit = "An unnamed play-by-post referee’s Star Wars house rules for Risus, by S. John Ross."
    look = Look("#4338a8", "#f5d35c", backdrop=Backdrop.STARS)
    state_type = Scene
    state_version = 2
    scene = True
    turn_limit = None
    has_sides = False
    side_help = 'Characters by name or file, with commas between them: "Odile Brask, Pliers:bot".'
    bots = {"expert": tactics.ExpertBot(), "plain": tactics.PlainBot(), "random": RandomBot()}  # noqa: RUF012
    numbers = HouseRules
    options = (fields.flag("allow", "Allow characters who break the rules of creation", extra=True),)
    odds_questions = odds.QUESTIONS
    campaign = ScoundrelsCampaign()
    builder = ScoundrelsBuilder()
    stage = STAGE
    npc_form = referee.NPC_FORM

    def start(self, setup: Setup, house_rules: Values, options: Values, shelf: Shelf) -> Scene:
        walk = walk_for(STAGE, setup)
        named = cast_for(walk, (*setup.cast, *(entrant for side in setup.sides for entrant in side.units)))
        numbers = HouseRules.read(house_rules)
        party = Party.under(numbers)
        allowed = []
        for entrant in named or map(Entrant, sheets.ready()):
            paper = _paper(entrant, shelf, numbers)
            crew = {"crew": entrant.crew} if entrant.crew else {}
            said = fields.fill(self.unit_options(entrant, shelf), {**entrant.options, **crew}, "option")
            joining.check_legal(paper, options.flag("allow") or said.flag("allow"))
            allowed += [paper.complaint] if paper.faults else []
            player = shortened(entrant.seat, MAX_NAME)
            seat = f"player-{names.slug(player)}" if player else ""
            party = conditions.enlist(party, paper, seat, player, said.text("crew") == "bot")
        story = story_of(walk, numbers) if walk else Story(read_script(setup.script, numbers))
        return Scene(setup.title or "A scene", advancement.open_session(party), story, allowed=tuple(allowed))

    def numbers_in(self, state: object) -> HouseRules | None:
        return state.party.rules_in_force if isinstance(state, Scene | Saga) else None

    def unit_options(self, entrant: Entrant, shelf: Shelf) -> tuple[Field, ...]:
        return fields.pick("crew", "Player", {"person": "A person", "bot": "A bot"}), joining.ALLOW

    def roster(self) -> tuple[Listing, ...]:
        return tuple(
            Listing(name, ", ".join(f"{cliche.name} ({cliche.level})" for cliche in paper.character.cliches))
            for name, paper in sheets.ready().items()
        )

    def record_sheet(self, entrant: Entrant, shelf: Shelf) -> RecordSheet:
        return view.record_sheet(_paper(entrant, shelf))

    def read_sheet(self, text: str) -> RecordSheet:
        return view.record_sheet(sheets.read(text))

    def seats(self, state: Scene) -> tuple[Seat, ...]:
        seats: dict[str, Seat] = {}
        for c in state.party.present:
            seats.setdefault(c.seat, Seat(c.seat, c.player or c.name, 0, BOT if c.bot else PERSON))
        if len(state.party.characters) < MAX_CHARACTERS:
            seats.setdefault(state.open_seat, Seat(state.open_seat, "A newcomer", 0, NOBODY))
        return tuple(seats.values())

    def opening(self, state: Scene) -> Iterator[Line]:
        if state.intro:
            yield say(state.intro, Tone.STORY)
        yield from map(joining.leave_given, state.allowed)
        yield say(f"Game session {state.party.session} is open.", Tone.QUIET, "roll-first")

    def narrate(self, fact: narration.Judged, state: Scene, telling: Telling) -> Iterator[Line]:
        return narration.narrate(fact, telling)

    def turn(self, table: Table, state: Scene) -> Scene:
        return turn.play_turn(table, state)

    def outcome(self, state: Scene) -> Outcome | None:
        if not state.ended:
            return None
        story = state.story
        if story.walk and story.walk.reached:
            return story.walk.reached.outcome
        tally = f", with {story.won} of {counted(story.won + story.lost, 'beat')} won" if story.at else ""
        how = "" if not story.told else " in victory" if story.won >= story.lost else " in defeat"
        return Outcome(Result.DRAW, f"The scene ends{how}{tally}.")

    def seen_by(self, state: Scene, seat: str) -> Scene:
        return view.seen_by(state, seat)

    def view(self, sight: Scene, seat: str) -> View:
        return view.draw(sight, seat)

    def tools(self, state: Scene) -> Iterator[Action[Scene]]:
        yield from (under(action, seats.NEWCOMERS) for action in joining.entrances(state, REFEREE, True))
        own = (*referee.comings_and_goings(state.party), *downtime.corrections(state.party))
        yield from map(_tidied, (*on_part("party", own), *referee.adventuring(state, refereeing=True)))

    def settle(self, table: Table, before: Scene, after: Scene) -> Scene:
        return contests.tidy(table, replace(after, party=conditions.settle(before.party, after.party)))

    def advise(self, sight: Scene, prompt: Prompt) -> Advice | None:
        return tactics.advise(sight, prompt)

    def upgrade(self, stored: Any, version: int) -> Any:
        return upgrades.scene(stored)


def _paper(entrant: Entrant, shelf: Shelf, numbers: HouseRules = USUAL) -> Paper:
    shelf = shelf.seen_by(entrant)
    if entrant.sheet:
        paper = sheets.read(entrant.sheet, numbers, entrant.name)
    else:
        paper = sheets.find(entrant.unit, shelf, numbers)
    return replace(paper, character=replace(paper.character, name=entrant.name or paper.character.name))


def _tidied(tool: Action[Scene]) -> Action[Scene]:
    return Action(
        tool.option, lambda table, scene, values: contests.tidy(table, tool.use(table, scene, values))
    )


GAME = Scoundrels()
