"""The one database of everybody who plays on this computer: what happened, in what order, and what it earned."""
