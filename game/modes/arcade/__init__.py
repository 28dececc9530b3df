"""The arcade: runs of short rounds against the clock. docs/arcade.md has its rules."""
