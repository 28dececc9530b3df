"""After an error that nothing expected: a log, and word of where it and the saved games are."""

import os
import platform
import sys
import tempfile
import traceback
from contextlib import suppress
from pathlib import Path

import pygame

from game.home import home
from game.record import now
from scenes.boards.registry import any_table
from scenes.pages.page import Page, centred, draw_paper
from scenes.room import Room
from scenes.stage.backdrop import backdrop
from scenes.ui.canvas import Canvas
from scenes.ui.theme import BODY, COBALT, INK, MARGIN, SMALL
from scenes.ui.widgets import Widget


def write_log(error: BaseException) -> Path | None:
    """In the player's folder, or failing that the system's temporary one, or failing that on standard error."""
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
    is_overlay = False

    def __init__(self, room: Room, log: Path | None) -> None:
        self._places = {"crash.games": room.shelf.folder} | ({"crash.log": log} if log else {})
        super().__init__(room, centred(960, 360))

    def build(self) -> list[Widget]:
        return self.footer(("button.quit", self.back, "main"), centre=True)

    def draw_contents(self, canvas: Canvas) -> None:
        sheet, widest = self.sheet, self.sheet.w - 2 * MARGIN
        canvas.put(backdrop(any_table(), "cloth", canvas.pixels), canvas.bounds.topleft, "topleft")
        draw_paper(canvas, sheet)
        self.draw_title(canvas, self.room.say("crash.title"))
        for i, (key, path) in enumerate(self._places.items()):
            canvas.text(self.room.say(key), (sheet.centerx, sheet.y + 116 + 80 * i), BODY, INK, widest=widest)
            canvas.text(str(path), (sheet.centerx, sheet.y + 146 + 80 * i), SMALL, COBALT, widest=widest)
