"""House rules: what each may be, and reading them from people and programs."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from game.core.errors import BadInput, quoted
from game.core.phrases import Phrase, phrase

Value = bool | int | str
Chosen = Mapping[str, Value]

_YES_OR_NO = {"true": True, "yes": True, "on": True, "1": True, "false": False, "no": False, "off": False, "0": False}


class Option(NamedTuple):
    """One house rule or setting, and the values that it may have."""

    name: str
    default: Value
    allowed: Sequence[Value]
    offered: tuple[Value, ...]
    """The values that the menu steps through."""

    def read(self, given: object) -> Value:
        """Return the checked value, given itself or its spelling in any letter case."""
        value = int(given) if isinstance(given, float) and given.is_integer() else given
        if isinstance(given, str):
            value = text = given.strip().lower()
            if isinstance(self.default, bool):
                value = _YES_OR_NO.get(text)
            elif isinstance(self.default, int) and text.isdecimal() and len(text) < 10:
                value = int(text)
        if isinstance(value, int | str) and type(value) is type(self.default) and value in self.allowed:
            return value
        raise BadInput(f"option {self.name} must be {self.describe()}, not {quoted(given)}")

    def describe(self) -> str:
        if isinstance(self.allowed, range):
            return f"a whole number from {self.allowed[0]} to {self.allowed[-1]}"
        return " or ".join(str(value).lower() for value in self.allowed)


def one_of(name: str, *values: Value) -> Option:
    """Return an option whose first value is its default."""
    return Option(name, values[0], values, values)


def read_options(options: Sequence[Option], given: Mapping[str, object]) -> dict[str, Value]:
    """Check what was given, and keep only what differs from the defaults."""
    known = {option.name: option for option in options}
    chosen = {}
    for name, value in given.items():
        option = known.get(name.strip().lower())
        if option is None:
            raise BadInput(f"there is no option {quoted(name)} in this game; it has {', '.join(known)}")
        chosen[option.name] = option.read(value)
    return {name: value for name, value in chosen.items() if value != known[name].default}


def value_name(game: str, option: str, value: Value) -> Phrase:
    """Return the words for one value of a game's house rule."""
    if isinstance(value, bool):
        return phrase(f"value.{str(value).lower()}")
    return phrase(f"{game}.{option}_{'n' if isinstance(value, int) and value else value}", count=value)


def changed(options: Sequence[Option], values: Mapping[str, Value]) -> dict[str, Value]:
    """Return the values that differ from their defaults."""
    return {option.name: values[option.name] for option in options if values[option.name] != option.default}
