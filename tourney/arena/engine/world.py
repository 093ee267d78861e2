"""The whole state of a game, as arrays that the compiled code steps."""

import numpy as np
from attrs import frozen

from tourney import tracks
from tourney.arena.engine.jit.array_struct import ArrayStruct
from tourney.arena.engine.jit.compiling import inner
from tourney.arena.engine.jit.records import Array, Record, record_type
from tourney.arena.engine.physics.rays import NO_SOLID
from tourney.arena.engine.physics.terrain import Terrain, build_terrain
from tourney.arena.engine.players import MAX_PLAYERS, NEVER, PLAYER, TICK, TICKS_PER_SECOND
from tourney.arena.engine.weapon_table import fire_modes
from tourney.arena.maps.model import Map, Place
from tourney.gamedata.items import WEAPON_KINDS, ItemKind
from tourney.gamedata.weapons import INITIAL_GRENADES, Weapon

MAX_DROPPED = 64
_MAX_PROJECTILES = 1024
HISTORY_TICKS = 20
_BUFFER = 16_384  # rows of events, poses and shots; the game stops to have them read when half full

GAME = record_type(
    reals="damage_scale",
    integers="""
        tick match_tick serial last_start first_dropped
        player_count projectile_count hit_count event_count pose_count shot_count
    """,
    flags="judging tags_anybody weapon_stay recording blood_drawn urgent",
)
START = record_type(reals="x y z yaw")
ITEM = record_type(
    reals="x y z radius half_height",
    integers="category weapon amount grenades cap respawn_ticks first_tick back_tick gone_tick serial",
    flags="dropped",
)
PROJECTILE = record_type(
    reals="x y z vx vy vz born_at ends_at damage splash_radius momentum leg_x leg_y leg_z leg_since",
    integers="kind owner weapon alt cause serial bounces load meant_for",
    flags="live falls resting bursting hurts_owner",
)
# Damage is queued and applied at one point in the tick, so that two players can kill each other.
HIT = record_type(reals="push_x push_y push_z from_x from_y from_z", integers="victim attacker damage cause")
PAST_BODY = record_type(reals="x y z half_height", integers="life")  # a dead player's life is -1
EVENT = record_type(integers="kind tick player other detail amount extra", flags="flag")

# Event kinds, with what their fields hold.
(
    SPAWNED,
    DAMAGED,  # other: attacker; detail: cause; amount: health lost; flag: the victim sees the attacker
    DIED,  # other: killer; detail: cause; extra: a bit for each player who sees it
    TAGGED,  # other: target; flag: alternate fire
    PICKED_UP,  # other: its weapon; detail: the item's row; amount, extra: ammo or points, grenades; flag: new weapon
    SWITCHED,  # detail: weapon
    HIT_A_WALL,
    BUMPED,  # other: the other player
    AT_LEDGE,  # flag: fell
    CAME_DOWN,
    DOUBLE_JUMPED,
) = range(11)


@frozen(eq=False, slots=False)
class EngineWorld(ArrayStruct):
    """Every array of one game. `game` has a single row, with the clock, the rules and the counts of rows in use."""

    terrain: Terrain
    game: Array
    rng: Array
    players: Array
    past: Array  # by tick, in a ring, and then by slot
    starts: Array
    items: Array  # the map's, then room for dropped weapons
    modes: Array
    projectiles: Array
    hits: Array
    events: Array
    poses: Array
    shots: Array
    blockers: Array  # by slot, and then by item, or by player's head and middle: the solid that last hid it


def build_world(level: Map, placed: list[tuple[ItemKind, Place]], seed: int, spare_items: int) -> EngineWorld:
    game = np.zeros(1, GAME)
    game["first_dropped"], game["last_start"] = len(placed) + spare_items, -1
    items = np.zeros(len(placed) + spare_items + MAX_DROPPED, ITEM)
    for row, (kind, place) in zip(items, placed, strict=False):
        put_item(row, kind, place)
    for row in items[-MAX_DROPPED:]:
        put_item(row, WEAPON_KINDS[Weapon.ASSAULT_RIFLE], (0.0, 0.0, 0.0))
        row["dropped"], row["gone_tick"] = True, 0
    return EngineWorld(
        terrain=build_terrain(level),
        game=game,
        rng=np.array([seed % 2**64], np.uint64),
        players=np.zeros(MAX_PLAYERS, PLAYER),
        past=np.zeros((HISTORY_TICKS, MAX_PLAYERS), PAST_BODY),
        starts=np.array([(*start.place, start.yaw) for start in level.starts], START),
        items=items,
        modes=fire_modes(),
        projectiles=np.zeros(_MAX_PROJECTILES, PROJECTILE),
        hits=np.zeros(_BUFFER // 4, HIT),
        events=np.zeros(_BUFFER, EVENT),
        poses=np.zeros(_BUFFER, tracks.POSE),
        shots=np.zeros(_BUFFER, tracks.SHOT),
        blockers=np.full((MAX_PLAYERS, len(items) + 2 * MAX_PLAYERS), NO_SOLID, np.int32),
    )


def put_item(row: Record, kind: ItemKind, place: Place) -> None:
    row["x"], row["y"], row["z"] = place[0], place[1], place[2] + kind.half_height
    row["radius"], row["half_height"] = kind.radius, kind.half_height
    row["category"], row["weapon"], row["amount"], row["cap"] = kind.category, kind.weapon or 0, kind.amount, kind.cap
    row["grenades"] = INITIAL_GRENADES if kind.weapon is Weapon.ASSAULT_RIFLE else 0
    row["respawn_ticks"] = kind.respawn * TICKS_PER_SECOND
    row["first_tick"] = row["back_tick"] = kind.first_appears * TICKS_PER_SECOND
    row["gone_tick"] = NEVER


@inner
def emit(world: EngineWorld, kind: int, player: int, other: int) -> Record:
    """Adds an event, and returns it for the caller to fill in."""
    game = world.game[0]
    event = world.events[game.event_count]
    game.event_count = min(game.event_count + 1, len(world.events) - 1)
    event.kind, event.tick, event.player, event.other = kind, game.tick, player, other
    event.detail = event.amount = event.extra = 0
    event.flag = False
    return event


@inner
def now(world: EngineWorld) -> float:
    return world.game[0].tick * TICK
