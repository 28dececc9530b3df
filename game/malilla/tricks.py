"""The forty cards, what they are worth, and who takes a trick."""

from collections.abc import Iterable

from game.core.cards import SUITS, Card, Cards

PlayedCard = tuple[int, Card]
Trick = tuple[PlayedCard, ...]

LOW_TO_HIGH = "23456JQKA7"
RANK_POINTS = {"7": 5, "A": 4, "K": 3, "Q": 2, "J": 1}
PACK: Cards = tuple(rank + suit for suit in SUITS for rank in LOW_TO_HIGH)
STRENGTH = {card: LOW_TO_HIGH.index(card[0]) for card in PACK}
POINTS = {card: RANK_POINTS.get(card[0], 0) for card in PACK}


def beats(card: Card, best: Card, trump: str) -> bool:
    """Say whether `card` would take over from the card that is winning a trick."""
    return STRENGTH[card] > STRENGTH[best] if card[1] == best[1] else card[1] == trump


def winning(trick: Trick, trump: str) -> PlayedCard:
    best = trick[0]
    for play in trick[1:]:
        if beats(play[1], best[1], trump):
            best = play
    return best


def points(plays: Iterable[PlayedCard]) -> int:
    return sum(POINTS[card] for _, card in plays)


def finished_tricks(plays: tuple[PlayedCard, ...]) -> list[Trick]:
    return [plays[i : i + 4] for i in range(0, len(plays) - 3, 4)]


def open_trick(plays: tuple[PlayedCard, ...]) -> Trick:
    return plays[len(plays) // 4 * 4 :]


def next_to_play(plays: tuple[PlayedCard, ...], dealer: int, trump: str) -> int:
    if not plays:
        return (dealer + 1) % 4
    return (plays[-1][0] + 1) % 4 if len(plays) % 4 else winning(plays[-4:], trump)[0]
