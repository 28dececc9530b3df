"""Expert's game of a day's deal in the viewer, opened where the person's game parted from it."""

from dataclasses import replace
from functools import partial

from pygame import FRect

from game.core.cards import Card
from game.modes.daily.difference import Choice, first_difference
from game.records.narration import log_lines
from game.records.record import Record
from game.records.setup import FAMILY, Seat
from game.records.timeline import Timeline
from scenes.cards.card_pictures import draw_card
from scenes.cards.faces import ASPECT
from scenes.cards.poses import Pose, columns, compact
from scenes.engine.canvas import Canvas
from scenes.engine.theme import BODY, COBALT, GAP, INK, NOTE, PARCHMENT, ROW, SMALL, TERRACOTTA, WIDTH
from scenes.history.viewer import Viewer
from scenes.modes.review.state import line_in_words, routes
from scenes.ui.context import AppContext
from scenes.ui.old_widgets import Button, Widget

_BAND = 66
_CARD = 54
_MOST_CARDS = 4
_BUTTON = 220


class ExpertViewer(Viewer):
    """Adds a band to the viewer, which sets the person's choice beside Expert's and leads back to it."""

    def __init__(self, context: AppContext, own: Record, experts: Record) -> None:
        self._own = own
        self.difference = first_difference(own, experts)
        others = experts.setup.seats[1:]
        face = next(member for member in reversed(FAMILY) if member not in [seat.character for seat in others])
        expert = Seat("expert", context.say("level.expert"), character=face)
        super().__init__(context, replace(experts, setup=replace(experts.setup, seats=(expert, *others))), _BAND)
        self._place = 0
        if self.difference:
            self._place = max(i for i, frame in enumerate(self.replay.frames) if frame.at == self.difference.experts.at)
            self.open_at(self._place)
        self.choices = self._choices()

    def _choices(self) -> list[tuple[list[Card], str]]:
        """Return the cards and the words of the person's choice, and then of Expert's."""
        if not self.difference:
            return []
        gestures = self._own.setup.gestures
        cards = [[route.card for route in routes(gestures, each.view, each.line)] for each in self.difference]
        words = [line_in_words(self.say, gestures, each.view, each.line) for each in self.difference]
        if words[0] == words[1]:  # They differ only in what the log tells: where a card came from, or its pile.
            words = list(map(self._logged, (Timeline(self._own), self.replay.timeline), self.difference))
        return [(some[:_MOST_CARDS], said[:1].upper() + said[1:]) for some, said in zip(cards, words, strict=True)]

    def _logged(self, timeline: Timeline, choice: Choice) -> str:
        return self.context.translator(timeline.setup)(next(log_lines(timeline, [choice.at + 1])))

    @property
    def _strip(self) -> FRect:
        return FRect(GAP + 4, self.band.y, WIDTH - 2 * GAP - 8, _BAND)

    def build(self) -> list[Widget]:
        widgets = super().build()
        if not self.difference:
            return widgets
        box = FRect(0, 0, _BUTTON, ROW).move_to(midright=self._strip.midright)
        return [*widgets, Button(box, self.say("daily.to_parting"), lambda: self.open_at(self._place))]

    def draw_contents(self, canvas: Canvas) -> None:
        super().draw_contents(canvas)
        canvas.box(self.band, PARCHMENT, 0)
        strip = self._strip
        if not self.choices:
            key = "daily.no_parting" if self._own.resigned is None else "daily.no_parting_yet"
            canvas.text(self.say(key), strip.center, BODY, INK, widest=strip.w)
            return
        cells = columns(strip.move_to(w=strip.w - _BUTTON), 2, strip.w)
        headings = ("daily.you_played", TERRACOTTA), ("daily.expert_played", COBALT)
        style = self.renderer.card_style
        for cell, (key, colour), (cards, words) in zip(cells, headings, self.choices, strict=True):
            width = _CARD * ASPECT + 2
            for i, card in enumerate(cards):
                pose = Pose(cell.x + width * (i + 0.5), cell.centery, _CARD)
                draw_card(canvas, card, compact(pose) if style.pack == "french" else pose, style)
            left = cell.x + width * len(cards) + GAP
            write = partial(canvas.text, anchor="midleft", widest=cell.right - left - GAP)
            write(self.say(key), (left, cell.centery - 12), SMALL, colour)
            write(words, (left, cell.centery + 11), NOTE, INK)
