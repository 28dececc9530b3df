"""Makes the manual's pictures and its animation, from real play: `python -m tools.readme_pictures`."""

from itertools import islice

import pygame
from PIL import Image

from game.core.files import CODE
from game.records.setup import GameSetup
from tools.driver import Driver, fresh_start
from tools.screens import TOURS

FOLDER = CODE / "docs" / "pictures"
STILLS = {
    "menus": {"menu"},
    "arcade": {"arcade-spite", "arcade-malilla-stall"},
    "careers": {"career-spite"},
    "evening": {"evening-set-up", "evening-awards"},
    "spite": {"spite-4"},
    "malilla": {"malilla"},
    "puzzles": {"puzzle-spite"},
    "review": {"review-malilla"},
}
FILM_RATE = 20
FILM_SECONDS = 11


def _image(driver: Driver) -> Image.Image:
    picture = driver.picture()
    return Image.frombytes("RGB", picture.size, pygame.image.tobytes(picture, "RGB"))


def _frames() -> None:
    for tour, wanted in STILLS.items():
        with fresh_start((1600, 900), dt=0.25) as driver:
            for name in islice(filter(wanted.__contains__, TOURS[tour](driver)), len(wanted)):
                driver.frames()
                _image(driver).save(FOLDER / f"{name}.jpg", quality=88, subsampling=0)


def _film() -> None:
    frames: list[Image.Image] = []
    with fresh_start((960, 540), dt=1 / FILM_RATE) as driver:
        driver.sit(GameSetup.of("spite", ("human", "medium", "medium"), seed=7), ("Ana",))
        driver.play_out(moves=14)
        driver.await_turn()
        driver.after_frame = lambda: frames.append(_image(driver))
        while len(frames) < FILM_RATE * FILM_SECONDS and driver.await_turn():
            driver.wait(0.35)
            driver.make(driver.good_move())
    # One palette and no dithering, so that each frame stores only what moved.
    samples = Image.new("RGB", (960, 540 * 6))
    for i in range(6):
        samples.paste(frames[i * len(frames) // 6], (0, 540 * i))
    palette = samples.quantize(255, Image.Quantize.MAXCOVERAGE, kmeans=2)
    first, *rest = (frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames)
    first.save(FOLDER / "play.gif", save_all=True, append_images=rest, duration=1000 // FILM_RATE, loop=0)


if __name__ == "__main__":
    FOLDER.mkdir(exist_ok=True)
    _frames()
    _film()
