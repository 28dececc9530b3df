"""The window, and navigation between the scenes."""
