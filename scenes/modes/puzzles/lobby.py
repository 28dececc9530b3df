"""The page from which a game's puzzles are played, with the person's rating and their mistakes that have come back."""

import time
from collections import Counter
from datetime import date
from functools import partial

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
    LABEL,
    LEAF,
    MARIGOLD,
    MIST,
    NOTE,
    PAPER,
    SMALL,
    SUBHEADING,
    TERRACOTTA,
    WOOD,
    Colour,
    Style,
)
from scenes.ui.context import AppContext
from scenes.ui.layout import Box, Column, Panel, Picture, Row, Spoken, Text
from scenes.ui.page import FooterButton, Page
from scenes.ui.widgets import portrait

_LATEST = 12
_RATING = Style("serif", 64)
_MARKS: dict[PuzzleOutcome, tuple[str, Colour]] = {
    "solved": ("tick", LEAF),
    "nudged": ("hint", COBALT),
    "missed": ("cross", TERRACOTTA),
}


class PuzzleLobby(Page):
    """Opens the person's next puzzle or mistake."""

    width = 1080
    is_tall = True

    def __init__(self, context: AppContext, game: str) -> None:
        self._game = game
        self.catalogue = Catalogue(game)
        self._client = ReviewClient(GAMES[game])
        self._is_read = False
        super().__init__(context)

    def title(self) -> str:
        return self.say("puzzles.of", game=self.say(f"{self._game}.name"))

    def content(self) -> Box:
        self.progress = progress = self.context.household.puzzle_tries.of(self._game, self.context.profile.id)
        self._ratings = progress.ratings()
        self._tried = Counter(each.theme for each in progress.tries)
        self._solved = Counter(each.theme for each in progress.tries if each.outcome != "missed")
        mistakes = Text(self.say("puzzles.own_mistakes"), LABEL, TERRACOTTA), Text(self._about_mistakes())
        about = Text(self.say(f"{self._game}_puzzles.about"), BODY, FADED)
        own = Column(about, self._rating(), Column(*mistakes, gap=2), gap=2 * GAP, grow=6, width=440)
        return Row(own, self._themes(), gap=2 * GAP, fill=True)

    def footer(self) -> Box:
        buttons: list[FooterButton] = [("puzzles.next", self.open_puzzle, "main")]
        if self.progress.due(date.today()):
            buttons.append(("puzzles.mistakes", self.open_mistake, "offer"))
        return self.buttons(*buttons, ("button.back", self.back, "paper"))

    def open_puzzle(self) -> None:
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
        if self._is_read:
            self.refresh()
        return True

    def close(self) -> None:
        self._client.close()

    def _rating(self) -> Box:
        say = self.say
        progress = self.progress
        avatar = self.context.avatar_of(self.context.profile.id)
        counts = say("puzzles.counts", count=self._solved.total(), total=len(progress.tries), best=max(self._ratings))
        person = Column(
            Text(avatar.name, SUBHEADING),
            Text(say("puzzles.rating"), SMALL, FADED),
            Text(counts if progress.tries else "", NOTE, FADED),
            gap=0,
            grow=1,
        )
        latest: list[PuzzleOutcome | None] = [each.outcome for each in progress.tries[-_LATEST:]]
        latest += [None] * (_LATEST - len(latest))
        note = say("puzzles.streak", count=progress.streak) if progress.streak > 1 else say("puzzles.chooses")
        rating = Column(
            Row(portrait(avatar, 88), person, Text(str(self._ratings[-1]), _RATING, COBALT)),
            Row(*(Picture((32, 32), partial(_draw_outcome, outcome)) for outcome in latest), gap=7, align="centre"),
            Text(note, NOTE, FADED, "centre"),
        )
        return Panel(rating, padding=(20, 20))

    def _about_mistakes(self) -> str:
        progress = self.progress
        if due := progress.due(date.today()):
            return self.say("puzzles.mistakes_due", count=len(due))
        if progress.waiting:
            return self.say(
                "puzzles.mistakes_wait", count=min(each.days_left(date.today()) for each in progress.waiting)
            )
        return self.say("puzzles.mistakes_right" if progress.mistakes else "puzzles.no_mistakes")

    def _themes(self) -> Box:
        themes = Counter(puzzle.theme for puzzle in self.catalogue.puzzles.values() if self._is_read)
        heading = Text(self.say("puzzles.themes"), SUBHEADING, MARIGOLD, "centre")
        rows = (self._theme(theme) for theme, _ in themes.most_common())
        return Panel(Column(heading, *rows, gap=6), WOOD, MARIGOLD, (24, 18), grow=5, width=320)

    def _theme(self, theme: str) -> Box:
        tried = self._tried[theme]
        name = self.say(f"puzzle_theme.{theme}")
        figure = self.say("puzzles.solved_of", count=self._solved[theme], total=tried) if tried else "–"
        share = self._solved[theme] / tried if tried else 0
        words = Row(Text(name, LABEL, PAPER, grow=1), Text(figure, SMALL, MIST, "right"))
        bar = Picture((0, 6), lambda canvas, rect: canvas.progress_bar(rect, share, MARIGOLD, "#FBF4E420"), grow=1)
        return Spoken(f"{name}, {figure}" if tried else name, Column(words, Row(bar), gap=2, grow=1))


def _draw_outcome(outcome: PuzzleOutcome | None, canvas: Canvas, rect: FRect) -> None:
    canvas.dot(rect.center, rect.w, _MARKS[outcome][1] if outcome else PAPER)
    if outcome:
        canvas.put(shapes.icon(_MARKS[outcome][0], canvas.px(22), PAPER), rect.center)
