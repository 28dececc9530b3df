"""Dealing, playing and scoring Spite & Malice."""

from collections.abc import Sequence
from typing import NamedTuple

from game.core.cards import Card, Cards, shuffled
from game.core.events import NOBODY, STOCK, Event, Faces, Moved, Outcome, Place, Scored, ScoreLine, Told, gathered
from game.core.options import Chosen
from game.core.phrases import Phrase, phrase
from game.core.rules import IllegalMove, Move
from game.spite.moves import SeatCards
from game.spite.notation import ParsedMove, parse
from game.spite.options import Options, options_from
from game.spite.stacks import HAND_SIZE, QUEEN, RANK, SIDE_STACKS, replaced
from game.spite.view import SET_ASIDE, PublicSeat, View


def score_game(
    options: Options, left: tuple[int, ...], before: tuple[int, ...]
) -> tuple[Scored, tuple[int, ...], Outcome | None]:
    """Score the cards left in the pay-off piles. Returns the sum, the new score, and any outcome of the match."""
    fewest = min(left)
    decided = fewest == 0 or (options.stalemate == "fewest" and left.count(fewest) == 1)
    winner = left.index(fewest) if decided else None
    others = sum(left) - fewest

    def for_winner(figure: int) -> tuple[int | None, ...]:
        return tuple(figure if seat == winner else None for seat in range(len(left)))

    score = tuple(points + others - fewest if seat == winner else points for seat, points in enumerate(before))
    lines = [ScoreLine(phrase("tally.left"), left)]
    if decided:
        lines.append(ScoreLine(phrase("tally.others"), for_winner(others)))
    if decided and fewest:
        lines.append(ScoreLine(phrase("tally.own"), for_winner(-fewest)))
    lines += [ScoreLine(phrase("tally.before"), before), ScoreLine(phrase("tally.score"), score, is_total=True)]
    verdict = phrase("tally.seat_scores", seat=winner, count=others - fewest) if decided else phrase("tally.drawn")
    working = Scored(phrase("tally.game_over", target=options.target), tuple(lines), verdict)

    if max(score) < options.target:
        return working, score, None
    if winner is None:
        return working, score, Outcome((), score, (), phrase("outcome.stalemate"))
    how = "match" if options.target else "fewest" if fewest else "paid_off"
    return working, score, Outcome((winner,), score, (), phrase(f"outcome.{how}", target=options.target))


class Holdings(NamedTuple):
    hand: Cards = ()
    face_down: Cards = ()
    face_up: Cards = ()
    """The top of the pay-off pile. `face_down` is the rest of it."""
    side: tuple[Cards, ...] = ((),) * SIDE_STACKS


class State(NamedTuple):
    options: Options
    seed: int
    deal: int
    shuffles: int
    turn: int | None
    players: tuple[Holdings, ...]
    stock: Cards
    set_aside: Cards
    centre: tuple[Cards, ...]
    passes: int
    score: tuple[int, ...]
    outcome: Outcome | None = None
    no_drawing: bool = False
    """A prepared deal may rule that no hand is ever refilled."""

    def view(self, seat: int | None) -> View:
        hand = () if seat is None else self.players[seat].hand
        seats = tuple(
            [PublicSeat(p.face_up, len(p.face_down) + len(p.face_up), len(p.hand), p.side) for p in self.players]
        )
        return View(
            self.options,
            seat,
            self.turn,
            hand,
            len(self.stock),
            self.set_aside,
            self.centre,
            seats,
            self.passes,
            self.score,
        )

    def all_face_up(self) -> dict[Place, Faces]:
        piles = self.view(None).piles() | {STOCK: self.stock}
        for seat, player in enumerate(self.players):
            piles |= {Place("hand", seat): player.hand, Place("payoff", seat): player.face_down + player.face_up}
        return piles


def start(seats: int, chosen: Chosen, seed: int) -> tuple[State, list[Event]]:
    return deal(options_from(chosen), seed, 1, (0,) * seats)


def undealt(options: Options, seed: int, number: int, score: tuple[int, ...]) -> State:
    """Return a table that has every card in its stock."""
    seats = len(score)
    centre: tuple[Cards, ...] = ((),) * options.centre_stacks(seats)
    return State(options, seed, number, 0, None, (Holdings(),) * seats, options.pack(seats), (), centre, 0, score)


def deal(options: Options, seed: int, number: int, score: tuple[int, ...]) -> tuple[State, list[Event]]:
    table = MutableState(undealt(options, seed, number, score))
    table.deal_cards([options.payoff] * len(score))
    table.choose_who_begins()
    return table.finish()


def apply(state: State, move: Move) -> tuple[State, list[Event]]:
    if state.turn is None:
        raise IllegalMove(phrase("refusal.over"))
    table = MutableState(state)
    table.make(state.turn, move)
    return table.finish()


class MutableState:
    """A scratch copy of a state, changed by one move and all that follows from it."""

    def __init__(self, state: State) -> None:
        self.before = state
        self.options = state.options
        self.shuffles = state.shuffles
        self.turn = state.turn
        self.passes = state.passes
        self.stock = state.stock
        self.set_aside = state.set_aside
        self.centre = state.centre
        self.players = list(state.players)
        self.events: list[Event] = []
        self.is_over = False

    def deal_cards(self, piles: Sequence[int]) -> None:
        """Deal the hands, and pay-off piles of these sizes."""
        seats = range(len(self.players))
        self.events.append(Told({"turn": None, "score": self.before.score, "passes": 0}))
        self._shuffle_stock()
        for seat in seats:
            pile = self._from_stock(piles[seat])
            self.players[seat] = Holdings(face_down=pile)
            self.events.append(Moved("deal", STOCK, Place("payoff", seat), pile, NOBODY))
        for seat in seats:
            self._fill_hand(seat)
        for seat in seats:
            self._turn_up(seat)

    def choose_who_begins(self) -> None:
        while len(highest := self._highest_showing()) > 1:
            self.events.append(Told({}, phrase("news.tie", seats=highest)))
            for seat in highest:
                player = self.players[seat]
                place = Place("payoff", seat)
                pile = self._shuffled(player.face_down + player.face_up)
                self.players[seat] = Holdings(player.hand, pile)
                self.events.append(Moved("shuffle", place, place, pile, NOBODY))
            for seat in highest:
                self._turn_up(seat)
        self.turn = highest[0]
        self.events.append(Told({"turn": self.turn}, phrase("news.begins", seat=self.turn)))

    def make(self, seat: int, move: Move) -> None:
        """Make a move with that seat's cards, or raise `IllegalMove`."""
        hand, face_down, _, side = self.players[seat]
        cards = SeatCards.at_table(self.options, seat, hand, side, [p.face_up for p in self.players], self.centre)
        if reason := cards.refusal(move):
            raise IllegalMove(reason)
        step = parse(move)
        if step is None:
            self._pass_turn(seat)
            return
        card = cards.card_of(move)
        after = cards.after(move)
        self.players[seat] = Holdings(after.hand, face_down, after.payoff, after.side)
        source = Place(step.source, seat, step.stack)
        if step.target == "side":
            self.events.append(Moved("discard", source, Place("side", seat, step.number), (card,)))
            self._reset_passes()
            self._next_turn(seat)
        else:
            self._play(seat, step, source, card)

    def _play(self, seat: int, step: ParsedMove, source: Place, card: Card) -> None:
        if step.target == "centre":
            self.centre = replaced(self.centre, step.number, (*self.centre[step.number], card))
            self.events.append(Moved("build", source, Place("centre", None, step.number), (card,)))
            self._reset_passes()
        else:
            rival = self.players[step.number]
            self.players[step.number] = rival._replace(face_up=(*rival.face_up, card))
            self.events.append(Moved("load", source, Place("payoff", step.number), (card,)))

        player = self.players[seat]
        if not player.face_up and not player.face_down:
            self.is_over = True
            return
        if not player.face_up:
            self._turn_up(seat)
        if step.target == "centre" and len(self.centre[step.number]) == QUEEN:
            self._clear(step.number)
        if not player.hand:
            self._fill_hand(seat)

    def _pass_turn(self, seat: int) -> None:
        self.passes += 1
        self.events.append(Told({"passes": self.passes}, phrase("news.passes", seat=seat)))
        if self.passes == len(self.players):
            self._stalemate("news.all_passed")
        else:
            self._next_turn(seat)

    def finish(self) -> tuple[State, list[Event]]:
        before = self.before
        options = before.options
        state = State(
            options, before.seed, before.deal, self.shuffles, self.turn, tuple(self.players),
            self.stock, self.set_aside, self.centre, self.passes, before.score, no_drawing=before.no_drawing,
        )  # fmt: skip
        if not self.is_over:
            return state, self.events
        table = state.view(None)
        working, score, outcome = score_game(options, tuple(seat.payoff_size for seat in table.seats), before.score)
        events = [*self.events, Told({"turn": None}), *([working] if options.target else []), Told({"score": score})]
        if outcome:
            return state._replace(turn=None, score=score, outcome=outcome), [*events, outcome]
        state, dealing = deal(options, before.seed, before.deal + 1, score)
        return state, events + gathered(table.piles()) + dealing

    def _highest_showing(self) -> tuple[int, ...]:
        ranks = [RANK[player.face_up[-1]] for player in self.players]
        return tuple(seat for seat, rank in enumerate(ranks) if rank == max(ranks))

    def _turn_up(self, seat: int) -> None:
        player = self.players[seat]
        place = Place("payoff", seat)
        self.players[seat] = player._replace(face_down=player.face_down[:-1], face_up=player.face_down[-1:])
        self.events.append(Moved("turn_up", place, place, player.face_down[-1:]))

    def _clear(self, number: int) -> None:
        stack = self.centre[number]
        self.centre = replaced(self.centre, number, ())
        self.events.append(Moved("clear", Place("centre", None, number), SET_ASIDE, stack))
        self.set_aside += stack
        if self.options.recycle == "now":
            self._recycle()

    def _recycle(self) -> None:
        self.events.append(Moved("recycle", SET_ASIDE, STOCK, self.set_aside, NOBODY))
        self.stock += self.set_aside
        self.set_aside = ()
        self._shuffle_stock()

    def _shuffle_stock(self) -> None:
        self.stock = self._shuffled(self.stock)
        self.events.append(Moved("shuffle", STOCK, STOCK, self.stock, NOBODY))

    def _shuffled(self, cards: Cards) -> Cards:
        self.shuffles += 1
        return shuffled(cards, self.before.seed, self.before.deal, self.shuffles)

    def _from_stock(self, count: int) -> Cards:
        cards = self.stock[-count:]
        self.stock = self.stock[:-count]
        return cards

    def _fill_hand(self, seat: int) -> None:
        if self.before.no_drawing:
            return
        while (missing := HAND_SIZE - len(self.players[seat].hand)) and self._can_draw():
            if not self.stock:
                self._recycle()
            cards = self._from_stock(missing)
            player = self.players[seat]
            self.players[seat] = player._replace(hand=player.hand + cards)
            self.events.append(Moved("draw", STOCK, Place("hand", seat), cards, self._sees_draw(seat)))
        if missing and self.options.empty_stock == "draw":
            self._stalemate("news.stock_out")

    def _can_draw(self) -> bool:
        return bool(self.stock or self.set_aside)

    def _sees_draw(self, seat: int) -> tuple[int, ...] | None:
        return (seat,)

    def _next_turn(self, seat: int) -> None:
        self.turn = (seat + 1) % len(self.players)
        self.events.append(Told({"turn": self.turn}))
        self._fill_hand(self.turn)

    def _reset_passes(self) -> None:
        if self.passes:
            self.passes = 0
            self.events.append(Told({"passes": 0}))

    def _stalemate(self, why: str) -> None:
        self.events.append(Told({}, phrase(why)))
        self.is_over = True


def describe(event: Moved) -> Phrase | None:
    action, source, target, (card, *_), _ = event
    details = {"seat": source.seat, "card": card, "number": target.number + 1}
    match action:
        case "build":
            return phrase("log.build", **details, origin=phrase(f"log.from_{source.pile}"))
        case "load":
            return phrase("log.load", **details, rival=target.seat)
        case "discard" | "turn_up":
            return phrase(f"log.{action}", **details)
        case "clear" | "recycle":
            return phrase(f"log.{action}", number=source.number + 1)
    return None
