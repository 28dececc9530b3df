"""Navigation: the only place that knows every scene, and that opens a session and attaches its clients."""

from collections.abc import Callable
from datetime import date
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from game.core.errors import BadInput, cause
from game.core.events import Scored
from game.core.phrases import phrase
from game.household.games import ListedGame, refusal
from game.live import commands
from game.live.mode import Mode
from game.modes.ordinary import AlreadyOver, OrdinaryGame
from game.records.autosaver import InUse
from game.records.record import Record
from game.records.setup import GameSetup
from game.registry import GAMES
from scenes.engine import timing
from scenes.engine.table_map import TableMap
from scenes.sheets.confirm import Confirm
from scenes.ui.context import AppContext
from scenes.ui.page import Page

if TYPE_CHECKING:
    from game.live.session import Session
    from scenes.modes.scramble.table import RaceScene
    from scenes.phones.client import PhoneClient
    from scenes.table.scene import TableScene

_COUNT_WHEN_STILL = 0.005
_COUNT_IN_MOTION = 0.001
"""Each frame spends this many seconds on the household's work in hand."""


class OpenTable(NamedTuple):
    """A session, and the scene that shows it."""

    session: "Session"
    scene: "TableScene | RaceScene"


class Navigator:
    """Implements `Navigation`. Scenes are imported when they are first opened, to keep the launch quick."""

    def __init__(self, context: AppContext) -> None:
        self._context = context
        self._stack = context.stack
        self._household = context.household
        self.tables: list[OpenTable] = []
        """The open sessions, from the bottom of the stack up. All but the first are asides, such as a retry."""
        self.phones: PhoneClient | None = None
        self._question: Confirm | None = None
        self._are_pages_stale = False
        self._age = 0.0
        """The seconds since the launch. The menu spends the first on its own arrival."""

    def update(self, dt: float) -> bool:
        """Serve the sessions and the household, whichever scene is on top. Say whether there is anything to draw."""
        for table in self.tables:
            table.session.update()
        if self.phones and self.phones.needs_sheet():
            self._open_phones_sheet()
        has_changed = bool(self.phones and self.phones.update(dt))
        return has_changed | self._follow_a_choice() | self._follow_the_household(dt)

    def open(self, mode: Mode, table_map: TableMap | None = None, asks_first: bool = True) -> bool:
        """Open a session, and attach its table and its phones. Speech follows every table on the stack.

        Unless it is an aside, it takes the place of everything above the menu.
        """
        if asks_first and isinstance(mode, OrdinaryGame) and (left := mode.game_left_undecided()):
            self._ask_about(left, partial(self.open, mode, table_map, asks_first=False))
            return False
        if mode.is_aside or self._is_saved():
            return self._seat(mode, table_map)
        self._ask("saving.leave", partial(self._seat, mode, table_map))
        return False

    def play(self, setup: GameSetup, is_new_deal: bool = False) -> None:
        self.open(OrdinaryGame(self._household, setup, is_new_deal))

    def restart(self, seat: int, is_new_deal: bool) -> None:
        def start_again() -> None:
            session = self.tables[0].session
            assert isinstance(session.mode, OrdinaryGame)
            session.live.send(seat, commands.Resign())
            session.keep_result()
            self._seat(session.mode.again(is_new_deal), None)

        self._leave_game(start_again)

    def open_saved(self, path: Path, then: Callable[[Record], object]) -> None:
        try:
            record, _ = self._household.games.read(path)
        except BadInput as error:
            self._context.tell(refusal(path, cause(error)))
        else:
            then(record)

    def import_folder(self, folder: Path) -> None:
        """Add another player's folder to the household, a little in each frame, and say what came of it."""
        from game.household.importing import import_with_notices

        self._household.start(import_with_notices(self._household, folder))

    def menu(self) -> None:
        self._leave_game(self._stack.unwind)

    def quit(self) -> None:
        leave = partial(self._stack.unwind, keep=0)
        if self._is_saved() and not self._household.flush():
            self._ask("saving.quit", leave)
        else:
            self._leave_game(leave)

    def score(self, setup: GameSetup, scored: Scored) -> None:
        from scenes.scoring import Scoring

        self._context.open(Scoring, setup, scored)

    def results(self) -> None:
        from scenes.results import ResultsPage

        session, scene = self.tables[0]
        assert isinstance(session.mode, OrdinaryGame)
        self._context.open(ResultsPage, scene.live, session.mode.measured())

    def watch(self, record: Record) -> None:
        from scenes.history.viewer import Viewer
        from scenes.modes.scramble.viewer import RaceViewer

        self._context.open(RaceViewer if record.setup.race else Viewer, record)

    def review(self, record: Record, seat: int) -> None:
        from scenes.modes.review.page import ReviewPage

        self._context.open(ReviewPage, record, seat)

    def person(self, profile_id: str | None = None) -> None:
        from scenes.history.person import PersonPage

        self._context.open(PersonPage, profile_id)

    def career(self, game: str, table: str = "") -> None:
        from scenes.modes.career.page import CareerPage

        self._replace_the_table(partial(self._context.open, CareerPage, game, table))

    def evening(self) -> None:
        from scenes.modes.evening.tally import TallyPage

        evening = self._household.evenings.current
        if evening.is_over:
            self.end_evening()
        elif evening.games:
            self._context.open(TallyPage, self.tables[0].scene.live if self.tables else None)
        else:
            self.set_up_together(next(reversed(self._context.settings.shared_line_ups), next(iter(GAMES))))

    def end_evening(self) -> None:
        from scenes.modes.evening.closing import ClosingSheet

        evenings = self._household.evenings
        evenings.end()
        self._context.refresh()
        if evenings.ended and not isinstance(self._stack.top, ClosingSheet):
            self._context.open(ClosingSheet, evenings.ended)

    def past_evenings(self) -> None:
        from scenes.modes.evening.past import PastEvenings

        self._context.open(PastEvenings)

    def set_up_together(self, game: str) -> None:
        from scenes.menu.setup import SetupPage

        self._context.open(SetupPage, GAMES[game], is_together=True)

    def race(self, game: str, is_together: bool) -> None:
        from game.modes.scramble.line_up import race_line_up
        from scenes.modes.scramble.lobby import RaceLobby

        self._context.open(RaceLobby, race_line_up(self._household, game, is_together))

    def daily(self, game: str, day: date | None = None) -> None:
        from scenes.modes.daily.page import DailyPage

        self._context.open(DailyPage, game, day)

    def puzzles(self, game: str) -> None:
        from scenes.modes.puzzles.lobby import PuzzleLobby

        self._context.open(PuzzleLobby, game)

    def arcade(self, game: str, run_id: str = "") -> None:
        from scenes.modes.arcade.lobby import LobbyPage
        from scenes.modes.arcade.summary import Summary

        run = self._household.runs.get(run_id)
        if run and run.is_over:
            self._context.open(Summary, run)
        else:
            self._replace_the_table(partial(self._context.open, LobbyPage, game, run))

    def _seat(self, mode: Mode, table_map: TableMap | None) -> bool:
        """Do the work of `open`, once there is nothing to ask."""
        from game.live.connection import Connection
        from game.live.session import Session
        from scenes.app.tables import make_table

        last = None if mode.is_aside else next(iter(self.tables), None)
        if last and mode.lock_name and mode.lock_name == last.session.mode.lock_name:
            phones, self.phones = self.phones, None  # They outlast their table, to be handed to the next.
            self._stack.unwind()
            self.phones = phones
        session = None
        try:
            session = Session(self._household, mode)
            live = Connection(session)
            if last and not table_map and _look_alike(last.scene.live.setup, live.setup):
                table_map = last.scene.renderer.map
            scene = make_table(self._context, live, mode, table_map)
        except BadInput as error:
            if session:
                session.close()
            self._close_idle_phones()
            self._report(mode, error)
            return False
        if not mode.is_aside:
            self._attach_phones(session, scene)
        self.tables.append(table := OpenTable(session, scene))
        scene.on_close = partial(self._close, table)
        self._stack.push(scene)
        return True

    def _attach_phones(self, session: "Session", scene: "TableScene | RaceScene") -> None:
        """Close whatever is open, and give the new session the phones that were at the last one."""
        phones = None
        seats = scene.live.setup.seats_of("phone")
        # Everyone with a phone may be sitting this game out, and they must not have to join again.
        if seats or (self.phones and len(scene.live.setup.people) > 1):
            from game.live.connection import ONLOOKER, Connection
            from scenes.phones.client import PhoneClient

            try:
                connections = {seat: Connection(session, seat) for seat in (*seats, ONLOOKER)}
                phones = PhoneClient(self._context, scene.live, connections, self.phones)
            except BadInput:  # The command line has named a host that won't do.
                session.close()
                raise
        self._stack.unwind()
        self._close_idle_phones()
        self.phones = phones
        if seats:
            scene.pause_entries["button.phones"] = self._open_phones_sheet

    def _open_phones_sheet(self) -> None:
        assert self.phones
        self._stack.push(self.phones.make_sheet())

    def _close(self, table: OpenTable) -> None:
        self.tables.remove(table)
        try:
            table.session.close()
        finally:
            self._close_idle_phones()

    def _close_idle_phones(self) -> None:
        if self.phones and not self.tables:
            self.phones.close()
            self.phones = None

    def _report(self, mode: Mode, error: BadInput) -> None:
        if isinstance(error, AlreadyOver):
            self.watch(error.record)
        elif isinstance(error, InUse):
            self._context.tell(phrase("history.in_use"))
        elif isinstance(mode, OrdinaryGame):
            self._context.tell(refusal(mode.path, cause(error)))
        else:
            self._context.tell(phrase("notice.unopened", cause=cause(error)))

    def _follow_a_choice(self) -> bool:
        """Take the way on that a table or a phone has chosen, and say whether one had."""
        for table in self.tables:
            if way := table.session.take_choice():
                if table.session.mode.is_aside:
                    self._stack.unwind(keep=self._stack.scenes.index(table.scene))
                if way.mode:
                    self.open(way.mode)
                else:
                    self.end_evening()
                return True
        return False

    def _follow_the_household(self, dt: float) -> bool:
        """Give the household and the daily marks their share of the frame, and say whether a page has changed."""
        is_page = isinstance(self._stack.top, Page)
        seconds = _COUNT_WHEN_STILL if is_page and self._age > timing.INPUT_DELAY else _COUNT_IN_MOTION
        self._are_pages_stale |= self._household.advance(seconds if self._age else 0) | self._context.marks.update()
        self._age += dt
        if not self._household.is_idle:
            self._context.wake.set()
        if not (is_page and self._are_pages_stale):
            return False
        self._are_pages_stale = False
        for scene in self._stack.scenes:
            if isinstance(scene, Page):
                scene.refresh()
        return True

    def _ask_about(self, left: ListedGame, start: Callable[[], object]) -> None:
        """Ask whether to continue a rated game, or give it up and start the new one."""

        def give_up() -> None:
            try:
                self._household.resign(left.path, left.summary.setup.people[0])
            except InUse:
                pass  # It is being played in another window, and goes on there.
            except BadInput as error:
                self._context.tell(phrase("undecided.failed", cause=cause(error)))
            start()

        setup = left.summary.setup
        resume = partial(self.open, OrdinaryGame(self._household, left.path))
        say = self._context.translator(setup)
        details = {"game": say(f"{setup.game}.name"), "players": ", ".join(say.names)}
        self._context.open(Confirm, "undecided.question", give_up, ("button.continue", resume), **details)

    def _is_saved(self) -> bool:
        return all(table.session.flush() for table in self.tables)

    def _leave_game(self, then: Callable[[], object]) -> None:
        """Do something that closes the open game, after asking if that would lose moves."""
        if self._is_saved():
            then()
        else:
            self._ask("saving.leave", then)

    def _replace_the_table(self, open_page: Callable[[], object]) -> None:
        def replace() -> None:
            if self.tables:
                self._stack.unwind()
            open_page()

        self._leave_game(replace)

    def _ask(self, question: str, then: Callable[[], object]) -> None:
        if self._stack.top is self._question:  # The window was closed while the question was up.
            self._stack.pop()
        self._question = Confirm(self._context, question, then)
        self._stack.push(self._question)


def _look_alike(one: GameSetup, other: GameSetup) -> bool:
    """Say whether a table that suits one game suits the other."""
    return (one.title, one.sides) == (other.title, other.sides)
