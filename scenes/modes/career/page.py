"""A game's career: its tables, the goals of the chosen one, and the next rewards."""

from functools import partial

from pygame import FRect

from game.household.careers import PLAYER, Table, career
from game.household.results import GameProgress
from game.modes.career.tables import next_table, why_locked
from game.records.narration import house_rules
from game.records.setup import GameSetup
from scenes.engine import shapes
from scenes.engine.canvas import Canvas
from scenes.engine.inputs import Command, Input
from scenes.engine.theme import (
    BODY,
    CLEAR,
    COBALT,
    FADED,
    FIGURE,
    GAP,
    HEADING,
    INK,
    LABEL,
    LEAF,
    MARGIN,
    NOTE,
    PAPER,
    PARCHMENT,
    RADIUS,
    ROSA,
    SAND,
    SMALL,
    SUBHEADING,
    TERRACOTTA,
    TINY,
)
from scenes.modes.career.honours import HonoursPage, draw_backlog, draw_next_reward
from scenes.modes.career.rating import RatingPage
from scenes.sheets.rewards import draw_star, draw_stars
from scenes.ui.avatars import Avatar, draw_portrait, profile_avatar
from scenes.ui.context import AppContext
from scenes.ui.old_page import Page, centred
from scenes.ui.old_widgets import Button, Widget

_ROWS = 3
_TILE = (180, 142)
_LEVEL_COLOURS = {"easy": LEAF, "medium": COBALT, "hard": TERRACOTTA, "expert": ROSA}


class CareerPage(Page):
    """Shows the tables in columns of rising level. Choosing one shows its goals, and choosing it again plays it."""

    def __init__(self, context: AppContext, game: str) -> None:
        self._game = game
        self._tables = career(game).tables
        self._chosen: Table | None = None
        super().__init__(context, centred(1216, 676))
        self.refresh()

    @property
    def progress(self) -> GameProgress:
        return self.context.household.results.of(self.context.profile.id).games[self._game]

    @property
    def table(self) -> Table:
        """The table whose goals show: the one that was chosen, or else the next to play."""
        return self._chosen or next_table(self.progress) or self._tables[-1]

    @property
    def _panel(self) -> FRect:
        return FRect(
            self.sheet.right - MARGIN - 376, self.sheet.y + 92, 376, self._tile(_ROWS - 1).bottom - self.sheet.y - 92
        )

    def _tile(self, index: int) -> FRect:
        column, row = divmod(index, _ROWS)
        corner = self.sheet.x + MARGIN + column * (_TILE[0] + GAP), self.sheet.y + 124 + row * (_TILE[1] + GAP)
        return FRect(corner, _TILE)

    def build(self) -> list[Widget]:
        context = self.context
        widgets: list[Widget] = [
            Button(self._tile(index), "", partial(self._choose, table)) for index, table in enumerate(self._tables)
        ]
        if not why_locked(self.progress, self.table):
            box = FRect(self._panel.x + 20, self._panel.bottom - 62, self._panel.w - 40, 46)
            widgets.append(Button(box, self.say("button.play"), self._play, "main"))
        return widgets + self.footer(
            ("button.honours", partial(context.open, HonoursPage), "paper"),
            ("button.rating", partial(context.open, RatingPage, self._game), "paper"),
            ("button.back", self.back, "paper"),
        )

    def refresh(self) -> None:
        super().refresh()
        if self._chosen is None and self._focus < len(self._tables):
            self._focus = self._tables.index(self.table)

    def handle(self, action: Input) -> None:
        before = self._focus
        super().handle(action)
        if isinstance(action, Command) and before != self._focus < len(self._tables):
            self._show(self._tables[self._focus])

    def update(self, dt: float) -> bool:
        return bool(self.context.household.backlog)

    def _show(self, table: Table) -> None:
        self._chosen = table
        self.refresh()

    def _choose(self, table: Table) -> None:
        if table == self.table and not why_locked(self.progress, table):
            self._play()
        else:
            self._show(table)

    def _setup(self, table: Table) -> GameSetup:
        return table.setup(self._game, self.context.household.seat())

    def _play(self) -> None:
        self.context.navigation.play(self.context.household.at_usual_pace(self._setup(self.table)), is_new_deal=True)

    def draw_contents(self, canvas: Canvas) -> None:
        say = self.say
        sheet = self.sheet
        title = say("career.title", game=say(f"{self._game}.name"))
        canvas.text(title, (sheet.x + MARGIN + 4, sheet.y + 50), HEADING, INK, "midleft")
        self._draw_player(canvas)
        for index in range(0, len(self._tables), _ROWS):
            level = self._tables[index].bots[0][1]
            band = self._tile(index).move_to(y=sheet.y + 92, h=24)
            canvas.box(band, _LEVEL_COLOURS[level], 12)
            with canvas.spoken_as(""):
                canvas.text(say(f"level.{level}"), band.center, SMALL, PAPER)
        self._draw_panel(canvas)
        box = FRect(sheet.x + MARGIN, sheet.bottom - 76, 264, 52)
        for i, reward in enumerate(self.context.household.results.next_rewards()):
            draw_next_reward(canvas, self.context, reward, box.move(i * (box.w + GAP), 0))
        draw_backlog(canvas, self.context, sheet)

    def draw(self, canvas: Canvas) -> None:
        super().draw(canvas)
        for index, table in enumerate(self._tables):
            self._draw_tile(canvas, self._tile(index), table, index + 1)

    def _draw_player(self, canvas: Canvas) -> None:
        panel = self._panel
        y = self.sheet.y + 52
        avatar = profile_avatar(self.context.profile, self.say)
        total = sum(len(table.goals) for table in self._tables)
        width = canvas.text(f"{self.progress.star_count} / {total}", (panel.right - 4, y), FIGURE, INK, "midright")
        draw_star(canvas, (panel.right - width - 28, y), 34)
        draw_portrait(canvas, avatar, (panel.x + 24, y), 44)
        canvas.text(avatar.name, (panel.x + 56, y), LABEL, INK, "midleft", panel.w - width - 116)

    def _rivals(self, setup: GameSetup) -> list[Avatar]:
        avatars = self.context.avatars_at(setup)
        return [avatars[seat] for side in setup.sides if PLAYER not in side for seat in side]

    def _draw_tile(self, canvas: Canvas, tile: FRect, table: Table, number: int) -> None:
        lock = why_locked(self.progress, table)
        rivals = self._rivals(self._setup(table))
        side = 82 - 10 * len(rivals)
        for i, avatar in reversed(list(enumerate(rivals))):
            draw_portrait(canvas, avatar, (tile.centerx + (i - (len(rivals) - 1) / 2) * side * 0.66, tile.y + 46), side)
        if lock:
            canvas.box(tile.inflate(-8, -8), PARCHMENT + "B0")
            canvas.put(shapes.icon("lock", canvas.px(22), FADED), (tile.right - 20, tile.y + 20))
        canvas.text(str(number), (tile.x + 18, tile.y + 20), SUBHEADING, FADED if lock else TERRACOTTA)
        name = self.say(f"career_{self._game}.{table.name}")
        canvas.text(name, (tile.centerx, tile.y + 96), LABEL, FADED if lock else INK, widest=tile.w - 2 * GAP)
        if lock:
            canvas.text(self.say(lock), (tile.centerx, tile.y + 122), TINY, FADED, widest=tile.w - GAP)
        else:
            stars = self.progress.stars_at(table)
            at = (tile.centerx, tile.y + 121)
            with canvas.spoken_as(self.say("menu.stars", count=len(stars), total=len(table.goals)), at):
                draw_stars(canvas, at, 26, stars)
        if table == self.table:
            canvas.box(tile, CLEAR, RADIUS, TERRACOTTA, 3)

    def _draw_panel(self, canvas: Canvas) -> None:
        say = self.say
        table = self.table
        setup = self._setup(table)
        canvas.box(self._panel, PARCHMENT, 14, SAND, 1)
        inner = self._panel.inflate(-40, -24)
        name = say(f"career_{self._game}.{table.name}")
        canvas.text(name, (inner.x, inner.y + 18), SUBHEADING, INK, "midleft", inner.w)
        rules = " · ".join(map(say, house_rules(setup))) or say("career.usual_rules")
        canvas.paragraph(rules, (inner.x, inner.y + 34), inner.w, NOTE, FADED)
        self._draw_bots(canvas, setup, FRect(inner.x, inner.y + 84, inner.w, 168))
        for star, goal in enumerate(table.goals):
            y = inner.y + 280 + 36 * star
            is_earned = star in self.progress.stars_at(table)
            with canvas.spoken_as(say("speech.earned" if is_earned else "speech.goal"), (inner.x, y)):
                draw_star(canvas, (inner.x + 15, y), 30, is_earned)
            canvas.text(say(goal.words), (inner.x + 40, y), BODY, INK, "midleft", inner.w - 40)
        note = (inner.centerx, inner.y + 386)
        if lock := why_locked(self.progress, table):
            width = canvas.text(say(lock), (inner.centerx + 14, inner.bottom - 28), LABEL, TERRACOTTA)
            canvas.put(
                shapes.icon("lock", canvas.px(24), TERRACOTTA), (inner.centerx - width / 2 - 4, inner.bottom - 29)
            )
        else:
            canvas.text(say("career.no_hints"), note, TINY, FADED, widest=inner.w)

    def _draw_bots(self, canvas: Canvas, setup: GameSetup, box: FRect) -> None:
        """Draw each bot with its level and its habit. A lone rival is drawn large."""
        avatars = self.context.avatars_at(setup)
        pitch = box.h / (len(avatars) - 1)
        side = min(120, pitch - 8)
        for seat in range(1, len(avatars)):
            y = box.y + pitch * (seat - 0.5)
            draw_portrait(canvas, avatars[seat], (box.x + side / 2, y), side)
            left = box.x + side + GAP
            habit = self.say(f"family.{setup.seats[seat].character}_{self._game}")
            lines = canvas.wrap(habit, NOTE, box.right - left) if pitch > 60 else (habit,)
            top = y - 10.5 * len(lines)
            width = canvas.text(avatars[seat].name, (left, top), LABEL, INK, "midleft")
            level = self.say(f"level.{setup.seats[seat].player}")
            is_partner = any(seat in side and PLAYER in side for side in setup.sides)
            role = self.say("career.partner", level=level) if is_partner else level
            canvas.text(role, (left + width + 8, top + 1), SMALL, LEAF if is_partner else FADED, "midleft")
            for i, line in enumerate(lines, 1):
                canvas.text(line, (left, top + 21 * i), NOTE, FADED, "midleft", box.right - left)
