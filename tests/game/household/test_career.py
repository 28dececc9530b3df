"""The careers' definitions, the measures of a game, and ratings."""

from dataclasses import replace
from itertools import pairwise, product
from random import Random

import pytest

from game.core.options import read_options
from game.core.phrases import LANGUAGES, Translator
from game.household.careers import career, has_career, honours, rewards, table_of
from game.household.finished_game import FinishedGame, Finisher
from game.household.ratings import Rating, bot_ratings, rate
from game.household.results import GameProgress
from game.modes.career.tables import next_table, suggestion_after, why_locked
from game.records.narration import house_rules
from game.records.record import Record, Result, now
from game.records.settings import BACKS, CLOTHS
from game.records.setup import FAMILY, GameSetup, Seat
from game.registry import GAMES, LEVELS
from tests.game.household.support import ANA, career_win, finish, measured, resigned, won
from tools.benchmarks.career import measures_at
from tools.prepared_games import played, sweeping_win

CAREERS = [game for game in GAMES if has_career(game)]
FIRST = career("spite").tables[0]


def facts(record):
    return FinishedGame.of(record, measured(record))


def placed(game, players, places):
    """A game in which those players finish in those places. A person's profile is their seat's number."""

    seats = tuple(
        Finisher(player, place, place, profile=str(seat) if player == "human" else "")
        for seat, (player, place) in enumerate(zip(players.split(), places, strict=True))
    )
    return FinishedGame("id", game, now(), 1, seats)


def change(game, players, places, seat=0):
    people = {str(i): Rating(800, 100) for i, player in enumerate(players.split()) if player == "human"}
    return rate(placed(game, players, places), people, bot_ratings(game))[str(seat)].mu - 800


@pytest.mark.parametrize("game", CAREERS)
def test_a_career_climbs_through_the_levels_and_the_family_with_legal_tables(game):
    tables = career(game).tables
    levels = [LEVELS.index(table.bots[0][1]) for table in tables]
    assert (len(tables), levels, levels[0], levels[-1]) == (12, sorted(levels), 1, 4)
    assert {table.bots[0][0] for table in tables} == set(FAMILY)
    for number, table in enumerate(tables):
        setup = table.setup(game, ANA)
        assert len(setup.seats) in setup.rules.seat_counts
        assert read_options(setup.rules.options, table.options) == table.options
        assert table_of(setup) == table
        assert table.stars_needed <= 2 * number


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_table_goal_and_honour_has_its_words(language):
    say = Translator(language)
    said = [say(words) for honour in honours() for words in (honour.title, honour.about)]
    for game in CAREERS:
        for table in career(game).tables:
            said += [say(f"career_{game}.{table.name}"), *(say(goal.words) for goal in table.goals)]
            said += map(say, house_rules(table.setup(game, ANA)))
    assert all(said)


def test_only_the_new_backs_and_cloths_are_locked():
    assert {reward.value for reward in rewards()} == {*BACKS[3:], *CLOTHS[2:]}


@pytest.mark.slow
@pytest.mark.parametrize("game", CAREERS)
def test_no_early_star_is_free_or_out_of_reach(game):
    for table in career(game).tables[:6]:
        games = [measures_at(game, table, seed) for seed in range(30)]
        assert all(0 < len(list(filter(goal.is_met, games))) < 30 for goal in table.goals)


def test_a_sweep_is_measured():
    game = measured(played(sweeping_win()))
    assert [tuple(placing) for placing in game.placings] == [(1, (0, 2), 35, 1), (2, (1, 3), 0, 2)]
    assert {name: game.seats[0][name] for name in ("trick", "capote", "zapato", "margin", "best_deal")} == {
        "trick": 10,
        "capote": 1,
        "zapato": 1,
        "margin": 35,
        "best_deal": 35,
    }
    assert "win" not in game.seats[1]


def test_whoever_resigns_is_last_however_well_they_stood():
    record = won(GameSetup.of("spite", ("human", "easy", "easy"), {"payoff": 5}))
    game = measured(resigned(replace(record, moves=record.moves[:-1])))
    assert (game.placings[-1].seats, game.placings[-1].place, game.margin) == ((0,), 3, 0)


def test_stars_need_the_tables_own_rules_and_a_game_played_out_without_help():
    record = won(FIRST.setup("spite", ANA))
    weaker = replace(record.setup, seats=(ANA, Seat("random", character="tono")))
    assert facts(record).stars == (0, 1, 2)
    assert not facts(replace(record, setup=weaker)).stars
    assert not facts(replace(record, helped=(0,))).stars
    assert not facts(resigned(replace(record, moves=record.moves[:-1]))).stars


def test_a_table_opens_after_a_win_at_the_last_and_enough_stars():
    progress = GameProgress("spite")
    tables = career("spite").tables
    assert [table for table in tables if not why_locked(progress, table)] == [FIRST]
    progress.stars = {table.name: {0} for table in tables[:3]}
    assert (Translator()(why_locked(progress, tables[3])), next_table(progress)) == ("Earn 2 more stars", FIRST)
    progress.stars[FIRST.name] = {0, 1, 2}
    assert next_table(progress) == tables[3]


def test_honours_and_rewards_are_earned_once_and_an_assisted_loss_ends_a_streak(launch):
    household = launch()
    loss = resigned(career_win(moves=career_win().moves[:5], helped=(0,)))
    games = [career_win(), career_win(), career_win(), loss, career_win(1)]
    for game in games:
        finish(household, game)
    earned = [household.results.earned(game)["a1"] for game in games]
    assert [each.streak for each in earned] == [1, 2, 3, 0, 1]
    assert [[honour.name for honour in each.honours] for each in earned[:4]] == [
        ["first_win", "three_stars"],
        [],
        ["three_in_a_row"],
        [],
    ]
    assert (earned[1].stars, earned[4].rewards[0].value) == ((), "sarape")


@pytest.mark.parametrize("game", CAREERS)
def test_the_bots_ratings_give_back_the_measured_ladder(game):
    ratings = list(bot_ratings(game).values())
    shares = [1 / (1 + 10 ** ((low - high) / 400)) for low, high in pairwise(ratings)]
    assert shares == pytest.approx(list(career(game).ladder.values()))


@pytest.mark.parametrize(("game", "players"), [("spite", "human medium"), ("malilla", "human medium medium medium")])
def test_someone_who_wins_half_their_games_against_a_level_comes_to_its_rating(game, players):
    rng = Random(1)
    results = [placed(game, players, (places * 2)[: len(players.split())]) for places in ((1, 2), (2, 1))]
    ratings = [Rating()]
    for _ in range(1500):
        ratings.append(rate(rng.choice(results), {"0": ratings[-1]}, bot_ratings(game))["0"])
    assert sum(rating.mu for rating in ratings[-1000:]) / 1000 == pytest.approx(bot_ratings(game)["medium"], abs=50)


def test_draws_partners_and_large_tables_are_rated_fairly():
    assert change("spite", "human easy", (1, 1)) == pytest.approx(0)
    assert 0 < change("spite", "human hard", (1, 1)) < change("spite", "human hard", (1, 2))
    assert change("malilla", "human easy easy easy", (1, 2) * 2) > change("malilla", "human easy hard easy", (1, 2) * 2)
    six = "human" + " easy" * 5
    assert change("spite", six, range(1, 7)) == pytest.approx(change("spite", "human easy", (1, 2)))
    assert change("spite", six, (6, 1, 2, 3, 4, 5)) < 0 < change("spite", six, (2, 1, 3, 4, 5, 6))
    assert change("spite", "human human", (2, 1)) == pytest.approx(-change("spite", "human human", (2, 1), seat=1))


@pytest.mark.parametrize("rival", ["random", "outside"])
def test_a_bot_that_is_not_on_the_ladder_rates_nobody(rival):
    assert rate(placed("spite", f"human {rival}", (1, 2)), {"0": Rating()}, bot_ratings("spite")) == {}


@pytest.mark.parametrize("game", ["spite", "malilla"])
@pytest.mark.parametrize("is_won", [True, False])
def test_the_suggestion_after_a_game_is_a_new_rival_above_one_beaten_and_not_above_one_lost_to(game, is_won):
    levels = list(bot_ratings(game))
    for level, mu, turn, count in product(levels, (500, 1100, 2000), range(6), GAMES[game].seat_counts):
        setup = GameSetup(game, (ANA, *(Seat(level, character=member) for member in FAMILY[1:count])))
        record = Record(setup, result=Result((0,) if is_won else (1,), ()))
        rival = suggestion_after(GameProgress(game, Rating(mu), turn), record, 0).seats[1]
        assert rival.character not in FAMILY[1:count]
        step = levels.index(rival.player) - levels.index(level)
        assert (step > 0 or rival.player == levels[-1]) if is_won else step <= 0
