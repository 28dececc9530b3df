"""What is notable in a move of Spite & Malice."""

from collections.abc import Sequence

from game.core.cards import Card
from game.core.events import Event, Highlight, Moved, Place
from game.core.rules import Move, Play
from game.spite.notation import parse
from game.spite.stacks import QUEEN, RANK, fits, is_wild, needs
from game.spite.view import SET_ASIDE, View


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


def play_of(before: View, move: Move, earlier: int) -> Play | None:
    """Describe a move for the arcade, from the mover's own view. It has a move's highlights, and these besides.

    - `discard`: the card went on a side stack.
    - `side`: it came from a side stack.
    - `wild`: it was played as a wild card.
    - `emptied`: it was played as the last card of the hand.
    - `kept`: the hand still holds `size` wild cards.
    - `stacked`: the side stacks still hold `size` cards.
    """
    if (step := parse(move)) is None:
        return None
    seat = before.seat
    card = before.card_moved_by(step)
    assert seat is not None and card
    source = Place(step.source, seat, step.stack)
    events = [Moved("load", source, Place("payoff", step.number), (card,))]
    if step.target == "centre":
        centre = Place("centre", None, step.number)
        events = [Moved("build", source, centre, (card,))]
        if needs(before.centre[step.number]) == QUEEN:
            events.append(Moved("clear", centre, SET_ASIDE, ()))
    is_discard = step.target == "side"
    sizes = {
        "discard": is_discard,
        "side": step.source == "side",
        "wild": is_wild(card) and step.target == "centre",
        "emptied": step.source == "hand" and len(before.hand) == 1 and not is_discard,
        "kept": sum(map(is_wild, before.hand)) - (step.source == "hand" and is_wild(card)),
        "stacked": sum(map(len, before.me.side)) + is_discard - (step.source == "side"),
    }
    found = [] if is_discard else highlights(before, events, earlier)
    return Play(card, (card,), found + [Highlight(kind, seat, int(size)) for kind, size in sizes.items() if size])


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
