"""Scramble's lesson, which takes about a minute: four things to do while the rival waits, and then a short race."""

from fnmatch import fnmatchcase
from typing import NamedTuple

from game.core.cards import Card
from game.core.phrases import Phrase, phrase
from game.core.rules import Move
from game.household.household import Household
from game.live.mode import Mode, WayOn
from game.modes.ordinary import OrdinaryGame
from game.records.record import Record
from game.records.setup import GameSetup, Player, Seat

_GAME = "spite"
_RIVAL = Seat("easy", character="lupe")
_START = {
    "centre": [[], ["AC", "2D", "3C", "4H"], [], []],
    "seats": [
        {"hand": ["2H", "3S", "KD", "QC", "JH"], "payoff": ["TC", "8H", "6D", "AS"]},
        {"hand": ["4S", "5H", "QD", "QS", "JD"], "payoff": ["9S", "QH", "TD", "9H", "JS", "JC"]},
    ],
    "draws": ["7S", "4D", "9D", "KH"],
}


class RaceLessonStep(NamedTuple):
    """One thing that the learner is asked to do."""

    name: str
    action: str = ""
    """The control that it teaches."""
    moves: tuple[str, ...] = ()
    """A pattern for each move that it asks for."""
    cards: tuple[Card, ...] = ()
    """The cards that are pointed out."""


STEPS = (
    RaceLessonStep("ace", "play", ("payoff centre:*",), ("AS",)),
    RaceLessonStep("run", "", ("hand:2H centre:*", "hand:3S centre:*"), ("2H", "3S")),
    RaceLessonStep("king", "aim", ("hand:KD centre:1", "payoff centre:1"), ("KD", "6D")),
    RaceLessonStep("discard", "discard", ("hand:* side:*",), ("QC", "JH")),
    RaceLessonStep("race"),
)


class Coaching:
    """How far the lesson has got, which its clients may read."""

    def __init__(self) -> None:
        self.step = STEPS[0]

    @property
    def wanted(self) -> tuple[Card, ...]:
        return self.step.cards


class RaceLesson(Mode):
    """Accepts only each step's moves, until the last step wakes the rival."""

    tools = frozenset[str]()

    def __init__(self, household: Household) -> None:
        self._household = household
        self._script = [(step, pattern) for step in STEPS for pattern in step.moves]
        self.for_clients = self._coaching = Coaching()

    def begin(self) -> Record:
        return Record(GameSetup(_GAME, (self._household.seat(), _RIVAL), seed=1, start=_START).as_race([4, 6]))

    def bot_level(self, seat: int, player: Player) -> Player:
        return "scripted" if self._script else player

    def refusal(self, seat: int, move: Move) -> Phrase | None:
        is_wanted = not self._script or fnmatchcase(move, self._script[0][1])
        return None if is_wanted else phrase("scramble_lesson.not_yet")

    def on_move(self, seat: int, move: Move) -> None:
        del self._script[:1]
        self._coaching.step = self._script[0][0] if self._script else STEPS[-1]

    def on_end(self, is_saved: bool) -> None:
        self._household.mark_as_learned(self._timeline.setup.title)

    def ways_on(self) -> list[WayOn]:
        setup = GameSetup(_GAME, (self._household.seat(), _RIVAL)).as_race()
        return [WayOn("play", phrase("scramble_lesson.race_easy"), OrdinaryGame(self._household, setup, True))]
