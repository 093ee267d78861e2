"""Builds a map from a blueprint: a TOML file of rooms, blocks and items.

Start with `blueprint` for the format, and `build` for the steps. `shapes` turns rooms and blocks into prisms, and
`symmetry` copies them. `solids` carves them out of solid rock with `csg`, and `placement` adds the other objects.
"""
