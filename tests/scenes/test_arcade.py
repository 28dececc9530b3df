"""The arcade in the window."""

from contextlib import closing

import msgspec
import pygame
import pytest

from game.household.household import Household
from game.household.runs import Held, ReleasedRun, RunRecord, Ware
from game.live.commands import GiveUp
from game.modes.arcade.lobby import give_up_run
from game.modes.arcade.mode import ArcadeMode
from game.modes.arcade.rules import TABLES, arcade_rules
from game.modes.arcade.words import figure
from game.records.record import now
from game.records.setup import Seat
from scenes.engine import timing
from scenes.menu.main_menu import Menu
from scenes.modes.arcade.band import SUM
from scenes.modes.arcade.bill import Bill
from scenes.modes.arcade.stall import StallPage
from scenes.modes.arcade.summary import RunEnd, Summary
from scenes.modes.arcade.tray_sheet import TraySheet
from scenes.ui.widgets import Field
from tests.scenes import test_pads
from tests.scenes.disk import full_disk
from tests.support import run as run_command
from tools.driver import Driver
from tools.tours.arcade import HOUSEHOLD, await_turn, nearly_won, play_table, prepared, take_up

plug = test_pads.plug
TRAY = (Held("flan", 2), Held("salsa", 2), Held("bolillo", 2))
WARES = (Ware("churros", 6), Ware("atole", 99), Ware("cafe", 2))


def start(driver, game="spite", **fields):
    guide = take_up(driver, RunRecord(game, **{"people": (driver.context.household.seat(),), "seed": 7} | fields))
    await_turn(driver)
    return guide


def stall_record(driver, **changes):
    fields = {"treats": TRAY, "snacks": (), "wares": WARES, "money": 10} | changes
    return prepared(driver, "spite", 1, 1, **fields)


def at_the_stall(driver, **changes):
    run = take_up(driver, stall_record(driver, **changes)).run
    driver.until(lambda: isinstance(driver.top, StallPage), most=99)
    driver.wait(timing.INPUT_DELAY)
    return run


def with_a_tray(driver, **changes):
    guide = take_up(driver, stall_record(driver, **changes), leaves_stall=True)
    await_turn(driver)
    return guide


def to_a_scoring_move(driver, guide):
    play_table(driver, until=lambda: guide.run.preview(driver.good_move()).points)
    return driver.good_move()


def names(held):
    return [each.name for each in held]


def high_scores(driver, board="timed"):
    assert all(table.session.flush() for table in driver.app.navigator.tables)
    return [each.score for each in driver.context.household.runs.high_scores("spite", board)]


def test_the_lobby_starts_the_run_that_was_set_up_and_keeps_what_is_locked_shut(driver, words):
    driver.context.save_profile(HOUSEHOLD[1])
    for label in ("Arcade", "Jalapeño"):
        driver.press(label)
    assert "Locked. Win a run at Poblano." in words()
    devices = (f"Sam: {driver.context.say(key)}" for key in ("setup.on_screen", "setup.on_phone"))
    for label in ("Against the clock", "Team up", "Sam", *devices):
        driver.press(label)
    driver.click(next(each for each in driver.top.widgets if isinstance(each, Field)).rect.center)
    driver.key(pygame.K_4, "4 2x")
    driver.press("New run")
    run = driver.table.guide.run
    assert (run.seed, run.stake, run.board, run.people[1].name) == (42, 0, "untimed_team", "Sam")
    assert driver.table.client.hands.face_up == (0, 1)


def test_a_card_shows_what_it_would_score_and_the_count_holds_up_nothing(driver, sounds, words):
    guide = with_a_tray(driver)
    move = to_a_scoring_move(driver, guide)
    route = guide.live.gestures.route(guide.client.view, move)
    driver.dt = 0.05
    driver.click(driver.grip(route))
    driver.point(driver.table.layout.area(route.target).center)
    promised = guide.preview.points
    assert f"+{figure(promised)}" in words()
    sounds.clear()
    driver.click(driver.table.layout.area(route.target).center)
    driver.until(lambda: guide.live.is_settled)
    assert guide.client.is_players_turn and guide.band.counting.points < guide.run.points == promised
    driver.until(lambda: guide.band.counting.is_idle)
    assert guide.band.counting.points == promised and sounds.count("treat_fires") == len(TRAY)


def test_with_reduced_motion_the_count_is_shown_and_nothing_flies(driver, monkeypatch):
    driver.context.change(reduced_motion=True)
    guide = take_up(driver, nearly_won(driver, "spite", 0, treats=TRAY))
    monkeypatch.delattr("scenes.modes.arcade.band.put_zoomed")
    seen = set()
    driver.after_frame = lambda: seen.add((len(guide.band.effects.particles), guide.band.counting.heat == 1))
    play_table(driver)
    assert seen == {(0, False), (0, True)}


def test_all_that_the_band_shows_can_be_read_by_pointer_and_by_key(driver, words):
    guide = with_a_tray(driver)
    driver.make(to_a_scoring_move(driver, guide))
    about = driver.context.say(guide.run.rules.treat("flan").about)
    driver.point(guide.band.parts["treat", 0].center)
    assert about in words()
    driver.point(guide.band.parts[SUM].center)
    assert {"Flan", "Salsa roja", f"= {figure(guide.run.points)}"} <= set(words())
    driver.key(pygame.K_x)
    seconds = guide.run.seconds
    driver.wait(3)
    assert guide.live.hides_cards and guide.run.seconds == seconds
    assert about in " ".join(driver.top.spoken_text())
    driver.press("The sums")
    assert f"is {figure(guide.run.points)}" in " ".join(driver.top.spoken_text())
    driver.key(pygame.K_ESCAPE)
    driver.key(pygame.K_F1)
    assert "Your tray, what scores, and the tables to come" in " ".join(driver.top.spoken_text())


@pytest.mark.parametrize("by", ["mouse", "keys"])
def test_a_snack_is_eaten_with_the_card_that_is_chosen_for_it(driver, by):
    guide = with_a_tray(driver, snacks=(Held("rompope"), Held("cafe")))
    hand = guide.client.view.hand
    if by == "mouse":
        for _ in range(2):
            driver.click(guide.band.parts["snack", 0].center)
        card = guide.snacking.cards()[-1]
        face = card.face
        driver.click(card.home.centre - (card.home.height * 0.24, 0))
    else:
        for key in (pygame.K_x, pygame.K_RETURN, pygame.K_ESCAPE):
            driver.key(key)
        assert driver.top is driver.table and len(guide.run.snacks) == 2
        for key in (pygame.K_x, pygame.K_RETURN, pygame.K_TAB):
            driver.key(key)
        face = guide.controls.focus.card.face
        driver.key(pygame.K_RETURN)
    assert names(guide.run.snacks) == ["cafe"]
    assert guide.client.view.hand.count(face) == hand.count(face) - 1


def test_a_double_click_eats_one_snack(driver):
    guide = with_a_tray(driver, snacks=(Held("cafe"), Held("concha")))
    for _ in range(2):
        driver.click(guide.band.parts["snack", 0].center)
    assert names(guide.run.snacks) == ["concha"]


def test_the_stall_buys_refuses_arranges_and_sells(driver, words):
    run = at_the_stall(driver)
    driver.press("Atole")
    assert "You need $89 more" in words()
    driver.press("Churros")
    assert (names(run.treats), run.money) == (["flan", "salsa", "bolillo", "churros"], 4)
    plates = {each.label: each.rect.center for each in driver.top.widgets}
    driver.drag(plates["Bolillo"], plates["Flan"])
    assert names(run.treats) == ["bolillo", "flan", "salsa", "churros"]
    driver.press("Flan")
    driver.key(pygame.K_RIGHT, mod=pygame.KMOD_SHIFT)
    driver.press("Move right")
    assert names(run.treats) == ["bolillo", "salsa", "churros", "flan"]
    driver.press("Sell: $2")
    assert (names(run.treats), run.money) == (["bolillo", "salsa", "churros"], 6)


def test_leaving_rerolls_no_stall_and_refunds_no_time(driver):
    def leave_and_continue():
        driver.context.navigation.menu()
        driver.press("Arcade")
        driver.key(pygame.K_RETURN)
        return driver.table.guide.run

    run = at_the_stall(driver)
    driver.press(f"Show me others: ${run.restock_price}")
    offered = run.wares, run.money
    run = leave_and_continue()
    driver.until(lambda: isinstance(driver.top, StallPage), most=99)
    assert (run.wares, run.money) == offered != (WARES, 10)
    bank = run.seconds
    driver.press("Next table")
    driver.frames()
    await_turn(driver)
    driver.wait(5)
    left = driver.table.guide.run.seconds
    assert leave_and_continue().seconds <= left < bank - 4


@pytest.mark.slow
def test_presses_that_hurry_the_bill_buy_nothing(driver):
    run = take_up(driver, nearly_won(driver, "spite", 0, treats=(), money=50)).run
    play_table(driver)
    assert isinstance(driver.top, Bill)
    for _ in range(8):
        driver.key(pygame.K_RETURN)
        driver.wait(0.4)
    assert isinstance(driver.top, StallPage) and not run.treats


@pytest.mark.slow
def test_a_won_meal_is_played_on_and_its_end_opens_the_next_stake(driver, sounds, words):
    driver.context.change(speed="instant")
    take_up(driver, nearly_won(driver, "spite"))
    play_table(driver)
    assert "run_won" in sounds and "You won the meal!" in words()
    driver.press("Play on without end")
    assert isinstance(driver.top, StallPage)
    driver.press("Play on without end")
    driver.frames()
    run = driver.table.guide.run
    assert run.table_place == TABLES
    driver.key(pygame.K_ESCAPE)
    for _ in ("ask", "confirm"):
        driver.press("End the run")
    await_turn(driver)
    assert isinstance(driver.top, RunEnd) and high_scores(driver) == [run.score]
    for label in ("Change the run", "Jalapeño", "New run"):
        driver.press(label)
    assert driver.table.guide.run.stake == 1


@pytest.mark.slow
def test_walking_away_costs_each_life_as_the_music_tightens(driver, monkeypatch, words):
    levels = []
    monkeypatch.setattr(driver.context.audio, "set_tension", levels.append)
    guide = with_a_tray(driver, lives=2, seconds=42)
    driver.dt = 2
    driver.until(lambda: isinstance(driver.top, Bill) and driver.top.is_ready, most=99)
    assert list(dict.fromkeys(levels)) == [1, 2, 3] and "Out of time" in words()
    driver.press("To the stall")
    driver.press("Try this table again")
    driver.until(lambda: isinstance(driver.top, RunEnd) and driver.top.is_ready, most=999)
    assert {"The meal is over", f"Run number {guide.run.seed}", "Best moment"} <= set(words())
    driver.press("One more run")
    driver.frames()
    assert driver.table.guide.run.id != guide.run.id


def test_only_a_first_run_teaches(driver):
    assert start(driver).tips.current.name == "goal"
    driver.context.household.runs.keep(stall_record(driver, ending="lives"))
    assert start(driver, seed=8).tips.current is None


def test_a_new_run_asks_first_and_the_old_one_is_on_its_persons_page(driver, words):
    run = at_the_stall(driver)
    driver.context.navigation.menu()
    for label in ("Arcade", "New run", "Start a new one"):
        driver.press(label)
    assert driver.table.guide.run.tables_dealt == 1 and high_scores(driver) == [run.score]
    driver.context.navigation.menu()
    driver.context.navigation.person()
    driver.press("History")
    *_, oldest = (each for each in driver.top.widgets if "Arcade run" in str(driver.top.spoken_widget(each)))
    driver.click(oldest.rect.center)
    assert isinstance(driver.top, Summary) and f"Run number {run.seed}" in words()


def test_a_released_run_is_finished_on_a_board_of_its_own(driver):
    fields = {"game": "spite", "profile": driver.context.profile.id, "seed": 5, "id": "1", "score": 9100}
    released = msgspec.convert(fields | {"rounds": [{"treat": "flan"}, {}], "saved": now().isoformat()}, ReleasedRun)
    driver.context.household.runs.keep(released.as_record())
    driver.press("Arcade")
    driver.press("Continue: Soup, table 2")
    guide = driver.table.guide
    assert await_turn(driver) and names(guide.run.treats) == ["flan"]
    guide.run_client.send(GiveUp())
    driver.until(lambda: isinstance(driver.top, RunEnd), most=99)
    assert (high_scores(driver, "released"), high_scores(driver)) == ([9100], [])


@pytest.mark.slow
def test_a_lobby_that_was_left_open_does_not_rewind_a_run_that_another_window_finished(driver):
    run = at_the_stall(driver)
    driver.context.navigation.menu()
    driver.press("Arcade")
    with closing(Household()) as elsewhere:
        give_up_run(elsewhere, elsewhere.runs.get(run.id))
    driver.key(pygame.K_RETURN)
    driver.until(lambda: isinstance(driver.top, RunEnd), most=99)
    assert high_scores(driver) == [run.score]


def test_a_run_that_is_open_in_another_window_is_not_continued(driver):
    take_up(driver, record := stall_record(driver))
    with closing(Driver((640, 360))) as other:
        other.context.navigation.open(ArcadeMode(other.context.household, record))
        assert isinstance(other.top, Menu) and other.context.notices[0].key == "history.in_use"


def test_a_run_that_cannot_be_saved_says_so_and_goes_on(driver, words):
    told = set()
    driver.after_frame = lambda: told.update(map(driver.context.say, driver.context.notices))
    with full_disk():
        at_the_stall(driver)
        driver.press("Churros")
        driver.press("Next table")
        driver.frames()
        await_turn(driver)
        assert "can't be saved" in " ".join(told)
        assert "churros" in names(driver.table.guide.run.treats)


def test_a_pad_shops_plays_and_eats(driver, plug):
    run = at_the_stall(driver)
    pad = plug()
    pad.choose("Café de olla")
    pad.go_to(lambda widget: widget.label == "Flan")
    pad.tilt(1, 0, is_right=True)
    pad.tilt(0, 0, is_right=True)
    assert (names(run.snacks), names(run.treats)) == (["cafe"], ["salsa", "flan", "bolillo"])
    pad.choose("Next table")
    driver.frames()
    await_turn(driver)
    pad.make(driver.good_move())
    assert driver.table.live.has_moved(0, 0)
    pad.press("rt")
    assert isinstance(driver.top, TraySheet)
    pad.press("a")
    assert not driver.table.guide.run.snacks


@pytest.mark.slow
@pytest.mark.parametrize(("game", "count", "by"), [("spite", 4, "tap"), ("malilla", 2, "keys")])
def test_a_team_plays_a_table_at_one_screen_with_no_hand_over(driver, game, count, by):
    people = tuple(Seat("human", f"Ana {number}", profile=f"a{number}") for number in range(count))
    guide = start(driver, game, people=people)
    seats = set()
    driver.after_frame = lambda: seats.add((guide.client.player, guide.client.awaited))
    play_table(driver, by)
    assert isinstance(driver.top, Bill) and guide.run.points
    assert seats - {(None, None)} == {(seat, None) for seat in arcade_rules(game).team_seats}


@pytest.mark.parametrize(
    ("number", "shown"), [(0, "0"), (2.5, "2.5"), (21.0, "21"), (1234.5, "1,234"), (2**63 - 1, "9.22e18")]
)
def test_figures_are_short_enough_for_the_band(number, shown):
    assert figure(number) == shown


@pytest.mark.parametrize(
    ("arguments", "named"), [((), "GAME"), (("poker",), "poker"), (("spite", "--seed", "x"), "--seed")]
)
def test_a_mistake_in_the_command_is_named(arguments, named):
    done = run_command("arcade", *arguments)
    assert (done.returncode, len(done.stderr.splitlines()), named in done.stderr) == (2, 1, True)
