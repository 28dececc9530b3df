"""Benchmarks, each with its baseline in the same run. One with a `SECTION` has a part of the Measurements page."""
