"""What the steps of an import share: the floors laid so far, and where the source's points stand on them."""

from attrs import Factory, define

from tourney.arena.maps.model import Place
from tourney.arena.maps.real_points import PointRole
from tourney.maptools.importing.geometry.grid import FloorGrid
from tourney.maptools.importing.source import MapSource

INSET = 44.0  # how far the mesh stays from walls and ledges
LANE = 60.0  # half the width of the floor under a link
GUESS = 2 * INSET  # the uncertainty of a guessed floor, high enough that any floor from the mesh replaces it
LEVEL = 64.0  # heights this close are one level


@define
class FloorLayout:
    """The grid of floors, with the source's points and links, and counts of what had to be guessed."""

    source: MapSource
    grid: FloorGrid
    places: list[Place]  # for each point
    off_mesh: set[int]  # the points under which the mesh has no floor
    links: list[tuple[int, int]]  # the source's, or else guessed ones across the gaps in the mesh
    lifts: dict[int, list[int]] = Factory(dict)  # the upper exits of each, the lowest first
    lift_exits: dict[int, list[int]] = Factory(dict)  # all the exits of each
    islands_left_out: int = 0
    bridges: int = 0

    def role(self, point: int) -> PointRole:
        return self.source.points[point].role

    def points(self, *roles: PointRole) -> list[int]:
        return [point for point in range(len(self.places)) if self.role(point) in roles]

    def pairs(self) -> set[tuple[int, int]]:
        """Linked points with open space between them, each pair once."""
        return {(min(a, b), max(a, b)) for a, b in self.links if {self.role(a), self.role(b)} != {PointRole.TELEPORTER}}
