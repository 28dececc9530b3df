"""All that a client gets of a session: what everyone can see, and the views and commands of its own seats."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Literal

from game.core.events import Event, Outcome, Scored, as_seen_by
from game.core.phrases import Phrase, phrase
from game.core.rules import AnyGame, Gestures, View, cuts
from game.core.visible_state import VisibleState
from game.live import commands
from game.live.clocks import Clocks
from game.live.feed import Feed
from game.live.finished_deal import FinishedDeal
from game.live.hints import Hint
from game.live.mode import Offer
from game.live.race_status import RaceStatus
from game.live.session import Session
from game.live.table_talk import Conversation
from game.live.turn_manager import is_automatic
from game.records.record import Record
from game.records.setup import GameSetup, Player, Seat

ONLOOKER = -1
"""This stands for the seat of a phone that has none, and only watches."""
_FOR_THE_HOST = (
    commands.Resign,
    commands.GiveUp,
    commands.Reseat,
    commands.SetPerson,
    commands.SetAbsence,
    commands.ModeCommand,
)
"""The commands that the screen may send for anyone."""


class Connection:
    """Connects the screen, or one phone, to a session. It gives out no timeline, seed or other seat's hand."""

    # These are the live game's own, which describes them.
    rules: AnyGame
    gestures: Gestures
    players: list[Player]
    revision: int
    turn: int | None
    is_bots_turn: bool
    has_begun: bool
    is_stopped: bool
    is_settled: bool
    is_in_grace: bool
    pause: Literal["asked", "idle"] | None
    paused_by: int | None
    hides_cards: bool
    score: Scored | None
    announcement: Scored | Outcome | None
    clocks: Clocks | None
    race: RaceStatus | None
    cut_seconds_left: float | None
    absences: Mapping[int, commands.Absence]
    log: Sequence[Phrase]
    can_redo: bool
    assisted: bool
    helped: frozenset[int]

    if not TYPE_CHECKING:

        def __getattr__(self, name):
            if name not in Connection.__annotations__:
                raise AttributeError(name)
            return getattr(self._live, name)

    def __init__(self, session: Session, phone_seat: int | None = None) -> None:
        """Connect the phone in that seat, or else the screen, which has the seats of everyone who is at it."""
        self._session = session
        self._live = session.live
        self._timeline = session.live.timeline
        self._phone_seat = phone_seat
        self._setups = self._live.setup, _without_cards(self._live.setup)
        self.tools = session.live.tools
        self.is_recorded = session.mode.is_recorded
        self.takes_guests = session.mode.takes_guests
        self.open_hands = session.mode.open_hands if phone_seat is None else ()
        self.shared_hands = session.mode.shared_hands
        self.of_mode = session.mode.for_clients
        self.pack_size = self._timeline.pack_size

    def has_seat(self, seat: int | None) -> bool:
        """Say whether this client may see a seat's hand. A table of bots is watched from the first seat."""
        setup = self._live.setup
        if self._phone_seat == ONLOOKER:
            return False
        if seat is None or self._phone_seat is not None:
            return seat is not None and seat == self._phone_seat and setup.seats[seat].player == "phone"
        return setup.seats[seat].player == "human" or seat in self.open_hands or (seat == 0 and not setup.people)

    def may_see(self, seat: int | None) -> bool:
        """Say whether a seat is this client's, or one of a team whose hands are open to each other."""
        return self.has_seat(seat) or seat in self.shared_hands

    @property
    def setup(self) -> GameSetup:
        """The set-up with each person's seat where it is now, and without the seed or the deal."""
        if self._setups[0] is not self._live.setup:
            self._setups = self._live.setup, _without_cards(self._live.setup)
        return self._setups[1]

    @property
    def as_played(self) -> GameSetup:
        """That set-up with whoever is really playing each seat, which is what name plates show."""
        seats = (
            seat if player == seat.player else replace(seat, player=player, strength=0)
            for seat, player in zip(self.setup.seats, self.players, strict=True)
        )
        return replace(self.setup, seats=tuple(seats))

    @property
    def position(self) -> int:
        """How many moves have been made."""
        return len(self._timeline)

    @property
    def is_in_mid_turn(self) -> bool:
        return not self._timeline.begins_turn(self.position)

    @property
    def moves_this_turn(self) -> int:
        return next(back for back in range(self.position + 1) if self._timeline.begins_turn(self.position - back))

    @property
    def is_cut_due(self) -> bool:
        """Whether the pack is waiting to be cut."""
        return bool(cuts(self._live.view(self.turn)))

    @property
    def is_move_automatic(self) -> bool:
        """Whether the next move makes itself, since everyone knows that there is no choice."""
        return is_automatic(self.setup, self._live.view(self.turn))

    @property
    def outcome(self) -> Outcome | None:
        return self._timeline.outcome

    @property
    def fallen_flag(self) -> int | None:
        """The seat that has lost the game by running out of time, if one has."""
        return self._timeline.resigned if self._timeline.out_of_time else None

    def finished_record(self) -> Record:
        """Return the whole of a game that is over, when it has nothing left to hide, with its result kept."""
        assert self.outcome
        self._session.keep_result()
        return self._live.record

    def view(self, seat: int | None) -> View:
        """Return what one of the client's seats may know. For any other, it is what an onlooker may."""
        return self._live.view(seat if self.may_see(seat) else None)

    def view_at_score(self, seat: int | None) -> View:
        """Return that seat's view of the table as the deal that has just been scored left it."""
        return FinishedDeal(self._timeline, seat if self.has_seat(seat) else None)

    def visible(self, seats: Collection[int]) -> VisibleState:
        """Return the table with the hands of these of the client's seats face up."""
        return self._timeline.visible(self.position, list(filter(self.may_see, seats)))

    def public_events(self, at: int) -> list[Event]:
        """Return what led to a position, as everyone saw it."""
        return as_seen_by(None, self._timeline.events(at))

    def has_moved(self, seat: int, since: int) -> bool:
        """Say whether a seat has made a move since that position, other than by its clock."""
        timeline = self._timeline
        return any(
            timeline.turn(at) == seat and timeline.made_by.get(at) != "clock" for at in range(since, len(timeline))
        )

    def conversation(self, heard: list[str]) -> Conversation:
        """Return the family's talk at this table, given the lines that have been heard lately."""
        return Conversation(self._timeline, heard)

    def hint(self, seat: int | None) -> Hint | None:
        return self._live.hint(seat) if self.has_seat(seat) else None

    def can_take_back(self, seat: int) -> bool:
        return self._live.can_take_back(seat)

    def can_undo(self, seat: int) -> bool:
        return self.has_seat(seat) and self._live.can_undo(seat)

    def follow(self, is_busy: Callable[[], bool] = lambda: False) -> Feed:
        return self._live.follow(is_busy, self.may_see)

    def unfollow(self, feed: Feed) -> None:
        self._live.unfollow(feed)

    def send(self, seat: int | None, command: commands.SeatCommand | commands.TableCommand) -> Phrase | None:
        """Carry out a command, or return the reason why not."""
        is_for_anyone = self._phone_seat is None and isinstance(command, _FOR_THE_HOST)
        is_for_the_table = self._phone_seat != ONLOOKER and isinstance(command, commands.TableCommand)
        if is_for_anyone or is_for_the_table or self.has_seat(seat):
            return self._live.send(seat, command)
        return phrase("refusal.not_yours")

    def update(self, dt: float, speed: float) -> None:
        """Let the game's time pass. The screen does, since time stands still while a sheet covers its table."""
        assert self._phone_seat is None
        self._live.update(dt, speed)

    def ways_on(self) -> list[Offer]:
        return [Offer(way.name, way.label, way.about, way.question) for way in self._session.ways_on()]

    def change_company(self, profile: str, person: Seat | None) -> None:
        """Seat someone in whatever game comes next or, with `None`, leave them out of it."""
        assert self._phone_seat is None
        self._session.change_company(profile, person)

    def choose(self, way: str) -> bool:
        """Choose the way on that has this name, and say whether that was done."""
        return self._session.choose(way)

    @property
    def has_chosen(self) -> bool:
        """Whether any client has chosen a way on, which is about to be followed."""
        return self._session.has_choice


def _without_cards(setup: GameSetup) -> GameSetup:
    return replace(setup, seed=0, start=None, cuts=())
