"""The first screen, the pages behind it, the set-up and the settings."""

from collections.abc import Iterator

from game.household.profiles import FACES, Profile
from game.records.setup import LONGEST_NAME, GameSetup, Seat
from game.registry import GAMES
from scenes.menu.family import FamilyPage
from scenes.menu.learn import LearnPage
from scenes.menu.setup import SetupPage
from scenes.menu.today import TodayPage
from scenes.sheets.accessibility import SpeechKeys
from scenes.sheets.profiles import ProfileEditor, ProfilePicker, RemovedPeople
from scenes.sheets.settings import SettingsPage
from tools.driver import Driver
from tools.prepared_games import played, store

_NAMES = ("Íñigo", "Мария", "Sam", "Abuela Concha", "Maximiliano de Habsburgo y Lorena Tercero"[:LONGEST_NAME])


def menus(driver: Driver) -> Iterator[str]:
    context = driver.context
    driver.wait(1)
    yield "menu"
    pages = {"family": FamilyPage, "today": TodayPage, "learn": LearnPage, "settings": SettingsPage}
    for name, page in (pages | {"speech-keys": SpeechKeys}).items():
        context.open(page)
        yield name
        context.stack.unwind()
    setup = GameSetup("malilla", (context.household.seat(), *[Seat("easy")] * 3), seed=7)
    store(context.household.games.folder, [played(setup, moves=3)])
    driver.catch_up()
    yield "menu-continue"


def set_up(driver: Driver) -> Iterator[str]:
    context = driver.context
    say = context.say
    for name, game in GAMES.items():
        context.open(SetupPage, game)
        yield f"{name}-set-up"
        for key in ("setup.more_rules", "player.medium", "button.numbered_deal"):
            driver.press(say(key))
            yield f"{name}-set-up-{key.partition('.')[2].replace('_', '-')}"
            context.stack.pop()
        context.stack.unwind()


def profile_sheets(driver: Driver) -> Iterator[str]:
    context = driver.context
    people = [Profile(name=name, face=face) for name, face in zip(_NAMES, FACES, strict=False)]
    for profile in (context.profile, *people, gone := Profile(name="Tío Pepe")):
        context.save_profile(profile)
    context.household.profiles.set_removed(gone.id, True)
    context.open(ProfilePicker, lambda profile: None, context.profile.id)
    yield "profiles"
    context.open(RemovedPeople)
    yield "profiles-removed"
    context.open(ProfileEditor, people[-1])
    yield "profile-editor"
    context.stack.unwind()
    context.navigation.set_up_together("spite")
    for profile in people:
        driver.press(profile.name)
    yield "set-up-six-people"
    context.stack.unwind()
