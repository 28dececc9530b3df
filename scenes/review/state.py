"""What the review's page and its table share: a seat's report in words, and how far its player has got with it."""

from itertools import groupby

from game.core.phrases import Translator
from game.core.rules import Gestures, Line, Route, View
from game.records.record import Record
from game.review.client import ReviewClient
from game.review.report import Finding, Report
from scenes.engine.avatars import in_side_colours
from scenes.engine.context import AppContext


def routes(gestures: Gestures, view: View, line: Line) -> list[Route]:
    """Return the routes of a line of moves, each with the card that is on top of its pile by then. A pass has none."""
    piles = {place: list(cards) for place, cards in view.piles().items()}
    found = filter(None, (gestures.route(view, move) for move in line))
    return [r if r.source.pile == "hand" else r._replace(card=piles[r.source].pop() or "") for r in found]


def line_in_words(say: Translator, gestures: Gestures, view: View, line: Line) -> str:
    moved = routes(gestures, view, line)
    parts = []
    for pile, group in groupby(moved, lambda route: route.target.pile):
        (_, card, target), *more = group
        key = f"review_line.{pile}"
        parts.append(say(key, count=1 + len(more), card=card, number=target.number + 1, rival=target.seat or 0))
    return say("review_line.then").join(parts + [say("review_line.pass")] * (len(line) - len(moved)))


def why_in_words(say: Translator, finding: Finding, most: int = 2) -> str:
    return " ".join(f"{say(reason)}." for reason in finding.appraisal.why[:most])


def percent(share: float) -> int:
    """Return a share as a percentage from 1 to 99, so that no estimate looks certain."""
    return max(1, min(99, round(100 * share)))


class ReviewState:
    """Holds one seat's report and the answers seen so far, and puts its findings into words."""

    def __init__(self, context: AppContext, record: Record, seat: int, client: ReviewClient) -> None:
        self._context = context
        self.record = record
        self.client = client
        self.report = Report(record, seat)
        self.gestures = record.setup.gestures
        self.answered: dict[int, bool] = {}
        """This maps each mistake whose answer is known, by its move, to whether the player found it unaided."""
        self.refresh()

    def refresh(self) -> None:
        self.card_style = self._context.card_style(self.record.setup.rules.pack)
        self.avatars = in_side_colours(self._context.avatars(self.record.setup.seats), self.record.setup.sides)
        self.say = self._context.translator(self.record.setup)

    def say_of_the_game(self, key: str, **details: int) -> str:
        """Return one of the game's own review texts, which may differ when it had only one deal."""
        return self.say(f"{self.record.setup.game}_review.{key}", count=len(self.report.reader.deals), **details)

    def when(self, finding: Finding) -> str:
        return self.say_of_the_game("when", deal=finding.decision.deal, turn=finding.decision.turn)

    def as_played(self, finding: Finding) -> str:
        return self._worded("review.you_played", finding, finding.decision.line)

    def as_advised(self, finding: Finding) -> str:
        return self._worded("review.better", finding, finding.appraisal.better)

    def _worded(self, key: str, finding: Finding, line: Line) -> str:
        return self.say(key, line=line_in_words(self.say, self.gestures, finding.decision.view, line))
