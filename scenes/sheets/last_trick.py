"""The last trick, on request."""

from collections.abc import Sequence

from game.core.cards import Card
from scenes.cards.card_pictures import draw_card
from scenes.cards.poses import Pose
from scenes.engine.avatars import Avatar
from scenes.engine.canvas import Canvas
from scenes.engine.context import AppContext
from scenes.engine.page import Page, centred
from scenes.engine.theme import BODY, FADED, LABEL, MARIGOLD, NOTE, CardStyle
from scenes.engine.widgets import Widget


class LastTrick(Page):
    shortcut = "last_trick"

    def __init__(
        self,
        context: AppContext,
        trick: Sequence[tuple[int, Card, bool]],
        avatars: Sequence[Avatar],
        card_style: CardStyle,
    ) -> None:
        self._trick, self._avatars, self._card_style = trick, avatars, card_style
        super().__init__(context, centred(680, 430 if trick else 220))

    def build(self) -> list[Widget]:
        return self.footer(("button.close", self.back, "main"), centre=True)

    def draw_contents(self, canvas: Canvas) -> None:
        say, top = self.context.say, self.sheet.y
        self.draw_title(canvas, say("title.last_trick"))
        if not self._trick:
            canvas.text(say("title.no_trick"), (self.sheet.centerx, top + 100), BODY, FADED)
        for i, (seat, card, has_won) in enumerate(self._trick):
            x, avatar = self.sheet.centerx + 150 * (i - (len(self._trick) - 1) / 2), self._avatars[seat]
            draw_card(canvas, card, Pose(x, top + 184, 180), self._card_style, MARIGOLD if has_won else "")
            canvas.text(avatar.name, (x, top + 298), LABEL, avatar.colour, widest=140)
            notes = [say("table.led")] * (i == 0) + [say("table.took")] * has_won
            canvas.text(" · ".join(notes), (x, top + 322), NOTE, FADED, widest=140)
