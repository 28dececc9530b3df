"""The cards and marks that a phone is sent: made from its own seat's view, and already put into words."""

from collections.abc import Sequence

from game.core.cards import Card
from game.core.events import Place
from game.core.phrases import Phrase, Translator, phrase
from game.core.rules import Gestures, View, cuts
from game.core.visible_state import VisibleState
from game.live.hints import Hint
from game.modes.arcade.view import RunView
from game.modes.arcade.words import preview_words, sum_words
from scenes.cards.faces import rank_label
from scenes.cards.layout import GameLayout
from scenes.cards.phone_panels import OpenHand, faces, pile_name
from scenes.phones.protocol import Hand, HintStep, Pick, TrickCard
from scenes.ui.avatars import Avatar


class NumberingTranslator(Translator):
    """Adds the number to the name of a court card that is marked with one, for words that send a player to find it."""

    def card(self, card: Card) -> str:
        label, _ = rank_label(card, self.pack, False)
        is_marked = card[0] in "JQK" and label.isdecimal()
        return self("phone_seat.marked", name=super().card(card), number=label) if is_marked else super().card(card)


def hand(view: View, gestures: Gestures, say: Translator) -> Hand:
    """Return the seat's hand in order. An onlooker's is empty."""
    if view.seat is None:
        return Hand()
    place = Place("hand", view.seat)
    held = faces(view.piles()[place], say)
    return Hand(pile_name(place), sorted(held, key=lambda face: gestures.hand_order(face.card)))


def open_hand(view: View, gestures: Gestures, say: Translator, avatar: Avatar) -> OpenHand:
    """Return the hand in a teammate's view."""
    cards = hand(view, gestures, say).cards
    name = say("phone_seat.open_hand", seat=view.seat, cards=", ".join(face.name for face in cards))
    return OpenHand(avatar.name, name, avatar.colour, cards)


def hint_steps(hint: Hint | None, gestures: Gestures) -> list[HintStep]:
    """Return the cards that a hint points out, in order."""
    routes = [gestures.route(hint.view, move) for move in hint.moves] if hint else []
    return [HintStep(pile_name(route.source), route.card, pile_name(route.target)) for route in routes if route]


def prompt(view: View, gestures: Gestures) -> Phrase:
    """Return what the seat is to do, or whom it is waiting for."""
    if gestures.is_automatic(view):
        return phrase("pace.automatic")
    if cuts(view):
        return phrase("phone_seat.cut")
    if view.legal:
        return phrase("prompt.alone", advice=gestures.prompt(view, None))
    turn = view.facts()["turn"]
    return phrase("refusal.over") if turn is None else phrase("prompt.turn_of", seat=turn)


def picks(
    view: View, gestures: Gestures, say: Translator, run: RunView | None = None, is_race: bool = False
) -> dict[str, Pick]:
    """Return, for each card that can be picked up, where it may go, what to say once it is, and what it would score."""
    routes = {route: move for move in view.legal if (route := gestures.route(view, move))}
    found = {}
    for place, card in gestures.sources(view) if view.legal else ():
        own = [route for route in routes if (route.source, route.card) == (place, card)]
        advice = gestures.card_prompt(view, place, card)
        if is_race:
            advice = phrase("phone_seat.race_carry" if any(map(gestures.is_play, own)) else "phone_seat.race_again")
        if not own:
            advice = gestures.why_unplayable(view, place, card) or advice
        previews = [each for route in own if run and (each := run.preview(routes[route])) and each.count]
        best = max(previews, key=lambda preview: preview.points, default=None)
        if best and best.count:
            advice = phrase("phone_seat.two", first=sum_words(best.count), second=advice)
        found[f"{pile_name(place)} {card}"] = Pick(
            targets=[pile_name(route.target) for route in own],
            is_playable=any(map(gestures.is_play, own)),
            prompt=say(advice),
            badge=say("phone_seat.can_load") if "load" in map(gestures.verb, own) else "",
            score=say(preview_words(best)) if best else "",
        )
    return found


def last_trick(view: View, layout: GameLayout, say: Translator, avatars: Sequence[Avatar]) -> list[TrickCard]:
    trick = layout.last_trick(VisibleState.of(view.piles(), view.facts())) if layout.has_tricks else ()
    return [
        TrickCard(
            card=faces([card], say)[0],
            name=avatars[seat].name,
            colour=avatars[seat].colour,
            notes=[say(key) for key, applies in (("table.led", i == 0), ("table.took", has_won)) if applies],
            has_won=has_won,
        )
        for i, (seat, card, has_won) in enumerate(trick)
    ]
