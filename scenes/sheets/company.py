"""The people who play together: how they sit at each game, and keeping that between games and runs."""

from collections.abc import Sequence
from dataclasses import replace
from typing import cast

from game.modes.evening.seating import Seating
from game.records.settings import LineUp, Member
from game.records.setup import PEOPLE, GameSetup, Person, Seat, profile_ids
from game.registry import LEVELS
from scenes.ui.context import AppContext


def company(context: AppContext) -> list[Seat]:
    """Return the people who last played together, less any whose profile has been removed since."""
    known = ((member, context.profiles.get(member.profile)) for member in context.settings.company)
    return [
        Seat(member.player, profile.name if profile else "", profile=member.profile)
        for member, profile in known
        if not (profile and profile.is_removed)
    ]


def shared_line_up(context: AppContext, game: str) -> LineUp:
    """Return a game's last line-up for several people, or else the one for one person."""
    return context.settings.shared_line_ups.get(game) or context.line_up(game)


def games_played(context: AppContext, profile: str) -> int:
    """Count a person's games in the open evening."""
    evening = context.evenings.current
    return 0 if evening.is_over else evening.games_played(profile)


def seat_people(context: AppContext, game: str, people: Sequence[Seat]) -> Seating:
    """Seat several people at a game, as they last sat there if they can."""
    last = shared_line_up(context, game).seats
    ids = profile_ids(last)
    last = tuple(replace(seat, profile=ids.get(number, "")) for number, seat in enumerate(last))
    return Seating.of(game, people, last, lambda profile: games_played(context, profile))


def keep(context: AppContext, seating: Seating, line_up: LineUp, is_asked_for: bool = True) -> None:
    """Remember a seating and its rules: as the company's if it has several people, and otherwise as the game's own."""
    settings = context.settings
    line_ups = {seating.game: line_up.with_seats(seating.seats)}
    if len(seating.company) < 2:
        context.change(is_asked_for, line_ups=settings.line_ups | line_ups)
        return
    members = tuple(Member(person.profile, cast(Person, person.player)) for person in seating.company)
    context.change(is_asked_for, shared_line_ups=settings.shared_line_ups | line_ups, company=members)


def keep_people_of(context: AppContext, setup: GameSetup) -> None:
    """Make a game's people the company, if they are several and not just seats from the command line."""
    can_be_stored = all(seat.player in (*PEOPLE, *LEVELS) for seat in setup.seats)
    if len(setup.people) > 1 and can_be_stored and any(seat.profile for seat in setup.seats):
        keep(context, Seating.at(setup, company(context)), shared_line_up(context, setup.game), is_asked_for=False)


def seat_names(context: AppContext, seats: tuple[Seat, ...]) -> list[str]:
    """Return each seat's name before a game, in which a guest who has yet to give one goes by their chair."""
    return [
        context.say("setup.guest_in", number=number + 1)
        if seat.player == "phone" and not (seat.name or context.profiles.get(seat.profile))
        else avatar.name
        for number, (seat, avatar) in enumerate(zip(seats, context.avatars(seats), strict=True))
    ]


def who_plays(context: AppContext, seating: Seating) -> str:
    """Return the words for who is against whom, and for anyone who sits out."""
    say = replace(context.say, names=seat_names(context, seating.seats))
    if seating.has_partners:
        sides = GameSetup(seating.game, seating.seats).sides
        words = say("setup.against").join(say("table.side", seats=side) for side in sides)
    else:
        words = say("setup.everyone", seats=range(len(seating.seats)))
    if not seating.waiting:
        return words
    waiting = replace(say, names=[context.avatar_of(person.profile).name for person in seating.waiting])
    return waiting("setup.sitting_out", playing=words, seats=range(len(seating.waiting)), count=len(seating.waiting))
