"""A person is a profile: the same in both games, under any name, and apart from a namesake."""

import shutil
from contextlib import closing

import pygame
import pytest

from game.household.household import Household
from game.household.profiles import Profile
from game.records.setup import GameSetup, Seat, profile_ids
from scenes.sheets.profiles import ProfilePicker
from tests.support import SAMPLES
from tools.driver import Driver
from tools.prepared_games import played, store
from tools.tours.history import open_history


def offered(driver):
    return [
        profile.shown_name(driver.context.say)
        for profile in driver.context.household.profiles.offered(driver.context.profile.id)
    ]


def kept(id):
    with closing(Household()) as household:
        return household.profiles.get(id)


def rename(driver, old, new):
    driver.press(old)
    driver.press("Name and face")
    for _ in old:
        driver.key(pygame.K_BACKSPACE)
    driver.key(0, new)
    driver.click(driver.top.widgets[5].rect.center)  # The fifth face, after the name.
    driver.press("Done")
    driver.key(pygame.K_ESCAPE)


def test_a_name_and_face_are_picked_once_for_both_games_and_kept(driver):
    rename(driver, "Player 1", "Marta")
    for which in range(2):
        driver.press("Play the family")
        driver.press("Play", which)
        assert driver.table.renderer.avatars[0][:2] == ("Marta", "face-05")
        driver.context.stack.unwind()
        driver.wait(1)
    assert kept(driver.context.profile.id) == Profile(driver.context.profile.id, "Marta", "face-05")


def test_renaming_keeps_the_record_and_renames_old_games(driver, words):
    seats = driver.context.household.seat(), *[Seat("easy")] * 3
    store(driver.context.household.games.folder, [played(GameSetup("malilla", seats, seed=18))])
    rename(driver, "Player 1", "Marta")
    open_history(driver)
    assert "Marta · Lupe · Chuy · Rosario" in words()
    driver.press("Statistics")
    assert {"Marta", "Unassisted (1)"} <= set(words())


def test_names_in_version_1_saves_and_settings_become_profiles(home):
    (home / "games").mkdir(parents=True)
    shutil.copy(SAMPLES / "settings-1.json", home / "settings.json")
    for name in ("game-1-finished.json", "game-1-unfinished.json"):
        shutil.copy(SAMPLES / name, home / "games")
    with closing(Driver((640, 360))) as driver:
        driver.catch_up()
        assert offered(driver) == ["Ana", "Toña", "Íñigo", "Мария"]
        assert driver.context.profile.name == driver.context.household.line_up("malilla").seats[0].name == "Toña"
    assert (home / "games" / "game-1-finished.json").read_bytes() == (SAMPLES / "game-1-finished.json").read_bytes()


def test_one_name_is_one_person_unless_two_share_a_table():
    sam, bot, other_sam = Seat("human", "Sam"), Seat("easy"), Seat("phone", "SAM")
    ids = profile_ids([sam, bot, other_sam])
    assert ids[0] != ids[2] and ids[0] == profile_ids([bot, other_sam])[1]
    assert profile_ids([sam, Seat("human", profile=ids[0])]) == {0: ids[2], 1: ids[0]}


def test_someone_new_takes_over_and_a_removed_person_is_not_offered_again(driver):
    driver.press("Play the family")
    driver.press("Play")
    driver.play_out(moves=1)
    driver.context.stack.unwind()
    driver.until(lambda: driver.top.unfinished)
    for label in ("Player 1", "Someone else", "Someone new"):
        driver.press(label)
    driver.key(0, "Sam")
    driver.press("Done")
    driver.key(pygame.K_ESCAPE)
    assert (driver.context.profile.name, offered(driver)) == ("Sam", ["Sam", "Player 1"])
    driver.until(lambda: not driver.top.unfinished, most=99)
    driver.wait(1)
    for label in ("Sam", "Someone else", "Player 1", "Name and face", "Remove", "Remove"):
        driver.press(label)
        driver.wait(0.5)
    driver.context.stack.unwind()
    driver.wait(1)
    assert (driver.context.profile.name, offered(driver)) == ("Sam", ["Sam"])


def test_a_large_household_scrolls_to_its_last_person(driver, words):
    for number in range(30):
        driver.context.save_profile(Profile(name=f"Primo {number:02}"))
    picked = []
    driver.context.open(ProfilePicker, picked.append, driver.context.profile.id)
    assert {widget.label for widget in driver.top.widgets} == {*offered(driver), "Someone new", "Back"}
    assert len(offered(driver)) == 31 and driver.top.scroller.hidden
    driver.press("Primo 29")
    assert [profile.name for profile in picked] == ["Primo 29"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig"])
def test_version_1_of_a_profile_opens_however_it_was_saved(home, encoding):
    sample = (SAMPLES / "profile-1.json").read_text(encoding="utf-8")
    (home / "profiles").mkdir(parents=True)
    (home / "profiles" / "a1.json").write_bytes(sample.replace("\n", "\r\n").encode(encoding))
    assert kept("a1") == Profile("a1", "Toña", "face-03")


@pytest.mark.parametrize(
    "content", ["", '{"name": 5}', "[" * 9999, '{"version": 2, "name": ["new", "form"]}'], ids=range(4)
)
def test_an_old_profile_that_will_not_open_is_named_and_left_as_it_is_and_comes_back_from_its_games(home, content):
    setup = GameSetup("spite", (Seat("human", "Toña", profile="a1"), Seat("easy")))
    store(home / "games", [played(setup, moves=3)])
    (home / "profiles").mkdir()
    (home / "profiles" / "a1.json").write_text(content)
    with closing(Driver((640, 360))) as driver:
        assert "a1.json, from an earlier Sobremesa, won't open" in driver.context.say(driver.context.notices[0])
        driver.until(lambda: driver.context.household.profiles.get("a1"))
    assert kept("a1").name == "Toña"
    assert (home / "profiles" / "a1.json").read_text() == content


def test_a_removed_person_is_brought_back_with_their_records(driver, words):
    household = driver.context.household
    driver.context.save_profile(driver.context.profile)
    driver.context.save_profile(sam := Profile("b2", "Sam"))
    store(household.games.folder, [played(GameSetup("spite", (household.seat(sam), Seat("easy")), {"payoff": 5}))])
    driver.catch_up()
    for label in ("Player 1", "Someone else"):
        driver.press(label)
    assert "Bring back…" not in words()
    for label in ("Sam", "Name and face", "Remove", "Remove"):
        driver.press(label)
    assert offered(driver) == ["Player 1"]
    for label in ("Someone else", "Bring back…", "Sam"):
        driver.press(label)
    assert offered(driver) == ["Sam", "Player 1"] and "Bring back…" not in words()
    for label in ("Sam", "Statistics"):
        driver.press(label)
    assert {"Sam", "Unassisted (1)"} <= set(words())


def test_a_second_window_does_not_write_an_old_name_over_a_new_one(driver):
    rename(driver, "Player 1", "Marta")
    driver.press("Play the family")
    driver.press("Play")
    driver.play_out(moves=1)
    with closing(Driver((640, 360), dt=0.2)) as other:
        rename(other, "Marta", "Tita")
    driver.play_out(moves=1)
    driver.context.navigation.menu()
    driver.catch_up()
    assert kept(driver.context.profile.id).name == "Tita"
    assert "Tita" in [widget.label for widget in driver.top.widgets]


def test_namesakes_are_told_apart_in_the_menu_and_when_one_is_picked(driver):
    context = driver.context
    for id in ("a1", "a2"):
        context.save_profile(Profile(id, "Ana"))
    context.change(profile="a2")
    assert "Ana (2)" in [widget.label for widget in driver.top.widgets]
    context.open(ProfilePicker, lambda profile: None, "")
    assert [widget.label for widget in driver.top.widgets[:2]] == ["Ana", "Ana (2)"]
