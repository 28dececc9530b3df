"""The wait between turns, hurrying the bots, one-click play and the last trick."""

import statistics
from dataclasses import replace

import pygame
import pytest

from game.records.setup import GameSetup
from scenes.engine import timing
from scenes.scoring import Scoring
from tests.scenes import test_pads
from tests.scenes.tables import open_unsaved
from tests.scenes.test_malilla_table import facing_the_king_of_cups
from tools.benchmarks import pace
from tools.prepared_games import played, sweeping_win

plug = test_pads.plug


def seat_after(driver, setup, moves):
    return open_unsaved(driver, played(setup, moves))


def presser(driver, plug, device):
    """Return a function that presses once: the pointer stays over the middle of the hand."""
    if device == "pad":
        pad = plug()
        return lambda: pad.press("a")
    if device == "keys":
        return lambda: driver.key(pygame.K_SPACE)
    return lambda: driver.click(driver.table.layout.own_hand.center)


def keep_pressing(driver, press, is_done, then=2.0):
    """Press about five times a second until something is so, and for a while longer."""
    driver.dt = 0.05
    driver.until(lambda: press() or driver.frames(2) or is_done(), most=400)
    for _ in range(round(5 * then)):
        press()
        driver.frames(3)


@pytest.mark.slow
def test_six_seats_wait_under_eight_seconds_and_no_card_is_quicker_than_in_a_run(driver, monkeypatch):
    driver.dt = pace.DT
    driver.after_frame = lambda: None
    monkeypatch.setattr(driver.context.stack, "draw", lambda canvas: None)
    waits = pace.measure(driver, "6", "medium", 60)
    assert statistics.median(waits.turns) < 8
    assert min(waits.flights) > timing.FLIGHT * timing.QUICKEST_RUN - pace.DT


@pytest.mark.parametrize("device", ["mouse", "keys", "pad"])
def test_a_press_hurries_the_bots_until_the_persons_next_turn(driver, plug, device):
    client = seat_after(driver, replace(sweeping_win(), clock="blitz"), 4).client
    press = presser(driver, plug, device)
    driver.await_turn()
    driver.dt = 0.02
    client.attempt(driver.good_move())
    assert client.speed == 1
    press()
    assert client.speed == client.animator.hurried_speed == timing.FAST_FORWARD
    driver.await_turn()
    assert client.speed == client.animator.hurried_speed == 1
    before = client.live.clocks.left[0]
    driver.wait(1)
    assert client.live.clocks.left[0] == pytest.approx(before - 1)


def test_the_prompt_offers_to_hurry_until_that_is_done(driver, words):
    seat_after(driver, sweeping_win(), 4)
    driver.await_turn()
    driver.dt = 0.01
    driver.make(driver.good_move())
    assert "Lupe to play  ·  click to hurry" in words()
    driver.click((640, 200))
    assert "Lupe to play" in words()


@pytest.mark.parametrize("one_click", [False, True])
@pytest.mark.parametrize("device", ["mouse", "keys", "pad"])
def test_pressing_on_into_ones_own_turn_plays_no_card(driver, plug, device, one_click):
    driver.context.change(one_click=one_click)
    client = seat_after(driver, sweeping_win(), 0).client
    press = presser(driver, plug, device)
    keep_pressing(driver, press, lambda: client.is_players_turn)
    assert len(client.view.hand) == 10
    driver.wait(0.6)
    driver.until(lambda: press() or len(client.view.hand) == 9, most=3)


@pytest.mark.parametrize(("hands", "device"), [("covered", "keys"), ("covered", "mouse"), ("peek", "mouse")])
def test_pressing_on_into_a_hand_over_uncovers_nothing(driver, plug, hands, device):
    client = seat_after(driver, GameSetup.of("malilla", ("human", "easy") * 2, seed=1, hands=hands), 1).client
    assert client.live.is_bots_turn
    uncovered = []
    client.uncover = lambda: uncovered.append(1)
    press = presser(driver, plug, device)
    keep_pressing(driver, press, lambda: client.hands.called is not None)
    assert not uncovered
    driver.wait(timing.QUIET + timing.REPEATED_PRESS)
    driver.point((0, 0))
    press() if device == "keys" else driver.click(driver.table.buttons.hand_cover.center)
    assert uncovered


@pytest.mark.parametrize("device", ["mouse", "keys"])
def test_a_score_waits_until_the_pressing_has_stopped(driver, plug, device):
    table = seat_after(driver, sweeping_win(), 34)
    keep_pressing(driver, presser(driver, plug, device), lambda: table.live.score, then=4)
    assert driver.top is table and table.live.score
    assert not table.ending
    driver.wait(0.6)
    assert table.ending
    driver.until(lambda: not table.ending)
    assert isinstance(driver.top, Scoring) and not driver.top.is_worked_out


@pytest.mark.parametrize("by", ["tap", "keys", "drag"])
def test_with_one_click_a_card_is_played_at_once(driver, by):
    driver.context.change(one_click=True)
    facing_the_king_of_cups(driver)
    driver.make("AH", by)
    assert driver.game.timeline.moves == ["AH"]


def test_with_one_click_a_pad_plays_with_one_press_and_a_shaky_finger_too(driver, plug):
    driver.context.change(one_click=True)
    table = driver.sit(sweeping_win())
    pad = plug()
    driver.await_turn()
    pad.press("rb")
    assert table.prompts()["confirm"] == "Play it"
    pad.press("a")
    driver.await_turn()
    at = table.controls.spots.hand()[-1].card.home.centre
    driver.drag(at, at + (4, -14))
    assert len(table.client.view.hand) == 8


def test_with_one_click_an_illegal_card_is_explained(driver, words):
    driver.context.change(one_click=True)
    facing_the_king_of_cups(driver)
    driver.make("3H")
    assert "You must beat the king of cups" in words()
    assert (driver.game.timeline.moves, driver.table.controls.selected) == ([], None)


def test_one_click_leaves_spite_and_malice_alone(driver):
    driver.context.change(one_click=True)
    table = driver.sit(GameSetup.of("spite", ("human", "easy"), seed=11))
    driver.await_turn()
    driver.click(table.controls.spots.hand()[-1].card.home.centre)
    assert table.controls.selected


@pytest.mark.parametrize(("device", "one_click"), [("mouse", True), ("keys", True), ("pad", True), ("pad", False)])
def test_presses_that_sweep_the_trick_throw_no_card(driver, plug, device, one_click):
    driver.context.change(one_click=one_click)
    table = seat_after(driver, sweeping_win(), 3)
    press = presser(driver, plug, device)
    driver.play_out(moves=1)
    driver.until(lambda: table.client.notice)
    keep_pressing(driver, press, lambda: True)
    assert table.client.animator.has_caught_up
    assert len(table.client.view.hand) == 9


def test_the_rest_of_a_double_click_throws_no_second_card(driver):
    driver.context.change(one_click=True, speed="instant")
    table = driver.sit(sweeping_win())
    driver.await_turn()
    driver.wait(0.4)
    driver.dt = 1e-4
    driver.click(table.layout.own_hand.center)
    driver.until(lambda: table.client.is_players_turn)
    table.client.hurry()
    driver.until(lambda: table.client.animator.is_idle)
    driver.click(table.layout.own_hand.center)
    assert len(table.client.view.hand) == 9


def test_a_double_enter_that_closes_a_sheet_throws_no_card(driver):
    driver.context.change(one_click=True)
    facing_the_king_of_cups(driver)
    driver.wait(1)
    driver.dt = 0.05
    for key in (pygame.K_TAB, pygame.K_ESCAPE, pygame.K_RETURN, pygame.K_RETURN):
        driver.key(key)
    assert (driver.top, driver.game.timeline.moves) == (driver.table, [])


@pytest.mark.parametrize("hands", ["covered", "peek", "open"])
def test_the_last_trick_plays_itself_and_calls_nobody(driver, sounds, words, hands):
    table = seat_after(driver, GameSetup.of("malilla", ("human",) * 4, seed=1, hands=hands, clock="blitz"), 36)
    assert "The last trick plays itself" in words()
    driver.until(lambda: isinstance(driver.top, Scoring), most=60)
    assert not {"turn", "tick"} & set(sounds)
    assert (driver.game.record.made_by, table.live.assisted) == ({}, False)
