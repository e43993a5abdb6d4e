"""The plain bot: its best cliché against the weakest foe, with no pumps and no volunteers."""

from random import Random

from dicehall.engine.forms.prompts import Answer, Prompt
from dicehall.engine.play.bots import Bot
from dicehall.games.risus.orders.fight import ATTACK, DEFEND
from dicehall.games.risus.referee import END_SCENE
from dicehall.games.risus.state import Scene
from dicehall.kit.levels import Newcomer, near_misses


class PlainBot(Bot[Scene]):
    def decide(self, sight: Scene, prompt: Prompt, random: Random) -> Answer | None:
        """The defaults are the rule of thumb. A scene that waits for nobody is brought to an end."""
        if prompt.awaited:
            return Answer(prompt.default)
        return Answer(END_SCENE) if prompt.option(END_SCENE) else None


NEWCOMER = Newcomer(PlainBot(), near_misses, (ATTACK, DEFEND))
