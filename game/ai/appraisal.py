"""What a game provides so that the review can compare lines of play on the same sampled deals."""

from collections.abc import Mapping, Sequence
from random import Random
from typing import NamedTuple, Protocol

import numpy as np

from game.ai.arrays import Floats as Floats
from game.core.phrases import Phrase
from game.core.rules import Moves

WORTH = "worth"
"""The name of the figure that Expert plays for, in the game's own unit."""
CHANCE = "chance"
"""The name of the figure that is the chance of winning."""


class Gap(NamedTuple):
    """How far one line is ahead of another, and the standard error of that."""

    size: float
    error: float


class Trials(NamedTuple):
    """The results of playing some lines out on the same deals, and the weight of each deal."""

    figures: Mapping[str, Floats]
    """`WORTH`, `CHANCE` and any of the game's own, each with a row for each line and a column for each deal."""
    weights: Floats

    def joined(self, more: "Trials") -> "Trials":
        """Return these trials together with more of the same lines."""
        figures = {name: np.hstack([rows, more.figures[name]]) for name, rows in self.figures.items()}
        return Trials(figures, np.append(self.weights, more.weights))

    def means(self, name: str) -> list[float]:
        """Return each line's weighted mean of a figure."""
        means: list[float] = (self.figures[name] @ self.weights / self.weights.sum()).tolist()
        return means

    def gap(self, line: int, other: int, name: str = WORTH) -> Gap:
        """Return how far one line is ahead of another. They met the same deals, so the luck that they share cancels."""
        gaps = self.figures[name][line] - self.figures[name][other]
        shares = self.weights / self.weights.sum()
        size = float(gaps @ shares)
        return Gap(size, float(np.sqrt((gaps - size) ** 2 @ shares**2)))


class Appraiser(Protocol):
    """Compares the lines that a seat could play. It is made from that seat's view, and told nothing else."""

    min_gap: float
    """A smaller gap in worth may be the networks' own bias, which no number of deals would show."""

    def contenders(self, played: Moves, rng: Random) -> list[Moves]:
        """Return the lines that might be better than the one played, none the same as it."""

    def are_the_same(self, line: Moves, other: Moves) -> bool:
        """Return whether two lines differ in nothing that matters."""

    def trials(self, lines: Sequence[Moves], rng: Random, work: float) -> Trials:
        """Play the lines out on fresh deals that fit the view. A `work` of 1 is enough deals for a first look."""

    def why(self, better: Moves, played: Moves, trials: Trials) -> tuple[Phrase, ...]:
        """Return the reasons that one line is better, from trials of the two in that order."""
