"""Trying the best few plans as far as the planner's next choice, over many deals of the unseen cards."""

import time
from collections.abc import Iterator
from itertools import zip_longest
from random import Random

import numpy as np

from game.spite.bots.choosing import choices
from game.spite.bots.guessing import Dealer
from game.spite.bots.network import PATIENCE, STALEMATE, WIN, Network
from game.spite.bots.planning import Plan, dangers, judge
from game.spite.bots.replying import PLANS, Reply
from game.spite.bots.rings import Floats
from game.spite.bots.search import PAID_OFF, TURN_OVER
from game.spite.bots.tables import ROLLS, Tables, even_rolls

CONTENDERS = 12
MARGIN = 0.6
"""A plan that the network puts further than this behind its favourite is not tried."""
TRUST = 10
"""The network's own opinion of a plan counts for as much as this many deals."""
TOO_CLOSE = 0.01
"""A difference in worth that is not worth more thought."""
_LENIENCY = 0.1
"""How much too well a plan that ends the turn comes out, as measured: the imagined rival is a little too weak."""
_WIDTH = 8
_USUAL_VARIANCE = 0.4


class Clock:
    """Says whether there is time for another step of work, judging by the slowest so far."""

    def __init__(self, deadline: float, first_step: float = 0.0) -> None:
        self._deadline, self._slowest, self._last = deadline, first_step, time.perf_counter()

    def allows_a_step(self) -> bool:
        now = time.perf_counter()
        self._slowest, self._last = max(self._slowest, now - self._last), now
        return now + self._slowest < self._deadline


class Lookahead:
    """At a larger table only the duel with the next player is played out, and it counts for that rival's share."""

    def __init__(self, network: Network, dealer: Dealer, best_first: list[Plan], rng: Random, doubt: float) -> None:
        """A plan is dropped once it trails the leader by `doubt` standard errors."""
        self._network, self._dealer, self._doubt = network, dealer, doubt
        self._rng, outlook = np.random.default_rng(rng.getrandbits(64)), dealer.deal(rng).outlook()
        self._forced_aces, self._share = outlook.forced_aces, dangers(outlook.duels)[0]
        self.plans = [plan for plan in best_first[:CONTENDERS] if plan.worth > best_first[0].worth - MARGIN]
        """Those that are still in the running."""
        duel = outlook._replace(duels=outlook.duels[:1])
        self._expected = np.array(judge(network, [duel], [[plan.stop for plan in self.plans]])[0])
        self._expected += [_LENIENCY * (plan.stage == TURN_OVER) for plan in self.plans]
        self._surprises = np.zeros((len(self.plans), 0))
        """By plan and deal, how much better it turned out than the network expected."""

    @property
    def is_settled(self) -> bool:
        return len(self.plans) == 1

    @property
    def best(self) -> Plan:
        return self.plans[int(self._scores().argmax())]

    def try_deals(self, count: int, clock: Clock) -> bool:
        """Whether there was time to finish. Unfinished trials count for nothing."""
        worths = np.zeros((len(self.plans), count))
        if not all(clock.allows_a_step() for _ in self._play_out(count, worths.ravel())):
            return False
        self._surprises = np.hstack([self._surprises, self._share * (worths - self._expected[:, None])])
        self._drop_the_beaten()
        return True

    def _play_out(self, count: int, worths: np.ndarray) -> Iterator[None]:
        """Adds up the worth of each plan on each deal, pausing between steps. All plans meet the same luck."""
        plans, deals = np.divmod(np.arange(len(worths)), count)
        rolls = even_rolls(self._rng, (3 + PLANS, ROLLS, count))[..., deals]
        tables = self._dealer.deals(count, self._rng)[deals]
        stages = np.array([plan.stage for plan in self.plans])[plans]
        plays = zip_longest(*(plan.plays for plan in self.plans), fillvalue=(0, 0, 0))
        tables.play([np.array(play).T[:, plans] for play in plays], rolls[-1])
        worths += (stages == PAID_OFF) + WIN * (tables.left[0] == 0)
        is_ending = stages == TURN_OVER
        discards = np.array([plan.discard or (0, 0) for plan in self.plans]).T
        tables.end_turn(is_ending, discards[:, plans[is_ending]], rolls[0])
        yield

        at = np.flatnonzero(is_ending)
        reply = Reply(self._network, tables[at], self._forced_aces)
        yield from reply.steps(rolls[1:, :, at])
        tables[at] = reply.tables
        worths[at] -= reply.gains + WIN * (reply.tables.left[0] == 0)
        worths += self._prospects(tables)
        worths[at] *= PATIENCE

    def _prospects(self, tables: Tables) -> Floats:
        prospects: Floats = np.float32(STALEMATE) * (tables.is_over & (tables.left[0] > 0))
        if len(at := np.flatnonzero(~tables.is_over)):
            _, worths, best = choices(self._network, *tables[at].outlooks(), _WIDTH, self._forced_aces)
            prospects[at] = worths[best]
        return prospects

    def _scores(self) -> np.ndarray:
        opinions = np.array([plan.worth for plan in self.plans])
        scores: np.ndarray = opinions + self._surprises.sum(axis=1) / (TRUST + self._surprises.shape[1])
        return scores

    def _drop_the_beaten(self) -> None:
        scores, deals = self._scores(), self._surprises.shape[1]
        leader = int(scores.argmax())
        # All plans meet the same deals, so only their differences are uncertain.
        variance = (self._surprises - self._surprises[leader]).var(axis=1)
        error = np.sqrt((deals * variance + 4 * _USUAL_VARIANCE) / (deals + 4) / (TRUST + deals))
        running = scores + self._doubt * error > scores[leader] + TOO_CLOSE
        running[leader] = True
        self.plans = [plan for plan, stays in zip(self.plans, running, strict=True) if stays]
        self._expected, self._surprises = self._expected[running], self._surprises[running]
