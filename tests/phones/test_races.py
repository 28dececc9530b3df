"""Scramble and the sudden clock, as a seated phone is shown them, with no server and no browser."""

from dataclasses import replace

import pytest
from msgspec import convert

from game.core.racing import SERIES_WINS
from game.live.race_status import COUNT_SECONDS
from game.records.setup import GameSetup, RaceSetup
from game.spite import rules as spite
from game.spite.scramble import REST_MS
from scenes.phones import files
from scenes.phones.protocol import PhoneView
from tests.phones import test_whole_seat
from tools.prepared_games import prepared

seat = test_whole_seat.seat
FRAME = 1 / 60


def race(wins=(0, 0), players=("phone", "phone")):
    """One stack needs a 2, which both have. Ana's 3 follows it, and then all of her pile."""
    ana = spite.Holdings(("2C", "3C", "9C", "9D", "JD"), (), ("6D", "5D", "4D"))
    beto = spite.Holdings(("2H", "8H", "8S", "TH", "JH"), (), ("9S", "QS", "QD"))
    stock = ("7C", "7D", "7H", "7S", "TC", "TD", "TS", "JC")
    state = spite.State(spite.Options(), 1, 1, 1, 0, (ana, beto), stock, (), (("AS",), (), (), ()), 0, (0, 0))
    return replace(prepared(state, players, names=("Ana", "Beto")), options={}, race=RaceSetup((3, 3), wins))


@pytest.fixture
def table(seat):
    table = seat(race())
    table.live.update(COUNT_SECONDS)
    return table


def tap(table, seat, card, source="hand", revision=None, **fields):
    refusal = table.press(seat, "move", revision, source=f"{source}:{seat}:0", card=card, **fields)
    table.live.update(FRAME)
    return refusal


def test_the_count_of_three_is_shown_and_comes_again_after_a_pause(seat):
    table = seat(race(wins=(2, 1)))
    for _ in range(2):
        counts = []
        while (page := table.page(0))["race"]["count"]:
            assert not page["picks"] and page["status"] == "Get ready"
            counts.append(page["race"]["count"])
            table.live.update(1)
        assert counts == [3, 2, 1] and page["picks"]["hand:0:0 2C"]["is_playable"]
        assert table.press(1, "pause") == "" and not table.page(0)["hand"]["cards"]
        assert table.press(1, "resume") == ""
    page = convert(table.page(0), PhoneView)
    assert page.zones["facts"][0].fact == "Races won: 2 of 3" and page.zones["rivals"][0].owner.badge == "●○○"
    assert b"Scramble" in files.named(page.rules).body and page.tools.keys() == {"log", "resign", "pause"}


def test_a_press_is_judged_on_the_table_as_it_is_now_however_old_its_page(table):
    old = table.live.revision
    assert not table.page(0)["picks"]["hand:0:0 3C"]["is_playable"]
    assert tap(table, 1, "2H") == ""
    assert [tap(table, 0, "3C", revision=old), tap(table, 0, "4D", "payoff", old)] == ["", ""]
    assert table.live.view(0).centre[0] == ("AS", "2H", "3C", "4D")
    assert "9 of clubs" in tap(table, 0, "9C", revision=old)


def test_a_press_from_the_race_before_does_nothing_in_this_one(table):
    assert tap(table, 0, "2C", revision=0) and not table.live.timeline.moves


@pytest.mark.parametrize("target", ["", "centre::0"])
def test_being_beaten_to_a_stack_is_shown_there_with_who_did_it_and_only_to_the_loser(table, target):
    old = table.live.revision
    assert [tap(table, 1, "2H"), tap(table, 0, "2C", revision=old, target=target)] == ["", ""]
    page = table.page(0)
    beaten = page["race"]["beaten"]
    assert (beaten["pile"], beaten["text"]) == ("centre::0", "Beto got there first!")
    assert beaten["colour"] == table.page(1)["me"]["colour"] and len(page["hand"]["cards"]) == 5
    assert page["has_turn"] and not table.page(1)["race"]["beaten"] and not any("2" in line for line in table.news(1))


@pytest.mark.parametrize("how", [{"is_discard": True}, {"target": "side:0:2"}])
def test_a_discard_begins_a_rest_that_the_page_shows(table, how):
    assert tap(table, 0, "9C", **how) == ""
    page = table.page(0)
    assert (page["race"]["rest_ms"], page["status"], page["picks"]) == (REST_MS, "Rest", {})
    assert tap(table, 0, "2C") == "Rest a moment after a discard" and table.page(1)["has_turn"]
    table.live.update(REST_MS / 1000)
    page = table.page(0)
    assert page["has_turn"] and not page["race"]["rest_ms"] and len(page["hand"]["cards"]) == 5


@pytest.mark.parametrize(("wins", "title"), [(0, "Ana wins the race!"), (SERIES_WINS - 1, "Ana wins the series!")])
def test_the_result_has_the_series_and_the_next_piles(seat, wins, title):
    table = seat(race(wins=(wins, 1)))
    table.live.update(COUNT_SECONDS)
    for card, source in (("2C", "hand"), ("3C", "hand"), *((card, "payoff") for card in ("4D", "5D", "6D"))):
        assert tap(table, 0, card, source) == ""
    sheet = table.page(1)["sheet"]
    assert sheet["title"] == title and not sheet["has_won"]
    assert [line["figures"] for line in sheet["lines"]] == [[0, 3], [wins + 1, 1], [5, 3]]


@pytest.mark.parametrize(("game", "seats"), [("spite", 2), ("malilla", 4)])
def test_sudden_clocks_are_all_shown_large_from_the_seat_s_own_on_and_a_flag_falls(seat, game, seats):
    table = seat(GameSetup.of(game, ("phone",) * seats, seed=18, clock="sudden", names=test_whole_seat.NAMES[:seats]))
    live = table.live
    mover = live.turn
    banks = table.page(1)["banks"]
    assert [bank["seat"] for bank in banks] == [*range(1, seats), 0]
    assert [bank["seat"] for bank in banks if bank["is_running"]] == [mover] and "undo" not in table.page(1)["tools"]
    while live.turn is not None:
        live.update(10)
    page = table.page(1)
    assert [bank["seat"] for bank in page["banks"] if bank["has_fallen"]] == [mover] and not page["clocks"][mover]
    assert page["sheet"]["verdict"] == f"{test_whole_seat.NAMES[mover]} ran out of time"


def test_a_clock_that_only_makes_a_move_stays_small(seat):
    assert not seat(replace(test_whole_seat.MALILLA, clock="bank")).page(0)["banks"]
