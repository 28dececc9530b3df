"""The pages before and after a run, each beside the household's high scores."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial

from pygame import FRect

from game.modes.arcade.record import RunRecord
from game.modes.arcade.run import Run
from game.modes.arcade.store import HIGH_SCORES, RunStore
from game.records.autosaver import InUse
from game.records.profiles import Profile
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
from scenes.ui.avatars import draw_portrait, profile_avatar
from scenes.ui.context import AppContext
from scenes.ui.page import EndPage, FooterButton, Page, centred
from scenes.ui.widgets import Widget

_SHEET = (1080, 620)
_TEXT = 545
_ROW = 50
_HELP = Style("regular", 17)
_FINAL_SCORE = Style("serif", 76)


class HighScores:
    """Shows a game's best runs. Each is replayed to check it, so they are read one in each frame."""

    def __init__(self, context: AppContext, store: RunStore, latest: RunRecord | None = None) -> None:
        self._context = context
        self._store = store
        self._latest = latest
        self._rest: Iterator[RunRecord] | None = store.high_scores(latest)
        self.runs: list[RunRecord] = []

    @property
    def is_complete(self) -> bool:
        return self._rest is None

    @property
    def is_a_record(self) -> bool:
        """Whether the run that has just ended is the household's best."""
        return bool(self.runs) and self.runs[0] is self._latest

    def update(self) -> bool:
        """Read the next run, and say whether there is anything new to draw."""
        if self._rest is None:
            return False
        if run := next(self._rest, None):
            self.runs.append(run)
        else:
            self._rest = None
        while self._store.notices:
            self._context.tell(self._store.notices.pop(0))
        return True

    def draw(self, canvas: Canvas, sheet: FRect) -> None:
        say = self._context.say
        box = FRect(sheet.right - MARGIN - 440, sheet.y + MARGIN, 440, 68 + HIGH_SCORES * _ROW)
        canvas.box(box, WOOD, 14, MARIGOLD, 2)
        canvas.text(say("arcade.high_scores"), (box.centerx, box.y + 32), SUBHEADING, MARIGOLD)
        for place in range(HIGH_SCORES):
            row = FRect(box.x + GAP, box.y + 58 + place * _ROW, box.w - 2 * GAP, _ROW - 4)
            run = self.runs[place] if place < len(self.runs) else None
            is_latest = bool(run) and run is self._latest
            ink, faint = (WOOD, WOOD) if is_latest else (PAPER, MIST)
            canvas.box(row, MARIGOLD if is_latest else "#FBF4E410")
            canvas.text(str(place + 1), (row.x + 20, row.centery), LABEL, faint)
            if run:
                avatar = profile_avatar(self._context.profiles.get(run.profile) or Profile(name=run.name), say)
                draw_portrait(canvas, avatar, (row.x + 60, row.centery), 38)
                width = canvas.text(figure(run.score), row.move(-GAP, 0).midright, SUBHEADING, ink, "midright", 150)
                canvas.text(avatar.name, (row.x + 88, row.centery - 9), LABEL, ink, "midleft", row.w - 112 - width)
                reached = say("arcade.round", number=len(run.rounds))
                canvas.text(reached, (row.x + 88, row.centery + 11), NOTE, faint, "midleft")


def _start(context: AppContext, store: RunStore, profile: Profile) -> None:
    context.navigation.arcade_round(store, store.new_run(profile.id, profile.name))


class Lobby(Page):
    """Explains a game's arcade, and starts or continues a run."""

    def __init__(self, context: AppContext, game: str) -> None:
        self.context = context
        self._game = game
        self._read()
        super().__init__(context, centred(*_SHEET))

    def build(self) -> list[Widget]:
        buttons: list[FooterButton] = [("arcade.start", self._start_afresh, "main")]
        if self._unfinished:
            ask = partial(self.context.open, Confirm, "arcade.give_up", self._start_afresh)
            buttons = [("arcade.continue", self._continue, "main"), ("arcade.new", ask, "paper")]
        return self.footer(*buttons, ("button.back", self.back, "paper"), centre=True)

    def _read(self) -> None:
        """Read the runs. This is done again before one is played, since another window may have moved it on."""
        self._store = RunStore(self._game)
        self._unfinished = self._store.unfinished(self.context.profile.id)
        self.high_scores = HighScores(self.context, self._store)

    def _continue(self) -> None:
        self._read()
        if self._unfinished:
            self.context.navigation.arcade_round(self._store, self._unfinished)
        else:
            self.refresh()

    def _start_afresh(self) -> None:
        if self._unfinished:
            self._read()
        if self._unfinished:
            with suppress(InUse):  # It is being played in another window, and goes on there.
                self._store.give_up(self._unfinished)
        _start(self.context, self._store, self.context.profile)

    def update(self, dt: float) -> bool:
        return self.high_scores.update()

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
            so_far = say("arcade.so_far", number=run.round.number, score=figure(run.standing.score))
            self.draw_centred(canvas, so_far, self.sheet.h - 92, SMALL, FADED)
        self.high_scores.draw(canvas, self.sheet)


class Summary(EndPage):
    """Tells how a run went, and offers one more."""

    def __init__(self, context: AppContext, run: Run) -> None:
        self._run = run
        self._record = run.record
        self._store = RunStore(self._record.game)
        self.high_scores = HighScores(context, self._store, self._record)
        self.high_scores.update()
        super().__init__(context, centred(*_SHEET))
        context.audio.set_tension(0)
        if self.high_scores.is_a_record:
            context.audio.play("high_score")
            self.throw_confetti(160)
        elif run.ending == "lives":
            context.audio.play("lose")

    @property
    def _profile(self) -> Profile:
        return self.context.profiles.get(self._record.profile) or Profile(self._record.profile, self._record.name)

    def build(self) -> list[Widget]:
        buttons: list[FooterButton] = [
            ("arcade.again", partial(_start, self.context, self._store, self._profile), "main")
        ]
        if self._record.score and not self._profile.name:
            buttons.append(("arcade.sign", partial(self.context.open, ProfileEditor, self._profile), "offer"))
        return self.footer(*buttons, ("button.menu", self.back, "paper"), centre=True)

    def resume(self) -> None:
        self.refresh()

    def update(self, dt: float) -> bool:
        return super().update(dt) | self.high_scores.update()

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
