"""The family at the table: how each character reacts to the play, and what they say. See docs/family.md."""
