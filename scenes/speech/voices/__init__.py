"""The voices that a computer may have, and the one thread that talks to them."""
