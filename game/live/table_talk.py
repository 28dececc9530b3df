"""Decides how the characters at a table react to each move, and what they say, from what everyone has seen."""

from collections.abc import Iterator
from functools import cache
from random import Random
from typing import Literal, NamedTuple

from game.core.events import Highlight, Outcome, Scored
from game.core.phrases import catalogue
from game.records.timeline import Timeline
from game.registry import LEVELS

Mood = Literal["happy", "cross", "surprised"]

QUIET_MOVES = 18
"""Nobody speaks for this many moves after a remark."""
LONG_CHAIN = 8
"""A turn is remarked on when it reaches this many cards."""
# The chance of a remark on something that a person did or had done to them, and on anything else.
_CHANCE_WITH_A_PERSON = 0.6
_CHANCE_AMONG_BOTS = 0.15

TOPICS: dict[str, Mood] = {
    "blocks": "happy",
    "blocked": "cross",
    "loads": "happy",
    "loaded": "cross",
    "trumps": "happy",
    "trumped": "cross",
    "feeds": "happy",
    "fed": "happy",
    "boasts": "happy",
    "admires": "surprised",
    "worries": "surprised",
}
"""What a character can have to say something about, and the face that goes with it."""
_DEEDS = {
    "block": ("blocks", "blocked"),
    "load": ("loads", "loaded"),
    "trump": ("trumps", "trumped"),
    "feed": ("feeds", "fed"),
}
"""For each highlight that one seat does to another, the topic of each of the two."""


class Remark(NamedTuple):
    """Who speaks, and the text key of their line."""

    seat: int
    key: str


class Response(NamedTuple):
    """How the table takes one move."""

    moods: dict[int, Mood]
    remark: Remark | None


class _Cause(NamedTuple):
    """A reason for a seat to react."""

    seat: int
    topic: str
    involves_a_person: bool


@cache
def lines(character: str, topic: str) -> list[str]:
    """Return the text keys of all that a character can say on a topic."""
    return [key for key in catalogue("en") if key.startswith(f"talk_{character}.{topic}_")]


class Conversation:
    """Follows one game. It reads only the moves and their highlights, and never the seed or a hidden card."""

    def __init__(self, timeline: Timeline, heard: list[str]) -> None:
        """`heard` holds the lines said so far, the latest last. Games that share it avoid each other's lines."""
        self._timeline = timeline
        self._heard = heard
        seats = enumerate(timeline.setup.seats)
        self._characters = {
            number: seat.character for number, seat in seats if seat.character and seat.player in LEVELS
        }
        self._said: set[str] = set()
        self._last_remark = -QUIET_MOVES

    def respond(self, at: int) -> Response:
        """Return the response to the move that led to that position."""
        highlights = self._timeline.highlights(at) if self._characters else []
        causes = [cause for each in highlights for cause in self._causes(each) if cause.seat in self._characters]
        moods = {cause.seat: TOPICS[cause.topic] for cause in causes}
        causes = [cause for cause in causes if self._unsaid(cause)]
        self._last_remark = min(self._last_remark, at)  # The game may have gone back.
        if not causes or at - self._last_remark < QUIET_MOVES or self._ends_a_deal(at):
            return Response(moods, None)
        rng = Random(" ".join(self._timeline.moves[max(0, at - QUIET_MOVES) : at]))
        personal = [cause for cause in causes if cause.involves_a_person]
        if rng.random() > (_CHANCE_WITH_A_PERSON if personal else _CHANCE_AMONG_BOTS):
            return Response(moods, None)
        self._last_remark = at
        cause = rng.choice(personal or causes)
        return Response(moods | {cause.seat: TOPICS[cause.topic]}, Remark(cause.seat, self._take_line(cause, rng)))

    def _causes(self, highlight: Highlight) -> Iterator[_Cause]:
        kind, seat, size, other = highlight
        setup = self._timeline.setup
        is_personal = seat in setup.people or other in setup.people
        rivals = setup.rivals_of(seat)
        if kind in _DEEDS and other is not None:
            yield _Cause(seat, _DEEDS[kind][0], is_personal)
            yield _Cause(other, _DEEDS[kind][1], is_personal)
        elif kind == "rich" or (kind, size) == ("chain", LONG_CHAIN):
            yield _Cause(seat, "boasts", is_personal)
            yield from (_Cause(rival, "admires", is_personal) for rival in rivals if is_personal)
        elif (kind, size) == ("payoff", 1):
            yield from (_Cause(rival, "worries", is_personal) for rival in rivals)

    def _ends_a_deal(self, at: int) -> bool:
        """Say whether a score is about to cover the table, which would leave no time to read a remark."""
        return any(isinstance(event, Scored | Outcome) for event in self._timeline.events(at))

    def _unsaid(self, cause: _Cause) -> list[str]:
        """Return the fitting lines that this game has not had. A character keeps quiet rather than repeat one."""
        return [key for key in lines(self._characters[cause.seat], cause.topic) if key not in self._said]

    def _take_line(self, cause: _Cause, rng: Random) -> str:
        """Return a line that has not been heard, or else the one heard longest ago, and note it as heard."""
        keys = self._unsaid(cause)
        if fresh := [key for key in keys if key not in self._heard]:
            key = rng.choice(fresh)
        else:
            key = min(keys, key=self._heard.index)
            self._heard.remove(key)
        self._heard.append(key)
        self._said.add(key)
        return key
