"""Every command that a bot, controller or observer sends. A field that is None is left out."""

from attrs import Factory, define

from tourney.gamebots.values import Rot, Vec
from tourney.gamebots.vocabulary import Command, keyword

# Any connection


@keyword("READY")
@define
class Ready(Command):
    """Answers the greeting, and asks for the description of the game."""


@keyword("PASSWORD")
@define
class Password(Command):
    """Gives the password that the server has asked for."""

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
    """Changes a bot's settings, and is answered by CONFCH. A controller names the bot by `id`.

    An observer sends it to choose what its batches hold. Those options ignore letter case, and arrive in `details`.
    """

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
    """Asks for a PONG, which even a dead or paused bot gets."""


@keyword("QUIT", "DISCONNECT")
@define
class Quit(Command):
    """Ends the connection. A bot leaves the game."""


@keyword("VOTE")
@define
class Vote(Command):
    """Not GameBots' own: where judging is by ballot, a bot hands its verdict to the gateway."""

    target: str = ""
    human: bool = False


@keyword("GETNAVS")
@define
class GetNavPoints(Command):
    """Asks for the navigation points and their links, listed as in a handshake."""


@keyword("GETINVS")
@define
class GetItems(Command):
    """Asks for the map's items, listed as in a handshake."""


@keyword("GETITC")
@define
class GetItemClass(Command):
    """Asks for the ITC that describes one pickup class."""

    type: str = ""


@keyword("GETPLRS")
@define
class GetPlayers(Command):
    """A controller or observer asks for a PLR for every player."""


@keyword("TRACE", start="From")
@define
class Trace(Command):
    """Asks what a line hits first, and is answered by TRC. A bot may leave out `start` to mean its own location."""

    id: str = ""
    start: Vec | None = None
    to: Vec | None = None
    trace_actors: bool = False


@keyword("FTRACE", start="From")
@define
class FastTrace(Command):
    """Asks only whether the map blocks a line, and is answered by FTR."""

    id: str = ""
    start: Vec | None = None
    to: Vec | None = None


@keyword("MESSAGE", to_all="Global")
@define
class Say(Command):
    """Sends chat to everybody, or to the player `id`."""

    text: str = ""
    to_all: bool = False
    id: str | None = None


@keyword("SENDCTRLMSG")
@define
class SendControlMessage(Command):
    """Sends a CTRLMSG from a bot to all controllers, or from a controller to one bot or all."""

    type: str = ""
    bot_id: str | None = None
    send_all: bool | None = None
    details: dict[str, str] = Factory(dict)


@keyword("PAUSE")
@define
class Pause(Command):
    """Pauses or resumes the whole game, or only the players who are not human."""

    pause_all: bool | None = None
    pause_bots: bool | None = None


@keyword("RESPAWN")
@define
class Respawn(Command):
    """Starts a new life, killing the player first if need be. A controller names the player by `id`."""

    id: str | None = None
    start_location: Vec | None = None
    start_rotation: Rot | None = None


@keyword("ADDINV")
@define
class AddInventory(Command):
    """A cheat: gives a bot an item of the pickup class `type`."""

    id: str | None = None
    type: str = ""


@keyword("CHATTR", "CHATRR")
@define
class SetAttributes(Command):
    """A cheat: sets a bot's health or adrenaline. UT2004's control port knows only the misspelling CHATRR."""

    id: str | None = None
    health: int | None = None
    adrenaline: int | None = None


# Bots


@keyword("MOVE")
@define
class Move(Command):
    """Runs straight to one location and on to a second, facing the focus or, without one, the way ahead."""

    first_location: Vec | None = None
    second_location: Vec | None = None
    focus_target: str | None = None
    focus_location: Vec | None = None


@keyword("CMOVE")
@define
class MoveOn(Command):
    """Runs in whatever direction the bot faces, until it is stopped."""


@keyword("STOP")
@define
class Stop(Command):
    """Ends the bot's move. Its fire goes on."""


@keyword("TURNTO")
@define
class TurnTo(Command):
    """Faces a target, or else an absolute rotation, or else a location."""

    target: str | None = None
    rotation: Rot | None = None
    location: Vec | None = None


@keyword("ROTATE")
@define
class Rotate(Command):
    """Turns by `amount` from the present facing: in pitch if `axis` is Vertical, and otherwise in yaw."""

    amount: int = 0
    axis: str | None = None


@keyword("JUMP")
@define
class Jump(Command):
    """Jumps at the upward speed `force`. In a double jump, what is over one jump's speed is used after `delay`."""

    double_jump: bool | None = None
    force: float | None = None
    delay: float | None = None


@keyword("DODGE")
@define
class Dodge(Command):
    """Makes a quick, low leap. `direction` is relative to the facing: x forward, y right."""

    direction: Vec | None = None
    double: bool | None = None
    wall: bool | None = None
    focus_point: Vec | None = None


@keyword("SETWALK")
@define
class SetWalk(Command):
    """Switches between running and walking, which is slower and stops at ledges."""

    walk: bool = False


@keyword("SETCROUCH")
@define
class SetCrouch(Command):
    """Crouches, or stands up."""

    crouch: bool = False


@keyword("SHOOT")
@define
class Shoot(Command):
    """Holds the trigger down, aiming at a player or projectile, or else at a location. The server does the aiming."""

    target: str | None = None
    location: Vec | None = None
    alt: bool = False


@keyword("STOPSHOOT")
@define
class StopShooting(Command):
    """Lets go of the trigger, which fires a charged shot."""


@keyword("CHANGEWEAPON")
@define
class ChangeWeapon(Command):
    """Takes up the weapon with this inventory id. The id `best` leaves the choice to the server."""

    id: str = ""


@keyword("THROW")
@define
class Throw(Command):
    """Throws away the weapon in hand."""


@keyword("PICK")
@define
class Pick(Command):
    """Takes an item that the bot is touching, if it has turned automatic pickup off."""

    id: str = ""


@keyword("COMBO")
@define
class Combo(Command):
    """Spends full adrenaline on a power-up, such as `xGame.ComboSpeed`."""

    type: str = ""


@keyword("ADDRAY")
@define
class AddRay(Command):
    """Adds a ray that turns with the bot. While `auto_trace` is on, every batch has an ATR for it."""

    id: str = ""
    direction: Vec | None = None
    length: float = 0.0
    fast_trace: bool = False
    trace_actors: bool = False
    floor_correction: bool = False


@keyword("REMOVERAY")
@define
class RemoveRay(Command):
    """Removes one of the bot's rays, or every one if `id` is All."""

    id: str = ""


@keyword("GETPATH")
@define
class GetPath(Command):
    """Asks for up to 16 navigation points on the way to a goal. They come between SPTH and EPTH."""

    id: str = ""
    target: str | None = None
    location: Vec | None = None


@keyword("CHECKREACH")
@define
class CheckReach(Command):
    """Asks whether the bot can run straight to a target or location, and is answered by RCH."""

    id: str = ""
    target: str | None = None
    location: Vec | None = None


@keyword("SETNAME")
@define
class SetName(Command):
    """Renames the bot. There is no reply."""

    name: str | None = None


# Controllers


@keyword("STARTPLRS", gb_bots="GBBots")
@define
class StartPlayers(Command):
    """Starts a controller's batches, and chooses which kinds of player they list."""

    humans: bool | None = None
    gb_bots: bool | None = None
    unreal_bots: bool | None = None


@keyword("ENDPLRS")
@define
class EndPlayers(Command):
    """Stops a controller's batches. ALIVE still comes once a second."""


@keyword("GETMAPS")
@define
class GetMaps(Command):
    """Asks which maps the server has. They come between SMAP and EMAP."""


@keyword("ADDBOT")
@define
class AddBot(Command):
    """Adds one of the game's own bots, whose id then arrives in a JOIN."""

    name: str | None = None
    skill: float | None = None
    start_location: Vec | None = None
    start_rotation: Rot | None = None


@keyword("KICK")
@define
class Kick(Command):
    """Removes a bot or a native from the game. It has no effect on a human."""

    id: str = ""


@keyword("KILL")
@define
class Kill(Command):
    """Kills a player of any kind."""

    id: str = ""


@keyword("CONFGAME")
@define
class ConfigureGame(Command):
    """Changes the match's rules or restarts it. The restart happens before the other changes."""

    restart: bool | None = None
    weapon_stay: bool | None = None
    weapon_throwing: bool | None = None
    goal_score: int | None = None
    time_limit: int | None = None


@keyword("CHANGEMAP")
@define
class ChangeMap(Command):
    """Loads another map, which closes every connection."""

    map_name: str = ""


@keyword("SETGAMESPEED")
@define
class SetGameSpeed(Command):
    """Sets how fast the game runs; 1 is normal. There is no reply."""

    speed: float = 0.0


@keyword("SETLOCK")
@define
class SetLock(Command):
    """Closes the bot port or the control port to new connections, or opens it again."""

    bot_server: bool | None = None
    control_server: bool | None = None


@keyword("SETPASS")
@define
class SetPassword(Command):
    """Sets the password for new connections. Without one, it clears the password."""

    password: str | None = None


@keyword("SPAWNACTOR")
@define
class SpawnActor(Command):
    """Places an object of the class `type` on the map. The arena places only pickups."""

    location: Vec | None = None
    type: str = ""


@keyword("CLEAR")
@define
class DropBots(Command):
    """Closes every bot's connection."""


# Observers


@keyword("DISC")
@define
class StopObserving(Command):
    """Stops watching a player, and keeps the connection open."""


@keyword("GAME")
@define
class ReportGame(Command):
    """Asks once for the NFO of an observer's batch."""


@keyword("SELF")
@define
class ReportSelf(Command):
    """Asks once for the watched player's state and inventory."""


@keyword("SEE")
@define
class ReportSight(Command):
    """Asks once for what the watched player sees."""


@keyword("SPECIAL")
@define
class ReportSpecial(Command):
    """Asks once for the part of an observer's batch that GameBots calls special. The arena has none."""


@keyword("ALL")
@define
class ReportAll(Command):
    """Asks once for every part of an observer's batch."""
