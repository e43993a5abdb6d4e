"""One course: both knights choose in secret, and then both strike."""

from dataclasses import replace

from dicehall.kit import (
    Effect,
    Option,
    Outcome,
    Pool,
    Question,
    Result,
    Revealed,
    Roll,
    Table,
    Tone,
    orders_line,
    out_cue,
    say,
    shot_cue,
)

from .state import Aim, HouseRules, Knight, Tilt

WORDS = {
    Aim.SHIELD: ("Aim at the shield", "A crouch is no defence against it."),
    Aim.HELM: ("Aim at the helm", "{unhorsing} or more unhorses, but it misses a knight who crouches."),
    Aim.CROUCH: ("Crouch", "Your helm is safe, and your own lance wavers."),
}


def option(aim: Aim, rules: HouseRules) -> Option:
    label, note = WORDS[aim]
    scoring = f"Scores {rules.points(aim)} on {rules.target(aim)} or more."
    return Option(aim.value, label, note=f"{scoring} {note.format(unhorsing=rules.unhorsing)}")


def orders(knight: Knight, rules: HouseRules) -> Question[Aim]:
    options = tuple(option(aim, rules) for aim in Aim)
    return Question(knight.seat, "aim", f"{knight.name}, how do you ride?", options, lambda a: Aim(a.option))


def strike(table: Table, tilt: Tilt, side: int, aims: list[Aim]) -> tuple[int, bool]:
    """The points that this side's knight scores, and whether the other is unhorsed."""
    knight, foe, aim, rules = tilt.knights[side], tilt.knights[1 - side], aims[side], tilt.house_rules
    miss, hit = (shot_cue(knight, foe.id, struck, "lance", Effect.BLOW) for struck in (False, True))
    if aim is Aim.HELM and aims[1 - side] is Aim.CROUCH:
        table.tell(say(f"{knight.name} aims high, and meets only air.", Tone.QUIET).acted(miss))
        return 0, False
    roll = Roll(Pool(2, 6, bonus=rules.knack_bonus * (aim is knight.knack)), knight, WORDS[aim][0])
    hits, hard = table.read(roll, lambda got: (got.total >= rules.target(aim), got.total >= rules.unhorsing))
    if not hits:
        table.tell(say(f"{knight.name} misses.", Tone.QUIET).acted(miss))
        return 0, False
    text = f"{knight.name} breaks a lance, and scores {rules.points(aim)}."
    table.tell(say(text, Tone.GOOD, side=side).acted(hit))
    return rules.points(aim), hard and aim is Aim.HELM


def run_course(table: Table, tilt: Tilt) -> Tilt:
    (first, second), rules = tilt.knights, tilt.house_rules
    aims = table.ask_sealed([orders(first, rules), orders(second, rules)])
    table.tell(orders_line([Revealed(tilt.knights[side], WORDS[aims[side]][0].lower()) for side in (0, 1)]))
    first_points, second_falls = strike(table, tilt, 0, aims)
    second_points, first_falls = strike(table, tilt, 1, aims)
    first = replace(first, points=first.points + first_points, unhorsed=first_falls)
    second = replace(second, points=second.points + second_points, unhorsed=second_falls)
    for side, knight in enumerate((first, second)):
        if knight.unhorsed:
            fall = out_cue(knight, "unhorsed", Effect.FALL)
            table.tell(say(f"{knight.name} is unhorsed.", Tone.GRAVE, side=side).acted(fall))
    return Tilt((first, second), tilt.courses_left - 1, rules)


def verdict(tilt: Tilt) -> Outcome | None:
    """A fall ends it. The knight who is still mounted wins, or else the one with more points."""
    first, second = tilt.knights
    if tilt.courses_left and not (first.unhorsed or second.unhorsed):
        return None
    if (first.unhorsed, first.points) == (second.unhorsed, second.points):
        return Outcome(Result.DRAW, "The honours are even.")
    loser, winner = sorted(tilt.knights, key=lambda knight: (not knight.unhorsed, knight.points))
    how = f"unhorses {loser.name}" if loser.unhorsed and not winner.unhorsed else "wins on points"
    return Outcome(Result.WIN if winner is first else Result.LOSS, f"{winner.name} {how}.")
