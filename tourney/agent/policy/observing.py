"""Works out an observation from what a bot is told.

`me` is a row of `ME`, and `ammo` and `expected_at` are the rest of what a player remembers: each weapon's ammo as last
known, and when each of the map's items should be back. Between steps, call the `note_` functions. At a step, set the
fields that SLF gives, and call `begin`, then the `see_` functions, and then `finish`. `out` is the observation.
"""

import math
from typing import Any

import numpy as np

from tourney.agent.policy import layout, ways
from tourney.agent.policy.actions import STEEPEST_LOOK
from tourney.agent.policy.routes import row_type
from tourney.agent.policy.ways import NOWHERE, first_node, flat_gap, nearest_segment, next_stage, node_near
from tourney.gamebots.values import Vec
from tourney.gamedata import physics
from tourney.gamedata.geometry import UNITS_PER_RADIAN
from tourney.gamedata.items import Category
from tourney.gamedata.weapons import MAX_GRENADES, Weapon

ME = row_type(
    "time x y z vx vy vz cos sin opponent_at",
    """
    yaw pitch health armour adrenaline double_damage crouched firing weapon ammo grenades combo
    owned damage_taken damage_dealt opponent_node
    """,
)
WEAPON, AMMO, HEALTH, ARMOUR = map(int, list(Category)[:4])
MOST_AMMO = (1, *(weapon.facts.max_ammo for weapon in Weapon))

# What counts as 1 in an observation.
_FAR, _LONG_PATH, _HIGH, _FAST, _FAST_SHOT, _WIDE_SPLASH, _HARD_HIT = (
    4000.0,
    8000.0,
    500.0,
    1000.0,
    2500.0,
    300.0,
    100.0,
)
_WIDE_AIM, _FAST_DRIFT = math.radians(20), math.radians(80)
_HUNT_SECONDS, _FOUND_WITHIN = 10.0, 100.0


def note_spawn(me: Any, ammo: Any) -> None:
    me.pitch = me.owned = me.damage_taken = me.damage_dealt = 0
    me.opponent_node = NOWHERE
    for weapon in range(len(ammo)):
        ammo[weapon] = 0


def note_pickup(me: Any, ammo: Any, category: int, weapon: int, amount: int) -> None:
    if category == WEAPON:
        me.owned |= 1 << weapon
    if weapon:
        ammo[weapon] = min(MOST_AMMO[weapon], ammo[weapon] + amount)


def note_taken(routes: Any, expected_at: Any, spot: int, time: float) -> None:
    """`time` is that of the last step, since IPK has none."""
    if not routes.spots[spot].stays:
        expected_at[spot] = time + routes.spots[spot].respawn


def begin(routes: Any, me: Any, ammo: Any, out: Any) -> None:
    """`out` must be all zeros."""
    me.cos, me.sin = math.cos(me.yaw / UNITS_PER_RADIAN), math.sin(me.yaw / UNITS_PER_RADIAN)
    box = routes.box[0]
    out[0], out[1], out[2] = 1.0, me.health / physics.MAX_HEALTH, me.armour / physics.MAX_ARMOUR
    out[3], out[4] = me.adrenaline / physics.MAX_ADRENALINE, me.double_damage
    out[5], out[6], out[7] = me.crouched, me.vz != 0, me.firing > 0
    _put_motion(me, out, 8, (me.vx, me.vy, me.vz), _FAST)
    out[11], out[12], out[13] = me.pitch / STEEPEST_LOOK, me.cos, me.sin
    out[14], out[15], out[16] = (me.x - box.x) / box.reach, (me.y - box.y) / box.reach, (me.z - box.z) / box.reach
    out[17], out[18], out[19] = me.damage_taken / _HARD_HIT, me.damage_dealt / _HARD_HIT, me.grenades / MAX_GRENADES
    out[20], me.damage_taken, me.damage_dealt = me.combo, 0, 0
    ammo[me.weapon] = me.ammo
    for weapon in range(1, len(ammo)):
        at = layout.FIRST_WEAPON + (weapon - 1) * layout.WEAPON_SIZE
        out[at], out[at + 1], out[at + 2] = (
            weapon == me.weapon,
            me.owned >> weapon & 1,
            ammo[weapon] / MOST_AMMO[weapon],
        )


def see_opponent(
    routes: Any, me: Any, out: Any, place: Vec, velocity: Vec, yaw: int, weapon: int, firing: int, crouched: bool
) -> None:
    at = _place_among(me, out, place, layout.FIRST_OPPONENT, layout.OPPONENT_SIZE, layout.MOST_OPPONENTS)
    if at == NOWHERE:
        return
    _put_motion(me, out, at + 5, velocity, _FAST)
    x, y, flat = place[0] - me.x, place[1] - me.y, max(flat_gap(me, place[0], place[1]), 1.0)
    eye = me.z + (physics.CROUCHED_HALF_HEIGHT if me.crouched else physics.HALF_HEIGHT) - physics.EYE_BELOW_TOP
    out[at + 8] = math.atan2(y * me.cos - x * me.sin, x * me.cos + y * me.sin) / _WIDE_AIM
    out[at + 9] = (math.atan2(place[2] - eye, flat) - me.pitch / UNITS_PER_RADIAN) / _WIDE_AIM
    out[at + 10] = -(x * math.cos(yaw / UNITS_PER_RADIAN) + y * math.sin(yaw / UNITS_PER_RADIAN)) / flat
    out[at + 11], out[at + 12], out[at + 13] = firing > 0, crouched, weapon / (len(MOST_AMMO) - 1)
    vx, vy, vz, up = velocity[0] - me.vx, velocity[1] - me.vy, velocity[2] - me.vz, place[2] - eye
    out[at + 14] = (x * vy - y * vx) / (flat * flat) / _FAST_DRIFT
    out[at + 15] = (flat * vz - up * (x * vx + y * vy) / flat) / (flat * flat + up * up) / _FAST_DRIFT
    if at == layout.FIRST_OPPONENT:
        me.opponent_node, me.opponent_at = node_near(routes, place[0], place[1], place[2]), me.time


def see_projectile(me: Any, out: Any, place: Vec, velocity: Vec, splash_radius: float) -> None:
    at = _place_among(me, out, rounded(place), layout.FIRST_PROJECTILE, layout.PROJECTILE_SIZE, layout.MOST_PROJECTILES)
    if at != NOWHERE:
        _put_motion(me, out, at + 5, rounded(velocity), _FAST_SHOT)
        out[at + 8] = round(splash_radius * 100) / 100 / _WIDE_SPLASH


def see_item(me: Any, out: Any, place: Vec, category: int, weapon: int) -> None:
    at = _place_among(me, out, rounded(place), layout.FIRST_ITEM, layout.ITEM_SIZE, layout.MOST_ITEMS)
    if at != NOWHERE:
        for each in range(ARMOUR + 1):
            out[at + 5 + each] = each == category
        out[at + 9] = weapon / (len(MOST_AMMO) - 1)


def see_spot(routes: Any, me: Any, expected_at: Any, spot: int, full: bool) -> None:
    if full:
        expected_at[spot] = me.time
    elif expected_at[spot] <= me.time:
        expected_at[spot] = me.time + routes.spots[spot].respawn / 2


def see_ray(me: Any, out: Any, ray: int, blocked: bool, place: Vec) -> None:
    out[layout.FIRST_RAY + ray] = _distance(me, rounded(place)) / layout.RAYS[ray][3] if blocked else 1.0


def finish(routes: Any, me: Any, ammo: Any, expected_at: Any, out: Any) -> None:
    segment = nearest_segment(routes, me.x, me.y, me.z)
    for index in range(len(routes.spots)):
        spot = routes.spots[index]
        if spot.category <= ARMOUR and expected_at[index] <= me.time and has_use(me, ammo, spot):
            _offer_way(routes, segment, me, out, spot.category, spot.node)
    if me.opponent_node != NOWHERE:
        node = routes.nodes[me.opponent_node]
        found = me.opponent_at < me.time and _distance(me, (node.x, node.y, node.z)) < _FOUND_WITHIN
        if found or me.time - me.opponent_at > _HUNT_SECONDS:
            me.opponent_node = NOWHERE
        else:
            _offer_way(routes, segment, me, out, layout.TO_OPPONENT, me.opponent_node)
    for index in range(layout.OBSERVATION_SIZE):
        out[index] = min(np.float32(1.0), max(np.float32(-1.0), out[index]))


def has_use(me: Any, ammo: Any, spot: Any) -> bool:
    """Whether a player with this health, armour and these weapons would gain by the item."""
    owned = me.owned >> spot.weapon & 1 == 1
    if spot.category == WEAPON:
        return not owned
    if spot.category == AMMO:
        return owned and ammo[spot.weapon] < spot.cap
    if spot.category == HEALTH:
        return me.health < spot.cap
    return spot.category != ARMOUR or me.armour < spot.cap


def rounded(v: Vec) -> Vec:
    """As the wire has it. A bot in the arena's own process is told some figures more exactly."""
    return round(v[0] * 100) / 100, round(v[1] * 100) / 100, round(v[2] * 100) / 100


def _offer_way(routes: Any, segment: Any, me: Any, out: Any, kind: int, goal: int) -> None:
    """Makes this the way of its kind, unless a shorter one is there."""
    at = layout.FIRST_WAY + kind * layout.WAY_SIZE
    node, length = first_node(routes, segment, me, goal)
    if length == math.inf or (out[at] and out[at + 1] <= np.float32(length / _LONG_PATH)):
        return
    node, gait = next_stage(routes, node, me, goal)
    stage = routes.nodes[node]
    _put_place(me, out, at, (stage.x, stage.y, stage.z), length / _LONG_PATH)
    out[at + 5], out[at + 6], out[at + 7] = gait == ways.JUMPED, gait == ways.DOUBLE_JUMPED, gait == ways.BY_LIFT


def _place_among(me: Any, out: Any, place: Vec, first: int, size: int, most: int) -> int:
    """Makes room for a thing among those of its kind, nearest first. Gives its index, or NOWHERE if all are nearer."""
    distance, at, end = _distance(me, place) / _FAR, first, first + size * most
    while at < end and out[at] and out[at + 1] <= np.float32(distance):
        at += size
    if at == end:
        return NOWHERE
    for index in range(end - 1, at + size - 1, -1):
        out[index] = out[index - size]
    _put_place(me, out, at, place, distance)
    return at


def _put_place(me: Any, out: Any, at: int, place: Vec, distance: float) -> None:
    flat = max(flat_gap(me, place[0], place[1]), 1.0)
    x, y = (place[0] - me.x) / flat, (place[1] - me.y) / flat
    out[at], out[at + 1], out[at + 4] = 1.0, distance, (place[2] - me.z) / _HIGH
    out[at + 2], out[at + 3] = x * me.cos + y * me.sin, y * me.cos - x * me.sin


def _put_motion(me: Any, out: Any, at: int, velocity: Vec, scale: float) -> None:
    x, y, z = velocity
    out[at], out[at + 1], out[at + 2] = (x * me.cos + y * me.sin) / scale, (y * me.cos - x * me.sin) / scale, z / scale


def _distance(me: Any, place: Vec) -> float:
    x, y, z = place[0] - me.x, place[1] - me.y, place[2] - me.z
    return math.sqrt(x * x + y * y + z * z)
