"""The battle, stated a second time for Numba. Differential tests hold it to `rules` and `tactics`.

It rolls no dice: each chance comes ready made in the records that `records` fills from the real rules.
A set of weapons is a bit mask. All compiled code is in this one file, because Numba's cache on disk
notices changes to no other.
"""

from collections.abc import Callable
from functools import cache, partial
from typing import Any, TypeAlias, TypeVar, cast

import numba
import numpy as np
from numba.cpython.unsafe import numbers

F = TypeVar("F", bound=Callable[..., Any])
Records: TypeAlias = Any
Record: TypeAlias = Any
Floats: TypeAlias = Any

POINT_BLANK, CLOSE, FAR, EXTREME, BEYOND = range(5)
FISTS = 62
"""The bit that stands for melee. Those below it are the weapons."""

NOBODY = -1
CHARGE, STEADY, SIT = range(3)
OWN_GOAL, STAY, HOME, AWAY = range(-1, -5, -1)
"""Goals besides a band to seek: the tactic's own, to stand, to go and reload, and to leave the field."""

WINS, LOSSES, DRAWS, TURNS, WORTH = range(5)
"""The places of a run's totals. `WORTH` is what the endings are worth to the side that looks ahead."""

MAX_SHOCK = 6

GETTING_AWAY = 0.1
"""What it is worth to the side that looks ahead, beside 1 for a win."""

WELL_BEHIND = 4
"""One over the share of strength by which a side is well behind."""

_FIXED = "side is_post armor full melee gunnery speed racks leaves_beyond tactic other_tactic goal quarry"
_FIRST = "first_place first_con first_shock first_loaded first_moved first_target first_volley"
_CHANGING = "fights fled place con shock loaded moved plays aim heading retreats step target volley hits most"
UNIT = np.dtype(
    [
        *((name, np.int64) for name in f"{_FIXED} {_FIRST} {_CHANGING}".split()),
        ("near", np.int64),  # the nearest enemy
        ("sides", np.int64),  # of a damage die
        ("drain", np.int64),  # what a post loses in a turn that its side hangs back
        ("toss", np.float64),  # the first side's chance to win a tied crossing
        ("pooled", np.float64),
        ("ready", np.int64, BEYOND + 1),  # dice that could fire, by band
        ("reach", np.int64, BEYOND + 1),  # weapons that reach, by band
        ("shock_from", np.int64, MAX_SHOCK),  # the least loss that brings each Speed penalty
        ("moves", np.float64, MAX_SHOCK + 1),  # the chance to move, by shock
        ("exposed", np.float64, 5 * (BEYOND + 1)),  # the chance of a shot landing, by gunnery and band
        ("dice", np.int16, FISTS + 2),
    ],
    align=True,
)
FATE = np.dtype(
    [
        *((name, np.int8) for name in ("winner", "behind", "stalled")),
        *((name, np.int32) for name in ("turns", "settled", "left")),
    ],
    align=True,
)
"""How one battle went. The sides are `NOBODY` if there is none, and `left` is the winner's Constitution."""

_GOLDEN, _STIR, _STIR_AGAIN = map(np.uint64, (0x9E3779B97F4A7C15, 0xBF58476D1CE4E5B9, 0x94D049BB133111EB))
SPEED, RIGHT_OF_WAY, _DAMAGE, PURPOSES = 63, 65, 128, 2048
"""What a draw is for. A shot's purpose is its weapon's bit."""

# Nothing here allocates, so reference counting can go: it is most of the cost of a call.
_jit: Any = partial(numba.njit, error_model="numpy", _nrt=False, no_cfunc_wrapper=True)
_lowest_bit: Any = numbers.trailing_zeros


def _inner(function: F) -> F:
    """Inlined, since a call passes each array as seven arguments."""
    return cast(F, _jit(no_cpython_wrapper=True, forceinline=True)(function))


# Chance


@_inner
def _keyed(key: Any, number: Any) -> Any:
    """The `number`th output of SplitMix64 from `key`."""
    bits = key + np.uint64(number) * _GOLDEN
    bits = (bits ^ (bits >> np.uint64(30))) * _STIR
    bits = (bits ^ (bits >> np.uint64(27))) * _STIR_AGAIN
    return bits ^ (bits >> np.uint64(31))


@_inner
def _draw(key: Any, who: int, purpose: int) -> float:
    """From 0 up to 1, by the turn's key, the unit and the purpose, so rival plans meet the same luck."""
    return float(np.int64(_keyed(key, who * PURPOSES + purpose) >> np.uint64(11))) * 2.0**-53


@_inner
def _damage(key: Any, who: int, dice: int, sides: int, sums: Floats) -> int:
    """The total of these dice, by Walker's alias method."""
    total, purpose = 0, _DAMAGE
    while dice:
        handful = min(dice, len(sums) - 1)
        spot = _draw(key, who, purpose) * ((sides - 1) * handful + 1)
        column = int(spot)
        other = int(sums[handful, column, 1])
        total += handful + (column if spot - column < sums[handful, column, 0] else other)
        dice, purpose = dice - handful, purpose + 1
    return total


# What the tactics look at


@_inner
def _band(unit: Record, other: Record) -> int:
    return int(min(abs(other.place - unit.place), BEYOND))


@_inner
def _landing(mech: Record, foe: Record, band: int) -> float:
    return float(foe.exposed[mech.gunnery * (BEYOND + 1) + band])


@_inner
def _dice_of(mech: Record, weapons: int) -> int:
    dice = 0
    while weapons:
        dice += mech.dice[_lowest_bit(weapons)]
        weapons &= weapons - 1
    return dice


@_inner
def _most_dice(mech: Record, band: int) -> int:
    return int(max(mech.ready[band], mech.melee if band == POINT_BLANK else 0))


@_inner
def _remoteness(mech: Record, foe: Record) -> int:
    return int(abs(foe.place - mech.place) * 4096 + foe.con)


@_inner
def _nearest(units: Records, mech: Record) -> int:
    nearest, least = NOBODY, 2**62
    for index in range(len(units)):
        foe = units[index]
        remoteness = _remoteness(mech, foe) if (foe.side != mech.side) & foe.fights else least
        nearest, least = (index if remoteness < least else nearest), min(remoteness, least)
    return nearest


@_inner
def _look_around(units: Records, changed: bool) -> None:
    for index in range(len(units) * changed):
        if units[index].fights:
            units[index].near = _nearest(units, units[index])


@_inner
def _post(units: Records, side: int) -> int:
    """Posts come last."""
    for index in range(max(len(units) - 2, 0), len(units)):
        if units[index].is_post and units[index].side == side:
            return index
    return NOBODY


@_inner
def _can_reload(units: Records, mech: Record) -> bool:
    post = _post(units, mech.side)
    at_rest = post != NOBODY and units[post].place == mech.place and not mech.moved
    return bool(at_rest and mech.racks & ~mech.loaded)


# The tactics


@_inner
def _should_reload(units: Records, mech: Record) -> bool:
    if not _can_reload(units, mech):
        return False
    return _dice_of(mech, mech.racks & ~mech.loaded) > _most_dice(mech, _band(mech, units[mech.near]))


@_inner
def _best_band(mech: Record, foe: Record) -> int:
    now, best, most = abs(foe.place - mech.place), 0, -1.0
    for band in range(BEYOND):
        worth = _most_dice(mech, band) * _landing(mech, foe, band)
        if worth > most or (worth == most and abs(band - now) < abs(best - now)):
            best, most = band, worth
    return best


@_inner
def _order_move(units: Records, mech: Record) -> None:
    hunts = mech.quarry != NOBODY and units[mech.quarry].fights
    foe = units[mech.quarry if hunts else mech.near]
    gap, goal = foe.place - mech.place, mech.aim
    if mech.plays == CHARGE:
        goal = min(abs(gap), CLOSE)
    elif goal == STAY or mech.plays == SIT or _should_reload(units, mech):
        goal = abs(gap)
    elif goal == AWAY:
        goal = abs(gap) + 1
    elif goal == HOME and mech.racks & ~mech.loaded:
        gap, goal = units[_post(units, mech.side)].place - mech.place, POINT_BLANK
    elif goal < 0:
        goal = _best_band(mech, foe)
    toward = (gap > 0) - (gap < 0)
    mech.retreats = abs(gap) < goal
    away = -toward if toward else 2 * mech.side - 1
    mech.heading = away if mech.retreats else toward * (abs(gap) > goal)


@_inner
def _pool_fire(units: Records) -> None:
    """For each unit, the mean and the most that its enemies could do to it from where they stand."""
    for target in range(len(units)):
        foe = units[target]
        foe.pooled, foe.most = 0.0, 0
        for index in range(len(units)):
            mech = units[index]
            if mech.fights and mech.side != foe.side:
                band = _band(mech, foe)
                foe.pooled += (mech.sides + 1) / 2 * mech.ready[band] * _landing(mech, foe, band)
                foe.most += mech.sides * _most_dice(mech, band)


@_inner
def _most_promising(units: Records, mech: Record) -> int:
    best, most, widest = NOBODY, -1.0, 0.0
    for index in range(len(units)):
        foe = units[index]
        band = _band(mech, foe)
        if foe.side == mech.side or not foe.fights or not _most_dice(mech, band):
            continue
        own, margin = (
            (mech.sides + 1) / 2 * mech.ready[band] * _landing(mech, foe, band),
            foe.pooled - foe.armor,
        )
        share = 2.0 if index == mech.quarry else min(own, max(margin, 0.0), float(foe.con)) / foe.con
        nearer = best != NOBODY and _remoteness(mech, foe) < _remoteness(mech, units[best])
        if share > most or (share == most and (margin > widest or (margin == widest and nearer))):
            best, most, widest = index, share, margin
    return best


@_inner
def _order_fire(units: Records, mech: Record) -> None:
    if mech.plays == CHARGE:
        mech.target = mech.near
        mech.volley = mech.loaded & mech.reach[_band(mech, units[mech.target])]
        return
    mech.target, mech.volley = _most_promising(units, mech), 0
    if mech.target == NOBODY or _should_reload(units, mech):
        return
    foe = units[mech.target]
    band = _band(mech, foe)
    volley = mech.loaded & mech.reach[band]
    if foe.most <= foe.armor:
        volley &= ~mech.racks
    elif (
        band == EXTREME and 2 * mech.con > mech.full and _landing(mech, foe, FAR) > _landing(mech, foe, band)
    ):
        volley &= ~(mech.racks & mech.reach[FAR])
    mech.volley = 1 << FISTS if band == POINT_BLANK and mech.melee > _dice_of(mech, volley) else volley


# The rules


@_inner
def _move(units: Records, key: Any, tails: Floats) -> bool:
    """The movement phase, and whether anybody moved."""
    movers = 0
    for index in range(len(units)):
        mech = units[index]
        mech.step = 0
        if mech.heading and _draw(key, index, SPEED) < mech.moves[mech.shock]:
            mech.step = mech.heading
            movers += 1
    if not movers:
        return False
    for index in range(len(units)):
        mech = units[index]
        mech.moved = mech.step != 0 and (movers == 1 or _has_right_of_way(units, mech, key, tails))
    for index in range(len(units)):
        units[index].place += units[index].step * units[index].moved
    return True


@_inner
def _has_right_of_way(units: Records, mech: Record, key: Any, tails: Floats) -> bool:
    ours = theirs = NOBODY
    for index in range(len(units)):
        other = units[index]
        ally = other.side == mech.side
        start, step = (mech.place, mech.step) if ally else (mech.place + mech.step, -mech.step)
        if other.step == step and other.place == start:
            throw, luck = 0, _draw(key, index, SPEED)
            while luck < tails[throw + 1]:
                throw += 1
            total = throw + other.speed - other.shock
            ours, theirs = (max(ours, total), theirs) if ally else (ours, max(theirs, total))
    # Both sides must see the same toss, so it goes by where the first side's 'Mechs are heading.
    start, step = (mech.place + mech.step, -mech.step) if mech.side else (mech.place, mech.step)
    toss = _draw(key, start, RIGHT_OF_WAY + step) < mech.toss
    return bool(ours > theirs or (ours == theirs and toss != (mech.side == 1)))


@_inner
def _leave_the_field(units: Records) -> bool:
    """Whether any 'Mech has gone."""
    gone = False
    for index in range(len(units)):
        mech = units[index]
        if mech.retreats and mech.moved and _post(units, mech.side) == NOBODY:
            mech.fled = abs(units[_nearest(units, mech)].place - mech.place) > mech.leaves_beyond
            gone |= mech.fled != 0
    if gone:
        for index in range(len(units)):
            if units[index].fled:
                _take_out(units[index])
    return gone


@_inner
def _take_out(unit: Record) -> None:
    unit.fights = unit.heading = unit.retreats = unit.volley = 0


@_inner
def _load(mech: Record, weapons: int) -> None:
    mech.loaded = weapons
    if mech.plays != CHARGE:
        for band in range(BEYOND):
            mech.ready[band] = _dice_of(mech, weapons & mech.reach[band])


@_inner
def _fire(units: Records, key: Any, sums: Floats, landed: Records) -> bool:
    """The fire phase and the end of the turn, and whether anything has changed that a tactic looks at."""
    changed, has_posts = False, units[len(units) - 1].is_post
    for index in range(len(units)):
        mech = units[index]
        weapons, loaded, dice = mech.volley, mech.loaded & ~(mech.volley & mech.racks), 0
        if weapons:
            foe = units[mech.target]
            band = _band(mech, foe)
            chance = _landing(mech, foe, band)
            while weapons:
                mount = _lowest_bit(weapons)
                lands = np.int64(_draw(key, index, mount) < chance)
                dice += mech.dice[mount] & -lands  # a product would be compiled as a branch on the luck
                if len(landed):
                    landed[index, mount, band] += lands
                weapons &= weapons - 1
            foe.hits += dice
        elif has_posts and mech.fights and _can_reload(units, mech):
            loaded, mech.aim = loaded | mech.racks, OWN_GOAL if mech.aim == HOME else mech.aim
        if loaded != mech.loaded:
            _load(mech, loaded)
            changed = True
    for index in range(len(units)):
        unit = units[index]
        changed |= (has_posts & unit.moved) != 0
        unit.shock = unit.moved = 0
        if unit.hits:
            lost = max(0, _damage(key, index, unit.hits, unit.sides, sums) - unit.armor)
            unit.hits, unit.con = 0, max(0, unit.con - lost)
            for penalty in range(MAX_SHOCK):
                unit.shock += lost >= unit.shock_from[penalty]
            changed |= lost > 0
            if not unit.con:
                _take_out(unit)
    if has_posts and units[0].drain:
        changed |= _drain_posts(units)
    return changed


@_inner
def _drain_posts(units: Records) -> bool:
    """Whether any post has lost Constitution."""
    if not units[len(units) - 2].is_post:
        return False
    forward, drained = 0, False
    for index in range(len(units) - 2):
        mech = units[index]
        home, goal = units[_post(units, mech.side)], units[_post(units, 1 - mech.side)]
        if mech.fights and abs(mech.place - goal.place) <= abs(mech.place - home.place):
            forward |= 1 << mech.side
    for index in range(len(units) - 2, len(units)):
        post = units[index]
        if post.fights and not forward >> post.side & 1:
            post.con, drained = max(0, post.con - post.drain), True
            if not post.con:
                _take_out(post)
    return drained


@_inner
def _beaten(units: Records) -> int:
    """A bit for each side that has lost."""
    standing = razed = 0
    for index in range(len(units)):
        unit = units[index]
        standing |= (unit.fights & ~unit.is_post) << unit.side
        razed |= (unit.is_post & ~unit.fights) << unit.side
    return (3 & ~standing) | razed


@_inner
def _can_ever_hurt(units: Records, side: int) -> bool:
    thinnest, most, reloads = 2**62, 0, _post(units, side) != NOBODY
    for index in range(len(units)):
        if units[index].fights and units[index].side != side:
            thinnest = min(thinnest, units[index].armor)
    for index in range(len(units)):
        mech = units[index]
        if mech.fights and mech.side == side:
            dice, armed = mech.melee, mech.loaded | mech.racks * reloads
            if most + mech.sides * dice > thinnest:
                return True
            for band in range(BEYOND):
                dice = max(dice, _dice_of(mech, armed & mech.reach[band]))
            most += mech.sides * dice
    return most > thinnest


@_inner
def _may_deadlock(units: Records) -> bool:
    """Not if every 'Mech of one side can hurt every enemy with its fists, which spares asking each turn."""
    feeble = 0
    for index in range(len(units)):
        mech = units[index]
        for target in range(len(units)):
            foe = units[target]
            if not mech.is_post and foe.side != mech.side and mech.sides * mech.melee <= foe.armor:
                feeble |= 1 << mech.side
    return feeble == 3


@_inner
def _strengths(units: Records) -> tuple[int, int]:
    both = second = 0
    for index in range(len(units)):
        left = units[index].con * units[index].fights
        both, second = both + left, second + left * units[index].side
    return both - second, second


# Whole battles


@_inner
def _draw_up(units: Records, number: int) -> bool:
    """Put everything as it was at the start, and say whether anybody's tactic pools fire."""
    pools = False
    for index in range(len(units)):
        unit = units[index]
        unit.fights, unit.place, unit.con = 1, unit.first_place, unit.first_con
        unit.shock, unit.moved, unit.aim = unit.first_shock, unit.first_moved, unit.goal
        unit.fled = unit.heading = unit.retreats = unit.volley = unit.hits = 0
        unit.plays = unit.other_tactic if number & 1 else unit.tactic
        _load(unit, unit.first_loaded)
        pools |= unit.plays != CHARGE
    return pools


@_inner
def _battle(
    units: Records,
    number: int,
    key: Any,
    turns: int,
    fire_first: bool,
    deadlocks: bool,
    sums: Floats,
    tails: Floats,
    landed: Records,
) -> tuple[int, int, int, int]:
    """Play one battle. Orders are thought over only when something has changed.

    It gives the turns and, if notes are taken, the side that first fell well behind and the last turn
    before the end after which each side was not ahead.
    """
    pools, rethink_move, rethink_fire = _draw_up(units, number), True, True
    first, second = _strengths(units) if len(landed) else (0, 0)
    behind, lead, first_doubt, second_doubt, turn = NOBODY, 0, 0, 0, 0
    while True:
        luck, resumed = _keyed(key, turn), fire_first and turn == 0
        turn += 1
        _look_around(units, rethink_fire)
        if not resumed:
            for index in range(len(units) * rethink_move):
                if units[index].fights and not units[index].is_post:
                    _order_move(units, units[index])
            rethink_move = _move(units, luck, tails)
            if rethink_move and pools and _leave_the_field(units) and _beaten(units):
                break
            _look_around(units, rethink_move)
        if rethink_move or rethink_fire:
            _order_all_fire(units, pools, resumed)
        rethink_fire = _fire(units, luck, sums, landed) or resumed
        if turn >= turns or (rethink_fire and _beaten(units)):
            break
        rethink_move |= rethink_fire
        if deadlocks and rethink_move and not (_can_ever_hurt(units, 0) or _can_ever_hurt(units, 1)):
            break
        if len(landed):
            if rethink_move:
                ours, theirs = _strengths(units)
                lead = ours * second - theirs * first
                well_apart = (behind == NOBODY) & (WELL_BEHIND * abs(lead) >= first * second)
                behind = int(lead > 0) if well_apart else behind
            first_doubt, second_doubt = (
                turn if lead <= 0 else first_doubt,
                turn if lead >= 0 else second_doubt,
            )
    return turn, behind, first_doubt, second_doubt


@_inner
def _order_all_fire(units: Records, pools: bool, resumed: bool) -> None:
    if pools:
        _pool_fire(units)
    for index in range(len(units)):
        mech = units[index]
        if resumed and mech.first_target != NOBODY:
            mech.target, mech.volley = mech.first_target, mech.first_volley
        elif mech.fights and not mech.is_post:
            _order_fire(units, mech)


@_inner
def _worth(units: Records, side: int, beaten: int) -> float:
    """A win is 1 and a draw 0.5. What is left of each side tells close things apart."""
    ours = theirs = fled = our_full = their_full = 0.0
    for index in range(len(units)):
        unit = units[index]
        own = unit.side == side
        ours, theirs = ours + own * unit.fights * unit.con, theirs + (not own) * unit.fights * unit.con
        our_full, their_full = our_full + own * unit.full, their_full + (not own) * unit.full
        fled += own * unit.fled * unit.full
    lead = ours / our_full - theirs / their_full
    if not beaten:
        return 0.35 + 0.4 * lead
    if beaten == 1 << side and fled:
        return GETTING_AWAY * fled / our_full
    return (0.5 if beaten == 3 else 1.0 * (beaten != 1 << side)) + 0.15 * lead


def _battles(
    units: Records,
    seed: Any,
    start: int,
    stop: int,
    turns: int,
    side: int,
    fire_first: bool,
    sums: Floats,
    tails: Floats,
    totals: Floats,
    fates: Records,
    landed: Records,
) -> None:
    run = _keyed(seed, np.int64(1))
    wins = losses = played = 0
    # A side that looks ahead values a deadlock as it does any battle that drags on.
    worth, deadlocks = 0.0, side == NOBODY and _may_deadlock(units)
    for number in range(start, stop):
        length, behind, first_doubt, second_doubt = _battle(
            units, number, _keyed(run, number), turns, fire_first, deadlocks, sums, tails, landed
        )
        played, beaten = played + length, _beaten(units)
        if len(fates):
            fate, (first, second) = fates[number - start], _strengths(units)
            fate.turns, fate.behind, fate.stalled = length, behind, not beaten
            fate.winner = (beaten == 2) + 2 * (beaten == 1) + NOBODY
            fate.left = (beaten == 2) * first + (beaten == 1) * second
            fate.settled = (beaten == 2) * (first_doubt + 1) + (beaten == 1) * (second_doubt + 1)
        wins, losses = wins + (beaten == 2), losses + (beaten == 1)
        if side != NOBODY:
            worth += _worth(units, side, beaten)
    totals[WINS], totals[LOSSES], totals[DRAWS] = wins, losses, stop - start - wins - losses
    totals[TURNS], totals[WORTH] = played, worth


@cache
def battles() -> Callable[..., None]:
    """`_battles`, compiled. Numba keeps it beside this file or, if it cannot, in the user's cache folder."""
    whole, real = numba.int64, numba.float64
    signature = numba.void(
        numba.from_dtype(UNIT)[::1],
        numba.uint64,
        *[whole] * 4,
        numba.boolean,
        real[:, :, ::1],
        real[::1],
        real[::1],
        numba.from_dtype(FATE)[::1],
        whole[:, :, ::1],
    )
    try:
        return cast(Callable[..., None], _jit(signature, cache=True, nogil=True)(_battles))
    except Exception:
        # No folder can be written to, or what is in it is damaged. A real fault comes up again here.
        return cast(Callable[..., None], _jit(signature, nogil=True)(_battles))
