"""What a player has in a run: score, multiplier, time, lives, hints and treats, and how each of them changes."""

import math
from typing import NamedTuple

from game.core.events import Highlight
from game.modes.arcade.rules import ArcadeRules, Reward, Stage
from game.modes.arcade.treats import TREATS

LIVES = 3
HINTS = 1
STEPS_PER_MULTIPLIER = 4
HIGHEST_MULTIPLIER = 12
QUICK_SECONDS = 2.0
SLOW_SECONDS = 8.0
"""A move that takes longer costs a step."""


class Award(NamedTuple):
    """One change to the player's standing, named by its cause."""

    kind: str
    points: int = 0
    seconds: float = 0
    steps: int = 0
    size: int = 0


class Standing:
    """Keeps the figures that the player sees, and turns what happens at the table into awards."""

    def __init__(self, rules: ArcadeRules) -> None:
        self._rules = rules
        self.score = 0
        self.seconds = rules.bank
        self.lives = LIVES
        self.hints = HINTS
        self.wins = 0
        self.steps = 0
        self.treats: list[str] = []
        self.best_multiplier = 1
        self.best_headline = 0
        self._quick_moves = 0

    @property
    def multiplier(self) -> int:
        return 1 + self._total("lowest_multiplier") + self.steps // STEPS_PER_MULTIPLIER

    @property
    def quick_seconds(self) -> float:
        return QUICK_SECONDS + self._total("quick_seconds")

    def factor(self, name: str) -> float:
        """Return the product of one factor over the treats that were taken."""
        return float(math.prod(getattr(TREATS[treat], name) for treat in self.treats))

    def take(self, name: str) -> None:
        """Take a treat."""
        treat = TREATS[name]
        self.treats.append(name)
        self.seconds += treat.seconds
        self.lives += treat.lives
        self.hints += treat.hints

    def spend(self, seconds: float) -> list[Award]:
        """Take the time of one move from the bank, and return what its speed earns."""
        self.seconds -= seconds * self.factor("drain")
        self._quick_moves = self._quick_moves + 1 if seconds <= self.quick_seconds else 0
        if seconds > SLOW_SECONDS and self.steps:
            return [self._award("slow", steps=-1)]
        if self._quick_moves == self._rules.quick_moves:
            self._quick_moves = 0
            return [self._award("quick", steps=1)]
        return []

    def reward(self, reward: Reward, highlight: Highlight, stage: Stage) -> Award:
        """Pay for a highlight."""
        if highlight.kind == self._rules.headline and reward.by != "rival":
            self.best_headline = max(self.best_headline, highlight.size)
        if reward.forfeit:
            forfeit = round(self.score * (1 - (1 - reward.forfeit) ** highlight.size))
            self.score -= forfeit
            return self._award(reward.kind, steps=reward.steps)._replace(points=-forfeit)
        points = reward.points + reward.points_per_size * highlight.size
        kind = f"rival_{reward.kind}" if reward.by == "rival" else reward.kind
        return self._award(kind, points, reward.seconds * stage.seconds_share, reward.steps, highlight.size)

    def win(self, margin: int, honours: tuple[str, ...], stage: Stage) -> list[Award]:
        """Pay for a round that was won. Each win is worth more than the last."""
        rules = self._rules
        self.wins += 1
        points = rules.win_points + rules.margin_points * margin + self._total("points_per_second") * int(self.seconds)
        seconds = rules.win_seconds * stage.seconds_share
        awards = [self._award("win", points * self.wins * self.factor("win_points"), seconds)]
        earned = (honour for honour in rules.honours if honour.kind in honours and margin >= honour.least)
        return awards + [self._award(honour.kind, honour.points * self.wins) for honour in earned]

    def lose(self) -> Award:
        """Take a life, and some of the multiplier unless a treat keeps it."""
        self.lives -= 1
        return self._award("loss", steps=0 if self._total("keeps_multiplier") else -self._rules.loss_steps)

    def _total(self, name: str) -> int:
        return int(sum(getattr(TREATS[treat], name) for treat in self.treats))

    def _award(self, kind: str, points: float = 0, seconds: float = 0, steps: int = 0, size: int = 0) -> Award:
        before = self.steps
        steps = steps * round(self.factor("steps")) if steps > 0 else steps
        self.steps = max(0, min(before + steps, (HIGHEST_MULTIPLIER - 1) * STEPS_PER_MULTIPLIER))
        self.best_multiplier = max(self.best_multiplier, self.multiplier)
        points = round(points * self.multiplier * self.factor("points"))
        seconds = min(round(seconds * self.factor("seconds_gained")), max(0, int(self._rules.bank - self.seconds)))
        self.score += points
        self.seconds += seconds
        return Award(kind, points, seconds, self.steps - before, size)
