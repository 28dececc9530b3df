"""The phones' web server. It runs in a thread of its own, and knows of tokens but nothing of seats or the game."""

import asyncio
import logging
import re
import secrets
import socket
import threading
from collections import deque
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from contextlib import suppress
from functools import lru_cache, partial
from ipaddress import ip_address
from typing import Any

from aiohttp import web
from aiohttp.typedefs import Handler
from msgspec import to_builtins

from game.core.decoding import convert, read_json
from game.core.errors import BadInput
from game.core.phrases import LANGUAGES
from scenes.phones import files, join_page, limits
from scenes.phones.addresses import site
from scenes.phones.channel import CLOSE_TIMEOUT, HEARTBEAT, LEFT, REVOKED, Channel, Connection, Progress, Request
from scenes.phones.connection import SocketConnection
from scenes.phones.error_log import NewErrors
from scenes.phones.join_page import Claim, Question, Visit
from scenes.phones.protocol import PhoneView

_LETTERS = "abcdefghijkmnpqrstuvwxyz23456789"
_TOKEN_LENGTH = 26
"""A token has 130 bits, in letters that can't be mistaken for each other when typed."""
_LANGUAGE = re.compile(r"([a-z]+)[a-z0-9-]*\s*(?:;\s*q=([01](?:\.\d*)?))?")

_log = logging.getLogger(__name__)

Received = tuple[str, Request | Question | bool]
"""A token, with a request from its phone, a question from the join page, or whether its phone is now there."""


def preferred_language(header: str, fallback: str) -> str:
    """Return the game's language that an `Accept-Language` header likes best, or the fallback if it names none."""
    liked = [(code, float(weight or 1)) for code, weight in _LANGUAGE.findall(header[:200].lower())]
    known = [(code, weight) for code, weight in liked if code in LANGUAGES and weight]
    return max(known, key=lambda pair: pair[1], default=(fallback, 0))[0]


def _new_token() -> str:
    return "".join(secrets.choice(_LETTERS) for _ in range(_TOKEN_LENGTH))


def _is_token(given: str, token: str) -> bool:
    return secrets.compare_digest(given.encode(errors="replace"), token.encode())


class Server:
    """Serves the phones. Its public methods are for the game's thread, and none but `close` waits for anything."""

    def __init__(self, listener: socket.socket, wake: Callable[[], None], language: str = "en") -> None:
        """Start serving. `wake` is called, from the server's thread, whenever there is something to `receive`."""
        self.site = site(listener)
        self.language = language
        """A phone gets this language if it asks for none that the game has."""
        self.shared_token = _new_token()
        """This one opens the join page, and no seat."""
        self.failure: Exception | None = None
        """This is why the server has stopped, if it has without being told to."""
        self._failed_accepts = 0
        self._listener_error: OSError | None = None
        self._listener = listener
        self._wake = wake
        host, self.port, *_ = listener.getsockname()
        self._sites = {self.site, f"localhost:{self.port}"} if ip_address(host).is_loopback else {self.site}
        self._channels: dict[str, Channel] = {}
        self._received: deque[Received] = deque()
        self._limiter_for = lru_cache(maxsize=256)(lambda address: limits.RateLimiter(*limits.REQUESTS))
        # Windows' default loop closes its listener after one failed accept.
        self._loop = asyncio.SelectorEventLoop()
        self._stopping = asyncio.Event()
        self._thread = threading.Thread(target=self._run, name="phones", daemon=True)
        self._thread.start()

    def address(self, token: str) -> str:
        return f"http://{self.site}/{token}"

    def invite(self) -> str:
        """Return a new token for one phone."""
        token = _new_token()
        self._channels[token] = Channel(partial(self._queue, token))
        return token

    def revoke(self, token: str) -> None:
        if channel := self._channels.pop(token, None):
            self._call_soon(lambda: self._loop.create_task(channel.close(REVOKED)))

    def knows(self, token: str) -> bool:
        """Say whether a phone could play with this token."""
        return self._channel(token) is not None

    def is_polling(self, token: str) -> bool:
        """Say whether a token's phone has had to do without a WebSocket."""
        return self._channels[token].is_polling

    def send(self, token: str, page: PhoneView | None, answers: Sequence[tuple[Request, str]] = ()) -> None:
        """Send a page and answers. A phone that is away gets them later."""
        self._call_soon(partial(self._channels[token].post, page, list(answers)))

    def receive(self) -> Received | None:
        """Return the oldest thing that has come, unless its token has since been revoked."""
        while self._received:
            token, what = self._received.popleft()
            if token in self._channels or token == self.shared_token:
                return token, what
        return None

    def close(self) -> None:
        if self._thread.is_alive():
            self._call_soon(self._stopping.set)
            self._thread.join(4 * CLOSE_TIMEOUT)

    def _call_soon(self, action: Callable[[], object]) -> None:
        with suppress(RuntimeError):  # The loop has just closed, and `failure` is about to say why.
            self._loop.call_soon_threadsafe(action)

    def _run(self) -> None:
        self._loop.set_exception_handler(self._note_error)
        _log.addFilter(new_errors := NewErrors())
        try:
            with self._listener, asyncio.Runner(loop_factory=lambda: self._loop) as runner:
                runner.run(self._serve())
        except Exception as error:
            _log.exception("The server stopped")
            self.failure = error
            self._wake()
        finally:
            _log.removeFilter(new_errors)

    def _note_error(self, _: asyncio.AbstractEventLoop, details: dict[str, Any]) -> None:
        """Log an error that the loop has caught, and stop if the listener no longer accepts anyone."""
        error = details.get("exception")
        _log.error("The loop caught an error" if error else details["message"], exc_info=error)
        # The loop names the socket when it has only run out of files, and then it waits before it tries again.
        if isinstance(error, OSError) and "socket" not in details:
            self._failed_accepts += 1
            if self._failed_accepts >= limits.MOST_FAILED_ACCEPTS:
                self._listener_error = error
                self._stopping.set()

    async def _serve(self) -> None:
        app = web.Application(middlewares=[self._guard], client_max_size=limits.LONGEST_MESSAGE)
        app.on_response_prepare.append(self._add_headers)
        app.router.add_get("/files/{name}", self._file)
        app.router.add_get("/{token}/socket", self._socket)
        app.router.add_post("/{token}/poll", self._poll, name="poll")
        app.router.add_post("/{token}/send", self._post, name="send")
        app.router.add_post("/{token}/{question:chairs|claim}", self._ask)
        app.router.add_get("/{token:.*}", self._page)
        runner = web.AppRunner(
            app,
            access_log=None,
            logger=_log,
            shutdown_timeout=CLOSE_TIMEOUT / 5,
            lingering_time=0,
            auto_decompress=False,
        )
        await runner.setup()
        server = runner.server
        assert server

        def admit() -> web.RequestHandler:
            self._failed_accepts = 0
            # The oldest make way, so that connections left idle can't keep a phone out.
            seated = [each.connection.protocol for each in self._channels.copy().values() if each.connection]
            others = [c for c in server.connections if c.transport and c not in seated]
            for connection in others[: max(0, len(others) + len(seated) + 1 - limits.MOST_CONNECTIONS)]:
                if connection.transport:
                    connection.transport.abort()
            return server()

        listening = await self._loop.create_server(admit, sock=self._listener, backlog=limits.BACKLOG)
        await self._stopping.wait()
        if self._listener_error:
            listening.close()  # Or the loop would spin on it while the phones are told.
        await asyncio.gather(*(channel.close(LEFT) for channel in self._channels.copy().values()))
        listening.close()
        await runner.cleanup()
        if self._listener_error:
            raise self._listener_error

    @web.middleware
    async def _guard(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        if not self._limiter(request).spend():
            raise web.HTTPTooManyRequests
        own = f"http://{request.host}"
        if request.host not in self._sites or request.headers.get("Origin", own) != own:
            raise web.HTTPForbidden
        if request.method == "POST" and "Origin" not in request.headers:
            raise web.HTTPForbidden
        try:
            return await handler(request)
        except BadInput as error:
            raise web.HTTPBadRequest(text=str(error)) from None

    def _limiter(self, request: web.Request) -> limits.RateLimiter:
        """Return the limit that a request counts against. Polls and posts stand in for a socket's messages."""
        route = request.match_info.route.name
        if route in ("poll", "send") and (channel := self._channel(request.match_info["token"])):
            return channel.polls if route == "poll" else channel.posts
        return self._limiter_for(request.remote)

    async def _add_headers(self, request: web.Request, response: web.StreamResponse) -> None:
        response.headers.update(files.headers(request.host if request.host in self._sites else self.site))
        response.headers.setdefault("Cache-Control", "no-store")

    def _channel(self, given: str) -> Channel | None:
        channels = self._channels.copy()  # The game's thread may change them.
        return next((channels[token] for token in channels if _is_token(given, token)), None)

    def _caller(self, request: web.Request) -> tuple[Channel, Progress]:
        """Return the channel of a request's token, and what its page says of itself."""
        if (channel := self._channel(request.match_info["token"])) is None:
            raise web.HTTPNotFound
        return channel, convert({"tab": secrets.token_hex(16), **request.query}, Progress)

    def _language(self, request: web.Request) -> str:
        return preferred_language(request.headers.get("Accept-Language", ""), self.language)

    async def _page(self, request: web.Request) -> web.Response:
        """Serve the join page or a seat's page. A wrong token gets the latter, which then says so."""
        token = request.match_info["token"]
        if _is_token(token, self.shared_token):
            return web.Response(text=join_page.page(self._language(request)), content_type="text/html")
        status = 200 if self.knows(token) else 404
        return web.Response(text=files.page(self._language(request)), content_type="text/html", status=status)

    async def _file(self, request: web.Request) -> web.Response:
        if (file := files.named(request.match_info["name"])) is None:
            raise web.HTTPNotFound
        return web.Response(body=file.body, content_type=file.kind, headers={"Cache-Control": "max-age=600"})

    async def _socket(self, request: web.Request) -> web.StreamResponse:
        channel, progress = self._caller(request)
        if "Origin" not in request.headers:
            raise web.HTTPForbidden
        connection = SocketConnection(request, progress)
        await connection.socket.prepare(request)
        channel.attach(connection, progress.tab, progress.was)
        try:
            await connection.serve(channel, progress.tab)
        finally:
            channel.detach(connection)
        return connection.socket

    async def _poll(self, request: web.Request) -> web.Response:
        channel, progress = self._caller(request)
        connection = Connection(request, progress)
        channel.attach(connection, progress.tab, progress.was)
        try:
            return web.json_response(to_builtins(await channel.next_message(connection)))
        finally:
            channel.detach(connection)

    async def _post(self, request: web.Request) -> web.Response:
        """Take one request from a phone that polls. Its answer goes to a poll."""
        channel, progress = self._caller(request)
        channel.take(progress.tab, (await request.read()).decode(errors="replace"))
        return web.Response(status=204 if progress.tab == channel.tab else 409)

    async def _ask(self, request: web.Request) -> web.Response:
        """Put the join page's question to the game's thread, which decides one claim at a time."""
        if not _is_token(request.match_info["token"], self.shared_token):
            raise web.HTTPNotFound
        data = read_json(await request.read())
        asked = convert(data, Claim) if request.match_info["question"] == "claim" else convert(data, Visit)
        question = Question(asked, self._language(request), Future())
        if not self._queue(self.shared_token, question):
            raise web.HTTPServiceUnavailable
        try:
            reply = await asyncio.wait_for(asyncio.wrap_future(question.reply), HEARTBEAT)
        except TimeoutError:
            raise web.HTTPServiceUnavailable from None
        return web.json_response(to_builtins(reply))

    def _queue(self, token: str, what: Request | Question | bool) -> bool:
        """Keep something for the game's thread, and say whether there was room. A coming or going always has room."""
        if not isinstance(what, bool) and len(self._received) >= limits.MOST_WAITING_GESTURES:
            return False
        self._received.append((token, what))
        self._wake()
        return True
