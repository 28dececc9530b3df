import socket
from contextlib import ExitStack, closing

import ifaddr
import psutil
import pytest

from scenes.engine.stack import Stack
from tests.scenes.conftest import driver, remembered_drawings, words  # noqa: F401
from tests.support import require
from tools.phones.browser import chromium
from tools.phones.socket_phone import SocketPhone
from tools.phones.table import LOOPBACK


@pytest.fixture(autouse=True)
def adapters(monkeypatch):
    """The computer's network adapters, which are none until a test adds some. No test reads the real ones."""
    found = []
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: found)
    monkeypatch.setattr(psutil, "net_if_stats", dict)
    return found


@pytest.fixture(autouse=True)
def unwatched_screen(request, monkeypatch):
    """The window draws only in a test that reads its words. The tours draw every screen of a table with phones."""
    if "words" not in request.fixturenames:
        monkeypatch.setattr(Stack, "draw", lambda stack, canvas: None)


@pytest.fixture(scope="module")
def browser():
    require("chromium")
    with chromium() as browser:
        yield browser


@pytest.fixture
def connect():
    """Call it with a seat's address for a phone, which is put away after the test."""
    with ExitStack() as phones:
        yield lambda address, query="": phones.enter_context(closing(SocketPhone(address, query)))


@pytest.fixture
def busy_address():
    with socket.create_server((LOOPBACK, 0)) as other:
        yield f"{LOOPBACK}:{other.getsockname()[1]}"
