"""What the review's page and its table share: one seat's report, and how far its player has got with it."""

from game.record import Record
from game.review.analyst import Analyst
from game.review.decisions import Line
from game.review.report import Finding, Report
from scenes.boards.registry import BOARDS
from scenes.review.wording import line_in_words
from scenes.room import Room
from scenes.ui.portraits import guests


class Study:
    def __init__(self, room: Room, record: Record, seat: int, analyst: Analyst) -> None:
        self._room, self.record, self.analyst = room, record, analyst
        self.report = Report(record.sitting, record.moves, seat)
        self.board = BOARDS[record.sitting.game.name](record.sitting)
        self.answered: dict[int, bool] = {}
        """By their moves, the mistakes whose answers are known, and whether the player found them unaided."""
        self.refresh()

    def refresh(self) -> None:
        sitting = self.record.sitting
        self.look = self._room.look(sitting.game.pack)
        self.guests = guests(sitting.players, sitting.names, self._room.say)
        self.say = self._room.speaker(self.look.pack, [guest.name for guest in self.guests])

    def say_of_the_game(self, key: str, **details: int) -> str:
        """In the game's own words, which may differ when it had only one deal."""
        return self.say(
            f"{self.record.sitting.game.name}_review.{key}", count=len(self.report.reading.deals), **details
        )

    def when(self, finding: Finding) -> str:
        return self.say_of_the_game("when", deal=finding.decision.deal, turn=finding.decision.turn)

    def as_played(self, finding: Finding) -> str:
        return self._worded("review.you_played", finding, finding.decision.line)

    def as_advised(self, finding: Finding) -> str:
        return self._worded("review.better", finding, finding.appraisal.better)

    def _worded(self, key: str, finding: Finding, line: Line) -> str:
        return self.say(key, line=line_in_words(self.say, self.board, finding.decision.view, line))
