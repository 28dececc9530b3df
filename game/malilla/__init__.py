"""Mexican Malilla: four players in two partnerships, forty cards, and the duty to beat."""

from game.malilla import bots, options, play, position, words
from game.malilla.view import SIDES
from game.rules import Game

GAME = Game(
    name="malilla",
    seat_counts=range(4, 5),
    sides=lambda _: SIDES,
    options=options.OPTIONS,
    presets={"standard": {}},
    pack="spanish",
    start=play.start,
    apply=play.apply,
    view=play.State.view,
    lay_bare=play.State.lay_bare,
    describe=words.describe,
    write_position=position.write,
    read_position=position.read,
    bots={"easy": bots.easy, "medium": bots.medium},
    strong_bots="game.malilla.strong",
    honours=("capote", "zapato"),
)
