"""The evening so far: its tally with every placing, head-to-head records, and the next game."""

from collections.abc import Sequence
from functools import partial

from pygame import FRect

from game.household.evenings import EveningGame
from game.live.connection import Connection
from game.modes.evening.tally import TallyRow, head_to_head, standings
from game.modes.ordinary import OrdinaryGame, next_games
from scenes.cards.poses import columns
from scenes.engine.canvas import Canvas
from scenes.engine.theme import (
    COBALT,
    FADED,
    FIGURE,
    GAP,
    INK,
    LABEL,
    LEAF,
    MARGIN,
    MARIGOLD,
    NOTE,
    PARCHMENT,
    SAND,
    SMALL,
    SUBHEADING,
    TERRACOTTA,
    TINY,
)
from scenes.sheets.company import who_plays
from scenes.ui.avatars import draw_portrait
from scenes.ui.context import AppContext
from scenes.ui.old_page import Page, centred
from scenes.ui.old_widgets import Button, CardButton, Widget

_MOST_ROWS = 10
_MOST_PLACINGS = 8
_TALLY_WIDTH = 600
_ROWS_TOP = 168
_ROWS_HEIGHT = 304


class TallyPage(Page):
    """Shows the open evening, which has at least one game, and offers the next."""

    is_grid = True

    def __init__(self, context: AppContext, last: Connection | None = None) -> None:
        """Offer what can follow the `last` game, if this page is opened from its results."""
        self._last = last
        self._company = context.settings.company
        self._evening = context.household.evenings.current
        self._rows = standings(self._evening)[:_MOST_ROWS]
        self._pitch = min(76, _ROWS_HEIGHT / len(self._rows))
        self._is_all_time = False
        self._records = head_to_head(self._evening.games)
        super().__init__(context, centred(1180, 684))

    def build(self) -> list[Widget]:
        sheet = self.sheet
        navigation = self.context.navigation
        last = self._last
        ways = next_games(self.context.household, last.setup if last else None) if not last or last.outcome else []
        offers = [
            (self.say(label), partial(navigation.open, mode), who_plays(self.context, mode.seating))
            for _, label, mode in ways
            if isinstance(mode, OrdinaryGame) and mode.seating
        ]
        band = FRect(sheet.x + MARGIN - GAP / 2, sheet.y + 512, sheet.w - 2 * MARGIN + GAP, 80)
        cards: list[Widget] = [
            CardButton(cell.inflate(-GAP, 0), label, take, "main", about=about)
            for (label, take, about), cell in zip(
                offers, columns(band, len(offers), 420) if offers else (), strict=True
            )
        ]
        footer = self.footer(
            ("evening.who", partial(navigation.set_up_together, self._evening.games[-1].game), "paper"),
            ("evening.end", navigation.end_evening, "paper"),
            ("button.back", self.back, "paper"),
            centre=True,
        )
        label = self.say("evening.all_time" if self._is_all_time else "evening.tonight")
        span = Button(FRect(sheet.right - MARGIN - 170, sheet.y + 92, 170, 34), label, self._switch_span, style=SMALL)
        return [*cards, *footer, span]

    def resume(self) -> None:
        if self._company != self.context.settings.company:  # The last game's people are no longer those here.
            self._last = None
        self.refresh()

    def _switch_span(self) -> None:
        self._is_all_time = not self._is_all_time
        earlier = self.context.household.evenings.earlier() if self._is_all_time else []
        self._records = head_to_head(game for evening in (*earlier, self._evening) for game in evening.games)
        self.refresh()

    def _row(self, number: int, left: float, width: float) -> FRect:
        return FRect(left, self.sheet.y + _ROWS_TOP + number * self._pitch, width, self._pitch - 4)

    def draw_contents(self, canvas: Canvas) -> None:
        sheet = self.sheet
        games = self._evening.games
        self.draw_title(canvas, self.say("evening.title"))
        left = sheet.x + MARGIN
        width = canvas.text(self.say("evening.tally"), (left, sheet.y + 109), SUBHEADING, TERRACOTTA, "midleft")
        canvas.text(
            self.say("evening.after", count=len(games)), (left + width + GAP, sheet.y + 111), NOTE, FADED, "midleft"
        )
        shown = games[-_MOST_PLACINGS:]
        at = (self._placing_x(len(shown) - 1, len(shown)) + 14, sheet.y + _ROWS_TOP - 16)
        with canvas.spoken_as(""):
            canvas.text(self.say("evening.placings"), at, TINY, FADED, "midright")
            canvas.text(self.say("evening.points"), (left + _TALLY_WIDTH - 36, at[1]), TINY, FADED)
        for number, standing in enumerate(self._rows):
            row = self._row(number, left, _TALLY_WIDTH)
            points = self.say("phone_seat.points", count=standing.points)
            with canvas.spoken_as(f"{standing.place}, {self._name(standing.profile)}, {points}", row.center):
                self._draw_standing(canvas, standing, shown, row)
        foot = self._row(len(self._rows), left, 0).y + 12
        canvas.text(self.say("evening.scoring"), (left, foot), NOTE, FADED, "midleft", _TALLY_WIDTH)
        self._draw_head_to_head(canvas, left + _TALLY_WIDTH + 28, foot)

    def _name(self, profile: str) -> str:
        return self.context.avatar_of(profile).name

    def _placing_x(self, number: int, count: int) -> float:
        return self.sheet.x + MARGIN + _TALLY_WIDTH - 96 - 32 * (count - 1 - number)

    def _draw_standing(self, canvas: Canvas, standing: TallyRow, games: Sequence[EveningGame], row: FRect) -> None:
        avatar = self.context.avatar_of(standing.profile)
        is_leading = standing.place == 1 and standing.points > 0
        canvas.box(row, "#FFFDF6" if is_leading else PARCHMENT, 10, MARIGOLD, 2 if is_leading else 0)
        canvas.text(str(standing.place), (row.x + 22, row.centery), SUBHEADING, INK if is_leading else FADED)
        side = min(56, row.h - 4)
        draw_portrait(canvas, avatar, (row.x + 44 + side / 2, row.centery), side)
        left = row.x + 54 + side
        canvas.text(avatar.name, (left, row.centery), LABEL, INK, "midleft", self._placing_x(0, len(games)) - 22 - left)
        for i, game in enumerate(games):
            at = (self._placing_x(i, len(games)), row.centery)
            if played := game.performance(standing.profile):
                is_draw = played.place == 1 and not played.points and not played.is_helped
                canvas.dot(at, min(27, row.h - 2), MARIGOLD if played.points else SAND)
                canvas.text("=" if is_draw else str(played.place), at, SMALL, INK)
            else:
                canvas.text("·", at, SMALL, FADED)
        canvas.text(str(standing.points), (row.right - 36, row.centery), FIGURE, COBALT)

    def _draw_head_to_head(self, canvas: Canvas, left: float, foot: float) -> None:
        sheet = self.sheet
        width = sheet.right - MARGIN - left
        canvas.text(self.say("evening.head_to_head"), (left, sheet.y + 109), SUBHEADING, TERRACOTTA, "midleft")
        people = [standing.profile for standing in self._rows]
        for number, one in enumerate(people):
            row = self._row(number, left, width)
            canvas.box(row, PARCHMENT, 10)
            for other, cell in zip(people, columns(row, len(people), width), strict=True):
                ahead = self._records[one, other]
                behind = self._records[other, one]
                if one == other:
                    draw_portrait(canvas, self.context.avatar_of(one), (cell.centerx, sheet.y + _ROWS_TOP - 20), 32)
                elif ahead or behind:
                    colour = INK if ahead == behind else LEAF if ahead > behind else TERRACOTTA
                    names = {"one": self._name(one), "other": self._name(other)}
                    with canvas.spoken_as(self.say("speech.versus", ahead=ahead, behind=behind, **names), cell.center):
                        canvas.text(f"{ahead}–{behind}", cell.center, LABEL, colour, widest=cell.w - 4)
                else:
                    canvas.text("·", cell.center, LABEL, FADED)
        canvas.text(self.say("evening.head_to_head_about"), (left, foot), NOTE, FADED, "midleft", width)
