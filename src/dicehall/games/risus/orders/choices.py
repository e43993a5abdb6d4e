"""The forms that make a gamebook's choices."""

from collections.abc import Callable
from functools import partial

from dicehall.engine.forms import fields
from dicehall.engine.forms.fields import Values
from dicehall.engine.forms.prompts import MenuItem
from dicehall.engine.odds.reports import percent
from dicehall.games.risus.orders.deeds import read_parts, roll_fields
from dicehall.games.risus.orders.forms import Deed, Duty, act, key
from dicehall.games.risus.rules import trials
from dicehall.games.risus.state import Character, Part, Scene
from dicehall.kit.actions import short
from dicehall.kit.adventure import Trial, view
from dicehall.kit.adventure import walk as walks
from dicehall.kit.adventure.state import Offer
from dicehall.text import listed

CHOOSE = "choose"


def choosing(scene: Scene, seat: str, is_person: Callable[[str], bool]) -> Duty | None:
    """A seat rolls with its own characters, or with those that no person plays."""
    walk = scene.walk
    if not (walk and walk.choices) or scene.combat or scene.beats:
        return None
    party = [one for one in trials.able(scene) if one.seat == seat or not is_person(one.seat)]
    if not party and trials.able(scene):
        return None
    made = {offer: _entry(scene, offer, party, seat if is_person(seat) else "") for offer in walk.choices}
    usual = walks.usual(walk.choices, lambda offer: made[offer][1])
    return Duty(
        seat,
        CHOOSE,
        "",
        view.question(walk),
        tuple(entry for entry, _ in made.values()),
        view.reminder(walk),
        usual.id,
    )


def _entry(scene: Scene, offer: Offer, party: list[Character], own: str) -> tuple[MenuItem[Deed], float]:
    if not (offer.trial and party):
        action = walks.unrolled(trials.STAGE, offer)
        return (action.option, lambda values: act(action.use, scene, values)), 0.0
    if offer.trial is Trial.COMBAT:
        return _fight(scene, offer)
    tries = trials.tries(scene, offer, party)
    best, chance = next((tried for tried in tries if scene[tried[0].id].seat == own), tries[0])
    labels = {_id(part): short(f"{_words(scene, part)}, {percent(odds)}") for part, odds in tries}
    extras = roll_fields(scene, scene[best.id], None)
    form = (fields.pick("with", "Who rolls, and what", labels, _id(best), extra=True), *extras)
    against = _foes(scene, offer) or trials.target(scene, offer, best.cliche)
    ruling = "single-action" if offer.foes else "tasks"
    option = walks.option_of(
        offer, chance, f"{_words(scene, best)} against {against}.", fields=form, ruling=ruling
    )
    return (option, partial(_read, scene, offer, {_id(part): part for part, _ in tries})), chance


def _read(scene: Scene, offer: Offer, parts: dict[str, Part], values: Values) -> Deed:
    part = parts[values.text("with")]
    return act(trials.roll, scene, offer, read_parts(scene, scene[part.id], part.cliche, values))


def _fight(scene: Scene, offer: Offer) -> tuple[MenuItem[Deed], float]:
    chance = trials.round_chance(scene, offer)
    teams = (fields.flag("teams", "Fight as a team", True, extra=True),) * (len(trials.able(scene)) > 1)
    note = f"A combat with {_foes(scene, offer)}. The chance is of winning a round."
    option = walks.option_of(offer, chance, note, fields=teams, ruling="combat")
    return (option, lambda values: act(trials.start_fight, scene, offer, values.flag("teams", True))), chance


def _id(part: Part) -> str:
    return f"{part.id}:{key(part.cliche)}"


def _words(scene: Scene, part: Part) -> str:
    one = scene[part.id]
    return f"{one.name}’s {next(skill.cliche for skill in one.skills if skill.name == part.cliche)}"


def _foes(scene: Scene, offer: Offer) -> str:
    foes = trials.foes(scene, offer)
    return listed([f"{foe.name}’s {max(foe.skills, key=lambda skill: skill.dice).cliche}" for foe in foes])
