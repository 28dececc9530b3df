"""Games that begin from a prepared state instead of a shuffle."""

from dataclasses import replace
from typing import Any

from game.core.cards import SEED
from game.core.events import STOCK, Event, Moved, Told
from game.core.options import Chosen, changed
from game.core.rules import AnyGame
from game.records.setup import GameSetup


def setup_at(game: AnyGame, state: Any, players: tuple[str, ...]) -> GameSetup:
    """Its game deals every card straight to where `state` has it."""
    table = game.view(state, None)
    events: list[Event] = []
    for place, cards in table.piles().items():
        if place.pile == "hand" and cards:
            events.append(Moved("deal", STOCK, place, game.view(state, place.seat).piles()[place], (place.seat,)))
        elif place != STOCK and cards:
            events.append(Moved("deal", STOCK, place, cards))
    events.append(Told(table.facts()))
    options: Chosen = changed(game.options, state.options._asdict())
    return GameSetup(replace(game, start=lambda *_: (state, events[:])), players, options, seed=SEED)
