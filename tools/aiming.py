"""Simulated players who pick their moves for the arcade's points. Each sees only its own seat's view."""

from collections.abc import Callable, Iterator
from copy import copy
from random import Random
from statistics import fmean
from typing import Any, NamedTuple

import numpy as np

from game.core.cards import without
from game.core.rules import Budget, Move, Play
from game.household.runs import RunRecord, TableRecord
from game.malilla.bots import basic
from game.malilla.bots.inference import Knowledge
from game.malilla.view import View as MalillaView
from game.modes.arcade.run import Run
from game.modes.arcade.scoring import count_play, highlights_of
from game.spite.notation import ParsedMove, parse
from game.spite.stacks import QUEEN, RANK, gap, is_wild, needs, replaced
from game.spite.view import View as SpiteView

PAYOFF = 20
PLAIN_CARD = 1
WILD_CARD = 10
OPENING = 10
"""In average plays: the worth of a pay-off card, the cost of spending a card, and that of letting the rival pay."""
MARGIN = 0.3
"""A line must beat the usual move's by this many average plays."""
LONGEST_SEARCH = 400
GUESSED_DEALS = 16
CLEARLY = 1.05
"""A card must do this much better than the usual one in the guessed deals."""


class Scorer(NamedTuple):
    """Counts imagined plays, with the treats that a player takes account of."""

    run: Run
    record: RunRecord
    average: float
    """What it expects a play to score."""

    def after(self, table: TableRecord, play: Play | None, rng: Random) -> TableRecord:
        """Return the table as a play would leave it."""
        rules = self.run.rules
        if not play or not play.is_complete or not (highlights := highlights_of(rules, play, self.run.side)):
            return table
        count, _ = count_play(rules, self.record, table, play, highlights, lambda _, chance: rng.random() * chance < 1)
        if count:
            table = copy(table)
            table.counts += (count,)
            table.points += count.points
        return table


def plan_the_turn(scorer: Scorer, view: SpiteView, usual: Move, earlier: int) -> Move:
    """Begin the line of plays that scores most, as far as the first card that can't be seen yet."""
    searched = 0

    def lines(view: SpiteView, table: TableRecord, earlier: int) -> Iterator[tuple[float, Move]]:
        nonlocal searched
        for move, step in _different_builds(view):
            searched += 1
            play = scorer.run.game.play_of(view, move, earlier)
            assert play
            scored, after = scorer.after(table, play, Random(earlier)), _after_build(view, step)
            value = scored.points - table.points - (WILD_CARD if is_wild(play.card) else PLAIN_CARD) * scorer.average
            if step.source == "payoff":
                yield value + PAYOFF * scorer.average + stopping(after), move
            elif not after.hand:
                yield value + scorer.average + stopping(after), move
            else:
                further = lines(after, scored, earlier + 1) if searched < LONGEST_SEARCH else ()
                yield value + max([stopping(after), *(each for each, _ in further)]), move

    def stopping(view: SpiteView) -> float:
        card = view.seats[-1].payoff[-1]
        missing = gap(RANK[card], map(needs, view.centre))
        return -OPENING * scorer.average * 0.5**missing

    values = {move: value for value, move in lines(view, scorer.run.table, earlier)}
    alike = (value for move, value in values.items() if _build(view, move) == _build(view, usual))
    best = max(values, key=values.__getitem__, default=usual)
    to_beat = next(alike, stopping(view)) + MARGIN * scorer.average
    return best if values and values[best] > to_beat else usual


def _build(view: SpiteView, move: Move) -> tuple[str, int] | None:
    """Return a move's source and the rank that it is played as, if it goes to the centre."""
    step = parse(move)
    return (move.split()[0], needs(view.centre[step.number])) if step and step.target == "centre" else None


def _different_builds(view: SpiteView) -> Iterator[tuple[Move, ParsedMove]]:
    moves = {build: move for move in view.legal if (build := _build(view, move))}
    return ((move, step) for move in moves.values() if (step := parse(move)))


def _after_build(view: SpiteView, step: ParsedMove) -> SpiteView:
    card, stack = view.card_moved_by(step), view.centre[step.number]
    assert card and view.seat is not None
    view = view._replace(centre=replaced(view.centre, step.number, () if needs(stack) == QUEEN else (*stack, card)))
    if step.source == "side":
        side = replaced(view.me.side, step.stack, view.me.side[step.stack][:-1])
        return view._replace(seats=replaced(view.seats, view.seat or 0, view.me._replace(side=side)))
    return view._replace(hand=without(view.hand, card)) if step.source == "hand" else view


def play_the_deal_out(scorer: Scorer, view: MalillaView, usual: Move, earlier: int) -> Move:
    """Play the card that scores most when Medium plays out some guesses at the other hands."""
    if len(view.legal) == 1:
        return usual
    known = Knowledge(view)
    guesses = known.deals().draw(GUESSED_DEALS, np.random.default_rng(len(view.plays))).T.tolist()
    deals = []
    for masks in guesses:
        hands = [view.hand, *(tuple(card for card, n in known.number.items() if mask >> n & 1) for mask in masks)]
        deals.append([hands[(seat - known.seat) % 4] for seat in range(4)])

    def points(first: Move, hands: list[tuple[str, ...]], rng: Random) -> int:
        table, seen, card = scorer.run.table, view, first
        while True:
            seat = seen.turn or 0
            turn = (seat + 1) % 4
            if len(seen.plays) % 4 == 3:
                play = scorer.run.game.play_of(seen, card, 0)
                assert play
                table, turn = scorer.after(table, play, rng), play.highlights[0].seat
            hands[seat] = without(hands[seat], card)
            if not hands[turn]:
                return table.points - scorer.run.table.points
            seen = seen._replace(seat=turn, turn=turn, hand=hands[turn], plays=(*seen.plays, (seat, card)))
            # Medium works the last tricks out, which would take most of the time.
            card = (basic.medium if len(seen.hand) > 2 else basic.easy)(seen, rng, Budget()).move

    def value(card: Move) -> float:
        mean = fmean(points(card, list(hands), Random(number)) for number, hands in enumerate(deals))
        return mean * CLEARLY if card == usual else mean

    return max(view.legal, key=lambda card: (value(card), card == usual))


AIMS: dict[str, Callable[[Scorer, Any, Move, int], Move]] = {"spite": plan_the_turn, "malilla": play_the_deal_out}
"""Each takes a view, the move that its level would make, and how many moves came earlier in the turn."""
