"""What the review's page and its table share: a seat's report in words, and how far its player has got with it."""

from collections import Counter
from itertools import groupby

from game.core.phrases import Translator
from game.core.rules import Gestures, Moves, Route, View
from game.modes.review.report import Finding, Report
from scenes.ui.context import AppContext


def routes(gestures: Gestures, view: View, line: Moves) -> list[Route]:
    """Return the routes of a line of moves, each with the card that is on top of its pile by then. A pass has none."""
    piles = {place: list(cards) for place, cards in view.piles().items()}
    found = filter(None, (gestures.route(view, move) for move in line))
    return [r if r.source.pile == "hand" else r._replace(card=piles[r.source].pop() or "") for r in found]


def line_in_words(say: Translator, gestures: Gestures, view: View, line: Moves) -> str:
    moved = routes(gestures, view, line)
    parts = []
    for pile, group in groupby(moved, lambda route: route.target.pile):
        (_, card, target), *more = group
        key = f"review_line.{pile}"
        parts.append(say(key, count=1 + len(more), card=card, number=target.number + 1, rival=target.seat or 0))
    return say("review_line.then").join(parts + [say("review_line.pass")] * (len(line) - len(moved)))


def correction_in_words(say: Translator, gestures: Gestures, view: View, better: Moves, played: Moves) -> str:
    """Return the better line in words that set it apart from the one played."""
    line = line_in_words(say, gestures, view, better)
    its, theirs = (Counter(routes(gestures, view, moves)) for moves in (better, played))
    built, were_built = ([r for r in moved.elements() if r.target.pile == "centre"] for moved in (its, theirs))
    if were_built and not built:
        return say("review.better_not_building", line=line)
    if len(built) < len(were_built) and any(route.target.pile == "side" for route in its):
        return say("review.better_building_less", line=line)
    if line == line_in_words(say, gestures, view, played) and its - theirs:
        source, card, target = next(iter(its - theirs))
        origin = say(f"review_line.from_{source.pile}", number=source.number + 1)
        pile = say(f"review_line.on_{target.pile}", number=target.number + 1, rival=target.seat or 0)
        return say("review.better_with", card=card, origin=origin, pile=pile)
    return say("review.better", line=line)


def why_in_words(say: Translator, finding: Finding, most: int = 2) -> str:
    return " ".join(f"{say(reason)}." for reason in finding.appraisal.why[:most])


def percent(share: float) -> int:
    """Return a share as a percentage from 1 to 99, so that no estimate looks certain."""
    return max(1, min(99, round(100 * share)))


class ReviewState:
    """Puts the findings of one seat's report into words."""

    def __init__(self, context: AppContext, report: Report) -> None:
        self._context = context
        self.report = report
        self.record = report.record
        self.answered = report.answered
        self.gestures = report.record.setup.gestures
        self.refresh()

    def refresh(self) -> None:
        self.card_style = self._context.card_style(self.record.setup.rules.pack)
        self.avatars = self._context.avatars_at(self.record.setup)
        self.say = self._context.translator(self.record.setup)

    def say_of_the_game(self, key: str, **details: int) -> str:
        """Return one of the game's own review texts, which may differ when it had only one deal."""
        return self.say(f"{self.record.setup.game}_review.{key}", count=len(self.report.reader.deals), **details)

    def when(self, finding: Finding) -> str:
        return self.say_of_the_game("when", deal=finding.decision.deal, turn=finding.decision.turn)

    def as_played(self, finding: Finding) -> str:
        line = line_in_words(self.say, self.gestures, finding.decision.view, finding.decision.line)
        return self.say("review.you_played", line=line)

    def as_advised(self, finding: Finding) -> str:
        decision, appraisal = finding
        return correction_in_words(self.say, self.gestures, decision.view, appraisal.better, decision.line)
