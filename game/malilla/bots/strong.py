"""Hard plays the learned policy, and searches a little where that is in doubt. Expert searches for all its time."""

import math
import time
from contextlib import suppress
from random import Random

import numpy as np

from game.ai.arrays import Floats
from game.core.cards import Card
from game.core.deadline import Deadline, OutOfTime
from game.core.rules import Advice, Budget, Habit
from game.malilla.bots.advice import explain
from game.malilla.bots.batch import NUMBERS, PLAYS
from game.malilla.bots.endings import sound_cards
from game.malilla.bots.inference import PLAYS_WITHOUT_REPLAY, Knowledge, sample_deals
from game.malilla.bots.match_score import MARGINS, margin_values
from game.malilla.bots.network import OWN_STYLE, POINTS_A_LOGIT, Choices, load_networks, policy_cards, predict_margins
from game.malilla.view import View

_POLICY_ERRORS = (0.22, 0.32, 0.5, 0.55, 0.6, 0.65, 0.9, 0.9, 0.5, 0.5)
"""By trick, the points by which the policy typically misjudges the gap between two cards, as measured."""
_TRIAL_ERRORS = (2.7, 2.7, 2.7, 2.7, 2.7, 2.7, 2.2, 1.3, 1.0, 1.0)
"""The same for a play-out on one deal."""
_LIKELY_MARGINS = slice(15, -15)
_CRITIC_ERROR = 0.9
"""The points that the critic is typically out by, over the square root of the plays to come."""
_HARD_DOUBT = 0.13
"""Hard searches if it stands to gain this many points, which is at under half of its choices."""
_HARD_WORK = 2300
_WORK_A_ROUND = 3600
"""Work is counted in cards played, in all games together."""
_CRITIC_WORK = 2
_REPLAY_WORK = 0.8
_WORK_A_SECOND = 180_000
_ROUND_OVERHEAD = 0.008
_LONGEST_ROUND = 0.12
"""These two are in seconds."""
_LAYOUTS_A_ROUND = 6
_LAYOUTS_A_SECOND = 120
"""So many layouts of the eighth trick can be worked out exactly in under half of that much thinking."""
_DRAWS_A_LAYOUT = 10
_ENOUGH_DRAWS = 400
"""The search is over after this many, if each layout that fits has by then been drawn `_DRAWS_A_LAYOUT` times."""
_STANDARD_ERRORS_TO_DROP = 2.7
_HABIT_POINTS = 0.5
"""A habit may choose a card that is rated this far behind the best."""


def hard(view: View, rng: Random, budget: Budget, habit: Habit[View] | None = None) -> Advice:
    """Advise the policy's favourite card, or the best after a short search if another may well be better."""
    known = Knowledge(view)
    search = _Search(known, rng, habit, _LAYOUTS_A_ROUND, tricks=2)
    if search.doubt > _HARD_DOUBT:
        search.run_round(_HARD_WORK, 0, Deadline())
    return Advice(search.best, explain(known, search.best))


def expert(view: View, rng: Random, budget: Budget, habit: Habit[View] | None = None) -> Advice:
    """Advise the card that does best on sampled deals."""
    deadline = Deadline(time.perf_counter() + 0.97 * budget.seconds - 0.001)
    known = Knowledge(view)
    if budget.rounds is None:
        # The critic takes over after a few tricks. Its guess is steadier than a play-out, but time favours play-outs.
        tricks = 3 + int(math.log(1 + budget.seconds, 4))
        search = _Search(known, rng, habit, int(_LAYOUTS_A_SECOND * budget.seconds), tricks)
        with suppress(OutOfTime):
            search.run_until(deadline, budget.seconds)
    else:
        search = _Search(known, rng, habit, _LAYOUTS_A_ROUND * budget.rounds, min(3, 1 + budget.rounds))
        for _ in range(budget.rounds):
            if not search.is_settled:
                search.run_round(_WORK_A_ROUND, 0, Deadline())
    return Advice(search.best, explain(known, search.best))


def _candidates(known: Knowledge, most_layouts: int) -> dict[Card, float]:
    """Return the sensible cards that differ, best first, each with the points that the policy puts it behind."""
    view = known.view
    sound = sound_cards(view, view.legal, most_layouts if known.layouts <= most_layouts else 0)
    cards = [card for card in known.sensible_cards() if card in sound] or sound
    if len(cards) == 1:
        return {cards[0]: 0}
    by_number = POINTS_A_LOGIT * Choices.of(known.game, known.game.legal()).logits(load_networks())[OWN_STYLE, 0]
    points = {card: float(by_number[NUMBERS.searchsorted(known.number[card])]) for card in cards}
    candidates: dict[Card, float] = {}
    for card in sorted(cards, key=points.__getitem__, reverse=True):
        if not any(known.are_alike(card, other) for other in candidates):
            candidates[card] = points[card] - max(points.values())
    return candidates


class _Search:
    """Begins from the policy's rating of each card, and corrects it by playing the card out on likely deals."""

    def __init__(self, known: Knowledge, rng: Random, habit: Habit[View] | None, layouts: int, tricks: int) -> None:
        """Play-outs last that many tricks, this one included. The eighth is solved if that few `layouts` fit."""
        candidates = _candidates(known, layouts)
        trick = len(known.view.plays) // 4
        self._horizon = 4 * (trick + tricks) if trick + tricks < 8 else PLAYS
        self._values = margin_values(known.view, _CRITIC_ERROR * math.sqrt(PLAYS - self._horizon))
        # The policy plays for points, so it is further out where some points count for far more than others.
        self._policy_error = _POLICY_ERRORS[trick] * (1 + min(1, np.diff(self._values)[_LIKELY_MARGINS].std()))
        self._trial_error = _TRIAL_ERRORS[trick]
        self._known = known
        self._rng = rng
        self._cards = np.array(list(candidates))
        self._ratings = np.array(list(candidates.values()))
        self._bonuses = np.array([_HABIT_POINTS * bool(habit and habit(known.view, (card,))) for card in candidates])
        self._deals_drawn = 0
        self._most_draws = max(_ENOUGH_DRAWS, _DRAWS_A_LAYOUT * known.layouts)
        self._results = np.zeros((len(candidates), 0))
        self._weights = np.zeros(0)
        self._drop_losers(0)

    @property
    def best(self) -> Card:
        return str(self._cards[self._scores().argmax()])

    @property
    def doubt(self) -> float:
        """Return about how many points would be gained by knowing which card is best."""
        scores = self._scores()
        gaps = np.sort(scores.max() - scores)[1:]
        return float(0.4 * self._policy_error * np.exp(-1.5 * gaps / self._policy_error).sum())

    @property
    def is_settled(self) -> bool:
        return len(self._cards) == 1 or self._deals_drawn >= self._most_draws

    def run_until(self, deadline: Deadline, seconds: float) -> None:
        for work in deadline.rounds(_WORK_A_SECOND, _ROUND_OVERHEAD, min(_LONGEST_ROUND, seconds / 3)):
            if self.is_settled:
                break
            self.run_round(work, 0.005 / math.sqrt(seconds), deadline)

    def run_round(self, work: float, min_gap: float, deadline: Deadline) -> None:
        """Try the cards on more deals, then drop those that can't be more than `min_gap` better than the best."""
        known = self._known
        networks = load_networks()
        rng = np.random.default_rng(self._rng.getrandbits(64))
        played = len(known.view.plays)
        replay_work = _REPLAY_WORK * played if played > PLAYS_WITHOUT_REPLAY else 0
        work_a_deal = replay_work + len(self._cards) * (self._horizon + _CRITIC_WORK - played)
        count = min(math.ceil(work / work_a_deal), self._most_draws)
        batch, weights, styles = sample_deals(known, count, rng, deadline)

        batch = batch.after_each([known.number[card] for card in self._cards])
        styles = np.tile(styles, len(self._cards))
        while batch.played < self._horizon:
            deadline.check()
            batch.play(policy_cards(networks, batch, styles))
        margins = predict_margins(networks, batch)
        results = np.interp(-margins if known.seat % 2 else margins, MARGINS, self._values)

        self._deals_drawn += count
        self._results = np.hstack([self._results, results.reshape(len(self._cards), -1)])
        self._weights = np.append(self._weights, weights)
        self._drop_losers(min_gap)

    def _trust(self) -> float:
        """Return the share of a card's score that comes from the play-outs, and not from the policy."""
        if not self._deals_drawn:
            return 0
        deals = self._weights.sum() ** 2 / (self._weights**2).sum()  # So many of equal weight would tell as much.
        return float(deals / (deals + (self._trial_error / self._policy_error) ** 2))

    def _scores(self) -> Floats:
        found = self._results @ self._weights / self._weights.sum() if self._deals_drawn else 0
        scores: Floats = self._trust() * found + (1 - self._trust()) * self._ratings + self._bonuses
        return scores

    def _drop_losers(self, min_gap: float) -> None:
        scores = self._scores()
        best = scores.argmax()
        shares = self._weights / (self._weights.sum() or 1)
        gaps = self._results - self._results[best]
        variances = (gaps - (gaps @ shares)[:, None]) ** 2 @ shares**2
        errors = np.sqrt(self._trust() ** 2 * variances + ((1 - self._trust()) * self._policy_error) ** 2)
        is_kept = scores + _STANDARD_ERRORS_TO_DROP * errors > scores[best] + min_gap
        is_kept[best] = True
        self._cards = self._cards[is_kept]
        self._ratings = self._ratings[is_kept]
        self._bonuses = self._bonuses[is_kept]
        self._results = self._results[is_kept]
