"""The join page, and play without WebSockets, in Chromium at the sizes of phones."""

from contextlib import ExitStack, closing

import pytest
from axe_playwright_python.sync_playwright import Axe

from game.household.profiles import FACES, Profile
from game.records.setup import GameSetup, Seat
from tools.phones.browser import Phone
from tools.phones.table import LOOPBACK, address, good_gesture, lobby, shared_address, sit, until

pytestmark = pytest.mark.slow

MARKUP = "<img src=x> & {1} $&"
ANA = Profile("a1", "Ana", FACES[0])
LONG = Profile("b2", "Maximiliano" * 3, FACES[1])
WCAG = {"runOnly": ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa", "best-practice"]}
HANGING_SOCKETS = "window.WebSocket = class { close() {} };"
FAILING_SOCKETS = "window.WebSocket = class { constructor() { setTimeout(() => this.onclose({})); } close() {} };"


@pytest.fixture
def guest(driver, browser):
    """Call it for a phone that has scanned the shared code."""
    with ExitStack() as stack:

        def guest(language="en-US", script=""):
            phone = stack.enter_context(closing(Phone(browser, (320, 568), language=language)))
            phone.page.add_init_script(script)
            phone.page.goto(shared_address(driver))
            until(lambda: phone.shows("#form") or phone.shows("#too-old"), driver.frames)
            return phone

        yield guest


@pytest.fixture
def live(driver):
    for profile in (ANA, LONG):
        driver.context.save_profile(profile)
    driver.context.phones_host = LOOPBACK
    seats = (Seat("phone"), Seat("phone"), Seat("phone", "Ana", profile=ANA.id), Seat("medium"))
    driver.context.navigation.play(GameSetup("malilla", seats, seed=18), is_new_deal=True)
    driver.frames()
    return driver.game


def tap(phone, role, name):
    phone.page.get_by_role(role, name=name).first.tap()


def await_seat(driver, phone, seat):
    until(lambda: phone.page.wait_for_timeout(1) or phone.page.url == address(driver, seat), driver.frames)
    phone.page.wait_for_load_state()
    until(lambda: phone.shows("[data-game]"), driver.frames)


def check_access(phone):
    results = Axe().run(phone.page, options=WCAG)
    assert not results.violations_count, results.generate_report()
    assert phone.page.evaluate("document.documentElement.scrollWidth") <= 320


def test_a_guest_is_in_with_two_taps_and_the_shared_code_leads_back_to_their_seat(driver, live, guest):
    phone = guest("es-MX")
    tap(phone, "button", "Sentarme")
    assert phone.page.text_content("#refusal") == "Primero toca quién eres."
    check_access(phone)
    tap(phone, "radio", "Ana")
    tap(phone, "button", "Sentarme")
    await_seat(driver, phone, 2)
    phone.page.goto(shared_address(driver))
    await_seat(driver, phone, 2)
    assert lobby(driver).seats_that_are("awaited") == [0, 1]


def test_a_newcomer_s_name_stays_text_and_the_loser_of_a_race_is_offered_another_chair(driver, live, guest):
    newcomer = guest()
    slower = guest()
    tap(slower, "radio", LONG.name)
    tap(slower, "radio", "Chair 1 Yours")
    slower.page.route("**/chairs", lambda route: route.abort())  # So it doesn't learn that the chair has gone.
    tap(newcomer, "radio", "Someone new")
    newcomer.page.keyboard.type(MARKUP)
    tap(newcomer, "radio", "Axolotl")
    check_access(newcomer)
    newcomer.page.press("#name", "Enter")
    await_seat(driver, newcomer, 0)
    assert driver.table.renderer.avatars[0][:2] == (MARKUP, FACES[13])

    tap(slower, "button", "Sit down")
    until(lambda: slower.page.text_content("#refusal"), driver.frames)
    assert slower.page.text_content("#refusal") == "Someone has just taken that chair. Chair 2 is free."
    assert slower.page.get_by_role("radio", name=f"{MARKUP} Taken").is_disabled()
    check_access(slower)
    tap(slower, "button", "Sit down")
    await_seat(driver, slower, 1)
    assert live.setup.profiles[1] == LONG.id


def test_a_claim_whose_reply_is_lost_still_ends_in_its_one_seat(driver, live, guest):
    lose_one_reply = """{
        const realFetch = fetch;
        let replies = 0;
        window.fetch = (url, options) =>
            realFetch(url, options).then((reply) => (url.endsWith("claim") && !replies++ ? Promise.reject() : reply));
    }"""
    phone = guest(script=lose_one_reply)
    tap(phone, "radio", LONG.name)
    tap(phone, "button", "Sit down")
    await_seat(driver, phone, 0)
    assert lobby(driver).seats_that_are("awaited") == [1, 2]


def test_a_guest_joins_with_the_keyboard_alone_and_can_stand_up_again(driver, live, guest):
    phone = guest()
    for key in ("Tab", "Space", "Enter"):
        phone.page.keyboard.press(key)
    await_seat(driver, phone, 2)
    assert not phone.shows(".held")
    tap(phone, "button", "Not you?")
    until(lambda: phone.page.wait_for_timeout(1) or phone.page.url == shared_address(driver), driver.frames)
    assert lobby(driver).seats_that_are("awaited") == [0, 1, 2]


@pytest.mark.parametrize("lacking", [":has", "color-mix"])
def test_an_old_browser_is_told_so_by_either_code_and_takes_no_seat(driver, live, guest, lacking):
    phone = guest("es", f"CSS.supports = (...feature) => !feature.join().includes('{lacking}');")
    for code in (shared_address(driver), address(driver, 0)):
        phone.page.goto(code)
        assert phone.page.text_content("#too-old h1") == "Este navegador es muy viejo para Sobremesa"
        assert not phone.shows("main")
    driver.frames()
    assert lobby(driver).seats[0] == "awaited"


def test_a_whole_game_is_played_with_sockets_blocked(driver, guest):
    driver.context.change(reduced_motion=True)
    sit(driver, GameSetup.of("spite", ("phone",) * 2, {"payoff": 5}, seed=60, names=("Ana", "Beto")))
    live = driver.game
    phones = [guest(script=script) for script in (HANGING_SOCKETS, FAILING_SOCKETS)]
    for seat, phone in enumerate(phones):
        tap(phone, "radio", live.setup.seats[seat].name)
        tap(phone, "button", "Sit down")
        await_seat(driver, phone, seat)
    while live.turn is not None:
        count = len(live.timeline)
        phone = phones[live.turn]
        until(lambda phone=phone: phone.shows(f'.my-turn[data-revision="{live.revision}"]'), driver.frames)
        phone.make(good_gesture(driver))
        until(lambda p=phone, count=count: p.page.wait_for_timeout(1) or len(live.timeline) > count, driver.frames)
    assert live.timeline.outcome.winners
    assert all(map(lobby(driver).server.is_polling, lobby(driver).tokens.values()))
