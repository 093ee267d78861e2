"""What a server sends during play: batches, events and replies."""

from attrs import Factory, define

from tourney.gamebots.values import ZERO, OptionalRef, Ref, Rot, Vec
from tourney.gamebots.vocabulary import Message, keyword


@keyword("BEG")
@define
class BatchStart(Message):
    """Opens a batch: the regular report of all that the client perceives at this game time."""

    time: float = 0.0


@keyword("END")
@define
class BatchEnd(Message):
    """Closes a batch. Whatever it did not list is out of sight."""

    time: float = 0.0


@keyword("ALIVE")
@define
class Alive(Message):
    """The control port's heartbeat, with the game time."""

    time: float = 0.0


@keyword("SLF")
@define
class Self(Message):
    """The state of the bot itself, or of the watched player. `weapon` is an inventory id."""

    id: str = ""
    bot_id: str = ""
    vehicle: bool = False
    location: Vec = ZERO
    rotation: Rot = ZERO
    velocity: Vec = ZERO
    name: str = ""
    team: int = 255
    health: int = 0
    weapon: Ref = None
    shooting: bool = False
    armor: int = 0
    small_armor: int = 0
    adrenaline: int = 0
    crouched: bool = False
    walking: bool = False
    floor_location: Vec = ZERO
    floor_normal: Vec = ZERO
    combo: Ref = None
    u_damage_time: float = 0.0
    primary_ammo: int = 0
    secondary_ammo: int = 0
    alt_firing: bool = False


@keyword("UPD")
@define
class Update(Message):
    """The bot's own location, rotation and velocity, sent several times for each batch."""

    loc: Vec = ZERO
    rot: Rot = ZERO
    vel: Vec = ZERO


@keyword("PLS")
@define
class Score(Message):
    """One player's score and deaths. A bot gets these in every fifth batch, and a controller in every batch."""

    id: str = ""
    score: int = 0
    deaths: int = 0


@keyword("PRJ")
@define
class Projectile(Message):
    """A projectile in view. `impact_time` is its distance over its speed, wherever it is heading."""

    id: str = ""
    impact_time: float = 0.0
    direction: Vec = ZERO
    speed: float = 0.0
    velocity: Vec = ZERO
    location: Vec = ZERO
    origin: Vec = ZERO
    damage_radius: float = 0.0
    type: str = ""


@keyword("HRN")
@define
class Noise(Message):
    """A sound within earshot, the bot's own too. `rotation` is the absolute direction to it."""

    source: Ref = None
    type: str = ""
    rotation: Rot = ZERO
    distance: float | None = None


@keyword("HRP")
@define
class PickupNoise(Message):
    """The sound of an item being taken. `source` is the item."""

    source: Ref = None
    type: str = ""
    rotation: Rot = ZERO
    distance: float | None = None


@keyword("ATR", start="From")
@define
class RayResult(Message):
    """What one of the rays from ADDRAY meets in this batch. A true `result` means blocked."""

    id: str = ""
    start: Vec = ZERO
    to: Vec = ZERO
    fast_trace: bool = False
    floor_correction: bool = False
    result: bool = False
    hit_normal: Vec = ZERO
    hit_location: Vec = ZERO
    trace_actors: bool = False
    hit_id: Ref = None


@keyword("SMYINV")
@define
class CarriedStart(Message):
    """Opens the list of MYINV lines that an observer has asked for."""


@keyword("MYINV")
@define
class Carried(Message):
    """Something in the watched player's inventory. Only observers get it."""

    id: str = ""
    type: str = ""
    current_ammo: int | None = None
    current_alt_ammo: int | None = None
    amount: int | None = None


@keyword("EMYINV")
@define
class CarriedEnd(Message):
    """Closes the list of MYINV lines."""


@keyword("SPRJ")
@define
class ProjectilesStart(Message):
    """Opens the list of PRJ lines that an observer has asked for."""


@keyword("EPRJ")
@define
class ProjectilesEnd(Message):
    """Closes the list of PRJ lines."""


@keyword("SPW")
@define
class Spawned(Message):
    """The player has started a life. AIN and IPK follow for each starting weapon."""


@keyword("DAM")
@define
class Damaged(Message):
    """The player has lost `damage` points of health. `instigator` is there only if the attacker is in view."""

    damage: int = 0
    damage_type: str = ""
    flaming: bool | None = None
    caused_by_world: bool | None = None
    direct_damage: bool | None = None
    bullet_hit: bool | None = None
    vehicle_hit: bool | None = None
    instigator: OptionalRef = None


@keyword("HIT")
@define
class Hit(Message):
    """The player has damaged the player `id`, whether in sight or not."""

    id: str = ""
    damage: int = 0
    damage_type: str = ""
    weapon_name: str = ""
    flaming: bool | None = None
    direct_damage: bool | None = None
    bullet_hit: bool | None = None
    vehicle_hit: bool | None = None


@keyword("DIE")
@define
class Died(Message):
    """The player itself has died. `killer` may be None, or its own id."""

    killer: Ref = None
    damage_type: str = ""
    death_string: str = ""
    flaming: bool | None = None
    caused_by_world: bool | None = None
    direct_damage: bool | None = None
    bullet_hit: bool | None = None
    vehicle_hit: bool | None = None


@keyword("KIL")
@define
class Killed(Message):
    """Another player died. The cause is there only if the victim is in sight."""

    id: str = ""
    killed_pawn: Ref = None
    killer: Ref = None
    damage_type: str | None = None
    death_string: str | None = None
    flaming: bool | None = None
    caused_by_world: bool | None = None
    direct_damage: bool | None = None
    bullet_hit: bool | None = None
    vehicle_hit: bool | None = None


@keyword("AIN")
@define
class WeaponAdded(Message):
    """A new weapon is in the player's inventory. CHANGEWEAPON takes its `id`."""

    id: str = ""
    type: str = ""
    pickup_type: str = ""


@keyword("IPK")
@define
class PickedUp(Message):
    """The player has taken an item, or been given one."""

    id: str = ""
    inventory_id: Ref = None
    location: Vec = ZERO
    amount: int = 0
    dropped: bool = False
    type: str = ""
    amount_sec: int | None = None


@keyword("CWP")
@define
class WeaponChanged(Message):
    """A switch of weapons is complete, and this one is in hand."""

    id: str = ""
    primary_ammo: int = 0
    secondary_ammo: int = 0
    type: str = ""


@keyword("WUP")
@define
class WeaponPutAway(Message):
    """A switch of weapons has begun. It gives the ammo left in the old weapon."""

    id: str = ""
    primary_ammo: int = 0
    inventory_type: str = ""
    secondary_ammo: int | None = None


@keyword("THROWN")
@define
class Thrown(Message):
    """The reply to THROW: this weapon has left the inventory."""

    id: str = ""


@keyword("WAL")
@define
class HitWall(Message):
    """The player has run into a wall. It is sent at most twice a second."""

    id: str = ""
    normal: Vec = ZERO
    location: Vec = ZERO


@keyword("BMP")
@define
class Bumped(Message):
    """The player has run into another, whose `id` and `location` these are."""

    id: str = ""
    location: Vec = ZERO


@keyword("FAL")
@define
class AtLedge(Message):
    """The player has reached a ledge, and either `fell` or, if walking, stopped."""

    fell: bool = False
    location: Vec = ZERO


@keyword("LAND")
@define
class Landed(Message):
    """The player is on the ground again after a jump or a fall."""

    hit_normal: Vec = ZERO


@keyword("SHOOT")
@define
class StartedShooting(Message):
    """Tells an observer that the watched player has pulled the trigger."""

    alt: bool = False


@keyword("STOPSHOOT")
@define
class StoppedShooting(Message):
    """Tells an observer that the watched player has let go of the trigger."""


@keyword("JUMP")
@define
class Jumped(Message):
    """Tells an observer that the watched player has jumped."""

    double_jump: bool = False


@keyword("VMS")
@define
class Chat(Message):
    """Text that a player or a controller has sent to everybody."""

    id: str = ""
    name: str = ""
    control_server: bool = False
    text: str = ""


@keyword("VMT")
@define
class PrivateChat(Message):
    """Text that was sent to this player alone. It begins with `Private:`."""

    id: str = ""
    name: str = ""
    control_server: bool = False
    text: str = ""


@keyword("JOIN")
@define
class Joined(Message):
    """Another player has entered the game."""

    id: str = ""
    name: str = ""


@keyword("LEFT")
@define
class Left(Message):
    """Another player has left the game."""

    id: str = ""
    name: str = ""


@keyword("PAUSED")
@define
class Paused(Message):
    """The game, or every player who is not human, has been paused. An NFO follows to say which."""


@keyword("RESUMED")
@define
class Resumed(Message):
    """The pause is over. An NFO follows."""


@keyword("GAMERESTART")
@define
class Restart(Message):
    """Sent twice for a restart of the match, `started` and then `finished`. Deaths between the two do not count."""

    started: bool | None = None
    finished: bool | None = None


@keyword("MAPCHANGE")
@define
class MapChanging(Message):
    """The server is about to load this map, which will close the connection."""

    map_name: str = ""


@keyword("FIN")
@define
class Finished(Message):
    """Play is over for this client: the match has ended, the map is changing, or the bot was kicked."""


@keyword("CTRLMSG")
@define
class ControlMessage(Message):
    """Free-form data between bots and controllers, from SENDCTRLMSG. Its values are in `details`."""

    type: str = ""
    details: dict[str, str] = Factory(dict)


@keyword("PONG")
@define
class Pong(Message):
    """The reply to PING. Only a bot's has the game time."""

    time: float | None = None


@keyword("TRC", start="From")
@define
class TraceResult(Message):
    """The reply to TRACE. A true `result` means blocked, and the other fields say where and by what."""

    id: str = ""
    start: Vec = ZERO
    to: Vec = ZERO
    result: bool = False
    hit_id: Ref = None
    hit_location: Vec = ZERO
    hit_normal: Vec = ZERO


@keyword("FTR", start="From")
@define
class FastTraceResult(Message):
    """The reply to FTRACE. A true `result` means blocked."""

    id: str = ""
    start: Vec = ZERO
    to: Vec = ZERO
    result: bool = False


@keyword("RCH", start="From")
@define
class ReachResult(Message):
    """The reply to CHECKREACH."""

    id: str = ""
    reachable: bool = False
    start: Vec = ZERO
    to: Vec | None = None


@keyword("SPTH")
@define
class PathStart(Message):
    """Opens the reply to GETPATH. `message_id` is that command's `id`."""

    message_id: str = ""


@keyword("IPTH")
@define
class PathStep(Message):
    """The next navigation point on the path."""

    route_id: str = ""
    location: Vec = ZERO


@keyword("EPTH")
@define
class PathEnd(Message):
    """Closes the reply to GETPATH. With no step before it, there is no path."""
