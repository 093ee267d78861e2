"""Lays the floors of the mesh that are in play, those under points where it has none, and the lifts' shafts."""

import math
from collections import defaultdict

import numpy as np

from tourney.arena.maps.model import Place
from tourney.arena.maps.polygons import Outline, area, flat, height, middle
from tourney.arena.maps.real_points import PointRole
from tourney.errors import InputError
from tourney.gamedata.physics import STEP_HEIGHT
from tourney.maptools.importing.geometry.grid import CELL, NONE, FloorGrid
from tourney.maptools.importing.geometry.layout import GUESS, INSET, LANE, LEVEL, FloorLayout
from tourney.maptools.importing.geometry.missing_floors import bridge_links, likely_links
from tourney.maptools.importing.geometry.surfaces import RAISED, SUNK, Tile, bent_to, stand_on, tiles_of
from tourney.maptools.importing.source import MapSource

LEAST_ON_MESH = 0.6
_SCENERY = 1500.0  # polygons this far beyond every point are left out at once, since a sky box may be anywhere
_SPOT, _SHAFT = 72.0, 128.0  # half the width of the floor round a point, and of a lift
_LOW_OBJECT_AREA, _LOW_OBJECT_HEIGHT = 300.0**2, 200.0

Island = list[Tile]


def lay_floors(source: MapSource) -> FloorLayout:
    feet = [point.feet for point in source.points]
    tiles = bent_to(_tiles_in_play(source), feet)
    grid = FloorGrid([*(corner for tile in tiles for corner in tile.outline), *(place[:2] for place in feet)])
    islands = _lay_islands_with_points(grid, tiles, feet)
    floors = [grid.floor_near(place, SUNK, RAISED) for place in feet]
    places = [(x, y, round(z) if floor is None else floor) for (x, y, z), floor in zip(feet, floors, strict=True)]
    layout = FloorLayout(
        source, grid, places, {point for point, z in enumerate(floors) if z is None}, list(source.links)
    )
    for point, place in enumerate(places):
        grid.lay(_square(place, _SPOT), flat(round(place[2])), INSET, 1.0 if point in layout.off_mesh else GUESS)
    islands = _lay_low_objects(grid, islands)
    layout.links = layout.links or likely_links(layout)
    bridge_links(layout)
    layout.islands_left_out = len(_lay_low_objects(grid, islands))
    layout.lifts = {lift: _dig_shaft(layout, lift) for lift in layout.points(PointRole.LIFT)}
    return layout


def _tiles_in_play(source: MapSource) -> list[Tile]:
    spots = np.array([point.feet for point in source.points])
    low, high = spots[:, :2].min(axis=0) - _SCENERY, spots[:, :2].max(axis=0) + _SCENERY
    tiles = [
        tile
        for tile in tiles_of(source.mesh)
        if (np.max(tile.outline, axis=0) > low).all() and (np.min(tile.outline, axis=0) < high).all()
    ]
    on_mesh = int(np.any([stand_on(tile, spots, INSET) for tile in tiles], axis=0).sum())
    if on_mesh < LEAST_ON_MESH * len(spots):
        raise InputError(
            f"only {on_mesh} of the {len(spots)} points stand on the navmesh: "
            "they belong to another map, or the navmesh is incomplete"
        )
    return tiles


def _square(place: Place, half: float) -> Outline:
    """Less the border that `lay` adds."""
    size = half - INSET
    return tuple((place[0] + dx * size, place[1] + dy * size) for dx, dy in ((-1, -1), (1, -1), (1, 1), (-1, 1)))


def _lay_islands_with_points(grid: FloorGrid, tiles: list[Tile], feet: list[Place]) -> list[Island]:
    """Lays the parts of the mesh that have a point. Returns the rest, since a mesh also covers roofs and voids."""
    islands, spots, rest = defaultdict(list), np.array(feet), []
    for tile in tiles:
        islands[tile.island].append(tile)
    for island in islands.values():
        if any(stand_on(tile, spots, INSET / 2).any() for tile in island):
            for tile in island:
                grid.lay(tile.outline, tile.plane, INSET)
        else:
            rest.append(island)
    return rest


def _lay_low_objects(grid: FloorGrid, islands: list[Island]) -> list[Island]:
    """Lays the crates, steps and sills: small, and a little above a floor that they touch. Gives the rest."""

    def touches(tile: Tile) -> bool:
        (columns, rows), distance = grid.around(tile.outline, INSET)
        rise = height(tile.plane, middle(tile.outline)) - grid.z[:, columns, rows]
        return bool(((distance < NONE) & (rise > -STEP_HEIGHT) & (rise < _LOW_OBJECT_HEIGHT)).any())

    small = (island for island in islands if sum(area(tile.outline) for tile in island) <= _LOW_OBJECT_AREA)
    low_objects = [island for island in small if any(map(touches, island))]
    for tile in (tile for island in low_objects for tile in island):
        grid.lay(tile.outline, tile.plane, INSET)
    return [island for island in islands if island not in low_objects]


def _dig_shaft(layout: FloorLayout, lift: int) -> list[int]:
    """Gives the lift's upper exits."""
    grid, places = layout.grid, layout.places

    def serves(point: int) -> bool:
        if layout.source.links:
            return (lift, point) in layout.links or (point, lift) in layout.links
        return lift == min(
            layout.points(PointRole.LIFT), key=lambda other: math.dist(places[other][:2], places[point][:2])
        )

    exits = sorted(filter(serves, layout.points(PointRole.LIFT_EXIT)), key=lambda point: places[point][2])
    layout.lift_exits[lift] = exits
    x, y, z = places[lift]
    if exits and places[exits[0]][2] < z - 2 * LEVEL:  # it rests at the top
        z = places[exits[0]][2]
        places[lift] = x, y, z
    upper = [point for point in exits if places[point][2] > z + 2 * LEVEL]
    shaft = _square(places[lift], _SHAFT)
    grid.lay(shaft, flat(round(z)), INSET, 1.0)
    for point in exits:
        if point not in upper[1:]:  # those are reached by jumping off the lift as it rises
            grid.lay((places[point][:2], (x, y)), flat(round(places[point][2])), LANE + CELL, GUESS)
    if upper:
        grid.clear(shaft, INSET - CELL / 2, z + LEVEL, places[upper[-1]][2] + LEVEL)
    return upper
