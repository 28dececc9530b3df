from dataclasses import replace

import pygame
import pytest

from game.core.events import Place
from game.records.setup import GameSetup
from scenes.table.pause import PauseMenu
from tests.game.spite.setups import player, table
from tools.prepared_games import prepared, sweeping_win

CHAIN = table(player("2D 9S QH", "9C 5C", side=["4S 3S"]), player("TD TD TH", "8C 8C QD"), centre=["AS"])


def test_a_hint_numbers_the_whole_chain_and_stays_while_it_is_followed(driver, words):
    scene = driver.sit(prepared(CHAIN, ("human", "medium")))
    driver.await_turn()
    driver.key(pygame.K_h)
    assert "Thinking…" in words()
    driver.ask_for_a_hint()
    assert [card.face for card in scene.guide.marked_cards()] == ["2D", "3S", "4S", "5C"]
    assert scene.guide.marked_target() == Place("centre", None, 0)
    assert any(line.startswith("Follow the numbers. ") for line in words())

    driver.make("hand:2D centre:0")
    driver.await_turn()
    assert [card.face for card in scene.guide.marked_cards()] == ["3S", "4S", "5C"]
    assert "Follow the numbers" in words()
    driver.make("hand:9S side:3")
    assert (scene.guide.marked_cards(), scene.guide.hint) == ([], None)


def test_a_hint_is_a_legal_move_with_a_reason_in_the_players_language(driver):
    driver.context.change(language="es")
    scene = driver.sit(GameSetup.of("malilla", ("human", "easy", "easy", "easy"), seed=1))
    driver.await_turn()
    driver.ask_for_a_hint()
    (card,) = scene.guide.marked_cards()
    move, reason = scene.renderer.say(scene.guide.prompt()[0]).split(". ", 1)
    assert card.face in scene.client.legal
    assert (move, len(reason.split()) > 3) == (f"Juega {scene.renderer.say.card(card.face)}", True)


def test_play_goes_on_while_a_hint_is_thought_of_and_a_stale_one_is_never_shown(driver):
    scene = driver.sit(sweeping_win())
    driver.await_turn()
    driver.key(pygame.K_h)
    driver.make("7C")
    driver.await_turn()
    assert scene.guide.hint is None
    driver.ask_for_a_hint()
    assert scene.guide.marked_cards()[0].face in scene.client.legal


def test_a_covered_hand_gets_no_hint(driver):
    scene = driver.sit(GameSetup.of("malilla", ("human",) * 4, seed=1))
    driver.until(lambda: scene.client.awaited is not None)
    driver.key(pygame.K_h)
    assert scene.guide.hint is None


def test_a_hint_still_comes_if_its_worker_will_not_start_and_says_whose_it_is(driver, monkeypatch, tmp_path, words):
    monkeypatch.setattr("sys.executable", str(tmp_path / "python"))
    scene = driver.sit(prepared(CHAIN, ("human", "medium")))
    driver.await_turn()
    driver.ask_for_a_hint()
    assert scene.guide.hint.moves[0] == "hand:2D centre:0"
    assert "this is Medium's hint" in " ".join(words())


def test_an_open_hint_follows_a_change_of_language(driver):
    scene = driver.sit(GameSetup.of("malilla", ("human", "easy", "easy", "easy"), seed=1))
    driver.await_turn()
    driver.ask_for_a_hint()
    english = scene.renderer.say(scene.guide.prompt()[0])
    driver.context.change(language="es")
    assert not set(english.split(". ")) & set(scene.renderer.say(scene.guide.prompt()[0]).split(". "))


def test_minimising_pauses_the_game(driver):
    scene = driver.sit(replace(sweeping_win(), clock="blitz"))
    driver.await_turn()
    pygame.event.post(pygame.Event(pygame.WINDOWMINIMIZED))
    driver.wait(30)
    pygame.event.post(pygame.Event(pygame.WINDOWRESTORED))
    driver.frames()
    assert isinstance(driver.top, PauseMenu) and scene.live.clocks.left[0] > 9
    driver.press("Resume")
    assert driver.top is scene


def test_a_second_timeout_in_a_row_pauses_the_game_and_says_why(driver, words):
    scene = driver.sit(replace(sweeping_win(), clock="blitz"))
    driver.until(lambda: driver.top is not scene)
    assert "twice in a row" in " ".join(words())
    assert (len(scene.client.view.hand), scene.live.assisted) == (8, False)
    driver.press("Resume")
    driver.play_out(moves=1)
    assert len(scene.client.view.hand) == 7


@pytest.mark.parametrize("key", [pygame.K_ESCAPE, pygame.K_r, pygame.K_F1])
def test_a_sheet_over_a_timed_game_looks_the_same_whatever_the_cards(driver, key):
    def picture(clock, hand, payoff):
        driver.sit(prepared(table(player(hand, payoff), centre=["AS"]), ("human", "easy"), clock=clock))
        driver.await_turn()
        driver.key(key)
        return pygame.image.tobytes(driver.picture(), "RGB")

    for clock in ("blitz", "none"):
        assert (picture(clock, "2D 9S", "9C 5C") == picture(clock, "QH KS", "9C JC")) == (clock == "blitz")


def test_the_clock_stops_for_the_deal_a_hand_over_and_a_pause(driver):
    scene = driver.sit(GameSetup.of("malilla", ("human",) * 4, seed=1, clock="blitz"))
    clocks = scene.live.clocks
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
    assert ("0:06" in words(), sounds.count("tick")) == (True, 0)
    driver.until(lambda: len(scene.client.view.hand) == 9)
    driver.frames()
    assert sounds.count("tick") == 5
    assert "Ana is out of time, so the clock plays the 2 of clubs" in words()


def test_the_menu_sets_the_pace_and_the_clock(driver):
    for label in ("Play the family", "Set up", "Clock and house rules…"):
        driver.press(label)
    for key in (pygame.K_RIGHT, pygame.K_TAB, pygame.K_RIGHT):  # The clock, and then the pace.
        driver.key(key)
    for label in ("Done", "Play"):
        driver.press(label)
    assert driver.table.live.clocks.left == [45, 45]
    line_up = driver.context.settings.line_up("spite")
    assert (line_up.players, line_up.pace, line_up.clock) == (("human", "medium"), "thoughtful", "relaxed")
