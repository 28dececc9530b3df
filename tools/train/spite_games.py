"""Two-player games of Spite & Malice that a network plays against itself, and what each position proved worth."""

from random import Random
from typing import NamedTuple

import numpy as np

from game.spite.bots.choosing import choices, endings, positions
from game.spite.bots.guessing import KINDS, kinds
from game.spite.bots.network import PATIENCE, STALEMATE, WIN, Network
from game.spite.bots.packing import tally
from game.spite.bots.rings import Bools, Floats, Ints
from game.spite.bots.search import PAID_OFF, TO_DISCARD, TURN_OVER
from game.spite.bots.sweeping import best_of_each
from game.spite.bots.table import Table
from game.spite.bots.tables import RANKS, ROLLS, Tables, by_rank
from game.spite.options import Options
from game.spite.stacks import HAND_SIZE, RANK, SIDE_STACKS

TABLES = 768
WIDTH = 8
WHIM, WILD_WHIM, WILD_SHARE = 0.04, 0.3, 0.1
"""The noise in a player's judgement, so that plans other than the best are tried; and for a share of choices, more."""
TRACE = 0.3
"""The lambda of TD(lambda): how far what happened next is trusted over what the network expected."""
STEPS, FORESIGHT = 4, 12
"""How many steps are learned from at a time, and how many more are played first, to see how they turn out."""
LONGEST_GAME = 600
HOUSE_RULES = (
    *[Options()] * 12,
    Options(payoff=10),
    Options(payoff=30),
    Options(centre=3),
    Options(centre=5, payoff=10),
    Options(centre=7, payoff=10),
    Options(jokers=True, recycle="now"),
)

Lessons = tuple[Ints, Floats]
"""Positions, and their worths."""


class Step(NamedTuple):
    """A plan carried out at every table."""

    positions: Ints
    stages: Ints
    worths: Floats
    best_worths: Floats
    is_over: Bools
    discards: Lessons
    """A position with the discard still to come is worth as much as its best discard."""


class SelfPlay:
    def __init__(self, seed: int) -> None:
        self._rng, self._shuffler = np.random.default_rng(seed), Random(seed)
        self._tables = Tables.of(deal(self._shuffler))[np.zeros(TABLES, np.int64)]
        self._ages = np.zeros(TABLES, np.int64)
        self._deal_again(np.arange(TABLES))
        self._steps: list[Step] = []
        self._kept, self._by_chance = np.ones(KINDS), np.ones(KINDS)
        self._played = self._recent = self._drawn = 0

    def advance(self, network: Network) -> Lessons:
        while len(self._steps) < STEPS + FORESIGHT:
            self._steps.append(self._step(network))
        lessons = hindsight(self._steps)[:STEPS] + [step.discards for step in self._steps[:STEPS]]
        del self._steps[:STEPS]
        return np.vstack([found for found, _ in lessons]), np.concatenate([worths for _, worths in lessons])

    def keeping(self) -> Floats:
        ratios: Floats = (self._kept / self._by_chance).astype(np.float32)
        return ratios

    def report(self) -> str:
        drawn, self._drawn, self._recent = self._drawn / (self._recent or 1), 0, 0
        return f"{self._played} games, {drawn:.1%} drawn lately"

    def _step(self, network: Network) -> Step:
        tables, (layouts, duels) = self._tables, self._tables.outlooks()
        ways, worths, best = choices(network, layouts, duels, WIDTH)
        chosen = self._on_a_whim(ways.tables, worths)
        stops, worth, best_worth = ways.stops[:, chosen], worths[chosen], worths[best]
        is_ending = stops[-1] == TO_DISCARD
        before, at = positions(stops, duels)[is_ending], np.flatnonzero(is_ending)
        discards, best_discard = np.zeros((2, 0), np.int64), worth[at]
        if len(at):
            owners, discards, ends, worths, best_ending = endings(network, stops[:-1, at], duels[:, at])
            best_discard, ending = worths[best_ending], self._on_a_whim(owners, worths)
            best_worth[at] = np.where(chosen[at] == best[at], best_discard, best_worth[at])
            stops[:, at], worth[at], discards = ends[:, ending], worths[ending], discards[:, ending]

        rolls = self._rng.random((ROLLS, len(tables)), np.float32)
        tables.play(ways.plays_to(chosen), rolls)
        tables.end_turn(is_ending, discards, rolls)
        self._note_kept_cards(tables[at[::8]])
        self._ages += 1
        is_over = tables.is_over | (self._ages == LONGEST_GAME)
        self._played += is_over.sum()
        self._recent += is_over.sum()
        self._drawn += (is_over & (tables.left[0] > 0)).sum()
        self._deal_again(np.flatnonzero(is_over))
        return Step(positions(stops, duels), stops[-1], worth, best_worth, is_over, (before, best_discard))

    def _on_a_whim(self, owners: Ints, worths: Floats) -> Ints:
        whims = np.where(self._rng.random(owners[-1] + 1) < WILD_SHARE, WILD_WHIM, WHIM)
        return best_of_each(owners, worths + whims[owners] * self._rng.standard_normal(len(owners)))

    def _deal_again(self, at: Ints) -> None:
        self._ages[at] = 0
        for number in at:
            self._tables[number[None]] = Tables.of(deal(self._shuffler))

    def _note_kept_cards(self, tables: Tables) -> None:
        kind, hands = kinds(tables.goals[1], tables.needs).ravel(), by_rank(tables.hands[1])
        unseen = tables.unturned + tables.reshuffled + hands
        by_chance = unseen * hands.sum(axis=0) / unseen.sum(axis=0).clip(1)
        self._kept = 0.998 * self._kept + np.bincount(kind, hands.ravel(), KINDS)
        self._by_chance = 0.998 * self._by_chance + np.bincount(kind, by_chance.ravel(), KINDS)


def deal(rng: Random) -> Table:
    options = rng.choice(HOUSE_RULES)
    stock = [RANK[card] for card in options.pack(2)]
    rng.shuffle(stock)
    hidden = [stock.count(rank) for rank in range(RANKS)]
    payoffs = [[stock.pop() for _ in range(options.payoff)] for _ in range(2)]
    hands = [tally(stock.pop() for _ in range(HAND_SIZE)) for _ in range(2)]
    for payoff in payoffs:
        hidden[payoff[-1]] -= 1
    sides = [[0] * SIDE_STACKS for _ in range(2)]
    centre: list[list[int]] = [[] for _ in range(options.centre_stacks(2))]
    return Table(options, rng, int(payoffs[1][-1] > payoffs[0][-1]), hands, payoffs, sides, centre, stock, [], hidden)


def hindsight(steps: list[Step]) -> list[Lessons]:
    """Works back through the steps, counting a player's pay-off cards for them and the rival's against."""
    lessons = []
    # For the player who makes a step, and for the other: the worth of all that follows, unless it is not known yet.
    mine = theirs = following = np.full(len(steps[0].stages), np.nan, np.float32)
    for step in reversed(steps):
        paid, ends_turn = step.stages == PAID_OFF, step.stages == TURN_OVER
        mine, theirs = np.where(ends_turn, theirs * PATIENCE, mine), np.where(ends_turn, mine, theirs)
        mine = np.where(step.is_over, np.where(paid, WIN, STALEMATE), mine)
        theirs = np.where(step.is_over, np.where(paid, -WIN, STALEMATE), theirs)
        is_lesson = ~np.isnan(mine) & ~(paid & step.is_over)
        lessons.append((step.positions[is_lesson], mine[is_lesson]))
        mine = step.best_worths + TRACE * np.nan_to_num(mine + paid - step.worths)
        # The rival's luck with new cards, and its whims, say nothing of the other's play. They are taken out.
        luck = np.where(ends_turn | step.is_over, 0, following + paid - step.worths)
        theirs = theirs + luck + step.worths - step.best_worths - paid
        following = step.best_worths
    return lessons[::-1]
