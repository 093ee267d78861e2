"""What a server sends to admit a client and to describe its game."""

from attrs import Factory, define

from tourney.gamebots.values import ZERO, OptionalRef, Ref, Rot, Vec
from tourney.gamebots.vocabulary import Message, keyword


@keyword("HELLO_BOT")
@define
class HelloBot(Message):
    """The first line on the bot port. If `server_full`, the connection then closes."""

    server_full: bool | None = None


@keyword("HELLO_CONTROL_SERVER")
@define
class HelloControl(Message):
    """The first line on the control port."""


@keyword("HELLO_OBSERVER")
@define
class HelloObserver(Message):
    """The first line on the observer port."""


@keyword("PASSWORD", blocked_by_ip="BlockedByIP")
@define
class PasswordNeeded(Message):
    """The reply to READY from a server that has a password."""

    blocked_by_ip: str = ""


@keyword("PASSWDOK")
@define
class PasswordRight(Message):
    """The password is accepted, and the description of the game follows unasked."""


@keyword("PASSWDWRONG")
@define
class PasswordWrong(Message):
    """The password is refused, and the connection closes."""


@keyword("SHS")
@define
class HandshakeStart(Message):
    """Opens the description of the game."""


@keyword("EHS")
@define
class HandshakeEnd(Message):
    """Closes the description of the game. A bot or observer sends INIT next."""


@keyword("NFO")
@define
class GameInfo(Message):
    """The map's name, the match's rules, and whether it is paused. `time_limit` is in minutes."""

    gametype: str = ""
    weapon_stay: bool = False
    game_paused: bool = False
    bots_paused: bool = False
    level: str = ""
    frag_limit: int = 0
    time_limit: int = 0


@keyword("SMUT")
@define
class MutatorsStart(Message):
    """Opens the list of MUT lines."""


@keyword("MUT")
@define
class Mutator(Message):
    """A modification of the game's rules that the server has loaded."""

    id: str = ""
    name: str = ""


@keyword("EMUT")
@define
class MutatorsEnd(Message):
    """Closes the list of MUT lines."""


@keyword("SITC")
@define
class ItemClassesStart(Message):
    """Opens the list of ITC lines."""


@keyword("ITC")
@define
class ItemClass(Message):
    """Describes one class of pickup. Its figures, such as a weapon's damage, are in `details`."""

    inventory_type: Ref = None
    pickup_type: str = ""
    item_category: str = ""
    details: dict[str, str] = Factory(dict)


@keyword("EITC")
@define
class ItemClassesEnd(Message):
    """Closes the list of ITC lines."""


@keyword("SNAV")
@define
class NavPointsStart(Message):
    """Opens the list of NAV lines."""


@keyword("NAV")
@define
class NavPoint(Message):
    """A node of the navigation graph. In a batch, an item's spot has only `id`, `visible` and `item_spawned`."""

    id: str = ""
    location: Vec | None = None
    visible: bool = False
    inv_spot: bool | None = None
    item: OptionalRef = None
    item_class: OptionalRef = None
    item_spawned: bool | None = None
    player_start: bool | None = None
    team_number: int | None = None
    jump_pad: bool | None = None
    jump_dest: bool | None = None
    jump_spot: bool | None = None
    teleporter: bool | None = None
    door: bool | None = None
    lift_center: bool | None = None
    lift_exit: bool | None = None
    mover: OptionalRef = None
    details: dict[str, str] = Factory(dict)


@keyword("SNGP")
@define
class LinksStart(Message):
    """Opens the list of links that leave the last NAV."""


@keyword("INGP")
@define
class NavLink(Message):
    """A one-way link from the last NavPoint to `id`."""

    id: str = ""
    flags: int = 0
    collision_r: int = 0
    collision_h: int = 0
    force_double_jump: bool | None = None
    calculated_gravity_z: float | None = None
    needed_jump: Vec | None = None
    only_translocator: bool | None = None
    details: dict[str, str] = Factory(dict)


@keyword("ENGP")
@define
class LinksEnd(Message):
    """Closes the list of links that leave the last NAV."""


@keyword("ENAV")
@define
class NavPointsEnd(Message):
    """Closes the list of NAV lines."""


@keyword("SMOV")
@define
class MoversStart(Message):
    """Opens the list of MOV lines."""


@keyword("MOV")
@define
class Mover(Message):
    """A moving part of the map, such as a lift or a door. The arena has none."""

    id: str = ""
    location: Vec = ZERO
    visible: bool | None = None
    type: str = ""
    is_moving: bool = False
    velocity: Vec = ZERO
    state: str = ""
    details: dict[str, str] = Factory(dict)


@keyword("EMOV")
@define
class MoversEnd(Message):
    """Closes the list of MOV lines."""


@keyword("SINV")
@define
class ItemsStart(Message):
    """Opens the list of INV lines."""


@keyword("INV")
@define
class Item(Message):
    """A pickup. A handshake lists all of them, taken or not; a batch lists those that are there and in view."""

    id: str = ""
    location: Vec = ZERO
    amount: int = 0
    visible: bool = False
    dropped: bool = False
    type: str = ""
    nav_point_id: OptionalRef = None


@keyword("EINV")
@define
class ItemsEnd(Message):
    """Closes the list of INV lines."""


@keyword("SPLR")
@define
class PlayersStart(Message):
    """Opens the list of PLR lines."""


@keyword("PLR")
@define
class Player(Message):
    """Another player: one in view, in a bot's batch, and any player in a handshake or on the control port.

    `firing` is 0, 1 for primary or 2 for alternate. On the control port, no `weapon` means dead or spectating.
    """

    id: str = ""
    spectator: bool = False
    rotation: Rot | None = None
    location: Vec | None = None
    velocity: Vec | None = None
    name: str = ""
    team: int = 255
    crouched: bool | None = None
    weapon: OptionalRef = None
    firing: int | None = None


@keyword("EPLR")
@define
class PlayersEnd(Message):
    """Closes the list of PLR lines."""


@keyword("SMAP")
@define
class MapsStart(Message):
    """Opens the list of IMAP lines that answers GETMAPS."""


@keyword("IMAP")
@define
class MapName(Message):
    """A map that the server can load."""

    name: str = ""


@keyword("EMAP")
@define
class MapsEnd(Message):
    """Closes the list of IMAP lines."""


@keyword("CONFCH", vision_fov="VisionFOV")
@define
class Configured(Message):
    """A bot's settings, sent to it and to all controllers after its INIT and after each CONF."""

    id: str = ""
    bot_id: str = ""
    manual_spawn: bool = False
    auto_trace: bool = False
    invulnerable: bool = False
    name: str = ""
    speed_multiplier: float = 1.0
    rotation_rate: Rot = ZERO
    vision_time: float = 0.25
    loc_update_multiplier: int = 5
    show_debug: bool = False
    show_focal_point: bool = False
    draw_trace_lines: bool = False
    synchronous_off: bool = False
    auto_pickup_off: bool = False
    sync_navpoints: bool = True
    vision_fov: float = 85.0


@keyword("INITED")
@define
class Inited(Message):
    """The bot has joined as `bot_id`. `details` has its character's limits, such as speed and health."""

    bot_id: str = ""
    details: dict[str, str] = Factory(dict)


@keyword("ERROR")
@define
class CannotObserve(Message):
    """The reply to an observer that asks to watch one of the game's own bots."""


@keyword("UNKNOWN PLAYER")
@define
class UnknownPlayer(Message):
    """The reply to an observer that asks to watch somebody who is not in the game."""


@keyword("LOST CHILD", "LOSTCHILD")
@define
class ObservedLeft(Message):
    """The watched player has left. The observer may send INIT for another."""
