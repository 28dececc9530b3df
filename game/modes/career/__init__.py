"""What lasts from one game to the next: careers, honours, rewards and ratings. docs/career.md describes them."""
