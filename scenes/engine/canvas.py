"""Scenes describe each frame afresh, in units; the canvas repaints only the pixels that differ from the last."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass
from typing import NamedTuple

import pygame
from pygame import FRect, Rect, Surface, Vector2

from scenes.engine import pictures, shapes, text, theme
from scenes.engine.theme import BODY, CLEAR, HEIGHT, INK, RADIUS, SAND, WIDTH, Colour, Style

Point = tuple[float, float] | Vector2
LEADING = 1.32

_MOST_PATCHES = 24
_BAND = 160
"""A tall box repeats a band of this many rows. A whole sheet's pictures would push the cards out of the cache."""
_DIMMED = "#70625C"


def rect_at(centre: Point, width: float, height: float) -> FRect:
    return FRect(0, 0, width, height).move_to(center=centre)


Piece = tuple[Surface, Sequence[int]]
"""A picture, and the pixel at its top left."""


@dataclass(eq=False)
class _Scattered:
    """Holds pictures that are drawn in one go. It equals no other, so they are painted afresh in every frame."""

    pieces: Iterable[Piece]


class _Stamp(NamedTuple):
    picture: Surface | _Scattered
    area: tuple[int, int, int, int]
    """Where in the window it shows."""
    corner: tuple[int, int]
    """The picture's own pixel at the top left of that."""
    alpha: int


class Canvas:
    """Collects a frame's drawing. (0, 0) to (1280, 720) is always in view and centred; `bounds` is the whole window."""

    def __init__(self, pixels: tuple[int, int]) -> None:
        self.is_large_text = False
        self.is_high_contrast = False
        self.resize(pixels)

    def set_legibility(self, is_large_text: bool, is_high_contrast: bool) -> None:
        if (is_large_text, is_high_contrast) != (self.is_large_text, self.is_high_contrast):
            self.is_large_text = is_large_text
            self.is_high_contrast = is_high_contrast
            self.invalidate()

    @property
    def text_scale(self) -> float:
        return theme.LARGE_TEXT if self.is_large_text else 1

    def size_of(self, style: Style) -> float:
        """Return the size at which a style is drawn."""
        return style.size if style.is_fixed else style.size * self.text_scale

    def resize(self, pixels: tuple[int, int]) -> None:
        self.pixels = pixels
        self.scale = max(0.05, min(pixels[0] / WIDTH, pixels[1] / HEIGHT))
        self.bounds = FRect(0, 0, pixels[0] / self.scale, pixels[1] / self.scale)
        self.bounds.center = (WIDTH / 2, HEIGHT / 2)

        self.clip: FRect | None = None
        self._stamps: list[_Stamp] = []
        self._flat: tuple[list[_Stamp], Surface] | None = None
        self.invalidate()
        pictures.cached.fit(pixels)
        pictures.cached_briefly.fit(pixels)

    def invalidate(self) -> None:
        """Have the next frame drawn and painted afresh."""
        self._sections: dict[Hashable, tuple[object, list[_Stamp]]] = {}
        self.forget_painting()

    def forget_painting(self) -> None:
        """Have the next frame painted whole."""
        self._painted: list[_Stamp] = []
        self._under: Surface | None = None
        """While anything is scattered, this is a picture of all that lies under it, and `_painted` describes that."""
        self._over: list[Rect] = []

    def section(self, name: Hashable, state: object, draw: Callable[[], None]) -> None:
        """Call `draw`, or repeat what it drew last time if `state`, which is all that it depends on, is unchanged."""
        if name in self._sections and self._sections[name][0] == state:
            self._stamps += self._sections[name][1]
        else:
            start = len(self._stamps)
            draw()
            self._sections[name] = state, self._stamps[start:]

    def shows(self, rect: FRect) -> bool:
        """Say whether anything that is drawn in a rectangle, or just around it, could be seen."""
        return self.clip is None or bool(self.clip.colliderect(rect.inflate(8, 8)))

    def px(self, length: float) -> int:
        return max(1, round(length * self.scale))

    def to_pixels(self, point: Point) -> tuple[int, int]:
        return round((point[0] - self.bounds.x) * self.scale), round((point[1] - self.bounds.y) * self.scale)

    def to_units(self, pixel: Point) -> Vector2:
        return Vector2(pixel) / self.scale + self.bounds.topleft

    def put(self, picture: Surface, at: Point, anchor: str = "center", alpha: float = 1.0) -> Rect:
        """Draw a picture. It must be a cached one that never changes, since it is recognised by identity."""
        whole = picture.get_rect(**{anchor: self.to_pixels(at)})
        self.stamp(picture, whole, 0, alpha)
        return whole

    def stamp(self, picture: Surface, whole: Rect, first_row: int, alpha: float) -> None:
        """Fill a rectangle of pixels with a picture's rows, from that one on."""
        area = whole
        if self.clip:
            area = whole.clip(self.to_pixels(self.clip.topleft), (self.px(self.clip.w), self.px(self.clip.h)))
        if area and alpha > 0:
            corner = (area.x - whole.x, first_row + area.y - whole.y)
            self._stamps.append(_Stamp(picture, (area.x, area.y, area.w, area.h), corner, round(255 * min(1, alpha))))

    def _put_lengthened(self, picture: Surface, at: Point, extra: int, alpha: float) -> None:
        """Draw a picture with so many `extra` rows, by repeating the band in its middle."""
        if not extra:
            self.put(picture, at, alpha=alpha)
            return
        whole = Rect(0, 0, picture.width, picture.height + extra).move_to(center=self.to_pixels(at))
        end = (picture.height - _BAND) // 2
        foot = whole.bottom - end
        self.stamp(picture, whole.move_to(h=end), 0, alpha)
        for top in range(whole.top + end, foot, _BAND):
            self.stamp(picture, Rect(whole.x, top, whole.w, min(_BAND, foot - top)), end, alpha)
        self.stamp(picture, Rect(whole.x, foot, whole.w, end), picture.height - end, alpha)

    def scatter(self, pieces: Iterable[Piece], area: Rect) -> None:
        """Draw many moving pictures, which may also change, far more cheaply than `put`. `area` must hold them all.

        It is in pixels, and is not clipped. `pieces` is read once. Whatever follows is also repainted in every frame.
        """
        if area := area.clip((0, 0), self.pixels):
            self._stamps.append(_Stamp(_Scattered(pieces), (area.x, area.y, area.w, area.h), (0, 0), 255))

    def box(
        self, rect: FRect, fill: Colour, radius: float = RADIUS, edge: Colour = CLEAR, pen: float = 0, alpha: float = 1
    ) -> None:
        corner, border = self.px(radius), self.px(pen) if pen else 0
        height = min(self.px(rect.h), 2 * max(corner, border) + 4 + _BAND)
        if self.is_high_contrast:
            fill = theme.STRONG_FILLS.get(fill, fill)
            edge = theme.STRONG_FILLS.get(edge, edge)
        picture = shapes.rounded((self.px(rect.w), height), corner, fill, edge, border)
        self._put_lengthened(picture, rect.center, self.px(rect.h) - height, alpha)

    def dot(self, at: Point, side: float, fill: Colour, edge: Colour = CLEAR, pen: float = 0) -> None:
        self.box(rect_at(at, side, side), fill, side, edge, pen)

    def progress_bar(self, track: FRect, share: float, fill: Colour, empty: Colour = SAND) -> None:
        """Draw a rounded track that is filled from the left. A share of zero leaves it empty."""
        self.box(track, empty, track.h / 2)
        if share:
            self.box(track.move_to(w=max(track.h, track.w * share)), fill, track.h / 2)

    def shadow(self, rect: FRect, reach: float = 14, radius: float = RADIUS, alpha: float = 1) -> None:
        height = min(self.px(rect.h), 2 * (self.px(radius) + self.px(reach)) + 4 + _BAND)
        picture = shapes.glow((self.px(rect.w), height), self.px(radius), self.px(reach), "#000000B0")
        self._put_lengthened(picture, (rect.centerx, rect.centery + reach / 3), self.px(rect.h) - height, alpha)

    def dim(self) -> None:
        """Darken all that is drawn so far, and make one picture of it, so that what moves over it costs little."""
        if self._flat is None or self._flat[0] != self._stamps:
            picture = self._flattened()
            picture.fill(_DIMMED, special_flags=pygame.BLEND_RGB_MULT)
            self._flat = self._stamps, picture
        self._stamps = []
        self.put(self._flat[1], self.bounds.topleft, "topleft")

    def capture(self, draw: Callable[["Canvas"], None]) -> Surface:
        """Return a picture of what `draw` draws. Call this only between frames."""
        draw(self)
        picture = self._flattened()
        self._stamps = []
        return picture

    def _flattened(self) -> Surface:
        picture = Surface(self.pixels, 0, 32)
        for stamp in self._stamps:
            _blit(picture, stamp)
        return picture

    def text(
        self,
        words: str,
        at: Point,
        style: Style = BODY,
        colour: Colour = INK,
        anchor: str = "center",
        alpha: float = 1.0,
    ) -> float:
        """Draw one line, and return its width."""
        if self.is_high_contrast:
            colour = theme.STRONG_INKS.get(colour[:7], colour[:7])
        picture = text.line(words, style.face, self.px(self.size_of(style)), colour)
        return self.put(picture, at, anchor, alpha).w / self.scale

    def spoken_as(self, words: str, at: Point = (0, 0)) -> AbstractContextManager[None]:
        """Have speech say these words, which may be none, in place of any that are drawn in the block."""
        return nullcontext()

    def width_of(self, words: str, style: Style) -> float:
        return text.width(words, style.face, self.px(self.size_of(style))) / self.scale

    def wrap(self, words: str, style: Style, widest: float) -> tuple[str, ...]:
        return text.wrapped(words, style.face, self.px(self.size_of(style)), self.px(widest))

    def paint(self, surface: Surface) -> bool:
        """End the frame by painting what has changed, and say whether anything had."""
        stamps, self._stamps = self._stamps, []
        first = next((i for i, stamp in enumerate(stamps) if isinstance(stamp.picture, _Scattered)), len(stamps))
        under, over = stamps[:first], stamps[first:]
        changed = [Rect(stamp.area) for stamp in _differences(self._painted, under)]
        uncovered, self._over = self._over, _merged([Rect(stamp.area) for stamp in over])
        self._painted = under
        if not over:
            self._under = None
            _repaint(surface, under, changed + uncovered)
            return bool(changed or uncovered)
        self._under = self._under or surface.copy()
        _repaint(self._under, under, changed)
        for patch in _merged([*changed, *uncovered, *self._over]):
            surface.blit(self._under, patch, patch)
        for stamp in over:
            _blit(surface, stamp)
        return True


def _repaint(surface: Surface, stamps: list[_Stamp], changed: list[Rect]) -> None:
    areas = [stamp.area for stamp in stamps]
    for patch in _merged(changed):
        surface.set_clip(patch)
        for index in patch.collidelistall(areas):
            _blit(surface, stamps[index])
    surface.set_clip(None)


def _blit(surface: Surface, stamp: _Stamp) -> None:
    picture, area, corner, alpha = stamp
    if isinstance(picture, _Scattered):
        surface.fblits(picture.pieces)
        return
    if alpha < 255:
        picture.set_alpha(alpha)
    surface.blit(picture, area, (corner, area[2:]))
    if alpha < 255:
        picture.set_alpha(255)


def _differences(old: list[_Stamp], new: list[_Stamp]) -> set[_Stamp]:
    """Return the stamps that came, went, or changed places in the order of painting."""
    if old == new:
        return set()
    changed = set(old) ^ set(new)
    old, new = ([stamp for stamp in stamps if stamp not in changed] for stamps in (old, new))
    if old != new:
        shorter = min(len(old), len(new))
        start = next((i for i in range(shorter) if old[i] != new[i]), shorter)
        end = next((i for i in range(shorter - start) if old[-1 - i] != new[-1 - i]), shorter - start)
        changed.update(old[start : len(old) - end], new[start : len(new) - end])
    return changed


def _merged(rects: list[Rect]) -> list[Rect]:
    """Return rectangles that cover the same pixels without overlapping."""
    patches: list[Rect] = []
    for rect in map(Rect, rects):
        while (index := rect.collidelist(patches)) >= 0:
            rect.union_ip(patches.pop(index))
        patches.append(rect)
    return patches if len(patches) <= _MOST_PATCHES else [patches[0].unionall(patches[1:])]
