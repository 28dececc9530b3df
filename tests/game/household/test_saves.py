"""The saved game's file, and the list of them."""

import json
import os
import tempfile
from contextlib import closing
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.core.errors import BadInput
from game.household import games as games_module
from game.household.finished_game import FinishedGame
from game.household.games import ListedGame, RefusedFile
from game.live.live_game import LiveGame
from game.live.session import Session
from game.modes.ordinary import OrdinaryGame
from game.records.autosaver import InUse
from game.records.narration import transcript
from game.records.record import Record, Result
from game.records.save_format import MAX_BYTES, as_json, read_record, read_summary
from game.records.setup import GameSetup
from game.records.timeline import Timeline
from tests.game.household.support import measured
from tests.game.live import news
from tests.support import SAMPLES, damage, outside_bot, run, torn
from tools.prepared_games import crowded_table, played, store, sweeping_win

UNFINISHED, FINISHED = ((SAMPLES / f"game-1-{name}.json").read_text("utf-8") for name in ("unfinished", "finished"))
RESIGNED = (SAMPLES / "game-2-resigned.json").read_text("utf-8")
HELPED = (SAMPLES / "game-3-helped.json").read_text("utf-8")


def listed(household):
    household.refresh()
    household.finish_jobs()
    return household.games.all()


def opened(folder, content):
    path = Path(folder) / "game.json"
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    record = read_record(path)
    Timeline(record)
    return record


def changed(**fields):
    return json.dumps(json.loads(FINISHED) | fields)


def test_version_1_opens_whole(tmp_path):
    record = opened(tmp_path, UNFINISHED)
    options, names = {"payoff": 5, "cutthroat": True, "target": 25}, ("Íñigo", "", "Мария")
    setup = GameSetup.of(
        "spite", ("human", "outside", "phone"), options, names, seed=481200, hands="peek", clock="bank"
    )
    assert (setup.delay_ms, setup.think_ms) == (650, 1000)
    times = datetime(2026, 12, 24, 21, 30, tzinfo=UTC), datetime(2026, 12, 24, 21, 52, 10, tzinfo=UTC)
    facts = {"left_ms": (171_500, 204_250, 96_000), "helped": (0, 2), "may_be_left": True, "id": "5f0c1a7be2d94c63"}
    assert record == Record(setup, record.moves, started=times[0], saved=times[1], **facts)
    with closing(LiveGame(record)) as live:
        assert (len(record.moves), live.view(0).hand) == (110, ("JC", "QD", "3S"))
    assert opened(tmp_path, FINISHED).result == Result((0, 2), (40, 7), ("capote",))


@pytest.mark.parametrize("sample", [UNFINISHED, FINISHED], ids=["unfinished", "finished"])
def test_version_1_is_written_back_with_every_field_that_it_had(tmp_path, sample):
    record = opened(tmp_path, sample)
    old, new = json.loads(sample), json.loads(as_json(record))
    for fields in (old, new):
        fields.update({name: datetime.fromisoformat(fields[name]) for name in ("started", "saved")})
    added = {"start": None, "career_table": "", "made_by": {}, "used_ms": [], "played_ms": 0, "resigned": None}
    added |= {"helped": [0, 2] if old["assisted"] else [], "bot_failed": False, "may_be_left": True, "finish_number": 0}
    seats = [seat | {"profile": "", "character": ""} for seat in old["seats"]]
    assert new == old | added | {"version": 3, "cuts": [], "seats": seats}
    assert opened(tmp_path, as_json(record)) == record


def test_version_2_opens_whole(tmp_path):
    record = opened(tmp_path, RESIGNED)
    assert (record.made_by, record.resigned, record.result.winners) == ({0: "clock"}, 0, (1,))
    assert (record.used_ms, record.setup.start["turn"]) == (((10_000,), (2_500,)), 0)
    assert (record.setup.profiles[0], record.played_ms) == ("9b1de04c77a2f630", 12_500)
    assert json.loads(as_json(record)).items() >= (json.loads(RESIGNED) | {"version": 3}).items()


def test_version_3_opens_whole(tmp_path):
    record = opened(tmp_path, HELPED)
    assert (record.helped, record.bot_failed, record.may_be_left, record.finish_number) == ((0,), False, False, 7)
    assert as_json(record) == HELPED


@pytest.mark.parametrize("setup", [crowded_table(), sweeping_win()], ids=["spite", "malilla"])
def test_a_prepared_deal_reloads_as_the_same_cards(tmp_path, setup):
    record = played(setup, moves=3)
    again = opened(tmp_path, as_json(record))
    assert [Timeline(again).events(at) for at in range(4)] == [Timeline(record).events(at) for at in range(4)]


@given(st.datetimes(timezones=st.just(UTC)))
def test_a_game_saved_at_any_time_at_all_reads_back(time):
    record = Record(GameSetup.of("spite", ("human", "easy")), started=time, saved=time)
    with tempfile.TemporaryDirectory() as folder:
        assert opened(folder, as_json(record)) == record


def test_version_1_opens_with_the_clock_at_1970(tmp_path):
    assert opened(tmp_path, FINISHED.replace("2026-12-24", "1970-01-01")).saved.year == 1970


def test_games_are_listed_by_their_own_time_and_one_with_no_moves_is_not_listed(home, launch):
    record = read_record(SAMPLES / "game-1-unfinished.json")
    games = [replace(record, id=str(day), saved=record.saved + timedelta(day)) for day in (3, 1, 2)]
    paths = store(home / "games", [*games, replace(record, id="empty", moves=())])
    for second, path in enumerate(paths):
        os.utime(path, (second, second))
    assert [entry.summary.id for entry in listed(launch())] == ["3", "2", "1"]


@pytest.mark.parametrize(
    "content",
    [
        UNFINISHED.replace("\n", "\r\n").encode("utf-8-sig"),
        UNFINISHED.encode("utf-16"),
        json.dumps(json.loads(UNFINISHED), indent=4, sort_keys=True),
        UNFINISHED.replace("hand:", " Hand : ")
        .replace("6C", "6c")
        .replace('"spite"', '" SPITE"')
        .replace("seed", "Seed"),
        UNFINISHED.replace("true", '"TRUE"').replace("481200", "481200.0").replace("+00:00", "z"),
    ],
    ids=["windows", "utf-16", "indented", "typed", "other-types"],
)
def test_a_file_as_people_save_it_reads_like_a_clean_one(tmp_path, content):
    assert opened(tmp_path, content) == opened(tmp_path, UNFINISHED)


@pytest.mark.parametrize("name", ['"\\\n', "\ud800", "😀", "{seat}"])
def test_any_name_is_kept_as_text(home, launch, name):
    record = Record(GameSetup.of("spite", ("human", "easy"), names=(f"a{name}b", "")))
    record = replace(record, moves=played(record.setup, moves=1).moves)
    games = launch().games
    games.write(path := games.path_for(record), record)
    assert read_record(path).setup == listed(launch())[0].summary.setup == record.setup
    assert len("\n".join(transcript(record)).splitlines()) == len(list(transcript(record)))


BAD = {
    "not JSON: Unterminated string starting at character": FINISHED[:-5],
    "not JSON: Expecting value at character 1": "",
    "longer than 10,000,000 bytes": FINISHED + " " * MAX_BYTES,
    "nested more than 20 deep": "[" * 100_000,
    "newer Sobremesa: its version is 4": '{"version": 4}',
    "move 3, '7S', is illegal: You don't have that card": FINISHED.replace('"QD"', '"7S"', 1),
    "move 81, 'AD', is illegal: The game is over": FINISHED.replace('"AD"]', '"AD", "AD"]'),
    "moves[1]": changed(moves=["7D", 4]),
    "seats must have 4 entries, not 0": changed(seats=[]),
    "$.saved": changed(saved="yesterday"),
    "no option 'payoff'": changed(options={"payoff": 5}),
}


@pytest.mark.parametrize("cause", BAD)
def test_a_bad_file_is_refused_with_its_cause_left_untouched_and_hides_no_other(launch, cause):
    household = launch()
    saves = household.games
    (good,) = store(saves.folder, [read_record(SAMPLES / "game-1-finished.json")])
    (bad := saves.folder / "bad.json").write_text(BAD[cause], encoding="utf-8")
    listed(household)
    with pytest.raises(BadInput) as refusal:
        Session(household, OrdinaryGame(household, bad))
    assert cause in str(refusal.value)
    assert {entry.path: type(entry) for entry in listed(household)} == {good: ListedGame, bad: RefusedFile}
    assert bad.read_text(encoding="utf-8") == BAD[cause]


@given(st.sampled_from([UNFINISHED, FINISHED, RESIGNED, HELPED]), st.booleans(), st.data())
def test_a_damaged_game_opens_or_gives_our_own_error(sample, is_torn, data):
    document = json.loads(sample)
    damage(data, document)
    with tempfile.TemporaryDirectory() as folder:
        try:
            record = opened(folder, torn(data, sample.encode()) if is_torn else json.dumps(document))
        except BadInput as error:
            assert len(str(error).splitlines()) == 1
        else:
            assert len(list(transcript(record))) > len(record.moves)
            if Timeline(record).outcome:
                assert len(FinishedGame.of(record, measured(record)).people) <= len(record.setup.people)


def test_a_saved_game_neither_keeps_nor_runs_a_command(tmp_path):
    bot = outside_bot(tmp_path, "open(sys.argv[0] + '.ran', 'w')")
    assert "bot.py" not in as_json(Record(GameSetup.of("spite", (bot, bot))))
    record = opened(tmp_path, changed(seats=[{"player": bot}, {"player": "outside", "command": bot[4:]}] * 2, moves=[]))
    with closing(LiveGame(record)) as live:
        client = live.follow()
        live.update(0)
        assert [said.key for said in news(client)].count("news.no_command") == 4
        assert live.players == ["medium"] * 4
    assert not list(tmp_path.glob("*.ran"))


def test_a_game_that_one_copy_has_open_can_be_neither_resumed_nor_deleted_by_another(home, launch):
    ours, theirs = launch(), launch()
    (path,) = store(home / "games", [played(GameSetup.of("spite", ("human", "human")), moves=5)])
    with closing(Session(ours, OrdinaryGame(ours, path))):
        for meddle in (theirs.delete, theirs.resign, lambda path, _: Session(theirs, OrdinaryGame(theirs, path))):
            with pytest.raises(InUse):
                meddle(path, 0)
    theirs.delete(path, 0)
    assert not [*home.glob("games/*"), *home.glob(f"locks/{path.stem}*"), *listed(ours)]


def test_replay_prints_every_move_and_the_result():
    lines = run("replay", SAMPLES / "game-1-finished.json", "--text").stdout.splitlines()
    assert lines[0] == "Malilla, deal 18"
    assert [line.split()[:2] for line in lines if line[0].isdigit()] == [
        [f"{number}.", f"{move}:"] for number, move in enumerate(json.loads(FINISHED)["moves"], 1)
    ]
    assert lines[-1] == "Ana and Seat 2 win, capote"


def test_replay_reads_an_unfinished_game_without_pygame_and_in_any_encoding(monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "ascii")
    monkeypatch.setenv("PYTHONPROFILEIMPORTTIME", "1")
    done = run("replay", "--text", SAMPLES / "game-1-unfinished.json")
    assert done.stdout.splitlines()[-1] == r"Unfinished: \xcd\xf1igo to play"
    assert ("481200" in done.stdout, "pygame" in done.stderr, "game.records" in done.stderr) == (False, False, True)


@pytest.mark.parametrize(
    ("name", "cause"), [("none.json", "can't be read"), (".", "not a file"), ("bad.json", "move 3")]
)
def test_replay_refuses_a_bad_file_in_one_line(tmp_path, name, cause):
    (tmp_path / "bad.json").write_text(FINISHED.replace('"QD"', '"7S"', 1), encoding="utf-8")
    done = run("replay", tmp_path / name)
    assert (done.returncode, done.stdout, done.stderr.count("\n"), cause in done.stderr) == (2, "", 1, True)


def test_broken_text_in_place_of_a_list_is_refused_in_our_own_words(tmp_path):
    with pytest.raises(BadInput, match="broken text"):
        opened(tmp_path, changed(moves="\ud800"))


def test_the_list_reads_only_the_files_that_have_changed(home, launch, monkeypatch):
    record, reads = read_record(SAMPLES / "game-1-unfinished.json"), []
    paths = store(home / "games", [replace(record, id=str(number)) for number in range(80)])
    truth = listed(launch())
    monkeypatch.setattr(games_module, "read_summary", lambda path: reads.append(path) or read_summary(path))
    assert (listed(launch()), len(truth), reads) == (truth, 80, [])
    paths[0].write_text("{", encoding="utf-8")
    os.utime(paths[0], (0, 0))
    paths[1].unlink()
    assert [type(entry) for entry in listed(launch())] == [ListedGame] * 78 + [RefusedFile]
    assert reads == paths[:1]


def test_a_result_that_the_moves_do_not_bear_out_is_dropped(home, launch):
    record = read_record(SAMPLES / "game-1-finished.json")
    (path,) = store(home / "games", [replace(record, moves=record.moves[:30])])
    household = launch()
    assert (household.games.read(path)[0].result, listed(household)[0].summary.result) == (None, None)
