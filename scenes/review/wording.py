"""A decision in words and cards."""

from itertools import groupby

from game.phrases import Speaker
from game.review.decisions import Line
from game.review.report import Finding
from game.rules import View
from scenes.boards.board import Board, Route


def routes(board: Board, view: View, line: Line) -> list[Route]:
    """Each with the card that is on top of its pile by then. A pass has none."""
    piles = {place: list(cards) for place, cards in view.piles().items()}
    found = filter(None, (board.route(view, move) for move in line))
    return [r if r.source.pile == "hand" else r._replace(card=piles[r.source].pop() or "") for r in found]


def line_in_words(say: Speaker, board: Board, view: View, line: Line) -> str:
    moved, parts = routes(board, view, line), []
    for pile, group in groupby(moved, lambda route: route.target.pile):
        (_, card, target), *more = group
        parts.append(
            say(f"review_line.{pile}", count=1 + len(more), card=card, number=target.number + 1, rival=target.seat or 0)
        )
    return say("review_line.then").join(parts + [say("review_line.pass")] * (len(line) - len(moved)))


def why_in_words(say: Speaker, finding: Finding, most: int = 2) -> str:
    return " ".join(f"{say(reason)}." for reason in finding.appraisal.why[:most])


def percent(share: float) -> int:
    """No estimate is shown as a certainty."""
    return max(1, min(99, round(100 * share)))
