"""Speech as a client of a live game: it puts each change into words, as far as one seat may see it."""

from collections.abc import Callable

from game.core.cards import Card
from game.core.events import Event, Moved, Outcome, Place, Scored
from game.core.phrases import Translator
from game.live.connection import Connection
from game.records.narration import describe_all
from scenes.games.registry import LAYOUTS


class Announcer:
    """Words the moves, and the cards that come to the listener's hand."""

    def __init__(self, live: Connection, is_speaking: Callable[[], bool]) -> None:
        """Connect. The bots and the clocks wait while `is_speaking`, as they do for moving cards."""
        self._live = live
        self._feed = live.follow(lambda: self._feed.has_changes or is_speaking())
        self._position: int | None = None
        self._after_score: list[Event] = []
        """The next deal's events, which are no news until the score is closed."""
        self.jumps = 0
        """How often play has gone to a position that no single move led to."""

    def close(self) -> None:
        self._live.unfollow(self._feed)

    def news(self, say: Translator, listener: int | None) -> tuple[list[str], list[str]]:
        """Return what everyone has seen happen since the last call, and what only the `listener` has."""
        lines = []
        events = []
        if not self._live.score:
            events, self._after_score = self._after_score, []
        while change := self._feed.next_change(() if listener is None else (listener,)):
            if change.kind == "jump":
                self.jumps += 1
                self._after_score = []
                events = []
                lines = [] if change.events else self._jump(say)
            stop = next((i for i, event in enumerate(change.events) if isinstance(event, Scored)), len(change.events))
            events += change.events[:stop]
            self._after_score += change.events[stop + 1 :]
        self._position = self._live.position
        told = describe_all(self._live.rules, [event for event in events if not isinstance(event, Outcome)])
        return [*lines, *map(say, told)], self._drawn(events, say, listener)

    def _jump(self, say: Translator) -> list[str]:
        if self._position is not None and self._live.position < self._position:
            return [say("phone_seat.taken_back")]
        return [say(self._live.log[-1])] if self._live.log else []

    def _drawn(self, events: list[Event], say: Translator, listener: int | None) -> list[str]:
        hand = Place("hand", listener)
        drawn: list[Card] = []
        for event in events:
            if isinstance(event, Moved) and event.target == hand:
                drawn += filter(None, event.cards)
        if listener is None or not drawn:
            return []
        view = self._live.view(listener)
        readings = LAYOUTS[self._live.rules.name].readings(view, self._live.gestures, say, listener)
        held = [card for card in readings.piles[hand] if card]
        if len(drawn) >= len(held):
            return [say("speech.your_hand"), *readings.hand(held)]
        return [say("speech.drawn", cards=readings.cards(drawn))]
