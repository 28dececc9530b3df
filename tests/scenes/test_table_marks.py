"""What the table marks: partners, the leader, loadable piles, the focus and the bots' levels."""

import pygame
import pytest

from game.core.events import Place
from game.core.phrases import Translator
from game.core.visible_state import VisibleState
from game.modes.ordinary import OrdinaryGame
from game.records.setup import GameSetup
from scenes.engine.theme import FOCUS, MARIGOLD
from scenes.games.registry import table_for
from scenes.games.spite.payoff import leaders
from tests.game.malilla.setups import trick
from tests.game.spite.setups import player, table
from tests.support import SAMPLES
from tools.legibility import text_faults
from tools.prepared_games import prepared


def colours_in(driver, rect):
    picture = driver.picture()
    left, top = driver.context.canvas.to_pixels(rect.topleft)
    right, bottom = driver.context.canvas.to_pixels(rect.bottomright)
    return {tuple(picture.get_at((x, y))) for x in range(left, right) for y in range(top, bottom)}


def test_partners_share_a_colour_and_rivals_do_not(driver):
    first, second, third, fourth = (
        a.colour for a in driver.sit(GameSetup.of("malilla", ["easy"] * 4)).renderer.avatars
    )
    assert first == third != second == fourth
    assert len({a.colour for a in driver.sit(GameSetup.of("spite", ["easy"] * 4)).renderer.avatars}) == 4


@pytest.mark.parametrize(
    ("left", "marked"),
    [((5, 4, 5), [1]), ((5, 5), []), ((4, 4, 5), []), ((4, 5, 4, 6), [0, 2]), ((9, 9, 9, 9, 9, 2), [5])],
)
def test_the_smallest_pay_off_pile_leads_unless_most_of_the_table_has_it(left, marked):
    piles = {Place("payoff", seat): (None,) * count for seat, count in enumerate(left)}
    assert leaders(VisibleState.of(piles, {"turn": 0}), len(left)) == marked


@pytest.mark.parametrize("seats", range(3, 7))
def test_a_rivals_pay_off_card_is_far_larger_than_a_side_card_and_the_leaders_is_marked(driver, seats):
    rivals = [player("TD", "7C 8C" if seat > 1 else "8C") for seat in range(1, seats)]
    state = table(player("9S", "9C 9C"), *rivals)._replace(centre=((),) * (seats + 1))
    layout = driver.sit(prepared(state, ["human"] + ["easy"] * (seats - 1))).layout
    driver.await_turn()
    assert layout.spot(Place("payoff", 1)).height > 1.3 * layout.spot(Place("side", 1)).height
    is_gold = [tuple(pygame.Color(MARIGOLD)) in colours_in(driver, layout.slot("payoff", s).box) for s in (1, 2)]
    assert is_gold == [True, False]


def test_a_pay_off_pile_s_tray_is_never_a_bare_slab_while_its_cards_are_dealt(driver):
    driver.dt = 0.05
    scene = driver.sit(GameSetup.of("spite", ("human", "easy"), seed=3))
    middle = scene.layout.spot(Place("payoff", 0)).rect.scale_by(0.2)
    slab = {tuple(pygame.Color(scene.renderer.avatars[0].colour))}
    for _ in range(30):
        driver.frames()
        assert colours_in(driver, middle) != slab


@pytest.mark.parametrize(
    ("centre", "prompt"),
    [((), "This card can be loaded on Lupe"), (["AS 2S 3S 4S"], "Play it to the centre, or load it on Lupe")],
)
def test_a_loadable_card_names_its_rival_and_their_pile_is_labelled(driver, words, centre, prompt):
    state = table(player("5D QS"), player("TD", "8C 6D"), player("TD", "8C 6H"), centre=centre, cutthroat=True)
    scene = driver.sit(prepared(state, ("human", "easy", "easy")))
    driver.await_turn()
    driver.click(driver.grip(scene.layout.gestures.route(scene.client.view, "hand:5D payoff:1")))
    assert {prompt, "Load here"} <= set(words())
    assert scene.guide.target_labels() == {Place("payoff", 1): "load"}


@pytest.mark.parametrize(("me", "pile"), [(player("AD"), "hand"), (player("9S", "9C AD"), "payoff")])
def test_the_focus_and_the_playable_outline_both_show(driver, me, pile):
    driver.resize((1280, 720))
    scene = driver.sit(prepared(table(me), ("human", "easy")))
    driver.await_turn()
    for _ in range(1 if pile == "hand" else 2):
        driver.key(pygame.K_TAB)
    driver.wait(0.2)
    card = scene.client.piles.sprites[Place(pile, 0)][-1].pose.rect
    edge = colours_in(driver, pygame.FRect(card.left - 12, card.centery, 12, 2))
    assert {tuple(pygame.Color(FOCUS)), tuple(pygame.Color(MARIGOLD))} <= edge


@pytest.mark.parametrize("is_older_map", [False, True])
def test_six_seats_show_the_bots_levels_beside_clocks_and_a_match_score(driver, words, is_older_map):
    setup = GameSetup.of("spite", ["human"] + ["medium"] * 5, {"target": 50}, seed=7, clock="bank")
    driver.app.navigator.open(
        OrdinaryGame(driver.context.household, setup),
        table_for(setup, SAMPLES / "spite-6.tmx" if is_older_map else None),
        asks_first=False,
    )
    driver.play_out(moves=1)
    shown = words()
    assert (shown.count("Medium bot"), shown.count("0 of 50")) == (5, 6)
    assert not text_faults(driver)


@pytest.mark.parametrize(
    ("played", "hand", "advice"),
    [
        ("KH", "7H 3H 2D", "asiste con copas, y monta"),
        ("KH", "3H 2D", "asiste con copas"),
        ("KH 2H", "7H 2D", "asiste con copas"),
        ("KH", "2D 4S", "falla con un triunfo"),
        ("KH", "4S 5C", "tira una de las cartas marcadas"),
    ],
)
def test_malillas_prompt_says_what_is_owed_in_the_players_words(played, hand, advice):
    say = Translator("es", "spanish")
    assert say(GameSetup.of("malilla", ["human"] * 4).gestures.prompt(trick(played, hand), None)) == advice
    assert say.card("7D") == "la malilla de oros"
