"""The keys that read the cards, in the viewer of a saved game."""

from game.core.events import Place
from scenes.engine.inputs import RIVAL_KEYS
from scenes.history.viewer import Viewer


def read_replay(viewer: Viewer, command: str) -> list[str] | None:
    """Return what a key reads at the viewer's position, of the hands that it shows, or `None` for another key."""
    layout = viewer.renderer.layout
    say = viewer.say
    at = viewer.replay.frames[viewer.index].at
    seat = layout.bottom
    if command in RIVAL_KEYS:
        if RIVAL_KEYS.index(command) + 1 >= layout.seats:
            return [say("speech.no_rival")]
        seat = (seat + RIVAL_KEYS.index(command) + 1) % layout.seats
    is_shown = viewer.viewpoint is None or seat in viewer.viewpoint
    readings = layout.readings(viewer.replay.timeline.view(at, seat if is_shown else None), layout.gestures, say, seat)
    hand = readings.hand(filter(None, readings.piles[Place("hand", seat)])) if is_shown else []
    if command in RIVAL_KEYS:
        return [say.name(seat), *readings.seat(seat), *hand]
    answers = {
        "read_hand": hand or [say("speech.covered")],
        "read_centre": readings.centre(),
        "read_own": readings.seat(seat),
        "read_trump": readings.trump(),
        "read_score": readings.score(),
    }
    return answers.get(command)
