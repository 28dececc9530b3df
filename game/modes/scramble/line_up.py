"""Who the next race is offered to, and with what handicaps. The last race's file says, so nothing else is stored."""

from contextlib import suppress
from dataclasses import replace

from game.core.errors import BadInput
from game.household.games import ListedGame
from game.household.household import Household
from game.modes.evening.company import company
from game.modes.scramble.series import next_race, with_racers
from game.records.setup import GameSetup, Seat
from game.registry import LEVELS

_MOST_LOOKED_AT = 60
"""A race is not gone on from once this many games have been played since."""


def race_line_up(household: Household, game: str, is_together: bool) -> GameSetup:
    """Return the race that follows the last one of the company, or of whoever is playing against bots, or a first."""
    last = _after_the_last_race(household, game, is_together)
    people = company(household)
    if not is_together:
        bots = [replace(seat, strength=0) for seat in household.line_up(game).seats if seat.player in LEVELS]
        first = GameSetup(game, (household.seat(), *(bots or [Seat("medium")])[:3])).as_race()
        return replace(last, seats=household.with_profiles(last.seats)) if last else first
    setup = last or GameSetup(game, (household.seat(),)).as_race()
    racing, here = set(setup.profiles.values()), {person.profile for person in people}
    is_the_same_company = racing == here or (racing < here and len(racing) == setup.rules.seat_counts[-1])
    return setup if is_the_same_company or len(people) < 2 else with_racers(setup, people)


def _after_the_last_race(household: Household, game: str, is_together: bool) -> GameSetup | None:
    games = household.games
    for _, file in games.latest(game, "" if is_together else household.profile.id, _MOST_LOOKED_AT):
        entry = games.entry(file)
        if isinstance(entry, ListedGame) and (setup := entry.summary.setup).race:
            if (len(setup.people) > 1) != is_together:
                continue
            with suppress(BadInput):  # The history says why such a file won't open.
                _, timeline = games.read(entry.path)
                outcome = timeline.outcome
                return next_race(setup, outcome, timeline.view(len(timeline), None)) if outcome else setup
    return None
