"""The statistics page."""

from collections import Counter

from pygame import FRect

from game.household.profiles import Profile
from game.household.statistics import OPPOSITION, Category, Figures
from game.registry import GAMES
from scenes.cards.poses import columns
from scenes.engine import theme
from scenes.engine.canvas import Canvas
from scenes.engine.theme import BODY, FADED, GAP, INK, LABEL, LEAF, MARGIN, NOTE, PARCHMENT, ROW, SMALL, TERRACOTTA
from scenes.ui.avatars import Avatar, draw_portrait, profile_avatar
from scenes.ui.context import AppContext
from scenes.ui.old_page import Page, centred
from scenes.ui.old_widgets import Choice, Widget

_LABELS = 160
_HEIGHT_FOR_ROWS = 430
_COLUMNS = ("games", "wins", "draws", "streak", "best_streak", "unfinished")


class StatisticsPage(Page):
    """Shows one person's results by game and opponent, with assisted games apart."""

    def __init__(self, context: AppContext) -> None:
        self._profile = context.profile.id
        self._is_assisted = False
        super().__init__(context, centred(1216, 668))
        self._choose_profile(self._profile)

    def build(self) -> list[Widget]:
        close = self.footer(("button.close", self.back, "main"))
        household = self.context.household
        self.figures = household.statistics(self._profile)
        self._name_everyone([self._profile, self.context.profile.id, *household.profiles.all()])
        box = FRect(self.sheet.centerx - 300 - GAP / 2, self.sheet.y + 84, 300, ROW)

        def kind(is_assisted: bool) -> str:
            chosen = [figures for at, figures in self.figures.items() if at.assisted == is_assisted]
            games = sum(figures.games + figures.unfinished for figures in chosen)
            return self.say("statistics.assisted" if is_assisted else "statistics.unassisted", games=games)

        return [
            Choice(
                box, "", list(self._avatars), self._profile, lambda id: self._avatars[id].name, self._choose_profile
            ),
            Choice(box.move(box.w + GAP, 0), "", (False, True), self._is_assisted, kind, self._choose_kind),
            *close,
        ]

    def _choose_profile(self, profile: str) -> None:
        self._profile = profile
        self.refresh()
        self._choose_kind(bool(self.figures) and all(heading.assisted for heading in self.figures))

    def _choose_kind(self, is_assisted: bool) -> None:
        self._is_assisted = is_assisted
        self.refresh()

    def _name_everyone(self, ids: list[str]) -> None:
        """Give each person an avatar. Those who share a name are numbered, always in the same order."""
        profiles = (self.context.household.profiles.get(id) or Profile(id) for id in sorted(set(ids)))
        self._avatars: dict[str, Avatar] = {}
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
        shown = {at: figures for at, figures in self.figures.items() if at.assisted == self._is_assisted}
        draw_portrait(canvas, self._avatars[self._profile], self.widgets[0].rect.move(-34, 0).midleft, 48)
        canvas.paragraph(say("statistics.about"), (sheet.x + MARGIN + 8, sheet.bottom - 72), 860, NOTE, FADED)
        if not shown:
            key = "statistics.counting" if self.context.household.backlog else "statistics.none"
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
                if figures := shown.get(Category(game.name, against, self._is_assisted)):
                    row.y += pitch
                    self._draw_row(canvas, row, against, figures, game.honours)
            row.y += pitch

    def _draw_row(self, canvas: Canvas, row: FRect, against: str, figures: Figures, honours: tuple[str, ...]) -> None:
        canvas.box(row.inflate(0, -4), PARCHMENT, 8)
        label = self.say("statistics.people" if against == "people" else f"player.{against}")
        canvas.text(label, row.move(GAP, 0).midleft, BODY, INK, "midleft", _LABELS - GAP)
        shown = {name: getattr(figures, name) for name in _COLUMNS} | {name: figures.honours[name] for name in honours}
        for cell, (name, figure) in zip(_cells(row), shown.items(), strict=False):
            with canvas.spoken_as(f"{self.say(f'statistics.{name}')} {figure}", cell.center):
                canvas.text(str(figure), cell.center, LABEL, INK if figure else FADED)
        track = FRect(row.x + _LABELS, row.centery - 4, 100, 8)
        share = figures.wins / max(1, figures.games)
        canvas.progress_bar(track, share, LEAF)
        canvas.text(f"{share:.0%}" if figures.games else "–", (track.right + 8, row.centery), SMALL, FADED, "midleft")


def _cells(row: FRect) -> list[FRect]:
    start = _LABELS + 156
    return columns(FRect(row.x + start, row.y, row.w - start, row.h), 8, row.w)
