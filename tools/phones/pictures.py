"""Rewrites the picture of the phone's page in docs/pictures/: `python -m tools.phones.pictures`."""

import io
from contextlib import closing

from PIL import Image
from playwright.sync_api import Browser

from game.core.files import CODE
from game.records.setup import GameSetup
from game.records.timeline import Timeline
from scenes.engine.theme import PAPER
from tools.driver import Driver, fresh_start
from tools.phones.browser import SIDEWAYS, UPRIGHT, Phone, Size, chromium
from tools.phones.table import address, resume, until
from tools.prepared_games import played

DENSITY = 1.5
GAP = 24
MALILLA = GameSetup.of("malilla", ("phone", *["medium"] * 3), seed=5, names=("Ana",))
CUTTHROAT = GameSetup.of("spite", ("phone", *["medium"] * 5), {"cutthroat": True}, seed=7, names=("Ana",))


def picture(driver: Driver, browser: Browser, setup: GameSetup, moves: int, size: Size) -> Image.Image:
    """Take a picture of the phone's first turn after so many moves."""
    while Timeline(record := played(setup, moves)).turn(moves) != 0:
        moves += 1
    resume(driver, record)
    with closing(Phone(browser, size, DENSITY)) as phone:
        phone.page.goto(address(driver, 0))
        until(lambda: phone.shows(".my-turn"), driver.frames)
        return Image.open(io.BytesIO(phone.page.screenshot(animations="disabled")))


def main() -> None:
    with fresh_start((1280, 720), dt=0.25) as driver, chromium() as browser:
        shots = {}
        for setup, moves, table in ((MALILLA, 0, "cloth"), (CUTTHROAT, 110, "felt")):
            driver.context.change(language="en", table=table)
            for size in (UPRIGHT, (SIDEWAYS[0], (UPRIGHT[1] - round(GAP / DENSITY)) // 2)):
                shots[table, size == UPRIGHT] = picture(driver, browser, setup, moves, size)
    upright = shots["felt", True]
    sideways = shots["felt", False]
    sheet = Image.new("RGB", (2 * (upright.width + GAP) + sideways.width, upright.height), PAPER)
    for i, table in enumerate(("cloth", "felt")):
        sheet.paste(shots[table, True], (i * (upright.width + GAP), 0))
        sheet.paste(shots[table, False], (2 * (upright.width + GAP), i * (sideways.height + GAP)))
    sheet.thumbnail((1600, 1600), Image.Resampling.LANCZOS)
    sheet.save(CODE / "docs" / "pictures" / "phones.jpg", quality=80, optimize=True)


if __name__ == "__main__":
    main()
