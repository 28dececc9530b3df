"""For the review: the ways through a turn that Expert would consider, and why one beats the way that was taken."""

import math
from collections import Counter
from collections.abc import Hashable, Sequence
from itertools import chain, islice
from random import Random

from game.ai.appraisal import Trials
from game.core.phrases import Phrase, phrase
from game.core.rules import Line
from game.spite.bots.appraisal_reasons import after, builds, contrasts
from game.spite.bots.appraisal_trials import follow, play_out
from game.spite.bots.guessing import Dealer
from game.spite.bots.loading import hand_loads, payoff_load
from game.spite.bots.network import EXPERT_WEIGHTS, load
from game.spite.bots.planning import Effort, plans
from game.spite.bots.search import TURN_OVER
from game.spite.bots.spelling import spell_ending, spell_plays
from game.spite.stacks import KING
from game.spite.view import View

_SEARCH = Effort(stops=1500, finalists=8)
_CONTENDERS = 3
_DEALS = 32


class Appraiser:
    def __init__(self, view: View) -> None:
        self._view, self._network = view, load(EXPERT_WEIGHTS)
        self._dealer = Dealer(view, self._network.keeping)
        self._any_deal = self._dealer.deal(Random(0))
        # No load is made in a play-out, so in Cutthroat they are further from the truth.
        self.min_gap = 0.6 if view.options.cutthroat else 0.35

    def contenders(self, played: Line, rng: Random) -> list[Line]:
        lines = self._planned(self._view, rng)
        if self.are_the_same(lines[0], played):
            lines = []
        table = self._any_deal.copy(Random(0))
        if not follow(table, self._view, played):
            # The turn goes on, so it is too soon to say that a load was missed, or a card that still fits.
            wanted = {len(pile) + 1 for pile in table.centre}
            lines = [line for line in lines if not self._differs_only_in_order(line, played, wanted)]
        elif self._view.options.cutthroat:
            lines += self._with_loads(rng)
        distinct = {self._outcome(line): line for line in reversed(lines)}
        distinct.pop(self._outcome(played), None)
        return list(distinct.values())

    def are_the_same(self, line: Line, other: Line) -> bool:
        return self._outcome(line) == self._outcome(other)

    def trials(self, lines: Sequence[Line], rng: Random, work: float) -> Trials:
        deals = [self._dealer.deal(rng) for _ in range(math.ceil(_DEALS * work))]
        return play_out(self._network, self._view, deals, lines, rng)

    def _outcome(self, line: Line) -> Hashable:
        """What a line leaves, whatever its order, its suits, and the numbers of its stacks."""
        table, seat = self._any_deal.copy(Random(0)), self._any_deal.turn
        ends_the_turn = follow(table, self._view, line)
        centre, side = tuple(sorted(map(len, table.centre))), tuple(sorted(table.sides[seat]))
        return ends_the_turn, table.hands[seat], centre, side, tuple(map(tuple, table.payoffs))

    def _differs_only_in_order(self, line: Line, played: Line, wanted: set[int]) -> bool:
        """Whether `played` merely put some plain cards before the line's, which were played too or still can be."""
        if not line[-1].startswith("payoff"):
            return False
        its, theirs = (Counter(builds(self._view, moves)) for moves in (line, played))
        is_still_open = all(left.source == "payoff" and left.need in wanted for left in its - theirs)
        return is_still_open and not any(extra.rank == KING for extra in theirs - its)

    def _planned(self, view: View, rng: Random) -> list[Line]:
        outlook, lines = Dealer(view, self._network.keeping).deal(rng).outlook(), []
        for plan in plans(self._network, [outlook], _SEARCH)[0][:_CONTENDERS]:
            moves = spell_plays(view, plan.plays)
            if plan.stage == TURN_OVER:
                moves.append(spell_ending(after(view, moves), plan.discard))
            lines.append(tuple(moves))
        return lines

    def _with_loads(self, rng: Random) -> list[Line]:
        view = self._view
        loads = payoff_load(view) or hand_loads(self._network, view, rng, _SEARCH.stops)
        if view.hand and len(loads) >= len(view.hand):
            return [loads[: len(view.hand)]]
        if not loads or loads[-1].startswith("payoff"):
            return [loads] if loads else []
        rest = self._planned(after(view, loads), rng)[0]
        # Loads could as well come after a pay-off card, and a second try that leaves them till then is right too.
        return [] if rest[-1].startswith("payoff") else [(*loads, *rest)]

    def why(self, better: Line, played: Line, trials: Trials) -> tuple[Phrase, ...]:
        gain = phrase("spite_review.gain", cards=f"{trials.gap(0, 1).size:.1f}")
        return tuple(islice(chain(contrasts(self._view, better, played, trials), [gain]), 2))
