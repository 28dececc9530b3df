from collections import Counter

from game.core.cards import shuffled
from game.registry import GAMES


def test_a_seed_means_the_same_cards_for_good():
    assert "".join(shuffled("ABCDEFGHIJ", 1, 2)) == "HFIEGBDJAC"
    malilla, spite = GAMES["malilla"].start(4, {}, 1)[0], GAMES["spite"].start(2, {}, 1)[0]
    assert (malilla.dealer, malilla.turned, " ".join(malilla.hands[0])) == (3, "6D", "7C 4H QH 3C JC KH 5D 5C 2C JS")
    assert (" ".join(spite.players[0].hand), spite.players[0].face_up) == ("KD 4C QD 5S 4D", ("6D",))


def test_every_order_is_about_as_likely():
    orders = Counter(shuffled("ABCD", seed) for seed in range(24_000))
    assert len(orders) == 24
    assert 880 < min(orders.values()) < max(orders.values()) < 1120
