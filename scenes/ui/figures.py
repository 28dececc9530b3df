"""Writes figures as every screen shows them."""


def signed(figure: int) -> str:
    """Return a figure with a plus or a true minus sign, unless it is zero."""
    return f"{figure:+}".replace("-", "−") if figure else "0"


def minutes(seconds: int) -> str:
    """Return a length of time as a clock shows it, such as 3:05."""
    return f"{seconds // 60}:{seconds % 60:02}"
