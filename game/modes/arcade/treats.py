"""The kinds of treat. Each treat is an entry in `seeds/arcade/` that names its kind and gives its figures.

A treat reads facts by name. A play's facts are its side's highlights with their sizes, those that
`scoring.facts_of` adds, and `fired`, which counts the treats that have fired before it.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from msgspec import Struct, structs

from game.core.cards import Card
from game.core.phrases import Phrase, phrase
from game.household.runs import Gain, Held

Luck = Callable[[int, int], bool]
"""Says whether the treat in a slot wins a chance of one in so many."""


class Occasion(NamedTuple):
    """What treats are shown: a play, or with no cards, an event such as `won`, `lost` or `restock`."""

    facts: dict[str, int]
    cards: tuple[Card, ...]
    luck: Luck


class Deed(Struct, frozen=True, forbid_unknown_fields=True):
    """What unlocks a treat or a tray: one of a run's measures must reach a figure."""

    measure: str
    count: int

    @property
    def words(self) -> Phrase:
        return phrase(f"arcade_deed.{self.measure}", count=self.count)


class Treat(Struct, frozen=True, forbid_unknown_fields=True, tag_field="kind", tag=str.lower):
    """Has every hook, and does nothing in any. It stands in for a stored treat that no longer exists."""

    name: str
    price: int = 0
    build: str = ""
    """The kind of build that it belongs to."""
    deed: Deed | None = None
    rarity: int = 1
    """It is offered about this many times less often than the others on its shelf."""
    base: int = 0
    mult: float = 0
    times: float = 1
    money: int = 0
    seconds: int = 0
    on: str = ""
    """The fact that it needs, with a size from `least` to `most` that is a `multiple` of some number."""
    least: int = 0
    most: int = 0
    multiple: int = 1
    suit: str = ""
    ranks: str = ""
    """With either of these, it counts once for each card that fits."""
    chance: int = 1
    risk: int = 0
    """With this, it has a chance of one in so many of being gone after each table."""
    drain: float = 1
    """What it multiplies the speed of the people's clock by."""
    hurries_rivals: bool = False
    first_growth: int = 0

    def opens(self, occasion: Occasion) -> bool:
        """Say whether it makes a play score that otherwise would not."""
        return False

    def grown(self, occasion: Occasion, growth: int) -> int:
        """Return its growth after a play or an event. It grows before any treat fires."""
        return growth

    def fire(self, occasion: Occasion, slot: int, tray: "Tray") -> list[Gain]:
        """Return what it gives to a scoring play, with an entry for each time that it fires."""
        return []

    def earn(self, occasion: Occasion, slot: int) -> int:
        """Return the money that it pays for a table that was won."""
        return 0

    def after_table(self, occasion: Occasion, slot: int, held: list[Held | None]) -> None:
        """Change the tray as a table ends. A treat that is set to `None` is gone."""
        if self.risk and occasion.luck(slot, self.risk):
            held[slot] = None

    def now(self, growth: int) -> Phrase | None:
        """Say what it has grown to, if it grows."""
        return None

    @property
    def title(self) -> Phrase:
        return phrase(f"treat.{self.name}")

    @property
    def about(self) -> Phrase:
        """What it does, with its own figures."""
        fields = structs.asdict(self) | {"extra": self.times - 1, "percent": abs(self.drain - 1) * 100}
        figures = {name: f"{value:g}" for name, value in fields.items() if isinstance(value, int | float)}
        return phrase(f"treat.{self.name}_about", **figures, **({"suit": self.suit} if self.suit else {}))

    def _matches(self, occasion: Occasion) -> int:
        if self.on:
            size = occasion.facts.get(self.on)
            if size is None or not self.least <= size <= (self.most or size) or size % self.multiple:
                return 0
        if not self.suit and not self.ranks:
            return 1
        return sum(self.suit in ("", card[1]) and card[0] in (self.ranks or card[0]) for card in occasion.cards)

    def _is_lucky(self, occasion: Occasion, slot: int) -> bool:
        return self.chance == 1 or occasion.luck(slot, self.chance)

    def gain(self, units: int = 1) -> Gain:
        times = round(1 + (self.times - 1) * units, 2)
        return Gain(self.base * units, self.mult * units, times, self.money * units, self.seconds * units)


Tray = Sequence[tuple[Treat, int]]
"""The treat in each slot, with its growth."""


class Fires(Treat, frozen=True):
    """Gives its figures to each scoring play that fits."""

    per: str = ""
    """With this, its figures are given for `every` so many of that fact."""
    every: int = 1

    def fire(self, occasion: Occasion, slot: int, tray: Tray) -> list[Gain]:
        matches = self._matches(occasion)
        if not matches or not self._is_lucky(occasion, slot):
            return []
        units = occasion.facts.get(self.per, 0) // self.every if self.per else 1
        return [self.gain(units)] * matches if units else []


class Opens(Fires, frozen=True):
    """Makes a play score that otherwise would not, so that every other treat can fire on it too."""

    def opens(self, occasion: Occasion) -> bool:
        return bool(self._matches(occasion))


class Grows(Treat, frozen=True):
    """Grows on each occasion that fits, and gives every scoring play its figures once for each unit of growth."""

    def grown(self, occasion: Occasion, growth: int) -> int:
        return growth + self._matches(occasion)

    def fire(self, occasion: Occasion, slot: int, tray: Tray) -> list[Gain]:
        return [self.gain(growth)] if (growth := tray[slot][1]) else []

    def now(self, growth: int) -> Phrase:
        gain = self.gain(growth)
        kind = "base" if self.base else "mult" if self.mult else "times"
        return phrase("arcade.now", gain=phrase(f"arcade_gain.{kind}", amount=f"{getattr(gain, kind):g}"))


class Melts(Grows, frozen=True):
    """Loses a unit after each table, and is gone with its last."""

    def grown(self, occasion: Occasion, growth: int) -> int:
        return growth

    def after_table(self, occasion: Occasion, slot: int, held: list[Held | None]) -> None:
        if own := held[slot]:
            held[slot] = structs.replace(own, growth=own.growth - 1) if own.growth > 1 else None


class Grinds(Grows, frozen=True):
    """Eats the treat on its right after each table, and grows by it."""

    def grown(self, occasion: Occasion, growth: int) -> int:
        return growth

    def after_table(self, occasion: Occasion, slot: int, held: list[Held | None]) -> None:
        if (own := held[slot]) and any(held[slot + 1 : slot + 2]):
            held[slot : slot + 2] = structs.replace(own, growth=own.growth + 1), None


class Repeats(Treat, frozen=True):
    """Fires as the treat so many slots away does. Two that point at each other do nothing."""

    offset: int = 1

    def fire(self, occasion: Occasion, slot: int, tray: Tray) -> list[Gain]:
        for _ in tray:
            treat = tray[slot][0]
            if not isinstance(treat, Repeats):
                return treat.fire(occasion, slot, tray)
            if not treat._is_lucky(occasion, slot):
                break
            slot += treat.offset
            if slot not in range(len(tray)):
                break
        return []


class Pays(Treat, frozen=True):
    """Pays for each table that is won: its money, or that for `every` so many pesos held, up to a `limit`."""

    every: int = 0
    limit: int = 0

    def earn(self, occasion: Occasion, slot: int) -> int:
        if self.every:
            return min(self.limit, self.money * (occasion.facts["money"] // self.every))
        return self.money if self._is_lucky(occasion, slot) else 0


class Snack(Treat, frozen=True):
    """Is eaten once. It alters the cards, or multiplies the next scoring play, or gives its figures to the run."""

    alteration: str = ""
    lives: int = 0
    hints: int = 0


AnyTreat = Fires | Opens | Grows | Melts | Grinds | Repeats | Pays | Snack
LEFTOVERS = Treat("leftovers")
