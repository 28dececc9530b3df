"""Going over a game afterwards: how it swung, and which decisions cost most. See docs/bots.md."""
