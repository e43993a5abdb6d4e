"""Each seat's form: who is awaited, and what each may do."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cached_property, partial

from dicehall.engine.display.events import Tone, say
from dicehall.engine.forms.fields import Values
from dicehall.engine.forms.prompts import Option, Question
from dicehall.engine.play.rules import Action
from dicehall.engine.play.seats import REFEREE
from dicehall.engine.play.table import Table
from dicehall.games.scoundrels import referee
from dicehall.games.scoundrels.orders import downtime, questions
from dicehall.games.scoundrels.orders.choices import Choices
from dicehall.games.scoundrels.party import Character, Party
from dicehall.games.scoundrels.rules import advancement, story
from dicehall.games.scoundrels.setup import joining
from dicehall.games.scoundrels.state import Scene, Who
from dicehall.games.scoundrels.strategy import plans
from dicehall.kit.actions import form, on_part, under
from dicehall.kit.adventure import view as adventure
from dicehall.text import counted

ACT, SPEND, JOIN, RUN = "act", "spend", "join", "run"
KEEP = "keep-points"
AS_REFEREE = "Do the referee’s part"
NEWCOMERS = "Bring in a character"

ROLLS_LEFT_TO_BOTS = 12
"""Free play with no person at the table closes after so many rolls."""

_Form = Question[Callable[[], Scene]]


class Forms:
    """The forms of one turn."""

    def __init__(self, table: Table, scene: Scene) -> None:
        self.table, self.scene, self.party = table, scene, scene.party
        self.refereed = table.is_person(REFEREE)
        self.people = [character for character in self.party.present if table.is_person(character.seat)]
        self.choices = Choices(scene, self.people)
        self.rollers = self._rollers()
        self.steps = list(self._next_steps())
        # With no referee a person decides whether play goes on, but nobody need turn the script's pages.
        by_players = self.people and not (self.refereed or scene.applicants or story.ready_to_go_on(scene))
        self.host = self.people[0] if by_players else None

    def __iter__(self) -> Iterator[_Form]:
        forms = [*map(self._player, self.party.present), self._newcomer(), self._referee()]
        return (question for question in forms if question.options)

    def _rollers(self) -> list[Character]:
        """Whom the beat waits for. People take turns at the beats that need one roll."""
        if (walk := self.scene.story.walk) and self.choices.offers:
            choosers = self.people or self.party.present
            return [choosers[(walk.stops - 1) % len(choosers)]]
        beat, able = self.scene.story.beat, story.to_roll(self.scene)
        if not (beat and able and beat.who is Who.ONE):
            return able
        people = [character for character in able if character in self.people]
        handed = [character for character in able if character.id == self.scene.story.lead]
        played = self.scene.story.won + self.scene.story.lost + len(self.scene.story.rolls)
        return handed or [people[played % len(people)] if people else plans.likeliest(self.scene, able)]

    def _is_spending(self, character: Character) -> bool:
        party = self.party
        cheapest_new = min(party.house_rules.new_cliche_cost, party.house_rules.new_gadget_cost)
        can_buy = party.points(character.id) >= cheapest_new
        return character.spending and bool(can_buy or advancement.best_raise(party, character))

    def _next_steps(self) -> Iterator[Action[Scene]]:
        """What the scene waits for the referee to choose between, if anything. The default is first."""
        scene, party = self.scene, self.party
        yield from joining.applications(scene)
        calendar = {action.option.id: action for action in referee.calendar(scene)}
        alone = not (self.people or self.refereed or scene.story.unfinished)
        played_out = alone and party.rolls - scene.rolls_before >= ROLLS_LEFT_TO_BOTS
        if story.ready_to_go_on(scene):
            yield referee.going_on(scene)
        elif party.in_session and (scene.story.told or played_out) and not scene.calls:
            yield from (calendar[downtime.CLOSE], calendar[referee.END_SCENE])
        elif not party.in_session and not any(map(self._is_spending, party.present)):
            ways = [calendar[referee.OPEN], calendar[referee.END_SCENE]]
            yield from ways if scene.story.unfinished else reversed(ways)

    @cached_property
    def _referees_part(self) -> list[Action[Scene]]:
        actions = (*referee.running(self.scene), *referee.adventuring(self.scene, self.refereed))
        return [action if self.refereed else under(action, AS_REFEREE) for action in actions]

    def _running(self, first: list[Action[Scene]]) -> list[Action[Scene]]:
        ids = {action.option.id for action in first}
        return [action for action in self._referees_part if action.option.id not in ids]

    def _player(self, character: Character) -> _Form:
        scene, person = self.scene, character in self.people
        if self.party.in_session:
            kind, (title, actions, default) = ACT, self._acting(character)
            awaited = character in self.rollers or any(call.who == character.id for call in scene.calls)
        else:
            kind, (title, actions, default) = SPEND, self._spending(character)
            awaited = self._is_spending(character)
        steps = self.steps if character is self.host else []
        if steps:
            title, default, awaited = f"{character.name}: what now?", steps[0].option.id, True
            actions = [*steps, *actions]
        if person:
            entrances = joining.entrances(scene, character.seat, not self.refereed)
            actions += [under(action, NEWCOMERS) for action in entrances]
            actions += [] if self.refereed else self._running(steps)
        details = {"unit": character.id, "default": default, "awaited": awaited}
        if self.choices.offers and scene.story.walk:
            details["note"] = adventure.reminder(scene.story.walk)
        return form(self.table, scene, character.seat, kind, title, actions, **details)

    def _acting(self, character: Character) -> tuple[str, list[Action[Scene]], str]:
        scene, party = self.scene, self.party
        offers = plans.offers(scene, character)
        free = list(questions.free_rolls(party, character, self.refereed))
        chooses = character in self.people or character in self.rollers
        if not offers and chooses and self.choices.offers and scene.story.walk:
            actions, usual_choice = self.choices.open_to(character)
            actions += [under(action, "Roll for something else") for action in free]
            return f"{character.name}: {adventure.question(scene.story.walk)}", actions, usual_choice
        if not offers:
            title = "roll whenever you like" if character.in_action else "out of action until rested"
            tucked = scene.story.unfinished or (self.steps and character is self.host)
            return (
                f"{character.name}: {title}",
                [under(a, "Roll a cliché") for a in free] if tucked else free,
                "",
            )
        actions = [questions.offered_roll(party, character, offer) for offer in offers]
        if character in self.people:
            actions += questions.hand_over(scene, character)
        actions += [under(action, "Roll for something else") for action in free]
        usual, beat = plans.plain_offer(party.house_rules, character, offers), scene.story.beat
        title = f"{beat.title}. What do you do?" if beat and not usual.call else "you owe a roll"
        return f"{character.name}: {title}", actions, usual.id

    def _spending(self, character: Character) -> tuple[str, list[Action[Scene]], str]:
        party = self.party
        actions: list[Action[Party]] = list(downtime.purchases(party, character))
        default = ""
        if self._is_spending(character):
            actions.append(Action(Option(KEEP, "Keep the points for later"), partial(_keep, character)))
            actions.sort(key=lambda action: action.option.menu)
            best = advancement.best_raise(party, character)
            default = downtime.raise_id(character, best) if best and character not in self.people else KEEP
        else:
            actions = [under(action, "Spend points") for action in actions]
        title = f"{character.name} has {counted(party.points(character.id), 'general point')}. Spend any?"
        return title, list(on_part("party", actions)), default

    def _newcomer(self) -> _Form:
        seat = self.scene.open_seat
        actions = joining.entrances(self.scene, seat, not self.refereed) if self.table.is_person(seat) else ()
        return form(self.table, self.scene, seat, JOIN, "Join the scene", actions, awaited=False)

    def _referee(self) -> _Form:
        actions = [] if self.host else list(self.steps)
        awaited = bool(actions)
        if self.refereed:
            actions += [*self._running(self.steps), referee.hidden_roll(self.party.house_rules)]
        title = "Referee: the table is waiting for you" if awaited else "Referee: run the scene"
        return form(self.table, self.scene, REFEREE, RUN, title, actions, awaited=awaited)


def _keep(character: Character, table: Table, party: Party, values: Values) -> Party:
    table.tell(say(f"{character.name} keeps the points for later.", Tone.QUIET, "carrying-over"))
    return party.with_character(replace(character, spending=False))
