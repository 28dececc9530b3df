"""Reports an unexpected error: logs it, and shows where the log and the saved games are."""

import logging
import platform
import sys
import traceback
from contextlib import suppress
from pathlib import Path

import pygame

from game.core.files import log_path
from scenes.engine.backdrop import backdrop
from scenes.engine.canvas import Canvas
from scenes.engine.theme import COBALT, SMALL
from scenes.games.registry import any_table
from scenes.ui.context import AppContext
from scenes.ui.old_page import Page, centred, draw_paper


def write_log(error: BaseException) -> Path | None:
    """Log an error and return the log's path. If the log won't take it, print it and return None."""
    from importlib.metadata import version

    about = f"Sobremesa {version('sobremesa')}, Python {platform.python_version()}, pygame-ce {pygame.version.ver}"
    text = f"{about}, {platform.platform()}\n{''.join(traceback.format_exception(error))}"
    text = "\n".join(text.encode(errors="backslashreplace").decode().splitlines())  # As it will be read back.
    logging.getLogger(__name__).critical("%s", text)
    with suppress(OSError):
        if text in log_path().read_text(encoding="utf-8", errors="replace"):
            return log_path()
    print(text, file=sys.stderr)
    return None


class Crashed(Page):
    """Says that the game has crashed, and where the saved games and the log are."""

    is_overlay = False
    close_key = "button.quit"

    def __init__(self, context: AppContext, log: Path | None) -> None:
        self._places = {"crash.games": context.household.games.folder} | ({"crash.log": log} if log else {})
        super().__init__(context, centred(960, 360))

    def draw_contents(self, canvas: Canvas) -> None:

        canvas.put(backdrop(any_table(), "cloth", canvas.pixels), canvas.bounds.topleft, "topleft")
        draw_paper(canvas, self.sheet)
        self.draw_title(canvas, self.say("crash.title"))
        for i, (key, path) in enumerate(self._places.items()):
            self.draw_centred(canvas, self.say(key), 116 + 80 * i)
            self.draw_centred(canvas, str(path), 146 + 80 * i, SMALL, COBALT)
