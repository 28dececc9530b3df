"""The career's page and its table, the honours, and the rating."""
