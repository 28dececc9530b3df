"""Dealing, playing and scoring Malilla."""

from typing import NamedTuple

from game.core.cards import Card, Cards, shuffled, without
from game.core.events import NOBODY, STOCK, Event, Faces, Moved, Outcome, Place, Scored, ScoreLine, Told, gathered
from game.core.options import Chosen
from game.core.phrases import Phrase, phrase
from game.core.rules import IllegalMove, Move
from game.malilla.tricks import PACK, POINTS, RANK_POINTS, PlayedCard, finished_tricks, next_to_play, points, winning
from game.malilla.view import CUTS, HANDS, PLAYED, SIDES, TAKEN, TURNED, Options, View, options_from

HALF = 35
"""Half of a deal's 70 points, and also the score that wins the game."""


def score_deal(table: View) -> tuple[Scored, tuple[int, ...], Outcome | None]:
    """Return the sum, the new score, and the outcome if that ends the game, as the last allowed deal does."""
    ranks_taken: tuple[list[str], ...] = ([], [])
    for trick in finished_tricks(table.plays):
        ranks_taken[winning(trick, table.trump)[0] % 2].extend(card[0] for _, card in trick)
    tricks = tuple(len(ranks) // 4 for ranks in ranks_taken)
    totals = tuple(sum(RANK_POINTS.get(rank, 0) for rank in ranks) + len(ranks) // 4 for ranks in ranks_taken)
    gains = tuple(max(0, total - HALF) for total in totals)
    score = [before + gain for before, gain in zip(table.score, gains, strict=True)]

    lines = [
        ScoreLine(phrase("tally.rank", ranks=rank), tuple(ranks.count(rank) * each for ranks in ranks_taken), each)
        for rank, each in RANK_POINTS.items()
    ]
    lines += [
        ScoreLine(phrase("tally.tricks"), tricks, 1),
        ScoreLine(phrase("tally.taken"), totals, is_total=True),
        ScoreLine(phrase("tally.excess"), gains),
        ScoreLine(phrase("tally.before"), table.score),
    ]
    if table.held and max(score) < HALF:
        score[table.dealer % 2] += table.held
        held = tuple(table.held if table.dealer in side else None for side in SIDES)
        lines.append(ScoreLine(phrase("tally.held"), held))
    lines.append(ScoreLine(phrase("tally.score"), tuple(score), is_total=True))
    working = Scored(phrase("tally.deal_over"), tuple(lines), _verdict(gains, tricks), tuple(t - HALF for t in totals))
    return (
        working,
        tuple(score),
        _outcome(tuple(score), tricks) if table.deals_left == 1 or max(score) >= HALF else None,
    )


def _verdict(gains: tuple[int, ...], tricks: tuple[int, ...]) -> Phrase:
    if not any(gains):
        return phrase("tally.even")
    side = gains.index(max(gains))
    return phrase("tally.capote" if tricks[side] == 10 else "tally.side_scores", seats=SIDES[side], count=gains[side])


def _outcome(score: tuple[int, ...], tricks: tuple[int, ...]) -> Outcome:
    if score[0] == score[1]:
        return Outcome((), score, (), phrase("outcome.tied", count=score[0]))
    side = score.index(max(score))
    earned = {"capote": tricks[side] == 10, "zapato": score[side] >= HALF and score[1 - side] == 0}
    honours = tuple(honour for honour in earned if earned[honour])
    return Outcome(SIDES[side], score, honours, phrase("outcome.points", high=score[side], low=score[1 - side]))


class State(NamedTuple):
    options: Options
    seed: int
    deal: int
    turn: int | None
    dealer: int
    turned: Card
    score: tuple[int, ...]
    held: int
    hands: tuple[Cards, ...]
    plays: tuple[PlayedCard, ...] = ()
    outcome: Outcome | None = None

    def view(self, seat: int | None) -> View:
        hand = () if seat is None else self.hands[seat]
        options = self.options
        left = options.deals_left(self.deal)
        return View(options, seat, self.turn, self.dealer, self.turned, self.score, self.held, hand, self.plays, left)

    def all_face_up(self) -> dict[Place, Faces]:
        piles = self.view(None).piles() | dict(zip(HANDS, self.hands, strict=True)) | dict.fromkeys(TAKEN, ())
        if not self.turned:
            return piles | {STOCK: shuffled(PACK, self.seed, self.deal)}
        for trick in finished_tricks(self.plays):
            piles[TAKEN[winning(trick, self.turned[1])[0] % 2]] += tuple(card for _, card in trick)
        return piles


def start(seats: int, chosen: Chosen, seed: int) -> tuple[State, list[Event]]:
    by_lot = int(shuffled("0123", seed, 0)[0])
    return deal(options_from(chosen), seed, 1, by_lot, (0, 0))


def deal(options: Options, seed: int, number: int, dealer: int, score: tuple[int, ...]) -> tuple[State, list[Event]]:
    """Shuffle for the deal with that number, and deal it unless the pack must first be offered for a cut."""
    cutter = (dealer - 1) % 4
    state = State(options, seed, number, cutter, dealer, "", score, 0, ((),) * 4)
    fresh = {"turn": None, "dealer": dealer, "turned": None, "score": score, "held": 0, "plays": ()}
    events: list[Event] = [
        Told(fresh | {"deals_left": options.deals_left(number)}, phrase("news.deals", seat=dealer)),
        Moved("shuffle", STOCK, STOCK, shuffled(PACK, seed, number), NOBODY),
    ]
    if options.cut:
        return state, [*events, Told({"turn": cutter})]
    return _deal_out(state, 0, events)


def _deal_out(state: State, depth: int, events: list[Event]) -> tuple[State, list[Event]]:
    """Cut the shuffled pack at that depth and deal it, adding to the events so far."""
    dealer = state.dealer
    score = state.score
    pack = shuffled(PACK, state.seed, state.deal)
    pack = pack[depth:] + pack[:depth]
    turned = pack[-1]
    leader = (dealer + 1) % 4
    for i, card in enumerate(pack[:-1]):
        seat = (leader + i) % 4
        events.append(Moved("deal", STOCK, HANDS[seat], (card,), (seat,)))
    events += [
        Moved("show", STOCK, TURNED, (turned,)),
        Told({"turned": turned}, phrase("news.turned", seat=dealer, card=turned, suit=turned[1])),
    ]

    side = dealer % 2
    held = 0
    worth = POINTS[turned] if state.options.turned_points else 0
    if score[side] + worth >= HALF:
        held = worth
        events.append(Told({"held": held}, phrase("news.held", seats=SIDES[side], count=held)))
    elif worth:
        score = (score[0] + worth, score[1]) if side == 0 else (score[0], score[1] + worth)
        events.append(Told({"score": score}, phrase("news.turned_points", seats=SIDES[side], count=worth)))

    events += [Moved("draw", TURNED, HANDS[dealer], (turned,), (dealer,)), Told({"turn": leader})]
    hands = tuple(pack[(seat - leader) % 4 :: 4] for seat in range(4))
    return state._replace(turn=leader, turned=turned, score=score, held=held, hands=hands), events


def apply(state: State, move: Move) -> tuple[State, list[Event]]:
    seat = state.turn
    if reason := state.view(seat).refusal(move):
        raise IllegalMove(reason)
    assert seat is not None
    if not state.turned:
        depth = CUTS.index(move)
        news = phrase("news.cuts", seat=seat, count=depth) if depth else phrase("news.no_cut", seat=seat)
        return _deal_out(state, depth, [Told({"turn": None}, news)])
    plays = (*state.plays, (seat, move))
    hands = (*state.hands[:seat], without(state.hands[seat], move), *state.hands[seat + 1 :])
    turn = next_to_play(plays, state.dealer, state.turned[1])
    state = state._replace(turn=turn, hands=hands, plays=plays)

    events: list[Event] = [Moved("play", HANDS[seat], PLAYED[seat], (move,))]
    if len(plays) % 4 == 0:
        trick = plays[-4:]
        events.append(Told({"turn": turn}, phrase("news.trick", seat=turn, count=points(trick) + 1)))
        events += [Moved("trick", PLAYED[player], TAKEN[turn % 2], (card,), NOBODY) for player, card in trick]
    if len(plays) < len(PACK):
        return state, [*events, Told({"turn": turn, "plays": plays})]

    table = state.view(None)
    working, score, outcome = score_deal(table)
    events += [Told({"turn": None, "plays": plays}), working, Told({"score": score, "held": 0})]
    if outcome:
        return state._replace(turn=None, score=score, held=0, outcome=outcome), [*events, outcome]
    state, dealing = deal(state.options, state.seed, state.deal + 1, (state.dealer + 1) % 4, score)
    return state, events + gathered(table.piles()) + dealing


def describe(event: Moved) -> Phrase | None:
    return phrase("log.play", seat=event.source.seat, card=event.cards[0]) if event.action == "play" else None
