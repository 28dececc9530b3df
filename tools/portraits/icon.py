"""The window's icon."""

from tools.portraits.svg import COBALT, INK, MARIGOLD, PAPER, TERRACOTTA, fill, flower, moved


def icon() -> str:
    """Draw two cards on terracotta, the front one with a marigold."""

    def card(colour: str, inset: float = 0) -> str:
        x, y, width, height = 27 + inset, 17 + inset, 46 - 2 * inset, 66 - 2 * inset
        return f'<rect x="{x}" y="{y}" width="{width}" height="{height}" rx="{6 - inset * 0.8}" fill="{colour}"/>\n'

    petals = "".join(
        moved(f"rotate({angle} 50 50)", fill("M50 22.5Q59 32 50 40Q41 32 50 22.5Z", COBALT)) for angle in (0, 180)
    )
    return (
        '<rect x="2" y="2" width="96" height="96" rx="22" fill="#9C3B22"/>\n'
        f'<rect x="2" y="2" width="96" height="92" rx="22" fill="{TERRACOTTA}"/>\n'
        + moved(
            "translate(-11 -2) rotate(-14 50 50)", card(PAPER), card(COBALT, 3.5), flower(50, 50, 15, PAPER, COBALT)
        )
        + moved("translate(7 1) rotate(10 50 50)", f'<g opacity="0.3">{card(INK)}</g>\n')
        + moved(
            "translate(10 -1) rotate(10 50 50)",
            card(PAPER),
            petals,
            flower(50, 50, 17, COBALT, COBALT, 8),
            flower(50, 50, 14.5, MARIGOLD, TERRACOTTA, 8),
        )
    )
