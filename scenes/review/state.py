"""A decision in words and cards."""

from itertools import groupby

from game.core.phrases import Translator
from game.core.rules import Line, View
from game.records.record import Record
from game.review.analyst import ReviewClient
from game.review.report import Finding, Report
from scenes.cards.layout import GameLayout, Route
from scenes.engine.avatars import avatars
from scenes.engine.context import AppContext
from scenes.games.registry import LAYOUTS


def routes(layout: GameLayout, view: View, line: Line) -> list[Route]:
    """Each with the card that is on top of its pile by then. A pass has none."""
    piles = {place: list(cards) for place, cards in view.piles().items()}
    found = filter(None, (layout.route(view, move) for move in line))
    return [r if r.source.pile == "hand" else r._replace(card=piles[r.source].pop() or "") for r in found]


def line_in_words(say: Translator, layout: GameLayout, view: View, line: Line) -> str:
    moved, parts = routes(layout, view, line), []
    for pile, group in groupby(moved, lambda route: route.target.pile):
        (_, card, target), *more = group
        parts.append(
            say(f"review_line.{pile}", count=1 + len(more), card=card, number=target.number + 1, rival=target.seat or 0)
        )
    return say("review_line.then").join(parts + [say("review_line.pass")] * (len(line) - len(moved)))


def why_in_words(say: Translator, finding: Finding, most: int = 2) -> str:
    return " ".join(f"{say(reason)}." for reason in finding.appraisal.why[:most])


def percent(share: float) -> int:
    """No estimate is shown as a certainty."""
    return max(1, min(99, round(100 * share)))


class ReviewState:
    def __init__(self, context: AppContext, record: Record, seat: int, analyst: ReviewClient) -> None:
        self._context, self.record, self.analyst = context, record, analyst
        self.report = Report(record.setup, record.moves, seat)
        self.layout = LAYOUTS[record.setup.game.name](record.setup)
        self.answered: dict[int, bool] = {}
        """By their moves, the mistakes whose answers are known, and whether the player found them unaided."""
        self.refresh()

    def refresh(self) -> None:
        setup = self.record.setup
        self.card_style = self._context.card_style(setup.game.pack)
        self.avatars = avatars(setup.players, setup.names, self._context.say)
        self.say = self._context.translator(self.card_style.pack, [avatar.name for avatar in self.avatars])

    def say_of_the_game(self, key: str, **details: int) -> str:
        """In the game's own words, which may differ when it had only one deal."""
        return self.say(f"{self.record.setup.game.name}_review.{key}", count=len(self.report.reader.deals), **details)

    def when(self, finding: Finding) -> str:
        return self.say_of_the_game("when", deal=finding.decision.deal, turn=finding.decision.turn)

    def as_played(self, finding: Finding) -> str:
        return self._worded("review.you_played", finding, finding.decision.line)

    def as_advised(self, finding: Finding) -> str:
        return self._worded("review.better", finding, finding.appraisal.better)

    def _worded(self, key: str, finding: Finding, line: Line) -> str:
        return self.say(key, line=line_in_words(self.say, self.layout, finding.decision.view, line))
