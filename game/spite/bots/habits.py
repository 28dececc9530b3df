"""The family's habits in Spite & Malice. Each says how far a line of play is in character."""

from typing import NamedTuple

from game.core.cards import Card
from game.core.rules import Habit, Line
from game.spite.notation import parse
from game.spite.stacks import KING, QUEEN, RANK, is_wild, needs
from game.spite.view import View

_SAFE_GAP = 4
"""A rival who is this many cards short of paying off is as blocked as can be."""


class _Effect(NamedTuple):
    """What a line does to the table."""

    played: list[Card]
    """The cards that it takes from the hand and the side stacks, other than the discard."""
    needs: list[int]
    side: list[list[Card]]
    covering: list[Card]
    """The card that its discard covers and then the discard, if it covers one."""


def _effect(view: View, line: Line) -> _Effect:
    played = []
    wanted = [needs(stack) for stack in view.centre]
    side = [list(stack) for stack in view.me.side]
    covering = []
    for step in filter(None, map(parse, line)):
        card = side[step.stack].pop() if step.source == "side" else step.card
        if step.target == "side":
            covering = [side[step.number][-1], card] if side[step.number] else []
            side[step.number].append(card)
        elif card:
            played.append(card)
        if step.target == "centre":
            wanted[step.number] = wanted[step.number] % QUEEN + 1
    return _Effect(played, wanted, side, covering)


def discards_in_steps(view: View, line: Line) -> bool:
    ranks = [RANK[card] for card in _effect(view, line).covering]
    return bool(ranks) and ranks[0] == ranks[1] + 1


def keeps_colours_apart(view: View, line: Line) -> bool:
    return len({card[1] in "DH" for card in _effect(view, line).covering}) < 2


def cards_played(view: View, line: Line) -> int:
    return len(_effect(view, line).played)


def rivals_gap(view: View, line: Line) -> int:
    """Count the cards that the next player would need before their pay-off card fitted, up to `_SAFE_GAP`."""
    assert view.seat is not None
    payoff = RANK[view.seats[(view.seat + 1) % len(view.seats)].payoff[-1]]
    if payoff == KING:
        return 0
    return min(_SAFE_GAP, *((payoff - need) % QUEEN for need in _effect(view, line).needs))


def keeps_wild_cards(view: View, line: Line) -> bool:
    return not any(map(is_wild, _effect(view, line).played))


def keeps_a_stack_free(view: View, line: Line) -> bool:
    return not all(_effect(view, line).side)


HABITS: dict[str, Habit[View]] = {
    "tono": discards_in_steps,
    "lupe": keeps_colours_apart,
    "chuy": cards_played,
    "rosario": rivals_gap,
    "beto": keeps_wild_cards,
    "ines": keeps_a_stack_free,
}
