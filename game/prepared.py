"""Games that begin from a prepared state instead of a shuffle."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from game.cards import Card, Cards, shuffled
from game.events import STOCK, Event, Moved, Told
from game.fields import Fields
from game.options import Chosen, changed
from game.rules import AnyGame
from game.sitting import Sitting

SEED = 1


def sitting_at(game: AnyGame, state: Any, players: tuple[str, ...]) -> Sitting:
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
    return Sitting(replace(game, start=lambda *_: (state, events[:])), players, options, seed=SEED)


def rest_of_the_pack(deal: Fields, pack: Cards, placed: Iterable[Card]) -> Cards:
    """The cards that a prepared deal leaves over, shuffled. It may not use more of any than the pack holds."""
    held, used = Counter(pack), Counter(placed)
    for card in used - held:
        deal.refuse(f"uses {card} {used[card]} times, but the pack holds {held[card]}")
    return shuffled((held - used).elements(), SEED)
