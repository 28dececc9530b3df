"""Malilla's house rules, what a seat knows, and which of its cards it may play."""

from typing import Any, NamedTuple

from game.core.cards import Card, Cards
from game.core.events import STOCK, Faces, Facts, Place
from game.core.options import Chosen, Option, one_of
from game.core.phrases import Phrase, phrase
from game.core.rules import Move
from game.malilla.tricks import PACK, POINTS, STRENGTH, PlayedCard, Trick, beats, finished_tricks, open_trick, winning


class Options(NamedTuple):
    seven_ban: bool = True
    turned_points: bool = True
    cut: bool = False
    deals: int = 0
    """The most deals that a game may last. Zero sets no limit."""

    def deals_left(self, number: int) -> int:
        """Return how many deals there can be from the one with that number on, or 0 if there is no limit."""
        return self.deals - number + 1 if self.deals else 0


def options_from(chosen: Chosen) -> Options:
    """Fill in the defaults around the options that were chosen."""
    values: dict[str, Any] = dict(chosen)
    return Options(**values)


OPTIONS = (
    one_of("seven_ban", True, False),
    one_of("turned_points", True, False),
    one_of("cut", False, True),
    Option("deals", 0, range(21), (0, 1, 2, 4, 8)),
)


SIDES = ((0, 2), (1, 3))
TURNED = Place("turned")
HANDS = tuple(Place("hand", seat) for seat in range(4))
PLAYED = tuple(Place("played", seat) for seat in range(4))
TAKEN = tuple(Place("taken", None, side) for side in range(2))
CUTS = tuple(f"cut:{depth}" for depth in range(len(PACK)))


class View(NamedTuple):
    options: Options
    seat: int | None
    turn: int | None
    dealer: int
    turned: Card
    """It is empty while the pack waits to be cut."""
    score: tuple[int, ...]
    held: int
    hand: Cards
    plays: tuple[PlayedCard, ...]
    deals_left: int = 0
    """With a limit on deals, how many there can still be, this one included."""

    @property
    def trump(self) -> str:
        return self.turned[1]

    @property
    def trick(self) -> Trick:
        return open_trick(self.plays)

    @property
    def legal(self) -> tuple[Move, ...]:
        if self.turn is None or self.turn != self.seat:
            return ()
        if not self.turned:
            return CUTS
        trick = self.trick
        if not trick:
            return self.hand
        led = trick[0][1][1]
        following = tuple(card for card in self.hand if card[1] == led)
        cards = following or self.hand
        leader, best = winning(trick, self.trump)
        if (leader - self.turn) % 2:
            cards = tuple(card for card in cards if beats(card, best, self.trump)) or cards
        if not following and self.options.seven_ban:
            cards = tuple(card for card in cards if not self._is_banned(card)) or cards
        return cards

    def _is_banned(self, card: Card) -> bool:
        return card[0] == "7" and card[1] != self.trump and all(lead[1] != card[1] for _, lead in self.plays[::4])

    def refusal(self, move: Move) -> Phrase | None:
        if self.turn is None:
            return phrase("refusal.over")
        if self.turn != self.seat:
            return phrase("refusal.wait", seat=self.turn)
        if not self.turned:
            return None if move in CUTS else phrase("refusal.cut_first")
        if move not in self.hand:
            return phrase("refusal.not_held")
        legal = self.legal
        if move in legal:
            return None
        led = self.trick[0][1][1]
        if move[1] != led and legal[0][1] == led:
            return phrase("refusal.follow", suit=led)
        leader, best = winning(self.trick, self.trump)
        if (leader - self.turn) % 2 and beats(legal[0], best, self.trump):
            return phrase("refusal.beat" if legal[0][1] == best[1] else "refusal.trump", card=best)
        return phrase("refusal.seven", suit=move[1])

    def timeout_move(self) -> Move:
        """Return the cheapest legal card: the one worth fewest points, then no trump, then the weakest."""
        if not self.turned:
            return CUTS[0]
        return min(self.legal, key=lambda card: (POINTS[card], card[1] == self.trump, STRENGTH[card]))

    def piles(self) -> dict[Place, Faces]:
        if not self.turned:
            return dict.fromkeys((*HANDS, *PLAYED, *TAKEN), ()) | {STOCK: (None,) * len(PACK)}
        piles: dict[Place, Faces] = {}
        for seat in range(4):
            left = 10 - [player for player, _ in self.plays].count(seat)
            piles[HANDS[seat]] = self.hand if seat == self.seat else (None,) * left
            piles[PLAYED[seat]] = tuple(card for player, card in self.trick if player == seat)
        takers = [winning(trick, self.trump)[0] % 2 for trick in finished_tricks(self.plays)]
        return piles | {TAKEN[side]: (None,) * 4 * takers.count(side) for side in range(2)}

    def facts(self) -> Facts:
        facts = {name: getattr(self, name) for name in ("turn", "dealer", "score", "held", "plays", "deals_left")}
        return facts | {"turned": self.turned or None}
