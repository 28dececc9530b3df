"""The page from which a game's puzzles are played, with the person's rating and their mistakes that have come back."""

import gc
import time
from collections import Counter
from datetime import date

from pygame import FRect

from game.household.puzzle_tries import PuzzleOutcome
from game.modes.puzzles.catalogue import Catalogue
from game.modes.puzzles.mistakes import MistakeMode
from game.modes.puzzles.mode import PuzzleMode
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
from scenes.ui.avatars import draw_portrait, profile_avatar
from scenes.ui.context import AppContext
from scenes.ui.old_page import FooterButton, Page, centred
from scenes.ui.old_widgets import Widget

_TEXT = 520
_LATEST = 12
_RATING = Style("serif", 76)
_MARKS: dict[PuzzleOutcome, tuple[str, Colour]] = {
    "solved": ("tick", LEAF),
    "nudged": ("hint", COBALT),
    "missed": ("cross", TERRACOTTA),
}


class PuzzleLobby(Page):
    """Opens the person's next puzzle or mistake."""

    def __init__(self, context: AppContext, game: str) -> None:
        self._game = game
        self.catalogue = Catalogue(game)
        self._client = ReviewClient(GAMES[game])
        self._is_read = False
        self._has_opened_one = False
        super().__init__(context, centred(1080, 620))

    def build(self) -> list[Widget]:
        self.progress = progress = self.context.household.puzzle_tries.of(self._game, self.context.profile.id)
        self._ratings = progress.ratings()
        self._tried = Counter(each.theme for each in progress.tries)
        self._solved = Counter(each.theme for each in progress.tries if each.outcome != "missed")
        buttons: list[FooterButton] = [("puzzles.next", self.open_puzzle, "main")]
        if self.progress.due(date.today()):
            buttons.append(("puzzles.mistakes", self.open_mistake, "offer"))
        return self.footer(*buttons, ("button.back", self.back, "paper"), centre=True)

    def open_puzzle(self) -> None:
        if not self._has_opened_one:
            self._has_opened_one = True
            gc.freeze()  # A search brings on full collections, and going over all that is loaded takes two frames.
        self.context.navigation.open(PuzzleMode(self.context.household, self.catalogue))

    def open_mistake(self) -> None:
        due = self.progress.due(date.today())
        self.context.navigation.open(MistakeMode(self.context.household, self._game, self._client, due))

    def resume(self) -> None:
        self.refresh()

    def update(self, dt: float) -> bool:
        if self._is_read:
            self.context.household.tell(self.catalogue.take_notice())
            return False
        end = time.perf_counter() + timing.READ_PUZZLES
        self._is_read = all(time.perf_counter() < end for _ in self.catalogue.unread)
        return True

    def close(self) -> None:
        gc.unfreeze()
        self._client.close()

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
        progress = self.progress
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
            icon, colour = _MARKS[latest[i].outcome] if i < len(latest) else ("", PAPER)
            canvas.dot(at, 32, colour)
            if icon:
                canvas.put(shapes.icon(icon, canvas.px(22), PAPER), at)
        note = say("puzzles.streak", count=progress.streak) if progress.streak > 1 else say("puzzles.chooses")
        canvas.text(note, (box.centerx, box.y + 186), NOTE, FADED, widest=box.w - 2 * GAP)

    def _about_mistakes(self) -> str:
        progress = self.progress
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
