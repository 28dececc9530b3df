"""Measures what each seat did in a game, and where each side was placed."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple, Self

from game.core.events import Place, Scored
from game.core.rules import Move
from game.household.careers import career
from game.records.timeline import Timeline


class Placing(NamedTuple):
    """Where a side finished, from 1, and its points or the cards that it had left."""

    place: int
    seats: tuple[int, ...]
    figure: int
    rank: int
    """Its place for the ratings. That differs only in a draw, where it goes by how near the side came to winning."""


class Measurer:
    """Follows a timeline, and counts each seat's measures. docs/making_content.md lists them."""

    def __init__(self, timeline: Timeline) -> None:
        self._timeline = timeline
        self._begin()

    def _begin(self) -> None:
        setup = self._timeline.setup
        self._measured: list[Move] = []
        self.seats: list[Counter[str]] = [Counter() for _ in setup.seats]
        self.placings: list[Placing] = []
        """The sides from first to last, once the game is over."""
        self.goal_pile = career(setup.game).goal_pile
        """The pile whose size is each placing's figure, or empty if that is the score."""

    def catch_up(self) -> Self:
        """Measure all the moves that are new."""
        for _ in self.steps():
            pass
        return self

    def steps(self) -> Iterator[None]:
        """Measure the moves that are new, yielding after each. If any was taken back, it begins again."""
        timeline = self._timeline
        if timeline.moves[: len(self._measured)] != self._measured:
            self._begin()
        while (at := len(self._measured)) < len(timeline):
            self._count_move(at)
            self._measured.append(timeline.moves[at])
            yield
        if timeline.outcome and not self.placings:
            self._place()
            self._count_outcome()

    @property
    def margin(self) -> int:
        """How far the winners finished ahead of the next side. A draw or a resignation has no margin."""
        first, second, *_ = self.placings
        return 0 if second.place == 1 or self._timeline.resigned is not None else abs(first.figure - second.figure)

    def _count_move(self, at: int) -> None:
        timeline = self._timeline
        seat = timeline.turn(at)
        assert seat is not None
        if timeline.begins_turn(at):
            self.seats[seat]["turns"] += 1
        for kind, by, size, _ in timeline.highlights(at + 1):
            measures = self.seats[by]
            measures[kind] += 1
            measures[f"best_{kind}"] = max(size, measures[f"best_{kind}"])
        for event in timeline.events(at + 1):
            if isinstance(event, Scored):
                self.goal_pile = ""
                for side, margin in zip(timeline.setup.sides, event.margins, strict=False):
                    for member in side:
                        self.seats[member]["best_deal"] = max(margin, self.seats[member]["best_deal"])

    def _place(self) -> None:
        timeline = self._timeline
        outcome = timeline.outcome
        assert outcome
        view = timeline.view(len(timeline), None)
        sides = timeline.setup.sides
        keys = [
            (side[0] in outcome.winners, timeline.resigned not in side, standing)
            for side, standing in zip(sides, timeline.setup.rules.standings(view), strict=True)
        ]
        for side, key, score in zip(sides, keys, outcome.score, strict=True):
            rank = 1 + len([other for other in keys if other > key])
            figure = len(view.piles()[Place(self.goal_pile, side[0])]) if self.goal_pile else score
            self.placings.append(Placing(rank if outcome.winners else 1, side, figure, rank))
        self.placings.sort(key=lambda placing: keys[sides.index(placing.seats)], reverse=True)

    def _count_outcome(self) -> None:
        outcome = self._timeline.outcome
        assert outcome
        for seat in outcome.winners:
            self.seats[seat].update(("win", *outcome.honours), margin=self.margin, score=max(outcome.score))
            if self.margin == 1:
                self.seats[seat]["close_win"] = 1
