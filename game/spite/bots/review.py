"""For the review: finds the lines that Expert would consider, plays them out, and says why one is better."""

import math
from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from itertools import islice
from random import Random
from typing import NamedTuple

import numpy as np

from game.ai.appraisal import CHANCE, WORTH, Trials
from game.ai.arrays import Floats
from game.core.phrases import Phrase, phrase
from game.core.rules import Moves
from game.spite.bots.advice import explain, to_moves, view_after
from game.spite.bots.batch import RANDOMS, Batch
from game.spite.bots.features import TURN_OVER
from game.spite.bots.loading import hand_loads, payoff_load
from game.spite.bots.lookahead import chance_a_card, chances_of_winning, play_turn, sample_deals
from game.spite.bots.network import load_model, to_chance
from game.spite.bots.search import best_log_odds, best_plans
from game.spite.bots.strong import EXPERT_WIDTH, HARD_WIDTH
from game.spite.notation import PASS, ParsedMove, parse
from game.spite.stacks import KING, RANK, is_wild, needs
from game.spite.view import View

_DEALS = 32
_CONTENDERS = 3
_MAX_PLANS = 10
"""How many plans a turn is played out for, each as far as a new card."""
_PAYS_AGAIN = "pays_again"
_RIVAL_PAYS = "rival_pays"
_NOTABLE = 15
"""The least difference, in percent, in how often a pay-off card is played that is worth a mention."""


class Appraiser:
    """Compares lines by playing them out through the next player's reply. See `game.ai.appraisal.Appraiser`."""

    def __init__(self, view: View) -> None:
        self._view = view
        self._game = Batch.from_view(view)
        self._model = load_model("expert")
        observation = self._game.observe()
        self._a_card = chance_a_card(observation, to_chance(best_log_odds(self._model, observation, HARD_WIDTH))[0])
        # No hand card is loaded in a play-out, so in Cutthroat they are further from the truth.
        self.min_gap = 0.6 if view.options.cutthroat else 0.35

    def contenders(self, played: Moves, rng: Random) -> list[Moves]:
        lines = self._best_lines(self._view)
        if self.are_the_same(lines[0], played):
            lines = []
        if not _ends_the_turn(played):
            # The turn goes on, so it is too soon to say that a load was missed, or a card that still fits.
            lines = [line for line in lines if not self._differs_only_in_order(line, played)]
        elif self._view.options.cutthroat:
            lines += self._lines_with_loads()
        distinct = {self._outcome(line): line for line in reversed(lines)}
        distinct.pop(self._outcome(played), None)
        return list(distinct.values())

    def are_the_same(self, line: Moves, other: Moves) -> bool:
        return self._outcome(line) == self._outcome(other)

    def trials(self, lines: Sequence[Moves], rng: Random, work: float) -> Trials:
        seat, rival = self._game.seats[:2, 0]
        matchups = self._game.observe().matchups
        count = math.ceil(_DEALS * work)
        array_rng = np.random.default_rng(rng.getrandbits(64))
        deals = sample_deals(self._model, self._game, count, array_rng, bool(matchups[0, -1, 0]))
        # Every line has the same luck: in the rest of its turn, in the reply, and in the seat's next draw.
        randoms = array_rng.random((3, _MAX_PLANS + 1, RANDOMS, count))
        copies = [Batch.join([deals]) for _ in lines]
        for copy, line in zip(copies, lines, strict=True):
            for move in line:
                copy.make(move, randoms[0, -1] if _ends_the_turn((move,)) else randoms[2, 0])
        batch = Batch.join(copies)
        randoms = np.tile(randoms, len(lines))

        self._finish_turn(batch, seat, randoms[0])
        before_the_reply = (batch.payoff_sizes * (batch.seats == rival)).sum(axis=0)
        self._finish_turn(batch, rival, randoms[1])
        batch.give_turn(seat, randoms[2, 1])
        sizes = batch.payoff_sizes
        chances = chances_of_winning(self._model, batch, seat)
        figures = {
            WORTH: chances / self._a_card,
            CHANCE: chances,
            _PAYS_AGAIN: self._view.me.payoff_size - sizes[0] > 1,
            _RIVAL_PAYS: sizes[1] < before_the_reply,
        }
        return Trials({name: row.astype(float).reshape(-1, count) for name, row in figures.items()}, np.ones(count))

    def why(self, better: Moves, played: Moves, trials: Trials) -> tuple[Phrase, ...]:
        gain = phrase("spite_review.gain", cards=f"{trials.gap(0, 1).size:.1f}")
        reasons = list(islice(_differences(self._view, better, played, trials), 2))
        return (*(reasons or islice(_in_plain_words(self._view, better, played), 1)), gain)[:2]

    def _finish_turn(self, batch: Batch, seat: int, randoms: Floats) -> None:
        games = np.flatnonzero(batch.seats[0] == seat)
        part = batch.take(games)
        play_turn(self._model, part, randoms[..., games])
        batch.put(games, part)

    def _outcome(self, line: Moves) -> Hashable:
        """Return what a line leaves, whatever its order, its suits, and the numbers of its stacks."""
        view = view_after(self._view, line)
        hand, *side = (tuple(RANK[card] for card in pile) for pile in (view.hand, *view.me.side))
        payoffs = [(seat.payoff_size, *(RANK[card] for card in seat.payoff)) for seat in view.seats]
        return _ends_the_turn(line), *sorted(hand), *sorted(side), *sorted(map(len, view.centre)), *payoffs

    def _differs_only_in_order(self, line: Moves, played: Moves) -> bool:
        """Return whether `played` merely put some plain cards before the line's, which were played or still can be."""
        if not line[-1].startswith("payoff"):
            return False
        wanted = [needs(pile) for pile in view_after(self._view, played).centre]
        its, theirs = (Counter(_builds(self._view, moves)) for moves in (line, played))
        is_still_open = all(left.source == "payoff" and left.need in wanted for left in its - theirs)
        return is_still_open and not any(extra.rank == KING for extra in theirs - its)

    def _best_lines(self, view: View) -> list[Moves]:
        plans = best_plans(self._model, Batch.from_view(view).observe(), EXPERT_WIDTH, 8, discards=1)[:_CONTENDERS]
        return [to_moves(view, plan.plays, plan.discard if plan.stage == TURN_OVER else None) for plan in plans]

    def _lines_with_loads(self) -> list[Moves]:
        view = self._view
        loads = payoff_load(self._game) or hand_loads(self._model, self._game, EXPERT_WIDTH)
        if view.hand and len(loads) >= len(view.hand):
            return [loads[: len(view.hand)]]
        if not loads or loads[-1].startswith("payoff"):
            return [loads] if loads else []
        rest = self._best_lines(view_after(view, loads))[0]
        # Loads could as well come after a pay-off card, and a second try that leaves them till then is right too.
        return [] if rest[-1].startswith("payoff") else [(*loads, *rest)]


class _Build(NamedTuple):
    """A card played to the centre."""

    source: str
    rank: int
    need: int


def _builds(view: View, line: Moves) -> list[_Build]:
    found = []
    for move, step in zip(line, map(parse, line), strict=True):
        if step and step.target == "centre" and (card := view.card_moved_by(step)):
            found.append(_Build(step.source, RANK[card], needs(view.centre[step.number])))
        view = view_after(view, [move])
    return found


def _differences(view: View, better: Moves, played: Moves, trials: Trials) -> Iterator[Phrase]:
    """Yield what is true of the better line and not of the one played, most important first."""
    assert view.seat is not None
    if better[-1].startswith("payoff") and not _pays_off(played):
        yield _in_paying_off(view, better)
    elif loads := [step for step in _steps(better) if step.target == "payoff" and step not in _steps(played)]:
        yield phrase("spite_review.loads", rival=loads[0].number)
    seldom, often = (round(100 * share) for share in trials.means(_RIVAL_PAYS))
    if often - seldom > _NOTABLE:
        yield phrase("spite_review.blocks", rival=(view.seat + 1) % len(view.seats), often=often, seldom=seldom)
    its = _builds(view, better)
    theirs = _builds(view, played)
    if (saved := _wilds(theirs) - _wilds(its)) > 0:
        yield phrase("spite_review.keeps_wild", count=saved)
    often, seldom = (round(100 * share) for share in trials.means(_PAYS_AGAIN))
    if often - seldom > _NOTABLE and _pays_off(played):
        yield phrase("spite_review.pays_again", often=often, seldom=seldom)
    yield from _in_building(view, Counter(b.source for b in its), Counter(b.source for b in theirs), saved)
    yield from _in_placing(its, theirs)
    if (discard := _discard(played)) and (other := _discard(better)):
        yield from _in_discarding(view_after(view, played[:-1]), discard, other)


def _in_paying_off(view: View, better: Moves) -> Phrase:
    *before, last = _steps(better)
    if chain := len([step for step in before if step.target == last.target == "centre" and step.number == last.number]):
        return phrase("spite_review.winning_chain" if view.me.payoff_size == 1 else "spite_review.chain", count=chain)
    return explain(view_after(view, better[:-1]), better[-1:]).reason


def _in_building(view: View, better: Counter[str], played: Counter[str], wilds_saved: int) -> Iterator[Phrase]:
    more = better - played
    if more["hand"] and (view.stock or view.set_aside):
        is_emptied = better["hand"] == len(view.hand)
        yield phrase("spite_review.fresh_hand" if is_emptied else "spite_review.draws_more", count=more["hand"])
    if more["side"]:
        yield phrase("spite_review.digs", count=more["side"])
    fewer = played - better
    if not more and not fewer["payoff"] and fewer.total() > max(0, wilds_saved):
        yield phrase("spite_review.holds_back" if better else "spite_review.builds_nothing", count=fewer.total())


def _in_placing(better: list[_Build], played: list[_Build]) -> Iterator[Phrase]:
    """Yield a reason if the same wild cards went to other stacks."""
    its, theirs = (Counter(build.need for build in built if build.rank == KING) for built in (better, played))
    if its.total() == theirs.total():
        yield from (phrase("spite_review.wild_as", rank=need) for need in list(its - theirs)[:1])


def _in_discarding(view: View, played: ParsedMove, better: ParsedMove) -> Iterator[Phrase]:
    if is_wild(played.card) and not is_wild(better.card):
        yield phrase("spite_review.wild_shown")
    pile = view.me.side[played.number]
    if pile and better.number != played.number and RANK[pile[-1]] - RANK[played.card] not in (0, 1):
        yield phrase("spite_review.buries", card=pile[-1])


def _in_plain_words(view: View, better: Moves, played: Moves) -> Iterator[Phrase]:
    """Yield the differences that need no judgement, so that a correction always names one."""
    its, theirs = (Counter(build.need for build in _builds(view, line)) for line in (better, played))
    yield from (phrase("spite_review.also_builds", rank=need) for need in its - theirs)
    left, were_left = (Counter(map(needs, view_after(view, line).centre)) for line in (better, played))
    yield from (phrase("spite_review.stops_before", rank=need) for need in left - were_left)
    loads, were_loaded = ([step for step in _steps(line) if step.target == "payoff"] for line in (better, played))
    for step in Counter(were_loaded) - Counter(loads):
        yield phrase("spite_review.no_load", card=step.card or view.me.payoff[-1], rival=step.number)
    discard = _discard(played)
    if (other := _discard(better)) and discard:
        if RANK[other.card] != RANK[discard.card]:
            yield phrase("spite_review.keeps_card", card=discard.card)
        elif other.number != discard.number:
            yield phrase("spite_review.other_stack", number=other.number + 1, other=discard.number + 1)
    yield phrase("spite_review.other_cards")


def _wilds(built: list[_Build]) -> int:
    return len([build for build in built if build.rank == KING and build.source != "payoff"])


def _ends_the_turn(line: Moves) -> bool:
    return line[-1] == PASS or bool(_discard(line))


def _pays_off(line: Moves) -> bool:
    return any(move.startswith("payoff") for move in line)


def _steps(line: Moves) -> list[ParsedMove]:
    return [step for move in line if (step := parse(move))]


def _discard(line: Moves) -> ParsedMove | None:
    return next((step for step in _steps(line) if step.target == "side"), None)
