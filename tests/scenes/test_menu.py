from dataclasses import replace
from datetime import timedelta

import pygame
import pytest

from game.core.phrases import LANGUAGES
from game.household.careers import career
from game.household.runs import RunRecord
from game.modes.daily.deal import today
from game.modes.daily.mode import DailyMode
from game.modes.puzzles.mode import PuzzleMode
from game.records.settings import LineUp, SettingsFile
from game.records.setup import GameSetup, Seat
from game.registry import GAMES, LEVELS
from scenes.engine import shapes
from scenes.menu.learn import LearnPage
from scenes.menu.setup import SetupPage
from scenes.ui.widgets import Choice, Switch
from tests.game.arcade.runs import alone
from tools import screens
from tools.prepared_games import played, store


def open_set_up(driver, which=0):
    driver.press(driver.context.say("button.family"))
    driver.press(driver.context.say("button.set_up"), which)


def leave_a_game(driver):
    setup = GameSetup("spite", (driver.context.household.seat(), Seat("easy")))
    store(driver.context.household.games.folder, [played(setup, moves=3)])
    driver.catch_up()


def choose(driver, by, key, which=0):
    """Press one button, with a click or else with Tab and Enter."""
    wanted = [widget for widget in driver.top.widgets if widget.label == driver.context.say(key)][which]
    if by == "mouse":
        driver.click(wanted.rect.center)
        return
    driver.until(lambda: driver.top.focused.rect == wanted.rect or driver.key(pygame.K_TAB), most=30)
    driver.key(pygame.K_RETURN)


def test_the_first_screen_has_at_most_twelve_controls_for_a_newcomer_and_with_a_game_to_continue(driver):
    usual = ["Arcade", "Play the family", "Play together", "Today and puzzles", "Learn", "Player 1", "Settings", "Quit"]
    assert [widget.label for widget in driver.top.widgets] == ["New to it? Learn in 3 minutes", *usual]
    assert len(driver.top.widgets) <= 12 and driver.top.focused.label == "Play the family"
    leave_a_game(driver)
    assert [widget.label for widget in driver.top.widgets[1:]] == usual
    assert len(driver.top.widgets) <= 12 and driver.top.focused.label.startswith("Continue Spite & Malice")


@pytest.mark.parametrize("by", ["mouse", "keys"])
@pytest.mark.parametrize(("which", "game"), list(enumerate(GAMES)))
@pytest.mark.parametrize(
    ("keys", "is_there"),
    [
        (("button.family", "button.play"), lambda setup, mode: (setup.clock, setup.career_table) == ("none", "")),
        (("button.family", "menu.timed"), lambda setup, mode: setup.clock == "sudden"),
        (("button.family", "button.career"), lambda setup, mode: mode.table == career(setup.game).tables[0]),
        (("button.today", "menu.daily"), lambda setup, mode: isinstance(mode, DailyMode) and mode.day == today()),
        (("button.today", "puzzles.next"), lambda setup, mode: isinstance(mode, PuzzleMode)),
    ],
    ids=["plain", "timed", "career", "daily", "puzzle"],
)
def test_each_way_to_play_is_two_presses_from_the_first_screen(driver, keys, is_there, which, game, by):
    choose(driver, by, keys[0])
    choose(driver, by, keys[1], which)
    assert driver.top is driver.table and driver.game.setup.game == game
    assert is_there(driver.game.setup, driver.session.mode)


@pytest.mark.parametrize(("which", "game"), list(enumerate(GAMES)))
def test_another_level_is_three_presses_away_and_is_remembered(driver, which, game):
    for key, number in (("button.family", 0), ("level.easy", 0), ("button.play", which)):
        choose(driver, "mouse", key, number)
    assert (driver.game.setup.game, {seat.player for seat in driver.game.setup.seats[1:]}) == (game, {"easy"})
    assert {SettingsFile().load()[0].line_up(each).players[-1] for each in GAMES} == {"easy"}
    driver.context.stack.unwind()
    driver.press("Play the family")
    assert [widget.label for widget in driver.top.widgets if widget.is_chosen] == ["Easy"]


def test_a_table_of_mixed_levels_marks_none_and_its_clock_is_the_timed_games(driver, words):
    line_up = LineUp(("human", "easy", "hard"), ("", "", ""), {"payoff": 10}, clock="bank")
    driver.context.change(line_ups={"spite": line_up})
    driver.press("Play the family")
    assert not any(widget.is_chosen for widget in driver.top.widgets[: len(LEVELS)])
    assert "Lupe, Chuy · Easy, Hard · 10 cards" in words()
    for label, clock in (("Timed game", "bank"), ("Play", "none")):
        driver.context.stack.unwind()
        driver.press("Play the family")
        driver.press(label)
        setup = driver.game.setup
        assert (setup.clock, setup.options, len(setup.seats)) == (clock, {"payoff": 10}, 3)


def test_the_arcade_opens_on_the_game_that_the_person_last_played_there(driver, monkeypatch):
    opened = []
    monkeypatch.setattr(driver.context.navigation, "arcade", opened.append)
    driver.press("Arcade")
    runs = driver.context.household.runs
    runs.keep(run := RunRecord("malilla", alone(driver.context.profile.id)))
    runs.keep(RunRecord("spite", alone("b2"), saved=run.saved + timedelta(1)))
    driver.press("Arcade")
    assert opened == ["spite", "malilla"]


def test_a_daily_deal_that_is_over_shows_how_it_went_and_after_midnight_there_is_a_new_one(driver, words, monkeypatch):
    for label in ("Today and puzzles", "Today's deal"):
        driver.press(label)
    driver.play_out(moves=1)
    driver.context.navigation.menu()
    driver.press("Today and puzzles")
    assert "Carry on where you stopped" in words()
    tries = driver.context.household.daily_tries
    begun = tries.get("spite", today(), driver.context.profile.id)
    tries.keep(replace(begun, record=played(begun.record.setup)))
    driver.catch_up()
    driver.press("Today's deal")
    assert driver.top.day == today() and not driver.app.navigator.tables
    driver.key(pygame.K_ESCAPE)
    monkeypatch.setattr("scenes.menu.today.today", lambda: today() + timedelta(1))
    driver.frames()
    assert sum(line.startswith("The same cards for everyone") for line in words()) == 2


def test_a_game_is_set_up_played_and_remembered(driver, words):
    open_set_up(driver)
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


def test_down_from_continue_reaches_the_ways_to_play_and_then_the_quiet_row(driver):
    leave_a_game(driver)
    labels = []
    for key in (pygame.K_DOWN, pygame.K_LEFT, pygame.K_DOWN):
        driver.key(key)
        labels.append(driver.top.focused.label)
    assert labels == ["Play the family", "Arcade", "Today and puzzles"]


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("by", ["mouse", "keys"])
def test_today_leads_to_a_games_calendar_and_its_puzzles_and_back(driver, words, game, language, by):
    driver.context.change(language=language)
    say = driver.context.say
    menu = driver.top
    choose(driver, by, "button.today")
    for key, title in (("menu.calendar", "daily.title"), ("menu.all_puzzles", "puzzles.of")):
        choose(driver, by, key, list(GAMES).index(game))
        assert say(title, game=say(f"{game}.name")) in words()
        choose(driver, by, "button.back")
    choose(driver, by, "button.back")
    assert driver.top is menu


def test_a_finished_lesson_gets_its_tick(driver, monkeypatch):
    drawn = []
    icon = shapes.icon
    monkeypatch.setattr(shapes, "icon", lambda name, *rest: drawn.append(name) or icon(name, *rest))
    driver.press("Learn")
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
    driver.press("Play the family")
    driver.press("Play", 1)
    driver.await_turn()
    driver.key(pygame.K_l)
    assert 0 < len(driver.table.renderer.avatars[0].name) <= 40
    assert "Move log" in words()


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize(("button", "which"), [("set_up", 0), ("set_up", 1), ("settings", 0)])
def test_the_keyboard_reaches_every_choice_and_switch_and_each_goes_through_its_values(driver, language, button, which):
    driver.context.change(language=language)
    if button == "set_up":
        driver.context.open(SetupPage, list(GAMES.values())[which])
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
        elif isinstance(switch := page.focused, Switch) and switch.label != driver.context.say("setting.speech"):
            for is_on in (not switch.is_on, switch.is_on):
                driver.key(pygame.K_RETURN)
                assert (page.focused.label, page.focused.is_on) == (switch.label, is_on)
        driver.key(pygame.K_TAB)
    assert 0 < reached == sum(isinstance(widget, Choice) for widget in page.widgets)


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("game", GAMES)
def test_a_rule_sheet_is_shown_to_its_end_without_its_markup(driver, words, game, language):
    driver.context.change(language=language)
    driver.press(driver.context.say("button.learn"))
    driver.press(driver.context.say("button.rules"), list(GAMES).index(game))
    shown = words()
    while driver.top.scroller.offset < driver.top.scroller.hidden:
        driver.key(pygame.K_PAGEDOWN)
        shown += words()
    assert driver.top.spoken_text()[-1].split()[-1].strip(".") in " ".join(words())
    assert not any(mark in line for line in shown for mark in "*#|")


def test_escape_does_not_quit_but_the_button_does(driver):
    driver.key(pygame.K_ESCAPE)
    assert driver.app.is_running
    driver.press("Quit")
    assert not driver.app.is_running


@pytest.mark.parametrize("tour", ["menus", "crowd", "honours"])
def test_the_screens_tool_draws_different_pictures_in_spanish(driver, tour):
    driver.context.change(language="es")
    pictures = []
    for _ in screens.TOURS[tour](driver):
        driver.app.repaint()
        driver.frames()
        pictures.append(hash(pygame.image.tobytes(driver.picture(), "RGB")))
    assert len(set(pictures)) == len(pictures) > 0


def test_a_games_lesson_is_held_out_until_that_game_has_been_tried(driver, words):
    offer = driver.context.say("menu.learn")
    driver.press(offer)
    assert isinstance(driver.top, LearnPage)
    driver.key(pygame.K_ESCAPE)
    for label in ("Play the family", "Play"):
        driver.press(label)
    driver.context.stack.unwind()
    driver.press("Play the family")
    assert words().count(offer) == 1
    driver.press(offer)
    assert driver.table.live.setup.game == "malilla"
    driver.context.stack.unwind()
    driver.press("Play the family")
    assert (offer in words(), SettingsFile().load()[0].tried) == (False, ("spite", "malilla"))
    driver.key(pygame.K_ESCAPE)
    driver.press("Learn")
    driver.press("Learn Cutthroat")
    driver.table.guide.skip()
    driver.press("Play a game")
    assert (driver.table.live.setup.options["cutthroat"], driver.session.flush()) == (True, True)
