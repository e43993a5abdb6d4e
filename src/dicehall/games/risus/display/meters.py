"""A cliché as a meter, for its card and for the cues that change it."""

from dicehall.engine.display.views import Meter
from dicehall.games.risus.display import wording
from dicehall.games.risus.state import Fit, Kit, Skill
from dicehall.kit.risus.builder import cliche_label

_MARKS: dict[Fit | Kit, str] = {
    Fit.INAPPROPRIATE: "inappropriate",
    Fit.USELESS: "no use here",
    Kit.HALF_DICE: "no tools: {share}",
    Kit.NO_ROLL: "no tools: no roll",
}


def meter(skill: Skill, tools_divisor: int) -> Meter:
    share = wording.without_tools(tools_divisor)
    marks = ", ".join(_MARKS[mark].format(share=share) for mark in (skill.fit, skill.kit) if mark in _MARKS)
    return Meter(
        cliche_label(skill.cliche) + (f" ({marks})" if marks else ""), skill.dice, skill.full, skill.sides
    )
