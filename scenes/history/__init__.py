"""Looking back: a person's ratings, statistics, honours and games, and the viewer."""
