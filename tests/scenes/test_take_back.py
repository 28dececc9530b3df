"""Taking a discard back at the screen."""

import pygame
import pytest

from game.core.events import Place
from game.live.take_back import GRACE_SECONDS
from tests.game.spite.setups import player, table
from tests.scenes import test_pads
from tests.scenes.test_hand_over import open_hands
from tests.scenes.test_pads_at_table import claim
from tools.prepared_games import prepared

plug = test_pads.plug


def sit(driver, hands="covered"):
    state = table(player("9S QD", side=["AH"]), player("TD TH", "8C 8C"))
    return driver.sit(prepared(state, ("human", "human"), hands=hands), ("Ana", "Beto"))


@pytest.mark.parametrize("hands", ["covered", "peek"])
@pytest.mark.parametrize("by", ["mouse", "keys"])
def test_the_hand_over_offers_the_discard_back_and_uncovers_nothing(driver, words, hands, by):
    scene = sit(driver, hands)
    driver.await_turn()
    driver.make("hand:9S side:0")
    driver.until(lambda: scene.client.awaited == 1)
    assert "Ana: take the discard back" in words()
    driver.key(pygame.K_u) if by == "keys" else driver.click(scene.buttons.showing()["take_back"].rect.center)
    driver.until(lambda: scene.client.awaited == 0)
    assert (driver.game.timeline.moves, open_hands(scene.client), scene.live.assisted) == ([], set(), False)


@pytest.mark.parametrize("hands", ["covered", "peek"])
def test_it_is_no_longer_offered_once_the_next_hand_has_been_seen(driver, hands):
    scene = sit(driver, hands)
    driver.await_turn()
    driver.make("hand:9S side:0")
    driver.await_turn()
    driver.key(pygame.K_v)
    driver.key(pygame.K_u)
    assert len(driver.game.timeline) == 1 and "take_back" not in scene.buttons.showing()


def test_only_the_discarders_pad_takes_it_back(driver, plug):
    scene = sit(driver)
    ana = plug()
    beto = plug()
    claim(driver, ana, beto)
    ana.press("a")
    driver.wait(1)
    ana.make("hand:9S side:0")
    driver.until(lambda: scene.client.awaited == 1)
    assert scene.prompts()["undo"] == "Take the discard back"
    beto.press("lt")
    assert len(driver.game.timeline) == 1
    ana.press("lt")
    assert len(driver.game.timeline) == 0


def test_an_open_hand_draws_only_once_the_offer_has_gone(driver):
    scene = sit(driver, "open")
    hand = scene.client.piles.sprites
    driver.await_turn()
    driver.make("hand:9S side:0")
    driver.wait(GRACE_SECONDS - 0.5)
    assert len(hand[Place("hand", 1)]) == 2 and "take_back" in scene.buttons.showing()
    driver.await_turn()
    assert len(hand[Place("hand", 1)]) == 5 and "take_back" not in scene.buttons.showing()


def test_pointing_a_hand_card_at_a_playable_side_card_warns_that_it_ends_the_turn(driver, words):
    scene = sit(driver)
    driver.await_turn()
    driver.wait(1)
    driver.click(driver.grip(scene.layout.gestures.route(scene.client.view, "hand:9S side:0")))
    assert "Discard and end turn" not in words()
    driver.point(scene.layout.area(Place("side", 0, 0)).center)
    assert "Discard and end turn" in words()
