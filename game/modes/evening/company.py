"""The people who play together: how they sit at each game, and keeping that between games and runs."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import cast

from game.household.household import Household
from game.modes.evening.seating import Seating
from game.records.settings import LineUp, Member
from game.records.setup import PEOPLE, GameSetup, Person, Seat, profile_ids
from game.registry import LEVELS

CompanyChanges = Mapping[str, Seat | None]
"""Who has come since a game was set up, or with `None` has gone, by profile."""


def company(household: Household) -> list[Seat]:
    """Return the people who last played together, less any whose profile has been removed since."""
    known = ((member, household.profiles.get(member.profile)) for member in household.settings.company)
    return [
        Seat(member.player, profile.name if profile else "", profile=member.profile)
        for member, profile in known
        if not (profile and profile.is_removed)
    ]


def shared_line_up(household: Household, game: str) -> LineUp:
    """Return a game's last line-up for several people, or else the one for one person."""
    return household.settings.shared_line_ups.get(game) or household.line_up(game)


def games_played(household: Household, profile: str) -> int:
    """Count a person's games in the open evening."""
    evening = household.evenings.current
    return 0 if evening.is_over else evening.games_played(profile)


def seat_people(household: Household, game: str, people: Sequence[Seat]) -> Seating:
    """Seat several people at a game, as they last sat there if they can."""
    last = shared_line_up(household, game).seats
    ids = profile_ids(last)
    last = tuple(replace(seat, profile=ids.get(number, "")) for number, seat in enumerate(last))
    return Seating.of(game, people, last, lambda profile: games_played(household, profile))


def keep(household: Household, seating: Seating, line_up: LineUp, is_asked_for: bool = True) -> None:
    """Remember a seating and its rules: as the company's if it has several people, and otherwise as the game's own."""
    settings = household.settings
    line_ups = {seating.game: line_up.with_seats(seating.seats)}
    if len(seating.company) < 2:
        household.change_settings(is_asked_for, line_ups=settings.line_ups | line_ups)
        return
    members = tuple(Member(person.profile, cast(Person, person.player)) for person in seating.company)
    household.change_settings(is_asked_for, shared_line_ups=settings.shared_line_ups | line_ups, company=members)


def next_seating(household: Household, setup: GameSetup, changes: CompanyChanges) -> Seating:
    """Return a game's seating after people have come and gone. At a full table, whoever has played most makes room."""
    people = company(household)
    listed = {person.profile for person in people}
    gone = [Seat("phone", profile=id) for id in setup.profiles.values() if id in changes and id not in listed]
    seating = Seating.at(setup, [*people, *gone])
    for profile in (profile for profile, person in changes.items() if not person):
        seating = seating.without_person(profile)
    played = partial(games_played, household)
    for person in filter(None, changes.values()):
        if any(seat.profile == person.profile for seat in seating.seats):
            continue
        seating = seating.without_person(person.profile).with_person(person)
        earlier = [seat for seat in seating.seats if seat.profile not in changes]
        if person in seating.waiting and earlier:
            tired = max(reversed(earlier), key=lambda seat: played(seat.profile))
            seating = seating.with_chair(seating.seats.index(tired), person)
    return seating


def keep_people_of(household: Household, setup: GameSetup, changes: CompanyChanges) -> None:
    """Make a game's people the company, if they are several and not just seats from the command line."""
    can_be_stored = all(seat.player in (*PEOPLE, *LEVELS) for seat in setup.seats)
    if not (can_be_stored and any(seat.profile for seat in setup.seats)):
        return
    if len((seating := next_seating(household, setup, changes)).company) > 1:
        keep(household, seating, shared_line_up(household, setup.game), is_asked_for=False)
