"""What Expert makes of a decision, and how that travels from its process as JSON."""

from typing import Any, NamedTuple

from game.core.fields import Fields
from game.core.phrases import Phrase
from game.core.rules import Line

RIGHT = ("best", "good")
VERDICTS = (*RIGHT, "closer", "same", "wrong")
"""On a second try: Expert's own line, as good, better than in the game, as in the game, and no better."""

_SCALE = 10_000


class Appraisal(NamedTuple):
    chance: float
    """Of winning, after the line that was played."""
    cost: float = 0.0
    """How much greater that would be after the better line."""
    better: Line = ()
    """Empty unless the decision was a mistake."""
    why: tuple[Phrase, ...] = ()

    def written(self) -> dict[str, Any]:
        return {
            "chance": round(_SCALE * self.chance),
            "cost": round(_SCALE * self.cost),
            "better": self.better,
            "why": [reason._asdict() for reason in self.why],
        }


def read_line(moves: Fields) -> Line:
    return tuple(move.text() for move in moves.items())


def read_appraisal(reply: Fields) -> Appraisal:
    chance, cost = (reply.get(name).number(0, _SCALE) / _SCALE for name in ("chance", "cost"))
    why = (Phrase(reason.get("key").text(), reason.get("details").mapping()) for reason in reply.get("why").items())
    return Appraisal(chance, cost, read_line(reply.get("better")), tuple(why))
