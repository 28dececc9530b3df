import pygame
import pytest

from game.core.phrases import LANGUAGES
from game.records.settings import SettingsFile
from game.registry import GAMES
from scenes.engine import shapes
from scenes.ui.widgets import Choice
from tools import screens


def open_for_a_game(driver, button, which=0):
    driver.press(driver.context.say("button.more"), which)
    driver.press(driver.context.say(f"button.{button}"))


def test_a_game_is_set_up_played_and_remembered(driver, words):
    open_for_a_game(driver, "set_up")
    for label in ("Quick", "Clock and house rules…", "Jokers", "Done"):
        driver.press(label)
    assert "10 cards · Jokers" in words()
    driver.press("Lupe")
    driver.press("Rosario")
    assert driver.context.say("family.rosario_spite") in words()
    for label in ("Hard", "Done", "Empty chair"):
        driver.press(label)
    driver.press("Someone new")
    keys = ((pygame.K_m, "M"), (0, "añ"), (pygame.K_SPACE, " "), (pygame.K_f, "fx"), (pygame.K_BACKSPACE, ""))
    for key, text in keys:
        driver.key(key, text)
    driver.press("Done")
    driver.press("Play")

    setup = driver.table.live.setup
    assert [avatar.name for avatar in driver.table.renderer.avatars] == ["Player 1", "Rosario", "Mañ f"]
    assert (setup.options, setup.seats[1].player) == ({"payoff": 10, "jokers": True}, "hard")
    assert SettingsFile().load()[0].shared_line_ups["spite"].seats == setup.seats
    assert not (driver.context.settings.mute or driver.context.settings.full_screen)


def test_down_from_continue_reaches_the_games(driver):
    driver.press("Play")
    driver.play_out(moves=1)
    driver.context.household.mark_as_tried("malilla")
    driver.context.stack.unwind()
    driver.until(lambda: driver.top.unfinished)
    labels = []
    for _ in range(2):
        driver.key(pygame.K_DOWN)
        labels.append(driver.top.focused.label)
    assert labels[0] in ("Arcade", "More…") and labels[1] in ("Play together", "History", "Settings")


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("by", ["mouse", "keys"])
def test_today_leads_to_a_games_deal_and_its_puzzles_and_back(driver, words, game, language, by):
    driver.context.change(language=language)
    say = driver.context.say

    def choose(key, which=0):
        wanted = [widget for widget in driver.top.widgets if widget.label == say(key)][which]
        if by == "mouse":
            driver.click(wanted.rect.center)
            return
        for _ in driver.top.widgets:
            if driver.top.focused.rect != wanted.rect:
                driver.key(pygame.K_TAB)
        driver.key(pygame.K_RETURN)

    menu = driver.top
    choose("daily.button", list(GAMES).index(game))
    assert say("daily.title", game=say(f"{game}.name")) in words()
    choose("puzzles.title")
    assert say("puzzles.of", game=say(f"{game}.name")) in words()
    for _ in range(2):
        choose("button.back")
    assert driver.top is menu


def test_a_finished_lesson_gets_its_tick(driver, monkeypatch):
    drawn = []
    icon = shapes.icon
    monkeypatch.setattr(shapes, "icon", lambda name, *rest: drawn.append(name) or icon(name, *rest))
    driver.press("More…")
    assert "tick" not in drawn
    driver.context.change(learned=("cutthroat",))
    driver.key(pygame.K_DOWN)
    assert drawn.count("tick") == 1


@pytest.mark.parametrize("name", ["\0\n\t", "\u200b", "\u0301", "😀" * 60, "W" * 500, "{seat} **x**", "ß"])
def test_any_name_can_be_typed_and_shown(driver, words, name):
    driver.press("Player 1")
    driver.press("Name and face")
    driver.key(0, name)
    driver.press("Done")
    driver.key(pygame.K_ESCAPE)
    driver.press("Play", 1)
    driver.await_turn()
    driver.key(pygame.K_l)
    assert 0 < len(driver.table.renderer.avatars[0].name) <= 40
    assert "Move log" in words()


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize(("button", "which"), [("set_up", 0), ("set_up", 1), ("settings", 0)])
def test_the_keyboard_reaches_every_choice_and_each_goes_through_its_values(driver, language, button, which):
    driver.context.change(language=language)
    if button == "set_up":
        open_for_a_game(driver, button, which)
    driver.press(driver.context.say("setup.more_rules" if button == "set_up" else "button.settings"))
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
        driver.key(pygame.K_TAB)
    assert 0 < reached == sum(isinstance(widget, Choice) for widget in page.widgets)


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("game", GAMES)
def test_a_rule_sheet_is_shown_to_its_end_without_its_markup(driver, words, game, language):
    driver.context.change(language=language)
    open_for_a_game(driver, "rules", list(GAMES).index(game))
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
    driver.press("More…")
    driver.press("Learn Cutthroat")
    driver.table.guide.skip()
    driver.press("Play a game")
    assert (driver.table.live.setup.options["cutthroat"], driver.session.flush()) == (True, True)
