"""What the household's tests share: games to count, old folders, a full disk, and kills."""

import json
import os
import secrets
import subprocess
import sys
import zipfile
from contextlib import closing, contextmanager
from dataclasses import replace
from datetime import date, datetime
from functools import cache
from itertools import count
from unittest import mock

import pytest

from game.core.files import CODE
from game.household.careers import career
from game.household.household import Household
from game.household.measures import Measurer
from game.modes.evening.tally import awards, head_to_head, standings
from game.records.record import Result, now
from game.records.setup import GameSetup, Seat
from game.records.timeline import Timeline
from tests.support import SAMPLES
from tools.prepared_games import played

ANA = Seat("human", "Ana", profile="a1")
BETO = Seat("human", "Beto", profile="b2")
OLD_FIRST_ID = "9bc5417382152cb4"
RELEASES = ("db119c4", "cf96ddd")


def won(setup):
    """The first game of a set-up that seat 0 wins."""
    games = (played(replace(setup, seed=seed)) for seed in count())
    return next(game for game in games if 0 in game.result.winners)


def resigned(record, seat=0):
    record = replace(record, resigned=seat)
    return replace(record, result=Result.of(Timeline(record).outcome))


def measured(record):
    return Measurer(Timeline(record)).catch_up()


@cache
def _won_at(table):
    return won(career("spite").tables[table].setup("spite", ANA))


@cache
def _won_against(rival):
    return won(GameSetup("spite", (ANA, rival), {"payoff": 5}))


def _another(record, **fields):
    return replace(record, **{"id": secrets.token_hex(8), "saved": now()} | fields)


def career_win(table=0, **fields):
    return _another(_won_at(table), **fields)


def win(rival=Seat("medium"), **fields):  # noqa: B008
    """A short game that Ana wins, under a new id."""
    return _another(_won_against(rival), **fields)


def unfinished(rival=Seat("medium"), moves=6, **fields):  # noqa: B008
    record = win(rival, **fields)
    return replace(record, moves=record.moves[:moves], result=None)


def loss(**fields):
    return resigned(unfinished(**fields))


def finish(household, record):
    """End a game as a session does, and return its file."""
    record = household.finished(record)
    path = household.games.path_for(record)
    household.games.write(path, record)
    household.count(path, record, measured(record))
    return path


def progress(household, profile="a1"):
    return household.results.of(profile).games["spite"]


def order(household):
    return [finished.id for _, finished in household.results.all()]


def notices(household):
    return [notice.key for notice in household.notices]


@contextmanager
def opened(folder):
    """The household in a folder, once it has caught up."""
    with mock.patch.dict(os.environ, SOBREMESA_HOME=str(folder)), closing(Household()) as household:
        household.finish_jobs()
        yield household


def contents(folder):
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def unpack(release, folder):
    """Unpack a folder that was made by playing a release, and return what db119c4 showed of it."""
    with zipfile.ZipFile(SAMPLES / f"household-{release}.zip") as archive:
        archive.extractall(folder)
    return json.loads((SAMPLES / f"household-{release}.json").read_text("utf-8"))


def shown(household, today=date(2027, 1, 1)):
    """Everything that the screens show of a household, in the form of the files beside the old folders."""
    tonight, earlier = household.evenings.current, household.evenings.earlier()
    return {
        "profiles": [_person(household, profile, today) for _, profile in sorted(household.profiles.all().items())],
        "unlocked": [{"setting": each.setting, "value": each.value} for each in household.results.unlocked],
        "evening": _evening(tonight),
        "ended_evenings": list(map(_evening, earlier)),
        "head_to_head": {"tonight": _pairs([tonight]), "all_time": _pairs([*earlier, tonight])},
        "games_listed": household.games.count(),
    }


def _person(household, profile, today):
    achievements = household.results.of(profile.id)
    figures = sorted(household.statistics(profile.id).items())
    return vars(profile) | {
        "honours": {name: datetime.isoformat(time) for name, time in achievements.honours.items()},
        "games": {game: _game(household, profile.id, each, today) for game, each in achievements.games.items()},
        "statistics": [category._asdict() | vars(each) for category, each in figures],
    }


def _game(household, id, progress, today):
    game, dailies = progress.game, household.daily_tries
    run, puzzles = household.runs.unfinished(game, id), household.puzzle_tries.of(game, id)
    tries = (dailies.get(game, day, id) for day in dailies.days(game, id))
    return {
        "rating": round(progress.rating.mu) if progress.rated_games else None,
        "ratings": [rating for _, rating in household.results.rating_history(id, game)],
        "streak": progress.streak,
        "stars": progress.star_count,
        "stars_by_table": {table: sorted(stars) for table, stars in progress.stars.items()},
        "arcade_scores": household.runs.scores_of(game, id),
        "unfinished_run": run and {"id": run.id, "score": run.score, "round": run.place + 1},
        "medals": dailies.medals(game, id),
        "daily_streak": dailies.streak(game, id, today),
        "daily": {str(t.day): {"result": t.result, "medal": t.medal, "is_over": t.is_over} for t in tries},
        "puzzle_rating": puzzles.ratings()[-1],
        "puzzle_streak": puzzles.streak,
        "mistakes_waiting": len(puzzles.waiting),
    }


def _evening(evening):
    about = {"id": evening.id, "last_played": evening.last_played.isoformat(), "games": [g.id for g in evening.games]}
    return (about if evening.games else {}) | {
        "standings": [row._asdict() for row in standings(evening)],
        "awards": [award._asdict() | {"profiles": list(award.profiles)} for award in awards(evening)],
    }


def _pairs(evenings):
    counted = head_to_head(game for evening in evenings for game in evening.games)
    return [{"ahead": ahead, "behind": behind, "games": games} for (ahead, behind), games in sorted(counted.items())]


@contextmanager
def full_disk(room=0):
    """Have the system refuse to write past so many bytes of any file."""
    resource = pytest.importorskip("resource")
    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (room, before[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)


_DOOMED = """
import itertools, os, sqlite3, sys
import scenes.cli

word, last = sys.argv[1], int(sys.argv[2])
connect, counter = sqlite3.connect, itertools.count(1)

def doomed(address, *arguments, **options):
    connection = connect(address, *arguments, **options)
    if "mode=rwc" in address:
        connection.execute("PRAGMA cache_size = 1")  # So that half a transaction reaches the file.
        connection.set_trace_callback(lambda sql: sql.startswith(word) and next(counter) == last and os._exit(9))
    return connection

sqlite3.connect = doomed
sys.exit(scenes.cli.main(sys.argv[3:]))
"""


def is_killed(folder, word, number, *arguments):
    """Run a command that dies at its nth SQL statement that begins with a word. Say whether it got that far."""
    command = [sys.executable, "-c", _DOOMED, word, str(number), *map(str, arguments)]
    environment = os.environ | {"SOBREMESA_HOME": str(folder)}
    done = subprocess.run(command, cwd=CODE, env=environment, capture_output=True, text=True, timeout=120)
    assert done.returncode in (0, 9), done.stderr
    return done.returncode == 9
