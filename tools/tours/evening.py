"""Shows an evening: saying who is here, the tally between games, and the closing sheet."""

from collections.abc import Iterator
from random import Random

import pygame

from game.household.profiles import FACES, Profile
from game.live.commands import CloseScore, MakeMove
from game.registry import advise
from tools.driver import Driver

NAMES = ("Ana", "Marta", "Sam", "Tío Nacho", "Guadalupe")


def add_household(driver: Driver, names: tuple[str, ...] = NAMES) -> None:
    """Make a profile for each name, and have the first be the one who is playing."""
    for number, name in enumerate(names):
        driver.context.save_profile(Profile(f"{number + 1:016x}", name, FACES[number * 3 % len(FACES)]))
    driver.context.change(profile=f"{1:016x}")


def finish_game(driver: Driver) -> None:
    """Have Medium's moves made for the people at once, and wait for the results."""
    live = driver.game
    while (seat := live.turn) is not None:
        live.send(None, CloseScore())
        if live.is_bots_turn:
            live.update(1)
        else:
            live.send(seat, MakeMove(advise(live.rules, "medium", live.view(seat), Random(0)).move))
        if live.turn is not None:
            driver.table.client.seat_everyone()
    driver.await_turn()


def evening(driver: Driver) -> Iterator[str]:
    say = driver.context.say
    add_household(driver)
    driver.press(say("button.together"))
    for name in NAMES[1:3]:
        driver.press(name)
    driver.press(say("setup.add_guest"))
    driver.press(say("preset.spite_quick"))
    yield "evening-set-up"
    driver.press(say("setup.guest_in", number=4))
    yield "evening-chair"
    driver.press(say("setup.a_bot"))
    yield "evening-bot"
    driver.press(say("setup.leave_empty"))
    for name in NAMES[3:]:
        driver.press(name)
    driver.press(say("setup.more_rules"))
    yield "evening-house-rules"
    driver.key(pygame.K_ESCAPE)
    driver.press(say("malilla.name"))
    driver.press(say("preset.malilla_one_deal"))
    yield "evening-sitting-out"
    driver.press(say("button.play"))
    for label in (say("evening.new_partners"), say("evening.play", game=say("spite.name"))):
        finish_game(driver)
        driver.press(say("evening.next"))
        driver.press(label)
    finish_game(driver)
    driver.wait(3)
    yield "evening-results"
    driver.press(say("evening.next"))
    yield "evening-tally"
    driver.context.navigation.menu()
    driver.wait(1)
    yield "evening-menu"
    driver.press(say("evening.title"))
    driver.press(say("evening.end"))
    driver.wait(8)
    yield "evening-awards"
