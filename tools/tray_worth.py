"""A simulated shopper's guess at what a tray would score, from the plays of some sample tables.

Counting every play afresh for every tray on offer would take most of a simulated run's time. So what each treat gives
to each play is found once, and a tray's treats are then combined for all the plays together.
"""

from collections.abc import Sequence
from functools import cache
from random import Random
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.core.rules import Play
from game.household.runs import Held, RunRecord, TableRecord
from game.modes.arcade.rules import SLOTS, ArcadeRules
from game.modes.arcade.scoring import count_play, facts_of
from game.modes.arcade.treats import Occasion, Opens, Repeats

MONEY = 10
THINKING = 5
"""Trays are judged as if with this much money, and so many seconds a move on average."""

SampleTable = tuple[TableRecord, list[tuple[Play, dict[str, int]]]]
"""A table that was played, with each of its plays and their highlights."""


class _Plays(NamedTuple):
    """The sample's scoring plays, each with its table's number, and its base and multiplier before any treat."""

    occasions: list[Occasion]
    tables: NDArray[np.int64]
    bases: NDArray[np.float64]
    mults: NDArray[np.float64]


class Appraiser:
    """Says what trays are worth in one game."""

    def __init__(self, rules: ArcadeRules, sample: Sequence[SampleTable]) -> None:
        self._rules = rules
        self._sample = sample
        self._plays = cache(self._find_plays)
        self._gains = cache(self._find_gains)

    def in_order(self, treats: Sequence[Held]) -> tuple[Held, ...]:
        """Put those that add before those that multiply, with any that repeats beside the last of these."""
        rules = self._rules
        repeaters = {held: treat for held in treats if isinstance(treat := rules.treat(held.name), Repeats)}
        plain = (held for held in treats if held not in repeaters)
        order = sorted(plain, key=lambda held: (rules.treat(held.name).times > 1, self._counts_fired(held), held.name))
        for held, treat in repeaters.items():
            order.insert(len(order) - (treat.offset > 0), held)
        return tuple(order)

    def worth(self, treats: Sequence[Held]) -> float:
        """Return the geometric mean of the tables' scores, so that a steady tray beats one of rare windfalls."""
        tray = self.in_order(treats)
        openers = tuple(held for held in tray if isinstance(self._rules.treat(held.name), Opens))
        plays = self._plays(openers)
        bases, mults, fired = plays.bases, plays.mults, np.zeros_like(plays.tables)
        for slot, held in enumerate(tray):
            treat = self._rules.treat(held.name)
            first = max(0, slot + min(0, treat.offset)) if isinstance(treat, Repeats) else slot
            last = slot + max(0, treat.offset) if isinstance(treat, Repeats) else slot
            seen = tray[first : last + 1]
            if any(map(self._counts_fired, seen)):
                options = [self._gains(openers, seen, slot - first, len(tray), count) for count in range(slot + 1)]
                base, mult, times, fires = np.choose(fired, options)
            else:
                base, mult, times, fires = self._gains(openers, seen, slot - first, len(tray), 0)
            bases, mults, fired = bases + base, (mults + mult) * times, fired + (fires > 0)
        return float(np.exp(np.log1p(np.bincount(plays.tables, bases * mults)).mean()))

    def average_play(self, treats: Sequence[Held]) -> float:
        return self.worth(treats) * len(self._sample) / len(self._plays(()).occasions)

    def _counts_fired(self, held: Held) -> bool:
        return getattr(self._rules.treat(held.name), "per", "") == "fired"

    def _find_plays(self, openers: tuple[Held, ...]) -> _Plays:
        rules, rng = self._rules, Random(0)
        run = RunRecord(rules.game, (), money=MONEY, seconds=rules.bank, treats=openers)
        found = []
        for number, (played, plays) in enumerate(self._sample):
            table = TableRecord(played.setup, 0, 0)
            for play, highlights in plays:
                table.thinking = rng.uniform(THINKING / 3, THINKING * 5 / 3)
                count, _ = count_play(rules, run, table, play, highlights, _never)
                if count:
                    own = [step for step in count.steps if step.kind == "play"]
                    occasion = Occasion(facts_of(run, table, play) | highlights, play.cards, _never)
                    found.append((occasion, number, own[-1].base if own else 0, own[-1].mult if own else 1))
                    table.counts += (count,)
                    table.tallies = table.tallies | {kind: table.tallies.get(kind, 0) + 1 for kind in highlights}
        occasions, tables, bases, mults = zip(*found, strict=True)
        return _Plays(list(occasions), np.array(tables), np.array(bases, float), np.array(mults, float))

    def _find_gains(
        self, openers: tuple[Held, ...], seen: tuple[Held, ...], slot: int, size: int, fired: int
    ) -> NDArray[np.float64]:
        """Return what one of the treats `seen` adds to each play's base and multiplier, its factor, and its firings."""
        tray = [(self._rules.treat(held.name), held.growth) for held in seen]
        rng = Random(seen[slot].name)
        facts = {"treats": size, "empty_slots": SLOTS - size, "fired": fired}
        rows = []
        for occasion in self._plays(openers).occasions:
            shown = Occasion(occasion.facts | facts, occasion.cards, lambda _, chance: rng.random() * chance < 1)
            base, mult, times = 0, 0.0, 1.0
            for gain in (gains := tray[slot][0].fire(shown, slot, tray)):
                base, mult, times = base + gain.base, mult + gain.mult, times * gain.times
            rows.append((base, mult, times, len(gains)))
        return np.array(rows, float).T.copy()


def _never(slot: int, chance: int) -> bool:
    return False
