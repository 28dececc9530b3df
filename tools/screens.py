"""Renders every screen to pictures: `python -m tools.screens FOLDER [--size WxH] [--language es]`."""

import argparse
from collections.abc import Callable, Iterator
from pathlib import Path

import pygame

from game.records.setup import GameSetup
from game.registry import GAMES
from scenes.engine.stack import Scene
from scenes.engine.transcript import as_sentences
from scenes.scoring import Scoring
from scenes.ui.page import Page
from tools.driver import Driver, fresh_start
from tools.listener import listening
from tools.prepared_games import crowded_table, sweeping_win
from tools.tours.arcade import arcade
from tools.tours.career import careers, results
from tools.tours.daily import daily
from tools.tours.evening import evening
from tools.tours.history import hands, history
from tools.tours.lessons import lessons
from tools.tours.one_screen import one_screen
from tools.tours.pads import pads
from tools.tours.phones import phones
from tools.tours.puzzles import puzzles
from tools.tours.review import review

SPITE = GAMES["spite"]
MALILLA = GAMES["malilla"]
Tour = Callable[[Driver], Iterator[str]]


def menus(driver: Driver) -> Iterator[str]:
    say = driver.context.say
    driver.wait(1)
    yield "menu"
    for which, game in enumerate(GAMES):
        driver.press(say("button.more"), which)
        yield f"{game}-more"
        for button in ("set_up", "rules"):
            driver.press(say(f"button.{button}"))
            yield f"{game}-{button.replace('_', '-')}"
            driver.key(pygame.K_ESCAPE)
        driver.key(pygame.K_ESCAPE)
    driver.press(say("button.settings"))
    yield "settings"


def spite(driver: Driver) -> Iterator[str]:
    for seats in range(2, 7):
        driver.sit(
            GameSetup.of("spite", ("human", *["medium"] * (seats - 1)), {"cutthroat": seats == 4}, seed=7), ("Ana",)
        )
        driver.play_out(moves=22)
        driver.await_turn()
        driver.wait(1.5)
        yield f"spite-{seats}"
    table = driver.table
    route = table.layout.gestures.route(table.client.view, driver.good_move())
    assert route
    driver.drag(driver.grip(route), pygame.Vector2(table.layout.area(route.target).center) + (30, 60), drops=False)
    yield "spite-dragging"
    driver.key(pygame.K_ESCAPE)
    for name, key in (("log", pygame.K_l), ("controls", pygame.K_F1), ("pause", pygame.K_ESCAPE)):
        driver.key(key)
        yield name
        driver.key(pygame.K_ESCAPE)


def crowd(driver: Driver) -> Iterator[str]:
    table = driver.sit(crowded_table(), ("Ana",))
    driver.await_turn()
    yield "spite-crowded"
    driver.point(table.layout.area(table.layout.gestures.places(0)[-7]).center)
    driver.wait(1)
    yield "spite-close-up"


def hints(driver: Driver) -> Iterator[str]:
    for game, players, moves in ((MALILLA, 4, 3), (SPITE, 3, 15)):
        table = driver.sit(
            GameSetup.of(game.name, ("human", *["medium"] * (players - 1)), seed=7, clock="blitz"), ("Ana",)
        )
        driver.play_out(moves=moves)
        driver.await_turn()
        driver.wait(6)
        driver.ask_for_a_hint()
        assert table.guide.marked_cards()
        yield f"{game.name}-hint-and-clock"


def match(driver: Driver) -> Iterator[str]:
    driver.sit(GameSetup.of("spite", ("medium", "easy", "medium"), {"payoff": 5, "target": 50}, seed=1))
    driver.until(lambda: isinstance(driver.top, Scoring) and driver.top.is_worked_out)
    yield "spite-scoring"


def malilla(driver: Driver) -> Iterator[str]:
    driver.context.change(table="cloth")
    table = driver.sit(GameSetup.of("malilla", ("human", "medium", "medium", "medium"), seed=5), ("Ana",))
    driver.play_out(moves=2)
    driver.await_turn()
    driver.wait(1.5)
    yield "malilla"
    view = table.client.view
    hand = [card for pile, cards in view.piles().items() if pile.pile == "hand" for card in cards if card]
    if refused := [card for card in hand if card not in view.legal]:
        driver.make(refused[0])
        driver.wait(0.5)
        yield "malilla-refusal"
    driver.key(pygame.K_t)
    yield "malilla-last-trick"
    driver.key(pygame.K_t)
    driver.play_out(moves=7)
    driver.until(lambda: isinstance(driver.top, Scoring) and driver.top.is_worked_out)
    yield "malilla-scoring"
    driver.play_out()
    driver.wait(1.5)
    yield "results"
    driver.context.change(table="felt", pack="french", back="papel")
    table = driver.sit(
        GameSetup.of("malilla", ("human",) * 4, seed=2), ("Ana", "Íñigo", "Мария", "Maximiliano de Habsburgo")
    )
    driver.play_out(moves=6)
    driver.until(lambda: table.client.awaited is not None)
    driver.wait(1)
    yield "malilla-hand-over"
    driver.context.change(pack="spanish", back="talavera")


def honours(driver: Driver) -> Iterator[str]:
    driver.sit(sweeping_win(), ("Ana",))
    driver.play_out()
    driver.wait(1.8)
    yield "results-honours"


TOURS: dict[str, Tour] = {
    tour.__name__: tour
    for tour in (
        menus,
        arcade,
        careers,
        daily,
        evening,
        results,
        spite,
        crowd,
        hints,
        match,
        malilla,
        honours,
        hands,
        one_screen,
        history,
        review,
        puzzles,
        lessons,
        pads,
        phones,
    )
}


def spoken_widgets(scene: Scene) -> list[str]:
    return [as_sentences(scene.spoken_widget(widget)) for widget in scene.widgets] if isinstance(scene, Page) else []


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--size", default="1280x720")
    parser.add_argument("--language", default="en")
    parser.add_argument("--only", nargs="+", choices=TOURS, default=list(TOURS))
    parser.add_argument("--on", nargs="+", choices=("speech", "large_text", "high_contrast"), default=())
    args = parser.parse_args()
    args.folder.mkdir(parents=True, exist_ok=True)
    width, height = map(int, args.size.split("x"))
    for tour in args.only:
        with fresh_start((width, height), 0.25, args.language) as driver, listening() as listener:
            driver.context.change(**dict.fromkeys(args.on, True))
            for name in TOURS[tour](driver):
                driver.frames()
                driver.save(args.folder / f"{name}.png")
                if "speech" in args.on:
                    lines = [listener.take(), "", *driver.top.spoken_text(), "", *spoken_widgets(driver.top)]
                    (args.folder / f"{name}.txt").write_text("\n".join(lines) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
