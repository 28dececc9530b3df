"""The arcade in the window."""

from contextlib import closing
from dataclasses import replace

import pygame
import pytest

from game.core.phrases import LANGUAGES
from game.household.household import Household
from game.modes.arcade.mode import ArcadeMode, give_up_run, new_run
from game.modes.arcade.rules import PLAYER
from scenes.menu.main_menu import Menu
from scenes.modes.arcade.between_rounds import BetweenRounds
from scenes.modes.arcade.lobby import Summary
from tests.scenes import test_pads
from tests.scenes.disk import full_disk
from tests.support import run as run_command
from tools.driver import Driver
from tools.simulated_runs import SimulatedPlayer
from tools.tours.arcade import arcade, open_run, play_round

plug = test_pads.plug


def start(driver, game="malilla", seed=3):
    return open_run(driver, new_run(driver.context.household, game, driver.context.profile, seed))


def after_rounds(driver, game="malilla", rounds=1):
    record = SimulatedPlayer("medium", 2).play(game, 11, rounds).record
    return open_run(driver, replace(record, profile=driver.context.profile.id))


def high_scores(driver):
    return [each.score for each in driver.context.household.runs.high_scores("malilla")]


def to_the_sheet(driver, game="malilla", rounds=1):
    run = after_rounds(driver, game, rounds)
    play_round(driver, 0)
    assert isinstance(driver.top, BetweenRounds)
    return run


@pytest.mark.parametrize("which", range(2))
def test_a_run_goes_from_the_menu_through_a_treat_to_the_high_scores(driver, words, sounds, which, monkeypatch):
    monkeypatch.setattr("secrets.randbelow", lambda _: 11)
    driver.context.navigation.arcade(("spite", "malilla")[which])
    driver.press("Start a run")
    run = driver.table.guide.run
    play_round(driver, 0)
    treat = run.offer[1]
    assert driver.context.say(f"arcade_twist.{run.next_round.twist}") in words()
    driver.key(pygame.K_RETURN)
    assert (run.standing.treats, driver.game.setup) == ([treat], run.round.setup)
    driver.dt = 2
    play_round(driver, 999)
    assert isinstance(driver.top, Summary) and run.ending == "time"
    assert {"Out of time", "A new record for the house!", f"{run.standing.score:,}"} <= set(words())
    assert {"round", "treat", "tick", "time_up", "high_score"} <= set(sounds)
    driver.press("One more run")
    assert driver.table.guide.run.round.number == 1
    driver.catch_up()
    assert not driver.context.household.games.count() and not driver.context.household.results.all()


def test_the_scoreboard_catches_up_with_the_run(driver):
    run = start(driver)
    play_round(driver, 0, moves=7)
    scoreboard = driver.table.guide.scoreboard
    driver.until(lambda: scoreboard.is_idle and driver.table.client.legal)
    assert (scoreboard.score, scoreboard.multiplier) == (run.standing.score, run.standing.multiplier)
    assert scoreboard.score > 0


def test_a_run_that_is_left_in_a_round_or_between_two_is_continued_from_there(driver):
    run = to_the_sheet(driver)
    for _ in ("between rounds", "in a round"):
        driver.context.navigation.menu()
        driver.wait(1)
        driver.press("Arcade")
        driver.press("Continue the run")
        again = driver.table.guide.run
        assert (again.record.rounds, again.standing.score) == (run.record.rounds, run.standing.score)
        assert again.seconds_left(PLAYER) == pytest.approx(run.seconds_left(PLAYER), abs=0.3)
        run = again
        if run.offer:
            play_round(driver, 0)
            driver.key(pygame.K_RETURN)
            play_round(driver, 1, moves=2)
            driver.until(lambda: driver.table.client.legal)
            driver.wait(3)


def test_pausing_or_minimising_stops_the_bank_and_hides_the_cards(driver):
    run = start(driver)
    driver.until(lambda: run.thinking)
    pygame.event.post(pygame.Event(pygame.WINDOWMINIMIZED))
    driver.frames()
    left = run.seconds_left(PLAYER)
    driver.wait(99)
    assert (run.seconds_left(PLAYER), driver.table.live.hides_cards) == (left, True)
    assert not {"Resign", "Restart"} & {button.label for button in driver.top.widgets}


def test_ending_a_run_keeps_its_score_and_a_nameless_player_can_sign_it(driver, words):
    run = to_the_sheet(driver)
    driver.key(pygame.K_RETURN)
    driver.key(pygame.K_ESCAPE)
    for _ in ("menu", "question"):
        driver.press("End the run")
        driver.wait(0.5)
    play_round(driver, 0)
    driver.press("Sign your score")
    driver.key(0, "Marta")
    driver.press("Done")
    assert "Marta" in words()
    driver.key(pygame.K_ESCAPE)
    assert high_scores(driver) == [run.standing.score]
    assert driver.context.household.runs.unfinished("malilla", driver.context.profile.id) is None


def test_a_press_meant_for_the_table_takes_no_treat(driver):
    run = after_rounds(driver)
    driver.until(lambda: isinstance(driver.top, BetweenRounds))
    for _ in range(9):
        driver.key(pygame.K_RETURN)
        driver.wait(0.4)
    assert not run.standing.treats


def test_a_lobby_that_was_left_open_does_not_rewind_a_run_that_another_window_finished(driver):
    run = to_the_sheet(driver)
    driver.context.navigation.menu()
    driver.press("Arcade")
    with closing(Household()) as elsewhere:
        give_up_run(elsewhere, run.record)
    driver.press("Continue the run")
    driver.until(lambda: isinstance(driver.top, Summary), most=99)
    assert [each.score for each in driver.top.high_scores.runs] == [run.standing.score]


def test_a_new_run_asks_first_and_ends_the_old_one(driver):
    run = to_the_sheet(driver)
    driver.context.navigation.menu()
    for label in ("Arcade", "New run", "End the run"):
        driver.press(label, -1)
        driver.wait(0.5)
    assert driver.table.guide.run.round.number == 1
    assert high_scores(driver) == [run.standing.score]
    assert list(driver.context.household.profiles.all()) == [driver.context.profile.id]


def test_the_music_tightens_as_time_runs_out_and_relaxes_in_the_menu(driver, monkeypatch):
    levels = []
    monkeypatch.setattr(driver.context.audio, "set_tension", levels.append)
    start(driver)
    play_round(driver, 999)
    assert list(dict.fromkeys(levels)) == [1, 2, 3, 0]
    start(driver, seed=4)
    driver.frames()
    driver.context.navigation.menu()
    driver.frames()
    assert levels[-2:] == [1, 0]


def test_a_run_that_is_open_in_another_window_is_not_continued(driver, words):
    run = start(driver)
    with closing(Driver((640, 360))) as other:
        other.context.navigation.open(ArcadeMode(other.context.household, run.record))
        assert isinstance(other.top, Menu) and other.context.notices[0].key == "history.in_use"


def test_a_run_that_cannot_be_saved_says_so_goes_on_and_asks_before_it_is_dropped(driver, words):
    told = set()
    driver.after_frame = lambda: told.update(map(driver.context.say, driver.context.notices))
    with full_disk():
        run = to_the_sheet(driver)
        assert "can't be saved" in " ".join(told)
        driver.key(pygame.K_RETURN)
        driver.until(lambda: driver.table.client.animator.is_idle and driver.table.live.is_settled)
        assert run.round.number == 2
        driver.context.navigation.menu()
        driver.press("Quit")
        assert "Quit without saving?" in words()
    driver.press("Back")
    driver.press("Arcade")
    driver.press("Continue the run")
    assert driver.table.guide.run.round.number == 2


def test_a_pad_starts_a_run_plays_and_takes_a_treat(driver, plug):
    pad = plug()
    pad.press("a", "a")
    client = driver.table.client
    driver.until(lambda: client.legal and client.live.is_settled)
    pad.make(driver.good_move())
    assert driver.table.guide.run.record.rounds[0].times_ms
    run = to_the_sheet(driver)
    treat = run.offer[2]
    pad.press("right", "a")
    assert run.standing.treats == [treat]


def test_with_reduced_motion_no_award_moves(driver, monkeypatch):
    driver.context.change(reduced_motion=True)
    driver.dt = 0.1
    places = set()
    draw = driver.context.canvas.text

    def note(words, at, *rest, **more):
        places.update([tuple(at)] if words.startswith("Trick") else [])
        return draw(words, at, *rest, **more)

    monkeypatch.setattr(driver.context.canvas, "text", note)
    start(driver)
    play_round(driver, 0, moves=6)
    assert len(places) == 1


@pytest.mark.slow
@pytest.mark.parametrize("language", LANGUAGES)
def test_the_tour_draws_every_arcade_screen(driver, language):
    driver.context.change(language=language)
    pictures = [pygame.image.tobytes(driver.picture(), "RGB") for _ in arcade(driver)]
    assert len(set(pictures)) == len(pictures) == 14


@pytest.mark.parametrize(
    ("arguments", "named"), [((), "GAME"), (("poker",), "poker"), (("spite", "--seed", "x"), "--seed")]
)
def test_a_mistake_in_the_command_is_named(arguments, named):
    done = run_command("arcade", *arguments)
    assert (done.returncode, len(done.stderr.splitlines()), named in done.stderr) == (2, 1, True)
