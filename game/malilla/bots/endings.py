"""Works a deal's last two tricks out exactly, on every layout of the unseen cards that fits. It needs no numpy."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations

from game.core.cards import Card, Cards, without
from game.malilla.tricks import PACK, POINTS, STRENGTH, Trick, points, winning
from game.malilla.view import View

Layout = tuple[Cards, ...]
"""Every seat's hand."""


def sound_cards(view: View) -> list[Card]:
    """Return the legal cards, less one that would be a blunder in the ninth trick."""
    if len(view.legal) < 2 or len(view.hand) > 2 or not (found := list(layouts(view))):
        return list(view.legal)
    return without_blunders(
        {card: [_points_after(view, card, each) for each in found] for card in view.legal}, view.trump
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


def _points_after(view: View, card: Card, hands: Layout) -> int:
    """Return the last two tricks' points for the view's side, if everyone plays best with all hands open."""
    own_seat = view.seat
    assert own_seat is not None

    def is_ours(seat: int) -> bool:
        return (seat - own_seat) % 2 == 0

    def after(seat: int, card: Card, hands: Layout, plays: Trick) -> int:
        hands = (*hands[:seat], without(hands[seat], card), *hands[seat + 1 :])
        plays = (*plays, (seat, card))
        if len(plays) % 4:
            turn = (seat + 1) % 4
            legal = view._replace(seat=turn, turn=turn, hand=hands[turn], plays=plays).legal
            return (max if is_ours(turn) else min)(after(turn, reply, hands, plays) for reply in legal)
        leader, _ = winning(plays[-4:], view.trump)
        last = tuple(((leader + step) % 4, hands[(leader + step) % 4][0]) for step in range(4))
        return sum(points(trick) + 1 for trick in (plays[-4:], last) if is_ours(winning(trick, view.trump)[0]))

    return after(own_seat, card, hands, view.plays)
