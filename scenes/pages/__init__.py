"""Sheets of paper that open over the menu or the table."""
