"""What is notable in a move of Spite & Malice."""

from collections.abc import Sequence

from game.core.cards import Card
from game.core.events import Event, Highlight, Moved
from game.spite.stacks import RANK, fits, is_wild, needs
from game.spite.view import View


def highlights(before: View, events: Sequence[Event], earlier: int) -> list[Highlight]:
    """Return a move's highlights, given the onlooker's view before it and how many moves came earlier in the turn.

    - `chain`: a card was played or loaded. Its size is the number of cards played in the turn so far.
    - `payoff`: it was the pay-off card. Its size is the number of cards left in the pile.
    - `load`: it went on the other seat's pay-off pile.
    - `block`: it took the only place where the other seat's pay-off card could go.
    - `clear`: it completed a centre stack.
    - `missed`: the turn ended while the seat's pay-off card could be played.
    """
    seat = before.turn
    assert seat is not None
    moved = events[0]
    if not isinstance(moved, Moved) or moved.action == "discard":
        could_pay_off = any(fits(before.seats[seat].payoff[-1], stack) for stack in before.centre)
        return [Highlight("missed", seat)] if could_pay_off else []
    wanted = [needs(each) for each in before.centre]
    found = [Highlight("chain", seat, earlier + 1)]
    if moved.source.pile == "payoff":
        found.append(Highlight("payoff", seat, before.seats[seat].payoff_size - 1))
    if moved.action == "load":
        found.append(Highlight("load", seat, other=moved.target.seat))
    elif (rival := blocked([each.payoff[-1] for each in before.seats], wanted, seat, moved.target.number)) is not None:
        found.append(Highlight("block", seat, other=rival))
    if any(isinstance(event, Moved) and event.action == "clear" for event in events):
        found.append(Highlight("clear", seat))
    return found


def blocked(payoff_cards: Sequence[Card | None], wanted: Sequence[int], seat: int, stack: int) -> int | None:
    """Return the first rival in order of play whose pay-off card fitted that centre stack and no other.

    `wanted` has the rank that each centre stack needed.
    """
    for step in range(1, len(payoff_cards)):
        rival = (seat + step) % len(payoff_cards)
        card = payoff_cards[rival]
        if card and not is_wild(card) and RANK[card] == wanted[stack] and wanted.count(RANK[card]) == 1:
            return rival
    return None
