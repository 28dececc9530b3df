"""Keeps the voice going: what is being said, what was said, and what to do when there is no voice."""

from collections import deque
from collections.abc import Sequence

from game.core.letters import printable
from game.core.phrases import phrase
from scenes.engine import voice
from scenes.engine.transcript import as_sentences
from scenes.ui.context import AppContext

LETTERS_A_SECOND = 16
"""A screen reader that doesn't say when it has finished is taken to read this fast, at the game's normal speed."""
_MOST_REPEATED = 6
_SLOWEST = 3
"""Play waits for a voice for at most this many times the expected time, in case it never says that it is done."""
_STARTING = 0.3
"""A voice may take this many seconds to begin, and meanwhile it says that it is not speaking."""
_SIGNS = str.maketrans({"·": ",", "•": None, "−": "-"})


class Speaker:
    """Says lines through the voice, and says whether play should wait for them."""

    def __init__(self, context: AppContext) -> None:
        """Open the voice. If there is none, a notice says so, and nothing is ever said."""
        self._context = context
        self._language = ""
        self._latest: deque[str] = deque(maxlen=_MOST_REPEATED)
        """What has been said since the player last interrupted."""
        self._expected = 0.0
        self._elapsed = 0.0
        self._voice = self._open()

    @property
    def has_voice(self) -> bool:
        return self._voice is not None

    @property
    def is_announcing(self) -> bool:
        """Whether news that play waits for is still being said."""
        return self._expected > 0

    def has_just_said(self, words: str) -> bool:
        return any(_speakable([words]) in said for said in self._latest)

    def say(self, lines: Sequence[str], interrupts: bool, holds_play: bool = False) -> None:
        if not (words := _speakable(lines)):
            return
        if interrupts:
            self._latest.clear()
            self.release()
        self._latest.append(words)
        if holds_play:
            self._expected += len(words) / LETTERS_A_SECOND
        self._send(words, interrupts)

    def repeat(self) -> None:
        self.release()
        if self._latest:
            self._send(" ".join(self._latest), interrupts=True)

    def stop(self) -> None:
        self.release()
        if self._voice:
            self._voice.stop()

    def release(self) -> None:
        """Let play go on, though the voice may still be speaking."""
        self._expected = 0.0
        self._elapsed = 0.0

    def update(self, dt: float) -> None:
        if not self.is_announcing:
            return
        self._elapsed += dt
        is_speaking = self._voice.is_speaking if self._voice else False
        if is_speaking is None:
            is_done = self._elapsed * self._context.speed >= self._expected
        else:
            is_done = self._elapsed >= (_SLOWEST * self._expected if is_speaking else _STARTING)
        if is_done:
            self.release()

    def _send(self, words: str, interrupts: bool) -> None:
        """Hand words to the voice. If it has gone, as when a screen reader is closed, try the next best once."""
        if self._voice is None:
            return
        for is_last_try in (False, True):
            try:
                self._follow_the_language(self._voice)
                self._voice.say(words, interrupts)
                return
            except voice.NoVoice:
                self._context.tell(phrase("speech.lost"))
                self._voice = None if is_last_try else self._open()
                if self._voice is None:
                    return

    def _open(self) -> voice.Voice | None:
        self._language = ""
        try:
            return voice.open_voice()
        except voice.NoVoice:
            self._context.tell(phrase("speech.no_voice"))
            return None

    def _follow_the_language(self, speaking: voice.Voice) -> None:
        if self._language != self._context.say.language:
            self._language = self._context.say.language
            if not speaking.choose_language(self._language):
                self._context.tell(phrase("speech.wrong_language"))


def _speakable(lines: Sequence[str]) -> str:
    return as_sentences(" ".join(printable(line).translate(_SIGNS).split()).replace(" ,", ",") for line in lines)
