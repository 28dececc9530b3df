"""The phones' web server. It runs in a thread of its own, and knows of seats and tokens but nothing of the game."""

import asyncio
import logging
import secrets
import socket
import threading
from collections import deque
from collections.abc import Callable, Coroutine, Mapping
from functools import lru_cache
from ipaddress import ip_address
from typing import Any

from aiohttp import web
from aiohttp.typedefs import Handler

from scenes.phones import files, limits
from scenes.phones.addresses import site
from scenes.phones.connection import CLOSE_TIMEOUT, LEFT, REPLACED, REVOKED, PhoneConnection
from scenes.phones.gestures import Gesture

_LETTERS = "abcdefghijkmnpqrstuvwxyz23456789"
_TOKEN_LENGTH = 26
"""A token has 130 bits, in letters that can't be mistaken for each other when typed."""

# Whatever else is on the network may send nonsense, and that is no news for the player's terminal.
_LOG = logging.getLogger(__name__)
_LOG.addHandler(logging.NullHandler())


class Server:
    """Serves the phones. Its public methods are for the game's thread, and none but `close` waits for anything."""

    def __init__(self, listener: socket.socket, wake: Callable[[], None], language: str = "en") -> None:
        """Start serving. `wake` is called, from the server's thread, whenever there is something to `receive`."""
        self.site = site(listener)
        self.language = language
        self._listener = listener
        self._wake = wake
        host, self.port, *_ = listener.getsockname()
        self._sites = {self.site, f"localhost:{self.port}"} if ip_address(host).is_loopback else {self.site}
        self._tokens: dict[int, str] = {}
        self._received: deque[tuple[int, str, Gesture | bool]] = deque()
        self._phones: dict[str, PhoneConnection] = {}
        self._latest: dict[str, Mapping[str, Any]] = {}
        self._limiter_for = lru_cache(maxsize=256)(lambda address: limits.RateLimiter(*limits.REQUESTS))
        self._loop = asyncio.new_event_loop()
        self._stopping = asyncio.Event()
        self._thread = threading.Thread(target=self._run, name="phones", daemon=True)
        self._thread.start()

    def address(self, seat: int) -> str:
        return f"http://{self.site}/{self._tokens[seat]}"

    def invite(self, seat: int) -> None:
        """Give the seat a new token, in place of any that it had."""
        self.revoke(seat)
        self._tokens[seat] = "".join(secrets.choice(_LETTERS) for _ in range(_TOKEN_LENGTH))

    def revoke(self, seat: int) -> None:
        if token := self._tokens.pop(seat, None):
            self._start(self._forget(token))

    def send(self, seat: int, **parts: Any) -> None:
        """Send the parts as one message. The latest `view` is sent again whenever the seat's phone comes back."""
        self._loop.call_soon_threadsafe(self._post, self._tokens[seat], parts)

    def receive(self) -> list[tuple[int, Gesture | bool]]:
        """Return what each seat has sent since last time, in order: a gesture, or whether its phone is now there."""
        received = [self._received.popleft() for _ in range(len(self._received))]
        return [(seat, what) for seat, token, what in received if self._tokens.get(seat) == token]

    def close(self) -> None:
        if self._thread.is_alive():
            self._loop.call_soon_threadsafe(self._stopping.set)
            self._thread.join(4 * CLOSE_TIMEOUT)

    def _start(self, job: Coroutine[Any, Any, None]) -> None:
        asyncio.run_coroutine_threadsafe(job, self._loop)

    def _run(self) -> None:
        self._loop.set_exception_handler(lambda _, details: _LOG.error("%s", details))
        with self._listener, asyncio.Runner(loop_factory=lambda: self._loop) as runner:
            runner.run(self._serve())

    async def _serve(self) -> None:
        app = web.Application(middlewares=[self._guard], client_max_size=limits.LONGEST_MESSAGE)
        app.on_response_prepare.append(self._add_headers)
        app.router.add_get("/files/{name}", self._file)
        app.router.add_get("/{token}/socket", self._socket)
        app.router.add_get("/{token:.*}", self._page)
        runner = web.AppRunner(app, access_log=None, logger=_LOG, shutdown_timeout=CLOSE_TIMEOUT / 5, lingering_time=0)
        await runner.setup()
        server = runner.server
        assert server

        def admit() -> web.RequestHandler:
            # The oldest make way, so that connections left idle can't keep a phone out.
            seated = [phone.connection for phone in self._phones.values()]
            others = [c for c in server.connections if c.transport and c not in seated]
            for connection in others[: max(0, len(others) + len(seated) + 1 - limits.MOST_CONNECTIONS)]:
                if connection.transport:
                    connection.transport.abort()
            return server()

        listening = await self._loop.create_server(admit, sock=self._listener, backlog=limits.BACKLOG)
        await self._stopping.wait()
        listening.close()
        await asyncio.gather(*(phone.disconnect(LEFT) for phone in self._phones.values()))
        await runner.cleanup()

    @web.middleware
    async def _guard(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        if not self._limiter_for(request.remote).spend():
            raise web.HTTPTooManyRequests
        own = f"http://{request.host}"
        if request.host not in self._sites or request.headers.get("Origin", own) != own:
            raise web.HTTPForbidden
        return await handler(request)

    async def _add_headers(self, request: web.Request, response: web.StreamResponse) -> None:
        response.headers.update(files.headers(request.host if request.host in self._sites else self.site))
        response.headers.setdefault("Cache-Control", "no-store")

    def _seat(self, request: web.Request) -> int | None:
        given = request.match_info["token"].encode(errors="replace")
        tokens = self._tokens.copy()  # The game's thread may change them.
        return next((seat for seat in tokens if secrets.compare_digest(tokens[seat].encode(), given)), None)

    async def _page(self, request: web.Request) -> web.Response:
        """Serve the page. A wrong token gets the same page, which then says so."""
        status = 404 if self._seat(request) is None else 200
        return web.Response(text=files.page(self.language), content_type="text/html", status=status)

    async def _file(self, request: web.Request) -> web.Response:
        if (file := files.named(request.match_info["name"])) is None:
            raise web.HTTPNotFound
        return web.Response(body=file.body, content_type=file.kind, headers={"Cache-Control": "max-age=600"})

    async def _socket(self, request: web.Request) -> web.StreamResponse:
        if (seat := self._seat(request)) is None:
            raise web.HTTPNotFound
        if "Origin" not in request.headers:
            raise web.HTTPForbidden
        token = request.match_info["token"]
        phone = PhoneConnection(request)
        await phone.socket.prepare(request)
        # The newest wins: a phone that has slept is back before its old connection is known to be dead.
        if old := self._phones.get(token):
            self._start(old.disconnect(REPLACED))
        self._phones[token] = phone
        if token in self._latest:
            phone.post(self._latest[token])
        self._queue(seat, token, True)
        try:
            async for gesture in phone.gestures():
                if self._phones.get(token) is phone and len(self._received) < limits.MOST_WAITING_GESTURES:
                    self._queue(seat, token, gesture)
        finally:
            if self._phones.get(token) is phone:
                del self._phones[token]
                self._queue(seat, token, False)
        return phone.socket

    def _queue(self, seat: int, token: str, what: Gesture | bool) -> None:
        self._received.append((seat, token, what))
        self._wake()

    def _post(self, token: str, parts: Mapping[str, Any]) -> None:
        if "view" in parts:
            self._latest[token] = {"view": parts["view"]}
        if phone := self._phones.get(token):
            phone.post(parts)

    async def _forget(self, token: str) -> None:
        self._latest.pop(token, None)
        if phone := self._phones.pop(token, None):
            await phone.disconnect(REVOKED)
