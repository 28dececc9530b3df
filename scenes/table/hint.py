"""The hint on the table: asked for, waited for, shown, and followed."""

from pygame import Vector2

from game.bots.protocol import Answer
from game.core.events import Place
from game.core.phrases import Phrase, Translator, phrase
from game.core.rules import View
from game.live.hints import Hints
from scenes.cards.layout import GameLayout, Route
from scenes.cards.marks import draw_chip
from scenes.cards.sprites import CardSprite
from scenes.engine.canvas import Canvas
from scenes.engine.theme import HINT, LABEL, WOOD
from scenes.table.client import TableClient


class Hint:
    def __init__(self, play: TableClient, layout: GameLayout) -> None:
        self._play, self._layout, self._hints = play, layout, Hints(play.turns.game)
        self._position: View | None = None
        """The one that the hint was asked for, and is good for."""
        self._answer: Answer | None = None

    def ask(self) -> None:
        self._play.hurry()
        play = self._play
        if play.is_players_turn and play.sees_hand and play.animator.has_caught_up and self._position is None:
            self._position, play.notice = play.view, None
            play.turns.assist()

    def update(self, say: Translator) -> bool:
        """Says whether there is anything new to draw."""
        play, answer = self._play, self._answer
        if self._position is None:
            return False
        if play.view != self._position:
            is_followed = answer and answer.then and play.last_move == answer.move and answer.then[0] in play.legal
            self._position = play.view if is_followed else None
            # The reason was true of the position that it was given in, so it goes no further.
            self._answer = Answer(answer.then[0], "", answer.then[1:]) if answer and is_followed else None
        elif answer is None:
            self._answer = self._hints.poll(self._position, say)
        return self._answer != answer

    def close(self) -> None:
        self._hints.close()

    def words(self) -> Phrase | None:
        if not self._is_current:
            return None
        if self._answer is None:
            return phrase("hint.thinking")
        route = self._layout.route(self._play.view, self._answer.move)
        move = phrase("hint.chain") if self._answer.then else self._layout.advice(route)
        return phrase("hint.because", move=move, reason=self._answer.reason) if self._answer.reason else move

    def cards(self) -> list[CardSprite]:
        """In the order that they are to be played."""
        cards: list[CardSprite] = []
        for source, card, _ in self._routes():
            pile = [sprite for sprite in self._play.piles.sprites[source] if sprite not in cards]
            cards += [sprite for sprite in pile if source.pile != "hand" or sprite.face == card][-1:]
        return cards

    def target(self) -> Place | None:
        return next((route.target for route in self._routes()), None)

    def draw_order(self, canvas: Canvas) -> None:
        """Numbers the cards of a chain."""
        for number, card in enumerate(self.cards() if self._answer and self._answer.then else [], 1):
            pose = card.pose
            edge = pose.centre + Vector2(0, 9 - pose.height / 2).rotate(pose.angle)
            draw_chip(canvas, str(number), edge, LABEL, HINT, WOOD)

    @property
    def _is_current(self) -> bool:
        return self._position == self._play.view and self._play.sees_hand

    def _routes(self) -> list[Route]:
        if self._answer is None or not self._is_current or not self._play.animator.has_caught_up:
            return []
        moves = (self._answer.move, *self._answer.then)
        return [route for move in moves if (route := self._layout.route(self._play.view, move))]
