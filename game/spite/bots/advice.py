"""Turns a plan, which knows only ranks, into moves with real cards, and gives a true reason for the first."""

from collections.abc import Iterable, Sequence

from game.core.cards import Card
from game.core.phrases import Phrase, phrase
from game.core.rules import Advice, Line, Move
from game.spite.bots.batch import HAND, PAYOFF
from game.spite.bots.search import Discard, Play
from game.spite.notation import PASS, Step, parse
from game.spite.rules import Player, State, apply
from game.spite.stacks import ACE, HAND_SIZE, KING, QUEEN, RANK, is_wild, loads, needs
from game.spite.view import View

_UNSEEN = ("2C",)


def to_moves(view: View, plays: Iterable[Play], discard: Discard | None = None) -> Line:
    """Return the moves that make these plays, and then the discard or pass if there is one."""
    hand = list(view.hand)
    wanted = [needs(pile) for pile in view.centre]
    # In Cutthroat, keep back a card that may load a rival later, or that a rival could load this seat with.
    showing = [card for seat in view.seats for card in seat.payoff] if view.options.cutthroat else []

    def take_from_hand(rank: int) -> Card:
        cards = [card for card in hand if RANK[card] == rank]
        card = min(cards, key=lambda card: len([top for top in showing if loads(card, top)]))
        hand.remove(card)
        return card

    moves = []
    for source, rank, need in plays:
        origin = (
            f"hand:{take_from_hand(rank)}" if source == HAND else "payoff" if source == PAYOFF else f"side:{source}"
        )
        number = wanted.index(need)
        wanted[number] = need % QUEEN + 1
        moves.append(f"{origin} centre:{number}")
    if discard:
        moves.append(f"hand:{take_from_hand(discard[0])} side:{discard[1]}" if discard[0] else PASS)
    return tuple(moves)


def view_after(view: View, moves: Iterable[Move]) -> View:
    """Return the view after some moves, by the rules core. Any new card that they show is a stand-in."""
    players = tuple(
        Player(
            view.hand if number == view.seat else _UNSEEN * seat.hand_size,
            _UNSEEN * (seat.payoff_size - len(seat.payoff)),
            seat.payoff,
            seat.side,
        )
        for number, seat in enumerate(view.seats)
    )
    shared = (_UNSEEN * view.stock, view.set_aside, view.centre)
    state = State(view.options, 0, 1, 0, view.turn, players, *shared, view.passes, view.score)
    for move in moves:
        state = apply(state, move)[0]
    return state.view(view.seat)


def explain(view: View, moves: Sequence[Move]) -> Advice:
    """Advise the first of these moves, which are the rest of a plan."""
    steps = [step for move in moves if (step := parse(move))]
    if not steps:
        return Advice(moves[0], phrase("spite_advice.pass"))
    if steps[-1].source == "payoff":
        return Advice(moves[0], _for_the_payoff(view, steps), tuple(moves[1:]))
    if steps[0].target == "payoff":
        return Advice(moves[0], phrase("spite_advice.load", rival=steps[0].number))
    if steps[0].target == "side":
        return Advice(moves[0], _for_a_discard(view, steps[0]))
    return Advice(moves[0], _for_building(view, [step for step in steps if step.target == "centre"]))


def _for_the_payoff(view: View, steps: list[Step]) -> Phrase:
    wins = view.me.payoff_size == 1
    if len(steps) > 1:
        return phrase("spite_advice.winning_chain" if wins else "spite_advice.chain", count=len(steps) - 1)
    if wins:
        return phrase("spite_advice.win")
    if steps[0].target == "payoff":
        return phrase("spite_advice.load_payoff", rival=steps[0].number)
    return phrase("spite_advice.payoff")


def _for_building(view: View, steps: list[Step]) -> Phrase:
    assert view.seat is not None
    first = steps[0]
    to_draw = view.stock + len(view.set_aside)
    if view.hand and [step.source for step in steps].count("hand") == len(view.hand) and to_draw >= HAND_SIZE:
        return phrase("spite_advice.fresh_hand")

    rival = (view.seat + 1) % len(view.seats)
    payoff = RANK[view.seats[rival].payoff[-1]]
    before = [(payoff - needs(pile)) % QUEEN for pile in view.centre]
    runs = [[step.number for step in steps].count(number) for number in range(len(before))]
    after = [(distance - run) % QUEEN for distance, run in zip(before, runs, strict=True)]
    if payoff != KING and runs[first.number] > before[first.number] and min(after) > min(before):
        return phrase("spite_advice.block", rival=rival)

    card = view.card_moved_by(first)
    if view.options.forced_aces and card and RANK[card] == ACE:
        return phrase("spite_advice.forced_ace")
    if first.source == "side":
        pile = view.me.side[first.stack]
        return phrase("spite_advice.uncover", card=pile[-2]) if pile[1:] else phrase("spite_advice.free_stack")
    if to_draw >= HAND_SIZE * len(view.seats):
        return phrase("spite_advice.make_room")
    return phrase("spite_advice.best_play")


def _for_a_discard(view: View, step: Step) -> Phrase:
    pile = view.me.side[step.number]
    rank = RANK[step.card]
    if not pile:
        return phrase("spite_advice.empty_stack")
    if not is_wild(pile[-1]) and rank == RANK[pile[-1]]:
        return phrase("spite_advice.same_rank")
    if not is_wild(pile[-1]) and rank == RANK[pile[-1]] - 1:
        return phrase("spite_advice.step_down")
    if rank != KING and any(map(is_wild, view.hand)):
        return phrase("spite_advice.keep_wild")
    return phrase("spite_advice.best_discard")
