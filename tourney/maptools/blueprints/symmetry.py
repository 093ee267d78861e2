"""The turns and reflections about the origin that make a blueprint part's copies."""

import math

from attrs import evolve, frozen

from tourney.arena.maps.model import Place, Solid
from tourney.arena.maps.polygons import Point
from tourney.maptools.blueprints.blueprint import Copies


@frozen
class Symmetry:
    """A turn about the origin, with or without a reflection."""

    degrees: float = 0.0
    mirrored: bool = False  # y changes sign, before the turn

    def point(self, point: Point) -> Point:
        x, y = point[0], -point[1] if self.mirrored else point[1]
        cos, sin = round(math.cos(math.radians(self.degrees)), 14), round(math.sin(math.radians(self.degrees)), 14)
        return x * cos - y * sin, x * sin + y * cos

    def place(self, place: Place) -> Place:
        return *self.point(place[:2]), place[2]

    def facing(self, degrees: float) -> float:
        return self.degrees + (-degrees if self.mirrored else degrees)

    def solid(self, solid: Solid) -> Solid:
        outline = tuple(map(self.point, solid.outline))
        # A plane's slopes turn as a point does.
        bottom, top = self.place(solid.bottom), self.place(solid.top)
        return evolve(solid, outline=outline[::-1] if self.mirrored else outline, bottom=bottom, top=top)


SYMMETRIES = {
    Copies.ONE: [Symmetry()],
    Copies.TURN_2: [Symmetry(), Symmetry(180)],
    Copies.TURN_3: [Symmetry(), Symmetry(120), Symmetry(240)],
    Copies.TURN_4: [Symmetry(), Symmetry(90), Symmetry(180), Symmetry(270)],
    Copies.MIRROR_X: [Symmetry(), Symmetry(180, mirrored=True)],
    Copies.MIRROR_Y: [Symmetry(), Symmetry(mirrored=True)],
    Copies.MIRROR_XY: [Symmetry(), Symmetry(180, mirrored=True), Symmetry(180), Symmetry(mirrored=True)],
}
