"""What a server sends during play: batches, events and replies."""

from attrs import Factory, define

from tourney.gamebots.values import ZERO, OptionalRef, Ref, Rot, Vec
from tourney.gamebots.vocabulary import Message, keyword


@keyword("BEG")
@define
class BatchStart(Message):
    time: float = 0.0


@keyword("END")
@define
class BatchEnd(Message):
    time: float = 0.0


@keyword("ALIVE")
@define
class Alive(Message):
    time: float = 0.0


@keyword("SLF")
@define
class Self(Message):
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
    loc: Vec = ZERO
    rot: Rot = ZERO
    vel: Vec = ZERO


@keyword("PLS")
@define
class Score(Message):
    id: str = ""
    score: int = 0
    deaths: int = 0


@keyword("PRJ")
@define
class Projectile(Message):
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
    source: Ref = None
    type: str = ""
    rotation: Rot = ZERO
    distance: float | None = None


@keyword("HRP")
@define
class PickupNoise(Message):
    source: Ref = None
    type: str = ""
    rotation: Rot = ZERO
    distance: float | None = None


@keyword("ATR", start="From")
@define
class RayResult(Message):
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
    pass


@keyword("MYINV")
@define
class Carried(Message):
    id: str = ""
    type: str = ""
    current_ammo: int | None = None
    current_alt_ammo: int | None = None
    amount: int | None = None


@keyword("EMYINV")
@define
class CarriedEnd(Message):
    pass


@keyword("SPRJ")
@define
class ProjectilesStart(Message):
    pass


@keyword("EPRJ")
@define
class ProjectilesEnd(Message):
    pass


@keyword("SPW")
@define
class Spawned(Message):
    pass


@keyword("DAM")
@define
class Damaged(Message):
    """`instigator` is there only if the attacker is in view."""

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
    id: str = ""
    type: str = ""
    pickup_type: str = ""


@keyword("IPK")
@define
class PickedUp(Message):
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
    id: str = ""
    primary_ammo: int = 0
    secondary_ammo: int = 0
    type: str = ""


@keyword("WUP")
@define
class WeaponPutAway(Message):
    id: str = ""
    primary_ammo: int = 0
    inventory_type: str = ""
    secondary_ammo: int | None = None


@keyword("THROWN")
@define
class Thrown(Message):
    id: str = ""


@keyword("WAL")
@define
class HitWall(Message):
    id: str = ""
    normal: Vec = ZERO
    location: Vec = ZERO


@keyword("BMP")
@define
class Bumped(Message):
    id: str = ""
    location: Vec = ZERO


@keyword("FAL")
@define
class AtLedge(Message):
    fell: bool = False
    location: Vec = ZERO


@keyword("LAND")
@define
class Landed(Message):
    hit_normal: Vec = ZERO


@keyword("SHOOT")
@define
class StartedShooting(Message):
    alt: bool = False


@keyword("STOPSHOOT")
@define
class StoppedShooting(Message):
    pass


@keyword("JUMP")
@define
class Jumped(Message):
    double_jump: bool = False


@keyword("VMS")
@define
class Chat(Message):
    id: str = ""
    name: str = ""
    control_server: bool = False
    text: str = ""


@keyword("VMT")
@define
class PrivateChat(Message):
    id: str = ""
    name: str = ""
    control_server: bool = False
    text: str = ""


@keyword("JOIN")
@define
class Joined(Message):
    id: str = ""
    name: str = ""


@keyword("LEFT")
@define
class Left(Message):
    id: str = ""
    name: str = ""


@keyword("PAUSED")
@define
class Paused(Message):
    pass


@keyword("RESUMED")
@define
class Resumed(Message):
    pass


@keyword("GAMERESTART")
@define
class Restart(Message):
    started: bool | None = None
    finished: bool | None = None


@keyword("MAPCHANGE")
@define
class MapChanging(Message):
    map_name: str = ""


@keyword("FIN")
@define
class Finished(Message):
    pass


@keyword("CTRLMSG")
@define
class ControlMessage(Message):
    type: str = ""
    details: dict[str, str] = Factory(dict)


@keyword("PONG")
@define
class Pong(Message):
    time: float | None = None


@keyword("TRC", start="From")
@define
class TraceResult(Message):
    """Here, as for rays and fast traces, a true `result` means blocked."""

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
    id: str = ""
    start: Vec = ZERO
    to: Vec = ZERO
    result: bool = False


@keyword("RCH", start="From")
@define
class ReachResult(Message):
    id: str = ""
    reachable: bool = False
    start: Vec = ZERO
    to: Vec | None = None


@keyword("SPTH")
@define
class PathStart(Message):
    message_id: str = ""


@keyword("IPTH")
@define
class PathStep(Message):
    route_id: str = ""
    location: Vec = ZERO


@keyword("EPTH")
@define
class PathEnd(Message):
    pass
