"""A whole evening on four phones in Chromium, with nobody at the computer once the lobby is up."""

import secrets
from collections import Counter
from contextlib import ExitStack, closing
from dataclasses import replace

import pygame
import pytest

from game.core.phrases import Translator
from game.core.rules import cuts
from game.household.profiles import FACES, Profile
from game.modes.evening.tally import awards
from scenes.modes.evening.closing import ClosingSheet
from tests.phones.pages import SIZES, WatchedPhone, await_moves, wait_for
from tools.phones.browser import spot
from tools.phones.table import LOOPBACK, good_gesture, shared_address, until

pytestmark = pytest.mark.slow

HOST = Profile("a1", "Ana", FACES[0])
LANGUAGES = {"Ana": "en", "Marta": "es", "Sam": "en", "Íñigo": "es"}
WITHOUT_SOCKETS = "Sam"
SHORT_DEAL = 28


def join(driver, phone, name):
    """Scan the shared code, say who is holding the phone, and take the chair that is offered."""
    page = phone.page
    page.goto(shared_address(driver))
    until(lambda: phone.shows("#form"), driver.frames)
    if name == HOST.name:
        page.get_by_role("radio", name=name).first.tap()
    else:
        if not phone.shows("#name"):
            page.tap("#person-new")
        page.fill("#name", name)
    page.tap("#sit")
    until(lambda: page.wait_for_timeout(1) or page.url != shared_address(driver), driver.frames)
    page.wait_for_load_state()
    until(lambda: phone.shows("[data-game]"), driver.frames)


def play_a_game(driver, phones):
    """Make every move on its person's phone until each shows the result, and return the points that were won."""
    live = driver.game
    names = [seat.name for seat in live.setup.seats]
    moved_at = {}
    while live.turn is not None:
        count = len(live.timeline)
        view = live.view(live.turn)
        if live.is_in_grace:
            driver.frames()
            continue
        if not cuts(view) and not live.gestures.is_automatic(view):
            phone = phones[names[live.turn]]
            gesture = good_gesture(driver)
            is_fresh = f'.my-turn:not([data-revision="{moved_at.get(phone)}"]) {spot(gesture.source, gesture.card)}'
            until(lambda phone=phone, is_fresh=is_fresh: phone.shows(is_fresh), driver.frames)
            moved_at[phone] = phone.page.get_attribute("body", "data-revision")
            phone.make(gesture)
        await_moves(driver, count + 1)
    for phone in phones.values():
        until(lambda phone=phone: phone.shows("#sheet[open] .tally"), driver.frames)
    outcome = live.timeline.outcome
    assert outcome.winners and not live.assisted
    return {name: 1 + len(outcome.honours) if seat in outcome.winners else 0 for seat, name in enumerate(names)}


def tally_on(phone):
    rows = phone.page.locator("#sheet .tally li").all()
    return {
        row.locator("> span").last.text_content(): int(row.locator("b").last.text_content().split()[0]) for row in rows
    }


@pytest.fixture
def phones(driver, browser, monkeypatch):
    """Each person's phone, once they have all joined a deal of Malilla. From the lobby on, any input is a failure."""
    context = driver.context
    monkeypatch.setattr(secrets, "randbelow", lambda limit: SHORT_DEAL)
    context.phones_host = LOOPBACK
    context.save_profile(HOST)
    small_piles = replace(context.household.line_up("spite"), options={"payoff": 5})
    context.change(profile=HOST.id, reduced_motion=True, shared_line_ups={"spite": small_piles})
    for label in ("Play together", "Malilla", "One deal", *["Phone guest"] * 3, "At the screen", "Play"):
        driver.press(label)
    monkeypatch.setattr(pygame.event, "post", lambda event: pytest.fail(f"the computer was touched: {event}"))
    with ExitStack() as stack:
        phones = {}
        for (name, language), size in zip(LANGUAGES.items(), SIZES, strict=True):
            phones[name] = stack.enter_context(closing(WatchedPhone(browser, size, language)))
            if name == WITHOUT_SOCKETS:
                phones[name].page.add_init_script("window.WebSocket = undefined;")
            join(driver, phones[name], name)
        yield phones


def test_four_phones_play_two_games_and_end_the_evening_with_no_touch_on_the_computer(driver, phones):
    points = Counter(play_a_game(driver, phones))
    assert all(tally_on(phone) == points for phone in phones.values())

    phones["Íñigo"].page.context.set_offline(True)
    phones["Íñigo"].page.evaluate("lastSocket.close()")
    phones["Marta"].page.tap('[data-argument="spite"]')
    until(lambda: driver.game.setup.game == "spite", driver.frames)
    phones["Íñigo"].page.context.set_offline(False)
    for name, phone in phones.items():
        wait_for(driver, phone, '[data-game="spite"]')
        assert phone.text("#name") == name
    points.update(play_a_game(driver, phones))

    phones["Sam"].page.tap('[data-argument="end_evening"]')
    assert not driver.context.household.evenings.ended
    phones["Sam"].page.tap('[data-action="confirm"]')
    for phone in phones.values():
        until(lambda phone=phone: phone.shows("#sheet[open] .awards"), driver.frames)
    evening = driver.context.household.evenings.ended
    assert isinstance(driver.top, ClosingSheet) and [game.game for game in evening.games] == ["malilla", "spite"]
    champions = " · ".join(name for name, _ in points.most_common() if points[name] == max(points.values()))
    for name, phone in phones.items():
        titles = [Translator(LANGUAGES[name])(award.title) for award in awards(evening)]
        assert tally_on(phone) == points
        assert phone.text("#sheet-title") == Translator(LANGUAGES[name])("evening.ended")
        assert phone.page.locator("#sheet .awards b").all_text_contents() == titles
        assert phone.text("#sheet .awards span") == champions
        assert all(other in phone.text("#sheet .awards") for other in phones)
    assert not any(phone.errors for name, phone in phones.items() if name != "Íñigo")
