"""Two-player games of Spite & Malice that the network plays against itself, and what each position proved worth."""

from random import Random
from typing import NamedTuple

import numpy as np

from game.spite.options import Options
from game.spite.stacks import HAND_SIZE, KING, RANK, SIDE_STACKS
from game.spite.strong.features import Floats
from game.spite.strong.guessing import KINDS, kinds
from game.spite.strong.network import PATIENCE, STALEMATE, WIN, Network
from game.spite.strong.packing import count, size, tally
from game.spite.strong.planning import Effort, Plan, plans
from game.spite.strong.search import PAID_OFF, TURN_OVER
from game.spite.strong.table import Duel, Table

TABLES = 64
EFFORT = Effort(stops=60, finalists=2)
EXPLORATION = 0.1
"""How often a plan other than the best is tried."""
TRACE = 0.3
"""The lambda of TD(lambda): how far what happened next is trusted over what the network expected."""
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

Lesson = tuple[tuple[int, ...], float]
"""A position, and its worth."""


class Choice(NamedTuple):
    seat: int
    position: tuple[int, ...]
    stage: int
    worth: float
    best_worth: float


class SelfPlay:
    def __init__(self, network: Network, rng: Random) -> None:
        self._network, self._rng = network, rng
        self._games: list[tuple[Table, list[Choice]]] = [(deal(rng), []) for _ in range(TABLES)]
        self._kept, self._by_chance = np.ones(KINDS), np.ones(KINDS)
        self._played = 0
        self._recent: list[tuple[bool, int]] = []

    def advance(self) -> list[Lesson]:
        """Carries out one plan at every table."""
        lessons: list[Lesson] = []
        outlooks = [table.outlook() for table, _ in self._games]
        for i, options in enumerate(plans(self._network, outlooks, EFFORT, discards=3)):
            (table, choices), duel = self._games[i], outlooks[i].duels[0]
            lessons += self._discard_lessons(options, duel)
            plan = self._rng.choice(options) if self._rng.random() < EXPLORATION else options[0]
            choices.append(Choice(table.turn, plan.stop + duel, plan.stage, plan.worth, options[0].worth))
            plan.carry_out(table)
            if table.is_over or len(choices) == LONGEST_GAME:
                won = not all(table.payoffs)
                lessons += [*hindsight(choices, 0, won), *hindsight(choices, 1, won)]
                self._recent.append((won, sum(choice.stage == TURN_OVER for choice in choices)))
                self._games[i] = (deal(self._rng), [])
            elif i < TABLES // 8 and plan.stage == TURN_OVER:
                self._note_kept_cards(table)
        return lessons

    def keeping(self) -> Floats:
        ratios: Floats = (self._kept / self._by_chance).astype(np.float32)
        return ratios

    def report(self) -> str:
        """On the games since the last report."""
        recent, self._recent = self._recent, []
        self._played += len(recent)
        won, turns = np.mean(recent, axis=0) if recent else (1, 0)
        return f"{self._played} games, {1 - won:.1%} drawn, {turns:.0f} turns each"

    def _discard_lessons(self, options: list[Plan], duel: Duel) -> list[Lesson]:
        """A position with the discard still to come is worth as much as its best discard. One of them is enough."""
        best = {plan.before_discard: plan.worth for plan in reversed(options) if plan.stage == TURN_OVER}
        if not best or self._rng.random() < 0.5:
            return []
        stop = self._rng.choice(list(best))
        return [(stop + duel, best[stop])]

    def _note_kept_cards(self, table: Table) -> None:
        rival = 1 - table.turn
        hand, unseen = table.hands[rival], table.unseen()
        kind = kinds(table.payoffs[rival][-1], {len(pile) + 1 for pile in table.centre})
        self._kept *= 0.9999
        self._by_chance *= 0.9999
        for rank in range(1, KING + 1):
            self._kept[kind[rank]] += count(hand, rank)
            self._by_chance[kind[rank]] += size(hand) * unseen[rank] / (sum(unseen) or 1)


def deal(rng: Random) -> Table:
    options = rng.choice(HOUSE_RULES)
    stock = [RANK[card] for card in options.pack(2)]
    rng.shuffle(stock)
    hidden = [stock.count(rank) for rank in range(KING + 1)]
    payoffs = [[stock.pop() for _ in range(options.payoff)] for _ in range(2)]
    hands = [tally(stock.pop() for _ in range(HAND_SIZE)) for _ in range(2)]
    for payoff in payoffs:
        hidden[payoff[-1]] -= 1
    sides = [[0] * SIDE_STACKS for _ in range(2)]
    centre: list[list[int]] = [[] for _ in range(options.centre_stacks(2))]
    return Table(options, rng, int(payoffs[1][-1] > payoffs[0][-1]), hands, payoffs, sides, centre, stock, [], hidden)


def hindsight(choices: list[Choice], seat: int, won: bool) -> list[Lesson]:
    """Works back from the end of a game, counting this seat's pay-off cards for it and the rival's against."""
    lessons = []
    worth = STALEMATE if not won else WIN if choices[-1].seat == seat else -WIN
    following = None
    for choice in reversed(choices):
        paid = choice.stage == PAID_OFF
        if choice.seat == seat:
            worth *= PATIENCE if choice.stage == TURN_OVER else 1
            if following or not won:
                lessons.append((choice.position, worth))
            worth = choice.best_worth + TRACE * (worth + paid - choice.worth)
        else:
            # The rival's luck with new cards, and its experiments, say nothing of this seat's play. They are taken out.
            luck = following.best_worth + paid - choice.worth if following and choice.stage != TURN_OVER else 0
            worth += luck + choice.worth - choice.best_worth - paid
        following = choice
    return lessons
