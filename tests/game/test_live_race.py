"""A race in a session: its count, its presses, its saving and its series."""

import json
from collections import Counter
from contextlib import closing
from dataclasses import replace

import pytest

from game.core.errors import BadInput
from game.core.events import Place
from game.core.racing import Press
from game.household.household import Household
from game.live import commands
from game.live.connection import Connection
from game.live.live_race import LiveRace
from game.modes.ordinary import OrdinaryGame
from game.modes.scramble.series import next_piles
from game.records.narration import transcript
from game.records.record import Record
from game.records.save_format import read_record
from game.records.setup import GameSetup, RaceSetup, Seat
from tests.game.live import news, opened

FRAME = 1 / 60
ANA, BETO = Seat("human", "Ana", profile="a1"), Seat("phone", "Beto", profile="b2")
START = {
    "centre": [["AC"], [], [], []],
    "seats": [{"hand": ["2S", "9S"], "payoff": ["3S"]}, {"hand": ["2H", "9H"], "payoff": ["8H", "8D"]}],
}
TWO_PEOPLE = GameSetup("spite", (ANA, BETO), seed=1, start=START).as_race()


@pytest.fixture
def household():
    with closing(Household()) as household:
        household.finish_jobs()
        yield household


def started(live):
    live.update(3, 1)
    return live


def press(live, seat, card, pile="hand", **how):
    return live.send(seat, commands.PressCard(Press(Place(pile, seat), card, **how)))


def win(live):
    assert press(live, 0, "2S") is None and press(live, 0, "3S", "payoff") is None
    live.update(FRAME, 1)


def test_nobody_moves_before_the_count_which_waits_for_empty_seats_and_follows_every_pause():
    live = LiveRace(Record(TWO_PEOPLE))
    live.send(1, commands.SetAbsence("awaited"))
    live.update(9)
    live.send(1, commands.SetAbsence(None))
    live.update(2.9, speed=1e6)
    assert press(live, 0, "2S").key == "refusal.not_begun"
    live.update(0.2)
    assert (live.race.count, press(live, 0, "9S", is_discard=True)) == (0, None)
    live.update(FRAME)
    live.send(None, commands.Pause())
    assert live.hides_cards and press(live, 1, "2H").key == "refusal.paused"
    live.update(9)
    live.send(None, commands.Resume())
    assert (live.race.count, live.race.rests) == (3, (1, 0))


def test_presses_in_one_frame_favour_no_seat_and_the_loser_is_told_who_beat_them_at_no_cost():
    firsts = Counter()
    for seed in range(200):
        live = started(LiveRace(Record(replace(TWO_PEOPLE, seed=seed))))
        feed = live.follow()
        assert press(live, 0, "2S") is None and press(live, 1, "2H") is None
        live.update(FRAME)
        (beaten,) = news(feed)
        first, second = beaten.details["rival"], beaten.details["seat"]
        firsts[first] += 1
        assert (len(live.timeline), live.timeline.turn(0), len(live.view(second).hand)) == (1, first, 2)
        assert beaten.details["route"].target == Place("centre", None, 0) and not any(live.race.rests)
    assert 75 <= firsts[0] <= 125


def test_a_press_is_judged_on_the_table_as_it_is_now():
    start = START | {"centre": [["AC"], ["AD"], [], []]}
    live = started(LiveRace(Record(replace(TWO_PEOPLE, start=start))))
    press(live, 0, "2S")
    press(live, 1, "2H")
    live.update(FRAME)
    assert [len(stack) for stack in live.view(None).centre] == [2, 2, 0, 0]


def test_a_card_that_stopped_fitting_long_ago_is_simply_refused():
    live = started(LiveRace(Record(TWO_PEOPLE)))
    live.send(0, commands.MakeMove("hand:2S centre:0"))
    live.update(FRAME)
    live.update(2)
    assert press(live, 1, "2H").key == "refusal.no_stack"
    assert live.send(1, commands.MakeMove("side:1 centre:0")).key == "refusal.not_held"


def test_a_race_has_no_hints_and_no_undo():
    live = started(LiveRace(Record(TWO_PEOPLE)))
    for command in (commands.AskHint(), commands.Undo(), commands.Redo()):
        assert live.send(0, command).key == "refusal.not_here"
    assert live.rules.appraiser is None


def test_the_speed_setting_changes_no_bots_pace():
    def moves(speed):
        live = started(LiveRace(Record(GameSetup.of("spite", ("expert", "hard"), seed=3).as_race())))
        for _ in range(200):
            live.update(0.05, speed)
        return live.timeline.moves

    assert moves(0.6) == moves(1e6) != []


def test_a_bot_in_a_persons_seat_plays_and_counts_as_help():
    live = started(LiveRace(Record(TWO_PEOPLE)))
    live.send(1, commands.Reseat("expert"))
    for _ in range(100):
        live.update(0.05)
    assert (live.timeline.turn(0), live.helped) == (1, {1})
    assert press(live, 1, "9H", is_discard=True).key == "refusal.not_yours"


def test_a_phone_sees_every_hand_and_presses_only_its_own_cards(household):
    with opened(household, OrdinaryGame(household, TWO_PEOPLE, True)) as session:
        started(session.live)
        phone = Connection(session, 1)
        assert phone.view(1).piles()[Place("hand", 0)] == ("2S", "9S") and phone.race.count == 0
        assert press(phone, 0, "2S").key == "refusal.not_yours"
        assert phone.send(1, commands.PressCard(Press(Place("hand", 0), "2S"))).key == "refusal.not_held"


def test_a_race_is_saved_with_an_entry_for_each_move_and_resumes_in_mid_rest_after_a_count(household):
    mode = OrdinaryGame(household, TWO_PEOPLE, True)
    with opened(household, mode) as session:
        live = started(session.live)
        press(live, 0, "9S", is_discard=True)
        live.update(0.5)
        live.update(2)
        press(live, 1, "9H", is_discard=True)
        live.update(0.5)
        live.update(0.5)
        before = live.view(0)
    moves = json.loads(mode.path.read_text(encoding="utf-8"))["moves"]
    assert moves == ["hand:9S side:0 seat:0 time:500", "hand:9H side:0 seat:1 time:3000"]
    assert list(transcript(read_record(mode.path)))[-1] == "Unfinished"
    with opened(household, OrdinaryGame(household, mode.path)) as session:
        assert session.live.view(0) == before and len(before.hand) == 5
        assert (session.live.race.count, session.live.race.seconds, session.live.race.rests) == (3, 3.5, (0, 0.75))


def test_a_race_that_runs_out_of_time_is_over_when_it_is_read_again(household):
    mode = OrdinaryGame(household, TWO_PEOPLE, True)
    with opened(household, mode) as session:
        press(started(session.live), 1, "2H")
        session.live.update(1)
        session.live.update(700)
    record, timeline = household.games.read(mode.path)
    assert (record.result.winners, len(record.moves), timeline.outcome.how.key) == ((0,), 1, "scramble.fewest")


@pytest.mark.parametrize(
    "change",
    [{"race": {"piles": [10], "wins": [0, 0]}}, {"race": {"piles": [10, 99], "wins": [0, 0]}}, {"clock": "blitz"}],
)
def test_a_file_with_an_unsound_race_is_refused(household, change):
    mode = OrdinaryGame(household, TWO_PEOPLE, True)
    with opened(household, mode) as session:
        win(started(session.live))
    mode.path.write_text(json.dumps(json.loads(mode.path.read_text(encoding="utf-8")) | change), encoding="utf-8")
    with pytest.raises(BadInput, match=r"race\.piles|clock"):
        read_record(mode.path)


@pytest.mark.parametrize(("wins", "following"), [((0, 2), (1, 2)), ((2, 1), (0, 0))])
def test_a_win_counts_in_the_series_and_the_tally_but_in_no_rating(household, wins, following):
    setup = replace(TWO_PEOPLE, race=RaceSetup((3, 3), wins))
    with opened(household, OrdinaryGame(household, setup, True)) as session:
        win(started(session.live))
        next_race = session.ways_on()[0].mode.begin().setup
    assert (next_race.race, next_race.start) == (RaceSetup((5, 3), following), None)
    assert [person.points for person in household.evenings.current.games[0].people] == [1, 0]
    achievements = household.results.of("a1")
    assert (achievements.games["spite"].rated_games, achievements.honours) == (0, {})


def test_the_winner_takes_over_cards_from_whoever_was_furthest_behind():
    assert next_piles((10, 10), (0, 3), [0]) == (11, 9)
    assert next_piles((10, 10, 10), (2, 0, 6), [1]) == (10, 12, 8)
    assert next_piles((30, 3), (0, 3), [0]) == (30, 3)
    assert next_piles((10, 10), (4, 4), []) == (10, 10)


def test_changing_seats_for_the_same_cards_leaves_each_person_their_wins():
    setup = replace(TWO_PEOPLE, race=RaceSetup(piles=(12, 8), wins=(2, 1)))
    assert setup.rotated(1).seats == setup.seats[::-1]
    assert setup.rotated(1).race == RaceSetup(piles=(12, 8), wins=(1, 2))
