"""The stall between tables: what it offers, and buying, selling and arranging the tray."""

from collections.abc import Collection

from msgspec import structs

from game.core.phrases import Phrase, phrase
from game.household.runs import RunRecord, Ware
from game.live.commands import ModeCommand
from game.modes.arcade.commands import Buy, Reorder, Restock, Sell
from game.modes.arcade.dealing import number_from
from game.modes.arcade.rules import SLOTS, SNACK_SLOTS, ArcadeRules
from game.modes.arcade.treats import Occasion, Snack

SHELVES = {"treats": 3, "deeds": 1, "snacks": 1}
"""How many wares come from each shelf. A treat that needs a deed is shown to everyone, whether or not they may buy it,
so that a run's number brings the same stalls to every household."""


class Stall:
    """Changes a run's record as its people shop."""

    def __init__(self, rules: ArcadeRules, run: RunRecord, unlocked: Collection[str]) -> None:
        self._rules = rules
        self._run = run
        self._unlocked = unlocked

    @property
    def restock_price(self) -> int:
        return self._rules.prices.restock + self._run.restocks

    def is_locked(self, name: str) -> bool:
        return bool(self._rules.treat(name).deed) and name not in self._unlocked and name not in self._run.unlocked

    def stock(self) -> None:
        """Lay out new wares. Each treat has its own place in the draw, so one that is held moves no other."""
        run, rules = self._run, self._rules
        taken = {each.name for each in run.treats} | {ware.name for ware in run.wares}
        shelves: dict[str, list[str]] = {shelf: [] for shelf in SHELVES}
        stall = run.seed, run.tables_dealt, run.restocks
        draw = sorted(rules.treats.values(), key=lambda treat: treat.rarity * number_from(*stall, treat.name))
        for treat in (treat for treat in draw if treat.name not in taken):
            shelves["snacks" if isinstance(treat, Snack) else "deeds" if treat.deed else "treats"].append(treat.name)
        names = [name for shelf, count in SHELVES.items() for name in shelves[shelf][:count]]
        run.wares = tuple(Ware(name, rules.treats[name].price + rules.stake(run.stake).dearer) for name in names)
        run.found = tuple(dict.fromkeys((*run.found, *(name for name in names if not self.is_locked(name)))))

    def refusal(self, command: ModeCommand) -> Phrase | None:
        """Return why a command can't be carried out, or `None` if it can."""
        run = self._run
        match command:
            case Buy(ware) if ware in range(len(run.wares)) and not run.wares[ware].is_sold:
                return self._why_not_buy(run.wares[ware])
            case Sell(slot, is_snack) if slot in range(len(run.snacks if is_snack else run.treats)):
                return None
            case Reorder(slot, to) if {slot, to} <= set(range(len(run.treats))):
                return None
            case Restock():
                return self._why_not_pay(self.restock_price)
        return phrase("arcade_refusal.not_there")

    def carry_out(self, command: ModeCommand) -> None:
        """Carry out a command that has no refusal."""
        run = self._run
        match command:
            case Buy(number):
                ware = run.wares[number]
                run.money -= ware.price
                run.wares = tuple(structs.replace(w, is_sold=True) if w is ware else w for w in run.wares)
                if isinstance(self._rules.treat(ware.name), Snack):
                    run.snacks += (self._rules.held(ware.name),)
                else:
                    run.treats += (self._rules.held(ware.name),)
            case Sell(slot, True):
                run.money += run.snacks[slot].sells_for
                run.snacks = run.snacks[:slot] + run.snacks[slot + 1 :]
            case Sell(slot):
                run.money += run.treats[slot].sells_for
                run.treats = run.treats[:slot] + run.treats[slot + 1 :]
            case Reorder(slot, to):
                treats = list(run.treats)
                treats.insert(to, treats.pop(slot))
                run.treats = tuple(treats)
            case Restock():
                run.money -= self.restock_price
                run.restocks += 1
                self.stock()
                self.grow_on("restock")

    def grow_on(self, event: str) -> None:
        """Let the treats grow on something that is no play."""
        occasion = Occasion({event: 1}, (), lambda slot, chance: False)
        self._run.treats = tuple(
            structs.replace(held, growth=self._rules.treat(held.name).grown(occasion, held.growth))
            for held in self._run.treats
        )

    def _why_not_buy(self, ware: Ware) -> Phrase | None:
        treat = self._rules.treat(ware.name)
        if treat.deed and self.is_locked(ware.name):
            return phrase("arcade_refusal.locked", deed=treat.deed.words)
        if isinstance(treat, Snack):
            if len(self._run.snacks) >= SNACK_SLOTS:
                return phrase("arcade_refusal.snacks_full")
        elif len(self._run.treats) >= SLOTS:
            return phrase("arcade_refusal.tray_full")
        return self._why_not_pay(ware.price)

    def _why_not_pay(self, price: int) -> Phrase | None:
        missing = price - self._run.money
        return phrase("arcade_refusal.too_dear", money=missing) if missing > 0 else None
