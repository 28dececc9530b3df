"""Finds Cutthroat's loads for the strong bots, which try them before they plan the rest of a turn."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

import numpy as np

from game.core.cards import JOKER, RANKS, SUITS, Card
from game.core.rules import Moves
from game.spite.bots.batch import NO_SUIT, Batch, by_rank
from game.spite.bots.network import CERTAIN, ValueModel
from game.spite.bots.search import best_log_odds

_MAX_LOADINGS = 8


class _Loading(NamedTuple):
    """A sequence of loads from the hand, and the game after it."""

    moves: Moves
    game: Batch


def payoff_load(game: Batch) -> Moves:
    """Return the fewest loads that put the pay-off card on a rival's pile, if any do. Nothing is worth more."""
    for moves, after in islice(_loadings(game), 8 * _MAX_LOADINGS):
        for victim, _ in _legal_loads(after, from_hand=False):
            return (*moves, f"payoff payoff:{after.seats[victim, 0]}")
    return ()


def hand_loads(model: ValueModel, game: Batch, width: int) -> Moves:
    """Return the loads from the hand that leave the best turn to play, or none if the cards have a better use."""
    loadings = list(islice(_loadings(game), _MAX_LOADINGS))
    if len(loadings) == 1:
        return ()
    games = Batch.join(loading.game for loading in loadings)
    values = best_log_odds(model, games.observe(), max(4, width // len(loadings)), has_played=True)
    gives_the_game_away = (games.can_load_payoff() & (games.payoff_sizes == 1))[1:].any(axis=0)
    return loadings[int((values - CERTAIN * gives_the_game_away).argmax())].moves


def _loadings(game: Batch) -> Iterator[_Loading]:
    """Yield the sequences of loads from the hand, shortest first, beginning with the empty one."""
    found = [_Loading((), game)]
    yield found[0]
    for moves, before in found:
        for victim, rank in _legal_loads(before, from_hand=True):
            move = f"hand:{_card(before, victim, rank)} payoff:{before.seats[victim, 0]}"
            after = Batch.join([before])
            after.make(move, None)
            found.append(_Loading((*moves, move), after))
            yield found[-1]


def _legal_loads(game: Batch, from_hand: bool) -> list[list[int]]:
    """Return the victim's place in the order of play and the rank of each load, nearest to winning first."""
    counts = game.legal_loads()[0 if from_hand else 1, :, 0]
    return sorted(np.argwhere(by_rank(counts).T).tolist(), key=lambda load: game.payoff_sizes[load[0], 0])


def _card(game: Batch, place: int, rank: int) -> Card:
    """Return the card of that rank in the suit of a player's pay-off card."""
    suit = int(game.payoff_suits[place, 0])
    return JOKER if suit == NO_SUIT else RANKS[rank - 1] + SUITS[suit]
