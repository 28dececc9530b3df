"""Sets the table for each mode. A mode's scenes are imported when it is first played, to keep the launch quick."""

from typing import TYPE_CHECKING

from game.live.connection import Connection
from game.live.mode import Mode
from game.modes.arcade.mode import ArcadeMode
from game.modes.daily.mode import DailyMode
from game.modes.lessons.mode import LessonMode
from game.modes.ordinary import OrdinaryGame
from game.modes.puzzles.mode import PuzzleMode
from game.modes.review.retry import RetryMode
from scenes.engine.table_map import TableMap
from scenes.table.scene import TableScene
from scenes.ui.context import AppContext

if TYPE_CHECKING:
    from scenes.modes.scramble.table import RaceScene


def make_table(
    context: AppContext, live: Connection, mode: Mode, table_map: TableMap | None
) -> "TableScene | RaceScene":
    """Return a table with the mode's own guide. Raises `BadInput` if the mode asks for something that it lacks."""
    match mode:
        case _ if live.race:
            from scenes.modes.scramble.table import RaceScene

            return RaceScene(context, live, table_map)
        case OrdinaryGame() if mode.table:
            from scenes.modes.career.guide import career_table

            return career_table(context, live, mode, table_map)
        case OrdinaryGame() if live.setup.clock == "sudden":
            from scenes.table.sudden import SuddenGuide

            return TableScene(context, live, table_map, SuddenGuide)
        case ArcadeMode():
            from scenes.modes.arcade.guide import arcade_table

            return arcade_table(context, live)
        case DailyMode():
            from scenes.modes.daily.guide import daily_table

            return daily_table(context, live, mode)
        case LessonMode():
            from scenes.modes.lessons.guide import lesson_table

            return lesson_table(context, live, mode)
        case PuzzleMode():
            from scenes.modes.puzzles.guide import table_for_a_puzzle

            return table_for_a_puzzle(context, live, mode)
        case RetryMode():
            from scenes.modes.review.retry import retry_table

            return retry_table(context, live, mode)
    return TableScene(context, live, table_map)
