"""What a phone is sent: made from its own seat's view and what is public, and already put into words."""

from collections.abc import Sequence
from typing import NamedTuple

from game.core.events import Outcome, Place, Scored
from game.core.phrases import Phrase, Translator, phrase
from game.core.rules import AnyGame, Gestures, View
from scenes.cards.phone_panels import Json, faces, pile_name
from scenes.engine.avatars import Avatar
from scenes.engine.theme import CardStyle
from scenes.games.registry import LAYOUTS
from scenes.phones import files, packs


class PublicState(NamedTuple):
    """What everybody at the table can see, besides the cards."""

    game: AnyGame
    say: Translator
    avatars: Sequence[Avatar]
    card_style: CardStyle
    table: str
    reduced_motion: bool = False
    hold: Phrase | None = None
    """Why nobody can move just now."""
    sheet: Scored | Outcome | None = None
    is_between_deals: bool = False
    """Whether the view is of the next deal already, which the table has not dealt yet."""
    hides_cards: bool = False


def message(
    view: View, gestures: Gestures, public: PublicState, revision: int, clock: int | None, news: Phrase | None = None
) -> Json:
    """Return a seat's whole page. `clock` is its seconds left on its turn, and `news` goes before its status."""
    assert view.seat is not None
    say = public.say
    hand = Place("hand", view.seat)
    cards = sorted(faces(view.piles()[hand], say), key=lambda face: gestures.hand_order(face.card))
    zones = LAYOUTS[public.game.name].phone_zones(view, say, public.avatars)
    legal = () if public.hold or gestures.is_automatic(view) else view.legal
    status = public.hold or _status(view, gestures)
    if public.hides_cards:
        zones = {name: [] for name in zones}
    return {
        "revision": revision,
        "game": public.game.name,
        "language": say.language,
        "words": files.words(say.language),
        "pack": packs.file_name(public.card_style.pack, public.card_style.four_colour),
        "table": public.table,
        "reduced_motion": public.reduced_motion,
        "me": public.avatars[view.seat]._asdict(),
        "has_turn": bool(legal),
        "clock": clock,
        "status": say("phones.with_news", news=news, status=status) if news and not public.hold else say(status),
        "zones": {} if public.is_between_deals else zones,
        "hand": {"pile": pile_name(hand), "cards": [] if public.is_between_deals or public.hides_cards else cards},
        "picks": _picks(view, gestures, say) if legal else {},
        "pass": say("table.pass") if gestures.pass_move in legal else "",
        "sheet": _sheet(public.sheet, view.seat, public) if public.sheet else None,
    }


def _status(view: View, gestures: Gestures) -> Phrase:
    if gestures.is_automatic(view):
        return phrase("pace.automatic")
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
        prompt = gestures.prompt(view, place)
        if not own:
            prompt = gestures.why_unplayable(view, place, card) or prompt
        picks[f"{pile_name(place)} {card}"] = {
            "targets": [pile_name(route.target) for route in own],
            "is_playable": any(map(gestures.is_play, own)),
            "prompt": say(prompt),
        }
    return picks


def _sheet(sheet: Scored | Outcome, seat: int, public: PublicState) -> Json:
    say = public.say
    sides = [
        {"name": say("table.side", seats=side), "colour": public.avatars[side[0]].colour}
        for side in public.game.sides(len(public.avatars))
    ]
    if isinstance(sheet, Scored):
        lines = [{"label": say(line.label), "figures": line.figures, "is_total": line.is_total} for line in sheet.lines]
        return {"title": say(sheet.title), "sides": sides, "lines": lines, "verdict": say(sheet.verdict)}
    winners = sheet.winners
    title = "outcome.you" if seat in winners else "outcome.winners" if winners else "outcome.draw"
    total = {"label": say("tally.score"), "figures": sheet.score, "is_total": True}
    return {
        "title": say(title, seats=winners, count=len(winners)),
        "winners": [public.avatars[winner]._asdict() for winner in winners],
        "has_won": seat in winners,
        "sides": sides,
        "lines": [total] if any(sheet.score) else [],
        "verdict": say(sheet.how),
        "honours": [f"{say(f'honour.{name}')} {say(f'honour.{name}_about')}" for name in sheet.honours],
    }
