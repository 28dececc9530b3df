"""Run by an installed copy's Python, away from the checkout: it must have all its data, and play with it."""

import os
import sqlite3
import subprocess
import sys
from pathlib import Path

os.environ.update(SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy", SOBREMESA_HOME=str(Path.cwd() / "home"))

import pygame

from game.core.files import ASSETS, SEEDS, SOUNDS
from game.records.setup import GameSetup
from game.registry import GAMES
from scenes.app.window import App
from scenes.menu.main_menu import Menu
from scenes.results import ResultsPage
from scenes.ui.context import AppContext

checkout = Path(__file__).resolve().parent.parent


def files(folder: Path) -> set[Path]:
    return {path.relative_to(folder) for path in folder.rglob("*") if path.is_file()}


for installed in (ASSETS, SEEDS, SOUNDS):
    assert not installed.is_relative_to(checkout), installed
    assert files(installed) == files(checkout / installed.name), installed

command = Path(sys.executable).with_name("sobremesa")
subprocess.run([command, "arena", "spite", "--seats", "easy,medium", "--games", "4", "--jobs", "2"], check=True)

pygame.display.init()
app = App(AppContext("instant"))
for game in GAMES.values():
    app.context.stack.push(Menu(app.context))
    app.frame(1)
    app.navigator.play(GameSetup.of(game.name, ("medium",) * game.seat_counts[0], seed=1))
    while not isinstance(app.context.stack.top, ResultsPage):
        app.frame(1)
    print(f"The wheel played {game.name}: {app.context.stack.top.headline()}")
app.close()
(listed,) = sqlite3.connect(Path.cwd() / "home" / "household.db").execute("SELECT count(*) FROM games").fetchone()
assert listed == len(GAMES), f"the household's database lists {listed} games"
