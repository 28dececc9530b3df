"""Short notations for Spite & Malice situations. Piles are written bottom to top, and seat 0 is to move."""

from game.core.phrases import Translator
from game.spite.options import Options
from game.spite.rules import Holdings, State, apply

say = Translator()
UP_TO_JACK = "AS 2S 3S 4S 5S 6S 7S 8S 9S TS JS"


def cards(text):
    return tuple(text.split())


def stacks(texts, count=4):
    return tuple(map(cards, [*texts, *[""] * count][:count]))


def player(hand="", payoff="9C 9C", side=()):
    return Holdings(cards(hand), cards(payoff)[:-1], cards(payoff)[-1:], stacks(side))


def table(me=None, *rivals, centre=(), stock="2H 3H 4H 5H 6H 7H 8H 9H", set_aside="", score=None, **options):
    players = (me or player(), *(rivals or [player("TD TD TH TH TC", "8C 8C 6D")]))
    score = score or (0,) * len(players)
    return State(Options(**options), 1, 1, 1, 0, players, cards(stock), cards(set_aside), stacks(centre), 0, score)


def after(state, *moves):
    for move in moves:
        state, _ = apply(state, move)
    return state


def why_not(state, move):
    reason = state.view(state.turn).refusal(move)
    return reason and say(reason)
