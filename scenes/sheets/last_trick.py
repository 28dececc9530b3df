"""The last trick, on request."""

from collections.abc import Sequence

from game.core.cards import Card
from scenes.cards.card_pictures import draw_card
from scenes.cards.layout import DrawContext
from scenes.cards.poses import Pose
from scenes.engine.canvas import Canvas
from scenes.engine.theme import BODY, FADED, LABEL, MARIGOLD, NOTE
from scenes.ui.context import AppContext
from scenes.ui.old_page import Page, centred


class LastTrick(Page):
    """Shows the cards of the last trick, who led it and who took it."""

    shortcut = "last_trick"

    def __init__(self, context: AppContext, trick: Sequence[tuple[int, Card, bool]], drawing: DrawContext) -> None:
        self._trick = trick
        self._drawing = drawing
        super().__init__(context, centred(680, 430 if trick else 220))

    def spoken_text(self) -> list[str]:
        say = self._drawing.say
        plays = [say("speech.played", seat=seat, card=card) for seat, card, _ in self._trick]
        takers = [f"{say.name(seat)}: {say('table.took')}" for seat, _, has_won in self._trick if has_won]
        return [say("title.last_trick"), *(plays + takers or [say("title.no_trick")])]

    def draw_contents(self, canvas: Canvas) -> None:
        top = self.sheet.y
        self.draw_title(canvas, self.say("title.last_trick"))
        if not self._trick:
            canvas.text(self.say("title.no_trick"), (self.sheet.centerx, top + 100), BODY, FADED)
        for i, (seat, card, has_won) in enumerate(self._trick):
            x = self.sheet.centerx + 150 * (i - (len(self._trick) - 1) / 2)
            avatar = self._drawing.avatars[seat]
            draw_card(canvas, card, Pose(x, top + 184, 180), self._drawing.card_style, MARIGOLD if has_won else "")
            canvas.text(avatar.name, (x, top + 298), LABEL, avatar.colour, widest=140)
            notes = [self.say(key) for key, applies in (("table.led", i == 0), ("table.took", has_won)) if applies]
            canvas.text(" · ".join(notes), (x, top + 322), NOTE, FADED, widest=140)
