"""High Card: two players lay three cards each, in turn, and the higher of each pair scores a point."""

from random import Random
from typing import Any, NamedTuple

from msgspec import Struct

from game.core.cards import DECK, RANKS, Card, Cards, shuffled, without
from game.core.decoding import AnyCard, convert
from game.core.events import NOBODY, STOCK, Event, Faces, Facts, Moved, Outcome, Place, Told
from game.core.options import Chosen
from game.core.phrases import Phrase, phrase
from game.core.rules import Advice, Budget, Game, Gestures, IllegalMove, Move, Route

HAND_SIZE = 3


def rank(card: Card) -> int:
    return RANKS.index(card[0])


class View(NamedTuple):
    seat: int | None
    hand: Cards
    played: tuple[Cards, ...]

    @property
    def turn(self) -> int | None:
        count = sum(map(len, self.played))
        return None if count == 2 * HAND_SIZE else count % 2

    @property
    def score(self) -> tuple[int, int]:
        gaps = [rank(first) - rank(second) for first, second in zip(*self.played, strict=False)]
        return len([gap for gap in gaps if gap > 0]), len([gap for gap in gaps if gap < 0])

    @property
    def legal(self) -> tuple[Move, ...]:
        return self.hand if self.seat == self.turn else ()

    def refusal(self, move: Move) -> Phrase | None:
        if self.turn is None:
            return phrase("refusal.over")
        if self.turn != self.seat:
            return phrase("refusal.wait", seat=self.turn)
        return None if move in self.hand else phrase("refusal.not_held")

    def piles(self) -> dict[Place, Faces]:
        piles: dict[Place, Faces] = {STOCK: (None,) * (len(DECK) - 2 * HAND_SIZE)}
        for seat, played in enumerate(self.played):
            piles[Place("hand", seat)] = self.hand if seat == self.seat else (None,) * (HAND_SIZE - len(played))
            piles[Place("played", seat)] = played
        return piles

    def facts(self) -> Facts:
        return {"turn": self.turn, "score": self.score}


class State(NamedTuple):
    seed: int
    hands: tuple[Cards, ...]
    stock: Cards
    played: tuple[Cards, ...] = ((), ())
    outcome: Outcome | None = None

    @property
    def turn(self) -> int | None:
        return self.view(None).turn

    def view(self, seat: int | None) -> View:
        return View(seat, () if seat is None else self.hands[seat], self.played)

    def all_face_up(self) -> dict[Place, Faces]:
        hands = {Place("hand", seat): hand for seat, hand in enumerate(self.hands)}
        return {**self.view(None).piles(), **hands, STOCK: self.stock}


def start(seats: int, options: Chosen, seed: int) -> tuple[State, list[Event]]:
    pack = shuffled(DECK, seed)
    state = State(seed, (pack[:HAND_SIZE], pack[HAND_SIZE : 2 * HAND_SIZE]), pack[2 * HAND_SIZE :])
    dealt = [Moved("deal", STOCK, Place("hand", seat), hand, (seat,)) for seat, hand in enumerate(state.hands)]
    return state, [Moved("shuffle", STOCK, STOCK, pack, NOBODY), *dealt, Told(state.view(None).facts())]


def apply(state: State, move: Move) -> tuple[State, list[Event]]:
    seat = state.turn
    if reason := state.view(seat).refusal(move):
        raise IllegalMove(reason)
    state = state._replace(
        hands=tuple(without(hand, move) if i == seat else hand for i, hand in enumerate(state.hands)),
        played=tuple((*pile, move) if i == seat else pile for i, pile in enumerate(state.played)),
    )
    table = state.view(None)
    events: list[Event] = [Moved("play", Place("hand", seat), Place("played", seat), (move,)), Told(table.facts())]
    if table.turn is not None:
        return state, events
    winners = tuple(i for i, points in enumerate(table.score) if points > min(table.score))
    outcome = Outcome(winners, table.score, (), phrase("outcome.points", high=max(table.score), low=min(table.score)))
    return state._replace(outcome=outcome), [*events, outcome]


def describe(event: Moved) -> Phrase | None:
    return phrase("log.play", seat=event.source.seat, card=event.cards[0]) if event.action == "play" else None


class HighCardGestures(Gestures):
    def places(self, seat: int) -> list[Place]:
        return [Place("played", seat)]

    def hand_order(self, card: Card) -> tuple[int, ...]:
        return (rank(card),)

    def route(self, view: Any, move: Move) -> Route:
        return Route(Place("hand", view.seat), move, Place("played", view.seat))

    def prompt(self, view: Any, selected: Place | None) -> Phrase:
        return phrase("prompt.confirm" if selected else "prompt.lead")


class Position(Struct):
    seat: int
    hand: tuple[AnyCard, ...]
    played: tuple[tuple[AnyCard, ...], ...]


def read_position(data: dict[str, Any]) -> View:
    given = convert(data, Position)
    return View(given.seat, given.hand, given.played)


def play_highest(view: View, rng: Random, budget: Budget) -> Advice:
    return Advice(max(view.legal, key=rank), phrase("advice.lead_high"))


GAME = Game(
    name="high_card",
    seat_counts=range(2, 3),
    sides=lambda _: ((0,), (1,)),
    options=(),
    presets={"standard": {}},
    pack="french",
    start=start,
    apply=apply,
    view=State.view,
    all_face_up=State.all_face_up,
    describe=describe,
    gestures=HighCardGestures,
    timeout_move=lambda view: min(view.legal, key=rank),
    write_position=View._asdict,
    read_position=read_position,
    load_bot=lambda level: play_highest,
)
