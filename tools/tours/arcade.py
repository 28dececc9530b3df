"""The arcade's screens, and the profiles that its high scores belong to."""

from collections.abc import Iterator

from game.household.profiles import Profile
from tools.driver import Driver

HOUSEHOLD = (Profile("a1", "Marta", "face-03"), Profile("b2", "Sam", "face-08"), Profile("c3", "Abuela", "face-09"))


def profiles(driver: Driver) -> Iterator[str]:
    context = driver.context
    for profile in HOUSEHOLD:
        context.save_profile(profile)
    context.change(profile=HOUSEHOLD[0].id)
    driver.press(HOUSEHOLD[0].name)
    yield "profiles"
    driver.wait(0.5)
    driver.press(context.say("profiles.edit"))
    yield "profile-editor"
    context.stack.unwind()
