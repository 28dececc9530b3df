"""Games as data: set-ups, records, replays, saved files, settings and statistics."""
