"""Who sits in a seat: a person here or on a phone, a built-in level, or `cmd:` and an outside bot's command."""

import re

from game.catalog import LEVELS
from game.errors import BadInput, quoted

HUMAN = "human"
PHONE = "phone"
PEOPLE = (HUMAN, PHONE)
OUTSIDE = "cmd:"

# A comma inside quotes belongs to an outside bot's command.
_ENTRY = re.compile(r"""(?:"[^"]*"|'[^']*'|[^,])*""")


def read_players(text: str) -> tuple[str, ...]:
    players, at = [], 0
    while at <= len(text) and (entry := _ENTRY.match(text, at)):
        players.append(_read_player(entry[0].strip()))
        at = entry.end() + 1
    return tuple(players)


def _read_player(entry: str) -> str:
    if entry.lower().startswith(OUTSIDE):
        if command := entry[len(OUTSIDE) :].strip():
            return OUTSIDE + command
        raise BadInput(f"a {OUTSIDE} seat needs a command after the colon")
    if entry.lower() not in (*PEOPLE, *LEVELS):
        raise BadInput(f"a seat is {', '.join((*PEOPLE, *LEVELS))} or {OUTSIDE}COMMAND, not {quoted(entry)}")
    return entry.lower()
