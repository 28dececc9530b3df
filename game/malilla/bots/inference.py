"""Weighs guesses at the hidden hands by how well they explain the cards that the others chose."""

from collections.abc import Callable

import numpy as np

from game.malilla.bots.knowledge import Knowledge
from game.malilla.bots.masks import NUMBERS, Floats, Ints
from game.malilla.bots.network import Network
from game.malilla.bots.policy import Choices, chances
from game.malilla.bots.tables import Tables

# Others don't play just as the policy does, so its likings are softened, and any card may be played on a whim.
TEMPERATURE = 2.5
WHIM = 0.12
_FEW = 24
"""So few tables cost no more to play than one."""


def weigh(
    policy: Network, known: Knowledge, guesses: Ints, rng: np.random.Generator, check_clock: Callable[[], None]
) -> tuple[Tables, Floats]:
    """Replays the deal for each guess. Gives the tables worth playing on from here, and their weights."""
    tables = known.from_the_start(guesses)
    weights: Floats = np.ones(len(tables))
    for seat, card in known.view.plays:
        check_clock()
        number = known.number[card]
        if seat != known.seat:
            legal = tables.legal()
            choices = Choices.at(tables, legal)
            liked = chances(choices.likings(policy) / TEMPERATURE)[:, NUMBERS.searchsorted(number)]
            weights[choices.tables] *= (1 - WHIM) * liked + WHIM / np.bitwise_count(legal[choices.tables])
        tables.play(np.full(len(tables), number))
        if not tables.place and len(tables) > _FEW:
            tables, weights = thin(tables, weights, 0.5 * weights.sum() / guesses.shape[1], rng)
    return tables, weights


def thin(tables: Tables, weights: Floats, floor: float, rng: np.random.Generator) -> tuple[Tables, Floats]:
    """Drops some of the tables that weigh less than the floor, and raises the rest to it, which adds no bias."""
    marks = np.floor(np.minimum(weights / floor, 1).cumsum() + rng.random())
    kept = np.flatnonzero(np.diff(marks, prepend=0))
    return tables.pick(kept), np.maximum(weights[kept], floor)
