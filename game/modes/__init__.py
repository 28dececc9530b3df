"""The ways to play. Each holds its rules of play, and no plumbing."""
