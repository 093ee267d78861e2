"""The navigation points of the real map from which a map was imported. Bots know them by name."""

import re
from enum import StrEnum

from attrs import frozen

from tourney.errors import InputError, unknown
from tourney.gamedata.items import ITEM_KINDS

Attributes = tuple[tuple[str, str], ...]  # names and values, as in a GameBots NAV message


class PointRole(StrEnum):
    """What a navigation point of the real map marks."""

    PATH = "path"
    START = "start"
    ITEM = "item"
    JUMP = "jump"
    JUMP_DEST = "jump-dest"
    LIFT = "lift"
    LIFT_EXIT = "lift-exit"
    PAD = "pad"
    TELEPORTER = "teleporter"
    DOOR = "door"
    MARKER = "marker"

    @staticmethod
    def named_in(point_id: str) -> "PointRole":
        """The role in an id such as DM-Deck17.UTJumppad1. Any class that we do not know marks a path."""
        word = re.sub(r"[^a-z]", "", point_id.rpartition(".")[2].lower())
        return next((role for role, flag in ROLE_FLAGS.items() if word.endswith(_class_ending(flag))), PointRole.PATH)


JUMP_ROLES = frozenset({PointRole.JUMP, PointRole.JUMP_DEST})
# The attribute of a NAV message that is True for each role.
ROLE_FLAGS = {
    PointRole.ITEM: "InvSpot",
    PointRole.START: "PlayerStart",
    PointRole.LIFT: "LiftCenter",
    PointRole.LIFT_EXIT: "LiftExit",
    PointRole.PAD: "JumpPad",
    PointRole.JUMP: "JumpSpot",
    PointRole.JUMP_DEST: "JumpDest",
    PointRole.TELEPORTER: "Teleporter",
    PointRole.DOOR: "Door",
    PointRole.MARKER: "AIMarker",
}
# The attributes that follow the flag, with their values where the source gives none.
ROLE_ATTRIBUTES = {
    PointRole.START: {"TeamNumber": "0"},
    PointRole.DOOR: {"Mover": "None"},
    PointRole.LIFT: {"Mover": "None", "LiftOffset": "0.00,0.00,0.00"},
    PointRole.LIFT_EXIT: {"Mover": "None", "LiftJumpExit": "False", "NoDoubleJump": "False"},
    PointRole.MARKER: {"Rotation": "0,0,0", "RoamingSpot": "False", "SnipingSpot": "False", "PreferedWeapon": "None"},
}
_THREE_NUMBERS = ",".join([r"-?[0-9]{1,9}(\.[0-9]{1,9})?"] * 3)
_LIKE = {"0": "[0-9]{1,3}", "None": "[A-Za-z0-9_.-]{1,130}", "False": "(?i)true|false"}  # a value, by its default
_PICKUPS = "|".join(kind.class_name.partition(".")[2] for kind in ITEM_KINDS.values())


@frozen
class RealPoint:
    """A navigation point of the real map, and the node that stands for it."""

    name: str  # its id without the map's name, such as PathNode12
    role: PointRole
    position: tuple[float, float, float]  # in the real map, at about the height of a player's centre
    node: int | None = None  # None if no player can get there and back
    attributes: Attributes = ()


def _class_ending(flag: str) -> str:
    return "inventoryspot" if flag == "InvSpot" else flag.lower()


def is_point_name(name: str) -> bool:
    """Whether a point can be served by this name: it fits in a message, and the arena gives it to no item."""
    return bool(re.fullmatch(r"[A-Za-z0-9_-]{1,64}", name)) and not re.fullmatch(rf"({_PICKUPS})(id)?[0-9]+", name)


def check_attributes(role: PointRole, attributes: Attributes) -> None:
    defaults = ROLE_ATTRIBUTES.get(role, {})
    for name, value in attributes:
        if not defaults:
            raise InputError(f"a point with the role {role} has no attributes")
        if name not in defaults:
            raise unknown(f"{role} attribute", name[:60], defaults)
        if not re.fullmatch(_LIKE.get(defaults[name], _THREE_NUMBERS), value):
            raise InputError(f"{name} must be a value such as {defaults[name]}, not {value!r:.60}")
    if len(dict(attributes)) < len(attributes):
        raise InputError("an attribute is given twice")
