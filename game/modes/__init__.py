"""The ways to play besides an ordinary game. Each holds its rules of play, and no plumbing."""
