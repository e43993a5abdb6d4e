"""The questions that open a turn: whether to clear a jam, and each aircraft's sealed order."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial

from dicehall import names
from dicehall.engine.forms import fields
from dicehall.engine.forms.fields import Field, Values
from dicehall.engine.forms.prompts import MenuItem, Option, Question, menu
from dicehall.engine.play.rules import Result
from dicehall.engine.play.table import Table
from dicehall.games.dogfight.numbers import HouseRules, share
from dicehall.games.dogfight.rules import ending, pools
from dicehall.games.dogfight.state import Act, Clear, Feint, Order, Plane, Sortie, Status
from dicehall.kit.actions import option_id
from dicehall.text import listed

ORDER = "order"
OBSERVER = "observer"
CLEAR = "clear"

_MORE = ("Other choices",)
_STAKES = {
    Result.WIN: "wins the fight",
    Result.LOSS: "loses the fight",
    Result.DRAW: "ends the fight in a draw",
}


def clear_question(plane: Plane, seat: str, places: Sequence[int], rules: HouseRules) -> Question[Clear]:
    jammed = listed([plane.guns[place].name for place in places if plane.guns[place].jammed])
    options = [
        Option(
            Clear.TRY.value,
            "Try to clear",
            note=f"It costs nothing, and needs {rules.clear_target}.",
            ruling="clearing",
        ),
        Option(Clear.ALWAYS.value, "Try to clear, now and always without asking"),
        Option(Clear.LEAVE.value, "Leave the jam"),
    ]
    if not plane.working_guns and plane.may_feign:
        note = "If it works, the enemy still sees every gun jammed until you fire."
        options.append(Option(Clear.HIDE.value, "Try to clear, and hide it", note=note, ruling="feigning"))
    title = f"{plane.name}: clear the {jammed}?"
    if not jammed:
        title = f"{plane.name}: the enemy thinks your guns are jammed"
        options = [
            Option(Clear.TRY.value, "Hammer at the breech for show"),
            Option(Clear.LEAVE.value, "Sit still"),
        ]
    automatic = any(airman.always_clears and airman.seat == seat for airman in plane.crew)
    return Question(
        seat, CLEAR, title, tuple(options), lambda answer: Clear(answer.option), plane.id, automatic=automatic
    )


def _questions(table: Table, sortie: Sortie) -> tuple[list[Question[Order]], list[Question[Order]]]:
    planes = [plane for plane in sortie.planes if plane.fighting and sortie.enemies(plane)]
    shared = [plane for plane in planes if plane.teamed and plane.crew[1].seat != plane.pilot.seat]
    return [_order_question(sortie, plane) for plane in planes], list(map(_observer_question, shared))


def ask_orders(table: Table, sortie: Sortie) -> list[Order]:
    """A sealed order from each aircraft in the fight, and a word from each observer with his own seat."""
    pilots, observers = table.once(_questions, sortie)
    answers = table.ask_sealed([*pilots, *observers])
    given = {order.plane: order for order in answers[: len(pilots)]}
    for word in answers[len(pilots) :]:
        order = given[word.plane]
        pump = max(order.pump, word.pump)
        given[word.plane] = replace(order, pump=pump, observer_holds_fire=word.observer_holds_fire)
    return list(given.values())


def usual_target(sortie: Sortie, plane: Plane, among: Sequence[Plane]) -> Plane:
    """The last target, or else one that is after this aircraft, or else its opposite number."""
    engaged = [p for p in among if p.id == plane.target] + [p for p in among if p.target == plane.id]
    if engaged:
        return engaged[0]
    return among[[friend.id for friend in sortie.fighting(plane.side)].index(plane.id) % len(among)]


def stays_unarmed(plane: Plane, rules: HouseRules) -> bool:
    """Whether a crew with no working gun has a reason not to run."""
    return plane.cornered or plane.errand > 0 or pools.can_ever_fire(plane, rules)


def _usual_order(sortie: Sortie, plane: Plane) -> str:
    """Attack whoever is fair game. With no gun, evade while there is hope of one or work to do, then run."""
    enemies = sortie.enemies(plane)
    if not any(enemy.fighting for enemy in enemies):
        return Act.PASS.value
    if not plane.working_guns:
        return (Act.EVADE if stays_unarmed(plane, sortie.house_rules) else Act.FLEE).value
    fair_game = [enemy for enemy in enemies if not enemy.helpless]
    return option_id(Act.ATTACK, usual_target(sortie, plane, fair_game).id) if fair_game else Act.PASS.value


def _order_question(sortie: Sortie, plane: Plane) -> Question[Order]:
    usual = _usual_order(sortie, plane)
    entries = dict((*_attacks(sortie, plane), *_alternatives(sortie, plane, usual), *_feints(plane)))
    default = usual if any(option.id == usual for option in entries) else Act.EVADE.value
    title, note = f"{plane.name}: your order", _situation(plane, sortie.house_rules)
    return menu(plane.seat, ORDER, title, entries, unit=plane.id, default=default, note=note)


def _attacks(sortie: Sortie, plane: Plane) -> Iterator[MenuItem[Order]]:
    extras = (pump_field(plane), *_dump(plane))
    for enemy in sortie.enemies(plane) if plane.working_guns else ():
        id_, label = option_id(Act.ATTACK, enemy.id), f"Attack {enemy.name}"
        warning = f"{enemy.name} is helpless: this breaks the Code of Chivalry." if enemy.helpless else ""
        ruling = "chivalry" if enemy.helpless else "round"
        option = Option(id_, label, extras, warning=warning, ruling=ruling, target=enemy.id)
        yield option, partial(_order, plane, Act.ATTACK, enemy.id)


def _alternatives(sortie: Sortie, plane: Plane, usual: str) -> Iterator[MenuItem[Order]]:
    """What a crew may do other than attack. One that is cornered cannot flee, nor pass an enemy by."""
    enemies, extras = sortie.enemies(plane), (pump_field(plane), *_dump(plane))
    sparing = all(enemy.helpless for enemy in enemies)
    note = f"Your dice + {pools.pace(plane, sortie.house_rules)} must beat every pursuer."
    flee = Option("flee", "Flee", extras, note, ruling="fleeing")
    evade = Option("evade", "Evade", extras, "Roll as usual, without firing.", ruling="evading")
    note = "If everybody does, the fight ends in a draw." if all(e.fighting for e in enemies) else ""
    label = "Hold your fire" if sparing else "Let them pass"
    hold = Option("pass", label, _dump(plane), note, ruling="passing")
    surrender = Option("surrender", "Surrender", (), "It counts as a kill for the enemy.", ruling="kills")
    if any(enemy.fighting for enemy in enemies):
        flee = _staked_flight(sortie, plane, flee)
        surrender = staked(surrender, "This", ending.if_gone(sortie, [plane], Status.SURRENDERED, plane.side))
    to_hand = {usual, "flee", "evade" if not plane.working_guns else ""}
    for option in (flee, evade, hold, surrender):
        if not (plane.cornered and (option is flee or (option is hold and not sparing))):
            placed = option if option.id in to_hand else replace(option, menu=_MORE)
            yield placed, partial(_order, plane, Act(option.id), "")


def _staked_flight(sortie: Sortie, plane: Plane, flee: Option) -> Option:
    """Where the whole flight would run by default, its defaults together may settle the fight."""
    alone, flight = ending.if_gone(sortie, [plane], Status.ESCAPED, plane.side), sortie.fighting(plane.side)
    if alone or any(_usual_order(sortie, friend) != flee.id for friend in flight):
        return staked(flee, "Getting away", alone)
    together = ending.if_gone(sortie, flight, Status.ESCAPED, plane.side)
    return staked(flee, "If the whole flight gets away, that", together)


def staked(option: Option, deed: str, result: Result | None) -> Option:
    """The option, saying how it would end the fight. Anything short of a win is a warning."""
    if result is None:
        return option
    words = f"{deed} {_STAKES[result]}."
    if result is Result.WIN:
        return replace(option, note=f"{option.note} {words}".strip())
    return replace(option, warning=words)


def _situation(plane: Plane, rules: HouseRules) -> str:
    notes = {
        "You were caught, so you must fight or surrender.": plane.cornered,
        f"You are surprised: {share(rules.surprise_divisor)} this round.": plane.surprised,
        "The job is not done: to flee now is to give it up.": plane.objective and plane.errand > 0,
        "The job is done: get away, and you win.": plane.homeward,
        "No gun will fire.": not plane.working_guns,
        f"You are feigning {plane.feint}; attacking gives it away.": plane.feint is not Feint.NONE,
    }
    return " ".join(note for note, holds in notes.items() if holds)


def _order(plane: Plane, act: Act, target: str, values: Values) -> Order:
    return Order(plane.id, act, target, values.number("pump"), dumps_observer=values.flag("dump"))


def pump_field(plane: Plane) -> Field:
    help_ = "Extra dice for this roll. You then lose as many, win or lose."
    return fields.number("pump", "Pump", 0, plane.skill.dice, extra=True, help=help_)


def _dump(plane: Plane) -> tuple[Field, ...]:
    if (
        not (plane.convertible and plane.observer and not plane.observer.alive)
        or plane.record.dumped_observer
    ):
        return ()
    help_ = "This breaks the Code of Chivalry, and the aircraft still counts as a two-seater."
    return (fields.flag("dump", "Dump the observer's body", extra=True, help=help_),)


def _feints(plane: Plane) -> Iterator[MenuItem[Order]]:
    if not plane.may_feign:
        return
    believable = {Feint.JAMMED_GUNS: plane.working_guns, Feint.MAJOR_WOUNDS: not plane.observer_could_fly}
    for feint in Feint:
        if feint is not Feint.NONE and believable.get(feint, True):
            until = "until you fire" if feint is Feint.JAMMED_GUNS else "next turn"
            note = f"You evade, and look helpless {until}. It works once a fight."
            id_ = option_id("feign", names.slug(feint))
            option = Option(id_, f"Feign {feint}", note=note, menu=_MORE, ruling="feigning")
            yield option, partial(_feigning, plane, feint)


def _feigning(plane: Plane, feint: Feint, _: Values) -> Order:
    return Order(plane.id, Act.EVADE, feint=feint)


def _observer_question(plane: Plane) -> Question[Order]:
    def word(holds_fire: bool, values: Values) -> Order:
        return Order(plane.id, Act.EVADE, pump=values.number("pump"), observer_holds_fire=holds_fire)

    pump = fields.number("pump", "Pump", 1, plane.skill.dice)
    note = "If the pilot pumps too, the larger pump counts."
    entries: dict[Option, Callable[[Values], Order]] = {
        Option("fire", "Fire on the pilot's target", ruling="sharing"): partial(word, False),
        Option("pump", "Give it everything: pump the Team", (pump,), note, ruling="sharing"): partial(
            word, False
        ),
        Option("hold", "Hold your fire", note="Your guns cannot jam.", ruling="sharing"): partial(word, True),
    }
    return menu(plane.crew[1].seat, OBSERVER, f"{plane.name}: the observer's call", entries, unit=plane.id)
