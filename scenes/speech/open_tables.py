"""The keys that read the cards where nobody need be asked first: in the viewer of a saved game, and in a race."""

from collections.abc import Callable

from game.core.events import Place
from game.core.phrases import Translator
from game.core.rules import View
from scenes.cards.layout import GameLayout
from scenes.engine.inputs import RIVAL_KEYS
from scenes.engine.stack import Scene
from scenes.history.viewer import Viewer
from scenes.modes.scramble.table import RaceScene


def read_cards(scene: Scene, command: str) -> list[str] | None:
    """Return what a key reads of the hands that a scene shows, or `None` for another key or another scene."""
    if isinstance(scene, RaceScene):
        own = scene.layout.bottom if scene.controls.last_seat is None else scene.controls.last_seat
        return _read(command, scene.layout, scene.renderer.say, own, scene.live.view, lambda seat: True)
    if not isinstance(scene, Viewer):
        return None

    def view(seat: int | None) -> View:
        return scene.replay.timeline.view(scene.replay.frames[scene.index].at, seat)

    def is_shown(seat: int) -> bool:
        return scene.viewpoint is None or seat in scene.viewpoint

    return _read(command, scene.renderer.layout, scene.say, scene.renderer.layout.bottom, view, is_shown)


def _read(
    command: str,
    layout: GameLayout,
    say: Translator,
    seat: int,
    view: Callable[[int | None], View],
    is_shown: Callable[[int], bool],
) -> list[str] | None:
    if command in RIVAL_KEYS:
        if RIVAL_KEYS.index(command) + 1 >= layout.seats:
            return [say("speech.no_rival")]
        seat = (seat + RIVAL_KEYS.index(command) + 1) % layout.seats
    elif not command.startswith("read_"):
        return None
    readings = layout.readings(view(seat if is_shown(seat) else None), layout.gestures, say, seat)
    hand = readings.hand(filter(None, readings.piles[Place("hand", seat)])) if is_shown(seat) else []
    if command in RIVAL_KEYS:
        return [say.name(seat), *readings.seat(seat), *hand]
    answers = {
        "read_hand": hand or [say("speech.no_cards" if is_shown(seat) else "speech.covered")],
        "read_centre": readings.centre(),
        "read_own": readings.seat(seat),
        "read_trump": readings.trump(),
        "read_score": readings.score(),
    }
    return answers.get(command)
