"""What a phone is sent: made from its own seat's view and what is public, and already put into words."""

from collections.abc import Sequence
from typing import NamedTuple

from game.core.events import Outcome, Place, Scored
from game.core.phrases import Phrase, Translator, phrase
from game.core.rules import AnyGame, View
from scenes.cards.card_pictures import CardStyle
from scenes.cards.layout import GameLayout
from scenes.cards.phone_panels import Json, Panels, faces
from scenes.engine.avatars import Avatar
from scenes.games.malilla import phone as malilla
from scenes.games.spite import phone as spite
from scenes.phones import files, packs
from scenes.phones.gestures import pile_name, sources

PANELS: dict[str, Panels] = {"spite": spite.panels, "malilla": malilla.panels}


class Setting(NamedTuple):
    """What anybody in the room can see, besides the cards."""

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
    """The view is of the next deal already, and the table has not dealt it yet."""


def message(view: View, layout: GameLayout, setting: Setting, revision: int, clock: int | None = None) -> Json:
    """`clock` is the seconds that the seat has left, on its turn."""
    game, say, avatars, card_style, table, reduced_motion, hold, sheet, is_between_deals = setting
    assert view.seat is not None
    me, hand = avatars[view.seat], Place("hand", view.seat)
    cards = sorted(faces(view.piles()[hand], say), key=lambda face: layout.hand_order(face.card))
    legal = () if hold else view.legal
    return {
        "revision": revision,
        "game": game.name,
        "language": say.language,
        "words": files.words(say.language),
        "pack": packs.file_name(card_style.pack, card_style.four_colour),
        "table": table,
        "reduced_motion": reduced_motion,
        "me": me._asdict(),
        "has_turn": bool(legal),
        "clock": clock,
        "status": say(hold or _status(view, layout)),
        "zones": {} if is_between_deals else PANELS[game.name](view, say, avatars),
        "hand": {"pile": pile_name(hand), "cards": [] if is_between_deals else cards},
        "picks": _picks(view, layout, say) if legal else {},
        "pass": say("table.pass") if layout.pass_move in legal else "",
        "sheet": _sheet(sheet, view.seat, setting) if sheet else None,
    }


def _status(view: View, layout: GameLayout) -> Phrase:
    if view.legal:
        return phrase("prompt.alone", advice=layout.prompt(view, None))
    turn = view.facts()["turn"]
    return phrase("refusal.over") if turn is None else phrase("prompt.turn_of", seat=turn)


def _picks(view: View, layout: GameLayout, say: Translator) -> Json:
    """For each card that can be picked up: where it may go, and what to say once it is."""
    routes = [route for move in view.legal if (route := layout.route(view, move))]
    picks = {}
    for place, card in sources(layout, view):
        own = [route for route in routes if (route.source, route.card) == (place, card)]
        prompt = layout.prompt(view, place)
        if not own:
            move = layout.quick_move(view, place, card)
            prompt = (move if isinstance(move, Phrase) else view.refusal(move)) or prompt
        picks[f"{pile_name(place)} {card}"] = {
            "targets": [pile_name(route.target) for route in own],
            "is_playable": any(map(layout.is_play, own)),
            "prompt": say(prompt),
        }
    return picks


def _sheet(sheet: Scored | Outcome, seat: int, setting: Setting) -> Json:
    say, avatars = setting.say, setting.avatars
    sides = [
        {"name": say("table.side", seats=side), "colour": avatars[side[0]].colour}
        for side in setting.game.sides(len(avatars))
    ]
    if isinstance(sheet, Scored):
        lines = [{"label": say(line.label), "figures": line.figures, "is_total": line.is_total} for line in sheet.lines]
        return {"title": say(sheet.title), "sides": sides, "lines": lines, "verdict": say(sheet.verdict)}
    winners = sheet.winners
    title = "outcome.you" if seat in winners else "outcome.winners" if winners else "outcome.draw"
    total = {"label": say("tally.score"), "figures": sheet.score, "is_total": True}
    return {
        "title": say(title, seats=winners, count=len(winners)),
        "winners": [avatars[winner]._asdict() for winner in winners],
        "has_won": seat in winners,
        "sides": sides,
        "lines": [total] if any(sheet.score) else [],
        "verdict": say(sheet.how),
        "honours": [f"{say(f'honour.{name}')} {say(f'honour.{name}_about')}" for name in sheet.honours],
    }
