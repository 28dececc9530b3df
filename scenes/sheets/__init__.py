"""Sheets that several scenes open over themselves."""
