"""Reads a lesson's file, and checks that it can be played to the end. docs/lessons.md has the format."""

import json
import tomllib
from collections.abc import Callable, Collection
from pathlib import Path
from typing import Any

from game.core.cards import DECK, SUITS
from game.core.errors import BadInput, quoted
from game.core.events import Place
from game.core.fields import MAX_BYTES, Fields
from game.core.files import SEEDS
from game.core.options import Chosen, read_options
from game.core.phrases import LANGUAGES, Phrase, Translator
from game.core.rules import Move, State
from game.lessons.lesson import LEARNER, Lesson, Step
from game.malilla import prepared as malilla
from game.registry import GAMES
from game.spite import prepared as spite

FOLDER = SEEDS / "lessons"

_PREPARED: dict[str, tuple[Callable[[Fields, Chosen], State], Callable[[Any, Move], str]]] = {
    "spite": (spite.read_deal, spite.scripted),
    "malilla": (malilla.read_deal, malilla.scripted),
}
_STEP_FIELDS = ("say", "about", "moves", "refused", "free", "quiz", "marks", "chart")


def read_lesson(path: Path) -> Lesson:
    """A lesson is named after its file."""
    try:
        lesson = _lesson(path.stem, _read_toml(path))
        _rehearse(lesson)
    except BadInput as error:
        raise BadInput(f"lesson {path}: {error}") from None
    return lesson


def _read_toml(path: Path) -> Fields:
    try:
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
        if len(data) > MAX_BYTES:
            raise BadInput(f"the file is longer than {MAX_BYTES:,} bytes")
        return Fields(tomllib.loads(data.decode(json.detect_encoding(data))))
    except OSError as error:
        raise BadInput(f"can't read it: {error.strerror}") from None
    except UnicodeDecodeError:
        raise BadInput("the file is not Unicode text; save it as UTF-8") from None
    except (ValueError, RecursionError) as error:
        raise BadInput(f"not TOML: {error}") from None


def _lesson(name: str, file: Fields) -> Lesson:
    game = GAMES[file.get("game").word(_PREPARED)]
    read_deal, scripted = _PREPARED[game.name]
    start = read_deal(file.get("deal"), read_options(game.options, file.get("options", {}).mapping()))
    seats = sum(place.pile == "hand" for place in game.view(start, None).piles())
    steps = tuple(_step(name, seats, step) for step in file.get("steps").items(1, 40))
    return Lesson(name, game, start, seats, steps, scripted)


def _step(lesson: str, seats: int, field: Fields) -> Step:
    def texts(key: str) -> tuple[str, ...]:
        return tuple(item.text().strip() for item in field.get(key, []).items())

    def is_set(key: str) -> bool:
        if not isinstance((flag := field.get(key, False)).value, bool):
            flag.expect("true or false")
        return bool(flag.value)

    _check_names(field, _STEP_FIELDS)
    words = Phrase(f"lesson_{lesson}.{field.get('say').text().strip()}", _details(field.get("about", {}), seats))
    chart = field.get("chart", "").text().strip()
    step = Step(words, texts("moves"), texts("refused"), is_set("free"), is_set("quiz"), texts("marks"), chart)
    if sum(map(bool, (step.moves, step.refused, step.is_free))) > 1:
        field.refuse("can have only one of moves, refused and free")
    for language in LANGUAGES:
        for said in (step.words, step.ask or step.words, step.nudge):
            try:
                Translator(language)(said)
            except KeyError as missing:
                field.refuse(f"needs {quoted(missing.args[0])}, in the texts or in its about, to be worded")
    return step


def _details(about: Fields, seats: int) -> dict[str, Any]:
    readers = {
        "card": lambda field: field.card(DECK),
        "suit": lambda field: field.word(list(SUITS.lower())).upper(),
        "seat": lambda field: field.number(0, seats - 1),
        "rival": lambda field: field.number(0, seats - 1),
    }
    _check_names(about, readers)
    return {name: readers[name](about.get(name)) for name in about.mapping()}


def _check_names(field: Fields, known: Collection[str]) -> None:
    for name in field.mapping():
        if name not in known:
            field.refuse(f"has no field {quoted(name)}; it takes {', '.join(known)}")


def _rehearse(lesson: Lesson) -> None:
    """Plays it through, by the first move that serves each time."""
    game, state = lesson.game, lesson.start
    for number, step in enumerate(lesson.steps):
        view = game.view(state, LEARNER)
        for card in step.refused:
            if not view.legal or card in view.legal or card not in view.piles()[Place("hand", LEARNER)]:
                problem = "which is not a card that the learner holds and may not play"
                raise BadInput(f"steps[{number}].refused has {quoted(card)}, {problem}")
        for made, pattern in enumerate(step.moves):
            if not (moves := lesson.serving(game.view(state, state.turn), step, made)):
                raise BadInput(f"steps[{number}].moves[{made}] is {quoted(pattern)}, but no legal move matches it")
            state, _ = game.apply(state, moves[0])
    if state.outcome is None and not lesson.steps[-1].is_free:
        raise BadInput("the last step must end the game, or be free")
