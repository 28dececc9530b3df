"""The learned way of playing, which sees only the mover's hand and public facts."""

from typing import NamedTuple

import numpy as np

from game.malilla.bots.features import describe
from game.malilla.bots.masks import NUMBERS, RANKS, Floats, Ints, holdings, only_card
from game.malilla.bots.network import Network
from game.malilla.bots.tables import PLAYS, Tables

_NEVER = -1e4
_ONLY = np.where(np.arange(1 << RANKS)[:, None] >> np.arange(RANKS) & 1, 0, _NEVER).astype(np.float32)


class Choices(NamedTuple):
    """The tables where the mover has more than one legal card, and a row for each suit that it may play there."""

    tables: Ints
    slots: Ints
    """For each row, 4 × its place in `tables` + its suit."""
    legal: Ints
    rows: Ints

    @classmethod
    def at(cls, tables: Tables, legal: Ints) -> "Choices":
        free = np.flatnonzero(legal & legal - 1)
        by_suit = holdings(legal[free]).ravel()
        slots = np.flatnonzero(by_suit)
        return cls(free, slots, by_suit[slots], describe(tables, free[slots >> 2], slots & 3))

    def spread(self, outputs: Floats) -> Floats:
        """From the network's outputs, a liking for each of the forty cards at each table."""
        likings = np.full((4 * len(self.tables), RANKS), _NEVER, np.float32)
        likings[self.slots] = outputs + _ONLY.take(self.legal, axis=0)
        return likings.reshape(-1, len(NUMBERS))

    def likings(self, policy: Network) -> Floats:
        return self.spread(policy.outputs(self.rows))


def chances(likings: Floats) -> Floats:
    odds: Floats = np.exp(likings - likings.max(axis=1, keepdims=True))
    odds /= odds.sum(axis=1, keepdims=True)
    return odds


def favourites(policy: Network, tables: Tables) -> Ints:
    """The card that the policy likes best at each table."""
    legal = tables.legal()
    cards = only_card(legal)
    if tables.played < PLAYS - 4:
        choices = Choices.at(tables, legal)
        cards[choices.tables] = NUMBERS[choices.likings(policy).argmax(axis=1)]
    return cards
