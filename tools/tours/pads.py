"""The screens as a pad shows them."""

from collections.abc import Iterator
from contextlib import ExitStack, closing

from game.records.setup import GameSetup
from tools.driver import Driver
from tools.pad_player import PadPlayer

_NAMES = ("Ana", "Íñigo", "Мария", "Maximiliano de Habsburgo")


def pads(driver: Driver) -> Iterator[str]:
    with ExitStack() as stack:
        xbox = stack.enter_context(closing(PadPlayer(driver)))
        yield from _alone(driver, xbox)
        others = [stack.enter_context(closing(PadPlayer(driver, make))) for make in ("playstation", "nintendo")]
        yield from _together(driver, [xbox, *others])
    driver.frames()


def _alone(driver: Driver, pad: PadPlayer) -> Iterator[str]:
    say = driver.context.say
    pad.press("right")
    yield "pad-menu"
    pad.choose(driver.context.profile.shown_name(say))
    pad.choose(say("profiles.edit"))
    pad.press("a")
    pad.type("Toñ")
    yield "pad-keyboard"
    pad.press("lb")
    yield "pad-keyboard-cyrillic"
    pad.press("x", "x", "x", "start", "b", "b")
    pad.choose(say("button.family"))
    pad.choose(say("button.set_up"))
    yield "pad-set-up"
    driver.sit(GameSetup.of("spite", ("human", "medium", "medium"), seed=7), _NAMES[:1])
    driver.play_out(moves=14)
    driver.await_turn()
    pad.press("rb")
    yield "pad-spite"
    pad.press("a")
    yield "pad-spite-carrying"
    pad.press("start")
    pad.choose(say("button.controls"))
    yield "pad-controls"


def _together(driver: Driver, players: list[PadPlayer]) -> Iterator[str]:
    table = driver.sit(GameSetup.of("malilla", ("human",) * 4, seed=2), _NAMES)
    driver.frames()
    for pad in players[:2]:
        pad.press("a")
    yield "pad-seating"
    players[2].press("a", "a")
    for _ in players:
        driver.until(lambda: table.client.awaited is not None)
        if (seat := table.live.turn) not in table.pads.claims.holders:
            driver.play_out(moves=1)
            continue
        assert seat is not None
        driver.wait(1)
        yield f"pad-hand-over-{seat}"
        players[seat].press("a")
        driver.wait(1)
        yield f"pad-malilla-{seat}"
        players[seat].make(driver.good_move())
    players[1].unplug()
    driver.wait(1.5)
    yield "pad-unplugged"
    players[1].plug()
    players[1].press("start")
    players[1].choose(driver.context.say("button.controls"))
    yield "pad-controls-playstation"
