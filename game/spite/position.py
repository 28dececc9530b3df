"""Spite & Malice positions, as the JSON that bots read."""

from collections import Counter
from typing import Any

from game.core.cards import DECK, JOKER, Cards
from game.core.errors import BadInput
from game.core.fields import Fields
from game.core.options import changed, read_options
from game.spite.options import MAX_TARGET, OPTIONS, SEAT_COUNTS, Options
from game.spite.stacks import HAND_SIZE, QUEEN, SIDE_STACKS, fits
from game.spite.view import Seat, View

_CARDS = frozenset((*DECK, JOKER))
_MOST_CARDS = len(Options(jokers=True).pack(SEAT_COUNTS[-1]))


def write(view: View) -> dict[str, Any]:
    return {
        "options": changed(OPTIONS, view.options._asdict()),
        "seat": view.seat,
        "hand": list(view.hand),
        "stock": view.stock,
        "set_aside": list(view.set_aside),
        "centre": [list(stack) for stack in view.centre],
        "seats": [
            seat._asdict() | {"payoff": list(seat.payoff), "side": [list(stack) for stack in seat.side]}
            for seat in view.seats
        ],
        "passes": view.passes,
        "score": list(view.score),
    }


def read(position: Fields) -> View:
    values: dict[str, Any] = read_options(OPTIONS, position.get("options", {}).mapping())
    options = Options(**values)
    seats = tuple(map(_read_seat, position.get("seats").items(SEAT_COUNTS[0], SEAT_COUNTS[-1])))
    count, stacks = len(seats), options.centre_stacks(len(seats))
    seat = position.get("seat").number(0, count - 1)
    view = View(
        options=options,
        seat=seat,
        turn=seat,
        hand=position.get("hand").cards(_CARDS, 0, HAND_SIZE),
        stock=position.get("stock").number(0, len(options.pack(count))),
        set_aside=position.get("set_aside", []).cards(_CARDS),
        centre=tuple(map(_read_centre_stack, position.get("centre").items(stacks, stacks))),
        seats=seats,
        passes=position.get("passes", 0).number(0, count - 1),
        score=tuple(s.number(0, MAX_TARGET) for s in position.get("score", [0] * count).items(count, count)),
    )
    _check_cards(view)
    return view


def _read_seat(seat: Fields) -> Seat:
    payoff = seat.get("payoff").cards(_CARDS, 1)
    return Seat(
        payoff=payoff,
        payoff_size=seat.get("payoff_size").number(len(payoff), _MOST_CARDS),
        hand_size=seat.get("hand_size").number(0, HAND_SIZE),
        side=tuple(stack.cards(_CARDS) for stack in seat.get("side").items(SIDE_STACKS, SIDE_STACKS)),
    )


def _read_centre_stack(field: Fields) -> Cards:
    stack = field.cards(_CARDS, 0, QUEEN - 1)
    for i, card in enumerate(stack):
        if not fits(card, stack[:i]):
            field.refuse(f"must run up from the ace, but its card {i + 1} is {card}")
    return stack


def _check_cards(view: View) -> None:
    if len(view.hand) != view.me.hand_size:
        raise BadInput(f"hand has {len(view.hand)} cards, but seats[{view.seat}].hand_size is {view.me.hand_size}")
    showing = Counter(card for pile in view.piles().values() for card in pile if card)
    pack = Counter(view.options.pack(len(view.seats)))
    for card in showing - pack:
        if not pack[card]:
            raise BadInput("there is a joker in play, but the option jokers is not set")
        raise BadInput(f"{card} appears {showing[card]} times, but these decks hold only {pack[card]}")
