"""Times Spite & Malice's searches against the same searches on the rules core: `python -m tools.benchmarks.search`."""

import argparse
import gc
import time
from collections.abc import Callable, Iterator, Sequence
from random import Random
from statistics import fmean
from typing import Any

from game.core.rules import Move
from game.registry import GAMES, advise, load_bot
from game.spite.bots.basic import find_runs
from game.spite.notation import parse
from game.spite.rules import State, apply, start
from game.spite.stacks import KING, QUEEN, RANK, needs
from game.spite.view import View

Ranks = tuple[int, ...]
Piles = tuple[Ranks, Ranks, tuple[Ranks, ...]]
"""The ranks in the hand, those that the centre needs, and those in each side stack."""


def _builds(state: State) -> Iterator[tuple[Move, int, int, State]]:
    """Yield each legal play to the centre, with its card's rank, its stack's need and the state after it."""
    view = state.view(state.turn)
    wanted = [needs(stack) for stack in view.centre]
    for move in view.legal:
        step = parse(move)
        if step and step.target == "centre" and wanted.index(wanted[step.number]) == step.number:
            yield move, RANK[view.card_moved_by(step) or ""], wanted[step.number], apply(state, move)[0]


def _piles(state: State, seat: int, is_hand_spent: bool = False) -> Piles:
    player = state.players[seat]
    hand = () if is_hand_spent else tuple(sorted(RANK[card] for card in player.hand))
    sides = tuple(tuple(RANK[card] for card in stack) for stack in player.side)
    return hand, tuple(sorted(len(stack) % QUEEN + 1 for stack in state.centre)), sides


def _may_hold(view: View) -> bool:
    """Say whether the pay-off card is one to three below that of a rival who has one or two left, and won't win."""
    rank = RANK[view.me.payoff[-1]]
    above = [(rank + step) % QUEEN + 1 for step in range(3)]
    is_near = any(rival.payoff_size <= 2 and RANK[rival.payoff[-1]] in above for rival in view.seats)
    return is_near and rank != KING and view.me.payoff_size > 1


def core_builds(first: State) -> set[tuple[Piles, str]]:
    """Return what `find_builds` finds with no limit on its width, but by the rules core, and why each result stops."""
    seat = first.turn or 0
    may_hold = _may_hold(first.view(seat))
    found = set()
    states = {_piles(first, seat): first}
    while states:
        longer = {}
        for piles, state in states.items():
            builds = list(_builds(state))
            paying = [after for move, _, _, after in builds if move.startswith("payoff")]
            found |= {(_piles(after, seat, not piles[0]), "paid") for after in paying}
            if paying and not may_hold:
                continue
            if any("centre" not in move and " payoff" not in move for move in state.view(seat).legal):
                found.add((piles, "discard"))
            for move, rank, need, after in builds:
                from_hand = move.startswith("hand")
                if move.startswith("payoff") or (from_hand and rank == KING and need in piles[0]):
                    continue
                if len(piles[0]) == (1 if from_hand else 0) and after.players[seat].hand:
                    found.add((_piles(after, seat, is_hand_spent=True), "draw"))
                else:
                    longer[_piles(after, seat)] = after
        states = longer
    return found


def core_runs(first: State) -> int:
    """Count what `find_runs` finds, but by the rules core, which is given nothing to draw."""
    seat = first.turn or 0
    count = 0
    for stack in {len(stack): stack for stack in first.centre}.values():
        options = first.options._replace(recycle="later", empty_stock="play_on")
        states = [first._replace(options=options, centre=(stack,), stock=(), set_aside=())]
        for _ in range(QUEEN - 1):
            longer = {}
            for state in states:
                held = state.players[seat].hand
                for move, _, _, after in _builds(state):
                    hand = tuple(sorted(after.players[seat].hand))
                    if not move.startswith("payoff"):
                        # A cleared stack may have been drawn at once, and is put away again.
                        player = after.players[seat]._replace(hand=hand if len(hand) <= len(held) else ())
                        players = (*after.players[:seat], player, *after.players[seat + 1 :])
                        longer[player] = after._replace(players=players, stock=(), set_aside=())
            states = list(longer.values())
            count += len(states)
    return count


def _report(name: str, search: Callable[[Any], int], inputs: Sequence[Any]) -> None:
    times = []
    found = 0
    for each in inputs:
        began = time.process_time()
        found += search(each)
        times.append(1000 * (time.process_time() - began))
    print(f"{name}: {found} found, {sum(times):.0f} ms in all, {fmean(times):.2f} a call, {max(times):.1f} at worst")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=10, help="of Hard against itself, to take the positions from")
    args = parser.parse_args()
    load_bot(GAMES["spite"], "hard")  # Holds numpy to one thread, so it comes before anything else that would load it.
    from game.spite.bots.batch import Batch, Observation
    from game.spite.bots.search import find_builds
    from game.spite.bots.strong import HARD_WIDTH

    states: list[State] = []
    views: list[View] = []
    for seed in range(args.games):
        state = start(2, {}, seed)[0]
        while state.turn is not None:
            states.append(state)
            views.append(state.view(state.turn))
            state = apply(state, advise(GAMES["spite"], "hard", views[-1], Random(0)).move)[0]
    games = [Batch.from_view(view) for view in views]
    observations = [game.observe() for game in games]

    def beam(width: int) -> Callable[[Observation], int]:
        return lambda observation: len(find_builds(observation, width).games)

    gc.freeze()  # A full collection over so many kept positions would be charged to whichever search it fell in.
    print(f"{len(states)} positions")
    _report("Whole turns, on the rules core", lambda state: len(core_builds(state)), states)
    _report("Whole turns, batched, one position a call", beam(10**6), observations)
    _report("Whole turns, batched, all in one call", beam(10**6), [Batch.join(games).observe()])
    _report("Whole turns, batched, at Hard's width", beam(HARD_WIDTH), observations)
    _report("Medium's runs, on the rules core", core_runs, states)
    _report("Medium's runs, by its own search", lambda view: len(list(find_runs(view))), views)


if __name__ == "__main__":
    main()
