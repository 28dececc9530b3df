"""Runs of plays on one centre stack, from the cards that a seat has at hand."""

from collections.abc import Iterator
from typing import NamedTuple

from game.core.cards import Cards, without
from game.spite.stacks import KING, QUEEN, RANK


class Chain(NamedTuple):
    sources: tuple[str, ...]
    """Where each card comes from, in the notation of moves."""
    wilds: int
    needs: int
    """The rank that the stack takes afterwards. A cleared stack takes an ace again."""
    hand: Cards
    """What is left in hand afterwards."""


def chains(need: int, hand: Cards, side: tuple[Cards, ...]) -> Iterator[Chain]:
    """Every distinct run of up to a whole stack's length, shortest first, beginning with the empty one."""
    level = {(tuple(sorted(hand)), side): Chain((), 0, need, hand)}
    for _ in range(QUEEN):
        yield from level.values()
        longer: dict[tuple[Cards, tuple[Cards, ...]], Chain] = {}
        for (hand, side), chain in level.items():
            plays = [
                (f"side:{i}", stack[-1], hand, (*side[:i], stack[:-1], *side[i + 1 :]))
                for i, stack in enumerate(side)
                if stack
            ]
            plays += [(f"hand:{card}", card, without(hand, card), side) for card in hand]
            for source, card, rest, stacks in plays:
                if RANK[card] in (chain.needs, KING):
                    wilds = chain.wilds + (RANK[card] == KING)
                    longer.setdefault(
                        (rest, stacks), Chain((*chain.sources, source), wilds, chain.needs % QUEEN + 1, rest)
                    )
        level = longer
