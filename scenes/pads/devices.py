"""The pads that are plugged in."""


class Pads:
    pass
