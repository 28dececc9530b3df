"""The pages that follow a race: its results with the series' score and the next handicaps, and the lesson's end."""

from collections.abc import Callable
from functools import partial

from pygame import FRect

from game.core.racing import SERIES_WINS
from game.live.connection import Connection
from game.modes.scramble.series import champions, next_race, piles_left, wins_after
from scenes.cards.marks import draw_stars
from scenes.engine.canvas import Canvas
from scenes.engine.effects import draw_garland
from scenes.engine.theme import BODY, COBALT, FADED, GAP, INK, LABEL, MARGIN, NOTE, SUBHEADING, TITLE
from scenes.modes.scramble.lobby import RaceLobby
from scenes.sheets.more import MoreSheet
from scenes.sheets.rewards import plaque
from scenes.sheets.tally_strip import evening_of, tally_lines, tally_strip
from scenes.ui.context import AppContext
from scenes.ui.figures import minutes, signed
from scenes.ui.layout import Box, Column, Picture, Row, Spoken, TableRow, Text
from scenes.ui.page import EndPage
from scenes.ui.widgets import faces, portrait

_SHARES = (5, 3, 3, 3)


class RaceResults(EndPage):
    """Tells who won, how the series stands, and how many cards each seat will carry into the next race."""

    width = 960

    def __init__(self, context: AppContext, live: Connection) -> None:
        assert live.outcome and live.setup.race
        self._live = live
        self._outcome = live.outcome
        self._record = live.finished_record()
        self._piles = live.setup.race.piles
        self._wins = wins_after(live.setup.race, live.outcome)
        self._left = piles_left(live.setup, live.view(None))
        self._next = next_race(live.setup, live.outcome, live.view(None))
        super().__init__(context)

    def header(self) -> None:
        return None

    def content(self) -> Box:
        say = self.context.translator(self._live.setup)
        avatars = self.context.avatars_at(self._live.setup)
        winners = self._outcome.winners
        key = "scramble.wins_series" if champions(self._wins) else "scramble.wins_race"
        headline = say(key, seats=winners, count=len(winners)) if winners else say("outcome.draw")
        time = minutes(round(self._record.played_ms / 1000))
        notes = [say(self._outcome.how), time, say("history.moves", count=len(self._record.moves))]
        notes += [say("history.assisted")] if self._record.assisted else []
        shown = [avatars[seat].with_mood("happy") for seat in winners] or avatars
        words = Column(Text(headline, TITLE), Text(" · ".join(notes), BODY, FADED), gap=0)
        captions = (Text(say(f"scramble.{name}"), NOTE, FADED, "centre") for name in ("left", "series", "next_pile"))
        order = sorted(range(len(avatars)), key=lambda seat: (seat not in winners, self._left[seat]))
        evening = evening_of(self.context, self._live)
        return Column(
            Row(faces(shown, 84 if len(shown) < 3 else 56), words, gap=2 * GAP, align="centre"),
            Column(Spoken("", TableRow(_SHARES, Box(), *captions)), *map(self._standing, order), gap=4),
            tally_strip(tally_lines(self.context, evening)) if evening and evening.games else None,
        )

    def footer(self) -> Box:
        context = self.context
        again = self._live.ways_on()[0]
        return self.buttons(
            (again.label.key, partial(self._live.choose, again.name), "main"),
            ("scramble.change_players", partial(context.open, RaceLobby, self._next), "paper"),
            ("results.more", partial(context.open, MoreSheet, self._record), "paper"),
        )

    def draw_sheet(self, canvas: Canvas) -> None:
        super().draw_sheet(canvas)
        if champions(self._wins):
            draw_garland(canvas, (self.sheet.x - MARGIN, self.sheet.y - 60), self.sheet.w + 2 * MARGIN, 10)

    def _standing(self, seat: int) -> Box:
        say = self.say
        assert self._next.race
        has_won = seat in self._outcome.winners
        avatar = self.context.avatars_at(self._live.setup)[seat].with_mood("happy" if has_won else "")
        left = say("results.left", count=self._left[seat]) if self._left[seat] else say("results.out")
        left = say("results.resigned") if self._record.resigned == seat else left
        pile = self._next.race.piles[seat]
        change = f" ({signed(pile - self._piles[seat])})" if pile != self._piles[seat] else ""
        cards = say("results.cards", count=pile) + change
        row = TableRow(
            _SHARES,
            Row(portrait(avatar, 44), Text(avatar.name, LABEL, grow=1), gap=10),
            Text(left, LABEL, INK, "centre"),
            Picture((102, 34), _stars(self._wins[seat])),
            Text(cards, LABEL, COBALT if change else INK, "centre"),
        )
        spoken = say("scramble.standing", name=avatar.name, left=left, count=self._wins[seat], cards=cards)
        return Spoken(spoken, plaque(row, has_won, (0, 4)))


def _stars(wins: int) -> Callable[[Canvas, FRect], None]:
    return lambda canvas, rect: draw_stars(canvas, rect.center, rect.h, wins, SERIES_WINS, FADED)


class LessonDone(EndPage):
    """Ends the lesson with what it had no time to show, and the way to a real race."""

    width = 700

    def __init__(self, context: AppContext, live: Connection) -> None:
        self._live = live
        super().__init__(context)

    def title(self) -> str:
        return self.say("scramble_lesson.done")

    def content(self) -> Box:
        return Text(self.say("scramble_lesson.summary"), SUBHEADING, INK, "centre")

    def footer(self) -> Box:
        navigation = self.context.navigation
        return self.buttons(
            ("scramble_lesson.race_easy", partial(self._live.choose, self._live.ways_on()[0].name), "main"),
            ("button.together", partial(navigation.race, self._live.setup.game, True), "paper"),
            ("button.menu", self.back, "paper"),
        )
