"""The end of a game as the table shows it, before any sheet: a spectacle for a win, and a quiet word for a loss."""

from collections.abc import Callable, Iterable, Sequence
from random import Random
from typing import Literal, NamedTuple

from pygame import FRect, Rect, Vector2

from game.core.cards import Card
from game.core.events import Moved, Outcome
from game.core.phrases import Translator
from game.live.connection import Connection
from scenes.cards.poses import Pose
from scenes.engine import timing
from scenes.engine.canvas import Canvas, rect_at
from scenes.engine.effects import Effects, draw_garland, lettering, put_zoomed
from scenes.engine.theme import MARIGOLD, PAPER, TITLE, WIDTH, WOOD
from scenes.engine.tweens import Tween, ease_out, spring
from scenes.table import ending_acts as acts
from scenes.table.ending_acts import Script, Show
from scenes.table.fallen_flag import fallen_flag
from scenes.table.renderer import TableRenderer
from scenes.ui.avatars import draw_portrait

Kind = Literal["cards", "pinata", "fireworks", "grand", "quiet"]
WINS: tuple[Kind, ...] = ("cards", "pinata", "fireworks")
"""An ordinary win gets one of these."""

_MOST_CARDS = 12


class Finale(NamedTuple):
    """Says which ending to play, and what it announces."""

    kind: Kind
    headline: str
    winners: Sequence[int] = ()
    """The seats whose faces are shown."""
    note: str = ""
    fanfare: str = "win"
    second_fanfare: str = ""


def finale_for(live: Connection, outcome: Outcome, say: Translator) -> Finale:
    """Return the ending that an outcome deserves. The length of the game picks among those for an ordinary win."""
    people = live.setup.people
    winners = outcome.winners
    if not winners:
        return Finale("quiet", say("outcome.draw"), fanfare="lose")
    named = say("outcome.winners", seats=winners, count=len(winners))
    if people and set(people).isdisjoint(winners):
        return Finale("quiet", named, winners, fanfare="lose")
    headline = say("outcome.you", count=len(winners)) if len(people) == 1 else named
    if outcome.honours:
        honour = outcome.honours[0]
        kind: Kind = "grand" if honour == "capote" else "fireworks"
        return Finale(kind, say(f"honour.{honour}"), winners, headline, *outcome.honours[:2])
    return Finale(WINS[(live.position + sum(outcome.score)) % len(WINS)], headline, winners, say(outcome.how))


def _cards_seen(live: Connection, renderer: TableRenderer) -> list[tuple[Card, Pose]]:
    """Return the cards that were last played for all to see, each where it was put."""
    layout = renderer.layout
    seen: dict[Card, Pose] = {}
    for at in range(live.position, max(0, live.position - 4 * _MOST_CARDS), -1):
        move = next((event for event in live.public_events(at) if isinstance(event, Moved)), None)
        if move and move.target.pile in ("centre", "played") and (card := move.cards[0]):
            seen.setdefault(card, layout.arrange(move.target, [card])[0])
    middle = Pose(*renderer.bounds.center, 130)
    return list(seen.items())[:_MOST_CARDS] or [(card, middle) for card in layout.showcase]


def _fitted(canvas: Canvas, words: str, size: float) -> float:
    """Return that size of lettering, or a smaller one if the words would be too wide for the banner."""
    return min(size, 0.84 * WIDTH * canvas.size_of(TITLE) / canvas.width_of(words, TITLE))


class Ending:
    """Plays a finale over a picture of the table."""

    def __init__(
        self, finale: Finale, live: Connection, renderer: TableRenderer, draw_table: Callable[[Canvas], None]
    ) -> None:
        self.finale = finale
        self._renderer = renderer
        context = renderer.context
        self._is_calm = context.settings.reduced_motion or finale.kind == "quiet"
        self.effects = Effects()
        scenery = context.canvas.capture(draw_table)
        cards = [] if self._is_calm else _cards_seen(live, renderer)
        self._show = Show(context, scenery, cards, renderer.card_style, self.effects, Random(live.position))
        self._scripts: dict[Script, float] = {}
        """Each running script, and the time at which it goes on."""
        self._banner: Tween | None = None
        self._banner_at = Vector2(context.canvas.bounds.center)
        kind = "calm" if self._is_calm and finale.kind != "quiet" else finale.kind
        self._fallen_flag = live.fallen_flag
        self._time = Tween(timing.ENDINGS[kind] + (0 if self._fallen_flag is None else timing.FALLEN_FLAG))
        self._start(self._direct())

    @property
    def can_be_skipped(self) -> bool:
        """Whether it has begun. A press before that is the rest of the winning move, or of a race with the clock."""
        return self._time.elapsed >= (timing.LAST_CARD if self._fallen_flag is None else timing.AFTER_TIMEOUT)

    def update(self, dt: float) -> bool:
        """Let time pass, and say whether the ending goes on. It stops if the window changes size."""
        self._time.advance(dt)
        if self._time.is_done or self._show.scenery.size != self._renderer.context.canvas.pixels:
            return False
        while due := [script for script, time in self._scripts.items() if time <= self._time.elapsed]:
            for script in due:
                if (wait := next(script, None)) is None:
                    del self._scripts[script]
                else:
                    self._scripts[script] += wait
        self.effects.update(dt)
        if self._banner:
            self._banner.advance(dt)
        return True

    def draw(self, canvas: Canvas) -> None:
        canvas.scatter([(self._show.scenery, (0, 0))], Rect((0, 0), canvas.pixels))
        self.effects.draw(canvas)
        if self._banner:
            self._draw_banner(canvas, self._banner)

    def _start(self, *scripts: Script) -> None:
        self._scripts |= dict.fromkeys(scripts, self._time.elapsed)

    def _one_by_one(self, scripts: Iterable[Script], gap: float) -> Script:
        for script in scripts:
            self._start(script)
            yield gap

    def _announce(self, drop: float = 0) -> None:
        self._banner = Tween(timing.ARRIVAL)
        self._banner_at.y += drop
        for fanfare in filter(None, (self.finale.fanfare, self.finale.second_fanfare)):
            self._renderer.context.audio.play(fanfare)

    def _direct(self) -> Script:
        show = self._show
        if (seat := self._fallen_flag) is not None:
            words = self._renderer.say("outcome.out_of_time", seat=seat)
            yield from fallen_flag(show, self._renderer.avatars[seat], words)
        yield timing.LAST_CARD
        if self._is_calm:
            self._announce()
        elif self.finale.kind == "cards":
            self._announce(-130)
            self._start(acts.bouncing_cards(show, 26), acts.cannons(show, 160))
        elif self.finale.kind == "fireworks":
            self._announce(170)
            self._start(acts.nightfall(show), self._one_by_one(acts.rockets(show, 11), 0.4))
        elif self.finale.kind == "pinata":
            self._start(acts.nightfall(show))
            yield from acts.pinata(show)
            self._announce(150)
        else:
            self._announce()
            self._start(acts.cannons(show, 400))
            yield from acts.spiralling_cards(show, 10, 2.4)
            self._start(acts.nightfall(show), self._lower_the_banner())
            yield from acts.pinata(show)
            self._start(acts.rain(show, 350, 3), self._one_by_one(acts.rockets(show, 12), 0.34))
            yield 3.4
            yield from acts.cannons(show, 400)

    def _lower_the_banner(self) -> Script:
        top = self._banner_at.y
        for step in range(1, 31):
            self._banner_at.y = top + 190 * ease_out(step / 30)
            yield 1 / 60

    def _draw_banner(self, canvas: Canvas, arrival: Tween) -> None:
        kind, headline, winners, note, *_ = self.finale
        shown = ease_out(arrival.progress)
        zoom = 1 if self._is_calm else spring(arrival.progress, 2.4)
        size = _fitted(canvas, headline, {"quiet": TITLE.size, "grand": 128}.get(kind, 84))
        words = lettering(headline, canvas.px(size), PAPER if kind == "quiet" else MARIGOLD)
        below = lettering(note, canvas.px(_fitted(canvas, note, 26 * canvas.text_scale)), PAPER) if note else None
        at = self._banner_at
        band = rect_at(at, max(words.width, below.width if below else 0) / canvas.scale + 110, size * 1.3 + 28)
        band.h += 36 * canvas.text_scale if below else 0
        if self._is_calm and kind != "quiet":
            draw_garland(canvas, (canvas.bounds.left, canvas.bounds.top + 4), canvas.bounds.w, 40)
        canvas.box(band, WOOD + "F0", 30, PAPER if kind == "quiet" else MARIGOLD, 3, alpha=shown)
        side = 96 if kind == "quiet" else 124
        for number, seat in enumerate(winners if shown > 0.3 else ()):
            x = at.x + (number - (len(winners) - 1) / 2) * side * 1.08
            face = FRect(0, 0, side, side).move_to(midbottom=(x, band.top + 22 + 60 * (1 - zoom)))
            canvas.dot(face.center, side + 8, PAPER if kind == "quiet" else MARIGOLD)
            draw_portrait(canvas, self._renderer.avatars[seat].with_mood("happy"), face.center, side)
        put_zoomed(canvas, words, at + (0, 6), zoom, alpha=shown)
        if below:
            canvas.put(below, (at.x, band.bottom - 12), "midbottom", shown)
