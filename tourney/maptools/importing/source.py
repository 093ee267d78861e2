"""What an import starts from."""

import re
from enum import StrEnum

from attrs import frozen

from tourney.arena.maps.model import Place

MAX_POINTS, MAX_LINKS = 1_000, 20_000
NO_ITEM = "none"
_POINT_HEIGHT = 46.0  # of a navigation point over its floor


class PointRole(StrEnum):
    """What a navigation point of the real map marks."""

    PATH = "path"
    START = "start"
    ITEM = "item"
    JUMP = "jump"
    LIFT = "lift"
    LIFT_EXIT = "lift-exit"
    PAD = "pad"
    TELEPORTER = "teleporter"
    DOOR = "door"

    @staticmethod
    def named_in(point_id: str) -> "PointRole":
        """The role in an id such as DM-Deck17.UTJumppad1. Any class that we do not know marks a path."""
        word = re.sub(r"[^a-z]", "", point_id.rpartition(".")[2].lower())
        return next((role for ending, role in _CLASSES.items() if word.endswith(ending)), PointRole.PATH)


_CLASSES = {
    "playerstart": PointRole.START,
    "inventoryspot": PointRole.ITEM,
    "jumpspot": PointRole.JUMP,
    "jumpdest": PointRole.JUMP,
    "liftcenter": PointRole.LIFT,
    "liftexit": PointRole.LIFT_EXIT,
    "jumppad": PointRole.PAD,
    "teleporter": PointRole.TELEPORTER,
    "door": PointRole.DOOR,
}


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
