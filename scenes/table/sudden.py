"""The band under a table on the sudden clock, which shows every seat's time as a chess clock does."""

from pygame import FRect

from game.live.tempo import SHORT_SHARE
from scenes.cards.marks import fitting_name
from scenes.engine.canvas import Canvas
from scenes.engine.theme import CHALK, CLEAR, GAP, LABEL, MARIGOLD, MIST, PAPER, SMALL, WIDTH, WOOD, Style
from scenes.table.guide import Guide
from scenes.table.hud import STEPS, ClockReading, clock_readings
from scenes.table.last_seconds import RED
from scenes.table.scene import TableScene
from scenes.ui.avatars import draw_portrait

BAND = 78
_WIDEST = 470
_FACE = 46
_DIGITS = Style("bold", 52, is_fixed=True)
_RED_SECONDS = 10
"""With this little left, a clock is red and shows tenths."""
_IDLE = "#FBF4E41A"


def digits(clock: ClockReading) -> str:
    """Return what a large clock reads."""
    return f"{clock.tenths / 10:.1f}" if clock.seconds < _RED_SECONDS else str(clock)


class SuddenGuide(Guide):
    """Guides an ordinary game, and shows its clocks large."""

    has_clocks_on_plates = False

    def __init__(self, scene: TableScene) -> None:
        super().__init__(scene.client, scene.controls)
        self._scene = scene
        self._shown: tuple[object, ...] = ()
        self._bots_seconds = 0

    def refresh(self) -> None:
        self._scene.set_footer(BAND)

    def update(self, dt: float) -> bool:
        clocks = clock_readings(self.live.clocks)
        before, self._shown = self._shown, (self.live.turn, *((digits(each), each.steps) for each in clocks))
        seat = self.live.turn
        if seat is not None and self.live.is_bots_turn:  # A person's last seconds tick by themselves.
            if clocks[seat].is_low and clocks[seat].seconds != self._bots_seconds:
                self.context.audio.play("tick")
            self._bots_seconds = clocks[seat].seconds
        return super().update(dt) | (before != self._shown)

    def spoken_text(self) -> list[str]:
        control = self.live.clocks and self.live.clocks.control
        assert control and control.increment
        return [self.context.say("clock.spoken", seconds=round(control.seconds), increment=round(control.increment))]

    def draw_footer(self, canvas: Canvas) -> None:
        band = FRect(canvas.bounds.left, self.client.renderer.bounds.bottom, canvas.bounds.w, BAND)
        canvas.box(band.inflate(4, 4).move(0, 1), WOOD, 0)
        clocks = clock_readings(self.live.clocks)
        pitch = min(_WIDEST, (WIDTH - GAP) / len(clocks))
        for seat, clock in enumerate(clocks):
            middle = WIDTH / 2 + pitch * (seat - (len(clocks) - 1) / 2), band.centery
            self._draw_clock(canvas, FRect(0, 0, pitch - 8, BAND - 10).move_to(center=middle), seat, clock)

    def _draw_clock(self, canvas: Canvas, box: FRect, seat: int, clock: ClockReading) -> None:
        avatar = self.client.renderer.avatars[seat]
        is_running = seat == self.live.turn
        is_red = clock.seconds < _RED_SECONDS
        is_lit = is_running and not is_red
        ink = WOOD if is_lit else PAPER
        canvas.box(box, RED if is_red else MARIGOLD if is_lit else _IDLE, 14, PAPER if is_running else CLEAR, 3)
        face = FRect(box.x + 10, box.y + 7, _FACE, _FACE)
        draw_portrait(canvas, avatar, face.center, _FACE)
        canvas.text(digits(clock), (box.right - GAP - 2, face.centery - 1), _DIGITS, ink, "midright")
        track = FRect(box.x + GAP, box.bottom - 11, box.w - 2 * GAP, 5)
        canvas.progress_bar(track, clock.steps / STEPS, ink, WOOD + "40" if is_lit else CHALK)
        room = box.right - 2 * GAP - canvas.width_of("0:00", _DIGITS) - (left := face.right + 8)
        if room < 4 * canvas.size_of(SMALL):
            return
        note = self._note(seat)
        has_note = canvas.width_of(note, SMALL) <= room
        pitch = canvas.size_of(SMALL) * 1.1 * has_note
        style = SMALL if canvas.is_large_text else LABEL
        name = fitting_name(canvas, style, room, avatar.name)
        canvas.text(name, (left, face.centery - pitch / 2), style, ink, "midleft")
        if has_note:
            canvas.text(note, (left, face.centery + pitch / 2), SMALL, MIST if ink == PAPER else ink, "midleft")

    def _note(self, seat: int) -> str:
        """Return what a clock gains after each turn, or else that its bot is hurrying or its flag has fallen."""
        clocks = self.live.clocks
        assert clocks and clocks.control.increment
        if seat == self.live.fallen_flag:
            return self.context.say("results.out_of_time")
        if seat not in self.live.setup.people and clocks.share_left(seat) < SHORT_SHARE:
            return self.context.say("clock.hurrying")
        return self.context.say("clock.increment", increment=round(clocks.control.increment))
