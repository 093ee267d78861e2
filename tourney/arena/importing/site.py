"""The floors of a map in the making, and the source's points and links as they lie on them."""

from attrs import Factory, define

from tourney.arena.importing.ground import Ground
from tourney.arena.importing.source import Role, Source
from tourney.arena.maps.model import Place

INSET = 44.0  # how far the mesh stays from walls and ledges
LANE = 60.0  # half the width of the floor under a link
GUESS = 2 * INSET  # the doubt of a floor that gives way to any from the mesh
LEVEL = 64.0  # heights this close are one level


@define
class Site:
    source: Source
    ground: Ground
    places: list[Place]  # for each point
    off_mesh: set[int]
    links: list[tuple[int, int]]  # the source's, or else guessed ones across the gaps in the mesh
    lifts: dict[int, list[int]] = Factory(dict)  # the upper exits of each, the lowest first
    islands_left_out: int = 0
    bridges: int = 0

    def role(self, point: int) -> Role:
        return self.source.points[point].role

    def points(self, role: Role) -> list[int]:
        return [point for point in range(len(self.places)) if self.role(point) is role]

    def pairs(self) -> set[tuple[int, int]]:
        """Linked points with open space between them, each pair once."""
        return {(min(a, b), max(a, b)) for a, b in self.links if {self.role(a), self.role(b)} != {Role.TELEPORTER}}
