"""A game in plain words. Only what the whole table saw is ever told."""

from collections.abc import Iterable, Iterator

from game.events import Event, Moved, Outcome, Scored
from game.phrases import Phrase, phrase
from game.rules import AnyGame
from game.timeline import Timeline


def told(game: AnyGame, event: Event) -> Phrase | None:
    if isinstance(event, Moved):
        return game.describe(event)
    if isinstance(event, Scored):
        return event.verdict
    return event.how if isinstance(event, Outcome) else event.news


def verdict(winners: tuple[int, ...]) -> Phrase:
    return phrase("outcome.winners", seats=winners, count=len(winners)) if winners else phrase("outcome.draw")


def story(timeline: Timeline, positions: Iterable[int]) -> Iterator[Phrase]:
    """What led to each of these positions."""
    for at in positions:
        yield from filter(None, (told(timeline.sitting.game, event) for event in timeline.events(at)))
