"""What carrying a card means in Spite & Malice."""

from game.core.cards import Card
from game.core.events import Place
from game.core.phrases import Phrase, phrase
from game.core.rules import Gestures, Move, Route, View
from game.spite.notation import PASS, parse
from game.spite.options import options_from
from game.spite.stacks import RANK, SIDE_STACKS

_VERBS = {"centre": "play", "side": "discard", "payoff": "load"}


class SpiteGestures(Gestures):
    pass_move = PASS

    def places(self, seat: int) -> list[Place]:
        places = [Place("centre", None, i) for i in range(options_from(self.options).centre_stacks(self.seats))]
        for owner in range(self.seats):
            places += [Place("payoff", owner), *(Place("side", owner, i) for i in range(SIDE_STACKS))]
        return places

    def hand_order(self, card: Card) -> tuple[int, ...]:
        return RANK[card], ord(card[1])

    def route(self, view: View, move: Move) -> Route | None:
        if (step := parse(move)) is None:
            return None
        source = Place(step.source, view.seat, step.stack)
        target = {
            "centre": Place("centre", None, step.number),
            "side": Place("side", view.seat, step.number),
            "payoff": Place("payoff", step.number),
        }[step.target]
        return Route(source, step.card or next(reversed(view.piles()[source]), "") or "", target)

    def prompt(self, view: View, selected: Place | None) -> Phrase:
        targets = {step.target if (step := parse(move)) else PASS for move in view.legal}
        if selected:
            can_discard = selected.pile == "hand" and "side" in targets
            return phrase("prompt.place_or_discard" if can_discard else "prompt.place")
        if "side" not in targets:
            return phrase("prompt.pass" if PASS in targets else "prompt.ace")
        if "payoff" in targets:
            return phrase("prompt.load")
        return phrase("prompt.build" if "centre" in targets else "prompt.discard")

    def card_prompt(self, view: View, source: Place, card: Card) -> Phrase:
        steps = [step for move in view.legal if move.startswith(_spell(source, card) + " ") and (step := parse(move))]
        if rivals := [step.number for step in steps if step.target == "payoff"]:
            can_build = any(step.target == "centre" for step in steps)
            return phrase("prompt.build_or_load" if can_build else "prompt.load_on", seats=rivals)
        return self.prompt(view, source)

    def move(self, route: Route) -> Move | Phrase:
        source, card, target = route
        if target.pile == "side" and target.seat != source.seat:
            return phrase("refusal.rivals_side", seat=target.seat)
        return f"{_spell(source, card)} {target.pile}:{target.seat if target.pile == 'payoff' else target.number}"

    def quick_move(self, view: View, source: Place, card: Card) -> Move | Phrase:
        plays = (move for move in view.legal if move.startswith(_spell(source, card) + " ") and " side:" not in move)
        return next(plays, phrase("refusal.no_stack", card=card))

    def key_target(self, key: str, seat: int) -> Place | None:
        return Place("side", seat, int(key) - 1) if key.isdecimal() else None

    def is_source(self, place: Place, seat: int) -> bool:
        return place.seat == seat

    def verb(self, route: Route | None) -> str:
        return _VERBS[route.target.pile] if route else "pass"


def _spell(source: Place, card: Card) -> str:
    return {"hand": f"hand:{card}", "side": f"side:{source.number}"}.get(source.pile, source.pile)
