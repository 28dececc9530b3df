"""What every game is made of: cards, events, options, phrases and the `Game` interface."""
