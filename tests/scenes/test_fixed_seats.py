"""The table on which everyone stays put."""

from itertools import combinations

import pygame
import pytest

from game.core.events import Place
from game.modes.ordinary import OrdinaryGame
from game.records.setup import GameSetup
from scenes.engine.tiled_file import TABLES
from scenes.games.registry import table_for
from tests.scenes import test_pads

plug = test_pads.plug
TABLE_SIZES = [*(("spite", seats) for seats in range(2, 7)), ("malilla", 4)]


def sit(driver, game, seats, **fields):
    driver.context.change(fixed_seats=True, speed="instant")
    return driver.sit(GameSetup.of(game, ("human",) * seats, seed=2, **fields))


@pytest.mark.parametrize(("game", "seats"), TABLE_SIZES)
def test_nobody_changes_place_and_the_mover_has_the_usual_room(driver, game, seats):
    scene = sit(driver, game, seats)
    layout = scene.layout
    usual = table_for(scene.live.setup).slots
    places = {}
    movers = set()
    for by in ["tap", "drag", "keys"] * 20:
        driver.await_turn()
        mover = scene.client.player
        movers.add(mover)
        for seat in range(seats):
            for name in ("name", "hand", *layout.seat_slots):
                if seat == mover and name in ("hand", "payoff", "side"):
                    assert scene.renderer.map.slots[layout.slot_name(name, seat)] == usual[f"{name}:0"]
                else:
                    assert places.setdefault((name, seat), layout.slot(name, seat)) == layout.slot(name, seat)
        made = len(driver.game.timeline)
        driver.make(driver.good_move(), by)
        assert len(driver.game.timeline) == made + 1
        if len(movers) == seats and made > 2:
            break
    assert len(movers) == seats


@pytest.mark.parametrize(("game", "seats"), TABLE_SIZES)
def test_no_two_of_a_seats_places_overlap(game, seats):
    slots = table_for(GameSetup.of(game, ("human",) * seats), is_fixed=True).slots
    names = [name for name in slots if name.partition(":")[0] not in ("mat", "stock", "turned")]
    assert [pair for pair in combinations(names, 2) if slots[pair[0]].colliderect(slots[pair[1]])] == []


@pytest.mark.parametrize(("game", "seats"), [("spite", 6), ("malilla", 4)])
def test_a_pad_plays_for_everyone(driver, plug, game, seats):
    sit(driver, game, seats, hands="open")
    pad = plug()
    pad.press("a")
    pad.choose("Pass one pad around")
    for _ in range(10):
        driver.await_turn()
        driver.frames()
        pad.make(driver.good_move())
    assert len(driver.game.timeline) == 10


def test_the_setting_takes_effect_in_the_middle_of_a_game_and_lasts_into_a_rematch(driver):
    driver.context.change(fixed_seats=False)
    scene = driver.sit(GameSetup.of("spite", ("human",) * 3, seed=2))
    driver.play_out(moves=4)
    driver.key(pygame.K_ESCAPE)
    driver.press("Settings")
    driver.press("Everyone stays put")
    hand = Place("hand", (scene.layout.bottom + 1) % 3)
    assert scene.layout.is_fixed
    assert scene.layout.slot("hand", hand.seat).box.collidepoint(scene.client.piles.sprites[hand][0].home.centre)
    driver.context.navigation.play(driver.game.setup.with_new_deal())
    driver.context.change(fixed_seats=False)
    assert driver.table is not scene and not driver.table.layout.is_fixed


def test_one_person_and_a_map_of_ones_own_keep_their_table(driver):
    driver.context.change(fixed_seats=True)
    assert not driver.sit(GameSetup.of("spite", ("human", "easy"))).layout.is_fixed
    setup = GameSetup.of("spite", ("human", "human"))
    for file, is_fixed in (("spite-2.tmx", False), ("spite-2-fixed.tmx", True)):
        driver.app.navigator.open(
            OrdinaryGame(driver.context.household, setup), table_for(setup, TABLES / file), asks_first=False
        )
        assert driver.table.layout.is_fixed == is_fixed
