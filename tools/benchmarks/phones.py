"""Times a tap on one of six phones, until its card moves in a real 1080p window."""

import argparse
import io
import multiprocessing
import os
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, closing, redirect_stdout
from itertools import islice
from multiprocessing.connection import Connection
from random import Random
from statistics import fmean, median
from typing import NamedTuple

import scenes.app.launch  # noqa: F401  # Sets SDL up as the game does.
from game.core.rules import Move
from game.live.commands import MakeMove
from game.live.take_back import GRACE_SECONDS
from game.records.setup import GameSetup
from game.registry import advise
from scenes.phones.gestures import Gesture
from tools.benchmarks import harness
from tools.benchmarks.harness import FRAME_MS, SIZE, Section, percentile, play, positive
from tools.driver import Driver
from tools.phones import browser
from tools.phones.socket_phone import SocketPhone
from tools.phones.table import address, gesture, sit, until

SETUP = GameSetup.of("spite", ("phone",) * 6, seed=7)
DEAL = 4
"""Seconds before the first tap."""

_TIME_THE_TAPS = """addEventListener("pointerup", (event) => {
    window.tapped = Date.now() - (performance.now() - event.timeStamp);
})"""


class Tap(NamedTuple):
    """Holds one move of the scripted game, with its gesture and the time that its player takes."""

    seat: int
    move: Move
    gesture: Gesture
    pause: float
    """Before it. After the longer ones the game's loop is at rest."""


def script(moves: int) -> list[Tap]:
    rules = SETUP.rules
    rng = Random(1)
    start, _ = rules.start(len(SETUP.seats), SETUP.options, SETUP.seed)
    steps: list[Tap] = []
    for _, view, move, *_ in islice(play(rules, start, lambda view: advise(rules, "medium", view, rng).move), moves):
        pause = rng.uniform(0.3, 1.8)
        if not steps:
            pause += DEAL
        elif steps[-1].seat != view.seat:  # A turn begins only once the last discard can't be taken back.
            pause += GRACE_SECONDS
        steps.append(Tap(view.seat, move, gesture(SETUP.gestures, view, move), pause))
    return steps


def no_phones(steps: Sequence[Tap], addresses: Sequence[str], table: Connection) -> Iterator[float]:
    """Play the baseline: no server, and each move is handed straight to the next frame, as a click is."""
    for step in steps:
        time.sleep(step.pause)
        yield time.time()
        table.send(step)


def sockets(steps: Sequence[Tap], addresses: Sequence[str], table: Connection) -> Iterator[float]:
    """Play through bare sockets, to measure the table's share alone. Real phones bring their own processors."""
    with ExitStack() as stack:
        phones = [stack.enter_context(closing(SocketPhone(one))) for one in addresses]
        for step in steps:
            time.sleep(step.pause)
            phone = phones[step.seat]
            until(lambda: phone.view.get("has_turn"))  # noqa: B023
            yield time.time()
            phone.make(step.gesture)


def browsers(steps: Sequence[Tap], addresses: Sequence[str], table: Connection) -> Iterator[float]:
    """Play through browsers, timed from the finger leaving the glass. This computer draws all six pages too."""
    with browser.chromium() as chromium:
        phones = [browser.Phone(chromium) for _ in addresses]
        for phone, one in zip(phones, addresses, strict=True):
            phone.page.goto(one)
            phone.page.evaluate(_TIME_THE_TAPS)
        for step in steps:
            time.sleep(step.pause)
            phone = phones[step.seat]
            phone.page.wait_for_selector(".my-turn")
            phone.make(step.gesture, pause=0.3)
            yield phone.page.evaluate("tapped") / 1000


Way = Callable[[Sequence[Tap], Sequence[str], Connection], Iterator[float]]
WAYS: dict[str, Way] = {way.__name__: way for way in (no_phones, sockets, browsers)}
_LABELS = {
    "no_phones": "Baseline: no server, and the move waits for the next frame as a click does",
    "sockets": "Six sockets that speak as the page does",
    "browsers": "Six Chromium pages, drawn by the same cores as the table",
}


def _tap(way: Way, steps: Sequence[Tap], addresses: Sequence[str], table: Connection) -> None:
    """Make the taps in the browsers. This runs in a process of its own."""
    table.send(list(way(steps, addresses, table)))


def measure(way: Way, steps: Sequence[Tap]) -> tuple[list[float], list[float]]:
    """Return the milliseconds from each tap to the end of the frame that moves its card, and every frame's cost."""
    taps: list[float] = []
    shown: list[float] = []
    costs: list[float] = []
    with closing(Driver(SIZE)) as driver, redirect_stdout(io.StringIO()):
        table = sit(driver, SETUP)
        frame = driver.app.frame
        addresses = [address(driver, seat) for seat in range(6)]
        timeline = driver.game.timeline
        if way is no_phones and (phones := driver.app.navigator.phones):
            phones.close()
            driver.app.navigator.phones = None
            driver.game.absences.clear()
            driver.context.stack.pop()
        ours, theirs = multiprocessing.Pipe()
        tapper = multiprocessing.get_context("spawn").Process(target=_tap, args=(way, steps, addresses, theirs))
        tapper.start()

        def timed(dt: float) -> None:
            is_playing = driver.top is table
            start = time.perf_counter()
            said = ours.recv() if ours.poll() else None
            if isinstance(said, Tap):
                driver.game.send(said.seat, MakeMove(said.move))
            frame(dt)
            if len(timeline) > len(shown):
                assert table.client.piles.is_travelling
                shown.append(time.time())
            if is_playing:
                costs.append(1000 * (time.perf_counter() - start))
            if isinstance(said, list):
                taps.extend(said)
            if tapper.exitcode or (taps and not tapper.is_alive()):
                driver.app.stop()

        driver.app.frame = timed  # type: ignore[method-assign]
        driver.app.run()
    assert timeline.moves == [step.move for step in steps]
    return [1000 * (end - tap) for tap, end in zip(taps, shown, strict=True)], costs


def _row(name: str, moves: int) -> list[str]:
    with tempfile.TemporaryDirectory() as home:
        os.environ["SOBREMESA_HOME"] = home
        delays, costs = measure(WAYS[name], script(moves))
    times = (f"{milliseconds:.0f} ms" for milliseconds in (median(delays), percentile(delays, 95), max(delays)))
    return [_LABELS[name], *times, f"{fmean(cost <= FRAME_MS for cost in costs):.2%} of {len(costs):,}"]


def _measure(args: argparse.Namespace) -> Iterator[str]:
    os.environ.setdefault("SDL_AUDIODRIVER", "dummy")
    headings = ("The taps come from", "Median", "95th percentile", "Worst", "Frames within 16.7 ms")
    yield harness.table(headings, [_row(name, args.moves) for name in args.only])


def _add_flags(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--moves", type=positive, default=25)
    parser.add_argument("--only", nargs="+", choices=WAYS, default=["no_phones", "sockets"])


SECTION = Section(
    "Phones",
    """{moves} moves are made at a table of six phones on loopback, so Wi-Fi's own delay is not in it. Each is timed
from the tap to the end of the first 1080p frame in which its card moves. Sockets show the table's share of the work,
since real phones draw their own pages. A message wakes a resting table at once, so it can beat the baseline.""",
    _measure,
    _add_flags,
)

if __name__ == "__main__":
    SECTION.main()
