import pygame
import pytest

from game.core.phrases import LANGUAGES
from game.records.settings import LineUp, SettingsFile
from game.registry import GAMES
from scenes.engine.widgets import Choice, Field
from tools import screens


def test_a_game_is_set_up_played_and_remembered(driver, words):
    driver.press("Set up")
    driver.press("How many")
    driver.press("Preset")
    driver.press("Jokers")
    assert "Your own" in words()
    field = next(widget for widget in driver.top.widgets if isinstance(widget, Field))
    driver.click(field.rect.center)
    for key, text in (
        (pygame.K_m, "M"),
        (0, "añ"),
        (pygame.K_SPACE, " "),
        (pygame.K_f, "fx"),
        (pygame.K_BACKSPACE, ""),
    ):
        driver.key(key, text)
    for _ in ("hard", "expert", "human"):
        driver.press("", 2)
    driver.press("Play")

    line_up = LineUp(("human", "medium", "human"), ("Mañ f", "", ""), {"payoff": 10, "jokers": True})
    assert [avatar.name for avatar in driver.table.renderer.avatars] == ["Mañ f", "Lupe", "Player 3"]
    assert driver.table.client.view.options[:3] == (10, 0, True)
    assert SettingsFile().load()[0].line_up("spite") == line_up
    assert not (driver.context.settings.mute or driver.context.settings.full_screen)


@pytest.mark.parametrize("name", ["\0\n\t", "\u200b", "\u0301", "😀" * 60, "W" * 500, "{seat} **x**", "ß"])
def test_any_name_can_be_typed_and_shown(driver, words, name):
    driver.press("Set up", 1)
    driver.key(0, name)
    driver.press("Play")
    driver.await_turn()
    driver.key(pygame.K_l)
    assert 0 < len(driver.table.renderer.avatars[0].name) <= 40
    assert "Move log" in words()


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize(("button", "which"), [("set_up", 0), ("set_up", 1), ("settings", 0)])
def test_the_keyboard_reaches_every_choice_and_each_goes_through_its_values(driver, language, button, which):
    driver.context.change(language=language)
    driver.press(driver.context.say(f"button.{button}"), which)
    page = driver.top
    reached = 0
    for _ in page.widgets:
        if isinstance(choice := page.focused, Choice):
            values = set()
            for key in [pygame.K_RIGHT] * len(choice.values) + [pygame.K_LEFT] * len(choice.values):
                driver.key(key)
                values.add(page.focused.value)
            assert values == set(choice.values)
            reached += 1
        driver.key(pygame.K_DOWN)
    assert reached == sum(isinstance(widget, Choice) for widget in page.widgets)


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("game", GAMES)
def test_a_rule_sheet_is_shown_to_its_end_without_its_markup(driver, words, game, language):
    driver.context.change(language=language)
    driver.press(driver.context.say("button.rules"), list(GAMES).index(game))
    driver.key(pygame.K_END)
    assert driver.top.runs[-1].words in words()
    assert not any(mark in run.words for run in driver.top.runs for mark in "*#|")


def test_escape_does_not_quit_but_the_button_does(driver):
    driver.key(pygame.K_ESCAPE)
    assert driver.app.is_running
    driver.press("Quit")
    assert not driver.app.is_running


@pytest.mark.parametrize("tour", ["menus", "crowd", "honours"])
def test_the_screens_tool_draws_different_pictures_in_spanish(driver, tour):
    driver.context.change(language="es")
    pictures = [pygame.image.tobytes(driver.picture(), "RGB") for _ in screens.TOURS[tour](driver)]
    assert len(set(pictures)) == len(pictures) > 0


def test_a_games_lesson_is_held_out_until_that_game_has_been_tried(driver, words):
    offer = driver.context.say("menu.learn")
    driver.press("Play")
    driver.context.stack.unwind()
    assert words().count(offer) == 1
    driver.press(offer)
    assert driver.table.live.setup.game == "malilla"
    driver.context.stack.unwind()
    assert (offer in words(), SettingsFile().load()[0].tried) == (False, ("spite", "malilla"))
    driver.press("Lessons")
    driver.press("Cutthroat")
    driver.table.guide.skip()
    driver.press("Play a game")
    assert (driver.table.live.setup.options, driver.table.live.autosaver.failure) == ({"cutthroat": True}, None)
