"""Reads data from outside into typed objects with msgspec, and says where any fault is."""

import json
from collections import Counter
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, Literal, TypeVar

import msgspec

from game.core.cards import DECK, JOKER, Card, Cards, shuffled
from game.core.errors import BadInput, one_line, quoted
from game.core.phrases import phrase

MAX_BYTES = 200_000
MAX_DEPTH = 20

T = TypeVar("T")

_CARDS = {card.lower(): card for card in (*DECK, JOKER)}
_VERBATIM = ("name", "names", "move", "moves")
"""The keys whose text keeps its own letter case and spaces."""


def between(lowest: int, highest: int) -> msgspec.Meta:
    """Return the annotation that limits a number."""
    return msgspec.Meta(ge=lowest, le=highest)


def entries(fewest: int, most: int) -> msgspec.Meta:
    """Return the annotation that limits the length of a list."""
    return msgspec.Meta(min_length=fewest, max_length=most)


if TYPE_CHECKING:
    AnyCard = Card
else:
    AnyCard = Literal[(*DECK, JOKER)]  # Unlike a pattern, this has msgspec name a wrong card.


def read_json(data: bytes, max_bytes: int = MAX_BYTES) -> dict[str, Any]:
    """Parse a JSON object and tidy it. Raises `BadInput`."""
    if len(data) > max_bytes:
        raise BadInput(f"the JSON is longer than {max_bytes:,} bytes", phrase("fault.too_large"))
    try:
        value = json.loads(data)
    except UnicodeDecodeError:
        raise not_text() from None
    except json.JSONDecodeError as error:
        raise BadInput(f"not JSON: {error.msg.removesuffix(' at')} at character {error.pos + 1}") from None
    except ValueError:
        raise BadInput("the JSON holds a number with too many digits") from None
    except RecursionError:
        raise BadInput(f"the JSON is nested more than {MAX_DEPTH} deep") from None
    return convert(tidy(value), dict[str, Any])


def not_text() -> BadInput:
    """Return the error for bytes that can't be decoded."""
    return BadInput("not UTF-8 text; save it as UTF-8", phrase("fault.not_text"))


def tidy(value: Any, depth: int = 0) -> Any:
    """Return data as a program would write it: words in lower case, cards in capitals, and no nulls or stray spaces."""
    if depth > MAX_DEPTH:
        raise BadInput(f"the data is nested more than {MAX_DEPTH} deep")
    match value:
        case str():
            word = _tidy_word(value)
            return _CARDS.get(word, word)
        case dict():
            fields = ((_tidy_word(key), item) for key, item in value.items() if item is not None)
            return {key: item if key in _VERBATIM else tidy(item, depth + 1) for key, item in fields}
        case list() | tuple():
            return [tidy(item, depth + 1) for item in value]
        case float() if value.is_integer():
            return int(value)
    return value


def _tidy_word(text: str) -> str:
    return text.strip().lower().encode(errors="replace").decode()  # msgspec refuses half a surrogate pair.


def convert(value: Any, kind: type[T], path: str = "") -> T:
    """Return tidy data as that type, or raise `BadInput`. `path` says where the data lies in its file."""
    try:
        return msgspec.convert(value, kind, strict=False)
    except msgspec.ValidationError as error:
        raise BadInput(f"{path}: {one_line(error)}" if path else one_line(error)) from None
    except UnicodeEncodeError:
        raise BadInput(f"{path or 'the JSON'} has broken text where something else belongs") from None


def check_length(path: str, length: int, fewest: int, most: int) -> None:
    """Raise `BadInput` unless a list has a length in that range."""
    if not fewest <= length <= most:
        raise BadInput(f"{path} must have {fewest if fewest == most else f'{fewest} to {most}'} entries, not {length}")


def check_number(path: str, number: int, lowest: int, highest: int) -> None:
    """Raise `BadInput` unless a number is in that range."""
    if not lowest <= number <= highest:
        raise BadInput(f"{path} must be a whole number from {lowest} to {highest}, not {quoted(number)}")


def rest_of_the_pack(pack: Cards, placed: Iterable[Card], seed: int) -> Cards:
    """Return the cards that a prepared deal leaves over, shuffled. Raises `BadInput` if it uses too many of one."""
    held = Counter(pack)
    used = Counter(placed)
    for card in used - held:
        raise BadInput(f"start uses {card} {used[card]} times, but the pack holds {held[card]}")
    return shuffled((held - used).elements(), seed)
