"""Searches a turn of Spite & Malice on the rules core alone, to check the batched search against."""

from collections.abc import Iterator

from game.core.rules import Move
from game.spite.notation import parse
from game.spite.rules import State, apply
from game.spite.stacks import KING, QUEEN, RANK, needs
from game.spite.view import View

Ranks = tuple[int, ...]
Piles = tuple[Ranks, Ranks, tuple[Ranks, ...]]
"""The ranks in the hand, those that the centre needs, and those in each side stack."""


def _builds(state: State) -> Iterator[tuple[Move, int, int, State]]:
    """Yield each legal play to the centre, with its card's rank, its stack's need and the state after it."""
    view = state.view(state.turn)
    wanted = [needs(stack) for stack in view.centre]
    for move in view.legal:
        step = parse(move)
        if step and step.target == "centre" and wanted.index(wanted[step.number]) == step.number:
            yield move, RANK[view.card_moved_by(step) or ""], wanted[step.number], apply(state, move)[0]


def _piles(state: State, seat: int, is_hand_spent: bool = False) -> Piles:
    player = state.players[seat]
    hand = () if is_hand_spent else tuple(sorted(RANK[card] for card in player.hand))
    sides = tuple(tuple(RANK[card] for card in stack) for stack in player.side)
    return hand, tuple(sorted(len(stack) % QUEEN + 1 for stack in state.centre)), sides


def _may_hold(view: View) -> bool:
    """Say whether the pay-off card is one to three below that of a rival who has one or two left, and won't win."""
    rank = RANK[view.me.payoff[-1]]
    above = [(rank + step) % QUEEN + 1 for step in range(3)]
    is_near = any(rival.payoff_size <= 2 and RANK[rival.payoff[-1]] in above for rival in view.seats)
    return is_near and rank != KING and view.me.payoff_size > 1


def core_builds(first: State) -> set[tuple[Piles, str]]:
    """Return what `find_builds` finds with no limit on its width, but by the rules core, and why each result stops."""
    seat = first.turn or 0
    may_hold = _may_hold(first.view(seat))
    found = set()
    states = {_piles(first, seat): first}
    while states:
        longer = {}
        for piles, state in states.items():
            builds = list(_builds(state))
            paying = [after for move, _, _, after in builds if move.startswith("payoff")]
            found |= {(_piles(after, seat, not piles[0]), "paid") for after in paying}
            if paying and not may_hold:
                continue
            if any("centre" not in move and " payoff" not in move for move in state.view(seat).legal):
                found.add((piles, "discard"))
            for move, rank, need, after in builds:
                from_hand = move.startswith("hand")
                if move.startswith("payoff") or (from_hand and rank == KING and need in piles[0]):
                    continue
                if len(piles[0]) == (1 if from_hand else 0) and after.players[seat].hand:
                    found.add((_piles(after, seat, is_hand_spent=True), "draw"))
                else:
                    longer[_piles(after, seat)] = after
        states = longer
    return found
