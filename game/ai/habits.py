"""How a character's habit picks among the choices that its level rates about the same. It needs no numpy."""

from collections.abc import Iterable, Sequence

from game.core.phrases import phrase
from game.core.rules import Advice, Habit, Move, V


def with_bonus(ratings: Sequence[float], likings: Sequence[float], margin: float) -> list[float]:
    """Return the ratings, raised so that the best is now the best-liked of those within `margin` of the top.

    None is raised by more than the margin, so no choice can overtake one that was further ahead than that.
    """
    lowest = max(ratings) - margin
    rated = list(zip(ratings, likings, strict=True))
    wanted = max(liking for rating, liking in rated if rating > lowest)
    return [rating + margin if liking >= wanted else rating for rating, liking in rated]


def by_habit(view: V, usual: Advice, others: Iterable[Move], habit: Habit[V] | None) -> Advice:
    """Return the usual advice, unless there is a habit that prefers one of these other moves, which are as good."""
    if habit is None:
        return usual
    move = max((usual.move, *others), key=lambda move: habit(view, (move,)))
    return usual if move == usual.move else Advice(move, phrase("family.habit"))
