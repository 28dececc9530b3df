"""A game in plain words. Only what the whole table saw is ever told."""

from collections.abc import Iterable, Iterator

from game.core.events import Event, Moved, Outcome, Scored
from game.core.phrases import Phrase, Translator, phrase
from game.core.rules import AnyGame
from game.records.record import Record
from game.records.setup import OUTSIDE
from game.records.timeline import Timeline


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
        yield from filter(None, (told(timeline.setup.game, event) for event in timeline.events(at)))


def transcript(record: Record) -> Iterator[str]:
    """Checks every move before the first line. No hidden card is told, so an unfinished game isn't spoiled."""
    setup, timeline = record.setup, Timeline(record.setup, record.moves)
    seats = range(len(setup.players))
    names = ["".join(c if c.isprintable() else " " for c in setup.name(seat)) or f"Seat {seat}" for seat in seats]
    say = Translator(pack=setup.game.pack, names=names)
    options = "".join(f", {name}={str(value).lower()}" for name, value in sorted(setup.options.items()))
    yield say(f"{setup.game.name}.name") + options + f", deal {setup.seed}" * bool(timeline.outcome)
    for seat, player in enumerate(setup.players):
        named = f", {names[seat]}" if setup.name(seat) else ""
        yield f"Seat {seat}: {'outside bot' if player.startswith(OUTSIDE) else player}{named}"
    yield from map(say, story(timeline, [0]))
    for number, move in enumerate(timeline.moves, 1):
        yield f"{number}. {move}: " + ". ".join(map(say, story(timeline, [number])))
    if (outcome := timeline.outcome) is None:
        yield f"Unfinished: {say('prompt.turn_of', seat=timeline.turn(len(timeline)))}"
    else:
        yield ", ".join((say(verdict(outcome.winners)), *outcome.honours, *["assisted"] * record.is_assisted))
