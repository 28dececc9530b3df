"""A game in progress, as the screen has it: the moves that reach it, and what has been shown and said."""

from collections import deque
from collections.abc import Callable
from typing import NamedTuple

from game.core.events import Event, Moved, Outcome, Scored
from game.core.phrases import Phrase, phrase
from game.core.rules import IllegalMove, Move, View
from game.live.turn_manager import TurnManager
from game.records.narration import story, told
from scenes.cards.cues import Cue
from scenes.engine import timing
from scenes.engine.context import AppContext
from scenes.engine.tweens import Tween
from scenes.table.hands import Hands
from scenes.table.renderer import TableRenderer

LONGEST_LOG = 2000


class Notice(NamedTuple):
    """Words that take the prompt's place for a while."""

    words: Phrase
    tone: str
    seat: int | None
    """Any other seat's next card dismisses it."""
    time: Tween
    is_private: bool = False
    """It may tell of a hand, so it goes when that is covered."""


class TableClient:
    def __init__(
        self,
        context: AppContext,
        turns: TurnManager,
        renderer: TableRenderer,
        stop: Callable[[Scored | Outcome], None],
        turn_to: Callable[[int], None],
    ) -> None:
        """`stop` is called when the animation reaches a score or the end, and `turn_to` to face another person."""
        self._context, self.turns, self._layout, self._stop = context, turns, renderer.layout, stop
        self._renderer = renderer
        self.piles, self.animator, renderer.witness = renderer.piles, renderer.animator, self._witness
        self.hands, self.people = Hands(context, turns, renderer, turn_to), turns.setup.people
        self.log: deque[Phrase] = deque(maxlen=LONGEST_LOG)
        self.notice: Notice | None = None
        self.last_move: Move | None = None
        if turns.timeline.moves:
            self._jump(is_seen=False)
        self._read_position()
        self._collect()

    @property
    def turn_shown(self) -> int | None:
        return self._renderer.turn

    @property
    def player(self) -> int | None:
        """The person at the screen who has the controls."""
        return self.hands.player

    @property
    def called(self) -> int | None:
        return self.hands.called

    @property
    def awaited(self) -> int | None:
        return self.hands.awaited

    @property
    def is_players_turn(self) -> bool:
        return self.player is not None and self.turns.turn == self.player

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
        """The person to move never has to wait for an animation."""
        if self.is_players_turn and not self.animator.has_caught_up:
            self.animator.hurry()
            self.notice = None

    def attempt(self, move: Move | Phrase) -> None:
        """Makes the player's move, or says why not. A phrase is a gesture that was no move at all."""
        assert self.player is not None
        self.hurry()
        if not self.animator.has_caught_up and self.turns.turn in (self.player, None):
            return  # The cards on show belong to a deal that is over.
        if isinstance(move, Phrase):
            self._refuse(move if self.is_players_turn else self.view.refusal("") or move)
        elif reason := self.attempt_from(self.player, move):
            self._refuse(reason)

    def attempt_from(self, seat: int, move: Move) -> Phrase | None:
        """Makes a person's move and sets its card moving, or returns why not."""
        if seat == self.turns.turn:
            self.animator.hurry()
            if not self.animator.has_caught_up:
                return phrase("refusal.scoring")
        try:
            self.turns.play(seat, move)
        except IllegalMove as refused:
            return refused.reason
        self.notice, self.last_move = None, move
        self._collect()
        self.animator.update(0, skips_pauses=False)
        return None

    def undo(self) -> None:
        was_assisted = self.turns.is_assisted
        if reason := phrase("undo.start_of_turn") if self.player is None else self.turns.undo(self.player):
            self._refuse(reason)
            return
        self._jump()
        if self.turns.is_assisted and not was_assisted:
            self.notice = Notice(phrase("undo.assisted"), "news", None, Tween(timing.NOTICE))

    def redo(self) -> None:
        if self.turns.can_redo and self.player is not None:
            self.turns.redo()
            self._jump()

    def seat_everyone(self) -> None:
        """After a seat has changed hands."""
        if self.turns.turn is not None:  # Or the jump would pass over the results.
            self.turns.take_events(())
            self.hands.seat_everyone()
            self._jump(is_seen=False)

    def update(self, dt: float) -> bool:
        """Says whether there is anything new to draw."""
        is_handing_over = self.turns.turn in self.hands.at_screen and not self.is_players_turn
        self.turns.update(dt, self.animator.is_idle and not is_handing_over, self._context.rate)
        self._collect()
        is_unwatched = not self.people and self._context.settings.speed == "instant"
        has_changed = self.animator.update(dt, skips_pauses=is_unwatched)
        if self.notice and not self.notice.time.advance(dt):
            self.notice, has_changed = None, True
        if self.hands.update(dt):
            self._read_position()
            return True
        return has_changed

    def _refuse(self, reason: Phrase) -> None:
        self.notice = Notice(reason, "warning", self.player, Tween(timing.NOTICE), is_private=self.sees_hand)
        self._context.audio.play("refuse")

    def _collect(self) -> None:
        if events := self.turns.take_events(self.hands.face_up):
            self.animator.add(self.hands.follow(events))
            self._read_position()

    def _jump(self, is_seen: bool = True) -> None:
        """The table goes straight to the game's position."""
        timeline, now = self.turns.timeline, len(self.turns.timeline)
        self.hands.follow([])
        self.animator.jump(timeline.visible(now, self.hands.face_up), is_seen)
        self.log.clear()
        self.log.extend(story(timeline, range(max(0, now - LONGEST_LOG // 4), now + 1)))
        self.notice = self.last_move = None
        if is_seen:
            self._context.audio.play("slide")
        self._read_position()

    def _read_position(self) -> None:
        """Once after each change, since every frame asks for these."""
        self.view: View = self.turns.view(self.player if self.people else self._layout.bottom)
        routes = {move: self._layout.route(self.view, move) for move in self.view.legal if self.is_players_turn}
        if not self.sees_hand:
            routes = {move: route for move, route in routes.items() if not route or route.source.pile != "hand"}
            if self.notice and self.notice.is_private:
                self.notice = None
        self.legal, self.routes = tuple(routes), list(filter(None, routes.values()))

    def _witness(self, event: Event, cue: Cue) -> None:
        if (said := told(self.turns.game, event)) is None:
            return
        self.log.append(said)
        if isinstance(event, Scored | Outcome):
            self.notice = None
            self._stop(event)
        elif isinstance(event, Moved):
            if self.notice and event.source.seat != self.notice.seat and cue.landing:
                self.notice = None
        elif cue.tone == "banner":
            self._context.notices.append(phrase("notice.as_said", words=self.animator.say(said)))
        elif cue.tone:
            seconds = timing.TRICK_PAUSES[self._context.settings.trick_pause] if cue.lingers else timing.NOTICE
            self.notice = Notice(said, cue.tone, self.turn_shown if cue.tone == "warning" else None, Tween(seconds))
