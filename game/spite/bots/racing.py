"""How each level races at Scramble. Speed counts for far more than thought, so the levels differ mostly in that."""

from random import Random

from game.core.phrases import phrase
from game.core.racing import RacingStyle
from game.core.rules import Advice, Budget
from game.spite.bots.basic import easy, medium
from game.spite.view import View


def _at_random(view: View, rng: Random, budget: Budget) -> Advice:
    return Advice(rng.choice(view.legal), phrase("advice.random"))


STYLES = {
    "random": RacingStyle(_at_random, 5.5),
    "easy": RacingStyle(easy, 5.5),
    "medium": RacingStyle(medium, 3.6),
    "hard": RacingStyle(medium, 2.4),
    "expert": RacingStyle(medium, 1.6),
}
