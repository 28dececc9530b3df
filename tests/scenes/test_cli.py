import json
import os
import shlex
import subprocess
import sys
from contextlib import closing
from datetime import date

import pytest

from game.core.files import CODE
from game.household.household import Household
from game.modes.daily.deal import deal_of
from scenes.cli import main
from tests.game.daily import DAY, finished_try, store_quick_marks
from tests.support import SAMPLES, SOBREMESA, run
from tools.phones.table import until

ARENA = "arena spite --games 1 --seats"


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("dance", "invalid choice: 'dance'"),
        ("--size 1280x720", "'--size' can't come first"),
        ("play poker --seats human,easy", "'poker'"),
        ("play spite", "--seats"),
        ("play spite --seats human", "spite takes 2 to 6 seats, not 1"),
        ("play malilla --seats human,easy", "malilla takes 4 seats, not 2"),
        ("play spite --seats human,wizard", "not 'wizard'"),
        ("play spite --seats human,,easy", "not ''"),
        ("play spite --seats human,cmd:", "needs a command"),
        ("play spite --seats human,easy --size 12", "WIDTHxHEIGHT"),
        ("play spite --seats human,easy --size 0x0", "from 320x240"),
        ("play spite --seats human,easy --speed warp", "'warp'"),
        ("play spite --seats human,easy --seed x", "--seed"),
        ("play spite --seats human,easy --table lost.tmx", "can't read lost.tmx"),
        ("play spite --seats human,easy --table .", "is not a file"),
        (f"{ARENA} human,easy", "no seat can be human"),
        (f"{ARENA} easy,easy --games 0", "--games"),
        (f"{ARENA} easy,easy --jobs 0", "--jobs"),
        (f"{ARENA} easy,easy --option payoff", "NAME=VALUE"),
        (f"{ARENA} easy,easy --option payoff=31", "payoff must be a whole number from 5 to 30, not '31'"),
        (f"{ARENA} easy,easy --option centre=0", "centre must be a whole number from 3 to 7"),
        (f"{ARENA} easy,easy --option recycle=never", "later or now"),
        (f"{ARENA} easy,easy --option seven_ban=true", "no option 'seven_ban'"),
        (f"{ARENA} easy,easy --preset epic", "no preset 'epic'"),
        (f"{ARENA} easy,cmd:no-such-program", "would not start"),
        (f"{ARENA} easy,cmd:bot --preset scramble", "outside bots can't play scramble"),
        (f"{ARENA} easy,easy,easy,easy,easy --preset scramble", "scramble takes 2 to 4 seats, not 5"),
        (f"{ARENA} easy,easy --preset scramble --option target=50", "no option 'target'"),
        (f"{ARENA} easy,easy --preset scramble --piles 12", "each of the 2 seats"),
        (f"{ARENA} easy,easy --piles 12,8", "only for a race"),
        ("play spite --seats human,easy --preset scramble --clock sudden", "takes no clock"),
        ("daily --json", "GAME"),
        ("daily poker --json", "'poker'"),
        ("daily spite --json --date", "--date"),
        ("daily spite --json --date 2027-02-29", "YYYY-MM-DD, such as 2027-01-06, not '2027-02-29'"),
        ("daily spite --json --date 01/02/2027", "YYYY-MM-DD"),
        ("daily spite --json --date 0000-01-01", "YYYY-MM-DD"),
        ("daily spite --seed 1", "unrecognized arguments: --seed"),
        ("advise --level wizard", "'wizard'"),
        ("advise lost.jsonl --level easy", "can't read lost.jsonl"),
        ("advise --level easy 'a\nb' 'c\nd'", "unrecognized"),
    ],
)
def test_a_mistake_gets_one_line_that_names_it(capsys, arguments, cause):
    assert main(shlex.split(arguments)) == 2
    out, err = capsys.readouterr()
    assert (out, err.count("\n")) == ("", 1)
    assert cause in err


@pytest.mark.skipif(sys.platform != "linux", reason="it needs /dev/full and a POSIX shell")
@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (f"{ARENA} easy,easy >/dev/full", "can't write to standard output: No space"),
        (f"{ARENA} easy,easy >&-", "can't write to standard output: it is closed"),
        ("advise tests/samples/positions.jsonl --level easy >/dev/full", "can't write to standard output"),
        ("replay --text tests/samples/game-1-finished.json >/dev/full", "can't write to standard output"),
        ("--help >/dev/full", "can't write to standard output"),
        ("--version >/dev/full", "can't write to standard output"),
        ("advise --level easy <&-", "can't read standard input: it is closed"),
        ("advise --level easy 0>/dev/null", "can't read standard input"),
    ],
)
def test_a_full_or_closed_stream_gets_one_line(arguments, cause):
    done = subprocess.run(f"{shlex.join(SOBREMESA)} {arguments}", shell=True, cwd=CODE, capture_output=True, text=True)
    assert (done.returncode, done.stderr.count("\n"), cause in done.stderr) == (2, 1, True)


@pytest.mark.parametrize(
    "arguments",
    [
        f"{ARENA} easy,easy",
        "advise tests/samples/positions.jsonl --level easy",
        "replay --text tests/samples/game-1-finished.json",
        "--help",
    ],
)
def test_a_pipe_that_nobody_reads_ends_a_command_quietly(arguments, monkeypatch):
    monkeypatch.delenv("PYTHONUNBUFFERED", raising=False)
    reading, writing = os.pipe()
    os.close(reading)
    with os.fdopen(writing, "wb") as pipe:
        command = [*SOBREMESA, *arguments.split()]
        done = subprocess.run(command, cwd=CODE, stdout=pipe, stderr=subprocess.PIPE, text=True, timeout=120)
    assert (done.returncode, done.stderr) == (0, "")


def test_a_mistake_keeps_its_status_when_nobody_reads_standard_error(monkeypatch):
    monkeypatch.delenv("PYTHONUNBUFFERED", raising=False)
    reading, writing = os.pipe()
    os.close(reading)
    with os.fdopen(writing, "wb") as pipe:
        assert subprocess.run([*SOBREMESA, "dance"], cwd=CODE, stderr=pipe, timeout=120).returncode == 2


def test_with_no_standard_error_a_mistake_goes_to_the_log(monkeypatch, home):
    monkeypatch.setattr(sys, "stderr", None)
    assert main(["dance"]) == 2
    assert "invalid choice: 'dance'" in (home / "sobremesa.log").read_text(encoding="utf-8")


def test_help_and_version():
    assert all(command in run("--help").stdout for command in ("play", "daily", "arena", "advise"))
    assert "--option NAME=VALUE" in run("arena", "--help").stdout
    assert run("--version").stdout.startswith("sobremesa 0.")


def test_the_arena_prints_one_json_object_and_reads_options_as_typed(capsys):
    typed = "arena Spite --seats 'Easy, medium' --games 4 --seed 1 --preset cutthroat --option ' PayOff = 5' --json"
    assert main(shlex.split(typed)) == 0
    report = json.loads(capsys.readouterr().out)
    assert (report["games"], report["draws"] + sum(report["wins"])) == (4, 4)
    assert report["options"] == {"cutthroat": True, "payoff": 5}


@pytest.mark.parametrize("game", ["spite", "malilla"])
def test_daily_prints_the_deal_and_its_marks(capsys, game):
    store_quick_marks(game)
    assert main(["daily", game.title(), "--json", "--date", " 2027-01-06"]) == 0
    report = json.loads(capsys.readouterr().out)
    setup = deal_of(game, DAY).setup
    assert (report["date"], report["seed"], report["options"]) == ("2027-01-06", setup.seed, setup.options)
    assert list(report["marks"]) == ["easy", "medium", "hard", "expert"]
    assert report["marks"]["medium"] == finished_try(game).result


def test_daily_works_out_todays_marks_without_pygame_and_says_if_it_cannot_keep_them(home):
    home.write_text("a file in the folder's place")
    before = date.today()
    command = [sys.executable, "-X", "importtime", "-m", "scenes", "daily", "spite", "--json"]
    done = subprocess.run(command, cwd=CODE, capture_output=True, text=True, check=True)
    assert json.loads(done.stdout)["date"] in (str(before), str(date.today()))
    assert "game.modes.daily.marks" in done.stderr and "pygame" not in done.stderr
    assert "sobremesa: Your records can't be saved" in done.stderr


def test_daily_deals_that_dates_cards_in_a_window():
    def tries():
        with closing(Household()) as household:
            return household.daily_tries.all()

    store_quick_marks()
    with subprocess.Popen([*SOBREMESA, "daily", "spite", "--date", str(DAY), "--size", "640x360"], cwd=CODE) as window:
        try:
            until(lambda: window.poll() is not None or tries())
        finally:
            window.terminate()
    (played,) = tries()
    assert (played.day, played.record.setup.seed) == (DAY, deal_of("spite", DAY).setup.seed)


def test_advise_is_itself_an_outside_bot():
    adviser = "cmd:" + (subprocess.list2cmdline if os.name == "nt" else shlex.join)(
        [*SOBREMESA, "advise", "--level", "medium"]
    )
    reports = [
        run("arena", "malilla", "--seats", f"{bot},medium,medium,medium", "--games", "4", "--seed", "1", "--json")
        for bot in (adviser, "medium")
    ]
    assert [report.stderr for report in reports] == ["", ""]
    assert len({(*r["wins"], r["moves"]) for r in (json.loads(report.stdout) for report in reports)}) == 1


def test_advise_answers_the_lines_before_a_bad_one():
    done = run("advise", "--level", "easy", input=(SAMPLES / "positions.jsonl").read_text() + "{}\n")
    assert (len(done.stdout.splitlines()), done.stderr, done.returncode) == (
        2,
        "sobremesa: line 3: game is missing\n",
        2,
    )


@pytest.mark.parametrize("arguments", [f"{ARENA} easy,easy", "advise tests/samples/positions.jsonl --level easy"])
def test_commands_with_no_window_never_load_pygame(arguments):
    command = [sys.executable, "-X", "importtime", "-m", "scenes", *arguments.split()]
    imports = subprocess.run(command, cwd=CODE, capture_output=True, text=True, check=True).stderr
    assert "game.registry" in imports
    assert "pygame" not in imports


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")
@pytest.mark.parametrize("arguments", ["", "play spite --seats human,easy", "daily spite"])
def test_with_no_display_it_points_to_the_commands_that_need_none(arguments):
    bare = {k: v for k, v in os.environ.items() if k not in ("DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER")}
    done = run(*arguments.split(), env=bare)
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)
    assert all(word in done.stderr for word in ("no display", "arena", "advise"))
