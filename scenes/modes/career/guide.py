"""The band under a career's table, which shows its goals and how near each one is."""

from functools import partial

from pygame import FRect

from game.household.careers import PLAYER, Goal
from game.live.connection import Connection
from game.modes.ordinary import OrdinaryGame
from scenes.engine.canvas import Canvas
from scenes.engine.table_map import TableMap
from scenes.engine.theme import FADED, MARGIN, MARIGOLD, MIST, PAPER, SMALL, WIDTH, WOOD
from scenes.sheets.rewards import draw_star
from scenes.table.guide import Guide
from scenes.table.scene import TableScene
from scenes.ui.context import AppContext

BAND = 36
_NAME = 190
_STAR = 30
_COUNT = 60


def career_table(context: AppContext, live: Connection, mode: OrdinaryGame, table_map: TableMap | None) -> TableScene:
    return TableScene(context, live, table_map, partial(CareerGuide, mode), BAND)


class CareerGuide(Guide):
    """Guides an ordinary game, and follows the goals of its table."""

    def __init__(self, mode: OrdinaryGame, scene: TableScene) -> None:
        super().__init__(scene.client, scene.controls)
        assert mode.table
        self._mode = mode
        self._table = mode.table
        self._measures = mode.measures(PLAYER)
        self._revision = self.live.revision
        self._is_assisted = self.live.assisted

    @property
    def met(self) -> set[Goal]:
        """The goals that the moves shown so far have met."""
        return {goal for goal in self._table.goals if goal.is_met(self._measures)}

    def update(self, dt: float) -> bool:
        has_changed = super().update(dt) or self._is_assisted != self.live.assisted
        self._is_assisted = self.live.assisted
        if self._revision == self.live.revision or not self.client.animator.has_caught_up:
            return has_changed
        self._revision = self.live.revision
        before = self.met
        self._measures = self._mode.measures(PLAYER)
        if self.met - before and not self._is_assisted and not self.live.outcome:
            self.context.audio.play("star")
        return True

    def draw_footer(self, canvas: Canvas) -> None:
        say = self.context.say
        bounds = canvas.bounds
        canvas.box(FRect(bounds.left, bounds.bottom - BAND, bounds.w, BAND).inflate(4, 4).move(0, 1), WOOD, 0)
        strip = FRect(MARGIN, bounds.bottom - BAND, WIDTH - 2 * MARGIN, BAND)
        name = say(f"career_{self.live.setup.game}.{self._table.name}")
        canvas.text(name, strip.midleft, SMALL, MARIGOLD, "midleft", _NAME)
        if self._is_assisted:
            canvas.text(say("career.assisted"), strip.center, SMALL, MIST)
            return
        words = [say(goal.words) for goal in self._table.goals]
        # Each goal has room for its words and its count, and what is left over is shared out between them.
        widths = [canvas.width_of(each, SMALL) + _STAR + _COUNT for each in words]
        gap = min(64, (strip.w - _NAME - sum(widths)) / len(widths))
        left = strip.x + _NAME + gap
        for goal, width in zip(self._table.goals, widths, strict=True):
            self._draw_goal(canvas, goal, FRect(left, strip.y, width, BAND))
            left += width + gap

    def _draw_goal(self, canvas: Canvas, goal: Goal, cell: FRect) -> None:
        figure = self._measures[goal.measure]
        is_met = goal in self.met
        draw_star(canvas, (cell.x + 12, cell.centery), 24, is_met, FADED)
        colour = PAPER if is_met else MIST
        canvas.text(self.context.say(goal.words), (cell.x + _STAR, cell.centery), SMALL, colour, "midleft")
        if figure and not is_met:
            count = f"{figure} / {goal.least or goal.most}"
            canvas.text(count, (cell.right - _COUNT + 10, cell.centery), SMALL, MARIGOLD, "midleft")
