"""Pages, their widgets, and the context that every scene shares."""
