"""No game is lost, whatever happens to the program or the disk."""

import errno
import os
import subprocess
import sys
import threading
import time
from contextlib import closing
from dataclasses import replace
from random import Random

import pygame
import pytest

from game.core.files import CODE, home
from game.household.household import Household
from game.household.profiles import Profile
from game.records import autosaver
from game.records.save_format import read_record
from game.records.setup import GameSetup
from game.registry import GAMES
from scenes.menu.main_menu import Menu
from tests.scenes.disk import full_disk
from tools.prepared_games import played, store, sweeping_win

ALONE = GameSetup.of("malilla", ("human", "easy", "easy", "easy"), seed=1, names=("Ana",))
MATCH = GameSetup.of("spite", ("medium",) * 2, {"payoff": 5, "target": 1000}, seed=1)

# Continues the latest game as fast as it can go, and prints how many moves there are as each is made.
RACER = """
import sys, pygame
from game.live.turn_manager import TurnManager
from tools.driver import Driver
make = TurnManager.make
TurnManager.make = lambda turns, *move: (make(turns, *move), print(len(turns.timeline), flush=True))
sys.executable = ""  # With no worker, Medium answers at once.
driver = Driver((320, 240), "instant", dt=1)
driver.context.stack.draw = lambda canvas: None
driver.until(lambda: driver.top.unfinished)
driver.key(pygame.K_RETURN)
while True:
    driver.frames()
"""
CRASHER = """
import sys, scenes.cli
from game.live.turn_manager import TurnManager
make = TurnManager.make
TurnManager.make = lambda turns, *move: (make(turns, *move), 1 / (7 - len(turns.timeline)))
sys.exit(scenes.cli.main("play malilla --seats easy,easy,easy,easy --speed instant --size 320x240".split()))
"""


@pytest.fixture
def driver(driver):
    """Ana is playing."""
    driver.context.change(profile=ALONE.profiles[0])
    return driver


def games_folder():
    return home() / "games"


def saved():
    return [read_record(path) for path in sorted(games_folder().glob("*.json"))]


def back_to_the_menu(driver):
    driver.context.stack.unwind()
    driver.until(lambda: driver.top.unfinished)
    driver.frames(5)


@pytest.mark.slow
def test_killed_at_random_moments_a_game_loses_at_most_its_last_move(monkeypatch):
    monkeypatch.setenv("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    store(games_folder(), [first := played(MATCH, moves=1)])
    rng = Random(5)
    kept = first.moves
    for _ in range(20):
        with subprocess.Popen([sys.executable, "-c", RACER], cwd=CODE, stdout=subprocess.PIPE, text=True) as racer:
            made = [racer.stdout.readline() for _ in range(rng.randint(1, 25))]
            time.sleep(rng.uniform(0, 0.02))
            racer.kill()
            made += racer.stdout.readlines()
        (record,) = saved()
        assert int(made[0]) == len(kept) + 1
        assert len(record.moves) >= int(made[-1]) - 1
        assert record.moves[: len(kept)] == kept
        kept = record.moves


def test_a_crash_leaves_the_save_and_a_log_and_says_where(home):
    done = subprocess.run([sys.executable, "-c", CRASHER], cwd=CODE, capture_output=True, text=True, timeout=120)
    log = home / "sobremesa.log"
    (record,) = saved()
    assert (done.returncode, len(record.moves), done.stderr.count("\n")) == (1, 7, 1)
    assert str(log) in done.stderr and str(home / "games") in done.stderr
    assert "ZeroDivisionError" in log.read_text(encoding="utf-8")


def test_continue_comes_first_and_brings_back_the_cards_score_clocks_and_log(driver):
    client = driver.sit(replace(ALONE, clock="bank")).client
    driver.play_out(moves=12)
    driver.await_turn()
    driver.wait(7)
    before = client.view, client.live.clocks.left, list(client.live.log)
    assert any(client.view.score) and client.live.clocks.left[0] != 180
    back_to_the_menu(driver)
    assert driver.top.widgets[0].label == "Continue Malilla  ·  Ana, Lupe, Chuy, Rosario"
    driver.dt = 0
    driver.key(pygame.K_RETURN)
    client = driver.table.client
    assert (client.view, pytest.approx(client.live.clocks.left, abs=0.001), list(client.live.log)) == before
    driver.context.change(speed="instant")
    driver.dt = 1
    driver.play_out()
    outcome = driver.game.timeline.outcome
    driver.key(pygame.K_ESCAPE)
    driver.frames(5)
    (record,) = saved()
    assert (record.result.winners, driver.top.unfinished) == (outcome.winners, None)


def test_a_new_game_never_overwrites_an_unfinished_one_even_of_the_same_deal(driver):
    for moves in (3, 1):
        driver.sit(ALONE)
        driver.play_out(moves=moves)
    driver.key(pygame.K_ESCAPE)
    driver.press("Leave the table")
    assert isinstance(driver.top, Menu)
    assert len({len(record.moves) for record in saved()}) == 2


def test_continue_passes_over_a_game_that_will_not_open(driver, words):
    good, bad = store(games_folder(), [played(ALONE, moves=moves) for moves in (4, 9)])
    bad.write_text(bad.read_text(encoding="utf-8").replace('"moves": [', '"moves": ["9H", '), encoding="utf-8")
    driver.top.resume()
    back_to_the_menu(driver)
    driver.key(pygame.K_RETURN)
    assert "move 1 is against the rules" in " ".join(words())
    driver.frames(5)
    assert driver.top.unfinished.path == good


def test_a_game_that_is_open_in_another_window_is_not_continued(driver, words):
    older, path = store(games_folder(), [played(ALONE, moves=4), played(ALONE, moves=5)])
    driver.top.resume()
    back_to_the_menu(driver)
    with autosaver.locked(path.stem):
        driver.key(pygame.K_RETURN)
    assert "That game is open in another window." in words()
    driver.until(lambda: driver.top.unfinished.path == older, most=99)


def test_a_full_disk_gives_one_notice_keeps_the_last_save_and_play_goes_on(driver, monkeypatch, words):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    driver.sit(ALONE)
    game = driver.game
    notices = set()
    driver.play_out(moves=2)
    assert driver.session.flush()
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", full)
        before = saved()
        driver.after_frame = lambda: notices.update(map(id, driver.context.notices))
        driver.play_out(moves=14)
        assert not driver.session.flush()
        assert (len(notices), saved(), len(list(games_folder().iterdir()))) == (1, before, 1)
        driver.key(pygame.K_ESCAPE)
        driver.press("Leave the table")
        assert "Leave this game?" in words()
    driver.press("Leave anyway")
    assert saved()[0].moves == tuple(game.timeline.moves)


@pytest.fixture
def unwritable(driver, home):
    (home / "games").write_text("A file, where the folder should be.")
    driver.context.change(speed="instant")


def test_each_game_that_cannot_be_saved_gives_one_notice(driver, unwritable):
    driver.dt = 0.01
    for _ in range(2):
        driver.sit(ALONE)
        driver.play_out(moves=2)
    assert ["can't be saved" in driver.context.say(notice) for notice in driver.context.notices] == [True, True]


def close_the_window(driver):
    for kind in (pygame.WINDOWCLOSE, pygame.QUIT):
        pygame.event.post(pygame.Event(kind))
    driver.frames()


@pytest.mark.parametrize("way", ["Menu", "Rematch", "Same cards", "Escape", "window"])
def test_every_way_out_asks_before_dropping_a_game_that_is_not_saved(driver, unwritable, words, way):
    driver.dt = 1
    table = driver.sit(sweeping_win())
    driver.play_out()
    for answer in ("Back", "Leave anyway"):
        if way == "window":
            close_the_window(driver)
        elif way == "Escape":
            driver.key(pygame.K_ESCAPE)
        else:
            if way != "Rematch" and driver.top.widgets[-1].label == "More…":
                driver.press("More…")
            driver.press(way)
        if way == "Same cards":
            driver.press("Play")
        assert "Leave this game?" in words()
        driver.press(answer)
        assert (table in driver.context.stack.scenes) == (answer == "Back")
    assert driver.app.is_running == (way != "window")
    assert way != "Same cards" or driver.table.live.assisted


def test_a_game_with_no_moves_is_not_kept(driver):
    driver.sit(ALONE)
    driver.await_turn()
    driver.key(pygame.K_ESCAPE)
    assert "Resign" not in [button.label for button in driver.top.widgets]
    close_the_window(driver)
    assert (driver.app.is_running, saved()) == (False, [])


@pytest.mark.parametrize("presses", [("Resign", "Resign"), ("Restart", "New cards"), ("Restart", "Same cards")])
def test_resigning_and_restarting_count_as_a_loss(driver, words, presses):
    first = driver.sit(ALONE)
    driver.play_out(moves=1)
    driver.key(pygame.K_ESCAPE)
    for label in presses:
        driver.press(label)
    if presses[0] == "Resign":
        assert not driver.await_turn()
        assert {"Lupe and Rosario win", "Ana resigned"} <= set(words())
    else:
        is_same = presses[1] == "Same cards"
        live = driver.game
        assert (driver.top is not first, live.setup.seed == ALONE.seed, live.assisted) == (True, is_same, is_same)
    driver.context.stack.unwind()
    (lost,) = (record for record in saved() if record.result)
    assert (lost.result.winners, lost.resigned, lost.assisted) == ((1, 3), 0, False)


def test_among_people_the_sheet_asks_who_resigns(driver):
    driver.sit(GameSetup.of("malilla", ("human",) * 4, seed=1))
    live = driver.game
    driver.play_out(moves=1)
    driver.key(pygame.K_ESCAPE)
    for label in ("Resign", "Who gives up", "Resign"):
        driver.press(label)
    assert live.record.resigned == 2
    assert not driver.await_turn()


def test_no_frame_waits_for_the_disk(driver, monkeypatch):
    is_free = threading.Event()
    monkeypatch.setattr(os, "fsync", lambda _: threading.current_thread() is threading.main_thread() or is_free.wait())
    monkeypatch.setattr(autosaver, "MAX_WAIT", 0.05)
    driver.sit(ALONE)
    game = driver.game
    driver.play_out(moves=3)
    assert not saved()
    monkeypatch.setattr(autosaver, "MAX_WAIT", 30)
    is_free.set()
    driver.context.stack.unwind()
    assert saved()[0].moves == tuple(game.timeline.moves)


def test_the_keys_undo_and_redo_and_a_hint_marks_the_game(driver, words):
    client = driver.sit(ALONE).client
    driver.await_turn()
    before = client.view
    log = list(client.live.log)
    driver.play_out(moves=1)
    driver.await_turn()
    after = client.view
    driver.key(pygame.K_u)
    assert (client.view, list(client.live.log)) == (before, log)
    assert "counts as assisted" in " ".join(words())
    driver.click(driver.table.buttons.showing()["redo"].rect.center)
    assert client.view == after
    driver.sit(ALONE)
    driver.await_turn()
    driver.key(pygame.K_h)
    driver.play_out(moves=1)
    driver.context.stack.unwind()
    assert [record.assisted for record in saved()] == [True, True]


@pytest.mark.slow
@pytest.mark.parametrize("game", GAMES)
def test_undo_and_redo_at_any_moment_lose_no_card(driver, game):
    options = {"payoff": 5, "target": 30} if game == "spite" else {}
    driver.dt = 0.4
    driver.sit(GameSetup.of(game, ("human", "easy", "easy", "easy"), options, seed=4))
    live = driver.game
    rng = Random(1)
    for _ in range(14):
        driver.play_out(moves=rng.randint(1, 3))
        for _ in range(rng.randint(0, 3)):
            driver.frames(rng.randint(0, 4))
            driver.key(rng.choice([pygame.K_u, pygame.K_y]))
    driver.context.stack.unwind()
    assert saved()[0].moves == tuple(live.timeline.moves)


def test_the_rest_of_a_double_click_does_not_fall_on_the_sheet_that_it_opened(driver):
    driver.sit(ALONE)
    live = driver.game
    driver.play_out(moves=1)
    driver.key(pygame.K_ESCAPE)
    (restart,) = (button.rect for button in driver.top.widgets if button.label == "Restart")
    for x in range(round(restart.left) + 4, round(restart.right), 40):
        for _ in range(2):
            driver.click((x, restart.centery))
        assert (driver.game, live.record.result) == (live, None)
        driver.key(pygame.K_ESCAPE)
        driver.wait(1)


def test_a_restart_that_is_called_off_resigns_nothing(driver, unwritable):
    driver.sit(ALONE)
    live = driver.game
    driver.play_out(moves=1)
    driver.key(pygame.K_ESCAPE)
    for label in ("Restart", "Same cards", "Back"):
        driver.press(label)
    assert (driver.game, live.record.result) == (live, None)


def test_cards_that_were_only_looked_at_count_as_seen(driver):
    driver.sit(ALONE)
    driver.key(pygame.K_ESCAPE)
    for label in ("Restart", "Same cards"):
        driver.press(label)
    assert driver.table.live.assisted


def test_a_game_is_assisted_once_another_has_shown_its_cards(driver):
    (path,) = store(games_folder(), [played(ALONE, moves=4)])
    assisted = []
    for _ in range(2):
        driver.resume(path)
        assisted.append(driver.table.live.assisted)
        driver.sit(ALONE)
        driver.play_out(moves=1)
        driver.context.stack.unwind()
    assert assisted == [False, True]


def test_quitting_asks_while_records_are_unsaved_and_not_once_the_disk_has_room(driver, words):
    with full_disk():
        driver.context.save_profile(Profile("b2", "Sam"))
        close_the_window(driver)
        assert "Quit without saving?" in words()
        driver.press("Back")
        driver.press("Quit")
        assert "Quit without saving?" in words()
        driver.press("Back")
    driver.press("Quit")
    assert not driver.app.is_running
    with closing(Household()) as household:
        assert household.profiles.get("b2").name == "Sam"


def test_quitting_anyway_leaves_with_records_unsaved(driver):
    with full_disk():
        driver.context.save_profile(Profile("b2", "Sam"))
        for label in ("Quit", "Quit anyway"):
            driver.press(label)
        assert not driver.app.is_running
