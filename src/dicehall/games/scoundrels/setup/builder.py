"""Make a character step by step: who they are, their job, the rest of their points, and their grudge."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from dicehall.engine.display.events import say
from dicehall.engine.display.views import Card, Meter
from dicehall.engine.forms import fields
from dicehall.engine.forms.fields import Field, Values
from dicehall.engine.forms.prompts import Option
from dicehall.engine.play.rules import Action
from dicehall.engine.play.setup import MAX_NAME, unique_name
from dicehall.engine.play.table import Table
from dicehall.errors import BadInput
from dicehall.games.scoundrels.display import view
from dicehall.games.scoundrels.numbers import USUAL, HouseRules
from dicehall.games.scoundrels.party import DROID, THE_FORCE, Character, Cliche, Gadget, key
from dicehall.games.scoundrels.rules import advancement, creation
from dicehall.games.scoundrels.setup import joining, sheets
from dicehall.games.scoundrels.setup.sheets import Paper
from dicehall.kit.actions import short
from dicehall.kit.builder import Budget, Builder, ideas_help, name_field, step
from dicehall.kit.risus.cliches import MAX_CLICHES
from dicehall.names import slug
from dicehall.text import counted

_IDEAS = ("Crack Shot", "Card Sharp", "Tinkerer", "Light Sleeper", "Amateur Cook", "Born Optimist", "Haggler")
_REASON = "The Empire has a warrant out for me, and it has spelt my name right."
_CHANGE = ("Change something",)


@dataclass(frozen=True)
class CharacterDraft:
    character: Character
    finished: bool = False
    house_rules: HouseRules = USUAL
    ideas: tuple[str, ...] = ()

    @property
    def name(self) -> str:
        return self.character.name

    @property
    def done(self) -> bool:
        return self.finished

    @property
    def points_left(self) -> int:
        return self.house_rules.creation_points - creation.cost(self.house_rules, self.character)


class ScoundrelsBuilder(Builder[CharacterDraft]):
    id = "scoundrels-builder"
    title = "A new scoundrel"
    state_type = CharacterDraft
    heading = "Character"

    def begin(self) -> CharacterDraft:
        return CharacterDraft(Character("character", "", ()))

    def begin_under(self, house_rules: Values) -> CharacterDraft:
        numbers = HouseRules.read(house_rules)
        nobody = replace(self.begin().character, vitality=numbers.vitality, full_vitality=numbers.vitality)
        return CharacterDraft(nobody, house_rules=numbers)

    def suggesting(self, draft: CharacterDraft, ideas: tuple[str, ...]) -> CharacterDraft:
        return replace(draft, ideas=ideas)

    def write(self, draft: CharacterDraft) -> str:
        return sheets.write(Paper(draft.character))

    def budget(self, draft: CharacterDraft) -> Budget:
        return Budget(draft.points_left, draft.house_rules.creation_points)

    def card(self, draft: CharacterDraft) -> Card:
        return replace(view.full_card(Paper(draft.character)), title=draft.name or "Nobody yet")

    def meter(self, draft: CharacterDraft) -> Meter:
        return Meter("Points left", draft.points_left, draft.house_rules.creation_points)

    def status(self, draft: CharacterDraft) -> str:
        return f"{draft.points_left} of {draft.house_rules.creation_points} points left"

    def question(self, draft: CharacterDraft) -> str:
        return f"{counted(draft.points_left, 'point')} left" if draft.name else "Who are you?"

    def steps(self, draft: CharacterDraft) -> Iterator[Action[CharacterDraft]]:
        character, left = draft.character, draft.points_left
        if draft.name and left > 0:
            yield from _additions(draft)
        if character.job:
            why = character.reason or _REASON
            reason = fields.line("reason", "Why do you shun the Empire?", why, required=True)
            warning = f"{counted(left, 'point')} unspent." if left > 0 else ""
            yield step(
                Option("finish", "Finish", (reason,), warning=warning, ruling="job-and-reason"), _finish
            )
        for name in (cliche.name for cliche in character.cliches if cliche.name != DROID):
            yield step(Option(f"drop:{key(name)}", short(f"Take back {name}"), menu=_CHANGE), _drop, name)
        for place, gadget in enumerate(character.gadgets):
            id_ = f"drop-gadget:{place + 1}" if place else "drop-gadget"
            yield step(Option(id_, short(f"Take back {gadget.name}"), menu=_CHANGE), _drop_gadget, gadget)
        yield _identity(character, draft.house_rules.droid_level)

    def settle(self, table: Table, before: CharacterDraft, after: CharacterDraft) -> CharacterDraft:
        return _holding(after, after.character)


def _holding(draft: CharacterDraft, character: Character) -> CharacterDraft:
    rested = replace(
        character, force=character.level(THE_FORCE), vitality=min(character.vitality, character.full_vitality)
    )
    return CharacterDraft(rested, house_rules=draft.house_rules, ideas=draft.ideas)


def _identity(c: Character, droid_level: int) -> Action[CharacterDraft]:
    race_hint = "It changes the story, never the dice."
    form = (
        name_field(c.name or "Wren Calloway"),
        fields.line("race", "Race", c.race or "Human", longest=MAX_NAME, help=race_hint),
        fields.flag(
            "droid", "A droid", bool(c.level(DROID)), help=f"Droids get Droid ({droid_level}) for free."
        ),
    )
    return step(
        Option("identity", "Name and race", form, menu=_CHANGE if c.name else (), ruling="creation"),
        _identify,
    )


def _identify(draft: CharacterDraft, values: Values) -> CharacterDraft:
    race = values.text("race")
    droid = values.flag("droid") or "droid" in slug(race).split("-")
    cliches = tuple(cliche for cliche in draft.character.cliches if cliche.name != DROID)
    cliches += (Cliche(DROID, draft.house_rules.droid_level),) if droid else ()
    race = DROID if droid and race == "Human" else race
    return _holding(draft, replace(draft.character, name=values.text("name"), race=race, cliches=cliches))


def _additions(draft: CharacterDraft) -> Iterator[Action[CharacterDraft]]:
    character, left, numbers = draft.character, draft.points_left, draft.house_rules

    def level(usual: int) -> Field:
        most = min(left, numbers.creation_best)
        return fields.number("level", "Points in it", 1, most, min(usual, most))

    def name(question: str, usual: str, help: str = "") -> Field:
        return fields.line("name", question, usual, required=True, longest=MAX_NAME, help=help)

    if not character.job:
        job = (
            name("Your job", (*draft.ideas, "Smuggler")[0], ideas_help(draft.ideas)),
            level(numbers.creation_best),
        )
        yield Action(Option("job", "Choose a job", job, ruling="job-and-reason"), _add_cliche)
        return
    # Room is kept for The Force and for Droid.
    if sum(cliche.name not in creation.SPECIAL for cliche in character.cliches) < MAX_CLICHES - len(
        creation.SPECIAL
    ):
        idea = _unused((*draft.ideas, *_IDEAS, "Drifter"), character.cliches)
        yield Action(
            Option(
                "cliche",
                "Add a cliché",
                (name("A hobby, trait or trade", idea, ideas_help(draft.ideas)), level(3)),
            ),
            _add_cliche,
        )
    if not character.level(THE_FORCE):
        skill = "" if numbers.skill_cost == 1 else f"{numbers.skill_cost} "
        dice = counted(numbers.force_dice, "die", "dice")
        note = f"Sense with it, or spend a point for {dice} or {skill}for skill."
        yield Action(Option("force", "Add The Force", (level(2),), note, ruling="force-dice"), _add_cliche)
    if len(character.gadgets) < numbers.creation_gadgets:
        points = fields.number("points", "Points in it", 1, min(left, numbers.gadget_points))
        idea = _unused(("Lucky blaster",), character.gadgets)
        gadget = (name("Its name", idea), points, fields.flag("pet", "It is a pet"))
        dice = counted(numbers.gadget_dice, "die", "dice")
        note = f"Each point buys {dice}, added to a cliché whenever it would help."
        yield Action(Option("gadget", "Add a gadget or pet", gadget, note, ruling="gadgets"), _add_gadget)


def _unused(ideas: tuple[str, ...], held: Iterable[Cliche | Gadget]) -> str:
    """The first idea that is not taken, or else the last with a number."""
    taken = {slug(one.name) for one in held}
    return next((idea for idea in ideas if slug(idea) not in taken), unique_name(ideas[-1], taken)[1])


def _add_cliche(table: Table, draft: CharacterDraft, values: Values) -> CharacterDraft:
    name, level = sheets.proper(sheets.writable(values.text("name", THE_FORCE))), values.number("level")
    if name == DROID:
        raise BadInput("Droid comes free with being one. Say so under Name and race.")
    if name == THE_FORCE and not draft.character.job:
        raise BadInput("The Force is no job. Choose a job first, and add The Force next.")
    character = advancement.with_cliche(draft.character, Cliche(name, level))
    table.tell(say(f"{name} ({level}) costs {counted(level, 'point')}."))
    return _holding(draft, replace(character, job=character.job or name))


def _add_gadget(table: Table, draft: CharacterDraft, values: Values) -> CharacterDraft:
    name, points = sheets.writable(values.text("name")), values.number("points")
    gadget = Gadget(name, points * draft.house_rules.gadget_dice, values.flag("pet"))
    table.tell(say(f"{name} ({gadget.level}) costs {counted(points, 'point')}.", ruling="gadgets"))
    return _holding(draft, advancement.with_gadget(draft.character, gadget))


def _drop(draft: CharacterDraft, values: Values, name: str) -> CharacterDraft:
    c = draft.character
    cliches = tuple(cliche for cliche in c.cliches if cliche.name != name)
    return _holding(draft, replace(c, cliches=cliches, job="" if c.job == name else c.job))


def _drop_gadget(draft: CharacterDraft, values: Values, gadget: Gadget) -> CharacterDraft:
    kept = tuple(other for other in draft.character.gadgets if other != gadget)
    return _holding(draft, replace(draft.character, gadgets=kept))


def _finish(draft: CharacterDraft, values: Values) -> CharacterDraft:
    character = replace(draft.character, reason=values.text("reason"))
    joining.check_legal(sheets.read(sheets.write(Paper(character)), draft.house_rules), allowed=False)
    return replace(draft, character=character, finished=True)
