"""Arcade runs with phones at them."""

from game.household.profiles import FACES, Profile
from game.household.runs import RunRecord
from game.modes.arcade.mode import ArcadeMode
from game.modes.arcade.rules import arcade_rules
from game.modes.arcade.treats import Snack
from game.records.setup import Seat
from tools.phones.table import LOOPBACK

NAMES = ("Ana María", "Maximiliano", "Rosario", "Inés")


def open_run(driver, game, people=1, treats=0, snacks=(), seed=7, **changes):
    """Open a new run with everyone on a phone and so many treats on the tray, and return its record."""
    household = driver.context.household
    driver.context.phones_host = LOOPBACK
    profiles = [Profile(f"{i + 10:x}", name, FACES[i]) for i, name in enumerate(NAMES[:people])]
    for profile in profiles:
        household.profiles.save(profile)
    seats = tuple(Seat("phone", profile.name, profile=profile.id) for profile in profiles)
    assert driver.app.navigator.open(ArcadeMode(household, RunRecord(game, seats, seed, **changes)))
    record, rules = driver.session.mode.run.record, arcade_rules(game)
    names = [name for name, treat in rules.treats.items() if not isinstance(treat, Snack)]
    record.treats = tuple(map(rules.held, names[:treats]))
    record.snacks = tuple(map(rules.held, snacks))
    driver.frames()
    return record


def snack_that(game, alteration):
    treats = arcade_rules(game).treats.values()
    return next(each.name for each in treats if isinstance(each, Snack) and each.alteration == alteration)


def run_out_of_time(driver, money=40):
    """End the table, which leads to the stall while the run has a life to spare."""
    run = driver.session.mode.run
    run.record.money = money
    run.think(10**6)
    driver.frames()
