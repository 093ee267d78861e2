"""Carries out a learner's action, as `BotCommands` does the commands that a `PolicyBot` sends for it."""

import math

from tourney.agent.policy import actions
from tourney.agent.policy.actions import keys_held, move_mouse, run_target
from tourney.arena.engine import players
from tourney.arena.engine.jit.compiling import inner
from tourney.arena.engine.jit.records import Array, Record
from tourney.arena.engine.physics import movement
from tourney.env.compiled.state import EnvGame
from tourney.gamedata import physics
from tourney.gamedata.geometry import UNITS_PER_RADIAN

_DOUBLE_JUMP_TICKS = round(physics.DOUBLE_JUMP_DELAY * players.TICKS_PER_SECOND)
_DODGE_JUMP_TICKS = 8


@inner
def act(game: EnvGame, slot: int, action: Array) -> None:
    p, me = game.world.players[slot], game.me[slot]
    if not p.alive:
        return
    (ahead, right), yaw, leap = keys_held(action), move_mouse(me, action), action[actions.LEAP]
    moves = ahead != 0 or right != 0
    p.route = players.LAST_LEG if moves else players.HALT
    if moves:
        p.goal_x, p.goal_y = run_target(me, action, yaw)
    p.focus, p.focus_yaw, p.focus_pitch = players.FACE_ANGLES, yaw, me.pitch
    p.walking, p.wants_crouch = action[actions.STANCE] == actions.WALK, action[actions.STANCE] == actions.CROUCH
    if leap in (actions.JUMP, actions.DOUBLE_JUMP):
        jump(p, leap == actions.DOUBLE_JUMP)
    elif leap and moves:
        _dodge(game, slot, p.yaw / UNITS_PER_RADIAN + math.atan2(right, ahead), leap == actions.DODGE_JUMP)
    if action[actions.WEAPON]:
        change_weapon(p, action[actions.WEAPON])
    if p.adrenaline >= physics.MAX_ADRENALINE and not p.combo:
        p.combo = action[actions.COMBO]
    p.trigger = action[actions.TRIGGER]


@inner
def jump(p: Record, double: bool) -> None:
    if movement.jump(p, physics.JUMP_SPEED) and double:
        p.second_jump_ticks, p.second_jump_speed = _DOUBLE_JUMP_TICKS, physics.DOUBLE_JUMP_SPEED


@inner
def _dodge(game: EnvGame, slot: int, angle: float, double: bool) -> None:
    """A seat may try one a second."""
    p, seat, tick = game.world.players[slot], game.seats[slot], game.world.game[0].tick
    if tick >= seat.dodge_tick:
        seat.dodge_tick = tick + players.TICKS_PER_SECOND
        if not p.airborne and movement.dodge(game.world.terrain, p, math.cos(angle), math.sin(angle)) and double:
            p.second_jump_ticks, p.second_jump_speed = _DODGE_JUMP_TICKS, physics.DOUBLE_JUMP_SPEED


@inner
def change_weapon(p: Record, weapon: int) -> None:
    if weapon != p.weapon and p.owned >> weapon & 1:
        p.next_weapon = weapon
    elif weapon == p.weapon and p.next_weapon != weapon:
        p.next_weapon, p.switched_at = 0, 0.0
