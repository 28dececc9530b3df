"""What can be done with a saved game. Where it can't, a notice says why."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from game.core.errors import BadInput
from game.core.phrases import Phrase, phrase
from game.records.autosaver import InUse
from scenes.engine.context import AppContext
from scenes.history.viewer import Viewer
from scenes.history.words import trouble
from scenes.table.game_table import GameTable


def refusal(path: Path, error: BadInput) -> Phrase:
    return phrase("history.refused", file=path.name, trouble=trouble(error), cause=str(error))


@contextmanager
def telling(context: AppContext, path: Path) -> Iterator[None]:
    try:
        yield
    except InUse:
        context.tell(phrase("history.in_use"))
    except BadInput as error:
        context.tell(refusal(path, error))


def resume(context: AppContext, path: Path) -> None:
    with telling(context, path):
        record, autosaver = context.saves.resume(path)
        if record.result:  # Another window finished it meanwhile.
            autosaver.close()
            context.stack.push(Viewer(context, record))
        else:
            context.stack.replace_all(GameTable(context, record, autosaver=autosaver))
