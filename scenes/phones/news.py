"""What a phone is told has happened: the latest news, what was done to its own seat, and the log."""

from collections import deque
from collections.abc import Sequence
from itertools import islice

from msgspec.structs import replace

from game.core.events import Event, Outcome, Scored, ends_a_turn
from game.core.phrases import Phrase, Translator, phrase
from game.live.connection import Connection
from game.records.narration import describe_all
from scenes.phones.protocol import Line
from scenes.ui.avatars import Avatar

LATEST_LINES = 12
"""Every page repeats this many lines of news, since a slow phone misses some pages."""
LOG_LINES = 300


class News:
    """Follows a live game's changes as one seat sees them."""

    def __init__(self, live: Connection, seat: int | None, count: int = 0) -> None:
        """Connect. Lines are numbered on from `count`, so that a page can tell which it has shown."""
        self._live = live
        self._seat = seat
        self._feed = live.follow()
        self.count = count
        self.last_score: Scored | None = None
        self.beaten: tuple[int, Phrase] | None = None
        """In a race, this is the last news that a rival beat the seat to a pile, and its number."""
        self._scored_at = 0
        self._position = live.position
        self._latest: deque[tuple[int, Phrase]] = deque(maxlen=LATEST_LINES)
        self._after_score: list[Event] = []
        """The next deal's events, which are no news until the score is closed."""
        self._clock_moves: Phrase | None = None
        self._is_clock_moving = False
        self._loads: list[Phrase] = []
        self._say: Translator | None = None
        self._worded: dict[int, tuple[Phrase, Line]] = {}

    @property
    def alert(self) -> Phrase | None:
        """What the clock played for the seat, and what a rival loaded it with, since its person last moved."""
        timeout = phrase("phone_seat.time_up", action=self._clock_moves) if self._clock_moves else None
        load = self._describe_loads()
        return phrase("phone_seat.two", first=timeout, second=load) if timeout and load else timeout or load

    def _describe_loads(self) -> Phrase | None:
        if not self._loads:
            return None
        rivals = list(dict.fromkeys(load.details["seat"] for load in self._loads))
        return phrase("phone_seat.loaded", **self._loads[-1].details, seats=rivals, count=len(self._loads))

    def update(self) -> None:
        """Read the changes since the last call."""
        if self._seat is not None and self._live.has_moved(self._seat, since=self._position):
            self._clear_alert()
        while change := self._feed.next_change([] if self._seat is None else [self._seat]):
            if change.kind == "jump":
                self._jump(is_explained=bool(change.events))
            self._follow(change.events)
        if self._after_score and not self._live.score:
            events = self._after_score
            self._after_score = []
            self._clear_alert()
            self._add_all(events)
        self._position = self._live.position

    def add(self, line: Phrase) -> None:
        self.count += 1
        self._latest.append((self.count, line))

    def latest(self, say: Translator, avatars: Sequence[Avatar]) -> list[Line]:
        """Return the latest lines, oldest first, each with its number."""
        return [replace(self._word(line, say, avatars), number=number) for number, line in self._latest]

    def log(self, say: Translator, avatars: Sequence[Avatar]) -> list[Line]:
        """Return the end of the game's log, newest first. If there is more, its last line says so."""
        lines = [self._word(line, say, avatars) for line in islice(reversed(self._live.log), LOG_LINES)]
        if len(self._live.log) > LOG_LINES:
            lines.append(Line(say("phone_seat.log_is_cut")))
        return lines

    def _word(self, line: Phrase, say: Translator, avatars: Sequence[Avatar]) -> Line:
        """Put a line into words, which are kept. A phrase can't be hashed, so it is known by its identity."""
        if say != self._say or len(self._worded) > 4 * LOG_LINES:
            self._say = say
            self._worded = {}
        if id(line) not in self._worded:
            seat = line.details.get("seat")
            colour = "" if seat is None else avatars[seat].colour
            self._worded[id(line)] = line, Line(say(line), colour, line.key.startswith("log."))
        return self._worded[id(line)][1]

    def _clear_alert(self) -> None:
        self._clock_moves = None
        self._loads = []

    def _jump(self, is_explained: bool) -> None:
        """Start again from the current position, and tell of that unless the events that follow will."""
        now = self._live.position
        self._latest.clear()
        self._after_score = []
        self._clear_alert()
        if now < self._scored_at:
            self.last_score = None
        if now < self._position:
            if not is_explained:
                self.add(phrase("phone_seat.taken_back"))
        elif self._live.log and self._live.turn is not None:  # A game that was resumed, or moves that were redone.
            self.add(self._live.log[-1])

    def _follow(self, events: list[Event]) -> None:
        for at, event in enumerate(events):
            if isinstance(event, Scored):
                self.last_score = event
                self._scored_at = self._live.position
                self._after_score = events[at:]
                events = events[:at]
                break
        self._add_all(events)

    def _add_all(self, events: list[Event]) -> None:
        for line in describe_all(self._live.rules, [event for event in events if not isinstance(event, Outcome)]):
            actor = line.details.get("seat")
            if self._live.race:
                self._add_to_race(line)
                continue
            self.add(line)
            if line.key == "news.time_up" and actor == self._seat:
                self._note_clock_move(line.details["action"])
            elif line.key == "log.load" and line.details["rival"] == self._seat:
                self._loads.append(line)
        if any(map(ends_a_turn, events)):
            self._is_clock_moving = False

    def _add_to_race(self, line: Phrase) -> None:
        """Add a line unless it is about the others' cards, which come too fast to be read."""
        if line.key == "scramble.beaten":
            if line.details["seat"] == self._seat:
                self.count += 1
                self.beaten = self.count, line
        elif not line.key.startswith("log.") or (line.key == "log.load" and line.details["rival"] == self._seat):
            self.add(line)

    def _note_clock_move(self, action: Phrase) -> None:
        """Keep all that the clock plays in one turn, which can be several aces and a discard."""
        if self._is_clock_moving and self._clock_moves:
            action = phrase("phone_seat.then", first=self._clock_moves, second=action)
        else:
            self._clear_alert()
        self._clock_moves = action
        self._is_clock_moving = True
