"""The arcade, Scramble and the sudden clock on the page itself, in Chromium."""

from contextlib import closing
from dataclasses import replace

import pytest

from game.core.events import Place
from game.core.racing import Press
from game.live import commands
from game.records.setup import GameSetup
from tests.phones import pages
from tests.phones.pages import LONG_NAMES, MALILLA, MISFITS, SIZES, WatchedPhone, alone, press, wait_for
from tests.phones.runs import open_run, run_out_of_time, snack_that
from tests.phones.test_accessibility import audit
from tests.phones.test_browser import Finger
from tests.phones.test_races import race
from tools.phones.browser import UPRIGHT, spot
from tools.phones.table import LOOPBACK, address, lobby, until
from tools.prepared_games import crowded_table
from tools.tours.scramble import sit_down

pytestmark = pytest.mark.slow
gather = pages.gather


@pytest.fixture
def phone(driver, browser):
    driver.context.change(reduced_motion=True)
    driver.context.phones_host = LOOPBACK
    with closing(WatchedPhone(browser, UPRIGHT)) as phone:
        yield phone
        assert not phone.errors


@pytest.fixture
def arrive(driver, phone, connect):
    def arrive():
        """Put the browser in the first seat, and plain sockets in the others."""
        first, *others = lobby(driver).seats
        phone.page.goto(address(driver, first))
        for seat in others:
            connect(address(driver, seat))
        until(lambda: driver.top is driver.app.navigator.tables[0].scene, driver.frames)
        wait_for(driver, phone, ".held")

    return arrive


def check_fit(phone):
    for size in (*SIZES, UPRIGHT):
        phone.turn(size)
        phone.page.evaluate("new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))")
        assert phone.page.evaluate(MISFITS) == [], size


def labelled(start):
    return f'#sheet [aria-label^="{start}"]'


def tap_in_sheet(phone, selector):
    phone.page.evaluate("(selector) => document.querySelector(selector).scrollIntoView({ block: 'center' })", selector)
    phone.tap(selector)


@pytest.mark.parametrize(("game", "people", "alteration"), [("spite", 4, "bury"), ("malilla", 2, "swap_for_plain")])
def test_a_full_team_s_table_fits_and_a_selected_card_shows_its_score(driver, phone, arrive, game, people, alteration):
    open_run(driver, game, people, treats=5, snacks=[snack_that(game, alteration)] * 2)
    arrive()
    live = driver.game
    while live.turn != 0:
        until(lambda: live.turn in live.setup.people, driver.frames)
        if live.turn != 0:
            live.send(live.turn, commands.MakeMove(live.view(live.turn).legal[-1]))
    wait_for(driver, phone, ".my-turn")
    page = next(message["view"] for message in reversed(phone.messages) if "view" in message)
    key, pick = max(page["picks"].items(), key=lambda each: (each[1]["score"], each[1]["is_playable"]))
    phone.tap(spot(*key.split()))
    assert phone.page.get_attribute(".selected .face:last-of-type", "data-badge") == (pick["score"] or None)
    check_fit(phone)
    audit(driver, phone, ".open-hand")
    phone.tap("#run")
    audit(driver, phone, ".treats")


def test_a_snack_is_eaten_and_treats_are_bought_moved_and_sold_by_touch(driver, phone, arrive):
    record = open_run(driver, "spite", treats=2, snacks=[snack_that("spite", "bury")])
    arrive()
    until(lambda: phone.shows(".my-turn"), driver.frames)
    phone.tap("#run")
    tap_in_sheet(phone, labelled("Use"))
    until(lambda: not record.snacks, driver.frames)
    assert not phone.shows("#sheet")

    run_out_of_time(driver)
    until(lambda: phone.shows(".awning"), driver.frames)
    audit(driver, phone, ".awning")
    first, second = (held.name for held in record.treats)
    bought = record.wares[0].name
    tap_in_sheet(phone, labelled("Buy"))
    wait_for(driver, phone, ".treat.faded:first-child")
    tap_in_sheet(phone, labelled("Fire"))
    until(lambda: "later" in phone.text("#sheet-note"), driver.frames)
    assert [held.name for held in record.treats] == [second, first, bought]
    tap_in_sheet(phone, labelled("Sell"))
    press(driver, phone, "confirm")
    until(lambda: "Sell" in phone.text("#sheet-note"), driver.frames)
    assert [held.name for held in record.treats] == [first, bought]
    assert phone.page.evaluate("document.querySelector('#sheet-body').scrollTop") > 0
    phone.tap('#sheet [data-argument="next"]')
    until(lambda: phone.shows(".my-turn") and not phone.shows("#sheet"), driver.frames)
    assert driver.session.mode.run.record.tables_dealt == 2


def test_a_race_is_played_with_single_taps_and_shows_the_count_a_lost_stack_and_a_rest(driver, phone, arrive):
    sit_down(driver, race(), ("Ana", "Beto"))
    arrive()
    live = driver.game
    wait_for(driver, phone, "#count")
    assert phone.text("#count") == "3"
    check_fit(phone)
    until(lambda: not live.race.count, driver.frames)
    wait_for(driver, phone, ".playable")

    def step(is_done):
        until(is_done, lambda: driver.app.frame(0.0001))

    # Beto's 2 gets there while this page still shows the ace.
    live.send(1, commands.PressCard(Press(Place("hand", 1), "2H")))
    live.update(0.01)
    phone.page.evaluate("() => { const wait = setTimeout; setTimeout = (f, ms) => wait(f, ms == 1400 ? 1e6 : ms); }")
    phone.tap(spot("hand:0:0", "2C"))
    step(lambda: phone.shows(".beaten"))
    assert phone.text(".beaten") == "Beto got there first!"
    check_fit(phone)
    audit(driver, phone, ".beaten")
    phone.page.evaluate("document.querySelector('.beaten').remove()")

    place = phone.middle(spot("hand:0:0", "JD"))
    phone.tap(spot("hand:0:0", "3C"))
    step(lambda: phone.shows(".vacant ~ .held, .playable.pile") and len(live.timeline) == 2)
    Finger(phone, spot("payoff:0:0"), spot("centre::0")).slide()
    step(lambda: phone.shows(spot("payoff:0:0", "5D")))
    for aim, is_right in (("centre::1", False), ("centre::0", True)):
        phone.tap(spot(aim))
        assert phone.shows(".aimed")
        phone.tap(spot("payoff:0:0"))
        step(lambda is_right=is_right: phone.shows(spot("payoff:0:0", "6D") if is_right else ".warning"))
    assert phone.middle(spot("hand:0:0", "JD")) == place

    for _ in range(2):
        phone.page.touchscreen.tap(*place)
    step(lambda: phone.shows(".resting"))
    assert phone.text("#prompt") == "Rest" and ("JD",) in live.view(0).me.side
    check_fit(phone)
    until(lambda: phone.shows(".playable"), driver.frames)
    phone.tap(spot("payoff:0:0"))
    until(lambda: phone.shows("#sheet.won"), driver.frames)
    audit(driver, phone, "#sheet table")
    phone.tap('[data-argument="rematch"]')
    until(lambda: phone.text("#facts") == "Races won: 1 of 3" and not phone.shows("#sheet"), driver.frames)


def test_a_race_of_four_fits(driver, phone, arrive):
    sit_down(driver, GameSetup.of("spite", ("phone", *["medium"] * 3), seed=3).as_race(), LONG_NAMES[:1])
    arrive()
    until(lambda: driver.game.race.seconds > 20, driver.frames)
    wait_for(driver, phone, ".my-turn")
    check_fit(phone)


@pytest.mark.parametrize("setup", [MALILLA, crowded_table()], ids=["malilla", "six"])
def test_sudden_clocks_fit_and_a_flag_is_seen_to_fall(driver, gather, setup):
    _, phones = gather(replace(alone(setup, *LONG_NAMES), clock="sudden"))
    phone, live = phones[0], driver.game
    wait_for(driver, phone, ".bank.running")
    check_fit(phone)
    audit(driver, phone, ".bank")
    live.clocks.run(live.turn, 1000)
    until(lambda: phone.shows(".bank.fallen .flag"), driver.frames)
    assert phone.text(".fallen .seat-clock") == "0:00" and 500 in phone.page.evaluate("buzzes")
