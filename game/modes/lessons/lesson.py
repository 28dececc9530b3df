"""A lesson and its steps, read from a file that is checked by playing it through. See docs/making_content.md."""

import tomllib
from fnmatch import fnmatchcase
from pathlib import Path
from random import Random
from typing import Annotated, Any, Literal, NamedTuple

import msgspec

from game.core.decoding import MAX_BYTES, AnyCard, check_number, convert, entries, not_text, tidy
from game.core.errors import BadInput, one_line, quoted, system_reason
from game.core.events import Place
from game.core.files import SEEDS
from game.core.options import read_options
from game.core.phrases import LANGUAGES, Phrase, Translator, catalogue, phrase
from game.core.rules import Move, View
from game.records.setup import GameSetup
from game.records.timeline import deal
from game.registry import advise, find_game

FOLDER = SEEDS / "lessons"
LEARNER = 0
"""The seat that the learner has."""
_SEED = 1


class _About(msgspec.Struct, forbid_unknown_fields=True, omit_defaults=True):
    card: AnyCard | None = None
    suit: Literal["c", "d", "h", "s"] | None = None
    seat: int | None = None
    rival: int | None = None


class _StoredStep(msgspec.Struct, forbid_unknown_fields=True):
    say: str
    about: _About = msgspec.field(default_factory=_About)
    moves: tuple[str, ...] = ()
    refused: tuple[str, ...] = ()
    free: bool = False
    quiz: bool = False
    marks: tuple[str, ...] = ()
    chart: str = ""


class _StoredLesson(msgspec.Struct):
    start: dict[str, Any]
    steps: Annotated[list[_StoredStep], entries(1, 40)]
    options: dict[str, Any] = {}


class LessonStep(NamedTuple):
    """One thing that the coach says, and what has to be done about it."""

    words: Phrase
    moves: tuple[str, ...] = ()
    """The patterns of the moves to be made, in order, by whoever is to play."""
    refused: tuple[Move, ...] = ()
    """Cards that the rules won't let the learner play. Trying one of them is what the step asks for."""
    is_free: bool = False
    """Whether any legal move serves, until the game is over."""
    is_quiz: bool = False
    """Whether its moves are marked only once the learner needs help."""
    marks: tuple[str, ...] = ()
    chart: str = ""

    @property
    def is_for_reading(self) -> bool:
        return not (self.moves or self.refused or self.is_free)

    @property
    def ask(self) -> Phrase | None:
        """What the coach asks the learner to do."""
        return self._related("ask")

    @property
    def nudge(self) -> Phrase:
        """What the coach says to a legal move that misses the point."""
        return self._related("nudge") or phrase("coach.nudge")

    def _related(self, suffix: str) -> Phrase | None:
        key = f"{self.words.key}_{suffix}"
        return Phrase(key, self.words.details) if key in catalogue("en") else None


class Lesson(NamedTuple):
    """A prepared deal, and a script that takes a learner through it."""

    name: str
    setup: GameSetup
    steps: tuple[LessonStep, ...]

    def accepted_moves(self, view: View, step: LessonStep, made: int) -> tuple[Move, ...]:
        """Return the legal moves that carry a step on, once `made` of its moves have been made."""
        rules = self.setup.rules
        if step.is_free and view.legal and view.seat != LEARNER:
            return (advise(rules, "medium", view, Random(0)).move,)
        if step.is_free:
            return view.legal
        patterns = step.moves[made : made + 1]
        return tuple(
            move for move in view.legal if any(fnmatchcase(rules.script_move(view, move), p) for p in patterns)
        )


def read_lesson(path: Path) -> Lesson:
    """Read a lesson, which is named after its file. Raises `BadInput` unless it can be played to the end."""
    try:
        lesson = _build(path.stem, _read_toml(path))
        _play_through(lesson)
    except BadInput as error:
        raise BadInput(f"lesson {path}: {error}", error.reason) from None
    return lesson


def _read_toml(path: Path) -> Any:
    try:
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
        if len(data) > MAX_BYTES:
            raise BadInput(f"the file is longer than {MAX_BYTES:,} bytes", phrase("fault.too_large"))
        return tidy(tomllib.loads(data.decode("utf-8-sig")))
    except OSError as error:
        raise BadInput(f"can't read it: {error.strerror}", system_reason(error)) from None
    except UnicodeDecodeError:
        raise not_text() from None
    except (ValueError, RecursionError) as error:
        raise BadInput(f"not TOML: {one_line(error)}") from None


def _build(name: str, data: dict[str, Any]) -> Lesson:
    rules = find_game(data.get("game"))
    stored = convert(data, _StoredLesson)
    options = read_options(rules.options, stored.options)
    if rules.read_start is None:
        raise BadInput(f"{rules.name} has no prepared deals")
    piles = rules.view(rules.read_start(stored.start, options, _SEED), None).piles()
    players = ["human" if place.seat == LEARNER else "scripted" for place in piles if place.pile == "hand"]
    steps = (_build_step(name, len(players), f"steps[{i}]", step) for i, step in enumerate(stored.steps))
    return Lesson(name, GameSetup.of(rules.name, players, options, seed=_SEED, start=stored.start), tuple(steps))


def _build_step(lesson: str, seats: int, path: str, stored: _StoredStep) -> LessonStep:
    if len([kind for kind in (stored.moves, stored.refused, stored.free) if kind]) > 1:
        raise BadInput(f"{path} can have only one of moves, refused and free")
    check_number(f"{path}.about.seat", stored.about.seat or 0, 0, seats - 1)
    check_number(f"{path}.about.rival", stored.about.rival or 0, 0, seats - 1)
    details = msgspec.to_builtins(stored.about) | ({"suit": stored.about.suit.upper()} if stored.about.suit else {})
    words = Phrase(f"lesson_{lesson}.{stored.say}", details)
    moves = tuple(move.strip() for move in stored.moves)
    step = LessonStep(words, moves, stored.refused, stored.free, stored.quiz, stored.marks, stored.chart)
    for language in LANGUAGES:
        for said in (step.words, step.ask or step.words, step.nudge):
            try:
                Translator(language)(said)
            except KeyError as missing:
                problem = f"needs {quoted(missing.args[0])}, in the texts or in its about, to be worded"
                raise BadInput(f"{path} {problem}") from None
    return step


def _play_through(lesson: Lesson) -> None:
    rules = lesson.setup.rules
    state, _ = deal(lesson.setup)
    for number, step in enumerate(lesson.steps):
        view = rules.view(state, LEARNER)
        for card in step.refused:
            if not view.legal or card in view.legal or card not in view.piles()[Place("hand", LEARNER)]:
                problem = "which is not a card that the learner holds and may not play"
                raise BadInput(f"steps[{number}].refused has {quoted(card)}, {problem}")
        for made, pattern in enumerate(step.moves):
            if not (moves := lesson.accepted_moves(rules.view(state, state.turn), step, made)):
                raise BadInput(f"steps[{number}].moves[{made}] is {quoted(pattern)}, but no legal move matches it")
            state, _ = rules.apply(state, moves[0])
    if state.outcome is None and not lesson.steps[-1].is_free:
        raise BadInput("the last step must end the game, or be free")
