"""A front for two. Each spends in the open, and then both give the day's orders under seal."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from dicehall.engine.display.events import Tone, say
from dicehall.engine.forms import fields
from dicehall.engine.forms.fields import Values
from dicehall.engine.forms.prompts import Option, Question, menu
from dicehall.engine.play.rules import Action
from dicehall.engine.play.seats import RIVAL
from dicehall.engine.play.table import Table
from dicehall.games.tnt_mecha.career import advice, battles, plans, supply, view
from dicehall.games.tnt_mecha.career.forces import lance_of, machines
from dicehall.games.tnt_mecha.career.state import Orders, Plan, War
from dicehall.games.tnt_mecha.career.terms import ADVANCE, NAMES, SIDES, TERMS
from dicehall.games.tnt_mecha.state import Battle
from dicehall.kit.actions import form, plain
from dicehall.kit.campaign.rules import leader
from dicehall.kit.career import mission_id
from dicehall.kit.career.risks import risk_words

if TYPE_CHECKING:
    from dicehall.kit.game import Game

SUPPLY, ORDERS = "supply", "orders"
"""The kinds of the two questions."""

READY = Option("ready", "Done: on to the day's orders")

_SETTLE = fields.flag(
    "settle", "Settle it at once", extra=True, help="If both ask, bots fight it on the table's dice."
)


def seat_of(table: Table, side: int) -> str:
    return RIVAL if side else leader(table)


def invitation() -> Action[War]:
    note = f"A second person takes the seat of {NAMES[1]}, with its 'Mechs and its supply."
    return plain(Option("two-players", "Play against a friend", note=note, leads=True), _invite)


def _invite(table: Table, war: War) -> War:
    war = war.with_front(rivals=True)
    table.tell(say(f"The seat of {NAMES[1]} is open: invite a friend to it. {view.goal(war)}", Tone.STORY))
    today = war.front.offers[0].weather
    return war.with_front(offers=plans.plans_for(war, 0, today, ADVANCE))


def spending(table: Table, war: War) -> list[Question[Callable[[], War]]]:
    """A menu for each side that has something to spend on, and has not said that it is done."""
    menus = []
    for side in (side for side in SIDES if side not in war.front.ready):
        bought = {action.option.id: action for action in _purchases(war, side)}
        if bought:
            usual = next((need.id for need in advice.usual_needs(war, side) if need.id in bought), READY.id)
            title = f"{NAMES[side]} has {supply.money(war.supply(side))}"
            actions = (plain(READY, _ready, side), *bought.values())
            menus.append(form(table, war, seat_of(table, side), SUPPLY, title, actions, default=usual))
    return menus


def _purchases(war: War, side: int) -> Iterator[Action[War]]:
    for need in (need for need in supply.needs(war, side) if need.price <= war.supply(side)):
        option = supply.purchase(war, side, need).action.option
        yield plain(
            replace(option, label=f"{option.label} ({supply.money(need.price)})"), supply.buy, side, need
        )


def _ready(table: Table, war: War, side: int) -> War:
    table.tell(say(f"{NAMES[side]} is ready.", Tone.QUIET))
    return war.with_front(ready=(*war.front.ready, side))


def open_plans(game: "Game[Battle]", war: War, side: int) -> Iterator[Plan]:
    """Each with its risk for that side, should the other advance with its fittest."""
    weather = war.front.offers[0].weather
    for plan in plans.plans_for(war, side, weather, ADVANCE):
        if plans.is_open(war, side, plan.id, weather):
            risk = battles.battle_risk(game, battles.drawn_up(war, plans.expected(war, side, plan), weather))
            yield replace(plan, risk=replace(risk, win=risk.loss, loss=risk.win) if side else risk)


def sealed_orders(game: "Game[Battle]", table: Table, war: War) -> War:
    given = table.ask_sealed([_question(game, table, war, side) for side in SIDES])
    (first, _), (second, _) = given
    for side, orders in enumerate((first, second)):
        title = TERMS.stances[orders.stance].title.format(place=war.place)
        table.tell(say(f"{NAMES[side]}: {title}, with {machines(lance_of(war, side, orders))}.", Tone.STORY))
    taken = next(plan for plan in war.front.offers if plan.id == first.stance)
    war = battles.joined(war, (first, second), taken.weather)
    return war.with_front(taken=taken, left_to_bots=all(at_once for _, at_once in given))


def _question(game: "Game[Battle]", table: Table, war: War, side: int) -> Question[tuple[Orders, bool]]:
    entries: dict[Option, Callable[[Values], tuple[Orders, bool]]] = {}
    for plan in open_plans(game, war, side):
        assert plan.risk
        note = f"{plan.brief} {risk_words(plan.risk)}. {plan.reward}"
        asked = plans.lance_field(war, side, plan.id), _SETTLE
        entries[Option(mission_id(plan), plan.title, asked, note)] = partial(_read, plan.id)
    note = f"The odds are against an advance by {NAMES[1 - side]}'s fittest, but it may do otherwise."
    return menu(seat_of(table, side), ORDERS, f"{NAMES[side]}'s orders for day {war.day}", entries, note=note)


def _read(stance: str, values: Values) -> tuple[Orders, bool]:
    return Orders(stance, values.many(plans.LANCE)), values.flag(_SETTLE.name)
