"""Measures what each seat did in a game, and where each side was placed."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from game.core.errors import BadInput
from game.core.events import Place, Scored
from game.core.rules import IllegalMove
from game.modes.career.definitions import career
from game.records.record import Record
from game.records.timeline import Timeline


class Placing(NamedTuple):
    """Where a side finished, from 1, and its points or the cards that it had left."""

    place: int
    seats: tuple[int, ...]
    figure: int


class Measurer:
    """Plays a game through, and counts each seat's measures. docs/career.md lists them."""

    def __init__(self, record: Record) -> None:
        """Begin at the deal. Raises `BadInput` if it is an unsound prepared one."""
        self.setup = record.setup
        self.timeline = Timeline(replace(record, moves=(), resigned=None))
        self.seats: list[Counter[str]] = [Counter() for _ in record.setup.seats]
        self.placings: list[Placing] = []
        """The sides from first to last, once the game is over."""
        self.race_pile = career(record.setup.game).race_pile
        """The pile whose size is each placing's figure, or empty if that is the score."""

    @classmethod
    def of(cls, record: Record) -> "Measurer":
        """Measure a whole record at once."""
        measurer = cls(record)
        for _ in measurer.follow(record):
            pass
        return measurer

    def follow(self, record: Record) -> Iterator[None]:
        """Measure the record's moves that are new, yielding after each. Raises `BadInput` if one is illegal."""
        timeline = self.timeline
        for at in range(len(timeline), len(record.moves)):
            seat = timeline.turn(at)
            try:
                timeline.make(record.moves[at])
            except IllegalMove:
                raise BadInput(f"move {at + 1} is illegal") from None
            assert seat is not None
            self._count_move(at, seat)
            yield
        if record.resigned is not None and not timeline.outcome:
            timeline.resign(record.resigned)
        if timeline.outcome and not self.placings:
            self._place()
            self._count_outcome()

    @property
    def margin(self) -> int:
        """How far the winners finished ahead of the next side. A draw or a resignation has no margin."""
        first, second, *_ = self.placings
        return 0 if second.place == 1 or self.timeline.resigned is not None else abs(first.figure - second.figure)

    def _count_move(self, at: int, seat: int) -> None:
        timeline = self.timeline
        if timeline.begins_turn(at):
            self.seats[seat]["turns"] += 1
        for kind, by, size, _ in timeline.highlights(at + 1):
            measures = self.seats[by]
            measures[kind] += 1
            measures[f"best_{kind}"] = max(size, measures[f"best_{kind}"])
        for event in timeline.events(at + 1):
            if isinstance(event, Scored):
                self.race_pile = ""
                for side, margin in zip(self.setup.sides, event.margins, strict=False):
                    for member in side:
                        self.seats[member]["best_deal"] = max(margin, self.seats[member]["best_deal"])

    def _place(self) -> None:
        timeline = self.timeline
        outcome = timeline.outcome
        assert outcome
        view = timeline.view(len(timeline), None)
        sides = self.setup.sides
        keys = [
            (side[0] in outcome.winners, timeline.resigned not in side, standing)
            for side, standing in zip(sides, self.setup.rules.standings(view), strict=True)
        ]
        for side, key, score in zip(sides, keys, outcome.score, strict=True):
            ahead = [other for other in keys if other > key and outcome.winners]
            figure = len(view.piles()[Place(self.race_pile, side[0])]) if self.race_pile else score
            self.placings.append(Placing(len(ahead) + 1, side, figure))
        self.placings.sort(key=lambda placing: keys[sides.index(placing.seats)], reverse=True)

    def _count_outcome(self) -> None:
        outcome = self.timeline.outcome
        assert outcome
        for seat in outcome.winners:
            self.seats[seat].update(("win", *outcome.honours), margin=self.margin, score=max(outcome.score))
            if self.margin == 1:
                self.seats[seat]["close_win"] = 1
