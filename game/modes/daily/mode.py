"""A day's deal as a live game: the first try, which counts, or practice."""

from functools import partial

from game.live import commands
from game.live.live_game import LiveGame
from game.live.mode import Mode
from game.modes.daily.deal import PLAYER, Deal, reply
from game.modes.daily.store import TryStore
from game.modes.daily.tries import Try
from game.records.record import Record
from game.records.setup import GameSetup


class DailyMode(Mode):
    """Has the bots reply as they do for everybody. By itself it is practice, which is not kept."""

    tools = frozenset({"hint", "undo", "redo"})
    is_saved = False

    def __init__(self, deal: Deal) -> None:
        self.deal = deal
        self.bot_move = partial(reply, deal.setup)


class FirstTryMode(DailyMode):
    """Allows no help and no fresh start, and keeps every move."""

    tools: frozenset[str] = frozenset()

    def __init__(self, deal: Deal, store: TryStore) -> None:
        super().__init__(deal)
        self._store = store

    def to_save(self, record: Record) -> Try:
        played = Try(self.deal.day, record)
        self._store.remember(played)
        return played

    def give_up(self, live: LiveGame) -> None:
        """End the try with no result. Resigning is allowed only here, since a table offers a restart beside it."""
        self.tools = frozenset({"resign"})
        live.send(PLAYER, commands.Resign())


def start(deal: Deal, store: TryStore) -> LiveGame:
    """Begin or continue the first try of the person in the deal's set-up, or once that is over, begin practice.

    Raises `InUse` if another window is playing that first try.
    """
    whose = deal.setup.game, deal.day, deal.setup.profiles[PLAYER]
    autosaver = store.lock(*whose)  # First, so that nobody plays on between our reading and our writing.
    first = store.open(*whose)
    if store.is_closed(*whose) or (first and first.is_over):
        autosaver.close()
        return _practice(deal, first.record.setup if first else deal.setup)
    first = first or Try(deal.day, Record(deal.setup))
    mode = FirstTryMode(first.deal, store)
    live = LiveGame(first.record, mode, autosaver)
    live.has_begun = True  # Seeing the cards begins the try.
    autosaver.save(mode.to_save(live.record))
    return live


def _practice(deal: Deal, setup: GameSetup) -> LiveGame:
    return LiveGame(Record(setup, assisted=True), DailyMode(deal._replace(setup=setup)))
