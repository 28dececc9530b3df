"""The treats that a player chooses between rounds."""

from typing import NamedTuple

from game.core.cards import shuffled


class Treat(NamedTuple):
    """What a treat gives at once, and what it changes for the rest of the run."""

    seconds: float = 0
    lives: int = 0
    hints: int = 0
    lowest_multiplier: int = 0
    quick_seconds: float = 0
    points_per_second: int = 0
    """What each second in the bank adds to a win's points."""
    keeps_multiplier: bool = False
    """Whether a lost round leaves the multiplier as it is."""
    points: float = 1
    """This and the rest are factors."""
    win_points: float = 1
    steps: int = 1
    seconds_gained: float = 1
    drain: float = 1
    rival_clock: float = 1

    @property
    def lasts(self) -> bool:
        """Whether it changes the rest of the run. Such a treat can be had only once."""
        return self != Treat(self.seconds, self.lives, self.hints)


TREATS = {
    "cafe": Treat(seconds=60),
    "concha": Treat(seconds=-25, lives=1),
    "mazapan": Treat(seconds=30, hints=5),
    "salsa": Treat(points=1.5, drain=1.25),
    "habanero": Treat(lives=-1, points=2),
    "atole": Treat(drain=0.7),
    "tamales": Treat(seconds_gained=1.5),
    "churros": Treat(steps=2, drain=1.15),
    "flan": Treat(lowest_multiplier=1),
    "bunuelos": Treat(win_points=1.5),
    "elote": Treat(points_per_second=4),
    "jamaica": Treat(rival_clock=0.4),
    "arroz": Treat(seconds=20, keeps_multiplier=True),
    "cacahuates": Treat(quick_seconds=2),
}
ON_OFFER = 3


def offer(seed: int, number: int, taken: list[str], lives: int, seconds: float) -> tuple[str, ...]:
    """Return the treats to choose from after a round. None of them would end the run."""

    def is_available(name: str) -> bool:
        treat = TREATS[name]
        return not (treat.lasts and name in taken) and lives + treat.lives > 0 and seconds + 2 * treat.seconds > 0

    return tuple(filter(is_available, shuffled(TREATS, seed, number, ON_OFFER)))[:ON_OFFER]
