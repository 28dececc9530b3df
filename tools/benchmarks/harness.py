"""What the benchmarks share: the shape of a section, the loop that plays a game, intervals and tables."""

import argparse
import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from statistics import fmean, quantiles, stdev
from typing import Any, NamedTuple

from game.bots.standings import Z_95, wilson
from game.core.events import Event
from game.core.rules import AnyGame, Move
from game.records.record import Record
from game.records.setup import GameSetup

SIZE = (1920, 1080)
"""Frames are timed in a window of this size."""
FRAME_MS = 1000 / 60


class Section(NamedTuple):
    """Describes one section of docs/measurements.md. It is named after the module that holds it as `SECTION`."""

    title: str
    method: str
    """Says in Markdown what is measured, and against what. A flag's name in braces stands for its value."""
    measure: Callable[[argparse.Namespace], Iterable[str]]
    """Yields the figures as Markdown, a paragraph or a table at a time."""
    add_flags: Callable[[argparse.ArgumentParser], object] = lambda parser: None
    """Every flag has a default, which is what the page is measured with."""
    is_long: bool = False
    """Whether it takes over a few minutes. If so, it is measured only when it is named."""

    def parse(self, flags: Sequence[str] | None = None, command: str | None = None) -> argparse.Namespace:
        parser = argparse.ArgumentParser(command, description=self.title)
        self.add_flags(parser)
        return parser.parse_args(flags)

    def main(self) -> None:
        """Print the figures for the command line's flags, and leave the page as it is."""
        for block in self.measure(self.parse()):
            print(block, end="\n\n", flush=True)


def positive(text: str) -> int:
    """Read a flag that counts something."""
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f"must be a whole number of at least 1, not {text!r}")
    return int(text)


class Step(NamedTuple):
    """Holds one move of a game, with the states on either side of it."""

    before: Any
    view: Any
    """What the mover saw."""
    move: Move
    events: Sequence[Event]
    after: Any


def play(game: AnyGame, state: Any, choose: Callable[[Any], Move]) -> Iterator[Step]:
    """Play from a state to the end of the game. `choose` gets the view of each seat whose turn it is."""
    while state.turn is not None:
        view = game.view(state, state.turn)
        move = choose(view)
        after, events = game.apply(state, move)
        yield Step(state, view, move, events, after)
        state = after


def recorded(setup: GameSetup, choose: Callable[[Any], Move]) -> Record:
    """Play a set-up that has no prepared start to its end, and return its record."""
    state, _ = setup.rules.start(len(setup.seats), setup.options, setup.seed)
    return Record(setup, tuple(step.move for step in play(setup.rules, state, choose)))


def margin_of_error(samples: Sequence[float]) -> float:
    """Return half the width of the 95% interval for the mean of independent samples. One sample gives infinity."""
    return Z_95 * stdev(samples) / math.sqrt(len(samples)) if len(samples) > 1 else math.inf


def mean_with_interval(samples: Sequence[float], spec: str = "+.2f") -> str:
    """Return, for example, `+0.67 ± 0.16`."""
    return f"{fmean(samples):{spec}} ± {margin_of_error(samples):{spec.lstrip('+')}}" if samples else "none"


def share_with_interval(count: int, total: int) -> str:
    """Return, for example, `82.0% (77.9 to 85.5)`, with Wilson's 95% interval."""
    if not total:
        return "none"
    low, high = wilson(count, total)
    return f"{count / total:.1%} ({100 * low:.1f} to {100 * high:.1f})"


def percentile(samples: Sequence[float], percent: int) -> float:
    """Return the value that so many in a hundred of the samples are within."""
    return quantiles(samples, n=100, method="inclusive")[percent - 1] if len(samples) > 1 else samples[0]


def table(headings: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    """Lay rows out as a Markdown table."""
    lines = ["| " + " | ".join(map(str, row)) + " |" for row in (headings, *rows)]
    return "\n".join([lines[0], "|" + "---|" * len(headings), *lines[1:]])
