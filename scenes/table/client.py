"""The table as a client of a live game: it sends the player's commands, and feeds the changes to the animator."""

from collections.abc import Callable
from typing import NamedTuple

from game.core.events import Event, Moved, Outcome, Scored
from game.core.phrases import Phrase, phrase
from game.core.rules import Move, View
from game.live import commands
from game.live.connection import Connection
from game.live.turn_manager import bot_sides
from game.records.narration import describe
from game.records.settings import TRICK_PAUSES
from scenes.cards.cues import Cue
from scenes.engine import timing
from scenes.engine.tweens import Tween
from scenes.table.fast_forward import FastForward
from scenes.table.hands import Handover
from scenes.table.renderer import TableRenderer

Stop = Scored | Outcome
"""The animation stops at these events until the player goes on."""


class Notice(NamedTuple):
    """Words that take the prompt's place for a while."""

    words: Phrase
    tone: str
    time: Tween
    outlasts: tuple[int | None, ...] = (None,)
    """The seats whose cards leave it on show. Any other seat's next card dismisses it."""
    is_private: bool = False
    """Whether it may tell of a hand, and so goes when that is covered."""


class TableClient:
    """Sends the commands of the people at the screen to a live game, and shows its changes."""

    def __init__(
        self,
        live: Connection,
        renderer: TableRenderer,
        on_stop: Callable[[Stop], None],
        turn_to: Callable[[int], None],
    ) -> None:
        """Connect. `on_stop` is called when the animation reaches a score or the end, and `turn_to` to face a seat."""
        self.context = renderer.context
        self.renderer = renderer
        self.layout = renderer.layout
        self._on_stop = on_stop
        self.live = live
        self.piles = renderer.piles
        self.animator = renderer.animator
        self.hands = Handover(live, renderer, turn_to)
        self.people = [seat for seat in live.setup.people if self.hands.owner(seat) == seat]
        self.fast_forward = FastForward(live, renderer, self.hands)
        self._crowd_speed = timing.CROWD_SPEEDS[min(bot_sides(live.setup), len(timing.CROWD_SPEEDS)) - 1]
        self.notice: Notice | None = None
        self.holds_scores = True
        """Whether a score waits for the presses that hurry the table to stop, since they would close its sheet."""
        self.stop: Stop | None = None
        """The score that the animation has reached and not yet left, or the end."""
        renderer.on_event = self._on_event
        self._feed = live.follow(self._is_busy)
        self._collect(is_animated=False)

    @property
    def speed(self) -> float:
        """How fast time runs for the bots' delays."""
        return self.context.speed * self.fast_forward.speed

    @property
    def is_at_stop(self) -> bool:
        return self.stop is not None

    @property
    def discarder(self) -> int | None:
        """The person at the screen who can take their discard back, at a table of several people."""
        seats = self.hands.at_screen if len(self.people) > 1 else ()
        return next(filter(self.live.can_take_back, seats), None)

    @property
    def turn_shown(self) -> int | None:
        return self.renderer.turn

    @property
    def player(self) -> int | None:
        """The person at the screen who has the controls."""
        return self.hands.player

    @property
    def awaited(self) -> int | None:
        return self.hands.awaited

    @property
    def is_players_turn(self) -> bool:
        """Whether the game is waiting for the person who has the controls."""
        return self.player is not None and self.live.turn == self.player and self.hands.is_wanted

    @property
    def is_one_click(self) -> bool:
        """Whether choosing a card plays it, which needs the setting and a game with only one place to put a card."""
        return self.context.settings.one_click and len(self.layout.places) == 1

    @property
    def sees_hand(self) -> bool:
        return self.player in self.hands.face_up

    def uncover(self) -> None:
        self.hands.uncover()
        self._read_position()

    def cover(self) -> None:
        self.hands.cover()
        self._read_position()

    def hurry(self) -> None:
        """Catch the table up, so that the person to move never has to wait for an animation."""
        if self.is_players_turn and not self.animator.has_caught_up:
            self.animator.hurry()
            self.notice = None

    def attempt(self, move: Move | Phrase) -> None:
        """Make the player's move, or say why not. A phrase is the reason why a gesture was no move at all."""
        self.hurry()
        if not self.animator.has_caught_up and self.live.turn in (self.player, None):
            return  # The cards on show belong to a deal that is over.
        if isinstance(move, Phrase):
            self._refuse(move if self.is_players_turn else self.view.refusal("") or move)
        else:
            self.send(commands.MakeMove(move))

    def ask_hint(self) -> None:
        self.hurry()
        if self.is_players_turn and self.sees_hand and self.animator.has_caught_up:
            self.notice = None
            self.send(commands.AskHint())

    def undo(self) -> None:
        helped = self.live.helped
        if (seat := self.discarder) is not None:
            self.send(commands.Undo(), seat)
        elif self.player is None:
            self._refuse(phrase("undo.start_of_turn"))
        elif self.send(commands.Undo()) and self.live.helped != helped and self.live.is_recorded:
            self.notice = Notice(phrase("undo.assisted"), "news", Tween(timing.NOTICE))

    def redo(self) -> None:
        if self.player is not None:
            self.send(commands.Redo())

    def send(self, command: commands.SeatCommand, seat: int | None = None) -> bool:
        """Send a command for a seat, by default the one that has the controls, and say whether it was accepted."""
        if reason := self.live.send(self.player if seat is None else seat, command):
            self._refuse(reason)
        self._collect()
        return reason is None

    def resume(self) -> None:
        """Go on after a sheet, and from the score if that is what it showed."""
        self.live.send(None, commands.Resume())
        if isinstance(self.stop, Scored):
            if self.live.score == self.stop:
                self.live.send(None, commands.CloseScore())
            self.stop = None

    def seat_everyone(self) -> None:
        """Start again from the current position, after a seat has come to the screen or left it."""
        if self.live.turn is not None:  # Or the jump would pass over the results.
            self._feed.clear()
            self.live.send(None, commands.CloseScore())
            self.hands.seat_everyone()
            self._jump(is_animated=False)

    def update(self, dt: float) -> bool:
        """Show what has happened, and say whether there is anything new to draw."""
        self._collect()
        has_changed = self.fast_forward.update(dt)
        self.animator.hurried_speed = self.fast_forward.speed
        self.animator.holds_score = self.holds_scores and self.fast_forward.is_being_pressed
        self.animator.crowd_speed = 1 if self.turn_shown in (None, *self.people) else self._crowd_speed
        is_unwatched = not self.people and self.context.settings.speed == "instant"
        has_changed |= self.animator.update(dt, skips_pauses=is_unwatched)
        if self.notice and not self.notice.time.advance(dt):
            self.notice = None
            has_changed = True
        if self.hands.update(dt):
            self._read_position()
            return True
        return has_changed

    def _is_busy(self) -> bool:
        is_handing_over = self.hands.is_wanted and not self.is_players_turn
        return not self.is_at_stop and (self._feed.has_changes or not self.animator.is_idle or is_handing_over)

    def _refuse(self, reason: Phrase) -> None:
        self.notice = Notice(reason, "warning", Tween(timing.NOTICE), (self.player,), is_private=self.sees_hand)
        self.context.audio.play("refuse")

    def _collect(self, is_animated: bool = True) -> None:
        while change := self._feed.next_change(self.hands.face_up):
            if change.kind == "jump":
                self._jump(is_animated)
            if change.kind == "person":  # Their card starts at once, whichever client they played it on.
                self.animator.hurry()
                self.notice = None
            self.animator.add(self.hands.follow(change.events))
            self._read_position()
            if change.kind == "person":
                self.animator.update(0, skips_pauses=False)

    def _jump(self, is_animated: bool) -> None:
        self.stop = None if isinstance(self.stop, Outcome) else self.stop
        self.hands.follow([])
        for order in self.layout.hand_orders:
            order.expect_a_jump()
        self.animator.jump(self.live.visible(self.hands.face_up), is_animated, self.live.moves_this_turn)
        self.notice = None
        if is_animated:
            self.context.audio.play("slide")
        self._read_position()

    def _read_position(self) -> None:
        """Work out the view and the legal routes once after each change, since every frame asks for them."""
        self.view: View = self.live.view(self.player if self.people else self.layout.bottom)
        routes = {move: self.live.gestures.route(self.view, move) for move in self.view.legal if self.is_players_turn}
        if not self.sees_hand:
            routes = {move: route for move, route in routes.items() if not route or route.source.pile != "hand"}
            if self.notice and self.notice.is_private:
                self.notice = None
        self.legal = tuple(routes)
        self.routes = list(filter(None, routes.values()))

    def _on_event(self, event: Event, cue: Cue) -> None:
        if (words := describe(self.live.rules, event)) is None:
            return
        if isinstance(event, Scored) and event != self.live.score:
            return  # Another client has closed it already.
        if isinstance(event, Stop):
            self.notice = None
            self.stop = event
            self._on_stop(event)
        elif isinstance(event, Moved):
            if self.notice and event.source.seat not in self.notice.outlasts and cue.landing:
                self.notice = None
        elif cue.tone == "banner":
            self.context.notices.append(phrase("notice.as_said", words=self.animator.say(words)))
        elif cue.tone == "warning":
            self.notice = Notice(words, cue.tone, Tween(timing.NOTICE), tuple(range(len(self.live.players))))
        elif cue.tone and not (self.notice and self.notice.words.key == "news.time_up"):
            seconds = TRICK_PAUSES[self.context.settings.trick_pause] if cue.lingers else timing.NOTICE
            self.notice = Notice(words, cue.tone, Tween(seconds))
