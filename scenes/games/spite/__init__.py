"""How Spite & Malice is presented."""
