"""Runs a race on a timeline: its clock, its bots, and the presses that arrive together. Its time may be simulated."""

import math
from collections import deque
from collections.abc import Callable, Iterator, Mapping
from random import Random
from typing import NamedTuple

from game.core.events import Event, Told
from game.core.phrases import Phrase, phrase
from game.core.racing import Press, RacingStyle, TimedMove
from game.core.rules import Budget, Move, View
from game.records.record import Substitute
from game.records.timeline import Timeline

BEATEN_MS = 1200
"""A press was beaten to a pile if a rival took its place there no more than this long ago."""
_LATE_SHARE = 0.4
"""A bot goes by the table as it was this share of a move's time ago, since it sees late and takes time to reach."""
_LATEST_MS = 900
_SPREAD = 0.35
"""The standard deviation of the logarithm of a bot's time for a move."""
_IDLE_MS = 400
"""A bot that has no move looks again after this long."""


class Happening(NamedTuple):
    """The events that came of one seat's press or, with no seat, of time passing."""

    seat: int | None
    events: list[Event]
    move: Move | None = None


class Racer:
    """A bot in a race. It thinks, looks at the table, and reaches for a card, which arrives a while later."""

    def __init__(self, style: RacingStyle, rng: Random, ms: int) -> None:
        self.style = style
        self._rng = rng
        self.reaching: Press | None = None
        self.begin_move(ms)

    def begin_move(self, ms: int) -> None:
        """Start to think about another move at that time."""
        length = 1000 * self.style.seconds * self._rng.lognormvariate(-(_SPREAD**2) / 2, _SPREAD)
        self._late_ms = math.ceil(min(_LATEST_MS, _LATE_SHARE * length))
        self.due_ms = ms + max(1, round(length) - self._late_ms)
        """When it looks at the table or, if it is reaching, when its card arrives."""
        self.reaching = None

    def look(self, view: View, press_for: Callable[[View, Move], Press], ms: int) -> None:
        """Choose a card from the seat's view, and start to reach with it."""
        if view.legal:
            self.reaching = press_for(view, self.style.choose(view, self._rng, Budget()).move)
        self.due_ms = ms + (self._late_ms if self.reaching else _IDLE_MS)


class Race:
    """Takes the seats' presses and lets time pass. Those of one step are judged in an order drawn by lot."""

    def __init__(self, timeline: Timeline, ms: int = 0, rng: Random | None = None) -> None:
        """Go on from the end of a timeline, that many milliseconds after the start."""
        assert timeline.setup.race_rules
        self._timeline = timeline
        self._rules = timeline.setup.race_rules
        self._gestures = timeline.setup.gestures
        self._rng = rng or Random(f"race/{timeline.setup.seed}/{len(timeline)}")
        self.ms = max(ms, self._view(None).facts()["ms"])
        self.racers: dict[int, Racer] = {}
        self.substitutes: dict[int, Substitute] = {}
        """The seats that a bot is playing in a person's place."""
        self._presses: dict[int, list[Press]] = {}
        self._recent: deque[tuple[TimedMove, list[View]]] = deque()
        """The latest moves, each with every seat's view just before it."""

    @property
    def is_over(self) -> bool:
        return self._timeline.turn(len(self._timeline)) is None

    @property
    def rests(self) -> tuple[int, ...]:
        """When each seat's rest ends, or 0 if it is not resting."""
        return tuple(self._view(None).facts()["rests"])

    def seat_bots(self, styles: Mapping[int, RacingStyle]) -> None:
        """Have bots play these seats, and no others."""
        kept = {seat: racer for seat, racer in self.racers.items() if racer.style == styles.get(seat)}
        self.racers = {
            seat: kept.get(seat) or Racer(style, self._rng, max(self.ms, self.rests[seat]))
            for seat, style in styles.items()
        }

    def press_for(self, view: View, move: Move) -> Press | None:
        """Return the aimed press that stands for a move, if any does."""
        route = self._gestures.route(view, move)
        return Press(*route) if route else None

    def press(self, seat: int, press: Press) -> Phrase | None:
        """Keep a press for the next step, or return why it can make no move. A beaten one is kept, to be told of."""
        move = self._rules.move_for(self._view(seat), press)
        if isinstance(move, Phrase) and seat not in self._presses and not self._beaten(seat, press):
            return move
        self._presses.setdefault(seat, []).append(press)
        return None

    def drop_presses(self) -> None:
        self._presses = {}

    def step_to(self, ms: int) -> Iterator[Happening]:
        """Let the clock reach that time, and yield each thing as it happens."""
        self.ms = min(ms, self._rules.limit_ms)
        if events := self._timeline.pass_time(self.ms):
            yield Happening(None, events)
        due = {seat: racer for seat, racer in self.racers.items() if racer.due_ms <= self.ms}
        presses, self._presses = self._presses, {}
        presses |= {seat: [racer.reaching] for seat, racer in due.items() if racer.reaching}
        for seat in self._rng.sample(sorted(presses), len(presses)):
            for press in presses[seat]:
                if not self.is_over and (happening := self._judge(seat, press)):
                    yield happening
        for seat, racer in due.items():
            if racer.reaching:
                racer.begin_move(max(self.ms, self.rests[seat]))
            else:
                racer.look(self._view(seat), self._bots_press, self.ms)

    def run(self, styles: Mapping[int, RacingStyle]) -> list[Happening]:
        """Have bots play the race to its end on simulated time, and return all that happened."""
        self.seat_bots(styles)
        happenings: list[Happening] = []
        while not self.is_over:
            happenings += self.step_to(min(racer.due_ms for racer in self.racers.values()))
        return happenings

    def _view(self, seat: int | None) -> View:
        return self._timeline.view(len(self._timeline), seat)

    def _bots_press(self, view: View, move: Move) -> Press:
        """Return a bot's press. As a person would, it aims only if a plain press would send the card elsewhere."""
        aimed = self.press_for(view, move)
        assert aimed
        plain = aimed._replace(target=None)
        return plain if self._rules.move_for(view, plain) == move else aimed

    def _judge(self, seat: int, press: Press) -> Happening | None:
        views = [self._view(each) for each in range(len(self._timeline.setup.seats))]
        move = self._rules.move_for(views[seat], press)
        if isinstance(move, Phrase):
            news = self._beaten(seat, press)
            return Happening(seat, [Told({}, news)]) if news else None
        timed = TimedMove(move, seat, self.ms)
        self._recent.append((timed, views))
        return Happening(seat, self._timeline.make(str(timed), self.substitutes.get(seat)), move)

    def _beaten(self, seat: int, press: Press) -> Phrase | None:
        """Return the news that a rival has just taken the place of a press, if one has."""
        while self._recent and self._recent[0][0].ms < self.ms - BEATEN_MS:
            self._recent.popleft()
        for timed, views in reversed(self._recent):
            if not isinstance(move := self._rules.move_for(views[seat], press), Phrase):
                route = self._gestures.route(views[seat], move)
                key = f"{self._rules.preset}.beaten"
                return (
                    None
                    if timed.seat == seat
                    else phrase(key, seat=seat, rival=timed.seat, card=press.card, route=route)
                )
        return None
