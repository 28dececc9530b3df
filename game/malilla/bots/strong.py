"""Hard plays the learned policy, with a short search late in a deal. Expert searches for as long as it has."""

import math
import time
from collections.abc import Sequence
from contextlib import suppress
from random import Random

import numpy as np

from game.ai.arrays import Floats
from game.ai.near_best import near_best
from game.core.cards import Card
from game.core.deadline import Deadline, OutOfTime
from game.core.phrases import phrase
from game.core.rules import Advice, Budget, Habit
from game.malilla.bots.advice import explain
from game.malilla.bots.batch import NUMBERS, PLAYS
from game.malilla.bots.endings import without_blunders
from game.malilla.bots.inference import Knowledge
from game.malilla.bots.match_score import MARGINS, margin_values
from game.malilla.bots.network import OWN_STYLE, POINTS_A_LOGIT, Choices, load_networks, policy_cards, predict_margins
from game.malilla.bots.replay import EARLY_PLAYS, PLAYS_WITHOUT_REPLAY, sample_deals
from game.malilla.bots.solver import SOLVED_FROM, best_margins
from game.malilla.view import View

_POLICY_ERRORS = (0.22, 0.32, 0.55, 0.65, 0.9, 1.3, 1.3, 1.4, 1.0, 1.0)
"""By trick, the points by which the policy typically misjudges the gap between two cards, as measured."""
_TRIAL_ERRORS = (3.0, 3.0, 3.0, 3.0, 3.7, 3.0, 2.2, 1.8, 1.0, 1.0)
"""The same for a play-out on one deal."""
_LIKELY_MARGINS = slice(15, -15)
_CRITIC_ERROR = 0.9
"""The points that the critic is typically out by, over the square root of the plays to come."""
_HARD_WORK = 800
_WORK_A_ROUND = 3600
"""Work is counted in cards played, in all games together."""
_CRITIC_WORK = 2
_SOLVER_WORK = 8
_REPLAY_WORK = 1.8
_WORK_A_SECOND = 200_000
_ROUND_OVERHEAD = 0.005
_LONGEST_ROUND = 0.12
"""These two are in seconds."""
_LAYOUTS_A_ROUND = 80
_LAYOUTS_A_SECOND = 2500
"""So many layouts of the eighth trick can be solved in about a quarter of that much thinking."""
_EASY_TO_READ = 0.2
"""Early in a deal the policy's favourite gets this many points more, since it tells partner more about the hand."""
_STANDARD_ERRORS_TO_DROP = 2.2
_HABIT_POINTS = 0.5
"""A habit may choose a card that is rated this far behind the best."""


def hard(view: View, rng: Random, budget: Budget, habit: Habit[View] | None = None) -> Advice:
    """Advise the policy's favourite card, or from the sixth trick on the best after a short search."""
    known = Knowledge(view)
    search = _Search(known, rng, habit, _LAYOUTS_A_ROUND, tricks=2)
    if len(view.plays) >= EARLY_PLAYS and not search.is_settled:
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


def dialled(view: View, rng: Random, margin: float, habit: Habit[View] | None = None) -> Advice:
    """Advise a card that the policy puts within so many points of the best."""
    cards = view.legal
    points = _policy_points(Knowledge(view), cards)
    liking = (lambda index: habit(view, (cards[index],))) if habit else None
    return Advice(cards[near_best(list(points.values()), margin, rng, liking)], phrase("advice.near_best"))


def _policy_points(known: Knowledge, cards: Sequence[Card]) -> dict[Card, float]:
    """Return the policy's rating of some legal cards, in points. Only the differences mean anything."""
    by_number = POINTS_A_LOGIT * Choices.of(known.game, known.game.legal()).logits(load_networks())[OWN_STYLE, 0]
    return {card: float(by_number[NUMBERS.searchsorted(known.number[card])]) for card in cards}


def _sound_cards(known: Knowledge, most_layouts: int) -> list[Card]:
    """Return the legal cards less any blunder in the ninth trick, or in the eighth if that few layouts fit."""
    view = known.view
    if len(view.plays) < SOLVED_FROM or (len(view.hand) > 2 and known.layouts > most_layouts):
        return list(view.legal)
    batch = known.with_hands(known.deals().every()).after_each([known.number[card] for card in view.legal])
    margins = known.game.sign * best_margins(batch, Deadline()).reshape(len(view.legal), -1)
    return without_blunders(dict(zip(view.legal, margins.tolist(), strict=True)), view.trump)


def _candidates(known: Knowledge, most_layouts: int) -> dict[Card, float]:
    """Return the sensible cards that differ, best first, each with the points that the policy puts it behind."""
    sound = _sound_cards(known, most_layouts)
    cards = [card for card in known.sensible_cards() if card in sound] or sound
    if len(cards) == 1:
        return {cards[0]: 0}
    points = _policy_points(known, cards)
    candidates: dict[Card, float] = {}
    for card in sorted(cards, key=points.__getitem__, reverse=True):
        if not any(known.are_alike(card, other) for other in candidates):
            candidates[card] = points[card] - max(points.values())
    return candidates


class _Search:
    """Begins from the policy's rating of each card, and corrects it by playing the card out on likely deals."""

    def __init__(self, known: Knowledge, rng: Random, habit: Habit[View] | None, layouts: int, tricks: int) -> None:
        """Play-outs last that many tricks, this one included. The eighth is worked out if that few `layouts` fit."""
        candidates = _candidates(known, layouts)
        played = len(known.view.plays)
        trick = played // 4
        self._horizon = min(4 * (trick + tricks), SOLVED_FROM)
        is_solved = self._horizon == SOLVED_FROM
        self._values = margin_values(known.view, 0 if is_solved else _CRITIC_ERROR * math.sqrt(PLAYS - self._horizon))
        self._work_a_trial = max(0, self._horizon - played) + (_SOLVER_WORK if is_solved else _CRITIC_WORK)
        # The policy plays for points, so it is further out where some points count for far more than others.
        self._policy_error = _POLICY_ERRORS[trick] * (1 + min(1, np.diff(self._values)[_LIKELY_MARGINS].std()))
        self._trial_error = _TRIAL_ERRORS[trick]
        self._known = known
        self._rng = rng
        self._cards = np.array(list(candidates))
        self._ratings = np.array(list(candidates.values()))
        self._bonuses = np.array([_HABIT_POINTS * bool(habit and habit(known.view, (card,))) for card in candidates])
        self._bonuses[0] += _EASY_TO_READ * (played < EARLY_PLAYS)
        self._deals_drawn = 0
        self._results = np.zeros((len(candidates), 0))
        self._weights = np.zeros(0)
        self._drop_losers(0)

    @property
    def best(self) -> Card:
        return str(self._cards[self._scores().argmax()])

    @property
    def is_settled(self) -> bool:
        return len(self._cards) == 1 or self._deals_drawn >= self._known.layouts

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
        count = math.ceil(work / (replay_work + len(self._cards) * self._work_a_trial))
        batch, weights, styles, _ = sample_deals(known, count, rng, deadline)

        batch = batch.after_each([known.number[card] for card in self._cards])
        styles = np.tile(styles, len(self._cards))
        while batch.played < self._horizon:
            deadline.check()
            batch.play(policy_cards(networks, batch, styles))
        results = np.interp(known.game.sign * predict_margins(networks, batch, deadline), MARGINS, self._values)

        self._deals_drawn += len(weights)
        self._results = np.hstack([self._results, results.reshape(len(self._cards), -1)])
        self._weights = np.append(self._weights, weights)
        self._drop_losers(min_gap)

    def _trust(self) -> float:
        """Return the share of a card's score that comes from the play-outs, and not from the policy."""
        if not self._deals_drawn:
            return 0
        deals = self._weights.sum() ** 2 / (self._weights**2).sum()  # So many of equal weight would tell as much.
        untried = max(0, 1 - self._deals_drawn / self._known.layouts)
        return float(deals / (deals + untried * (self._trial_error / self._policy_error) ** 2))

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
