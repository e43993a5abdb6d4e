"""A turn at the table: two rounds of sealed orders, each followed by its phase of the rules."""

from typing import TypeVar

from dicehall.engine.dice.pools import Reading, Roll, Throw
from dicehall.engine.forms.prompts import Question
from dicehall.engine.play.table import Table
from dicehall.games.tnt_mecha.numbers import HouseRules
from dicehall.games.tnt_mecha.orders import standing
from dicehall.games.tnt_mecha.orders.fire import fire_question, in_reach
from dicehall.games.tnt_mecha.orders.move import move_question
from dicehall.games.tnt_mecha.orders.standing import FireChoice, MoveChoice
from dicehall.games.tnt_mecha.rules import turn
from dicehall.games.tnt_mecha.rules.facts import Exchange, Fired, Hit, Lull, Missed, Movement, Volley
from dicehall.games.tnt_mecha.state import Battle

T = TypeVar("T")


def play_turn(table: Table, battle: Battle) -> Battle:
    movement = _movement(table, battle)
    table.tell(movement)
    if not (movement.after.mechs(0) and movement.after.mechs(1)):
        return standing.without_standing(movement.after)
    battle = standing.after_movement(movement.before, movement.after)
    table.show(battle)
    exchange = _exchange(table, battle)
    table.tell(exchange)
    if _changed_nothing(movement, exchange):
        table.tell(Lull(movement, exchange))
    return standing.after_fire(exchange.before, exchange.after)


class _Listener(Table):
    """Rolls at the real table but keeps what it is told, so that a phase can be told as a whole."""

    def __init__(self, table: Table) -> None:
        self._table = table
        self.facts: list[object] = []

    def reading(self, roll: Roll) -> Reading:
        return self._table.reading(roll)

    def faces(self, roll: Roll) -> tuple[int, ...]:
        return self._table.faces(roll)

    def total(self, throw: Throw) -> int:
        return self._table.total(throw)

    def ask(self, question: Question[T]) -> T:
        return self._table.ask(question)

    def tell(self, fact: object) -> None:
        self.facts.append(fact)


class _Gunnery(_Listener):
    """Also tells each volley as soon as its dice are in, so that its line follows its own rolls."""

    def __init__(self, table: Table, house_rules: HouseRules) -> None:
        super().__init__(table)
        self._house_rules = house_rules
        self._shots: list[Hit | Missed] = []

    def tell(self, fact: object) -> None:
        super().tell(fact)
        if isinstance(fact, Hit | Missed):
            self._shots.append(fact)
        elif isinstance(fact, Volley):
            self._table.tell(Fired(fact, tuple(self._shots), self._house_rules))
            self._shots = []


def _movement(table: Table, battle: Battle) -> Movement:
    mechs = battle.mechs()
    choices = table.ask_sealed(table.once(_move_questions, battle))
    battle = battle.with_units(*map(standing.keeping_move, mechs, choices))
    orders = {mech.id: choice.move for mech, choice in zip(mechs, choices, strict=True)}
    listener = _Listener(table)
    after = turn.move(listener, battle, orders)
    return Movement(battle, after, tuple(listener.facts), orders)


def _exchange(table: Table, battle: Battle) -> Exchange:
    questions = table.once(_fire_questions, battle)
    mechs = [battle.unit(question.unit) for question in questions]
    choices = table.ask_sealed(questions)
    battle = battle.with_units(*map(standing.keeping_fire, mechs, choices))
    orders = {mech.id: choice.fire for mech, choice in zip(mechs, choices, strict=True)}
    listener = _Gunnery(table, battle.house_rules)
    after = turn.fire(listener, battle, orders)
    return Exchange(battle, after, tuple(listener.facts))


def _move_questions(table: Table, battle: Battle) -> tuple[Question[MoveChoice], ...]:
    return tuple(move_question(battle, mech) for mech in battle.mechs())


def _fire_questions(table: Table, battle: Battle) -> tuple[Question[FireChoice], ...]:
    return tuple(fire_question(battle, mech) for mech in battle.mechs() if in_reach(battle, mech))


def _changed_nothing(movement: Movement, exchange: Exchange) -> bool:
    if any(unit.moved for unit in movement.after.units):
        return False
    pairs = zip(exchange.before.units, exchange.after.units, strict=True)
    return all((was.constitution, was.weapons) == (now.constitution, now.weapons) for was, now in pairs)
