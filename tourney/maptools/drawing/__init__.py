"""Draws maps for `tourney map`.

Start with `ascii_plan`, for the terminal, or `picture`, for PNG and SVG. `cutaway` renders the picture's view from a
corner, and `legend` has the markers and storeys that both use.
"""
