"""Measures Scramble on simulated time: its levels, its handicaps, and how long a race takes."""

import argparse
from collections.abc import Iterator, Sequence
from itertools import pairwise
from random import Random
from statistics import fmean
from typing import NamedTuple

from game.bots.race import Race
from game.core.racing import SERIES_WINS, RacingStyle
from game.modes.scramble.series import next_race
from game.records.record import Record
from game.records.setup import GameSetup
from game.records.timeline import Timeline
from game.registry import LEVELS, RACES
from tools.benchmarks.harness import Section, percentile, positive, share_with_interval, table

STYLES = RACES["spite"].styles
SETTLING_RACES = 5
RACES_AN_EVENING = 15


class Raced(NamedTuple):
    """One finished race, in which the first style had seat `first`."""

    timeline: Timeline
    first: int
    seconds: float
    beaten: int

    @property
    def is_won(self) -> bool:
        return bool(self.timeline.outcome and self.first in self.timeline.outcome.winners)


def sensible(seconds: float) -> RacingStyle:
    """Return a player who follows the usual advice, at that pace."""
    return STYLES["medium"]._replace(seconds=seconds)


def new_race(seats: int, seed: int) -> GameSetup:
    return GameSetup.of("spite", ["medium"] * seats, seed=seed).as_race()


def race(setup: GameSetup, styles: Sequence[RacingStyle], first: int) -> Raced:
    timeline = Timeline(Record(setup))
    running = Race(timeline, rng=Random(f"{setup.seed}/{first}"))
    happenings = running.run({(first + i) % len(styles): style for i, style in enumerate(styles)})
    beaten = len([each for each in happenings if each.seat is not None and not each.move])
    return Raced(timeline, first, running.ms / 1000, beaten)


def level_races(styles: Sequence[RacingStyle], count: int) -> list[Raced]:
    """Play races with no handicap. Each deal is played from every seat."""
    seats = len(styles)
    return [race(new_race(seats, number // seats), styles, number % seats) for number in range(count)]


def settled_races(styles: Sequence[RacingStyle], count: int) -> list[Raced]:
    """Play evenings in which each race hands its handicaps to the next, and keep the races after the first few."""
    kept: list[Raced] = []
    while len(kept) < count:
        first = len(kept) // (RACES_AN_EVENING - SETTLING_RACES) % len(styles)
        setup = new_race(len(styles), 0)
        seeds = Random(f"evening/{len(kept)}")
        for number in range(RACES_AN_EVENING):
            raced = race(setup.with_numbered_deal(seeds.getrandbits(40)), styles, first)
            timeline = raced.timeline
            assert timeline.outcome
            setup = next_race(timeline.setup, timeline.outcome, timeline.view(len(timeline), None))
            kept += [raced] if number >= SETTLING_RACES else []
    return kept[:count]


def _won(races: Sequence[Raced]) -> str:
    return share_with_interval(len([each for each in races if each.is_won]), len(races))


def _length(races: Sequence[Raced], percent: int = 50) -> str:
    minutes, seconds = divmod(round(percentile([each.seconds for each in races], percent)), 60)
    return f"{minutes}:{seconds:02}"


def _mean_piles(races: Sequence[Raced]) -> str:
    piles = [(each.timeline.setup.race.piles, each.first) for each in races if each.timeline.setup.race]
    return " and ".join(f"{fmean(sizes[(first + i) % 2] for sizes, first in piles):.1f}" for i in range(2))


def measure(args: argparse.Namespace) -> Iterator[str]:
    def named(level: str) -> str:
        return f"{level.title()}, {STYLES[level].seconds} s a move"

    pairs = [(named(high), STYLES[high], named(low), STYLES[low]) for low, high in pairwise(LEVELS)]
    pairs.append(("Sensible, 5 s a move", sensible(5), named("easy"), STYLES["easy"]))
    rows = []
    for name, style, rivals_name, rival in pairs:
        races = level_races([style, rival], args.races)
        rows.append([name, rivals_name, _won(races), _length(races)])
    yield table(["Player", "Against", "Wins", "Median length"], rows)

    rows = []
    for slow in (3, 5):
        styles = [sensible(slow), sensible(2)]
        level, settled = level_races(styles, args.races // 2), settled_races(styles, args.races)
        rows.append([f"{slow} s against 2 s", _won(level), _won(settled), _mean_piles(settled), _length(settled)])
    yield table(["Pace", "Wins with no handicap", "Wins once settled", "Mean piles then", "Median length"], rows)

    rows = []
    for seats in RACES["spite"].seat_counts:
        races = level_races([sensible(2)] * seats, args.races // 4)
        beaten = sum(each.beaten for each in races)
        presses = beaten + sum(len(each.timeline) for each in races)
        timed_out = len([each for each in races if 1000 * each.seconds >= RACES["spite"].limit_ms])
        lengths = (_length(races, percent) for percent in (10, 50, 90))
        rows.append([str(seats), *lengths, f"{beaten / presses:.1%}", f"{timed_out} of {len(races)}"])
    headings = [
        "Seats, at 2 s a move",
        "A tenth are within",
        "Median",
        "Nine tenths",
        "Presses beaten",
        "Ran out of time",
    ]
    yield table(headings, rows)


SECTION = Section(
    "Scramble",
    f"""Races are played on simulated time, by the code that plays them at the table. A row has {{races}} races, the
column with no handicap half of that, and the last table a quarter. A sensible player is Medium's way of choosing, at
the pace given. No person's play has been measured.

The aims are that each level wins at least 65% against the one below, that Easy loses to a sensible player who takes 5 s
a move, and that 3 s a move wins at least 35% against 2 s once the handicaps have settled. For that, evenings of
{RACES_AN_EVENING} races are played in series of first to {SERIES_WINS}, and the first {SETTLING_RACES} races of each
are left out. Races of one evening depend on each other, so that column's interval is only a guide.""",
    measure,
    lambda parser: parser.add_argument("--races", type=positive, default=400, help="races in each row"),
)

if __name__ == "__main__":
    SECTION.main()
