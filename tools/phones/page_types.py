"""Rewrites the types of the phones' messages for the page's checker: `python -m tools.phones.page_types`."""

import json
from pathlib import Path

from msgspec import inspect

from scenes.phones.gestures import Gesture
from scenes.phones.join_page import Claim, Visit
from scenes.phones.protocol import Admission, JoinChoices, Message, RuleSheet

PATH = Path(__file__).with_name("messages.d.ts")
_MESSAGES = (Message, JoinChoices, Admission, RuleSheet, Gesture, Visit, Claim)
_PLAIN = {
    inspect.StrType: "string",
    inspect.IntType: "number",
    inspect.FloatType: "number",
    inspect.BoolType: "boolean",
    inspect.NoneType: "null",
}


def declarations() -> str:
    """Return a TypeScript declaration of every message, and of all that they hold."""
    named: dict[str, str] = {}
    for message in inspect.multi_type_info(_MESSAGES):
        _spell(message, named)
    body = "\n".join(named[name] for name in sorted(named))
    return f"// Written by `python -m tools.phones.page_types`. Don't edit it.\n\ndeclare namespace Wire {{\n{body}}}\n"


def _spell(kind: inspect.Type, named: dict[str, str]) -> str:
    """Return a type as TypeScript writes it, and add the declarations that it needs to `named`."""
    match kind:
        case inspect.Metadata():
            return _spell(kind.type, named)
        case inspect.LiteralType():
            return " | ".join(map(json.dumps, kind.values))
        case inspect.UnionType():
            return " | ".join(sorted(_spell(each, named) for each in kind.types))
        case inspect.CollectionType():
            return f"Array<{_spell(kind.item_type, named)}>"
        case inspect.DictType():
            return f"Record<string, {_spell(kind.value_type, named)}>"
        case inspect.TupleType():
            return f"[{', '.join(_spell(each, named) for each in kind.item_types)}]"
        case inspect.NamedTupleType():
            items = ", ".join(f"{field.name}: {_spell(field.type, named)}" for field in kind.fields)
            named[kind.cls.__name__] = f"  type {kind.cls.__name__} = [{items}];\n"
            return kind.cls.__name__
        case inspect.StructType() | inspect.DataclassType():
            named[kind.cls.__name__] = _interface(kind, named)
            return kind.cls.__name__
    return _PLAIN[type(kind)]


def _interface(kind: inspect.StructType | inspect.DataclassType, named: dict[str, str]) -> str:
    """Declare a message. The table sends every field, unless a struct omits its defaults. A phone may omit them."""
    is_struct = isinstance(kind, inspect.StructType)
    omits_defaults = not isinstance(kind, inspect.StructType) or kind.cls.__struct_config__.omit_defaults
    lines = [f'{kind.tag_field}: "{kind.tag}";'] if isinstance(kind, inspect.StructType) and kind.tag else []
    for field in kind.fields:
        is_optional = omits_defaults and not field.required
        spelled = _spell(field.type, named)
        if is_optional and is_struct:
            spelled = " | ".join(each for each in spelled.split(" | ") if each != "null")
        lines.append(f"{field.encode_name}{'?' if is_optional else ''}: {spelled};")
    return f"  interface {kind.cls.__name__} {{\n" + "".join(f"    {line}\n" for line in lines) + "  }\n"


if __name__ == "__main__":
    PATH.write_text(declarations(), encoding="utf-8", newline="\n")
