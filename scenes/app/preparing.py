"""Gets ready for play in frames that have nothing to draw, so that neither the launch nor a table waits for it."""

import gc
from collections.abc import Iterator
from importlib import import_module

from game.core.phrases import catalogue
from game.household.careers import career, honours
from game.registry import GAMES
from scenes.engine.audio import FANFARES
from scenes.engine.backdrop import backdrop
from scenes.games.registry import any_table
from scenes.ui.context import AppContext

_MODULES = (
    "numpy",
    "filelock",
    "game.live.connection",
    "scenes.table.client",
    "scenes.table.scene",
    "scenes.app.tables",
    "scenes.scoring",
    "scenes.results.page",
    "scenes.modes.puzzles.guide",
    "scenes.modes.arcade.lobby",
    "scenes.modes.arcade.summary",
    "scenes.modes.arcade.guide",
    "scenes.modes.scramble.lobby",
    "scenes.modes.scramble.table",
)
_KEYS_IN_A_STEP = 300


def prepare(context: AppContext) -> Iterator[None]:
    """Do one short piece of the work at each step. Whatever is needed before its step comes is made then instead."""
    backdrop(any_table(), context.cloth(), context.canvas.pixels)
    yield
    for name in _MODULES:
        import_module(name)
        yield
    for game in GAMES:
        career(game)
        yield
    honours()
    yield
    yield from map(context.audio.load_fanfare, FANFARES)
    for language in {"en", context.say.language}:  # The family's talk is chosen among the English keys.
        yield from (None for number, _ in enumerate(catalogue(language)) if number % _KEYS_IN_A_STEP == 0)
    if not gc.get_freeze_count():  # Looking through all that has been loaded would cost a frame now and then.
        gc.collect()
        gc.freeze()
