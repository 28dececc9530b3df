"""The end of a game: how it went, what it earned, and what to try next."""

from scenes.results.page import ResultsPage

__all__ = ["ResultsPage"]
