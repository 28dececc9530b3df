"""Reports an unexpected error: writes a log, and shows where it and the saved games are."""

import os
import platform
import sys
import tempfile
import traceback
from contextlib import suppress
from pathlib import Path

import pygame

from game.core.files import home
from game.records.record import now
from scenes.engine.backdrop import backdrop
from scenes.engine.canvas import Canvas
from scenes.engine.theme import COBALT, SMALL
from scenes.games.registry import any_table
from scenes.ui.context import AppContext
from scenes.ui.page import Page, centred, draw_paper


def write_log(error: BaseException) -> Path | None:
    """Write a log in the player's folder or a temporary one and return its path, or else print it and return None."""
    from importlib.metadata import version

    about = f"Sobremesa {version('sobremesa')}, Python {platform.python_version()}, pygame-ce {pygame.version.ver}"
    text = f"{about}, {platform.platform()}\n\n{''.join(traceback.format_exception(error))}"
    for folder in (home, lambda: Path(tempfile.gettempdir())):
        with suppress(OSError):
            log = folder() / f"crash-{now():%Y%m%d-%H%M%S}-{os.getpid()}.log"
            log.parent.mkdir(parents=True, exist_ok=True)
            log.write_text(text, encoding="utf-8", errors="backslashreplace")
            return log
    print(text, file=sys.stderr)
    return None


class Crashed(Page):
    """Says that the game has crashed, and where the saved games and the log are."""

    is_overlay = False
    close_key = "button.quit"

    def __init__(self, context: AppContext, log: Path | None) -> None:
        self._places = {"crash.games": context.saves.folder} | ({"crash.log": log} if log else {})
        super().__init__(context, centred(960, 360))

    def draw_contents(self, canvas: Canvas) -> None:

        canvas.put(backdrop(any_table(), "cloth", canvas.pixels), canvas.bounds.topleft, "topleft")
        draw_paper(canvas, self.sheet)
        self.draw_title(canvas, self.say("crash.title"))
        for i, (key, path) in enumerate(self._places.items()):
            self.draw_centred(canvas, self.say(key), 116 + 80 * i)
            self.draw_centred(canvas, str(path), 146 + 80 * i, SMALL, COBALT)
