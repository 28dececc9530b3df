"""The arcade on screen: its lobby, its table, its stall, and the pages that end a table and a run."""
