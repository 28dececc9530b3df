"""What each person has achieved, added up from the ledger's entries in order of time."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from datetime import datetime

from msgspec import Struct

from game.core.phrases import Phrase, phrase
from game.modes.career.definitions import Honour, Measures, Reward, Table, career, honours, rewards
from game.modes.career.ledger import Entry, Finisher
from game.modes.career.ratings import Rating, nearest_level, quick_game, rate
from game.records.setup import GameSetup, Seat
from game.registry import GAMES, LEVELS


class Earned(Struct, frozen=True, gc=False):
    """What one game changed for one person. There are thousands, so the garbage collector is spared them."""

    stars: tuple[int, ...]
    """The goals of the table that they met for the first time."""
    honours: tuple[Honour, ...]
    rewards: tuple[Reward, ...]
    streak: int
    rating: tuple[int, int] | None
    """Their rating before and after, if the game was rated."""


@dataclass
class GameProgress:
    """One person's stars, rating and streak in one game."""

    game: str
    stars: dict[str, set[int]] = field(default_factory=dict)
    """The goals that have been met, by table."""
    rating: Rating = field(default_factory=Rating)
    times: list[datetime] = field(default_factory=list)
    ratings: list[int] = field(default_factory=list)
    """The rating after each rated game, which ended at the same index of `times`."""
    streak: int = 0

    @property
    def star_count(self) -> int:
        return sum(map(len, self.stars.values()))

    def stars_at(self, table: Table) -> set[int]:
        return self.stars.get(table.name, set())

    def lock(self, table: Table) -> Phrase | None:
        """Return why a table is not open yet, or `None` if it is."""
        tables = career(self.game).tables
        number = tables.index(table)
        if self.stars_at(table):
            return None
        if number and 0 not in self.stars_at(tables[number - 1]):
            return phrase("career.win_first", number=number)
        if self.star_count < table.stars_needed:
            return phrase("career.needs_stars", count=table.stars_needed - self.star_count)
        return None

    def next_table(self) -> Table | None:
        """Return the first open table that is not won, or else the first with a star left, if any has."""
        tables = [table for table in career(self.game).tables if not self.lock(table)]
        unwon = [table for table in tables if 0 not in self.stars_at(table)]
        return next(iter(unwon + [table for table in tables if len(self.stars_at(table)) < len(table.goals)]), None)

    def suggestion(self, player: Seat) -> GameSetup:
        """Return a quick game against the level nearest to the rating. The family takes turns to play it."""
        return quick_game(self.game, player, nearest_level(self.game, self.rating), len(self.ratings))


@dataclass
class Achievements:
    """One person's honours, and their progress in each game."""

    games: dict[str, GameProgress] = field(default_factory=lambda: {game: GameProgress(game) for game in GAMES})
    honours: dict[str, datetime] = field(default_factory=dict)
    """When each honour was earned, by name."""
    steps: defaultdict[str, set[str]] = field(default_factory=lambda: defaultdict(set))
    """What has counted towards each honour so far."""

    def total(self, of: str) -> int:
        """Count the `stars` or the `honours`."""
        return len(self.honours) if of == "honours" else sum(game.star_count for game in self.games.values())


class Household:
    """Holds everyone's achievements, and the rewards that they have unlocked for all."""

    def __init__(self) -> None:
        self.entries: list[Entry] = []
        self.earned: dict[str, dict[str, Earned]] = {}
        """What each game earned, by its id and then by profile."""
        self.unlocked: list[Reward] = []
        self.people: defaultdict[str, Achievements] = defaultdict(Achievements)

    def next_rewards(self) -> list[Reward]:
        """Return the nearest locked reward that stars unlock, and the nearest that honours do."""
        locked = sorted((reward for reward in rewards() if reward not in self.unlocked), key=lambda each: each.count)
        nearest = {reward.of: reward for reward in reversed(locked)}
        return [nearest[of] for of in ("stars", "honours") if of in nearest]

    def add(self, entry: Entry) -> None:
        """Count a game that ended after all those counted so far."""
        self.entries.append(entry)
        seats = {seat.profile: number for number, seat in enumerate(entry.seats) if seat.profile}
        ratings = rate(entry, {profile: self.people[profile].games[entry.game].rating for profile in seats})
        self.earned[entry.id] = {id: self._add_seat(entry, number, ratings.get(id)) for id, number in seats.items()}

    def _add_seat(self, entry: Entry, number: int, rating: Rating | None) -> Earned:
        seat = entry.seats[number]
        person = self.people[seat.profile]
        game = person.games[entry.game]
        if "win" not in seat.measures:
            game.streak = 0  # Even in an assisted game, or one hint in a lost game would protect it.
        elif not entry.assisted:
            game.streak += 1
        change = None
        if rating:
            change = round(game.rating.mu), round(rating.mu)
            game.rating = rating
            game.times.append(entry.time)
            game.ratings.append(change[1])
        if entry.assisted or (entry.resigned and "win" not in seat.measures):
            return Earned((), (), (), game.streak, change)
        stars = tuple(star for star in entry.stars if star not in game.stars.get(entry.table, ()))
        if stars:
            game.stars.setdefault(entry.table, set()).update(stars)
        new_honours = _add_honours(person, entry, number)
        reached = [reward for reward in rewards() if (stars or new_honours) and person.total(reward.of) >= reward.count]
        new_rewards = tuple(reward for reward in reached if reward not in self.unlocked)
        self.unlocked += new_rewards
        return Earned(stars, new_honours, new_rewards, game.streak, change)


def _add_honours(person: Achievements, entry: Entry, number: int) -> tuple[Honour, ...]:
    sides = GAMES[entry.game].sides(len(entry.seats))
    rivals = [entry.seats[seat] for side in sides if number not in side for seat in side]
    measures = _with_circumstances(entry, entry.seats[number], rivals, person.games[entry.game].streak)
    steps: dict[str, list[str]] = {
        "games": [entry.id],
        "rivals": [rival.character for rival in rivals],
        "tables": [entry.table],
        "kinds": [entry.game],
    }
    earned = []
    for honour in honours(entry.game):
        if honour.name not in person.honours and all(measures[name] >= least for name, least in honour.least.items()):
            person.steps[honour.name].update(filter(None, steps[honour.of]))
            if len(person.steps[honour.name]) >= honour.count:
                person.honours[honour.name] = entry.time
                earned.append(honour)
    return tuple(earned)


def _with_circumstances(entry: Entry, seat: Finisher, rivals: list[Finisher], streak: int) -> Measures:
    """Return a seat's measures, with those that tell of its streak and of whom and how it played."""
    measures = Counter(seat.measures)
    measures.update(streak=streak, table_size=len(entry.seats), stars=len(entry.stars))
    measures["people"] = len({each.profile for each in entry.seats if each.profile})
    measures["level"] = max((LEVELS.index(rival.player) for rival in rivals if rival.player in LEVELS), default=0)
    measures[entry.clock] = 1
    return measures
