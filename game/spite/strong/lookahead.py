"""Trying the best few plans against the next player's reply, over many deals of the unseen cards."""

import time
from collections.abc import Hashable
from dataclasses import dataclass
from random import Random

import numpy as np

from game.spite.stacks import KING, QUEEN
from game.spite.strong.guessing import Dealer
from game.spite.strong.network import PATIENCE, STALEMATE, WIN, Network
from game.spite.strong.packing import TOP
from game.spite.strong.planning import Effort, Plan, best_worths, dangers, plans
from game.spite.strong.search import PAID_OFF, TURN_OVER
from game.spite.strong.table import Table

CONTENDERS = 8
MARGIN = 0.45
"""A plan that the network puts further than this behind its favourite is not tried."""
TRUST = 10
"""The network's own opinion of a plan counts for as much as this many deals."""
TOO_CLOSE = 0.02
"""A difference in worth that is not worth more thought."""
_REPLY = Effort(stops=40, finalists=1)
_THREATENING = 3
"""How far below its pay-off card a card showing makes a rival think of blocking."""
_USUAL_VARIANCE = 0.2
_LONGEST_TRIAL = 12


class Clock:
    """Says whether there is time for another step of work, judging by the slowest so far."""

    def __init__(self, deadline: float, first_step: float = 0.0) -> None:
        self._deadline, self._slowest, self._last = deadline, first_step, time.perf_counter()

    def allows_a_step(self) -> bool:
        now = time.perf_counter()
        self._slowest, self._last = max(self._slowest, now - self._last), now
        return now + self._slowest < self._deadline


@dataclass(slots=True)
class _Trial:
    """One plan on one deal, played as far as the start of the planner's next turn."""

    table: Table
    seat: int
    danger: float
    """What a pay-off card of the next player's costs the planner."""
    worth: float = 0.0
    turns_over: int = 0

    @property
    def goes_on(self) -> bool:
        return self.turns_over < 2 and not self.table.is_over

    def choice_faced(self) -> Hashable:
        """The cards of the player to move; and of the planner's, only those that might be worth blocking."""
        table, turn, goal = self.table, self.table.turn, self.table.payoffs[self.seat][-1]
        tops = [pile & TOP for pile in table.sides[self.seat]]
        threats = frozenset(top for top in tops if top == KING or (top and 0 < (goal - top) % QUEEN <= _THREATENING))
        centre = tuple(sorted(map(len, table.centre)))
        own = (table.hands[turn], table.payoffs[turn][-1], len(table.payoffs[turn]), *table.sides[turn])
        return turn, own, centre, len(table.stock) + len(table.set_aside), goal, threats

    def follow(self, plan: Plan) -> None:
        table, is_mine = self.table, not self.turns_over
        if plan.stage == TURN_OVER:
            self.turns_over += 1
            # Each draws from their own end of the stock, so that every plan meets the same reply cards.
            table.stock.reverse()
        plan.carry_out(table)
        if plan.stage == PAID_OFF:
            self.worth += 1 if is_mine else -self.danger * PATIENCE
        if table.is_over:
            self.worth += STALEMATE if all(table.payoffs) else WIN if is_mine else -WIN
        elif self.turns_over == 2 and table.turn != self.seat:
            table.begin_turn(self.seat)


class Lookahead:
    def __init__(self, network: Network, dealer: Dealer, best_first: list[Plan], rng: Random, doubt: float) -> None:
        """A plan is dropped once it trails the leader by `doubt` standard errors."""
        self._network, self._dealer, self._rng, self._doubt = network, dealer, rng, doubt
        self._plans = [plan for plan in best_first[:CONTENDERS] if plan.worth > best_first[0].worth - MARGIN]
        self._results = np.zeros((0, len(self._plans)))
        """A row for each deal, and a column for each plan that is still in the running."""

    @property
    def is_settled(self) -> bool:
        return len(self._plans) == 1

    @property
    def best(self) -> Plan:
        return self._plans[int(self._scores().argmax())]

    def try_deals(self, count: int, clock: Clock) -> bool:
        """Whether there was time to finish. Unfinished trials count for nothing."""
        trials = []
        for _ in range(count):
            table, dice = self._dealer.deal(self._rng), Random(self._rng.getrandbits(32))
            danger = float(dangers(table.outlook().duels)[0])
            for plan in self._plans:
                trials.append(trial := _Trial(table.copy(dice), table.turn, danger))
                trial.follow(plan)
        for _ in range(_LONGEST_TRIAL):
            if not (going := [trial for trial in trials if trial.goes_on]):
                break
            if not clock.allows_a_step():
                return False
            self._step(going)
        if not clock.allows_a_step():
            return False
        open_ended = [trial for trial in trials if not trial.table.is_over]
        worths = best_worths(self._network, [trial.table.outlook() for trial in open_ended], _REPLY.stops)
        for trial, worth in zip(open_ended, worths, strict=True):
            trial.worth += PATIENCE * (worth if trial.table.turn == trial.seat else -worth)
        self._results = np.vstack([self._results, np.reshape([trial.worth for trial in trials], (count, -1))])
        self._drop_the_beaten()
        return True

    def _step(self, trials: list[_Trial]) -> None:
        """Trials that face the same choice share one answer, which saves time and makes the comparison fairer."""
        alike: dict[Hashable, list[_Trial]] = {}
        for trial in trials:
            alike.setdefault(trial.choice_faced(), []).append(trial)
        replies = plans(self._network, [group[0].table.outlook() for group in alike.values()], _REPLY)
        for group, (reply, *_) in zip(alike.values(), replies, strict=True):
            for trial in group:
                trial.follow(reply)

    def _scores(self) -> np.ndarray:
        opinions = np.array([plan.worth for plan in self._plans])
        scores: np.ndarray = (TRUST * opinions + self._results.sum(axis=0)) / (TRUST + len(self._results))
        return scores

    def _drop_the_beaten(self) -> None:
        scores, deals = self._scores(), len(self._results)
        leader = int(scores.argmax())
        # All plans meet the same deals, so only their differences are uncertain.
        variance = (self._results - self._results[:, [leader]]).var(axis=0)
        error = np.sqrt((deals * variance + 4 * _USUAL_VARIANCE) / (deals + 4) / (TRUST + deals))
        running = scores + self._doubt * error > scores[leader] + TOO_CLOSE
        running[leader] = True
        self._plans = [plan for plan, stays in zip(self._plans, running, strict=True) if stays]
        self._results = self._results[:, running]
