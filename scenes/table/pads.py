"""The pads at one table: each is kept to its own seat, told of its turn, and waited for if it goes."""

from pygame import FRect, Vector2

from game.core.phrases import phrase
from scenes.engine import glyphs, timing
from scenes.engine.canvas import Canvas
from scenes.engine.inputs import Command, Input, Pointed
from scenes.engine.pads import Claims, Pad
from scenes.engine.theme import PAPER, WOOD
from scenes.engine.tweens import Tween
from scenes.sheets.pad_seating import PadSeating, Unplugged
from scenes.table.buttons import Buttons
from scenes.table.client import Notice
from scenes.table.guide import Guide
from scenes.table.hud import face_on

_ON_ONES_TURN = ("hint", "undo", "redo")
_AT_ANY_TIME = ("last_trick", "log", "pause")


class PadSeats:
    """Lets only a seat's own pad act for it, and shows the prompts for the pad whose turn it is."""

    def __init__(self, guide: Guide, buttons: Buttons) -> None:
        self._renderer = guide.client.renderer
        self._guide = guide
        self._buttons = buttons
        self._pads = guide.context.pads
        self._client = guide.client
        self._seats = self._at_screen
        self.claims = self._pads.claims.setdefault(self._line_up, Claims())
        for lost in self.claims.missing():
            self.claims.go_on_without(lost)
        self._opener = self._pads.in_use
        """The pad that opened the table, until it has been offered a seat."""
        if self._opener and len(self._seats) == 1:
            self.claims.take(self._seats[0], self._opener)
        self._passed: Pad | None = None
        """What the seats with no pad of their own were last played with."""
        self._playing: Pad | None = None
        """The pad that is taking its own seat's turn."""
        self._last_ready: int | None = None

    @property
    def is_in_use(self) -> bool:
        return bool(self._pads.plugged and self._seats)

    def open_page(self) -> None:
        people = {seat: self._renderer.avatars[seat] for seat in self._seats}
        self._guide.context.open(PadSeating, self.claims, people)

    def prompts(self) -> dict[str, str]:
        """Return what a pad's buttons do at this moment."""
        client = self._client
        buttons = self._buttons.showing()
        keys = {}
        if client.awaited is not None:
            keys = {"peek": "pad.peek"} if client.hands.mode == "peek" else {"confirm": "pad.show"}
        if self._guide.controls.selected:
            keys |= {"confirm": "pad.put_down"} if self._guide.controls.targets() else {}
            keys |= {"cancel": "pad.put_back"}
        elif client.is_players_turn and self._guide.controls.focus:
            keys |= {"confirm": "pad.play" if client.is_one_click else "pad.pick_up", "previous next": "pad.playable"}
        if client.fast_forward.is_waiting:
            keys["confirm"] = "pad.hurry"
        if self._guide.controls.hand_card:
            keys["move_left move_right"] = "pad.arrange"
        if "sort" in buttons:
            keys["sort"] = "pad.sort"
        if client.discarder is not None:
            keys["undo"] = "pad.take_back"
        if client.hands.drawer is not None:
            keys["confirm"] = "pad.draw_now"
        if "pass" in buttons:
            keys["pass"] = "table.pass"
        offered = _ON_ONES_TURN + _AT_ANY_TIME if client.is_players_turn and client.sees_hand else _AT_ANY_TIME
        keys |= {name: f"pad.{name}" for name in offered if name in buttons and name not in keys}
        return {commands: self._renderer.say(key) for commands, key in keys.items()}

    def handle(self, action: Input) -> bool:
        """Take an input, and say whether it is to go no further. The mouse and keyboard work any seat."""
        pad = self._pads.in_use
        seat = self._acting
        if pad is None:
            return self._handle_mouse_or_keyboard(action)
        if not isinstance(action, Command) or not self._seats:
            return False
        if action.name != "peek_end" and self._find_seat(pad):
            return True
        if action.name == "undo" and (discarder := self._client.discarder) is not None:
            return not self.claims.allows(pad, discarder)
        if seat is None or action.name in _AT_ANY_TIME or self.claims.allows(pad, seat):
            return False
        if action.name == "confirm" and seat == self._ready:
            words = phrase("pad.not_yours" if pad in self.claims.shared else "refusal.wait", seat=seat)
            self._client.notice = Notice(words, "warning", Tween(timing.NOTICE / 2))
        self._pads.in_use = self._pad_for(seat)
        return True

    def update(self, dt: float) -> bool:
        self._follow_the_seating()
        if self._client.live.pause or not self._seats or self._client.live.turn is None:
            return False
        opener, self._opener = self._opener, None
        if (opener and self._find_seat(opener)) or self._wait_for_the_missing():
            return True
        before = self._pads.in_use
        self._follow_the_turn()
        if self._pads.in_use:
            self._guide.controls.suggest(next(iter(self._guide.marked_cards()), None), self._guide.marked_target())
        return self._pads.in_use is not before

    def draw(self, canvas: Canvas) -> None:
        for seat in self.claims.holders if len(self._seats) > 1 else ():
            slot = self._renderer.layout.slot("name", seat)
            side = slot.box.h * 0.5
            badge = FRect(0, 0, side, side).move_to(bottomright=face_on(slot).bottomright)
            canvas.box(badge, PAPER, side)
            canvas.put(glyphs.pad_picture(canvas.px(side * 0.78), WOOD), badge.center)
        if self._pads.in_use:
            self._draw_cues(canvas)

    def _draw_cues(self, canvas: Canvas) -> None:
        """Draw an arrow over the focused card, which is hard to find from a distance, and the button to press."""
        if (focus := self._guide.controls.focus) and focus.card:
            pose = focus.card.pose
            over_the_index = Vector2(-0.2, -0.52).rotate(pose.angle) * pose.height
            canvas.put(glyphs.marker(canvas.px(28)), pose.centre + over_the_index)
        if passing := self._buttons.showing().get("pass"):
            glyphs.draw_glyphs(canvas, "pass", self._pads.make, passing.rect.midright, 34)
        elif self._client.awaited is not None:
            command = "peek" if self._client.hands.mode == "peek" else "confirm"
            glyphs.draw_glyphs(canvas, command, self._pads.make, self._buttons.hand_cover.move(-4, 0).midright, 46)

    @property
    def _at_screen(self) -> list[int]:
        """A seat for each person at the screen."""
        return [seat for seat in self._client.live.setup.seats_of("human") if self._client.hands.owner(seat) == seat]

    @property
    def _line_up(self) -> tuple[object, ...]:
        setup = self._client.live.setup
        return setup.game, len(setup.seats), tuple(seat.name for seat in setup.seats), *self._seats

    @property
    def _acting(self) -> int | None:
        """The seat that a move, a hint, a peek or an undo would be for."""
        return next((seat for seat in (self._client.player, self._client.live.turn) if seat in self._seats), None)

    @property
    def _ready(self) -> int | None:
        """The seat whose turn it is, once it can act."""
        client = self._client
        called = client.hands.called
        return client.hands.owner(called) if called is not None and called in (client.awaited, client.player) else None

    def _handle_mouse_or_keyboard(self, action: Input) -> bool:
        if isinstance(action, Pointed):
            # Someone waiting with the mouse must not nudge the focus away from a pad's turn.
            self._pads.in_use = self._playing if len(self._seats) > 1 else None
            return self._pads.in_use is not None
        self._playing = None
        if len(self._seats) == 1:
            self.claims.clear()  # The pad has been put down, and may go to sleep without stopping the game.
        return False

    def _follow_the_turn(self) -> None:
        """Give the focus and the prompts to the pad whose turn it is."""
        pad = self._pads.in_use
        seat = self._ready
        is_new = seat != self._last_ready
        self._last_ready = seat
        if pad in self.claims.shared or (pad is None and not is_new):
            self._passed = pad
        if seat is not None and (is_new or (pad and not self.claims.allows(pad, seat))):
            pad = self._pads.in_use = self._pad_for(seat)
        self._playing = pad if seat is not None and pad is self.claims.holders.get(seat) else None
        if is_new and self._playing:
            self._playing.rumble()

    def _pad_for(self, seat: int) -> Pad | None:
        if self._passed and self._passed not in self.claims.shared:
            self._passed = next(iter(self.claims.shared), None)
        return self.claims.holders.get(seat, self._passed)

    def _find_seat(self, pad: Pad) -> bool:
        """Find a place for a new pad, and say whether that opened the seating sheet."""
        if pad in self.claims:
            return False
        if len(self._seats) == 1 and not self.claims.holders:
            self.claims.take(self._seats[0], pad)
            return False
        self.open_page()
        return True

    def _wait_for_the_missing(self) -> bool:
        is_every_seat_held = len(self.claims.holders) == len(self._seats)
        for lost in self.claims.missing():
            if lost in self.claims.shared and (lost is not self._passed or is_every_seat_held):
                self.claims.go_on_without(lost)
        if not self.claims.missing():
            return False
        self._last_ready = None
        self._guide.context.open(Unplugged, self.claims, self._renderer.avatars)
        return True

    def _follow_the_seating(self) -> None:
        if self._seats != self._at_screen:
            self._pads.claims.pop(self._line_up, None)
            self._seats = self._at_screen
            self._pads.claims[self._line_up] = self.claims
            for seat in self.claims.holders.keys() - self._seats:
                self.claims.release(self.claims.holders[seat])
