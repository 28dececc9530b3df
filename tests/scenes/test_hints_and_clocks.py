from dataclasses import replace

import pygame

from game.bots.protocol import BotFailed, BotProgram
from game.core.events import Place
from game.live.hints import Hints
from game.records.setup import GameSetup
from game.registry import GAMES
from tests.game.spite.setups import player, table
from tools.prepared_games import prepared, sweeping_win

CHAIN = table(player("2D 9S QH", "9C 5C", side=["4S 3S"]), player("TD TD TD", "8C 8C QD"), centre=["AS"])


def test_a_hint_numbers_the_whole_chain_and_stays_while_it_is_followed(driver, words):
    scene = driver.sit(prepared("spite", CHAIN, ("human", "medium")))
    driver.await_turn()
    driver.key(pygame.K_h)
    assert "Thinking…" in words()
    driver.ask_for_a_hint()
    assert [card.face for card in scene.hint.cards()] == ["2D", "3S", "4S", "5C"]
    assert scene.hint.target() == Place("centre", None, 0)
    assert any(line.startswith("Follow the numbers. ") for line in words())

    driver.make("hand:2D centre:0")
    driver.await_turn()
    assert [card.face for card in scene.hint.cards()] == ["3S", "4S", "5C"]
    assert "Follow the numbers" in words()
    driver.make("hand:9S side:3")
    assert (scene.hint.cards(), scene.hint.words()) == ([], None)


def test_a_hint_is_a_legal_move_with_a_reason_in_the_players_language(driver):
    driver.context.change(language="es")
    scene = driver.sit(GameSetup(GAMES["malilla"], ("human", "easy", "easy", "easy"), seed=1))
    driver.await_turn()
    driver.ask_for_a_hint()
    (card,) = scene.hint.cards()
    move, reason = scene.say(scene.hint.words()).split(". ", 1)
    assert card.face in scene.play.legal
    assert (move, len(reason.split()) > 3) == (f"Juega {scene.say.card(card.face)}", True)


def test_play_goes_on_while_a_hint_is_thought_of_and_a_stale_one_is_never_shown(driver):
    scene = driver.sit(sweeping_win())
    driver.await_turn()
    driver.key(pygame.K_h)
    driver.make("7C")
    driver.await_turn()
    assert scene.hint.words() is None
    driver.ask_for_a_hint()
    assert scene.hint.cards()[0].face in scene.play.legal


def test_a_covered_hand_gets_no_hint(driver):
    scene = driver.sit(GameSetup(GAMES["malilla"], ("human",) * 4, seed=1))
    driver.until(lambda: scene.play.awaited is not None)
    driver.key(pygame.K_h)
    assert scene.hint.words() is None


def test_a_hint_still_comes_if_its_worker_will_not_start(driver, monkeypatch):
    def fail(*_):
        raise BotFailed("no")

    monkeypatch.setattr(BotProgram, "worker", fail)
    assert Hints(GAMES["spite"]).poll(CHAIN.view(0), driver.context.say).move == "hand:2D centre:0"


def test_the_clock_stops_for_the_deal_a_hand_over_and_a_pause(driver):
    scene = driver.sit(GameSetup(GAMES["malilla"], ("human",) * 4, seed=1, clock="blitz"))
    clocks = scene.play.turns.clocks
    driver.wait(30)
    assert clocks.left == [10] * 4
    driver.await_turn()
    driver.wait(2)
    driver.key(pygame.K_ESCAPE)
    left = clocks.left[:]
    driver.wait(30)
    assert 7 < min(left) < 8.5
    assert clocks.left == left


def test_the_clock_ticks_near_the_end_and_then_the_table_moves_and_says_so(driver, sounds, words):
    scene = driver.sit(replace(sweeping_win(), clock="blitz"), ("Ana",))
    driver.await_turn()
    driver.wait(4.4)
    assert ("0:06" in words(), sounds.count("count")) == (True, 0)
    driver.until(lambda: len(scene.play.view.hand) == 9)
    driver.frames()
    assert sounds.count("count") == 5
    assert "Ana is out of time, so the move is made for them" in words()


def test_the_menu_sets_the_pace_and_the_clock(driver):
    driver.press("Set up")
    for label in ("Bots' pace", "Clock", "Play"):
        driver.press(label)
    assert driver.table.play.turns.clocks.left == [45, 45]
    assert driver.context.settings.line_up("spite")[3:5] == ("thoughtful", "relaxed")
