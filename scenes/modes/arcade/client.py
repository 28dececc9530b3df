"""The screen as a client of a run."""

from game.core.phrases import Phrase, Translator, phrase
from game.live import commands
from game.live.connection import Connection
from game.modes.arcade.view import run_of
from scenes.modes.arcade.parts import translator
from scenes.ui.context import AppContext


class RunClient:
    """Sends the commands that belong to a whole team, and announces what its deeds unlock."""

    def __init__(self, context: AppContext, live: Connection) -> None:
        run = run_of(live)
        assert run
        self.context = context
        self.live = live
        self.run = run
        self.is_teaching = not all(context.household.runs.has_finished(run.game, seat.profile) for seat in run.people)
        """Whether this is the first run of any of its people."""
        self.plays_on = False
        """Whether they have chosen to go on after winning the meal."""
        self._unlocks_told = len(run.unlocked)

    @property
    def say(self) -> Translator:
        return translator(self.context, self.run.game)

    @property
    def seat(self) -> int:
        """The seat that the screen acts for: the person to play, or else the first who is at it."""
        setup, turn = self.live.setup, self.live.turn
        at_screen = setup.seats_of("human") or setup.people
        return turn if turn is not None and turn in at_screen else at_screen[0]

    def send(self, command: commands.ModeCommand | commands.GiveUp) -> Phrase | None:
        """Carry out a command, or return the reason why not."""
        if reason := self.live.send(self.seat, command):
            self.context.audio.play("refuse")
        return reason

    def take_unlocks(self) -> tuple[str, ...]:
        """Return the treats and trays that have been unlocked since the last call, and sound for them."""
        names, self._unlocks_told = self.run.unlocked[self._unlocks_told :], len(self.run.unlocked)
        if names:
            self.context.audio.play("unlock")
        return names

    def tell_of_unlocks(self) -> None:
        for name in self.take_unlocks():
            self.context.tell(phrase("arcade.unlocked", name=self.run.rules.title_of(name)))
