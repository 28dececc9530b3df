"""Times the hand-over from one person's last card to the next person's view, on simulated time."""

import argparse
from collections.abc import Iterator
from statistics import fmean

import pygame

from game.records.setup import GameSetup, Hands
from scenes.engine import timing
from tools.benchmarks.harness import Section, positive, table
from tools.driver import Driver, fresh_start

_SMALL = (320, 240)
"""No frame is timed, so the window is as small as it can be."""
_TABLES: dict[str, tuple[str, int]] = {"Spite & Malice": ("spite", 3), "Malilla": ("malilla", 4)}
_HANDS: tuple[Hands, ...] = ("covered", "open")


def hand_over_seconds(driver: Driver) -> float | None:
    """Make a move, and return how long the next person then waits, or `None` if the move hands nothing over."""
    client = driver.table.client
    driver.await_turn()
    seat = client.player
    driver.make(driver.good_move())
    if driver.game.turn in (seat, None) or driver.game.score or client.hands.is_automatic:
        return None
    frames = 0
    while not (client.is_players_turn and client.sees_hand):
        if "confirm" in driver.table.buttons.showing():
            driver.key(pygame.K_RETURN)
        else:
            driver.frames()
        frames += 1
    return frames * driver.dt


def _measure(args: argparse.Namespace) -> Iterator[str]:
    rows = []
    for name, (game, seats) in _TABLES.items():
        for hands in _HANDS:
            with fresh_start(_SMALL, 1 / 60) as driver:
                driver.sit(GameSetup.of(game, ("human",) * seats, seed=2, hands=hands))
                times: list[float] = []
                while len(times) < args.hand_overs:
                    times += filter(None, [hand_over_seconds(driver)])
            guard = timing.HAND_OVER if (game, hands) == ("malilla", "open") else timing.QUIET
            rows.append((name, hands, *(f"{each:.2f} s" for each in (min(times), fmean(times), max(times), guard))))
    yield table(("Game", "Hands", "Shortest", "Mean", "Longest", "Guard"), rows)


def _add_flags(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--hand-overs", type=positive, default=16, help="hand-overs to time at each table")


SECTION = Section(
    "Hand-overs at one screen",
    "People fill every seat, with the settings of a first launch. Each of {hand_overs} hand-overs is timed from the "
    "press that ends a turn until the next person sees their hand and may play, when they ask for it as soon as they "
    "are let. The baseline is the guard against a stray press, which no hand-over may beat. With open hands in "
    "Spite & Malice, it keeps a discard open to be taken back, and the next person's draw follows it.",
    _measure,
    _add_flags,
)

if __name__ == "__main__":
    SECTION.main()
