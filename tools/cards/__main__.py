"""Writes the card art into assets/cards."""

from game.core.files import ASSETS
from tools.cards.files import drawings


def main() -> None:
    folder = ASSETS / "cards"
    files = drawings()
    for name, text in files.items():
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8", newline="\n")
    print(f"Wrote {len(files)} files to {folder}")


if __name__ == "__main__":
    main()
