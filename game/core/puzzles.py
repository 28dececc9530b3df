"""What a game provides so that its puzzles can be played and judged."""

from abc import ABC, abstractmethod
from typing import Any

from game.core.deadline import Deadline
from game.core.options import Chosen
from game.core.phrases import Phrase


class Solver(ABC):
    """Works one puzzle out exactly.

    A `line` is every move since the puzzle's position, by any seat. A method that takes a deadline raises `OutOfTime`
    once it has passed, and keeps what it has proved, so a hard question can be spread over several frames.
    """

    options: Chosen
    seat_count: int
    start: dict[str, Any]
    """The puzzle's position as a prepared deal."""
    seats: tuple[int, ...]
    """The seats that the person plays, with the one to move first."""
    open_hands: tuple[int, ...]
    """The seats whose hands lie face up."""

    @abstractmethod
    def goal(self, line: tuple[str, ...]) -> Phrase:
        """Say what is still to be done."""

    @abstractmethod
    def is_solved(self, line: tuple[str, ...]) -> bool:
        """Say whether the goal has been reached."""

    @abstractmethod
    def best(self, line: tuple[str, ...], deadline: Deadline) -> tuple[str, ...]:
        """Return every move of the person's that keeps the goal within reach, with the clearest one first."""

    @abstractmethod
    def reply(self, line: tuple[str, ...], deadline: Deadline) -> str | None:
        """Return the move that the computer makes next.

        While the goal is within reach, that is the defence's most testing move. Once it is not, it is the best that
        whoever is to play can do, until the failure is plain to see, and then it is `None`.
        """

    @abstractmethod
    def why_failed(self, line: tuple[str, ...]) -> Phrase:
        """Say what went wrong, at the end of a line to which there is no reply."""
