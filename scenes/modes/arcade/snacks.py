"""Eating a snack at the table, and pointing at the card that it needs."""

from collections.abc import Callable

from game.core.phrases import Phrase, phrase
from game.core.rules import AlterationChoice
from game.modes.arcade.commands import Eat
from scenes.cards.sprites import CardSprite
from scenes.engine import timing
from scenes.engine.inputs import Command, Input, Pointed, Pressed, Released
from scenes.engine.tweens import Tween
from scenes.modes.arcade.client import RunClient
from scenes.table.client import Notice, TableClient
from scenes.table.controls import Controls
from scenes.table.spots import Spot


class Snacking:
    """Eats a snack at once if it can, and otherwise takes the table's input until a card is chosen for it."""

    def __init__(self, client: RunClient, table: TableClient, controls: Controls) -> None:
        self._client = client
        self._run = client.run
        self._table = table
        self._controls = controls
        self._waiting: tuple[int, int] | None = None
        """The slot of the snack that needs a card, and the revision of the game in which it was picked."""

    @property
    def slot(self) -> int | None:
        return self._waiting[0] if self._waiting and self._waiting[1] == self._client.live.revision else None

    def prompt(self) -> Phrase | None:
        return None if self.slot is None else self._words(self.slot)

    def cards(self) -> list[CardSprite]:
        """Return the cards that can be chosen."""
        return [spot.card or self._table.piles.sprites[spot.place][-1] for spot in self._choices()]

    def eat(self, slot: int) -> None:
        self._table.hurry()
        self._controls.drop()
        self._waiting = None
        if self._table.is_players_turn and len(self._run.choices(slot)) > 1:
            self._waiting = slot, self._client.live.revision
            self._table.notice = Notice(self._words(slot), "hint", Tween(timing.NOTICE))  # Speech reads a notice.
            self._controls.focus = next(iter(self._choices()), None) if self._controls.is_keyboard else None
        else:
            self._send(Eat(slot))

    def handle(self, action: Input, usual: Callable[[Input], None]) -> bool:
        """Take an input, and say whether it was part of choosing a card."""
        if self.slot is None:
            return False
        match action:
            case Pressed() if not self._client.context.stack.double_presses.allows("cards"):
                pass  # It is the rest of a double click on the snack.
            case Pressed(at):
                usual(Pointed(at))
                self._choose(self.slot)
            case Command("confirm") if self._controls.focus in self._choices():
                self._choose(self.slot)
            case Command("confirm" | "next" | "previous" as name) if spots := list(self._choices()):
                focus, step = self._controls.focus, -1 if name == "previous" else 1
                self._controls.is_keyboard = True
                self._controls.focus = spots[(spots.index(focus) + step) % len(spots) if focus in spots else 0]
            case Command("cancel" | "drop"):
                self._waiting = self._table.notice = None
            case _:
                return isinstance(action, Released)
        return True

    def _words(self, slot: int) -> Phrase:
        return phrase("arcade.choose_for", name=self._run.rules.treat(self._run.snacks[slot].name).title)

    def _choices(self) -> dict[Spot, AlterationChoice]:
        choices = [] if self.slot is None else self._run.choices(self.slot)
        return {
            spot: choice
            for spot in self._controls.spots.all()
            for choice in choices
            if spot.place == choice.place and (not spot.card or spot.card.face == choice.card)
        }

    def _choose(self, slot: int) -> None:
        """Eat the snack with the card in focus. A press anywhere else puts the snack back."""
        choice = self._choices().get(self._controls.focus) if self._controls.focus else None
        self._waiting = self._table.notice = None
        self._controls.ignore_a_double_click()
        if choice:
            self._send(Eat(slot, choice.name))

    def _send(self, command: Eat) -> None:
        if self._table.send(command, self._client.seat):
            self._client.context.audio.play("treat", 0.5)
