"""One battle played by the kernel, for what is left of each unit at its end."""

from dataclasses import replace

from dicehall.games.tnt_mecha.state import Battle, Status, Unit
from dicehall.games.tnt_mecha.strategy.kernel import records
from dicehall.games.tnt_mecha.strategy.kernel.compiled import Record
from dicehall.games.tnt_mecha.strategy.kernel.simulator import TACTICS


def fought_out(battle: Battle, tactic: str, seed: int, turns: int) -> Battle:
    """With both sides keeping to one tactic. The kernel must cover the battle."""
    fielded = records.in_play(battle)
    rows = records.drawn_up(fielded, battle.house_rules)
    rows["tactic"] = TACTICS[tactic]
    records.fight(rows, seed, range(1), turns)
    return battle.with_units(*map(_as_left, fielded, rows))


def _as_left(unit: Unit, row: Record) -> Unit:
    loaded = int(row["loaded"])
    return replace(
        unit,
        constitution=int(row["con"]),
        place=int(row["place"]),
        status=Status.FIGHTING if row["fights"] else Status.LEFT if row["fled"] else Status.DESTROYED,
        weapons=tuple(replace(one, spent=not loaded >> bit & 1) for bit, one in enumerate(unit.weapons)),
    )
