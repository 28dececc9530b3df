"""Games that begin from a prepared state, for pictures and tests of what play rarely reaches."""

from typing import Any

from game.cards import shuffled
from game.catalog import GAMES
from game.malilla import play as malilla
from game.malilla.options import Options as MalillaOptions
from game.malilla.tricks import PACK
from game.prepared import sitting_at
from game.sitting import Sitting
from game.spite import play as spite
from game.spite.options import Options as SpiteOptions


def prepared(name: str, state: Any, players: tuple[str, ...]) -> Sitting:
    return sitting_at(GAMES[name], state, players)


def crowded_table() -> Sitting:
    """Six players with twelve-card side stacks, and a few longer still."""
    options = SpiteOptions(payoff=5, jokers=True, cutthroat=True)
    pack = list(shuffled(options.pack(6), 3))

    def take(count: int) -> tuple[str, ...]:
        return tuple(pack.pop() for _ in range(count))

    def pick(ranks: str) -> tuple[str, ...]:
        return tuple(
            pack.pop(next(i for i, card in enumerate(pack) if card[0] == rank and card != "JK")) for rank in ranks
        )

    centre = tuple(map(pick, ("A2K", "", "A234567", "K", "A2", "", "A234")))
    lengths = ((12, 7, 2, 15), (12, 12, 12, 12), (12, 3, 6, 12), (12, 12, 1, 0), (9, 12, 12, 12), (12, 26, 12, 4))
    players = tuple(spite.Player(take(5), take(2), take(1), tuple(map(take, side))) for side in lengths)
    state = spite.State(options, 1, 1, 1, 0, players, tuple(pack), (), centre, 0, (0,) * 6)
    return prepared("spite", state, ("human", *["medium"] * 5))


def sweeping_win() -> Sitting:
    """The person holds every trump, so a capote and a zapato are certain."""
    hands = tuple(PACK[i : i + 10] for i in range(0, 40, 10))
    state = malilla.State(MalillaOptions(), 1, 1, 1, 0, PACK[0], (0, 0), 0, hands)
    return prepared("malilla", state, ("human", *["medium"] * 3))
