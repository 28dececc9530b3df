"""What any of a run's people can ask for besides a move. Going on from the stall is the way on called `next`."""

from game.live.commands import ModeCommand


class Buy(ModeCommand):
    """Buy what is in that place on the stall."""

    ware: int


class Sell(ModeCommand):
    """Sell the treat in that slot, or the snack, at the stall."""

    slot: int
    is_snack: bool = False


class Reorder(ModeCommand):
    """Move a treat to another slot, at the stall."""

    slot: int
    to: int


class Restock(ModeCommand):
    """Pay to have the stall show others."""


class Eat(ModeCommand):
    """Eat a snack. One that alters the cards needs the name of one of its choices, if it has several."""

    slot: int
    choice: str = ""
