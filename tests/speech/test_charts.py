"""Every chart is also said in words."""

import re
from datetime import UTC, datetime

import pytest

from game.modes.lessons.mode import LessonMode
from scenes.history.person import PersonPage
from tests.game.test_review import CHAIN, MISSING
from tests.scenes.test_review import record_of, reviewed


def test_the_reviews_chart_says_its_ends_and_its_steepest_fall_once_it_is_finished(driver, player):
    page = reviewed(driver, record_of(CHAIN, MISSING))
    heard = player.wait_for("The chart starts")
    chances = [round(100 * chance) for _, chance in page.chart.curve()]
    assert heard.count("The chart starts") == 1
    assert f"The chart starts at {chances[0]}% and ends at {chances[-1]}%" in heard
    assert f"highest point is {max(chances)}%, and its lowest {min(chances)}%" in heard


def test_a_ratings_chart_says_its_course_and_the_levels(driver, player, monkeypatch):
    results = type(driver.context.household.results)
    history = [(datetime(2026, 1, 1, tzinfo=UTC), rating) for rating in (1100, 910, 1040)]
    monkeypatch.setattr(results, "rating_history", lambda self, profile, game: history)
    driver.context.open(PersonPage)
    heard = player.wait_for("The chart goes")
    assert "to 1040, with a low of 910 and a high of 1100. The latest game took it from 910 to 1040." in heard
    assert re.search(r"The family's levels: Easy \d+, Medium \d+", heard)


@pytest.mark.parametrize(
    ("language", "words"),
    [("en", "the 7, the ace, the king, the knight, the jack, the 6, the 5"), ("es", "el as, el rey, el caballo")],
)
def test_the_lessons_charts_say_the_order_of_the_cards_and_their_points(driver, player, language, words):
    driver.context.change(language=language, speed="instant")
    driver.context.navigation.open(LessonMode(driver.context.household, "malilla"))
    player.wait_for(driver.context.say("coach.next"))
    driver.wait(1)
    player.wait_for(words, heard=player.press("return"))
    driver.await_turn()
    driver.make("7H")
    for _ in range(40):
        if re.search(r", 5 p\w+; \w+, 4 p", heard := player.press("w")):
            break
        driver.wait(1)
    assert re.search(r", 5 p\w+; \w+, 4 p", heard)
