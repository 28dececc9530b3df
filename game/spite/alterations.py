"""What the arcade's snacks can do to the cards of Spite & Malice."""

from game.core.cards import Cards, shuffled, without
from game.core.events import NOBODY, STOCK, Event, Moved, Place
from game.core.rules import Alteration, AlterationChoice
from game.spite.rules import Holdings, State
from game.spite.stacks import HAND_SIZE, is_wild, replaced
from game.spite.view import View

HEAPED = 3
"""How many cards are put under a rival's pay-off pile."""

_Altered = tuple[State, list[Event]]


def _own_payoff(view: View) -> list[AlterationChoice]:
    return (
        [AlterationChoice("payoff", Place("payoff", view.seat), view.me.payoff[-1])] if view.me.payoff_size > 1 else []
    )


def _last_payoff(view: View) -> list[AlterationChoice]:
    """Offer the pile of the last seat, which is the rival of a team of any size."""
    last = len(view.seats) - 1
    can_heap = view.stock >= HEAPED and view.seat != last
    return [AlterationChoice("payoff", Place("payoff", last), view.seats[last].payoff[-1])] if can_heap else []


def _side_stacks(view: View) -> list[AlterationChoice]:
    stacks = enumerate(view.me.side)
    return [AlterationChoice(str(i), Place("side", view.seat, i), stack[-1]) for i, stack in stacks if len(stack) > 1]


def _plain_cards(view: View) -> list[AlterationChoice]:
    cards = dict.fromkeys(view.hand if view.stock else ())
    return [AlterationChoice(card, Place("hand", view.seat), card) for card in cards if not is_wild(card)]


def _whole_hand(view: View) -> list[AlterationChoice]:
    return (
        [AlterationChoice("hand", Place("hand", view.seat), view.hand[-1])]
        if view.hand and view.stock >= HAND_SIZE
        else []
    )


def _bury(state: State, choice: AlterationChoice) -> _Altered:
    """Put the pay-off card at the bottom of its pile."""
    player = _owner(state, choice)
    *rest, top = player.face_down + player.face_up
    return _with_payoff(state, choice, (top, *rest))


def _heap(state: State, choice: AlterationChoice) -> _Altered:
    """Put cards from the stock under a pay-off pile."""
    player = _owner(state, choice)
    cards = state.stock[-HEAPED:]
    state = state._replace(stock=state.stock[:-HEAPED])
    state, events = _with_payoff(state, choice, cards + player.face_down + player.face_up)
    return state, [Moved("deal", STOCK, choice.place, cards, NOBODY), *events]


def _turn_over(state: State, choice: AlterationChoice) -> _Altered:
    """Turn a side stack over, so that its bottom card is on top."""
    player = _owner(state, choice)
    stack = player.side[choice.place.number][::-1]
    player = player._replace(side=replaced(player.side, choice.place.number, stack))
    return _with_owner(state, choice, player), [Moved("turn_over", choice.place, choice.place, stack)]


def _fetch_king(state: State, choice: AlterationChoice) -> _Altered:
    """Exchange a card for a wild one from the stock, or for the stock's top card if it has none."""
    return _exchange(state, choice, (choice.card,), (next(filter(is_wild, state.stock), state.stock[-1]),))


def _redraw(state: State, choice: AlterationChoice) -> _Altered:
    """Exchange the hand for a full one from the stock."""
    return _exchange(state, choice, _owner(state, choice).hand, state.stock[-HAND_SIZE:])


def _exchange(state: State, choice: AlterationChoice, given: Cards, taken: Cards) -> _Altered:
    player = _owner(state, choice)
    hand, stock = player.hand, state.stock
    for card in given:
        hand = without(hand, card)
    for card in taken:
        stock = without(stock, card)
    stock = shuffled(stock + given, state.seed, state.deal, state.shuffles + 1)
    owner = (choice.place.seat or 0,)
    events: list[Event] = [
        Moved("gather", choice.place, STOCK, given, owner),
        Moved("shuffle", STOCK, STOCK, stock + taken, NOBODY),
        Moved("draw", STOCK, choice.place, taken, owner),
    ]
    state = state._replace(stock=stock, shuffles=state.shuffles + 1)
    return _with_owner(state, choice, player._replace(hand=hand + taken)), events


def _with_payoff(state: State, choice: AlterationChoice, pile: Cards) -> _Altered:
    place = choice.place
    player = _owner(state, choice)._replace(face_down=pile[:-1], face_up=pile[-1:])
    events: list[Event] = [Moved("shuffle", place, place, pile, NOBODY), Moved("turn_up", place, place, pile[-1:])]
    return _with_owner(state, choice, player), events


def _owner(state: State, choice: AlterationChoice) -> Holdings:
    return state.players[choice.place.seat or 0]


def _with_owner(state: State, choice: AlterationChoice, player: Holdings) -> State:
    return state._replace(players=replaced(state.players, choice.place.seat or 0, player))


ALTERATIONS = {
    "bury": Alteration(_own_payoff, _bury),
    "heap": Alteration(_last_payoff, _heap),
    "turn_over": Alteration(_side_stacks, _turn_over),
    "fetch_king": Alteration(_plain_cards, _fetch_king),
    "redraw": Alteration(_whole_hand, _redraw),
}
