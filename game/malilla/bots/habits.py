"""The family's habits in Malilla. Each says whether playing a card is in character."""

from game.core.rules import Habit, Moves
from game.malilla.tricks import POINTS, beats, winning
from game.malilla.view import View


def leads_trumps(view: View, line: Moves) -> bool:
    return not view.trick and line[0][1] == view.trump


def feeds_the_partner(view: View, line: Moves) -> bool:
    """Say whether the card adds points to a trick that the partner is winning, and leaves it theirs."""
    if len(view.trick) < 2:
        return False
    best = winning(view.trick, view.trump)
    return best == view.trick[-2] and POINTS[line[0]] > 0 and not beats(line[0], best[1], view.trump)


def cashes_sevens(view: View, line: Moves) -> bool:
    """Say whether the card is a seven that leads the trick or takes it over."""
    card = line[0]
    return card[0] == "7" and (not view.trick or beats(card, winning(view.trick, view.trump)[1], view.trump))


def leads_the_same_suit(view: View, line: Moves) -> bool:
    """Say whether the card leads the suit that the last trick was led in."""
    return bool(view.plays) and not view.trick and line[0][1] == view.plays[-4][1][1]


def keeps_sevens_and_aces(view: View, line: Moves) -> bool:
    return line[0][0] not in "7A"


def empties_a_short_suit(view: View, line: Moves) -> bool:
    """Say whether the card is from the shortest suit in the hand other than trumps."""
    plain = [card[1] for card in view.hand if card[1] != view.trump]
    return line[0][1] in plain and plain.count(line[0][1]) == min(map(plain.count, plain))


HABITS: dict[str, Habit[View]] = {
    "tono": leads_trumps,
    "lupe": feeds_the_partner,
    "chuy": cashes_sevens,
    "rosario": leads_the_same_suit,
    "beto": keeps_sevens_and_aces,
    "ines": empties_a_short_suit,
}
