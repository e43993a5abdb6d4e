"""After an adventure: what happened to whom, and the all-evens roll for each challenged cliché."""

from dataclasses import dataclass, replace

from dicehall.engine.display.events import Line, Telling, Tone, say
from dicehall.engine.forms import fields
from dicehall.engine.forms.fields import Values
from dicehall.engine.forms.prompts import Option, menu, yes_no
from dicehall.engine.odds.reports import percent
from dicehall.engine.play.rules import Launch, Outcome, Result
from dicehall.engine.play.seats import PLAYERS, REFEREE
from dicehall.engine.play.table import Table
from dicehall.errors import BadInput
from dicehall.games.risus.campaign.state import Chronicle, PlayedAdventure, Returned
from dicehall.games.risus.display import wording
from dicehall.games.risus.numbers import HouseRules
from dicehall.games.risus.rules.combat import FATE_WORDS, cleared
from dicehall.games.risus.rules.lineup import with_skill
from dicehall.games.risus.state import Character, Fate, Kit, Scene, Skill
from dicehall.kit.actions import short
from dicehall.kit.risus import rules
from dicehall.kit.risus.cliches import MAX_CLICHES, MAX_NAME, Cliche, checked_together, read_cliches

_COMBAT_RESULTS = {Result.WIN: "won.", Result.LOSS: "lost.", Result.DRAW: "drawn."}


@dataclass(frozen=True)
class AdvancementRoll:
    character: Character
    cliche: Cliche
    earned: bool

    def line(self, telling: Telling) -> Line:
        rolls = f"{self.character.name} rolls {self.cliche}"
        if self.earned:
            return say(f"{rolls}: all even!", Tone.GOOD, "advancement")
        evens = telling.last(self.character.id).total
        return say(f"{rolls}: {evens} of {self.cliche.dice} even, so no gain.", Tone.QUIET, "advancement")


def was_sent(member: Character, scene: Scene) -> bool:
    """A foe may have the name of a member who stayed at home."""
    return any(one.id == member.id and not one.npc and one not in scene.side(1) for one in scene.cast)


def report(chronicle: Chronicle, sent: Launch[Scene], ended: Scene, outcome: Outcome) -> Returned:
    """Only those who set out come home. One whom the referee removed comes home as they left."""
    went, ended = [one for one in chronicle.members if was_sent(one, sent.state)], cleared(ended)
    back = tuple(_home(ended[one.id]) if one.id in ended else one for one in went)
    result = _COMBAT_RESULTS[outcome.result] if sent.state.one_combat else "played."
    if ended.walk and (reached := ended.walk.reached):
        result = f"it ended in “{reached.title}”."
    return Returned(len(chronicle.history) + 1, sent.title, back, result)


def _home(one: Character) -> Character:
    skills = tuple(replace(skill, kit=Kit.PROPER_TOOLS) for skill in one.skills)
    return replace(one, seat=PLAYERS, skills=skills, hidden=False)


def debrief(table: Table, chronicle: Chronicle, returned: Returned) -> tuple[Chronicle, PlayedAdventure]:
    table.tell(say(f"{returned.title}: {returned.result}", Tone.STORY))
    party, gains = returned.characters, list[str]()
    chronicle = chronicle.with_members(*party)
    for one in party:
        table.show(chronicle)
        table.tell(say(_condition(one), Tone.GRAVE if one.fate is Fate.KILLED else Tone.PLAIN))
        if one.fate is not Fate.KILLED:
            one, gained = _advance(table, one, chronicle.house_rules)
            gains += gained
            table.tell(say(f"{one.name}'s best hope of a new die: {prospect(one)}.", Tone.QUIET))
        chronicle = chronicle.with_members(
            replace(one, skills=tuple(replace(s, challenged=False) for s in one.skills))
        )
    ids, names = tuple(one.id for one in party), tuple(one.name for one in party)
    return chronicle, PlayedAdventure(
        returned.number, returned.title, ids, names, returned.result, tuple(gains)
    )


def prospect(one: Character) -> str:
    """The cliché that is likeliest to advance when it is next challenged."""
    skill = min(one.skills, key=lambda skill: skill.full)
    return f"{skill.name}, {percent(rules.advancement_chance(skill.full))} if challenged"


def _condition(one: Character) -> str:
    if one.fate is Fate.KILLED:
        return f"{one.name} was killed."
    worn = ", ".join(
        f"{skill.name} {skill.dice} of {skill.full}" for skill in one.skills if skill.dice < skill.full
    )
    state = f"is down to {worn}" if worn else "is unhurt"
    fate = f" was {FATE_WORDS[one.fate]}, and" if one.fate in FATE_WORDS else ""
    return f"{one.name}{fate} {state}." + (f" Their fate: {one.fate_words}" if one.fate_words else "")


def _advance(table: Table, one: Character, numbers: HouseRules) -> tuple[Character, list[str]]:
    gains = []
    for skill in one.skills:
        if not skill.challenged:
            continue
        whole = replace(skill.cliche, dice=skill.full)
        earned = rules.advances(table, one, skill.name, skill.full, skill.sides)
        table.tell(AdvancementRoll(one, whole, earned))
        if not earned:
            continue
        if name := _new_cliche(table, one, skill, numbers):
            new = Skill(name, numbers.advance_dice, numbers.advance_dice)
            one, gain = replace(one, skills=(*one.skills, new)), str(new.cliche)
        elif not (rise := _rise(skill, numbers)):
            table.tell(say(f"{skill.name} can rise no higher.", Tone.QUIET, "advancement"))
            continue
        else:
            one = with_skill(one, skill.name, full=skill.full + rise, dice=skill.dice + rise)
            gain = str(replace(whole, dice=skill.full + rise))
        table.tell(say(f"{one.name} now has {gain}.", Tone.GOOD, "advancement"))
        gains.append(f"{one.name}: {gain}")
    return one, gains


def _rise(skill: Skill, numbers: HouseRules) -> int:
    """As many of the dice earned as the cliché has room for."""
    return max(0, min(numbers.advance_dice, numbers.best_rating - skill.full))


def _new_cliche(table: Table, one: Character, skill: Skill, numbers: HouseRules) -> str:
    """The new cliché that the die starts, if the player wants one and the referee agrees."""
    if len(one.skills) >= MAX_CLICHES:
        return ""
    dice, rise = numbers.advance_dice, _rise(skill, numbers)

    def read(values: Values) -> str:
        new, *others = read_cliches(f"{values.text('name')} ({dice})")
        if others:
            raise BadInput(f"Give just the new cliché's name: it starts with {wording.dice(dice)}.")
        return checked_together((*one.sheet.cliches, new))[-1].name

    name_field = fields.line("name", "New cliché", required=True, longest=MAX_NAME)
    keep = f"Raise {skill.name} to {skill.full + rise}" if rise else f"Let it go: {skill.name} is at its best"
    entries = {
        Option("raise", short(keep)): lambda _: "",
        Option("new", f"Start a new cliché at {dice}", (name_field,), "The referee must agree."): read,
    }
    name = table.ask(
        menu(PLAYERS, "advance", f"{one.name} has earned {wording.dice(dice)}", entries, unit=one.id)
    )
    if not name:
        return ""
    if table.ask(
        yes_no(REFEREE, "new-cliche", f"May {one.name} start {name} ({dice})?", default=True, unit=one.id)
    ):
        return name
    table.tell(say(f"The referee does not allow {name}.", Tone.REFEREE, "advancement"))
    return ""
