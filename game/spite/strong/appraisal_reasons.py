"""For the review: what is true of a better line, and not of the one that was played."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from game.phrases import Phrase, phrase
from game.review.decisions import Line
from game.review.trials import Trials
from game.rules import Move
from game.spite.moves import Step, parse
from game.spite.stacks import KING, RANK, is_wild, needs
from game.spite.strong.appraisal_trials import THEIRS
from game.spite.strong.reasons import explain
from game.spite.strong.spelling import foresee
from game.spite.view import View

_TELLING = 0.15
"""A difference in how often the next player pays off that is worth a mention."""


class Build(NamedTuple):
    """A card played to the centre."""

    source: str
    rank: int
    need: int


def builds(view: View, line: Line) -> list[Build]:
    found = []
    for move, step in zip(line, map(parse, line), strict=True):
        if step and step.target == "centre" and (card := view.card_moved_by(step)):
            found.append(Build(step.source, RANK[card], needs(view.centre[step.number])))
        view = foresee(view, move)
    return found


def after(view: View, moves: Sequence[Move]) -> View:
    for move in moves:
        view = foresee(view, move)
    return view


def contrasts(view: View, better: Line, played: Line, trials: Trials) -> Iterator[Phrase]:
    """The weightiest first."""
    assert view.seat is not None
    if better[-1].startswith("payoff") and not any(move.startswith("payoff") for move in played):
        yield explain(view, better).reason
    elif loads := [step for step in _steps(better) if step.target == "payoff" and step not in _steps(played)]:
        yield phrase("spite_review.loads", rival=loads[0].number)
    seldom, often = (round(100 * share) for share in trials.means(THEIRS))
    if often - seldom > 100 * _TELLING:
        yield phrase("spite_review.blocks", rival=(view.seat + 1) % len(view.seats), often=often, seldom=seldom)
    its, theirs = builds(view, better), builds(view, played)
    if (saved := _wilds(theirs) - _wilds(its)) > 0:
        yield phrase("spite_review.keeps_wild", count=saved)
    yield from _in_building(view, Counter(b.source for b in its), Counter(b.source for b in theirs))
    if (discard := _discard(played)) and (other := _discard(better)):
        yield from _in_discarding(after(view, played[:-1]), discard, other)


def _in_building(view: View, better: Counter[str], played: Counter[str]) -> Iterator[Phrase]:
    more, can_draw = better - played, view.stock or view.set_aside
    if more["hand"] and can_draw:
        is_emptied = better["hand"] == len(view.hand)
        yield phrase("spite_review.fresh_hand" if is_emptied else "spite_review.draws_more", count=more["hand"])
    if more["side"]:
        yield phrase("spite_review.digs", count=more["side"])
    if not more and (fewer := (played - better)).keys() <= {"hand", "side"} and fewer:
        yield phrase("spite_review.holds_back", count=fewer.total())


def _in_discarding(view: View, played: Step, better: Step) -> Iterator[Phrase]:
    if is_wild(played.card) and not is_wild(better.card):
        yield phrase("spite_review.wild_shown")
    pile = view.me.side[played.number]
    if pile and better.number != played.number and RANK[pile[-1]] - RANK[played.card] not in (0, 1):
        yield phrase("spite_review.buries", card=pile[-1])


def _wilds(built: list[Build]) -> int:
    return sum(build.rank == KING and build.source != "payoff" for build in built)


def _steps(line: Line) -> list[Step]:
    return [step for move in line if (step := parse(move))]


def _discard(line: Line) -> Step | None:
    return next((step for step in _steps(line) if step.target == "side"), None)
