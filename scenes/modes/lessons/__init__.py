"""The lessons, each played at a real table with a coach below it."""
