"""Everything that needs no screen: rules, bots, records, live games and modes."""
