"""The family's styles of play."""

import subprocess
import sys
from random import Random
from statistics import fmean

import pytest

from game.ai.habits import with_bonus
from game.bots.pool import BotPool
from game.core.files import CODE
from game.core.phrases import LANGUAGES, catalogue
from game.records.setup import FAMILY, GameSetup, Seat
from game.records.timeline import Timeline
from game.registry import GAMES, advise
from tools.benchmarks.family import Player, habit_rates
from tools.prepared_games import played

STYLED = ("malilla", "spite")


def test_a_habit_gets_its_way_only_among_choices_near_the_best():
    ratings = with_bonus([10, 9.5, 9.2, 8], likings=[0, 1, 2, 3], margin=1)
    assert ratings.index(max(ratings)) == 2


def test_between_choices_that_it_likes_equally_the_better_wins():
    ratings = with_bonus([9.5, 10, 9.8], likings=[1, 0, 1], margin=1)
    assert ratings.index(max(ratings)) == 2


@pytest.mark.parametrize("level", ["easy", "medium", pytest.param("hard", marks=pytest.mark.slow)])
@pytest.mark.parametrize("character", FAMILY)
@pytest.mark.parametrize("game", STYLED)
def test_every_habit_shows(game, character, level):
    plain, styled = zip(*habit_rates(GAMES[game], Player(level, character), 120, seed=1), strict=True)
    assert fmean(styled) > fmean(plain)


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("game", STYLED)
def test_every_habit_has_a_short_description(game, language):
    assert tuple(GAMES[game].habits) == FAMILY
    assert all(len(catalogue(language)[f"family.{character}_{game}"]) <= 55 for character in FAMILY)


def test_a_tables_bot_plays_in_its_seats_style():
    setup = GameSetup("malilla", (Seat("medium", character="ines"),) * 4, seed=1)
    timeline = Timeline(played(setup, 200))
    views = (timeline.view(at, timeline.turn(at)) for at in range(len(timeline)))

    def move(view, character):
        return advise(setup.rules, "medium", view, Random(0), character=character).move

    view = next(view for view in views if move(view, "ines") != move(view, ""))
    pool = BotPool(setup)
    try:
        while (chosen := pool.poll("medium", view, 1)) is None:
            pass
    finally:
        pool.close()
    assert chosen == move(view, "ines")


def test_easy_and_medium_have_their_styles_without_numpy():
    script = """
import sys
from random import Random
from game.registry import GAMES, advise
for game in GAMES.values():
    state, _ = game.start(4, {}, 1)
    for character in game.habits:
        for level in ("easy", "medium"):
            advice = advise(game, level, game.view(state, state.turn), Random(0), character=character)
            state, _ = game.apply(state, advice.move)
assert "numpy" not in sys.modules
"""
    subprocess.run([sys.executable, "-c", script], cwd=CODE, check=True)
