"""Builds the downloads, which need no Python: `python -m tools.package linux|windows|macos`."""
