"""What is said at a table, and what never is."""

import re

import pygame
import pytest

from game.core.cards import DECK
from game.core.events import Place
from game.household.runs import Held, RunRecord
from game.modes.lessons.mode import LessonMode
from game.records.setup import GameSetup
from tools.prepared_games import played
from tools.tours.arcade import nearly_won, take_up

READING_KEYS = "dbok56eina,.w"


def sit(driver, player, game, seats, **more):
    driver.sit(GameSetup.of(game, seats.split(), **{"seed": 3} | more), ("Ana", "Sam")[: seats.count("human")])
    return player.wait_for("Your turn", "press Enter", "Hold V")


def hand(driver, seat):
    return driver.game.view(seat).piles()[Place("hand", seat)]


def test_single_keys_read_malilla(driver, player):
    heard = sit(driver, player, "malilla", "human easy easy easy")
    assert "Ana turns up the 7 of coins: coins are trump." in heard
    assert heard.strip().endswith("Rosario plays the 2 of coins. Your turn: follow with coins, and go higher.")
    assert {key: player.press(key) for key in "dbk6en9"} == {
        "d": "Your hand: Coins: the 7, the ace, the jack, the 5. Swords: the 7, the 5, the 3. Cups: the 6. "
        "Clubs: the 6, the 4.",
        "b": "Lupe, the king of coins. Chuy, the 4 of coins. Rosario, the 2 of coins. Lupe is winning.",
        "k": "The trump is coins. Ana turned up the 7 of coins.",
        "6": "Chuy. Easy bot. Partner of Ana. 9 in hand.",
        "e": "Ana and Chuy: 5 of 35. 0 tricks in this deal, worth 0. "
        "Lupe and Rosario: 0 of 35. 0 tricks in this deal, worth 0.",
        "n": "the ace of coins. the 7 of coins.",
        "9": "There is no such seat.",
    }


def test_the_focus_says_whether_a_card_can_be_played_and_a_refusal_says_why_each_time(driver, player):
    sit(driver, player, "malilla", "human easy easy easy")
    assert player.press("tab") == "the 7 of coins, playable, 1 of 10."
    player.press("right")
    assert player.press("right") == "the jack of coins, can't be played, 3 of 10."
    for _ in range(2):
        assert player.press("return").startswith("Holding the jack of coins.")
        assert player.press("return") == "You must beat the king of coins."


def test_spite_says_what_each_pile_would_do_with_the_card(driver, player):
    sit(driver, player, "spite", "human easy")
    assert player.press("b").count("Centre stack") == 4
    assert re.match(r"Lupe. Easy bot. Pay-off pile: the \w+ of \w+, \d+ cards. Side stack", player.press("5"))
    player.tab_to("discard only")
    player.press("return")
    assert player.press("tab") == "Side stack 1: empty, discarding here ends your turn."
    assert player.press("up").endswith("doesn't take your card.")
    assert player.press("escape") == "Put back."


def test_a_key_interrupts_and_news_waits_its_turn(driver, player, listener):
    sit(driver, player, "malilla", "human easy easy easy")
    player.press("tab", "return", "return")
    player.wait_for("Your turn")
    player.press("tab", "return")
    before = len(listener.said)
    player.press("return")
    player.wait_for("Your turn")
    interruptions = [interrupts for _, interrupts in listener.said[before:]]
    assert interruptions[0] and len(interruptions) > 2 and not any(interruptions[1:])
    player.press("left ctrl")
    assert listener.stops == 1
    assert player.press("a") == " ".join(words for words, _ in listener.said[before:-1][-6:])
    assert player.press(",").endswith(driver.table.renderer.say(driver.game.log[-1]) + ".")


@pytest.mark.parametrize("is_speaking", [True, None], ids=["a voice that tells", "a screen reader that doesn't"])
def test_the_clock_waits_for_the_news_but_not_for_what_the_player_asks(driver, player, listener, is_speaking):
    listener.is_busy = is_speaking
    sit(driver, player, "malilla", "human easy easy easy", clock="relaxed")
    clock = driver.game.clocks
    driver.wait(2)
    assert clock.left[0] == 45
    player.press("w")
    driver.wait(2)
    assert clock.left[0] < 43.5
    heard = player.wait_for("out of time")
    assert re.findall(r"(\d+) seconds", heard) == ["30", "10", "5"]


def test_a_voice_that_never_finishes_or_is_turned_off_does_not_stop_the_game(driver, player, listener):
    listener.is_busy = True
    sit(driver, player, "malilla", "human easy easy easy")
    player.press("tab", "return", "return")
    assert player.press("f2") == "Speech is off."
    driver.play_out(moves=3)
    assert player.press("d") == ""


@pytest.mark.parametrize("game", ["spite", "malilla"])
def test_no_key_ever_names_a_card_that_the_seat_has_not_seen(driver, player, game):
    driver.context.change(speed="instant")
    heard = sit(driver, player, game, "human easy" if game == "spite" else "human easy easy easy")
    table = driver.table
    timeline = driver.game.timeline
    for _ in range(8):
        heard += player.press(*READING_KEYS, "tab", "up", "up", "left")
        views = [timeline.view(at, 0) for at in range(len(timeline) + 1)]
        seen = {card for view in views for pile in view.piles().values() for card in pile}
        seen |= set(timeline.moves) | {views[0].facts().get("turned")}
        seen |= {line.details.get("card") for line in driver.game.log}
        pack = [card for card in DECK if game == "spite" or card[0] not in "89T"]
        named = {card for card in pack if table.renderer.say.card(card) in heard}
        assert named and named <= seen
        driver.make(driver.good_move())
        driver.await_turn()


@pytest.mark.parametrize("first", [0, 1])
def test_at_a_shared_screen_a_hand_is_read_only_for_a_person_who_has_agreed(driver, player, first):
    heard = sit(driver, player, "spite", "human human", seed=(1, 3)[first])
    say = driver.table.renderer.say
    assert driver.game.turn == first
    for seat in (first, 1 - first):
        piles = driver.game.view(None).piles().values()
        secret = {say.card(card) for card in hand(driver, seat) if not any(card in pile for pile in piles)}
        heard += player.press(*READING_KEYS, "g")
        assert "The hand is covered" in heard
        driver.wait(1.5)
        question = player.press("return")
        assert f"Should {say.name(seat)}'s cards be read aloud" in question
        heard += question + player.press(*READING_KEYS, "tab", "right", "return", "tab", "escape", "d")
        driver.ask_for_a_hint()
        heard += player.press("i")
        assert "Card 1 of 5" in heard
        assert not re.search("playable|discard only|discard to|takes your card", heard)
        assert secret and not [card for card in secret if card in heard]
        agreed = player.press("g")
        assert all(card in agreed for card in secret)
        player.tab_to("of 5")
        player.press("1")
        heard = player.wait_for("press Enter", heard=player.press("i"))
        assert len([card for card in secret if card in player.press(*READING_KEYS)]) <= 1


def test_a_phones_hand_is_never_read(driver, player):
    driver.context.phones_host = "127.0.0.1"
    table = driver.sit(GameSetup.of("malilla", ("phone", "easy", "easy", "easy"), seed=3))
    driver.frames(2)
    table.sheets.close_all()
    heard = player.press(*READING_KEYS, "g")
    assert "The hand is covered" in heard
    assert "Your hand" not in heard


def test_a_hint_names_the_card_and_its_place(driver, player):
    sit(driver, player, "spite", "human easy")
    driver.ask_for_a_hint()
    assert re.search(r"the \w+ of \w+, (from .*, )?to (Side|Centre) stack \d", player.press("a"))
    assert player.tab_to("suggested")


def test_a_lesson_reads_the_coach_and_her_button(driver, player):
    driver.context.navigation.open(LessonMode(driver.context.household, "malilla"))
    heard = player.wait_for("Next.")
    assert "Welcome to Malilla! Chuy is your partner." in heard and "*" not in heard
    driver.wait(1)
    assert "Choose the highest of your cups" in player.press("return")


def test_a_puzzle_reads_its_goal_and_the_open_hands(driver, player):
    driver.context.navigation.puzzles("malilla")
    assert "Next puzzle" in player.press("w")
    assert "Goal." in player.wait_for("Your turn", heard=player.press("return"))
    assert re.search(r"in hand\..*(Coins|Cups|Swords|Clubs): the", player.press("5"))
    assert re.search(r"Nudge\. 1 of 3", player.press("escape"))


def test_an_arcade_table_says_its_lives_and_its_clock(driver, player):
    driver.context.navigation.arcade("spite")
    driver.wait(1)
    heard = player.wait_for("Your turn", heard=player.press("return"))
    assert re.search(r"Soup, table 1\. Score [\d,]+ before.* \d lives\.", heard)
    assert re.search(r"\d+ seconds", player.press("i"))


def test_in_the_arcade_each_card_is_followed_by_what_it_would_score_and_e_reads_the_target(driver, player):
    take_up(driver, RunRecord("malilla", (driver.context.household.seat(),), seed=7))
    player.wait_for("Your turn")
    for _ in range(4):
        assert re.fullmatch(
            r"the \w+ of \w+, playable, \d of 10\. It would score \+\d+ if it holds\.", player.press("tab")
        )
    assert re.match(r"0 of [\d,]+\. Score ", player.press("e"))


def test_the_viewer_reads_each_move_and_only_the_hands_that_it_shows(driver, player):
    driver.context.navigation.watch(played(GameSetup.of("malilla", ("human", "easy", "easy", "easy"), seed=3)))
    assert "Left and right step" in player.press("w")
    driver.key(pygame.K_RIGHT)
    assert "Lupe plays" in player.wait_for("plays")
    assert player.press("d").startswith("Coins: the 7, the ace")
    assert player.press("5") == "Lupe. Partner of Rosario. 9 in hand."


def test_an_arcade_snack_asks_for_its_card(driver, player):
    take_up(driver, nearly_won(driver, "malilla", 0, snacks=(Held("canasta"),)))
    player.wait_for("Your turn")
    player.press("x")
    assert "Choose a card for Tacos de canasta" in player.press("return")
