"""Which pad has which seat."""

from scenes.engine.pads.pad import Pad


class Claims:
    def __init__(self) -> None:
        self.holders: dict[int, Pad] = {}
        self.shared: set[Pad] = set()
        """The pads that are passed around, among the seats that no pad holds."""
        self._excused: dict[int, Pad] = {}
        """Unplugged pads that play goes on without. Each may have its seat back until another takes it."""

    def __contains__(self, pad: Pad) -> bool:
        return pad in self.shared or self.seat_of(pad) is not None

    def seat_of(self, pad: Pad) -> int | None:
        return next((seat for seat, holder in self.holders.items() if holder is pad), None)

    def allows(self, pad: Pad, seat: int) -> bool:
        return self.holders[seat] is pad if seat in self.holders else self.seat_of(pad) is None

    def take(self, seat: int, pad: Pad) -> None:
        self.release(pad)
        self.holders[seat] = pad
        self._excused.pop(seat, None)

    def share(self, pad: Pad) -> None:
        self.release(pad)
        self.shared.add(pad)

    def share_all(self) -> None:
        pads = {*self.shared, *self.holders.values()}
        self.clear()
        self.shared = pads

    def clear(self) -> None:
        self.holders, self.shared, self._excused = {}, set(), {}

    def release(self, pad: Pad) -> None:
        self.holders = {seat: holder for seat, holder in self.holders.items() if holder is not pad}
        self.shared.discard(pad)

    def missing(self) -> list[Pad]:
        """The unplugged pads, in the order of their seats."""
        return [pad for pad in (*(self.holders[s] for s in sorted(self.holders)), *self.shared) if not pad.is_plugged]

    def excuse(self, lost: Pad) -> None:
        if (seat := self.seat_of(lost)) is not None:
            self._excused[seat] = lost
        self.release(lost)

    def replace(self, lost: Pad, pad: Pad) -> None:
        seat = self.seat_of(lost)
        self.release(lost)
        if seat is None:
            self.share(pad)
        else:
            self.take(seat, pad)

    def welcome(self, pad: Pad) -> None:
        """A pad that was just plugged in gets its place back, unless it could be either of two."""
        awaited = [lost for lost in self.missing() if lost.identity == pad.identity]
        kept = [seat for seat, lost in self._excused.items() if lost.identity == pad.identity]
        if len({self.seat_of(lost) for lost in awaited}) == 1:
            self.replace(awaited[0], pad)
        elif not awaited and len(kept) == 1:
            self.take(kept[0], pad)
