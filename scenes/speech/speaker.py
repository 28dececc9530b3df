"""Turns lines into something that a voice can say, and remembers the latest."""

from collections import deque
from collections.abc import Sequence

from game.core.letters import printable
from scenes.engine.transcript import as_sentences
from scenes.speech.speech_queue import SpeechQueue, Utterance

_MOST_REPEATED = 6
_SIGNS = str.maketrans({"·": ",", "•": None, "−": "-"})


class Speaker:
    """Puts lines in the queue, and can say them again."""

    def __init__(self, queue: SpeechQueue) -> None:
        self._queue = queue
        self._latest: deque[str] = deque(maxlen=_MOST_REPEATED)
        """What has been said since the player last interrupted."""

    def has_just_said(self, words: str) -> bool:
        return any(_speakable([words]) in said for said in self._latest)

    def say(self, lines: Sequence[str], interrupts: bool, holds_play: bool = False) -> None:
        if not (words := _speakable(lines)):
            return
        if interrupts:
            self._latest.clear()
        self._latest.append(words)
        self._queue.add(Utterance(words, holds_play), interrupts)

    def repeat(self) -> None:
        if self._latest:
            self._queue.add(Utterance(" ".join(self._latest), holds_play=False), interrupts=True)


def _speakable(lines: Sequence[str]) -> str:
    return as_sentences(" ".join(printable(line).translate(_SIGNS).split()).replace(" ,", ",") for line in lines)
