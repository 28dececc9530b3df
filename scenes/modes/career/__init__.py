"""The career's page and the band under its tables."""
