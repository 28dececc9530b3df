"""Which phones are invited and which have come. It outlasts a table, so that a rematch finds them still seated."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Literal
from weakref import WeakSet

from game.core.errors import BadInput, quoted
from game.core.phrases import Phrase, phrase
from scenes.engine.context import AppContext
from scenes.phones import addresses
from scenes.phones.gestures import Gesture
from scenes.phones.server import Server

Presence = Literal["awaited", "seated", "dropped"]

_HAVE_SERVED: WeakSet[AppContext] = WeakSet()
"""A host that fails after it has worked is the network's fault, and no longer a mistake on the command line."""


class PhoneLobby:
    """Runs the server, and records whether each invited seat's phone is awaited, seated or has dropped."""

    def __init__(self, context: AppContext) -> None:
        """Start the server. Raises `BadInput` if the command line's host won't do; any other failure sets `failure`."""
        self.context = context
        self.seats: dict[int, Presence] = {}
        self.server: Server | None = None
        self.failure: Phrase | None = None
        self.hosts: Sequence[str] = ()
        """This computer's addresses, to choose from."""
        self.host = ""
        self.open()

    def open(self, host: str = "") -> None:
        """Restart the server at that address, or else at the likeliest. Every seat gets a new code."""
        self.close()
        named = self.context.phones_host
        self.hosts = addresses.home_addresses() if named is None else [named]
        self.failure = None if self.hosts else phrase("phones.no_network")
        if self.hosts:
            self.host = host or self.hosts[0]
            try:
                self.server = Server(addresses.listen(self.host), self.context.wake.set, self.context.say.language)
                _HAVE_SERVED.add(self.context)
            except OSError as error:
                cause = addresses.cause(error)
                if named is not None and self.context not in _HAVE_SERVED:
                    raise BadInput(f"can't listen for phones at {quoted(named)}: {cause}") from None
                self.failure = phrase("phones.no_server", host=self.host, cause=cause)
        for seat in self.seats:
            self.invite(seat)

    def invite(self, seat: int) -> None:
        """Give a seat a new code. Its old one stops working."""
        self.seats[seat] = "awaited"
        if self.server:
            self.server.invite(seat)
            if self.context.phones_host is not None:
                with suppress(OSError):  # Whoever was reading may have stopped.
                    print(self.server.address(seat), flush=True)

    def dismiss(self, seat: int) -> None:
        del self.seats[seat]
        if self.server:
            self.server.revoke(seat)

    def seats_that_are(self, presence: Presence) -> list[int]:
        return [seat for seat in self.seats if self.seats[seat] == presence]

    def gestures(self) -> Iterator[tuple[int, Gesture]]:
        """Yield the gestures since the last call, and note which phones have come and gone."""
        for seat, what in self.server.receive() if self.server else ():
            if isinstance(what, Gesture):
                yield seat, what
                continue
            if what and self.seats[seat] == "awaited":
                self.context.audio.play("flip")
            self.seats[seat] = "seated" if what else "dropped"

    def close(self) -> None:
        if self.server:
            self.server.close()
            self.server = None
