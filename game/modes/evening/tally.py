"""What an evening's games add up to: the standings, head-to-head records, and the closing awards."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import combinations, groupby, permutations
from typing import NamedTuple

from game.core.phrases import Phrase, phrase
from game.household.evenings import Evening, EveningGame
from game.registry import GAMES

MOST_AWARDS = 8
MOST_EACH = 3
_LEAST = {"streak": 2, "partners": 2, "best_chain": 3}
"""Less than this is no feat. For any other award, one will do."""


class TallyRow(NamedTuple):
    """One person's line of the tally. People with equal points share a place."""

    place: int
    profile: str
    points: int


class Award(NamedTuple):
    """An award, everyone who shares it, and the figure that earned it."""

    name: str
    profiles: tuple[str, ...]
    figure: int

    @property
    def title(self) -> Phrase:
        return phrase(f"award.{self.name}")

    @property
    def reason(self) -> Phrase:
        return phrase(f"award.{self.name}_for", count=self.figure)


def standings(evening: Evening) -> list[TallyRow]:
    """Return everyone who has played, with the most points first."""
    points: Counter[str] = Counter()
    for game in evening.games:
        points.update({person.profile: person.points for person in game.people})
    ranked = points.most_common()
    return [TallyRow(1 + len([other for _, other in ranked if other > own]), profile, own) for profile, own in ranked]


def head_to_head(games: Iterable[EveningGame]) -> Counter[tuple[str, str]]:
    """Count, for each pair of people, the games in which the first finished ahead of the second."""
    pairs = (pair for game in games for pair in permutations(game.people, 2))
    return Counter((one.profile, other.profile) for one, other in pairs if one.place < other.place)


def awards(evening: Evening) -> list[Award]:
    """Return the closing awards, with the champion first.

    Of the rest, those for people who have fewest are kept. One that would be somebody's fourth is not given at all,
    since passing it to the runner-up would make it untrue.
    """
    table = standings(evening)
    leaders = tuple(line.profile for line in table if line.place == 1 and line.points)
    given = [Award("champion", leaders, table[0].points)] if leaders else []
    earned = list(_feats(evening))
    while earned and len(given) + len(_for_taking_part(evening, given)) < MOST_AWARDS:
        had = Counter(profile for award in given for profile in award.profiles)
        award = min(earned, key=lambda each: min(had[profile] for profile in each.profiles))
        earned.remove(award)
        if all(had[profile] < MOST_EACH for profile in award.profiles):
            given.append(award)
    return [*given, *_for_taking_part(evening, given)][:MOST_AWARDS]


def _for_taking_part(evening: Evening, given: Sequence[Award]) -> list[Award]:
    """Return awards for everyone who has none of those given. People who played as many games share one."""
    left_out = [line.profile for line in standings(evening) if not any(line.profile in each.profiles for each in given)]
    by_games = groupby(sorted(left_out, key=evening.games_played, reverse=True), evening.games_played)
    return [Award("company", tuple(people), games) for games, people in by_games]


def _feats(evening: Evening) -> Iterator[Award]:
    """Yield every award that somebody has earned, other than the champion's."""
    everyone = [line.profile for line in standings(evening)]
    yield from _best("streak", {(profile,): _longest_streak(evening, profile) for profile in everyone})
    pairs = (pair for game in evening.games for pair in combinations(sorted(game.people, key=lambda p: p.profile), 2))
    yield from _best("partners", Counter((a.profile, b.profile) for a, b in pairs if a.side == b.side and a.points))
    for name in dict.fromkeys(name for game in GAMES.values() for name in game.awards):
        combine = max if name.startswith("best_") else sum
        figures: dict[tuple[str, ...], int] = {}
        for person in (person for game in evening.games for person in game.people):
            figures[person.profile,] = combine((figures.get((person.profile,), 0), person.measures.get(name, 0)))
        yield from _best(name, figures)


def _best(name: str, figures: Mapping[tuple[str, ...], int]) -> Iterator[Award]:
    """Yield the award for the highest figure, unless it is no feat or more than two people would share it."""
    most = max(figures.values(), default=0)
    winners = tuple(profile for profiles, figure in figures.items() if figure == most for profile in profiles)
    if most >= _LEAST.get(name, 1) and len(winners) <= 2:
        yield Award(name, winners, most)


def _longest_streak(evening: Evening, profile: str) -> int:
    wins = [bool(person.points) for game in evening.games if (person := game.performance(profile))]
    return max((len(list(run)) for has_won, run in groupby(wins) if has_won), default=0)
