"""The kinds of house rule that a boss can have. None takes away points or money that have been earned."""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct

from game.core.cards import Card
from game.core.phrases import Phrase, phrase
from game.household.runs import Count, Held
from game.records.setup import Character


class HouseRule(Struct, frozen=True, forbid_unknown_fields=True, tag_field="kind", tag=str.lower):
    """Has every hook, and changes nothing in any. It is the rule of a table with no boss."""

    name: str
    relative: Character = "lupe"
    times: float = 1
    count: int = 0
    percent: int = 0
    suit: str = ""
    stronger: int = 0
    """How many levels better the rivals play."""
    is_backwards: bool = False
    """Whether the treats fire from right to left."""

    def target(self, usual: int, money: int) -> float:
        """Return the table's target, given the money that is held as it is dealt."""
        return usual

    def slot_off(self, treats: Sequence[Held], earlier: Sequence[Count]) -> int | None:
        """Return the slot whose treat does nothing in the next play, given the table's scoring plays so far."""
        return None

    def cuts(self, card: Card, points: float, earlier: Sequence[Count]) -> bool:
        """Say whether a play that would score these points is multiplied by `times`."""
        return False

    @property
    def title(self) -> Phrase:
        return phrase(f"house_rule.{self.name}")

    @property
    def about(self) -> Phrase:
        """What it does, with its own figures."""
        suit = {"suit": self.suit} if self.suit else {}
        figures = {"times": f"{self.times:g}", "count": self.count, "percent": self.percent}
        return phrase(f"house_rule.{self.name}_about", **figures, **suit)

    def line(self, when: Literal["before", "won", "lost"]) -> Phrase:
        """Return what its relative says before the table, or after the people have won or lost it."""
        return phrase(f"house_rule.{self.name}_{when}")


class Plain(HouseRule, frozen=True):
    """Raises the target by its percentage, or uses only the fields that every rule has."""

    def target(self, usual: int, money: int) -> float:
        return usual * (1 + self.percent / 100)


class Commission(HouseRule, frozen=True):
    """Raises the target for each peso held."""

    def target(self, usual: int, money: int) -> float:
        return usual * (1 + money * self.percent / 100)


class Confiscates(HouseRule, frozen=True):
    """Turns one treat off."""

    which: Literal["first", "dearest", "each"] = "first"

    def slot_off(self, treats: Sequence[Held], earlier: Sequence[Count]) -> int | None:
        if not treats:
            return None
        if self.which == "dearest":
            return max(range(len(treats)), key=lambda slot: treats[slot].sells_for)
        return len(earlier) % len(treats) if self.which == "each" else 0


class Dislikes(HouseRule, frozen=True):
    """Cuts the plays that are decided by a card of its suit, or of one of its ranks."""

    ranks: str = ""

    def cuts(self, card: Card, points: float, earlier: Sequence[Count]) -> bool:
        return card[1] == self.suit or card[0] in self.ranks


class Opening(HouseRule, frozen=True):
    """Cuts the table's first scoring plays."""

    def cuts(self, card: Card, points: float, earlier: Sequence[Count]) -> bool:
        return len(earlier) < self.count


class Alternate(HouseRule, frozen=True):
    """Cuts every second scoring play."""

    def cuts(self, card: Card, points: float, earlier: Sequence[Count]) -> bool:
        return len(earlier) % 2 == 1


class Repetition(HouseRule, frozen=True):
    """Cuts a play that has the suit of the one before."""

    def cuts(self, card: Card, points: float, earlier: Sequence[Count]) -> bool:
        return bool(earlier) and earlier[-1].card[1] == card[1]


class Rising(HouseRule, frozen=True):
    """Cuts a play that would score less than the one before."""

    def cuts(self, card: Card, points: float, earlier: Sequence[Count]) -> bool:
        return bool(earlier) and points < earlier[-1].points


AnyHouseRule = Plain | Commission | Confiscates | Dislikes | Opening | Alternate | Repetition | Rising
NO_RULE = HouseRule("none")
