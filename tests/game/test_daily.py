"""The daily deal with no screen: its cards, marks, first tries, medals and streaks."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from contextlib import closing
from dataclasses import replace
from datetime import date, timedelta
from pathlib import Path

import pytest
from game.modes.daily.store import TryStore
from game.records.save_store import SaveStore
from hypothesis import given
from hypothesis import strategies as st

from game.core.errors import BadInput
from game.core.events import Place
from game.core.files import CODE
from game.core.phrases import Translator
from game.household.daily_tries import as_json, checked, medal_for, read_try
from game.live import commands
from game.modes.daily.deal import PLAYER, deal_of, reply, today
from game.modes.daily.difference import first_difference
from game.modes.daily.marks import MARK_LEVELS, Marks, marks_of
from game.modes.daily.mode import FirstTryMode, start
from game.records.autosaver import InUse
from game.records.record import Record
from game.records.timeline import Timeline
from game.registry import GAMES
from tests.game.daily import DAY, EVEN_MARKS, deal_for, finished_try, marks_path, moves_of, store_quick_marks
from tests.game.live import run_until, workers
from tests.support import SAMPLES, damage, run, torn

TRY = (SAMPLES / "daily-try-1.json").read_text(encoding="utf-8")
MARKS = (SAMPLES / "daily-marks-1.json").read_text(encoding="utf-8")
SAMPLE_MARKS = {"easy": -10, "medium": -11, "hard": -8, "expert": 6}
NAME = "spite-2027-01-06-a1.json"
each_game = pytest.mark.parametrize("game", GAMES)


def put(path, content):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return path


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
def test_the_opponents_answer_a_person_as_they_answer_a_mark(game):
    moves = moves_of(game, DAY, "easy")
    with closing(start(deal_for(game), TryStore())) as live:
        play(live, moves)
        assert not workers()
    assert TryStore().open(game, DAY, "a1").record.moves == moves


@pytest.mark.skipif(not hasattr(time, "tzset"), reason="this system can't change a process's time zone")
def test_a_change_of_time_zone_changes_today_but_no_deal_and_no_streak(monkeypatch):
    days = []
    store = TryStore()
    try:
        for zone in ("EAST-14", "WEST+10"):
            monkeypatch.setenv("TZ", zone)
            time.tzset()
            days.append(today())
            deal_of.cache_clear()
            assert deal_of("spite", DAY).setup.seed == 280924491386023
            store.settle(finished_try(day=days[-1]), EVEN_MARKS)
    finally:
        monkeypatch.undo()
        time.tzset()
    assert days[0] > days[1]
    assert [store.streak("spite", "a1", day) for day in days] == [2, 2]


def test_a_worker_plays_the_marks_meanwhile_and_they_are_kept():
    deal = deal_of("spite", DAY)
    with closing(Marks()) as marks:
        assert marks.games(deal) is None
        assert not marks.update()
        assert len(workers()) == 1
        games = waited_for(marks, deal)
        assert not workers()
    assert [game.setup.seats[PLAYER].player for game in games.values()] == list(MARK_LEVELS)
    assert marks_of(Marks().games(deal)) == marks_of(games)
    for game in games.values():
        timeline = Timeline(game)
        others = [at for at in range(len(timeline)) if timeline.turn(at) != PLAYER]
        assert all(game.moves[at] == reply(deal.setup, timeline.view(at, 1)) for at in others)


@pytest.mark.slow
@each_game
def test_the_marks_are_the_same_moves_in_the_worker_and_in_any_other_process(tmp_path, game):
    deal = deal_of(game, DAY)
    with closing(Marks()) as marks:
        marks.games(deal)
        result = marks_of(waited_for(marks, deal))
    for number, zone in enumerate(("EAST-14", "WEST+10")):
        elsewhere = {"SOBREMESA_HOME": str(tmp_path / zone), "PYTHONHASHSEED": str(number), "TZ": zone}
        done = run("daily", game, "--json", "--date", str(DAY), env=os.environ | elsewhere)
        assert json.loads(done.stdout)["marks"] == result
        assert next((tmp_path / zone).rglob("*.json")).read_bytes() == marks_path(game).read_bytes()


def test_a_worker_that_dies_is_told_of_and_asked_again_only_on_request():
    deal = deal_of("spite", DAY)
    with closing(Marks()) as marks:
        marks.games(deal)
        marks.update()
        time.sleep(1)  # Wine leaves the pipes open if a process is killed as it starts.
        workers()[0].kill()
        assert waited_for(marks, deal) is None
        assert "Your result is kept" in told(marks)
        assert not marks.update() and not workers()
        marks.try_again()
        store_quick_marks()
        assert marks.games(deal) and not marks.failure(deal)


@pytest.mark.parametrize("content", [MARKS, MARKS.replace("\n", "\r\n").upper().encode("utf-16")], ids=["", "resaved"])
def test_version_1_of_the_marks_opens(content):
    put(marks_path(), content)
    assert marks_of(Marks().games(deal_of("spite", DAY))) == SAMPLE_MARKS


BAD_MARKS = {
    "not JSON": MARKS[:-9],
    "it is of another deal": MARKS.replace("280924491386023", "7"),
    "is illegal": MARKS.replace("hand:KH", "hand:3D", 1),
    "easy's game is unfinished": json.dumps(json.loads(MARKS) | {"easy": {"moves": ["hand:KH centre:0"]}}),
}


@pytest.mark.parametrize("cause", BAD_MARKS)
def test_damaged_marks_are_named_and_not_used(cause):
    put(marks_path(), BAD_MARKS[cause])
    marks = Marks()
    assert marks.games(deal_of("spite", DAY)) is None
    assert cause in told(marks) and "spite-2027-01-06.json" in told(marks)


@pytest.mark.parametrize(
    ("result", "medal"), [(-12, None), (-11, "bronze"), (-10, "silver"), (5, "silver"), (6, "gold"), (18, "gold")]
)
def test_a_medal_goes_by_the_marks_that_are_reached_even_in_a_lost_game(result, medal):
    assert medal_for(result, SAMPLE_MARKS) == medal


def test_a_medal_waits_for_the_marks_and_then_never_changes():
    store = TryStore()
    waiting = store.settle(finished_try(), {})
    assert (waiting.result, waiting.medal) == (-11, None)
    store.settle(waiting, SAMPLE_MARKS)
    later = TryStore()
    assert later.settle(later.get("spite", DAY, "a1"), EVEN_MARKS).medal == "bronze"


def test_a_first_try_has_no_help_and_practice_has_it_but_changes_nothing(home):
    moves = moves_of("spite", DAY)
    with closing(start(deal_for(), TryStore())) as live:
        play(live, moves[:2])
        for command in (commands.Undo(), commands.Redo(), commands.AskHint(), commands.Resign()):
            assert live.send(PLAYER, command).key == "refusal.not_here"
        play(live, moves)
    stored = (home / "daily" / NAME).read_bytes()
    with closing(start(deal_for(), TryStore())) as practice:
        play(practice, moves[:2])
        assert practice.send(PLAYER, commands.Undo()) is None
        play(practice, moves_of("spite", DAY, "easy"))
        assert practice.record.assisted
    assert (home / "daily" / NAME).read_bytes() == stored
    assert not list(SaveStore().entries())


@pytest.mark.parametrize("made", [0, 110])
@pytest.mark.parametrize("lost", [None, NAME, f"spares/{NAME}"])
def test_leaving_a_first_try_and_deleting_its_file_leads_back_to_the_same_place(home, made, lost):
    with closing(start(deal_for(), TryStore())) as live:
        play(live, moves_of("spite", DAY)[:made])
    if lost:
        (home / "daily" / lost).unlink()
    with closing(start(deal_for(), TryStore())) as again:
        assert isinstance(again.mode, FirstTryMode)
        assert (again.record.id, len(again.timeline)) == (live.record.id, made)


def test_a_finished_try_is_not_undone_by_deleting_its_file_or_restoring_an_earlier_one(home):
    path = home / "daily" / NAME
    with closing(start(deal_for(), TryStore())) as live:
        live.flush()
        earlier = path.read_bytes()
        play(live, moves_of("spite", DAY))
    for spoil in (path.unlink, lambda: path.write_bytes(earlier)):
        spoil()
        store = TryStore()
        with closing(start(deal_for(), store)) as again:
            assert not isinstance(again.mode, FirstTryMode)
        assert (store.get("spite", DAY, "a1").result, store.days("spite", "a1")) == (-11, {DAY})


def test_a_kill_loses_at_most_the_last_move_and_a_second_window_is_kept_out():
    source = """
import time
from tests.game.test_daily import *
live = start(deal_for(), TryStore())
play(live, moves_of("spite", DAY)[:40])
live.flush()
play(live, moves_of("spite", DAY)[:41])
print(flush=True)
time.sleep(120)
"""
    with subprocess.Popen([sys.executable, "-c", source], cwd=CODE, stdout=subprocess.PIPE) as other:
        try:
            assert other.stdout.readline()
            with pytest.raises(InUse):
                start(deal_for(), TryStore())
        finally:
            other.kill()
    with closing(start(deal_for(), TryStore())) as live:
        assert isinstance(live.mode, FirstTryMode)
        assert len(live.timeline) in (40, 41)


def test_a_first_try_lasts_until_the_program_ends_when_nothing_can_be_written(home):
    put(home / "daily", "a file in the folder's place")
    store = TryStore()
    with closing(start(deal_for(), store)) as live:
        play(live, moves_of("spite", DAY))
        assert not live.flush()
    assert store.settle(store.get("spite", DAY, "a1"), SAMPLE_MARKS).medal == "bronze"
    assert "can't be saved" in told(store)
    (home / "daily").unlink()
    store.settle(store.get("spite", DAY, "a1"), {})
    assert TryStore().get("spite", DAY, "a1").medal == "bronze"


def test_a_streak_is_each_persons_own_and_a_missed_day_mends_it():
    store = TryStore()
    for ago in (1, 2, 4):
        store.settle(finished_try(day=DAY - timedelta(ago)), EVEN_MARKS)
    assert [store.streak("spite", "a1", DAY + timedelta(later)) for later in (0, 1)] == [2, 0]
    assert (store.streak("spite", "b2", DAY), store.streak("malilla", "a1", DAY)) == (0, 0)
    start(deal_for(), store).close()
    store.settle(finished_try(day=DAY - timedelta(3)), EVEN_MARKS)
    assert TryStore().streak("spite", "a1", DAY) == 4


def test_giving_up_earns_nothing_ends_the_streak_and_leaves_only_practice():
    store = TryStore()
    store.settle(finished_try(day=DAY - timedelta(1)), EVEN_MARKS)
    with closing(start(deal_for(), store)) as live:
        live.mode.give_up(live)
    store = TryStore()
    given_up = store.settle(store.open("spite", DAY, "a1"), dict.fromkeys(MARK_LEVELS, -18))
    assert (given_up.is_over, given_up.result, given_up.medal) == (True, None, None)
    assert store.streak("spite", "a1", DAY) == 0
    with closing(start(deal_for(), store)) as again:
        assert not isinstance(again.mode, FirstTryMode)


@pytest.mark.parametrize("wrong", [date.min, date(1970, 1, 1), date.max])
def test_a_day_played_by_a_wrong_clock_is_kept_and_spoils_no_streak(wrong):
    store = TryStore()
    for day in (DAY - timedelta(1), wrong, DAY):
        store.settle(finished_try(day=day), EVEN_MARKS)
    store = TryStore()
    assert [store.streak("spite", "a1", day) for day in (wrong, DAY)] == [1, 2]
    assert wrong in store.days("spite", "a1")


def test_version_1_of_a_try_opens_whole_and_is_also_a_saved_game(home):
    path = put(home / "daily" / NAME, TRY)
    played = TryStore().open("spite", DAY, "a1")
    assert (played.result, played.marks, played.medal) == (-8, SAMPLE_MARKS, "silver")
    assert json.loads(as_json(played)).items() >= json.loads(TRY).items()
    assert SaveStore().open(path) == played.record


BAD_TRIES = {
    "not JSON": TRY[:-9],
    "is illegal": TRY.replace("hand:TC", "hand:3D", 1),
    "its result does not follow from its moves": TRY.replace("[0, 8]", "[8, 0]"),
    "it is of another game, date or person": TRY.replace("2027-01-06", "2027-01-07"),
    "daily.date must be a date as YYYY-MM-DD, not '06/01/2027'": TRY.replace("2027-01-06", "06/01/2027"),
    "marks must have 4 entries, not 3": TRY.replace('"easy": -10, ', ""),
    "seats must be human and then medium": TRY.replace('"player": "medium"', '"player": "easy"'),
}


@pytest.mark.parametrize("cause", BAD_TRIES)
@pytest.mark.parametrize("has_spare", [True, False])
def test_a_damaged_try_is_named_and_set_aside_and_its_spare_takes_its_place(home, cause, has_spare):
    path = put(home / "daily" / NAME, BAD_TRIES[cause])
    if has_spare:
        put(home / "daily" / "spares" / NAME, TRY)
    store = TryStore()
    played = store.open("spite", DAY, "a1")
    assert (played and played.medal) == ("silver" if has_spare else None)
    assert all(words in told(store) for words in (NAME, cause, "other copy" if has_spare else "afresh"))
    assert path.with_suffix(".damaged-1").read_text(encoding="utf-8") == BAD_TRIES[cause]


@pytest.mark.parametrize("version", ['"version": 1', '"version": 2'], ids=["daily", "game"])
def test_a_try_from_a_newer_release_is_left_alone_and_that_day_is_practice(home, version):
    newer = TRY.replace(version, '"version": 9')
    path = put(home / "daily" / NAME, newer)
    store = TryStore()
    with closing(start(deal_for(), store)) as live:
        assert not isinstance(live.mode, FirstTryMode)
    assert "newer Sobremesa" in told(store)
    assert path.read_text(encoding="utf-8") == newer


@given(st.booleans(), st.data())
def test_any_damaged_try_opens_or_gives_our_own_error(is_torn, data):
    document = json.loads(TRY)
    damage(data, document["daily"] if data.draw(st.booleans()) else document)
    with tempfile.TemporaryDirectory() as folder:
        path = put(Path(folder) / NAME, torn(data, TRY.encode()) if is_torn else json.dumps(document))
        try:
            played = checked(read_try(path))
        except BadInput as error:
            assert len(str(error).splitlines()) == 1
        else:
            assert read_try(put(path, as_json(played))) == played


def test_a_folder_copied_from_another_computer_brings_its_results(home, tmp_path):
    TryStore().settle(finished_try(profile="b2"), SAMPLE_MARKS)
    shutil.move(home / "daily", tmp_path / "theirs")
    store = TryStore()
    assert store.get("spite", DAY, "b2") is None
    shutil.copytree(tmp_path / "theirs", home / "daily")
    assert store.get("spite", DAY, "b2").medal == "bronze"


@each_game
def test_two_games_part_at_the_persons_first_different_move(game):
    own = finished_try(game, level="easy").record
    experts = finished_try(game).record
    first = next(at for at, (a, b) in enumerate(zip(own.moves, experts.moves, strict=False)) if a != b)
    parting = first_difference(own, experts)
    assert (parting.own.at, parting.own.line[0]) == (first, own.moves[first])
    assert (parting.experts.at, parting.experts.line[0]) == (first, experts.moves[first])
    assert first_difference(experts, experts) is None
    assert first_difference(replace(own, moves=own.moves[:first], result=None, resigned=PLAYER), experts) is None


def test_the_same_discard_on_another_empty_stack_is_no_parting():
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
