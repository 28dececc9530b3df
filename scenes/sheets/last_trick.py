"""The last trick, on request."""

from collections.abc import Sequence

from game.core.cards import Card
from scenes.cards.card_pictures import draw_card
from scenes.cards.layout import DrawContext
from scenes.cards.poses import Pose
from scenes.engine.theme import BODY, FADED, LABEL, MARIGOLD, NOTE
from scenes.ui.context import AppContext
from scenes.ui.layout import Box, Column, Grid, Picture, Text
from scenes.ui.page import Page


class LastTrick(Page):
    """Shows the cards of the last trick, who led it and who took it."""

    shortcut = "last_trick"
    width = 700

    def __init__(self, context: AppContext, trick: Sequence[tuple[int, Card, bool]], drawing: DrawContext) -> None:
        self._trick = trick
        self._drawing = drawing
        super().__init__(context)

    def spoken_text(self) -> list[str]:
        say = self._drawing.say
        plays = [say("speech.played", seat=seat, card=card) for seat, card, _ in self._trick]
        takers = [f"{say.name(seat)}: {say('table.took')}" for seat, _, has_won in self._trick if has_won]
        return [say("title.last_trick"), *(plays + takers or [say("title.no_trick")])]

    def title(self) -> str:
        return self.say("title.last_trick")

    def content(self) -> Box:
        if not self._trick:
            return Text(self.say("title.no_trick"), BODY, FADED, "centre")
        return Grid((self._play(*play) for play in self._trick), len(self._trick))

    def _play(self, seat: int, card: Card, has_won: bool) -> Box:
        avatar = self._drawing.avatars[seat]
        style, outline = self._drawing.card_style, MARIGOLD if has_won else ""
        marks = {"table.led": seat == self._trick[0][0], "table.took": has_won}
        return Column(
            Picture((136, 196), lambda canvas, rect: draw_card(canvas, card, Pose(*rect.center, 180), style, outline)),
            Text(avatar.name, LABEL, avatar.colour, "centre"),
            Text(" · ".join(self.say(key) for key, applies in marks.items() if applies), NOTE, FADED, "centre"),
            gap=2,
        )
