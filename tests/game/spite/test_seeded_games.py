"""Pins the plain bots' seeded games, since a daily deal must get the same replies from Medium for good.

Hard and Expert are left out, because their networks' arithmetic can vary by processor.
"""

from hashlib import sha256
from random import Random

import pytest

from game.core.rules import Budget
from game.registry import GAMES, advise
from game.spite.options import PRESETS

SPITE = GAMES["spite"]
CHARACTERS = ("tono", "lupe", "chuy", "rosario", "beto", "ines")
HOUSE_RULES = {
    **PRESETS,
    "forced_aces": {"payoff": 10, "forced_aces": True},
    "everything": {"payoff": 5, "cutthroat": True, "jokers": True, "forced_aces": True, "target": 12},
}


def transcript(level, seats, house_rules, has_characters):
    """Play a game, and return a line for each move, with its reason and the legal moves in their order."""
    rng = Random(seats)
    state, _ = SPITE.start(seats, HOUSE_RULES[house_rules], seats)
    lines = []
    while state.turn is not None:
        view = state.view(state.turn)
        advice = advise(SPITE, level, view, rng, Budget(), CHARACTERS[state.turn] if has_characters else "")
        lines.append(",".join([advice.move, advice.reason.key, *view.legal]))
        state, _ = SPITE.apply(state, advice.move)
    return lines


@pytest.mark.parametrize(
    ("level", "seats", "house_rules", "has_characters", "moves", "digest"),
    [
        ("medium", 2, "standard", False, 308, "fc7e79e8b492"),
        ("medium", 2, "quick", False, 157, "06660a8319cf"),
        ("medium", 2, "long", False, 307, "219ee9059ca0"),
        ("medium", 2, "classic", False, 230, "ed8a5c060a01"),
        ("medium", 2, "cutthroat", False, 155, "7ab945997374"),
        ("medium", 2, "three_stacks", False, 2539, "a51be039e94a"),
        ("medium", 2, "forced_aces", False, 137, "9a946a9fe2d7"),
        ("medium", 2, "everything", False, 260, "49b6ee9ac7c6"),
        ("medium", 2, "quick", True, 180, "c779f186533d"),
        ("medium", 4, "cutthroat", True, 560, "74af528b3443"),
        ("medium", 6, "quick", True, 62, "1a6954d55b04"),
        ("medium", 6, "everything", False, 40, "ee038546cf39"),
        ("easy", 2, "standard", False, 230, "6cb65b84efa1"),
        ("easy", 4, "everything", False, 11, "142a9aeb6193"),
        ("easy", 6, "forced_aces", True, 92, "ca7e6970a73c"),
    ],
)
def test_a_seeded_game_never_changes(level, seats, house_rules, has_characters, moves, digest):
    lines = transcript(level, seats, house_rules, has_characters)
    assert (len(lines), sha256("\n".join(lines).encode()).hexdigest()[:12]) == (moves, digest)
