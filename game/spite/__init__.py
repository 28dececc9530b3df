"""Spite & Malice: two to six players race to empty their pay-off piles."""

from game.rules import Game
from game.spite import bots, options, play, position, words

GAME = Game(
    name="spite",
    seat_counts=options.SEAT_COUNTS,
    sides=lambda seats: tuple((seat,) for seat in range(seats)),
    options=options.OPTIONS,
    presets=options.PRESETS,
    pack="french",
    start=play.start,
    apply=play.apply,
    view=play.State.view,
    lay_bare=play.State.lay_bare,
    describe=words.describe,
    write_position=position.write,
    read_position=position.read,
    bots={"easy": bots.easy, "medium": bots.medium},
    strong_bots="game.spite.strong",
)
