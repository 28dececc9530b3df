"""The page itself, in Chromium at the sizes of phones."""

import json
from contextlib import ExitStack, closing
from urllib.parse import urlsplit

import pytest
from aiohttp import web

from game.records.setup import GameSetup
from game.spite import rules as spite
from game.spite.options import Options
from scenes.phones import files
from scenes.results import Results
from tests.phones import secrecy
from tests.support import require
from tools.phones.browser import SIDEWAYS, SMALL_SIDEWAYS, SMALL_UPRIGHT, UPRIGHT, Phone, chromium, spot
from tools.phones.table import address, good_gesture, lobby, sit, until
from tools.prepared_games import crowded_table, prepared, reseated

pytestmark = pytest.mark.slow

SIZES = (UPRIGHT, SIDEWAYS, SMALL_UPRIGHT, SMALL_SIDEWAYS)
MARKUP = "<img src=x> & {1}"
MALILLA = GameSetup.of("malilla", ("phone",) * 4, seed=18, names=("Ana", MARKUP, "Мария", "Íñigo"))
SPITE = GameSetup.of("spite", ("phone",) * 2, {"payoff": 5, "cutthroat": True, "jokers": True}, seed=50)


class WatchedPhone(Phone):
    """Keeps all that it is sent, and all that goes wrong."""

    def __init__(self, browser, size):
        super().__init__(browser, size)
        self.messages = []
        self.fetched = []
        self.errors = []
        self.page.on("websocket", lambda socket: socket.on("framereceived", self._keep))
        self.page.on("request", lambda request: self.fetched.append(request.url))
        self.page.on("pageerror", lambda error: self.errors.append(error))
        self.page.on("console", lambda message: message.type == "error" and self.errors.append(message.text))
        self.page.add_init_script("window.buzzes = []; navigator.vibrate = (pattern) => buzzes.push(pattern);")
        self.page.add_init_script(
            "window.WebSocket = class extends WebSocket { constructor(url) { window.lastSocket = super(url); } };"
        )

    def _keep(self, text):
        self.messages.append(json.loads(text))

    def text(self, selector):
        return self.page.text_content(selector)


@pytest.fixture(scope="module")
def browser():
    require("chromium")
    with chromium() as browser:
        yield browser


@pytest.fixture
def gather(driver, browser):
    with ExitStack() as stack:

        def gather(setup, reduced_motion=True):
            driver.context.change(reduced_motion=reduced_motion)
            table = sit(driver, setup)
            phones = {}
            for seat, size in zip(lobby(driver).seats, SIZES, strict=False):
                phones[seat] = stack.enter_context(closing(WatchedPhone(browser, size)))
                phones[seat].page.goto(address(driver, seat))
            until(lambda: driver.top is table, driver.frames)
            return table, phones

        yield gather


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


def mover(driver, phones):
    """The phone whose turn it is, once it shows so."""
    live = driver.table.live
    until(lambda: driver.top is driver.table and not driver.table.client.animator.is_before_a_score, driver.frames)
    until(lambda: phones[live.turn].shows(f'.my-turn[data-revision="{live.revision}"]'), driver.frames)
    return phones[live.turn]


def await_moves(driver, count):
    until(lambda: len(driver.table.live.timeline) == count, driver.frames)


@pytest.mark.parametrize(("setup", "language"), [(MALILLA, "es"), (SPITE, "en")], ids=["malilla", "spite"])
def test_phones_alone_play_a_whole_game_and_are_sent_no_hidden_card(driver, gather, served, setup, language):
    driver.context.change(language=language)
    table, phones = gather(setup, reduced_motion=setup is MALILLA)
    live = table.live
    timeline = table.live.timeline
    position_of = {live.revision: 0}
    while live.turn is not None:
        count = len(timeline)
        if not live.gestures.is_automatic(live.view(live.turn)):
            phone = mover(driver, phones)
            if count == 17:
                phone.page.reload()
                mover(driver, phones)
            phone.make(good_gesture(driver))
        await_moves(driver, count + 1)
        position_of[live.revision] = count + 1
    until(lambda: isinstance(driver.top, Results), driver.frames)

    for seat, phone in phones.items():
        until(lambda phone=phone: phone.shows("#sheet .winners"), driver.frames)
        assert phone.shows("#sheet .won") == (seat in timeline.outcome.winners)
        assert phone.text("#sheet .verdict") == table.renderer.say(timeline.outcome.how)
        assert phone.page.evaluate("buzzes.filter(Array.isArray).length") > 1
        assert not phone.errors

        views = [message["view"] for message in phone.messages if "view" in message]
        assert len(views) > len(timeline) / 2
        for view in views:
            secrecy.check(view, timeline.view(position_of[view["revision"]], seat), table.renderer.say)
        assert all(message.keys() <= {"view", "answer"} and not message.get("answer") for message in phone.messages)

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
    view = table.live.view(table.live.turn)
    assert MARKUP in phone.text(".trick") and phone.page.locator("main img").count() == 0
    marked = phone.page.eval_on_selector_all(".playable [data-card]", "(all) => all.map((one) => one.dataset.card)")
    assert sorted(marked) == sorted(view.legal)

    hand = f"hand:{view.seat}:0"
    card = next(card for card in view.hand if card not in view.legal)
    phone.tap(spot(hand, card))
    assert phone.text("#status.warning") == table.renderer.say(view.refusal(card))
    phone.tap(spot(hand, card))
    until(lambda: not phone.shows(".selected"), driver.frames)
    assert phone.text("#status.warning") == table.renderer.say(view.refusal(card))
    for _ in range(3):  # The third is a slip of the thumb, before the table has answered.
        phone.tap(spot(hand, view.legal[0]))
    until(lambda: not phone.shows(".my-turn"), driver.frames)
    assert table.live.timeline.moves[1:] == [view.legal[0]]


def test_a_card_can_be_dragged_and_an_empty_hand_can_pass(driver, gather):
    players = (spite.Player(("AH",), ("9C",), ("9D",)), spite.Player(("5H",), ("9H",), ("9S",)))
    state = spite.State(Options(), 1, 1, 1, 0, players, (), (), ((),) * 4, 0, (0, 0))
    table, phones = gather(prepared(state, ("phone", "human")))
    phone = mover(driver, phones)
    touches = phone.page.context.new_cdp_session(phone.page)
    (x, y) = phone.middle(spot("hand:0:0", "AH"))
    (to_x, to_y) = phone.middle(spot("centre::2"))
    for kind, share in (("touchStart", 0), ("touchMove", 0.5), ("touchMove", 1)):
        point = {"x": x + (to_x - x) * share, "y": y + (to_y - y) * share}
        touches.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [point]})
    touches.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    await_moves(driver, 1)
    mover(driver, phones).make(good_gesture(driver))
    await_moves(driver, 2)
    assert table.live.timeline.moves == ["hand:AH centre:2", "pass"]


@pytest.mark.parametrize("setup", [crowded_table(), MALILLA], ids=["cutthroat", "malilla"])
def test_everything_fits_and_is_large_enough_to_touch_at_every_size(driver, gather, setup):
    driver.context.change(language="es")
    _, phones = gather(reseated(setup, ("phone", *["human"] * (len(setup.seats) - 1))))
    phone = phones[0]
    until(lambda: phone.shows(".held"), driver.frames)
    for width, height in SIZES:
        phone.turn((width, height))
        for box in phone.page.eval_on_selector_all("main button", "(all) => all.map((b) => b.getBoundingClientRect())"):
            assert 0 <= box["left"] < box["right"] <= width and 0 <= box["top"] < box["bottom"] <= height
            assert box["width"] >= 40 and box["height"] >= 44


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
