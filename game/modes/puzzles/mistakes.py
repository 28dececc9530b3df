"""A person's own mistakes as puzzles: keeping those that a review finds, and bringing each back when it is due."""

from contextlib import suppress
from dataclasses import replace
from datetime import date

from game.core.errors import BadInput
from game.core.phrases import LANGUAGES, Phrase, Translator
from game.household.household import Household
from game.household.puzzle_tries import Mistake
from game.live.mode import Mode
from game.modes.review.client import Appraisal, ReviewClient
from game.modes.review.decisions import DecisionReader
from game.modes.review.report import Finding, Report
from game.modes.review.retry import RetryMode
from game.records.record import Record
from game.records.save_format import tidy_move
from game.records.timeline import Timeline


def keep_mistakes(household: Household, report: Report) -> None:
    """Have a person's listed mistakes come back among their puzzles, if the game has puzzles."""
    record = report.record
    setup = record.setup
    if report.is_done and report.seat in setup.profiles and setup.rules.solver:
        for decision, found in report.costliest:
            mistake = Mistake(Mistake.game_name(record), decision.at, date.today(), found.better, found.why)
            household.puzzle_tries.add_mistake(setup.game, setup.profiles[report.seat], mistake, record)


class MistakeMode(RetryMode):
    """Brings back a mistake of whoever is playing. Only the first answer to it counts."""

    def __init__(
        self, household: Household, game: str, client: ReviewClient, due: list[Mistake], index: int = 0
    ) -> None:
        """Try the mistake with that index among those that are `due`."""
        self._household = household
        self._whose = game, household.profile.id
        self._due = due
        self._is_answered = False
        self.client = client
        self.number = index + 1
        self.total = len(due)

    def begin(self) -> Record:
        """Return the mistake's position. If it won't open, it is put off, and this raises `BadInput`."""
        mistake = self._due[self.number - 1]
        try:
            if (record := self._household.puzzle_tries.game_of(*self._whose, mistake)) is None:
                raise BadInput("a mistake's game is no longer kept")
            self.finding = _finding(record, mistake)
        except BadInput:
            self._on_answer(False)
            raise
        self.report = Report(record, self.finding.decision.view.seat or 0)
        return super().begin()

    def _next(self) -> Mode:
        return MistakeMode(self._household, self._whose[0], self.client, self._due, self.number)

    def _on_answer(self, is_right: bool) -> None:
        if not self._is_answered:
            self._is_answered = True
            self._household.puzzle_tries.answer(*self._whose, self._due[self.number - 1], is_right, date.today())


def _finding(record: Record, mistake: Mistake) -> Finding:
    """Find a mistake's decision again, and check Expert's line and reasons. Raises `BadInput` if they don't fit."""
    better = tuple(map(tidy_move, mistake.moves))
    before = record.moves[: mistake.at]
    seat = Timeline(record).turn(len(before))
    Timeline(replace(record, moves=before + better, resigned=None))
    reader = DecisionReader(record, seat or 0)
    reader.advance(len(record.moves))
    decision = next((each for each in reader.decisions if each.at == mistake.at), None)
    if decision is None:
        raise BadInput(f"it has no decision after move {mistake.at}")
    return Finding(decision, Appraisal(0, 0, better, tuple(filter(_can_be_said, mistake.why))))


def _can_be_said(reason: Phrase) -> bool:
    """Say whether this release still has the words for a stored reason."""
    with suppress(LookupError, TypeError, ValueError):
        return all(Translator(language)(reason) for language in LANGUAGES)
    return False
