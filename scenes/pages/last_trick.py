"""The last trick, on request."""

from collections.abc import Sequence

from game.cards import Card
from scenes.pages.page import Page, centred
from scenes.room import Room
from scenes.stage.card_pictures import Look, draw_card
from scenes.stage.poses import Pose
from scenes.ui.canvas import Canvas
from scenes.ui.portraits import Guest
from scenes.ui.theme import BODY, FADED, LABEL, MARIGOLD, NOTE
from scenes.ui.widgets import Widget


class LastTrick(Page):
    shortcut = "last_trick"

    def __init__(
        self, room: Room, trick: Sequence[tuple[int, Card, bool]], guests: Sequence[Guest], look: Look
    ) -> None:
        self._trick, self._guests, self._look = trick, guests, look
        super().__init__(room, centred(680, 430 if trick else 220))

    def build(self) -> list[Widget]:
        return self.footer(("button.close", self.back, "main"), centre=True)

    def draw_contents(self, canvas: Canvas) -> None:
        say, top = self.room.say, self.sheet.y
        self.draw_title(canvas, say("title.last_trick"))
        if not self._trick:
            canvas.text(say("title.no_trick"), (self.sheet.centerx, top + 100), BODY, FADED)
        for i, (seat, card, has_won) in enumerate(self._trick):
            x, guest = self.sheet.centerx + 150 * (i - (len(self._trick) - 1) / 2), self._guests[seat]
            draw_card(canvas, card, Pose(x, top + 184, 180), self._look, MARIGOLD if has_won else "")
            canvas.text(guest.name, (x, top + 298), LABEL, guest.colour, widest=140)
            notes = [say("table.led")] * (i == 0) + [say("table.took")] * has_won
            canvas.text(" · ".join(notes), (x, top + 322), NOTE, FADED, widest=140)
