"""Every command that a bot, controller or observer sends. A field that is None is left out."""

from attrs import Factory, define

from tourney.gamebots.values import Rot, Vec
from tourney.gamebots.vocabulary import Command, keyword

# Any connection


@keyword("READY")
@define
class Ready(Command):
    pass


@keyword("PASSWORD")
@define
class Password(Command):
    password: str = ""


@keyword("INIT")
@define
class Init(Command):
    """A bot joins the game; an observer names whom to watch, by `id` or `name`."""

    id: str | None = None
    name: str | None = None
    team: int | None = None
    skin: str | None = None
    desired_skill: float | None = None
    desired_accuracy: float | None = None
    should_lead_target: bool | None = None
    manual_spawn: bool | None = None
    auto_trace: bool | None = None
    auto_pickup_off: bool | None = None
    location: Vec | None = None
    rotation: Rot | None = None


@keyword("CONF")
@define
class Configure(Command):
    """An observer's options, which ignore letter case, arrive in `details`."""

    id: str | None = None
    name: str | None = None
    auto_trace: bool | None = None
    manual_spawn: bool | None = None
    auto_pickup_off: bool | None = None
    synchronous_off: bool | None = None
    sync_nav_points_off: bool | None = None
    vision_time: float | None = None
    speed_multiplier: float | None = None
    rotation_rate: Rot | None = None
    invulnerable: bool | None = None
    show_debug: bool | None = None
    show_focal_point: bool | None = None
    draw_trace_lines: bool | None = None
    details: dict[str, str] = Factory(dict)


@keyword("PING")
@define
class Ping(Command):
    pass


@keyword("QUIT", "DISCONNECT")
@define
class Quit(Command):
    pass


@keyword("VOTE")
@define
class Vote(Command):
    """Not GameBots' own: where judging is by ballot, a bot hands its verdict to the gateway."""

    target: str = ""
    human: bool = False


@keyword("GETNAVS")
@define
class GetNavPoints(Command):
    pass


@keyword("GETINVS")
@define
class GetItems(Command):
    pass


@keyword("GETITC")
@define
class GetItemClass(Command):
    type: str = ""


@keyword("GETPLRS")
@define
class GetPlayers(Command):
    pass


@keyword("TRACE", start="From")
@define
class Trace(Command):
    id: str = ""
    start: Vec | None = None
    to: Vec | None = None
    trace_actors: bool = False


@keyword("FTRACE", start="From")
@define
class FastTrace(Command):
    id: str = ""
    start: Vec | None = None
    to: Vec | None = None


@keyword("MESSAGE", to_all="Global")
@define
class Say(Command):
    text: str = ""
    to_all: bool = False
    id: str | None = None


@keyword("SENDCTRLMSG")
@define
class SendControlMessage(Command):
    type: str = ""
    bot_id: str | None = None
    send_all: bool | None = None
    details: dict[str, str] = Factory(dict)


@keyword("PAUSE")
@define
class Pause(Command):
    pause_all: bool | None = None
    pause_bots: bool | None = None


@keyword("RESPAWN")
@define
class Respawn(Command):
    id: str | None = None
    start_location: Vec | None = None
    start_rotation: Rot | None = None


@keyword("ADDINV")
@define
class AddInventory(Command):
    id: str | None = None
    type: str = ""


@keyword("CHATTR", "CHATRR")
@define
class SetAttributes(Command):
    id: str | None = None
    health: int | None = None
    adrenaline: int | None = None


# Bots


@keyword("MOVE")
@define
class Move(Command):
    first_location: Vec | None = None
    second_location: Vec | None = None
    focus_target: str | None = None
    focus_location: Vec | None = None


@keyword("CMOVE")
@define
class MoveOn(Command):
    pass


@keyword("STOP")
@define
class Stop(Command):
    pass


@keyword("TURNTO")
@define
class TurnTo(Command):
    target: str | None = None
    rotation: Rot | None = None
    location: Vec | None = None


@keyword("ROTATE")
@define
class Rotate(Command):
    amount: int = 0
    axis: str | None = None


@keyword("JUMP")
@define
class Jump(Command):
    double_jump: bool | None = None
    force: float | None = None
    delay: float | None = None


@keyword("DODGE")
@define
class Dodge(Command):
    """`direction` is relative to the facing: x forward, y right."""

    direction: Vec | None = None
    double: bool | None = None
    wall: bool | None = None
    focus_point: Vec | None = None


@keyword("SETWALK")
@define
class SetWalk(Command):
    walk: bool = False


@keyword("SETCROUCH")
@define
class SetCrouch(Command):
    crouch: bool = False


@keyword("SHOOT")
@define
class Shoot(Command):
    target: str | None = None
    location: Vec | None = None
    alt: bool = False


@keyword("STOPSHOOT")
@define
class StopShooting(Command):
    pass


@keyword("CHANGEWEAPON")
@define
class ChangeWeapon(Command):
    id: str = ""


@keyword("THROW")
@define
class Throw(Command):
    pass


@keyword("PICK")
@define
class Pick(Command):
    id: str = ""


@keyword("COMBO")
@define
class Combo(Command):
    type: str = ""


@keyword("ADDRAY")
@define
class AddRay(Command):
    id: str = ""
    direction: Vec | None = None
    length: float = 0.0
    fast_trace: bool = False
    trace_actors: bool = False
    floor_correction: bool = False


@keyword("REMOVERAY")
@define
class RemoveRay(Command):
    id: str = ""


@keyword("GETPATH")
@define
class GetPath(Command):
    id: str = ""
    target: str | None = None
    location: Vec | None = None


@keyword("CHECKREACH")
@define
class CheckReach(Command):
    id: str = ""
    target: str | None = None
    location: Vec | None = None


@keyword("SETNAME")
@define
class SetName(Command):
    name: str | None = None


# Controllers


@keyword("STARTPLRS", gb_bots="GBBots")
@define
class StartPlayers(Command):
    humans: bool | None = None
    gb_bots: bool | None = None
    unreal_bots: bool | None = None


@keyword("ENDPLRS")
@define
class EndPlayers(Command):
    pass


@keyword("GETMAPS")
@define
class GetMaps(Command):
    pass


@keyword("ADDBOT")
@define
class AddBot(Command):
    name: str | None = None
    skill: float | None = None
    start_location: Vec | None = None
    start_rotation: Rot | None = None


@keyword("KICK")
@define
class Kick(Command):
    id: str = ""


@keyword("KILL")
@define
class Kill(Command):
    id: str = ""


@keyword("CONFGAME")
@define
class ConfigureGame(Command):
    restart: bool | None = None
    weapon_stay: bool | None = None
    weapon_throwing: bool | None = None
    goal_score: int | None = None
    time_limit: int | None = None


@keyword("CHANGEMAP")
@define
class ChangeMap(Command):
    map_name: str = ""


@keyword("SETGAMESPEED")
@define
class SetGameSpeed(Command):
    speed: float = 0.0


@keyword("SETLOCK")
@define
class SetLock(Command):
    bot_server: bool | None = None
    control_server: bool | None = None


@keyword("SETPASS")
@define
class SetPassword(Command):
    password: str | None = None


@keyword("SPAWNACTOR")
@define
class SpawnActor(Command):
    location: Vec | None = None
    type: str = ""


@keyword("CLEAR")
@define
class DropBots(Command):
    pass


# Observers


@keyword("DISC")
@define
class StopObserving(Command):
    pass


@keyword("GAME")
@define
class ReportGame(Command):
    pass


@keyword("SELF")
@define
class ReportSelf(Command):
    pass


@keyword("SEE")
@define
class ReportSight(Command):
    pass


@keyword("SPECIAL")
@define
class ReportSpecial(Command):
    pass


@keyword("ALL")
@define
class ReportAll(Command):
    pass
