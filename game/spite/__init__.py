"""Spite & Malice: two to six players race to empty their pay-off piles."""

from game.core.rules import Game
from game.spite import bots, options, position, rules

GAME = Game(
    name="spite",
    seat_counts=options.SEAT_COUNTS,
    sides=lambda seats: tuple((seat,) for seat in range(seats)),
    options=options.OPTIONS,
    presets=options.PRESETS,
    pack="french",
    start=rules.start,
    apply=rules.apply,
    view=rules.State.view,
    all_face_up=rules.State.all_face_up,
    describe=rules.describe,
    write_position=position.write,
    read_position=position.read,
    load_bot=bots.load,
    appraiser=bots.appraiser,
)
