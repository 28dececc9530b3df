"""The next player's turn at many tables, played as the network would play it."""

from collections.abc import Iterator

import numpy as np

from game.spite.bots.choosing import choices, endings
from game.spite.bots.network import Network
from game.spite.bots.packing import TOP
from game.spite.bots.rings import ONES, Floats, Ints
from game.spite.bots.search import TO_DISCARD
from game.spite.bots.sweeping import fingerprints
from game.spite.bots.tables import Tables
from game.spite.stacks import KING, QUEEN

PLANS = 4
"""How many of a turn's plans are followed, each as far as a new card. The network judges the rest."""
_WIDTH = 8
_THREATENING = 3
"""How far below a pay-off card a card showing makes a rival think of blocking."""


class Reply:
    def __init__(self, network: Network, tables: Tables, forced_aces: bool) -> None:
        self._network, self.tables, self._forced_aces = network, tables, forced_aces
        self.gains = np.zeros(len(tables))
        """The pay-off cards that the turn brought, less the luck that it had after its first new card."""
        self._expected = np.full(len(tables), np.nan)
        """While a new card has yet to be used, what the plan that led to it was thought to be worth."""
        tops = tables.sides[1] & TOP
        is_threat = (tops == KING) | ((tables.goals[1] - tops - 1) % QUEEN < _THREATENING)
        self._kin = np.bitwise_or.reduce(ONES[tops] * is_threat)
        """Tables that differ only in the other player's harmless cards share one answer: quicker, and fairer."""

    def steps(self, rng: Floats) -> Iterator[None]:
        """Pauses after each step. There are dice for each plan, and last for the other player's draw."""
        at = np.flatnonzero(~self.tables.is_over)
        for rolls in rng[:PLANS]:
            if len(at):
                at = self._follow_a_plan(at, rolls[:, at])
                yield
        if len(at := np.flatnonzero(~self.tables.is_over)):
            self._discard(at, rng[PLANS])
            yield

    def _follow_a_plan(self, at: Ints, rng: Floats) -> Ints:
        """Returns the tables where the turn goes on."""
        tables = self.tables[at]
        layouts, duels, answers = self._distinct(tables, at)
        ways, worths, best = choices(self._network, layouts, duels, _WIDTH, self._forced_aces)
        chosen = best[answers]
        tables.play(ways.plays_to(chosen), rng)
        self.tables[at] = tables
        goes_on = (ways.stops[-1, chosen] != TO_DISCARD) & ~tables.is_over
        self._settle(at, worths[chosen])
        self._expected[at[goes_on]] = worths[chosen[goes_on]]
        self.gains[at] += tables.left[0] == 0
        going: Ints = at[goes_on]
        return going

    def _discard(self, at: Ints, rng: Floats) -> None:
        layouts, duels, answers = self._distinct(self.tables[at], at)
        found = endings(self._network, layouts, duels)
        self._settle(at, found.worths[found.best[answers]])
        self.tables.end_turn(~self.tables.is_over, found.discards[:, found.best[answers]], rng)

    def _settle(self, at: Ints, worths: Floats) -> None:
        """Credits a plan with what it expected, in place of what its new card has turned out to be worth."""
        self.gains[at] += np.nan_to_num(self._expected[at] - worths)
        self._expected[at] = np.nan

    def _distinct(self, tables: Tables, at: Ints) -> tuple[Ints, Ints, Ints]:
        """The outlooks that need an answer, and which of them each table has."""
        layouts, duels = tables.outlooks()
        self._kin[at] = kin = fingerprints(np.vstack([layouts, duels[:4], self._kin[at]]))
        _, firsts, answers = np.unique(kin, return_index=True, return_inverse=True)
        return layouts[:, firsts], duels[:, firsts], answers
