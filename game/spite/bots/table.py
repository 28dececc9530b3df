"""A fast copy of the rules, by rank alone and without loading, for one imagined deal."""

from dataclasses import dataclass
from random import Random
from typing import NamedTuple

from game.spite.bots.packing import IN_SIGHT, ONE, Stack, Tally, count, size
from game.spite.bots.search import HAND, PAYOFF, Discard, Layout, Play
from game.spite.options import Options
from game.spite.stacks import HAND_SIZE, KING, QUEEN


class Duel(NamedTuple):
    """What a turn leaves unchanged, as between the player and one rival."""

    goal: int
    """The rank of the pay-off card."""
    left: int
    rival_goal: int
    rival_left: int
    rival_hand_size: int
    unseen: Tally
    """Each rank's share of the unseen cards, in 52nds."""
    rival_side_0: Stack
    rival_side_1: Stack
    rival_side_2: Stack
    rival_side_3: Stack
    found: Tally
    """The centre's needs before the plan."""
    is_disturbed: bool
    """Whether that may well not be how the rival left them: others have played since, or the hand is not full."""


class Outlook(NamedTuple):
    """What the player whose turn it is can see."""

    layout: Layout
    duels: list[Duel]
    """One for each rival, in order of play."""
    forced_aces: bool


@dataclass(slots=True)
class Table:
    """Piles are lists of ranks with the top card last."""

    options: Options
    rng: Random
    turn: int
    hands: list[Tally]
    payoffs: list[list[int]]
    sides: list[list[Stack]]
    centre: list[list[int]]
    stock: list[int]
    set_aside: list[int]
    hidden: list[int]
    """By rank, how many cards are in hands, in the stock, or under a pay-off card."""
    passes: int = 0
    is_over: bool = False

    def copy(self, rng: Random) -> "Table":
        payoffs, sides, centre = ([pile[:] for pile in piles] for piles in (self.payoffs, self.sides, self.centre))
        return Table(
            self.options, rng, self.turn, self.hands[:], payoffs, sides, centre,
            self.stock[:], self.set_aside[:], self.hidden[:], self.passes, self.is_over,
        )  # fmt: skip

    def unseen(self) -> list[int]:
        """By rank, how many cards the player whose turn it is can't see."""
        hand = self.hands[self.turn]
        return [0] + [self.hidden[rank] - count(hand, rank) for rank in range(1, KING + 1)]

    def outlook(self) -> Outlook:
        seat, seats, unseen = self.turn, len(self.hands), self.unseen()
        scale = 52 / (sum(unseen) or 1)
        shares = sum([one * min(15, int(cards * scale + 0.5)) for one, cards in zip(ONE, unseen, strict=True)])
        needs = sum([ONE[len(pile) + 1] for pile in self.centre])
        mine, is_disturbed, duels = self.payoffs[seat], seats > 2 or size(self.hands[seat]) < HAND_SIZE, []
        for step in range(1, seats):
            rival = (seat + step) % seats
            theirs, side = self.payoffs[rival], [pile & IN_SIGHT for pile in self.sides[rival]]
            piles = (mine[-1], len(mine), theirs[-1], len(theirs))
            duels.append(Duel._make([*piles, size(self.hands[rival]), shares, *side, needs, is_disturbed]))
        side = [pile & IN_SIGHT for pile in self.sides[seat]]
        layout = (self.hands[seat], needs, len(self.stock) + len(self.set_aside), *side)
        return Outlook(layout, duels, self.options.forced_aces)

    def play(self, play: Play) -> None:
        """On the first centre stack that has this need."""
        seat, (source, rank, need) = self.turn, play
        if source == HAND:
            self.hands[seat] -= ONE[rank]
            self.hidden[rank] -= 1
        elif source == PAYOFF:
            payoff = self.payoffs[seat]
            payoff.pop()
            if not payoff:
                self.is_over = True
                return
            self.hidden[payoff[-1]] -= 1
        else:
            self.sides[seat][source] >>= 4
        pile = next(pile for pile in self.centre if len(pile) + 1 == need)
        pile.append(rank)
        self.passes = 0
        if need == QUEEN:
            self.set_aside += pile
            pile.clear()
            if self.options.recycle == "now":
                self._recycle()
        if not self.hands[seat]:
            self._fill_hand()

    def end_turn(self, discard: Discard | None) -> None:
        if discard:
            rank, number = discard
            side = self.sides[self.turn]
            side[number] = side[number] << 4 | rank
            self.hands[self.turn] -= ONE[rank]
            self.hidden[rank] -= 1
        self.passes = 0 if discard else self.passes + 1
        if self.passes == len(self.hands):
            self.is_over = True
        else:
            self.begin_turn((self.turn + 1) % len(self.hands))

    def begin_turn(self, seat: int) -> None:
        self.turn = seat
        self._fill_hand()

    def _fill_hand(self) -> None:
        for _ in range(HAND_SIZE - size(self.hands[self.turn])):
            if not self.stock:
                self._recycle()
            if not self.stock:
                self.is_over = self.options.empty_stock == "draw"
                return
            self.hands[self.turn] += ONE[self.stock.pop()]

    def _recycle(self) -> None:
        for rank in self.set_aside:
            self.hidden[rank] += 1
        self.stock += self.set_aside
        self.set_aside = []
        self.rng.shuffle(self.stock)
