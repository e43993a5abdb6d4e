"""The plain bot: rules of thumb, and the Code of Chivalry."""

from random import Random

from dicehall.engine.forms.prompts import Answer, Prompt
from dicehall.engine.play.bots import Bot
from dicehall.games.dogfight.orders import questions
from dicehall.games.dogfight.rules import pools
from dicehall.games.dogfight.state import Act, Sortie
from dicehall.kit.levels import Newcomer, near_misses


class PlainBot(Bot[Sortie]):
    """Takes every default, except that it runs when its side has half the enemy's dice or fewer."""

    def decide(self, sight: Sortie, prompt: Prompt, random: Random) -> Answer | None:
        if prompt.kind != questions.ORDER or not prompt.option(Act.FLEE):
            return None
        plane, rules = sight.plane(prompt.unit), sight.house_rules
        ours = sum(pools.own_dice(friend, rules) for friend in sight.fighting(plane.side))
        theirs = sum(
            pools.dice_against(enemy, plane, rules) for enemy in sight.enemies(plane) if not enemy.helpless
        )
        if plane.homeward and ours <= theirs:
            return Answer(Act.FLEE.value)
        battered = plane.skill.dice < plane.skill.full
        return Answer(Act.FLEE.value) if battered and 2 * ours <= theirs else None


NEWCOMER: Newcomer[Sortie] = Newcomer(mistakes=near_misses, kinds=(questions.ORDER,))
