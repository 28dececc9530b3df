"""All that passes between the table and one token's phone, whichever way it travels. It lives in the server's thread.

A channel keeps the latest page and the latest answers. A phone says which of them it has, and is sent the rest, so
losing a message does no harm. Its requests are numbered, so neither does doubling one.
"""

import asyncio
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import Annotated, NamedTuple

from aiohttp import web
from msgspec import Meta

from game.core.decoding import between, convert, read_json
from scenes.phones import limits
from scenes.phones.gestures import Gesture, read_gesture
from scenes.phones.protocol import Message, PhoneView

HEARTBEAT = 4.0
"""A phone that is silent for this many seconds is pinged, or has dropped. The table speaks twice as often."""
CLOSE_TIMEOUT = 0.25
"""A phone is given this many seconds to receive the reason why its connection is closed."""

# Close codes. line.js knows those from 4000, after which a page does not dial again.
SUPERSEDED = 1000
REFUSED = 1008
REPLACED = 4000
REVOKED = 4001
LEFT = 4002

_Count = Annotated[int, between(0, 2**53)]
_TabId = Annotated[str, Meta(pattern="^[0-9a-f]{0,32}$", description="up to 32 hexadecimal digits")]


@dataclass(frozen=True)
class Progress:
    """What a page says of itself whenever it connects."""

    tab: _TabId = ""
    """A page draws a new id each time that it is opened, or told to play here."""
    was: _TabId = ""
    """This is the earlier id of a page that the browser has loaded again without being asked to."""
    shown: _Count = 0
    """This is the serial number of the page that it has."""
    answered: _Count = 0
    """This is the number of its last request that needs no more answer."""
    is_following: bool = False
    """Whether this poll follows one that worked. Any other connection is spoken to at once, to show that it works."""


@dataclass(frozen=True)
class _Numbered:
    number: _Count = 0


class Request(NamedTuple):
    """A gesture, and what identifies it among those of its token."""

    tab: str
    number: int
    gesture: Gesture


class Connection:
    """One wait for the table's messages. By itself it is a long poll, which takes a single message."""

    is_poll = True

    def __init__(self, request: web.Request, progress: Progress) -> None:
        self.protocol = request.protocol
        self.shown = progress.shown
        self.answered = progress.answered
        self.is_greeted = progress.is_following
        self.close_code: int | None = None
        self.has_news = asyncio.Event()

    def close(self, code: int) -> None:
        self.close_code = code
        self.has_news.set()


class Channel:
    """Lets one tab at a time speak for a token, and passes on each of its requests at most once."""

    def __init__(self, deliver: Callable[[Request | bool], bool]) -> None:
        """`deliver` takes a request, or whether the phone is there, and says whether there was room for it."""
        self._deliver = deliver
        self.tab = ""
        self.connection: Connection | None = None
        self.is_present = False
        self.is_polling = False
        self.polls = limits.RateLimiter(*limits.MESSAGES)
        self.posts = limits.RateLimiter(*limits.MESSAGES)
        self._former_tabs: deque[str] = deque(maxlen=limits.REMEMBERED)
        self._page: PhoneView | None = None
        self._serial = 0
        self._last_number = 0
        self._answers: deque[tuple[int, str]] = deque(maxlen=limits.REMEMBERED)
        self._drop: asyncio.TimerHandle | None = None
        self._close_code: int | None = None
        self._has_left = asyncio.Event()

    def attach(self, connection: Connection, tab: str, was: str) -> None:
        """Make this the channel's one connection, or close it if its tab has lost the seat to a newer one."""
        is_new = tab != self.tab
        if self._close_code:
            connection.close(self._close_code)
            self._has_left.set()
            return
        if is_new and self.tab and (tab in self._former_tabs or was not in ("", self.tab)):
            connection.close(REPLACED)
            return
        if self.connection:
            self.connection.close(REPLACED if is_new else SUPERSEDED)
        if is_new:
            self._former_tabs.append(self.tab)
            self.tab = tab
            self._last_number = 0
            self._answers.clear()
        if self._drop:
            self._drop.cancel()
        self.connection = connection
        self.is_polling = connection.is_poll
        self._set_presence(True)

    def detach(self, connection: Connection) -> None:
        """Note that a connection has ended. A phone that polls has dropped only if its next poll fails to come."""
        if self.connection is not connection:
            return
        self.connection = None
        if self._close_code:
            self._has_left.set()
        elif connection.is_poll:
            self._drop = asyncio.get_running_loop().call_later(HEARTBEAT, self._set_presence, False)
        else:
            self._set_presence(False)

    def take(self, tab: str, text: str) -> None:
        """Pass on the request in a message, or repeat its answer if it has come before. Raises `BadInput`."""
        gesture = read_gesture(text)
        number = convert(read_json(text.encode()), _Numbered).number or self._last_number + 1
        if tab != self.tab:
            return
        if number > self._last_number:
            if self._deliver(Request(tab, number, gesture)):
                self._last_number = number
        elif self.connection and number == self._last_number:
            self.connection.answered = min(self.connection.answered, number - 1)
            self.connection.has_news.set()

    def post(self, page: PhoneView | None, answers: list[tuple[Request, str]]) -> None:
        """Keep a page in place of the last, so that nothing piles up for a slow phone, and add answers."""
        if page is not None:
            self._page = page
            self._serial += 1
        self._answers.extend((request.number, words) for request, words in answers if request.tab == self.tab)
        if self.connection:
            self.connection.has_news.set()

    async def next_message(self, connection: Connection) -> Message:
        """Wait until there is something that a connection lacks, or until a heartbeat is due, and return that."""
        with suppress(TimeoutError):
            async with asyncio.timeout(HEARTBEAT / 2):
                while connection.is_greeted and not self._has_news_for(connection):
                    connection.has_news.clear()
                    await connection.has_news.wait()
        if connection.close_code:
            return Message(close=connection.close_code)
        connection.is_greeted = True
        message = Message(self._serial)
        if connection.shown < self._serial:
            message.view = self._page
            connection.shown = self._serial
        if answer := self._answer_for(connection):
            message.number, message.answer = answer
            connection.answered = answer[0]
        return message

    async def close(self, code: int) -> None:
        """Tell the phone why it has no seat any more. One that is between two polls is waited for briefly."""
        self._close_code = code
        if self.connection:
            self.connection.close(code)
        if self.is_present:
            with suppress(TimeoutError):
                await asyncio.wait_for(self._has_left.wait(), 1.5 * CLOSE_TIMEOUT)

    def _has_news_for(self, connection: Connection) -> bool:
        return bool(connection.close_code or connection.shown < self._serial or self._answer_for(connection))

    def _answer_for(self, connection: Connection) -> tuple[int, str] | None:
        return next((answer for answer in self._answers if answer[0] > connection.answered), None)

    def _set_presence(self, is_present: bool) -> None:
        if is_present != self.is_present:
            self.is_present = is_present
            self._deliver(is_present)
