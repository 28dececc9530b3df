"""One phone's WebSocket. It lives in the server's thread."""

import asyncio
import json
from collections.abc import AsyncIterator, Mapping
from contextlib import suppress
from typing import Any

from aiohttp import WSMsgType, web

from game.core.errors import BadInput
from scenes.phones import limits
from scenes.phones.gestures import Gesture, read_gesture

HEARTBEAT = 4.0
"""A phone is pinged this often, in seconds, and has dropped if it doesn't answer. A page left silent reconnects."""
CLOSE_TIMEOUT = 0.25
"""A phone is given this many seconds to receive the reason why its connection is closed."""

# Close codes, which line.js knows too.
REFUSED = 1008
REPLACED = 4000
REVOKED = 4001
LEFT = 4002


class PhoneConnection:
    """Reads one phone's gestures, and sends it the latest of each part of its page."""

    def __init__(self, request: web.Request) -> None:
        self.connection = request.protocol
        self.socket = web.WebSocketResponse(
            heartbeat=HEARTBEAT,
            max_msg_size=limits.LONGEST_MESSAGE,
            compress=False,
            timeout=CLOSE_TIMEOUT,
            autoping=False,
        )
        self._unsent: dict[str, Any] = {}
        self._has_news = asyncio.Event()

    def post(self, parts: Mapping[str, Any]) -> None:
        """Queue parts of a message. Each replaces any that is still unsent, so nothing piles up for a slow phone."""
        self._unsent.update(parts)
        self._has_news.set()

    async def gestures(self) -> AsyncIterator[Gesture]:
        """Yield the phone's gestures until it drops, sends too many, or sends anything else."""
        limiter = limits.RateLimiter(*limits.MESSAGES)
        sending = asyncio.create_task(self._send())
        try:
            async for message in self.socket:
                if not limiter.spend():
                    break
                if message.type == WSMsgType.TEXT:
                    yield read_gesture(message.data)
                elif message.type == WSMsgType.PING:
                    await self.socket.pong(message.data)
                elif message.type != WSMsgType.PONG:
                    break
        except (BadInput, ConnectionError):
            pass
        finally:
            sending.cancel()
        await self.disconnect(REFUSED)

    async def disconnect(self, code: int) -> None:
        transport = self.connection.transport
        if self.socket.prepared and not self.socket.closed:
            with suppress(TimeoutError):
                await asyncio.wait_for(self.socket.close(code=code), CLOSE_TIMEOUT)
        if transport and transport.get_write_buffer_size():
            transport.abort()  # Or it would wait for good on a phone that reads nothing.

    async def _send(self) -> None:
        with suppress(ConnectionError):
            while True:
                with suppress(TimeoutError):
                    async with asyncio.timeout(HEARTBEAT / 2):
                        await self._has_news.wait()
                self._has_news.clear()
                parts, self._unsent = self._unsent, {}
                await self.socket.send_str(json.dumps(parts, separators=(",", ":")))
