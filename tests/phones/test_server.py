"""The server alone, with no table behind it."""

import asyncio
import errno
import json
import re
import socket
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, suppress
from http.client import HTTPConnection

import aiohttp
import pytest

from game.core.files import home
from scenes.phones import files, limits
from scenes.phones.addresses import listen
from scenes.phones.channel import LEFT, REFUSED, REPLACED, REVOKED
from scenes.phones.gestures import Gesture
from scenes.phones.server import Server, preferred_language
from tests.phones.listeners import FailingListener
from tools.phones.table import LOOPBACK, post, until

UPGRADE = {
    "Connection": "Upgrade",
    "Upgrade": "websocket",
    "Sec-WebSocket-Version": "13",
    "Sec-WebSocket-Key": "c29icmVtZXNhIHRlc3RzIQ==",
}


@pytest.fixture
def server():
    with closing(Server(listen(LOOPBACK), lambda: None)) as server:
        server.tokens = [server.invite() for _ in range(2)]
        yield server


def path(server, seat=0):
    return f"/{server.tokens[seat]}"


def url(server, seat=0):
    return server.address(server.tokens[seat])


def show(server, seat, **view):
    server.send(server.tokens[seat], view)


def received(server):
    """All that has come, by seat, with each request as its gesture."""
    return [(server.tokens.index(token), getattr(what, "gesture", what)) for token, what in iter(server.receive, None)]


def get(server, target, **headers):
    with closing(HTTPConnection(server.site, timeout=30)) as connection:
        connection.request("GET", target, headers=headers)
        response = connection.getresponse()
        response.body = response.read()
        return response


def heard(server, count):
    so_far = []
    until(lambda: len(so_far) >= count, lambda: so_far.extend(received(server)))
    return so_far


def deaf_phone(server, seat):
    """It sits down, and then reads nothing."""
    connection = socket.create_connection((LOOPBACK, server.port), timeout=30)
    headers = UPGRADE | {"Host": server.site, "Origin": f"http://{server.site}"}
    lines = [f"GET {path(server, seat)}/socket HTTP/1.1", *(f"{name}: {value}" for name, value in headers.items())]
    connection.sendall("\r\n".join([*lines, "", ""]).encode())
    assert heard(server, 1) == [(seat, True)]
    return connection


def test_each_seat_has_its_own_long_token(server):
    assert path(server, 0) != path(server, 1)
    assert re.fullmatch("/[a-z2-9]{26}", path(server))
    assert get(server, path(server)).status == 200


@pytest.mark.parametrize("target", ["/", "/x", "{token}a", "{token}/", "/%C3%B1", "/%ff", "/x/socket", "/files/"])
def test_a_wrong_token_is_not_found(server, target):
    assert get(server, target.format(token=path(server))).status == 404


def test_a_wrong_token_gets_no_socket(server, connect):
    with pytest.raises(aiohttp.WSServerHandshakeError, match="404"):
        connect(url(server, 0)[:-1])


@pytest.mark.parametrize("name", ["index.html", "..%2Ftext%2Fen%2Fgame.toml", "../pyproject.toml", "7H.svg"])
def test_only_the_listed_files_are_served(server, name):
    assert get(server, f"/files/{name}").status == 404


@pytest.mark.parametrize(
    "headers",
    [
        {},
        {"Origin": "null"},
        {"Origin": "http://other.example"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "http://other.example", "Host": "other.example"},
    ],
)
def test_a_socket_is_only_for_the_table_s_own_page(server, headers):
    assert get(server, f"{path(server)}/socket", **UPGRADE, **headers).status == 403
    assert received(server) == []


@pytest.mark.parametrize("is_shared", [False, True])
def test_a_page_may_load_nothing_from_elsewhere_and_is_not_kept(server, is_shared):
    page = get(server, f"/{server.shared_token}" if is_shared else path(server))
    policy = page.getheader("Content-Security-Policy")
    assert policy.startswith("default-src 'none'")
    assert set(re.findall(r"(?<= )[^ ;]+(?=;|$| ws)", policy)) == {"'none'", "'self'", f"ws://{server.site}"}
    assert (page.getheader("Referrer-Policy"), page.getheader("Cache-Control")) == ("no-referrer", "no-store")
    links = re.findall(r'(?:href|src)="([^"]*)"', page.body.decode())
    assert links and all(link.startswith("/files/") and get(server, link).status == 200 for link in links)


def test_a_phone_is_sent_only_its_own_view_and_speaks_only_for_its_own_seat(server, connect):
    phones = [connect(url(server, seat)) for seat in (0, 1)]
    for seat in (0, 1):
        show(server, seat, seat_shown=seat)
    phones[1].say(json.dumps({"revision": 3, "seat": 0, "source": "hand:0:0", "card": "7H"}))
    assert heard(server, 3) == [(0, True), (1, True), (1, Gesture(3, "hand:0:0", "7H"))]
    until(lambda: all(phone.views for phone in phones))
    assert [phone.views for phone in phones] == [[{"seat_shown": 0}], [{"seat_shown": 1}]]


def test_the_newest_connection_takes_the_seat_and_is_sent_the_latest_view(server, connect):
    old = connect(url(server, 0))
    for revision in range(3):
        show(server, 0, revision=revision)
    new = connect(url(server, 0))
    until(lambda: old.close_code and new.views)
    assert (old.close_code, new.views) == (REPLACED, [{"revision": 2}])
    assert received(server) == [(0, True)]


def test_a_revoked_token_turns_the_old_phone_away_with_all_that_it_said(server, connect):
    old = path(server)
    phone = connect(url(server, 0))
    phone.say('{"revision": 1}')
    server.revoke(server.tokens[0])
    until(lambda: phone.close_code)
    assert (phone.close_code, get(server, old).status, received(server)) == (REVOKED, 404, [])


@pytest.mark.parametrize(
    "text",
    [
        "",
        "[]",
        "{}",
        '{"revision": NaN}',
        '{"revision": 1, "source": 3}',
        '{"revision": 1, "source": "a", "card": "ZZ"}',
    ],
)
def test_nonsense_ends_the_connection_and_the_seat_is_kept(server, connect, text):
    phone = connect(url(server, 0))
    phone.say(text)
    assert heard(server, 2) == [(0, True), (0, False)]
    until(lambda: phone.close_code)
    assert phone.close_code == REFUSED
    connect(url(server, 0))
    assert heard(server, 1) == [(0, True)]


def test_what_is_not_http_gets_400_and_writes_nothing_to_the_terminal(server, capfd):
    with socket.create_connection((LOOPBACK, server.port), timeout=30) as connection:
        connection.sendall(b"buenas tardes\r\n\r\n")
        assert b" 400 " in connection.recv(100)
    assert get(server, path(server)).status == 200
    assert capfd.readouterr() == ("", "")


def test_a_long_message_ends_the_connection(server, connect):
    connect(url(server, 0)).say('{"revision": 1}'.ljust(limits.LONGEST_MESSAGE + 1))
    assert heard(server, 2) == [(0, True), (0, False)]


def test_too_many_messages_end_the_connection(server, connect, monkeypatch):
    monkeypatch.setattr(limits, "MESSAGES", (5, 0))
    phone = connect(url(server, 0))
    for _ in range(6):
        phone.say('{"revision": 1}')
    assert heard(server, 7) == [(0, True), *[(0, Gesture(1))] * 5, (0, False)]


def test_too_many_requests_are_turned_away(server, monkeypatch):
    monkeypatch.setattr(limits, "REQUESTS", (3, 0))
    assert [get(server, "/x").status for _ in range(4)] == [404, 404, 404, 429]


def test_a_rate_limiter_recovers_with_time(monkeypatch):
    now = [0.0]
    monkeypatch.setattr(limits, "monotonic", lambda: now[0])
    limiter = limits.RateLimiter(2, 10)
    assert [limiter.spend() for _ in range(3)] == [True, True, False]
    now[0] = 60
    assert [limiter.spend() for _ in range(3)] == [True, True, False]


def test_idle_connections_make_way_and_seated_phones_stay(server, connect, monkeypatch):
    monkeypatch.setattr(limits, "MOST_CONNECTIONS", 4)
    seated = connect(url(server, 0))
    with ExitStack() as stack:
        idle = [stack.enter_context(closing(HTTPConnection(server.site, timeout=30))) for _ in range(3)]
        for connection in idle:
            connection.request("HEAD", "/")
            connection.getresponse().read()
        late = connect(url(server, 1))
        with suppress(ConnectionResetError):
            assert idle[0].sock.recv(1) == b""
    for seat in (0, 1):
        show(server, seat, seat_shown=seat)
    until(lambda: seated.views and late.views)


def test_a_phone_that_reads_nothing_holds_up_nobody(server, connect):
    with deaf_phone(server, 0):
        other = connect(url(server, 1))
        for revision in range(60):  # Far more than the system's buffers hold.
            show(server, 0, revision=revision, ballast="x" * 500_000)
            show(server, 1, revision=revision)
            until(lambda revision=revision: other.view.get("revision") == revision)
        server.close()
        until(lambda: "phones" not in (thread.name for thread in threading.enumerate()))


def test_a_phone_that_falls_silent_is_found_to_have_dropped(server, monkeypatch):
    monkeypatch.setattr("scenes.phones.channel.HEARTBEAT", 0.1)
    with deaf_phone(server, 0):
        assert heard(server, 1) == [(0, False)]


def test_closing_tells_the_phones_and_frees_the_port(server, connect):
    phone = connect(url(server, 0))
    server.close()
    until(lambda: phone.close_code)
    assert phone.close_code == LEFT
    listen(server.site).close()


@pytest.mark.parametrize(
    ("header", "language"),
    [
        ("es-MX,es;q=0.9,en;q=0.8", "es"),
        ("fr-FR, es;q=0.4, EN-gb;q=0.7", "en"),
        ("es;q=0,est", "table's"),
        ("", "table's"),
        (";;q=,1.2.3", "table's"),
    ],
)
def test_a_phone_gets_the_language_that_it_likes_best(header, language):
    assert preferred_language(header, "table's") == language


def test_both_pages_come_in_the_phone_s_language_or_else_the_table_s(server):
    server.language = "es"
    for target in (path(server), f"/{server.shared_token}"):
        pages = [get(server, target, **{"Accept-Language": liked}).body.decode() for liked in ("en-US", "fr")]
        assert [re.search('<html lang="(..)"', page)[1] for page in pages] == ["en", "es"]


@pytest.mark.parametrize("route", ["poll", "send", "chairs", "claim"])
def test_plain_requests_have_the_socket_s_guards(server, route):
    tokens = [server.tokens[0], server.shared_token]
    own, other = tokens if route in ("poll", "send") else reversed(tokens)
    target = f"{server.address(own)}/{route}"
    assert post(f"{server.address(other)}/{route}", {})[0] == 404
    assert post(f"{server.address(own[:-1])}/{route}", {})[0] == 404
    assert post(target, {}, Origin="http://other.example")[0] == 403
    assert post(target, {}, Origin="http://other.example", Host="other.example")[0] == 403
    with closing(HTTPConnection(server.site, timeout=30)) as connection:
        connection.request("POST", f"/{own}/{route}", "{}")
        assert connection.getresponse().status == 403
    if route != "poll":
        assert post(target, {"name": "x" * limits.LONGEST_MESSAGE})[0] == 413
        assert post(target, [])[0] == 400
    assert server.receive() is None


def test_the_shared_token_opens_no_socket(server, connect):
    with pytest.raises(aiohttp.WSServerHandshakeError, match="404"):
        connect(server.address(server.shared_token))


def test_polls_and_posts_are_limited_as_a_socket_s_messages_are(server, monkeypatch):
    monkeypatch.setattr(limits, "MESSAGES", (2, 0))
    address = server.address(server.invite())
    assert [post(f"{address}/poll?tab=a")[0] for _ in range(3)] == [200, 200, 429]
    assert [post(f"{address}/send?tab=a", {"revision": 1})[0] for _ in range(3)] == [204, 204, 429]


def test_a_poll_that_makes_no_sense_is_told_why(server):
    status, words = post(f"{url(server)}/poll?shown=soon")
    assert (status, words) == (400, "Expected `int`, got `str` - at `$.shown`")


def test_a_request_is_passed_on_once_and_its_answer_is_repeated_by_either_way(server, connect):
    phone = connect(url(server), "tab=a")
    for _ in range(2):
        phone.say('{"revision": 7, "number": 1}')
    until(server.receive)
    requests = []
    until(lambda: requests, lambda: requests.extend(iter(server.receive, None)))
    ((token, request),) = requests
    server.send(token, None, [(request, "No")])
    until(lambda: phone.answers)
    count = len(phone.answers)
    phone.say('{"revision": 7, "number": 1}')
    until(lambda: len(phone.answers) > count)
    assert post(f"{url(server)}/poll?tab=a")[1] == {"serial": 0, "number": 1, "answer": "No"}
    assert post(f"{url(server)}/poll?tab=a&answered=1")[1] == {"serial": 0}
    for number in (1, 3, 2, 3):
        post(f"{url(server)}/send?tab=a", {"revision": number, "number": number})
    assert (set(phone.answers), received(server)) == ({"No"}, [(0, Gesture(3))])


def test_an_old_tab_is_turned_away_and_sent_nothing(server, connect):
    show(server, 0, revision=1)
    connect(url(server), "tab=a").close()
    in_use = connect(url(server), "tab=b")
    for query in ("tab=a", "tab=c&was=a"):
        old = connect(url(server), query)
        until(lambda old=old: old.close_code)
        assert (old.close_code, old.views) == (REPLACED, [])
        assert post(f"{url(server)}/poll?{query}")[1] == {"close": REPLACED}
        assert post(f"{url(server)}/send?{query}", {"revision": 1})[0] == 409
    assert in_use.close_code is None and all(isinstance(what, bool) for _, what in received(server))
    assert post(f"{url(server)}/poll?tab=d&was=b")[1] == {"serial": 1, "view": {"revision": 1}}


def test_a_phone_that_stops_polling_is_found_to_have_dropped(server, monkeypatch):
    monkeypatch.setattr("scenes.phones.channel.HEARTBEAT", 0.1)
    post(f"{url(server)}/poll?tab=a")
    assert heard(server, 2) == [(0, True), (0, False)]


def test_closing_tells_a_phone_that_polls(server, monkeypatch):
    monkeypatch.setattr("scenes.phones.channel.HEARTBEAT", 120)
    with ThreadPoolExecutor() as pool:
        poll = pool.submit(post, f"{url(server)}/poll?tab=a&is_following=true")
        heard(server, 1)
        server.close()
        assert poll.result() == (200, {"close": LEFT})


def test_the_server_does_not_use_the_system_s_default_loop(monkeypatch):
    monkeypatch.setattr(asyncio.events, "new_event_loop", lambda: pytest.fail("it asked for the default loop"))
    monkeypatch.setattr(asyncio, "new_event_loop", asyncio.events.new_event_loop)
    loops = []
    monkeypatch.setattr(files, "named", lambda _: loops.append(asyncio.get_running_loop()))
    with closing(Server(listen(LOOPBACK), lambda: None)) as server:
        get(server, "/files/any")
    assert isinstance(loops[0], asyncio.SelectorEventLoop)


def test_accepts_that_fail_now_and_then_are_logged_once_and_stop_nothing():
    listener = FailingListener()
    with closing(Server(listener, lambda: None)) as server:
        for _ in range(3):
            count = limits.MOST_FAILED_ACCEPTS - 1
            listener.errors = (ConnectionResetError(errno.ECONNRESET, "The phone slept") for _ in range(count))
            assert get(server, f"/{server.shared_token}").status == 200
    assert server.failure is None
    assert (home() / "sobremesa.log").read_text(encoding="utf-8").count("The phone slept") == 1


def test_a_listener_that_accepts_nobody_stops_the_server_which_tells_the_phones_and_the_table(connect):
    listener = FailingListener()
    woken = threading.Event()
    with closing(Server(listener, woken.set)) as server:
        token = server.invite()
        phone = connect(server.address(token))
        until(server.receive)
        woken.clear()
        listener.errors = iter(lambda: OSError(errno.ENETDOWN, "Network is down"), None)
        with socket.create_connection((LOOPBACK, server.port)):
            until(lambda: server.failure and phone.close_code and woken.is_set())
        assert (server.failure.errno, phone.close_code) == (errno.ENETDOWN, LEFT)
        # The game's thread may be in the middle of a frame.
        server.send(token, {})
        server.revoke(token)


def test_an_error_in_one_request_is_logged_without_its_token(server, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(files, "page", lambda _: 1 / 0)
        assert get(server, path(server)).status == 500
    assert get(server, path(server)).status == 200
    logged = (home() / "sobremesa.log").read_text(encoding="utf-8")
    assert "ZeroDivisionError" in logged
    assert server.tokens[0] not in logged


def test_a_malformed_request_is_not_logged(server):
    with socket.create_connection((LOOPBACK, server.port), timeout=30) as connection:
        connection.sendall(b"GET / HTTP/1.1\r\nno colon\r\n\r\n")
        assert b" 400 " in connection.recv(100)
    assert not (home() / "sobremesa.log").exists()
