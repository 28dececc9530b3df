"""Makes the manual's pictures and its animation, from real play: `python -m tools.readme_pictures`."""

from itertools import islice
from random import Random

import pygame
from msgspec import structs
from PIL import Image

from game.core.files import CODE
from game.core.rules import Move
from game.household.runs import RunRecord
from game.modes.arcade.rules import arcade_rules
from game.modes.arcade.run import Run
from game.modes.arcade.timeline import ArcadeTimeline
from tools.driver import Driver, fresh_start
from tools.screens import TOURS
from tools.tours.arcade import HOUSEHOLD, PLAYER, await_turn, take_up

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
    "scramble": {"scramble-four"},
}
FILM_RATE = 20
FILM_TABLE = 6
FILM_MOVES = 4
FILM_SEEDS = 24
"""The film shows the finest finish among so many simulated runs."""


def _image(driver: Driver) -> Image.Image:
    picture = driver.picture()
    return Image.frombytes("RGB", picture.size, pygame.image.tobytes(picture, "RGB"))


def _frames() -> None:
    for tour, wanted in STILLS.items():
        with fresh_start((1600, 900), dt=0.25) as driver:
            for name in islice(filter(wanted.__contains__, TOURS[tour](driver)), len(wanted)):
                driver.frames()
                _image(driver).save(FOLDER / f"{name}.jpg", quality=88, subsampling=0)


def _before_the_last_moves(seed: int) -> tuple[RunRecord, tuple[Move, ...]]:
    """Return a simulated run as it was a few moves before the end of a boss's table, and those moves."""
    run = PLAYER.play("spite", seed, FILM_TABLE - 1)
    if run.record.is_over:
        return run.record, ()
    rng = Random(seed)
    PLAYER.shop(run, rng)
    run.deal()
    records = [run.record.copy() for _ in PLAYER.play_table(run, rng)]
    return records[max(0, len(records) - 1 - FILM_MOVES)], run.table.moves[
        -FILM_MOVES:
    ] if run.table.result == "won" else ()


def _treats_fired(seed: int) -> int:
    """Count the treats that fire in those last moves, if all of them are one turn that wins."""
    record, moves = _before_the_last_moves(seed)
    run = Run(record)
    run.timeline = ArcadeTimeline(run.table_record)
    fired = 0
    for move in moves if run.table.boss else ():
        if run.turn not in run.people:
            return 0
        view, earlier = run.timeline.view(len(run.timeline), run.turn), run.timeline.moves_this_turn()
        run.timeline.make(move)
        run.on_move(view, move, earlier)
        fired += sum(step.kind == "treat" for step in run.table.counts[-1].steps)
    return fired


def _film() -> None:
    frames: list[Image.Image] = []
    record, moves = _before_the_last_moves(max(range(FILM_SEEDS), key=_treats_fired))
    with fresh_start((960, 540), dt=1 / FILM_RATE) as driver:
        driver.context.save_profile(HOUSEHOLD[0])
        unlocked = tuple(arcade_rules("spite").deeds())
        people = (driver.context.household.seat(HOUSEHOLD[0]),)
        guide = take_up(driver, structs.replace(record, people=people, unlocked=unlocked))
        driver.until(lambda: not guide.banner)
        driver.after_frame = lambda: frames.append(_image(driver))
        for move in moves:
            await_turn(driver)
            driver.wait(0.3)
            driver.make(move)
            driver.wait(1.1)
        await_turn(driver)
        driver.wait(0.5)
        driver.press(driver.context.say("arcade.to_the_stall"))
        driver.wait(2.5)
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
