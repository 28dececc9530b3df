"""The arcade: a run of tables with rising targets, and treats that score them. docs/arcade.md has its rules."""
