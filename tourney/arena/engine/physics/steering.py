"""Turns a bot's goal and focus into a direction to move in and a turn, which a person gives with keys and mouse."""

import math

from tourney.arena.engine import players
from tourney.arena.engine.jit.compiling import inner
from tourney.arena.engine.jit.records import Record
from tourney.arena.engine.physics.movement import PAD_RADIUS, double_jump
from tourney.arena.engine.players import TICK, eye
from tourney.arena.engine.vectors import RADIANS, angles, between, clamp, flat_length, shorter_turn
from tourney.gamedata import physics

ARRIVED = 20.0  # about the distance it takes to stop
_LANDING_PACE = 5.0  # in the air, aim to cover what is left in a fifth of a second, so as not to overshoot
_HIGHEST_PITCH, _LOWEST_PITCH = 18000.0, -16383.0


@inner
def steer(p: Record) -> bool:
    """Sets the wish to move. True if the second half of a double jump was made."""
    if p.route != players.FROM_INPUT:
        p.wish_x = p.wish_y = 0.0
    if p.route == players.STRAIGHT_ON:
        p.wish_x, p.wish_y = math.cos(p.yaw * RADIANS), math.sin(p.yaw * RADIANS)
    elif p.route == players.LAST_LEG or p.route == players.TWO_LEGS:
        _head_for_goal(p)
    if p.second_jump_ticks == 0:
        return False
    if p.second_jump_ticks > 1:
        p.second_jump_ticks -= 1
        return False
    # A second jump that is asked for too early waits for the top of the first.
    jumped = double_jump(p, p.second_jump_speed)
    if jumped:
        p.second_jump_ticks = 0
    return jumped


@inner
def _head_for_goal(p: Record) -> None:
    if flat_length(p.goal_x - p.x, p.goal_y - p.y) < ARRIVED:
        if p.route == players.TWO_LEGS:
            p.goal_x, p.goal_y, p.route = p.next_x, p.next_y, players.LAST_LEG
        elif not p.airborne:
            p.route = players.HALT
            return
    x, y = p.goal_x - p.x, p.goal_y - p.y
    distance = max(flat_length(x, y), 1e-9)
    if not p.airborne:
        p.wish_x, p.wish_y = x / distance, y / distance
    elif not p.dodging and not (p.launched and p.vz > 0):
        pace = min(max(physics.RUN_SPEED, flat_length(p.vx, p.vy)), distance * _LANDING_PACE)
        x, y = x / distance * pace - p.vx, y / distance * pace - p.vy
        change = max(flat_length(x, y), physics.ACCELERATION * physics.AIR_CONTROL * TICK)
        p.wish_x, p.wish_y = x / change, y / change


@inner
def leave_pad(p: Record) -> None:
    """A pad throws a player from its rim, which ends a first leg that led to the pad."""
    if p.route == players.TWO_LEGS and flat_length(p.goal_x - p.x, p.goal_y - p.y) < PAD_RADIUS:
        p.goal_x, p.goal_y, p.route = p.next_x, p.next_y, players.LAST_LEG


@inner
def turn(p: Record) -> None:
    yaw, pitch = p.yaw, 0.0
    if p.focus == players.FACE_ANGLES:
        yaw, pitch = p.focus_yaw, p.focus_pitch
    elif p.focus != players.FACE_THE_WAY:
        point = (p.aim_x, p.aim_y, p.aim_z) if p.focus == players.FACE_AIM else (p.focus_x, p.focus_y, p.focus_z)
        way = between(eye(p), point)
        if flat_length(way[0], way[1]) > physics.RADIUS or p.focus == players.FACE_AIM:
            yaw, pitch = angles(way)
    elif p.route in (players.LAST_LEG, players.TWO_LEGS) and flat_length(p.goal_x - p.x, p.goal_y - p.y) > ARRIVED:
        yaw = math.atan2(p.goal_y - p.y, p.goal_x - p.x) / RADIANS
    most = p.turn_rate * TICK
    p.yaw = shorter_turn(p.yaw + clamp(shorter_turn(yaw - p.yaw), -most, most))
    p.pitch = clamp(p.pitch + clamp(pitch - p.pitch, -most, most), _LOWEST_PITCH, _HIGHEST_PITCH)
