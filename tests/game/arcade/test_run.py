"""A run's tables, its stall and its number."""

import json
from random import Random

import pytest

from game.core.events import Highlight
from game.core.rules import Play
from game.household.runs import HIGHEST_SCORE, Ware
from game.modes.arcade.commands import Buy, Reorder, Restock, Sell
from game.modes.arcade.dealing import boss_of
from game.modes.arcade.rules import TABLES, arcade_rules
from game.modes.arcade.run import Run
from game.modes.arcade.scoring import highlights_of
from game.modes.arcade.view import RunView
from game.registry import advise
from tests.game.arcade.runs import ANA, BETO, GAMES, PLAYER, at_stall, at_table, make
from tools.benchmarks import arcade as benchmark
from tools.simulated_runs import SimulatedPlayer


def finish(run, target):
    run.table.target = target
    list(PLAYER.play_table(run, Random(0)))
    return run


@pytest.mark.parametrize("game", GAMES)
def test_a_preview_is_what_the_move_scores_and_no_move_is_fined(game):
    run = at_table(game, treats=["tamales", "churros", "arroz", "tortilla", "salsa"])
    run.table.target = 10**9
    previewed = 0
    while (seat := run.turn) is not None:
        move = advise(run.game, "medium", run.timeline.view(len(run.timeline), seat), Random(0)).move
        preview, before = RunView(run).preview(move), run.record.copy()
        assert (preview is None) == (seat != 0)
        make(run, move)
        assert run.record.score >= before.score
        assert run.record.money >= before.money
        if preview and preview.is_complete:
            assert run.table.counts[len(before.table.counts) :] == ((preview.count,) if preview.count else ())
            previewed += preview.points
    assert previewed
    assert run.record.score == run.table.points == sum(count.points for count in run.table.counts)
    assert all(count.points == round(count.steps[-1].base * count.steps[-1].mult) for count in run.table.counts)


def test_a_preview_never_tells_how_a_gamble_will_fall():
    run = at_table("malilla", treats=["toreado"])
    previews = [RunView(run).preview(move) for move in run.timeline.view(0, 0).legal]
    assert all(each.may_gain and not each.is_complete and each.count.mult == 1 for each in previews)
    assert RunView(run).preview("nonsense") is None


def test_a_race_ends_at_its_target_and_a_deal_is_played_out():
    assert len(finish(at_table("spite"), 1).table.counts) == 1
    run = finish(at_table("malilla"), 1)
    assert (len(run.table.moves), run.phase, run.record.place) == (40, "stall", 1)


@pytest.mark.parametrize("game", GAMES)
def test_a_lost_table_costs_a_life_and_is_dealt_again_after_a_stall(game):
    run = at_table(game)
    lives, first = run.record.lives, run.table.setup.seed
    finish(run, 10**9)
    assert (run.phase, run.record.lives, run.record.place) == ("stall", lives - 1, 0)
    run.deal()
    assert run.table.setup.seed != first
    run.record.lives = 1
    run.think(9999)
    assert (run.table.result, run.record.ending) == ("time", "lives")
    assert all(stake.lives > 1 for stake in run.rules.stakes)


def test_an_untimed_run_has_no_clock():
    run = at_table("spite", is_timed=False)
    run.think(9999)
    assert (run.phase, run.record.seconds) == ("table", run.rules.bank)


def test_savings_earn_interest_up_to_a_limit():
    prices = arcade_rules("spite").prices
    for money, interest in (
        (prices.interest_every - 1, 0),
        (2 * prices.interest_every, 2),
        (999, prices.most_interest),
    ):
        run = at_table("spite")
        run.record.money = money
        earnings = {each.kind: each.money for each in finish(run, 1).table.earnings}
        assert earnings.get("interest", 0) == interest
        assert run.record.money == money + sum(earnings.values())


def test_the_stall_buys_sells_and_reorders():
    run = at_stall(money=9)
    run.record.wares = Ware("flan", 4), Ware("salsa", 5), Ware("cafe", 2)
    for command in (Buy(0), Buy(1), Reorder(1, 0)):
        assert run.refusal(0, command) is None
        run.carry_out(command)
    assert ([held.name for held in run.record.treats], run.record.money) == (["salsa", "flan"], 0)
    assert {run.refusal(0, each).key for each in (Buy(2), Restock())} == {"arcade_refusal.too_dear"}
    wrong = Buy(0), Buy(-1), Buy(3), Sell(2), Sell(0, is_snack=True), Reorder(0, 2)
    assert {run.refusal(0, each).key for each in wrong} == {"arcade_refusal.not_there"}
    run.carry_out(Sell(1))
    assert run.record.money == 2
    run.record.treats *= 5
    run.record.wares = (Ware("flan", 1),)
    assert run.refusal(0, Buy(0)).key == "arcade_refusal.tray_full"
    run.deal()
    assert run.refusal(0, Sell(0)).key == "arcade_refusal.at_the_stall"


def test_a_number_brings_the_same_stalls_whatever_has_been_unlocked():
    record = at_stall().record
    record.unlocked = ()
    novice, veteran = Run(record), Run(record, arcade_rules("spite").treats)
    for run in (novice, veteran):
        run.carry_out(Restock())
    assert novice.record.wares == veteran.record.wares != record.wares
    novice.record.unlocked = ()
    assert (novice.refusal(0, Buy(3)).key, veteran.refusal(0, Buy(3))) == ("arcade_refusal.locked", None)


def test_a_deed_unlocks_its_treat_at_once():
    run = at_table("spite")
    assert run.stall.is_locked("pan_de_muerto")
    run.think(9999)
    assert not run.stall.is_locked("pan_de_muerto")


def test_the_grandmother_is_last_and_bosses_are_shown_a_course_ahead():
    for seed in range(20):
        first, second, third = (boss_of(arcade_rules("spite"), seed, course).relative for course in range(3))
        assert third == "lupe"
        assert len({first, second, third}) == 3
    assert [bool(table.rule) for table in RunView(at_table("spite")).ahead()] == [False, False, True] * 2


def test_the_last_table_wins_the_run_which_can_go_on_without_end():
    run = at_table("spite", place=TABLES - 1)
    assert finish(run, 1).record.is_won
    run.deal()
    assert run.table.target > run.rules.targets[-1]
    assert run.rules.target(500, 4) <= HIGHEST_SCORE


def test_malillas_deals_are_fair_and_the_people_lead():
    for seed in range(4):
        run = at_table("malilla", seed)
        assert run.turn == 0
        while (seat := run.turn) is not None:
            make(run, advise(run.game, "medium", run.timeline.view(len(run.timeline), seat), Random(0)).move)
        scored = next(event for event in run.timeline.events(40) if hasattr(event, "margins"))
        assert max(scored.margins) <= run.rules.fairness.margin


@pytest.mark.parametrize(("game", "people", "seats"), [("spite", 2, 3), ("spite", 4, 5), ("malilla", 2, 4)])
def test_a_team_shares_one_score(game, people, seats):
    run = SimulatedPlayer("medium", 3, people=people).play(game, 1, tables=1)
    assert (len(run.table.setup.seats), len(run.table.setup.people)) == (seats, people)
    assert run.record.score == run.table.points > 0


def test_a_teammate_is_never_blocked_for_points():

    run = at_table("spite", people=(ANA, BETO))
    blocks = [Play("5C", (), [Highlight("block", 0, other=other)]) for other in (1, 2)]
    assert [highlights_of(run.rules, play, run.side) for play in blocks] == [{}, {"block": 0}]


@pytest.mark.slow
@pytest.mark.parametrize("game", GAMES)
def test_shopping_wins_runs_and_buying_nothing_does_not(game, monkeypatch, capsys):
    monkeypatch.setattr("sys.argv", ["arcade", game, "--runs", "8", "--json"])
    benchmark.main()
    wins = json.loads(capsys.readouterr().out)
    assert list(wins) == ["sensible", "random", "none"]
    assert wins["sensible"] > wins["random"] >= wins["none"] == 0
