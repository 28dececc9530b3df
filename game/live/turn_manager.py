"""The turn manager: it calls the rules, runs the clocks, and decides when a bot or the clock moves."""

from typing import NamedTuple

from game.bots.pool import STAND_IN, BotPool
from game.core.rules import DECLINE_CUT, Move, View, cuts, is_cut
from game.household.ratings import bot_ratings
from game.live.mode import Mode, reveals
from game.live.tempo import HURRIED_LOSS, Tempo
from game.records.record import Record, Substitute
from game.records.setup import PEOPLE, GameSetup, Player
from game.registry import LEVELS

HARD_SECONDS = 0.1
"""The longest that Hard needs for a move."""
AUTOMATIC_DELAY = 0.4
"""The seconds before a move that makes itself, at normal speed."""
CUT_SECONDS = 4.0
"""A person who hasn't cut after this long declines, whatever the speed. No clock runs meanwhile."""


def bot_sides(setup: GameSetup) -> int:
    """Count the sides of bots that a person waits for in each round. It is at least 1, and only 1 if nobody waits."""
    people = set(setup.people)
    return max(1, len([side for side in setup.sides if people and people.isdisjoint(side)]))


def is_automatic(setup: GameSetup, view: View) -> bool:
    """Say whether the view's move makes itself. None does beside scripted seats, whose mode counts on every move."""
    return not setup.seats_of("scripted") and setup.gestures.is_automatic(view)


def tempo_of(setup: GameSetup, seat: int) -> Tempo:
    """Return how a bot in that seat spends its time on the sudden clock."""
    is_partner = not set(setup.side_of(seat)).isdisjoint(setup.people)
    return Tempo(setup.rules.sudden_clock(setup.options), f"tempo/{setup.seed}/{seat}", is_partner)


def hurried_strength(setup: GameSetup, seat: int) -> int:
    """Return the strength of a bot that is short of time, or 0 if it plays as it always does."""
    bot = setup.seats[seat]
    usual = bot.strength or next((mu for level, mu in bot_ratings(setup.game).items() if level == bot.player), 0)
    return setup.rules.dial.nearest(usual - HURRIED_LOSS) if usual and setup.rules.dial else 0


class DueMove(NamedTuple):
    """A move, and what made it if not the seat's own player."""

    move: Move
    substitute: Substitute | None = None


class _BotsTime(NamedTuple):
    """What a bot had on the sudden clock as its move began, and what the move costs it."""

    left: float
    seconds: float


class TurnManager:
    """Keeps the timeline, the clocks and the bots in step with each other."""

    def __init__(self, record: Record, mode: Mode) -> None:
        """Begin where the record ends. Raises `BadInput` if one of its moves is illegal."""
        self.timeline = mode.make_timeline(record)
        self._setup = record.setup
        self._mode = mode
        self._sides = bot_sides(record.setup)
        """The bots share one delay, and Experts one thinking time, so that a round doesn't grow with every seat."""
        self._delay = record.setup.delay_ms / 1000 / self._sides
        self.players: list[Player] = [seat.player for seat in record.setup.seats]
        """Who is to play each seat, which for a person's seat can change."""
        self.bots = BotPool(record.setup, starts_worker=mode.bot_move is None and not record.setup.race)
        self.clocks = mode.make_clocks(record, self._turns_ended())
        self._moves_this_turn = 0
        self._due: DueMove | None = None
        self._waited = 0.0
        """The time for which the table has been settled in this position, at the speed of the bots' delays."""
        self._thought = 0.0
        self._thinking_time = 0.0
        self._bots_time: _BotsTime | None = None
        self._await_move()

    @property
    def turn(self) -> int | None:
        return self.timeline.turn(len(self.timeline))

    @property
    def cut_seconds_left(self) -> float | None:
        """How long the person to play still has to cut, or `None` if no person is being asked to."""
        is_asked = self.turn is not None and self.players[self.turn] in PEOPLE and self._cuts
        return max(0.0, CUT_SECONDS - self._waited) if is_asked and not self._repeated_cut() else None

    @property
    def has_flag_fallen(self) -> bool:
        """Whether the seat to play has run out of time on the sudden clock."""
        clocks = self.clocks
        return bool(clocks and clocks.control.is_sudden and self.turn is not None and clocks.has_run_out(self.turn))

    @property
    def left_ms(self) -> tuple[int, ...]:
        """The clocks as they are saved. A bot begins its move again when the game is reopened, so it has yet to pay."""
        left = list(self.clocks.left_ms if self.clocks else ())
        if self._bots_time and self.turn is not None:
            left[self.turn] = round(1000 * self._bots_time.left)
        return tuple(left)

    def view(self, seat: int | None) -> View:
        return self.timeline.view(len(self.timeline), seat)

    def make(self, move: Move, substitute: Substitute | None = None) -> None:
        """Make a legal move for the seat to play."""
        seat = self.turn
        assert seat is not None
        self.timeline.make(move, substitute)
        self._moves_this_turn += 1
        if self.timeline.begins_turn(len(self.timeline)):
            self._moves_this_turn = 0
            if self.clocks and not is_cut(move):
                self.clocks.end_turn(seat)
        self._await_move(move)

    def rewind(self, to: int) -> list[DueMove]:
        """Go back to a position, and return the moves that were taken back. Time that was used stays used."""
        timeline = self.timeline
        undone = [DueMove(timeline.moves[at], timeline.made_by.get(at)) for at in range(to, len(timeline))]
        timeline.rewind(to)
        if self.clocks:
            for seat, turns in enumerate(self._turns_ended()):
                self.clocks.go_to_turn(seat, turns)
        self._moves_this_turn = 0
        self._await_move()
        return undone

    def has_time_at(self, seat: int, at: int, less: float = 0) -> bool:
        """Say whether a seat would have any time left, `less` some seconds, if the game went back to that position."""
        return not self.clocks or self.clocks.left_in_turn(seat, self.timeline.turns_ended(seat, at)) > less

    def reseat(self, seat: int, player: Player) -> None:
        self.players[seat] = player
        if seat == self.turn:
            self._await_move()

    def update(self, dt: float, is_settled: bool, speed: float, runs_clock: bool) -> DueMove | None:
        """Let time pass, and return a bot's, the clock's or an automatic move once it is due.

        A bot thinks while cards are moving. Its delay and the clocks run only while the table `is_settled`.
        """
        if (seat := self.turn) is None:
            return None
        if self._cuts:
            self._waited += dt if is_settled and runs_clock else 0
            return DueMove(self._repeated_cut() or DECLINE_CUT) if is_settled and not self.cut_seconds_left else None
        if self._is_automatic:
            self._waited += dt * speed if is_settled else 0
            return DueMove(self._view.legal[0]) if is_settled and self._waited >= AUTOMATIC_DELAY else None
        player = self._mode.bot_level(seat, self.players[seat])
        self._thought += dt
        if player not in (*PEOPLE, "scripted") and self._due is None:
            choose = self._mode.bot_move
            move = choose(self._view) if choose else self.bots.poll(player, self._view, self._thinking_time)
            self._due = None if move is None else DueMove(move, self._substitute(seat))
        if not is_settled:
            return None
        delay = 0 if player in PEOPLE else self._mode.bot_delay(seat, self._delay / (1 + self._moves_this_turn))
        delay = self._bots_time.seconds if self._bots_time else delay
        # A bot is charged its delay as at normal speed, so that hurrying it saves it no time.
        delayed = min(dt * speed, max(0, delay - self._waited))
        self._waited += dt * speed
        if self.clocks and self._bots_time:  # It pays for its delay alone, so a slow computer never loses it the game.
            self.clocks.run(seat, delayed)
        elif self.clocks and runs_clock:
            self.clocks.run(seat, dt + delayed - delayed / speed)
            if self.clocks.has_run_out(seat) and self._due is None and not self.clocks.control.is_sudden:
                self._due = DueMove(self._setup.rules.timeout_move(self._view), "clock")
                if player not in PEOPLE:
                    self.bots.time_out(seat, player)
        return self._due if self._waited >= delay and self._has_thought_enough(self._thinks_as(player)) else None

    def _repeated_cut(self) -> Move | None:
        """Return the cut that the set-up gives for this deal, if it gives one."""
        number = len([move for move in self.timeline.moves if is_cut(move)]) if self._setup.cuts else 0
        return next((cut for cut in self._setup.cuts[number : number + 1] if cut in self._cuts), None)

    def _substitute(self, seat: int) -> Substitute | None:
        if seat in self.bots.stand_ins:
            return STAND_IN
        return next((level for level in LEVELS if level == self.players[seat] != self._setup.seats[seat].player), None)

    def _turns_ended(self) -> list[int]:
        return [self.timeline.turns_ended(seat, len(self.timeline)) for seat in range(len(self.players))]

    def _await_move(self, made: Move | None = None) -> None:
        self.bots.cancel(made)
        self._view = self.view(self.turn)
        self._cuts = cuts(self._view)
        self._is_automatic = is_automatic(self._setup, self._view)
        self._due = None
        self._waited = 0.0
        self._thought = 0.0
        self._thinking_time = self._setup.think_ms / 1000
        self._bots_time = None
        if (seat := self.turn) is None:
            return
        if self.clocks and self.clocks.control.is_sudden and self.players[seat] in LEVELS:
            self._plan_bots_time(seat, self.clocks.left[seat])
        if self._thinks_as(self.players[seat]) == "expert":  # An outside bot is owed its whole time.
            self._thinking_time /= self._sides
        if self.clocks:
            self._thinking_time = min(self._thinking_time, self.clocks.thinking_time(seat))

    def _plan_bots_time(self, seat: int, left: float) -> None:
        """Decide how long a bot takes over its move on the sudden clock, and how well it plays."""
        tempo = tempo_of(self._setup, seat)
        at = len(self.timeline)
        self._bots_time = _BotsTime(left, tempo.seconds(at, self.timeline.begins_turn(at), left))
        self._thinking_time = min(self._thinking_time, self._bots_time.seconds)
        usual = self._setup.seats[seat].strength
        self.bots.strengths[seat] = hurried_strength(self._setup, seat) if tempo.is_short(left) else usual

    def _thinks_as(self, player: Player) -> Player:
        """Return the level whose thinking time the player needs for this move."""
        dial = self._setup.rules.dial
        if dial and self.turn is not None and (strength := self.bots.strengths[self.turn]):
            return "expert" if dial.experts_share(strength) else "hard"
        return player

    def _needs_new_plan(self) -> bool:
        """Say whether Expert must plan afresh, since its turn has just begun or its last move showed it a card."""
        seat = self.turn
        return not self._moves_this_turn or seat is None or reveals(self.timeline, len(self.timeline) - 1, seat)

    def _has_thought_enough(self, player: Player) -> bool:
        # A forced card takes as long as a hard choice, or the bot's speed would show what it holds.
        if player == "expert":
            return self._thought >= 1.1 * self._thinking_time or not self._needs_new_plan()
        return player != "hard" or self._thought >= HARD_SECONDS
