"""Reading JSON from outside, so that every fault is named with where it is."""

import json
from collections.abc import Collection, Iterator
from typing import Any, NoReturn

from game.core.cards import Card, Cards
from game.core.errors import BadInput, quoted

MAX_BYTES = 200_000
MAX_DEPTH = 20

_TRUTHS = ("true", "false")


class Fields:
    """A JSON value, and the path that leads to it."""

    __slots__ = ("_mapping", "path", "value")

    def __init__(self, value: Any, path: str = "") -> None:
        self.value, self.path = value, path
        self._mapping: dict[str, Any] | None = None

    def refuse(self, problem: str) -> NoReturn:
        raise BadInput(f"{self.path or 'the JSON'} {problem}")

    def expect(self, wanted: str) -> NoReturn:
        self.refuse(f"must be {wanted}, not {quoted(self.value)}")

    def mapping(self) -> dict[str, Any]:
        if self._mapping is None:
            self._mapping = self._tidied()
        return self._mapping

    def _tidied(self) -> dict[str, Any]:
        if not isinstance(self.value, dict):
            self.expect("an object")
        return {key.strip().lower(): value for key, value in self.value.items()}

    def get(self, key: str, default: Any = None) -> "Fields":
        """The field called `key`. Without a default, it has to be there."""
        value = self.mapping().get(key)
        field = Fields(default if value is None else value, f"{self.path}.{key}" if self.path else key)
        if field.value is None:
            field.refuse("is missing")
        return field

    def count(self, fewest: int, most: int) -> int:
        if not isinstance(self.value, list):
            self.expect("a list")
        if not fewest <= len(self.value) <= most:
            wanted = fewest if fewest == most else f"{fewest} to {most}"
            self.refuse(f"must have {wanted} entries, not {len(self.value)}")
        return len(self.value)

    def items(self, fewest: int = 0, most: int = 400) -> list["Fields"]:
        self.count(fewest, most)
        return [Fields(item, f"{self.path}[{i}]") for i, item in enumerate(self.value)]

    def number(self, lowest: int, highest: int) -> int:
        if type(self.value) not in (int, float) or not lowest <= self.value <= highest or self.value % 1:
            self.expect(f"a whole number from {lowest} to {highest}")
        return int(self.value)

    def truth(self) -> bool:
        return (
            self.value if isinstance(self.value, bool) else Fields(str(self.value), self.path).word(_TRUTHS) == "true"
        )

    def text(self) -> str:
        if not isinstance(self.value, str):
            self.expect("text")
        return self.value

    def word(self, words: Collection[str]) -> str:
        word = self.text().strip().lower()
        if word not in words:
            self.expect("one of " + ", ".join(words))
        return word

    def card(self, pack: Collection[Card]) -> Card:
        card = self.value.strip().upper() if isinstance(self.value, str) else ""
        if card not in pack:
            self.expect("a card of this game, such as '7H'")
        return card

    def cards(self, pack: Collection[Card], fewest: int = 0, most: int = 400) -> Cards:
        return tuple(item.card(pack) for item in self.items(fewest, most))


def read_json(data: bytes, longest: int = MAX_BYTES) -> Fields:
    """Takes UTF-8, -16 or -32, with or without a byte order mark, and what Notepad calls ANSI."""
    if len(data) > longest:
        raise BadInput(f"the JSON is longer than {longest:,} bytes")
    try:
        value = json.loads(_decoded(data))
    except json.JSONDecodeError as error:
        raise BadInput(f"not JSON: {error.msg.removesuffix(' at')} at character {error.pos + 1}") from None
    except ValueError:
        raise BadInput("the JSON holds a number with too many digits") from None
    except RecursionError:
        raise BadInput(f"the JSON is nested more than {MAX_DEPTH} deep") from None
    level = [value] if data.count(b"[") + data.count(b"{") > MAX_DEPTH else []
    for _ in range(MAX_DEPTH + 1 if level else 0):
        level = [child for parent in level for child in _children(parent)]
    if level:
        raise BadInput(f"the JSON is nested more than {MAX_DEPTH} deep")
    return Fields(value)


def _decoded(data: bytes) -> str:
    try:
        return data.decode(json.detect_encoding(data))
    except UnicodeDecodeError:
        return data.decode("cp1252", errors="replace")


def _children(value: Any) -> Iterator[Any]:
    if isinstance(value, dict):
        yield from value.values()
    elif isinstance(value, list):
        yield from value
