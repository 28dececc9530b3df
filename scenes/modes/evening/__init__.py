"""An evening on the couch: its tally, the ways to go on, and its closing sheet."""
