"""Arcade runs played by a bot in the person's seat, on simulated time, for the benchmark, pictures and tests."""

from functools import lru_cache
from random import Random
from typing import Any, NamedTuple

from game.core.rules import Budget, Move
from game.household.runs import RunRecord
from game.modes.arcade.rules import PLAYER
from game.modes.arcade.run import Run
from game.records.setup import UNNAMED_FIRST_PLAYER
from game.registry import GAMES, advise

EXPERT_WORK = Budget(rounds=1)
SPREAD = 0.5
"""The time of a decision is log-normal, with this deviation."""
HINT_CHANCE = 0.2
"""A player who has a hint uses it on this share of decisions."""


class SimulatedPlayer(NamedTuple):
    """Plays as a level does, takes so many seconds a move on average, and picks treats at random."""

    level: str
    seconds: float

    def __str__(self) -> str:
        return f"{self.level} at {self.seconds:g} s" if self.seconds < 1000 else "idle"

    def play(self, game: str, seed: int, rounds: int | None = None) -> Run:
        """Play a new run to its end, or until so many rounds are over."""
        run = Run(RunRecord(game, UNNAMED_FIRST_PLAYER, seed=seed))
        self.play_on(run, rounds)
        return run

    def play_on(self, run: Run, rounds: int | None = None) -> None:
        while not run.ending:
            rng = Random(f"{run.round.setup.seed}/{len(run.timeline)}")
            if run.turn is not None:
                self._play_round(run, rng)
            elif run.round.number == rounds:
                return
            else:
                run.choose(rng.choice(run.offer))

    def _play_round(self, run: Run, rng: Random) -> None:
        setup = run.round.setup
        while (seat := run.turn) is not None:
            view: Any = run.timeline.view(len(run.timeline), seat)
            level: str = self.level if seat == PLAYER else run.bot_level(seat)
            if seat == PLAYER and not setup.gestures.is_automatic(view):
                run.think(self.seconds * rng.lognormvariate(-(SPREAD**2) / 2, SPREAD))
                if run.ending:
                    return
                if rng.random() < HINT_CHANCE and len(view.legal) > 1 and level != "random" and run.take_hint():
                    level = "expert"
            run.play(_move(setup.game, level, setup.seats[seat].character, view, setup.seed + len(run.timeline)))


@lru_cache(maxsize=400_000)
def _move(game: str, level: str, character: Any, view: Any, seed: int) -> Move:
    return advise(GAMES[game], level, view, Random(seed), EXPERT_WORK, character).move
