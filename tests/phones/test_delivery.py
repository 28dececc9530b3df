"""Whole games over a network that drops, delays, doubles and reorders, by socket and by plain requests."""

import json
from dataclasses import asdict
from random import Random

import pytest

from game.records.setup import GameSetup
from game.registry import advise
from scenes.phones import limits
from tests.phones import secrecy
from tools.phones.table import address, gesture, lobby, post, sit, until

GAMES = [
    GameSetup.of("malilla", ("phone",) * 4, seed=18),
    GameSetup.of("spite", ("phone",) * 2, {"payoff": 5, "cutthroat": True, "jokers": True}, seed=50),
]


class FaultyPhone:
    """Numbers and repeats its requests as the page does, and changes its way of sending them at random."""

    def __init__(self, address, connect, rng):
        self.address = address
        self.connect = connect
        self.rng = rng
        self.in_flight = []
        self.request = None
        self.shown = 0
        self.views = []
        self.answers = []

    def make(self, gesture):
        self.request = asdict(gesture) | {"revision": self.views[-1]["revision"], "number": len(self.answers) + 1}

    def step(self):
        rng = self.rng
        if self.request:
            self.in_flight += [self.request] * rng.choice((0, 1, 1, 2))
        rng.shuffle(self.in_flight)
        # Two are always held back, and so come after the requests that followed them.
        while len(self.in_flight) > 2:
            self._send(self.in_flight.pop())
        _, message = post(f"{self.address}/poll?tab=a&shown={self.shown}&answered={len(self.answers)}")
        if rng.random() < 0.3:
            return
        if "view" in message:
            assert message["serial"] > self.shown
            self.shown = message["serial"]
            self.views.append(message["view"])
        if "answer" in message:
            assert message["number"] == self.request["number"]
            self.answers.append(message["answer"])
            self.request = None

    def _send(self, request):
        if self.rng.random() < 0.8:
            assert post(f"{self.address}/send?tab=a", request)[0] == 204
        else:  # The socket dies before any answer can come by it.
            socket = self.connect(self.address, "tab=a")
            socket.say(json.dumps(request))
            socket.close()


@pytest.mark.slow
@pytest.mark.parametrize("setup", GAMES, ids=lambda setup: setup.game)
def test_no_move_is_lost_or_doubled_and_no_hidden_card_is_sent(driver, connect, monkeypatch, setup):
    for limit in ("MESSAGES", "REQUESTS"):  # The game is played far faster than people would.
        monkeypatch.setattr(limits, limit, (10**6, 0))
    table = sit(driver, setup)
    live = driver.game
    timeline = live.timeline
    phones = [FaultyPhone(address(driver, seat), connect, Random(seat)) for seat in lobby(driver).seats]
    position_of = {}

    def step(*phones):
        position_of.update(secrecy.positions(live))
        for phone in phones:
            phone.step()
        driver.app.frame(0.5)
        position_of.update(secrecy.positions(live))

    until(lambda: driver.top is table, lambda: step(*phones))
    made = {}
    while live.turn is not None:
        until(lambda: not live.is_in_grace, lambda: step(phones[live.turn]))
        count = len(timeline)
        view = live.view(live.turn)
        phone = phones[live.turn]
        if live.gestures.is_automatic(view):
            until(lambda count=count: len(timeline) > count, step)
            continue
        until(
            lambda p=phone: p.views and p.views[-1]["revision"] == live.revision and p.views[-1]["has_turn"],
            lambda phone=phone: step(phone),
        )
        made[count] = advise(live.rules, "medium", view, Random(0)).move
        phone.make(gesture(live.gestures, view, made[count]))
        until(lambda phone=phone: not phone.request, lambda phone=phone: step(phone))

    assert {at: timeline.moves[at] for at in made} == made
    # A request carried out twice would have been refused as stale the second time.
    assert [answer for phone in phones for answer in phone.answers] == [""] * len(made)
    for seat, phone in enumerate(phones):
        revisions = [view["revision"] for view in phone.views]
        assert revisions == sorted(revisions) and len(revisions) > 5
        for view in phone.views:
            secrecy.check(view, timeline.view(position_of[view["revision"], seat], seat), table.renderer.say)


def test_the_sheet_says_which_phones_have_no_socket(driver, connect, words):
    sit(driver, GAMES[0])
    connect(address(driver, 0))
    post(f"{address(driver, 1)}/poll?tab=a")
    until(lambda: {"At the table", "At the table (slow link)"} <= set(words()), driver.frames)
