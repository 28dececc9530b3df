"""The table as a deal's last move left it. The game's own position is already that of the next deal."""

from collections import defaultdict
from collections.abc import Mapping
from itertools import takewhile
from typing import Any

from game.core.events import Faces, Facts, Place, Scored, as_seen_by
from game.core.phrases import Phrase, phrase
from game.core.rules import Move
from game.records.timeline import Timeline


class FinishedDeal:
    """A seat's view whose piles and facts have followed the latest move as far as its score."""

    legal: tuple[Move, ...] = ()

    def __init__(self, timeline: Timeline, seat: int | None) -> None:
        self.seat = seat
        now = len(timeline)
        self._before = timeline.view(now - 1, seat)
        self._visible = timeline.visible(now - 1, [] if seat is None else [seat])
        for event in takewhile(lambda event: not isinstance(event, Scored), as_seen_by(seat, timeline.events(now))):
            self._visible.follow(event)

    def __getattr__(self, name: str) -> Any:
        """Return whatever else the game's own view has, such as its options, as it was before that move."""
        return getattr(self._before, name)

    def refusal(self, move: Move) -> Phrase | None:
        return phrase("refusal.scoring")

    def piles(self) -> Mapping[Place, Faces]:
        return defaultdict(tuple, {place: tuple(cards) for place, cards in self._visible.piles.items()})

    def facts(self) -> Facts:
        return self._visible.facts
