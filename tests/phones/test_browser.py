"""The page itself, in Chromium at the sizes of phones."""

from dataclasses import replace
from itertools import groupby
from urllib.parse import urlsplit

import pygame
import pytest
from aiohttp import web
from pygame import Vector2

from game.core.phrases import Translator
from game.live import commands
from game.spite import rules as spite
from game.spite.options import Options
from scenes.engine.theme import FOCUS
from scenes.phones import files
from scenes.phones.gestures import Gesture
from scenes.results import ResultsPage
from tests.phones import secrecy
from tests.phones.pages import (  # noqa: F401
    LONG_NAMES,
    MALILLA,
    MARKUP,
    MISFITS,
    SIZES,
    SPITE,
    alone,
    asked_to_cut,
    await_moves,
    before_the_last_move,
    full_evening,
    gather,
    mover,
    press,
    wait_for,
)
from tools.phones.browser import SIDEWAYS, spot
from tools.phones.table import address, good_gesture, lobby, until
from tools.prepared_games import crowded_table, prepared, reseated

# ruff: noqa: F811

pytestmark = pytest.mark.slow


@pytest.fixture
def served(monkeypatch):
    """The path and body of every response, sockets aside."""
    served = []
    prepare = web.Response.prepare

    async def watch(response, request):
        if not response.prepared:
            served.append((request.path, response.body))
        return await prepare(response, request)

    monkeypatch.setattr(web.Response, "prepare", watch)
    return served


@pytest.mark.parametrize(("setup", "language"), [(MALILLA, "es"), (SPITE, "en")], ids=["malilla", "spite"])
def test_phones_alone_play_a_whole_game_and_are_sent_no_hidden_card(driver, gather, served, setup, language):
    driver.context.change(language=language)
    setup = replace(setup, options={**setup.options, "deals": 2}) if setup is MALILLA else setup
    table, phones = gather(setup, reduced_motion=setup.game == "malilla", languages=(language,) * 4)
    live = driver.game
    timeline = driver.game.timeline
    position_of = {}
    check_the_cards = driver.after_frame
    driver.after_frame = lambda: check_the_cards() or position_of.update(secrecy.positions(live))
    driver.after_frame()
    reloaded = {}
    while live.turn is not None:
        until(lambda: not live.is_in_grace, driver.frames)
        count = len(timeline)
        if not live.gestures.is_automatic(live.view(live.turn)):
            phone = mover(driver, phones)
            if count == 17:
                phone.page.reload()
                reloaded[live.turn] = count
                mover(driver, phones)
            phone.make(good_gesture(driver))
        await_moves(driver, count + 1)
    until(lambda: isinstance(driver.top, ResultsPage), driver.frames)

    for seat, phone in phones.items():
        until(lambda phone=phone: phone.shows("#sheet .winners"), driver.frames)
        assert phone.shows("#sheet.won") == (seat in timeline.outcome.winners)
        assert phone.text("#sheet .verdict") == table.renderer.say(timeline.outcome.how)
        turns = [turn for turn, _ in groupby(map(timeline.turn, range(reloaded.get(seat, 0), len(timeline))))]
        assert phone.page.evaluate("buzzes.filter(Array.isArray).length") >= min(2, turns.count(seat)) > 0
        assert not phone.errors

        views = [message["view"] for message in phone.messages if "view" in message]
        assert len(views) > len(timeline) / 2
        for view in views:
            at = position_of[view["revision"], seat]
            secrecy.check(view, timeline.view(at, seat), table.renderer.say)
            if view["sheet"] or at % 10 == 0:
                secrecy.check_history(view, timeline, at, table.renderer.say)
        assert all(
            message.keys() <= {"serial", "view", "number", "answer"} and not message.get("answer")
            for message in phone.messages
        )

        assert {urlsplit(url).netloc for url in phone.fetched} == {lobby(driver).server.site}

    # The rest is the same for any seat and any deal, and no card is fetched by itself.
    assert len(served) > 10 and not secrecy.cards_in([path for path, _ in served], table.renderer.say)
    for path, body in served:
        file = files.named(path.removeprefix("/files/"))
        assert body == (file.body if file else files.page(language).encode())


def test_names_stay_text_and_playable_cards_are_marked_and_a_refusal_is_explained(driver, gather):
    table, phones = gather(MALILLA)
    mover(driver, phones).make(good_gesture(driver))
    await_moves(driver, 1)
    phone = mover(driver, phones)
    view = driver.game.view(driver.game.turn)
    assert MARKUP in phone.text(".trick") and phone.page.locator("main img").count() == 0
    marked = phone.page.eval_on_selector_all(".playable [data-card]", "(all) => all.map((one) => one.dataset.card)")
    assert sorted(marked) == sorted(view.legal)

    hand = f"hand:{view.seat}:0"
    card = next(card for card in view.hand if card not in view.legal)
    phone.tap(spot(hand, card))
    assert phone.text(".warning #prompt") == table.renderer.say(view.refusal(card))
    phone.tap(spot(hand, card))
    until(lambda: not phone.shows(".selected"), driver.frames)
    assert phone.text(".warning #prompt") == table.renderer.say(view.refusal(card))
    for _ in range(3):  # The third is a slip of the thumb, before the table has answered.
        phone.tap(spot(hand, view.legal[0]))
    until(lambda: not phone.shows(".my-turn"), driver.frames)
    assert driver.game.timeline.moves[1:] == [view.legal[0]]


class Finger:
    """Comes down on one thing, to slide to another."""

    def __init__(self, phone, start, end):
        self._touches = phone.page.context.new_cdp_session(phone.page)
        self._start = Vector2(phone.middle(start))
        self._end = Vector2(phone.middle(end))
        self._touch("touchStart", 0)

    def slide(self):
        self._touch("touchMove", 0.5)
        self._touch("touchMove", 1)
        self._touches.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})

    def _touch(self, kind, share):
        x, y = self._start.lerp(self._end, share)
        self._touches.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y}]})


def test_the_focus_has_a_ring_only_once_a_key_has_been_pressed(driver, gather):
    _, phones = gather(alone(crowded_table()))
    phone = mover(driver, phones)
    ring = "getComputedStyle(document.querySelector('.held:focus .face')).outlineColor"
    phone.page.focus(".held")
    assert phone.page.evaluate(ring) == "rgba(0, 0, 0, 0)"
    phone.page.keyboard.press("Tab")
    assert phone.page.evaluate(ring) == f"rgb{pygame.Color(FOCUS)[:3]}"


def test_a_card_can_be_dragged_and_an_empty_hand_can_pass(driver, gather):
    players = (spite.Holdings(("AH",), ("9C",), ("9D",)), spite.Holdings(("5H",), ("9H",), ("9S",)))
    state = spite.State(Options(), 1, 1, 1, 0, players, (), (), ((),) * 4, 0, (0, 0))
    _, phones = gather(prepared(state, ("phone", "human")))
    phone = mover(driver, phones)
    finger = Finger(phone, spot("hand:0:0", "AH"), spot("centre::2"))
    finger.slide()
    await_moves(driver, 1)
    mover(driver, phones).make(good_gesture(driver))
    await_moves(driver, 2)
    assert driver.game.timeline.moves == ["hand:AH centre:2", "pass"]


def tick(driver, phone):
    """Let a second pass on the clock, and wait for the page to show it."""
    before = phone.text("#clock")
    seat = driver.game.turn
    driver.game.clocks.run(seat, 1)
    until(lambda: phone.text("#clock") != before, lambda: driver.app.frame(0))


def test_a_tick_of_the_clock_leaves_a_refusal_a_selection_and_a_drag_that_is_starting(driver, gather):
    _, phones = gather(replace(alone(crowded_table()), clock="bank"))
    phone = mover(driver, phones)
    # The refusal's own time to be read is stretched, so that a slow computer can't be what ends it.
    phone.page.evaluate("() => { const wait = setTimeout; setTimeout = (then, time) => wait(then, 100 * time); }")
    press(driver, phone, "undo")
    wait_for(driver, phone, ".warning")
    refusal = phone.text("#prompt")
    tick(driver, phone)
    assert phone.text(".warning #prompt") == refusal

    finger = Finger(phone, spot("hand:0:0", "AH"), spot("centre::1"))
    tick(driver, phone)
    finger.slide()
    await_moves(driver, 1)
    assert driver.game.timeline.moves == ["hand:AH centre:1"]
    mover(driver, phones).tap(spot("hand:0:0", "2S"))
    tick(driver, phone)
    assert phone.shows(".selected") and phone.shows(".target")


def test_each_phone_speaks_its_own_language_and_keeps_a_choice(driver, gather):
    _, phones = gather(reseated(MALILLA, ("phone", "phone", "phone", "human")), languages=("es-MX", "en-GB", "fr"))
    driver.context.change(language="es")
    for seat, language in enumerate(("es", "en", "es")):
        wait_for(
            driver, phones[seat], f'[lang="{language}"] .trump [aria-label^="{Translator(language)("table.trump")}"]'
        )
    phone = phones[0]
    press(driver, phone, "menu")
    phone.tap('[data-argument="en"]')
    for look_again in (lambda: None, phone.page.reload):
        look_again()
        wait_for(driver, phone, '[lang="en"] .trump [aria-label^="Trump"]')
    assert "Triunfo" in phones[2].text(".trump")


def test_the_tools_work_from_the_page(driver, gather):
    table, phones = gather(alone(crowded_table()))
    live = driver.game
    phone = mover(driver, phones)
    press(driver, phone, "hint")
    wait_for(driver, phone, ".hinted")
    assert phone.text("#prompt") == table.renderer.say(live.hint(0).words(live.gestures))

    phone.make(Gesture(0, "hand:0:0", "AH", "centre::1"))
    await_moves(driver, 1)
    press(driver, mover(driver, phones), "menu", "log")
    wait_for(driver, phone, ".log li")
    assert phone.text(".log li") == table.renderer.say(live.log[-1])
    press(driver, phone, "close", "undo")
    await_moves(driver, 0)
    press(driver, mover(driver, phones), "menu", "redo")
    await_moves(driver, 1)

    mover(driver, phones).tap(spot("payoff:5:0"))
    shown = phone.page.eval_on_selector_all("#sheet .face", "(all) => all.map((one) => one.dataset.card)")
    rival = live.view(0).seats[5]
    assert shown == [card for stack in (rival.payoff, *rival.side) for card in reversed(stack)]

    press(driver, phone, "close", "menu", "pause")
    until(lambda: live.pause, driver.frames)
    press(driver, phone, "resume")
    until(lambda: not live.pause, driver.frames)

    press(driver, mover(driver, phones), "menu", "resign", "close")
    assert not phone.shows("#sheet") and not live.timeline.outcome
    press(driver, phone, "menu", "resign", "give_up")
    until(lambda: phone.shows("#sheet .winners"), driver.frames)
    assert live.timeline.resigned == 0
    press(driver, phone, "offer")
    until(lambda: driver.table is not table and not phone.shows("#sheet"), driver.frames)
    assert not phone.errors


def test_a_deal_s_last_card_is_shown_and_its_score_can_be_put_aside_closed_and_reopened(driver, gather):
    record, last_card = before_the_last_move(alone(MALILLA), 40)
    _, phones = gather(record)
    phone = phones[0]
    until(lambda: driver.game.announcement, driver.frames)
    wait_for(driver, phone, "#sheet table")
    figures = phone.text("#sheet table")
    press(driver, phone, "close")
    assert phone.shows(f'.trick [data-card="{last_card}"]') and not phone.shows(".held")
    press(driver, phone, "reopen", "continue")
    wait_for(driver, phone, ".held")
    assert not driver.game.score and not phone.shows("#sheet")
    press(driver, phone, "menu", "last_score")
    assert phone.text("#sheet table") == figures


def test_the_result_follows_the_evening_and_takes_the_offer_that_is_tapped(driver, gather, monkeypatch):
    record, last_move = before_the_last_move(alone(SPITE))
    _, phones = gather(record)
    phone = phones[0]
    driver.game.send(driver.game.turn, commands.MakeMove(last_move))
    until(lambda: phone.shows("#sheet .winners"), driver.frames)
    taken = full_evening(driver, monkeypatch)
    wait_for(driver, phone, "#sheet .awards")
    assert [phone.page.locator(f"#sheet {part}").count() for part in (".tally li", ".awards li", ".action")] == [
        12,
        8,
        5,
    ]
    assert MARKUP in phone.text(".awards")
    for size in SIZES:
        phone.turn(size)
        assert phone.middle('[data-argument="way_0"]') != phone.middle('[data-argument="way_4"]')
    phone.tap('[data-argument="way_4"]')
    until(lambda: taken, driver.frames)
    assert taken == ["way_4"]


def test_a_slide_along_the_pack_cuts_it_where_the_finger_lifts(driver, gather):
    _, phones = gather(asked_to_cut())
    wait_for(driver, phones[0], "#cut")
    phones[0].page.evaluate("document.querySelectorAll('.back').forEach((back) => (back.style.width = '6px'))")
    Finger(phones[0], ".back:nth-child(36)", ".back:nth-child(31)").slide()
    wait_for(driver, phones[0], ".held")
    assert driver.game.timeline.moves == ["cut:30"] and not phones[0].shows("#cut")


def test_a_move_whose_answer_is_late_is_said_to_wait_and_then_to_have_been_made(driver, gather):
    _, phones = gather(alone(crowded_table()))
    phone = mover(driver, phones)
    phone.page.evaluate("lastSocket.onmessage = null")
    phone.make(good_gesture(driver))
    words = files.words("en")
    until(lambda: phone.text("#prompt") == words["waiting"], lambda: driver.app.frame(0))
    assert len(driver.game.timeline) == 1
    phone.page.evaluate("lastSocket.close()")
    until(lambda: phone.text("#prompt") == words["move_made"], lambda: driver.app.frame(0))
    assert len(driver.game.timeline) == 1 and not phone.shows(".selected")


def test_sideways_a_card_let_go_in_the_hand_stays_and_a_double_tap_opens_nothing(driver, gather):
    _, phones = gather(alone(crowded_table()), sizes=[SIDEWAYS])
    phone = mover(driver, phones)
    mouse = phone.page.mouse
    for card in ("#hand .held:first-child", "#hand .held:last-child"):
        x, y = phone.middle(card)
        hand = phone.page.locator("#hand").bounding_box()
        mouse.move(x, y + 20)
        mouse.down()
        mouse.move(hand["x"] + 2, y - 20, steps=3)
        mouse.up()
        assert not phone.shows(".selected")
    phone.page.evaluate("addEventListener('click', () => (window.tappedAt = performance.now()))")
    phone.tap("#hand .held")
    place = phone.middle(".own .target")
    phone.page.touchscreen.tap(*place)
    wait_for(driver, phone, '#status [data-action="undo"]')
    phone.page.evaluate("performance.now = ((then) => () => then)(tappedAt + 300)")
    phone.page.touchscreen.tap(*place)
    assert len(driver.game.timeline) == 1 and not phone.shows("#sheet[open]")


@pytest.mark.parametrize(
    ("setup", "options"),
    [(crowded_table(), {"target": 50}), (SPITE, {}), (MALILLA, {"deals": 1})],
    ids=["six", "two", "malilla"],
)
def test_everything_fits_and_can_be_read_and_touched_at_every_size(driver, gather, setup, options):
    setup = replace(alone(setup, *LONG_NAMES), options={**setup.options, **options}, clock="bank")
    _, phones = gather(setup, languages=["es"])
    phone = phones[0]
    wait_for(driver, phone, '#hand[aria-label="Tu mano"]')
    for size in (*SIZES, (320, 568), (360, 640), (412, 915)):
        phone.turn(size)
        phone.page.evaluate("new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))")
        assert phone.page.evaluate(MISFITS) == [], size
        if setup.game == "spite" and size[1] >= 568:
            buried = phone.page.locator(".own .pile + .pile :is(.face, .rank:not(.more)):visible").count()
            assert buried == sum(map(len, driver.game.view(0).me.side))


def test_the_page_reconnects_by_itself_and_says_why_when_it_may_not(driver, gather, connect):
    _, phones = gather(reseated(SPITE, ("phone", "human")))
    phone = phones[0]
    old = address(driver, 0)
    until(lambda: phone.shows(".held"), driver.frames)

    sockets = []
    phone.page.on("websocket", sockets.append)
    phone.page.evaluate("lastSocket.close()")
    until(lambda: phone.shows('[data-line="open"]') and sockets, driver.frames)

    other = connect(old)
    until(lambda: phone.shows("#curtain button"), driver.frames)
    assert phone.text("#curtain h1") == "Your hand is open somewhere else"
    phone.tap("#curtain button")
    until(lambda: other.close_code and not phone.shows("#curtain"), driver.frames)

    lobby(driver).invite(0)
    for look_again in (lambda: None, phone.page.reload):
        look_again()
        until(lambda: phone.shows('[data-line="revoked"]'), driver.frames)
        assert phone.text("#curtain h1") == "This code no longer works"

    phone.page.goto(address(driver, 0))
    until(lambda: phone.shows(".held"), driver.frames)
    driver.context.stack.unwind()
    until(lambda: phone.shows("#curtain"))
    assert phone.text("#curtain h1") == "The table has closed"
