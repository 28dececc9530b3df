"""Tries each card on many deals that fit, with the policy playing every hand."""

import math
import time
from collections.abc import Callable

import numpy as np

from game.core.cards import Card
from game.core.rules import Budget
from game.malilla.bots.critic import foresee
from game.malilla.bots.inference import thin, weigh
from game.malilla.bots.knowledge import Knowledge
from game.malilla.bots.masks import Floats
from game.malilla.bots.network import Networks
from game.malilla.bots.policy import favourites
from game.malilla.bots.stakes import MARGINS, stakes
from game.malilla.bots.tables import PLAYS

# Work is counted in cards played, at all tables together.
_SMALL_ROUND = 6000
_CRITICS_WORK = 3
_FIRST_PACE = 500_000
"""Work a second, until it has been measured."""
_SHORTEST_ROUND, _LONGEST_ROUND = 0.012, 0.12
_GUESSES_A_TABLE = 3
"""At the end of a deal, how many guesses are weighed for each one that is played out. At the start, one is."""
_TRUST, _LASTING_TRUST = 4.0, 0.01
"""The points that a unit of the policy's liking is worth: the first is shared out over the deals tried."""
_DOUBT = 0.9
"""The points that the critic is typically out by, over the square root of the plays to come."""
_ENOUGH_TO_JUDGE = 40
_SURE = 2.5
"""Standard errors."""


class _OutOfTime(Exception):
    pass


def _horizon(played: int, budget: Budget) -> int:
    """The play at which the critic takes over. Its guess is steadier than a play-out, but time favours play-outs."""
    tricks = 3 if budget.rounds is not None else 3 + int(math.log(1 + budget.seconds / 0.25, 4))
    horizon = 4 * (played // 4 + tricks)
    return horizon if horizon < PLAYS - 8 else PLAYS


class Search:
    def __init__(
        self, networks: Networks, known: Knowledge, likings: dict[Card, float], budget: Budget, seed: int
    ) -> None:
        self._policy, self._critic = networks
        self._known, self._budget, self._rng = known, budget, np.random.default_rng(seed)
        self._horizon = _horizon(len(known.view.plays), budget)
        self._cards, self._likings = np.array(list(likings)), np.array(list(likings.values()))
        self._stakes = stakes(known.view, _DOUBT * math.sqrt(PLAYS - self._horizon))
        self._start, self._drawn = int(self._rng.integers(known.deals.count)), 0
        self._results, self._weights = np.zeros((len(likings), 0)), np.zeros(0)

    def best(self, began: float) -> Card:
        budget = self._budget
        if budget.rounds is None:
            self._race(began + 0.97 * budget.seconds - 0.001, budget.seconds)
        else:
            for _ in range(budget.rounds):
                if not self._is_settled():
                    self._round(_SMALL_ROUND, 0, lambda: None)
        return str(self._cards[self._scores().argmax()])

    def _race(self, deadline: float, seconds: float) -> None:
        def check_clock() -> None:
            if time.perf_counter() > deadline:
                raise _OutOfTime

        pace, span = float(_FIRST_PACE), min(_LONGEST_ROUND, max(seconds / 4, 2 * _SHORTEST_ROUND))
        while not self._is_settled() and (left := deadline - (now := time.perf_counter())) > _SHORTEST_ROUND:
            work = pace * min(span, 0.8 * left - _SHORTEST_ROUND / 2)
            try:
                self._round(work, 0.05 / math.sqrt(seconds), check_clock)
            except _OutOfTime:
                return
            pace = work / (time.perf_counter() - now)

    def _is_settled(self) -> bool:
        return len(self._cards) == 1 or self._drawn == self._known.deals.count

    def _round(self, work: float, min_gap: float, check_clock: Callable[[], None]) -> None:
        """Tries the cards on more deals, then drops those that can't be more than a trifle better than the best."""
        known, played, cards = self._known, len(self._known.view.plays), len(self._cards)
        surplus = 1 + (_GUESSES_A_TABLE - 1) * min(1, 2 * played / PLAYS)
        wanted = math.ceil(work / (surplus * played * 0.6 + cards * (self._horizon + _CRITICS_WORK - played)))
        count = min(int(wanted * surplus), known.deals.count - self._drawn)
        guesses = known.deals.draw(self._start + self._drawn, count)
        tables, weights = weigh(self._policy, known, guesses, self._rng, check_clock)
        if len(tables) > wanted:
            tables, weights = thin(tables, weights, 0.7 * weights.sum() / wanted, self._rng)

        tables = tables.pick(np.tile(np.arange(len(tables)), cards))
        tables.play(np.repeat([known.number[card] for card in self._cards], len(weights)))
        while tables.played < self._horizon:
            check_clock()
            tables.play(favourites(self._policy, tables))
        margins = foresee(self._critic, tables) if tables.played < PLAYS else tables.ahead / 2
        results = np.interp(-margins if known.seat % 2 else margins, MARGINS, self._stakes)

        self._drawn += count
        self._results = np.hstack([self._results, results.reshape(cards, -1)])
        self._weights = np.append(self._weights, weights)
        self._drop_losers(min_gap)

    def _deals_tried(self) -> float:
        """How many deals of equal weight would tell as much."""
        return float(self._weights.sum() ** 2 / (self._weights**2).sum())

    def _scores(self) -> Floats:
        if not self._drawn:
            return self._likings
        untried = 1 - self._drawn / self._known.deals.count
        trust = _LASTING_TRUST + untried * _TRUST / self._deals_tried()
        scores: Floats = self._results @ self._weights / self._weights.sum() + trust * self._likings
        return scores

    def _drop_losers(self, min_gap: float) -> None:
        if self._deals_tried() < _ENOUGH_TO_JUDGE:
            return
        scores, shares = self._scores(), self._weights / self._weights.sum()
        best = scores.argmax()
        gaps = self._results - self._results[best]
        errors = np.sqrt((gaps - (gaps @ shares)[:, None]) ** 2 @ shares**2)
        kept = scores + _SURE * errors > scores[best] + min_gap
        kept[best] = True
        self._cards, self._likings, self._results = self._cards[kept], self._likings[kept], self._results[kept]
