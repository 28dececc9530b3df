"""Each game is counted once, in the order of finishing, and for what it was worth."""

import json
import shutil
from contextlib import closing
from dataclasses import replace
from datetime import UTC, date, datetime, timedelta
from random import Random

import pytest

from game.household.daily_tries import DailyTry
from game.household.household import Household
from game.household.ratings import Rating
from game.household.statistics import Category, Figures
from game.records.record import Record, Result
from game.records.save_format import as_json
from game.records.setup import GameSetup, Seat
from game.records.timeline import Timeline
from game.registry import advise
from tests.game.household.support import (
    ANA,
    BETO,
    career_win,
    finish,
    loss,
    opened,
    order,
    progress,
    resigned,
    unfinished,
    win,
    won,
)
from tests.support import run
from tools.prepared_games import played, store, sweeping_win

START = Rating().mu
MEDIUM = Category("spite", "medium", False)


def climb():
    return [career_win(table, saved=datetime(2027, 1, 1 + table, tzinfo=UTC)) for table in range(3)]


def test_stored_games_count_as_they_would_have_when_played(home, tmp_path, launch):
    games = climb()
    with opened(tmp_path / "played") as household:
        for game in games:
            finish(household, game)
        truth = household.results.of("a1")
    store(home / "games", reversed(games))
    assert launch().results.of("a1") == truth == launch().results.of("a1")
    assert (truth.games["spite"].streak, order(launch())) == (3, [game.id for game in games])


def test_counting_that_is_cut_short_at_any_step_loses_nothing(home, launch):
    store(home / "games", games := climb())
    for steps in (1, 5, 40, 120):
        with closing(Household()) as household:
            for _ in range(steps):
                household.advance(1e-5)
    assert (order(launch()), progress(launch()).rated_games) == ([game.id for game in games], 3)


def test_a_game_that_ends_during_a_backlog_waits_its_turn(home, launch):
    store(home / "games", games := [win(saved=datetime(2030, 1, day, tzinfo=UTC)) for day in range(1, 21)])
    household = launch(catches_up=False)
    finish(household, last := loss())
    household.finish_jobs()
    assert order(household) == [game.id for game in (*games, last)]


def test_a_copied_game_counts_once_as_it_first_ended(home, launch):
    (path,) = store(home / "games", [game := career_win()])
    shutil.copy(path, path.with_name("copy.json"))
    household = launch()
    finish(household, other_ending := resigned(replace(game, moves=game.moves[:4])))
    assert (order(household), household.results.earned(other_ending)) == ([game.id], {})
    assert household.results.earned(game)["a1"].stars == (0, 1, 2)


def test_an_earlier_copy_of_a_finished_game_is_not_offered_again(home, launch):
    finish(launch(), game := win())
    store(home / "games", [replace(game, moves=game.moves[:-1], result=None)])
    assert launch().games.to_continue("a1") is None


def test_two_running_copies_agree(launch):
    ours, theirs, games = launch(), launch(), climb()
    for household, game in zip((ours, theirs, theirs, ours), (games[0], *games), strict=True):
        finish(household, game)
    assert ours.results.of("a1") == theirs.results.of("a1") == launch().results.of("a1")
    assert order(ours) == [game.id for game in games]


def test_a_file_that_claims_a_win_or_breaks_the_rules_earns_nothing(home, launch):
    store(home / "games", [replace(unfinished(), result=Result((0,), (5, 0))), win(moves=win().moves[::-1])])
    assert order(launch()) == []


def stalled():
    """A drawn game in which Ana only ever discards."""
    for seed in range(99):
        setup = GameSetup("spite", (ANA, Seat("medium")), seed=seed)
        timeline, rng = Timeline(Record(setup)), Random(seed)
        while (seat := timeline.turn(len(timeline))) is not None:
            view = timeline.view(len(timeline), seat)
            discards = [move for move in view.legal if seat == 0 and " side:" in move]
            timeline.make(discards[0] if discards else advise(setup.rules, "medium", view, rng).move)
        if not timeline.outcome.winners:
            return Record(setup, tuple(timeline.moves), result=Result.of(timeline.outcome))
    return pytest.fail("no game stalled")


def test_a_stalemate_is_a_draw_that_is_rated_by_the_cards_left(launch):
    household, game = launch(), stalled()
    finish(household, game)
    finish(
        household, resigned(replace(game, id="b", moves=(), setup=replace(game.setup, seats=(BETO, Seat("medium")))))
    )
    assert progress(household).rating == progress(household, "b2").rating
    assert progress(household).rating.mu < START
    assert household.statistics("a1") == {MEDIUM: Figures(games=1, draws=1)}


def test_a_game_saved_with_a_zapato_short_of_35_opens_and_counts_without_it(home, launch):
    game = won(GameSetup("malilla", (ANA, *[Seat("medium")] * 3), {"deals": 1}))
    assert (min(game.result.score), max(game.result.score) < 35, game.result.honours) == (0, True, ())
    fields = json.loads(as_json(replace(game, result=replace(game.result, honours=("zapato",)))))
    (path,) = store(home / "games", [game])
    path.write_text(json.dumps(fields | {"version": 2}), encoding="utf-8")
    assert run("replay", "--text", path).returncode == 0
    household = launch()
    assert list(household.statistics("a1").values()) == [Figures(1, 1, 0, 1, 1)]
    assert "zapato" not in household.results.of("a1").honours


def test_help_forfeits_the_gain(launch):
    finish(household := launch(), career_win(helped=(0,)))
    assert (progress(household).rating, progress(household).streak, progress(household).stars) == (Rating(), 0, {})
    assert household.results.of("a1").honours == {}


@pytest.mark.parametrize("helped", [(0,), (1,), (0, 1)])
def test_a_helped_loss_counts_in_full_and_a_rivals_win_is_whole(launch, tmp_path, helped):
    with opened(tmp_path / "plain") as plain:
        finish(plain, win(BETO))
        winner, loser = progress(plain), progress(plain, "b2")
    finish(household := launch(), win(BETO, helped=helped))
    assert loser.rating.mu < START < winner.rating.mu
    assert progress(household, "b2") == loser
    assert (progress(household) == winner, progress(household).rating.mu == START) == (0 not in helped, 0 in helped)
    assert household.evenings.current.games[0].performance("a1").points == (0 not in helped)


def test_a_partners_help_forfeits_the_sides_gain(launch):
    setup = replace(sweeping_win(), seats=(ANA, Seat("medium"), BETO, Seat("human", profile="c3")))
    finish(household := launch(), replace(played(setup), helped=(2,)))
    ana, beto, rival = (household.results.of(id).games["malilla"].rating.mu for id in ("a1", "b2", "c3"))
    assert rival < ana == beto == START


@pytest.mark.parametrize("game", [win, loss])
def test_a_game_in_which_a_bot_failed_is_not_rated(launch, game):
    finish(household := launch(), game(bot_failed=True))
    assert (progress(household).rating, progress(household).rated_games, len(order(household))) == (Rating(), 0, 1)


def test_deleting_a_finished_game_removes_its_moves_and_none_of_its_effects(launch):
    household = launch()
    *_, path = (finish(household, game) for game in (win(), win(), loss()))
    before = household.results.of("a1"), household.statistics("a1")
    household.delete(path, 0)
    assert (launch().results.of("a1"), launch().statistics("a1")) == before
    assert (path.exists(), household.games.count(), before[1][MEDIUM].streak) == (False, 2, 0)


def test_deleting_an_unfinished_game_resigns_it(home, launch):
    finish(launch(), win())
    (path,) = store(home / "games", [unfinished()])
    household = launch()
    before = progress(household)
    assert household.games.left_undecided("a1", "spite").path == path
    household.delete(path, 0)
    assert progress(household).rating.mu < before.rating.mu
    assert (household.statistics("a1"), path.exists()) == ({MEDIUM: Figures(2, 1, 0, 0, 1)}, False)


def test_a_game_deleted_before_its_turn_to_be_counted_still_counts(home, launch):
    (path,) = store(home / "games", [career_win()])
    launch(catches_up=False).delete(path, 0)
    assert progress(launch()).star_count == 3


def lose_the_database(home, keeps_backups):
    (home / "household.db").unlink()
    if not keeps_backups:
        shutil.rmtree(home / "backups")


@pytest.mark.parametrize("keeps_backups", [True, False])
@pytest.mark.parametrize("year", [1970, 2099])
def test_games_count_in_the_order_of_finishing_whatever_the_clock_said(home, launch, year, keeps_backups):
    games = [win(), win(), loss(saved=datetime(year, 1, 1, tzinfo=UTC)), win()]
    with opened(home) as household:
        finish(household, games[0])
    shutil.copytree(home / "backups", home / "kept")
    with opened(home) as household:
        for game in games[1:]:
            finish(household, game)
        truth = household.results.of("a1"), household.statistics("a1")
    assert (truth[0].games["spite"].streak, "three_in_a_row" in truth[0].honours) == (1, False)
    shutil.copytree(home / "kept", home / "backups", dirs_exist_ok=True)
    lose_the_database(home, keeps_backups)
    household = launch()
    assert (household.results.of("a1"), household.statistics("a1")) == truth
    assert order(household) == [game.id for game in games]


def test_the_order_outlasts_deleted_games_and_a_second_loss_of_the_database(home):
    with opened(home) as household:
        for path in [finish(household, win()) for _ in range(3)]:
            household.delete(path, 0)
        finish(household, first := win())
    lose_the_database(home, keeps_backups=False)
    with opened(home) as household:
        finish(household, second := loss())
    lose_the_database(home, keeps_backups=False)
    with opened(home) as household:
        assert order(household) == [first.id, second.id]


def test_a_file_with_the_highest_place_in_the_order_spoils_no_later_game(home, launch):
    store(home / "games", [win(finish_number=10**12)])
    household = launch()
    assert household.games.read(finish(household, win()))[0].result


def test_a_daily_streak_counts_only_the_deals_that_were_begun_on_their_day(launch):
    tries, today = launch().daily_tries, date(2027, 1, 6)
    for ago, is_on_time in enumerate((True, True, False, True)):
        tries.keep(DailyTry(today - timedelta(ago), win(), is_on_time).with_marks({"easy": -99}))
    assert [tries.streak("spite", "a1", today + timedelta(later)) for later in range(3)] == [2, 2, 0]
    assert tries.medals("spite", "a1")["bronze"] == 4


def test_a_first_try_stays_as_it_was_earned(launch):
    tries, day = launch().daily_tries, date(2027, 1, 6)
    tries.keep(first := DailyTry(day, win()).with_marks({"easy": -99}))
    for later in (DailyTry(day, win(BETO)), replace(first, is_on_time=False).with_marks({"easy": 99})):
        tries.keep(later)
    assert tries.get("spite", day, "a1") == first


def test_statistics_count_each_finished_game_once_in_order_with_assisted_games_apart(home, launch):
    sweep = played(replace(sweeping_win(), seats=(ANA, Seat("easy"), Seat("expert"), Seat("hard"))))
    left = replace(sweep, moves=sweep.moves[:5], result=None)
    bots = replace(sweep, setup=replace(sweep.setup, seats=(Seat("easy"),) * 4))
    games = [sweep, sweep, resigned(left), replace(sweep, helped=(0,)), sweep, bots]
    store(home / "games", [replace(left, id="left")])
    household = launch()
    for number in (*range(len(games)), 0):
        finish(household, replace(games[number], id=str(number)))
    assert household.statistics("a1") == {
        Category("malilla", "hard", False): Figures(4, 3, 0, 1, 2, {"capote": 3, "zapato": 3}, unfinished=1),
        Category("malilla", "hard", True): Figures(1, 1, 0, 1, 1, {"capote": 1, "zapato": 1}),
    }


def test_a_hint_in_a_lost_game_does_not_protect_a_streak(launch):
    household = launch()
    for game in (win(), loss(helped=(0,))):
        finish(household, game)
    assert (household.statistics("a1")[MEDIUM], progress(household).streak) == (Figures(1, 1, 0, 0, 1), 0)


def test_statistics_follow_the_profile_whatever_its_name_and_a_person_is_the_strongest_rival(launch):
    household, game = launch(), played(sweeping_win())
    for name in ("Ana", "Anita"):
        seats = replace(ANA, name=name), replace(BETO, name="Ana", player="phone"), Seat("easy"), Seat("outside")
        finish(household, replace(game, id=name, setup=replace(game.setup, seats=seats)))
    counted = [(at.against, each.wins) for id in ("a1", "b2") for at, each in household.statistics(id).items()]
    assert counted == [("people", 2), ("people", 0)]
