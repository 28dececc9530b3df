"""A game in plain words. Only what the whole table saw is ever told."""

from collections.abc import Iterable, Iterator, Sequence

from game.core.events import Event, Moved, Outcome, Scored
from game.core.letters import printable
from game.core.options import value_name
from game.core.phrases import Phrase, Translator, phrase
from game.core.rules import AnyGame
from game.records.record import Record
from game.records.setup import GameSetup
from game.records.timeline import Timeline


def describe(game: AnyGame, event: Event) -> Phrase | None:
    """Return the log's line for an event, if it has one."""
    if isinstance(event, Moved):
        return game.describe(event)
    if isinstance(event, Scored):
        return event.verdict
    return event.how if isinstance(event, Outcome) else event.news


def describe_all(game: AnyGame, events: Sequence[Event]) -> list[Phrase]:
    """Return the log's lines for one move. The news of a timeout already names the card that the clock played."""
    lines = [line for event in events if (line := describe(game, event))]
    return lines[:1] + lines[2:] if lines and lines[0].key == "news.time_up" else lines


def verdict(winners: tuple[int, ...]) -> Phrase:
    """Say who won."""
    return phrase("outcome.winners", seats=winners, count=len(winners)) if winners else phrase("outcome.draw")


def house_rules(setup: GameSetup, is_brief: bool = False) -> list[Phrase]:
    """Name any clock, and each rule that differs from the usual. In brief, "10 cards" stands alone."""
    rules = [] if setup.clock == "none" else [phrase(f"variant.{setup.clock}")]
    for name, value in ((option.name, setup.options.get(option.name)) for option in setup.rules.options):
        rule = phrase(f"{setup.game}.{name}")
        if name in setup.rules.menu_options:  # It is on in most games, and changes nothing in their play.
            continue
        if isinstance(value, bool):
            rules.append(rule if value else phrase("variant.without", rule=rule))
        elif value is not None:
            words = value_name(setup.game, name, value)
            text = Translator()(words)
            is_plain = isinstance(value, int) and not text.isdecimal() and (is_brief or not text[0].isdecimal())
            rules.append(words if is_plain else phrase("variant.with", rule=rule, value=words))
    return rules


def log_lines(timeline: Timeline, positions: Iterable[int]) -> Iterator[Phrase]:
    """Describe what led to each of these positions."""
    for at in positions:
        yield from describe_all(timeline.setup.rules, timeline.events(at))


def transcript(record: Record) -> Iterator[str]:
    """Tell a whole game in English, after checking every move. An unfinished game's deal number is left out."""
    setup = record.setup
    timeline = Timeline(record)
    outcome = timeline.outcome
    names = [printable(seat.name) for seat in setup.seats]
    say = Translator(pack=setup.rules.pack, names=[name or f"Seat {i}" for i, name in enumerate(names)])
    options = [f"{name}={str(value).lower()}" for name, value in sorted(setup.options.items())]
    yield ", ".join([say(f"{setup.title}.name"), *options, *([f"deal {setup.seed}"] if outcome else [])])
    for i, (seat, name) in enumerate(zip(setup.seats, names, strict=True)):
        player = (
            "outside bot" if seat.player == "outside" else f"strength {seat.strength}" if seat.strength else seat.player
        )
        yield f"Seat {i}: {player}" + (f", {name}" if name else "")
    yield from map(say, log_lines(timeline, [0]))
    for at, move in enumerate(timeline.moves):
        substitute = f" (made by {timeline.made_by[at]})" if at in timeline.made_by else ""
        yield f"{at + 1}. {move}: " + ". ".join(map(say, log_lines(timeline, [at + 1]))) + substitute
    if outcome is None and setup.race:
        yield "Unfinished"
    elif outcome is None:
        yield f"Unfinished: {say('prompt.turn_of', seat=timeline.turn(len(timeline)))}"
    else:
        yield ", ".join([say(verdict(outcome.winners)), *outcome.honours, *(["assisted"] if record.assisted else [])])
