"""Retrains both games' weights from scratch, one game on each of two cores: `python -m tools.train`."""

import argparse
import multiprocessing
import os
from concurrent.futures import ProcessPoolExecutor
from importlib import import_module

from game.catalog import GAMES


def _train(game: str, minutes: float, seed: int) -> None:
    import_module(f"tools.train.{game}").train(minutes, seed)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--game", choices=GAMES, help="only this one")
    parser.add_argument("--minutes", type=float, default=25)
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    os.environ.update(OPENBLAS_NUM_THREADS="1", OMP_NUM_THREADS="1", VECLIB_MAXIMUM_THREADS="1")
    with ProcessPoolExecutor(2, multiprocessing.get_context("spawn")) as pool:
        for job in [
            pool.submit(_train, game, args.minutes, args.seed) for game in ([args.game] if args.game else GAMES)
        ]:
            job.result()
