"""One phone's seat in a live game: it turns the phone's gestures into commands, and hands out its page."""

from game.core.events import Outcome, Scored
from game.core.phrases import LANGUAGES, Phrase, phrase
from game.live import commands
from game.live.connection import Connection
from game.modes.arcade.view import result_title, run_of
from scenes.phones import run_offers
from scenes.phones.gestures import Gesture, to_move, to_press
from scenes.phones.protocol import PhoneView
from scenes.phones.seat_page import LobbyFacts, SeatPage
from scenes.ui.context import AppContext

_STALE = phrase("phones.stale")
_NO_FACTS = LobbyFacts()


class PhoneSeat:
    """A client of the live game for one seat. It knows nothing of how messages travel."""

    def __init__(
        self, context: AppContext, live: Connection, seat: int | None, previous: "PhoneSeat | None" = None
    ) -> None:
        """Connect a seat, or with `None` an onlooker. `previous` is the same phone's seat in the last game."""
        self._live = live
        self._seat = seat
        self._run = run_of(live)
        self._page: SeatPage = SeatPage(context, live, seat, previous._page if previous else None)
        self._oldest_revision: int | None = None
        """A button that was pressed before this revision belongs to another game, or to a position that this seat has
        itself changed since. Other seats' moves don't count, or no button could be pressed while bots play."""

    def page(self, revision: int, hold: Phrase | None, lobby: LobbyFacts = _NO_FACTS) -> PhoneView | None:
        """Return the seat's whole page if it has changed since the last call. `hold` says why nobody can act yet."""
        if self._oldest_revision is None:
            self._oldest_revision = revision
        return self._page.changed_page(revision, self._hold(hold), bool(hold), lobby)

    def tell(self, news: Phrase) -> None:
        """Add a line to the news, after all that the game has told."""
        self._page.news.update()
        self._page.news.add(news)

    def forget_page(self) -> None:
        """Have the next call of `page` return it even if nothing has changed."""
        self._page.forget()

    def answer(self, gesture: Gesture, revision: int, hold: Phrase | None) -> str:
        """Carry out a gesture, and return the words for why it was refused, if it was."""
        before = self._live.revision
        refusal = self._attempt(gesture, revision, hold)
        if self._live.revision != before:
            self._oldest_revision = revision + self._live.revision - before
        return self.word(refusal)

    def label_of(self, offer: str) -> Phrase | None:
        """Return the words for one of the choices that the seat has now."""
        live = self._live
        labels = {way.name: way.label for way in live.ways_on()} if live.turn is None else {}
        labels |= {each.name: each.label for each in self._run_offers()}
        return labels.get(offer)

    def word(self, refusal: Phrase | None) -> str:
        """Put a refusal, if there is one, into the phone's language."""
        return self._page.translator()(refusal) if refusal else ""

    def _attempt(self, gesture: Gesture, revision: int, gathering: Phrase | None) -> Phrase | None:
        live = self._live
        is_current = gesture.revision == revision
        is_recent = (self._oldest_revision or revision) <= gesture.revision <= revision
        hold = self._hold(gathering)
        match gesture.action:
            case "prefer":
                self._page.language = gesture.language if gesture.language in LANGUAGES else ""
                self._page.wants_log = gesture.wants_log
                return None
            case "offer" if self._run:
                return gathering or self._take_run_offer(gesture.offer, is_recent)
            case "offer":
                return self._take_offer(gesture.offer, is_current)
            case _ if self._seat is None:
                return phrase("refusal.not_yours")
            case "continue":  # If someone else has closed the score, the phone has what it asked for.
                is_open = is_current and isinstance(live.announcement, Scored)
                return live.send(self._seat, commands.CloseScore()) if is_open else None
            case "pause" | "resume" | "resign" if hold and (gathering or live.score or live.turn is None):
                return hold
            case "pause":
                return live.send(self._seat, commands.Pause()) if is_recent else _STALE
            case "resume":
                return live.send(self._seat, commands.Resume()) if is_recent else _STALE
            case "resign":
                return live.send(self._seat, commands.Resign()) if is_recent else _STALE
            case _ if hold:
                return hold
            case "undo":
                return self._undo() if is_recent else _STALE
            case "hint":
                return live.send(self._seat, commands.AskHint()) if is_recent else _STALE
            case "move" if live.race:  # The table never stands still, so a press need only belong to this race.
                return self._press(gesture) if is_recent else _STALE
            case _ if not is_current:
                return _STALE
            case "redo":
                has_turn = live.turn == self._seat
                return live.send(self._seat, commands.Redo()) if has_turn else live.view(self._seat).refusal("")
        return self._move(gesture)

    def _move(self, gesture: Gesture) -> Phrase | None:
        view = self._live.view(self._seat)
        move = to_move(gesture, self._live.gestures, view)
        if isinstance(move, Phrase):
            return move if view.legal else view.refusal("")
        return self._live.send(self._seat, commands.MakeMove(move))

    def _press(self, gesture: Gesture) -> Phrase | None:
        press = to_press(gesture, self._live.gestures, self._live.view(self._seat))
        return press if isinstance(press, Phrase) else self._live.send(self._seat, commands.PressCard(press))

    def _undo(self) -> Phrase | None:
        helped = self._live.helped
        refusal = self._live.send(self._seat, commands.Undo())
        if self._live.helped != helped and self._live.is_recorded:
            self.tell(phrase("undo.assisted"))
        return refusal

    def _take_offer(self, name: str, is_current: bool) -> Phrase | None:
        """Take one of the ways on. Once one has started a game there are none, so a second tap starts nothing."""
        is_over = is_current and isinstance(self._live.announcement, Outcome)
        return None if is_over and self._live.choose(name) else phrase("phone_seat.offer_gone")

    def _run_offers(self) -> list[run_offers.RunOffer]:
        return run_offers.every_offer(self._run, self._seat) if self._run and self._seat is not None else []

    def _take_run_offer(self, name: str, is_recent: bool) -> Phrase | None:
        """Carry out a choice that still stands, whatever the teammates have done since the page was made."""
        if offer := next((each for each in self._run_offers() if each.name == name), None):
            return self._live.send(self._seat, offer.command)
        is_taken = is_recent and self._seat is not None and self._live.turn is None and self._live.choose(name)
        return None if is_taken else phrase("arcade_refusal.not_there")

    def _hold(self, gathering: Phrase | None) -> Phrase | None:
        """Return why no phone can move just now."""
        live = self._live
        if self._run and self._run.phase != "table":
            return gathering or (result_title(self._run) if self._run.result else phrase("refusal.over"))
        if live.score or live.outcome:
            return phrase("refusal.over" if live.announcement and not live.score else "phones.counting")
        return gathering or (phrase("refusal.paused") if live.pause else None)
