"""Teaches Spite & Malice's two networks the worth of a position, by self-play from random weights."""

import time
from pathlib import Path
from typing import NamedTuple

import numpy as np

from game.spite.bots.features import ALL, BASIC, COLUMNS
from game.spite.bots.network import EXPERT_WEIGHTS, HARD_WEIGHTS, Network, load
from tools.train.spite_games import SelfPlay
from tools.train.spite_learning import Learner


class Course(NamedTuple):
    sizes: tuple[int, ...]
    """Of the inputs and the hidden layers."""
    memory: int
    """How many of the latest positions are learned from; early on, only the later half of them all."""
    steadiness: int
    """How many steps the weights that play are averaged over."""


# A network that starts from nothing must forget quickly. One with a tutor gains more from calm.
HARD, EXPERT = Course((BASIC, 80, 32), 60_000, 50), Course((ALL, 128, 32), 800_000, 250)
HARDS_SHARE = 0.25
"""Of the time."""
TUTORED = 0.1
"""The share of its time for which Expert's network learns from Hard's games, before it plays its own."""
BATCH = 2048
REPEATS = 2
"""How often a position is learned from, on average."""
FIRST_RATE = 3e-3
REPORTS = 20


def train(minutes: float, seed: int) -> None:
    teach(HARD, HARDS_SHARE * minutes, seed, HARD_WEIGHTS)
    teach(EXPERT, (1 - HARDS_SHARE) * minutes, seed, EXPERT_WEIGHTS, load(HARD_WEIGHTS))


def teach(course: Course, minutes: float, seed: int, path: Path, tutor: Network | None = None) -> None:
    """Writes the weights at every report, and at the end."""
    rng = np.random.default_rng(seed)
    learner = Learner(course.sizes, course.steadiness, rng)
    games = SelfPlay(seed)
    positions, worths = np.zeros((course.memory, COLUMNS), np.int64), np.zeros(course.memory, np.float32)
    began, seen, learned, reported, progress = time.monotonic(), 0, 0, 0, 0.0
    while progress < 1:
        lessons = games.advance(tutor if tutor and progress < TUTORED else learner.steady)
        places = np.arange(seen, seen := seen + len(lessons[0])) % course.memory
        positions[places], worths[places] = lessons
        while learned < seen * REPEATS:
            chosen = (seen - 1 - rng.integers(min(1 + seen // 2, course.memory), size=BATCH)) % course.memory
            learner.learn(positions[chosen], worths[chosen], FIRST_RATE * (1 - progress))
            learned += BATCH
        progress = (time.monotonic() - began) / (60 * minutes)
        if progress * REPORTS >= reported + 1:
            reported = int(progress * REPORTS)
            learner.steady._replace(keeping=games.keeping()).save(path)
            print(f"{path.stem} {min(progress, 1):4.0%}: {games.report()}, error {learner.error:.3f}", flush=True)
