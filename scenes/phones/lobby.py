"""Which phones are invited and which have come. It outlasts a table, so that the next game finds them still there."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Literal
from weakref import WeakSet

from game.core.errors import BadInput, cause, quoted, system_reason
from game.core.phrases import Phrase, phrase
from scenes.phones import addresses
from scenes.phones.channel import Request
from scenes.phones.join_page import Question
from scenes.phones.server import Server
from scenes.ui.context import AppContext

Presence = Literal["awaited", "joining", "seated", "dropped"]
"""An awaited seat is free. One is joining from its claim through the shared code until its page connects."""

_HAVE_SERVED: WeakSet[AppContext] = WeakSet()
"""A host that fails after it has worked is the network's fault, and no longer a mistake on the command line."""


class PhoneLobby:
    """Runs the server, and records each phone's token, its seat and whether it is there."""

    def __init__(self, context: AppContext) -> None:
        """Start the server. Raises `BadInput` if the command line's host won't do; any other failure sets `failure`."""
        self.context = context
        self.tokens: dict[int, str] = {}
        """Each invited seat's token, which is empty while there is no server."""
        self.unseated: dict[str, str] = {}
        """The tokens of the people who have no phone seat in this game, by profile."""
        self._presence: dict[str, Presence] = {}
        self.server: Server | None = None
        self.failure: Phrase | None = None
        self.hosts: Sequence[str] = ()
        """This computer's addresses, to choose from."""
        self.host = ""
        self._found: Sequence[str] = ()
        """The addresses that the computer had when it was last asked."""
        self.open()

    @property
    def seats(self) -> dict[int, Presence]:
        return {seat: self.presence(token) for seat, token in self.tokens.items()}

    def seats_that_are(self, *presences: Presence) -> list[int]:
        return [seat for seat, presence in self.seats.items() if presence in presences]

    def presence(self, token: str) -> Presence:
        return self._presence.get(token, "awaited")

    def every_token(self) -> list[str]:
        return [*self.tokens.values(), *self.unseated.values()]

    def seat_of(self, token: str) -> int | None:
        return next((seat for seat in self.tokens if self.tokens[seat] == token), None)

    def open(self, host: str = "") -> None:
        """Restart the server at that address if it is still there, or else at the likeliest. All codes change."""
        self.close()
        self.unseated = {}
        named = self.context.phones_host
        self.hosts = self._found = addresses.home_addresses() if named is None else [named]
        self.failure = None if self.hosts else phrase("phones.no_network")
        if self.hosts:
            self.host = host if host in self.hosts else self.hosts[0]
            try:
                self.server = Server(addresses.listen(self.host), self.context.wake.set, self.context.say.language)
                _HAVE_SERVED.add(self.context)
            except OSError as error:
                if named is not None and self.context not in _HAVE_SERVED:
                    raise BadInput(f"can't listen for phones at {quoted(named)}: {error.strerror}") from None
                self.failure = phrase("phones.no_server", host=self.host, cause=cause(error))
        for seat in self.tokens:
            self.invite(seat)

    def check_network(self) -> bool:
        """Read the addresses again, move to a network that the computer has just joined, and say whether it did.

        An address that only goes is waited for, since a Wi-Fi that drops for a moment comes back with the same one.
        """
        if self.context.phones_host is not None:
            return False
        before, self._found = self._found, addresses.home_addresses()
        is_new = bool(self._found) and self._found[0] not in before
        is_in_use = self.server and self.host in self._found and (self._presence or self.host == self._found[0])
        if is_new and not is_in_use:
            if self.server:
                self.context.tell(phrase("phones.moved"))
            self.open()
            return True
        self.hosts = list(dict.fromkeys([*self._found, self.host] if self.server else self._found))
        return False

    def check_server(self) -> bool:
        """Say whether the server has just stopped by itself. If so, tell the player, and forget its codes."""
        if not self.server or not self.server.failure:
            return False
        error = self.server.failure  # The server has logged it.
        reason = system_reason(error) if isinstance(error, OSError) else phrase("fault.unexpected")
        self.failure = phrase("phones.stopped_because", cause=reason)
        self.context.tell(phrase("phones.stopped"))
        self.close()
        self.unseated = {}
        self._presence.clear()
        self.tokens = dict.fromkeys(self.tokens, "")
        return True

    def invite(self, seat: int) -> None:
        """Give a seat a new code. Its old one stops working."""
        self._revoke(self.tokens.get(seat, ""))
        self.tokens[seat] = self.server.invite() if self.server else ""
        if self.server and self.context.phones_host is not None:
            with suppress(OSError):  # Whoever was reading may have stopped.
                print(self.server.address(self.tokens[seat]), flush=True)

    def dismiss(self, seat: int) -> None:
        self._revoke(self.tokens.pop(seat))

    def admit(self, profile: str) -> str:
        """Return a token for someone who has no seat in this game."""
        assert self.server
        token = self.unseated[profile] = self.server.invite()
        self._set_presence(token, "joining")
        return token

    def send_away(self, token: str) -> None:
        """Stop a token, whether or not it has a seat."""
        self.tokens = {seat: own for seat, own in self.tokens.items() if own != token}
        self.unseated = {profile: own for profile, own in self.unseated.items() if own != token}
        self._revoke(token)

    def reserve(self, seat: int, profile: str) -> str:
        """Keep a free seat for the guest who has claimed it, and return its token. It is their only one from now on."""
        self._revoke(self.unseated.pop(profile, ""))
        self._set_presence(self.tokens[seat], "joining")
        return self.tokens[seat]

    def follow_people(self, before: Mapping[int, str], after: Mapping[int, str]) -> None:
        """Move each token to its person's seat in the next game. Both mappings give profiles by seat."""
        tokens = {before[seat]: token for seat, token in self.tokens.items()}
        for profile, token in self.unseated.items():
            if tokens.get(profile) in self._presence:  # They have since come with another phone.
                self._revoke(token)
            else:
                self._revoke(tokens.get(profile, ""))
                tokens[profile] = token
        self.tokens = {seat: tokens.pop(profile) for seat, profile in after.items() if profile in tokens}
        self.unseated = {profile: token for profile, token in tokens.items() if token in self._presence}
        for profile in tokens.keys() - self.unseated.keys():
            self._revoke(tokens[profile])

    def receive(self) -> tuple[str, Request | Question] | None:
        """Return the next thing to be answered, with its token, and note which phones came and went before it."""
        while self.server and (received := self.server.receive()):
            token, what = received
            if not isinstance(what, bool):
                return token, what
            self._set_presence(token, "seated" if what else "dropped")
        return None

    def close(self) -> None:
        if self.server:
            self.server.close()
            self.server = None

    def _set_presence(self, token: str, presence: Presence) -> None:
        if token not in self._presence:
            self.context.audio.play("flip")
        self._presence[token] = presence

    def _revoke(self, token: str) -> None:
        self._presence.pop(token, None)
        if self.server:
            self.server.revoke(token)
