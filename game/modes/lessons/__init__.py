"""Lessons: prepared deals, and scripts that take a learner through them by the real rules."""
