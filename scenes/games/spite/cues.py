"""How Spite & Malice's events are staged, and put into words."""

from game.core.events import Event, Moved, Told
from game.core.phrases import Phrase, phrase
from game.core.visible_state import VisibleState
from scenes.cards.cues import Celebration, Cue, usual_cue
from scenes.engine import timing
from scenes.engine.theme import EMBER, MARIGOLD, PAPER, ROSA


def cue(event: Event, visible: VisibleState) -> Cue:
    match event:
        case Moved("build", source, target):
            moment = None
            if source.pile == "payoff":
                left = len(visible.piles[source]) - 1
                caption = phrase("moment.to_go", count=left) if left else None
                moment = Celebration(source, "payoff", caption, (MARIGOLD, PAPER))
            return Cue("slide", "place", note=len(visible.piles[target]) + 1, hold=timing.LIFT, moment=moment)
        case Moved("load", _, target):
            return Cue(
                "slide",
                "place",
                hold=timing.LIFT,
                moment=Celebration(target, "load", phrase("moment.load"), (EMBER, ROSA)),
            )
        case Moved("discard"):
            return Cue("slide", "place", hold=timing.FLIGHT)
        case Moved("turn_up"):
            return Cue("flip", hold=timing.LIFT)
        case Moved("clear", source):
            moment = Celebration(source, "clear", phrase("moment.clear"))
            return Cue("sweep", flight=timing.SWEEP + timing.ADMIRE, hold=timing.ADMIRE, waits=True, moment=moment)
        case Moved("recycle"):
            return Cue("sweep", flight=timing.SWEEP, waits=True)
        case Told(_, Phrase("news.begins")):
            return Cue(tone="news", waits=True)
        case Told(_, Phrase("news.tie" | "news.passes" | "news.all_passed" | "news.stock_out")):
            return Cue(tone="news", waits=True, hold=timing.SHOW_TURNED)
    return usual_cue(event)
