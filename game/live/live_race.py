"""A race in progress: a live game with a count of three and a running clock in the place of turns."""

from game.bots.race import Race
from game.core.phrases import Phrase, phrase
from game.core.racing import Press
from game.core.rules import Move
from game.live import commands
from game.live.feed import Change
from game.live.live_game import SAVE_CLOCKS_EVERY, LiveGame
from game.live.mode import Mode
from game.live.race_status import COUNT_SECONDS, RaceStatus
from game.records.autosaver import Autosaver
from game.records.record import Record
from game.registry import LEVELS


class LiveRace(LiveGame):
    """Takes presses from every seat at once. The speed setting changes nothing here."""

    def __init__(self, record: Record, mode: Mode | None = None, autosaver: Autosaver | None = None) -> None:
        super().__init__(record, mode, autosaver)
        assert record.setup.race_rules
        self._race_rules = record.setup.race_rules
        self._race = Race(self.timeline, record.played_ms)
        self._played = self._race.ms / 1000
        self._count = COUNT_SECONDS
        self.tools &= {"resign"}

    @property
    def race(self) -> RaceStatus:
        race = self._race
        rests = tuple(max(0, end - race.ms) / self._race_rules.rest_ms for end in race.rests)
        reaching = {seat: racer.reaching for seat, racer in race.racers.items() if racer.reaching}
        seconds_left = (self._race_rules.limit_ms - race.ms) / 1000
        return RaceStatus(self._count, self._is_held, race.ms / 1000, seconds_left, rests, reaching)

    @property
    def is_bots_turn(self) -> bool:
        return False

    @property
    def hides_cards(self) -> bool:
        return bool(self.pause) and self.turn is not None

    @property
    def _is_held(self) -> bool:
        return bool(self.pause) or "awaited" in self.absences.values()

    def send(self, seat: int | None, command: commands.SeatCommand | commands.TableCommand) -> Phrase | None:
        if isinstance(command, commands.PressCard) and seat in self.setup.people and not self.pause:
            assert seat is not None
            return self._press(seat, command.press)
        reason = super().send(seat, command)
        if self._is_held:
            self._count = COUNT_SECONDS
            self._race.drop_presses()
        return reason

    def update(self, dt: float, speed: float = 1.0) -> None:
        """Let time pass, and judge the presses that have come since the last call."""
        self._tell_of_saving()
        self._tell_notices()
        if self._is_held or self.turn is None:
            return
        if self._count:
            if self._count < COUNT_SECONDS or self.is_settled:  # It begins once the cards are dealt.
                self._count = max(0.0, self._count - dt)
            return
        self._seat_bots()
        self._played = min(self._played + dt, self._race_rules.limit_ms / 1000)
        for seat, events, move in self._race.step_to(round(1000 * self._played)):
            if seat is not None and move:
                self.has_begun = True
                self.helped |= {seat} & self._race.substitutes.keys()
                self.mode.on_move(seat, move)
            self._publish(Change("person" if seat in self.setup.people else "automatic", events))
            self._changed()
        self.mode.update(dt, True, 1)
        if 1000 * self._played - self._saved.played_ms >= 1000 * SAVE_CLOCKS_EVERY:
            self._save()

    def _seat_bots(self) -> None:
        levels = {seat: self.mode.bot_level(seat, player) for seat, player in enumerate(self.players)}
        bots = {seat: level for seat, each in levels.items() for level in LEVELS if level == each}
        self._race.seat_bots({seat: self._race_rules.styles[level] for seat, level in bots.items()})
        self._race.substitutes = {seat: level for seat, level in bots.items() if seat in self.setup.people}

    def _play(self, seat: int, move: Move) -> Phrase | None:
        press = self._race.press_for(self.view(seat), move)
        return self._press(seat, press) if press else phrase("refusal.no_such_move")

    def _press(self, seat: int, press: Press) -> Phrase | None:
        if self.turn is None:
            return phrase("refusal.over")
        if self.players[seat] in LEVELS:
            return phrase("refusal.not_yours")
        if self._count:
            return phrase("refusal.not_begun")
        move = self._race_rules.move_for(self.view(seat), press)
        return (None if isinstance(move, Phrase) else self.mode.refusal(seat, move)) or self._race.press(seat, press)
