"""Mexican Malilla: four players in two partnerships, forty cards, and the duty to beat."""

from game.core.rules import Game
from game.malilla import bots, position, rules
from game.malilla.view import OPTIONS, SIDES

GAME = Game(
    name="malilla",
    seat_counts=range(4, 5),
    sides=lambda _: SIDES,
    options=OPTIONS,
    presets={"standard": {}},
    pack="spanish",
    start=rules.start,
    apply=rules.apply,
    view=rules.State.view,
    all_face_up=rules.State.all_face_up,
    describe=rules.describe,
    write_position=position.write,
    read_position=position.read,
    load_bot=bots.load,
    appraiser=bots.appraiser,
    honours=("capote", "zapato"),
)
