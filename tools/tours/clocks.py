"""The sudden clock from its first seconds to a fallen flag, a rival at your level, and the choice of hands."""

from collections.abc import Iterator

from game.household.profiles import Profile
from game.records.setup import GameSetup, Seat
from scenes.menu.family import FamilyPage
from scenes.table.scene import TableScene
from tools.driver import Driver


def _timed_table(driver: Driver, game: str, seats: list[Seat], moves: int) -> TableScene:
    table = driver.sit(GameSetup(game, tuple(seats), seed=7, clock="sudden"))
    driver.play_out(moves=moves)
    driver.await_turn()
    driver.wait(1)
    return table


def sudden_clock(driver: Driver) -> Iterator[str]:
    ana, rival = Seat("human", "Ana"), Seat("easy", strength=1040)
    _timed_table(driver, "spite", [ana, *[Seat("easy")] * 5], 0)
    yield "sudden-six-seats"
    _timed_table(driver, "malilla", [ana, Seat("human", "Maximiliano de Habsburgo"), Seat("easy"), rival], 0)
    yield "sudden-malilla-shared"
    _timed_table(driver, "malilla", [ana, *[Seat("easy")] * 3], 1)
    yield "sudden-malilla"
    table = _timed_table(driver, "spite", [ana, rival], 3)
    yield "sudden-spite"
    clocks = driver.game.clocks
    assert clocks
    clocks.left[:] = [4.6, 21]
    driver.frames(2)
    yield "sudden-last-seconds"
    driver.until(lambda: table.ending)
    driver.wait(1.75)
    yield "sudden-flag"
    driver.await_turn()
    driver.wait(2)
    yield "sudden-results"
    driver.context.stack.unwind()


def at_my_level(driver: Driver) -> Iterator[str]:
    context = driver.context
    context.open(FamilyPage)
    driver.press(context.say("player.dial"))
    yield "family-at-my-level"
    driver.press(context.say("button.set_up"))
    strength = context.household.line_up("spite").seats[1].strength
    driver.press(context.say("strength.name", strength=strength))
    yield "bot-at-my-level"
    context.stack.unwind()


def shared_hands(driver: Driver) -> Iterator[str]:
    context = driver.context
    names = ("Ana", "Íñigo", "Concha")
    for name in names:
        context.save_profile(Profile(name=name))
    context.navigation.set_up_together("spite")
    driver.press(names[1])
    driver.press(names[2])
    yield "set-up-hands"
    driver.press(context.say("malilla.name"))
    yield "set-up-phones-offered"
    guests = ("Sam", "Maximiliano de Habsburgo", "Pepe", "Luz")
    table = driver.sit(GameSetup.of("spite", ("human",) * 3, seed=7, hands="open"), guests)
    while not table.live.is_in_grace:
        driver.play_out(moves=1)
    driver.until(lambda: table.client.hands.drawer is not None)
    yield "draw-now"
    table = driver.sit(GameSetup.of("malilla", ("human",) * 4, seed=2), guests)
    driver.play_out(moves=4)
    driver.until(lambda: table.client.awaited is not None)
    yield "hand-over-beside-a-trick"
    context.stack.unwind()
