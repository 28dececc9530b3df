"""The ratings on a person's page: each game's chart over time, and whom to play next."""

import math
from functools import partial
from itertools import pairwise

import pygame
from pygame import FRect, Surface

from game.core.phrases import Translator
from game.household.ratings import PROVISIONAL_GAMES, Rating, bot_ratings
from game.modes.career.tables import suggestion
from game.registry import GAMES
from scenes.engine.canvas import Canvas
from scenes.engine.pictures import cached_briefly
from scenes.engine.theme import (
    CLEAR,
    COBALT,
    FADED,
    GAP,
    HEADING,
    INK,
    LABEL,
    MARGIN,
    NOTE,
    PAPER,
    PARCHMENT,
    SAND,
    SMALL,
    SUBHEADING,
    TERRACOTTA,
    TINY,
)
from scenes.engine.transcript import as_sentences
from scenes.history.words import when
from scenes.ui.context import AppContext
from scenes.ui.layout import Box, Column, Grid, Picture, Row, Text
from scenes.ui.widgets import Button, portrait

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


def rating_charts(context: AppContext, profile: str) -> Box:
    charts = [_rating(context, profile, game) for game in GAMES if bot_ratings(game)]
    return Column(Grid(charts, 2, gap=MARGIN, grow=1), Text(context.say("rating.about"), NOTE, FADED))


def _rating(context: AppContext, profile: str, game: str) -> Box:
    say = context.say
    history = context.household.results.rating_history(profile, game)
    ratings = [rating for _, rating in history]
    note, dates = say("rating.none"), None
    if history:
        key = "rating.provisional" if len(ratings) < PROVISIONAL_GAMES else "rating.games"
        note = say(key, count=len(ratings), best=max(ratings))
        first, last = (when(say, history[end][0], has_time=False) for end in (0, -1))
        dates = Text(first if first == last else f"{first} – {last}", TINY, FADED)
    name = Column(Text(say(f"{game}.name"), SUBHEADING, TERRACOTTA), Text(note, NOTE, FADED), gap=0, grow=1)
    return Column(
        Row(name, Text(str(ratings[-1]) if ratings else "", HEADING, COBALT)),
        Picture(
            (300, 180), partial(_draw_chart, say, game, ratings), _summary(say, game, ratings), grow=1, has_text=True
        ),
        dates,
        _offer(context, game) if profile == context.profile.id else None,
        gap=8,
    )


def _offer(context: AppContext, game: str) -> Box:
    """Return a button that starts a game against the level nearest to the rating of whoever is playing."""
    household = context.household
    progress = household.results.of(context.profile.id).games[game]
    setup = suggestion(progress, household.seat())
    host = context.avatars(setup.seats)[1]
    title = context.say("results.try", name=host.name, level=context.say(f"level.{setup.seats[1].player}"))
    note = context.say("results.try_why" if progress.rated_games else "rating.first")
    face = Row(portrait(host, 48), Column(Text(title, LABEL), Text(note, NOTE, FADED), gap=0, grow=1))
    return Button(title, partial(_play, context, game), face=face, padding=(GAP, 6))


def _play(context: AppContext, game: str) -> None:
    household = context.household
    setup = suggestion(household.results.of(context.profile.id).games[game], household.seat())
    context.navigation.play(household.at_usual_pace(setup), is_new_deal=True)


def _level_names(say: Translator, game: str) -> dict[str, str]:
    return {level: f"{say(f'level.{level}')} {round(rating)}" for level, rating in bot_ratings(game).items()}


def _summary(say: Translator, game: str, earned: list[int]) -> str:
    """Return the chart in words, for speech."""
    lines = [say("speech_chart.rating_levels", levels=", ".join(_level_names(say, game).values()))]
    if earned:
        shown = [round(Rating().mu), *earned]
        course = say("speech_chart.rating", first=shown[0], last=shown[-1], low=min(shown), high=max(shown))
        lines = [course, say("speech_chart.rating_latest", before=shown[-2], after=shown[-1]), *lines]
    return as_sentences(lines)


def _draw_chart(say: Translator, game: str, earned: list[int], canvas: Canvas, room: FRect) -> None:
    """Draw the ratings in order, over a line for each level of bot."""
    bots = bot_ratings(game)
    names = _level_names(say, game)
    box = room.move_to(w=room.w - 16 - max(canvas.width_of(name, SMALL) for name in names.values()))
    ratings = [Rating().mu, *earned]
    low = min(*ratings, *bots.values()) - _HEADROOM
    span = max(*ratings, *bots.values()) + _HEADROOM - low
    # Counted back from the latest, so that the line ends at today's rating.
    shown = ratings[:: -math.ceil(len(ratings) / _MOST_POINTS)][::-1]
    heights = tuple((rating - low) / span for rating in shown)
    if earned:
        canvas.put(_curve((canvas.px(box.w), canvas.px(box.h)), heights, canvas.px(2.6)), box.center)
    else:
        canvas.box(box, PARCHMENT, 0)
    pitch = canvas.size_of(SMALL)
    name_y = box.bottom + pitch / 2
    for place, (level, rating) in enumerate(bots.items()):
        y = box.bottom - box.h * (rating - low) / span
        canvas.box(FRect(box.x, y - 0.6, box.w + 10, 1.2), FADED + "60", 0)
        # Levels that lie close together have their names pushed apart.
        name_y = max(min(y, name_y - pitch), box.top + pitch * (len(bots) - place - 0.5))
        canvas.text(names[level], (box.right + 16, name_y), SMALL, INK, "midleft")
    canvas.box(box.inflate(3, 3), CLEAR, 4, SAND, 2)
    if earned:
        for i, height in enumerate(heights if len(heights) <= _MOST_DOTS else ()):
            canvas.dot((box.x + box.w * i / (len(heights) - 1), box.bottom - box.h * height), 9, COBALT, PAPER, 1.5)
        canvas.dot((box.right, box.bottom - box.h * heights[-1]), 15, TERRACOTTA, PAPER, 2)
