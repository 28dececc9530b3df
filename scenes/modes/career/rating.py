"""A person's rating in one game: its chart over time, and whom to play next."""

import math
from contextlib import suppress
from datetime import datetime
from itertools import pairwise

import pygame
from pygame import FRect, Surface

from game.household.ratings import PROVISIONAL_GAMES, Rating, bot_ratings
from game.household.results import GameProgress
from game.modes.career.tables import suggestion
from scenes.cards.marks import draw_chip
from scenes.engine.canvas import Canvas
from scenes.engine.pictures import cached_briefly
from scenes.engine.theme import (
    BODY,
    CLEAR,
    COBALT,
    FADED,
    HEADING,
    INK,
    LABEL,
    MARGIN,
    NOTE,
    PAPER,
    PARCHMENT,
    SAND,
    SMALL,
    TERRACOTTA,
    TINY,
    TITLE,
)
from scenes.modes.career.honours import draw_backlog
from scenes.ui.avatars import draw_portrait, profile_avatar
from scenes.ui.context import AppContext
from scenes.ui.old_page import Page, centred
from scenes.ui.old_widgets import Widget

_MOST_POINTS = 200
_MOST_DOTS = 40
_HEADROOM = 60


@cached_briefly
def _curve(size: tuple[int, int], heights: tuple[float, ...], pen: int) -> Surface:
    """Return a line through evenly spaced heights from 0 to 1, shaded underneath."""
    picture = Surface(size, 0, 32)
    picture.fill(PARCHMENT)
    points = [(size[0] * i / (len(heights) - 1), size[1] * (1 - height)) for i, height in enumerate(heights)]
    pygame.draw.polygon(picture, pygame.Color(PARCHMENT).lerp(COBALT, 0.16), [(0, size[1]), *points, size])
    for point, following in pairwise(points):
        pygame.draw.aaline(picture, COBALT, point, following, pen)
    return picture


class RatingPage(Page):
    """Charts a rating against the bots' own, and starts a game against the nearest of them."""

    def __init__(self, context: AppContext, game: str) -> None:
        self._game = game
        super().__init__(context, centred(1040, 640))

    @property
    def progress(self) -> GameProgress:
        return self.context.household.results.of(self.context.profile.id).games[self._game]

    def build(self) -> list[Widget]:
        history = self.context.household.results.rating_history(self.context.profile.id, self._game)
        self._times = [time for time, _ in history]
        self._ratings = [rating for _, rating in history]
        return self.footer(("button.play", self._play, "main"), ("button.back", self.back, "paper"))

    def _play(self) -> None:
        setup = suggestion(self.progress, self.context.household.seat())
        self.context.navigation.play(self.context.household.at_usual_pace(setup), is_new_deal=True)

    def update(self, dt: float) -> bool:
        return bool(self.context.household.backlog)

    def draw_contents(self, canvas: Canvas) -> None:
        say = self.say
        sheet = self.sheet
        progress = self.progress
        left = sheet.x + MARGIN + 4
        right = sheet.right - MARGIN - 4
        avatar = profile_avatar(self.context.profile, say)
        draw_portrait(canvas, avatar, (left + 34, sheet.y + 68), 68)
        title = say("rating.title", game=say(f"{self._game}.name"))
        canvas.text(title, (left + 84, sheet.y + 54), HEADING, INK, "midleft", 600)
        canvas.text(avatar.name, (left + 84, sheet.y + 86), BODY, FADED, "midleft", 500)
        games = len(self._ratings)
        canvas.text(str(self._ratings[-1]) if games else "–", (right, sheet.y + 54), TITLE, COBALT, "midright")
        if games:
            key = "rating.provisional" if games < PROVISIONAL_GAMES else "rating.games"
            canvas.text(say(key, count=games, best=max(self._ratings)), (right, sheet.y + 90), NOTE, FADED, "midright")
        self._draw_chart(canvas, FRect(left, sheet.y + 120, right - left - 132, 356))
        canvas.paragraph(say("rating.about"), (left, sheet.y + 508), right - left, NOTE, FADED)
        setup = suggestion(progress, self.context.household.seat())
        host = self.context.avatars(setup.seats)[1]
        y = self.widgets[0].rect.centery
        draw_portrait(canvas, host, (left + 28, y), 56)
        words = say("results.try", name=host.name, level=say(f"level.{setup.seats[1].player}"))
        canvas.text(words, (left + 68, y - 11), LABEL, INK, "midleft", 500)
        canvas.text(
            say("results.try_why" if games else "rating.first"), (left + 68, y + 12), NOTE, FADED, "midleft", 500
        )
        draw_backlog(canvas, self.context, sheet)

    def _draw_chart(self, canvas: Canvas, box: FRect) -> None:
        bots = bot_ratings(self._game)
        ratings = [Rating().mu, *self._ratings]
        low = min(*ratings, *bots.values()) - _HEADROOM
        span = max(*ratings, *bots.values()) + _HEADROOM - low
        # Counted back from the latest, so that the line ends at today's rating.
        shown = ratings[:: -math.ceil(len(ratings) / _MOST_POINTS)][::-1]
        heights = tuple((rating - low) / span for rating in shown)
        if self._ratings:
            canvas.put(_curve((canvas.px(box.w), canvas.px(box.h)), heights, canvas.px(2.6)), box.center)
        else:
            canvas.box(box, PARCHMENT, 0)
        for level, rating in bots.items():
            y = box.bottom - box.h * (rating - low) / span
            canvas.box(FRect(box.x, y - 0.6, box.w + 10, 1.2), FADED + "60", 0)
            canvas.text(self.say(f"level.{level}"), (box.right + 16, y), SMALL, INK, "midleft", 80)
            canvas.text(str(round(rating)), (box.right + 132, y + 1), TINY, FADED, "midright")
        canvas.box(box.inflate(3, 3), CLEAR, 4, SAND, 2)
        if not self._ratings:
            draw_chip(canvas, self.say("rating.none"), box.center, BODY, PAPER, INK, height=52)
            return
        for i, height in enumerate(heights if len(heights) <= _MOST_DOTS else ()):
            canvas.dot((box.x + box.w * i / (len(heights) - 1), box.bottom - box.h * height), 9, COBALT, PAPER, 1.5)
        canvas.dot((box.right, box.bottom - box.h * heights[-1]), 15, TERRACOTTA, PAPER, 2)
        canvas.text(self._date(self._times[0]), (box.x, box.bottom + 14), TINY, FADED, "midleft")
        canvas.text(self._date(self._times[-1]), (box.right, box.bottom + 14), TINY, FADED, "midright")

    def _date(self, time: datetime) -> str:
        with suppress(OSError, OverflowError, ValueError):  # Some systems have no local time for 1970 and before.
            time = time.astimezone()
        return f"{time.day} {self.say('history.months').split()[time.month - 1]} {time.year}"
