"""A series of races: its score, and the handicaps that each race passes on to the next."""

from collections.abc import Sequence
from dataclasses import replace

from game.core.events import Outcome, Place
from game.core.racing import PILE_SIZES, SERIES_WINS
from game.core.rules import View
from game.records.setup import GameSetup, RaceSetup, Seat


def piles_left(setup: GameSetup, view: View) -> list[int]:
    """Return how many cards each seat still has to play."""
    assert setup.race_rules
    piles = view.piles()
    return [len(piles[Place(setup.race_rules.pile, seat)]) for seat in range(len(setup.seats))]


def wins_after(race: RaceSetup, outcome: Outcome) -> tuple[int, ...]:
    """Return the series' score with a race's result added."""
    return tuple(wins + (seat in outcome.winners) for seat, wins in enumerate(race.wins))


def champions(wins: Sequence[int]) -> list[int]:
    """Return the seats that have won the series. There are several only if they shared a win by resignation."""
    return [seat for seat, count in enumerate(wins) if count >= SERIES_WINS]


def next_piles(piles: Sequence[int], left: Sequence[int], winners: Sequence[int]) -> tuple[int, ...]:
    """Return the next race's piles, in which the winner has taken over cards from whoever was furthest behind.

    That is one card, or two if the other had more than half of their pile left.
    """
    sizes = list(piles)
    losers = [seat for seat in range(len(piles)) if seat not in winners]
    for winner in winners if losers else ():
        last = max(losers, key=lambda seat: (sizes[seat] > PILE_SIZES[0], left[seat]))
        cards = 2 if 2 * left[last] > piles[last] else 1
        sizes[winner] = min(PILE_SIZES[-1], sizes[winner] + cards)
        sizes[last] = max(PILE_SIZES[0], sizes[last] - cards)
    return tuple(sizes)


def next_race(setup: GameSetup, outcome: Outcome, last_view: View) -> GameSetup:
    """Return the race that follows a finished one. After a series a new one begins, and the handicaps stay."""
    assert setup.race
    wins = wins_after(setup.race, outcome)
    piles = next_piles(setup.race.piles, piles_left(setup, last_view), outcome.winners)
    race = RaceSetup.of(piles) if champions(wins) else RaceSetup(piles, wins)
    return replace(setup.with_new_deal(), race=race)


def with_racers(setup: GameSetup, seats: Sequence[Seat]) -> GameSetup:
    """Return a race for other seats. Whoever stays keeps their handicap, but other company means a new series."""
    assert setup.race and setup.race_rules
    seats = seats[: setup.rules.seat_counts[-1]]
    if list(map(_who, seats)) == list(map(_who, setup.seats)):
        return replace(setup, seats=tuple(seats))
    kept = dict(zip(map(_who, setup.seats), setup.race.piles, strict=True))
    usual = setup.race_rules.usual_pile(setup.options)
    return replace(setup, seats=tuple(seats), race=RaceSetup.of([kept.get(_who(seat), usual) for seat in seats]))


def _who(seat: Seat) -> tuple[str, ...]:
    return (seat.profile,) if seat.profile else (seat.player, seat.character, seat.name)
