"""Everything that a client can ask of a live game."""

from typing import Literal

from msgspec import Struct

from game.core.racing import Press
from game.core.rules import Move
from game.records.setup import Player

Absence = Literal["awaited", "dropped"]
"""A phone has not come yet, so its clock waits; or it came and has gone, so its clock runs."""


class MakeMove(Struct):
    move: Move


class PressCard(Struct):
    """Play or discard a card in a race. It is judged on the table as it is when the game is next updated."""

    press: Press


class Undo(Struct):
    """Go back to the seat's previous decision, or take back the discard that has just ended its turn."""


class SeeHand(Struct):
    """Say that the seat's person is being shown their hand, so the discard before their turn now stands."""


class Redo(Struct):
    """Make again the moves that the last undo took back."""


class AskHint(Struct):
    """Ask what Expert would do. This counts as help."""


class Resign(Struct):
    """End the game as a loss for the seat's side."""


class GiveUp(Struct):
    """End a game or a run that has no resigning, since it could not be started again."""


class Reseat(Struct):
    """Hand a person's seat to the screen, a phone or a bot."""

    player: Player


class SetPerson(Struct):
    """Say whose seat it is. A game that has begun keeps its people."""

    profile: str
    name: str


class SetAbsence(Struct):
    """Say that the seat's person is away, or with `None`, that they are there."""

    absence: Absence | None


class ModeCommand(Struct):
    """Ask for something that only one mode has. That mode's own commands are subclasses of this."""


class Pause(Struct):
    """Stop the bots and the clocks, and refuse moves."""


class Resume(Struct):
    """End a pause, whoever began it."""


class CloseScore(Struct):
    """Go on from a score that everyone has read."""


SeatCommand = (
    MakeMove
    | PressCard
    | Undo
    | SeeHand
    | Redo
    | AskHint
    | Resign
    | GiveUp
    | Reseat
    | SetPerson
    | SetAbsence
    | ModeCommand
)
TableCommand = Pause | Resume | CloseScore
"""These need no seat."""
