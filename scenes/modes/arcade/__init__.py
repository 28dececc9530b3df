"""The arcade on screen: its lobby, its table, and the sheets between rounds and after a run."""
