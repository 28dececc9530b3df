"""A phone's browser in the two engines other than Chromium: WebKitGTK and Firefox, as Linux distributions ship them.

Playwright works only its own builds of these, so each is spoken to in the WebDriver protocol that it has.
"""

import asyncio
import json
import os
import signal
import socket
import subprocess
import tempfile
from abc import ABC, abstractmethod
from base64 import b64decode
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager, suppress
from http.client import HTTPConnection
from pathlib import Path
from typing import Any

import aiohttp

from scenes.phones.gestures import Gesture
from tools.phones.browser import MIDDLE, SHOWS, Size, spot
from tools.phones.table import LOOPBACK, PATIENCE, until

Json = dict[str, Any]

_ISOLATE = ("unshare", "--map-root-user", "--net", "sh", "-c", 'PATH="$PATH:/sbin" ip link set lo up && exec "$@"', "-")


def on_loopback_only(command: Sequence[str]) -> list[str]:
    """Return a command that runs this one with no network but loopback, or this one itself if that can't be had."""
    with suppress(OSError, subprocess.CalledProcessError):
        subprocess.run([*_ISOLATE, "true"], check=True, capture_output=True)
        return [*_ISOLATE, *command]
    print("There is no network namespace to be had, so only the browser's preferences keep it off the network.")
    return list(command)


class OtherPhone(ABC):
    """Works the phones' page as `Phone` does in Chromium."""

    POINTER: str

    def __init__(self) -> None:
        with ExitStack() as self._stack:
            self._folder = Path(self._stack.enter_context(tempfile.TemporaryDirectory(ignore_cleanup_errors=True)))
            self._start()
            self._stack = self._stack.pop_all()

    def close(self) -> None:
        self._stack.close()

    @abstractmethod
    def _start(self) -> None:
        """Start the browser, and leave it to `_stack` to stop it."""

    @abstractmethod
    def _act(self, source: Json) -> None:
        """Perform the actions of one of WebDriver's input sources."""

    @abstractmethod
    def open(self, address: str) -> None:
        """Load a page."""

    @abstractmethod
    def evaluate(self, function: str, *arguments: object) -> Any:
        """Call a JavaScript function in the page, and return its result."""

    @abstractmethod
    def turn(self, size: Size) -> None:
        """Give the page this size."""

    @abstractmethod
    def photograph(self, path: Path) -> None:
        """Save what the page shows as a PNG file."""

    def shows(self, selector: str) -> bool:
        return bool(self.evaluate(SHOWS, selector))

    def text(self, selector: str) -> str:
        return str(self.evaluate("(selector) => document.querySelector(selector).textContent", selector))

    def tap(self, selector: str) -> None:
        self._touch([self._point(selector)])

    def drag(self, start: str, end: str) -> None:
        first = self._point(start)
        last = self._point(end)
        self._touch([first, ((first[0] + last[0]) / 2, (first[1] + last[1]) / 2), last])

    def type(self, text: str) -> None:
        keys = [{"type": kind, "value": letter} for letter in text for kind in ("keyDown", "keyUp")]
        self._act({"type": "key", "id": "keys", "actions": keys})

    def press(self, action: str) -> None:
        """Tap the button for an action: the one on the open sheet, if there is a sheet."""
        self.tap(f'{"dialog[open]" if self.shows("dialog[open]") else "main"} [data-action="{action}"]')

    def make(self, gesture: Gesture, is_dragged: bool = False) -> None:
        if not gesture.source:
            self.tap(".pass")
        elif is_dragged:
            self.drag(spot(gesture.source, gesture.card), spot(gesture.target))
        else:
            self.tap(spot(gesture.source, gesture.card))
            self.tap(spot(gesture.target))

    def _point(self, selector: str) -> tuple[float, float]:
        """Return the middle of an element, once it takes taps."""
        until(lambda: self.evaluate("() => !document.querySelector('.settling')"))
        x, y = self.evaluate(MIDDLE, selector)
        return x, y

    def _touch(self, points: Sequence[tuple[float, float]]) -> None:
        """Come down on the first point, slide through the others, and lift."""
        first, *rest = ({"type": "pointerMove", "x": round(x), "y": round(y), "duration": 0} for x, y in points)
        actions = [first, {"type": "pointerDown", "button": 0}, *rest, {"type": "pointerUp", "button": 0}]
        self._act({"type": "pointer", "id": "finger", "parameters": {"pointerType": self.POINTER}, "actions": actions})

    @contextmanager
    def _running(self, command: Sequence[str], **variables: str) -> Iterator[subprocess.Popen[str]]:
        """Run a program with a home folder of its own, and afterwards stop it and all that it has started."""
        kept = {name: os.environ[name] for name in ("PATH", "LANG") if name in os.environ}
        with subprocess.Popen(
            command,
            env=kept | {"HOME": str(self._folder)} | variables,
            stdout=subprocess.PIPE if command[0] == "Xvfb" else subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            text=True,
            start_new_session=True,
        ) as process:
            try:
                yield process
            finally:
                with suppress(ProcessLookupError):
                    os.killpg(process.pid, signal.SIGTERM)


class Firefox(OtherPhone):
    """Works a headless Firefox by touch, through WebDriver BiDi."""

    POINTER = "touch"

    def _start(self) -> None:
        # Firefox calls home. All but loopback goes to a proxy, which is a port of ours that never listens.
        proxy = self._stack.enter_context(socket.socket())
        proxy.bind((LOOPBACK, 0))
        preferences: Json = {
            "network.proxy.type": 1,
            "network.proxy.socks": LOOPBACK,
            "network.proxy.socks_port": proxy.getsockname()[1],
            "network.proxy.socks5_remote_dns": True,
            "network.proxy.failover_direct": False,
            "network.proxy.allow_bypass": False,
            "network.dns.disabled": True,
            "network.trr.mode": 5,
            "network.captive-portal-service.enabled": False,
            "network.connectivity-service.enabled": False,
            "dom.w3c_touch_events.enabled": 1,
            "ui.useOverlayScrollbars": 1,
        }
        lines = (f"user_pref({json.dumps(name)}, {json.dumps(value)});\n" for name, value in preferences.items())
        (self._folder / "user.js").write_text("".join(lines), encoding="utf-8")
        options = ["--headless", "--no-remote", "--profile", str(self._folder), "--remote-debugging-port", "0"]
        self._stack.enter_context(self._running(["firefox-esr", *options]))
        note = self._folder / "WebDriverBiDiServer.json"
        until(lambda: note.exists() and note.read_text(encoding="utf-8").strip().endswith("}"))
        self._runner = self._stack.enter_context(asyncio.Runner())
        self._runner.run(self._connect(json.loads(note.read_text(encoding="utf-8"))["ws_port"]))
        self._call("session.new", capabilities={})
        self._tab = self._call("browsingContext.create", type="tab")["context"]

    async def _connect(self, port: int) -> None:
        session = aiohttp.ClientSession()
        self._stack.callback(lambda: self._runner.run(session.close()))
        self._socket = await session.ws_connect(f"ws://{LOOPBACK}:{port}/session", max_msg_size=0)

    def _call(self, method: str, **parameters: object) -> Any:
        async def exchange() -> Any:
            await self._socket.send_json({"id": 1, "method": method, "params": parameters})
            return await self._socket.receive_json(timeout=PATIENCE)

        reply = self._runner.run(exchange())
        if reply["type"] != "success":
            raise RuntimeError(f"{method}: {reply['error']}: {reply['message']}")
        return reply["result"]

    def _act(self, source: Json) -> None:
        self._call("input.performActions", context=self._tab, actions=[source])

    def open(self, address: str) -> None:
        self._call("browsingContext.navigate", context=self._tab, url=address, wait="complete")

    def evaluate(self, function: str, *arguments: object) -> Any:
        script = f"(async () => JSON.stringify(await ({function})(...{json.dumps(arguments)}) ?? null))()"
        reply = self._call("script.evaluate", expression=script, target={"context": self._tab}, awaitPromise=True)
        if reply["type"] != "success":
            raise RuntimeError(reply["exceptionDetails"]["text"])
        return json.loads(reply["result"]["value"])

    def turn(self, size: Size) -> None:
        self._call("browsingContext.setViewport", context=self._tab, viewport={"width": size[0], "height": size[1]})

    def photograph(self, path: Path) -> None:
        path.write_bytes(b64decode(self._call("browsingContext.captureScreenshot", context=self._tab)["data"]))


class WebKit(OtherPhone):
    """Works WebKitGTK's MiniBrowser on a virtual X server, through WebDriver. It has a mouse, and no touch."""

    POINTER = "mouse"

    def _start(self) -> None:
        # With its usual toolbar, the window can't be as narrow as a phone.
        style = self._folder / ".config" / "gtk-3.0" / "gtk.css"
        style.parent.mkdir(parents=True)
        style.write_text("* { min-width: 0; padding: 0; margin: 0; font-size: 4px; }", encoding="utf-8")
        screen = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1100x900x24"]
        output = self._stack.enter_context(self._running(screen)).stdout
        assert output
        self._display = f":{output.readline().strip()}"
        with socket.create_server((LOOPBACK, 0)) as free:
            self._port = free.getsockname()[1]
        self._stack.enter_context(
            self._running(
                ["WebKitWebDriver", f"--host={LOOPBACK}", f"--port={self._port}"],
                DISPLAY=self._display,
                NO_AT_BRIDGE="1",
                WEBKIT_DISABLE_COMPOSITING_MODE="1",
            )
        )
        until(self._is_listening)
        self._session = "/session"
        self._session += "/" + self._call("", capabilities={})["sessionId"]

    def _is_listening(self) -> bool:
        with socket.socket() as probe:
            return probe.connect_ex((LOOPBACK, self._port)) == 0

    def _call(self, route: str, **parameters: object) -> Any:
        with closing(HTTPConnection(LOOPBACK, self._port, timeout=PATIENCE)) as connection:
            connection.request("POST", self._session + route, json.dumps(parameters))
            response = connection.getresponse()
            value = json.load(response)["value"]
        if response.status != 200:
            raise RuntimeError(f"{route}: {value['error']}: {value['message']}")
        return value

    def _act(self, source: Json) -> None:
        self._call("/actions", actions=[source])

    def open(self, address: str) -> None:
        self._call("/url", url=address)

    def evaluate(self, function: str, *arguments: object) -> Any:
        return self._call("/execute/sync", script=f"return ({function})(...arguments)", args=arguments)

    def turn(self, size: Size) -> None:
        bar = self.evaluate("() => outerHeight - innerHeight")
        self._call("/window/rect", x=0, y=0, width=size[0], height=size[1] + bar)
        until(lambda: tuple(self.evaluate("() => [innerWidth, innerHeight]")) == size)

    def photograph(self, path: Path) -> None:
        width, height = self.evaluate("() => [outerWidth, outerHeight]")
        # WebDriver's own screenshot never returns without a compositor.
        command = ["import", "-display", self._display, "-window", "root", "-crop", f"{width}x{height}+0+0", str(path)]
        subprocess.run(command, check=True, timeout=PATIENCE)
