"""A phone with no browser: just the page's WebSocket."""

import asyncio
import json
import threading
from collections.abc import Coroutine
from dataclasses import asdict
from functools import cache
from typing import Any, TypeVar

import aiohttp

from scenes.phones.gestures import Gesture

T = TypeVar("T")


@cache
def _loop() -> asyncio.AbstractEventLoop:
    loop = asyncio.new_event_loop()
    threading.Thread(target=loop.run_forever, daemon=True).start()
    return loop


def _run(job: Coroutine[Any, Any, T]) -> T:
    return asyncio.run_coroutine_threadsafe(job, _loop()).result(30)


class SocketPhone:
    """Connects as a phone's page does, and keeps every view and answer that it is sent."""

    def __init__(self, address: str, query: str = "") -> None:
        self.views: list[dict[str, Any]] = []
        self.answers: list[str] = []
        self.close_code: int | None = None
        """This is set once the connection has closed."""
        _run(self._connect(address, query))

    @property
    def view(self) -> dict[str, Any]:
        return self.views[-1] if self.views else {}

    def say(self, text: str) -> None:
        _run(self._socket.send_str(text))

    def make(self, gesture: Gesture) -> None:
        """Send a gesture for the position that it was last shown."""
        self.say(json.dumps(asdict(gesture) | {"revision": self.view["revision"]}))

    def close(self) -> None:
        _run(self._session.close())

    async def _connect(self, address: str, query: str) -> None:
        self._session = aiohttp.ClientSession()
        try:
            self._socket = await self._session.ws_connect(
                f"{address}/socket?{query}", origin=address.rpartition("/")[0]
            )
        except aiohttp.ClientError:
            await self._session.close()
            raise
        self._listening = asyncio.create_task(self._listen())

    async def _listen(self) -> None:
        while (message := await self._socket.receive()).type == aiohttp.WSMsgType.TEXT:
            parts = message.json()
            self.views += [parts["view"]] if "view" in parts else []
            self.answers += [parts["answer"]] if "answer" in parts else []
        self.close_code = (
            message.data if message.type == aiohttp.WSMsgType.CLOSE else aiohttp.WSCloseCode.ABNORMAL_CLOSURE
        )
