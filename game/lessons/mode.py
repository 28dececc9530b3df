"""A lesson in progress: the real turn manager, with a script for its bots and a coach's eye on the learner's moves."""

from dataclasses import replace

from game.core.phrases import phrase
from game.core.rules import IllegalMove, Move
from game.lessons.lesson import LEARNER, SCRIPTED, Lesson, Step
from game.live.turn_manager import TurnManager
from game.records.prepared import setup_at
from game.records.record import Record
from game.records.setup import HUMAN

BOT_DELAY = 0.8
"""Seconds before each scripted move, at normal speed."""
GLANCE = 3.0
"""The words that go with the bots' moves stay at least this long, whatever the speed."""


class Nudge(IllegalMove):
    """The rules allow the move, but it misses the step's point."""


class LessonTurns(TurnManager):
    def __init__(self, lesson: Lesson, name: str = "") -> None:
        players = (HUMAN, *[SCRIPTED] * (lesson.seats - 1))
        super().__init__(Record(replace(setup_at(lesson.game, lesson.start, players), names=(name,))))
        self.lesson = lesson
        self._begin(0)

    def _begin(self, number: int) -> None:
        self.number, self._made, self._age = number, 0, 0.0
        self._has_tried = self._is_watched = False
        self.misstep: IllegalMove | None = None
        """The learner's last try, if it was turned down."""

    @property
    def step(self) -> Step:
        return self.lesson.steps[self.number]

    @property
    def is_step_done(self) -> bool:
        return self._has_tried or 0 < len(self.step.moves) == self._made or self.turn is None

    def wanted(self) -> tuple[Move, ...]:
        """The moves that the step now asks of the learner. They may be ones that the rules will refuse."""
        if self.is_step_done:
            return ()
        return self.step.refused or self.lesson.serving(self.view(LEARNER), self.step, self._made)

    def go_on(self) -> None:
        """To the next step, if there is one."""
        if self.number + 1 < len(self.lesson.steps):
            refusal = self.misstep if self._has_tried else None
            self._begin(self.number + 1)
            self.misstep = refusal

    def play(self, seat: int, move: Move) -> None:
        if self.is_step_done and seat == self.turn:  # A quick learner needn't wait for the cards to land.
            self.go_on()
        try:
            self._judge(seat, move)
        except IllegalMove as misstep:
            self.misstep = misstep
            raise
        self.make(move)

    def _judge(self, seat: int, move: Move) -> None:
        if self.step.is_for_reading:
            raise Nudge(phrase("coach.read_first"))
        if reason := self.view(seat).refusal(move):
            self._has_tried |= seat == self.turn and move in self.step.refused
            raise IllegalMove(reason)
        if move not in self.wanted():
            raise Nudge(self.step.nudge)

    def make(self, move: Move) -> None:
        self._is_watched = self.turn != LEARNER
        super().make(move)
        self._made, self.misstep = self._made + 1, None

    def update(self, dt: float, is_settled: bool, rate: float = 1.0) -> None:
        self._age += dt
        if not is_settled:
            return
        self._waited += dt * rate
        if self.is_step_done:
            if self._age >= GLANCE or not self._is_watched:
                self.go_on()
        elif self.is_bots_turn and not self.step.is_for_reading and self._waited >= BOT_DELAY:
            self.make(self.lesson.serving(self.view(self.turn), self.step, self._made)[0])
