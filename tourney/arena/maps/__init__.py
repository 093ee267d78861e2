"""What a map is, and how it is stored. `tourney.maptools` makes, checks and draws maps.

Start with `model`. `catalogue` finds a map by name, `file` reads and writes it, `validation` refuses one that the
engine could not run, and `polygons` has the geometry of outlines and planes.
"""
