"""Reads data from outside into typed objects with msgspec, and says where any fault is."""

import json
import re
from collections import Counter
from collections.abc import Iterable
from typing import Annotated, Any, TypeVar

import msgspec
from msgspec import inspect

from game.core.cards import DECK, JOKER, Card, Cards, shuffled
from game.core.errors import BadInput, quoted

MAX_BYTES = 200_000
MAX_DEPTH = 20

T = TypeVar("T")

_CARDS = {card.lower(): card for card in (*DECK, JOKER)}
_VERBATIM = ("name", "names", "move", "moves")
"""The keys whose text keeps its own letter case and spaces."""
_DESCRIPTIONS = {
    inspect.BoolType: "true or false",
    inspect.StrType: "text",
    inspect.DateType: "a date as YYYY-MM-DD",
    inspect.DateTimeType: "a date and time, such as '2027-01-06T21:30:00+00:00'",
    inspect.VarTupleType: "a list",
    inspect.ListType: "a list",
    inspect.TupleType: "a list",
}


def between(lowest: int, highest: int) -> msgspec.Meta:
    """Return the annotation that limits a number."""
    return msgspec.Meta(ge=lowest, le=highest)


def entries(fewest: int, most: int) -> msgspec.Meta:
    """Return the annotation that limits the length of a list."""
    return msgspec.Meta(min_length=fewest, max_length=most)


def card_in(pack: tuple[str, ...]) -> msgspec.Meta:
    """Return the annotation that limits text to the cards of a pack."""
    return msgspec.Meta(pattern=f"^({'|'.join(pack)})$", description="a card of this game, such as '7H'")


AnyCard = Annotated[str, card_in((*DECK, JOKER))]


def read_json(data: bytes, max_bytes: int = MAX_BYTES) -> dict[str, Any]:
    """Parse a JSON object and tidy it. It may be in UTF-8, -16 or -32, or in what Notepad calls ANSI."""
    if len(data) > max_bytes:
        raise BadInput(f"the JSON is longer than {max_bytes:,} bytes")
    try:
        text = data.decode(json.detect_encoding(data))
    except UnicodeDecodeError:
        text = data.decode("cp1252", errors="replace")
    try:
        value = json.loads(text)
    except json.JSONDecodeError as error:
        raise BadInput(f"not JSON: {error.msg.removesuffix(' at')} at character {error.pos + 1}") from None
    except ValueError:
        raise BadInput("the JSON holds a number with too many digits") from None
    except RecursionError:
        raise BadInput(f"the JSON is nested more than {MAX_DEPTH} deep") from None
    return convert(tidy(value), dict[str, Any])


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
        raise BadInput(_explain(str(error), value, inspect.type_info(kind), path)) from None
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


def _explain(error: str, value: Any, kind: Any, path: str) -> str:
    """Reword msgspec's message to give the place, what belongs there and what was found."""
    problem, _, location = error.rpartition(" - at ") if " - at " in error else (error, "", "")
    steps = location.rpartition("$")[2].rstrip("`")
    place = (path + steps).lstrip(".") or "the JSON"
    if "[...]" in steps or "`key`" in location:  # msgspec doesn't say which key of a dictionary is at fault.
        return f"{place.partition('[...]')[0]} has a wrong entry: {problem}"
    for name, index in re.findall(r"\.(\w+)|\[(\d+)\]", steps):
        kind = _without_none(kind)
        if name:
            value = value[name]
            kind = next(field.type for field in kind.fields if field.name == name)
        else:
            value = value[int(index)]
            kind = kind.item_types[int(index)] if isinstance(kind, inspect.TupleType) else kind.item_type
    kind = _without_none(kind)
    if missing := re.match(r"Object missing required field `(\w+)`", problem):
        return f"{path}{steps}.{missing[1]} is missing".lstrip(".")
    if unknown := re.match(r"Object contains unknown field `(.*)`", problem, re.DOTALL):
        return f"{place} has no field {quoted(unknown[1])}; it takes {', '.join(field.name for field in kind.fields)}"
    if isinstance(kind, inspect.TupleType) and isinstance(value, list | tuple):
        check_length(place, len(value), len(kind.item_types), len(kind.item_types))
    if isinstance(kind, inspect.CollectionType) and isinstance(value, list | tuple):
        check_length(place, len(value), kind.min_length or 0, kind.max_length or len(value))
    return f"{place} must be {_describe(kind)}, not {quoted(value)}"


def _without_none(kind: Any) -> Any:
    return kind.types[0] if isinstance(kind, inspect.UnionType) else kind


def _describe(kind: inspect.Type) -> str:
    match kind:
        case inspect.Metadata(extra_json_schema={"description": str(description)}):
            return description
        case inspect.IntType(ge=lowest, le=highest):
            return "a whole number" if lowest is None else f"a whole number from {lowest} to {highest}"
        case inspect.LiteralType(values=values):
            return "one of " + ", ".join(map(str, values))
    return _DESCRIPTIONS.get(type(kind), "an object")
