"""One phone's seat in a live game: what its page shows, and what its gestures do."""

import math

from game.core.events import Told
from game.core.phrases import Phrase, phrase
from game.live import commands
from game.live.live_game import LiveGame
from scenes.cards.phone_panels import Json
from scenes.engine.context import AppContext
from scenes.phones.gestures import Gesture, to_move
from scenes.phones.messages import PublicState, message


class PhoneSeat:
    """A client of the live game for one seat. It knows nothing of how messages travel."""

    def __init__(self, context: AppContext, live: LiveGame, seat: int, previous: "PhoneSeat | None" = None) -> None:
        """Connect. `previous` is the same phone's seat in the game before this one."""
        self._context = context
        self._live = live
        self._seat = seat
        self._connection = live.connect()
        self._timeout: Phrase | None = None
        """What the clock last played, until the person moves again."""
        self._shown: object = None

    def page(self, revision: int, hold: Phrase | None) -> Json | None:
        """Return the seat's whole page if it has changed since the last call. `hold` says why nobody can act yet."""
        live = self._live
        self._read_news()
        public = self._public_state(hold)
        clock = math.ceil(live.clocks.left[self._seat]) if live.clocks and self._seat == live.turn else None
        if self._shown == (public, revision, clock):
            return None
        self._shown = public, revision, clock
        return message(live.view(self._seat), live.gestures, public, revision, clock, self._timeout)

    def forget_page(self) -> None:
        """Have the next call of `page` return it even if nothing has changed."""
        self._shown = None

    def answer(self, gesture: Gesture, revision: int, hold: Phrase | None) -> str:
        """Carry out a gesture, and return the words for why it was refused, if it was."""
        refusal = self._attempt(gesture, revision, hold)
        return self._public_state(hold).say(refusal) if refusal else ""

    def _attempt(self, gesture: Gesture, revision: int, hold: Phrase | None) -> Phrase | None:
        if hold := self._hold(hold):
            return hold
        if gesture.revision != revision:
            return phrase("phones.stale")
        view = self._live.view(self._seat)
        move = to_move(gesture, self._live.gestures, view)
        if isinstance(move, Phrase):
            return move if view.legal else view.refusal("")
        self._timeout = None
        return self._live.send(self._seat, commands.MakeMove(move))

    def _read_news(self) -> None:
        while change := self._connection.next_change([self._seat]):
            for event in change.events:
                match event:
                    case Told(_, Phrase("news.time_up", details) as news) if details["seat"] == self._seat:
                        self._timeout = news

    def _hold(self, gathering: Phrase | None) -> Phrase | None:
        """Return why no phone can move just now."""
        live = self._live
        if live.score or live.timeline.outcome:
            return phrase("refusal.over" if live.announcement and not live.score else "phones.counting")
        return gathering or (phrase("refusal.paused") if live.pause else None)

    def _public_state(self, hold: Phrase | None) -> PublicState:
        context = self._context
        live = self._live
        return PublicState(
            live.rules,
            context.translator(live.as_played),
            context.avatars(live.as_played.seats),
            context.card_style(live.rules.pack),
            context.settings.table,
            context.settings.reduced_motion,
            self._hold(hold),
            live.announcement,
            is_between_deals=bool(live.score) and live.turn is not None,
            hides_cards=live.hides_cards,
        )
