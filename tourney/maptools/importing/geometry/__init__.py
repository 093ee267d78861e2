"""Turns a navmesh into solids. "Rock" is wherever there is no floor, and "air" is between a floor and its ceiling.

`floors` is the place to start. It lays the mesh's `surfaces` in a `grid`, adds the `missing_floors`, and returns a
`layout`. `ledges` then opens the gaps that are not walls, `ceilings` guesses the heights, and `solids` builds solid
blocks around the air, using `convex_cover`. `upper_walls` adds the walls that stand over a lower floor, and `pits`
fills the places where a player would be trapped.
"""
