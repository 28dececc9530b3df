"""The daily deal with no screen: its cards, marks, first tries, medals and streaks."""

import json
import os
import subprocess
import sys
import time
from contextlib import closing, contextmanager
from dataclasses import replace
from datetime import date, timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.core.events import Place
from game.core.files import CODE
from game.core.phrases import Translator
from game.household.daily_tries import PLAYER, medal_for
from game.household.household import Household
from game.household.importing import Import
from game.live import commands
from game.live.session import Session
from game.modes.daily import deal as deal_module
from game.modes.daily.deal import deal_of, reply, today
from game.modes.daily.difference import first_difference
from game.modes.daily.marks import MARK_LEVELS, Marks, marks_of
from game.modes.daily.mode import DailyMode
from game.records.autosaver import InUse
from game.records.record import Record
from game.records.save_format import read_record
from game.records.timeline import Timeline
from game.registry import GAMES
from tests.game.daily import DAY, EVEN_MARKS, finished_try, moves_of, store_quick_marks
from tests.game.live import run_until, workers
from tests.game.stored import migrated, put, refused_files
from tests.support import SAMPLES, damage, run, torn

TRY = (SAMPLES / "daily-try-1.json").read_text(encoding="utf-8")
MARKS = (SAMPLES / "daily-marks-1.json").read_text(encoding="utf-8")
SAMPLE_MARKS = {"easy": -10, "medium": -11, "hard": -8, "expert": 6}
NAME = "spite-2027-01-06-a1.json"
MARKS_NAME = "daily/marks/spite-2027-01-06.json"
each_game = pytest.mark.parametrize("game", GAMES)


@pytest.fixture
def household(household):
    household.change_settings(profile="a1")
    return household


@contextmanager
def at_table(household, game="spite", day=DAY):
    """Open a date's deal. Its marks are asked for, but no worker is set to them."""
    with closing(Session(household, DailyMode(household, Marks(household), game, day))) as session:
        yield session.live


def told(owner):
    return " ".join(map(Translator(), owner.notices))


def play(live, moves):
    """Make the person's share of these moves, and let the bots make theirs."""
    while len(live.timeline) < len(moves):
        live.send(None, commands.CloseScore())
        if live.turn == PLAYER:
            assert live.send(PLAYER, commands.MakeMove(moves[len(live.timeline)])) is None
        else:
            at = len(live.timeline)
            run_until(live, lambda at=at: len(live.timeline) > at)


def waited_for(marks, deal):
    for _ in range(12_000):
        if marks.update():
            return marks.games(deal)
        time.sleep(0.01)
    pytest.fail("the marks never came")


@pytest.mark.parametrize(
    ("game", "day", "seed", "characters", "hand", "moves", "result"),
    [
        ("spite", "2027-01-06", 280924491386023, "beto", "2H KS TC KH TD", 119, -11),
        ("spite", "2028-02-29", 66880671834932, "beto", "4D 6S 8D JD 9S", 195, 6),
        ("spite", "2027-01-09", 78417665528947, "tono", "QH 3C 6C JH 5C", 192, -2),
        ("malilla", "2027-01-06", 61724013202386, "beto chuy lupe", "KH 7S 2H 2S 4C 7D 5C AS JS 5H", 80, 39),
        ("malilla", "2028-02-29", 17672793486944, "beto ines tono", "QS 2D 3H 5D 7H JD QC JH 5C 3D", 160, 44),
        ("malilla", "2027-01-09", 262774862058695, "tono rosario ines", "5S 6D QH JC AC QS 5C QC 5D 7H", 160, -39),
    ],
)
def test_a_date_means_the_same_cards_and_opponents_for_good(game, day, seed, characters, hand, moves, result):
    """The last two figures change with Medium's play, and then two releases can't compare their results."""
    day = date.fromisoformat(day)
    setup = deal_of(game, day).setup
    assert (setup.seed, [seat.character for seat in setup.seats[1:]]) == (seed, characters.split())
    assert list(Timeline(Record(setup)).view(0, PLAYER).piles()[Place("hand", PLAYER)]) == hand.split()
    played = finished_try(game, day)
    assert (len(played.record.moves), played.result) == (moves, result)


@each_game
def test_every_date_has_a_deal_of_its_own_with_no_relative_in_two_seats(game):
    days = [date.min, *(DAY + timedelta(later) for later in range(14)), date.max]
    setups = [deal_of(game, day).setup for day in days]
    assert len({setup.seed for setup in setups}) == len(days)
    assert all(len({seat.character for seat in setup.seats}) == len(setup.seats) for setup in setups)


@each_game
def test_the_opponents_answer_a_person_as_they_answer_a_mark(household, game):
    moves = moves_of(game, DAY, "easy")
    with at_table(household, game) as live:
        play(live, moves)
        assert not workers()
    assert household.daily_tries.get(game, DAY, "a1").record.moves == moves


@pytest.mark.skipif(not hasattr(time, "tzset"), reason="this system can't change a process's time zone")
def test_a_change_of_time_zone_changes_today_but_no_deal_and_no_streak(household, monkeypatch):
    days = []
    store = household.daily_tries
    try:
        for zone in ("EAST-14", "WEST+10"):
            monkeypatch.setenv("TZ", zone)
            time.tzset()
            days.append(today())
            deal_of.cache_clear()
            assert deal_of("spite", DAY).setup.seed == 280924491386023
            store.keep(finished_try(day=days[-1]))
    finally:
        monkeypatch.undo()
        time.tzset()
    assert days[0] > days[1]
    assert [store.streak("spite", "a1", day) for day in days] == [2, 2]


def test_a_worker_plays_the_marks_meanwhile_and_they_are_kept(household, other_window):
    deal = deal_of("spite", DAY)
    with closing(Marks(household)) as marks:
        assert marks.games(deal) is None
        assert not marks.update()
        assert len(workers()) == 1
        games = waited_for(marks, deal)
        assert not workers()
    assert [game.setup.seats[PLAYER].player for game in games.values()] == list(MARK_LEVELS)
    assert marks_of(Marks(other_window).games(deal)) == marks_of(games)
    for game in games.values():
        timeline = Timeline(game)
        others = [at for at in range(len(timeline)) if timeline.turn(at) != PLAYER]
        assert all(game.moves[at] == reply(deal.setup, timeline.view(at, 1)) for at in others)


@pytest.mark.slow
@each_game
def test_the_marks_are_the_same_moves_in_the_worker_and_in_any_other_process(household, tmp_path, game):
    deal = deal_of(game, DAY)
    with closing(Marks(household)) as marks:
        marks.games(deal)
        result = marks_of(waited_for(marks, deal))
    for number, zone in enumerate(("EAST-14", "WEST+10")):
        elsewhere = {"SOBREMESA_HOME": str(tmp_path / zone), "PYTHONHASHSEED": str(number), "TZ": zone}
        done = run("daily", game, "--json", "--date", str(DAY), env=os.environ | elsewhere)
        assert json.loads(done.stdout)["marks"] == result
        whose = game, DAY, deal.setup.seed
        assert migrated(tmp_path / zone, {}).daily_tries.bot_moves(*whose) == household.daily_tries.bot_moves(*whose)


def test_a_worker_that_dies_is_told_of_and_asked_again_only_on_request(household):
    deal = deal_of("spite", DAY)
    with closing(Marks(household)) as marks:
        marks.games(deal)
        marks.update()
        while not marks._so_far:  # Wine leaves the pipes open if a process is killed as it starts.
            assert not marks.update()
            time.sleep(0.001)
        workers()[0].kill()
        assert waited_for(marks, deal) is None
        assert "Your result is kept" in told(household)
        assert not marks.update() and not workers()
        marks.try_again()
        store_quick_marks()
        assert marks.games(deal) and not marks.failure(deal)


@pytest.mark.parametrize("content", [MARKS, MARKS.replace("\n", "\r\n").upper().encode("utf-16")], ids=["", "resaved"])
def test_version_1_of_the_marks_opens(tmp_path, content):
    assert marks_of(Marks(migrated(tmp_path, {MARKS_NAME: content})).games(deal_of("spite", DAY))) == SAMPLE_MARKS


BAD_MARKS = {
    "not JSON": MARKS[:-9],
    "it is of another deal": MARKS.replace("280924491386023", "7"),
    "is illegal": MARKS.replace("hand:KH", "hand:3D", 1),
    "easy's game is unfinished": json.dumps(json.loads(MARKS) | {"easy": {"moves": ["hand:KH centre:0"]}}),
}


@pytest.mark.parametrize("cause", BAD_MARKS)
def test_damaged_marks_are_not_used(tmp_path, cause):
    assert Marks(migrated(tmp_path, {MARKS_NAME: BAD_MARKS[cause]})).games(deal_of("spite", DAY)) is None


@pytest.mark.parametrize(
    ("result", "medal"), [(-12, None), (-11, "bronze"), (-10, "silver"), (5, "silver"), (6, "gold"), (18, "gold")]
)
def test_a_medal_goes_by_the_marks_that_are_reached_even_in_a_lost_game(result, medal):
    assert medal_for(result, SAMPLE_MARKS) == medal


def test_a_medal_waits_for_the_marks_and_then_never_changes(household):
    tries, marks = household.daily_tries, Marks(household)
    tries.keep(finished_try())
    waiting = marks.settle(tries.get("spite", DAY, "a1"))
    assert (waiting.result, waiting.medal) == (-11, None)
    store_quick_marks()
    marks = Marks(household)
    assert marks.settle(waiting).medal == "silver"
    tries.keep(waiting.with_marks(EVEN_MARKS))
    tries.keep(waiting)
    assert marks.settle(tries.get("spite", DAY, "a1")).medal == "silver"


def test_a_first_try_has_no_help_and_practice_has_it_but_changes_nothing(household):
    moves = moves_of("spite", DAY)
    with at_table(household) as live:
        play(live, moves[:2])
        for command in (commands.Undo(), commands.Redo(), commands.AskHint(), commands.Resign()):
            assert live.send(PLAYER, command).key == "refusal.not_here"
        play(live, moves)
    (stored,) = household.daily_tries.all()
    with at_table(household) as practice:
        play(practice, moves[:2])
        assert practice.send(PLAYER, commands.Undo()) is None
        play(practice, moves_of("spite", DAY, "easy"))
        assert practice.record.assisted
    household.finish_jobs()
    assert household.daily_tries.all() == [stored]
    assert not household.games.count() and not household.results.all()


@pytest.mark.parametrize("made", [0, 110])
@pytest.mark.parametrize("is_lost", [False, True])
def test_leaving_a_first_try_leads_back_to_the_same_place_even_without_the_database(home, made, is_lost):
    with closing(Household()) as household:
        household.change_settings(profile="a1")
        with at_table(household) as live:
            play(live, moves_of("spite", DAY)[:made])
    if is_lost:
        (home / "household.db").unlink()
    with closing(Household()) as household, at_table(household) as again:
        assert again.mode.is_first_try
        assert (again.record.id, len(again.timeline)) == (live.record.id, made)


def test_a_finished_try_is_not_undone_by_an_earlier_state_of_it_or_by_another_try(household):
    tries = household.daily_tries
    with at_table(household):
        pass
    earlier = tries.get("spite", DAY, "a1")
    with at_table(household) as live:
        play(live, moves_of("spite", DAY))
    for stale in (earlier, finished_try(level="easy").with_marks(EVEN_MARKS)):
        tries.keep(stale)
        with at_table(household) as again:
            assert not again.mode.is_first_try
        assert (tries.get("spite", DAY, "a1").result, tries.days("spite", "a1")) == (-11, {DAY})


def test_a_kill_loses_at_most_the_last_move_and_a_second_window_is_kept_out(household):
    source = """
from tests.game.test_daily import *
household = Household()
session = Session(household, DailyMode(household, Marks(household), "spite", DAY))
play(session.live, moves_of("spite", DAY)[:40])
session.flush()
play(session.live, moves_of("spite", DAY)[:41])
print(flush=True)
input()
"""
    pipe = subprocess.PIPE
    with subprocess.Popen([sys.executable, "-c", source], cwd=CODE, stdin=pipe, stdout=pipe) as other:
        try:
            assert other.stdout.readline()
            with pytest.raises(InUse), at_table(household):
                pass
        finally:
            other.kill()
    with at_table(household) as live:
        assert live.mode.is_first_try
        assert len(live.timeline) in (40, 41)


def test_a_first_try_is_kept_in_memory_while_nothing_can_be_written_and_saved_afterwards(home):
    (home / "household.db").mkdir(parents=True)
    with closing(Household()) as household:
        with at_table(household) as live:
            play(live, moves_of("spite", DAY))
        assert not household.flush()
        assert [played.result for played in household.daily_tries.all()] == [-11]
        assert [notice.key for notice in household.notices] == ["household.unsaved"]
        (home / "household.db").rmdir()
    with closing(Household()) as household:
        assert [played.result for played in household.daily_tries.all()] == [-11]


@pytest.mark.parametrize(("begun", "streak"), [(3, 4), (0, 2)], ids=["on its day", "later"])
def test_a_streak_is_each_persons_own_and_a_day_counts_only_if_begun_on_it(household, monkeypatch, begun, streak):
    tries = household.daily_tries
    for ago in (1, 2, 4):
        tries.keep(finished_try(day=DAY - timedelta(ago)))
    assert [tries.streak("spite", "a1", DAY + timedelta(later)) for later in (0, 1)] == [2, 0]
    assert (tries.streak("spite", "b2", DAY), tries.streak("malilla", "a1", DAY)) == (0, 0)
    missed = DAY - timedelta(3)
    monkeypatch.setattr(deal_module, "today", lambda: DAY - timedelta(begun))
    with at_table(household, day=missed):
        pass
    monkeypatch.setattr(deal_module, "today", lambda: DAY)
    with at_table(household), at_table(household, day=missed) as live:
        play(live, moves_of("spite", missed))
    assert tries.streak("spite", "a1", DAY) == streak


def test_giving_up_earns_nothing_ends_the_streak_and_leaves_only_practice(household):
    tries = household.daily_tries
    tries.keep(finished_try(day=DAY - timedelta(1)))
    with at_table(household) as live:
        assert live.send(PLAYER, commands.GiveUp()) is None
    given_up = tries.get("spite", DAY, "a1").with_marks(dict.fromkeys(MARK_LEVELS, -18))
    assert (given_up.is_over, given_up.result, given_up.medal) == (True, None, None)
    assert tries.streak("spite", "a1", DAY) == 0
    with at_table(household) as again:
        assert not again.mode.is_first_try


@pytest.mark.parametrize("wrong", [date.min, date(1970, 1, 1), date.max])
def test_a_day_played_by_a_wrong_clock_is_kept_and_spoils_no_streak(household, wrong):
    store = household.daily_tries
    for day in (DAY - timedelta(1), wrong, DAY):
        store.keep(finished_try(day=day))
    assert [store.streak("spite", "a1", day) for day in (wrong, DAY)] == [1, 2]
    assert wrong in store.days("spite", "a1")


def test_version_1_of_a_try_opens_whole_and_is_also_a_saved_game(tmp_path):
    played = migrated(tmp_path, {f"daily/{NAME}": TRY}).daily_tries.get("spite", DAY, "a1")
    assert (played.result, played.marks, played.medal) == (-8, SAMPLE_MARKS, "silver")
    assert read_record(tmp_path / "daily" / NAME) == played.record


UNFINISHED = {key: value for key, value in json.loads(TRY).items() if key != "result"}
BAD_TRIES = {
    "not JSON": TRY[:-9],
    "an illegal move": json.dumps(UNFINISHED).replace("hand:TC", "hand:3D", 1),
    "no date": TRY.replace("2027-01-06", "06/01/2027"),
    "no person": TRY.replace('"player": "human"', '"player": "easy"'),
    "a newer try": TRY.replace('"version": 1', '"version": 9'),
    "a newer game": TRY.replace('"version": 2', '"version": 9'),
}


@pytest.mark.parametrize("cause", BAD_TRIES)
@pytest.mark.parametrize("has_spare", [True, False])
def test_a_damaged_or_newer_try_is_named_and_left_alone_and_its_spare_takes_its_place(tmp_path, cause, has_spare):
    spare = {f"daily/spares/{NAME}": TRY} if has_spare else {}
    stores = migrated(tmp_path, {f"daily/{NAME}": BAD_TRIES[cause]} | spare)
    assert [played.medal for played in stores.daily_tries.all()] == ["silver"] * has_spare
    assert NAME in told(stores)
    assert (tmp_path / "daily" / NAME).read_bytes() == BAD_TRIES[cause].encode()


@given(st.booleans(), st.data())
def test_any_damaged_try_opens_or_is_named(tmp_path_factory, is_torn, data):
    document = json.loads(TRY)
    damage(data, document["daily"] if data.draw(st.booleans()) else document)
    content = torn(data, TRY.encode()) if is_torn else json.dumps(document)
    stores = migrated(tmp_path_factory.getbasetemp() / "tries", {f"daily/{NAME}": content})
    assert len(stores.daily_tries.all()) + len(refused_files(stores)) == 1


def test_a_folder_from_another_computer_brings_its_results(household, tmp_path):
    put(tmp_path / "theirs" / "daily" / NAME, TRY)
    assert not household.daily_tries.all()
    list(Import(household, tmp_path / "theirs").steps())
    assert [played.medal for played in household.daily_tries.all()] == ["silver"]


@each_game
def test_two_games_part_at_the_persons_first_different_move(game):
    own = finished_try(game, level="easy").record
    experts = finished_try(game).record
    first = next(at for at, (a, b) in enumerate(zip(own.moves, experts.moves, strict=False)) if a != b)
    difference = first_difference(own, experts)
    assert (difference.own.at, difference.own.line[0]) == (first, own.moves[first])
    assert (difference.experts.at, difference.experts.line[0]) == (first, experts.moves[first])
    assert first_difference(experts, experts) is None
    assert first_difference(replace(own, moves=own.moves[:first], result=None, resigned=PLAYER), experts) is None


def test_the_same_discard_on_another_empty_stack_is_no_difference():
    experts = finished_try().record
    swapped = {"side:0": "side:3", "side:3": "side:0"}
    timeline = Timeline(experts)
    moves = [
        " ".join(swapped.get(word, word) for word in move.split()) if timeline.turn(at) == PLAYER else move
        for at, move in enumerate(experts.moves)
    ]
    assert moves[:3] == ["hand:TC side:3", "hand:QD side:0", "hand:TD side:3"]
    own = replace(experts, moves=(*moves[:2], "hand:2H side:3"), result=None)
    assert first_difference(own, experts).own.line == ("hand:2H side:3",)
