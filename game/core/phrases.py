"""Sentences that have not been put into a language yet, and the catalogues that do it."""

import re
import tomllib
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any, NamedTuple

from game.core.cards import JOKER, Card
from game.core.files import ASSETS

LANGUAGES = ("en", "es")

# Spanish has "Ana e Inés", but "Ana y Hierro".
_I_SOUND = re.compile("h?[ií](?![aeou])", re.IGNORECASE)
_PLURAL = re.compile(r"\{(\w+):([^{}|]*)\|([^{}|]*)\}")
"""`{score:point|points}` gives its first words if that detail is 1, and otherwise its second."""
_HEADING = re.compile(r"^\[(\w+)\]$", re.MULTILINE)


class Phrase(NamedTuple):
    """The key of a sentence in `assets/text/`, and the details that fill its blanks."""

    key: str
    details: Mapping[str, Any]


def phrase(key: str, **details: Any) -> Phrase:
    """Return a phrase. Details called `card`, `suit`, `rank`, `ranks`, `seat`, `rival` and `seats` get spelled out."""
    return Phrase(key, details)


class _Sentences(Mapping[str, str]):
    """Parses each section of a language's files when it is first asked for, since the launch needs few of them."""

    def __init__(self, language: str) -> None:
        self._sources: dict[str, list[str]] = {}
        self._sections: dict[str, dict[str, str]] = {}
        for path in (ASSETS / "text" / language).glob("*.toml"):
            _, *parts = _HEADING.split(path.read_text(encoding="utf-8"))
            for name, source in zip(parts[::2], parts[1::2], strict=True):
                self._sources.setdefault(name, []).append(source)

    def __getitem__(self, key: str) -> str:
        return self._section(key.partition(".")[0])[key]

    def __iter__(self) -> Iterator[str]:
        return (key for name in self._sources for key in self._section(name))

    def __len__(self) -> int:
        return sum(len(self._section(name)) for name in self._sources)

    def _section(self, name: str) -> dict[str, str]:
        if name not in self._sections:
            parts = map(tomllib.loads, self._sources.get(name, ()))
            self._sections[name] = {f"{name}.{key}": text for part in parts for key, text in part.items()}
        return self._sections[name]


@cache
def catalogue(language: str) -> Mapping[str, str]:
    """Return every sentence of a language, by key."""
    return _Sentences(language)


@dataclass(frozen=True)
class Translator:
    """Puts phrases into one language, naming the cards of one pack and the players of one table."""

    language: str = "en"
    pack: str = "french"
    names: Sequence[str] = ()

    def __call__(self, said: Phrase | str, /, **details: Any) -> str:
        key, details = (said, details) if isinstance(said, str) else (said.key, dict(said.details))
        texts = catalogue(self.language)
        if details.get("count") == 1 and f"{key}_one" in texts:
            key += "_one"
        text = _PLURAL.sub(lambda match: match[2 if str(details[match[1]]) == "1" else 3], texts[key])
        return text.format_map({name: self._spell(name, value) for name, value in details.items()})

    def card(self, card: Card) -> str:
        """Name a card with its article, as in "the king of cups"."""
        if card == JOKER:
            return self("card.joker")
        return self("card.name", title=self(f"{self.pack}.{card[0]}"), suit=card[1])

    def name(self, seat: int) -> str:
        return self.names[seat] if self.names else self("card.seat", number=seat)

    def _spell(self, name: str, value: Any) -> Any:
        match name:
            case "card":
                return self.card(value)
            case "suit":
                return self(f"{self.pack}.suit_{value}")
            case "rank":
                return self(f"rank.{value}")
            case "ranks":
                return self(f"{self.pack}.all_{value}")
            case "seat" | "rival":
                return self.name(value)
            case "seats":
                *others, last = map(self.name, value)
                conjunction = self("card.and_i" if _I_SOUND.match(last) else "card.and")
                return ", ".join(others) + conjunction + last if others else last
        match value:
            case (str(key), dict(details)):  # A phrase, which is a list if it came from a worker as JSON.
                return self(Phrase(key, details))
        return value
