"""A saved game as lines of text."""

from collections.abc import Iterator

from game.narration import story, verdict
from game.phrases import Speaker
from game.players import OUTSIDE
from game.record import Record
from game.timeline import Timeline


def transcript(record: Record) -> Iterator[str]:
    """Checks every move before the first line. No hidden card is told, so an unfinished game isn't spoiled."""
    sitting, timeline = record.sitting, Timeline(record.sitting, record.moves)
    seats = range(len(sitting.players))
    names = ["".join(c if c.isprintable() else " " for c in sitting.name(seat)) or f"Seat {seat}" for seat in seats]
    say = Speaker(pack=sitting.game.pack, names=names)
    options = "".join(f", {name}={str(value).lower()}" for name, value in sorted(sitting.options.items()))
    yield say(f"{sitting.game.name}.name") + options + f", deal {sitting.seed}" * bool(timeline.outcome)
    for seat, player in enumerate(sitting.players):
        named = f", {names[seat]}" if sitting.name(seat) else ""
        yield f"Seat {seat}: {'outside bot' if player.startswith(OUTSIDE) else player}{named}"
    yield from map(say, story(timeline, [0]))
    for number, move in enumerate(timeline.moves, 1):
        yield f"{number}. {move}: " + ". ".join(map(say, story(timeline, [number])))
    if (outcome := timeline.outcome) is None:
        yield f"Unfinished: {say('prompt.turn_of', seat=timeline.turn(len(timeline)))}"
    else:
        yield ", ".join((say(verdict(outcome.winners)), *outcome.honours, *["assisted"] * record.is_assisted))
