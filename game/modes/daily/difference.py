"""Finds the first place where a person's game of a deal parted from Expert's."""

from collections import Counter
from typing import NamedTuple

from game.core.rules import Moves, View
from game.household.daily_tries import PLAYER
from game.modes.daily.deal import daily_rules
from game.modes.review.decisions import Decision, DecisionReader
from game.records.record import Record
from game.records.timeline import Timeline


class Branch(NamedTuple):
    """What one of the two did from there, as far as the end of the turn or the next new card."""

    at: int
    view: View
    line: Moves


class Difference(NamedTuple):
    own: Branch
    experts: Branch


def first_difference(own: Record, experts: Record) -> Difference | None:
    """Return the first choice that made a difference, or `None` if each of the person's choices was Expert's too.

    The same plays in another order, or on another pile that is just like it, are passed over, unless the games go on to
    differ through no other choice.
    """
    timelines = Timeline(own), Timeline(experts)
    ranks_only = daily_rules(own.setup.game).suits_are_alike
    earliest = None
    for pair in zip(_decisions(own), _decisions(experts), strict=False):
        if _table(pair[0].view, ranks_only) != _table(pair[1].view, ranks_only):
            break
        if pair[0].line == pair[1].line:
            continue
        shared = next((i for i, (a, b) in enumerate(zip(pair[0].line, pair[1].line, strict=False)) if a != b), 0)
        games = list(zip(timelines, pair, strict=True))
        difference = Difference(
            *(Branch(d.at + shared, t.view(d.at + shared, PLAYER), d.line[shared:]) for t, d in games)
        )
        after = [_table(t.view(d.at + len(d.line), PLAYER), ranks_only) for t, d in games]
        if after[0] != after[1]:
            return difference
        earliest = earliest or difference
    return earliest


def _decisions(record: Record) -> list[Decision]:
    reader = DecisionReader(record, PLAYER)
    reader.advance(len(record.moves))
    return reader.decisions


def _table(view: View, ranks_only: bool) -> Counter[object]:
    """Describe a view without its piles' numbers or its hand's order, and a shared pile by its size alone."""
    piles: Counter[object] = Counter({repr(view.facts()): 1})
    for place, faces in view.piles().items():
        cards = [(face or "")[: 1 if ranks_only else 2] if place.seat is not None else "" for face in faces]
        piles[place.pile, place.seat, tuple(sorted(cards) if place.pile == "hand" else cards)] += 1
    return piles
