"""Everybody's records, as `sobremesa records` prints them."""

from collections.abc import Iterator
from typing import Any

from game.core.letters import printable
from game.core.phrases import Translator
from game.household.profiles import Profile
from game.household.stores import Stores


def as_fields(stores: Stores) -> dict[str, Any]:
    """Return the object that `--json` prints. docs/commands.md describes it."""
    return {"profiles": [_person(stores, profile) for profile in stores.profiles.all().values()]}


def as_lines(stores: Stores) -> Iterator[str]:
    """Tell the same in English."""
    say = Translator()
    if not stores.profiles.all():
        yield "Nobody has played yet."
    for profile in stores.profiles.all().values():
        name = printable(profile.shown_name(say))
        yield name + (" (removed)" if profile.is_removed else "")
        for game, figures in _person(stores, profile)["games"].items():
            parts = (
                "no rating" if figures["rating"] is None else f"rating {figures['rating']}",
                f"streak {figures['streak']}",
                f"stars {figures['stars']}",
                f"best run {max(figures['arcade_scores'], default=0):,}",
                *(f"{medal} {count}" for medal, count in figures["medals"].items()),
                f"puzzle rating {figures['puzzle_rating']}",
            )
            yield f"  {say(f'{game}.name')}: {', '.join(parts)}"


def _person(stores: Stores, profile: Profile) -> dict[str, Any]:
    achievements = stores.results.of(profile.id)
    games = {
        game: {
            "rating": round(progress.rating.mu) if progress.rated_games else None,
            "streak": progress.streak,
            "stars": progress.star_count,
            "arcade_scores": stores.runs.scores_of(game, profile.id),
            "medals": stores.daily_tries.medals(game, profile.id),
            "puzzle_rating": stores.puzzle_tries.of(game, profile.id).ratings()[-1],
        }
        for game, progress in achievements.games.items()
    }
    honours = sorted(achievements.honours)
    return {
        "id": profile.id,
        "name": profile.name,
        "is_removed": profile.is_removed,
        "honours": honours,
        "games": games,
    }
