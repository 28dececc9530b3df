"""A game in progress. It takes commands from seats, and gives each of its clients the events that it may see."""

from collections import deque
from collections.abc import Callable
from dataclasses import replace
from typing import Literal

from game.bots.pool import STAND_IN
from game.core.events import Event, Moved, Outcome, Scored, Told
from game.core.phrases import Phrase, phrase
from game.core.rules import Move, View, cuts, is_cut
from game.live import commands
from game.live.feed import Change, Feed
from game.live.hints import Hint, Hints
from game.live.mode import Mode, reveals
from game.live.race_status import RaceStatus
from game.live.take_back import OpenDiscard, is_discard, split_after_card
from game.live.turn_manager import DueMove, TurnManager
from game.records.autosaver import Autosaver
from game.records.narration import describe_all, log_lines
from game.records.record import Record, Result, Substitute, now
from game.records.setup import PEOPLE, Player

LONGEST_LOG = 2000
IDLE_TIMEOUTS = 2
"""A lone player who runs out of time this often in a row has probably walked away, so the game pauses."""
SAVE_CLOCKS_EVERY = 1.0
"""While a clock runs, the game is saved this often, so that killing the program gives no more time back."""

_TOOLS = {
    commands.Undo: "undo",
    commands.Redo: "redo",
    commands.AskHint: "hint",
    commands.Resign: "resign",
    commands.GiveUp: "give_up",
}


class LiveGame:
    """Owns a game's turns, clocks, undo, hints, pauses and log. Nothing here blocks or needs a screen."""

    def __init__(self, record: Record, mode: Mode | None = None, autosaver: Autosaver | None = None) -> None:
        """Begin where the record ends. Raises `BadInput` if one of its moves is illegal."""
        self._opened = record
        self.mode = mode or Mode()
        self._turns = TurnManager(record, self.mode)
        self.timeline = self._turns.timeline
        self.clocks = self._turns.clocks
        self._is_sudden = record.setup.clock == "sudden"
        self.tools = self.mode.tools - {"undo", "redo"} if self._is_sudden else self.mode.tools
        """The commands that are allowed. On the sudden clock, going back would make a rival pay twice for a move."""
        self.rules = record.setup.rules
        self.gestures = record.setup.gestures
        self._autosaver = autosaver
        self.setup = record.setup
        """The set-up with each person's seat where it is now. While a bot plays one, it stays off the screen."""
        self.helped = frozenset(record.helped)
        """The seats whose people have taken help."""
        self._has_bot_failed = record.bot_failed
        self.has_begun = self.mode.begins_when_dealt or not all(map(is_cut, record.moves))
        """A game is saved, and can be lost, only from its first move on. A cut doesn't count."""
        self.revision = 1
        """It goes up whenever the position changes."""
        self.pause: Literal["asked", "idle"] | None = None
        self.paused_by: int | None = None
        """The seat whose phone began the pause, if one did."""
        self.score: Scored | None = None
        """The score that play has stopped at, until a client closes it."""
        self.is_stopped = self.mode.is_over
        """Whether the mode has stopped play before the game's own end."""
        self.absences: dict[int, commands.Absence] = {}
        self.log: deque[Phrase] = deque(maxlen=LONGEST_LOG)
        self._feeds: list[Feed] = []
        self._hints = Hints(self.rules)
        self._undone: list[list[DueMove]] = []
        self._discard: OpenDiscard | None = None
        self._notices = list(self.mode.notices)
        self._timeouts = 0
        self._played = record.played_ms / 1000
        self._has_jumped = False
        self._has_told_of_saving = False
        self._saved = record
        self._rewrite_log()
        if self.mode.begins_when_dealt:
            self._save()

    @property
    def race(self) -> RaceStatus | None:
        """How it stands just now, if it is a race."""
        return None

    @property
    def assisted(self) -> bool:
        return bool(self.helped) or self._has_bot_failed

    @property
    def players(self) -> list[Player]:
        """Who is really playing each seat now, stand-ins included."""
        stand_ins = self._turns.bots.stand_ins
        return [STAND_IN if seat in stand_ins else player for seat, player in enumerate(self._turns.players)]

    @property
    def turn(self) -> int | None:
        """The seat to play, or `None` once play is over."""
        return None if self.is_stopped else self._turns.turn

    @property
    def is_bots_turn(self) -> bool:
        return self.turn is not None and self._turns.players[self.turn] not in PEOPLE

    @property
    def cut_seconds_left(self) -> float | None:
        """How long the person to play still has to cut, or `None` if no person is being asked to."""
        return None if self.turn is None or self.score else self._turns.cut_seconds_left

    @property
    def can_redo(self) -> bool:
        return bool(self._undone) and "redo" in self.tools

    @property
    def is_in_grace(self) -> bool:
        """Whether the next player's draw and turn are being held back, so that a discard can be taken back."""
        return bool(self._discard and self._discard.withheld)

    @property
    def is_settled(self) -> bool:
        """Whether every client has shown all that has happened."""
        return not any(feed.is_busy() for feed in self._feeds)

    @property
    def announcement(self) -> Scored | Outcome | None:
        """The score or the outcome, once every client has shown the moves that led to it."""
        return (self.score or self.timeline.outcome) if self.is_settled else None

    @property
    def hides_cards(self) -> bool:
        """Whether clients must hide the cards, since a pause would otherwise be free thinking time."""
        return bool(self.pause and self.clocks and self.turn is not None and not self.score)

    @property
    def record(self) -> Record:
        timeline = self.timeline
        return replace(
            self._opened,
            setup=self.setup,
            moves=tuple(timeline.moves),
            made_by=dict(timeline.made_by),
            left_ms=self._turns.left_ms,
            used_ms=self.clocks.used_ms if self.clocks else (),
            played_ms=round(1000 * self._played),
            helped=tuple(sorted(self.helped)),
            bot_failed=self._has_bot_failed,
            resigned=timeline.resigned,
            out_of_time=timeline.out_of_time,
            result=Result.of(timeline.outcome),
            saved=now(),
        )

    def view(self, seat: int | None) -> View:
        """Return what a seat may know. During a grace, the seat to play still has the position before the discard."""
        if self._discard and self.is_in_grace and seat == self.turn:
            return self.timeline.view(self._discard.at, seat)
        return self._turns.view(seat)

    def can_take_back(self, seat: int) -> bool:
        """Say whether `Undo` from that seat would take back the discard that has just ended its turn."""
        discard = self._discard
        if discard is None or discard.seat != seat:
            return False
        return self._turns.has_time_at(seat, discard.at, less=discard.seconds)

    def can_undo(self, seat: int) -> bool:
        """Say whether `Undo` from that seat would take anything back."""
        if "undo" not in self.tools:
            return False
        return self.can_take_back(seat) or not (self.is_in_grace or isinstance(self._undo_position(seat), Phrase))

    def hint(self, seat: int | None) -> Hint | None:
        """Return the hint that this seat has asked for, while it holds."""
        hint = self._hints.current
        return hint if hint and hint.view.seat == seat else None

    def follow(self, is_busy: Callable[[], bool] = lambda: False, may_see: Callable[[int], bool] | None = None) -> Feed:
        """Return a new feed. Its first change is the deal, or a jump if the game is under way."""
        feed = Feed(is_busy, may_see or (lambda seat: True))
        feed.add(Change("jump", []) if self.timeline else Change("automatic", self.timeline.events(0)))
        self._feeds.append(feed)
        return feed

    def unfollow(self, feed: Feed) -> None:
        self._feeds.remove(feed)

    def send(self, seat: int | None, command: commands.SeatCommand | commands.TableCommand) -> Phrase | None:
        """Carry out a command from that seat. Returns the reason, and changes nothing, if it isn't allowed."""
        match command:
            case commands.Pause():
                self.paused_by = self.paused_by if self.pause else seat
                self.pause = self.pause or "asked"
            case commands.Resume():
                self.pause = self.paused_by = None
            case commands.CloseScore():
                self.score = None
            case _ if seat is None or seat not in self.setup.people:
                return phrase("refusal.not_yours")
            case _ if type(command) in _TOOLS and _TOOLS[type(command)] not in self.tools:
                return phrase("refusal.not_here")
            case commands.SetAbsence(absence):
                self.absences.pop(seat, None)
                self.absences.update({seat: absence} if absence else {})
            case commands.SeeHand():
                if seat == self.turn:
                    self._let_discard_stand()
            case commands.SetPerson() if self.has_begun:
                return phrase("refusal.not_here")
            case commands.SetPerson(profile, name):
                seats = list(self.setup.seats)
                seats[seat] = replace(seats[seat], profile=profile, name=name)
                self.setup = self.timeline.setup = replace(self.setup, seats=tuple(seats))
                self.mode.on_reseat(self.setup)
            case commands.Reseat(player):
                self._let_discard_stand()
                self._turns.reseat(seat, player)
                self.setup = self.setup.with_player(seat, player if player in PEOPLE else "phone")
                self.mode.on_reseat(self.setup)
                self._changed()
            case commands.Resign():
                return self._resign(seat)
            case commands.GiveUp():
                if self.mode.give_up():
                    return self._resign(seat)
                self.is_stopped = self.mode.is_over  # At once, since no update does it during a pause.
                self._changed()
            case commands.ModeCommand() if not self.pause or self.turn is None:
                return self._carry_out(seat, command)
            case _ if self.pause:
                return phrase("refusal.paused")
            case commands.Undo() if self.can_take_back(seat) and len(self.setup.people) > 1:
                self._take_back()
            case _ if self._discard and self.is_in_grace:
                return phrase("undo.grace", seat=self._discard.seat)
            case commands.MakeMove(move):
                return self._play(seat, move)
            case commands.PressCard():
                return phrase("refusal.not_here")
            case commands.Undo():
                return self._undo(seat)
            case commands.Redo():
                return self._redo()
            case commands.AskHint():
                return self._ask_hint(seat)
        return None

    def update(self, dt: float, speed: float = 1.0) -> None:
        """Let time pass. `speed` hurries the bots' delays, but never a clock."""
        self._tell_of_saving()
        if self.pause or self.is_stopped:
            return
        if self.turn is not None:
            self._played += dt
        self._hints.update()
        is_settled = (self.is_settled or self._times_moving_cards()) and not self.score and not self.is_in_grace
        self._age_discard(dt, speed)
        is_awaited = self.turn is not None and self.absences.get(self.turn) == "awaited"
        is_hinting = bool(self._hints.current and not self._hints.current.moves)
        due = self._turns.update(dt, is_settled, speed, runs_clock=not is_awaited and not is_hinting)
        if scripted := self.mode.update(dt, is_settled, speed):
            due = DueMove(scripted)
        if self.mode.is_over:
            self.is_stopped = True
            self._changed()
            return
        if self.turn is not None and self._turns.has_flag_fallen:
            self.has_begun = True
            self._resign(self.turn, out_of_time=True)
            return
        is_save_due = 1000 * self._played - self._saved.played_ms >= 1000 * SAVE_CLOCKS_EVERY
        if self.clocks and is_save_due and self._turns.left_ms != self._saved.left_ms and not due:
            self._save()
        self._tell_notices()
        if due and not (self._autosaver and self._autosaver.is_behind):
            self._make_automatic_move(due)

    def close(self) -> None:
        """Save the game if it is still being played, and end its workers."""
        if self.turn is not None:
            self._save()
        self._turns.bots.close()
        self._hints.close()

    def _tell_of_saving(self) -> None:
        failure = self._autosaver.failure if self._autosaver else None
        if failure and not self._has_told_of_saving:
            self._publish(Change("automatic", [Told({}, phrase("saving.failed", cause=failure))]))
        self._has_told_of_saving = bool(failure)

    def _tell_notices(self) -> None:
        for notices in (self._notices, self._turns.bots.notices):
            while notices:
                self._publish(Change("automatic", [Told({}, notices.pop(0))]))

    def _times_moving_cards(self) -> bool:
        """Say whether a person's clock runs though cards move, as it must if undo and redo are not to be free time."""
        is_in_mid_turn = not self.timeline.begins_turn(len(self.timeline))
        times_whole_turns = self.mode.times_whole_turns or self._is_sudden
        return not self.is_bots_turn and (self._has_jumped or (times_whole_turns and is_in_mid_turn))

    def _play(self, seat: int, move: Move) -> Phrase | None:
        if self.turn is None:
            return phrase("refusal.over")
        if self._turns.players[seat] not in PEOPLE:
            return phrase("refusal.not_yours")
        if is_cut(move) and seat == self.turn and self._turns.cut_seconds_left is None:
            return phrase("refusal.no_such_move")
        if self.clocks and seat == self.turn and not self.clocks.left[seat] and not is_cut(move):
            return phrase("refusal.out_of_time")
        if reason := phrase("refusal.scoring") if self.score else self.mode.refusal(seat, move):
            return reason
        self._timeouts = 0
        self._make(move, None, "person")
        return None

    def _carry_out(self, seat: int, command: commands.ModeCommand) -> Phrase | None:
        answer = self.mode.carry_out(seat, command)
        if isinstance(answer, Phrase):
            return answer
        if answer:
            self._make(answer, None, "person")
        else:
            self._changed()
        return None

    def _make_automatic_move(self, due: DueMove) -> None:
        is_timeout = due.substitute == "clock" and not self.is_bots_turn
        if due.substitute and not is_timeout:  # A person's timeout gains them nothing.
            self.helped |= {seat for seat in self.setup.people if seat == self.turn}
            self._has_bot_failed |= self.turn not in self.setup.people
        self._make(*due, "automatic")
        if is_timeout and self.timeline.begins_turn(len(self.timeline)):
            self._timeouts += 1
            is_alone = len(self.setup.people) == 1 and "phone" not in self.players
            if is_alone and self._timeouts >= IDLE_TIMEOUTS and self.turn is not None:
                self.pause = "idle"

    def _make(self, move: Move, substitute: Substitute | None, kind: Literal["person", "automatic"]) -> None:
        seat = self.turn
        assert seat is not None
        self.has_begun |= not is_cut(move)
        self._has_jumped = False
        self._discard = None
        self._turns.make(move, substitute)
        self._undone = []
        events = self.timeline.events(len(self.timeline))
        if self.mode.stops_at(events):
            self._turns.rewind(len(self.timeline) - 1)
            self.is_stopped = True
            events = [event for event in events[:1] if isinstance(event, Moved)]
        self.score = next((event for event in events if isinstance(event, Scored)), None)
        self.mode.on_move(seat, move)
        self.is_stopped |= self.mode.is_over
        self._hints.follow(move, self.view(seat))
        self._publish(Change(kind, self._keep_discard_open(seat, events) if kind == "person" else events))
        self._changed()

    def _keep_discard_open(self, seat: int, events: list[Event]) -> list[Event]:
        """Let a person's last move be taken back if it was a discard, and return the events to be shown at once."""
        at = len(self.timeline) - 1
        if self.turn is None or self.score or "undo" not in self.tools or not is_discard(self.timeline, at):
            return events
        self._discard = OpenDiscard(seat, at)
        following = self.players[self.turn]
        is_in_view = following == "phone" or (following == "human" and self.setup.hands == "open")
        if is_in_view and any(isinstance(event, Moved) and self.turn in (event.seen_by or ()) for event in events):
            events, self._discard.withheld = split_after_card(events)
        return events

    def _age_discard(self, dt: float, speed: float) -> None:
        if not (discard := self._discard):
            return
        could_take_back = self.can_take_back(discard.seat)
        discard.seconds += dt
        discard.grace -= dt * speed
        if (discard.withheld and discard.grace <= 0) or (could_take_back and not self.can_take_back(discard.seat)):
            self._let_discard_stand()

    def _let_discard_stand(self) -> None:
        discard, self._discard = self._discard, None
        if discard and discard.withheld:
            self._publish(Change("automatic", discard.withheld))
            self.revision += 1

    def _take_back(self) -> None:
        assert self._discard
        seat = self._discard.seat
        self._turns.rewind(self._discard.at)
        if self.clocks:  # Or a discard would stop the clock for as long as its maker cared to think.
            self.clocks.run(seat, self._discard.seconds)
        self.mode.on_undo()
        self._jump([Told({}, phrase("news.taken_back", seat=seat))])

    def _undo_position(self, seat: int) -> int | Phrase:
        at = self.mode.undo_position(seat)
        if isinstance(at, int) and (self.timeline.made_by.get(at) == "clock" or not self._turns.has_time_at(seat, at)):
            return phrase("undo.out_of_time")
        return at

    def _undo(self, seat: int) -> Phrase | None:
        at = self._undo_position(seat)
        if isinstance(at, Phrase):
            return at
        if reveals(self.timeline, at, seat):
            self.helped |= {seat}
        self._undone.append(self._turns.rewind(at))
        self.is_stopped = False
        self.mode.on_undo()
        self._jump(self._for_the_others(phrase("news.undone", seat=seat)))
        return None

    def _redo(self) -> Phrase | None:
        if not self._undone or self.turn is None:
            return phrase("undo.nothing_to_redo")
        for due in self._undone.pop():
            self._turns.make(*due)
        self._jump([])
        return None

    def _ask_hint(self, seat: int) -> Phrase | None:
        if seat != self.turn:
            return phrase("refusal.over") if self.turn is None else phrase("refusal.wait", seat=self.turn)
        if cuts(self.view(seat)):
            return phrase("refusal.cut_first")
        if reason := None if self._hints.current else self.mode.take_hint():
            return reason
        self._let_discard_stand()
        if not self._hints.current and (news := self._for_the_others(phrase("news.hint", seat=seat))):
            self._publish(Change("automatic", news))
        self._hints.ask(self.view(seat))
        self.helped |= {seat}
        self._save()
        return None

    def _for_the_others(self, news: Phrase) -> list[Event]:
        """Return news of what someone did on a phone, where nobody else could see them do it."""
        is_unseen = len(self.setup.people) > 1 and self.players[news.details["seat"]] == "phone"
        return [Told({}, news)] if is_unseen else []

    def _resign(self, seat: int, out_of_time: bool = False) -> Phrase | None:
        if self.turn is None or not self.has_begun:
            return phrase("refusal.over" if self.has_begun else "refusal.not_begun")
        self.timeline.resign(seat, out_of_time)
        self.pause = None
        self._undone = []
        self._jump(self.timeline.events(len(self.timeline))[-2:])
        return None

    def _jump(self, events: list[Event]) -> None:
        """Tell the clients of a position that no single move led to, and of any events that follow it."""
        self.score = None
        self._discard = None
        self._has_jumped = True
        self._hints.current = None
        for feed in self._feeds:
            feed.clear()
        self._publish(Change("jump", events))
        self._rewrite_log()
        self._changed()

    def _publish(self, change: Change) -> None:
        self.log.extend(describe_all(self.rules, change.events))
        for feed in self._feeds:
            feed.add(change)
        if outcome := next((event for event in change.events if isinstance(event, Outcome)), None):
            self._turns.bots.tell(outcome)

    def _rewrite_log(self) -> None:
        at = len(self.timeline)
        self.log.clear()
        self.log.extend(log_lines(self.timeline, range(max(0, at - LONGEST_LOG // 4), at + 1)))

    def _changed(self) -> None:
        self.revision += 1
        self._save()

    def _save(self) -> None:
        if self._autosaver and self.has_begun:
            self._saved = self.record
            if save := self.mode.make_save(self._saved):
                self._autosaver.save(save)
