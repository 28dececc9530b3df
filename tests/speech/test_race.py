"""Scramble by ear."""

import re

import pygame

from game.records.setup import GameSetup
from tests.speech.stand_ins import Dispatcher, speaking_through


def start(driver):
    driver.context.navigation.play(GameSetup.of("spite", ("human", "easy"), seed=3).as_race(), is_new_deal=True)
    return driver.top


def test_the_count_waits_for_the_opening_words_and_go_is_said_as_the_race_starts(driver):
    with speaking_through(Dispatcher(), driver) as voice:
        driver.context.change(speech=True)
        race = start(driver)
        driver.until(lambda: not race.live.race.count, most=400)
        assert any("read in full" in line.words and line.is_whole for line in voice.lines)
        started = voice.now
        driver.wait(1)
        assert any("Go!" in line.words and line.begun and line.begun < started + 1 for line in voice.lines)


def test_turning_speech_off_lets_the_count_go_on(driver, player, listener):
    listener.is_busy = True
    race = start(driver)
    driver.wait(5)
    assert race.live.race.count
    driver.key(pygame.K_F2)
    driver.wait(4)
    assert not race.live.race.count


def test_single_keys_read_the_cards(driver, player):
    start(driver)
    player.wait_for("Go!")
    assert player.press("b").count("Centre stack") == 4
    assert len(re.findall(r"the \w+ of", player.press("d"))) == 5
    assert player.press("o").startswith("Pay-off pile: the 7 of spades")
    assert re.match(r"Player 1: \d+ to go\. Lupe: \d+ to go", player.press("e"))
    assert player.press("5").startswith("Lupe. Pay-off pile")
