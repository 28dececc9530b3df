"""Trains both games' weights by self-play, one game on each of two cores: `python -m tools.train`.

It needs the `train` extra. A run that was stopped resumes from its checkpoint when the command is given again.
"""

import argparse
import multiprocessing
import os
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from importlib import import_module
from pathlib import Path

from game.core.files import ASSETS
from game.registry import GAMES

parser = argparse.ArgumentParser(description=__doc__)
only = parser.add_mutually_exclusive_group()
only.add_argument("--game", choices=GAMES, help="only this one")
only.add_argument("--plans", action="store_true", help="only Spite & Malice's plan network, which comes after the rest")
parser.add_argument("--minutes", type=float, default=120, help="of the processor's time, for each job")
parser.add_argument("--seed", type=int, default=1)
parser.add_argument("--checkpoints", type=Path, default=Path("build/checkpoints"), metavar="FOLDER")
parser.add_argument("--weights", type=Path, default=ASSETS / "weights", metavar="FOLDER", help="where to write them")
parser.add_argument("--start", type=Path, metavar="FOLDER", help="begin from the weights there, not from nothing")
parser.add_argument("--bfloat16", action="store_true", help="quicker where the processor has it, and slower elsewhere")
args = parser.parse_args()

# The jobs read these as they start. The last two stop glibc from handing big arrays back, which is slow.
os.environ.update(OPENBLAS_NUM_THREADS="1", OMP_NUM_THREADS="1", VECLIB_MAXIMUM_THREADS="1")
os.environ.update(MALLOC_TRIM_THRESHOLD_=str(2**30), MALLOC_MMAP_THRESHOLD_=str(2**25))
learning = import_module("tools.train.learning")
run = learning.Run(args.minutes, args.seed, args.checkpoints, args.weights, args.start, args.bfloat16)
if args.plans:
    gatherers = [partial(import_module("tools.train.spite_play_outs").gather, job=job) for job in range(2)]
    stages = [gatherers, [import_module("tools.train.spite_plans").train]]
else:
    stages = [[import_module(f"tools.train.{game}").train for game in ([args.game] if args.game else GAMES)]]
with ProcessPoolExecutor(2, multiprocessing.get_context("spawn")) as pool:
    for stage in stages:
        for job in [pool.submit(work, run) for work in stage]:
            job.result()
