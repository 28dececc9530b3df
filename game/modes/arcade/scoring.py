"""Counts one play: its base and multiplier, then each treat in turn, then the house rule."""

import math
from collections.abc import Collection, Iterator
from typing import Any

from msgspec import structs

from game.core.rules import Play
from game.household.runs import HIGHEST_SCORE, Count, Gain, Held, RunRecord, Step, TableRecord
from game.modes.arcade.rules import SLOTS, ArcadeRules
from game.modes.arcade.treats import LEFTOVERS, Luck, Occasion

_RED = "DH"


def highlights_of(rules: ArcadeRules, play: Play, side: Collection[int]) -> dict[str, int]:
    """Return the size of each highlight that a play has for a side."""
    own = (each for each in play.highlights if each.seat in side)
    return {each.kind: each.size for each in own if not (each.kind in rules.hostile and each.other in side)}


def facts_of(run: RunRecord, table: TableRecord, play: Play | None = None) -> dict[str, int]:
    """Return the facts that treats can read besides a play's highlights."""
    facts = {
        "money": run.money,
        "seconds": int(run.seconds),
        "treats": len(run.treats),
        "empty_slots": SLOTS - len(run.treats),
        "plays": len(table.counts) + 1,
        "thinking": math.ceil(table.thinking),
    }
    if play and table.counts:
        suit, previous = play.card[1], table.counts[-1].card[1]
        if suit == previous:
            facts["same_suit"] = 1
        if (suit in _RED) != (previous in _RED):
            facts["other_colour"] = 1
    return facts


def count_play(
    rules: ArcadeRules, run: RunRecord, table: TableRecord, play: Play, highlights: dict[str, int], luck: Luck
) -> tuple[Count | None, tuple[Held, ...]]:
    """Return how a play scores, if it does, and the treats as it leaves them. Nothing is changed."""
    rule = rules.house_rule(table.boss)
    off = rule.slot_off(run.treats, table.counts)
    treats = [LEFTOVERS if slot == off else rules.treat(held.name) for slot, held in enumerate(run.treats)]
    occasion = Occasion(facts_of(run, table, play) | highlights, play.cards, luck)
    scores = any(value.scores and value.on in highlights for value in rules.play_values)
    if not scores and not any(treat.opens(occasion) for treat in treats):
        return None, run.treats

    total = _Sum()
    for name, gain in _play_values(rules, table, highlights if scores else {}):
        total.add("play", name, gain)
    held = list(run.treats)
    for slot, treat in enumerate(treats):
        if (growth := treat.grown(occasion, held[slot].growth)) != held[slot].growth:
            held[slot] = structs.replace(held[slot], growth=growth)
            total.add("growth", treat.name, Gain(), slot)
    tray = [(treat, each.growth) for treat, each in zip(treats, held, strict=True)]
    occasion.facts["fired"] = 0
    for slot in sorted(range(len(tray)), reverse=rule.is_backwards):
        gains = treats[slot].fire(occasion, slot, tray)
        occasion.facts["fired"] += bool(gains)
        for gain in gains:
            total.add("treat", treats[slot].name, gain, slot)
    for name, times in table.boosts:
        total.add("snack", name, Gain(times=times))
    if rule.cuts(play.card, total.points, table.counts):
        total.add("rule", rule.name, Gain(times=rule.times))
    steps = tuple(total.steps)
    return Count(len(table.moves) + 1, play.card, play.cards, steps, total.base, total.mult, total.points), tuple(held)


def _play_values(rules: ArcadeRules, table: TableRecord, highlights: dict[str, int]) -> Iterator[tuple[str, Gain]]:
    for value in rules.play_values:
        if value.base_per_earlier:
            if highlights and (earlier := table.tallies.get(value.on)):
                yield value.name, Gain(value.base_per_earlier * earlier)
        elif (size := highlights.get(value.on, -1)) >= value.least:
            yield value.name, Gain(value.base + value.base_per_size * size, value.mult, seconds=value.seconds)


class _Sum:
    """The base and the multiplier so far. The multiplier is rounded at each step, so that the sum shown is exact."""

    def __init__(self) -> None:
        self.base = 0
        self.mult = 1.0
        self.steps: list[Step] = []

    @property
    def points(self) -> int:
        return min(HIGHEST_SCORE, round(self.base * self.mult))

    def add(self, kind: Any, name: str, gain: Gain, slot: int | None = None) -> None:
        self.base += gain.base
        self.mult = round((self.mult + gain.mult) * gain.times, 1)
        self.steps.append(Step(kind, name, gain, self.base, self.mult, slot))
