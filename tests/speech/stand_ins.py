"""Voices that take simulated time to speak, and behave as the source of prismatoid 0.18.3 and of the systems says."""

from collections import deque
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import count
from types import SimpleNamespace
from unittest.mock import patch

from scenes.speech.voices import thread
from scenes.speech.voices.prism_voice import PrismVoice
from scenes.speech.voices.speech_dispatcher import SpeechDispatcher


class Refusal(Exception):
    pass


@dataclass
class Line:
    words: str
    given: float
    begun: float | None = None
    is_whole: bool = False


class StandIn:
    """Says one line at a time, and keeps each with what became of it."""

    letters_a_second = 14
    opening_seconds = 0.0
    answer_seconds = 0.0
    delay = 0.0
    """The silence before a line begins."""

    def __init__(self):
        self.now = 0.0
        self.lines = []
        self.queue = deque()
        self.current = None

    def give(self, words):
        self.lines.append(Line(words, self.now))
        self.queue.append(self.lines[-1])

    def end(self, is_whole):
        if self.current:
            self.current.is_whole = is_whole
        self.current = None

    def silence(self):
        self.queue.clear()
        self.end(is_whole=False)

    def advance(self, dt):
        self.now += dt
        if self.current and self.now >= self.current.begun + len(self.current.words) / self.letters_a_second:
            self.end(is_whole=True)
        if not self.current and self.queue and self.now >= self.queue[0].given + self.delay:
            self.current = self.queue.popleft()
            self.current.begun = self.now

    @property
    def is_silent(self):
        return not (self.current or self.queue)


class Backend(StandIn):
    """Has the shape of a backend of prismatoid's. This one has a queue, which stopping empties."""

    tells = True
    volume = 1.0

    def open(self):
        self.features = SimpleNamespace(supports_is_speaking=self.tells, supports_set_voice=False)
        return PrismVoice(None, self, Refusal)

    @property
    def speaking(self):
        return bool(self.current)

    def output(self, words, interrupts):
        if interrupts:
            self.silence()
        self.give(words)

    def stop(self):
        self.silence()


class Jaws(Backend):
    """Never tells when it has finished."""

    name = "JAWS"
    tells = False
    letters_a_second = 10


class OneCore(Backend):
    """Has no queue, takes a moment to make the sound, and says that it is not speaking until the sound begins."""

    name = "OneCore"
    answer_seconds = 0.1
    delay = 0.2
    letters_a_second = 11

    def output(self, words, interrupts):
        super().output(words, True)


class VoiceOver(Backend):
    """Joins lines that come within 15 ms, and otherwise replaces the last. It can't be asked anything, or stopped."""

    name = "VoiceOver"
    tells = False
    delay = 0.015
    letters_a_second = 16

    def output(self, words, interrupts):
        if self.queue and not interrupts:
            self.queue[0].words += f" . {words}"
        else:
            super().output(words, True)

    def stop(self):
        raise Refusal


class AVSpeech(Backend):
    """Starts at half volume."""

    name = "AVSpeech"
    volume = 0.5
    opening_seconds = 1.0


class Dispatcher(StandIn):
    """Is the server's end of the socket. STOP keeps its queue, and a line that is just starting misses a stop."""

    letters_a_second = 9

    def open(self):
        self._replies = deque()
        self._numbers = count(1)
        self._ids = {}
        self._is_taking_words = self._is_starting = False
        return SpeechDispatcher(self)

    def makefile(self, mode):
        return self

    def close(self):
        pass

    def readline(self):
        return f"{self._replies.popleft()}\r\n".encode()

    def sendall(self, data):
        command = data.decode().removesuffix("\r\n")
        if self._is_taking_words:
            self._is_taking_words = False
            self.give(command.removesuffix("\r\n."))
            self._ids[id(self.lines[-1])] = number = next(self._numbers)
            self._replies += [f"225-{number}", "225 OK MESSAGE QUEUED"]
            return
        self._is_taking_words = command == "SPEAK"
        self._replies.append("230 OK RECEIVING DATA" if self._is_taking_words else "200 OK")
        while command == "CANCEL SELF" and self.queue:
            self._report(self.queue.pop(), 703)
        if command in ("STOP SELF", "CANCEL SELF") and not self._is_starting:
            self.end(is_whole=False)
        self._is_starting = False

    def advance(self, dt):
        before = self.current
        super().advance(dt)
        self._is_starting = self.current is not before

    def end(self, is_whole):
        if self.current:
            self._report(self.current, 702 if is_whole else 703)
        super().end(is_whole)

    def _report(self, line, code):
        self._replies += [f"{code}-{self._ids[id(line)]}", f"{code}-1", f"{code} ENDED"]


STAND_INS = (Dispatcher, OneCore, VoiceOver, AVSpeech, Jaws)


class _SimulatedThread(thread.VoiceThread):
    """Runs each call once the time that the stand-in would block for has passed."""

    def __init__(self, stand_in):
        super().__init__()
        self._stand_in = stand_in
        self._due = deque()

    def _start(self, job):
        seconds = self._stand_in.answer_seconds if self._voice else self._stand_in.opening_seconds
        self._due.append((self._stand_in.now + seconds, job))

    def run(self):
        while self._due and self._due[0][0] <= self._stand_in.now:
            self._due.popleft()[1]()


@contextmanager
def speaking_through(stand_in, driver):
    """Have speech go to a stand-in, whose time passes with the driver's frames."""
    calls = _SimulatedThread(stand_in)

    def advance():
        calls.run()
        stand_in.advance(driver.dt)

    with (
        patch.multiple(thread, open_voice=stand_in.open, voice_thread=lambda: calls),
        patch.object(driver, "after_frame", advance),
    ):
        yield stand_in
