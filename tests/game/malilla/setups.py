"""Short notations for Malilla situations. Coins (D) are trump unless said otherwise."""

from game.core.phrases import Translator
from game.malilla.rules import State
from game.malilla.tricks import PACK
from game.malilla.view import Options, View

say = Translator(pack="spanish")


def cards(text):
    return tuple(text.split())


def trick(played, hand, earlier="", **options):
    """Seat 0 is to play after the cards in `played`. `earlier` holds whole tricks."""
    plays = [(i % 4, card) for i, card in enumerate(cards(earlier))]
    plays += [(4 - len(cards(played)) + i, card) for i, card in enumerate(cards(played))]
    return View(Options(**options), 0, 0, 3, "6D", (0, 0), 0, cards(hand), tuple(plays))


def last_card(tricks_for_side_1, score=(0, 0), held=0):
    """Seat 0 dealt, and one card remains to be played. Side 1 takes the tricks given, and side 0 the rest."""
    theirs = [cards(text) for text in tricks_for_side_1]
    rest = [card for card in PACK if not any(card in taken for taken in theirs)]
    ours = [tuple(rest[i : i + 4]) for i in range(0, len(rest), 4)]
    plays = []
    for taker, group in [(1, group) for group in theirs] + [(0, group) for group in ours]:
        best_first = sorted(group, key=lambda card: (card[1] == "D", PACK.index(card) % 10), reverse=True)
        plays += [((taker + i) % 4, card) for i, card in enumerate(best_first)]
    seat, card = plays.pop()
    hands = tuple((card,) if s == seat else () for s in range(4))
    return State(Options(), 1, 1, seat, 0, "7D", score, held, hands, tuple(plays)), card
