"""What one of a run's people can ask for from a phone, besides a move.

An offer's name says all that it is about, so a tap on a page that a teammate has since changed does what it said, or
nothing.
"""

from typing import NamedTuple

from game.core.cards import Card
from game.core.phrases import Phrase, phrase
from game.live.commands import GiveUp, ModeCommand
from game.modes.arcade.commands import Buy, Eat, Reorder, Restock, Sell
from game.modes.arcade.view import RunView


class RunOffer(NamedTuple):
    """A command, with its words. Its button shows a `caption`, an `icon` or a `card`."""

    name: str
    command: ModeCommand | GiveUp
    label: Phrase
    caption: Phrase | None = None
    icon: str = ""
    card: Card | None = None
    question: Phrase | None = None


def every_offer(run: RunView, seat: int) -> list[RunOffer]:
    """Return all that a seat is offered now."""
    return [
        *(offer for number in range(len(run.wares)) for offer in for_ware(run, number)),
        *(offer for slot in range(len(run.treats)) for offer in for_treat(run, slot)),
        *(offer for slot in range(len(run.snacks)) for offer in for_snack(run, seat, slot)),
        *filter(None, (restock(run), give_up(run))),
    ]


def for_ware(run: RunView, number: int) -> list[RunOffer]:
    ware = run.wares[number]
    if run.phase != "stall" or ware.is_sold or run.is_locked(ware.name):
        return []
    label = phrase("phone_seat.buy", name=run.rules.treat(ware.name).title, price=ware.price)
    return [RunOffer(_name(run, "buy", ware.name), Buy(number), label, phrase("phone_seat.price", price=ware.price))]


def for_treat(run: RunView, slot: int) -> list[RunOffer]:
    if run.phase != "stall":
        return []
    name = run.treats[slot].name
    title = run.rules.treat(name).title
    moves = [
        RunOffer(_name(run, way, name, slot), Reorder(slot, to), phrase(f"phone_seat.{way}", name=title), icon=way)
        for way, to in (("earlier", slot - 1), ("later", slot + 1))
        if to in range(len(run.treats))
    ]
    return [*moves, _sale(run, slot, is_snack=False)]


def for_snack(run: RunView, seat: int, slot: int) -> list[RunOffer]:
    """Return the ways to eat a snack, with one for each card that it can be used on, and at the stall, its sale."""
    snack = run.rules.treat(run.snacks[slot].name)
    name = _name(run, "eat", snack.name, slot, len(run.snacks))
    eat = RunOffer(name, Eat(slot), phrase("arcade.eat_it", name=snack.title), phrase("arcade.eat"))
    if run.phase != "table":
        usable = [] if run.refusal(seat, Eat(slot)) else [eat]
        return [*usable, _sale(run, slot, is_snack=True)] if run.phase == "stall" else []
    # The choices are those of whoever is to play, and are refused to anyone else.
    choices = [choice for choice in run.choices(slot) if not run.refusal(seat, Eat(slot, choice.name))]
    if len(choices) < 2:
        return [eat]
    return [
        RunOffer(
            f"{name} {choice.name} {choice.card}".lower(),  # As a message is tidied when it is read.
            Eat(slot, choice.name),
            phrase("phone_seat.eat_with", name=snack.title, card=choice.card),
            card=choice.card,
        )
        for choice in choices
    ]


def restock(run: RunView) -> RunOffer | None:
    if run.phase != "stall":
        return None
    label = phrase("arcade.restock", price=run.restock_price)
    return RunOffer(_name(run, "restock", run.restock_price), Restock(), label, label)


def give_up(run: RunView) -> RunOffer | None:
    if run.phase == "over":
        return None
    question = phrase("arcade.give_up_note")
    return RunOffer(_name(run, "give_up"), GiveUp(), phrase("arcade.give_up_yes"), question=question)


def _sale(run: RunView, slot: int, is_snack: bool) -> RunOffer:
    held = (run.snacks if is_snack else run.treats)[slot]
    details = {"name": run.rules.treat(held.name).title, "price": held.sells_for}
    return RunOffer(
        _name(run, "sell", held.name, *([slot, len(run.snacks)] if is_snack else [])),
        Sell(slot, is_snack),
        phrase("phone_seat.sell", **details),
        phrase("arcade.sell", price=held.sells_for),
        question=run.rules.treat(held.name).about,
    )


def _name(run: RunView, *parts: object) -> str:
    return " ".join(map(str, (*parts, run.id, run.tables_dealt)))
