"""Writes the arcade's pictures into assets."""

from game.core.files import ASSETS
from tools.treats.files import drawings


def main() -> None:
    for name, text in drawings().items():
        path = ASSETS / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8", newline="\n")


if __name__ == "__main__":
    main()
