"""The orders that a 'Mech may be given, as questions."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial

from dicehall.engine.forms import fields
from dicehall.engine.forms.fields import Field, Values
from dicehall.engine.forms.prompts import MenuItem, Option, Question, menu
from dicehall.engine.play.seats import REFEREE
from dicehall.engine.play.table import Table
from dicehall.errors import BadInput
from dicehall.games.risus_mechs.display.words import helping_dice, some_dice
from dicehall.games.risus_mechs.numbers import HIGHEST_TN, HouseRules
from dicehall.games.risus_mechs.rules.charts import EJECT, JUMP, RESIST, SHOOT, Fate, Status, Task
from dicehall.games.risus_mechs.state import Act, Battle, Order, Unit
from dicehall.games.risus_mechs.strategy import tactics
from dicehall.kit.actions import names_of, option_id
from dicehall.kit.risus.rules import check_pump
from dicehall.text import spelled

ORDERS = "orders"
AFTERMATH = "aftermath"

_CLOSE = ("Get to close quarters",)
_TEAM = ("Team up as a lance",)
_DUEL = ("Cockpit duel",)
_AWAY = ("Get away",)
_FALLEN = ("Deal with the fallen",)
_OTHER = ("Something else",)

_PUMPED_DRY = {SHOOT: "it cannot fire again", RESIST: "the 'Mech goes down", JUMP: "it cannot jump again"}


def act_of(option: str) -> tuple[Act, str]:
    act, _, target = option.partition(":")
    return Act(act), target


def order_questions(table: Table, battle: Battle) -> list[Question[Order]]:
    """A question for each 'Mech in the fight."""
    usual = tactics.plain_orders(battle, 0) | tactics.plain_orders(battle, 1)
    refereed = table.is_person(REFEREE)
    return [_question(_Menu(battle, u, refereed), usual.get(u.id)) for u in battle.units if u.in_action]


def _question(offer: "_Menu", usual: tuple[Act, str] | None) -> Question[Order]:
    unit, battle = offer.unit, offer.battle
    title = f"Turn {battle.turn}: orders for {unit.name}"
    if unit.status is Status.OUT_OF_RANGE:
        fit = unit.mech.dice(SHOOT) and unit.mech.dice(RESIST) > 2
        default = option_id(Act.COME_BACK if fit and not offer.alone else Act.LEAVE)
        return menu(unit.seat, ORDERS, title, dict(offer.out_of_range()), unit=unit.id, default=default)
    entries = dict((*offer.attacks(), *offer.escapes(), *offer.fallen(), *offer.rarities()))
    if usual is None and not unit.mech.dice(SHOOT):
        armed = offer.enemies and unit.mech.can_improvise
        usual = (Act.IMPROVISE if armed else Act.RUN, "")
    default = option_id(*usual or (Act.HOLD, ""))
    return menu(unit.seat, ORDERS, title, entries, unit=unit.id, default=default, note=_situation(offer))


def _situation(offer: "_Menu") -> str:
    """Why there is nothing to fire at, if so. A seat's first order comes with the rules in brief."""
    unit, battle = offer.unit, offer.battle
    if not unit.mech.dice(SHOOT):
        return f"{unit.name} has no Shoot dice left, so it cannot fire."
    if not offer.enemies:
        return "No enemy is in range this turn."
    first = battle.turn == 1 and unit is next(each for each in battle.units if each.seat == unit.seat)
    return _how_to_play(battle.rules) if first else ""


def _how_to_play(rules: HouseRules) -> str:
    price = "as many" if rules.pump_gain == 1 else f"one for every {spelled(rules.pump_gain)}"
    return (
        f"A Shoot roll above the target's Resist Damage roll costs it {some_dice(rules.hit_cost)}, "
        "and with none left it goes down. "
        f"Pumping adds dice to one roll, and you lose {price} afterwards."
    )


def aftermath(table: Table, battle: Battle) -> Question[tuple[Order, ...]]:
    """What the victor does on the field. One 'Mech acts for the side; no orders at all end the battle."""
    assert battle.victor is not None
    victors = battle.in_action(battle.victor)
    lead = max(victors, key=lambda unit: (table.is_person(unit.seat), unit.mech.dice(SHOOT)))
    partners = [unit for unit in victors if unit is not lead][: battle.rules.drag_crew - 1]

    def given(read: Callable[[Values], Order], values: Values) -> tuple[Order, ...]:
        order = read(values)
        return (order, *(replace(order, unit=each.id) for each in partners if order.act is Act.DRAG))

    prizes = any(unit.downed for unit in battle.units)
    label = "Salvage the downed 'Mechs and end the battle" if prizes else "End the battle"
    entries: dict[Option, Callable[[Values], tuple[Order, ...]]] = {
        Option("finish", label, ruling="salvage"): lambda values: ()
    }
    offer = _Menu(battle, lead, refereed=False)
    entries |= {
        replace(option, menu=()): partial(given, read) for option, read in (*offer.fallen(), *offer.tasks())
    }
    return menu(lead.seat, AFTERMATH, f"{lead.name} holds the field", entries, unit=lead.id)


@dataclass(frozen=True)
class _Menu:
    """Everything that one 'Mech could do now."""

    battle: Battle
    unit: Unit
    refereed: bool

    @property
    def rules(self) -> HouseRules:
        return self.battle.rules

    @property
    def enemies(self) -> tuple[Unit, ...]:
        return self.battle.in_range(1 - self.unit.side)

    @property
    def alone(self) -> bool:
        return len(self.battle.in_action(self.unit.side)) == 1

    @property
    def _concedes(self) -> str:
        return "Leaving saves the 'Mech, but loses the battle." if self.alone else ""

    def _entry(
        self,
        act: Act,
        target: Unit | None,
        label: str,
        form: Sequence[Field] = (),
        note: str = "",
        under: tuple[str, ...] = (),
        ruling: str = "",
        warning: str = "",
    ) -> MenuItem[Order]:
        aim = target.id if target else ""
        option = Option(option_id(act, aim), label, tuple(form), note, warning, under, ruling, target=aim)
        return option, partial(_read, self.rules, self.unit, act, aim)

    def _pump(self, cliche: str, name: str = "pump", *, extra: bool = True) -> Field:
        dice = self.unit.mech.dice(cliche)
        gain = "Extra dice for this roll, lost afterwards"
        if self.rules.pump_gain > 1:
            gain = f"Each adds {self.rules.pump_gain} dice to this roll, and is lost afterwards"
        price = f"{gain}. Pump by {dice} and {_PUMPED_DRY[cliche]}."
        return fields.number(name, f"Pump {cliche}", 0, dice, extra=extra, help=price)

    def _under(self, submenu: tuple[str, ...]) -> tuple[str, ...]:
        """With one enemy there is room for everything on the top menu."""
        return submenu if len(self.enemies) > 1 else ()

    def attacks(self) -> Iterator[MenuItem[Order]]:
        mech = self.unit.mech
        if not mech.dice(SHOOT):
            return
        shot = f"Shoot against TN {self.rules.tn_pilot_in_air}."
        no_quarter = fields.flag("no-quarter", "Fire on the pilot if they eject", extra=True, help=shot)
        form = (self._pump(SHOOT), self._pump(RESIST, "pump-resist"), no_quarter)
        for enemy in self.enemies:
            yield self._entry(Act.FIRE, enemy, f"Fire at {enemy.name}", form, ruling="combat")
        for enemy in self.enemies:
            yield from self._close_quarters(enemy, form)
        if self.rules.lances and len(self.battle.in_range(self.unit.side)) > 1:
            note = (
                f"Up to {spelled(self.rules.lance_size)} with this order make one attack: "
                f"the leader's Shoot plus the others' {helping_dice(self.rules)}."
            )
            for enemy in self.enemies:
                label = f"Team up on {enemy.name}"
                yield self._entry(Act.TEAM_UP, enemy, label, form, note, self._under(_TEAM), "lances")
        for enemy in self.enemies:
            if self.rules.can_duel(mech, enemy.mech):
                label, note = (
                    f"Challenge {enemy.name} to a cockpit duel",
                    "If it declines, you fire as usual.",
                )
                warning = duel_warning(self.battle, self.unit)
                yield self._entry(Act.DUEL, enemy, label, (), note, self._under(_DUEL), "duels", warning)

    def _close_quarters(self, enemy: Unit, form: tuple[Field, ...]) -> Iterator[MenuItem[Order]]:
        mech = self.unit.mech
        if enemy.id in self.unit.melee:
            if mech.can_melee:
                label = strike_label(self.rules, self.unit, enemy)
                yield self._entry(Act.STRIKE, enemy, label, form, ruling="melee")
            return
        if mech.dice(JUMP):
            blow = "punch" if mech.hands else "fire"
            if mech.melee_weapon:
                blow = f"strike with the {mech.melee_weapon} (+{self.rules.melee_bonus})"
            tn = self.rules.jump_task(self.battle.terrain).tn
            yield self._entry(
                Act.JUMP_IN,
                enemy,
                f"Jump in and attack {enemy.name}" if self.enemies[1:] else "Jump in and attack",
                (self._pump(JUMP, "pump-jump"), *form),
                f"Land in melee and {blow}. A Jump under {tn} crashes.",
                self._under(_CLOSE),
                "jumping-in",
            )
        if mech.can_melee:
            note = "Hand to hand if it wants that too. Otherwise you fire."
            yield self._entry(Act.STRIKE, enemy, f"Close with {enemy.name}", form, note, _CLOSE, "melee")
        note = "No attack this turn. Match every Shoot to be unhurt and in melee."
        label = f"Outmanoeuvre {enemy.name} into melee"
        yield self._entry(Act.OUTMANOEUVRE, enemy, label, (self._pump(RESIST),), note, _CLOSE, "running")

    def escapes(self) -> Iterator[MenuItem[Order]]:
        if self.unit.mech.dice(JUMP):
            form = (self._pump(JUMP, extra=False),)
            note = "Jump against every Shoot. A pumped jump that fails is a crash."
            yield self._entry(Act.JUMP_AWAY, None, "Jump away", form, note, _AWAY, "jumping-away")
        form = (self._pump(RESIST),)
        note = "Match every Shoot with Resist Damage to leave the fight for good."
        yield self._entry(Act.RUN, None, "Run away", form, note, _AWAY, "running", self._concedes)
        note = "No attack this turn. Match every Shoot to be unhurt and out of melee."
        yield self._entry(Act.OUTMANOEUVRE, None, "Outmanoeuvre to a distance", form, note, _AWAY, "running")
        if self.unit.mech.dice(EJECT):
            note = f"Pilot Eject against TN {self.rules.tn_eject}."
            warning = f"This gives up the 'Mech{', and loses the battle' if self.alone else ''}."
            yield self._entry(Act.EJECT, None, "Eject", (), note, _AWAY, "bailing-out", warning)

    def out_of_range(self) -> Iterator[MenuItem[Order]]:
        note = "You can fire, and be fired on, from next turn."
        yield self._entry(Act.COME_BACK, None, "Come back into range", (), note, ruling="jumping-away")
        note = "No roll, unless a faster enemy gives chase."
        yield self._entry(Act.LEAVE, None, "Leave the field", (), note, (), "jumping-away", self._concedes)

    def fallen(self) -> Iterator[MenuItem[Order]]:
        armed, crew = self.unit.mech.dice(SHOOT), self.rules.drag_crew
        for other in self.battle.units:
            if other.downed and armed:
                tn = self.rules.wreck_task(self.battle.range_to_wrecks).tn
                label = f"Shoot the downed {other.name} (TN {tn})"
                warning = f"{other.pilot_name} is trapped inside." if other.fate is Fate.TRAPPED else ""
                note, form = "A hit leaves nothing to salvage.", [self._pump(SHOOT)]
                yield self._entry(Act.SHOOT_WRECK, other, label, form, note, _FALLEN, "downed", warning)
            if other.downed and len(self.battle.in_range(self.unit.side)) >= crew:
                label = f"Drag off {other.name} (TN {self.rules.tn_drag})"
                takes = f"It takes {spelled(crew)} 'Mechs. " if crew > 1 else ""
                note = f"{takes}It is then yours, whoever wins."
                yield self._entry(Act.DRAG, other, label, (), note, _FALLEN, "downed")
            if other.fate is Fate.ON_FOOT and other.side != self.unit.side and armed:
                label = f"Attack {other.pilot_name} on foot (TN {self.rules.tn_pilot_on_foot})"
                form = [fields.pick("how", "How", {"shoot": "Shoot", "stomp on": "Stomp"}), self._pump(SHOOT)]
                yield self._entry(Act.SHOOT_PILOT, other, label, form, "", _FALLEN, "pilots-on-foot")

    def rarities(self) -> Iterator[MenuItem[Order]]:
        form = (self._pump(RESIST, "pump-resist"),)
        yield self._entry(Act.HOLD, None, "Hold fire", form, under=_OTHER if self.enemies else ())
        yield from self._improvised()
        yield from self.tasks()

    def _improvised(self) -> Iterator[MenuItem[Order]]:
        mech = self.unit.mech
        stunts = [c for c in mech.cliches if c.name in (JUMP, EJECT) and self.refereed]
        usable = {c.name: self.rules.rating(mech, c.name) for c in (*mech.own_cliches, *stunts) if c.dice}
        if usable and self.enemies:
            form = (
                fields.pick("cliche", "Cliché", usable),
                fields.pick("target", "Target", fields.targets(names_of(self.enemies))),
                fields.line("how", "How you do it"),
                fields.number("pump", "Pump it by", 0, max(map(mech.dice, usable)), extra=True),
            )
            note = "The referee rules on it. If it is refused, you fire as usual."
            under = () if mech.own_cliches else _OTHER
            yield self._entry(Act.IMPROVISE, None, "Attack with another cliché", form, note, under, "cliches")

    def tasks(self) -> Iterator[MenuItem[Order]]:
        mech = self.unit.mech
        pump = fields.number("pump", "Pump by", 0, max(c.dice for c in mech.cliches), extra=True)
        listed = task_choices(
            {n: t for n, t in self.rules.tasks.items() if mech.dice(t.cliche) and t.cliche != EJECT}
        )
        form: tuple[Field, ...] = (fields.pick("task", "Task", listed), pump)
        note = "For things that are not on the table. A failed jump is a crash."
        yield self._entry(Act.TASK, None, "Try a task from the TN table", form, note, _OTHER, "tasks")
        form = (
            fields.line("how", "You try to", "do something bold", required=True),
            fields.pick(
                "cliche", "Cliché", {c.name: self.rules.rating(mech, c.name) for c in mech.cliches if c.dice}
            ),
            fields.number("tn", "Target number", 1, HIGHEST_TN, 10),
            pump,
        )
        option, read = self._entry(Act.TASK, None, "Try a task of your own", form, "", _OTHER, "tasks")
        yield replace(option, id=option_id(Act.TASK, "own")), read


def duel_warning(battle: Battle, unit: Unit) -> str:
    last = " To lose it loses the battle." if len(battle.in_action(unit.side)) == 1 else ""
    return f"One Shoot roll each, and the loser's pilot dies.{last}"


def task_label(text: str) -> str:
    return text[0].upper() + text[1:]


def task_choices(tasks: Mapping[str, Task]) -> dict[str, str]:
    return {name: f"{task_label(task.text)} (TN {task.tn})" for name, task in tasks.items()}


def strike_label(rules: HouseRules, unit: Unit, enemy: Unit) -> str:
    weapon = unit.mech.melee_weapon
    return (
        f"Strike {enemy.name} with the {weapon} (+{rules.melee_bonus})" if weapon else f"Punch {enemy.name}"
    )


def _read(rules: HouseRules, unit: Unit, act: Act, target: str, values: Values) -> Order:
    order = Order(
        unit.id,
        act,
        values.text("target", target),
        values.number("pump"),
        values.number("pump-resist"),
        values.number("pump-jump"),
        values.flag("no-quarter"),
        how=values.text("how"),
    )
    if act is Act.TASK:
        own = Task(values.number("tn"), values.text("cliche"), order.how)
        task = rules.tasks.get(values.text("task"), own)
        check_unit_pump(unit, task.cliche, order.pump)
        return replace(order, task=task)
    if act is Act.IMPROVISE:
        check_unit_pump(unit, values.text("cliche"), order.pump)
        return replace(order, cliche=values.text("cliche"))
    return order


def check_unit_pump(unit: Unit, cliche: str, pump: int) -> None:
    """Refuse a pump that this 'Mech cannot make."""
    if pump and cliche == EJECT:
        raise BadInput(f"{EJECT} cannot be pumped.")
    check_pump(cliche, unit.mech.dice(cliche), pump)
