"""One game's arcade, as `seeds/arcade/shared.toml` and `seeds/arcade/GAME.toml` describe it between them."""

import tomllib
from functools import cache
from typing import Any

import msgspec
from msgspec import Struct

from game.core.files import SEEDS
from game.core.phrases import Phrase, phrase
from game.household.runs import HIGHEST_SCORE, Boss, Held
from game.modes.arcade.house_rules import NO_RULE, AnyHouseRule, HouseRule
from game.modes.arcade.treats import LEFTOVERS, AnyTreat, Deed, Treat
from game.registry import Level

SLOTS = 5
SNACK_SLOTS = 2
TABLES_A_COURSE = 3
COURSES = 3
TABLES = COURSES * TABLES_A_COURSE


class PlayValue(Struct, frozen=True, forbid_unknown_fields=True):
    """What one kind of highlight gives to a play. A play scores if one that `scores` fits it."""

    name: str
    on: str
    scores: bool = False
    least: int = 0
    base: int = 0
    base_per_size: int = 0
    base_per_earlier: int = 0
    """With this, it goes to every scoring play, for each earlier one at the table that had the highlight."""
    mult: int = 0
    seconds: int = 0


class Rival(Struct, frozen=True, forbid_unknown_fields=True):
    """How the rivals play in one course."""

    level: Level
    delay: float
    """The seconds that a bot takes over the first move of a turn."""
    clock: float
    """The seconds that each rival starts a table with."""


class Piles(Struct, frozen=True, forbid_unknown_fields=True):
    """The piles of a game in which a table lasts until one is empty."""

    name: str
    own: int
    rival: tuple[int, ...]
    """The size of the rival's against one person, two, and so on."""


class Fairness(Struct, frozen=True, forbid_unknown_fields=True):
    """A deal is fair if each of these levels, playing every seat, ends it within the margin."""

    levels: tuple[Level, ...]
    margin: int


class Stake(Struct, frozen=True, forbid_unknown_fields=True):
    """How hard a run is."""

    name: str
    lives: int
    steeper: int = 0
    """The percentage that is added to the last table's target. Earlier tables get their share of it."""
    less_time: int = 0
    dearer: int = 0
    stronger: int = 0

    @property
    def title(self) -> Phrase:
        return phrase(f"arcade_stake.{self.name}")

    @property
    def about(self) -> Phrase:
        figures = {name: getattr(self, name) for name in ("lives", "steeper", "less_time", "dearer")}
        return phrase(f"arcade_stake.{self.name}_about", **figures)


class StartingTray(Struct, frozen=True, forbid_unknown_fields=True):
    """What a run begins with."""

    name: str
    money: int
    treats: tuple[str, ...] = ()
    deed: Deed | None = None

    @property
    def title(self) -> Phrase:
        return phrase(f"arcade_tray.{self.name}")

    @property
    def about(self) -> Phrase:
        return phrase(f"arcade_tray.{self.name}_about", money=self.money)


class Prices(Struct, frozen=True, forbid_unknown_fields=True):
    """What a table pays, and what the stall asks."""

    table: int
    boss: int
    consolation: int
    interest_every: int
    most_interest: int
    most_bonus: int
    restock: int


class ArcadeRules(Struct, frozen=True, forbid_unknown_fields=True):
    """The contents of the two files."""

    game: str
    options: dict[str, Any]
    team_seats: tuple[int, ...]
    """The seats that people take, in order. Without `piles`, a bot partner has any that is left."""
    targets: tuple[int, ...]
    endless: float
    """What each table after the last multiplies the target by. That factor itself rises with each course."""
    bank: float
    table_seconds: float
    fullest_bank: float
    refill: float
    """The share of the people's thinking time that goes to each rival's clock."""
    hints: int
    prices: Prices
    play_values: tuple[PlayValue, ...]
    rivals: tuple[Rival, ...]
    stakes: tuple[Stake, ...]
    trays: dict[str, StartingTray]
    treats: dict[str, AnyTreat]
    house_rules: dict[str, AnyHouseRule]
    hostile: tuple[str, ...] = ()
    """The highlights that count only when they are done to a rival."""
    teammate_time: float = 0
    """The share of the bank and its refills that is added for each person after the first."""
    partner: Level = "medium"
    piles: Piles | None = None
    """With these, a table ends as its target is reached. With none, the deal is played out."""
    fairness: Fairness | None = None

    def treat(self, name: str) -> Treat:
        return self.treats.get(name, LEFTOVERS)

    def title_of(self, name: str) -> Phrase:
        """Name a tray or a treat."""
        return (self.trays.get(name) or self.treat(name)).title

    def held(self, name: str) -> Held:
        """Return a treat as it is when it is new."""
        treat = self.treat(name)
        return Held(name, max(1, treat.price // 2), treat.first_growth)

    def deeds(self) -> dict[str, Deed]:
        """Return the deed of each treat and tray that has one."""
        treats = {name: treat.deed for name, treat in self.treats.items() if treat.deed}
        return treats | {name: tray.deed for name, tray in self.trays.items() if tray.deed}

    def house_rule(self, boss: Boss | None) -> HouseRule:
        return self.house_rules.get(boss.rule, NO_RULE) if boss else NO_RULE

    def stake(self, number: int) -> Stake:
        return self.stakes[min(number, len(self.stakes) - 1)]

    def rival(self, place: int) -> Rival:
        return self.rivals[min(place // TABLES_A_COURSE, len(self.rivals) - 1)]

    def target(self, place: int, stake: int, rule: HouseRule = NO_RULE, money: int = 0) -> int:
        """Return the target of the table with that number, to two figures."""
        last = min(place, TABLES - 1)
        target = self.targets[last] * (1 + self.stake(stake).steeper / 100) ** (last / (TABLES - 1))
        for beyond in range(place - last):
            target = min(HIGHEST_SCORE / 10, target * (self.endless + beyond // TABLES_A_COURSE))
        return int(float(f"{rule.target(round(target), money):.2g}"))


def has_arcade(game: str) -> bool:
    return (SEEDS / "arcade" / f"{game}.toml").exists()


@cache
def arcade_rules(game: str) -> ArcadeRules:
    paths = (SEEDS / "arcade" / f"{name}.toml" for name in ("shared", game))
    shared, own = (tomllib.loads(path.read_text(encoding="utf-8")) for path in paths)
    data = shared | own | {"game": game}
    for part in ("trays", "treats", "house_rules"):
        data[part] = {name: entry | {"name": name} for name, entry in (shared[part] | own.get(part, {})).items()}
    return msgspec.convert(data, ArcadeRules)
