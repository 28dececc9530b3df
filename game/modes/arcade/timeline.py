"""A table's timeline, whose moves may include the alterations that snacks make."""

from game.core.events import Event, Highlight
from game.core.phrases import phrase
from game.core.rules import IllegalMove, Move, State
from game.records.timeline import Timeline

_PREFIX = "alter:"


def alteration_move(alteration: str, choice: str) -> Move:
    """Return the entry in a table's moves that makes an alteration. No view ever lists it as legal."""
    return f"{_PREFIX}{alteration}:{choice}"


def is_alteration(move: Move) -> bool:
    return move.startswith(_PREFIX)


class ArcadeTimeline(Timeline):
    """Plays by the game's rules, and also makes its alterations."""

    def highlights(self, at: int) -> list[Highlight]:
        return [] if is_alteration(self.moves[at - 1]) else super().highlights(at)

    def moves_this_turn(self) -> int:
        """Count the moves that the seat to play has made so far, without its alterations."""
        began = next(at for at in range(len(self), -1, -1) if self.begins_turn(at))
        return len([move for move in self.moves[began:] if not is_alteration(move)])

    def _apply(self, state: State, move: Move) -> tuple[State, list[Event]]:
        if not is_alteration(move):
            return super()._apply(state, move)
        name, _, chosen = move.removeprefix(_PREFIX).partition(":")
        if (alteration := self._rules.alterations.get(name)) and state.turn is not None:
            for choice in alteration.choices(self._rules.view(state, state.turn)):
                if choice.name == chosen:
                    return alteration.make(state, choice)
        raise IllegalMove(phrase("refusal.no_such_move"))
