"""The cards and marks that a phone is sent: made from its own seat's view, and already put into words."""

from collections.abc import Sequence

from game.core.events import Place
from game.core.phrases import Phrase, Translator, phrase
from game.core.rules import Gestures, View, cuts
from game.core.visible_state import VisibleState
from game.live.hints import Hint
from scenes.cards.layout import GameLayout
from scenes.cards.phone_panels import Json, faces, pile_name
from scenes.ui.avatars import Avatar


def cards(view: View, layout: GameLayout, say: Translator, avatars: Sequence[Avatar]) -> Json:
    """Return the seat's hand, the game's zones, and the last trick."""
    hand = Place("hand", view.seat)
    held = sorted(faces(view.piles()[hand], say), key=lambda face: layout.gestures.hand_order(face.card))
    return {
        "zones": layout.phone_zones(view, say, avatars),
        "hand": {"pile": pile_name(hand), "cards": held},
        "last_trick": _last_trick(view, layout, say, avatars),
    }


def hidden_cards(seat: int) -> Json:
    """Return what takes the place of `cards` while a timed game is paused."""
    return {"zones": {}, "hand": {"pile": pile_name(Place("hand", seat)), "cards": []}, "last_trick": []}


def moves(view: View, gestures: Gestures, say: Translator, can_move: bool) -> Json:
    """Return the marks for what the seat can do. `cuts` counts the depths at which it can cut the pack."""
    legal = view.legal if can_move else ()
    return {
        "has_turn": bool(legal),
        "picks": _picks(view, gestures, say) if legal else {},
        "pass": say("table.pass") if gestures.pass_move in legal else "",
        "cuts": len(cuts(view)) if legal else 0,
    }


def hint_steps(hint: Hint | None, gestures: Gestures) -> list[Json]:
    """Return the cards that a hint points out, in order, each with where it is and where it goes."""
    routes = [gestures.route(hint.view, move) for move in hint.moves] if hint else []
    return [
        {"source": pile_name(route.source), "card": route.card, "target": pile_name(route.target)}
        for route in routes
        if route
    ]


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


def _picks(view: View, gestures: Gestures, say: Translator) -> Json:
    """Return, for each card that can be picked up, where it may go and what to say once it is."""
    routes = [route for move in view.legal if (route := gestures.route(view, move))]
    picks = {}
    for place, card in gestures.sources(view):
        own = [route for route in routes if (route.source, route.card) == (place, card)]
        advice = gestures.prompt(view, place)
        if not own:
            advice = gestures.why_unplayable(view, place, card) or advice
        picks[f"{pile_name(place)} {card}"] = {
            "targets": [pile_name(route.target) for route in own],
            "is_playable": any(map(gestures.is_play, own)),
            "prompt": say(advice),
        }
    return picks


def _last_trick(view: View, layout: GameLayout, say: Translator, avatars: Sequence[Avatar]) -> list[Json]:
    trick = layout.last_trick(VisibleState.of(view.piles(), view.facts())) if layout.has_tricks else ()
    return [
        {
            "card": faces([card], say)[0],
            "name": avatars[seat].name,
            "colour": avatars[seat].colour,
            "notes": [say(key) for key, applies in (("table.led", i == 0), ("table.took", has_won)) if applies],
            "has_won": has_won,
        }
        for i, (seat, card, has_won) in enumerate(trick)
    ]
