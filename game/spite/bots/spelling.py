"""Plans, which know only ranks, spelled out as moves with real cards."""

from collections.abc import Iterable

from game.core.cards import Card
from game.core.rules import Move
from game.spite.bots.packing import AFTER
from game.spite.bots.search import HAND, PAYOFF, Discard, Play
from game.spite.notation import PASS
from game.spite.rules import Player, State, apply
from game.spite.stacks import RANK, loads, needs
from game.spite.view import View

_UNKNOWN: Card = "2C"


def spell_plays(view: View, plays: Iterable[Play]) -> list[Move]:
    hand, wanted, moves = list(view.hand), [needs(pile) for pile in view.centre], []
    for source, rank, need in plays:
        if source == HAND:
            hand.remove(card := _most_spare(view, hand, rank))
            origin = f"hand:{card}"
        else:
            origin = "payoff" if source == PAYOFF else f"side:{source}"
        number = wanted.index(need)
        wanted[number] = AFTER[need]
        moves.append(f"{origin} centre:{number}")
    return moves


def spell_ending(view: View, discard: Discard | None) -> Move:
    return f"hand:{_most_spare(view, view.hand, discard[0])} side:{discard[1]}" if discard else PASS


def foresee(view: View, move: Move) -> View:
    """The view after a move that turns up no new card."""
    players = tuple(
        Player(
            view.hand if number == view.seat else (_UNKNOWN,) * seat.hand_size,
            (_UNKNOWN,) * (seat.payoff_size - len(seat.payoff)),
            seat.payoff,
            seat.side,
        )
        for number, seat in enumerate(view.seats)
    )
    stock = (_UNKNOWN,) * view.stock
    state = State(
        view.options, 0, 1, 0, view.turn, players, stock, view.set_aside, view.centre, view.passes, view.score
    )
    return apply(state, move)[0].view(view.seat)


def _most_spare(view: View, hand: Iterable[Card], rank: int) -> Card:
    """In Cutthroat, keep back a card that may load a rival later, or that a rival could load this seat with."""
    showing = [card for seat in view.seats for card in seat.payoff] if view.options.cutthroat else []
    return min((card for card in hand if RANK[card] == rank), key=lambda c: sum(loads(c, top) for top in showing))
