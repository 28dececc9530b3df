"""The built copies, worked from outside. Choose one with `-k linux` or `-k windows`."""

import configparser
import json
import os
import re
import shlex
import shutil
import sqlite3
import subprocess
import sys
import time
import tomllib
from contextlib import closing, contextmanager
from dataclasses import replace
from urllib.parse import urljoin
from urllib.request import ProxyHandler, build_opener

import numpy as np
import psutil
import pygame
import pytest

from game.core.files import ASSETS, CODE, SEEDS, SOUNDS
from game.core.phrases import LANGUAGES, Translator
from game.live.commands import MakeMove
from game.records.save_format import read_record
from game.records.timeline import Timeline
from scenes.results import ResultsPage
from tests.package.conftest import Installed, install, uninstall, user_folder
from tests.support import SOBREMESA
from tools.driver import Driver
from tools.package.entry import CHECK_FLAG
from tools.package.project import CONTENTS, DIST, NAME, TITLE, VERSION
from tools.package.wheel_libraries import projects_of
from tools.package.windows import INSTALLER, UNINSTALL_KEY
from tools.phones.socket_phone import SocketPhone
from tools.phones.table import LOOPBACK, resume, until

pytestmark = pytest.mark.download

SIZE = (1280, 720)


def write_settings(folder, **settings):
    (folder / "home").mkdir(parents=True, exist_ok=True)
    (folder / "home" / "settings.json").write_text(json.dumps({"version": 2, **settings}), encoding="utf-8")


@contextmanager
def at_table(copy, folder, *arguments, **variables):
    """Open a table in a real window, and give the phone of its one person."""
    flags = ["--seed", "1", "--speed", "instant", "--size", "{}x{}".format(*SIZE), "--phones-host", LOOPBACK]
    with copy.started(folder, "play", *arguments, *flags, **variables) as game:
        address = game.stdout.readline().strip()
        assert address, game.stderr.read()
        with closing(SocketPhone(address)) as phone:
            yield phone


def send(phone, **gesture):
    """Make a gesture, and wait for the table to answer it."""
    answers = len(phone.answers)
    views = len(phone.views)
    phone.say(json.dumps({"revision": phone.view["revision"], **gesture}))
    until(lambda: len(phone.answers) > answers or len(phone.views) > views)


def play_any_card(phone):
    if picks := [(name, pick["targets"]) for name, pick in phone.view.get("picks", {}).items() if pick["targets"]]:
        name, targets = picks[0]
        source, card = name.split()
        send(phone, source=source, card=card, target=targets[0])


def saved_game(home):
    paths = list((home / "games").glob("*.json"))
    return json.loads(paths[0].read_text(encoding="utf-8")) if paths else {}


def has_mistakes(home):
    """Say whether a review has kept any. A copy is read, since Wine's locks on the database may not be Linux's."""
    with closing(sqlite3.connect(":memory:")) as database:
        database.deserialize((home / "household.db").read_bytes())
        try:
            return bool(database.execute("SELECT 1 FROM mistakes").fetchone())
        except sqlite3.DatabaseError:  # It was being written.
            return False


def loudest(recording):
    return int(np.abs(np.fromfile(recording, np.int16).astype(int)).max(initial=0)) if recording.exists() else 0


def first_frame(copy, folder, **settings):
    """Return the pixels of the menu, which SDL's dummy driver writes to a file."""
    write_settings(folder, **settings)
    with copy.started(folder, SDL_VIDEODRIVER="dummy", SDL_VIDEO_DUMMY_SAVE_FRAMES="1") as game:
        pictures = []

        def is_written():
            assert game.poll() is None, game.stderr.read()
            for path in sorted(folder.glob("*.bmp"))[:1]:
                try:
                    pictures.append(pygame.image.load(path))
                except pygame.error:
                    return False
            return pictures

        until(is_written)
    return pygame.surfarray.array3d(pictures[0]).astype(int)


def test_it_knows_its_version_and_words_a_mistake(copy, tmp_path):
    assert copy.run(tmp_path, "--version")[:2] == (0, f"sobremesa {VERSION}\n")
    status, _, errors = copy.run(tmp_path, "dance")
    assert (status, "invalid choice: 'dance'" in errors) == (2, True)


def test_every_module_and_the_speech_library_load(copy, tmp_path):
    status, output, errors = copy.run(tmp_path, CHECK_FLAG)
    assert status == 0, errors
    assert "SQLite 3." in output
    assert ("NVDA" if copy.launcher else "Speech Dispatcher") in output


def test_it_carries_the_licence_of_every_dependency(copy):
    folders = {path.name.lower(): path for path in (copy.program.parent / CONTENTS / "licences").iterdir()}
    needed = tomllib.loads((CODE / "pyproject.toml").read_text(encoding="utf-8"))["project"]["dependencies"]
    for name in (*(re.match(r"[\w-]+", line)[0] for line in needed), "python", "sqlite", "pyinstaller", "yarl", "cffi"):
        (folder,) = [path for held, path in folders.items() if re.fullmatch(rf"{name}-[\d.]+", held)]
        assert any(path.stat().st_size > 200 for path in folder.rglob("*") if path.is_file()), name


def test_it_carries_the_licence_of_every_library_inside_a_wheel(copy):
    contents = copy.program.parent / CONTENTS
    inside = [path for folder in (*contents.glob("*.libs"), contents / "pygame") for path in folder.glob("*")]
    projects = {project for path in inside for project in projects_of(path.name)}
    assert {"sdl2", "harfbuzz", "wavpack", "libxmp"} <= projects
    for project in projects:
        assert any(path.stat().st_size > 400 for path in (contents / "licences" / "libraries" / project).iterdir())


def test_it_carries_every_picture_sound_and_seed(copy):
    def files(folder):
        return {path.relative_to(folder) for path in folder.rglob("*") if path.is_file()}

    for folder in (ASSETS, SEEDS, SOUNDS):
        assert files(copy.program.parent / CONTENTS / folder.name) == files(folder)


def test_the_menu_is_drawn_as_from_the_source_in_each_language(copy, tmp_path):
    source = Installed(SOBREMESA[-1], SOBREMESA[:-1], os.environ | {"PYTHONPATH": str(CODE)}, str)
    built = {code: first_frame(copy, tmp_path / f"built-{code}", language=code) for code in LANGUAGES}
    expected = {code: first_frame(source, tmp_path / f"source-{code}", language=code) for code in LANGUAGES}
    between_languages = np.abs(expected["en"] - expected["es"]).mean()
    for code in LANGUAGES:  # Windows' libraries draw edges a little differently.
        assert np.abs(built[code] - expected[code]).mean() < between_languages / 2


def test_a_phone_gets_experts_hint_in_spanish_and_expert_plays_with_sound(copy, tmp_path, home):
    write_settings(tmp_path, language="es", music=0)
    recording = tmp_path / "sound.raw"
    sound = {"SDL_AUDIODRIVER": "disk", "SDL_DISKAUDIOFILE": copy.name_of(recording)}
    with at_table(copy, tmp_path, "spite", "--seats", "phone,expert", "--think-ms", "100", **sound) as phone:
        until(lambda: phone.view.get("has_turn"))
        send(phone, action="hint")
        until(lambda: phone.view["hint"])
        assert phone.view["status"].startswith(("Juega", "Descarta"))

        def expert_has_played():
            paths = list((home / "games").glob("*.json"))
            timeline = paths and Timeline(read_record(paths[0]))
            return timeline and sum(timeline.turn(index) == 1 for index in range(len(timeline))) >= 3

        until(expert_has_played, lambda: play_any_card(phone))
        until(lambda: loudest(recording) > 500)
    assert not saved_game(home).get("made_by")
    assert not (home / "sobremesa.log").exists()  # A worker that failed would be there.


def test_the_music_plays(copy, tmp_path):
    write_settings(tmp_path, effects=0)
    recording = tmp_path / "sound.raw"
    with copy.started(tmp_path, SDL_AUDIODRIVER="disk", SDL_DISKAUDIOFILE=copy.name_of(recording)):
        until(lambda: loudest(recording) > 500)


def clicks_to_the_review(path, monkeypatch, folder):
    """Return where to click on the results of that game, and then on the next sheet, as the source lays them out."""
    monkeypatch.setenv("SOBREMESA_HOME", str(folder))
    record = read_record(path)
    with closing(Driver(SIZE)) as driver:
        driver.context.change(language="en")
        resume(driver, replace(record, moves=record.moves[:-1], result=None))
        driver.key(pygame.K_ESCAPE)  # No phone is coming.
        if (seat := driver.game.turn) in record.setup.people:
            driver.game.send(seat, MakeMove(record.moves[-1]))
        driver.until(lambda: isinstance(driver.top, ResultsPage) and driver.top.is_ready)
        clicks = []
        for label in map(Translator(), ("results.more", "button.review")):
            button = next(widget for widget in driver.top.widgets if widget.label == label)
            clicks.append(driver.context.canvas.to_pixels(button.rect.center))
            driver.press(label)
        return clicks


def test_a_whole_game_is_saved_replayed_and_reviewed(copy, tmp_path, home, monkeypatch):
    write_settings(tmp_path, language="en")
    with at_table(copy, tmp_path, "malilla", "--seats", "phone,medium,medium,medium", "--preset", "one_deal") as phone:
        until(lambda: saved_game(home).get("result"), lambda: play_any_card(phone))
        (path,) = (home / "games").glob("*.json")
        clicks = clicks_to_the_review(path, monkeypatch, tmp_path / "source")
        window = copy.xdotool("search", "--onlyvisible", "--class", NAME)

        def go_on_and_ask_for_the_review():
            if phone.view["is_deal_over"]:
                send(phone, action="continue")
            for x, y in clicks:
                copy.xdotool("mousemove", "--window", window, x, y, "click", 1)
                time.sleep(1)

        # The review's mistakes are kept as puzzles once it has finished.
        until(lambda: has_mistakes(home), go_on_and_ask_for_the_review)
    status, records, errors = copy.run(tmp_path, "records", "--json")
    assert status == 0, errors
    assert any(person["games"]["malilla"]["rating"] for person in json.loads(records)["profiles"])
    assert not (home / "sobremesa.log").exists()
    status, transcript, _ = copy.run(tmp_path, "replay", "--text", copy.name_of(path))
    assert (status, "40." in transcript) == (0, True)


def test_the_phones_page_is_served_with_all_that_it_names(copy, tmp_path):
    fetch = build_opener(ProxyHandler({})).open
    with copy.started(tmp_path, "play", "spite", "--seats", "phone,easy", "--phones-host", LOOPBACK) as game:
        address = game.stdout.readline().strip()
        names = re.findall(r'(?:src|href)="(/files/[^"]+)"', fetch(address, timeout=60).read().decode())
        assert names
        for name in (*names, "/files/serif.ttf"):
            assert fetch(urljoin(address, name), timeout=60).read()


def test_the_arena_shares_its_games_among_jobs_and_runs_an_outside_bot(copy, tmp_path):
    adviser = f'cmd:"{copy.name_of(copy.program)}" advise --level medium'
    arena = ["arena", "malilla", "--games", "4", "--seed", "1", "--preset", "one_deal", "--json", "--seats"]
    status, output, errors = copy.run(tmp_path, *arena, f"{adviser},hard,medium,hard", "--jobs", "2")
    assert status == 0, errors
    expected = json.loads(copy.run(tmp_path, *arena, "medium,hard,medium,hard")[1])
    assert json.loads(output)["points_a_deal"] == expected["points_a_deal"]


def test_an_outside_bot_is_not_given_the_bundled_libraries(on_linux, tmp_path):
    bot = tmp_path / "bot.py"
    bot.write_text("import os, sys\nsys.exit('libraries: ' + os.environ.get('LD_LIBRARY_PATH', ''))", encoding="utf-8")
    seats = f"cmd:{shlex.join([sys.executable, str(bot)])},easy"
    errors = on_linux.run(tmp_path, "arena", "spite", "--seats", seats, "--games", "1")[2]
    assert "libraries:" in errors
    assert CONTENTS not in errors


def test_the_linux_menu_entry_starts_the_program(on_linux, tmp_path):
    script = on_linux.program.with_name("add-to-menu.sh")
    subprocess.run([script], env=os.environ | {"XDG_DATA_HOME": str(tmp_path)}, check=True)
    file = configparser.ConfigParser(interpolation=None)
    file.read(tmp_path / "applications" / "sobremesa.desktop", encoding="utf-8")
    entry = file["Desktop Entry"]
    assert pygame.image.load(entry["Icon"]).size == (256, 256)
    done = subprocess.run([*entry["Exec"].split(), "--version"], cwd=entry["Path"], capture_output=True, text=True)
    assert done.stdout == f"sobremesa {VERSION}\n"


def test_the_windows_installer_is_small_and_asks_for_no_administrator_or_console(on_windows):
    installer = (DIST / INSTALLER).read_bytes()
    program = on_windows.program.read_bytes()
    assert len(installer) < 40e6
    assert all(b'level="asInvoker"' in content for content in (installer, program))
    header = int.from_bytes(program[0x3C:0x40], "little")
    assert program[header + 0x5C] == 2  # The subsystem of a program with windows; a console's is 3.


def test_on_windows_an_update_waits_for_the_game_to_close_and_the_uninstaller_keeps_the_games(
    on_windows, wine, tmp_path
):
    user = user_folder(wine)
    home = user / "AppData" / "Local" / TITLE
    shutil.rmtree(home, ignore_errors=True)

    def is_listed():
        return wine.run("reg", "query", rf"HKCU\{UNINSTALL_KEY}", seconds=60) == 0

    with at_table(on_windows, tmp_path, "spite", "--seats", "phone,hard", SOBREMESA_HOME="") as phone:
        until(lambda: saved_game(home).get("moves"), lambda: play_any_card(phone))
        assert install(wine) != 0
        assert (on_windows.program.parent / CONTENTS / "assets" / "icon.svg").exists()
    until(lambda: not [each for each in psutil.process_iter(["name"]) if each.info["name"] == on_windows.program.name])
    game = saved_game(home)
    left_over = on_windows.program.parent / CONTENTS / "from_an_older_version.pyd"
    left_over.touch()
    assert install(wine) == 0
    assert not left_over.exists()
    (shortcut,) = user.glob(f"AppData/Roaming/Microsoft/Windows/Start Menu/Programs/{TITLE}.lnk")
    assert (b"sobremesa.exe" in shortcut.read_bytes(), is_listed()) == (True, True)

    uninstall(wine, on_windows.program)
    assert (shortcut.exists(), is_listed(), saved_game(home)) == (False, False, game)
    assert install(wine) == 0  # For any test that follows.
