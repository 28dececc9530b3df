"""The strength dial, and the rival whom it seats at a person's level."""

import json
from dataclasses import replace
from itertools import islice
from random import Random

import pytest

from game.ai.near_best import near_best
from game.core.errors import BadInput
from game.household.ratings import bot_ratings
from game.live.commands import Resign
from game.modes.ordinary import OrdinaryGame
from game.records.record import Record
from game.records.save_format import as_json, read_record
from game.records.setup import GameSetup, Seat
from game.registry import GAMES, advise
from tests.game.live import opened, play, run_until
from tests.game.spite.setups import player, table
from tests.game.stored import saved_and_read
from tools.benchmarks import harness
from tools.benchmarks.dial import Bots
from tools.prepared_games import prepared

WITH_A_DIAL = pytest.mark.parametrize(
    "game", [game for game in GAMES.values() if game.dial], ids=lambda game: game.name
)


def against(household, strength):
    setup = prepared(table(player("9S QD")), ("human", "easy"))
    return replace(setup, seats=(household.seat(), Seat("easy", strength=strength)))


def lose(household, setup):
    """Return the finished game, and the set-up of its rematch."""
    with opened(household, OrdinaryGame(household, setup, True)) as session:
        play(session.live, 0)
        session.live.send(0, Resign())
        session.keep_result()
        household.finish_jobs()
        return session.live.record, session.ways_on()[0].mode.begin().setup


def test_a_choice_is_never_further_from_the_best_than_the_margin():
    values = [-3, 0, -0.4, -0.9, -1.1]
    assert {near_best(values, 1, Random(seed)) for seed in range(200)} == {1, 2, 3}
    assert {near_best(values, 1, Random(seed), liking=lambda index: -values[index]) for seed in range(200)} == {1, 2, 3}
    assert {near_best(values, 0, Random(seed)) for seed in range(20)} == {1}


@WITH_A_DIAL
def test_the_dial_rises_steadily_from_below_easy_to_expert(game):
    dial = game.dial
    levels = bot_ratings(game.name)
    strengths = range(dial.nearest(0), dial.nearest(9999) + 1, 10)
    assert strengths[0] <= levels["easy"] - 100 and strengths[-1] == pytest.approx(levels["expert"], abs=5)
    skill = [dial.experts_share(strength) - dial.margin(strength) for strength in strengths]
    assert skill == sorted(set(skill)) and skill[-1] == 1


@WITH_A_DIAL
def test_the_weakest_strength_plays_legally_and_the_same_from_the_same_seed(game):
    def moves():
        seats = game.seat_counts[0]
        bots = Bots(game, [Seat("easy", character="lupe", strength=game.dial.nearest(0))] * seats, Random(1))
        return [step.move for step in islice(harness.play(game, game.start(seats, {}, 3)[0], bots.choose), 40)]

    assert moves() == moves()


def test_the_weakest_strength_neither_sits_on_its_pay_off_card_nor_buries_a_wild_card():
    game = GAMES["spite"]

    def chosen(me):
        view = game.view(table(me), 0)
        return {advise(game, "easy", view, Random(seed), strength=700).move.split()[0] for seed in range(15)}

    assert chosen(player("9S QD", "9C AC")) == {"payoff"}
    assert "hand:KH side" not in {
        advise(game, "easy", game.view(table(player("9S KH QD")), 0), Random(seed), strength=700).move[:12]
        for seed in range(15)
    }


def test_a_strength_plays_in_the_worker_and_is_saved_with_the_game(household):
    with opened(household, OrdinaryGame(household, against(household, 1040), True)) as session:
        live = session.live
        play(live, 0)
        run_until(live, lambda: live.turn != 1)
        record = saved_and_read(live.record)
    assert (record.setup.seats[1].strength, record.made_by, record.assisted) == (1040, {}, False)


def test_a_game_is_rated_against_the_strength_and_the_rematch_follows_the_new_rating(household):
    record, rematch = lose(household, against(household, 950))
    ((before, after),) = (earned.rating for earned in household.results.earned(record).values())
    assert before == 950 and 60 < before - after < 100
    assert rematch.seats[1].strength == round(after, -1)
    record, _ = lose(household, against(household, 1500))
    ((before, after),) = (earned.rating for earned in household.results.earned(record).values())
    assert before - after < 15
    assert [each.against for each in household.statistics(household.profile.id)] == ["dial"]


def test_a_rival_at_your_level_counts_as_no_higher_a_level_than_it_has_reached(household):
    seats = [household.seat()]
    rivals = {game: household.at_their_level(game, Seat("expert"), seats) for game in ("spite", "malilla")}
    assert set(rivals.values()) == {Seat("easy", strength=950)}


@pytest.mark.parametrize(("seat", "strength", "why"), [(0, 900, "can't have a strength"), (1, 2900, "strength")])
def test_a_file_cannot_claim_a_strength_that_is_not_on_the_dial(tmp_path, seat, strength, why):
    data = json.loads(as_json(Record(GameSetup.of("spite", ("human", "easy")))))
    data["seats"][seat]["strength"] = strength
    (path := tmp_path / "game.json").write_text(json.dumps(data), encoding="utf-8")
    with pytest.raises(BadInput, match=why):
        read_record(path)
