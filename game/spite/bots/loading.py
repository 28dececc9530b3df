"""Cutthroat: whom to load, and with what. Loads come before the rest of a turn, which is planned without them."""

from random import Random
from typing import NamedTuple

from game.core.cards import Card, without
from game.core.rules import Move
from game.spite.bots.guessing import Dealer
from game.spite.bots.network import WIN, Network
from game.spite.bots.planning import best_worths, dangers
from game.spite.stacks import KING, RANK, loads
from game.spite.view import View

_MOST_TRIED = 8
# What a load costs its victim, in pay-off cards. One that is just below their card leads straight up to it.
_FROM_ABOVE, _FROM_BELOW, _WILD = 1.0, 0.35, -1.0
_FRESH_HAND = 0.5


class Loading(NamedTuple):
    moves: tuple[Move, ...]
    view: View
    """After the moves."""
    harm: dict[int, float]
    """By seat."""


def payoff_load(view: View) -> tuple[Move, ...]:
    """The fewest loads that put the pay-off card on a rival's pile, if any do. Nothing in the game is worth more."""
    for loading in _loadings(view):
        if victims := _victims(loading.view, view.me.payoff[-1]):
            return (*loading.moves, f"payoff payoff:{victims[0]}")
    return ()


def hand_loads(network: Network, view: View, rng: Random, most_stops: int) -> tuple[Move, ...]:
    """The loads from the hand that leave the best turn to play; none if the cards are better used otherwise."""
    loadings = _loadings(view)[:_MOST_TRIED]
    if len(loadings) == 1:
        return ()
    outlooks = [Dealer(loading.view, network.keeping).deal(rng).outlook() for loading in loadings]
    assert view.seat is not None
    rivals = [(view.seat + step) % len(view.seats) for step in range(1, len(view.seats))]
    shares = dict(zip(rivals, dangers(outlooks[0].duels).tolist(), strict=True))

    def merit(loading: Loading, worth: float) -> float:
        harm = sum(shares[seat] * cost for seat, cost in loading.harm.items())
        return float(worth + harm + _FRESH_HAND * (not loading.view.hand) - _openings(loading.view, shares))

    worths = best_worths(network, outlooks, most_stops // len(loadings))
    return max(zip(loadings, worths, strict=True), key=lambda pair: merit(*pair))[0].moves


def _openings(view: View, shares: dict[int, float]) -> float:
    """What the rivals stand to gain by loading their pay-off cards on one another's."""
    return sum(
        WIN if view.seats[rival].payoff_size == 1 else share
        for rival, share in shares.items()
        if any(loads(view.seats[rival].payoff[-1], seat.payoff[-1]) for seat in view.seats)
    )


def _victims(view: View, card: Card) -> list[int]:
    """Whoever is nearest to winning comes first."""
    seats = [n for n, seat in enumerate(view.seats) if n != view.seat and loads(card, seat.payoff[-1])]
    return sorted(seats, key=lambda number: view.seats[number].payoff_size)


def _loadings(view: View) -> list[Loading]:
    """Runs of loads from the hand, shortest first, beginning with the empty one."""
    found = [Loading((), view, {})]
    for loading in found:
        if len(found) < 8 * _MOST_TRIED:
            cards = dict.fromkeys(loading.view.hand)
            found += [_load(loading, card, victim) for card in cards for victim in _victims(loading.view, card)]
    return found


def _load(loading: Loading, card: Card, victim: int) -> Loading:
    view, seats = loading.view, list(loading.view.seats)
    assert view.seat is not None
    seat, covered = seats[victim], RANK[seats[victim].payoff[-1]]
    seats[victim] = seat._replace(payoff=(*seat.payoff, card), payoff_size=seat.payoff_size + 1)
    seats[view.seat] = view.me._replace(hand_size=len(view.hand) - 1)
    cost = _WILD if RANK[card] == KING else _FROM_ABOVE if RANK[card] > covered or covered == KING else _FROM_BELOW
    return Loading(
        (*loading.moves, f"hand:{card} payoff:{victim}"),
        view._replace(hand=without(view.hand, card), seats=tuple(seats)),
        loading.harm | {victim: loading.harm.get(victim, 0) + cost},
    )
