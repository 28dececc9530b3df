"""An ordinary game: it is saved in `games/`, counts in its people's records, and leads on to the next."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import islice
from pathlib import Path

from game.core.errors import BadInput
from game.core.phrases import Phrase, phrase
from game.core.rules import Move
from game.household.careers import Table, table_of
from game.household.finished_game import counted_id
from game.household.games import ListedGame
from game.household.household import Household
from game.household.measures import Measurer
from game.live.mode import Mode, WayOn
from game.modes.evening.company import (
    CompanyChanges,
    company,
    games_played,
    keep,
    keep_people_of,
    next_seating,
    seat_people,
    shared_line_up,
)
from game.modes.evening.seating import Seating
from game.modes.scramble.series import next_race, with_racers
from game.records.autosaver import Save
from game.records.record import Record
from game.records.setup import GameSetup, Seat
from game.records.timeline import Timeline
from game.registry import GAMES

_MEASURED_A_FRAME = 10


class AlreadyOver(BadInput):
    """The game that was to be continued has been finished, in another window."""

    def __init__(self, record: Record) -> None:
        super().__init__("the game is over")
        self.record = record


class OrdinaryGame(Mode):
    """Plays a new game, or one that was saved, at a career's table or any other."""

    is_recorded = True
    takes_guests = True
    table: Table | None = None
    """The career's table that it is played at, if any."""

    def __init__(
        self, household: Household, game: GameSetup | Path, is_new_deal: bool = False, seating: Seating | None = None
    ) -> None:
        """Deal a set-up, or continue a saved game. `is_new_deal` says that nobody can have seen the set-up's cards.

        A `seating` names those of the company who sit this game out.
        """
        self._household = household
        self._record = None if isinstance(game, Path) else Record(game)
        self.path = household.games.path_for(self._record) if self._record else Path(str(game))
        self.lock_name = self.path.stem
        self.seating = seating
        self._is_new_deal = is_new_deal
        self._changes: dict[str, Seat | None] = {}
        self._latest: Record | None = None
        self._written: Record | None = None

    def game_left_undecided(self) -> ListedGame | None:
        """Return a rated game that must be continued or given up first, if this is a new one for that person alone."""
        if self._record is None or self._record.setup.race or len((setup := self._record.setup).people) != 1:
            return None
        return self._household.games.left_undecided(setup.profiles[setup.people[0]], setup.game)

    def begin(self) -> Record:
        household = self._household
        if self._record and not self._is_new_deal:
            for _ in household.games.scan():  # A file that has just been put there may tell of this deal.
                pass
        record = self._record or household.games.read(self.path)[0]
        if record.result:
            raise AlreadyOver(record)
        if household.results.has(counted_id(record)):  # An earlier copy, or a file whose last write failed.
            raise BadInput("the game has been counted", phrase("refusal.over"))
        self._setup = setup = record.setup
        if set(setup.people) != set(record.helped) and not self._is_new_deal and household.games.has_seen(record):
            record = replace(record, helped=tuple(setup.people))
            self.notices = [phrase("news.seen_before")]
        household.games.mark_as_seen(setup, counted_id(record))
        self.table = table_of(setup)
        self._needs_warning = bool(self.table) and not record.assisted
        if self.seating and self.seating.waiting:  # The game itself won't tell who they are.
            keep(household, self.seating, shared_line_up(household, setup.game), is_asked_for=False)
        keep_people_of(household, setup, self._changes)
        if setup.people:
            household.mark_as_tried(setup.title)
            household.expect_a_result()
        return record

    def make_timeline(self, record: Record) -> Timeline:
        timeline = super().make_timeline(record)
        self._measurer = Measurer(timeline)
        return timeline

    def measures(self, seat: int) -> Counter[str]:
        """Return what a seat has done so far, all of which was in plain sight."""
        return self._measurer.catch_up().seats[seat].copy()

    def measured(self) -> Measurer:
        """Return the measures and placings of a game that is over."""
        assert self._timeline.outcome
        return self._measurer.catch_up()

    def update(self, dt: float, is_settled: bool, speed: float) -> Move | None:
        for _ in islice(self._measurer.steps(), _MEASURED_A_FRAME):  # So that the end of a long game needs no wait.
            pass
        return None

    def take_hint(self) -> Phrase | None:
        """At a career's table, warn once that a hint gives up the stars, and give it when it is asked for again."""
        needs_warning, self._needs_warning = self._needs_warning, False
        return phrase("career.hint_warning") if needs_warning else None

    def on_reseat(self, setup: GameSetup) -> None:
        self._setup = setup
        keep_people_of(self._household, setup, self._changes)

    def on_company_change(self, profile: str, person: Seat | None) -> None:
        self._changes[profile] = person
        keep_people_of(self._household, self._setup, self._changes)

    def make_save(self, record: Record) -> Save | None:
        if self._latest and self._latest.result:  # It keeps the time, the number and the seats that it ended with.
            return None
        self._latest = self._household.finished(record) if record.result else record
        return partial(self._write, self._latest)

    def on_end(self, is_saved: bool) -> None:
        if self._latest and self._latest.result:
            self._household.count(self.path, self._latest, self._measurer, is_saved)

    def on_close(self) -> None:
        if self._written:
            self._household.database.write(self._household.games.listing(self.path, self._written))

    def ways_on(self) -> list[WayOn]:
        """Return the rematch and, for people who play together, new partners, other games and the evening's end."""
        if not self._timeline.outcome:
            return []
        ways = self._after_a_race() if self._setup.race else next_games(self._household, self._setup, self._changes)
        if len(self._setup.people) < 2:
            return ways
        if self._household.evenings.ended:
            return [
                ways[0]._replace(
                    name="new_evening", label=phrase("evening.again"), question=phrase("phones.again_question")
                )
            ]
        return [*ways, WayOn("end_evening", phrase("evening.end"), None, question=phrase("phones.end_question"))]

    def again(self, is_new_deal: bool) -> "OrdinaryGame":
        """Return a game with the same line-up, and either other cards or these."""
        setup = self._setup.with_new_deal() if is_new_deal else self._setup.with_cards_of(self._timeline.moves)
        return OrdinaryGame(self._household, setup, is_new_deal)

    def _after_a_race(self) -> list[WayOn]:
        """Return the series' next race or a new series, and for people who play together, the games with turns."""
        household = self._household
        timeline = self._timeline
        assert timeline.outcome
        setup = next_race(self._setup, timeline.outcome, timeline.view(len(timeline), None))
        seating = next_seating(household, self._setup, self._changes)
        if self._changes and seating.company:
            setup = with_racers(setup, seating.seats)
        label = phrase("scramble.next_race" if setup.race and any(setup.race.wins) else "scramble.new_series")
        again = WayOn("rematch", label, OrdinaryGame(household, setup, is_new_deal=True))
        return [again, *_other_games(household, seating.company, list(GAMES))]

    def _write(self, record: Record) -> None:
        self._household.games.write(self.path, record)
        is_first, self._written = self._written is None, record
        if is_first and not record.result:  # So that it can be continued at once, even after a kill.
            self._household.database.write(self._household.games.listing(self.path, record))


def next_games(household: Household, last: GameSetup | None, changes: CompanyChanges | None = None) -> list[WayOn]:
    """Return the games that could follow the `last` one. With none, they are those that the company could begin."""
    if last is None:
        return list(_other_games(household, company(household), list(GAMES)))
    seating = next_seating(household, last, changes or {})
    if changes and seating.company:
        last = replace(last, seats=seating.seats)
    ways = [_way(household, "rematch", phrase("button.rematch"), last, seating)]
    if len(last.people) < 2 or last.seats_of("outside"):
        return ways
    if seating.has_partners or seating.waiting:
        label = phrase("evening.new_partners" if seating.has_partners else "evening.change_players")
        rotated = seating.with_new_partners(partial(games_played, household))
        ways.append(_way(household, "new_partners", label, replace(last, seats=rotated.seats), rotated))
    return [*ways, *_other_games(household, seating.company, [game for game in GAMES if game != last.game])]


def _other_games(household: Household, people: Sequence[Seat], games: Sequence[str]) -> Iterator[WayOn]:
    for game in games if len(people) > 1 else ():
        seating = seat_people(household, game, people)
        line_up = shared_line_up(household, game).with_seats(seating.seats)
        label = phrase("evening.play", game=phrase(f"{game}.name"))
        yield _way(household, game, label, line_up.setup(game), replace(seating, seats=line_up.seats))


def _way(household: Household, name: str, label: Phrase, setup: GameSetup, seating: Seating) -> WayOn:
    names = ", ".join(person.name for person in seating.waiting if person.name)
    about = phrase("phones.sit_out", names=names, count=len(seating.waiting)) if names else None
    setup = replace(setup, seats=household.with_strengths(setup.game, setup.seats))
    return WayOn(name, label, OrdinaryGame(household, setup.with_new_deal(), True, seating), about)
