"""The sign that announces a table, its boss or its result, above the hand."""

from collections.abc import Sequence

from pygame import FRect

from scenes.engine import timing
from scenes.engine.canvas import Canvas
from scenes.engine.effects import Effect, lettering, put_zoomed
from scenes.engine.theme import GAP, MARIGOLD, PAPER, WOOD, Colour, Style
from scenes.engine.tweens import spring
from scenes.ui.avatars import Avatar, draw_portrait

_FACE = 132
_MIDDLE = 230
_WIDEST = 760
_LINE = Style("serif", 23)


class Banner(Effect):
    """Shows a headline over some lines, beside a face if it has one."""

    def __init__(
        self,
        headline: str,
        lines: Sequence[str] = (),
        face: Avatar | None = None,
        colour: Colour = MARIGOLD,
        is_calm: bool = False,
    ) -> None:
        super().__init__(timing.BANNER + timing.BANNER_LINE * len(lines))
        self.words = [headline, *lines]
        self._face = face
        self._colour = colour
        self._is_calm = is_calm

    @property
    def is_moving(self) -> bool:
        """Whether it is arriving or leaving. In between it needs no frames."""
        return not 2 * timing.SWELL < self.tween.elapsed < self.tween.duration - timing.SWELL

    def draw(self, canvas: Canvas) -> None:
        tween = self.tween
        alpha = min(1, tween.elapsed / timing.LIFT, (tween.duration - tween.elapsed) / timing.LIFT)
        headline, *others = self.words
        pictures = [lettering(headline, canvas.px(52), self._colour)]
        lines = (line for words in others for line in canvas.wrap(words, _LINE, _WIDEST))
        pictures += [lettering(line, canvas.px(canvas.size_of(_LINE)), PAPER) for line in lines]
        heights = [picture.height / canvas.scale - 4 for picture in pictures]
        beside = _FACE + GAP if self._face else 0
        width = max(picture.width for picture in pictures) / canvas.scale + beside + 6 * GAP
        box = FRect(0, 0, width, max(beside, sum(heights)) + 2 * GAP)
        box.center = canvas.bounds.centerx, _MIDDLE
        canvas.box(box, WOOD + "F4", 28, self._colour, 3, alpha)
        if self._face and alpha > 0.5:
            draw_portrait(canvas, self._face, (box.x + 2 * GAP + _FACE / 2, box.centery), _FACE)
        zoom = 1 if self._is_calm else spring(min(1, tween.elapsed / timing.SWELL), 2.4)
        top = box.centery - sum(heights) / 2
        for picture, height in zip(pictures, heights, strict=True):
            at = box.centerx + beside / 2, top + height / 2
            put_zoomed(canvas, picture, at, zoom if picture is pictures[0] else 1, alpha=alpha)
            top += height
