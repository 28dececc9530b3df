"""How the table guides the player: outlines, rings, the prompt and the hint."""

from collections.abc import Callable, Mapping

from pygame import Vector2

from game.core.events import Outcome, Place, Scored
from game.core.phrases import Phrase, phrase
from game.core.rules import Route
from game.live.hints import Hint
from game.records.setup import GameSetup
from scenes.cards.card_pictures import SHADED, with_focus
from scenes.cards.marks import draw_chip
from scenes.cards.sprites import CardSprite
from scenes.engine.canvas import Canvas
from scenes.engine.inputs import Input
from scenes.engine.theme import HINT, LABEL, MARIGOLD, WOOD, Colour
from scenes.engine.transcript import in_lines, transcribe
from scenes.table import hud
from scenes.table.client import TableClient
from scenes.table.controls import Controls
from scenes.table.last_seconds import LastSeconds

Actions = dict[str, Callable[[], object]]
Prompt = tuple[Phrase, str]
"""The words under the centre, and their tone."""


class Guide:
    """Guides an ordinary game. A mode that looks different hands the table a guide of its own."""

    buttons = frozenset({"redo", "undo", "hint", "last_trick", "log", "pause"})
    """The table's buttons that may show, as far as the mode allows them."""
    shortcuts: tuple[tuple[str, str], ...] = ()
    """What it adds to the sheet of controls: the text keys of a key's name and of what that does."""
    has_clocks_on_plates = True
    has_ending = True
    """Whether the table plays an ending when the game is over. A guide may also call `TableScene.play_ending`."""

    def __init__(self, client: TableClient, controls: Controls) -> None:
        self.context = client.context
        self.client = client
        self.controls = controls
        self.live = client.live
        self.last_seconds = LastSeconds(client)
        self._hint_shown: Hint | None = None

    @property
    def hint(self) -> Hint | None:
        """The hint that the person with the controls asked for, while their hand is face up."""
        return self.live.hint(self.client.player) if self.client.sees_hand else None

    def shown_setup(self) -> GameSetup:
        """Return the set-up whose players the name plates show."""
        return self.live.as_played

    def roles(self) -> Mapping[int, str]:
        """Return the words that take the place of a bot's level on some name plates."""
        return {}

    def marked_cards(self) -> list[CardSprite]:
        """Return the cards that are pointed out, in the order that they are to be played."""
        cards: list[CardSprite] = []
        for source, card, _ in self._hinted_routes():
            pile = [sprite for sprite in self.client.piles.sprites[source] if sprite not in cards]
            cards += [sprite for sprite in pile if source.pile != "hand" or sprite.face == card][-1:]
        return cards

    def marked_target(self) -> Place | None:
        """Return the pile that the first marked card is to go to."""
        return next((route.target for route in self._hinted_routes()), None)

    def outlines(self) -> Mapping[CardSprite, Colour]:
        """Return the colour of each card that is playable, hinted, in focus or shaded."""
        controls = self.controls
        routes = controls.spots.routes()
        selected = controls.selected
        marks = {spot.card: SHADED for spot in controls.spots.hand() if spot.card and routes}
        hinted = self.marked_cards()
        for pick, moves in routes.items():
            is_playable = not hinted and selected not in routes and any(map(self.live.gestures.is_play, moves))
            marks[pick.card] = MARIGOLD if is_playable else ""
        marks |= dict.fromkeys(hinted, HINT)
        if selected and selected in routes:
            marks[selected.card] = MARIGOLD
        if controls.is_keyboard and controls.focus and controls.focus.card:
            marks[controls.focus.card] = with_focus(marks.get(controls.focus.card, ""))
        return marks

    def rings(self) -> Mapping[Place, Colour]:
        """Return the colour of the ring around each pile that would take the selected card, or is in focus."""
        marks = dict.fromkeys(self.controls.targets(), MARIGOLD)
        if target := self.marked_target():
            marks[target] = HINT
        focus = self.controls.focus
        if focus and not focus.card and (self.controls.is_keyboard or focus.place in marks):
            marks[focus.place] = with_focus(marks.get(focus.place, ""))
        return marks

    def prompt(self) -> Prompt | None:
        client = self.client
        gestures = self.live.gestures
        seat = client.turn_shown
        selected = self.controls.selected
        if seat is not None and (absence := self.live.absences.get(seat)):
            return phrase(f"phones.wait_{absence}", seat=seat), "warning"
        if client.notice:
            return client.notice.words, client.notice.tone
        if seat is None or (seat == client.awaited and not selected):  # The sign over the hand says it.
            return None
        if self.live.is_in_grace or (client.hands.is_cutting and client.animator.has_caught_up):
            return None
        if client.hands.is_automatic:
            return phrase("pace.automatic"), "quiet"
        if seat not in client.people and self._offers_hurry():
            return phrase(
                "pace.key_to_hurry" if self.controls.is_keyboard else "pace.click_to_hurry", seat=seat
            ), "quiet"
        if seat != client.player:
            return phrase("prompt.turn_of", seat=seat), "turn" if seat in client.people else "quiet"
        if not client.is_players_turn:
            return None
        if self.controls.is_arranging:
            return phrase("pace.arranging"), "news"
        if self.hint:
            return self.hint.words(gestures), "hint"
        is_stuck = client.animator.has_caught_up and not self.controls.targets()
        if selected and is_stuck and (why := gestures.why_unplayable(client.view, selected.place, selected.face)):
            return why, "warning"
        if not client.sees_hand:
            return (phrase("prompt.place"), "news") if selected else None
        if selected:
            return gestures.card_prompt(client.view, selected.place, selected.face), "news"
        key = "prompt.alone" if len(client.people) == 1 else "prompt.named"
        return phrase(key, seat=seat, advice=gestures.prompt(client.view, None)), "news"

    def target_labels(self) -> dict[Place, str]:
        """Return the verb for each pile on which the selected card would do more than be played.

        A discard is named only on the pile that is pointed at, as a warning that it ends the turn.
        """
        if not (selected := self.controls.selected):
            return {}
        gestures = self.live.gestures
        pointed = self.controls.focus and self.controls.focus.place
        routes = (selected.to(place) for place in self.controls.targets())
        verbs = {r.target: gestures.verb(r) for r in routes if gestures.is_play(r) or r.target == pointed}
        return {place: verb for place, verb in verbs.items() if verb != "play"}

    def pad_prompts(self, usual: dict[str, str]) -> dict[str, str]:
        """Return what a pad's buttons do, given what they do at an ordinary table."""
        return usual

    def spoken_text(self) -> list[str]:
        """Return the mode's own words. Speech reads each line when it appears, so none may change by the second."""
        return in_lines(transcribe(self.context.canvas, self.draw_footer))

    def spoken_focus(self) -> str:
        """Return the words for the button that has the focus, while the cards don't have it."""
        return ""

    def spoken_remark(self) -> str:
        """Return what the mode has to say of the card that has the focus, or is being held."""
        return ""

    def spoken_score(self) -> list[str]:
        """Return the mode's own score, if it keeps one in place of the game's."""
        return []

    def pause_entries(self) -> Actions:
        """Return further buttons for the pause menu, under their text keys."""
        return {}

    def show_score(self, scored: Scored) -> None:
        self.context.navigation.score(self.shown_setup(), scored)

    def finish(self, outcome: Outcome) -> None:
        """Show the end of the game, now that the last card has come to rest."""
        self.context.navigation.results()

    def handle(self, action: Input, usual: Callable[[Input], None]) -> None:
        """Take an input. `usual` hands one on to the table."""
        usual(action)

    def update(self, dt: float) -> bool:
        """Say whether there is anything new to draw."""
        before, self._hint_shown = self._hint_shown, self.hint
        return self.last_seconds.update() or before != self._hint_shown

    def refresh(self) -> None:
        """Follow a change in the window or the settings."""

    def suspend(self) -> None:
        """Let go of any input, since a sheet is opening."""
        self.controls.ignore_a_double_click()

    def draw_footer(self, canvas: Canvas) -> None:
        """Draw the band under the table."""

    def draw_under_cards(self, canvas: Canvas) -> None:
        """Draw on the felt."""

    def draw_over_cards(self, canvas: Canvas) -> None:
        """Label the selected card's targets, number the cards of a hinted chain, and count down a clock."""
        drawing = self.client.renderer.drawing(canvas)
        for place, verb in self.target_labels().items():
            top = hud.top_card(drawing, self.client.layout, place)
            hud.draw_target(canvas, top, drawing.say(f"target.{verb}"), is_urged=verb != "discard")
        self.last_seconds.draw(canvas)
        for number, card in enumerate(self.marked_cards() if self.hint and len(self.hint.moves) > 1 else [], 1):
            edge = card.pose.centre + Vector2(0, 9 - card.pose.height / 2).rotate(card.pose.angle)
            draw_chip(canvas, str(number), edge, LABEL, HINT, WOOD)

    def _offers_hurry(self) -> bool:
        """Say whether the prompt tells how to hurry the bots. A pad's own strip does that for it."""
        fast_forward = self.client.fast_forward
        is_unhurried = fast_forward.is_waiting and not fast_forward.is_on
        return is_unhurried and bool(self.client.hands.at_screen) and not self.context.pads.in_use

    def _hinted_routes(self) -> list[Route]:
        if not self.hint or not self.client.animator.has_caught_up:
            return []
        return [route for move in self.hint.moves if (route := self.live.gestures.route(self.hint.view, move))]
