"""A game's moves, and every position that they led through."""

from collections.abc import Collection

from game.core.decoding import check_length
from game.core.errors import BadInput, quoted
from game.core.events import STOCK, Event, Highlight, Moved, Outcome, Place, Told, as_seen_by, ends_a_turn
from game.core.phrases import Translator, phrase
from game.core.racing import parse_timed
from game.core.rules import IllegalMove, Move, State, View, is_cut
from game.core.visible_state import VisibleState
from game.records.record import Record, Substitute
from game.records.setup import GameSetup

_STRIDE = 50
"""One position in this many is kept and the rest are worked out again, so that a long match takes little memory."""

_Step = tuple[State, list[Event]]


class IllegalGame(BadInput):
    """A record holds a move that the rules refuse."""

    def __init__(self, number: int, move: Move, why: str) -> None:
        super().__init__(f"move {number}, {quoted(move)}, is illegal: {why}", phrase("fault.illegal", number=number))


def deal(setup: GameSetup) -> _Step:
    """Return a game's first state, and the events that deal it. Raises `BadInput` if a prepared deal is unsound."""
    rules = setup.rules
    if setup.start is None and setup.race and setup.race_rules:
        return setup.race_rules.deal(setup.race.piles, setup.options, setup.seed)
    if setup.start is None:
        return rules.start(len(setup.seats), setup.options, setup.seed)
    if rules.read_start is None:
        raise BadInput(f"{setup.game} has no prepared deals")
    state = rules.read_start(setup.start, setup.options, setup.seed)
    table = rules.view(state, None)
    hands = [place for place in table.piles() if place.pile == "hand"]
    check_length("seats", len(setup.seats), len(hands), len(hands))
    events: list[Event] = []
    for place, cards in table.piles().items():
        if place in hands and not all(cards):
            events.append(Moved("deal", STOCK, place, rules.view(state, place.seat).piles()[place], (place.seat,)))
        elif place != STOCK and cards:
            events.append(Moved("deal", STOCK, place, cards))
    return state, [*events, Told(table.facts())]


class Timeline:
    """Holds a game's whole state. Position 0 is the deal, and `moves[at]` was made in position `at`."""

    def __init__(self, record: Record) -> None:
        """Replay a record. Raises `IllegalGame` at its first illegal move."""
        self.setup = record.setup
        self._rules = record.setup.rules
        self.moves: list[Move] = []
        self.made_by: dict[int, Substitute] = {}
        self.resigned: int | None = None
        self.out_of_time = False
        self._last = deal(record.setup)
        self._since: _Step | None = None
        """In a race, the state and the events that time has brought since the last move."""
        self._kept = [self._last]
        self._turns = [self._last[0].turn]
        self._begins_turn = [True]
        self._cached: tuple[int, list[_Step]] = 0, [self._last]
        """The stride that was last looked at, and its positions so far."""
        for at, move in enumerate(record.moves):
            try:
                self.make(move, record.made_by.get(at))
            except IllegalMove as refused:
                raise IllegalGame(at + 1, move, Translator(pack=self._rules.pack)(refused.reason)) from None
        self.pass_time(record.played_ms)
        if record.resigned is not None and not self.outcome:
            self.resign(record.resigned, record.out_of_time)

    def __len__(self) -> int:
        return len(self.moves)

    @property
    def outcome(self) -> Outcome | None:
        """How the game ended. After a resignation, the best placed of the other sides wins."""
        if self.resigned is None:
            return self._step(len(self))[0].outcome
        view = self.view(len(self), None)
        standings = zip(self.setup.sides, self._rules.standings(view), strict=True)
        rivals = {side: standing for side, standing in standings if self.resigned not in side}
        winners = sorted(seat for side in rivals if rivals[side] == max(rivals.values()) for seat in side)
        how = phrase("outcome.out_of_time" if self.out_of_time else "outcome.resigned", seat=self.resigned)
        return Outcome(tuple(winners), view.facts()["score"], (), how)

    @property
    def pack_size(self) -> int:
        """How many cards are in the game."""
        return sum(map(len, self.view(len(self), None).piles().values()))

    def make(self, move: Move, substitute: Substitute | None = None) -> list[Event]:
        """Make a move, and return its events. Raises `IllegalMove`, and changes nothing, if it is not allowed."""
        state, events = self._last = self._apply(self._last[0], move)
        told, self._since = len(self._since[1]) if self._since else 0, None
        if self.setup.race and (timed := parse_timed(move)):
            self._turns[-1] = timed.seat
        if substitute:
            self.made_by[len(self)] = substitute
        self.moves.append(move)
        self._turns.append(state.turn)
        self._begins_turn.append(any(map(ends_a_turn, events)))
        if len(self) % _STRIDE == 0:
            self._kept.append(self._last)
        return events[told:]

    def pass_time(self, ms: int) -> list[Event]:
        """Let a race's clock reach that time, and return what happens by then. It adds no position."""
        if not (race := self.setup.race_rules):
            return []
        before, earlier = self._since or (self._last[0], [])
        state, events = race.pass_time(before, ms)
        if events:
            self._since = state, earlier + events
            self._turns[-1] = state.turn
        return events

    def resign(self, seat: int, out_of_time: bool = False) -> None:
        """End the game with a loss for that seat's side, which has given up or else has run `out_of_time`."""
        self.resigned = seat
        self.out_of_time = out_of_time
        self._turns[-1] = None

    def rewind(self, to: int) -> None:
        """Forget all that came after that position."""
        self._last = self._step(to)
        del self.moves[to:], self._turns[to + 1 :], self._begins_turn[to + 1 :], self._kept[to // _STRIDE + 1 :]
        self.made_by = {at: substitute for at, substitute in self.made_by.items() if at < to}
        self._cached = 0, self._kept[:1]

    def turn(self, at: int) -> int | None:
        """Return the seat to play in that position. In a race, it is whoever moved next, if anyone has."""
        return self._turns[at]

    def begins_turn(self, at: int) -> bool:
        return self._begins_turn[at]

    def turns_ended(self, seat: int, at: int) -> int:
        """Count the turns that a seat had finished by that position. A cut is no turn."""
        own = (i for i in range(at) if self._turns[i] == seat and not is_cut(self.moves[i]))
        return len([i for i in own if self._begins_turn[i + 1]])

    def view(self, at: int, seat: int | None) -> View:
        view: View = self._rules.view(self._step(at)[0], seat)
        return view

    def events(self, at: int) -> list[Event]:
        """Return what led to that position, with every card face up."""
        events = list(self._step(at)[1])
        if self.made_by.get(at - 1) == "clock":
            seat = self.turn(at - 1)
            gestures = self.setup.gestures
            route = gestures.route(self.view(at - 1, seat), self.moves[at - 1])
            action = phrase(f"clock_move.{gestures.verb(route)}", **({"card": route.card} if route else {}))
            events.insert(0, Told({}, phrase("news.time_up", seat=seat, action=action)))
        if at == len(self) and self.resigned is not None and self.outcome:
            events += [Told({"turn": None}), self.outcome]
        return events

    def highlights(self, at: int) -> list[Highlight]:
        """Return what was notable in the move that led to that position, judged by what everyone saw."""
        began = next(start for start in reversed(range(at)) if self._begins_turn[start])
        before = self.view(at - 1, None)
        return self._rules.highlights(before, as_seen_by(None, self._step(at)[1]), at - 1 - began)

    def visible(self, at: int, seats: Collection[int]) -> VisibleState:
        """Return that position with these seats' hands face up."""
        view = self.view(at, None)
        hands = {Place("hand", seat): self.view(at, seat).piles()[Place("hand", seat)] for seat in seats}
        return VisibleState.of({**view.piles(), **hands}, view.facts())

    def all_face_up(self, at: int) -> VisibleState:
        """Return that position with every card face up, which is only for a game that is over."""
        assert self.outcome
        return VisibleState.of(self._rules.all_face_up(self._step(at)[0]), self.view(at, None).facts())

    def _apply(self, state: State, move: Move) -> _Step:
        return self._rules.apply(state, move)

    def _step(self, at: int) -> _Step:
        if at == len(self):
            return (self._since[0], self._last[1] + self._since[1]) if self._since else self._last
        stride, offset = divmod(at, _STRIDE)
        if self._cached[0] != stride:
            self._cached = stride, [self._kept[stride]]
        steps = self._cached[1]
        while len(steps) <= offset:
            steps.append(self._apply(steps[-1][0], self.moves[stride * _STRIDE + len(steps) - 1]))
        return steps[offset]
