"""Joins and plays both games in WebKit or Firefox: `python -m tests.phones.other_browser_games ENGINE [FOLDER]`.

It is a program of its own so that it can run with no network but loopback. A folder gets a picture of each stage.
"""

import json
import sys
import time
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from random import Random
from unittest.mock import patch

from game.live import commands
from game.records.record import Record
from game.records.setup import GameSetup, Seat
from game.registry import advise
from scenes.phones import files, join_page
from scenes.phones.gestures import Gesture
from tests.phones.pages import LONG_NAMES, MISFITS, SIZES, SPITE, alone, asked_to_cut
from tools.driver import fresh_start
from tools.phones.browser import SETTLING_MS, UPRIGHT, spot
from tools.phones.other_browsers import Firefox, WebKit
from tools.phones.table import LOOPBACK, address, good_gesture, lobby, resume, shared_address, until
from tools.prepared_games import crowded_table

ENGINES = {"webkit": WebKit, "firefox": Firefox}

# WebKit's driver reports no errors and runs nothing ahead of a page, so each page is served with this script first.
WATCH = b"""
const note = (what) => (sessionStorage.errors = JSON.stringify([...JSON.parse(sessionStorage.errors ?? "[]"), what]));
addEventListener("error", (event) => note(event.message ?? `${event.target.outerHTML} did not load`), true);
addEventListener("unhandledrejection", (event) => note(`${event.reason}`));
addEventListener("securitypolicyviolation", (event) => note(`${event.violatedDirective} ${event.blockedURI}`));
console.error = (...words) => note(words.join(" "));
"""
HANGING_SOCKETS = b"window.WebSocket = class { close() {} };"
SCRIPTS = {"watch.js": WATCH, "faulty.js": b"missingFunction();"}


def watched(page):
    return lambda language: page(language).replace("<title>", '<script src="/files/watch.js"></script><title>')


def with_our_scripts(named):
    return lambda name: files.File(SCRIPTS[name], "text/javascript") if name in SCRIPTS else named(name)


class Guest:
    """One person with a phone, at a table whose other seats are played for them."""

    def __init__(self, driver, phone, folder):
        self.driver = driver
        self.phone = phone
        self.folder = folder
        self.live = None
        self.misfits = {}

    def errors(self):
        return json.loads(self.phone.evaluate("() => sessionStorage.errors ?? '[]'"))

    def wait(self, is_so, dt=0):
        """Serve the phone until something is so, and fail at once on an error in the page."""

        def meanwhile():
            self.driver.app.frame(dt)
            assert not self.errors(), self.errors()

        until(is_so, meanwhile)

    def see(self, selector, dt=0):
        self.wait(lambda: self.phone.shows(selector), dt)

    def press(self, *actions):
        for action in actions:
            self.see(f'[data-action="{action}"]:not(dialog:not([open]) *)')
            self.settle()
            self.phone.press(action)

    def settle(self):
        """Wait until the page is laid out and nothing on it is moving."""
        self.phone.evaluate("() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))")
        self.wait(lambda: self.phone.evaluate("() => !document.getAnimations().length"))

    def photograph(self, name):
        if self.folder:
            self.settle()
            time.sleep(1)
            self.phone.photograph(self.folder / f"{name}.png")

    def sit(self, setup):
        resume(self.driver, Record(setup))
        self.live = self.driver.game
        self.phone.open(address(self.driver, 0))
        self.wait(lambda: self.driver.top is self.driver.table, self.driver.dt)
        self.see(".pile")

    def await_turn(self):
        self.wait(lambda: self.phone.shows(f'.my-turn[data-revision="{self.live.revision}"]'), self.driver.dt)

    def await_moves(self, count):
        self.wait(lambda: len(self.live.timeline) >= count, self.driver.dt)

    def play_a_move(self, is_dragged=False):
        """Make the next move, from the phone if it is the phone's, and check that the table made that very move."""
        live = self.live
        count = len(live.timeline)
        until(lambda: not live.is_in_grace, self.driver.frames)
        view = live.view(live.turn)
        move = advise(live.rules, "medium", view, Random(0)).move
        if live.turn != 0:
            until(
                lambda: len(live.timeline) > count or not live.send(view.seat, commands.MakeMove(move)),
                self.driver.frames,
            )
        elif not live.gestures.is_automatic(view):
            self.await_turn()
            self.phone.make(good_gesture(self.driver), is_dragged)
        self.await_moves(count + 1)
        assert live.timeline.moves[count] == move

    def check_the_layout(self, name):
        for size in (*SIZES[1:], UPRIGHT):
            self.phone.turn(size)
            self.settle()
            self.photograph(f"{name}-{size[0]}")
            if misfits := self.phone.evaluate(MISFITS):
                self.misfits[name, size] = set(misfits)


def join_and_play_malilla(guest):
    driver = guest.driver
    phone = guest.phone
    driver.context.navigation.play(GameSetup("malilla", (Seat("phone"), *[Seat("human")] * 3), seed=18))
    guest.live = live = driver.game
    phone.open(shared_address(driver))
    guest.see("#form")
    if not phone.shows("#name"):
        phone.tap("#people label:last-child")
    phone.tap("#name")
    phone.type("Rosa")
    phone.tap("#faces label:nth-child(2)")
    guest.photograph("join")
    phone.tap("#sit")
    until(lambda: driver.top is driver.table and lobby(driver).seats == {0: "seated"}, driver.frames)
    guest.see(".held", driver.dt)
    assert phone.text("#name") == "Rosa"

    while len(live.timeline) < 40:
        if len(live.timeline) == 3:
            guest.see(".trick .face", driver.dt)
            guest.check_the_layout("malilla")
        guest.play_a_move()
    guest.see("#sheet table", driver.dt)
    guest.photograph("score")
    guest.press("continue")
    guest.see(".held", driver.dt)


def cut_the_pack(guest):
    guest.sit(asked_to_cut())
    guest.see("#cut")
    guest.settle()
    guest.photograph("cut")
    guest.phone.evaluate("() => document.querySelectorAll('.back').forEach((back) => (back.style.width = '6px'))")
    guest.phone.drag(".back:nth-child(36)", ".back:nth-child(31)")
    guest.see(".held")
    assert guest.live.timeline.moves == ["cut:30"], guest.live.timeline.moves


def use_the_tools_at_a_crowded_table(guest):
    phone = guest.phone
    guest.sit(replace(alone(crowded_table(), *LONG_NAMES), clock="bank"))
    guest.await_turn()
    guest.press("menu")
    guest.photograph("menu")
    guest.settle()
    phone.tap('[data-argument="es"]')
    guest.see('#hand[aria-label="Tu mano"]')
    if phone.shows("#sheet"):
        guest.press("close")
    guest.check_the_layout("six")

    phone.make(Gesture(0, "hand:0:0", "AH", "centre::1"), is_dragged=True)
    guest.await_moves(1)
    assert guest.live.timeline.moves == ["hand:AH centre:1"]
    guest.await_turn()
    guest.settle()
    time.sleep(SETTLING_MS / 1000)
    phone.tap(spot("payoff:5:0"))
    guest.see("#sheet .face")
    guest.photograph("close-up")
    guest.press("close", "menu", "log")
    guest.see(".log li")
    guest.press("close", "undo")
    guest.wait(lambda: not guest.live.timeline.moves)


def play_spite_to_the_end_without_a_socket(guest):
    with patch.dict(SCRIPTS, {"watch.js": WATCH + HANGING_SOCKETS}):
        guest.sit(alone(SPITE, "Ana", "Beto"))
    guest.see(".held", guest.driver.dt)
    guest.check_the_layout("spite")
    assert lobby(guest.driver).server.is_polling(lobby(guest.driver).tokens[0])
    while guest.live.turn is not None:
        guest.play_a_move(is_dragged=len(guest.live.timeline) % 3 == 0)
    guest.see("#sheet .winners", guest.driver.dt)
    guest.photograph("result")


def check_that_errors_are_seen(guest):
    script = "Object.assign(document.createElement('script'), { src: '/files/faulty.js' })"
    guest.phone.evaluate(f"() => void document.head.append({script})")
    until(guest.errors)
    assert "missingFunction" in guest.errors()[0]


def main(engine, folder=None):
    with (
        patch.object(files, "page", watched(files.page)),
        patch.object(join_page, "page", watched(join_page.page)),
        patch.object(files, "named", with_our_scripts(files.named)),
        fresh_start((960, 540), dt=0.2) as driver,
        closing(ENGINES[engine]()) as phone,
    ):
        driver.context.phones_host = LOOPBACK
        driver.context.change(language="en", reduced_motion=False)
        phone.turn(UPRIGHT)
        guest = Guest(driver, phone, folder and Path(folder))
        for stage in (
            join_and_play_malilla,
            cut_the_pack,
            use_the_tools_at_a_crowded_table,
            play_spite_to_the_end_without_a_socket,
        ):
            try:
                stage(guest)
                assert not guest.errors(), guest.errors()
            finally:
                guest.photograph("last")
        check_that_errors_are_seen(guest)
        assert not guest.misfits, guest.misfits


if __name__ == "__main__":
    main(*sys.argv[1:])
