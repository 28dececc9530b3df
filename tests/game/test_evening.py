"""An evening's seating, tally, awards and keeping."""

import json
from collections import Counter
from contextlib import closing
from dataclasses import replace
from datetime import timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.core.phrases import LANGUAGES, Translator
from game.household.evenings import Evening, EveningGame, Performance
from game.household.finished_game import FinishedGame
from game.household.household import Household
from game.household.measures import Measurer
from game.modes.evening.seating import Seating, guest
from game.modes.evening.tally import MOST_AWARDS, Award, awards, head_to_head, standings
from game.records.record import Result, now
from game.records.settings import MOST_PEOPLE
from game.records.setup import PEOPLE, GameSetup, Seat
from game.records.timeline import Timeline
from game.registry import GAMES
from tests.game.stored import migrated, put, refused_files
from tests.support import SAMPLES, damage, torn
from tools.prepared_games import played, store, sweeping_win

SAMPLE = (SAMPLES / "evening-1.json").read_bytes()
A, B, C, D, E, F = PEOPLE_HERE = tuple(Seat("human", profile=f"{letter}0") for letter in "abcdef")
BOT = Seat("hard", character="ines")


def finished(game="spite", seats=(A, B), seed=1):
    return played(GameSetup(game, seats, {"payoff": 5} if game == "spite" else {"deals": 1}, seed))


def evening_game(record):
    return EveningGame.of(FinishedGame.of(record, Measurer(Timeline(record)).catch_up()))


def count(household, record):
    household.finish_jobs()
    household.count(household.games.path_for(record), record, Measurer(Timeline(record)), is_saved=False)


def game_won_by(*winners, losers, **measures):
    people = [Performance(profile, 0, 1, 1, measures) for profile in winners]
    return EveningGame("", "malilla", (*people, *(Performance(profile, 1, 2, 0) for profile in losers)))


def nobody_has_played(profile):
    return 0


def test_a_win_counts_one_and_a_capote_and_a_zapato_each_add_one():
    record = played(replace(sweeping_win(), seats=(A, B, C, BOT)))
    assert record.result.honours == ("capote", "zapato")
    evening = Evening(games=(evening_game(record),))
    assert standings(evening) == [(1, "a0", 3), (1, "c0", 3), (3, "b0", 0)]
    assert head_to_head(evening.games) == {("a0", "b0"): 1, ("c0", "b0"): 1}
    assert {"champion", "capote", "zapato"} <= {award.name for award in awards(evening)}


def test_everyone_is_placed_and_whoever_resigns_comes_last():
    record = played(GameSetup("spite", (A, B, C), seed=2), 60)
    record = replace(record, resigned=1)
    record = replace(record, result=Result.of(Timeline(record).outcome))
    places = {person.profile: person.place for person in evening_game(record).people}
    assert places["b0"] == 3 and min(places.values()) == 1


def test_awards_go_to_true_leaders_and_nobody_is_left_out():
    games = (
        game_won_by("a0", "b0", losers=("c0", "d0"), best_trick=14, trump=2),
        game_won_by("a0", "b0", losers=("c0", "e0"), best_trick=12, trump=1),
        game_won_by("a0", "c0", losers=("b0", "d0")),
    )
    assert set(awards(Evening(games=games))) == {
        Award("champion", ("a0",), 3),
        Award("partners", ("a0", "b0"), 2),
        Award("best_trick", ("a0", "b0"), 14),
        Award("company", ("c0",), 3),
        Award("company", ("d0",), 2),
        Award("company", ("e0",), 1),
    }


def test_nobody_takes_more_than_three_awards_and_the_rest_go_to_no_runner_up():
    feats = {name: 5 for game in GAMES.values() for name in game.awards}
    games = (*[game_won_by("a0", losers=("b0",), **feats)] * 3, game_won_by("b0", losers=("a0",), block=1))
    given_out = awards(Evening(games=games))
    assert [award.profiles for award in given_out] == [("a0",)] * 3 + [("b0",)]
    assert (given_out[0].name, given_out[-1].name) == ("champion", "company")


def test_a_real_evenings_awards_are_few_cover_everyone_and_can_be_worded():
    records = [finished(game, (A, B, C, D), seed) for game in GAMES for seed in range(3)]
    given_out = awards(Evening(games=tuple(map(evening_game, records))))
    assert 4 < len(given_out) <= MOST_AWARDS and given_out[0].name == "champion"
    assert {profile for award in given_out for profile in award.profiles} == {"a0", "b0", "c0", "d0"}
    every = [Award(name, (), count) for game in GAMES.values() for name in game.awards for count in (1, 2)]
    for say in map(Translator, LANGUAGES):
        assert all(say(award.title) and say(award.reason) for award in (*given_out, *every))


def test_a_company_keeps_its_chairs_and_bots_and_is_made_up_with_bots_at_another_game():
    last = (B, BOT, A)
    on_a_phone = replace(A, player="phone")
    assert Seating.of("spite", (on_a_phone, B), last, nobody_has_played).seats == (B, BOT, on_a_phone)
    assert Seating.of("spite", (A, B, C), last, nobody_has_played).seats == (A, B, C)
    assert Seating.of("malilla", (A, B), (A, BOT, BOT, BOT), nobody_has_played).seats == (A, B, BOT, BOT)


def test_three_changes_of_partners_give_everyone_every_partner():
    seating = Seating("malilla", (A, B, C, D))
    pairs = set()
    for _ in range(3):
        pairs |= {frozenset(seating.seats[side::2]) for side in (0, 1)}
        seating = seating.with_new_partners(nobody_has_played)
    assert len(pairs) == 6


@pytest.mark.parametrize("people", [5, 6])
def test_people_sit_out_of_malilla_by_turns(people):
    games = Counter()
    seating = Seating.of("malilla", PEOPLE_HERE[:people], (), games.__getitem__)
    for _ in range(12):
        games.update(seat.profile for seat in seating.seats)
        waiting = seating.waiting
        seating = seating.with_new_partners(games.__getitem__)
        assert set(waiting) < set(seating.seats) and set(seating.company) == set(PEOPLE_HERE[:people])
    assert max(games.values()) - min(games.values()) <= 1


def test_a_guest_who_says_who_they_are_takes_their_place_in_the_company():
    unknown = guest()
    setup = GameSetup("malilla", (A, B, C, replace(F, player="phone")))
    assert Seating.at(setup, (A, B, C, unknown, E)).company == (*setup.seats, E)
    assert Seating.at(GameSetup("spite", (A, B)), (A, B, C)).waiting == ()


@given(st.sampled_from(list(GAMES)), st.data())
def test_any_taps_leave_a_table_that_can_be_played_with_nobody_in_it_twice(game, data):
    counts = GAMES[game].seat_counts
    seating = Seating.of(game, (A,), (), nobody_has_played)
    for _ in range(25):
        person = data.draw(st.sampled_from([*PEOPLE_HERE, guest()]))
        chair = data.draw(st.integers(0, min(len(seating.seats), counts[-1] - 1)))
        match data.draw(st.sampled_from(["toggle", "toggle", "person", "bot", "empty"])):
            case "toggle":
                is_here = person in seating.company
                seating = seating.without_person(person.profile) if is_here else seating.with_person(person)
            case "empty":
                seating = seating.without_chair(min(chair, len(seating.seats) - 1))
            case kind:
                seating = seating.with_chair(chair, person if kind == "person" else BOT)
        assert len(seating.seats) in counts and len(set(seating.company)) == len(seating.company) <= MOST_PEOPLE
        assert all(person.player in PEOPLE for person in seating.waiting)


def test_a_game_is_counted_once_and_only_if_several_people_finished_it(household, other_window):
    record = finished()
    for each in (record, record, finished(seats=(A, BOT))):
        count(household, each)
    assert [game.id for game in other_window.evenings.current.games] == [record.id]
    evenings = household.evenings
    evenings.end()
    count(household, record)
    assert (evenings.current.games, evenings.earlier(), household.notices) == ((), [evenings.ended], [])


def test_an_unfinished_game_is_in_no_evening(household):
    store(household.games.folder, [played(finished().setup, 3)])
    household.finish_jobs()
    assert household.games.unfinished() and not household.evenings.current.games


def test_two_running_copies_add_to_one_tally(household, other_window):
    count(household, finished(seed=1))
    count(other_window, finished(seed=2))
    assert len(other_window.evenings.current.games) == 2


@pytest.mark.parametrize(("hours", "games"), [(9, 3), (11, 1), (-11, 1)])
def test_a_game_long_after_the_last_begins_a_new_evening_and_says_so(home, hours, games):
    data = json.loads(SAMPLE) | {"last_played": (now() - timedelta(hours=hours)).isoformat()}
    put(home / "evening.json", json.dumps(data))
    with closing(Household()) as household:
        count(household, finished())
        evenings, is_new = household.evenings, games == 1
        assert len(evenings.current.games) == games
        assert (bool(household.notices), bool(evenings.earlier())) == (is_new, is_new)


@pytest.mark.parametrize(
    "data",
    [
        SAMPLE,
        SAMPLE.decode().replace("\n", "\r\n").encode("utf-8-sig"),
        SAMPLE.upper(),
        SAMPLE.decode().encode("utf-16"),
    ],
    ids=["clean", "windows", "capitals", "utf-16"],
)
def test_version_1_opens_whole_however_it_was_saved(tmp_path, data):
    evening = migrated(tmp_path, {"evening.json": data}).evenings.current
    assert standings(evening) == [(1, "a1", 3), (2, "b2", 0)]
    assert Award("best_chain", ("b2",), 7) in awards(evening)


@pytest.mark.parametrize("text", ["{", '{"version": 2}', SAMPLE.decode().replace('"spite"', '"poker"')], ids=len)
def test_a_file_that_will_not_open_is_named_and_kept_and_the_evening_goes_on(home, text):
    path = put(home / "evening.json", text)
    with closing(Household()) as household:
        count(household, finished())
        assert refused_files(household) == ["evening.json"] and len(household.evenings.current.games) == 1
    assert path.read_bytes() == text.encode()


def test_a_tally_that_cannot_be_saved_says_so_and_goes_on(home):
    (home / "household.db").mkdir(parents=True)
    with closing(Household()) as household:
        count(household, finished(seed=1))
        count(household, finished(seed=2))
        assert [each.key for each in household.notices] == ["household.unsaved"]
        assert len(household.evenings.current.games) == 2


@given(st.data())
def test_any_damage_is_refused_with_a_message_or_can_be_added_up(tmp_path_factory, data):
    document = json.loads(SAMPLE)
    damage(data, document)
    content = data.draw(st.sampled_from([json.dumps(document).encode(), torn(data, SAMPLE)]))
    stores = migrated(tmp_path_factory.getbasetemp() / "evening", {"evening.json": content})
    evening = stores.evenings.current
    assert all(map(Translator("es"), stores.notices)) and not (stores.notices and evening.games)
    assert len(awards(evening)) <= MOST_AWARDS and evening.is_over in (True, False)
