"""The mode in which a lesson is played: a script moves the other seats, and only the step's moves are accepted."""

from dataclasses import replace
from typing import NamedTuple

from game.core.phrases import Phrase, phrase
from game.core.rules import Move
from game.household.household import Household
from game.live.mode import Mode, WayOn
from game.modes.career.tables import quick_game
from game.modes.lessons.lesson import FOLDER, LEARNER, Lesson, LessonStep, read_lesson
from game.modes.ordinary import OrdinaryGame
from game.records.record import Record

BOT_DELAY = 0.8
"""The seconds before each scripted move, at normal speed."""
READING_TIME = 3.0
"""The words that go with the bots' moves stay at least this long, whatever the speed."""


class Refusal(NamedTuple):
    """A try of the learner's that was turned down."""

    reason: Phrase
    is_legal: bool
    """Whether the rules allow the move, so that it only misses the step's point."""


class LessonMode(Mode):
    """Takes the learner through a lesson, step by step."""

    tools = frozenset[str]()
    lesson: Lesson

    def __init__(self, household: Household, name: str) -> None:
        self._household = household
        self._name = name
        self._waited = 0.0
        self._begin_step(0)

    def begin(self) -> Record:
        self.lesson = read_lesson(FOLDER / f"{self._name}.toml")
        setup = self.lesson.setup
        return Record(replace(setup, seats=(self._household.seat(), *setup.seats[1:])))

    def on_end(self, is_saved: bool) -> None:
        self._household.mark_as_learned(self._name)

    def ways_on(self) -> list[WayOn]:
        """Return a quick game against Easy, and any next lesson. One named for a preset adds its rules."""
        household = self._household
        rules = self.lesson.setup.rules
        setup = household.at_usual_pace(quick_game(rules.name, household.seat()))
        setup = replace(setup, options={**setup.options, **rules.presets.get(self._name, {})})
        ways = [WayOn("play", phrase("coach.play"), OrdinaryGame(household, setup, is_new_deal=True))]
        for name in rules.lessons[rules.lessons.index(self._name) + 1 :][:1] if self.is_finished else ():
            ways.append(WayOn(name, phrase(f"lesson_{name}.offer"), LessonMode(household, name)))
        return ways

    @property
    def is_finished(self) -> bool:
        return self._turn is None

    def _begin_step(self, number: int) -> None:
        self.number = number
        self.refused: Refusal | None = None
        self._made = 0
        self._age = 0.0
        self._has_tried = False
        self._was_bots_move = False

    @property
    def step(self) -> LessonStep:
        return self.lesson.steps[self.number]

    @property
    def is_step_done(self) -> bool:
        return self._has_tried or 0 < len(self.step.moves) == self._made or self._turn is None

    @property
    def _turn(self) -> int | None:
        return self._timeline.turn(len(self._timeline))

    def wanted(self) -> tuple[Move, ...]:
        """Return the moves that the step now asks of the learner. They may be ones that the rules will refuse."""
        return () if self.is_step_done else self.step.refused or self._accepted(LEARNER)

    def next_step(self) -> None:
        """Go on to the next step, if there is one. A refusal that the last step asked for stays on show."""
        if self.number + 1 < len(self.lesson.steps):
            refused = self.refused if self._has_tried else None
            self._begin_step(self.number + 1)
            self.refused = refused

    def refusal(self, seat: int, move: Move) -> Phrase | None:
        if self.is_step_done and seat == self._turn:  # A quick learner needn't wait for the cards to land.
            self.next_step()
        if self.step.is_for_reading:
            self.refused = Refusal(phrase("coach.read_first"), is_legal=True)
        elif reason := super().refusal(seat, move):
            self._has_tried |= seat == self._turn and move in self.step.refused
            self.refused = Refusal(reason, is_legal=False)
        else:
            self.refused = None if move in self.wanted() else Refusal(self.step.nudge, is_legal=True)
        return self.refused.reason if self.refused else None

    def on_move(self, seat: int, move: Move) -> None:
        self._was_bots_move = seat != LEARNER
        self._made += 1
        self._waited = 0.0
        self.refused = None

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
        return self.lesson.accepted_moves(self._timeline.view(len(self._timeline), seat), self.step, self._made)
