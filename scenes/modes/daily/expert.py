"""Expert's game of a day's deal in the viewer, opened where the person's game parted from it."""

from dataclasses import replace

from game.core.cards import Card
from game.modes.daily.difference import Branch, first_difference
from game.records.narration import log_lines
from game.records.record import Record
from game.records.setup import FAMILY, Seat
from game.records.timeline import Timeline
from scenes.cards.card_row import card_row
from scenes.engine.theme import COBALT, GAP, NOTE, SMALL, TERRACOTTA
from scenes.history.viewer import Viewer
from scenes.modes.review.state import line_in_words, routes
from scenes.ui.context import AppContext
from scenes.ui.layout import Box, Cell, Row, Text
from scenes.ui.widgets import Button

_CARD = 40
_MOST_CARDS = 4


class ExpertViewer(Viewer):
    """Adds a band to the viewer, which sets the person's choice beside Expert's and leads back to it."""

    def __init__(self, context: AppContext, own: Record, experts: Record) -> None:
        self._own = own
        self.difference = first_difference(own, experts)
        others = experts.setup.seats[1:]
        face = next(member for member in reversed(FAMILY) if member not in [seat.character for seat in others])
        expert = Seat("expert", context.say("level.expert"), character=face)
        self.compared: list[tuple[list[Card], str]] = []
        super().__init__(context, replace(experts, setup=replace(experts.setup, seats=(expert, *others))))
        self.compared = self._choices()
        self._place = 0
        if self.difference:
            self._place = max(i for i, frame in enumerate(self.replay.frames) if frame.at == self.difference.experts.at)
            self.open_at(self._place)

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

    def _logged(self, timeline: Timeline, choice: Branch) -> str:
        return self.context.translator(timeline.setup)(next(log_lines(timeline, [choice.at + 1])))

    def header(self) -> Box:
        if not self.difference:
            key = "daily.no_parting" if self._own.resigned is None else "daily.no_parting_yet"
            return Text(self.say(key), align="centre")
        headings = ("daily.you_played", TERRACOTTA), ("daily.expert_played", COBALT)
        cells = []
        for (key, colour), (cards, words) in zip(headings, self.compared, strict=False):
            played = card_row(cards, _CARD, self.renderer.card_style)
            cells.append(Cell(Row(Text(self.say(key), SMALL, colour), played, Text(words, NOTE, grow=1)), 240, grow=1))
        return Row(Button(self.say("daily.to_parting"), lambda: self.open_at(self._place), padding=(GAP, 4)), *cells)
