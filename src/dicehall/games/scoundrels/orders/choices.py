"""The options that make a gamebook's choices."""

from collections.abc import Collection, Iterator
from dataclasses import replace

from dicehall.engine.forms import fields
from dicehall.engine.forms.fields import Values
from dicehall.engine.odds.reports import percent
from dicehall.engine.play.rules import Action
from dicehall.engine.play.table import Table
from dicehall.games.scoundrels.orders import questions
from dicehall.games.scoundrels.party import Character
from dicehall.games.scoundrels.rules import trials
from dicehall.games.scoundrels.state import Scene, Who
from dicehall.games.scoundrels.strategy import plans
from dicehall.kit.actions import short
from dicehall.kit.adventure import walk as walks
from dicehall.kit.adventure.state import Offer, Roller
from dicehall.text import counted

ROLLER = "roller"


class Choices:
    """Those of one turn. The chances are worked out once, for all the seats."""

    def __init__(self, scene: Scene, people: Collection[Character]) -> None:
        self.people = people
        self.offers = scene.story.choices if scene.party.in_session else ()
        self._staged = {offer: trials.staged(scene, offer) for offer in self.offers if offer.trial}
        self._chances = {offer: trials.chances(staged) for offer, staged in self._staged.items()}

    def open_to(self, character: Character) -> tuple[list[Action[Scene]], str]:
        """With the id of the default."""
        made = {offer: self._action(offer, character) for offer in self.offers}
        usual = walks.usual(trials.STAGE.advisable(self.offers), lambda one: made[one][1])
        return [action for action, _ in made.values()], usual.id

    def _action(self, offer: Offer, character: Character) -> tuple[Action[Scene], float]:
        if not offer.trial:
            return walks.unrolled(trials.STAGE, offer), 1.0
        staged, each = self._staged[offer], self._chances[offer]
        beat, chance = staged.story.beat, trials.overall(staged, each)
        assert beat
        if not (each or chance):
            return walks.unrolled(trials.STAGE, offer), 0.0
        roller = max(each, key=each.__getitem__, default=character)
        if character in each and (character in self.people or beat.who is not Who.ONE):
            roller = character
        own = (
            questions.offered_roll(staged.party, character, plans.offers(staged, character)[-1])
            if character in each
            else None
        )
        form = tuple(replace(field, extra=True) for field in own.option.fields) if own else ()
        if beat.who is Who.ONE:
            chance = each[roller]
            rollers = {one.id: short(f"{one.name}, {percent(odds)}") for one, odds in each.items()}
            form = (fields.pick(ROLLER, "Who rolls", rollers, roller.id, extra=True), *form)

        def use(table: Table, scene: Scene, values: Values) -> Scene:
            lead = scene.party.character(values.text(ROLLER, character.id))
            scene = trials.take(table, scene, offer, [Roller(lead.id, lead.name)])
            if own and lead.id == character.id:
                return own.use(table, scene, values)
            return replace(scene, story=replace(scene.story, lead=lead.id))

        note = " ".join(self._remarks(offer, roller, own if roller == character else None))
        warning = "This feeds the Dark Side." if beat.approaches[0].dark else ""
        option = walks.option_of(
            replace(offer, helps=()) if own else offer, chance, note, fields=form, warning=warning
        )
        return Action(option, use), chance - bool(warning)

    def _remarks(self, offer: Offer, roller: Character, own: Action[Scene] | None) -> Iterator[str]:
        beat, each = self._staged[offer].story.beat, self._chances[offer]
        assert beat
        if beat.losses:
            yield f"A fight, lost after {counted(beat.losses, 'lost roll')}. The chance is of one roll."
        if beat.who is not Who.ONE:
            yield (
                "Everyone rolls."
                if beat.who is Who.EVERYONE
                else "The tempted roll."
                if each
                else "Nobody is tempted."
            )
        if own:
            yield own.option.note
        if (
            beat.who is Who.ONE
            and (best := max(each, key=each.__getitem__)) != roller
            and each[best] > each[roller]
        ):
            yield f"{best.name} would have {percent(each[best])}."
        elif beat.who is Who.ONE and not own:
            yield f"{roller.name} rolls."
