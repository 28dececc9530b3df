"""Everything a person sees, hears or touches, and the command line."""
