"""Works a deal's last two tricks out exactly, on every layout of the unseen cards that fits. It needs no numpy."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations
from math import inf

from game.core.cards import Card, Cards, without
from game.malilla.tricks import PACK, POINTS, STRENGTH, Trick, points, winning
from game.malilla.view import View

Layout = tuple[Cards, ...]
"""Every seat's hand."""


def sound_cards(view: View) -> list[Card]:
    """Return the legal cards, less one that would be a blunder in the ninth trick."""
    if len(view.legal) < 2 or len(view.hand) > 2 or not (found := list(layouts(view))):
        return list(view.legal)
    solver = _Solver(view)
    return without_blunders(
        {card: [solver.points_after(card, each) for each in found] for card in view.legal}, view.trump
    )


def without_blunders(results: Mapping[Card, Sequence[float]], trump: str) -> list[Card]:
    """Return the cards, given each one's result on every layout, less any that is sometimes worse and never better.

    Of cards that do the same on every layout, the one with fewest points, and then the lowest, is kept.
    """

    def is_outdone(card: Card, other: Card) -> bool:
        gains = [theirs - own for own, theirs in zip(results[card], results[other], strict=True)]
        return min(gains) >= 0 and (max(gains) > 0 or _cost(other, trump) < _cost(card, trump))

    return [card for card in results if not any(is_outdone(card, other) for other in results)]


def layouts(view: View) -> Iterator[Layout]:
    """Yield every way to share out the unseen cards that the turned card and everyone's earlier plays allow."""
    assert view.seat is not None
    played = [card for _, card in view.plays]
    unseen = [card for card in PACK if card not in view.hand and card not in played]
    others = [(view.seat + step) % 4 for step in (1, 2, 3)]
    first, second, third = (list(_possible_hands(view, seat, unseen)) for seat in others)
    last = set(third)
    for one in first:
        for two in (hand for hand in second if set(one).isdisjoint(hand)):
            if (three := tuple(card for card in unseen if card not in one and card not in two)) in last:
                hands = {view.seat: view.hand, **dict(zip(others, (one, two, three), strict=True))}
                yield tuple(hands[seat] for seat in range(4))


def _possible_hands(view: View, seat: int, unseen: list[Card]) -> Iterator[Cards]:
    own = [(at, card) for at, (by, card) in enumerate(view.plays) if by == seat]
    earlier = view._replace(seat=seat, turn=seat)

    def is_legal_with(extra: Cards) -> bool:
        held = (*extra, *(card for _, card in own))
        return all(
            card in earlier._replace(hand=held[: len(extra)] + held[len(extra) + i :], plays=view.plays[:at]).legal
            for i, (at, card) in enumerate(own)
        )

    # A card that would have made a play illegal does so whatever else is held, so each is tried alone.
    allowed = [card for card in unseen if is_legal_with((card,))]
    for hand in combinations(allowed, 10 - len(own)):
        if view.turned not in unseen or (view.turned in hand) == (seat == view.dealer):
            yield hand


def _cost(card: Card, trump: str) -> tuple[int, bool, int]:
    return POINTS[card], card[1] == trump, STRENGTH[card]


class _Solver:
    """Finds the points still to come for the side of a view's seat, if everyone plays best with all hands open."""

    def __init__(self, view: View) -> None:
        assert view.seat is not None
        self._view = view
        self._seat = view.seat
        self._trump = view.trump

    def points_after(self, card: Card, layout: Layout) -> float:
        return self._play(self._seat, card, layout, self._view.plays, -inf, inf)

    def _play(self, seat: int, card: Card, hands: Layout, plays: Trick, low: float, high: float) -> float:
        """Return the points from this card on, exactly if they lie between `low` and `high`."""
        hands = (*hands[:seat], without(hands[seat], card), *hands[seat + 1 :])
        plays = (*plays, (seat, card))
        if len(plays) % 4:
            return self._best((seat + 1) % 4, hands, plays, low, high)
        taker, taken = self._settle(plays[-4:])
        if len(hands[taker]) == 1:
            last = tuple(((taker + step) % 4, hands[(taker + step) % 4][0]) for step in range(4))
            return taken + self._settle(last)[1]
        return taken + self._best(taker, hands, plays, low - taken, high - taken)

    def _best(self, seat: int, hands: Layout, plays: Trick, low: float, high: float) -> float:
        is_ours = (seat - self._seat) % 2 == 0
        for card in self._view._replace(seat=seat, turn=seat, hand=hands[seat], plays=plays).legal:
            result = self._play(seat, card, hands, plays, low, high)
            low, high = (max(low, result), high) if is_ours else (low, min(high, result))
            if low >= high:
                break
        return low if is_ours else high

    def _settle(self, trick: Trick) -> tuple[int, int]:
        """Return who takes a trick, and what that brings the side."""
        taker, _ = winning(trick, self._trump)
        return taker, 0 if (taker - self._seat) % 2 else points(trick) + 1
