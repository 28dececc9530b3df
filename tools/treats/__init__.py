"""Draws the arcade's treats, trays, house rules and stakes: `python -m tools.treats`.

Each picture is a function with the name that it has in `seeds/arcade/`, though an SVG file made by hand serves as well.
They show on paper and on a dark cloth, so whatever is very pale or very dark has an edge of a middle tone.
"""
