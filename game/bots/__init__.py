"""Running bots: the protocol, the worker client, a table's bot pool and the arena."""
