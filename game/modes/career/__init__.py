"""A career: which of its tables are open, and whom to play next."""
