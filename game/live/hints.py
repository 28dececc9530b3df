"""Hints: what Expert would do in a person's place, from that person's view alone."""

import logging
from random import Random
from typing import NamedTuple

from game.bots.pool import STAND_IN
from game.bots.worker_client import MoveTask, WorkerClient, WorkerFailed
from game.core.phrases import Phrase, phrase
from game.core.rules import Advice, AnyGame, Gestures, Move, View
from game.registry import advise

THINKING_TIME = 0.6

_log = logging.getLogger(__name__)


class Hint(NamedTuple):
    """A hint for one position."""

    view: View
    moves: tuple[Move, ...] = ()
    """The move, and the rest of any chain that it begins. There is none while the worker thinks."""
    reason: Phrase | None = None
    is_expert: bool = True
    """If the worker fails, the hint is Medium's."""

    def words(self, gestures: Gestures) -> Phrase:
        """Return the hint as it is told to the player."""
        if not self.moves:
            return phrase("hint.thinking")
        route = gestures.route(self.view, self.moves[0])
        words = phrase(f"hint.{gestures.verb(route)}", **({"card": route.card} if route else {}))
        if len(self.moves) > 1:
            words = phrase("hint.chain")
        if self.reason:
            words = phrase("hint.because", move=words, reason=self.reason)
        return words if self.is_expert else phrase("hint.stand_in", hint=words)


class Hints:
    """Has a worker of its own, so that a hint that is no longer wanted never holds a bot up."""

    def __init__(self, game: AnyGame) -> None:
        self._game = game
        self._worker = WorkerClient.built_in(game, ["expert"])
        self.current: Hint | None = None

    def ask(self, view: View) -> None:
        """Begin to work out a hint, unless there is one already."""
        if self.current is None:
            self.current = Hint(view)
            self.update(is_new=True)

    def update(self, is_new: bool = False) -> None:
        """Collect the worker's answer if it has come. If the worker fails, Medium answers."""
        if self.current is None or self.current.moves:
            return
        view = self.current.view
        is_expert = True
        try:
            if is_new:
                self._worker.ask(view, THINKING_TIME, MoveTask("expert", 0, THINKING_TIME))
            advice = self._worker.reply(Advice)
        except WorkerFailed as error:
            _log.warning("%s", error)
            is_expert = False
            advice = advise(self._game, STAND_IN, view, Random(0))
        if advice:
            self.current = Hint(view, (advice.move, *advice.then), advice.reason, is_expert)

    def follow(self, move: Move, view: View) -> None:
        """Keep the rest of a chain if this move, which led to that view, followed it. Otherwise drop the hint."""
        hint, self.current = self.current, None
        if hint and len(hint.moves) > 1 and hint.moves[0] == move and hint.moves[1] in view.legal:
            # The reason was true of the position that it was given in, so it goes no further.
            self.current = Hint(view, hint.moves[1:], None, hint.is_expert)

    def close(self) -> None:
        self._worker.close()
