"""Words for the people who play together: their names before a game, and who is against whom."""

from dataclasses import replace

from game.modes.evening.seating import Seating
from game.records.setup import GameSetup, Seat
from scenes.ui.context import AppContext


def seat_names(context: AppContext, seats: tuple[Seat, ...]) -> list[str]:
    """Return each seat's name before a game, in which a guest who has yet to give one goes by their chair."""
    known = {context.profile.id, *context.household.profiles.all()}
    return [
        context.say("setup.guest_in", number=number + 1)
        if seat.player == "phone" and not (seat.name or seat.profile in known)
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
