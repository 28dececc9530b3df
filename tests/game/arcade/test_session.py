"""A run in a session: its clients, its saving, and what the household keeps of it."""

import zipfile
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import pytest
from msgspec import structs

from game.core.errors import BadInput
from game.core.events import Place
from game.core.phrases import Translator
from game.household.household import Household
from game.household.runs import Boss, Held, RunRecord, Ware
from game.live.commands import AskHint, GiveUp, MakeMove, Pause
from game.live.connection import Connection
from game.modes.arcade.commands import Buy, Eat, Restock, Sell
from game.modes.arcade.lobby import Lobby, give_up_run
from game.modes.arcade.view import run_of
from tests.game.arcade.runs import ANA, BETO, GAMES, at_stall, at_table, opened
from tests.game.live import events, news, run_until


def play_table(session, screen):
    run = run_of(screen)
    while run.phase == "table":
        run_until(session.live, lambda: run.phase != "table" or screen.turn == 0, dt=0.5)
        if run.phase == "table":
            assert screen.send(0, MakeMove(screen.view(0).legal[0])) is None


@pytest.mark.parametrize("game", GAMES)
def test_a_table_leads_to_its_stall_and_on_to_the_next(household, game):
    record = Lobby(household, game, [ANA]).new_run(3, is_timed=False)
    with opened(household, record) as (session, screen):
        assert screen.ways_on() == []
        play_table(session, screen)
        run = run_of(screen)
        assert (run.phase, len(run.wares)) == ("stall", 5)
        assert screen.send(0, MakeMove("pass")).key == "refusal.over"
        assert screen.send(0, Restock()) is None
        wares, score = run.wares, run.score
    with opened(household, record) as (session, screen):
        assert (run_of(screen).wares, run_of(screen).score, screen.turn) == (wares, score, None)
        assert screen.choose("next")
        way = session.take_choice()
    with opened(household, way.mode) as (_, screen):
        assert (run_of(screen).tables_dealt, run_of(screen).score, screen.position) == (2, score, 0)
    assert Lobby(household, game, [ANA]).new_run(3).assisted


def test_time_is_saved_as_it_runs_and_a_pause_stops_it(household):
    record = at_table("spite").record
    with opened(household, record) as (session, screen):
        screen.update(7, speed=1)
        session.flush()
        assert household.runs.get(record.id).seconds == record.seconds - 7 == screen.clocks.left[0]
        screen.send(None, Pause())
        screen.update(7, speed=1)
    with opened(household, record) as (_, screen):
        assert run_of(screen).seconds == record.seconds - 7
        screen.update(999, speed=1)
        assert (run_of(screen).result, screen.turn) == ("time", None)
    assert household.runs.get(record.id).lives == record.lives - 1


def test_an_eaten_snack_reaches_clients_and_survives_leaving(household):
    record = at_table("spite", snacks=["tepache"]).record
    with opened(household, record) as (_, screen):
        feed = screen.follow()
        events(feed)
        before = screen.view(0).hand
        assert screen.send(0, MakeMove("alter:redraw:hand"))
        assert screen.send(0, Eat(0)) is None
        after = screen.view(0).hand
        assert events(feed, [0])[-1].cards == after != before
    with opened(household, record) as (_, screen):
        assert (screen.view(0).hand, run_of(screen).snacks) == (after, ())


def test_hints_run_out(household):
    record = structs.replace(at_table("spite").record, hints=0)
    with opened(household, record) as (_, screen):
        assert screen.send(0, AskHint()).key == "arcade.no_hints"


@pytest.mark.parametrize(("game", "seat", "rival"), [("spite", 1, 2), ("malilla", 2, 1)])
def test_a_teammates_phone_sees_both_hands_and_shops_but_moves_only_for_itself(household, game, seat, rival):
    with opened(household, at_table(game, people=(ANA, BETO)).record) as (session, screen):
        phone = Connection(session, seat)
        for client in (screen, phone):
            piles = client.visible([0, seat, rival]).piles
            assert [all(piles[Place("hand", each)]) for each in (0, seat, rival)] == [True, True, False]
        assert phone.send(0, MakeMove(screen.view(0).legal[0])).key == "refusal.not_yours"
        assert not any(hasattr(run_of(phone), name) for name in ("timeline", "table", "record", "setup"))
        screen.update(999, speed=1)
        assert phone.send(seat, Restock()) is None
        assert phone.send(seat, GiveUp()) is None
        assert [way.name for way in phone.ways_on()] == ["again"]
    assert [each.profiles for each in household.runs.high_scores(game, "team")] == [["a", "b"]]
    assert household.runs.high_scores(game) == []
    assert household.runs.scores_of(game, "b") == [0]


def test_a_run_goes_on_with_treats_and_rules_that_no_longer_exist(household):
    record = at_stall().record
    record.treats, record.wares = (Held("gone", 3, 2),), (Ware("also_gone", 1),)
    record.bosses = (Boss("beto", "repealed"),) * 2
    record.place = 2
    household.runs.keep(record)
    with opened(household, household.runs.get(record.id)) as (session, screen):
        run = run_of(screen)
        assert Translator()(run.rules.treat("gone").title) == "Leftovers"
        assert (screen.send(0, Buy(0)), screen.send(0, Sell(0))) == (None, None)
        assert (run.money, run.score) == (record.money + 2, record.score)
        way = session.ways_on()[0]
    with opened(household, way.mode) as (session, screen):
        play_table(session, screen)
        assert run_of(screen).score > record.score


def test_an_earlier_copy_never_replaces_a_later_one(household):
    early = at_table("spite").record
    household.runs.keep(structs.replace(early, revision=5, money=0))
    household.runs.keep(early)
    assert household.runs.get(early.id).money == 0
    give_up_run(household, early)
    household.runs.keep(structs.replace(early, revision=9))
    assert household.runs.get(early.id).is_over


def test_wins_open_stakes_and_deeds_open_trays_for_everyone_in_the_team(household):
    lobby = Lobby(household, "spite", [BETO])
    assert (lobby.open_stakes, lobby.open_trays) == (1, ["barro"])
    for locked in ({"stake": 1}, {"tray": "peltre"}):
        with pytest.raises(BadInput):
            lobby.new_run(**locked)
    with pytest.raises(BadInput):
        Lobby(household, "malilla", [ANA, BETO, replace(ANA, profile="c")]).new_run()
    household.runs.keep(RunRecord("spite", (ANA, BETO), is_won=True, found=("flan",), unlocked=("peltre",)))
    lobby = Lobby(household, "spite", [BETO])
    assert (lobby.open_stakes, lobby.open_trays, lobby.unfinished) == (2, ["barro", "peltre"], None)
    assert [entry.treat.name for entry in lobby.book if entry.is_found] == ["flan"]
    assert Lobby(household, "malilla", [BETO]).open_stakes == 1
    with opened(household, lobby.new_run(stake=1, tray="peltre")) as (_, screen):
        assert [held.name for held in run_of(screen).treats] == ["tamales"]


def test_released_runs_keep_their_scores_and_an_unfinished_one_goes_on(home):
    with zipfile.ZipFile(Path(__file__).parents[2] / "samples" / "household-db119c4.zip") as sample:
        sample.extractall(home, [name for name in sample.namelist() if name.startswith(("runs/", "profiles/"))])
    with closing(Household()) as household:
        household.finish_jobs()
        assert [each.score for each in household.runs.high_scores("spite", "released")] == [5685, 4925, 3995]
        with opened(household, household.runs.unfinished("spite", "9bc5417382152cb4")) as (_, screen):
            feed = screen.follow()
            screen.update(0.01, speed=1)
            assert "5,055" in Translator()(news(feed)[-1])
            run = run_of(screen)
            assert (run.score, run.place, [held.name for held in run.treats]) == (5055, 1, ["tamales"])
            screen.send(0, GiveUp())
        assert [each.score for each in household.runs.high_scores("spite", "released")] == [5685, 5055, 4925, 3995]
        assert household.runs.high_scores("spite") == []
