import io
from collections import Counter, deque
from contextlib import ExitStack, closing, contextmanager
from functools import lru_cache, partial
from unittest.mock import patch

import pygame
import pytest

from game import worker
from game.bots import pool
from game.bots.worker_client import WorkerClient
from scenes.app.window import App
from scenes.engine import pictures
from scenes.engine.audio import Audio
from scenes.table.scene import TableScene
from tools.driver import Driver, waiting_for_bots


def check_the_cards(driver):
    """After every frame: no card is lost or doubled, and once the animator catches up its piles equal the view."""
    if not any(isinstance(scene, TableScene) for scene in driver.context.stack.scenes):
        return
    client = driver.table.client
    shown = {place: [sprite.face for sprite in pile] for place, pile in client.piles.sprites.items() if pile}
    visible = driver.game.timeline.visible(len(driver.game.timeline), client.hands.face_up)
    truth = {place: pile for place, pile in visible.piles.items() if pile}
    assert len({sprite for pile in client.piles.sprites.values() for sprite in pile}) == sum(map(len, truth.values()))
    if client.animator.has_caught_up and not client.live.is_in_grace:
        for piles in (shown, truth):
            piles.update({place: Counter(pile) for place, pile in piles.items() if place.pile == "hand"})
        assert shown == truth


@pytest.fixture(scope="session", autouse=True)
def remembered_drawings():
    """Every test opens a new window, which would otherwise draw the same cards and backdrops again."""
    load = pygame.image.load_sized_svg
    load_once = lru_cache(2000)(lambda svg, size: load(io.BytesIO(svg), size))
    with (
        patch.object(pygame.image, "load_sized_svg", lambda file, size: load_once(file.read(), tuple(size)).copy()),
        patch.object(pictures.cached, "_windows", 40),
        patch.object(pictures.cached_briefly, "_windows", 20),
    ):
        yield


class HurriedDriver(Driver):
    """Draws only the last frame of a wait, unless a test has asked to be called after each frame."""

    def __init__(self):
        super().__init__((960, 540), dt=0.2)
        self.after_frame = self._unwatched = lambda: check_the_cards(self)

    def wait(self, seconds):
        with self._hurrying():
            super().wait(seconds)

    def until(self, is_so, most=60_000):
        with self._hurrying():
            super().until(is_so, most)

    @contextmanager
    def _hurrying(self):
        if self.after_frame is not self._unwatched:
            yield
            return
        skipped = []
        with patch.object(self.app, "draw", lambda: skipped.append(True)):
            yield
        if skipped and self.app.is_running:
            self.app.draw()


class LocalProcess:
    """Answers as the worker's process does, through the same lines of JSON, without the cost of starting Python."""

    def __init__(self):
        self._requests = deque()

    def send(self, line):
        self._requests.append(line.encode())

    def receive(self, seconds):
        return worker.answer(self._requests.popleft()).encode() if self._requests else None

    def close(self, grace):
        pass


class LocalWorker(WorkerClient):
    outside = WorkerClient.outside

    def start(self):
        self._process = self._process or LocalProcess()
        return self._process


@pytest.fixture
def driver(request):
    """The game in a small window with no music, and with long frames so that whole games pass quickly."""
    with ExitStack() as stack:
        stack.enter_context(patch.object(Audio, "start_music", lambda audio: None))
        if not request.node.get_closest_marker("bots_in_real_time"):
            stack.enter_context(patch.object(pool, "WorkerClient", LocalWorker))
            stack.enter_context(waiting_for_bots())
        yield stack.enter_context(closing(HurriedDriver()))


@pytest.fixture
def sounds(driver, monkeypatch):
    heard = []
    play = driver.context.audio.play

    def listen(name, pan=0.0, step=1):
        heard.append((name, step) if name == "run" else name)
        play(name, pan, step)

    monkeypatch.setattr(driver.context.audio, "play", listen)
    return heard


@pytest.fixture
def words(driver, monkeypatch):
    """Call it for all the text on the screen."""

    def read():
        canvas = driver.context.canvas
        seen = []
        draw = canvas.text
        with monkeypatch.context() as patched:
            patched.setattr(canvas, "text", lambda text, *a, **k: seen.append(text) or draw(text, *a, **k))
            patched.setattr(driver.app, "draw", partial(App.draw, driver.app))  # Even during a hurried wait.
            driver.app.repaint()
            driver.app.frame(0)
        return seen

    return read
