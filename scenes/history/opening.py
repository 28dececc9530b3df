"""What can be done with a saved game. Where it can't, a notice says why."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from game.errors import BadInput
from game.phrases import Phrase, phrase
from game.saves.keeper import InUse
from scenes.history.viewer import Viewer
from scenes.history.words import trouble
from scenes.room import Room
from scenes.table.game_table import GameTable


def refusal(path: Path, error: BadInput) -> Phrase:
    return phrase("history.refused", file=path.name, trouble=trouble(error), cause=str(error))


@contextmanager
def telling(room: Room, path: Path) -> Iterator[None]:
    try:
        yield
    except InUse:
        room.tell(phrase("history.in_use"))
    except BadInput as error:
        room.tell(refusal(path, error))


def resume(room: Room, path: Path) -> None:
    with telling(room, path):
        record, keeper = room.shelf.resume(path)
        if record.result:  # Another window finished it meanwhile.
            keeper.close()
            room.stack.push(Viewer(room, record))
        else:
            room.stack.replace_all(GameTable(room, record, keeper=keeper))
