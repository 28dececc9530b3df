"""Lines tried on the same imagined deals, and what a game has to provide for that."""

from collections.abc import Mapping, Sequence
from random import Random
from typing import Any, NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from game.core.phrases import Phrase
from game.core.rules import Line

Floats = NDArray[np.floating[Any]]

WORTH = "worth"
"""The figure that Expert plays for, in the game's own unit."""
CHANCE = "chance"
"""Of winning."""


class Gap(NamedTuple):
    size: float
    error: float
    """Its standard error."""


class Trials(NamedTuple):
    figures: Mapping[str, Floats]
    """`WORTH`, `CHANCE` and any of the game's own, each with a row for each line and a column for each deal."""
    weights: Floats

    def joined(self, more: "Trials") -> "Trials":
        figures = {name: np.hstack([rows, more.figures[name]]) for name, rows in self.figures.items()}
        return Trials(figures, np.append(self.weights, more.weights))

    def means(self, name: str) -> list[float]:
        means: list[float] = (self.figures[name] @ self.weights / self.weights.sum()).tolist()
        return means

    def gap(self, line: int, other: int, name: str = WORTH) -> Gap:
        """How far one line is ahead of another. They met the same deals, so the luck that they share cancels."""
        gaps, shares = self.figures[name][line] - self.figures[name][other], self.weights / self.weights.sum()
        size = float(gaps @ shares)
        return Gap(size, float(np.sqrt((gaps - size) ** 2 @ shares**2)))


class Appraiser(Protocol):
    """Made from one view, and told nothing else. It is in the module `appraisal`, beside a game's strong bots."""

    min_gap: float
    """A smaller gap in worth may be the networks' own bias, which no number of deals would show."""

    def contenders(self, played: Line, rng: Random) -> list[Line]:
        """The lines that might be better than the one played, none the same as it."""

    def are_the_same(self, line: Line, other: Line) -> bool: ...

    def trials(self, lines: Sequence[Line], rng: Random, work: float) -> Trials:
        """On fresh deals that fit the view. A `work` of 1 is enough of them for a first look."""

    def why(self, better: Line, played: Line, trials: Trials) -> tuple[Phrase, ...]:
        """From trials of the two, in that order."""
