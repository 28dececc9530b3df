"""Opens the window for each command that needs one, and reports a crash."""

import os
import signal
import sys
from collections.abc import Callable
from contextlib import closing, suppress
from dataclasses import replace
from datetime import date
from pathlib import Path
from typing import NoReturn

os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
os.environ.setdefault("SDL_WINDOWS_DPI_AWARENESS", "permonitorv2")
os.environ.setdefault("SDL_MOUSE_FOCUS_CLICKTHROUGH", "1")
os.environ.setdefault("SDL_IME_SHOW_UI", "1")  # Or Windows leaves the list of candidates for the game to draw.
os.environ.setdefault("SDL_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR", "0")  # Or KDE turns the desktop's effects off.
# Or macOS offers a full screen of its own, which SDL doesn't report, beside the one in the settings.
os.environ.setdefault("SDL_VIDEO_MAC_FULLSCREEN_SPACES", "0")
if sys.platform == "linux" and "WAYLAND_DISPLAY" not in os.environ:
    # X11 shows a plain surface directly. Going through OpenGL costs memory, and without a GPU, frames.
    os.environ.setdefault("SDL_FRAMEBUFFER_ACCELERATION", "0")

import pygame

from game.core.errors import BadInput
from game.household.household import Household
from game.modes.ordinary import OrdinaryGame
from game.records.record import Record
from game.records.setup import GameSetup
from scenes.app.crash import Crashed, write_log
from scenes.app.upgrading import UpgradeWindow
from scenes.app.window import App
from scenes.games.registry import table_for
from scenes.menu.main_menu import Menu
from scenes.ui.context import AppContext

Size = tuple[int, int]
_UNSEEN = ("offscreen", "dummy")
_NO_DISPLAY = "there is no display to open a window on; `arena`, `advise`, `replay --text` and `daily --json` need none"


def open_menu() -> None:
    _run(lambda app: None)


def open_table(
    setup: GameSetup, is_new_deal: bool, speed: str | None, size: Size | None, table: Path | None, host: str | None
) -> None:
    table_map = table_for(setup, table)

    def play(app: App) -> None:
        household = app.context.household
        game = OrdinaryGame(household, replace(setup, seats=household.with_profiles(setup.seats)), is_new_deal)
        app.navigator.open(game, table_map, asks_first=False)

    _run(play, speed, size, host)


def open_arcade(game: str, seed: int | None, speed: str | None, size: Size | None) -> None:
    """Continue the unfinished run of the person who is playing, unless it has another seed, or else start one."""
    from game.modes.arcade.lobby import Lobby
    from game.modes.arcade.mode import ArcadeMode

    def play(app: App) -> None:
        household = app.context.household
        lobby = Lobby(household, game, [household.seat()])
        run = lobby.unfinished
        if run is None or seed not in (None, run.seed):
            run = lobby.new_run(seed)
        app.navigator.open(ArcadeMode(household, run))

    _run(play, speed, size)


def open_daily(game: str, day: date, speed: str | None, size: Size | None) -> None:
    """Go to the table of a date's deal, or to its page if the person who is playing has had their first try."""
    from game.modes.daily.mode import DailyMode

    def play(app: App) -> None:
        household = app.context.household
        first = household.daily_tries.get(game, day, household.profile.id)
        if first and first.is_over:
            app.navigator.daily(game, day)
        else:
            app.navigator.open(DailyMode(household, app.context.marks, game, day))

    _run(play, speed, size)


def open_viewer(record: Record) -> None:
    def watch(app: App) -> None:
        app.context.household.games.mark_as_seen(record.setup)
        app.navigator.watch(record)

    _run(watch)


def _run(
    begin: Callable[[App], None], speed: str | None = None, size: Size | None = None, host: str | None = None
) -> None:
    _open_display()
    try:
        try:
            with closing(UpgradeWindow()) as progress:
                household = Household(progress.count_one)
            app = App(AppContext(speed, host, household), size)
        except pygame.error as error:
            raise BadInput(f"the window would not open: {error}") from None
        for name in ("SIGTERM", "SIGINT", "SIGHUP"):
            if hasattr(signal, name):
                signal.signal(getattr(signal, name), app.stop)
        try:
            app.context.stack.push(Menu(app.context))
            begin(app)
            app.run()
        except (BadInput, BrokenPipeError):
            raise
        except Exception as error:
            _report_crash(app, error)
        finally:
            app.close()
    finally:
        pygame.quit()


def _report_crash(app: App, error: Exception) -> NoReturn:
    context = app.context
    log = write_log(error)
    while context.stack.scenes:
        with suppress(Exception):  # Closing a table saves it. Whatever failed may well fail again.
            context.stack.pop()
    where = f"games are saved in {context.household.games.folder}" + (f", and the log is {log}" if log else "")
    print(f"sobremesa: an unexpected error stopped the game; {where}", file=sys.stderr, flush=True)
    if pygame.display.get_driver() not in _UNSEEN:
        with suppress(Exception):
            context.notices.clear()
            context.open(Crashed, log)
            context.canvas.resize(context.canvas.pixels)  # Drops a frame that was half drawn.
            app.repaint()
            app.run()
    sys.exit(1)


def _open_display() -> None:
    is_chosen = bool(os.environ.get("SDL_VIDEODRIVER"))
    if sys.platform == "linux" and not is_chosen:
        # Left to itself, SDL complains about each driver that it tries, and then settles for an invisible one.
        drivers = [driver for name, driver in (("DISPLAY", "x11"), ("WAYLAND_DISPLAY", "wayland")) if os.getenv(name)]
        if not drivers:
            raise BadInput(_NO_DISPLAY)
        os.environ["SDL_VIDEODRIVER"] = ",".join(drivers)
    try:
        pygame.display.init()
    except pygame.error:
        raise BadInput(_NO_DISPLAY) from None
    if not is_chosen and pygame.display.get_driver() in _UNSEEN:
        raise BadInput(_NO_DISPLAY)
