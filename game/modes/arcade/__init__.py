"""The arcade: a run of tables with rising targets, and treats that score them. docs/modes.md has its rules."""
