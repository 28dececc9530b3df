"""The pages and table guides of each mode."""
