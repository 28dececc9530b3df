"""The page's line to the table, by itself, in Chromium. The table here only counts what it is asked."""

from contextlib import closing

import pytest

from scenes.phones.addresses import listen
from scenes.phones.channel import Request
from scenes.phones.server import Server
from tools.phones.table import LOOPBACK, until

pytestmark = pytest.mark.slow

START = """async () => {
    const { Line } = await import("/files/line.js");
    Object.assign(window, { received: [], states: [] });
    window.line = new Line((message) => received.push(message), (state) => states.push(state));
}"""
NO_SOCKETS = "delete window.WebSocket;"
NETWORK = """
    window.isOffline = false;
    window.copies = () => [0];  // The delay of each copy of a message that gets through.
    const pass = (act) => isOffline || copies().forEach((delay) => (delay ? setTimeout(act, delay) : act()));
    window.WebSocket = class extends WebSocket {
        constructor(url) {
            window.lastSocket = super(isOffline ? `ws://${location.host}/nowhere/socket` : url);
            this.addEventListener("message", (event) => pass(() => this.hear?.(event)));
        }
        set onmessage(hear) { this.hear = hear; }
        send(text) { pass(() => this.readyState === 1 && super.send(text)); }
    };
    const realFetch = fetch;
    window.fetch = (...request) => new Promise((resolve, reject) => {
        const delays = isOffline ? [] : copies();
        if (!delays.length) reject(new TypeError("lost on the way there"));
        for (const delay of delays) {
            const back = (response) => (!isOffline && copies().length ? resolve(response) : reject(new TypeError()));
            setTimeout(() => realFetch(...request).then(back, reject), delay);
        }
    });
"""
FAULTS = """
    let seed = 7;
    const random = () => (seed = (seed * 16807) % 2147483647) / 2147483647;
    const delay = () => (random() < 0.3 ? 400 * random() : 0);
    copies = () => { const luck = random(); return luck < 0.1 ? [] : luck < 0.4 ? [delay(), delay()] : [delay()]; };
"""
WAYS = pytest.mark.parametrize("way", ["", NO_SOCKETS], ids=["socket", "requests"])


class Table:
    """Answers each request with its revision, and then shows how many it has carried out."""

    def __init__(self):
        self.server = Server(listen(LOOPBACK), lambda: None)
        self.token = self.server.invite()
        self.carried_out = []
        self.server.send(self.token, {"count": 0})

    def serve(self):
        for _, request in iter(self.server.receive, None):
            if isinstance(request, Request):
                self.carried_out.append(request.gesture.revision)
                view = {"count": len(self.carried_out)}
                self.server.send(self.token, view, [(request, str(request.gesture.revision))])

    def close(self):
        self.server.close()


@pytest.fixture
def table():
    with closing(Table()) as table:
        yield table


@pytest.fixture
def open_line(browser, table):
    with closing(browser.new_context()) as context:
        context.route("**/main.js", lambda route: route.abort())

        def open_line(script="", has_own_clock=False):
            page = context.new_page()
            if has_own_clock:
                page.clock.install()
            page.add_init_script(f"{{{NETWORK}{script}}}")
            page.goto(table.server.address(table.token))
            page.evaluate(START)
            wait(table, page, "states.includes('open')")
            return page

        yield open_line


def wait(table, page, condition):
    until(lambda: page.evaluate(condition), table.serve)


def answers(page):
    return page.evaluate("received.filter((message) => 'answer' in message).map(({ view, ...rest }) => rest)")


@WAYS
def test_faults_lose_and_double_nothing_and_never_roll_the_page_back(table, open_line, way):
    page = open_line(FAULTS + way)
    wanted = list(range(101, 121))
    assert page.evaluate("(all) => all.every((revision) => line.send({ revision }))", wanted)
    wait(table, page, "received.filter((message) => 'answer' in message).length >= 20")
    wait(table, page, "received.findLast((message) => message.view).view.count === 20")
    assert table.carried_out == wanted
    assert answers(page) == [{"answer": str(revision)} for revision in wanted]
    counts = page.evaluate("received.flatMap((message) => message.view?.count ?? [])")
    assert counts == sorted(counts)
    assert way == "" or table.server.is_polling(table.token)


@WAYS
def test_a_move_made_as_the_network_drops_arrives_once_it_is_back(table, open_line, way):
    page = open_line(way)
    page.evaluate("isOffline = true; line.send({ revision: 5 }); window.lastSocket?.close()")
    wait(table, page, "states.at(-1) === 'lost'")
    page.evaluate("isOffline = false")
    wait(table, page, "received.at(-1).answer === '5' && states.at(-1) === 'open'")
    assert table.carried_out == [5]


def test_a_phone_that_is_long_away_keeps_its_moves_until_the_table_answers(table, open_line):
    page = open_line(has_own_clock=True)
    page.evaluate("line.send({ revision: 5 }); isOffline = true; line.lose(); line.send({ revision: 6 })")
    until(lambda: page.evaluate("states.at(-1) === 'gone'"), lambda: page.clock.run_for(1000))
    page.clock.run_for(30_000)
    assert answers(page) == []
    page.evaluate("isOffline = false")
    wait(table, page, "received.at(-1).answer === '6'")
    assert (answers(page), table.carried_out) == ([{"answer": "5"}, {"answer": "6"}], [5, 6])


@WAYS
def test_an_old_tab_that_wakes_leaves_the_seat_alone_until_told_to_play_here(table, open_line, way):
    old = open_line(way)
    old.evaluate("isOffline = true; line.lose(); line.send({ revision: 5 })")
    in_use = open_line(way)
    old.evaluate("isOffline = false; dispatchEvent(new Event('online'))")
    wait(table, old, "states.at(-1) === 'replaced'")
    assert (answers(old), old.evaluate("line.send({ revision: 6 })")) == ([{"answer": "", "undelivered": True}], False)

    old.add_init_script("Object.defineProperty(document, 'wasDiscarded', { value: true })")
    old.reload()
    old.evaluate(START)
    wait(table, old, "states.at(-1) === 'replaced'")
    assert in_use.evaluate("states") == ["open"]

    old.evaluate("line.dial(); line.send({ revision: 7 })")
    wait(table, old, "received.at(-1)?.answer === '7'")
    wait(table, in_use, "states.at(-1) === 'replaced'")
    assert table.carried_out == [7]


@WAYS
def test_a_lost_line_comes_back_and_a_revoked_code_ends_the_line(table, open_line, way):
    page = open_line(way)
    page.evaluate("line.lose()")
    wait(table, page, "states.length === 3")
    table.server.send(table.token, {"count": 9})
    wait(table, page, "received.at(-1).view.count === 9")
    table.server.revoke(table.token)
    wait(table, page, "states.at(-1) === 'revoked'")
    assert page.evaluate("states") == ["open", "lost", "open", "revoked"]
