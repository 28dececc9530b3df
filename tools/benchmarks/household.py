"""Times each screen of a large household beside an empty one."""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import replace
from datetime import timedelta
from functools import partial
from itertools import count, pairwise, product
from pathlib import Path
from statistics import median
from typing import NamedTuple, get_args
from unittest.mock import patch

import msgspec

from game.core.files import CODE
from game.household.finished_game import FinishedGame
from game.household.measures import Measurer
from game.household.old_files import OldResult
from game.modes.daily.deal import deal_of, today
from game.modes.daily.marks import MARK_LEVELS, play_as
from game.modes.ordinary import OrdinaryGame
from game.records.record import Record, now
from game.records.save_format import as_json
from game.records.setup import GameSetup, Seat, fresh_seed
from game.records.timeline import Timeline
from game.registry import GAMES
from scenes.history.person import PersonPage, Tab
from tools.benchmarks.harness import Section, positive, table
from tools.driver import Driver
from tools.prepared_games import played, store

SIZE = (1280, 720)
ANA = Seat("human", "Ana", profile="ba5e")
LINE_UPS = (GameSetup("spite", (ANA, Seat("hard"))), GameSetup("malilla", (ANA, *[Seat("medium")] * 3)))

_LAUNCH = """
import os, scenes.cli, scenes.app.window as window
window.App.run = lambda app: (app.frame(0), os._exit(0 if app.context.stack.top.unfinished else 1))
scenes.cli.main([])
"""


def _write(path: Path, fields: object) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(msgspec.json.encode(fields))


def make_small(home: Path) -> None:
    """Make a household that has only a game to continue, and today's marks, so that no bot thinks meanwhile."""
    _write(home / "settings.json", {"version": 2, "profile": ANA.profile, "language": "en"})
    store(home / "games", [played(LINE_UPS[0], moves=9)])
    for game in GAMES:
        setup = deal_of(game, today()).setup
        games: dict[str, object] = {level: {"moves": play_as(setup, "medium")} for level in MARK_LEVELS}
        _write(home / "daily" / "marks" / f"{game}-{today()}.json", {"seed": setup.seed, **games})


def make_large(home: Path, stored: int, days: int, runs: int) -> None:
    """Add years of play, in the files of version 0.1. They are copies of a few games, under other ids and dates."""
    games = [played(replace(setup, seed=seed)) for seed in range(10) for setup in LINE_UPS]
    facts = [msgspec.to_builtins(FinishedGame.of(game, Measurer(Timeline(game)).catch_up())) for game in games]
    lines = []
    for number in range(stored):
        id, saved = f"{number:016x}", now() - timedelta(hours=stored - number)
        store(home / "games", [replace(games[number % len(games)], id=id, saved=saved)])
        line = msgspec.convert(facts[number % len(games)] | {"version": 1, "id": id, "time": saved}, OldResult)
        lines.append(msgspec.json.encode(msgspec.structs.replace(line, check=line.checksum)))
    (home / "progress.jsonl").write_bytes(b"\n".join(lines))
    for ago, game in product(range(1, days + 1), games[:2]):
        day = today() - timedelta(ago)
        fields = json.loads(as_json(replace(game, id=f"{game.setup.game}{ago}")))
        fields["daily"] = {"date": day, "marks": dict.fromkeys(MARK_LEVELS, 0)}
        _write(home / "daily" / f"{game.setup.game}-{day}-{ANA.profile}.json", fields)
    for number in range(runs):
        run = {"game": "spite", "profile": ANA.profile, "name": ANA.name, "seed": number, "id": f"{number:04x}"}
        rounds = {"rounds": [{"moves": games[0].moves}] * 4, "score": 37 * number, "is_over": True, "saved": now()}
        _write(home / "runs" / f"spite-{number:x}.json", run | rounds)


class Wait(NamedTuple):
    """How long something took, and how long its thread or program worked, which a busy machine alters less."""

    seconds: float
    cpu: float


def _clocks() -> Wait:
    return Wait(time.perf_counter(), time.thread_time())


def _longest(moments: list[Wait]) -> Wait:
    seconds, cpu = (max(b - a for a, b in pairwise(clock)) for clock in zip(*moments, strict=True))
    return Wait(seconds, cpu)


def _timed(do: Callable[[], object]) -> Wait:
    start = _clocks()
    do()
    return _longest([start, _clocks()])


def _run(home: Path, *arguments: str) -> Wait:
    environment = os.environ | {"SOBREMESA_HOME": str(home)}
    command = [sys.executable, *arguments]
    used = sum(os.times()[2:4])
    start = _clocks()
    done = subprocess.run(command, cwd=CODE, env=environment, capture_output=True)
    wait = _longest([start, _clocks()])
    if done.returncode or b"sobremesa:" in done.stderr:  # A notice means that some of the household was left out.
        raise RuntimeError(done.stderr.decode(errors="replace"))
    return wait._replace(cpu=sum(os.times()[2:4]) - used)


def _longest_frame(driver: Driver, act: Callable[[], object], is_done: Callable[[], object] = lambda: True) -> Wait:
    """Return the longest time without a new frame, from an action until it is done and 30 frames have passed."""
    moments = [_clocks()]
    driver.after_frame = lambda: moments.append(_clocks())
    act()
    driver.until(is_done)
    driver.frames(30)
    driver.after_frame = lambda: None
    return _longest(moments)


def _won_game() -> Record:
    games = (played(replace(LINE_UPS[0], seed=seed)) for seed in count(fresh_seed()))
    return next(game for game in games if game.result and game.result.winners == (0,))


def _visit(home: Path) -> Iterator[tuple[str, Wait]]:
    """Launch, open each screen, finish a game and quit, and yield how long each kept the player waiting."""
    yield "launch to Continue", _run(home, "-c", _LAUNCH)
    os.environ["SOBREMESA_HOME"] = str(home)
    driver = Driver(SIZE)
    context, household = driver.context, driver.context.household
    try:
        yield "the menu, while games/ is checked", _longest_frame(driver, driver.frames, lambda: household.is_idle)
        screens: dict[str, Callable[[], object]] = {
            "the daily page": lambda: context.navigation.daily("spite"),
            "the arcade lobby": lambda: context.navigation.arcade("spite"),
            **{f"a person's {tab}": partial(context.open, PersonPage, None, tab) for tab in get_args(Tab)},
        }
        for name, open_screen in screens.items():
            yield name, _longest_frame(driver, open_screen)
            context.stack.unwind()
        game = _won_game()
        (path,) = store(household.games.folder, [replace(game, moves=game.moves[:-1], result=None)])
        driver.catch_up()
        context.navigation.open(OrdinaryGame(household, path))
        driver.await_turn()
        last_move = partial(driver.make, game.moves[-1])
        yield "the end of a game", _longest_frame(driver, last_move, lambda: driver.top is not driver.table)
        assert household.results.has(game.id)
    finally:
        with patch.object(household, "close"):  # It follows the window's closing, and is timed apart.
            quitting = _timed(driver.close)
        backup = _timed(household.close)
    yield "quitting", quitting
    yield "the backup, once the window has gone", backup


def _words(waits: list[Wait]) -> str:
    seconds, cpu = map(median, zip(*waits, strict=True))
    return f"{1000 * seconds:,.0f} ms ({1000 * cpu:,.0f} of CPU)"


def _measure(args: argparse.Namespace) -> Iterator[str]:
    os.environ.update(SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy")
    waits: dict[str, dict[Path, list[Wait]]] = defaultdict(lambda: defaultdict(list))
    with tempfile.TemporaryDirectory() as folder:
        empty, large = Path(folder, "empty"), Path(folder, "large")
        make_small(empty)
        make_small(large)
        make_large(large, args.games, args.days, args.runs)
        for name, home in product(("`records`, upgrading the old files", "`records`, afterwards"), (empty, large)):
            waits[name][home].append(_run(home, "-m", "scenes", "records"))
        for _, home in product(range(args.rounds), (empty, large)):
            for name, wait in _visit(home):
                waits[name][home].append(wait)
    rows = [(name, _words(homes[large]), _words(homes[empty])) for name, homes in waits.items()]
    yield table(("The longest wait", "Large", "Baseline: empty"), rows)


def _add_flags(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--games", type=positive, default=20_000)
    parser.add_argument("--days", type=positive, default=3 * 365, help="of both daily deals")
    parser.add_argument("--runs", type=positive, default=1000, help="of the arcade")
    parser.add_argument("--rounds", type=positive, default=3)


SECTION = Section(
    "A large household",
    """A household of {games:,} games, {days:,} days of both daily deals and {runs:,} arcade runs is written in the
files of version 0.1.0, and upgraded by `sobremesa records`. Each screen is then opened at 1280×720 on SDL's dummy
driver. Its figure is the longest time without a new frame, as the median of {rounds} launches.""",
    _measure,
    _add_flags,
)

if __name__ == "__main__":
    SECTION.main()
