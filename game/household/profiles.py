"""The people of the household: each one's name and face."""

import secrets
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Annotated

from game.core.decoding import between
from game.core.letters import cut
from game.core.phrases import Translator
from game.household.database import Database
from game.records.setup import LONGEST_NAME, PEOPLE, ProfileId, Seat, profile_ids

FACES = tuple(f"face-{number:02}" for number in range(1, 15))


@dataclass(frozen=True)
class Profile:
    """One person. Their records are kept under the id, so the name can change."""

    id: ProfileId = field(default_factory=lambda: secrets.token_hex(8))
    name: str = ""
    face: str = ""
    """One of `FACES`, or empty for the person's initial."""
    number: Annotated[int, between(1, 10**6)] = 1
    """With no name, they are shown as the player with this number."""
    is_removed: bool = False
    """A removed profile is no longer offered, but keeps its records and can be brought back."""

    def shown_name(self, say: Translator) -> str:
        return self.name or say("player.unnamed", number=self.number)


class Profiles:
    """Reads and changes the profiles. Each change writes only its own columns, so it undoes no other window's."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._cached: tuple[int, dict[str, Profile]] = -1, {}

    def all(self) -> dict[str, Profile]:
        """Return every profile by its id, the oldest first."""
        if self._cached[0] != (revision := self._database.revision):
            rows = self._database.rows(tuple[str, str, str, int, bool], "SELECT * FROM profiles ORDER BY rowid")
            self._cached = revision, {row[0]: Profile(*row) for row in rows}
        return self._cached[1]

    def get(self, id: str) -> Profile | None:
        return self.all().get(id)

    def is_unnamed(self, seat: Seat) -> bool:
        """Say whether a seat is for a person who has yet to say who they are, as a phone guest is."""
        profile = self.get(seat.profile)
        return seat.player in PEOPLE and not (seat.name or (profile and profile.name))

    def offered(self, current: str = "") -> list[Profile]:
        """Return the profiles to choose from, by name. The `current` person is among them even before they are kept."""
        profiles = dict(self.all())
        if current:
            profiles.setdefault(current, Profile(current))
        return _by_name(profile for profile in profiles.values() if not profile.is_removed)

    def removed(self) -> list[Profile]:
        return _by_name(profile for profile in self.all().values() if profile.is_removed)

    def blank(self, current: str = "") -> Profile:
        """Return a profile for someone new, with a face and a number that nobody has, if there is one."""
        known = self.offered(current)
        faces = [profile.face for profile in known]
        return Profile(face=min(FACES, key=faces.count), number=max((p.number for p in known), default=0) + 1)

    def add(self, profile: Profile) -> None:
        """Keep a profile, unless its id has one."""
        id, name, face, number, is_removed = _tidied(profile)
        self._database.write(lambda: self._database.insert("profiles", id, name, face, number, is_removed))

    def save(self, profile: Profile) -> None:
        """Keep a new profile, or the name and face of one that exists."""
        id, name, face, *_ = _tidied(profile)

        def change() -> None:
            self.add(profile)
            self._database.execute("UPDATE profiles SET name = ?, face = ? WHERE id = ?", name, face, id)

        self._database.write(change)

    def set_removed(self, id: str, is_removed: bool) -> None:
        statement = "UPDATE profiles SET is_removed = ? WHERE id = ?"
        self._database.write(lambda: self._database.execute(statement, is_removed, id))

    def adopt(self, seats: Sequence[Seat]) -> None:
        """Make a profile, under the seat's name, for each person at a table who has none."""
        for number, id in profile_ids(seats).items():
            self.add(Profile(id, seats[number].name, number=number + 1))


def _by_name(profiles: Iterable[Profile]) -> list[Profile]:
    return sorted(profiles, key=lambda profile: (not profile.name, profile.name.casefold(), profile.number))


def _tidied(profile: Profile) -> tuple[str, str, str, int, bool]:
    name = (
        cut(profile.name.strip(), LONGEST_NAME).encode(errors="replace").decode()
    )  # SQLite refuses half a surrogate pair.
    return profile.id, name, profile.face if profile.face in FACES else "", profile.number, profile.is_removed
