"""Measures the daily deal: how the marks and the medals fall over many dates, and how long a deal lasts."""

import argparse
import time
from collections import Counter, defaultdict
from collections.abc import Iterator
from datetime import date, timedelta
from statistics import mean, median

from game.core.events import Scored
from game.household.daily_tries import MEDALS, PLAYER, margin, medal_for
from game.live.turn_manager import AUTOMATIC_DELAY, is_automatic
from game.modes.daily.deal import Deal, deal_of, has_daily
from game.modes.daily.marks import MARK_LEVELS, finished_game, play_as
from game.records.record import Record
from game.records.timeline import Timeline
from game.registry import GAMES, LEVELS, Level
from scenes.table.renderer import TableRenderer
from tools.benchmarks.harness import Section, positive, table
from tools.driver import Driver, fresh_start

FIRST_DAY = date(2027, 1, 4)
SHEET_SECONDS = 8
"""What a player is taken to spend on the sum after a deal."""
FRAME = 0.05


def _result(deal: Deal, level: Level, variation: int = 0, character: str = "") -> int:
    return margin(finished_game(deal, level, play_as(deal.setup, level, variation, character))) or 0


def _seconds(driver: Driver, game: Record, thinking: float) -> float:
    """Add up a game's thinking, its bots' delays, its animation and its sheets."""
    setup = game.setup
    timeline = Timeline(game)
    animator = TableRenderer(driver.context, setup, timeline.pack_size).animator
    seconds = 0.0
    moves_this_turn = 0
    for at in range(len(timeline) + 1):
        animator.add(timeline.events(at))
        shown = 0.0
        while not animator.is_idle:
            animator.update(FRAME, skips_pauses=False)
            shown += FRAME
        seconds += shown + SHEET_SECONDS * len([event for event in timeline.events(at) if isinstance(event, Scored)])
        moves_this_turn = 0 if timeline.begins_turn(at) else moves_this_turn + 1
        if (seat := timeline.turn(at)) is None:
            break
        if is_automatic(setup, timeline.view(at, seat)):
            seconds += AUTOMATIC_DELAY
        elif seat == PLAYER:  # In mid-turn, a person thinks while their last card flies.
            seconds += max(0, thinking - shown) if moves_this_turn else thinking
        else:
            seconds += setup.delay_ms / 1000 / (1 + moves_this_turn)
    return seconds


def _minutes(deals: list[Deal], thinking: float) -> list[float]:
    games = [finished_game(deal, "medium", play_as(deal.setup, "medium")) for deal in deals]
    with fresh_start((320, 240), FRAME) as driver:
        return [_seconds(driver, game, thinking) / 60 for game in games]


def _figures(game: str, args: argparse.Namespace) -> dict[str, object]:
    deals = [deal_of(game, FIRST_DAY + timedelta(days)) for days in range(args.dates)]
    marks: list[dict[Level, int]] = []
    seconds = []
    won: dict[str, Counter[str | None]] = defaultdict(Counter)
    for deal in deals:
        began = time.process_time()
        marks.append({level: _result(deal, level) for level in MARK_LEVELS})
        seconds.append(time.process_time() - began)
        for level in LEVELS[:-1]:
            won[level][medal_for(_result(deal, level, 1, deal.setup.seats[1].character), marks[-1])] += 1
    minutes = _minutes(deals, args.seconds)
    return {
        "Minutes for a deal: median (range)": f"{median(minutes):.1f} ({min(minutes):.1f} to {max(minutes):.1f})",
        "Processor seconds for the four marks: median (most)": f"{median(seconds):.1f} ({max(seconds):.1f})",
        "Mean marks of Easy, Medium, Hard and Expert": ", ".join(
            f"{mean(day[level] for day in marks):+.1f}" for level in MARK_LEVELS
        ),
        "Dates on which no level does worse than a lower one": sum(
            list(day.values()) == sorted(day.values()) for day in marks
        ),
        "Dates on which all four lose": sum(max(day.values()) < 0 for day in marks),
        **{
            f"Dates with no medal, bronze, silver and gold: {level}": ", ".join(
                str(counts[medal]) for medal in (None, *MEDALS)
            )
            for level, counts in won.items()
        },
    }


def _measure(args: argparse.Namespace) -> Iterator[str]:
    columns = {game: _figures(game, args) for game in filter(has_daily, GAMES)}
    names = next(iter(columns.values()))
    yield table(("", *columns), [(name, *(column[name] for column in columns.values())) for name in names])


def _add_flags(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--dates", type=positive, default=42)
    parser.add_argument("--seconds", type=float, default=3, help="what the person takes over a move")


SECTION = Section(
    "The daily deal",
    """The {dates} dates from 4 January 2027 are played. The minutes are for Medium's moves at the real table, with
{seconds:g} seconds for each choice and 8 for each score; no person was timed. For the medals, bots with a family habit
and other random numbers stand in for people. Medium and Hard then still often repeat their own mark, which flatters
them.""",
    _measure,
    _add_flags,
    is_long=True,
)

if __name__ == "__main__":
    SECTION.main()
