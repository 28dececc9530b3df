"""The real program, in a real window on a virtual X server, worked with a real pointer and keyboard."""

import json
import signal
import subprocess
import time
from contextlib import contextmanager

import psutil
import pygame
import pytest

from game.core.events import Place
from game.core.files import CODE
from game.records.settings import SettingsFile
from game.records.setup import GameSetup
from game.registry import GAMES
from scenes.cards.layout import fitted
from scenes.engine.canvas import Canvas
from scenes.engine.theme import MARIGOLD
from scenes.games.registry import LAYOUTS, built_in_table
from tests.support import SOBREMESA, outside_bot, require

pytestmark = pytest.mark.slow

# It takes a note of its first position, starts a process of its own, and thinks for ever.
PONDERER = """
import subprocess
position = sys.stdin.readline()
subprocess.Popen([sys.executable, "-c", "import time; time.sleep(999)"])
with open(sys.argv[0] + ".tmp", "w") as note:
    note.write(position)
os.rename(sys.argv[0] + ".tmp", sys.argv[0] + ".json")
time.sleep(999)
"""


@pytest.fixture(scope="module")
def display():
    require("Xvfb", "xdotool", "import", "setxkbmap", "xprop")
    command = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-noreset", "-screen", "0", "1600x1000x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        yield ":" + server.stdout.readline().strip()
        server.terminate()


@pytest.fixture
def x11(display, monkeypatch):
    monkeypatch.setenv("DISPLAY", display)
    monkeypatch.delenv("SDL_VIDEODRIVER")
    monkeypatch.delenv("WAYLAND_DISPLAY", raising=False)


def xdotool(*words):
    return subprocess.run(["xdotool", *map(str, words)], capture_output=True, text=True, timeout=60).stdout.strip()


def eventually(happened):
    deadline = time.monotonic() + 60
    while time.monotonic() < deadline:
        if result := happened():
            return result
        time.sleep(0.1)
    return pytest.fail("it never happened")


@contextmanager
def game(*arguments):
    with subprocess.Popen([*SOBREMESA, *arguments], cwd=CODE, stderr=subprocess.PIPE, text=True) as process:
        try:
            yield process, eventually(lambda: xdotool("search", "--onlyvisible", "--pid", process.pid))
        finally:
            process.terminate()


def screenshot(window, folder):
    subprocess.run(["import", "-window", window, folder / "shot.png"], check=True, timeout=60)
    return pygame.image.load(folder / "shot.png")


def is_alive(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def test_a_card_is_played_with_the_mouse_and_sigterm_in_a_long_bot_turn_leaves_nothing_behind(x11, tmp_path):
    malilla = GAMES["malilla"]
    seats = ("human", "medium", outside_bot(tmp_path, PONDERER), "easy")
    layout = LAYOUTS["malilla"](GameSetup.of("malilla", seats))
    layout.slots = fitted(built_in_table("malilla", 4), Canvas((1280, 720)).bounds)
    hand = malilla.start(4, {}, 1)[0].hands[0]
    x, y, *_ = layout.arrange(Place("hand", 0), hand)[hand.index("5D")]
    flags = ["--seed", "1", "--size", "1280x720", "--speed", "fast", "--think-ms", "999000"]

    with game("play", "malilla", "--seats", ",".join(seats), *flags) as (process, window):
        note = tmp_path / "bot.py.json"
        eventually(lambda: screenshot(window, tmp_path).get_at((220, 662)) == pygame.Color(MARIGOLD))  # Our turn.
        xdotool("mousemove", "--window", window, 640, 300, "click", 1, "sleep", 1)
        xdotool("mousemove", "--window", window, round(x) - 40, round(y), "click", "--repeat", 2, 1)
        eventually(note.exists)
        assert json.loads(note.read_text())["plays"][0] == [0, "5D"]

        xdotool("windowmove", window, 0, 0, "windowsize", window, 1500, 700)
        eventually(lambda: (shot := screenshot(window, tmp_path)).width == 1500 and shot.get_at((1495, 350)).r > 20)

        family = psutil.Process(process.pid).children(recursive=True)
        assert len(family) == 3
        process.send_signal(signal.SIGTERM)
        assert (process.wait(30), process.stderr.read()) == (0, "")
        eventually(lambda: not any(map(is_alive, family)))


def test_the_menu_starts_a_game_by_keyboard_and_its_worker_does_not_outlive_a_crash(x11):
    with game() as (process, window):
        xdotool("windowfocus", "--sync", window)
        for keys in (["Return"], ["Up", "Right", "Right", "Right", "Return"], ["Down", "Return"]):  # Hard has a worker.
            xdotool("sleep", 0.7, "key", *keys)

        def worker():
            xdotool("key", "Tab", "Return", "Tab", "Return")  # In case the lead is ours.
            return psutil.Process(process.pid).children()

        family = eventually(worker)
        process.kill()
        eventually(lambda: not any(map(is_alive, family)))


@pytest.mark.parametrize(("layout", "keycode"), [("ru", 58), ("fr", 47)], ids=["in M's US place", "marked M"])
def test_m_mutes_the_game_on_any_keyboard_layout(x11, layout, keycode):
    xdotool("key", "Shift_L")  # The first key makes xdotool's keyboard the server's, layout and all.
    subprocess.run(["setxkbmap", layout], check=True, timeout=60)
    try:
        with game() as (_, window):
            xdotool("windowfocus", "--sync", window, "key", keycode)
            assert eventually(lambda: SettingsFile().load()[0].mute)
    finally:
        subprocess.run(["setxkbmap", "us"], check=True, timeout=60)


def test_the_window_leaves_the_desktops_compositor_on(x11):
    with game() as (_, window):
        properties = subprocess.run(["xprop", "-id", window], capture_output=True, text=True, timeout=60).stdout
    assert "_NET_WM_PID" in properties and "_NET_WM_BYPASS_COMPOSITOR" not in properties
