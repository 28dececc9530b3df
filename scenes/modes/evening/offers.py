"""The ways to go on from a game, which the screen and the phones both offer."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

from game.core.phrases import Phrase, phrase
from game.modes.evening.record import Evening
from game.modes.evening.seating import Seating
from game.modes.evening.tally import awards, standings
from game.records.setup import GameSetup, Seat
from game.registry import GAMES
from scenes.sheets.company import company, games_played, keep, seat_people, shared_line_up, who_plays
from scenes.ui.context import AfterGame, AppContext, Offer, TallyLine


def next_games(context: AppContext, last: GameSetup | None) -> list[Offer]:
    """Return the games that could follow the `last` one. With none, they are those that the company could begin."""
    if last is None:
        return list(_games(context, company(context), list(GAMES)))
    seating = Seating.at(last, company(context))
    offers = [_offer(context, "rematch", phrase("button.rematch"), last, seating)]
    if len(last.people) < 2 or last.seats_of("outside"):
        return offers
    if seating.has_partners or seating.waiting:
        label = phrase("evening.new_partners" if seating.has_partners else "evening.change_players")
        rotated = seating.with_new_partners(partial(games_played, context))
        offers.append(_offer(context, "new_partners", label, replace(last, seats=rotated.seats), rotated))
    return [*offers, *_games(context, seating.company, [game for game in GAMES if game != last.game])]


def after_game(context: AppContext, setup: GameSetup) -> AfterGame:
    """Return what follows a finished game that the evening has counted, if it was one for the evening."""
    offers = next_games(context, setup)
    if len(setup.people) < 2:
        return AfterGame(offers)
    if ended := context.evenings.ended:
        given = [(winners(context, award.profiles), award.title, award.reason) for award in awards(ended)]
        again = offers[0]._replace(name="new_evening", label=phrase("evening.again"))
        return AfterGame([again], tally_lines(context, ended), given)
    end = Offer("end_evening", phrase("evening.end"), context.navigation.end_evening)
    return AfterGame([*offers, end], tally_lines(context, context.evenings.current))


def tally_lines(context: AppContext, evening: Evening) -> list[TallyLine]:
    return [TallyLine(place, context.avatar_of(profile), points) for place, profile, points in standings(evening)]


def winners(context: AppContext, profiles: Sequence[str]) -> str:
    """Return the names of an award's winners, joined in a way that suits either language."""
    return " · ".join(context.avatar_of(profile).name for profile in profiles)


def _games(context: AppContext, people: Sequence[Seat], games: Sequence[str]) -> Iterator[Offer]:
    for game in games if len(people) > 1 else ():
        seating = seat_people(context, game, people)
        line_up = shared_line_up(context, game).with_seats(seating.seats)
        label = phrase("evening.play", game=phrase(f"{game}.name"))
        yield _offer(context, game, label, line_up.setup(game), replace(seating, seats=line_up.seats))


def _offer(context: AppContext, name: str, label: Phrase, setup: GameSetup, seating: Seating) -> Offer:
    def take() -> None:
        if seating.waiting:  # The game itself won't tell who they are.
            keep(context, seating, shared_line_up(context, setup.game), is_asked_for=False)
        context.navigation.play(setup.with_new_deal(), is_new_deal=True)

    return Offer(name, label, take, who_plays(context, seating))
