"""Turns a plan, which knows only ranks, into moves with real cards, and gives a true reason for the first."""

from collections.abc import Iterable, Iterator, Sequence

from game.core.cards import without
from game.core.phrases import Phrase, phrase
from game.core.rules import Advice, Move, Moves
from game.spite.bots.batch import HAND, PAYOFF
from game.spite.bots.search import Build, Discard
from game.spite.notation import PASS, ParsedMove, parse
from game.spite.rules import Holdings, State, apply
from game.spite.stacks import ACE, HAND_SIZE, KING, QUEEN, RANK, gap, loads, next_need
from game.spite.view import View

GENERAL = ("spite_reason.best_play", "spite_reason.best_discard", "spite_reason.pass")
"""The keys of the phrases for moves that no claim explains."""
_NEAR = 4
"""A stack that is this many cards or more below a rival's pay-off card is no help worth mentioning."""
_UNSEEN = ("2C",)


def to_moves(view: View, plays: Iterable[Build], discard: Discard | None = None) -> Moves:
    """Return the moves that make these plays, and then the discard or pass if there is one."""
    cards = view.cards
    # In Cutthroat, keep back a card that may load a rival later, or that a rival could load this seat with.
    showing = [card for seat in view.seats for card in seat.payoff] if view.options.cutthroat else []

    def from_hand(rank: int) -> str:
        held = [card for card in cards.hand if RANK[card] == rank]
        return f"hand:{min(held, key=lambda card: len([top for top in showing if loads(card, top)]))}"

    moves = []
    for source, rank, need in plays:
        origin = from_hand(rank) if source == HAND else "payoff" if source == PAYOFF else f"side:{source}"
        moves.append(f"{origin} centre:{cards.wanted.index(need)}")
        cards = cards.after(moves[-1])
    if discard:
        moves.append(f"{from_hand(discard[0])} side:{discard[1]}" if discard[0] else PASS)
    return tuple(moves)


def view_after(view: View, moves: Iterable[Move]) -> View:
    """Return the view after some moves, by the rules core. Any new card that they show is a stand-in."""
    players = tuple(
        Holdings(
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
    """Advise the first of these moves, which are the rest of a plan, and warn of any pay-off card that it opens."""
    steps = [step for move in moves if (step := parse(move))]
    if not steps:
        return Advice(moves[0], phrase("spite_reason.pass" if view.legal[1:] else "spite_reason.nothing_fits"))
    after = view.cards.after_line(moves).wanted
    if steps[-1].source == "payoff":
        reason = _for_the_payoff(view, steps)
        return Advice(
            moves[0], reason if view.me.payoff_size == 1 else _with_risk(view, steps, reason, after), tuple(moves[1:])
        )
    if steps[0].target == "payoff":
        return Advice(moves[0], phrase("spite_reason.load", rival=steps[0].number))
    if steps[0].target == "side":
        return Advice(moves[0], next(_for_a_discard(view, steps[0])))
    reason = next(_for_building(view, steps, after))
    return Advice(moves[0], _with_risk(view, steps, reason, [after[steps[0].number]]))


def _with_risk(view: View, steps: list[ParsedMove], reason: Phrase, after: Sequence[int]) -> Phrase:
    """Add a warning if one of the needs that the plan leaves is a rival's pay-off card that had no place."""
    before = view.cards.wanted
    loaded = [step.number for step in steps if step.target == "payoff"]
    opened = [
        r for r in _rivals(view) if r not in loaded and _payoff(view, r) in after and _payoff(view, r) not in before
    ]
    if not opened:
        return reason
    rival = min(opened, key=lambda rival: view.seats[rival].payoff_size)
    return phrase(
        "spite_reason.opens_last" if view.seats[rival].payoff_size == 1 else "spite_reason.opens",
        reason=reason,
        rival=rival,
    )


def _for_the_payoff(view: View, steps: list[ParsedMove]) -> Phrase:
    wins = view.me.payoff_size == 1
    if len(steps) > 1:
        return phrase("spite_reason.winning_chain" if wins else "spite_reason.chain", count=len(steps) - 1)
    if wins:
        return phrase("spite_reason.win")
    if steps[0].target == "payoff":
        return phrase("spite_reason.load_payoff", rival=steps[0].number)
    return phrase("spite_reason.payoff")


def _for_building(view: View, steps: list[ParsedMove], after: Sequence[int]) -> Iterator[Phrase]:
    """Yield the reasons for a plan's first card, the most telling first and a general one last."""
    first = steps[0]
    builds = [step for step in steps if step.target == "centre"]
    run = [step for step in builds if step.number == first.number]
    before = view.cards.wanted
    to_draw = view.stock + len(view.set_aside)
    if view.hand and [step.source for step in builds].count("hand") == len(view.hand) and to_draw >= HAND_SIZE:
        yield phrase("spite_reason.fresh_hand")
    for rival in _rivals(view):
        payoff = _payoff(view, rival)
        if len(run) > gap(payoff, [before[first.number]]) and gap(payoff, after) > gap(payoff, before):
            yield phrase("spite_reason.block", rival=rival)
    card = view.card_moved_by(first)
    if view.options.forced_aces and card and RANK[card] == ACE:
        yield phrase("spite_reason.forced_ace")
    if first.source == "side":
        pile = view.me.side[first.stack]
        yield phrase("spite_reason.uncover", card=pile[-2]) if pile[1:] else phrase("spite_reason.free_stack")
    if (side := next((step for step in builds if step.source == "side"), None)) and side in run:
        yield phrase("spite_reason.reaches_side", card=view.card_moved_by(side))
    own = RANK[view.me.payoff[-1]]
    if gap(own, [after[first.number]]) < gap(own, before):
        yield phrase("spite_reason.nearer")
    if len(view.centre[first.number]) + len(run) >= QUEEN:
        yield phrase("spite_reason.completes")
    if to_draw >= HAND_SIZE * len(view.seats):
        yield phrase("spite_reason.make_room")
    yield phrase("spite_reason.best_play")


def _for_a_discard(view: View, step: ParsedMove) -> Iterator[Phrase]:
    """Yield the reasons for a discard, the most telling first and a general one last."""
    wanted = view.cards.wanted
    if (rival := _rival_helped_by_any_play(view)) is not None:
        yield phrase("spite_reason.holds_back", rival=rival)
    pile = view.me.side[step.number]
    if not pile:
        yield phrase("spite_reason.empty_stack")
        return
    rank = RANK[step.card]
    covered = RANK[pile[-1]]
    kept = [RANK[card] for card in without(view.hand, step.card)]
    tops = [RANK[other[-1]] for number, other in enumerate(view.me.side) if other and number != step.number]
    if KING not in (rank, covered) and rank <= covered:
        keys = {0: "spite_reason.same_rank", 1: "spite_reason.step_down"}
        yield phrase(keys.get(covered - rank, "spite_reason.lower"))
    if covered in (*kept, *tops):
        yield phrase("spite_reason.covers_a_twin")
    if tops and all(gap(covered, wanted) > gap(top, wanted) for top in tops):
        yield phrase("spite_reason.covers_the_furthest")
    if rank != KING and KING in kept:
        yield phrase("spite_reason.keep_wild")
    if rank in kept:
        yield phrase("spite_reason.twin")
    if kept and all(gap(rank, wanted) > gap(other, wanted) for other in kept):
        yield phrase("spite_reason.furthest")
    yield phrase("spite_reason.best_discard")


def _rival_helped_by_any_play(view: View) -> int | None:
    """Return the next player, if some natural card could be played and each would bring the centre near their card."""
    rival = _rivals(view)[0]
    payoff = _payoff(view, rival)
    before = view.cards.wanted
    playable = {RANK[card] for card in view.cards.sources().values()}.intersection(before)
    gaps = [gap(payoff, [next_need(need)]) for need in playable]
    return rival if gaps and max(gaps) < min(gap(payoff, before), _NEAR) else None


def _rivals(view: View) -> list[int]:
    assert view.seat is not None
    return [(view.seat + step) % len(view.seats) for step in range(1, len(view.seats))]


def _payoff(view: View, seat: int) -> int:
    return RANK[view.seats[seat].payoff[-1]]
