"""A player's own order for their hand."""

import pygame
import pytest

from game.records.setup import GameSetup
from scenes.scoring import Scoring
from tests.game.spite.setups import player, table
from tests.scenes import test_pads
from tools.prepared_games import prepared

plug = test_pads.plug


def sit(driver, hand="2D 5S 9H JC QD", players=("human", "easy"), **fields):
    driver.sit(prepared(table(player(hand), centre=["AS"]), players, **fields))
    driver.await_turn()
    return driver.table


def cards(driver):
    return [spot.card for spot in driver.table.controls.spots.hand()]


def hand(driver):
    return " ".join(card.face for card in cards(driver))


def drag(driver, start, end):
    lying = cards(driver)
    driver.drag(lying[start].home.centre - (30, 0), lying[end].home.centre)
    driver.wait(0.4)


def test_a_card_is_dragged_along_the_hand_and_a_button_sorts_it_again(driver):
    scene = sit(driver)
    assert "sort" not in scene.buttons.showing()
    drag(driver, 0, 3)
    assert (hand(driver), scene.controls.selected, driver.game.timeline.moves) == ("5S 9H JC 2D QD", None, [])
    driver.click(scene.buttons.showing()["sort"].rect.center)
    assert hand(driver) == "2D 5S 9H JC QD"


def test_a_card_that_passes_along_the_hand_on_its_way_out_changes_nothing(driver):
    scene = sit(driver)
    lying = cards(driver)
    driver.drag(lying[4].home.centre, lying[0].home.centre, drops=False)
    driver.point((900, 60))
    driver.mouse(pygame.MOUSEBUTTONUP, (900, 60))
    driver.frames()
    assert (hand(driver), "sort" in scene.buttons.showing()) == ("2D 5S 9H JC QD", False)


def test_shift_and_an_arrow_move_the_card_in_focus_as_far_as_the_end(driver):
    sit(driver)
    driver.key(pygame.K_TAB)
    for key, presses, expected in ((pygame.K_RIGHT, 7, "5S 9H JC QD 2D"), (pygame.K_LEFT, 1, "5S 9H JC 2D QD")):
        for _ in range(presses):
            driver.key(key, mod=pygame.KMOD_LSHIFT)
        assert hand(driver) == expected
    driver.key(pygame.K_s)
    assert hand(driver) == "2D 5S 9H JC QD"


def test_a_pads_right_stick_moves_a_card_and_sorts(driver, plug):
    sit(driver)
    pad = plug()
    pad.press("rb")
    pad.press_until("rb", lambda: driver.table.controls.hand_card is cards(driver)[0])
    for tilt, expected in (((1, 0), "5S 2D 9H JC QD"), ((0, 1), "2D 5S 9H JC QD")):
        pad.tilt(*tilt, is_right=True)
        pad.tilt(0, 0, is_right=True)
        assert hand(driver) == expected


def test_the_order_survives_undo_and_resizing_and_drawn_cards_go_to_the_right(driver):
    sit(driver)
    drag(driver, 0, 2)
    drag(driver, 4, 0)
    driver.make("hand:2D centre:0")
    driver.make("hand:5S side:0")
    driver.await_turn()
    drawn = hand(driver).removeprefix("QD 9H JC ").split()
    assert (len(drawn), drawn) == (2, sorted(drawn))
    driver.key(pygame.K_u)
    driver.key(pygame.K_u)
    driver.resize((800, 600))
    assert hand(driver) == "QD 5S 9H 2D JC"


def test_playing_one_of_two_equal_cards_leaves_the_other_where_it_is(driver):
    scene = sit(driver, "2D 2D 9H JC")
    drag(driver, 1, 3)
    driver.drag(cards(driver)[0].home.centre - (30, 0), scene.layout.area(scene.layout.places[0]).center)
    assert hand(driver) == "9H JC 2D"


def test_each_person_keeps_their_order_through_hand_overs(driver):
    sit(driver, players=("human", "human"))
    drag(driver, 4, 0)
    driver.make("hand:9H side:0")
    driver.await_turn()
    assert hand(driver) == "TC TD TD TH TH"
    driver.make("hand:TC side:0")
    driver.await_turn()
    assert hand(driver).startswith("QD 2D 5S JC ")


@pytest.mark.parametrize("hands", ["covered", "peek"])
def test_a_covered_hand_looks_the_same_however_it_was_arranged(driver, hands):
    def picture(presses):
        scene = sit(driver, players=("human", "human"), hands=hands)
        driver.key(pygame.K_TAB)
        for _ in range(presses):
            driver.key(pygame.K_RIGHT, mod=pygame.KMOD_LSHIFT)
        for key in (pygame.K_l, pygame.K_l, pygame.K_s):
            driver.key(key)
        assert not scene.client.sees_hand
        return pygame.image.tobytes(driver.picture(), "RGB"), scene.prompts()

    assert picture(0) == picture(3)


def test_arranging_does_not_stop_the_clock(driver):
    scene = sit(driver, clock="blitz")
    driver.key(pygame.K_TAB)
    before = scene.live.clocks.left[0]
    for key in (pygame.K_RIGHT, pygame.K_LEFT) * 5:
        driver.key(key, mod=pygame.KMOD_LSHIFT)
    assert scene.live.clocks.left[0] == pytest.approx(before - 10 * driver.dt)


def test_a_new_deal_comes_sorted(driver):
    driver.context.change(speed="instant")
    scene = driver.sit(GameSetup.of("malilla", ("human", "easy", "easy", "easy"), seed=1))
    driver.await_turn()
    drag(driver, 0, 9)
    drag(driver, 1, 5)
    assert "sort" in scene.buttons.showing()
    driver.play_out(moves=9)
    driver.until(lambda: isinstance(driver.top, Scoring))
    driver.await_turn()
    assert hand(driver).split() == sorted(scene.client.view.hand, key=scene.layout.gestures.hand_order)
