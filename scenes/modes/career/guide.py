"""The band under a career's table, which shows its goals and how near each one is."""

from functools import partial

from pygame import FRect

from game.core.phrases import Translator
from game.household.careers import PLAYER, Goal, Measures, Table
from game.live.connection import Connection
from game.modes.ordinary import OrdinaryGame
from scenes.engine.canvas import Canvas
from scenes.engine.table_map import TableMap
from scenes.engine.theme import CLEAR, FADED, MARGIN, MARIGOLD, MIST, PAPER, SMALL, WIDTH, WOOD
from scenes.sheets.rewards import star
from scenes.table.guide import Guide
from scenes.table.scene import TableScene
from scenes.ui.context import AppContext
from scenes.ui.layout import Box, Column, Panel, Row, Text

_COUNT = 50
"""A goal's count always has this much room, so that the band keeps its height as the game goes on."""


def career_table(context: AppContext, live: Connection, mode: OrdinaryGame, table_map: TableMap | None) -> TableScene:
    return TableScene(context, live, table_map, partial(CareerGuide, mode))


def _band(context: AppContext, game: str, table: Table, measures: Measures | None) -> Box:
    """Return the table's name and its goals. An assisted game has no measures, and the band says that instead."""
    say = context.say
    name = Text(say(f"career_{game}.{table.name}"), SMALL, MARIGOLD)
    if measures is None:
        goals: list[Box] = [Text(say("career.assisted"), SMALL, MIST)]
    else:
        goals = [_goal(say, goal, measures) for goal in table.goals]
    return Panel(Row(name, *goals, gap=MARGIN * 0.6, align="centre"), CLEAR, padding=(MARGIN / 2, 6))


def _goal(say: Translator, goal: Goal, measures: Measures) -> Box:
    figure = measures.get(goal.measure, 0)
    is_met = goal.is_met(measures)
    count = Text(f"{figure} / {goal.least or goal.most}" if figure and not is_met else "", SMALL, MARIGOLD)
    words = Text(say(goal.words), SMALL, PAPER if is_met else MIST)
    return Row(
        star(24, is_met, empty=FADED), words, None if goal.measure == "win" else Column(count, width=_COUNT), gap=6
    )


class CareerGuide(Guide):
    """Guides an ordinary game, and follows the goals of its table."""

    def __init__(self, mode: OrdinaryGame, scene: TableScene) -> None:
        super().__init__(scene.client, scene.controls)
        assert mode.table
        self._mode = mode
        self._scene = scene
        self._table = mode.table
        self._measures = mode.measures(PLAYER)
        self._revision = self.live.revision
        self._is_assisted = self.live.assisted

    @property
    def met(self) -> set[Goal]:
        """The goals that the moves shown so far have met."""
        return {goal for goal in self._table.goals if goal.is_met(self._measures)}

    def refresh(self) -> None:
        band = _band(self.context, self.live.setup.game, self._table, {})
        self._scene.set_footer(band.height(self.context.canvas, WIDTH))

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
        bounds = canvas.bounds
        top = self.client.renderer.bounds.bottom
        canvas.box(FRect(bounds.left, top, bounds.w, bounds.bottom - top).inflate(4, 4).move(0, 1), WOOD, 0)
        band = _band(self.context, self.live.setup.game, self._table, None if self._is_assisted else self._measures)
        band.place(canvas, FRect(0, top, WIDTH, bounds.bottom - top))
        band.draw(canvas)
