"""An evening of games among the same people: who sits where, the tally, and the closing awards."""
