"""The mode in which a lesson is played: a script moves the other seats, and only the step's moves are accepted."""

from typing import NamedTuple

from game.core.phrases import Phrase, phrase
from game.core.rules import Move
from game.live.mode import Mode
from game.modes.lessons.lesson import LEARNER, Lesson, Step

BOT_DELAY = 0.8
"""The seconds before each scripted move, at normal speed."""
READING_TIME = 3.0
"""The words that go with the bots' moves stay at least this long, whatever the speed."""


class Mistake(NamedTuple):
    """A try of the learner's that was turned down."""

    reason: Phrase
    is_legal: bool
    """Whether the rules allow the move, so that it only misses the step's point."""


class LessonMode(Mode):
    """Takes the learner through a lesson, step by step."""

    tools = frozenset[str]()
    is_saved = False

    def __init__(self, lesson: Lesson) -> None:
        self.lesson = lesson
        self._waited = 0.0
        self._begin(0)

    def _begin(self, number: int) -> None:
        self.number = number
        self.mistake: Mistake | None = None
        self._made = 0
        self._age = 0.0
        self._has_tried = False
        self._was_bots_move = False

    @property
    def step(self) -> Step:
        return self.lesson.steps[self.number]

    @property
    def is_step_done(self) -> bool:
        return self._has_tried or 0 < len(self.step.moves) == self._made or self._turn is None

    @property
    def _turn(self) -> int | None:
        return self.timeline.turn(len(self.timeline))

    def wanted(self) -> tuple[Move, ...]:
        """Return the moves that the step now asks of the learner. They may be ones that the rules will refuse."""
        return () if self.is_step_done else self.step.refused or self._accepted(LEARNER)

    def next_step(self) -> None:
        """Go on to the next step, if there is one. A refusal that the last step asked for stays on show."""
        if self.number + 1 < len(self.lesson.steps):
            mistake = self.mistake if self._has_tried else None
            self._begin(self.number + 1)
            self.mistake = mistake

    def refusal(self, seat: int, move: Move) -> Phrase | None:
        if self.is_step_done and seat == self._turn:  # A quick learner needn't wait for the cards to land.
            self.next_step()
        if self.step.is_for_reading:
            self.mistake = Mistake(phrase("coach.read_first"), is_legal=True)
        elif reason := super().refusal(seat, move):
            self._has_tried |= seat == self._turn and move in self.step.refused
            self.mistake = Mistake(reason, is_legal=False)
        else:
            self.mistake = None if move in self.wanted() else Mistake(self.step.nudge, is_legal=True)
        return self.mistake.reason if self.mistake else None

    def on_move(self, seat: int, move: Move) -> None:
        self._was_bots_move = seat != LEARNER
        self._made += 1
        self._waited = 0.0
        self.mistake = None

    def update(self, dt: float, is_settled: bool, speed: float) -> Move | None:
        self._age += dt
        if not is_settled:
            return None
        self._waited += dt * speed
        if self.is_step_done:
            if self._age >= READING_TIME or not self._was_bots_move:
                self.next_step()
        elif self._turn != LEARNER and not self.step.is_for_reading and self._waited >= BOT_DELAY:
            return self._accepted(self._turn)[0]
        return None

    def _accepted(self, seat: int | None) -> tuple[Move, ...]:
        return self.lesson.accepted_moves(self.timeline.view(len(self.timeline), seat), self.step, self._made)
