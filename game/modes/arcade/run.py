"""A run in progress. The table, a saved record and a simulated player all move it on in the same way."""

from dataclasses import replace
from typing import Any, Literal

from game.core.errors import BadInput, quoted
from game.core.events import Outcome
from game.core.rules import IllegalMove, Move
from game.household.runs import RoundRecord, RunRecord
from game.modes.arcade.rules import PLAYER, Round, arcade_rules
from game.modes.arcade.scoring import Award, Standing
from game.modes.arcade.treats import offer
from game.records.record import Record, now
from game.records.setup import Player, Seat
from game.records.timeline import Timeline
from game.registry import LEVELS

HURRY_SECONDS = 3.0
"""A rival with less than this on its clock plays a level lower, and takes `HURRIED_DELAY` of its usual time."""
HURRIED_DELAY = 0.5
SHORTEST_DELAY = 0.2

Ending = Literal["time", "lives", "given_up"]


class Run:
    """Follows a run's moves and times, and works out the standing and the bots' clocks from them alone."""

    def __init__(self, record: RunRecord) -> None:
        """Replay a record. Raises `BadInput` if it holds something that could not have happened."""
        self._opened = record
        self.seed = record.seed
        self.rules = arcade_rules(record.game)
        self.standing = Standing(self.rules)
        self.assisted = record.assisted
        self._has_given_up = False
        self._rounds: list[RoundRecord] = []
        self._thinking_ms = 0.0
        self._clocks: dict[int, float] = {}
        self._moves_this_turn = 0
        self.closing_awards: list[Award] = []
        """What the round's result earned or cost, once it has one."""
        self.begin_round()
        for number, played in enumerate(record.rounds, 1):
            self._replay(played, is_last=number == len(record.rounds))
        self.think(record.thinking_ms / 1000)
        self._has_given_up = record.given_up

    @property
    def record(self) -> RunRecord:
        return replace(
            self._opened,
            rounds=tuple(self._rounds),
            thinking_ms=round(self._thinking_ms),
            given_up=self._has_given_up,
            assisted=self.assisted,
            score=self.standing.score,
            is_over=bool(self.ending),
            saved=now(),
        )

    @property
    def turn(self) -> int | None:
        """The seat to play, or `None` between rounds and once the run is over."""
        return None if self.ending else self.timeline.turn(len(self.timeline))

    @property
    def outcome(self) -> Outcome | None:
        """How the round ended, once it has."""
        return self.timeline.outcome

    @property
    def thinking(self) -> float:
        """The seconds that the player has used on the move that they have yet to make."""
        return round(self._thinking_ms) / 1000

    @property
    def ending(self) -> Ending | None:
        if self._has_given_up:
            return "given_up"
        if not self.standing.lives:
            return "lives"
        return None if self.seconds_left(PLAYER) else "time"

    @property
    def offer(self) -> tuple[str, ...]:
        """The treats to choose from, between rounds."""
        if self.ending or not self.timeline.outcome:
            return ()
        standing = self.standing
        return offer(self.seed, self.round.number, standing.treats, standing.lives, standing.seconds)

    @property
    def next_round(self) -> Round:
        """The round that follows the ones so far. No treat changes it, so it can be announced beforehand."""
        opened = self._opened
        player = Seat("human", opened.name, profile=opened.profile)
        return self.rules.round(self.seed, len(self._rounds) + 1, self.standing.wins, player)

    def seconds_left(self, seat: int) -> float:
        """Return what a seat's clock reads. While the player thinks, the bank drains and the rivals' clocks fill."""
        if seat == PLAYER:
            return max(0.0, self.standing.seconds - self.thinking * self.standing.factor("drain"))
        return min(self.full_clock, self._clocks.get(seat, self.full_clock) + self.thinking * self.rules.refill)

    def is_hurried(self, seat: int) -> bool:
        return seat in self._clocks and self.seconds_left(seat) < HURRY_SECONDS

    def bot_level(self, seat: int) -> Player:
        """Return the level that a bot plays its next move at."""
        level = self.round.setup.seats[seat].player
        return LEVELS[LEVELS.index(level) - 1] if self.is_hurried(seat) else level

    def bot_delay(self, seat: int) -> float:
        """Return the seconds that a bot's next move takes from its clock. They never depend on its cards."""
        delay = self.round.stage.delay / (1 + self._moves_this_turn)
        return max(SHORTEST_DELAY, delay * HURRIED_DELAY if self.is_hurried(seat) else delay)

    def think(self, seconds: float) -> None:
        """Let the player's time pass."""
        self._thinking_ms += 1000 * seconds

    def take_hint(self) -> bool:
        """Use up a hint, unless one was already taken for this move, and say whether there is one."""
        hints = self._rounds[-1].hints
        if len(self.timeline) in hints:
            return True
        if self.standing.hints <= 0:
            return False
        self.standing.hints -= 1
        self._note(hints=(*hints, len(self.timeline)))
        return True

    def play(self, move: Move) -> list[Award]:
        """Make a move for the seat to play, and return what it earns or costs. Raises `IllegalMove` if it may not."""
        self.timeline.make(move)
        return self.score_move()

    def score_move(self) -> list[Award]:
        """Take account of the move that has just been made on the timeline, and return what it earns or costs."""
        at = len(self.timeline) - 1
        seat = self.timeline.turn(at)
        assert seat is not None
        is_automatic = seat == PLAYER and self.round.setup.gestures.is_automatic(self.timeline.view(at, seat))
        self._note(moves=tuple(self.timeline.moves))
        awards = []
        if seat == PLAYER:
            self._note(times_ms=(*self._rounds[-1].times_ms, round(self._thinking_ms)))
            self._clocks = {rival: self.seconds_left(rival) for rival in self._clocks}
            awards = [] if is_automatic else self.standing.spend(self.thinking)
            self._thinking_ms = 0
        elif seat in self._clocks:
            self._clocks[seat] = max(0.0, self._clocks[seat] - self.bot_delay(seat))
        self._moves_this_turn = 0 if self.timeline.begins_turn(len(self.timeline)) else self._moves_this_turn + 1
        awards += self._rewards()
        if outcome := self.timeline.outcome:
            self.closing_awards = self._settle(outcome)
        return awards

    def choose(self, treat: str) -> None:
        """Take one of the treats on offer, and begin the next round."""
        if treat not in self.offer:
            raise BadInput(f"after round {self.round.number}, {quoted(treat)} was not on offer")
        self._note(treat=treat)
        self.standing.take(treat)
        self.begin_round()

    def give_up(self) -> None:
        """End the run, unless it has ended already."""
        self._has_given_up |= not self.ending

    def begin_round(self) -> None:
        """Deal the next round, and fill the rivals' clocks."""
        self.round = self.next_round
        self._rounds.append(RoundRecord())
        self.timeline = Timeline(Record(self.round.setup))
        """A table plays the round on this, and so does a simulated player."""
        self.score_before_round = self.standing.score
        self.closing_awards = []
        self.rivals = [seat for side in self.round.setup.sides if PLAYER not in side for seat in side]
        self.full_clock = self.round.stage.clock * self.standing.factor("rival_clock")
        self._clocks = dict.fromkeys(self.rivals, self.full_clock)
        self._moves_this_turn = 0

    def _note(self, **changes: Any) -> None:
        self._rounds[-1] = replace(self._rounds[-1], **changes)

    def _rewards(self) -> list[Award]:
        awards = []
        was_hinted = len(self.timeline) - 1 in self._rounds[-1].hints
        for highlight in self.timeline.highlights(len(self.timeline), PLAYER):
            by = {"rival"} if highlight.seat in self.rivals else {"side"}
            if highlight.seat == PLAYER:
                by.add("player")
            for reward in self.rules.rewards:
                is_excused = was_hinted and reward.by == "player" and reward.steps < 0  # It may be Expert's own move.
                if (
                    reward.kind == highlight.kind
                    and reward.by in by
                    and highlight.size >= reward.least
                    and not is_excused
                ):
                    awards.append(self.standing.reward(reward, highlight, self.round.stage))
        return [award for award in awards if award.points or award.seconds or award.steps]

    def _settle(self, outcome: Outcome) -> list[Award]:
        if PLAYER in outcome.winners:
            best, second, *_ = sorted(outcome.score, reverse=True)
            feats = (*outcome.honours, *([] if second else ["shutout"]))
            return self.standing.win(best - second, feats, self.round.stage)
        return [self.standing.lose()] if outcome.winners else []

    def _replay_hint(self, played: RoundRecord) -> None:
        if len(self.timeline) in played.hints and not self.take_hint():
            raise BadInput(f"round {self.round.number} has more hints than the player had")

    def _replay(self, played: RoundRecord, is_last: bool) -> None:
        times = iter(played.times_ms)
        for number, move in enumerate(played.moves, 1):
            place = f"round {self.round.number}, move {number}"
            if self.turn == PLAYER:
                if (time := next(times, None)) is None:
                    raise BadInput(f"{place} has no time")
                self.think(time / 1000)
            self._replay_hint(played)
            if self.turn is None:
                raise BadInput(f"{place} comes after the end")
            try:
                self.play(move)
            except IllegalMove:
                raise BadInput(f"{place}, {quoted(move)}, is illegal") from None
        self._replay_hint(played)
        if not is_last:
            self.choose(played.treat)
