"""For the review: what is true of a better line, and not of the one that was played."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from game.ai.appraisal import Trials
from game.core.phrases import Phrase, phrase
from game.core.rules import Line, Move
from game.spite.bots.appraisal_trials import AGAIN, THEIRS
from game.spite.bots.reasons import explain
from game.spite.bots.spelling import foresee
from game.spite.notation import Step, parse
from game.spite.stacks import KING, RANK, is_wild, needs
from game.spite.view import View

_TELLING = 0.15
"""A difference in how often a pay-off card is played that is worth a mention."""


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
    if better[-1].startswith("payoff") and not _pays_off(played):
        yield _in_paying_off(view, better)
    elif loads := [step for step in _steps(better) if step.target == "payoff" and step not in _steps(played)]:
        yield phrase("spite_review.loads", rival=loads[0].number)
    seldom, often = (round(100 * share) for share in trials.means(THEIRS))
    if often - seldom > 100 * _TELLING:
        yield phrase("spite_review.blocks", rival=(view.seat + 1) % len(view.seats), often=often, seldom=seldom)
    its, theirs = builds(view, better), builds(view, played)
    if (saved := _wilds(theirs) - _wilds(its)) > 0:
        yield phrase("spite_review.keeps_wild", count=saved)
    often, seldom = (round(100 * share) for share in trials.means(AGAIN))
    if often - seldom > 100 * _TELLING and _pays_off(played):
        yield phrase("spite_review.pays_again", often=often, seldom=seldom)
    yield from _in_building(view, Counter(b.source for b in its), Counter(b.source for b in theirs), saved)
    yield from _in_placing(its, theirs)
    if (discard := _discard(played)) and (other := _discard(better)):
        yield from _in_discarding(after(view, played[:-1]), discard, other)


def _in_paying_off(view: View, better: Line) -> Phrase:
    *before, last = _steps(better)
    if chain := sum(step.target == last.target == "centre" and step.number == last.number for step in before):
        return phrase("spite_review.winning_chain" if view.me.payoff_size == 1 else "spite_review.chain", count=chain)
    return explain(view, better[-1:]).reason


def _in_building(view: View, better: Counter[str], played: Counter[str], wilds_saved: int) -> Iterator[Phrase]:
    more, can_draw = better - played, view.stock or view.set_aside
    if more["hand"] and can_draw:
        is_emptied = better["hand"] == len(view.hand)
        yield phrase("spite_review.fresh_hand" if is_emptied else "spite_review.draws_more", count=more["hand"])
    if more["side"]:
        yield phrase("spite_review.digs", count=more["side"])
    fewer = played - better
    if not more and not fewer["payoff"] and fewer.total() > max(0, wilds_saved):
        yield phrase("spite_review.holds_back", count=fewer.total())


def _in_placing(better: list[Build], played: list[Build]) -> Iterator[Phrase]:
    """Where the same wild cards went to other stacks."""
    its, theirs = (Counter(build.need for build in built if build.rank == KING) for built in (better, played))
    if its.total() == theirs.total():
        yield from (phrase("spite_review.wild_as", rank=need) for need in list(its - theirs)[:1])


def _in_discarding(view: View, played: Step, better: Step) -> Iterator[Phrase]:
    if is_wild(played.card) and not is_wild(better.card):
        yield phrase("spite_review.wild_shown")
    pile = view.me.side[played.number]
    if pile and better.number != played.number and RANK[pile[-1]] - RANK[played.card] not in (0, 1):
        yield phrase("spite_review.buries", card=pile[-1])


def _wilds(built: list[Build]) -> int:
    return sum(build.rank == KING and build.source != "payoff" for build in built)


def _pays_off(line: Line) -> bool:
    return any(move.startswith("payoff") for move in line)


def _steps(line: Line) -> list[Step]:
    return [step for move in line if (step := parse(move))]


def _discard(line: Line) -> Step | None:
    return next((step for step in _steps(line) if step.target == "side"), None)
