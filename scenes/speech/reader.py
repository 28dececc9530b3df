"""Reads out whichever scene is on top: its words as they come, its focus as it moves, and whatever a key asks for."""

from weakref import WeakSet

from game.core.phrases import Phrase
from scenes.engine.inputs import DIRECTIONS, HAND_MOVES, Command, Input, Pointed
from scenes.engine.stack import Scene
from scenes.modes.scramble.table import RaceScene
from scenes.sheets.accessibility import SpeechKeys
from scenes.speech.open_tables import read_cards
from scenes.speech.speaker import Speaker
from scenes.speech.speech_queue import SpeechQueue
from scenes.speech.table import TableSpeech
from scenes.table.scene import TableScene
from scenes.ui.context import AppContext

SETTLING = 0.3
"""New words are read once they have stayed this many seconds, so a figure that counts up is read only at its end."""
_LONG_PAGE = 8
"""On a page of more lines than this, the focus is said after the title, and not at the end."""
_FOCUS_KEYS = (*DIRECTIONS, *HAND_MOVES, "next", "previous")


class ScreenReader:
    """Follows the stack while speech is on."""

    def __init__(self, context: AppContext) -> None:
        self._context = context
        self._queue = SpeechQueue(context)
        self._speaker = Speaker(self._queue)
        self._tables: dict[TableScene, TableSpeech] = {}
        self._scene: Scene | None = None
        """The scene whose opening has been read."""
        self._visited: WeakSet[Scene] = WeakSet()
        self._text: list[str] = []
        self._unread: dict[str, float] = {}
        """The lines that have appeared since, each with the seconds for which it has stayed."""
        self._focus: object = None
        self._cursor: int | None = None
        self._notices: list[Phrase] = []
        self._input: Input | None = None
        """What the player did in this frame. Whatever is said of it interrupts."""
        self._speaker.say([context.say("speech.on")], interrupts=True)

    def close(self, is_turned_off: bool) -> None:
        self._leave_the_tables()
        self._queue.close(self._context.say("speech.off") if is_turned_off else "")

    def handle(self, action: Input) -> bool:
        """Take note of an input, and say whether it was one of speech's own keys."""
        speaker = self._speaker
        top = self._context.stack.top
        table = self._tables.get(top) if isinstance(top, TableScene) else None
        match action:
            case Command("silence"):
                self._queue.stop()
            case Command("repeat"):
                speaker.repeat()
            case Command("controls") if self._queue.has_voice and not isinstance(top, SpeechKeys):
                self._input = action
                self._context.open(SpeechKeys)
            case Command("read_screen"):
                lines = [*top.spoken_text(), *table.overview()] if table else top.spoken_text()
                speaker.say([*lines, table.focus() if table else top.spoken_focus()], interrupts=True)
            case Command("read_previous" | "read_next" as name):
                self._step(list(table.history) if table else top.spoken_text(), name == "read_next", bool(table))
            case Command(name) if table and (lines_read := table.read(name)) is not None:
                speaker.say(lines_read, interrupts=True)
            case Command(name) if (lines_read := read_cards(top, name)) is not None:
                speaker.say(lines_read, interrupts=True)
            case _:
                if not isinstance(action, Pointed):
                    self._queue.release()
                self._input = action
                self._cursor = None
                return False
        return True

    def update(self, dt: float, was_drawn: bool) -> None:
        """Say whatever is new. A scene's words can have changed only if it `was_drawn`."""
        speaker = self._speaker
        action, self._input = self._input, None
        self._queue.update(dt)
        if not self._queue.has_voice:
            self._leave_the_tables()
            return
        self._follow_the_tables()
        top = self._context.stack.top
        table = self._tables.get(top) if isinstance(top, TableScene) else None
        news = [line for each in self._tables.values() for line in each.news()]
        if is_opening := top is not self._scene:
            opening = self._opening(top, table)
            lines = [*opening, *news] if table else [*news, *opening]
        else:
            if was_drawn:
                self._note_text(top.spoken_text())
            focus = self._moved_focus(top) if was_drawn and not table else []
            lines = [*news, *focus, *self._settled_text(SETTLING if table else dt)]
        if table:
            prompts = table.prompts()
            answers = table.answers()
            lines = [*answers, *lines, *prompts]
            lines += self._table_focus(table, action, is_unanswered=not lines)
            news += prompts
        if isinstance(top, RaceScene):
            # Its count waits for its opening words. After that, only the latest news is worth hearing.
            speaker.say(lines, interrupts=action is not None or not self._queue.holds_play, holds_play=is_opening)
            top.waits_for_speech = self._queue.holds_play
        else:
            speaker.say(lines, interrupts=action is not None, holds_play=bool(news))
        speaker.say([*(table.clock_warning() if table else ()), *self._new_notices()], interrupts=False)

    def _leave_the_tables(self) -> None:
        for scene in self._context.stack.scenes:
            if isinstance(scene, RaceScene):
                scene.waits_for_speech = False
        while self._tables:
            self._tables.popitem()[1].close()

    def _follow_the_tables(self) -> None:
        tables = [scene for scene in self._context.stack.scenes if isinstance(scene, TableScene)]
        for table in self._tables.keys() - tables:
            self._tables.pop(table).close()
        for table in tables:
            if table not in self._tables:
                self._tables[table] = TableSpeech(table, lambda: self._queue.holds_play)

    def _opening(self, scene: Scene, table: TableSpeech | None) -> list[str]:
        """Return the words for a scene that has come to the top: all of them the first time, and later its title."""
        text = scene.spoken_text()
        focus = "" if table else scene.spoken_focus()
        if not text and not focus:
            return []  # It takes no input yet, and is still arriving.
        is_first_visit = scene not in self._visited
        self._visited.add(scene)
        self._scene = scene
        self._text = text
        self._unread = {}
        self._focus = focus
        self._cursor = None
        if not is_first_visit:
            return [*text[:1], focus]
        return [*text[:1], focus, *text[1:]] if len(text) > _LONG_PAGE else [*text, focus]

    def _note_text(self, text: list[str]) -> None:
        old = set(self._text) - self._unread.keys()
        self._unread = {line: self._unread.get(line, 0) for line in text if line not in old}
        self._text = text

    def _settled_text(self, dt: float) -> list[str]:
        self._unread = {line: seconds + dt for line, seconds in self._unread.items()}
        if not self._unread or (min(self._unread.values()) < SETTLING and max(self._unread.values()) < 10 * SETTLING):
            return []
        settled = [line for line, seconds in self._unread.items() if seconds >= SETTLING]
        self._unread = {line: seconds for line, seconds in self._unread.items() if line not in settled}
        return settled

    def _moved_focus(self, scene: Scene) -> list[str]:
        before, self._focus = self._focus, scene.spoken_focus()
        return [self._focus] if before != self._focus else []

    def _table_focus(self, table: TableSpeech, action: Input | None, is_unanswered: bool) -> list[str]:
        """Return the focus if a key asked for it, even at the table's edge, or if it is new and can be acted on."""
        is_asked = isinstance(action, Command) and action.name in _FOCUS_KEYS
        is_asked |= action == Command("confirm") and is_unanswered and table.is_ready
        if not is_asked and (self._focus == table.focus_key or not (table.is_ready or isinstance(action, Pointed))):
            return []
        self._focus = table.focus_key
        return [table.focus()]

    def _step(self, lines: list[str], is_forward: bool, starts_at_the_end: bool) -> None:
        start = len(lines) if starts_at_the_end else -1
        wanted = (start if self._cursor is None else self._cursor) + (1 if is_forward else -1)
        self._cursor = max(0, min(wanted, len(lines) - 1))
        edge = [] if wanted == self._cursor and lines else [self._context.say("speech.no_more")]
        self._speaker.say([*edge, *lines[self._cursor : self._cursor + 1]], interrupts=True)

    def _new_notices(self) -> list[str]:
        before, self._notices = self._notices, list(self._context.notices)
        words = [self._context.say(notice) for notice in self._notices if notice not in before]
        return [each for each in words if not self._speaker.has_just_said(each)]
