"""The statistics page."""

from collections import Counter

from pygame import FRect

from game.records.profiles import Profile
from game.records.save_store import Saved, SaveScan
from game.records.statistics import OPPOSITION, Category, Tally, statistics
from game.registry import GAMES
from scenes.cards.poses import columns
from scenes.engine import theme, timing
from scenes.engine.canvas import Canvas
from scenes.engine.theme import BODY, FADED, GAP, INK, LABEL, LEAF, MARGIN, NOTE, PARCHMENT, ROW, SMALL, TERRACOTTA
from scenes.ui.avatars import Avatar, draw_portrait, profile_avatar
from scenes.ui.context import AppContext
from scenes.ui.page import Page, centred
from scenes.ui.widgets import Choice, Widget

_LABELS = 160
_HEIGHT_FOR_ROWS = 430
_COLUMNS = ("games", "wins", "draws", "streak", "best_streak", "unfinished")


class StatisticsPage(Page):
    """Shows one person's results by game and opponent, with assisted games apart."""

    def __init__(self, context: AppContext) -> None:
        self._scan = SaveScan(context.saves)
        self.people: dict[str, dict[Category, Tally]] | None = None
        self._profile = context.profile.id
        self._avatars: dict[str, Avatar] = {}
        self._is_assisted = False
        super().__init__(context, centred(1216, 668))
        self.update(0)

    @property
    def is_complete(self) -> bool:
        return self.people is not None

    def build(self) -> list[Widget]:
        close = self.footer(("button.close", self.back, "main"))
        if not self.people:
            return close
        box = FRect(self.sheet.centerx - 300 - GAP / 2, self.sheet.y + 84, 300, ROW)

        def kind(is_assisted: bool) -> str:
            tallies = [tally for at, tally in self._tallies().items() if at.assisted == is_assisted]
            games = sum(tally.games + tally.unfinished for tally in tallies)
            return self.say("statistics.assisted" if is_assisted else "statistics.unassisted", games=games)

        return [
            Choice(
                box, "", list(self._avatars), self._profile, lambda id: self._avatars[id].name, self._choose_profile
            ),
            Choice(box.move(box.w + GAP, 0), "", (False, True), self._is_assisted, kind, self._choose_kind),
            *close,
        ]

    def _tallies(self) -> dict[Category, Tally]:
        return (self.people or {}).get(self._profile, {})

    def _choose_profile(self, profile: str) -> None:
        self._profile = profile
        self._choose_kind(bool(self._tallies()) and all(heading.assisted for heading in self._tallies()))

    def _choose_kind(self, is_assisted: bool) -> None:
        self._is_assisted = is_assisted
        self.refresh()

    def update(self, dt: float) -> bool:
        if self.is_complete:
            return False
        self._scan.advance(timing.READ_SAVES_QUICKLY)
        if self._scan.is_done:
            records = [entry.summary for entry in self._scan.found if isinstance(entry, Saved)]
            self.context.profiles.adopt(record.setup.seats for record in records)
            self.people = statistics(records)
            self._name_everyone([self._profile, *self.people])
            self._choose_profile(self._profile)
        return True

    def _name_everyone(self, ids: list[str]) -> None:
        """Give each person an avatar. Those who share a name are numbered, always in the same order."""
        profiles = (self.context.profiles.get(id) or Profile(id) for id in sorted(set(ids)))
        namesakes: Counter[str] = Counter()
        for profile in sorted(profiles, key=lambda profile: profile.shown_name(self.say).casefold()):
            avatar = profile_avatar(profile, self.say)
            namesakes[avatar.name.casefold()] += 1
            number = namesakes[avatar.name.casefold()]
            self._avatars[profile.id] = avatar._replace(name=f"{avatar.name} ({number})") if number > 1 else avatar

    def draw_contents(self, canvas: Canvas) -> None:
        say = self.say
        sheet = self.sheet
        self.draw_title(canvas, say("button.statistics"))
        shown = {at: tally for at, tally in self._tallies().items() if at.assisted == self._is_assisted}
        if self.people:
            draw_portrait(canvas, self._avatars[self._profile], self.widgets[0].rect.move(-34, 0).midleft, 48)
            canvas.paragraph(say("statistics.about"), (sheet.x + MARGIN + 8, sheet.bottom - 72), 860, NOTE, FADED)
        if not shown:
            key = "statistics.counting" if self.people is None else "statistics.none"
            canvas.text(say(key), sheet.center, BODY, FADED)
            return
        games = [game for game in GAMES.values() if any(at.game == game.name for at in shown)]
        pitch = min(ROW, _HEIGHT_FOR_ROWS / (len(shown) + 1.5 * len(games)))
        row = FRect(sheet.x + MARGIN, sheet.y + 136, sheet.w - 2 * MARGIN, pitch)
        for game in games:
            row.y += pitch / 2
            canvas.text(say(f"{game.name}.name"), row.move(GAP, 0).midleft, theme.SUBHEADING, TERRACOTTA, "midleft")
            with canvas.spoken_as(""):
                for cell, title in zip(_cells(row), (*_COLUMNS, *game.honours), strict=False):
                    canvas.text(say(f"statistics.{title}"), cell.center, SMALL, FADED, widest=cell.w - GAP)
            for against in OPPOSITION:
                if tally := shown.get(Category(game.name, against, self._is_assisted)):
                    row.y += pitch
                    self._draw_row(canvas, row, against, tally, game.honours)
            row.y += pitch

    def _draw_row(self, canvas: Canvas, row: FRect, against: str, tally: Tally, honours: tuple[str, ...]) -> None:
        canvas.box(row.inflate(0, -4), PARCHMENT, 8)
        label = self.say("statistics.people" if against == "people" else f"player.{against}")
        canvas.text(label, row.move(GAP, 0).midleft, BODY, INK, "midleft", _LABELS - GAP)
        figures = {name: getattr(tally, name) for name in _COLUMNS} | {name: tally.honours[name] for name in honours}
        for cell, (name, figure) in zip(_cells(row), figures.items(), strict=False):
            with canvas.spoken_as(f"{self.say(f'statistics.{name}')} {figure}", cell.center):
                canvas.text(str(figure), cell.center, LABEL, INK if figure else FADED)
        track = FRect(row.x + _LABELS, row.centery - 4, 100, 8)
        share = tally.wins / max(1, tally.games)
        canvas.progress_bar(track, share, LEAF)
        canvas.text(f"{share:.0%}" if tally.games else "–", (track.right + 8, row.centery), SMALL, FADED, "midleft")


def _cells(row: FRect) -> list[FRect]:
    start = _LABELS + 156
    return columns(FRect(row.x + start, row.y, row.w - start, row.h), 8, row.w)
