"""Progress over time, and the curves that shape it."""

from dataclasses import dataclass


@dataclass(slots=True)
class Tween:
    """Measures progress from 0 to 1 over `duration` seconds, after a delay."""

    duration: float
    delay: float = 0.0
    elapsed: float = 0.0

    @property
    def progress(self) -> float:
        return max(0.0, min(1.0, (self.elapsed - self.delay) / self.duration))

    @property
    def is_done(self) -> bool:
        return self.elapsed >= self.delay + self.duration

    def advance(self, dt: float) -> bool:
        """Let time pass, and say whether the tween was still running."""
        if self.is_done:
            return False
        self.elapsed += dt
        return True

    def completes(self, dt: float) -> bool:
        """Advance, and say whether this is the step that reached the end."""
        return self.advance(dt) and self.is_done

    def finish(self) -> None:
        self.elapsed = self.delay + self.duration


def ease_out(t: float) -> float:
    return 1 - (1 - t) ** 3


def ease_in_out(t: float) -> float:
    return t * t * (3 - 2 * t)


def spring(t: float, bounce: float = 1.0) -> float:
    """Return progress that overshoots 1 a little, and settles."""
    return 1 + (bounce + 1) * (t - 1) ** 3 + bounce * (t - 1) ** 2


def rise_and_fall(t: float) -> float:
    """Return a value that rises from 0 to 1 and falls back."""
    return 4 * t * (1 - t)
