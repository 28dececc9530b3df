"""How an event is shown and sounded. Each game's layout adds cues for its own events."""

from typing import Literal, NamedTuple

from game.core.events import STOCK, Event, Moved, Outcome, Place, Scored, Told
from game.core.phrases import Phrase
from scenes.engine import timing
from scenes.engine.theme import FESTIVE, Colour

Emblem = Literal["barrier", "weight", "crown", "lasso"]


class Celebration(NamedTuple):
    """Describes what marks a good move as its cards land."""

    place: Place
    sound: str = ""
    caption: Phrase | None = None
    colours: tuple[Colour, ...] = FESTIVE
    size: int = 1
    """How great the deed is: 0 is only heard, 1 has a few sparks, and 4 shakes the whole table."""
    emblem: Emblem | None = None
    coins: int = 0
    step: int = 1
    """The step of the sound, if it has several."""


class Cue(NamedTuple):
    """Describes how to show one event: its sounds, its timing in seconds, and where its news goes."""

    sound: str = ""
    """This plays as the cards leave, and `landing` as they arrive."""
    landing: str = ""
    is_chained: bool = False
    """Whether the card adds to the chain of those played in this turn."""
    flight: float = timing.FLIGHT
    gap: float = timing.DEAL_GAP
    """This much time passes between the cards of one event."""
    hold: float = 0.0
    """This much time passes before the next event."""
    waits: bool = False
    """Whether the cards before it must land first."""
    lingers: bool = False
    """Whether play then pauses for as long as the player's setting keeps a finished trick."""
    riffle: tuple[Place, int] | None = None
    cut: int = 0
    """This many cards go from the top of the stock to its bottom."""
    tone: str = ""
    """How its news is shown besides in the log: in the prompt as `news` or a `warning`, or in a `banner`."""
    celebrations: tuple[Celebration, ...] = ()


def usual_cue(event: Event) -> Cue:
    match event:
        case Moved("shuffle", place):
            return Cue("shuffle", flight=timing.SHUFFLE, hold=timing.SHUFFLE, waits=place == STOCK, riffle=(place, 8))
        case Moved("deal" | "draw", cards=cards):
            return Cue("deal", hold=timing.DEAL_GAP * min(len(cards), 4))
        case Moved("gather"):
            return Cue("sweep", flight=timing.SWEEP, gap=0)
        case Told(_, Phrase("news.time_up")):
            return Cue("refuse", tone="warning")
        case Told(_, Phrase("news.cuts", {"count": depth})):
            return Cue("slide", flight=timing.CUT, hold=timing.CUT, cut=depth, tone="news")
        case Told(_, Phrase("news.no_cut" | "news.taken_back")):
            return Cue(tone="news")
        case Told(_, Phrase("news.stand_in" | "news.no_command" | "news.seen_before" | "saving.failed")):
            return Cue(tone="banner")
        case Scored() | Outcome():
            return Cue(waits=True)
    return Cue()
