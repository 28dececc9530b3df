"""Cards with their shadows and outlines, as cached pictures. Sizes here are in pixels."""

import pygame
from pygame import Surface

from game.core.cards import Card
from scenes.cards import faces
from scenes.cards.poses import Pose
from scenes.engine import shapes
from scenes.engine.canvas import Canvas
from scenes.engine.pictures import cached, cached_briefly
from scenes.engine.theme import FOCUS, WOOD, CardStyle, Colour

SHADED = "shaded"
"""Give this in place of an outline's colour to darken a card that can't be played now."""


def with_focus(mark: Colour) -> Colour:
    """Return a card's or a pile's mark with the focus ring around it, so that neither hides the other."""
    return f"{mark} {FOCUS}".strip()


@cached
def _art(card: Card | None, height: int, strip: int, card_style: CardStyle) -> Surface:
    if card is None:
        return faces.back(card_style.back, height)
    if card_style.is_plain:
        face = faces.plain_face(card, height, strip, card_style.pack, card_style.four_colour)
    elif strip:
        face = faces.compact_face(card, height, strip, card_style.four_colour)
    else:
        face = faces.face(card, height, card_style.pack, card_style.four_colour)
    if points := dict(card_style.rank_points).get(card[0]):
        faces.draw_points(face, points, card_style.is_plain)
    return face


@cached
def _with_shadow(card: Card | None, height: int, strip: int, card_style: CardStyle, outline: Colour) -> Surface:
    art = _art(card, height, strip, card_style)
    radius = round(art.width * faces.CORNER)
    reach = max(2, height // 36)
    pen = max(3, round(height / 38))
    marks = outline.split()
    rings = [(pen, mark) for mark in marks if mark != SHADED]
    if len(rings) > 1:
        rings = [(2 * pen + 1, rings[1][1]), (pen + 1, WOOD), rings[0]]
    margin = max(reach + reach // 2, 2 * pen + 1 if len(rings) > 1 else pen) + 1
    picture = Surface((art.width + 2 * margin, art.height + 2 * margin), pygame.SRCALPHA)
    picture.blit(shapes.glow(art.size, radius, reach, "#000000A0"), (margin - reach, margin - reach + reach // 2))
    for width, colour in rings:
        border = shapes.rounded((art.width + 2 * width, height + 2 * width), radius + width, colour)
        picture.blit(border, (margin - width, margin - width))
    picture.blit(art, (margin, margin))
    if SHADED in marks:
        picture.blit(shapes.rounded(art.size, radius, "#2A1A1448"), (margin, margin))
    return picture


@cached_briefly
def _turned(picture: Surface, angle: float, zoom: float, width: float) -> Surface:
    if width < 1:
        picture = pygame.transform.smoothscale(picture, (max(2, round(picture.width * width)), picture.height))
    return pygame.transform.rotozoom(picture, -angle, zoom) if angle or zoom != 1 else picture


@cached
def sign(suit: str, height: int, card_style: CardStyle) -> Surface:
    return faces.suit_sign(suit, height, card_style.pack, card_style.four_colour)


def card_picture(canvas: Canvas, card: Card, pose: Pose, card_style: CardStyle, outline: Colour) -> Surface:
    """Return a card's face, upright, at the size of that pose."""
    return _with_shadow(
        card, max(16, canvas.px(pose.height)), canvas.px(pose.strip) if pose.strip else 0, card_style, outline
    )


def draw_card(
    canvas: Canvas,
    card: Card | None,
    pose: Pose,
    card_style: CardStyle,
    outline: Colour = "",
    art_height: float = 0,
    width: float = 1.0,
) -> None:
    """Draw a card, or for None its back. A moving one is scaled from `art_height`; a flipping one has less `width`."""
    if pose.angle and not art_height and canvas.scale < 1.25:
        art_height = pose.height * 1.5  # Turning softens a picture, which shows where pixels are few.
    strip = canvas.px(pose.strip) if pose.strip and card else 0
    picture = _with_shadow(card, max(16, canvas.px(art_height or pose.height)), strip, card_style, outline)
    if pose.angle or art_height or width < 1:
        # In coarse steps, so that the same pictures serve again.
        angle = round(pose.angle * 2) / 2
        zoom = round(24 * pose.height / (art_height or pose.height)) / 24
        if angle or zoom != 1 or width < 1:
            picture = _turned(picture, angle, zoom, round(width * 8) / 8)
    canvas.put(picture, (pose.x, pose.y))
