"""The hooks through which a mode sets a game up, changes its play, keeps it, and says what can follow it."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from game.core.events import Event, Moved, as_seen_by
from game.core.phrases import Phrase, phrase
from game.core.rules import Move, View, is_cut
from game.live.clocks import Clocks, time_control
from game.live.commands import ModeCommand
from game.live.take_back import is_discard
from game.records.autosaver import Save
from game.records.record import Record
from game.records.setup import GameSetup, Player, Seat
from game.records.timeline import Timeline


class Offer(NamedTuple):
    """What a client is told of a way on. The next game's mode is left out, since it knows that game's cards."""

    name: str
    label: Phrase
    about: Phrase | None = None
    question: Phrase | None = None


class WayOn(NamedTuple):
    """Something that can follow a game."""

    name: str
    label: Phrase
    mode: "Mode | None"
    """What is played next. With none, the players are done for the evening."""
    about: Phrase | None = None
    """A line of explanation to go under the label."""
    question: Phrase | None = None
    """What to ask before taking it, if it can't be undone."""


class Mode:
    """Plays by the plain rules, and keeps nothing. Each way to play overrides what differs, and a `Session` runs it."""

    tools = frozenset({"hint", "undo", "redo", "resign"})
    """The commands that are allowed besides making a move."""
    lock_name = ""
    """What no other window may have open at the same time, if anything."""
    is_recorded = False
    """Whether its result goes into its people's records, so that help costs them something."""
    is_aside = False
    """Whether it is played on top of whatever is open, which is there again afterwards."""
    takes_guests = False
    """Whether people can come for its next game, or go before it."""
    begins_when_dealt = False
    """Whether it is kept from the moment that its cards are seen, and not from its first move."""
    open_hands: Sequence[int] = ()
    """The hands that lie face up, where one person plays every seat at the screen from the first of them."""
    shared_hands: Sequence[int] = ()
    """The hands of a team who show each other their cards, which every client may therefore see."""
    for_clients: object = None
    """What every client may read of the mode itself. It must give away no hidden card."""
    notices: Sequence[Phrase] = ()
    """What the table is told as the game begins."""
    times_whole_turns = False
    """Whether a person's clock goes on running while their own cards move, so that a slow speed gains them nothing."""
    bot_move: Callable[[View], Move] | None = None
    """If it is set, it gives every bot's move in place of the workers, so it must be quick."""
    _timeline: Timeline

    @property
    def is_over(self) -> bool:
        """Whether the mode wants play to stop, between two moves."""
        return False

    def begin(self) -> Record:
        """Return the game as far as it has got, or raise `BadInput`. The session holds the mode's lock by then."""
        raise NotImplementedError

    def make_timeline(self, record: Record) -> Timeline:
        """Return the timeline that the game is played on. The mode only reads it, and keeps it from its clients."""
        self._timeline = Timeline(record)
        return self._timeline

    def make_save(self, record: Record) -> Save | None:
        """Return what keeps the game as it is now, if it is kept. That is run in another thread."""
        return None

    def on_end(self, is_saved: bool) -> None:
        """Keep the result, now that play is over and its last save has been made, or has failed."""

    def on_close(self) -> None:
        """Take note that the game has been left, after its last save."""

    def ways_on(self) -> list[WayOn]:
        """Return what can follow the game as it stands, with the likeliest first."""
        return []

    def make_clocks(self, record: Record, turns_ended: Sequence[int]) -> Clocks | None:
        """Return the game's clocks, given how many turns each seat has had."""
        control = time_control(record.setup)
        return Clocks(control, record, turns_ended) if control else None

    def bot_level(self, seat: int, player: Player) -> Player:
        """Return the level that a bot plays its next move at."""
        return player

    def bot_delay(self, seat: int, usual: float) -> float:
        """Return how many seconds a bot waits before its next move."""
        return usual

    def take_hint(self) -> Phrase | None:
        """Count a hint as given, or return why there is none to give."""
        return None

    def give_up(self) -> bool:
        """Take note that the person has given up, and say whether that resigns the game."""
        return True

    def carry_out(self, seat: int, command: ModeCommand) -> Phrase | Move | None:
        """Carry out one of the mode's own commands. Returns the reason why not, or a move to make for it, if any."""
        return phrase("refusal.not_here")

    def refusal(self, seat: int, move: Move) -> Phrase | None:
        """Return why a person may not make this move now, or `None` to accept it."""
        return self._timeline.view(len(self._timeline), seat).refusal(move)

    def stops_at(self, events: list[Event]) -> bool:
        """Say whether play stops at the move that caused these events, with only its own card shown."""
        return False

    def undo_position(self, seat: int) -> int | Phrase:
        """Return the position that undo takes a person back to, or the reason why there is none.

        Alone, that is their previous choice. Among people it is one move back, within the turn and what was seen.
        """
        timeline = self._timeline
        now = len(timeline)
        if timeline.outcome:
            return phrase("refusal.over")
        if timeline.setup.people == [seat]:
            own = (at for at in reversed(range(now)) if timeline.turn(at) == seat and not is_cut(timeline.moves[at]))
            return next((at for at in own if len(timeline.view(at, seat).legal) > 1), phrase("undo.nothing"))
        if timeline.turn(now) != seat or timeline.begins_turn(now):
            is_last_move = now > 0 and timeline.turn(now - 1) == seat != timeline.turn(now)
            return phrase("undo.too_late" if is_last_move and is_discard(timeline, now - 1) else "undo.start_of_turn")
        return phrase("undo.revealed") if reveals(timeline, now - 1, seat) else now - 1

    def update(self, dt: float, is_settled: bool, speed: float) -> Move | None:
        """Let time pass, and return a scripted seat's move when one is due."""
        return None

    def on_move(self, seat: int, move: Move) -> None:
        """Take note of a move that was made."""

    def on_reseat(self, setup: GameSetup) -> None:
        """Take note that a seat has another person, or has gone to another device."""

    def on_company_change(self, profile: str, person: Seat | None) -> None:
        """Take note that someone has come for the next game or, with `None`, will not be in it."""

    def on_undo(self) -> None:
        """Take note that the game went back."""


def reveals(timeline: Timeline, since: int, seat: int) -> bool:
    """Say whether the moves from that position on showed the seat a card that it could not see before."""
    visible = timeline.visible(since, [seat])
    for at in range(since + 1, len(timeline) + 1):
        for event in as_seen_by(seat, timeline.events(at)):
            if isinstance(event, Moved) and any(c and c not in visible.piles[event.source] for c in event.cards):
                return True
            visible.follow(event)
    return False
