"""Navigation: the only place that knows every scene, and that connects a live game to its clients."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import date
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from game.core.errors import BadInput
from game.core.events import Outcome, Scored
from game.core.phrases import phrase
from game.live import commands
from game.live.live_game import LiveGame
from game.modes.career.definitions import table_of
from game.modes.career.mode import CareerMode
from game.records.autosaver import InUse
from game.records.record import Record
from game.records.setup import GameSetup
from game.registry import GAMES
from scenes.engine import timing
from scenes.engine.table_map import TableMap
from scenes.history.listing import HistoryPage, refusal
from scenes.scoring import Scoring
from scenes.sheets.company import keep_people_of
from scenes.sheets.confirm import Confirm
from scenes.table.scene import TableScene
from scenes.ui.context import AfterGame, AppContext
from scenes.ui.page import Page

if TYPE_CHECKING:
    from game.modes.arcade.run import Run
    from game.modes.arcade.store import RunStore
    from scenes.phones.client import PhoneClient

_COUNT_WHEN_STILL = 0.005
_COUNT_IN_MOTION = 0.001
"""Each frame spends this many seconds on progress that is yet to be read or counted."""


class Navigator:
    """Implements `Navigation`. Scenes that few runs open are imported when they are, to keep the launch quick."""

    def __init__(self, context: AppContext) -> None:
        self._context = context
        self._stack = context.stack
        self.table: TableScene | None = None
        """The table of the game or arcade round that is open, if there is one."""
        self.phones: PhoneClient | None = None
        self._question: Confirm | None = None
        self._seated: GameSetup | None = None
        """The set-up whose people were last kept as the company."""
        self._tallied: LiveGame | None = None
        self._after_game: tuple[object, AfterGame] | None = None
        self._age = 0.0
        """The seconds since the launch. The menu spends the first on its own arrival."""

    def update(self, dt: float) -> bool:
        """Serve the phones and count progress, whichever scene is on top. Say whether there is anything new to draw."""
        self._follow_the_evening()
        return bool(self.phones and self.phones.update(dt)) | self._count_progress(dt) | self._follow_the_marks()

    def play(self, setup: GameSetup, is_new_deal: bool = False, table_map: TableMap | None = None) -> None:
        self._leave_game(partial(self._start, setup, is_new_deal, table_map))

    def restart(self, seat: int, is_new_deal: bool) -> None:
        def start_again() -> None:
            assert self.table
            live = self.table.live
            live.send(seat, commands.Resign())
            live.flush()
            same_cards = live.setup.with_cards_of(live.timeline.moves)
            self._start(live.setup.with_new_deal() if is_new_deal else same_cards, is_new_deal)

        self._leave_game(start_again)

    def after_game(self) -> AfterGame:
        from scenes.modes.evening.offers import after_game

        if not self.table or not self.table.live.timeline.outcome:
            return AfterGame()
        self._follow_the_evening()
        context = self._context
        basis = self.table, context.evenings.current, context.settings
        if self._after_game is None or self._after_game[0] != basis:  # Phones ask in every frame.
            self._after_game = basis, after_game(context, self.table.live.setup)
        return self._after_game[1]

    def open_table(self, live: LiveGame, table_map: TableMap | None = None) -> TableScene:
        """Seat a live game in place of everything above the menu. Phones at the last table stay for this one."""
        phones = None
        # Everyone with a phone may be sitting this game out, and they must not have to join again.
        if live.setup.seats_of("phone") or (self.phones and len(live.setup.people) > 1):
            from scenes.phones.client import PhoneClient

            try:
                phones = PhoneClient(self._context, live, self.phones)
            except BadInput:
                live.close()
                raise
        self._stack.unwind()
        self.phones = phones
        if table := table_of(live.setup):
            from scenes.modes.career.guide import career_table

            self.table = career_table(self._context, live, table, table_map)
        else:
            self.table = TableScene(self._context, live, table_map)
        self.table.on_close = self._close_table
        if phones and live.setup.seats_of("phone"):
            self.table.pause_entries["button.phones"] = phones.open_sheet
        self._stack.push(self.table)
        if live.setup.people:
            self._context.mark_as_tried(live.setup.game)
        return self.table

    def resume(self, path: Path) -> bool:
        with self._reporting_failure(path):
            record, autosaver = self._context.saves.resume(path)
            if record.result:  # Another window finished it meanwhile.
                autosaver.close()
                self.watch(record)
            else:
                live = LiveGame(record, CareerMode(record.assisted) if table_of(record.setup) else None, autosaver)
                live.check_for_seen_cards(self._context.saves)
                self.open_table(live)
            return True
        return False

    def open_saved(self, path: Path, then: Callable[[Record], object]) -> None:
        with self._reporting_failure(path):
            then(self._context.saves.open(path))

    def delete(self, path: Path) -> bool:
        with self._reporting_failure(path):
            self._context.progress.keep(path)
            self._context.saves.delete(path)
            return True
        return False

    def menu(self) -> None:
        self._leave_game(self._stack.unwind)

    def quit(self) -> None:
        self._leave_game(lambda: self._stack.unwind(keep=0))

    def score(self, setup: GameSetup, scored: Scored) -> None:
        self._context.open(Scoring, setup, scored)

    def results(self, record: Record, outcome: Outcome) -> None:
        from scenes.results import Results

        self._context.open(Results, record, outcome)

    def watch(self, record: Record) -> None:
        from scenes.history.viewer import Viewer

        self._context.open(Viewer, record)

    def review(self, record: Record, seat: int) -> None:
        from scenes.modes.review.page import ReviewPage

        self._context.open(ReviewPage, record, seat)

    def lesson(self, name: str) -> None:
        from scenes.modes.lessons.guide import lesson_table

        try:
            table = lesson_table(self._context, name)
        except BadInput as error:
            self._context.tell(phrase("notice.as_said", words=str(error)))
        else:
            self._stack.unwind()
            self._stack.push(table)

    def history(self) -> None:
        self._context.open(HistoryPage)

    def statistics(self) -> None:
        from scenes.history.statistics import StatisticsPage

        self._context.open(StatisticsPage)

    def career(self, game: str) -> None:
        from scenes.modes.career.page import CareerPage

        def open_page() -> None:
            if self.table:
                self._stack.unwind()
            self._context.open(CareerPage, game)

        self._leave_game(open_page)

    def honours(self) -> None:
        from scenes.modes.career.honours import HonoursPage

        self._context.open(HonoursPage)

    def evening(self) -> None:
        from scenes.modes.evening.tally import TallyPage

        evening = self._context.evenings.current
        if evening.is_over:
            self.end_evening()
        elif evening.games:
            self._context.open(TallyPage, self.table.live.setup if self.table else None)
        else:
            self.set_up_together(next(reversed(self._context.settings.shared_line_ups), next(iter(GAMES))))

    def end_evening(self) -> None:
        from scenes.modes.evening.closing import ClosingSheet

        evenings = self._context.evenings
        evenings.end()
        self._context.refresh()
        if evenings.ended and not isinstance(self._stack.top, ClosingSheet):
            self._context.open(ClosingSheet, evenings.ended)

    def set_up_together(self, game: str) -> None:
        from scenes.menu.setup import SetupPage

        self._context.open(SetupPage, GAMES[game], is_together=True)

    def daily(self, game: str, day: date | None = None) -> None:
        from scenes.modes.daily.page import DailyPage

        self._context.open(DailyPage, game, day)

    def daily_deal(self, game: str, day: date) -> None:
        from scenes.modes.daily.guide import daily_table

        try:
            table = daily_table(self._context, game, day)
        except InUse:
            self._context.tell(phrase("history.in_use"))
            return
        self._stack.unwind()
        self.table = table
        table.on_close = self._close_table
        self._stack.push(table)

    def puzzles(self, game: str) -> None:
        from scenes.modes.puzzles.lobby import PuzzleLobby

        self._context.open(PuzzleLobby, game)

    def arcade(self, game: str) -> None:
        from scenes.modes.arcade.lobby import Lobby

        self._context.open(Lobby, game)

    def arcade_round(self, store: "RunStore", run: "Run") -> None:
        from scenes.modes.arcade.guide import arcade_table

        def start() -> None:
            self._stack.unwind()  # First, since the last round's table has the run's file locked.
            try:
                self.table = arcade_table(self._context, store, run)
            except InUse:
                self._context.tell(phrase("history.in_use"))
                return
            self.table.on_close = self._close_table
            self._stack.push(self.table)

        if run.round.number > 1:  # The run goes on, so no move is lost even if none could be saved.
            start()
        else:
            self._leave_game(start)

    def _follow_the_evening(self) -> None:
        """Keep the open game's people as the company, and add it to the tally as soon as it is over."""
        context = self._context
        if self.table and (live := self.table.live).mode.is_saved:
            if live.setup is not self._seated:
                self._seated = live.setup
                keep_people_of(context, live.setup)
            if live.turn is None and live is not self._tallied:
                self._tallied = live
                context.evenings.count(live.record)
                context.profiles.adopt([live.setup.seats])
        while context.evenings.notices:
            context.tell(context.evenings.notices.pop(0))

    def _count_progress(self, dt: float) -> bool:
        """Give progress its share of the frame, and say whether it has changed. The launch's frame has none."""
        progress = self._context.progress
        is_still = isinstance(self._stack.top, Page) and self._age > timing.INPUT_DELAY
        has_changed = self._age > 0 and progress.advance(_COUNT_WHEN_STILL if is_still else _COUNT_IN_MOTION)
        self._age += dt
        while progress.notices:
            self._context.tell(progress.notices.pop(0))
        if not progress.is_complete:
            self._context.wake.set()
        if has_changed:
            self._refresh_pages()
        return has_changed

    def _follow_the_marks(self) -> bool:
        """Hear from the worker that plays the daily deals, and say whether a deal's marks have come or have failed."""
        context = self._context
        if has_changed := context.marks.update():
            self._refresh_pages()
        for notices in (context.tries.notices, context.marks.notices):
            while notices:
                context.tell(notices.pop(0))
        return has_changed

    def _refresh_pages(self) -> None:
        for scene in self._stack.scenes:
            if isinstance(scene, Page):
                scene.refresh()

    def _start(self, setup: GameSetup, is_new_deal: bool, table_map: TableMap | None = None) -> None:
        if self.table and not table_map:
            last = self.table.live.setup
            table_map = self.table.renderer.map if (last.game, last.sides) == (setup.game, setup.sides) else None
        mode = CareerMode() if table_of(setup) else None
        self.open_table(LiveGame.start(setup, self._context.saves, mode, is_new_deal), table_map)

    def _leave_game(self, then: Callable[[], None]) -> None:
        """Do something that closes the open game, after asking if that would lose moves."""
        if self.table and self.table.live.setup.people and not self.table.live.has_begun:
            self._context.saves.mark_as_seen(self.table.live.setup)  # No file will tell of this deal.
        if self.table is None or self.table.live.flush():
            then()
            return
        setup = self.table.live.setup

        def discard() -> None:
            self._context.saves.mark_as_seen(setup)
            then()

        if self._stack.top is self._question:  # The window was closed while the question was up.
            self._stack.pop()
        self._question = Confirm(self._context, "saving.leave", discard)
        self._stack.push(self._question)

    def _close_table(self) -> None:
        if self.table and self.table.live.mode.is_saved:  # A restart, or quitting, may never show the results.
            self._context.progress.count(self.table.live.record)
            self._context.evenings.count(self.table.live.record)
        if self.phones:
            self.phones.close()
        self.table = None
        self.phones = None
        self._tallied = None
        self._after_game = None

    @contextmanager
    def _reporting_failure(self, path: Path) -> Iterator[None]:
        try:
            yield
        except InUse:
            self._context.tell(phrase("history.in_use"))
        except BadInput as error:
            self._context.tell(refusal(path, error))
