import shutil
from contextlib import closing
from itertools import product

import pygame
import pytest

from game.core.events import Place
from game.core.phrases import LANGUAGES, Translator
from game.lessons.reader import FOLDER
from scenes.engine.focus import nearest
from scenes.engine.inputs import DIRECTIONS, Command
from scenes.lessons import LESSONS, open_lesson
from scenes.lessons.coach import depth, speech
from scenes.lessons.pointers import PUZZLED
from scenes.lessons.sheets import CoachedScoring, LessonComplete
from scenes.lessons.table import LessonTable
from scenes.menu.main_menu import Menu
from scenes.table.spots import Spot
from tools.pad_player import PadPlayer
from tools.tours.lessons import await_the_learner, follow_the_coach, sit_at

NAMES = [name for series in LESSONS.values() for name in series]


@pytest.fixture(autouse=True)
def quickly(driver):
    driver.context.change(speed="instant", trick_pause="short", language="en")
    driver.dt = 0.5


def send(driver, *commands):
    """As a gamepad would."""
    for name in commands:
        driver.top.handle(Command(name))
        driver.frames()


def steer(driver, table, goal):
    """By the fewest presses of the four directions."""
    if not table.controls.is_keyboard or table.controls.focus is None:
        send(driver, "up")
    spots = table.controls.spots.all()
    middles = [table.controls.spots.middle(spot) for spot in spots]
    ways = [(spots.index(table.controls.focus), ())]
    for index, way in ways:
        if spots[index] == goal:
            return send(driver, *way)
        for name, direction in DIRECTIONS.items():
            if (reached := nearest(middles[index], direction, middles)) not in (None, *(seen for seen, _ in ways)):
                ways.append((reached, (*way, name)))
    raise AssertionError(f"the directions never reach {goal}")


def follow_by_directions(driver, table):
    if not table.panel.is_waiting:
        route = table.layout.route(table.play.view, table.turns.wanted()[0])
        steer(driver, table, Spot(route.source, driver.card_at(route) if route.source.pile == "hand" else None))
        send(driver, "confirm")
        if table.controls.selected is None:  # It was refused at once.
            return
        steer(driver, table, Spot(route.target))
    send(driver, "confirm")


def go_to(driver, name, step):
    table = sit_at(driver, name)
    while await_the_learner(driver, table) and not table.turns.step.words.key.endswith(f".{step}"):
        follow_the_coach(driver, table)
    driver.frames()
    return table


def marked(table):
    return [card.face for card in table.pointers.cards()]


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
    files, started, sheets = set(tmp_path.rglob("*")), [], []
    open_lesson(driver.context, name, then=lambda _: started.append(driver.top))
    table, asked = driver.top, set()
    while await_the_learner(driver, table):
        if (ask := table.turns.step.ask) and ask.key not in asked:
            asked.add(ask.key)
            assert table.say(ask) in words()
        follow_by_directions(driver, table) if by == "directions" else follow_the_coach(driver, table, by)
    assert asked == {step.ask.key for step in table.turns.lesson.steps if step.ask}
    while not started:
        sheets.append(type(driver.top))
        send(driver, "confirm")
    assert (CoachedScoring in sheets, LessonComplete in sheets) == (name == "malilla", True)
    assert [type(scene) for scene in started] == [Menu]
    assert set(tmp_path.rglob("*")) == files


def test_a_pad_is_aimed_at_what_the_coach_marks(driver):
    table = sit_at(driver, "spite")
    with closing(PadPlayer(driver)) as pad:
        while await_the_learner(driver, table) and not table.turns.step.is_quiz:
            driver.frames(2)
            before = table.turns.number
            pad.press_until("a", lambda before=before: table.turns.number > before or table.turns.is_step_done, 3)
    assert table.turns.view(None).centre[0] == ("AS", "2D", "3H", "KC")


def test_a_move_that_misses_the_point_goes_back_with_a_nudge_and_the_answer_is_marked(driver, words):
    table = go_to(driver, "malilla", "ranking")
    assert {"Highest", "Knights"} <= set(words())
    assert marked(table) == []
    driver.make("KH", "drag")
    driver.wait(10)
    assert "Look at the row: your highest of cups is the 7" in words()
    assert len(table.play.piles.sprites[Place("hand", 0)]) == 10
    assert marked(table) == ["7H"]


def test_a_puzzled_learner_is_shown_the_answer(driver):
    table = go_to(driver, "cutthroat", "again")
    assert marked(table) == []
    driver.wait(PUZZLED)
    assert marked(table) == ["8D"]


def test_choosing_the_low_card_runs_into_the_duty_to_beat(driver, words):
    table = go_to(driver, "malilla", "duck")
    driver.click(driver.grip(table.layout.route(table.play.view, "3H")))
    driver.wait(10)
    assert {"You must beat the jack of cups", "duty to beat"} <= set(words())
    assert marked(table) == ["KH"]


@pytest.mark.parametrize("way", ["click", "directions", "pause"])
def test_skipping_offers_the_real_game(driver, way):
    started = []
    open_lesson(driver.context, "spite", then=lambda _: started.append(driver.top))
    table = driver.top
    await_the_learner(driver, table)
    follow_the_coach(driver, table)
    if way == "click":
        driver.click(table.panel.buttons()["skip"].rect.center)
    elif way == "directions":
        send(driver, *["down"] * 6, "confirm")
    else:
        send(driver, "cancel", "down", "confirm")
    driver.press("Play a game")
    assert [type(scene) for scene in started] == [Menu]


def test_the_focus_comes_back_from_skip_to_where_it_was(driver):
    table = go_to(driver, "malilla", "ranking")
    send(driver, "left")
    card = table.controls.focus
    send(driver, "down")
    assert (table.panel.focus, table.controls.focus) == ("skip", None)
    send(driver, "up")
    assert (table.panel.focus, table.controls.focus) == ("", card)


def test_a_skip_can_be_thought_better_of_and_offers_no_game_unless_there_is_one(driver):
    open_lesson(driver.context, "malilla")
    table = driver.top
    send(driver, "right", "confirm")
    assert [button.label for button in driver.top.widgets] == ["Menu", "Keep learning"]
    driver.key(pygame.K_ESCAPE)
    assert driver.top is table
    assert table.turns.number == 0


def test_the_first_lesson_leads_on_to_cutthroat(driver):
    table = go_to(driver, "spite", "the end")
    driver.until(lambda: driver.top.is_ready)
    driver.press("Learn Cutthroat")
    assert table not in driver.context.stack.scenes
    assert driver.top.turns.lesson.name == "cutthroat"


@pytest.mark.parametrize("size", [(960, 540), (800, 900), (1700, 560)])
def test_the_panel_holds_its_words_and_covers_no_part_of_the_table(driver, size):
    driver.resize(size)
    for name in NAMES:
        table, canvas = sit_at(driver, name), driver.context.canvas
        panel = table.panel
        assert canvas.bounds.contains(panel.sheet)
        assert not any(panel.sheet.colliderect(slot.stretched) for slot in table.layout.slots.values())
        for language, pack, step in product(LANGUAGES, {"french", table.card_style.pack}, table.turns.lesson.steps):
            say = Translator(language, pack, table.say.names)
            runs = speech(canvas, say(step.words), say(step.ask) if step.ask else "", panel.text_box.w)
            assert depth(runs) < panel.text_box.h, step.words


def test_a_damaged_lesson_gives_a_notice_and_no_table(driver, monkeypatch, tmp_path):
    path = shutil.copytree(FOLDER, tmp_path / "lessons") / "malilla.toml"
    path.write_text(path.read_text(encoding="utf-8").replace('["trump"]', '["moon"]'), encoding="utf-8")
    monkeypatch.setattr("scenes.lessons.table.FOLDER", path.parent)
    open_lesson(driver.context, "malilla")
    assert not isinstance(driver.top, LessonTable)
    assert "steps[11] shows 'moon'" in driver.context.say(driver.context.notices[-1])
