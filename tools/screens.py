"""Renders every screen to pictures: `python -m tools.screens FOLDER [--size WxH] [--language es]`."""

import argparse
from pathlib import Path

from scenes.engine.stack import Scene
from scenes.engine.transcript import as_sentences
from scenes.ui.page import Page
from tools.driver import fresh_start
from tools.listener import listening
from tools.tours import all_tours

TOURS = all_tours()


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
                driver.app.repaint()
                driver.frames()
                driver.save(args.folder / f"{name}.png")
                if "speech" in args.on:
                    lines = [listener.take(), "", *driver.top.spoken_text(), "", *spoken_widgets(driver.top)]
                    (args.folder / f"{name}.txt").write_text("\n".join(lines) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
