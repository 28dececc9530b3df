"""Works out the last tricks of many games at once, as if everyone played best with all hands open."""

import numpy as np

from game.ai.arrays import Floats, Ints
from game.core.deadline import Deadline
from game.malilla.bots.batch import BIT, BLANKS, PLAYS, Batch, only_card

SOLVED_FROM = PLAYS - 12
"""From this many cards on, good players know so much that best play foretells them better than the policy does."""
_CHUNK = 400
"""How many games are solved at once. Each grows into dozens."""


def best_margins(batch: Batch, deadline: Deadline) -> Floats:
    """Return side 0's margin at the end of the deal in each game, with best play by all."""
    bare = batch.without_history()
    margins = np.zeros(len(batch))
    for games in np.array_split(np.arange(len(batch)), 1 + len(batch) // _CHUNK):
        deadline.check()
        margins[games] = _best_leads(bare.take(games)) / 2
    return margins


def _best_leads(batch: Batch) -> Ints:
    if batch.played >= PLAYS - 4:
        while batch.played < PLAYS:
            batch.play(only_card(batch.hands[0]))
        return batch.lead
    choices = _distinct_cards(batch)
    counts = np.bitwise_count(choices)
    games = np.arange(len(batch)).repeat(counts)
    starts = counts.cumsum(dtype=np.int64) - counts
    cards = choices[games]
    skipped = np.arange(len(games)) - starts[games]
    for count in range(1, counts.max(initial=0)):
        cards &= cards - (skipped >= count)  # Takes the lowest card away.
    after = batch.take(games)
    after.play(only_card(cards & -cards))
    leads: Ints = batch.sign * np.maximum.reduceat(batch.sign[games] * _best_leads(after), starts)
    return leads


def _distinct_cards(batch: Batch) -> Ints:
    """Return the legal cards, less each blank that has only played cards between it and a lower one."""
    legal = batch.legal()
    blanks = legal & BLANKS
    gone = BLANKS & ~(np.bitwise_or.reduce(batch.hands) | BIT[batch.best])
    next_in_play = gone + (blanks << 1 & BLANKS)  # The sum carries each bit up past the cards that are gone.
    cards: Ints = legal & ~(next_in_play & blanks)
    return cards
