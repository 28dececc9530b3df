"""Plays a live game with no screen."""

import time
from contextlib import closing

import psutil
import pytest

from game.core.events import Told
from game.live.commands import CloseScore, MakeMove
from game.live.live_game import LiveGame
from game.live.session import Session
from game.records.record import Record
from game.records.setup import GameSetup
from game.registry import GAMES


def malilla(*players, **fields):
    """Seat 0 is to lead."""
    seed = next(seed for seed in range(99) if GAMES["malilla"].start(4, {}, seed)[0].turn == 0)
    return live_game(GameSetup.of("malilla", players, seed=seed, **fields))


def live_game(setup):
    return closing(LiveGame(Record(setup)))


def opened(household, mode):
    return closing(Session(household, mode))


def play(live, seat, *moves):
    for move in moves or live.view(seat).legal[:1]:
        assert live.send(seat, MakeMove(move)) is None


def run_until(live, is_so, dt=9):
    for _ in range(30_000):
        if is_so():
            return
        live.send(None, CloseScore())
        live.update(dt, speed=9 / dt)
        time.sleep(0.001)
    pytest.fail("the bots never got there")


def events(client, seats=()):
    return [event for change in iter(lambda: client.next_change(seats), None) for event in change.events]


def news(client):
    return [event.news for event in events(client) if isinstance(event, Told) and event.news]


def workers():
    children = psutil.Process().children()
    return [child for child in children if child.status() != psutil.STATUS_ZOMBIE and "game.worker" in child.cmdline()]
