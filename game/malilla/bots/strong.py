"""Hard plays the learned policy, and searches a little in the last tricks. Expert searches for all the time it has."""

import math
import time
from collections.abc import Iterable
from contextlib import suppress
from functools import cache
from random import Random

import numpy as np

from game.ai.arrays import Floats
from game.ai.habits import with_bonus
from game.core.cards import Card
from game.core.deadline import Deadline, OutOfTime
from game.core.rules import Advice, Budget, Habit
from game.malilla.bots.advice import explain
from game.malilla.bots.batch import NUMBERS, PLAYS
from game.malilla.bots.endings import sound_cards
from game.malilla.bots.inference import Knowledge, resample, weigh_deals
from game.malilla.bots.network import Choices, load_networks, policy_cards, predict_margins
from game.malilla.rules import HALF
from game.malilla.tricks import POINTS
from game.malilla.view import View

MARGINS = np.arange(-HALF, HALF + 1)

_ENDGAME_TRICKS = 6
_MIN_LOGIT = -8.0
"""The policy is hardly trained on cards that it puts further than this behind its favourite, so more is no evidence."""
# Work is counted in cards played, in all games together.
_WORK_A_ROUND = 6000
_CRITIC_WORK = 3
_LAYOUTS_A_ROUND = 6
_LAYOUTS_A_SECOND = 120
"""So many layouts of the eighth trick can be worked out exactly in under half of that much thinking."""
_FIRST_WORK_A_SECOND = 500_000
_MIN_ROUND_SECONDS = 0.012
_MAX_ROUND_SECONDS = 0.12
_PRIOR_POINTS = 1.5
"""The points that one of the policy's logits is worth, shared out over the deals tried."""
_LASTING_PRIOR_POINTS = 0.01
_CRITIC_ERROR = 0.9
"""The points that the critic is typically out by, over the square root of the plays to come."""
_MIN_DEALS_TO_DROP = 40
_STANDARD_ERRORS_TO_DROP = 2.5
_HABIT_LOGITS = 4.0
_HABIT_POINTS = 0.5
"""A habit may choose a card that the search puts this far behind the best, or the policy `_HABIT_LOGITS`."""


def hard(view: View, rng: Random, budget: Budget, habit: Habit[View] | None = None) -> Advice:
    """Advise the policy's favourite card, or in the last tricks the best after one round of search."""
    if len(view.hand) <= _ENDGAME_TRICKS:
        return expert(view, rng, Budget(rounds=1), habit)
    known = Knowledge(view)
    candidates = _candidates(known)
    logits = with_bonus(list(candidates.values()), _likings(view, candidates, habit), _HABIT_LOGITS)
    card = list(candidates)[logits.index(max(logits))]
    return Advice(card, explain(known, card))


def expert(view: View, rng: Random, budget: Budget, habit: Habit[View] | None = None) -> Advice:
    """Advise the card that does best on sampled deals."""
    deadline = Deadline(time.perf_counter() + 0.97 * budget.seconds - 0.001)
    known = Knowledge(view)
    search = _Search(known, budget, rng, habit)
    if budget.rounds is None:
        with suppress(OutOfTime):
            search.run_until(deadline, budget.seconds)
    for _ in range(budget.rounds or 0):
        if not search.is_settled:
            search.run_round(_WORK_A_ROUND, 0, Deadline())
    return Advice(search.best, explain(known, search.best))


def _candidates(known: Knowledge, most_layouts: int = 0) -> dict[Card, float]:
    """Return the sensible cards that differ, the policy's favourite first, each with its logit less the favourite's."""
    view = known.view
    sound = sound_cards(view, view.legal, most_layouts if known.deals.count <= most_layouts else 0)
    cards = [card for card in known.sensible_cards() if card in sound] or sound
    if len(cards) == 1:
        return {cards[0]: 0}
    by_number = Choices.of(known.game, known.game.legal()).logits(load_networks().policy)[0]
    logits = {card: float(by_number[NUMBERS.searchsorted(known.number[card])]) for card in cards}
    candidates: dict[Card, float] = {}
    for card in sorted(cards, key=logits.__getitem__, reverse=True):
        if not any(known.are_alike(card, other) for other in candidates):
            candidates[card] = max(logits[card] - max(logits.values()), _MIN_LOGIT)
    return candidates


def _likings(view: View, cards: Iterable[Card], habit: Habit[View] | None) -> list[float]:
    return [habit(view, (card,)) if habit else 0 for card in cards]


class _Search:
    """Tries each card on many deals that fit the view, with the policy playing every hand."""

    def __init__(self, known: Knowledge, budget: Budget, rng: Random, habit: Habit[View] | None) -> None:
        layouts = _LAYOUTS_A_SECOND * budget.seconds if budget.rounds is None else _LAYOUTS_A_ROUND * budget.rounds
        candidates = _candidates(known, int(layouts))
        # The critic takes over after a few tricks. Its guess is steadier than a play-out, but time favours play-outs.
        tricks = min(3, 1 + budget.rounds) if budget.rounds is not None else 3 + int(math.log(1 + budget.seconds, 4))
        horizon = 4 * (len(known.view.plays) // 4 + tricks)
        self._horizon = horizon if horizon < PLAYS - 8 else PLAYS
        self._known = known
        self._rng = np.random.default_rng(rng.getrandbits(64))
        self._cards = np.array(list(candidates))
        self._logits = np.array(list(candidates.values()))
        self._bonuses = np.where(_likings(known.view, candidates, habit), _HABIT_POINTS, 0)
        self._margin_values = margin_values(known.view, _CRITIC_ERROR * math.sqrt(PLAYS - self._horizon))
        self._first_deal = int(self._rng.integers(known.deals.count))
        self._deals_drawn = 0
        self._results = np.zeros((len(candidates), 0))
        self._weights = np.zeros(0)

    @property
    def best(self) -> Card:
        return str(self._cards[self._scores().argmax()])

    @property
    def is_settled(self) -> bool:
        """Return whether one card is left, or every deal that fits has been tried."""
        return len(self._cards) == 1 or self._deals_drawn == self._known.deals.count

    def run_until(self, deadline: Deadline, seconds: float) -> None:
        """Run rounds that are sized to fit the time left, going by the speed of the last."""
        work_a_second = float(_FIRST_WORK_A_SECOND)
        longest = min(_MAX_ROUND_SECONDS, max(seconds / 4, 2 * _MIN_ROUND_SECONDS))
        while not self.is_settled and (left := deadline.seconds_left()) > _MIN_ROUND_SECONDS:
            work = work_a_second * min(longest, 0.8 * left - _MIN_ROUND_SECONDS / 2)
            self.run_round(work, 0.05 / math.sqrt(seconds), deadline)
            work_a_second = work / (left - deadline.seconds_left())

    def run_round(self, work: float, min_gap: float, deadline: Deadline) -> None:
        """Try the cards on more deals, then drop those that can't be more than `min_gap` better than the best."""
        known = self._known
        networks = load_networks()
        policy = networks.policy
        played = len(known.view.plays)
        # The later in the deal, the more the plays tell, so up to three deals are weighed for each one played out.
        surplus = 1 + 2 * min(1, 2 * played / PLAYS)
        wanted = math.ceil(work / (surplus * played * 0.6 + len(self._cards) * (self._horizon + _CRITIC_WORK - played)))
        count = min(int(wanted * surplus), known.deals.count - self._deals_drawn)
        hands = known.deals.draw(self._first_deal + self._deals_drawn, count)
        batch, weights = weigh_deals(policy, known, hands, self._rng, deadline)
        if len(batch) > wanted:
            batch, weights = resample(batch, weights, 0.7 * weights.sum() / wanted, self._rng)

        batch = batch.after_each([known.number[card] for card in self._cards])
        while batch.played < self._horizon:
            deadline.check()
            batch.play(policy_cards(policy, batch))
        margins = predict_margins(networks, batch) if batch.played < PLAYS else batch.lead / 2
        results = np.interp(-margins if known.seat % 2 else margins, MARGINS, self._margin_values)

        self._deals_drawn += count
        self._results = np.hstack([self._results, results.reshape(len(self._cards), -1)])
        self._weights = np.append(self._weights, weights)
        if self._effective_deals() >= _MIN_DEALS_TO_DROP:
            self._drop_losers(min_gap)

    def _effective_deals(self) -> float:
        """Return how many deals of equal weight would tell as much as those tried."""
        return float(self._weights.sum() ** 2 / (self._weights**2).sum())

    def _scores(self) -> Floats:
        if not self._deals_drawn:
            return self._logits
        untried = 1 - self._deals_drawn / self._known.deals.count
        prior = _LASTING_PRIOR_POINTS + untried * _PRIOR_POINTS / self._effective_deals()
        scores: Floats = self._results @ self._weights / self._weights.sum() + prior * self._logits + self._bonuses
        return scores

    def _drop_losers(self, min_gap: float) -> None:
        scores = self._scores()
        best = scores.argmax()
        shares = self._weights / self._weights.sum()
        gaps = self._results - self._results[best]
        errors = np.sqrt((gaps - (gaps @ shares)[:, None]) ** 2 @ shares**2)
        is_kept = scores + _STANDARD_ERRORS_TO_DROP * errors > scores[best] + min_gap
        is_kept[best] = True
        self._cards = self._cards[is_kept]
        self._logits = self._logits[is_kept]
        self._bonuses = self._bonuses[is_kept]
        self._results = self._results[is_kept]


def margin_values(view: View, error: float = 0) -> Floats:
    """Return what each of `MARGINS` in this deal is worth to the seat's side, give or take `error` points."""
    chances = chances_of_winning(view)
    if error:
        blur = np.exp(-0.5 * ((MARGINS - MARGINS[:, None]) / error) ** 2)
        chances = blur @ chances / blur.sum(axis=1)
    # A point is worth about 1 early in a game, and still counts once the game is as good as decided.
    values: Floats = 45 * chances + 0.4 * MARGINS
    return values


def chances_of_winning(view: View) -> Floats:
    """Return the seat's chance of winning the game after each of `MARGINS` for its side in this deal."""
    assert view.seat is not None
    side = view.seat % 2
    margins = MARGINS if side == view.dealer % 2 else -MARGINS
    others = view.score[1 - view.dealer % 2] + np.maximum(-margins, 0)
    dealers = view.score[view.dealer % 2] + np.maximum(margins, 0) + view.held * (others < HALF)
    later = _dealers_chance(view.options.turned_points, view.deals_left - 1 if view.deals_left else None)
    others_win = later[np.minimum(others, HALF), np.minimum(dealers, HALF)]
    chances: Floats = 1 - others_win if side == view.dealer % 2 else others_win
    return chances


@cache
def _dealers_chance(turned_points: bool, deals: int | None) -> Floats:
    """Return the chance that the side about to deal wins the game, by its score and then the other side's.

    `deals` is how many are still allowed, if there is a limit. A draw counts as half a win.
    """
    odds = np.exp(-0.5 * ((MARGINS - 2.1) / 14) ** 2)  # A bell curve of the dealer's margin in a deal.
    odds /= odds.sum()
    gain = _transitions(odds[HALF:], HALF)
    loss = _transitions(np.append(0, odds[HALF - 1 :: -1]), HALF)
    turned = _transitions(np.bincount(list(POINTS.values())) / len(POINTS) if turned_points else np.ones(1), HALF - 1)
    chance: Floats = np.full((HALF + 1, HALF + 1), 0.5)
    if deals is not None:
        scores = np.arange(HALF + 1)
        chance += np.sign(scores[:, None] - scores) / 2
    chance[HALF] = 1
    chance[:, HALF] = 0
    for _ in range(16 if deals is None else deals):
        after = 1 - chance.T
        chance[:HALF, :HALF] = (turned @ (gain @ after + after @ loss.T))[:HALF, :HALF]
    return chance


def _transitions(odds: Floats, highest: int) -> Floats:
    """Return the chance of going from one score to another, from the chance of each gain."""
    matrix = np.zeros((HALF + 1, HALF + 1))
    scores = np.arange(HALF + 1)[:, None]
    np.add.at(matrix, (scores, np.minimum(scores + np.arange(len(odds)), highest)), odds)
    return matrix
