"""Mines the puzzles, rewrites their files, and prints how they are spread: `python -m tools.puzzles`."""

import argparse
import json
import time
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from random import Random

from tqdm import tqdm

from game.core.files import SEEDS
from tools.puzzles import malilla, spite
from tools.puzzles.mining import band, select

MINERS = {"spite": (spite.mine, spite.GAMES_PER_PUZZLE), "malilla": (malilla.mine, malilla.GAMES_PER_PUZZLE)}


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.puzzles", description="Mines puzzles from the bots' games.")
    parser.add_argument("--game", choices=MINERS, help="mine for this game only")
    parser.add_argument("--count", type=int, default=600, help="how many puzzles to keep for each game")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--folder", type=Path, default=SEEDS / "puzzles", help="where to write the files")
    given = parser.parse_args(arguments)
    given.folder.mkdir(parents=True, exist_ok=True)
    for name in [given.game] if given.game else MINERS:
        mine, games_per_puzzle = MINERS[name]
        began = time.process_time()
        games = range(given.count * games_per_puzzle)
        bar = tqdm(games, name, unit="game", leave=False, disable=None)
        found = [puzzle for number in bar for puzzle in mine(Random(f"{given.seed}/{number}"))]
        puzzles = select(found, given.count)
        text = "".join(json.dumps(puzzle, separators=(",", ":")) + "\n" for puzzle in puzzles)
        (given.folder / f"{name}.jsonl").write_text(text, encoding="utf-8", newline="\n")
        seconds = time.process_time() - began
        print(f"{name}: kept {len(puzzles)} of the {len(found)} puzzles in {len(games)} games, in {seconds:.0f} s")
        for counts in (Counter(map(band, puzzles)), Counter(puzzle["theme"] for puzzle in puzzles)):
            print("  " + ", ".join(f"{group}: {count}" for group, count in sorted(counts.items())))


if __name__ == "__main__":
    main()
