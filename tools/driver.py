"""Works the game from outside, as a person would: by posting input events and letting frames pass."""

import os
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from dataclasses import replace
from pathlib import Path
from random import Random
from unittest.mock import patch

import pygame
from pygame import Vector2

from game.bots.pool import BotPool
from game.core.rules import Move, Route, View
from game.live.live_game import LiveGame
from game.live.session import Session
from game.modes.ordinary import OrdinaryGame
from game.records.setup import UNNAMED_FIRST_PLAYER, GameSetup
from game.registry import advise
from scenes.app.window import App
from scenes.cards.sprites import CardSprite
from scenes.engine import timing
from scenes.engine.canvas import Point
from scenes.engine.stack import Scene
from scenes.menu.main_menu import Menu
from scenes.results import ResultsPage
from scenes.scoring import Scoring
from scenes.table.scene import TableScene
from scenes.ui.context import AppContext
from scenes.ui.page import Page
from scenes.ui.widgets import Field
from tools.prepared_games import reseated


class Driver:
    """Runs the real game frame by frame, and works it through the same events as a person would."""

    def __init__(self, size: tuple[int, int] = (1280, 720), speed: str | None = None, dt: float = 1 / 60) -> None:
        pygame.display.init()
        pygame.event.clear()
        self.context = AppContext(speed)
        self.dt = dt
        self.app = App(self.context, size)
        self.context.stack.push(Menu(self.context))
        self.after_frame: Callable[[], object] = lambda: None
        self._last_click: Vector2 | None = None
        self.frames()

    def close(self) -> None:
        self.app.close()

    @property
    def top(self) -> Scene:
        return self.context.stack.top

    @property
    def table(self) -> TableScene:
        return next(scene for scene in reversed(self.context.stack.scenes) if isinstance(scene, TableScene))

    @property
    def session(self) -> Session:
        """The session of the topmost table. The table itself has no way to it."""
        return self.app.navigator.tables[-1].session

    @property
    def game(self) -> LiveGame:
        """That session's game, with its timeline and every hand."""
        return self.session.live

    def catch_up(self) -> None:
        """Let the household list and count whatever has been put in its folder, and the pages show it."""
        self.context.household.refresh()
        self.context.household.finish_jobs()
        self.context.refresh()
        self.app.repaint()
        self.frames()

    def sit(self, setup: GameSetup, names: tuple[str, ...] = ()) -> TableScene:
        """Go from the menu to a table, as if with a new deal. An unnamed first seat is that of whoever is playing."""
        self.context.stack.unwind()
        household = self.context.household
        setup = reseated(setup, names=names)
        own = {seat: household.profile.id for seat, id in setup.profiles.items() if id == UNNAMED_FIRST_PLAYER}
        seats = tuple(replace(seat, profile=own.get(number, seat.profile)) for number, seat in enumerate(setup.seats))
        self.app.navigator.open(OrdinaryGame(household, replace(setup, seats=seats), True), asks_first=False)
        return self.table

    def resume(self, path: Path) -> None:
        """Continue a saved game, as its sheet in the history does."""
        self.context.navigation.open(OrdinaryGame(self.context.household, path))

    def frames(self, count: int = 1) -> None:
        for _ in range(count):
            self.app.frame(self.dt)
            self.after_frame()

    def wait(self, seconds: float) -> None:
        self.frames(round(seconds / self.dt))

    def until(self, is_so: Callable[[], object], most: int = 60_000) -> None:
        for _ in range(most):
            if is_so():
                return
            self.frames()
            if isinstance(self.top, TableScene) and self.top.live.is_bots_turn and self.top.client.animator.is_idle:
                pygame.time.wait(1)  # The bot thinks in real time.
        raise TimeoutError(f"still waiting after {most} frames")

    def picture(self) -> pygame.Surface:
        return self.app.window.get_surface().copy()

    def save(self, path: Path) -> None:
        pygame.image.save(self.picture(), path)

    def resize(self, size: tuple[int, int]) -> None:
        self.app.window.size = size
        self.frames(2)

    def mouse(self, kind: int, at: Point, button: int = pygame.BUTTON_LEFT) -> None:
        """Post a mouse event without letting a frame pass."""
        pygame.event.post(pygame.Event(kind, pos=self.context.canvas.to_pixels(at), button=button))

    def point(self, at: Point) -> None:
        self.mouse(pygame.MOUSEMOTION, at)
        self.frames()

    def click(self, at: Point) -> None:
        """Click there. Two clicks running on the very same point are a double click, and nothing waits between them."""
        is_double = self._last_click == Vector2(at)
        self._last_click = Vector2(at)
        self._click(at) if is_double else self.patiently(lambda: self._click(at))

    def _click(self, at: Point) -> None:
        for kind in (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
            self.mouse(kind, at)
        self.frames()

    def patiently(self, press: Callable[[], None]) -> None:
        """Press, and if the game took that for the rest of a double press, wait and press again."""
        guard = self.context.stack.double_presses
        guard.has_refused = False
        press()
        if guard.has_refused:
            self.wait(timing.SLOW_DOUBLE_CLICK + self.dt)
            press()

    def drag(self, start: Point, end: Point, drops: bool = True) -> None:
        self.mouse(pygame.MOUSEBUTTONDOWN, start)
        for share in (0.3, 0.7, 1):
            self.point(Vector2(start).lerp(end, share))
        if drops:
            self.mouse(pygame.MOUSEBUTTONUP, end)
            self.frames()

    def key(self, key: int, text: str = "", mod: int = 0) -> None:
        """Press a key and let it go. For a double press, call `hold` twice."""
        self._last_click = None
        self.patiently(lambda: self._key(key, text, mod))

    def _key(self, key: int, text: str, mod: int) -> None:
        pygame.event.post(pygame.Event(pygame.KEYDOWN, key=key, mod=mod))
        if text:
            pygame.event.post(pygame.Event(pygame.TEXTINPUT, text=text))
        pygame.event.post(pygame.Event(pygame.KEYUP, key=key, mod=0))
        self.frames()

    def hold(self, key: int, is_down: bool = True) -> None:
        """Press the key afresh and keep it down, or let it go."""
        pygame.event.post(pygame.Event(pygame.KEYUP, key=key, mod=0))
        if is_down:
            pygame.event.post(pygame.Event(pygame.KEYDOWN, key=key, mod=0))
        self.frames()

    def press(self, label: str, which: int = 0) -> None:
        """Click the button, or step the choice, that has this label."""
        assert isinstance(self.top, Page)
        widget = [w for w in self.top.widgets if not isinstance(w, Field) and w.label == label][which]
        self.top.focus_on(widget)
        self._last_click = None
        self.click(widget.rect.move(-12, 0).midright)

    def card_at(self, route: Route) -> CardSprite:
        return next(s for s in reversed(self.table.client.piles.bottom_to_top(route.source)) if s.face == route.card)

    def grip(self, route: Route) -> Vector2:
        """Return a point on the card that no neighbour in a fan covers."""
        home = self.card_at(route).home
        return home.centre - (home.height * 0.24, 0)

    def await_turn(self) -> bool:
        """Go through scores and hand-overs until a person can move. Return False once the results are up."""
        client = self.table.client
        while True:
            self.until(
                lambda: (
                    self.top is not self.table
                    or client.awaited is not None
                    or (client.is_players_turn and client.animator.is_idle)
                )
            )
            self.until(lambda: self.top is not self.table or not client.fast_forward.is_being_pressed)
            if isinstance(results := self.top, ResultsPage):
                self.until(lambda: results.is_ready)
                return False
            if not isinstance(self.top, Scoring) and client.awaited is None:
                return True
            if self.top is self.table and client.hands.mode == "peek":
                self.hold(pygame.K_v)
            else:
                self.key(pygame.K_RETURN)

    def ask_for_a_hint(self) -> None:
        """Ask for a hint and wait for it. No time passes on the table while the worker thinks."""
        self.key(pygame.K_h)
        for _ in range(6000):
            if (hint := self.table.guide.hint) and hint.moves:
                return
            pygame.time.wait(10)
            self.app.frame(0)
        raise TimeoutError("no hint came")

    def good_move(self) -> Move:
        client = self.table.client
        return advise(client.live.rules, "medium", client.view, Random(0)).move

    def make(self, move: Move, by: str = "tap") -> None:
        """Make a move as a person would. `by` is `tap`, `drag` or `keys`."""
        table = self.table
        route = table.layout.gestures.route(table.client.view, move)
        if route is None:
            self.key(pygame.K_p) if by == "keys" else self.click(table.buttons.showing()["pass"].rect.center)
            return
        target = table.layout.area(route.target).center
        if by != "drag" and table.client.is_one_click:
            self.wait(timing.DOUBLE_CLICK + self.dt)
        if by == "tap" and table.client.is_one_click:
            self.click(self.grip(route))
        elif by == "tap":
            self.click(self.grip(route))
            self.click(target)
        elif by == "drag":
            self.drag(self.grip(route), target)
        else:
            source = (route.source, self.card_at(route) if route.source.pile == "hand" else None)
            for spot in [source] if table.client.is_one_click else [source, (route.target, None)]:
                self.key(pygame.K_TAB)
                for _ in range(20):
                    if table.controls.focus != spot:
                        self.key(pygame.K_TAB)
                self.key(pygame.K_RETURN)

    def play_out(self, by: str = "tap", moves: int = 5000) -> None:
        for _ in range(moves):
            if not self.await_turn():
                return
            self.make(self.good_move(), by)


@contextmanager
def fresh_start(size: tuple[int, int], dt: float, language: str = "en") -> Iterator[Driver]:
    """Set the game up as it is on a first launch, with no visible window and no sound."""
    with tempfile.TemporaryDirectory() as home:
        os.environ.update(SOBREMESA_HOME=home, SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy")
        with closing(Driver(size, dt=dt)) as driver:
            driver.context.change(language=language)
            yield driver


@contextmanager
def waiting_for_bots() -> Iterator[None]:
    """Stop time while a bot thinks, so that it counts for the time that the turn manager allots it on any machine."""
    poll = BotPool.poll

    def await_move(pool: BotPool, player: str, view: View, seconds: float) -> Move:
        while (move := poll(pool, player, view, seconds)) is None:
            time.sleep(0.001)
        return move

    with patch.object(BotPool, "poll", await_move):
        yield
