"""A lesson, and the steps that it is made of."""

from collections.abc import Callable
from fnmatch import fnmatchcase
from random import Random
from typing import Any, NamedTuple

from game.core.phrases import Phrase, catalogue, phrase
from game.core.rules import AnyGame, Move, State, View
from game.registry import advise

LEARNER = 0
"""The seat."""
SCRIPTED = "scripted"
"""The player in every other seat."""


class Step(NamedTuple):
    """With no `moves`, nothing `refused` and no free play, it is only there to be read."""

    words: Phrase
    moves: tuple[str, ...] = ()
    """Patterns, in order of play, for whoever is to move."""
    refused: tuple[Move, ...] = ()
    """Cards that the rules won't let the learner play. Trying one of them is what the step asks for."""
    is_free: bool = False
    """Any legal move serves, until the game is over."""
    is_quiz: bool = False
    """Its moves are marked only once the learner needs help."""
    marks: tuple[str, ...] = ()
    chart: str = ""

    @property
    def is_for_reading(self) -> bool:
        return not (self.moves or self.refused or self.is_free)

    @property
    def ask(self) -> Phrase | None:
        return self._worded("ask")

    @property
    def nudge(self) -> Phrase:
        return self._worded("nudge") or phrase("coach.nudge")

    def _worded(self, part: str) -> Phrase | None:
        key = f"{self.words.key}_{part}"
        return Phrase(key, self.words.details) if key in catalogue("en") else None


class Lesson(NamedTuple):
    name: str
    game: AnyGame
    start: State
    seats: int
    steps: tuple[Step, ...]
    scripted: Callable[[Any, Move], str]
    """Names a legal move as the patterns do."""

    def serving(self, view: View, step: Step, made: int) -> tuple[Move, ...]:
        """The legal moves that carry a step on, once `made` of its moves have been."""
        if step.is_free and view.legal and view.seat != LEARNER:
            return (advise(self.game, "medium", view, Random(0)).move,)
        if step.is_free:
            return view.legal
        patterns = step.moves[made : made + 1]
        return tuple(move for move in view.legal if any(fnmatchcase(self.scripted(view, move), p) for p in patterns))
