"""A game in progress, as the screen has it: whose eyes it is seen through, and what has been shown and said."""

from collections import deque
from collections.abc import Callable
from typing import NamedTuple

from game.events import Event, Moved, Outcome, Place, Scored, Told, as_seen_by
from game.phrases import Phrase, phrase
from game.rules import IllegalMove, Move, View
from game.sitting import Sitting
from game.tabletop import Tabletop
from game.turns import Turns
from scenes.boards.board import Board
from scenes.room import Room
from scenes.stage import timing
from scenes.stage.animator import Animator, Cover
from scenes.stage.cues import Cue
from scenes.stage.piles import Piles
from scenes.stage.tweens import Tween

LONGEST_LOG = 2000


class Notice(NamedTuple):
    """Words that take the prompt's place for a while."""

    words: Phrase
    tone: str
    seat: int | None
    """Any other seat's next card dismisses it."""
    time: Tween


class Play:
    def __init__(
        self,
        room: Room,
        sitting: Sitting,
        board: Board,
        stop: Callable[[Scored | Outcome], None],
        turn_to: Callable[[int], None],
    ) -> None:
        """`stop` is called when the animation reaches a score or the end, and `turn_to` to face another person."""
        self._room, self._board, self._stop, self._turn_to = room, board, stop, turn_to
        self.turns, self.people = Turns(sitting), sitting.people
        self.viewer: int | None = None if len(self.people) > 1 else board.bottom
        """The seat whose hand is face up: with several people, none until its owner asks. Bots are watched from one."""
        self._look()
        self.piles = Piles(Tabletop(sum(map(len, self.view.piles().values()))), board.arrange)
        self.animator = Animator(room, board, self.piles, self._witness)
        self.log: deque[Phrase] = deque(maxlen=LONGEST_LOG)
        self.notice: Notice | None = None
        self.last_move: Move | None = None
        self._hand_over = Tween(timing.HAND_OVER)
        self._called: int | None = None
        self._collect()

    @property
    def turn_shown(self) -> int | None:
        """Whose turn it is as far as the animation has got."""
        return self.piles.tabletop.facts.get("turn")

    @property
    def player(self) -> int | None:
        """The viewer, if that is a person."""
        return self.viewer if self.people else None

    @property
    def is_players_turn(self) -> bool:
        return self.player is not None and self.turns.turn == self.player

    @property
    def awaited(self) -> int | None:
        """The person who may now ask to see their hand."""
        return self._called if self.viewer is None and self._hand_over.is_done else None

    def uncover(self) -> None:
        if (seat := self.awaited) is not None:
            self.viewer, hand = seat, Place("hand", seat)
            self._look()
            self.piles.show(hand, self.view.piles()[hand])
            self._room.audio.play("flip")

    def hurry(self) -> None:
        """The person to move never has to wait for an animation."""
        if self.is_players_turn and not self.animator.has_caught_up:
            self.animator.hurry()
            self.notice = None

    def attempt(self, move: Move | Phrase) -> None:
        """Makes the player's move, or says why not. A phrase is a gesture that was no move at all."""
        assert self.viewer is not None
        self.hurry()
        if not self.animator.has_caught_up and self.turns.turn in (self.viewer, None):
            return  # The cards on show belong to a deal that is over.
        try:
            if isinstance(move, Phrase):
                raise IllegalMove(move if self.is_players_turn else phrase("refusal.wait", seat=self.turns.turn))
            self.turns.play(self.viewer, move)
        except IllegalMove as refused:
            self.notice = Notice(refused.reason, "warning", self.viewer, Tween(timing.NOTICE))
            self._room.audio.play("refuse")
            return
        self.notice, self.last_move = None, move
        self._collect()
        self.animator.update(0, skips_pauses=False)

    def update(self, dt: float) -> bool:
        """Says whether there is anything new to draw."""
        is_handing_over = self.turns.turn in self.people and not self.is_players_turn
        self.turns.update(dt, self.animator.is_idle and not is_handing_over, self._room.rate)
        self._collect()
        is_unwatched = not self.people and self._room.settings.speed == "instant"
        has_changed = self.animator.update(dt, skips_pauses=is_unwatched)
        if self.notice and not self.notice.time.advance(dt):
            self.notice, has_changed = None, True
        return self._call_the_next_person(dt) or has_changed

    def _collect(self) -> None:
        events = self.turns.take_events(self.viewer)
        if not events:
            return
        is_new_deal = any(isinstance(event, Scored) for event in events)
        if is_new_deal or self.turns.turn != self._called:
            self._called = None
        if len(self.people) > 1 and self.viewer is not None and (is_new_deal or not self.is_players_turn):
            # The card leaves the open hand, and nothing after it is seen by anyone in particular.
            after = next((i + 1 for i, event in enumerate(events[:2]) if isinstance(event, Moved)), 1)
            self.animator.add([*events[:after], Cover(Place("hand", self.viewer)), *as_seen_by(None, events[after:])])
            self.viewer = None
        else:
            self.animator.add(events)
        self._look()

    def _look(self) -> None:
        """Once after each change, since every frame asks for these."""
        self.view: View = self.turns.view(self.viewer)
        self.legal = self.view.legal if self.is_players_turn else ()
        self.routes = [route for move in self.legal if (route := self._board.route(self.view, move))]

    def _call_the_next_person(self, dt: float) -> bool:
        seat = self.turns.turn
        if self._called is not None:
            return self._hand_over.advance(dt) and self._hand_over.is_done
        if seat is None or seat not in self.people or not self.animator.has_caught_up:
            return False
        if seat != self._board.bottom:
            if not self.animator.is_idle:
                return False
            self._turn_to(seat)
        self._called, self._hand_over = seat, Tween(timing.HAND_OVER)
        self._room.audio.play("turn")
        return True

    def _witness(self, event: Event, cue: Cue) -> None:
        if isinstance(event, Scored | Outcome):
            self.log.append(event.verdict if isinstance(event, Scored) else event.how)
            self.notice = None
            self._stop(event)
        elif isinstance(event, Moved) and (said := self._board.describe(event)):
            self.log.append(said)
            if self.notice and event.source.seat != self.notice.seat and cue.landing:
                self.notice = None
        elif isinstance(event, Told) and event.news:
            self.log.append(event.news)
            if cue.tone == "banner":
                self._room.notices.append(phrase("notice.as_said", words=self.animator.say(event.news)))
            elif cue.tone:
                seconds = timing.TRICK_PAUSES[self._room.settings.trick_pause] if cue.lingers else timing.NOTICE
                self.notice = Notice(
                    event.news, cue.tone, self.turn_shown if cue.tone == "warning" else None, Tween(seconds)
                )
