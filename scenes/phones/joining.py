"""Joining through the shared code: which chairs and people a guest may choose, and who gets a chair."""

import unicodedata
from collections import Counter
from dataclasses import replace

from game.core.letters import printable
from game.core.phrases import Phrase, Translator, phrase
from game.household.profiles import FACES, Profile
from game.live import commands
from game.live.connection import Connection
from game.records.setup import LONGEST_NAME, PEOPLE, Seat
from scenes.phones import limits
from scenes.phones.guests import Guests
from scenes.phones.join_page import Claim, Question, Visit
from scenes.phones.lobby import PhoneLobby
from scenes.phones.protocol import Admission, Chair, JoinChoices, KnownPerson, Person
from scenes.ui.avatars import avatars, in_side_colours


class Joining:
    """Replies to the join page for one game."""

    def __init__(self, live: Connection, lobby: PhoneLobby, guests: Guests, previous: "Joining | None" = None) -> None:
        self._live = live
        self._lobby = lobby
        self._guests = guests
        self._context = lobby.context
        self._decided: dict[str, str | Phrase] = previous._decided if previous else {}
        """For each claim, the token that it won or the reason why it won none."""
        self._displaced: dict[int, Seat] = {}
        """For each claimed chair, whom it was set for until then."""
        self._dealt: set[int] = set()

    def is_dealt(self, seat: int) -> bool:
        """Say whether a seat's hand may have been seen. From then on only its own code, from the host, opens it."""
        return self._live.has_begun or seat in self._dealt

    @property
    def has_undealt_claim(self) -> bool:
        """Whether a guest who took a chair through the shared code could still stand up."""
        taken = self._lobby.seats_that_are("joining", "seated", "dropped")
        return any(seat in taken and not self.is_dealt(seat) for seat in self._displaced)

    def deal(self) -> None:
        """Note that everyone who has a chair is being shown their hand."""
        self._dealt |= set(self._live.setup.people) - set(self._lobby.seats_that_are("awaited"))

    def stand_up(self, seat: int) -> Phrase | None:
        """Free a chair that was taken by mistake, or return why it is too late for that."""
        if self.is_dealt(seat):
            return phrase("phones.too_late_to_stand")
        self._lobby.invite(seat)
        displaced = self._displaced.pop(seat, None)
        if displaced and displaced.profile not in self._live.setup.profiles.values():
            self._live.send(seat, commands.SetPerson(displaced.profile, displaced.name))
            self._context.refresh()
        return None

    def reply(self, question: Question) -> None:
        """Answer a question, unless its phone has stopped waiting."""
        if not question.reply.set_running_or_notify_cancel():
            return
        say = Translator(question.language)
        asked = question.asked
        outcome = self._own_token(asked) if isinstance(asked, Visit) else self._decide_once(asked)
        if isinstance(outcome, str):
            question.reply.set_result(Admission(outcome))
        else:
            question.reply.set_result(self._choices(say, say(outcome) if outcome else ""))

    @property
    def _free(self) -> list[int]:
        return sorted(seat for seat in self._lobby.seats_that_are("awaited") if not self.is_dealt(seat))

    @property
    def _can_wait(self) -> bool:
        return not self._free and self._guests.has_room

    def _own_token(self, visit: Visit) -> str | None:
        """Return the token that a phone has already. One that sits this game out may take a free chair instead."""
        server = self._lobby.server
        for token in (visit.token, self._decided.get(visit.claim)):
            is_valid = isinstance(token, str) and server and server.knows(token)
            if is_valid and (token in self._lobby.tokens.values() or not self._free):
                return str(token)
        return None

    def _choices(self, say: Translator, refusal: str) -> JoinChoices:
        live = self._live
        setup = live.as_played
        ids = live.setup.profiles
        profiles = tuple(self._context.household.profiles.get(ids.get(seat, "")) for seat in range(len(setup.seats)))
        seated = in_side_colours(avatars(setup.seats, say, profiles), setup.sides)
        free = self._free
        is_unnamed = self._context.household.profiles.is_unnamed
        is_empty = [seat in free and is_unnamed(each) for seat, each in enumerate(setup.seats)]
        chairs = []
        for seat, avatar in enumerate(seated):
            side = setup.side_of(seat)
            partners = [
                say("phones.chair_number", number=other + 1) if is_empty[other] else seated[other].name
                for other in side
                if other != seat
            ]
            partner = say("phones.partner", name=", ".join(partners)) if partners else ""
            profile = ids[seat] if seat in free else ""
            chairs.append(Chair(seat in free, is_empty[seat], profile, Person.of(avatar), partner))
        people = self._people() if free or self._can_wait else []
        worn = Counter(each.face for each in self._context.household.profiles.offered())
        return JoinChoices(
            game=say(f"{setup.title}.name"),
            chairs=chairs,
            people=[KnownPerson(each.id, Person.of(self._context.avatar_of(each.id, each.name))) for each in people],
            rarest_faces=[face for face in FACES if worn[face] == min(worn[each] for each in FACES)],
            can_wait=self._can_wait,
            refusal=refusal,
        )

    def _people(self) -> list[Profile]:
        """Return whom a guest may be: first those for whom a free chair is set, and then the rest of the household."""
        setup = self._live.setup
        profiles = self._context.household.profiles
        free = self._free
        expected = [
            profiles.get(id) or Profile(id, setup.seats[seat].name, number=seat + 1)
            for seat, id in setup.profiles.items()
            if seat in free and not profiles.is_unnamed(setup.seats[seat])
        ]
        listed = {id for seat, id in setup.profiles.items() if seat not in free} | {each.id for each in expected}
        if not free:
            listed = (listed - self._guests.gone) | self._lobby.unseated.keys()
        return expected + [each for each in profiles.offered() if each.id not in listed]

    def _decide_once(self, claim: Claim) -> str | Phrase:
        if claim.id not in self._decided:
            self._decided[claim.id] = self._decide(claim)
            if len(self._decided) > limits.REMEMBERED:
                del self._decided[next(iter(self._decided))]
        return self._decided[claim.id]

    def _decide(self, claim: Claim) -> str | Phrase:
        live = self._live
        if claim.seat is None and not self._can_wait:
            return phrase("phones.no_room")
        if claim.seat is not None and claim.seat not in self._free:
            return phrase("phones.has_begun" if live.has_begun else "phones.chair_taken")
        person = self._known_person(claim) if claim.profile else self._new_person(claim)
        if isinstance(person, Phrase):
            return person
        if claim.seat is None:
            self._guests.welcome(person.id)
            return self._lobby.admit(person.id)
        self._seat_person(claim.seat, person)
        return self._lobby.reserve(claim.seat, live.setup.profiles[claim.seat])

    def _known_person(self, claim: Claim) -> Profile | Phrase:
        return next((each for each in self._people() if each.id == claim.profile), phrase("phones.person_taken"))

    def _new_person(self, claim: Claim) -> Profile | Phrase:
        name = " ".join(printable(unicodedata.normalize("NFC", claim.name)).split())
        if all(unicodedata.category(letter)[0] in "MZ" for letter in name):
            return phrase("phones.name_missing")
        if len(name) > LONGEST_NAME:
            return phrase("phones.name_too_long", count=LONGEST_NAME)
        if claim.face not in FACES:
            return phrase("phones.face_missing")
        names = [each.name for each in self._context.household.profiles.offered()]
        names += [seat.name for seat in self._live.setup.seats if seat.player in PEOPLE]
        if name.casefold() in map(str.casefold, names):
            return phrase("phones.name_in_use", name=name)
        profile = replace(self._context.household.profiles.blank(self._context.profile.id), name=name, face=claim.face)
        self._context.save_profile(profile)
        return profile

    def _seat_person(self, seat: int, person: Profile) -> None:
        """Give a person a chair. If another was set for them, it goes to whoever was to have this one."""
        live = self._live
        displaced = self._displaced[seat] = live.setup.seats[seat]
        for other, id in live.setup.profiles.items():
            if id == person.id and other != seat:
                live.send(other, commands.SetPerson(displaced.profile, displaced.name))
        live.send(seat, commands.SetPerson(person.id, person.name))
        self._context.refresh()
