"""Launch, lists and progress with 5,000 games stored, and a save's cost: `python -m tools.benchmarks.saves`."""

import json
import os
import statistics
import tempfile
import time
from collections.abc import Callable
from contextlib import closing
from dataclasses import replace
from itertools import product
from pathlib import Path

from game.core.files import write_atomically
from game.live.live_game import LiveGame
from game.records.save_format import as_json
from game.records.save_store import SaveStore
from game.records.setup import GameSetup
from scenes.history.listing import HistoryPage
from scenes.history.statistics import StatisticsPage
from tools.benchmarks.window import BUDGET, MENU, SIZE, compile_the_code, seconds_to_run
from tools.driver import Driver
from tools.prepared_games import played, store

STORED = 5000
ROUNDS = 31
LINE_UPS = (("spite", ("human", "hard")), ("malilla", ("human", "medium", "medium", "medium")))


def _seconds(do: Callable[[], object]) -> float:
    start = time.perf_counter()
    do()
    return time.perf_counter() - start


def launch(empty: Path, full: Path) -> None:
    def seconds(home: Path) -> float:
        os.environ["SOBREMESA_HOME"] = str(home)
        return seconds_to_run(MENU)

    compile_the_code()
    none, many = map(statistics.median, zip(*((seconds(empty), seconds(full)) for _ in range(ROUNDS)), strict=True))
    print(f"launch to the menu: {many:.3f} s with {STORED} games, against {none:.3f} s with none")


def opening(full: Path) -> None:
    """Time a page from the click, in a program that has read none of the files yet."""

    def seconds(name: str, has_index: bool) -> tuple[float, float]:
        if not has_index:
            (full / "games.index").unlink(missing_ok=True)
        with closing(Driver(SIZE)) as driver:
            first = _seconds(getattr(driver.context.navigation, name)) + _seconds(driver.frames)
            page = driver.top
            assert isinstance(page, HistoryPage | StatisticsPage)
            rest = _seconds(lambda: driver.until(lambda: page.is_complete))
        return first, first + rest

    os.environ["SOBREMESA_HOME"] = str(full)
    files = list((full / "games").iterdir())
    bare = statistics.median(_seconds(lambda: all(json.loads(f.read_bytes()) for f in files)) for _ in range(3))
    print(f"only reading and parsing the files: {bare:.2f} s")
    for has_index, page in product((False, True), ("history", "statistics")):
        runs = (seconds(page, has_index) for _ in range(5))
        first, whole = map(statistics.median, zip(*runs, strict=True))
        name = page if has_index else f"{page}, index deleted"
        print(f"{name}: on screen in {first:.2f} s, complete in {whole:.2f} s")


def counting(full: Path) -> None:
    """Time every frame of the menu while the stored games are counted for the first time, and on the next launch."""
    os.environ["SOBREMESA_HOME"] = str(full)
    (full / "progress.jsonl").unlink(missing_ok=True)
    for name in ("counting the stored games", "reading their progress on a later launch"):
        with closing(Driver(SIZE)) as driver:
            frames = []
            while not driver.context.progress.is_complete:
                used = time.thread_time()
                driver.frames()
                frames.append(1000 * (time.thread_time() - used))
        late = len([frame for frame in frames if frame > BUDGET])
        print(f"{name}: {len(frames)} frames, of which {late} are over budget;", end=" ")
        print(f"CPU median {statistics.median(frames):.1f} ms, worst {max(frames):.1f} ms")


def saving(home: Path, usual: int) -> None:
    os.environ["SOBREMESA_HOME"] = str(home)
    record = played(GameSetup.of("spite", ("human", "human"), {"target": 1000}, seed=1), moves=10 * usual)
    ours = []
    whole = []
    naive = []
    with closing(LiveGame(record, autosaver=SaveStore().create(record))) as live:
        autosaver = live.autosaver
        assert autosaver
        for _ in range(200):
            used = time.process_time()
            ours.append(1000 * _seconds(lambda: autosaver.save(live.record)))
            autosaver.flush()
            whole.append(1000 * (time.process_time() - used))
            naive.append(
                1000 * _seconds(lambda: write_atomically(home / "naive", as_json(live.record), home / "draft"))
            )
    print(f"a save at {len(record.moves)} moves, where an eighth of a frame is {BUDGET / 8:.2f} ms:")
    for name, costs in (("the table's thread", ours), ("CPU in all threads", whole), ("saving in the frame", naive)):
        print(f"  {name}: median {statistics.median(costs):.2f} ms, 99th percentile {sorted(costs)[197]:.2f} ms")


def main() -> None:
    games = [played(GameSetup.of(game, players, seed=seed)) for seed in range(25) for game, players in LINE_UPS]
    with tempfile.TemporaryDirectory() as folder:
        empty = Path(folder, "empty")
        full = Path(folder, "full")
        store(full / "games", (replace(games[n % len(games)], id=f"{n:016x}") for n in range(STORED)))
        counting(full)
        launch(empty, full)
        opening(full)
        saving(empty, round(statistics.mean(len(game.moves) for game in games)))


if __name__ == "__main__":
    main()
