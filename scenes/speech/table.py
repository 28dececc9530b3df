"""A table in speech: whose turn it is, what has the focus, and the keys that read the cards."""

import math
from collections import deque
from collections.abc import Callable

from game.core.events import Place
from game.core.phrases import Translator
from game.core.rules import Route
from scenes.cards.readings import Readings
from scenes.engine.inputs import RIVAL_KEYS
from scenes.engine.transcript import as_sentences
from scenes.speech.announcer import Announcer
from scenes.table.client import Notice
from scenes.table.scene import TableScene
from scenes.table.spots import Picked, Spot

CLOCK_WARNINGS = (60, 30, 10, 5)
_LONGEST_HISTORY = 200


class TableSpeech:
    """Words one table for the person who has the controls. It names a card of their hand only if they have agreed."""

    def __init__(self, table: TableScene, is_speaking: Callable[[], bool]) -> None:
        self._table = table
        self._client = table.client
        self._controls = table.controls
        self._live = table.live
        self._announcer = Announcer(table.live, is_speaking)
        self._agreed: set[int] = set()
        """The seats whose people want their cards read aloud, though others can hear."""
        self._last: dict[str, object] = {}
        self._notice: Notice | None = None
        self._last_clock: tuple[int | None, float] = None, 0
        self.history: deque[str] = deque(maxlen=_LONGEST_HISTORY)
        """What has happened, as everyone saw it."""

    def close(self) -> None:
        self._announcer.close()

    def news(self) -> list[str]:
        """Return the moves, the cards drawn and the family's remarks since the last call."""
        public, private = self._announcer.news(self._say, self._listener)
        self.history += public
        lines = public + private
        bubble = self._table.talk.bubble
        if self._is_new("talk", bubble and (bubble.seat, " ".join(bubble.lines))) and bubble:
            lines.append(self._say("speech.says", seat=bubble.seat, words=" ".join(bubble.lines)))
        return lines

    def prompts(self) -> list[str]:
        """Return what the table newly asks of the player."""
        client = self._client
        turn = self._turn()
        lines = turn if self._is_new("turn", (turn, self._announcer.jumps)) else []
        is_uncovered = self._is_shared and client.sees_hand and client.is_players_turn
        if self._is_new("uncovered", (is_uncovered, client.player)) and is_uncovered:
            lines = [*self._hand(), *lines]
        return lines

    def answers(self) -> list[str]:
        """Return what has newly come of the player's own presses: a refusal, a selection or a hint."""
        say = self._say
        lines = []
        notice = self._client.notice
        before, self._notice = self._notice, notice
        if notice and notice is not before and not notice.words.key.startswith("news."):
            lines.append(say("speech.refused" if notice.is_private and self._listener is None else notice.words))
        selected = self._controls.selected
        has_moved = self._is_new("position", self._live.revision)
        if self._is_new("selected", selected) and (selected or not (has_moved or lines)):
            lines += self._selection(selected) if selected else [say("speech.put_back")]
        hint = self._table.guide.hint
        if self._is_new("hint", hint and (hint.moves,)) and hint:
            lines += self._hint()
        return lines

    def clock_warning(self) -> list[str]:
        """Return the time that is left, if the player's clock has just passed one of `CLOCK_WARNINGS`.

        A rival's is told too on the sudden clock, since it can lose them the game.
        """
        seat, clocks = self._live.turn, self._live.clocks
        is_own = self._client.is_players_turn
        is_told = clocks and (is_own or clocks.control.is_sudden)
        (last_seat, before), left = self._last_clock, self._clock(seat) if is_told else 0
        self._last_clock = seat, left
        if seat != last_seat or not any(0 < left <= warning < before for warning in CLOCK_WARNINGS):
            return []
        return [self._say("speech.seconds" if is_own else "clock.rival_low", seat=seat, count=math.ceil(left))]

    @property
    def focus_key(self) -> object:
        """This changes whenever the focus goes to something else."""
        return self._table.guide.spoken_focus() or self._controls.focus

    @property
    def is_ready(self) -> bool:
        """Whether the focus is worth saying unasked, since the player can act on it."""
        return bool(self._table.guide.spoken_focus()) or bool(self._controls.spots.routes())

    def focus(self) -> str:
        guide = self._table.guide
        spot = self._controls.focus
        if (words := guide.spoken_focus()) or spot is None:
            return words
        words = self._spot(spot)
        remark = guide.spoken_remark() if words and self._listener is not None else ""
        return as_sentences([words, remark]) if remark else words

    def _spot(self, spot: Spot) -> str:
        if not spot.card:
            return ", ".join(filter(None, [self._readings().pile(spot.place), *self._pile_marks(spot)]))
        hand = self._controls.spots.hand()
        picked = self._controls.spots.pick(spot)
        if spot not in hand:
            return ""
        place = self._say("speech.place", number=hand.index(spot) + 1, count=len(hand))
        if picked is None or self._listener is None:
            return self._say("speech.unread_card", place=place)
        return ", ".join(filter(None, [self._say.card(picked.face), *self._card_marks(picked), place]))

    def overview(self) -> list[str]:
        """Return everything that the single keys read of the player's own position."""
        keys = ("read_turn", "read_centre", "read_hand", "read_own", "read_score")
        return [line for key in keys for line in self.read(key) or ()]

    def read(self, command: str) -> list[str] | None:
        """Return what a key reads, or `None` if it is not one of the table's."""
        own = self._seat
        readers: dict[str, Callable[[], list[str]]] = {
            "read_hand": self._hand,
            "read_centre": lambda: self._readings().centre(),
            "read_own": lambda: self._readings().seat(own),
            "read_trump": lambda: self._readings().trump(),
            "read_score": lambda: self._table.guide.spoken_score() or self._readings().score(),
            "read_turn": self._turn_and_clock,
            "read_plays": self._plays,
            "read_aloud": self._agree,
            **dict.fromkeys(RIVAL_KEYS, lambda: self._rival(RIVAL_KEYS.index(command) + 1)),
        }
        if command not in readers:
            return None
        # The view is already of the next deal, while the table still shows the last.
        return [self._say("phones.counting")] if self._live.score else readers[command]()

    @property
    def _say(self) -> Translator:
        return self._table.renderer.say

    @property
    def _is_shared(self) -> bool:
        return self._client.hands.mode in ("covered", "peek")

    @property
    def _seat(self) -> int:
        return self._table.layout.bottom if self._client.player is None else self._client.player

    @property
    def _listener(self) -> int | None:
        """The seat whose cards may be named now."""
        seat = self._seat
        is_allowed = seat in self._agreed or not self._is_shared
        return seat if is_allowed and seat in self._client.hands.face_up else None

    def _readings(self, seat: int | None = None) -> Readings:
        view = self._live.view(self._listener if seat is None else seat)
        return self._table.layout.readings(view, self._live.gestures, self._say, self._seat)

    def _is_new(self, name: str, state: object) -> bool:
        before, self._last[name] = self._last.get(name), state
        return before != state

    def _clock(self, seat: int | None) -> float:
        return self._live.clocks.left[seat] if self._live.clocks and seat is not None else 0

    def _turn(self) -> list[str]:
        """Return what the table is waiting for, if that is a person."""
        client = self._client
        say = self._say
        turn = self._live.turn
        if self._table.cut.seat is not None:
            return [say(self._table.cut.prompt()[0]), say("speech.cut") if self._table.cut.is_at_screen else ""]
        if turn is None or self._live.score or (not client.animator.has_caught_up and not self._is_mid_turn()):
            return []
        if absence := self._live.absences.get(turn):
            return [say(f"phones.wait_{absence}", seat=turn)]
        if client.hands.drawer is not None:
            return [say("table.draw_now", seat=turn)]
        if client.awaited is not None:
            return [say("prompt.turn_of", seat=turn), say(f"speech.show_{client.hands.mode}")]
        if not client.is_players_turn:
            return [say("prompt.turn_of", seat=turn)] if self._live.players[turn] == "phone" else []
        if self._table.guide.spoken_focus():
            return []
        if self._listener is None:
            return [say("prompt.turn_of", seat=turn)]
        is_own = len(client.people) == 1 and turn == client.people[0]
        advice = self._live.gestures.prompt(self._live.view(turn), None)
        can_pass = self._live.gestures.pass_move in client.legal
        prompt = say("prompt.alone" if is_own else "prompt.named", seat=turn, advice=advice)
        return [prompt, say("speech.pass") if can_pass else ""]

    def _is_mid_turn(self) -> bool:
        return self._client.is_players_turn and self._live.is_in_mid_turn

    def _turn_and_clock(self) -> list[str]:
        say = self._say
        if (turn := self._live.turn) is None:
            return [say("refusal.over")]
        seconds = math.ceil(self._clock(self._seat))
        clock = [say("speech.seconds", count=seconds)] if self._live.clocks else []
        return [*(self._turn() or [say("prompt.turn_of", seat=turn)]), *clock]

    def _why_unread(self) -> list[str]:
        """Say why a hand is not read: it is covered, or its owner has yet to agree."""
        if self._seat in self._client.hands.face_up:
            return [self._say("speech.ask", seat=self._seat)]
        return [self._say("speech.covered"), *self._turn()]

    def _hand(self) -> list[str]:
        if (seat := self._listener) is None:
            return self._why_unread()
        readings = self._readings()
        return [self._say("speech.your_hand"), *readings.hand(filter(None, readings.piles[Place("hand", seat)]))]

    def _agree(self) -> list[str]:
        if self._is_shared and self._seat in self._client.hands.face_up:
            self._agreed ^= {self._seat}
            if self._seat not in self._agreed:
                return [self._say("speech.withdrawn", seat=self._seat)]
        return self._hand()

    def _rival(self, places_on: int) -> list[str]:
        avatars = self._table.renderer.avatars
        if places_on >= len(avatars):
            return [self._say("speech.no_rival")]
        seat = (self._seat + places_on) % len(avatars)
        lines = [avatars[seat].name, avatars[seat].role, *self._readings().seat(seat)]
        if seat in self._client.hands.face_up and not self._is_shared:
            theirs = self._readings(seat)
            lines += theirs.hand(filter(None, theirs.piles[Place("hand", seat)]))
        if self._live.clocks:
            lines.append(self._say("speech.seconds", count=math.ceil(self._clock(seat))))
        return lines

    def _plays(self) -> list[str]:
        """Return every move but the discards, and for each card only the first of the piles that are alike."""
        if self._listener is None:
            return self._why_unread()
        if not self._client.is_players_turn:
            return self._turn_and_clock()
        plays = filter(self._live.gestures.is_play, self._client.routes)
        readings = self._readings()
        distinct: dict[object, Route] = {}
        for route in plays:
            alike = route.target.pile, route.target.seat, len(readings.piles[route.target])
            distinct.setdefault((route.source, route.card, alike), route)
        return [self._route(route, readings) for route in distinct.values()] or [self._say("speech.no_plays")]

    def _route(self, route: Route, readings: Readings) -> str:
        say = self._say
        words = say.card(route.card)
        if route.source.pile != "hand":
            words = say("speech.from", what=words, pile=readings.pile_name(route.source))
        has_choice = len(self._table.layout.places) > 1
        return say("speech.to", what=words, pile=readings.pile_name(route.target)) if has_choice else words

    def _hint(self) -> list[str]:
        hint = self._table.guide.hint
        assert hint
        if self._listener is None:
            return self._why_unread()
        lines = [self._say(hint.words(self._live.gestures))]
        if len(self._table.layout.places) > 1:
            routes = (self._live.gestures.route(hint.view, move) for move in hint.moves)
            lines += [self._route(route, self._readings()) for route in routes if route]
        return lines

    def _selection(self, selected: Picked) -> list[str]:
        say = self._say
        if self._listener is None:
            return [say("speech.picked_up_unread")]
        prompt = None if self._client.notice else self._table.guide.prompt()
        advice = prompt[0] if prompt and prompt[1] != "hint" else None
        if advice is None and self._client.is_players_turn:
            advice = self._live.gestures.card_prompt(self._client.view, selected.place, selected.face)
        return [say("speech.picked_up", card=selected.face), say(advice) if advice else ""]

    def _card_marks(self, picked: Picked) -> list[str]:
        """Say whether a card can be played, and whether it is pointed out."""
        if not self._client.is_players_turn:
            return []
        routes = [route for route in self._client.routes if route[:2] == (picked.place, picked.face)]
        can = (
            "playable" if any(map(self._live.gestures.is_play, routes)) else "discard_only" if routes else "unplayable"
        )
        is_marked = picked.card in self._table.guide.marked_cards()
        return [self._say(f"speech.{can}"), self._say("speech.marked") if is_marked else ""]

    def _pile_marks(self, spot: Spot) -> list[str]:
        """Say what would come of putting the selected card on a pile, or else whether its top card can be played."""
        selected = self._controls.selected
        if selected is None or selected.spot == spot:
            picked = self._controls.spots.pick(spot)
            return self._card_marks(picked) if picked else []
        if self._listener is None:
            return []
        verb = self._live.gestures.verb(selected.to(spot.place)) if spot.place in self._controls.targets() else "refuse"
        is_marked = spot.place == self._table.guide.marked_target()
        return [self._say(f"speech.would_{verb}"), self._say("speech.marked") if is_marked else ""]
