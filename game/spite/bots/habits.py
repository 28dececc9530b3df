"""The family's habits in Spite & Malice. Each says how far a line of play is in character."""

from game.core.cards import Card, Cards
from game.core.rules import Habit, Moves
from game.spite.notation import parse
from game.spite.stacks import RANK, gap, is_wild
from game.spite.view import View

_SAFE_GAP = 4
"""A rival who is this many cards short of paying off is as blocked as can be."""


def _played(view: View, line: Moves) -> list[Card]:
    """Return the cards that a line takes from the hand and the side stacks, other than its discard."""
    cards = view.cards
    played = []
    for move in line:
        if (step := parse(move)) and step.source != "payoff" and step.target != "side":
            played.append(cards.card_of(move))
        cards = cards.after(move)
    return played


def _covering(view: View, line: Moves) -> Cards:
    """Return the card that a line's discard covers and then the discard, if it covers one."""
    step = parse(line[-1]) if line else None
    stack = view.cards.after_line(line).side[step.number] if step and step.target == "side" else ()
    return stack[-2:] if len(stack) > 1 else ()


def discards_in_steps(view: View, line: Moves) -> bool:
    ranks = [RANK[card] for card in _covering(view, line)]
    return bool(ranks) and ranks[0] == ranks[1] + 1


def keeps_colours_apart(view: View, line: Moves) -> bool:
    return len({card[1] in "DH" for card in _covering(view, line)}) < 2


def cards_played(view: View, line: Moves) -> int:
    return len(_played(view, line))


def rivals_gap(view: View, line: Moves) -> int:
    """Count the cards that the next player would need before their pay-off card fitted, up to `_SAFE_GAP`."""
    assert view.seat is not None
    payoff = RANK[view.seats[(view.seat + 1) % len(view.seats)].payoff[-1]]
    return min(_SAFE_GAP, gap(payoff, view.cards.after_line(line).wanted))


def keeps_wild_cards(view: View, line: Moves) -> bool:
    return not any(map(is_wild, _played(view, line)))


def keeps_a_stack_free(view: View, line: Moves) -> bool:
    return not all(view.cards.after_line(line).side)


HABITS: dict[str, Habit[View]] = {
    "tono": discards_in_steps,
    "lupe": keeps_colours_apart,
    "chuy": cards_played,
    "rosario": rivals_gap,
    "beto": keeps_wild_cards,
    "ines": keeps_a_stack_free,
}
