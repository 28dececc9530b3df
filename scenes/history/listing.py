"""The history on a person's page: a row for each game, run and daily deal."""

from collections.abc import Callable
from datetime import UTC, datetime, timedelta
from functools import partial

from game.household.daily_tries import ListedTry
from game.household.games import ListedGame, RefusedFile
from game.household.history import History
from game.household.runs import ListedRun
from scenes.engine.theme import BODY, COBALT, FADED, GAP, INK, LABEL, LEAF, NOTE, TERRACOTTA, Colour
from scenes.history.game_sheet import GameSheet, RefusedSheet
from scenes.history.words import details, short_date, standing, variant, when, with_short_names
from scenes.sheets.medals import draw_try
from scenes.sheets.rewards import star
from scenes.ui.context import AppContext
from scenes.ui.figures import signed
from scenes.ui.layout import Align, Box, Column, Picture, Row, TableRow, Text
from scenes.ui.scrolling import LongList
from scenes.ui.widgets import Button, faces

_SHARES = (2.5, 5, 3.2)
_PADDING = (GAP + 4, 4)
_FACE = 34
_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)


def history_list(context: AppContext, profile: str, filter: str) -> Box:
    history = History(context.household, profile, filter)

    def row(index: int) -> Box:
        match history.at(index):
            case ListedGame() as saved:
                return _game_row(context, saved)
            case ListedRun() as run:
                return _run_row(context, run)
            case ListedTry() as listed:
                return _daily_row(context, profile, listed)
            case RefusedFile(path, reason) as refused:
                title = context.say("history.refused_file", file=path.name)
                face = _pair(title, context.say(reason), TERRACOTTA)
                return Button(title, partial(context.open, RefusedSheet, refused), face=face, padding=_PADDING)
        return Text(" ")

    if history.count:
        return LongList(history.count, row)
    return Text(context.say("history.none" if filter == "all" else "history.no_match"), BODY, FADED, "centre")


def _pair(title: str, note: str, colour: Colour = INK, align: Align = "left") -> Box:
    return Column(Text(title, LABEL, colour, align), Text(note, NOTE, FADED, align), gap=0)


def _row(context: AppContext, game: str, time: datetime, action: Callable[[], object], about: Box, end: Box) -> Button:
    name = context.say(f"{game}.name")
    face = TableRow(_SHARES, _pair(name, when(context.say, time)), about, end)
    return Button(name, action, face=face, padding=_PADDING)


def _about(picture: Box, words: str, note: str = "") -> Box:
    return Row(picture, Column(Text(words, NOTE), Text(note, NOTE, FADED), gap=0, grow=1))


def _game_row(context: AppContext, saved: ListedGame) -> Button:
    setup = saved.summary.setup
    result = saved.summary.result
    say = with_short_names(context, setup)
    seated = context.avatars_at(setup)
    about = _about(faces(seated, _FACE), " · ".join(avatar.name for avatar in seated), variant(say, setup))
    has_won = result and any(seat in setup.people for seat in result.winners)
    end = _pair(standing(say, saved), details(say, saved), LEAF if has_won else INK if result else TERRACOTTA, "right")
    return _row(context, setup.title, saved.summary.saved, partial(context.open, GameSheet, saved), about, end)


def _run_row(context: AppContext, run: ListedRun) -> Button:
    say = context.say
    score = say("history.run_score", count=run.score, score=f"{run.score:,}")
    end = _pair(score, "", COBALT, "right")
    if not run.is_over:
        end = _pair(say("history.unfinished"), score, TERRACOTTA, "right")
    time = _EPOCH + timedelta(seconds=run.time)  # Windows has no `fromtimestamp` for 1970 and before.
    page = partial(context.navigation.arcade, run.game, run.id)
    return _row(context, run.game, time, page, _about(star(_FACE), say("history.run")), end)


def _daily_row(context: AppContext, profile: str, listed: ListedTry) -> Box:
    say = context.say
    if not (played := context.household.daily_tries.get(listed.game, listed.day, profile)):
        return Text(" ")
    if played.result is None:
        end = _pair(say("daily.given_up" if played.is_over else "history.unfinished"), "", TERRACOTTA, "right")
    else:
        margin = say("history.margin", margin=signed(played.result))
        end = _pair(say(f"daily.{played.medal or 'finished'}"), margin, LEAF if played.medal else INK, "right")
    picture = Picture((_FACE, _FACE), lambda canvas, rect: draw_try(canvas, played, rect.center, _FACE))
    about = _about(picture, say("history.daily"), short_date(say, played.day))
    page = partial(context.navigation.daily, played.game, played.day)
    return _row(context, played.game, played.record.saved, page, about, end)
