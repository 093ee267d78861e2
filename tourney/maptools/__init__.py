"""Makes, checks and draws the arena's maps. `tourney.arena.maps` says what a map is.

- `blueprints`: builds a map from a designer's TOML file. Start with `blueprints.build`.
- `importing`: builds one from the navmesh of a real UT2004 map.
- `navigation`: generates a map's graph for both of those, and checks that the map plays well.
- `drawing`: shows a map in the terminal or as a picture.
"""
