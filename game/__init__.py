"""Everything that needs no screen: rules, bots, turns and the arena."""
