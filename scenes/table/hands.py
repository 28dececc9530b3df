"""Who at the screen has the controls, and whose hands are face up on it."""

from collections.abc import Callable

from game.core.events import Event, Moved, Place, Scored, Told, shown_to
from game.live import commands
from game.live.connection import Connection
from scenes.cards.animator import Cover
from scenes.engine import timing
from scenes.engine.tweens import Tween
from scenes.table.renderer import TableRenderer
from scenes.table.stray_presses import StrayPresses


class Handover:
    """Passes the controls from one person at the screen to the next, and covers and uncovers their hands."""

    def __init__(self, live: Connection, renderer: TableRenderer, turn_to: Callable[[int], None]) -> None:
        """Seat everyone. If there are `open_hands`, one person sees those, and plays every seat at the screen."""
        self._open_hands = tuple(live.open_hands)
        self._live = live
        self._renderer = renderer
        self._turn_to = turn_to
        self._hand_over = Tween(timing.HAND_OVER)
        self.stray_presses = StrayPresses()
        self._is_ready = False
        """Whether the person who is called may act."""
        self.is_cutting = False
        """Whether the pack is waiting to be cut, for which nobody is called."""
        self.is_automatic = False
        """Whether the next move makes itself, so that nobody is called for it."""
        self.seat_everyone()

    def seat_everyone(self) -> None:
        setup = self._live.setup
        self.at_screen = setup.seats_of("human")
        self.mode = setup.hands if len(setup.people) > 1 and not self._open_hands else "alone"
        self.called: int | None = None
        """The person at the screen whose turn it is, once the table has caught up and faces them."""
        self.player = next(iter(self.at_screen), None) if self.mode == "alone" else None
        self.face_up = self._open_hands or (tuple(self.at_screen) if self.mode in ("alone", "open") else ())
        if not setup.people:
            self.face_up = (self._renderer.layout.bottom,)  # Bots are watched from one seat.

    def owner(self, seat: int) -> int:
        """Return the seat that stands for whoever plays this one, which is the first if one person plays several."""
        return self.at_screen[0] if self._open_hands and seat in self.at_screen else seat

    @property
    def awaited(self) -> int | None:
        """The person who may now ask to see their hand."""
        return self.called if self.called not in self.face_up and self._is_ready else None

    @property
    def is_wanted(self) -> bool:
        """Whether the game needs a move from a person at the screen."""
        is_waiting = self.is_automatic or self.is_cutting or self._live.is_in_grace
        return self._live.turn in self.at_screen and not is_waiting

    @property
    def drawer(self) -> int | None:
        """The person with an open hand who may draw at once, without waiting for a discard's grace to end."""
        may_draw = self._live.is_in_grace and self._live.turn in self.at_screen and self.stray_presses.have_stopped
        return self._live.turn if may_draw else None

    def uncover(self) -> None:
        self._renderer.animator.hurry()
        if (seat := self.awaited) is not None and self._renderer.animator.has_caught_up:
            self._live.send(seat, commands.SeeHand())
            self.stray_presses.forget()
            self.player = seat
            self.face_up = (seat,)
            hand = Place("hand", seat)
            self._renderer.piles.show(hand, self._live.view(seat).piles()[hand])
            self._renderer.context.audio.play("flip")

    def cover(self) -> None:
        """Turn the open hand face down in the middle of a turn, if hands are private."""
        if self.mode in ("covered", "peek") and self.face_up:
            self._renderer.animator.add([Cover(Place("hand", self.face_up[0]))])
            self._renderer.animator.hurry()
            self.face_up = ()
            self.player = self.player if self.mode == "peek" else None

    def follow(self, events: list[Event]) -> list[Event | Cover]:
        """Return the steps to animate for events as the open hands see them, covering a hand whose turn they end."""
        self.is_automatic = self._live.is_move_automatic
        self.is_cutting = self._live.is_cut_due
        if any(map(self._is_timeout_at_screen, events)):
            self.stray_presses.expect_more()
        if not any(isinstance(event, Scored) for event in events) and self._live.turn == self.called:
            return list(events)
        self.called = None
        self._hand_over = Tween(timing.HAND_OVER)
        if self.mode != "alone":
            self.player = None
        if self.mode in ("alone", "open") or not self.face_up:
            return list(events)
        # The card leaves the open hand, and nothing after it is seen by anyone in particular.
        (seat,), self.face_up = self.face_up, ()
        after = next((i + 1 for i, event in enumerate(events[:2]) if isinstance(event, Moved)), 1)
        return [*events[:after], Cover(Place("hand", seat)), *shown_to((), events[after:])]

    def update(self, dt: float) -> bool:
        """Call the next person once the table has caught up, and say whether there is anything new to draw."""
        seat = self._live.turn
        self.stray_presses.update(dt)
        self._hand_over.advance(dt)
        if self.called is not None:
            is_guarded = self.mode in ("covered", "peek") and not self.stray_presses.have_stopped
            if self._is_ready or is_guarded or not self._hand_over.is_done:
                return False
            self._is_ready = True
            self.stray_presses.settle()
            if self.mode != "covered":
                self.player = self.called
            return True
        if seat is None or not self.is_wanted or not (self._renderer.animator.has_caught_up or self._is_trick_on_show):
            return False
        if seat != self._renderer.layout.bottom and not self._open_hands:
            if not (self._renderer.animator.is_idle or self._is_trick_on_show):
                return False
            self._turn_to(seat)
        self.called = seat
        self.player = seat if self.mode == "alone" else self.player
        self._is_ready = False
        self._renderer.context.audio.play("turn")
        return True

    @property
    def _is_trick_on_show(self) -> bool:
        """Whether only a finished trick holds a hand-over up. Where seats stay put, it can lie there meanwhile."""
        animator = self._renderer.animator
        return self._renderer.layout.is_fixed and animator.is_lingering and not animator.is_before_a_score

    def _is_timeout_at_screen(self, event: Event) -> bool:
        news = event.news if isinstance(event, Told) else None
        return news is not None and news.key == "news.time_up" and news.details["seat"] in self.at_screen
