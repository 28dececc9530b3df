"""Spite & Malice on a phone: the centre, the seat's own piles, and the rivals' pay-off cards."""

from collections.abc import Sequence

from game.core.cards import RANKS, Cards
from game.core.events import Place
from game.core.phrases import Translator
from game.spite.stacks import is_wild
from game.spite.view import View
from scenes.cards.phone_panels import Json, faces, pile
from scenes.engine.avatars import Avatar

_ALWAYS_IN_SIGHT = 3
"""This many cards of a side stack always fit. A longer stack says how many it has."""


def zones(view: View, say: Translator, avatars: Sequence[Avatar]) -> dict[str, list[Json]]:
    assert view.seat is not None
    seats = len(view.seats)
    payoff = say("table.payoff", count=view.me.payoff_size)
    return {
        "rivals": [_rival(view, (view.seat + i) % seats, say, avatars) for i in range(1, seats)],
        "centre": [_centre(number, stack, say) for number, stack in enumerate(view.centre)],
        "own": [
            pile(Place("payoff", view.seat), faces(view.me.payoff[-1:], say), payoff, colour=avatars[view.seat].colour),
            *(_side(view.seat, number, stack, say) for number, stack in enumerate(view.me.side)),
        ],
    }


def rank_index(rank: int) -> str:
    return RANKS[rank - 1].replace("T", "10")


def _centre(number: int, stack: Cards, say: Translator) -> Json:
    needs = say("phones.needs", index=rank_index(len(stack) + 1))
    stands_for = f"= {rank_index(len(stack))}" if stack and is_wild(stack[-1]) else ""
    return pile(Place("centre", None, number), faces(stack[-1:], say), needs, note=stands_for, empty="A")


def _side(seat: int, number: int, stack: Cards, say: Translator) -> Json:
    name = say("table.side_stack", number=number + 1)
    count = str(len(stack)) if len(stack) > _ALWAYS_IN_SIGHT else ""
    return pile(Place("side", seat, number), faces(stack, say), count, title=name, empty=name)


def _rival(view: View, seat: int, say: Translator, avatars: Sequence[Avatar]) -> Json:
    rival = view.seats[seat]
    return pile(
        Place("payoff", seat),
        faces(rival.payoff[-1:], say),
        str(rival.payoff_size),
        title=avatars[seat].name,
        colour=avatars[seat].colour,
        aside=[faces(stack[-1:], say) for stack in rival.side],
        has_turn=seat == view.turn,
    )
