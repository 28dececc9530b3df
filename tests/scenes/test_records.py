"""What the window asks and tells, so that nothing is avoided by leaving a game, deleting it or taking help."""

import json
import shutil
import signal
from contextlib import closing
from dataclasses import replace

import pygame
import pytest

from game.household.profiles import Profile
from game.live.commands import Resign
from game.records.save_format import read_record
from game.records.setup import GameSetup, Seat
from scenes.app.window import App
from scenes.cli import main
from scenes.menu.family import FamilyPage
from scenes.table.scene import TableScene
from tests.support import SAMPLES
from tools.driver import Driver
from tools.prepared_games import played, store
from tools.tours.career import resigned, won
from tools.tours.history import open_history

QUESTION = "Finish your last game first?"
SAM = Profile("b2", "Sam")


def alone(driver, profile=None, seed=1):
    return GameSetup("spite", (driver.context.household.seat(profile), Seat("easy")), {"payoff": 5}, seed)


def start_a_game(driver, which=0):
    driver.context.stack.unwind()
    driver.press("Play the family")
    driver.press("Play", which)


def leave_a_game(driver, profile=None):
    (path,) = store(driver.context.household.games.folder, [played(alone(driver, profile), moves=4)])
    driver.catch_up()
    return path


def progress(driver, profile=None):
    return driver.context.household.results.of((profile or driver.context.profile).id).games["spite"]


def delete_the_latest(driver, words):
    """Return the words of the question that was asked first."""
    open_history(driver, "everybody")
    driver.key(pygame.K_RETURN)
    driver.press("Delete")
    asked = " ".join(words())
    driver.press("Delete")
    driver.context.stack.unwind()
    return asked


def figures(driver, words):
    """Return the games, wins, draws, streak, best streak and unfinished games that Statistics shows against Easy."""
    driver.context.navigation.person()
    driver.press("Statistics")
    shown = words()
    driver.context.stack.unwind()
    return list(map(int, shown[shown.index("Easy bot") + 2 :][:6]))


def test_a_new_game_asks_about_an_unfinished_one_which_can_be_left_as_it_is_or_continued(driver, words):
    path = leave_a_game(driver)
    before = path.read_bytes()
    start_a_game(driver)
    assert QUESTION in words()
    driver.press("Back")
    assert isinstance(driver.top, FamilyPage) and path.read_bytes() == before
    start_a_game(driver)
    driver.key(pygame.K_RETURN)
    assert (driver.session.mode.path, progress(driver).rated_games) == (path, 0)


def test_giving_the_unfinished_game_up_is_a_rated_loss_and_starts_the_new_one(driver):
    path = leave_a_game(driver)
    before = progress(driver).rating.mu
    start_a_game(driver)
    driver.press("Give it up")
    assert driver.session.mode.path != path and read_record(path).resigned == 0
    assert progress(driver).rated_games == 1 and progress(driver).rating.mu < before


def test_a_career_table_asks_too(driver, words):
    leave_a_game(driver)
    driver.context.navigation.career("spite")
    driver.press("Play")
    assert QUESTION in words()


def test_nothing_is_asked_before_the_other_game(driver):
    leave_a_game(driver)
    start_a_game(driver, 1)
    assert driver.top.live.setup.game == "malilla"


def test_nothing_is_asked_about_somebody_elses_game(driver):
    path = leave_a_game(driver, SAM)
    start_a_game(driver)
    assert isinstance(driver.top, TableScene) and not read_record(path).result


def test_nothing_is_asked_about_a_game_from_an_earlier_release(driver):
    path = leave_a_game(driver)
    fields = json.loads(path.read_bytes())
    newer = ("helped", "bot_failed", "may_be_left", "finish_number")
    older = {name: value for name, value in fields.items() if name not in newer} | {"version": 2}
    path.write_text(json.dumps(older), encoding="utf-8")
    driver.catch_up()
    assert driver.top.unfinished.path == path
    start_a_game(driver)
    assert isinstance(driver.top, TableScene) and not read_record(path).result


def test_the_play_command_goes_straight_to_its_table(driver, monkeypatch, words):
    path = leave_a_game(driver)
    start_a_game(driver)
    assert QUESTION in words()
    tops = []
    monkeypatch.setattr(App, "run", lambda app: tops.append(app.context.stack.top))
    monkeypatch.setattr(signal, "signal", lambda *_: None)
    monkeypatch.setattr(pygame, "quit", lambda: None)
    assert main(["play", "spite", "--seats", "human,easy", "--size", "320x240"]) == 0
    assert [top.live.setup.profiles[0] for top in tops] == [driver.context.profile.id]
    assert not read_record(path).result


def test_deleting_an_unfinished_game_resigns_it(driver, words):
    path = leave_a_game(driver)
    assert "counts as a loss for Player 1" in delete_the_latest(driver, words)
    assert (path.exists(), driver.top.unfinished, progress(driver).rated_games) == (False, None, 1)
    assert figures(driver, words) == [1, 0, 0, 0, 0, 0]


def test_deleting_a_loss_restores_no_streak(driver, words):
    win = won(alone(driver))
    _, loss = store(driver.context.household.games.folder, [win, resigned(played(alone(driver, seed=99), moves=4))])
    driver.catch_up()
    assert figures(driver, words) == [2, 1, 0, 0, 1, 0]
    assert "Its result still counts" in delete_the_latest(driver, words)
    driver.catch_up()
    assert (loss.exists(), figures(driver, words), progress(driver).streak) == (False, [2, 1, 0, 0, 1, 0], 0)


def test_after_an_upgrade_only_its_owner_is_offered_a_game(home):
    shutil.unpack_archive(SAMPLES / "household-cf96ddd.zip", home)
    with closing(Driver((640, 360))) as driver:
        driver.catch_up()
        household = driver.context.household
        driver.context.save_profile(SAM)
        for game in household.games.unfinished():
            if len(game.summary.setup.people) > 1:
                game.path.unlink()
        driver.catch_up()
        owners = {id for game in household.games.unfinished() for id in game.summary.setup.profiles.values()}
        offered = set()
        for id in list(household.profiles.all()):
            driver.context.change(profile=id)
            if game := driver.top.unfinished:
                offered.add(id)
                assert list(game.summary.setup.profiles.values()) == [id]
        assert offered == owners != set()


def hint_and_resign(driver, setup, loser=None):
    """Take a hint for the first person to move, and have a seat resign, by default theirs. Return the hint's seat."""
    driver.context.navigation.play(setup, is_new_deal=True)
    driver.await_turn()
    seat = driver.game.turn
    driver.ask_for_a_hint()
    driver.make(driver.good_move())
    driver.game.send(seat if loser is None else loser(seat), Resign())
    assert not driver.await_turn()
    driver.wait(4)
    return seat


def rating_tag(driver, profile, before):
    after = round(progress(driver, profile).rating.mu)
    return f"{after} ({after - round(before):+})".replace("-", "−")


def test_a_loss_after_a_hint_still_lowers_the_rating_and_the_results_say_so(driver, words):
    before = progress(driver).rating.mu
    hint_and_resign(driver, alone(driver))
    assert progress(driver).rating.mu < before
    assert {rating_tag(driver, None, before), "With help, so nothing is gained"} <= set(words())


@pytest.mark.parametrize("is_won_with_help", [False, True])
def test_between_two_people_a_hint_costs_only_its_taker(driver, words, is_won_with_help):
    people = Profile("a1", "Marta"), SAM
    before = progress(driver).rating.mu
    setup = replace(alone(driver), seats=tuple(map(driver.context.household.seat, people)))
    helped = hint_and_resign(driver, setup, lambda seat: 1 - seat if is_won_with_help else seat)
    own, rivals = (progress(driver, people[seat]).rating.mu for seat in (helped, 1 - helped))
    assert (own == before > rivals) if is_won_with_help else (own < before < rivals)
    assert words().count("With help, so nothing is gained") == 1
    assert rating_tag(driver, people[1 - helped], before) in words()
    (game,) = driver.context.household.evenings.current.games
    assert [game.people[seat].points for seat in (helped, 1 - helped)] == [0, int(not is_won_with_help)]
