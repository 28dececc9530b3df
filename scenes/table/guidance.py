"""How the table guides the player: outlines, rings, the prompt, and which pile to enlarge."""

from game.core.events import Place
from game.core.phrases import Phrase, phrase
from scenes.cards.card_pictures import SHADED
from scenes.cards.layout import GameLayout
from scenes.cards.poses import SMALL_CARD
from scenes.cards.sprites import CardSprite
from scenes.engine.theme import FOCUS, HINT, MARIGOLD, Colour
from scenes.table.client import TableClient
from scenes.table.controls import Controls
from scenes.table.hint import Hint


def outlines(layout: GameLayout, controls: Controls, hint: Hint) -> dict[CardSprite, Colour]:
    routes, selected, focus = controls.spots.routes(), controls.selected, controls.focus
    marks = {spot.card: SHADED for spot in controls.spots.hand() if spot.card and routes}
    for pick, moves in routes.items():
        marks[pick.card] = MARIGOLD if selected not in routes and any(map(layout.is_play, moves)) else ""
    if hinted := hint.cards():
        marks = {card: "" if mark == MARIGOLD else mark for card, mark in marks.items()} | dict.fromkeys(hinted, HINT)
    if selected and selected in routes:
        marks[selected.card] = MARIGOLD
    if controls.is_keyboard and focus and focus.card:
        marks[focus.card] = FOCUS
    return marks


def rings(controls: Controls, hint: Hint) -> dict[Place, Colour]:
    """Around the piles that would take the selected card, and the one in focus."""
    marks, focus = dict.fromkeys(controls.targets(), MARIGOLD), controls.focus
    if target := hint.target():
        marks[target] = HINT
    if focus and not focus.card and (controls.is_keyboard or focus.place in marks):
        marks[focus.place] = FOCUS
    return marks


def prompt(play: TableClient, layout: GameLayout, controls: Controls, hint: Hint) -> tuple[Phrase, str] | None:
    """The words under the centre, and their tone."""
    seat, selected = play.turn_shown, controls.selected
    if play.notice:
        return play.notice.words, play.notice.tone
    if seat is None or (seat == play.awaited and not selected):  # The placard over the hand says it.
        return None
    if seat != play.player:
        return phrase("prompt.turn_of", seat=seat), "turn" if seat in play.people else "quiet"
    if not play.is_players_turn:
        return None
    if words := hint.words():
        return words, "hint"
    if selected and play.animator.has_caught_up and not controls.targets():
        move = layout.quick_move(play.view, selected.place, selected.card.face or "")
        if reason := move if isinstance(move, Phrase) else play.view.refusal(move):
            return reason, "warning"
    if not play.sees_hand:
        return (phrase("prompt.place"), "news") if selected else None
    advice = layout.prompt(play.view, selected.place if selected else None)
    key = "prompt.alone" if len(play.people) == 1 else "prompt.named"
    return advice if selected else phrase(key, seat=seat, advice=advice), "news"


def inspected(play: TableClient, controls: Controls) -> Place | None:
    """The player's pile that the focus rests on, if a close-up would show it better."""
    focus = controls.focus
    if not focus or focus.card or focus.place.seat is None or not controls.is_lingering:
        return None
    showing = [sprite for sprite in play.piles.sprites[focus.place] if sprite.face]
    return focus.place if len(showing) > 1 or (showing and showing[0].home.height < SMALL_CARD) else None
