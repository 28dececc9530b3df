"""The pages before and after a run, each beside the household's high scores."""

from functools import partial

from pygame import FRect

from game.household.profiles import Profile
from game.live.connection import Connection
from game.modes.arcade.mode import ArcadeMode, give_up_run, new_run
from game.modes.arcade.run import Run
from scenes.engine import shapes
from scenes.engine.canvas import Canvas
from scenes.engine.theme import (
    BODY,
    FADED,
    GAP,
    HEADING,
    INK,
    LABEL,
    MARGIN,
    MARIGOLD,
    MIST,
    NOTE,
    PAPER,
    ROSA,
    SMALL,
    SUBHEADING,
    TERRACOTTA,
    WOOD,
    Style,
)
from scenes.modes.arcade.scoreboard import draw_treat, figure
from scenes.sheets.confirm import Confirm
from scenes.sheets.profiles import ProfileEditor
from scenes.ui.avatars import draw_portrait
from scenes.ui.context import AppContext
from scenes.ui.old_page import EndPage, FooterButton, Page, centred
from scenes.ui.old_widgets import Widget

HIGH_SCORES = 8
_SHEET = (1080, 620)
_TEXT = 545
_ROW = 50
_HELP = Style("regular", 17)
_FINAL_SCORE = Style("serif", 76)


class HighScores:
    """Shows a game's best runs, with the one that has just ended, whose id is `latest`, picked out."""

    def __init__(self, context: AppContext, game: str, latest: str = "") -> None:
        self._context = context
        self._latest = latest
        self.runs = [run for run in context.household.runs.high_scores(game, HIGH_SCORES) if run.score]

    @property
    def is_a_record(self) -> bool:
        """Whether the run that has just ended is the household's best."""
        return bool(self.runs) and self.runs[0].id == self._latest

    def draw(self, canvas: Canvas, sheet: FRect) -> None:
        say = self._context.say
        box = FRect(sheet.right - MARGIN - 440, sheet.y + MARGIN, 440, 68 + HIGH_SCORES * _ROW)
        canvas.box(box, WOOD, 14, MARIGOLD, 2)
        canvas.text(say("arcade.high_scores"), (box.centerx, box.y + 32), SUBHEADING, MARIGOLD)
        for place in range(HIGH_SCORES):
            row = FRect(box.x + GAP, box.y + 58 + place * _ROW, box.w - 2 * GAP, _ROW - 4)
            run = self.runs[place] if place < len(self.runs) else None
            is_latest = run is not None and run.id == self._latest
            ink, faint = (WOOD, WOOD) if is_latest else (PAPER, MIST)
            canvas.box(row, MARIGOLD if is_latest else "#FBF4E410")
            canvas.text(str(place + 1), (row.x + 20, row.centery), LABEL, faint)
            if run:
                avatar = self._context.avatar_of(run.profile)
                draw_portrait(canvas, avatar, (row.x + 60, row.centery), 38)
                width = canvas.text(figure(run.score), row.move(-GAP, 0).midright, SUBHEADING, ink, "midright", 150)
                canvas.text(avatar.name, (row.x + 88, row.centery - 9), LABEL, ink, "midleft", row.w - 112 - width)
                reached = say("arcade.round", number=run.rounds)
                canvas.text(reached, (row.x + 88, row.centery + 11), NOTE, faint, "midleft")


class Lobby(Page):
    """Explains a game's arcade, and starts or continues a run."""

    def __init__(self, context: AppContext, game: str) -> None:
        self._game = game
        super().__init__(context, centred(*_SHEET))

    def build(self) -> list[Widget]:
        self._unfinished = self.context.household.runs.unfinished(self._game, self.context.profile.id)
        self.high_scores = HighScores(self.context, self._game)
        buttons: list[FooterButton] = [("arcade.start", self._start_afresh, "main")]
        if self._unfinished:
            ask = partial(self.context.open, Confirm, "arcade.give_up", self._start_afresh)
            resume = partial(self.context.navigation.open, ArcadeMode(self.context.household, self._unfinished))
            buttons = [("arcade.continue", resume, "main"), ("arcade.new", ask, "paper")]
        return self.footer(*buttons, ("button.back", self.back, "paper"), centre=True)

    def _start_afresh(self) -> None:
        household = self.context.household
        if self._unfinished:
            give_up_run(household, self._unfinished)
        self.context.navigation.open(ArcadeMode(household, new_run(household, self._game, household.profile)))

    def draw_contents(self, canvas: Canvas) -> None:
        say = self.say
        x = self.sheet.x + MARGIN + GAP
        title = say("arcade.title", game=say(f"{self._game}.name"))
        canvas.text(title, (x, self.sheet.y + 60), HEADING, INK, "midleft", _TEXT)
        canvas.text(say(f"arcade_help.{self._game}"), (x, self.sheet.y + 98), BODY, FADED, "midleft", _TEXT)
        y = self.sheet.y + 130
        for topic, icon in (("time", "play"), ("multiplier", "star"), ("lives", "heart"), ("pressure", "right")):
            canvas.put(shapes.icon(icon, canvas.px(28), TERRACOTTA, icon != "right"), (x + 14, y + 14))
            canvas.text(say(f"arcade_help.{topic}"), (x + 42, y + 13), LABEL, TERRACOTTA, "midleft")
            key = f"{self._game}_{topic}" if topic in ("time", "multiplier") else f"{topic}_about"
            y += 44 + canvas.paragraph(say(f"arcade_help.{key}"), (x + 42, y + 27), _TEXT - 42, _HELP, INK)
        if run := self._unfinished:
            so_far = say("arcade.so_far", number=len(run.rounds), score=figure(run.score))
            self.draw_centred(canvas, so_far, self.sheet.h - 92, SMALL, FADED)
        self.high_scores.draw(canvas, self.sheet)


class Summary(EndPage):
    """Tells how a run went, and offers one more."""

    def __init__(self, context: AppContext, live: Connection, run: Run) -> None:
        self._run = run
        self._record = run.record
        self._live = live
        (self._again,) = live.ways_on()
        self.high_scores = HighScores(context, self._record.game, self._record.id)
        super().__init__(context, centred(*_SHEET))
        context.audio.set_tension(0)
        if self.high_scores.is_a_record:
            context.audio.play("high_score")
            self.throw_confetti(160)
        elif run.ending == "lives":
            context.audio.play("lose")

    @property
    def _profile(self) -> Profile:
        return self.context.household.profiles.get(self._record.profile) or Profile(
            self._record.profile, self._record.name
        )

    def build(self) -> list[Widget]:
        buttons: list[FooterButton] = [("arcade.again", partial(self._live.choose, self._again.name), "main")]
        if self._record.score and not self._profile.name:
            buttons.append(("arcade.sign", partial(self.context.open, ProfileEditor, self._profile), "offer"))
        return self.footer(*buttons, ("button.menu", self.back, "paper"), centre=True)

    def resume(self) -> None:
        self.refresh()

    def draw_contents(self, canvas: Canvas) -> None:
        say = self.say
        standing = self._run.standing
        box = FRect(self.sheet.x + MARGIN + GAP, self.sheet.y + MARGIN, _TEXT, 468)
        canvas.text(say(f"arcade.ended_{self._run.ending}"), (box.centerx, box.y + 32), HEADING, INK, widest=box.w)
        canvas.text(figure(standing.score), (box.centerx, box.y + 108), _FINAL_SCORE, TERRACOTTA, widest=box.w)
        canvas.text(self._comparison(), (box.centerx, box.y + 170), LABEL, ROSA, widest=box.w)
        lines = {
            "arcade.rounds_won": say("arcade.of", count=standing.wins, total=self._run.round.number),
            "arcade.best_multiplier": f"×{standing.best_multiplier}",
            f"arcade.best_{self._run.rules.headline}": str(standing.best_headline or "–"),
            "arcade.pace": self._pace(),
        }
        for i, (key, value) in enumerate(lines.items()):
            y = box.y + 226 + 36 * i
            canvas.text(say(key), (box.x + 50, y), BODY, INK, "midleft")
            canvas.text(value, (box.right - 50, y), LABEL, INK, "midright")
        pitch = min(76, box.w / max(1, len(standing.treats)))
        for i, treat in enumerate(standing.treats):
            draw_treat(canvas, treat, (box.centerx + pitch * (i - (len(standing.treats) - 1) / 2), box.y + 416), 72)
        self.high_scores.draw(canvas, self.sheet)

    def _comparison(self) -> str:
        """Return how the score stands against the household's best."""
        if self._record.assisted:
            return self.say("arcade.assisted")
        if self.high_scores.is_a_record:
            return self.say("arcade.record")
        best = self.high_scores.runs[0].score if self.high_scores.runs else 0
        return self.say("arcade.short", score=figure(best - self._record.score)) if best > self._record.score else ""

    def _pace(self) -> str:
        times = [time for played in self._record.rounds for time in played.times_ms if time]
        return self.say("arcade.seconds", count=f"{sum(times) / len(times) / 1000:.1f}") if times else "–"
