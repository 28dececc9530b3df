"""No input that was meant for an earlier turn uncovers a hand."""

import pygame
import pytest

from game.records.setup import GameSetup
from scenes.engine import timing
from tests.scenes import test_pads
from tests.scenes.test_hand_over import open_hands

plug = test_pads.plug
DEVICES = [("covered", "mouse"), ("covered", "keys"), ("covered", "pad"), ("peek", "mouse"), ("peek", "keys")]


def sit(driver, plug, hands, device, clock="none"):
    """Return the table in someone's turn, and a function that presses as they would."""
    driver.context.change(speed="instant")
    table = driver.sit(GameSetup.of("malilla", ("human",) * 4, seed=2, hands=hands, clock=clock))
    if device == "pad":
        pad = plug()
        pad.press("a")
        pad.choose("Pass one pad around")
    driver.await_turn()
    driver.dt = 0.1
    seen = set()
    first = table.live.turn
    driver.after_frame = lambda: seen.update({*table.client.hands.face_up, *open_hands(table.client)} - {first})
    if device == "pad":
        return table, seen, lambda: pad.press("a")
    if device == "keys":
        return table, seen, lambda: driver.key(pygame.K_RETURN if hands == "covered" else pygame.K_v)
    return table, seen, lambda: driver.click(table.layout.own_hand.center)


@pytest.mark.parametrize(("hands", "device"), DEVICES)
@pytest.mark.parametrize("pause", [0.1, 0.6])
def test_a_run_of_presses_after_a_move_uncovers_nothing(driver, plug, hands, device, pause):
    table, seen, press = sit(driver, plug, hands, device)
    driver.make(driver.good_move())
    for _ in range(8):
        driver.wait(pause)
        press()
    assert (len(driver.game.timeline), driver.top, seen) == (1, table, set())


@pytest.mark.parametrize(("hands", "device"), DEVICES)
@pytest.mark.parametrize("late", [0.5, 1.8])
def test_a_press_that_comes_after_the_clock_has_moved_uncovers_nothing(driver, plug, hands, device, late):
    _, seen, press = sit(driver, plug, hands, device, "blitz")
    driver.until(lambda: len(driver.game.timeline))
    driver.wait(late)
    press()
    driver.wait(0.3)
    assert not seen


@pytest.mark.parametrize("hands", ["covered", "peek"])
def test_a_click_where_the_last_player_clicked_uncovers_nothing_however_late(driver, plug, hands):
    table, seen, _ = sit(driver, plug, hands, "mouse")
    card = table.controls.spots.hand()[5].card.home.centre - (40, 0)
    for _ in range(2):
        driver.click(card)
    driver.wait(6)
    driver.click(card)
    assert len(driver.game.timeline) == 1 and not seen
    driver.point(table.layout.own_hand.topleft)
    driver.click(table.buttons.hand_cover.center) if hands == "covered" else driver.mouse(pygame.MOUSEBUTTONDOWN, card)
    driver.frames()
    assert seen == {table.live.turn}


def test_after_a_timeout_the_sign_keeps_clear_of_the_whole_hand(driver, plug):
    table, _, _ = sit(driver, plug, "covered", "mouse", "blitz")
    driver.until(lambda: table.client.awaited is not None)
    assert not table.buttons.hand_cover.colliderect(table.layout.own_hand)


def test_an_enter_that_is_held_down_uncovers_nothing(driver, plug):
    table, seen, _ = sit(driver, plug, "covered", "keys", "blitz")
    driver.hold(pygame.K_RETURN)
    while table.client.awaited is None:
        driver.frames()
    for _ in range(10):
        pygame.event.post(pygame.Event(pygame.KEYDOWN, key=pygame.K_RETURN, mod=0))
        driver.frames()
    assert not seen


@pytest.mark.parametrize(("hands", "device"), [("covered", "keys"), ("covered", "pad")])
def test_the_next_person_waits_no_longer_than_the_quiet_time(driver, plug, hands, device):
    table, seen, press = sit(driver, plug, hands, device)
    driver.make(driver.good_move(), "keys")
    driver.wait(timing.QUIET + driver.dt)
    press()
    assert seen == {table.live.turn}
