"""How a tour ends, and what is remembered of it."""

from collections import Counter

from dicehall.games.dogfight.campaign.medals import DECORATIONS
from dicehall.games.dogfight.campaign.state import Squadron, Standing
from dicehall.games.dogfight.career import ace, pilots
from dicehall.games.dogfight.career.pilots import tour
from dicehall.games.dogfight.career.reckoning import is_over
from dicehall.games.dogfight.career.tables import FIGURES, month
from dicehall.kit.career import Ending
from dicehall.kit.resources import facts
from dicehall.text import listed, spelled

_PROSE = facts(__name__, "career/endings.toml")


def ending(squadron: Squadron) -> Ending | None:
    if not is_over(squadron):
        return None
    kept, prose = tour(squadron), _PROSE["endings"][_which(squadron)]
    words = {"flight": squadron.name, "when": month(kept.period).name, "laurels": kept.laurels}
    opening = prose["text"].format(goal=kept.goal, **words)
    parts = (opening, _the_best(squadron), _the_lost(squadron), _the_ace(squadron))
    return Ending(prose["won"], prose["title"], " ".join(filter(None, parts)))


def _which(squadron: Squadron) -> str:
    kept, losses = tour(squadron), pilots.losses(squadron)
    if kept.dismissals >= FIGURES.most_dismissals:
        return "disgraced"
    if kept.laurels >= kept.goal:
        if kept.dismissals or ace.temper(ace.current(squadron)) is ace.Temper.VENGEFUL:
            return "feared"
        return "all-home" if not losses else "dear" if losses >= FIGURES.most_losses - 1 else "famous"
    if losses >= FIGURES.most_losses:
        return "broken"
    return "nearly" if kept.goal - kept.laurels <= FIGURES.near_miss else "forgotten"


def _the_best(squadron: Squadron) -> str:
    scores = Counter(kill.by for kill in tour(squadron).kills)
    best = max(squadron.everyone(), key=lambda member: scores[member.name], default=None)
    if not best or not scores[best.name]:
        return "Its board stayed bare."
    worn = [f"the {DECORATIONS[id_].name}" for id_ in best.medals]
    if (total := scores.total()) == 1:
        text = f"Its one victory fell to {best.name}"
    else:
        share = spelled(scores[best.name]) if len(scores) > 1 else "both" if total == 2 else "all"
        text = f"It brought down {spelled(total)} machines, and {share} of them fell to {best.name}"
    return text + (f", who won {listed(worn)}." if worn else ".")


def _the_lost(squadron: Squadron) -> str:
    sentences = []
    for standing in (Standing.KILLED, Standing.PRISONER, Standing.DISGRACED):
        if names := [member.name for member in squadron.everyone() if member.standing is standing]:
            sentences.append(_PROSE["lost"][standing].format(who=listed(names)))
    return " ".join(sentences)


def _the_ace(squadron: Squadron) -> str:
    """The one whom the flight knew best."""
    rival = max(tour(squadron).aces, key=lambda known: known.meetings)
    key = "fallen" if rival.fate else ace.temper(rival) if rival.meetings else "unmet"
    times = {1: "once", 2: "twice"}.get(rival.meetings, f"{spelled(rival.meetings)} times")
    wording: str = _PROSE["ace"][key]
    text = wording.format(ace=rival.name, victories=rival.victories, fate=rival.fate, met=times)
    victims = listed(list(dict.fromkeys(rival.victims)))
    return f"{text} He had shot down {victims}." if victims else text
