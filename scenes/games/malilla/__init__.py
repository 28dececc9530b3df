"""How Malilla is presented."""
