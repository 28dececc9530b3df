"""The page behind the shared code, and what it may ask of the table."""

import json
from concurrent.futures import Future
from dataclasses import dataclass
from functools import cache
from html import escape
from typing import Annotated, NamedTuple

from msgspec import Meta

from game.core.decoding import between
from game.core.files import ASSETS
from game.core.phrases import catalogue
from game.household.profiles import FACES
from game.records.setup import LONGEST_NAME
from scenes.phones import files
from scenes.phones.protocol import Admission, JoinChoices

_ClaimId = Annotated[str, Meta(pattern="^[0-9a-f]{32}$", description="32 hexadecimal digits")]


@dataclass(frozen=True)
class Visit:
    """Asks which chairs are free, and says what the phone remembers of a seat of its own."""

    token: str = ""
    claim: str = ""
    """This is the id of its last claim, whose reply may never have arrived."""


@dataclass(frozen=True)
class Claim:
    """Asks for a chair, as the person with a profile or as someone new."""

    id: _ClaimId
    """It is random and secret. The same id always gets the same reply."""
    seat: Annotated[int, between(0, 99)] | None = None
    """With none, the guest asks to watch this game and play in the next."""
    profile: str = ""
    name: str = ""
    face: str = ""


class Question(NamedTuple):
    """A request from the join page, which waits for the game's thread to set its reply."""

    asked: Visit | Claim
    language: str
    reply: Future[Admission | JoinChoices]


@cache
def page(language: str) -> str:
    prefix = "join_page."
    words = {key.removeprefix(prefix): text for key, text in catalogue(language).items() if key.startswith(prefix)}
    template = (ASSETS / "phone" / "join.html").read_text(encoding="utf-8")
    return template.format_map(
        {key: escape(text) for key, text in words.items()}
        | {
            "language": language,
            "words": escape(json.dumps(files.words(language) | words)),
            "face_names": " ".join(FACES),
            "longest_name": LONGEST_NAME,
        }
    )
