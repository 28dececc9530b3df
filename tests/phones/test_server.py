"""The server alone, with no table behind it."""

import json
import logging
import re
import socket
import threading
from contextlib import ExitStack, closing, suppress
from http.client import HTTPConnection

import aiohttp
import pytest

from scenes.phones import limits
from scenes.phones.addresses import listen
from scenes.phones.connection import LEFT, REFUSED, REPLACED, REVOKED
from scenes.phones.gestures import Gesture
from scenes.phones.server import Server
from tools.phones.table import LOOPBACK, until

UPGRADE = {
    "Connection": "Upgrade",
    "Upgrade": "websocket",
    "Sec-WebSocket-Version": "13",
    "Sec-WebSocket-Key": "c29icmVtZXNhIHRlc3RzIQ==",
}


@pytest.fixture
def server():
    with closing(Server(listen(LOOPBACK), lambda: None)) as server:
        for seat in (0, 1):
            server.invite(seat)
        yield server


def path(server, seat=0):
    return server.address(seat).removeprefix(f"http://{server.site}")


def get(server, target, **headers):
    with closing(HTTPConnection(server.site, timeout=30)) as connection:
        connection.request("GET", target, headers=headers)
        response = connection.getresponse()
        response.body = response.read()
        return response


def heard(server, count):
    so_far = []
    until(lambda: len(so_far) >= count, lambda: so_far.extend(server.receive()))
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
        connect(server.address(0)[:-1])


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
    assert server.receive() == []


def test_the_page_may_load_nothing_from_elsewhere_and_is_not_kept(server):
    page = get(server, path(server))
    policy = page.getheader("Content-Security-Policy")
    assert policy.startswith("default-src 'none'")
    assert set(re.findall(r"(?<= )[^ ;]+(?=;|$| ws)", policy)) == {"'none'", "'self'", f"ws://{server.site}"}
    assert (page.getheader("Referrer-Policy"), page.getheader("Cache-Control")) == ("no-referrer", "no-store")
    links = re.findall(r'(?:href|src)="([^"]*)"', page.body.decode())
    assert links and all(link.startswith("/files/") and get(server, link).status == 200 for link in links)


def test_a_phone_is_sent_only_its_own_view_and_speaks_only_for_its_own_seat(server, connect):
    phones = [connect(server.address(seat)) for seat in (0, 1)]
    for seat in (0, 1):
        server.send(seat, view={"for": seat})
    phones[1].say(json.dumps({"revision": 3, "seat": 0, "source": "hand:0:0", "card": "7H"}))
    assert heard(server, 3) == [(0, True), (1, True), (1, Gesture(3, "hand:0:0", "7H"))]
    until(lambda: all(phone.views for phone in phones))
    assert [phone.views for phone in phones] == [[{"for": 0}], [{"for": 1}]]


def test_the_newest_connection_takes_the_seat_and_is_sent_the_latest_view(server, connect):
    old = connect(server.address(0))
    for revision in range(3):
        server.send(0, view={"revision": revision})
    new = connect(server.address(0))
    until(lambda: old.close_code and new.views)
    assert (old.close_code, new.views) == (REPLACED, [{"revision": 2}])
    assert server.receive() == [(0, True), (0, True)]


def test_a_new_token_turns_the_old_phone_away_with_all_that_it_said(server, connect):
    old = path(server)
    phone = connect(server.address(0))
    phone.say('{"revision": 1}')
    server.invite(0)
    until(lambda: phone.close_code)
    assert (phone.close_code, get(server, old).status, server.receive()) == (REVOKED, 404, [])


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
    phone = connect(server.address(0))
    phone.say(text)
    assert heard(server, 2) == [(0, True), (0, False)]
    until(lambda: phone.close_code)
    assert phone.close_code == REFUSED
    connect(server.address(0))
    assert heard(server, 1) == [(0, True)]


def test_what_is_not_http_gets_400_and_writes_nothing_to_the_terminal(server, capfd, monkeypatch):
    monkeypatch.setattr(logging.root, "handlers", [])  # As in the game, and not under pytest.
    with socket.create_connection((LOOPBACK, server.port), timeout=30) as connection:
        connection.sendall(b"buenas tardes\r\n\r\n")
        assert b" 400 " in connection.recv(100)
    assert get(server, path(server)).status == 200
    assert capfd.readouterr() == ("", "")


def test_a_long_message_ends_the_connection(server, connect):
    connect(server.address(0)).say('{"revision": 1}'.ljust(limits.LONGEST_MESSAGE + 1))
    assert heard(server, 2) == [(0, True), (0, False)]


def test_too_many_messages_end_the_connection(server, connect, monkeypatch):
    monkeypatch.setattr(limits, "MESSAGES", (5, 0))
    phone = connect(server.address(0))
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
    seated = connect(server.address(0))
    with ExitStack() as stack:
        idle = [stack.enter_context(closing(HTTPConnection(server.site, timeout=30))) for _ in range(3)]
        for connection in idle:
            connection.request("HEAD", "/")
            connection.getresponse().read()
        late = connect(server.address(1))
        with suppress(ConnectionResetError):
            assert idle[0].sock.recv(1) == b""
    for seat in (0, 1):
        server.send(seat, view={"for": seat})
    until(lambda: seated.views and late.views)


def test_a_phone_that_reads_nothing_holds_up_nobody(server, connect):
    with deaf_phone(server, 0):
        other = connect(server.address(1))
        for revision in range(60):  # Far more than the system's buffers hold.
            server.send(0, view={"revision": revision, "ballast": "x" * 500_000})
            server.send(1, view={"revision": revision})
            until(lambda revision=revision: other.view.get("revision") == revision)
        server.close()
        until(lambda: "phones" not in (thread.name for thread in threading.enumerate()))


def test_a_phone_that_falls_silent_is_found_to_have_dropped(server, monkeypatch):
    monkeypatch.setattr("scenes.phones.connection.HEARTBEAT", 0.1)
    with deaf_phone(server, 0):
        assert heard(server, 1) == [(0, False)]


def test_closing_tells_the_phones_and_frees_the_port(server, connect):
    phone = connect(server.address(0))
    server.close()
    until(lambda: phone.close_code)
    assert phone.close_code == LEFT
    listen(server.site).close()
