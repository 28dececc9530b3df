"""Speech away from the table: the menu and its sheets, the setting, and a computer with no voice."""

import subprocess
import sys
from contextlib import closing

import pygame
import pytest

from game.core.files import CODE
from game.core.phrases import phrase
from game.records.setup import GameSetup
from game.registry import GAMES
from scenes.speech.voices import thread
from scenes.speech.voices.voice import NoVoice
from scenes.ui.page import Page
from tools.driver import Driver


def test_f2_at_the_first_screen_turns_speech_on_for_good(driver, listener):
    driver.key(pygame.K_F2)
    assert listener.take().endswith(
        "F1 lists the keys. Sobremesa. Play the family. A game, a timed one, or the career. 3 of 9."
    )
    with closing(Driver((480, 270))):
        assert "Sobremesa" in listener.take()


@pytest.mark.parametrize("language", ["en", "es"])
def test_every_page_within_two_presses_of_the_menu_has_a_title_and_words_for_each_widget(driver, player, language):
    context = driver.context
    context.change(language=language)
    seen = set()

    def check(depth):
        page = driver.top
        if not isinstance(page, Page) or type(page) in seen:
            return
        seen.add(type(page))
        assert page.spoken_text(), page
        assert all(any(map(str.isalpha, "".join(page.spoken_widget(each)))) for each in page.widgets), page
        for number in range(len(page.widgets) if depth else 0):
            button = page.widgets[min(number, len(page.widgets) - 1)]
            if (
                page in context.stack.scenes
                and getattr(button, "label", "") not in leaving
                and hasattr(button, "action")
            ):
                keep = len(context.stack.scenes)
                button.action()
                driver.frames()
                check(depth - 1)
                context.stack.unwind(keep)

    lessons = [name for game in GAMES.values() for name in game.lessons]
    leaving = [context.say(f"button.{name}") for name in ("quit", "back", "play")]
    leaving += [context.say(key) for key in ("menu.learn", "button.done", "button.close")]
    leaving += [context.say(key) for key in ("menu.timed", "button.career", "menu.daily", "puzzles.next")]
    leaving += [context.say("menu.lesson", name=context.say(f"lesson.{name}")) for name in lessons]
    check(2)
    assert len(seen) >= 10


def test_a_setting_says_its_value_as_it_changes_and_then_what_it_is_for(driver, player):
    player.tab_to("Settings")
    assert player.press("return").startswith("Settings.")
    heard = player.tab_to("Speed: Normal")
    assert "The pace of every animation" in player.wait_for("pace", heard=heard)
    assert player.press("right").startswith("Speed: Fast.")
    assert player.press("escape") == "Sobremesa. Settings. 8 of 9."


def test_the_voice_follows_the_language(driver, player, listener):
    driver.context.change(language="es")
    assert player.press("tab").endswith("4 de 9.")
    assert listener.languages == ["en", "es"]


def test_a_long_page_is_stepped_through_by_lines(driver, player):
    assert player.press("f1").startswith("Keys for speech. Close. Tab, arrows")
    assert [player.press(key) for key in "....,,,,"][2:] == [
        "Enter, Press a button, pick a card up, or put it down.",
        "1 to 4, Discard to that side stack.",
        "Enter, Press a button, pick a card up, or put it down.",
        "Tab, arrows, The next button, card with a move, or place for your card, go anywhere.",
        "Keys for speech.",
        "No more. Keys for speech.",
    ]


def test_letters_in_a_name_are_typed_and_not_taken_for_speechs_keys(driver, player):
    player.tab_to("Who is playing")
    player.press("return")
    player.tab_to("Someone else")
    player.press("return")
    player.tab_to("Someone new")
    assert "Type a name, text: blank" in player.press("return")
    for letter in "ada":
        driver.key(ord(letter), letter)
    assert "text: ada" in player.press("f3")


def test_a_notice_is_said_once(driver, player):
    driver.context.tell(phrase("notice.settings_newer"))
    driver.wait(12)
    assert player.press().count("Your settings come from a newer Sobremesa") == 1


def refuse():
    raise NoVoice("none")


def test_with_no_voice_the_game_says_so_and_plays_on(driver, listener):
    thread.open_voice = refuse  # The listener puts the real one back.
    driver.key(pygame.K_F2)
    assert driver.context.notices == [phrase("speech.no_voice")]
    driver.context.change(speed="instant")
    driver.sit(GameSetup.of("malilla", ("human", "easy", "easy", "easy"), {"deals": 1}, seed=3))
    driver.key(pygame.K_d)
    driver.play_out(moves=2)
    assert len(driver.table.client.view.hand) == 8


def test_a_voice_that_goes_in_mid_game_is_missed_and_the_bots_play_on(driver, player, listener, monkeypatch):
    driver.sit(GameSetup.of("malilla", ("human", "easy", "easy", "easy"), seed=3))
    driver.frames(2)
    thread.open_voice = refuse  # The listener puts the real one back.
    monkeypatch.setattr(listener, "say", lambda words, interrupts: refuse())
    driver.until(lambda: driver.context.notices)
    assert driver.context.notices == [phrase("speech.lost"), phrase("speech.no_voice")]
    driver.play_out(moves=3)
    assert len(driver.game.timeline) > 8


def test_with_speech_off_none_of_it_is_loaded():
    script = (
        "import sys\nfrom tools.driver import Driver\nDriver((480, 270)).wait(1)\n"
        "print([name for name in sys.modules if name.startswith(('prism', 'scenes.speech'))])"
    )
    done = subprocess.run([sys.executable, "-c", script], cwd=CODE, capture_output=True, text=True, timeout=120)
    assert done.stdout.splitlines()[-1] == "[]"
