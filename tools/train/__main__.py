"""Retrains both games' weights from scratch, one game on each of two cores: `python -m tools.train`."""

import argparse
import multiprocessing
import os
from concurrent.futures import ProcessPoolExecutor
from importlib import import_module

from game.registry import GAMES

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("--game", choices=GAMES, help="only this one")
parser.add_argument("--minutes", type=float, default=16)
parser.add_argument("--seed", type=int, default=1)
args = parser.parse_args()

# numpy reads these when it is first imported.
os.environ.update(OPENBLAS_NUM_THREADS="1", OMP_NUM_THREADS="1", VECLIB_MAXIMUM_THREADS="1")
trainers = [import_module(f"tools.train.{game}").train for game in ([args.game] if args.game else GAMES)]
with ProcessPoolExecutor(2, multiprocessing.get_context("spawn")) as pool:
    for job in [pool.submit(train, args.minutes, args.seed) for train in trainers]:
        job.result()
