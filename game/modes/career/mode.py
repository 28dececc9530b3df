"""How a game at a career's table differs from an ordinary one."""

from game.core.phrases import Phrase, phrase
from game.live.mode import Mode


class CareerMode(Mode):
    """Warns once that a hint gives up the game's stars, and gives the hint when it is asked for again."""

    def __init__(self, is_assisted: bool = False) -> None:
        self._needs_warning = not is_assisted

    def take_hint(self) -> Phrase | None:
        if not self._needs_warning:
            return None
        self._needs_warning = False
        return phrase("career.hint_warning")
