"""The rules over numpy arrays, to play many games at once. Tests hold them to `game.spite.rules`.

A rank is 1 to 12, `KING` for any wild card, or 0 for no card. Ranks are packed into integers, four bits at a time:
*counts* say how many cards there are of each rank, aces lowest, and a *stack* lists ranks, top card lowest.

Face-down cards have no order. Each is picked by a random number when it is needed, so games that are given the same
numbers have the same luck.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import chain
from typing import NamedTuple

import numpy as np

from game.ai.arrays import Bools, Floats, Ints
from game.ai.sampling import pick
from game.core.cards import DECK, JOKER, SUITS, Card, Cards
from game.core.rules import Move
from game.spite.notation import parse
from game.spite.stacks import ACE, HAND_SIZE, KING, QUEEN, RANK, SIDE_STACKS
from game.spite.view import View

RANKS = KING + 1
ONE = np.array([0, *(1 << 4 * i for i in range(KING)), 0, 0])
"""By rank, the counts of one card."""
NATURAL = int(ONE[KING]) - 1
"""The bits of the counts that are not of wild cards."""
TOP = 15
"""The bits of a stack that are its top card."""
MAX_DEPTH = 14
"""How many cards of a stack are kept, so that one more still fits in 64 bits."""
HAND = SIDE_STACKS
"""The hand, as the source of a card. The side stacks go by their numbers, and the pay-off pile comes last."""
PAYOFF = HAND + 1
NO_SUIT = len(SUITS)
RANDOMS = 1 + HAND_SIZE
"""How many random numbers a move may use: one to turn up a pay-off card, and one for each card drawn."""

_SUIT = {card: SUITS.index(card[1]) for card in DECK} | {JOKER: NO_SUIT}
_EACH_NATURAL = NATURAL // 15
_FITS = np.array([*ONE[:KING], _EACH_NATURAL])
_KEPT = (1 << 4 * MAX_DEPTH) - 1
_SHIFTS = 4 * np.arange(16)[:, None]
_MAX_CENTRE = 7
_JOKERS, _CUTTHROAT, _RECYCLE_NOW, _MUST_FILL, _FEWEST_WINS, _FORCED_ACES = range(6)
_BY_SEAT = ("seats", "hands", "sides", "payoffs", "payoff_suits", "payoff_sizes")


class Observation(NamedTuple):
    """What the player to move can see, with a column for each game."""

    piles: Ints
    """All that a turn changes: the hand, the centre's needs, the number of cards to draw, and the side stacks."""
    matchups: Ints
    """For each rival in order of play, the rest: see `Batch.observe`."""
    forced_aces: Bools

    def take(self, games: Ints) -> "Observation":
        return Observation._make(array.take(games, axis=-1) for array in self)


@dataclass
class Batch:
    """Games with the same number of seats. Each array has the games on its last axis, and the player to move first."""

    seats: Ints
    hands: Ints
    """Counts for each suit, and last for `NO_SUIT`."""
    sides: Ints
    payoffs: Ints
    """A stack of the face-up cards. Loads follow suit, so these have one suit between them."""
    payoff_suits: Ints
    payoff_sizes: Ints
    needs: Ints
    """The rank that each centre stack takes next, or 0 for a stack that the game doesn't have."""
    wilds: Ints
    """For each centre stack, a bit for each rank that a wild card stands for."""
    face_down: Ints
    """By rank, the cards that are under the pay-off cards or among the `undealt`."""
    undealt: Ints
    """How many cards of the stock come from `face_down`."""
    reshuffled: Ints
    """By rank, the rest of the stock."""
    set_aside: Ints
    passes: Ints
    is_over: Bools
    options: Bools

    @classmethod
    def from_view(cls, view: View, hands: Sequence[Sequence[Card]] = ()) -> "Batch":
        """Return one game that looks like the view. Unless every hand is given, the rivals get any unseen cards."""
        assert view.seat is not None
        options = view.options
        seats = [*range(view.seat, len(view.seats)), *range(view.seat)]
        players = [view.seats[seat] for seat in seats]
        unseen = _unseen_cards(view)
        face_down = _count([*unseen, *view.hand, *(card for p in players for card in p.payoff[:-MAX_DEPTH])])
        hands = [hands[seat] for seat in seats] if hands else [view.hand]
        hands += [[unseen.pop() for _ in range(player.hand_size)] for player in players[len(hands) :]]
        by_suit = np.zeros((len(seats), NO_SUIT + 1), np.int64)
        for place, hand in enumerate(hands):
            for card in hand:
                by_suit[place, _SUIT[card]] += ONE[RANK[card]]
        absent = [0] * (_MAX_CENTRE - len(view.centre))
        ending = (options.empty_stock == "draw", options.stalemate == "fewest")
        values = [
            seats,
            by_suit,
            [[_stack(pile) for pile in player.side] for player in players],
            [_stack(player.payoff) for player in players],
            [_SUIT[player.payoff[-1]] for player in players],
            [player.payoff_size for player in players],
            [len(pile) + 1 for pile in view.centre] + absent,
            [sum(2 << i for i, card in enumerate(pile) if RANK[card] == KING) for pile in view.centre] + absent,
            face_down - _count(card for hand in hands for card in hand),
            view.stock,
            _count(()),
            _count(view.set_aside),
            view.passes,
            view.turn is None,
            [options.jokers, options.cutthroat, options.recycle == "now", *ending, options.forced_aces],
        ]
        return cls(*(np.array(value)[..., None] for value in values))

    @classmethod
    def join(cls, batches: Iterable["Batch"]) -> "Batch":
        """Return a new batch with all of these games, in order."""
        return cls(*(np.concatenate(parts, -1) for parts in zip(*(vars(b).values() for b in batches), strict=True)))

    def __len__(self) -> int:
        return len(self.passes)

    def take(self, games: Ints) -> "Batch":
        """Return copies of the chosen games, which may repeat."""
        return Batch(*(array.take(games, axis=-1) for array in vars(self).values()))

    def put(self, games: Ints, other: "Batch") -> None:
        """Replace the chosen games with another batch's."""
        for name, array in vars(self).items():
            array[..., games] = getattr(other, name)

    def first_two_seats(self) -> "Batch":
        """Return the games as if between the player to move and the next. The others' hands are put face down."""
        pair = replace(self, **{name: getattr(self, name)[:2] for name in _BY_SEAT})
        pair.face_down = self.face_down + by_rank(self.hands.sum(axis=1))[2:].sum(axis=0)
        pair.passes = np.maximum(0, self.passes + 2 - len(self.seats))
        return pair.take(np.arange(len(self)))

    def observe(self) -> Observation:
        """Return what the player to move can see.

        A matchup's rows are the player's pay-off rank and pile size; the rival's, and their hand size; counts of each
        rank's share of the unseen cards, in 52nds; the rival's side stacks; counts of the centre's needs; the fields of
        `_table`; and whether the centre may have changed since the rival's turn.
        """
        hands = self.hands.sum(axis=1)
        sizes = hand_sizes(hands)
        needs = ONE[self.needs].sum(axis=0)
        unseen = self.face_down + self.reshuffled + by_rank(hands[1:]).sum(axis=0)
        covered = self.payoffs
        while (covered := covered >> 4).any():
            unseen += by_rank(ONE[covered & TOP].sum(axis=0))
        shares = ONE[:RANKS] @ np.minimum(15, (unseen * (52 / unseen.sum(axis=0).clip(1)) + 0.5).astype(np.int64))
        may_have_changed = (sizes[0] < HAND_SIZE) | (len(self.seats) > 2)
        payoffs = np.stack([self.payoffs & TOP, self.payoff_sizes], axis=1)
        table = self._table()
        matchups = [
            [*payoffs[0], *payoffs[i], sizes[i], shares, *self.sides[i], needs, table[i], may_have_changed]
            for i in range(1, len(self.seats))
        ]
        to_draw = self.undealt + (self.reshuffled + self.set_aside).sum(axis=0)
        piles = np.array([hands[0], needs, to_draw, *self.sides[0]])
        return Observation(piles, np.array(matchups), self.options[_FORCED_ACES])

    def legal_loads(self) -> Ints:
        """Return counts of the ranks that may be loaded on each seat: from the hand, and from the pay-off pile."""
        tops = ONE[self.payoffs & TOP]
        wanted = (tops << 4 | tops >> 4) * (self.options[_CUTTHROAT] & (self.payoff_suits != NO_SUIT))
        wanted[0] = 0
        held = ranks_present(np.take_along_axis(self.hands[0], self.payoff_suits, axis=0))
        loads: Ints = np.array([held, tops[0] * (self.payoff_suits == self.payoff_suits[0])]) & wanted
        return loads

    def can_load_payoff(self) -> Bools:
        """Return whether each seat's pay-off card could be loaded on any other's."""
        tops = (self.payoffs & TOP) + 16 * self.payoff_suits
        can_load: Bools = (abs(tops - tops[:, None]) == 1).any(axis=0) & self.options[_CUTTHROAT]
        return can_load

    def winners(self) -> Ints:
        """Return the seat that has won each game, or -1 for a draw or a game that goes on."""
        is_smallest = self.payoff_sizes == self.payoff_sizes.min(axis=0)
        is_decided = (self.payoff_sizes == 0).any(axis=0) | self.options[_FEWEST_WINS] & (is_smallest.sum(axis=0) == 1)
        return np.where(self.is_over & is_decided, (self.seats * is_smallest).sum(axis=0), -1)

    def make(self, move: Move, randoms: Floats | None) -> None:
        """Make a legal move, given in the game's notation, in every game. Without `randoms`, no new card shows."""
        games = np.arange(len(self))
        step = parse(move)
        suit = _SUIT.get(step.card) if step else None
        if step is None or step.target == "side":
            discard = [[RANK[step.card]], [step.number]] if step else [[0], [0]]
            self.end_turn(games, np.repeat(discard, len(self), axis=1), randoms, suit)
            return
        source = {"hand": HAND, "payoff": PAYOFF}.get(step.source, step.stack)
        ranks = np.array([*self.sides[0], np.full(len(self), RANK.get(step.card, 0)), self.payoffs[0]])[source] & TOP
        self._lift(games, np.full(len(self), source), ranks, suit)
        if step.target == "centre":
            self._build(games, ranks, np.full(len(self), step.number))
        else:
            self._load(games, ranks, (self.seats == step.number).argmax(axis=0))
        self._show_new_cards(np.ones(len(self), bool), randoms)

    def load(self, sources: Ints, ranks: Ints, victims: Ints, randoms: Floats | None) -> None:
        """Make a legal load in every game, on the seat at that place in the order of play."""
        games = np.arange(len(self))
        self._lift(games, sources, ranks, self.payoff_suits[victims, games])
        self._load(games, ranks, victims)
        self._show_new_cards(np.ones(len(self), bool), randoms)

    def play(self, plays: Iterable[Ints], randoms: Floats) -> None:
        """Play cards to the centre, and only then turn up a pay-off card or refill an empty hand.

        Each play has a column of source, rank and need for every game, where rank 0 plays nothing.
        """
        has_played = np.zeros(len(self), bool)
        for play in plays:
            games = np.flatnonzero(play[1])
            sources, ranks, needs = play[:, games]
            has_played[games] = True
            self._lift(games, sources, ranks)
            self._build(games, ranks, (self.needs[:, games] == needs).argmax(axis=0))
        self._show_new_cards(has_played, randoms)

    def end_turn(self, games: Ints, discards: Ints, randoms: Floats | None, suit: int | None = None) -> None:
        """End the turn in the chosen games, each with a column of rank and side stack, where rank 0 passes."""
        ranks, stacks = discards
        self._lift(games, np.full(len(games), HAND), ranks, suit)
        self.sides[0, stacks, games] = (self.sides[0, stacks, games] << 4 * (ranks > 0) | ranks) & _KEPT
        self.passes[games] = (self.passes[games] + 1) * (ranks == 0)
        self.is_over |= self.passes == len(self.seats)
        next_seats = self.seats[0].copy()
        next_seats[games] = self.seats[1, games]
        self.give_turn(next_seats, randoms)

    def give_turn(self, seats: Ints | int, randoms: Floats | None) -> None:
        """Begin that seat's turn in every game where it is not already to move, skipping any seats between."""
        is_new_turn = self.seats[0] != seats
        while (is_moving := self.seats[0] != seats).any():
            for array in (getattr(self, name) for name in _BY_SEAT):
                np.copyto(array, np.concatenate([array[1:], array[:1]]), where=is_moving)
        if randoms is not None:
            self._fill_hands(is_new_turn, randoms)

    def _table(self) -> Ints:
        """Return six fields of four bits for each seat.

        They are its place in the order of play; the number of seats; the face-up rank under the mover's pay-off card,
        and under its own; whether this is Cutthroat; and whether it could load its pay-off card on anyone.
        """
        seats = len(self.seats)
        covered = self.payoffs >> 4 & TOP
        is_cutthroat = self.options[_CUTTHROAT]
        fields: Ints = np.arange(seats)[:, None] | seats << 4 | covered[0] << 8 | covered << 12 | is_cutthroat << 16
        if is_cutthroat.any():
            fields |= self.can_load_payoff() << 20
        return fields

    def _lift(self, games: Ints, sources: Ints, ranks: Ints, suit: Ints | int | None = None) -> None:
        """Take cards from their sources. Unless a suit is named, a hand gives the first that it has of that rank."""
        cards = ONE[ranks] * (sources == HAND)
        suits = (self.hands[0].take(games, axis=1) & 15 * cards > 0).argmax(axis=0) if suit is None else suit
        self.hands[0, suits, games] -= cards
        self.sides[0, sources % SIDE_STACKS, games] >>= 4 * (sources < SIDE_STACKS)
        paying = games[sources == PAYOFF]
        self.payoffs[0, paying] >>= 4
        self.payoff_sizes[0, paying] -= 1

    def _build(self, games: Ints, ranks: Ints, stacks: Ints) -> None:
        needs = self.needs[stacks, games]
        self.needs[stacks, games] = needs % QUEEN + 1
        self.wilds[stacks, games] |= (ranks == KING) << needs
        self.passes[games] = 0
        if (is_full := needs == QUEEN).any():
            games = games[is_full]
            were_wild = self.wilds[stacks[is_full], games] >> np.arange(ACE, KING)[:, None] & 1
            self.set_aside[ACE:, games] += np.vstack([1 - were_wild, were_wild.sum(axis=0)])
            self.wilds[stacks[is_full], games] = 0
            self._recycle(games[self.options[_RECYCLE_NOW, games]])

    def _load(self, games: Ints, ranks: Ints, victims: Ints) -> None:
        stacks = self.payoffs[victims, games] << 4 | ranks
        self.payoffs[victims, games] = stacks & _KEPT
        self.face_down += by_rank(ONE[stacks >> 4 * MAX_DEPTH])
        self.payoff_sizes[victims, games] += 1

    def _recycle(self, games: Ints) -> None:
        self.reshuffled[:, games] += self.set_aside[:, games]
        self.set_aside[:, games] = 0

    def _show_new_cards(self, has_played: Bools, randoms: Floats | None) -> None:
        self.is_over |= self.payoff_sizes[0] == 0
        if randoms is not None:
            games = np.flatnonzero((self.payoffs[0] == 0) & ~self.is_over)
            ranks = pick(self.face_down[:, games], randoms[0, games])
            self.face_down[ranks, games] -= 1
            self.payoffs[0, games] = ranks
            self.payoff_suits[0, games] = self._random_suits(games, ranks, randoms[0, games])
            self._fill_hands(has_played & ~self.hands[0].any(axis=0), randoms)

    def _fill_hands(self, is_drawing: Bools, randoms: Floats) -> None:
        missing = (HAND_SIZE - hand_sizes(self.hands[0].sum(axis=0))) * (is_drawing & ~self.is_over)
        for card in range(missing.max(initial=0)):
            games = np.flatnonzero(missing > card)
            if (is_out := self.undealt[games] + self.reshuffled[:, games].sum(axis=0) == 0).any():
                self._recycle(games[is_out])
                is_out &= ~self.reshuffled[:, games].any(axis=0)
                self.is_over[games[is_out]] |= self.options[_MUST_FILL, games[is_out]]
                games = games[~is_out]
            self._draw(games, randoms[1 + card, games])

    def _draw(self, games: Ints, randoms: Floats) -> None:
        face_down = self.face_down[:, games]
        undealt = face_down * (self.undealt[games] / face_down.sum(axis=0).clip(1))
        odds = np.stack([undealt, self.reshuffled[:, games]], axis=1).reshape(2 * RANKS, -1)
        ranks, was_reshuffled = np.divmod(pick(odds, randoms), 2)
        self.hands[0, self._random_suits(games, ranks, randoms), games] += ONE[ranks]
        self.reshuffled[ranks, games] -= was_reshuffled
        self.face_down[ranks, games] -= 1 - was_reshuffled
        self.undealt[games] -= 1 - was_reshuffled

    def _random_suits(self, games: Ints, ranks: Ints, randoms: Floats) -> Ints:
        """Return suits for new cards, from the numbers' fine digits. Face-down cards are counted by rank alone."""
        twelfths = (randoms * 12_000).astype(np.int64) % 12
        return np.where(self.options[_JOKERS, games] & (ranks == KING) & (twelfths < 4), NO_SUIT, twelfths % 4)


def legal_builds(piles: Ints, payoff_ranks: Ints) -> Ints:
    """Return counts of the needs that each source can meet, and last of those that a wild card in hand can."""
    wild_in_hand = _EACH_NATURAL * (piles[0] >= ONE[KING])
    cards = np.concatenate([_FITS[piles[3:] & TOP], [ranks_present(piles[0]), _FITS[payoff_ranks], wild_in_hand]])
    builds: Ints = cards & ranks_present(piles[1])
    return builds


def may_end_turn(piles: Ints, payoff_ranks: Ints, forced_aces: Bools) -> Bools:
    """Return whether the player may discard any hand card on any side stack, or with an empty hand may pass."""
    has_ace = (piles[0] & 15 > 0) | (payoff_ranks == ACE) | (piles[3:] & TOP == ACE).any(axis=0)
    may_end: Bools = ~(forced_aces & has_ace & (piles[1] & 15 > 0))
    return may_end


def ranks_present(counts: Ints) -> Ints:
    """Return the counts with at most one card of each rank."""
    counts = counts | counts >> 1
    present: Ints = (counts | counts >> 2) & (1 << 60) // 15
    return present


def hand_sizes(counts: Ints) -> Ints:
    """Return the sum of counts of under 15 cards: in base 16, as in casting out nines, that is the remainder."""
    return counts % 15


def unpack(packed: Ints, count: int) -> Ints:
    """Return an even number of the lowest four-bit fields, as bytes along a new axis before the last."""
    if packed.size < 256:  # Shifts take fewer calls, and bytes move less memory.
        return np.asarray(packed[..., None, :] >> _SHIFTS[:count] & 15, np.int8)
    octets = np.ascontiguousarray(packed, "<i8").view(np.uint8).reshape(*packed.shape, 8)[..., : count // 2]
    octets = np.ascontiguousarray(octets.swapaxes(-1, -2))
    return np.stack([octets & 15, octets >> 4], axis=-2).view(np.int8).reshape(*packed.shape[:-1], count, -1)


def by_rank(counts: Ints) -> Ints:
    """Unpack counts into a row for each rank, from 0."""
    return unpack(counts << 4, RANKS).astype(np.int64)


def _unseen_cards(view: View) -> list[Card]:
    seen = [view.hand, view.set_aside, *view.centre, *(pile for s in view.seats for pile in (s.payoff, *s.side))]
    unseen = Counter(view.options.pack(len(view.seats))) - Counter(chain.from_iterable(seen))
    # A position written by hand may call for more cards than the decks hold.
    wanted = view.stock + sum(s.hand_size + s.payoff_size - len(s.payoff) for s in view.seats) - len(view.hand)
    return [*unseen.elements(), *(DECK[i % KING] for i in range(wanted - unseen.total()))]


def _count(cards: Iterable[Card]) -> Ints:
    return np.bincount(np.array([RANK[card] for card in cards], np.int64), minlength=RANKS)


def _stack(cards: Cards) -> int:
    return sum(RANK[card] << 4 * depth for depth, card in enumerate(reversed(cards[-MAX_DEPTH:])))
