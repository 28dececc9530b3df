"""Asking Expert what it would do in a person's place, from that person's view alone."""

from random import Random

from game.bots.protocol import Answer, BotFailed, BotProgram
from game.core.phrases import Translator
from game.core.rules import AnyGame, View
from game.registry import advise

THINKING_TIME = 0.6


class Hints:
    """Has a worker of its own, so a hint that is no longer wanted never holds a bot up."""

    def __init__(self, game: AnyGame) -> None:
        self._game = game
        self._worker: BotProgram | None = None
        self._asked: View | None = None

    def poll(self, view: View, say: Translator) -> Answer | None:
        """Call again with the same view until the hint comes. Never blocks, and never fails."""
        try:
            self._worker = self._worker or BotProgram.worker(self._game, ["expert"])
            if self._asked is None:
                translator = {"language": say.language, "pack": say.pack, "names": list(say.names)}
                self._worker.ask(self._game, view, THINKING_TIME, level="expert", rng=0, translator=translator)
                self._asked = view
            if (answer := self._worker.answer()) is None:
                return None
            asked, self._asked = self._asked, None
            return answer if asked == view else None
        except BotFailed:
            self.close()
            move, reason, then = advise(self._game, "medium", view, Random(0))
            return Answer(move, say(reason), then)

    def close(self) -> None:
        if self._worker:
            self._worker.close()
        self._worker = self._asked = None
