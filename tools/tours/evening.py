"""Shows an evening: saying who is here, the tally between games, the closing sheet, and its awards afterwards."""

from collections.abc import Iterator
from random import Random

import pygame

from game.household.profiles import FACES, Profile
from game.live.commands import CloseScore, MakeMove
from game.records.setup import GameSetup, Seat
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
    context = driver.context
    add_household(driver)
    context.navigation.set_up_together("spite")
    for name in NAMES[1:3]:
        driver.press(name)
    driver.press(context.say("setup.add_guest"))
    yield "evening-set-up"
    driver.press(context.say("setup.guest_in", number=4))
    yield "evening-chair"
    driver.press(context.say("setup.a_bot"))
    yield "evening-bot"
    driver.press(context.say("setup.leave_empty"))
    for label in (*NAMES[3:], context.say("malilla.name")):
        driver.press(label)
    yield "evening-sitting-out"
    context.stack.unwind()
    people = [Seat("human", profile=profile) for profile in context.household.profiles.all()][:5]
    for game, options, seats in (
        ("malilla", {"deals": 1}, people[:4]),
        ("malilla", {"deals": 1}, people[1:]),
        ("spite", {"payoff": 5}, people),
    ):
        context.navigation.play(GameSetup(game, tuple(seats), options, seed=3), is_new_deal=True)
        finish_game(driver)
    driver.wait(3)
    yield "evening-results"
    context.navigation.evening()
    driver.frames()
    yield "evening-tally"
    driver.press(context.say("evening.end"))
    yield "evening-ending"
    driver.press(context.say("evening.ask_to_end_yes"))
    driver.wait(8)
    yield "evening-awards"
    context.navigation.menu()
    context.navigation.past_evenings()
    driver.frames()
    yield "evening-past"
    driver.key(pygame.K_RETURN)
    yield "evening-past-awards"
