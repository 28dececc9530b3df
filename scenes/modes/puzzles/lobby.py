"""The page from which a game's puzzles are played, with the person's rating and their mistakes that have come back."""

import gc
import time
from collections import Counter
from datetime import date
from functools import partial

from pygame import FRect

from game.core.errors import BadInput
from game.modes.puzzles.catalogue import Catalogue
from game.modes.puzzles.progress import Mistake, Result
from game.modes.puzzles.store import PuzzleStore
from game.modes.review.client import ReviewClient
from game.registry import GAMES
from scenes.engine import shapes, timing
from scenes.engine.canvas import Canvas
from scenes.engine.theme import (
    BODY,
    COBALT,
    FADED,
    GAP,
    HEADING,
    INK,
    LABEL,
    LEAF,
    MARGIN,
    MARIGOLD,
    MIST,
    NOTE,
    PAPER,
    PARCHMENT,
    SMALL,
    SUBHEADING,
    TERRACOTTA,
    WOOD,
    Colour,
    Style,
)
from scenes.modes.puzzles.guide import table_for_a_puzzle
from scenes.modes.review.retry import Retry, retry_table
from scenes.modes.review.state import ReviewState
from scenes.ui.avatars import draw_portrait, profile_avatar
from scenes.ui.context import AppContext
from scenes.ui.page import FooterButton, Page, centred
from scenes.ui.widgets import Widget

_TEXT = 520
_LATEST = 12
_RATING = Style("serif", 76)
_MARKS: dict[Result, tuple[str, Colour]] = {
    "solved": ("tick", LEAF),
    "nudged": ("hint", COBALT),
    "missed": ("cross", TERRACOTTA),
}


class PuzzleLobby(Page):
    """Opens the person's next puzzle or mistake. It holds their progress for as long as it is on the stack."""

    def __init__(self, context: AppContext, game: str) -> None:
        self._game = game
        self.store = PuzzleStore(game, context.profile.id)
        self.catalogue = Catalogue(game)
        self._client = ReviewClient(GAMES[game])
        self._is_read = False
        self._has_opened_one = False
        self._read_progress()
        super().__init__(context, centred(1080, 620))

    def build(self) -> list[Widget]:
        buttons: list[FooterButton] = [("puzzles.next", self.open_puzzle, "main")]
        if self.store.progress.due(date.today()):
            buttons.append(("puzzles.mistakes", self.open_mistake, "offer"))
        return self.footer(*buttons, ("button.back", self.back, "paper"), centre=True)

    def open_puzzle(self) -> None:
        for _ in self.catalogue.unread:
            pass
        if not self._has_opened_one:
            self._has_opened_one = True
            gc.freeze()  # A search brings on full collections, and going over all that is loaded takes two frames.
        while puzzle := self.store.progress.next_puzzle(self.catalogue.puzzles.values(), self.context.profile.id):
            try:
                solver = puzzle.solver()
            except BadInput as error:
                self.catalogue.skip(puzzle, error)
            else:
                self.context.open(table_for_a_puzzle, puzzle, solver, self.store, self.open_puzzle)
                break
        self._tell_notices()

    def open_mistake(self, done: int = 0) -> None:
        """Open the next mistake that is due, after `done` others."""
        for mistake in (due := self.store.progress.due(date.today())):
            if opened := self.store.open_mistake(mistake):
                record, finding = opened
                review = ReviewState(self.context, record, finding.decision.view.seat or 0, self._client)
                open_next = partial(self.open_mistake, done + 1) if mistake != due[-1] else None
                on_answer = partial(self._answer, mistake)
                retry = Retry(
                    finding, "puzzles.mistake", done + 1, done + len(due), "button.back", open_next, on_answer
                )
                self.context.open(retry_table, review, retry)
                return
        self.resume()

    def resume(self) -> None:
        self._read_progress()
        self.refresh()

    def update(self, dt: float) -> bool:
        if self._is_read:
            self._tell_notices()
            return False
        end = time.perf_counter() + timing.READ_SAVES
        self._is_read = all(time.perf_counter() < end for _ in self.catalogue.unread)
        return True

    def close(self) -> None:
        gc.unfreeze()
        self._client.close()
        self.store.close()
        self._tell_notices()

    def _answer(self, mistake: Mistake, is_right: bool) -> None:
        self.store.record_retry(mistake, is_right, date.today())

    def _read_progress(self) -> None:
        progress = self.store.progress
        self._ratings = progress.ratings()
        self._tried = Counter(each.theme for each in progress.tries)
        self._solved = Counter(each.theme for each in progress.tries if each.result != "missed")

    def _tell_notices(self) -> None:
        for notice in filter(None, (*self.store.take_notices(), self.catalogue.take_notice())):
            self.context.tell(notice)

    def draw_contents(self, canvas: Canvas) -> None:
        say = self.say
        x = self.sheet.x + MARGIN + GAP
        top = self.sheet.y
        canvas.text(say("puzzles.of", game=say(f"{self._game}.name")), (x, top + 60), HEADING, INK, "midleft", _TEXT)
        canvas.paragraph(say(f"{self._game}_puzzles.about"), (x, top + 88), _TEXT, BODY, FADED)
        self._draw_rating(canvas, FRect(x, top + 160, _TEXT, 210))
        canvas.text(say("puzzles.own_mistakes"), (x, top + 404), LABEL, TERRACOTTA, "midleft", _TEXT)
        canvas.paragraph(self._about_mistakes(), (x, top + 420), _TEXT, BODY, INK)
        self._draw_themes(canvas, FRect(self.sheet.right - MARGIN - 440, top + MARGIN, 440, 468))

    def _draw_rating(self, canvas: Canvas, box: FRect) -> None:
        say = self.say
        progress = self.store.progress
        avatar = profile_avatar(self.context.profile, say)
        canvas.box(box, PARCHMENT, 14)
        draw_portrait(canvas, avatar, (box.x + 66, box.y + 68), 88)
        left = box.x + 126
        width = canvas.text(str(self._ratings[-1]), (box.right - 24, box.y + 66), _RATING, COBALT, "midright")
        widest = box.right - 36 - width - left
        canvas.text(avatar.name, (left, box.y + 44), SUBHEADING, INK, "midleft", widest)
        canvas.text(say("puzzles.rating"), (left, box.y + 72), SMALL, FADED, "midleft", widest)
        if progress.tries:
            counts = say(
                "puzzles.counts", count=self._solved.total(), total=len(progress.tries), best=max(self._ratings)
            )
            canvas.text(counts, (left, box.y + 94), NOTE, FADED, "midleft", widest)
        latest = progress.tries[-_LATEST:]
        pitch = (box.w - 40) / _LATEST
        for i in range(_LATEST):
            at = (box.x + 20 + pitch * (i + 0.5), box.y + 146)
            icon, colour = _MARKS[latest[i].result] if i < len(latest) else ("", PAPER)
            canvas.dot(at, 32, colour)
            if icon:
                canvas.put(shapes.icon(icon, canvas.px(22), PAPER), at)
        note = say("puzzles.streak", count=progress.streak) if progress.streak > 1 else say("puzzles.chooses")
        canvas.text(note, (box.centerx, box.y + 186), NOTE, FADED, widest=box.w - 2 * GAP)

    def _about_mistakes(self) -> str:
        progress = self.store.progress
        if due := progress.due(date.today()):
            return self.say("puzzles.mistakes_due", count=len(due))
        if progress.waiting:
            return self.say(
                "puzzles.mistakes_wait", count=min(each.days_left(date.today()) for each in progress.waiting)
            )
        return self.say("puzzles.mistakes_right" if progress.mistakes else "puzzles.no_mistakes")

    def _draw_themes(self, canvas: Canvas, box: FRect) -> None:
        canvas.box(box, WOOD, 14, MARIGOLD, 2)
        canvas.text(self.say("puzzles.themes"), (box.centerx, box.y + 32), SUBHEADING, MARIGOLD)
        themes = Counter(puzzle.theme for puzzle in self.catalogue.puzzles.values() if self._is_read)
        pitch = min(56, (box.h - 70) / max(1, len(themes)))
        for i, (theme, _) in enumerate(themes.most_common()):
            row = FRect(box.x + 24, box.y + 60 + i * pitch, box.w - 48, pitch)
            tried = self._tried[theme]
            figure = self.say("arcade.of", count=self._solved[theme], total=tried) if tried else "–"
            width = canvas.text(figure, (row.right, row.y + 13), SMALL, MIST, "midright")
            name = self.say(f"puzzle_theme.{theme}")
            canvas.text(name, (row.x, row.y + 12), LABEL, PAPER, "midleft", row.w - width - GAP)
            share = self._solved[theme] / tried if tried else 0
            canvas.progress_bar(FRect(row.x, row.y + 27, row.w, 6), share, MARIGOLD, "#FBF4E420")
