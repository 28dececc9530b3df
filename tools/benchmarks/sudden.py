"""Counts the games that a fallen flag decides, by running the turn manager on simulated time."""

import argparse
from collections import Counter
from collections.abc import Iterator
from contextlib import closing
from random import Random
from statistics import fmean

from game.core.rules import Move, View
from game.live.mode import Mode
from game.live.turn_manager import TurnManager
from game.records.record import Record
from game.records.setup import GameSetup
from game.registry import GAMES, advise
from tools.benchmarks.harness import Section, positive, share_with_interval, table

LEVEL = "medium"
_PACES = (2.0, 2.25, 2.5, 3.0)
_A_LONG_TIME = 1000


class Person:
    """Stands for a player's use of time. It shares no figure with the bots'."""

    def __init__(self, pace: float, rng: Random) -> None:
        self._pace = pace * rng.lognormvariate(0, 0.18)
        self._rng = rng

    def seconds(self, setup: GameSetup, begins_turn: bool, share_left: float) -> float:
        has_long_turns = setup.game == "spite"
        weight = (1.55 if begins_turn else 0.78) if has_long_turns else 1
        return self._pace * weight * self._rng.lognormvariate(-0.125, 0.5) * (0.65 if share_left < 0.25 else 1)


class _TimedGame(Mode):
    """Has every seat think in this process, at the strength that the turn manager gives it."""

    def __init__(self, setup: GameSetup) -> None:
        self._setup = setup
        self._rng = Random(setup.seed)
        self.bot_move = self._choose
        self._turns = TurnManager(Record(setup), self)

    def _choose(self, view: View) -> Move:
        assert view.seat is not None
        return advise(self._setup.rules, LEVEL, view, self._rng, strength=self._turns.bots.strengths[view.seat]).move

    def play(self, pace: float) -> tuple[int | None, float]:
        """Return the seat whose flag fell, if one did, and the seconds that all the clocks ran for."""
        turns = self._turns
        assert turns.clocks
        person = Person(pace, self._rng)
        used = 0.0
        with closing(turns.bots):
            while (seat := turns.turn) is not None:
                seconds: float = _A_LONG_TIME
                if seat in self._setup.people:
                    begins_turn = turns.timeline.begins_turn(len(turns.timeline))
                    seconds = person.seconds(self._setup, begins_turn, turns.clocks.share_left(seat))
                before = turns.clocks.left[seat]
                due = turns.update(seconds, is_settled=True, speed=1, runs_clock=True)
                used += before - turns.clocks.left[seat]
                if turns.has_flag_fallen:
                    return seat, used
                turns.make(due.move if due else self._choose(turns.view(seat)))
        return None, used


def _row(game: str, pace: float, games: int) -> tuple[object, ...]:
    """Return the figures for a person of that pace in the first seat, or with 0 for a bot there."""
    players = ["human" if pace else LEVEL, *[LEVEL] * (GAMES[game].seat_counts[0] - 1)]
    flags: Counter[bool] = Counter()
    lengths = []
    for seed in range(games):
        setup = GameSetup.of(game, players, seed=seed, clock="sudden")
        seat, seconds = _TimedGame(setup).play(pace)
        lengths.append(seconds / 60)
        flags.update([] if seat is None else [seat in setup.sides[0]])
    first = f"a person at {pace} s a move" if pace else "a bot"
    shares = (f"{flags[is_first] / games:.0%}" for is_first in (True, False))
    return game.title(), first, *shares, share_with_interval(flags.total(), games), f"{fmean(lengths):.1f}"


def _measure(args: argparse.Namespace) -> Iterator[str]:
    rows = [_row(game, pace, args.games) for game in ("spite", "malilla") for pace in (0, *args.paces)]
    yield table(("Game", "First seat", "Its side's flag", "The rivals' flag", "Decided on time", "Minutes"), rows)


def _add_flags(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--games", type=positive, default=200, help="games for each row")
    parser.add_argument("--paces", type=float, nargs="+", default=_PACES, help="a person's usual seconds a move")


SECTION = Section(
    "The sudden clock",
    "Each row is {games} games with the standard rules, in which every seat plays as Medium does. The bots spend their "
    "time, and hurry, as they do at the table. A flag should decide from a tenth to a third of them, on both sides. "
    "The baseline has a bot in the first seat. The person is a model, and no real one: their pace varies by a "
    "fifth from game to game and by half from move to move, they take twice as long to begin a turn of Spite & Malice "
    "as to go on with it, and they move a third faster in the last quarter of their bank. The minutes leave out the "
    "time in which cards move.",
    _measure,
    _add_flags,
)

if __name__ == "__main__":
    SECTION.main()
