import shutil
from contextlib import closing
from itertools import product

import pygame
import pytest

from game.core.events import Place
from game.core.phrases import LANGUAGES, Translator
from game.modes.lessons.lesson import FOLDER
from game.modes.lessons.mode import LessonMode
from game.registry import GAMES
from scenes.engine.inputs import DIRECTIONS, Command, nearest
from scenes.engine.timing import QUIZ_TIMEOUT
from scenes.menu.main_menu import Menu
from scenes.modes.lessons.coach import CoachedScoring, LessonComplete
from scenes.table.spots import Spot
from tools.pad_player import PadPlayer
from tools.tours.lessons import await_the_learner, follow_the_coach, sit_at

NAMES = [name for game in GAMES.values() for name in game.lessons]


@pytest.fixture(autouse=True)
def quickly(driver):
    driver.context.change(speed="instant", trick_pause="short", language="en")
    driver.dt = 0.5


def send(driver, *commands):
    """As a gamepad would."""
    for name in commands:
        driver.top.handle(Command(name))
        driver.frames()


def steer(driver, guide, goal):
    """By the fewest presses of the four directions."""
    if not guide.controls.is_keyboard or guide.controls.focus is None:
        send(driver, "up")
    spots = guide.controls.spots.all()
    middles = [guide.controls.spots.middle(spot) for spot in spots]
    ways = [(spots.index(guide.controls.focus), ())]
    for index, way in ways:
        if spots[index] == goal:
            return send(driver, *way)
        for name, direction in DIRECTIONS.items():
            if (reached := nearest(middles[index], direction, middles)) not in (None, *(seen for seen, _ in ways)):
                ways.append((reached, (*way, name)))
    raise AssertionError(f"the directions never reach {goal}")


def follow_by_directions(driver, guide):
    if not guide.panel.is_waiting:
        route = driver.table.layout.gestures.route(guide.client.view, guide.mode.wanted()[0])
        steer(driver, guide, Spot(route.source, driver.card_at(route) if route.source.pile == "hand" else None))
        send(driver, "confirm")
        if guide.controls.selected is None:  # It was refused at once.
            return
        steer(driver, guide, Spot(route.target))
    send(driver, "confirm")


def go_to(driver, name, step):
    guide = sit_at(driver, name)
    while await_the_learner(driver, guide) and not guide.mode.step.words.key.endswith(f".{step}"):
        follow_the_coach(driver, guide)
    driver.frames()
    return guide


def marked(guide):
    return [card.face for card in guide.pointers.cards()]


def test_every_lesson_on_offer_has_its_file():
    assert sorted(NAMES) == sorted(path.stem for path in FOLDER.glob("*.toml"))


@pytest.mark.parametrize(
    ("name", "language", "by"),
    [
        ("spite", "en", "tap"),
        ("spite", "es", "directions"),
        ("cutthroat", "en", "keys"),
        ("cutthroat", "es", "drag"),
        ("malilla", "en", "directions"),
        ("malilla", "es", "keys"),
    ],
)
def test_a_lesson_is_played_through_and_leaves_nothing_saved(driver, words, tmp_path, name, language, by):
    driver.context.change(language=language, pack="french" if by in ("keys", "drag") else "spanish")
    driver.catch_up()
    files = set(tmp_path.rglob("*"))
    sheets = []
    asked = set()
    guide = sit_at(driver, name)
    while await_the_learner(driver, guide):
        if (ask := guide.mode.step.ask) and ask.key not in asked:
            asked.add(ask.key)
            assert driver.table.renderer.say(ask) in words()
        follow_by_directions(driver, guide) if by == "directions" else follow_the_coach(driver, guide, by)
    assert asked == {step.ask.key for step in guide.mode.lesson.steps if step.ask}
    while not isinstance(driver.top, LessonComplete) or not driver.top.is_ready:
        sheets.append(type(driver.top))
        send(driver, "confirm")
    assert (CoachedScoring in sheets) == (name == "malilla")
    assert set(tmp_path.rglob("*")) == files
    send(driver, "confirm")
    assert driver.context.stack.scenes[1:] == [driver.app.navigator.tables[0].scene]


def test_a_pad_is_aimed_at_what_the_coach_marks(driver):
    guide = sit_at(driver, "spite")
    with closing(PadPlayer(driver)) as pad:
        while await_the_learner(driver, guide) and not guide.mode.step.is_quiz:
            driver.frames(2)
            before = guide.mode.number
            pad.press_until("a", lambda before=before: guide.mode.number > before or guide.mode.is_step_done, 3)
    assert guide.live.view(None).centre[0] == ("AS", "2D", "3H", "KC")


def test_a_move_that_misses_the_point_goes_back_with_a_nudge_and_the_answer_is_marked(driver, words):
    guide = go_to(driver, "malilla", "ranking")
    assert {"Highest", "Knights"} <= set(words())
    assert marked(guide) == []
    driver.make("KH", "drag")
    driver.wait(10)
    assert "Look at the row: your highest of cups is the 7" in words()
    assert len(guide.client.piles.sprites[Place("hand", 0)]) == 10
    assert marked(guide) == ["7H"]


def test_a_puzzled_learner_is_shown_the_answer(driver):
    guide = go_to(driver, "cutthroat", "again")
    assert marked(guide) == []
    driver.wait(QUIZ_TIMEOUT)
    assert marked(guide) == ["8D"]


def test_choosing_the_low_card_runs_into_the_duty_to_beat(driver, words):
    guide = go_to(driver, "malilla", "duck")
    driver.click(driver.grip(driver.table.layout.gestures.route(guide.client.view, "3H")))
    driver.wait(10)
    assert {"You must beat the jack of cups", "duty to beat"} <= set(words())
    assert marked(guide) == ["KH"]


@pytest.mark.parametrize("way", ["click", "directions", "pause"])
def test_skipping_offers_the_real_game(driver, way):
    guide = sit_at(driver, "spite")
    await_the_learner(driver, guide)
    follow_the_coach(driver, guide)
    if way == "click":
        driver.click(guide.panel.buttons()["skip"].rect.center)
    elif way == "directions":
        send(driver, *["down"] * 6, "confirm")
    else:
        send(driver, "cancel", "down", "confirm")
    driver.press("Play a game")
    assert driver.context.stack.scenes[1:] == [driver.app.navigator.tables[0].scene]


def test_the_focus_comes_back_from_skip_to_where_it_was(driver):
    guide = go_to(driver, "malilla", "ranking")
    send(driver, "left")
    card = guide.controls.focus
    send(driver, "down")
    assert (guide.panel.focus, guide.controls.focus) == ("skip", None)
    send(driver, "up")
    assert (guide.panel.focus, guide.controls.focus) == ("", card)


def test_a_skip_can_be_thought_better_of(driver):
    guide = sit_at(driver, "malilla")
    send(driver, "right", "confirm")
    assert [button.label for button in driver.top.widgets] == ["Play a game", "Menu", "Keep learning"]
    driver.key(pygame.K_ESCAPE)
    assert driver.top.guide is guide
    assert guide.mode.number == 0


def test_the_first_lesson_leads_on_to_cutthroat(driver):
    guide = go_to(driver, "spite", "the end")
    driver.until(lambda: driver.top.is_ready)
    driver.press("Learn Cutthroat")
    assert len(driver.context.stack.scenes) == 2 and driver.top.guide is not guide
    assert driver.top.guide.mode.lesson.name == "cutthroat"


@pytest.mark.parametrize("size", [(960, 540), (800, 900), (1700, 560)])
def test_the_panel_holds_its_words_and_covers_no_part_of_the_table(driver, size):
    driver.resize(size)
    for name in NAMES:
        guide = sit_at(driver, name)
        canvas = driver.context.canvas
        panel = guide.panel
        assert canvas.bounds.contains(panel.sheet)
        assert not any(panel.sheet.colliderect(slot.stretched) for slot in driver.table.layout.slots.values())
        for language, pack in product(LANGUAGES, {"french", driver.table.renderer.card_style.pack}):
            panel.refresh(Translator(language, pack, driver.table.renderer.say.names))
            assert panel.band.h < 100, (name, language, pack)  # Any deeper, and the cards shrink to compact faces.


def test_a_damaged_lesson_gives_a_notice_and_no_table(driver, monkeypatch, tmp_path, home):
    path = shutil.copytree(FOLDER, tmp_path / "lessons") / "malilla.toml"
    path.write_text(path.read_text(encoding="utf-8").replace('["trump"]', '["moon"]'), encoding="utf-8")
    monkeypatch.setattr("game.modes.lessons.mode.FOLDER", path.parent)
    driver.context.navigation.open(LessonMode(driver.context.household, "malilla"))
    assert isinstance(driver.top, Menu)
    assert "The details are in sobremesa.log" in driver.context.say(driver.context.notices[-1])
    assert "steps[11] shows 'moon'" in (home / "sobremesa.log").read_text(encoding="utf-8")


def test_a_finished_lesson_is_remembered_and_leads_to_a_quick_game_against_easy(driver):
    go_to(driver, "spite", "the end")
    driver.until(lambda: driver.top.is_ready)
    assert driver.context.settings.learned == ("spite",)
    driver.press("Play a game")
    setup = driver.table.live.setup
    assert ([seat.player for seat in setup.seats], setup.options) == (["human", "easy"], {"payoff": 10})
