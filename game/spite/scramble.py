"""Scramble: Spite & Malice with no turns and no hidden hands. It changes only what its own rules change."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from game.core.events import EVERYONE, Event, Faces, Highlight, Moved, Outcome, Place, Told
from game.core.options import Chosen
from game.core.phrases import Phrase, phrase
from game.core.racing import ANYONE, Press, parse_timed
from game.core.rules import IllegalMove, Move, Route
from game.spite import positions, rules
from game.spite.bots.basic import discard_cost
from game.spite.gestures import SpiteGestures
from game.spite.highlights import highlights as turn_highlights
from game.spite.options import OPTIONS as TURN_OPTIONS
from game.spite.options import options_from
from game.spite.stacks import RANK, SIDE_STACKS, gap, next_need, replaced
from game.spite.view import SET_ASIDE, View

SEAT_COUNTS = range(2, 5)
PAYOFF = 10
REST_MS = 2000
LIMIT_MS = 600_000
OPTIONS = tuple(
    option._replace(default=PAYOFF) if option.name == "payoff" else option
    for option in TURN_OPTIONS
    if option.name in ("payoff", "centre", "jokers", "cutthroat")
)


class State(NamedTuple):
    """The cards of a race, and its times in milliseconds."""

    table: rules.State
    rests: tuple[int, ...]
    """When each seat's rest ends, or 0 if it is not resting."""
    ms: int = 0
    """When the last thing happened."""

    @property
    def turn(self) -> int | None:
        return self.table.turn

    @property
    def outcome(self) -> Outcome | None:
        return self.table.outcome

    def view(self, seat: int | None) -> View:
        hands = tuple([player.hand for player in self.table.players])
        return self.table.view(None if seat == ANYONE else seat)._replace(hands=hands, rests=self.rests, ms=self.ms)

    def all_face_up(self) -> dict[Place, Faces]:
        return self.table.all_face_up()


def usual_pile(chosen: Chosen) -> int:
    return int(chosen.get("payoff", PAYOFF))


def _with_fixed_rules(chosen: Chosen) -> Chosen:
    return {**chosen, "payoff": usual_pile(chosen), "stalemate": "fewest"}


def start(seats: int, chosen: Chosen, seed: int) -> tuple[State, list[Event]]:
    return deal([usual_pile(chosen)] * seats, chosen, seed)


def deal(piles: Sequence[int], chosen: Chosen, seed: int) -> tuple[State, list[Event]]:
    """Deal each seat a pay-off pile of its own size."""
    nothing = (0,) * len(piles)
    race = _MutableRace(State(rules.undealt(options_from(_with_fixed_rules(chosen)), seed, 1, nothing), nothing))
    race.deal_cards(piles)
    race.turn = ANYONE
    race.events.append(Told({"turn": ANYONE, "ms": 0, "rests": nothing}))
    return race.finish_race()


def read_start(data: dict[str, Any], chosen: Chosen, seed: int) -> State:
    """Return the state of a prepared deal, which needs no `turn`."""
    table = positions.read_start({**data, "turn": 0}, _with_fixed_rules(chosen), seed)
    return State(table._replace(turn=ANYONE), (0,) * len(table.players))


def pass_time(state: State, ms: int) -> tuple[State, list[Event]]:
    """End the rests that are over by that time, and the race if its time is up."""
    if state.turn is None or ms < min(filter(None, (*state.rests, LIMIT_MS))):
        return state, []
    race = _MutableRace(state)
    race.wait_until(ms)
    return race.finish_race()


def apply(state: State, move: Move) -> tuple[State, list[Event]]:
    timed = parse_timed(move)
    if timed is None or timed.seat >= len(state.rests) or timed.ms < state.ms:
        raise IllegalMove(phrase("refusal.no_such_move"))
    state, waiting = pass_time(state, timed.ms)
    if reason := state.view(timed.seat).refusal(timed.move):
        raise IllegalMove(reason)
    race = _MutableRace(state)
    race.make_at(timed.ms, timed.seat, timed.move)
    state, events = race.finish_race()
    return state, waiting + events


class _MutableRace(rules.MutableState):
    """A scratch copy of a race. A discard starts a rest, and side stacks make up for an empty stock."""

    def __init__(self, state: State) -> None:
        super().__init__(state.table)
        self.rests = state.rests
        self.ms = state.ms

    def make_at(self, ms: int, seat: int, move: Move) -> None:
        self._tell_time(ms)
        self.make(seat, move)
        for other, player in enumerate(self.players):  # A hand that found nothing to draw may find something now.
            if not (player.hand or self.rests[other] or self.is_over):
                self._fill_hand(other)

    def wait_until(self, ms: int) -> None:
        for end, seat in sorted((end, seat) for seat, end in enumerate(self.rests) if 0 < end <= min(ms, LIMIT_MS)):
            self.rests = replaced(self.rests, seat, 0)
            self._tell_time(end)
            self._fill_hand(seat)
        if ms >= LIMIT_MS:
            self._tell_time(LIMIT_MS)
            self.is_over = True

    def finish_race(self) -> tuple[State, list[Event]]:
        table, events = self.finish()
        if table.outcome and self.ms == LIMIT_MS:
            how = phrase("scramble.fewest" if table.outcome.winners else "scramble.tied")
            events[-1] = outcome = table.outcome._replace(how=how)
            table = table._replace(outcome=outcome)
        return State(table, self.rests, self.ms), events

    def _tell_time(self, ms: int) -> None:
        self.ms = ms
        self.events.append(Told({"ms": ms, "rests": self.rests}))

    def _next_turn(self, seat: int) -> None:
        self.rests = replaced(self.rests, seat, self.ms + REST_MS)
        self.events.append(Told({"rests": self.rests}))

    def _sees_draw(self, seat: int) -> tuple[int, ...] | None:
        return EVERYONE

    def _can_draw(self) -> bool:
        if not super()._can_draw():
            self._gather_side_stacks()
        return super()._can_draw()

    def _gather_side_stacks(self) -> None:
        """Set aside all but the top card of every side stack, to be shuffled into a new stock."""
        if any(len(stack) > 1 for player in self.players for stack in player.side):
            self.events.append(Told({}, phrase("scramble.gathered")))
        for seat, player in enumerate(self.players):
            for number, stack in enumerate(player.side):
                if buried := stack[:-1]:
                    self.set_aside += buried
                    self.events.append(Moved("unbury", Place("side", seat, number), SET_ASIDE, buried))
            self.players[seat] = player._replace(side=tuple(stack[-1:] for stack in player.side))


def move_for(view: View, press: Press) -> Move | Phrase:
    """Return the move that a press makes. A card that is not aimed goes to the centre if it can, or else loads."""
    source, card, target, is_discard = press
    gestures = SpiteGestures(len(view.seats), {"centre": len(view.centre)})
    if reason := view.why_waiting():
        return reason
    if (source, card) not in gestures.sources(view):
        return phrase("refusal.not_held")
    if target is None and is_discard:
        target = Place(
            "side", view.seat, min(range(SIDE_STACKS), key=lambda i: discard_cost(view, card, view.me.side[i]))
        )
    if target is None:
        routes = ((move, gestures.route(view, move)) for move in view.legal)
        plays = {move: r.target for move, r in routes if r and r[:2] == (source, card) and gestures.is_play(r)}
        return min(plays, key=lambda move: _cost(view, plays[move]), default=phrase("refusal.no_stack", card=card))
    move = gestures.move(Route(source, card, target))
    return move if isinstance(move, Phrase) else view.refusal(move) or move


def _cost(view: View, target: Place) -> tuple[bool, int]:
    """Rank the places for a card: the stack that it brings nearest the seat's pay-off card, and last the loads."""
    if target.seat is not None:
        return True, view.seats[target.seat].payoff_size
    return False, gap(RANK[view.me.payoff[-1]], [next_need(view.cards.wanted[target.number])])


def highlights(before: View, events: Sequence[Event], earlier: int) -> list[Highlight]:
    """Return a move's highlights as in a game with turns, less the chains and misses that only a turn can have."""
    for at, event in enumerate(events):
        if isinstance(event, Moved) and event.action in ("build", "load"):
            found = turn_highlights(before._replace(turn=event.source.seat), events[at:], 0)
            return [highlight for highlight in found if highlight.kind != "chain"]
    return []
