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
from scenes.ui.layout import Box, Column, Text
from scenes.ui.page import Page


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
    width = 960
    close_key = "button.quit"

    def __init__(self, context: AppContext, log: Path | None) -> None:
        self._places = {"crash.games": context.household.games.folder} | ({"crash.log": log} if log else {})
        super().__init__(context)

    def title(self) -> str:
        return self.say("crash.title")

    def content(self) -> Box:
        places = (
            Column(Text(self.say(key), align="centre"), Text(str(path), SMALL, COBALT, "centre"), gap=4)
            for key, path in self._places.items()
        )
        return Column(*places, gap=20)

    def draw_sheet(self, canvas: Canvas) -> None:
        canvas.put(backdrop(any_table(), "cloth", canvas.pixels), canvas.bounds.topleft, "topleft")
        super().draw_sheet(canvas)
