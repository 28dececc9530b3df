"""How far back a person may undo."""

from game.core.events import Moved, as_seen_by
from game.core.phrases import Phrase, phrase
from game.records.timeline import Timeline


def previous_decision(timeline: Timeline, seat: int, is_alone: bool) -> int | Phrase:
    """The position to go back to, or why there is none."""
    now = len(timeline)
    if timeline.outcome:
        return phrase("refusal.over")
    if is_alone:
        mine = (at for at in reversed(range(now)) if timeline.turn(at) == seat)
        return next((at for at in mine if len(timeline.view(at, seat).legal) > 1), phrase("undo.nothing"))
    if timeline.turn(now) != seat or timeline.begins_turn(now):
        return phrase("undo.start_of_turn")
    return phrase("undo.revealed") if reveals(timeline, now - 1, seat) else now - 1


def reveals(timeline: Timeline, since: int, seat: int) -> bool:
    """Whether the moves from that position on showed the seat a card that it could not see before."""
    visible = timeline.visible(since, [seat])
    for at in range(since + 1, len(timeline) + 1):
        for event in as_seen_by(seat, timeline.events(at)):
            if isinstance(event, Moved) and any(c and c not in visible.piles[event.source] for c in event.cards):
                return True
            visible.follow(event)
    return False
