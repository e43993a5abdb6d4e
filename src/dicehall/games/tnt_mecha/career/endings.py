"""How a front ends, and what is said of it."""

from collections.abc import Iterator

from dicehall.games.tnt_mecha.career.diary import PROSE
from dicehall.games.tnt_mecha.career.state import War
from dicehall.games.tnt_mecha.career.terms import BORDER, NAMES, SIDES, TERMS
from dicehall.kit.career import Ending
from dicehall.kit.career.variety import out_of
from dicehall.text import listed


def verdict(war: War) -> tuple[str, int | None] | None:
    """The kind of ending and the side that has won, if it is over."""
    ahead = next((side for side in SIDES if war.lead(side) > 0), None)
    afoot = [side for side in SIDES if war.force(side)]
    if abs(war.lead(0)) > BORDER:
        return "taken", ahead
    if len(afoot) < len(SIDES):
        return ("broken", afoot[0]) if afoot else ("ruin", None)
    if war.front.period >= TERMS.days:
        return "stalemate" if ahead is None else "ceasefire", ahead
    return None


def ending(war: War) -> Ending | None:
    if not (found := verdict(war)):
        return None
    kind, winner = found
    told = {"place": war.place, "day": war.front.period}
    if winner is not None:
        told |= {"winner": NAMES[winner], "loser": NAMES[1 - winner]}
    title, text = (PROSE["endings"][kind][part].format(**told) for part in ("title", "text"))
    return Ending(winner == 0, title, " ".join((text, *_recalled(war))), drawn=winner is None)


def _recalled(war: War) -> Iterator[str]:
    for side in filter(war.is_played, SIDES):
        best = max(war.roll_of(side), key=lambda member: (member.victories, len(member.medals)))
        if best.victories:
            record = out_of(best.victories, best.battles, "battle")
            yield f"{NAMES[side]} will remember {best.pilot}, whose {best.name} won {record}."
    if dead := [obituary.name for obituary in war.front.obituaries]:
        yield f"The stone at {TERMS.places[BORDER]} names {listed(dead)}."
    if war.front.prisoners:
        yield f"{listed(war.front.prisoners)} came home with the other prisoners in the spring."
