"""The people of the household: each one's name and face, kept in a small file of its own."""

import json
import os
import secrets
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Annotated, Literal

import msgspec

from game.core.decoding import MAX_BYTES, between, convert, read_json
from game.core.errors import BadInput
from game.core.files import home, write_atomically
from game.core.phrases import Phrase, Translator, phrase
from game.records.setup import LONGEST_NAME, PEOPLE, ProfileId, Seat, profile_ids

FACES = tuple(f"face-{number:02}" for number in range(1, 15))
FIRST_PROFILE = profile_ids([Seat("human")])[0]
"""The id of whoever plays before anybody has given a name."""


@dataclass(frozen=True)
class Profile:
    """One person. Their games and progress are kept under the id, so the name can change."""

    id: ProfileId = field(default_factory=lambda: secrets.token_hex(8))
    name: str = ""
    face: str = ""
    """One of `FACES`, or empty for the person's initial."""
    number: Annotated[int, between(1, 10**6)] = 1
    """With no name, they are shown as the player with this number."""
    is_removed: bool = False
    """A removed profile is no longer offered, but still names its owner's games."""
    version: Literal[1] = 1

    def shown_name(self, say: Translator) -> str:
        return self.name or say("player.unnamed", number=self.number)


class Profiles:
    """Reads and writes `profiles/`. Two running copies don't disturb each other, since no file is shared."""

    def __init__(self) -> None:
        self._folder = home() / "profiles"
        self._known = {FIRST_PROFILE: Profile(FIRST_PROFILE)}
        self._stored: set[str] = set()
        self.notices: list[Phrase] = []
        """What the player has yet to be told of files that could not be read."""
        self._unread: set[str] = set()
        """The ids whose files are out of reach or from a later release, and so must not be overwritten."""
        for path in sorted(self._folder.glob("*.json")):
            self._read(path)

    def get(self, id: str) -> Profile | None:
        return self._known.get(id)

    def is_unnamed(self, seat: Seat) -> bool:
        """Say whether a seat is for a person who has yet to say who they are, as a phone guest is."""
        profile = self.get(seat.profile)
        return seat.player in PEOPLE and not (seat.name or (profile and profile.name))

    def offered(self, current: str) -> list[Profile]:
        """Return the profiles to choose from, by name. The first player is among them once they have been used."""
        used = self._stored | {current}
        profiles = [profile for profile in self._known.values() if profile.id in used and not profile.is_removed]
        return sorted(profiles, key=lambda profile: (not profile.name, profile.name.casefold(), profile.number))

    def blank(self) -> Profile:
        """Return a profile for someone new, with a face and a number that nobody has, if there is one."""
        known = [profile for profile in self._known.values() if not profile.is_removed]
        faces = [profile.face for profile in known]
        return Profile(face=min(FACES, key=faces.count), number=max((p.number for p in known), default=0) + 1)

    def save(self, profile: Profile) -> Phrase | None:
        """Keep a new or changed profile. Returns a notice if it will last only until the program ends."""
        self._known[profile.id] = profile
        self._stored.add(profile.id)
        if profile.id in self._unread:
            return None
        path = self._folder / f"{profile.id}.json"
        text = json.dumps(msgspec.to_builtins(profile), indent=2) + "\n"
        try:
            write_atomically(path, text, path.with_suffix(f".{os.getpid()}.tmp"))
        except OSError as error:
            return phrase("profiles.unsaved", cause=error.strerror or str(error))
        return None

    def adopt(self, tables: Iterable[Sequence[Seat]]) -> None:
        """Make a profile for everyone at these tables who has none, under the first name found."""
        for seats in tables:
            for number, id in profile_ids(seats).items():
                if id not in self._stored:
                    self.save(Profile(id, seats[number].name, number=number + 1))

    def _read(self, path: Path) -> None:
        id = path.stem.lower()
        try:
            with path.open("rb") as file:
                data = read_json(file.read(MAX_BYTES + 1))
            if convert(data.get("version", 1), int, "version") > 1:
                raise OSError(0, "it is from a newer Sobremesa")
            profile = convert(data | {"id": id}, Profile)
        except OSError as error:
            self._unread.add(id)
            self.notices.append(phrase("profiles.unread", file=path.name, cause=error.strerror))
        except BadInput as error:
            self.notices.append(phrase("profiles.damaged", file=path.name, cause=str(error)))
            with suppress(OSError):
                path.replace(path.with_suffix(".damaged"))
        else:
            face = profile.face if profile.face in FACES else ""
            self._known[id] = replace(profile, name=profile.name.strip()[:LONGEST_NAME], face=face)
            self._stored.add(id)
