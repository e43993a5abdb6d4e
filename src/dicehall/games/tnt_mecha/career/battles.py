"""A day's battle: drawn up from both sides' orders, and its odds."""

from dataclasses import replace
from typing import TYPE_CHECKING

from dicehall.caches import remembered
from dicehall.engine.forms import fields
from dicehall.engine.play.seats import Player, PlayerKind
from dicehall.games.tnt_mecha.career.forces import fielded, lance_of
from dicehall.games.tnt_mecha.career.state import Orders, War
from dicehall.games.tnt_mecha.career.terms import BORDER, NAMES, SIDES, TACTIC, TERMS
from dicehall.games.tnt_mecha.setup import start
from dicehall.games.tnt_mecha.state import MAX_SKILL, Battle, Unit
from dicehall.games.tnt_mecha.strategy.matchup import assuming
from dicehall.kit.campaign import launch
from dicehall.kit.career import Risk

if TYPE_CHECKING:
    from dicehall.kit.game import Game

_SAMPLES, _COMPILED_SAMPLES = 30, 200
_BATTLE_BYTES = 12_000


def drawn_up(war: War, orders: tuple[Orders, Orders], weather: int, own_seats: bool = False) -> Battle:
    gap = TERMS.weathers[weather].gap
    options = {"command-posts": True, "post-distance": gap, "own-seats": own_seats}
    lances = [[fielded(m, war.house_rules) for m in lance_of(war, side, orders[side])] for side in SIDES]
    battle = start.deploy(lances, NAMES, war.house_rules, fields.fill(start.OPTIONS, options))
    units = (_post(war, unit, orders) if unit.is_post else _posted(unit, orders) for unit in battle.units)
    seats = (replace(seat, usual=_player(war, seat.side or 0)) for seat in battle.seats)
    return replace(battle, units=tuple(units), seats=tuple(seats))


def _player(war: War, side: int) -> Player:
    return Player(PlayerKind.PERSON if war.is_played(side) else PlayerKind.BOT, bot=TACTIC)


def _posted(mech: Unit, orders: tuple[Orders, Orders]) -> Unit:
    if not (bonus := TERMS.stances[orders[mech.side].stance].dug_in):
        return replace(mech, place=mech.place + (-1 if mech.side else 1))
    gunnery, piloting = (min(skill + bonus, MAX_SKILL) for skill in (mech.gunnery, mech.piloting))
    return replace(mech, gunnery=gunnery, piloting=piloting)


def _post(war: War, post: Unit, orders: tuple[Orders, Orders]) -> Unit:
    strength, armor = TERMS.headquarters if war.lead(post.side) <= -BORDER else TERMS.post
    strength = strength * TERMS.stances[orders[1 - post.side].stance].enemy_post_percent // 100
    return replace(post, constitution=strength, full_constitution=strength, armor=armor)


def joined(war: War, orders: tuple[Orders, Orders], weather: int, own_seats: bool = False) -> War:
    """With the day's battle out. Its price is paid when it is over."""
    title = f"{war.name}, day {war.day}: {war.place}"
    sent = replace(war.with_front(orders=orders, ready=()), sent=orders[0].lance)
    return launch(sent, title, drawn_up(war, orders, weather, own_seats))


@remembered(8, lambda risk: _BATTLE_BYTES)
def battle_risk(game: "Game[Battle]", battle: Battle) -> Risk:
    """For the first side, always on the same dice."""
    simulator = game.simulator(battle, assuming(TACTIC, TACTIC))
    assert simulator
    tally = simulator.play(0, range(_COMPILED_SAMPLES if simulator.compiled else _SAMPLES))
    return Risk(tally.wins / tally.battles, tally.losses / tally.battles, tally.battles)
