"""A person's games, runs and daily deals in one list."""

from dataclasses import replace
from datetime import date, timedelta

import pytest

from game.household.daily_tries import DailyTry, ListedTry
from game.household.games import ListedGame
from game.household.history import History
from game.household.runs import ListedRun, RunRecord
from game.records.record import now
from game.records.setup import GameSetup, Seat
from tests.game.household.support import ANA, BETO, unfinished, win
from tools.prepared_games import played, store


def listed(household, profile, filter):
    history = History(household, profile, filter)
    return [history.at(index) for index in range(history.count)]


def name(entry):
    if isinstance(entry, ListedGame):
        return entry.summary.id
    return {ListedRun: "run", ListedTry: "daily"}.get(type(entry), "torn")


@pytest.mark.parametrize(
    ("profile", "filter", "names"),
    [
        ("a1", "all", "run shared daily left"),
        ("a1", "spite", "shared daily left"),
        ("a1", "malilla", "run"),
        ("a1", "runs", "run"),
        ("a1", "dailies", "daily"),
        ("a1", "unfinished", "run left"),
        ("b2", "all", "shared"),
        ("a", "all", ""),
        ("a1", "everybody", "torn shared bots left"),
        ("a1", "bots", "bots"),
        ("a1", "refused", "torn"),
    ],
)
def test_each_filter_lists_its_own_entries_the_latest_first(home, launch, profile, filter, names):
    hours = [now() - timedelta(hours=ago) for ago in range(6)]
    shared, bots = (played(GameSetup("spite", seats, {"payoff": 5})) for seats in ((BETO, ANA), (Seat("easy"),) * 2))
    games = [replace(shared, id="shared", saved=hours[2]), replace(bots, id="bots", saved=hours[4])]
    store(home / "games", [*games, unfinished(id="left", saved=hours[5])])
    (home / "games" / "torn.json").write_text("{", encoding="utf-8")
    household = launch()
    household.runs.keep(RunRecord("malilla", (ANA,), saved=hours[1]))
    household.daily_tries.keep(DailyTry(date(2020, 1, 1), win(saved=hours[3])))
    assert [name(entry) for entry in listed(household, profile, filter)] == names.split()


def test_a_long_history_keeps_its_order_wherever_it_is_first_read(home, launch):
    times = [now() - timedelta(hours=ago) for ago in range(240)]
    store(home / "games", [unfinished(saved=time) for at, time in enumerate(times) if at % 3])
    household = launch()
    for time in times[::3]:
        household.runs.keep(RunRecord("spite", (ANA,), saved=time))
    entries = listed(household, "a1", "all")
    shown = [each.time if isinstance(each, ListedRun) else each.summary.saved.timestamp() for each in entries]
    assert shown == [time.timestamp() for time in times]
    history = History(household, "a1")
    assert [history.at(index) for index in (239, 0, 240)] == [entries[-1], entries[0], None]
