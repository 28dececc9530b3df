"""Finds the arcade's pictures. Each public function of these modules draws one."""

from inspect import getmembers, isfunction

from tools.portraits.svg import document
from tools.treats import (
    bowls,
    breads,
    chiles,
    drinks,
    house_rules,
    produce,
    savouries,
    stakes,
    sweets,
    table_things,
    trays,
)

FOLDERS = {
    "treats": (bowls, breads, chiles, drinks, produce, savouries, sweets, table_things),
    "treats/house_rules": (house_rules,),
    "treats/stakes": (stakes,),
    "treats/trays": (trays,),
}


def drawings() -> dict[str, str]:
    """Return every picture's file, by its path under assets."""
    return {
        f"{folder}/{name}.svg": document(draw())
        for folder, modules in FOLDERS.items()
        for module in modules
        for name, draw in getmembers(module, isfunction)
        if draw.__module__ == module.__name__ and not name.startswith("_")
    }
