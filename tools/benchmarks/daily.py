"""Measures the daily deal: how the marks and the medals fall over many dates, and how long a deal lasts."""

import argparse
import time
from collections import Counter, defaultdict
from datetime import date, timedelta
from statistics import mean, median, quantiles

from game.core.events import Scored
from game.household.daily_tries import MEDALS, PLAYER, margin, medal_for
from game.live.turn_manager import AUTOMATIC_DELAY, is_automatic
from game.modes.daily.deal import Deal, deal_of, has_daily, reply
from game.modes.daily.marks import MARK_LEVELS, finished_game, play_as
from game.records.record import Record
from game.records.timeline import Timeline
from game.registry import GAMES, LEVELS, Level
from scenes.table.renderer import TableRenderer
from tools.driver import Driver, fresh_start

FIRST_DAY = date(2027, 1, 4)
SHEET_SECONDS = 8
"""What a player is taken to spend on the sum after a deal."""
FRAME = 0.05


def _result(deal: Deal, level: Level, variation: int = 0, character: str = "") -> int:
    return margin(finished_game(deal, level, play_as(deal.setup, level, variation, character))) or 0


def medals(deals: list[Deal], levels: list[Level]) -> None:
    """Print the marks, and the medals of bots that stand in for people. A habit makes each stray from its mark."""
    marks: list[dict[Level, int]] = []
    seconds = []
    won: dict[str, Counter[str | None]] = defaultdict(Counter)
    for deal in deals:
        began = time.process_time()
        marks.append({level: _result(deal, level) for level in MARK_LEVELS})
        seconds.append(time.process_time() - began)
        results = {level: _result(deal, level, 1, deal.setup.seats[1].character) for level in levels}
        for level, result in results.items():
            won[level][medal_for(result, marks[-1])] += 1
        print(deal.day, marks[-1], results, flush=True)
    print("Mean marks:", ", ".join(f"{level} {mean(day[level] for day in marks):+.1f}" for level in MARK_LEVELS))
    in_order = [day for day in marks if list(day.values()) == sorted(day.values())]
    all_lost = [day for day in marks if max(day.values()) < 0]
    print(f"Of {len(deals)} dates, the marks rise with the level on {len(in_order)}, and all lose on {len(all_lost)}")
    print(f"Processor time for a date's marks: {median(seconds):.1f} s at the median, and {max(seconds):.1f} at most")
    for name, counts in won.items():
        print(f"  {name:8}", ", ".join(f"{medal or 'none'} {counts[medal]}" for medal in (None, *MEDALS)))


def length(deals: list[Deal], thinking: float) -> None:
    """Print how long Medium's games last at the real table, and how long the opponents' replies hold a frame up."""
    games = [finished_game(deal, "medium", play_as(deal.setup, "medium")) for deal in deals]
    with fresh_start((320, 240), FRAME) as driver:
        minutes = [_seconds(driver, game, thinking) / 60 for game in games]
    lower, middle, upper = quantiles(minutes, n=4)
    print(f"At {thinking:g} s a move: a median of {middle:.1f} minutes; half last {lower:.1f} to {upper:.1f}, ", end="")
    print(f"and all {min(minutes):.1f} to {max(minutes):.1f}")
    replies = [seconds for game in games for seconds in _reply_times(game)]
    print(f"{len(replies)} replies: {1000 * median(replies):.2f} ms at the median, {1000 * max(replies):.1f} at most")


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


def _reply_times(game: Record) -> list[float]:
    timeline = Timeline(game)
    times = []
    for at in range(len(timeline)):
        if timeline.turn(at) != PLAYER:
            view = timeline.view(at, timeline.turn(at))
            began = time.process_time()
            reply(game.setup, view)
            times.append(time.process_time() - began)
    return times


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", choices=list(filter(has_daily, GAMES)))
    parser.add_argument("--parts", nargs="+", choices=("medals", "length"), default=("medals", "length"))
    parser.add_argument("--dates", type=int, default=42)
    parser.add_argument("--levels", nargs="+", choices=LEVELS, default=LEVELS[:-1])
    parser.add_argument("--seconds", type=float, default=3, help="what the person takes over a move")
    args = parser.parse_args()
    deals = [deal_of(args.game, FIRST_DAY + timedelta(days)) for days in range(args.dates)]
    if "medals" in args.parts:
        medals(deals, args.levels)
    if "length" in args.parts:
        length(deals, args.seconds)


if __name__ == "__main__":
    main()
