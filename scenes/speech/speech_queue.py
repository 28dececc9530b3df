"""Keeps the lines that wait to be said. A voice gets words only when it is silent, or is to be interrupted.

The voices' own queues can't be trusted: some have none, and some keep theirs when they are told to stop.
"""

import re
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future, wait
from typing import Any, NamedTuple

from game.core.phrases import phrase
from scenes.speech.voices import thread
from scenes.speech.voices.voice import NotInstalled, NoVoice, Voice
from scenes.ui.context import AppContext

LETTERS_A_SECOND = 16
"""A screen reader that doesn't say when it has finished is taken to read this fast."""
SENTENCE_PAUSE = 0.2
PATIENCE = 3.0
"""Play waits this many seconds for a voice to open or to answer, and then goes on without it."""
LONGEST_OPENING = 150.0
"""On a Mac, the first opening asks for a permission, and waits up to 120 seconds for the answer."""
LONGEST_CALL = 15.0
_SLOWEST = 3
"""A line counts as said after this many times the expected time, in case the voice never says that it is done."""
_ASKING_INTERVAL = 0.05
_QUITTING_SECONDS = 0.25
_MOST_WAITING = 30
_KEPT_AFTER_A_STALL = 3


class Utterance(NamedTuple):
    """Holds words to be said in one go, and whether play waits for them."""

    words: str
    holds_play: bool

    @property
    def seconds(self) -> float:
        """How long it is expected to take."""
        return len(self.words) / LETTERS_A_SECOND + SENTENCE_PAUSE * len(re.findall(r"[.!?:…](?: |$)", self.words))


class _Call(NamedTuple):
    """Holds a call that the voice has yet to answer, what to do with the answer, and how long to wait for it."""

    answer: Future[Any]
    then: Callable[[Any], None]
    longest: float


class SpeechQueue:
    """Feeds the voice one call at a time, and never waits for it. If the voice fails, a notice says so."""

    def __init__(self, context: AppContext) -> None:
        self._context = context
        self._thread = thread.voice_thread()
        self._waiting: deque[Utterance] = deque(maxlen=_MOST_WAITING)
        self._is_interrupted = False
        """Whether the voice has yet to be cut off."""
        self._current: Utterance | None = None
        self._seconds_spoken = 0.0
        self._next_asking = 0.0
        self._call: _Call | None = None
        self._seconds_called = 0.0
        self._language = ""
        self._is_last_try = False
        self.has_voice = True
        """This is true while the voice is opening, too."""
        self._open()

    @property
    def holds_play(self) -> bool:
        """Whether words that play waits for are still to be heard."""
        is_stalled = self._call is not None and self._seconds_called > PATIENCE
        return not is_stalled and any(each and each.holds_play for each in (self._current, *self._waiting))

    def add(self, utterance: Utterance, interrupts: bool) -> None:
        if interrupts:
            self._forget()
        if self.has_voice:
            self._waiting.append(utterance)
        self._advance()

    def stop(self) -> None:
        self._forget()
        self._advance()

    def release(self) -> None:
        """Let play go on, though the words are still to be said."""
        self._current = self._current and self._current._replace(holds_play=False)
        self._waiting = deque((each._replace(holds_play=False) for each in self._waiting), _MOST_WAITING)

    def update(self, dt: float) -> None:
        if self._call:
            self._wait_for(self._call, dt)
        self._seconds_spoken += dt
        self._advance()

    def close(self, last_words: str) -> None:
        """Cut the voice off, with some last words or none. With none the game is quitting, so wait a moment for it."""
        if self._call:
            self._call.answer.cancel()
        if self.has_voice and last_words:
            self._thread.ask(lambda voice: voice.say(last_words, interrupts=True))
        elif self.has_voice:
            wait([self._thread.ask(lambda voice: voice.stop())], _QUITTING_SECONDS)

    def _forget(self) -> None:
        self._waiting.clear()
        self._current = None
        self._is_interrupted = True

    def _wait_for(self, call: _Call, dt: float) -> None:
        before = self._seconds_called
        self._seconds_called += dt
        if call.answer.done():
            return
        if self._seconds_called > call.longest:
            call.answer.cancel()
            self._call = None
            self._fail(NoVoice(), was_opening=call.then == self._opened)
        elif self._seconds_called > PATIENCE:
            if before <= PATIENCE:
                self._context.tell(phrase("speech.slow"))
            while len(self._waiting) > _KEPT_AFTER_A_STALL:  # Play has gone on, and the rest is old news.
                self._waiting.popleft()

    def _advance(self) -> None:
        """Take each answer that has come, and make the next call, until there is something to wait for."""
        while self.has_voice:
            if self._call is None:
                self._call_next()
            if self._call is None or not self._call.answer.done():
                return
            call, self._call = self._call, None
            try:
                call.then(call.answer.result())
            except NoVoice as error:
                self._fail(error, was_opening=call.then == self._opened)

    def _call_next(self) -> None:
        language = self._context.say.language
        if self._waiting and not self._current and language != self._language:
            self._language = language
            self._ask(lambda voice: voice.choose_language(language), self._chosen)
        elif self._waiting and not self._current:
            self._say_what_waits()
        elif self._is_interrupted:
            self._is_interrupted = False
            self._ask(lambda voice: voice.stop(), lambda _: None)
        elif (current := self._current) and self._seconds_spoken >= self._next_asking:
            self._next_asking = self._seconds_spoken + _ASKING_INTERVAL
            seconds, speed = self._seconds_spoken, self._context.speed
            self._ask(lambda voice: _has_said(voice, current, seconds, speed), self._asked)

    def _say_what_waits(self) -> None:
        words = " ".join(each.words for each in self._waiting)
        self._current = Utterance(words, any(each.holds_play for each in self._waiting))
        self._waiting.clear()
        interrupts, self._is_interrupted = self._is_interrupted, False
        self._ask(lambda voice: voice.say(words, interrupts), self._begun)

    def _ask(self, call: Callable[[Voice], Any], then: Callable[[Any], None]) -> None:
        self._call = _Call(self._thread.ask(call), then, LONGEST_CALL)
        self._seconds_called = 0.0

    def _open(self) -> None:
        self._call = _Call(self._thread.open(), self._opened, LONGEST_OPENING)
        self._seconds_called = 0.0

    def _opened(self, _: None) -> None:
        self._language = ""

    def _chosen(self, has_language: bool) -> None:
        if not has_language:
            self._context.tell(phrase("speech.wrong_language"))

    def _begun(self, _: None) -> None:
        self._seconds_spoken = self._next_asking = 0.0

    def _asked(self, has_said: bool) -> None:
        if has_said:
            self._current = None
            self._is_last_try = False

    def _fail(self, error: NoVoice, was_opening: bool) -> None:
        """Try the next best voice once, as when a screen reader has been closed, and otherwise do without."""
        if self._current:
            self._waiting.appendleft(self._current)
            self._current = None
        if was_opening or self._is_last_try:
            self.has_voice = False
            self._waiting.clear()
            self._context.tell(phrase("speech.missing" if isinstance(error, NotInstalled) else "speech.no_voice"))
        else:
            self._is_last_try = True
            self._context.tell(phrase("speech.lost"))
            self._open()


def _has_said(voice: Voice, utterance: Utterance, seconds: float, speed: float) -> bool:
    """Say whether a voice has finished words that it began so many seconds ago."""
    is_speaking = voice.is_speaking()
    if is_speaking is None:
        # A faster game sends the next words sooner only where they can't cut these off.
        return seconds * (speed if voice.has_queue else min(speed, 1)) >= utterance.seconds
    return seconds >= (_SLOWEST * utterance.seconds if is_speaking else voice.starting_seconds)
