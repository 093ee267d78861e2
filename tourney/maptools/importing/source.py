"""What an import starts from."""

import re

from attrs import frozen

from tourney.arena.maps.model import Place
from tourney.arena.maps.real_points import Attributes, PointRole
from tourney.arena.maps.validation import MOST

MAX_POINTS, MAX_LINKS = MOST["points"], 20_000
NO_ITEM = "none"
_POINT_HEIGHT = 46.0  # of a navigation point over its floor


def map_name(text: str) -> str:
    """As near to `text` as the name of a map, and of a file, may be."""
    return re.sub(r"[^A-Za-z0-9_-]", "_", text).lstrip("_-")[:64] or "DM-Imported"


@frozen
class SourcePoint:
    """A navigation point of the real map. Its `position` is a little over the floor, and `feet` is on it."""

    id: str
    position: Place
    role: PointRole = PointRole.PATH
    item: str | None = None  # a key of ITEM_KINDS; "" if the spot is known to hold nothing that the arena has
    attributes: Attributes = ()

    @property
    def map(self) -> str:
        return self.id.rpartition(".")[0]

    @property
    def name(self) -> str:
        return self.id.rpartition(".")[2]

    @property
    def feet(self) -> Place:
        return self.position[0], self.position[1], self.position[2] - _POINT_HEIGHT


@frozen
class Mesh:
    """A navmesh: the walkable surface as convex polygons, each a tuple of indices into `vertices`."""

    vertices: tuple[Place, ...]
    polygons: tuple[tuple[int, ...], ...]


@frozen
class MapSource:
    """All that is known of a real map: its navmesh, its navigation points and, if given, their links."""

    mesh: Mesh
    points: tuple[SourcePoint, ...]
    links: tuple[tuple[int, int], ...] = ()  # by index into the points
