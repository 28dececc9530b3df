"""The evening so far: its tally with every placing, head-to-head records, and the next game."""

from functools import partial

from pygame import FRect

from game.household.evenings import Evening, Performance
from game.live.connection import Connection
from game.modes.evening.tally import TallyRow, head_to_head, standings
from game.modes.ordinary import OrdinaryGame, next_games
from game.registry import RACES
from scenes.engine.canvas import Canvas
from scenes.engine.theme import (
    CLEAR,
    COBALT,
    FADED,
    FIGURE,
    GAP,
    INK,
    LABEL,
    LEAF,
    MARIGOLD,
    NOTE,
    PAPER,
    PARCHMENT,
    SAND,
    SMALL,
    SUBHEADING,
    TERRACOTTA,
    TINY,
)
from scenes.sheets.company import who_plays
from scenes.sheets.confirm import Confirm
from scenes.ui.context import AppContext
from scenes.ui.layout import Box, Cell, Column, Grid, Panel, Picture, Row, Spoken, Text
from scenes.ui.page import FooterButton, Page
from scenes.ui.widgets import Button, portrait

_MOST_COMPARED = 10
_MOST_PLACINGS = 8
_FACE = 40
_POINTS = 52
_PADDING = (GAP, 4)


class TallyPage(Page):
    """Shows the open evening, which has at least one game, and offers the next."""

    width = 1180

    def __init__(self, context: AppContext, last: Connection | None = None) -> None:
        """Offer what can follow the `last` game, if this page is opened from its results."""
        self._last = last
        self._company = context.settings.company
        self._evening = context.household.evenings.current
        self._earlier: list[Evening] = []
        """The ended evenings, which are read only once the records of every evening are asked for."""
        self._rows = standings(self._evening)
        self._is_all_time = False
        super().__init__(context)

    def title(self) -> str:
        return self.say("evening.title")

    def content(self) -> Box:
        return Column(self._offers(), Row(self._tally(), self._head_to_head(), gap=2 * GAP, fill=True), gap=GAP + 4)

    def footer(self) -> Box:
        navigation = self.context.navigation
        has_past = self.context.household.evenings.has_earlier
        past: list[FooterButton] = [("evening.past", navigation.past_evenings, "paper")] if has_past else []
        return self.buttons(
            ("evening.who", partial(navigation.set_up_together, self._evening.games[-1].game), "paper"),
            *past,
            ("evening.end", partial(self.context.open, Confirm, "evening.ask_to_end", navigation.end_evening), "paper"),
            ("button.back", self.back, "paper"),
        )

    def resume(self) -> None:
        if self._company != self.context.settings.company:  # The last game's people are no longer those here.
            self._last = None
        self.refresh()

    def _offers(self) -> Box | None:
        last = self._last
        if last and not last.outcome:
            return None
        ways = next_games(self.context.household, last.setup if last and not last.race else None)
        buttons = []
        for way in ways:
            if isinstance(mode := way.mode, OrdinaryGame) and mode.seating:
                label = self.say(way.label)
                who = Text(who_plays(self.context, mode.seating), NOTE, PAPER)
                face = Column(Text(label, LABEL, PAPER), who, gap=0)
                buttons.append(Button(label, partial(self.context.navigation.open, mode), "main", face))
        for game, race in RACES.items():
            label = self.say("evening.play", game=self.say(f"{race.preset}.name"))
            face = Column(Text(label, LABEL, PAPER), Text(self.say("scramble.pitch"), NOTE, PAPER), gap=0)
            buttons.append(Button(label, partial(self.context.navigation.race, game, True), "offer", face))
        return Grid(buttons, len(buttons))

    def _tally(self) -> Box:
        say = self.say
        after = Text(say("evening.after", count=len(self._evening.games)), NOTE, FADED)
        captions = Row(
            Text(say("evening.placings"), TINY, FADED, "right", grow=1),
            Cell(Text(say("evening.points"), TINY, FADED, "centre"), _POINTS),
            Picture((0, 32), lambda canvas, rect: None),  # As tall as the faces over the head-to-head records.
            gap=GAP,
        )
        return Column(
            Panel(Row(Text(say("evening.tally"), SUBHEADING, TERRACOTTA), after), CLEAR, padding=(0, 2)),
            Spoken("", captions),
            *map(self._standing, self._rows),
            Text(say("evening.scoring"), NOTE, FADED),
            gap=4,
            grow=6,
            width=580,
        )

    def _standing(self, standing: TallyRow) -> Box:
        avatar = self.context.avatar_of(standing.profile)
        is_leading = standing.place == 1 and standing.points > 0
        placings = (
            Picture((27, 27), partial(_draw_placing, game.performance(standing.profile)), has_text=True)
            for game in self._evening.games[-_MOST_PLACINGS:]
        )
        row = Row(
            Cell(Text(str(standing.place), SUBHEADING, INK if is_leading else FADED, "centre"), 26),
            portrait(avatar, _FACE),
            Cell(Text(avatar.name, LABEL), 130, grow=1),
            Row(*placings, gap=4),
            Cell(Text(str(standing.points), FIGURE, COBALT, "centre"), _POINTS),
            gap=10,
        )
        panel = Panel(row, "#FFFDF6" if is_leading else PARCHMENT, MARIGOLD if is_leading else CLEAR, _PADDING)
        points = self.say("phone_seat.points", count=standing.points)
        return Spoken(f"{standing.place}, {avatar.name}, {points}", panel)

    def _head_to_head(self) -> Box:
        say = self.say
        records = head_to_head(game for evening in (*self._earlier, self._evening) for game in evening.games)
        people = {row.profile: self.context.avatar_of(row.profile) for row in self._rows[:_MOST_COMPARED]}

        def record(one: str, other: str) -> Box:
            ahead = records[one, other]
            behind = records[other, one]
            if not (ahead or behind):
                return Text("" if one == other else "·", LABEL, FADED, "centre")
            colour = INK if ahead == behind else LEAF if ahead > behind else TERRACOTTA
            words = say("speech.versus", ahead=ahead, behind=behind, one=people[one].name, other=people[other].name)
            return Spoken(words, Text(f"{ahead}–{behind}", SMALL if len(people) > 6 else LABEL, colour, "centre"))

        def line(first: Box, cells: list[Box]) -> Box:
            return Row(first, *(Cell(cell, 44, grow=1) for cell in cells), gap=2)

        corner = Picture((_FACE, 0), lambda canvas, rect: None)
        faces = Panel(line(corner, [portrait(avatar, 32) for avatar in people.values()]), CLEAR, padding=(GAP, 0))
        rows = (line(portrait(people[one], _FACE), [record(one, other) for other in people]) for one in people)
        label = say("evening.all_time" if self._is_all_time else "evening.tonight")
        span = Button(label, self._switch_span, style=SMALL, padding=(GAP, 6), width=150)
        return Column(
            Row(Text(say("evening.head_to_head"), SUBHEADING, TERRACOTTA, grow=1), span),
            faces,
            *(Panel(row, padding=_PADDING) for row in rows),
            Text(say("evening.head_to_head_about"), NOTE, FADED),
            gap=4,
            grow=5,
            width=400,
        )

    def _switch_span(self) -> None:
        self._is_all_time = not self._is_all_time
        self._earlier = self.context.household.evenings.earlier() if self._is_all_time else []
        self.refresh()


def _draw_placing(played: Performance | None, canvas: Canvas, rect: FRect) -> None:
    if played is None:
        canvas.text("·", rect.center, SMALL, FADED)
        return
    is_draw = played.place == 1 and not played.points and not played.is_helped
    canvas.dot(rect.center, rect.w, MARIGOLD if played.points else SAND)
    canvas.text("=" if is_draw else str(played.place), rect.center, SMALL, INK)
