"""Writes the portraits and the icon into assets."""

from game.core.files import ASSETS
from tools.portraits.files import drawings


def main() -> None:
    (ASSETS / "portraits").mkdir(parents=True, exist_ok=True)
    for name, text in drawings().items():
        (ASSETS / name).write_text(text, encoding="utf-8", newline="\n")


if __name__ == "__main__":
    main()
