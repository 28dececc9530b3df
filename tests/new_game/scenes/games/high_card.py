"""How High Card is presented."""

from collections.abc import Sequence

from game.high_card import View

from game.core.cards import Card
from game.core.events import Place
from game.core.phrases import Phrase, Translator, phrase
from game.core.visible_state import VisibleState
from scenes.cards.layout import DrawContext, GameLayout
from scenes.cards.phone_panels import Pile, ZoneItem, faces, pile_name
from scenes.cards.poses import Pose, squared
from scenes.ui.avatars import Avatar


class HighCardLayout(GameLayout):
    showcase = ("2C", "9H", "KS")
    table_slots = ()
    seat_slots = ("played",)
    shortcuts = ()

    def arrange(self, place: Place, faces: Sequence[Card | None]) -> list[Pose]:
        return self.hand(place, faces) if place.pile == "hand" else squared(len(faces), self.spot(place))

    def badge(self, seat: int, visible: VisibleState) -> Phrase | None:
        return phrase("high_card.points", count=visible.facts.get("score", (0, 0))[seat])

    def draw_under(self, drawing: DrawContext) -> None:
        pass

    def draw_over(self, drawing: DrawContext) -> None:
        pass

    @staticmethod
    def phone_zones(view: View, say: Translator, avatars: Sequence[Avatar]) -> dict[str, Sequence[ZoneItem]]:
        tops = [
            Pile(pile_name(Place("played", i)), faces(cards[-1:], say), avatars[i].name)
            for i, cards in enumerate(view.played)
        ]
        return {"played": tops}
