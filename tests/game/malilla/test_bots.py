from random import Random

from game.core.rules import Budget
from game.malilla.bots.basic import medium
from tests.game.malilla.setups import trick


def choice(*args, **kwargs):
    return medium(trick(*args, **kwargs), Random(0), Budget()).move


def test_medium_feeds_points_to_a_partners_sure_trick():
    assert choice("2H 7H 3H", hand="KH 4H 2S 3S") == "KH"


def test_medium_does_not_trump_a_partners_sure_trick():
    assert choice("2H 7H 3H", hand="2D AD 4S") == "4S"


def test_medium_gives_a_lost_trick_as_little_as_it_can():
    assert choice("7H", hand="AH KH 4H") == "4H"


def test_medium_cashes_a_master_card():
    assert choice("", hand="7S 2S 3H 4C 2D") == "7S"


def test_medium_does_not_lead_an_ace_into_the_seven():
    assert choice("", hand="AS 2S 3H 4C 2D")[0] != "A"


def test_medium_does_not_lead_a_master_card_that_an_opponent_will_trump():
    assert choice("", hand="AS 3H 4C", earlier="7S 2H 3S 4S") != "AS"
