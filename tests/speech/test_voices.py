"""What is really heard, from voices that take time to speak, and what happens when one is slow or missing."""

import sys
import threading
from unittest.mock import patch

import pygame
import pytest

from game.core.phrases import phrase
from game.records.setup import GameSetup
from scenes.speech import speech_queue
from scenes.speech.voices import thread
from scenes.speech.voices.voice import NotInstalled, best_accent
from tests.speech.stand_ins import STAND_INS, AVSpeech, VoiceOver, speaking_through
from tools.listener import Listener
from tools.phones.table import until

MALILLA = GameSetup.of("malilla", ("human", "easy", "easy", "easy"), seed=3)


@pytest.fixture(params=STAND_INS)
def voice(request, driver):
    with speaking_through(request.param(), driver) as voice:
        driver.key(pygame.K_F2)
        yield voice


def hear_out(driver, voice, words):
    """Let the voice speak until it has said those words to their end."""
    driver.dt = 0.5
    driver.until(lambda: any(words in line.words and line.is_whole for line in voice.lines), most=400)


def test_the_card_that_is_being_named_is_the_one_that_enter_takes(driver, voice):
    table = driver.sit(MALILLA)
    driver.until(lambda: table.client.is_players_turn and table.client.animator.is_idle, most=400)
    driver.dt = 0.05
    for presses in (1, 1, 3, 1, 4):
        for number in range(2):  # Two lines wait behind the one that is being said.
            driver.context.tell(phrase("speech.seconds", count=number))
            driver.frames()
        driver.context.notices.clear()
        for _ in range(presses):
            driver.key(pygame.K_RIGHT)
        driver.wait(0.6)
        assert voice.current.words.startswith(table.renderer.say.card(table.controls.focus.card.face))
    named = voice.current.words
    driver.key(pygame.K_RETURN)
    assert named.startswith(table.renderer.say.card(table.controls.selected.face))


def test_no_news_is_cut_off_and_the_bots_wait_for_it(driver, voice):
    driver.context.change(speed="instant")
    driver.sit(MALILLA)
    hear_out(driver, voice, "Your turn")
    driver.make(driver.good_move(), by="keys")
    hear_out(driver, voice, "lead any card")
    logged = len(driver.game.log)
    driver.make(driver.good_move(), by="keys")
    driver.until(lambda: driver.table.renderer.say(driver.game.log[logged]) in voice.lines[-1].words, most=10)
    del voice.lines[:-1]
    hear_out(driver, voice, "Your turn")
    assert all(line.is_whole for line in voice.lines)
    heard = " ".join(line.words for line in voice.lines)
    told = [driver.table.renderer.say(line) for line in list(driver.game.log)[logged:]]
    assert len(told) > 2 and "takes the trick" in heard and all(heard.count(words) == 1 for words in told)
    assert max(line.words.count(" plays ") for line in voice.lines) == 1


def test_control_stops_the_voice_and_drops_what_was_waiting(driver, voice):
    driver.wait(2)
    driver.context.tell(phrase("speech.lost"))
    driver.frames()
    driver.key(pygame.K_LCTRL)
    driver.wait(0.6)
    assert voice.is_silent or isinstance(voice, VoiceOver)  # VoiceOver itself stops for that key.
    driver.wait(10)
    assert not any("stopped answering" in line.words for line in voice.lines)


def test_turning_speech_off_is_heard_to_the_end(driver, voice):
    driver.wait(2)
    driver.key(pygame.K_F2)
    hear_out(driver, voice, "Speech is off.")


def test_a_mac_that_asks_for_a_permission_is_waited_for_while_play_goes_on(driver):
    voice = AVSpeech()
    voice.opening_seconds = 120
    with speaking_through(voice, driver):
        driver.key(pygame.K_F2)
        driver.wait(4)
        assert driver.context.notices == [phrase("speech.slow")]
        driver.sit(MALILLA)
        driver.play_out(moves=1)
        assert voice.now < 120 and not voice.lines
        driver.dt = 5
        driver.until(lambda: voice.lines, most=30)
        assert voice.volume == 1
        assert "Your turn" in voice.lines[0].words and "Speech is on" not in voice.lines[0].words


@pytest.fixture
def real_thread():
    """Gives a listener that is called from a real thread, and an event that ends its blocking."""
    listener, wake = Listener(), threading.Event()
    calls = thread.VoiceThread()
    with patch.multiple(thread, voice_thread=lambda: calls, open_voice=lambda: listener):
        yield listener, wake
    wake.set()


def test_the_window_answers_while_a_voice_blocks_and_only_the_latest_key_is_said(driver, real_thread):
    listener, wake = real_thread
    thread.open_voice = lambda: wake.wait() and listener
    for key in (pygame.K_F2, pygame.K_TAB, pygame.K_TAB):
        driver.key(key)
    assert not listener.said
    wake.set()
    driver.dt = 0
    until(lambda: listener.said, driver.frames)
    assert listener.take() == driver.top.spoken_focus()


def test_a_voice_that_never_answers_is_given_up_openly(driver, real_thread):
    listener, wake = real_thread
    listener.say = lambda words, interrupts: listener.said.append(words) or wake.wait()
    driver.dt = 0
    driver.key(pygame.K_F2)
    until(lambda: listener.said, driver.frames)
    for dt, notice in ((speech_queue.LONGEST_CALL, "speech.lost"), (speech_queue.LONGEST_OPENING, "speech.no_voice")):
        driver.dt = dt + 1
        driver.frames()
        assert driver.context.notices[-1] == phrase(notice)


@pytest.fixture
def nothing_installed(monkeypatch, tmp_path):
    monkeypatch.setitem(sys.modules, "prism", None)
    monkeypatch.setenv("SPEECHD_ADDRESS", "unix_socket:no-such-socket")
    monkeypatch.setenv("SPEECHD_CMD", str(tmp_path / "none"))


@pytest.mark.parametrize("platform", ["win32", "darwin"])
def test_windows_and_macos_need_prismatoid(nothing_installed, platform):
    with patch.object(sys, "platform", platform), pytest.raises(NotInstalled):
        thread.open_voice()


def test_with_nothing_installed_the_game_says_that_speech_is_missing(driver, nothing_installed):
    driver.dt = 0
    driver.key(pygame.K_F2)
    until(lambda: driver.context.notices, driver.frames)
    assert driver.context.notices == [phrase("speech.missing")]


def test_the_nearest_accent_is_chosen():
    assert best_accent("es", ["en-US", "es-ES", "es_MX", "es-419"]) == 2
    assert best_accent("en", ["es", "en-GB"]) == 1
    assert best_accent("es", ["en-US", "est"]) is None
