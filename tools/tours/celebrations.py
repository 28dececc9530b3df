"""The table's celebrations: a long chain, and every ending at its height."""

from collections.abc import Iterator
from typing import get_args

from game.records.setup import GameSetup
from scenes.table.ending import Finale, Kind
from tools.driver import Driver

CHAIN = [f"{rank}H" for rank in "A23456789TJQ"] + ["AS", "2S"]
"""The pay-off cards of `long_chain`, in the order that they are played."""
_HEIGHTS: dict[Kind, float] = {"cards": 4, "pinata": 3.4, "fireworks": 3, "grand": 7.4, "quiet": 1.4}


def long_chain() -> GameSetup:
    """Return a game that the person wins in one turn, by playing every pay-off card on the first centre stack."""
    seats = [
        {"hand": ["9C", "9D", "5C", "5D", "7C"], "payoff": CHAIN[::-1]},
        {"hand": ["8C", "8D", "4C", "4D", "7D"], "payoff": ["3D", "6C"]},
    ]
    return GameSetup.of("spite", ("human", "medium"), seed=1, start={"turn": 0, "seats": seats})


def celebrations(driver: Driver) -> Iterator[str]:
    table = driver.sit(long_chain())
    for _ in range(9):
        driver.await_turn()
        table.client.attempt("payoff centre:0")
    driver.wait(0.2)
    yield "celebration-chain"
    say = table.renderer.say
    for kind in get_args(Kind):
        table.play_ending(Finale(kind, say("outcome.winners", seats=(1,), count=1), (1,)), lambda: None)
        driver.wait(_HEIGHTS[kind])
        yield f"ending-{kind}"
    driver.context.stack.unwind()
