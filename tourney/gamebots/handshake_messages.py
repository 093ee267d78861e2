"""What a server sends to admit a client and to describe its game."""

from attrs import Factory, define

from tourney.gamebots.values import ZERO, OptionalRef, Ref, Rot, Vec
from tourney.gamebots.vocabulary import Message, keyword


@keyword("HELLO_BOT")
@define
class HelloBot(Message):
    server_full: bool | None = None


@keyword("HELLO_CONTROL_SERVER")
@define
class HelloControl(Message):
    pass


@keyword("HELLO_OBSERVER")
@define
class HelloObserver(Message):
    pass


@keyword("PASSWORD", blocked_by_ip="BlockedByIP")
@define
class PasswordNeeded(Message):
    blocked_by_ip: str = ""


@keyword("PASSWDOK")
@define
class PasswordRight(Message):
    pass


@keyword("PASSWDWRONG")
@define
class PasswordWrong(Message):
    pass


@keyword("SHS")
@define
class HandshakeStart(Message):
    pass


@keyword("EHS")
@define
class HandshakeEnd(Message):
    pass


@keyword("NFO")
@define
class GameInfo(Message):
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
    pass


@keyword("MUT")
@define
class Mutator(Message):
    id: str = ""
    name: str = ""


@keyword("EMUT")
@define
class MutatorsEnd(Message):
    pass


@keyword("SITC")
@define
class ItemClassesStart(Message):
    pass


@keyword("ITC")
@define
class ItemClass(Message):
    inventory_type: Ref = None
    pickup_type: str = ""
    item_category: str = ""
    details: dict[str, str] = Factory(dict)


@keyword("EITC")
@define
class ItemClassesEnd(Message):
    pass


@keyword("SNAV")
@define
class NavPointsStart(Message):
    pass


@keyword("NAV")
@define
class NavPoint(Message):
    """In a batch it has only `id`, `visible` and, for an item's spot, `item_spawned`."""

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
    pass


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
    pass


@keyword("ENAV")
@define
class NavPointsEnd(Message):
    pass


@keyword("SMOV")
@define
class MoversStart(Message):
    pass


@keyword("MOV")
@define
class Mover(Message):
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
    pass


@keyword("SINV")
@define
class ItemsStart(Message):
    pass


@keyword("INV")
@define
class Item(Message):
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
    pass


@keyword("SPLR")
@define
class PlayersStart(Message):
    pass


@keyword("PLR")
@define
class Player(Message):
    """`firing` is 0, 1 for primary or 2 for alternate. On the control port, no `weapon` means dead."""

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
    pass


@keyword("SMAP")
@define
class MapsStart(Message):
    pass


@keyword("IMAP")
@define
class MapName(Message):
    name: str = ""


@keyword("EMAP")
@define
class MapsEnd(Message):
    pass


@keyword("CONFCH", vision_fov="VisionFOV")
@define
class Configured(Message):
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
    bot_id: str = ""
    details: dict[str, str] = Factory(dict)


@keyword("ERROR")
@define
class CannotObserve(Message):
    pass


@keyword("UNKNOWN PLAYER")
@define
class UnknownPlayer(Message):
    pass


@keyword("LOST CHILD", "LOSTCHILD")
@define
class ObservedLeft(Message):
    pass
