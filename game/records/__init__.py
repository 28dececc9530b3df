"""Games as data: set-ups, records, replays, saved files, and the settings."""
