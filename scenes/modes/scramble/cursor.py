"""One seat's cursor: the card that it is on, and the pile that it is aimed at."""

import math

from pygame import Vector2

from game.core.events import Place
from game.core.racing import Press
from scenes.cards.piles import Piles
from scenes.cards.race_layout import Cell, RaceLayout
from scenes.cards.sprites import CardSprite

_GLIDE = 0.03
"""The cursor covers two thirds of its way in this many seconds."""


class Cursor:
    """Moves among a seat's cells, passing over those that are empty."""

    def __init__(self, layout: RaceLayout, piles: Piles, seat: int) -> None:
        self.seat = seat
        self.aim: Place | None = None
        self._layout = layout
        self._piles = piles
        self._row = self._column = 0
        self.refresh()

    def refresh(self) -> None:
        """Follow a change in the table's size."""
        self.cells = self._layout.cells(self.seat)
        self.at = self.cell.pose.centre
        """Where it is drawn, which catches up with its cell."""

    @property
    def cell(self) -> Cell:
        return self.cells[self._row][self._column]

    @property
    def card(self) -> CardSprite | None:
        return self._layout.card_in(self.cell, self._piles)

    def cards(self) -> dict[Cell, CardSprite]:
        """Return the card in each cell that has one."""
        cells = (cell for row in self.cells for cell in row)
        return {cell: card for cell in cells if (card := self._layout.card_in(cell, self._piles)) and card.face}

    def press(self, is_discard: bool = False) -> Press | None:
        """Return the press of the card that it is on. A discard heeds only an aim at one of the seat's own piles."""
        if not (card := self.card) or not card.face:
            return None
        is_aimed = self.aim is not None and (not is_discard or self.aim.seat == self.seat)
        return Press(self.cell.place, card.face, self.aim if is_aimed else None, is_discard)

    def move(self, direction: Vector2) -> None:
        """Go to the next card along the row, wrapping round, or to the nearest one in the other row."""
        held = self.cards()
        row = self.cells[(self._row + int(direction.y)) % len(self.cells)]
        if direction.x:
            steps = [int(direction.x) * step for step in range(1, len(row) + 1)]
            order = [(self._column + step) % len(row) for step in steps]
        else:
            order = sorted(range(len(row)), key=lambda column: abs(column - self._column))
        self.go_to(next((row[column] for column in order if row[column] in held), self.cell))

    def go_to(self, cell: Cell) -> None:
        if cell != self.cell:
            self.aim = None
            self._row = next(number for number, row in enumerate(self.cells) if cell in row)
            self._column = self.cells[self._row].index(cell)

    def go_to_card(self, press: Press) -> None:
        """Go to the card of a press, unless it is on an equal one already."""
        cells = [cell for cell, card in self.cards().items() if (cell.place, card.face) == press[:2]]
        if cells and self.cell not in cells:
            self.go_to(cells[0])

    def cell_at(self, point: Vector2) -> Cell | None:
        """Return the cell under the pointer. The gaps between cells count, since a race leaves no time for care."""
        cells = (cell for row in self.cells for cell in row if cell.pose.rect.scale_by(1.2, 1.1).collidepoint(point))
        return min(cells, key=lambda cell: cell.pose.centre.distance_to(point), default=None)

    def step_aim(self, targets: list[Place], by: int) -> None:
        """Aim at the next of these piles or, after the last, at none."""
        choices = [None, *targets]
        self.aim = choices[((choices.index(self.aim) if self.aim in choices else 0) + by) % len(choices)]

    def update(self, dt: float, is_instant: bool) -> bool:
        """Glide towards the cell, and say whether it has moved."""
        goal = self.cell.pose.centre
        if self.at == goal:
            return False
        is_near = self.at.distance_to(goal) < 1.5
        self.at = goal if is_instant or is_near else goal.lerp(self.at, math.exp(-dt / _GLIDE))
        return True
