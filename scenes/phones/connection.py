"""One phone's WebSocket. It lives in the server's thread."""

import asyncio
import json
from contextlib import suppress

from aiohttp import WSMsgType, web
from msgspec import to_builtins

from game.core.errors import BadInput
from scenes.phones import channel, limits
from scenes.phones.channel import CLOSE_TIMEOUT, REFUSED, Channel, Connection, Progress


class SocketConnection(Connection):
    """Carries a channel's messages both ways for as long as the socket stays open."""

    is_poll = False

    def __init__(self, request: web.Request, progress: Progress) -> None:
        super().__init__(request, progress)
        self.socket = web.WebSocketResponse(
            heartbeat=channel.HEARTBEAT,
            max_msg_size=limits.LONGEST_MESSAGE,
            compress=False,
            timeout=CLOSE_TIMEOUT,
            autoping=False,
        )
        self._closing: asyncio.Task[None] | None = None

    def close(self, code: int) -> None:
        if not self._closing:
            super().close(code)
            self._closing = asyncio.create_task(self._disconnect(code))

    async def serve(self, channel: Channel, tab: str) -> None:
        """Exchange messages until the phone drops, sends too many, or sends anything but a gesture."""
        limiter = limits.RateLimiter(*limits.MESSAGES)
        sending = asyncio.create_task(self._send(channel))
        try:
            async for message in self.socket:
                if not limiter.spend():
                    break
                if message.type == WSMsgType.TEXT:
                    channel.take(tab, message.data)
                elif message.type == WSMsgType.PING:
                    await self.socket.pong(message.data)
                elif message.type != WSMsgType.PONG:
                    break
        except (BadInput, ConnectionError):
            pass
        finally:
            sending.cancel()
        self.close(REFUSED)
        assert self._closing
        await self._closing

    async def _disconnect(self, code: int) -> None:
        transport = self.protocol.transport
        if self.socket.prepared and not self.socket.closed:
            with suppress(TimeoutError):
                await asyncio.wait_for(self.socket.close(code=code), CLOSE_TIMEOUT)
        if transport and transport.get_write_buffer_size():
            transport.abort()  # Or it would wait for good on a phone that reads nothing.

    async def _send(self, channel: Channel) -> None:
        with suppress(ConnectionError):
            while not (message := await channel.next_message(self)).close:
                await self.socket.send_str(json.dumps(to_builtins(message), separators=(",", ":")))
