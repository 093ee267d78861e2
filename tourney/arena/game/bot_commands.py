"""Carries out a living bot's commands to move, turn and fight, by setting fields of its row in the engine."""

import math
from collections.abc import Callable
from typing import Any

from tourney.arena.engine import players
from tourney.arena.engine.jit.compiling import direct
from tourney.arena.engine.jit.records import by_attribute
from tourney.arena.engine.physics import movement
from tourney.arena.engine.senses import can_target
from tourney.arena.game.batches import COMBOS
from tourney.arena.game.events import ammo_of, in_hand_message
from tourney.arena.game.spatial_queries import SpatialQueries, usable
from tourney.arena.game.state import Game, Participant, position_in
from tourney.gamebots import commands as c
from tourney.gamebots import messages as m
from tourney.gamebots.values import Vec
from tourney.gamedata import physics
from tourney.gamedata.geometry import UNITS_PER_RADIAN, turn_between
from tourney.gamedata.weapons import Weapon, rate

_DEFAULT_FORCE, _DEFAULT_DELAY, _DODGE_JUMP_DELAY = 755.0, 0.5, 0.2
_COMBO_NUMBERS = {name.lower(): number for number, name in enumerate(COMBOS) if name}


class BotCommands:
    """One bot's handlers for those commands, in `handlers` by the command's class."""

    def __init__(self, game: Game, queries: SpatialQueries, player: Participant) -> None:
        self._game, self._queries, self._player, self._state = game, queries, player, player.row
        self._dodge_tick, self._can_target = 0, direct(can_target, game.world, 0, 0)
        self.handlers: dict[type, Callable[[Any], None]] = {
            c.Move: self._move,
            c.MoveOn: self._move_on,
            c.Stop: self._stop,
            c.TurnTo: self._turn_to,
            c.Rotate: self._rotate,
            c.Jump: self._jump,
            c.Dodge: self._dodge,
            c.SetWalk: self._set_walk,
            c.SetCrouch: self._set_crouch,
            c.Shoot: self._shoot,
            c.StopShooting: self._stop_shooting,
            c.ChangeWeapon: self._change_weapon,
            c.Pick: self._pick,
            c.Combo: self._combo,
        }

    def _move(self, command: c.Move) -> None:
        first, second, state = usable(command.first_location), usable(command.second_location), self._state
        if first is None:
            return
        if missed := self._game.early_turns.missed(first, state):
            first, second = missed, first
        state.goal_x, state.goal_y, state.route = first[0], first[1], players.LAST_LEG
        if second:
            state.next_x, state.next_y, state.route = second[0], second[1], players.TWO_LEGS
        if command.focus_target:
            self._face_target(command.focus_target)
        elif not (command.focus_location and self._face_point(command.focus_location)):
            state.focus = players.FACE_THE_WAY

    def _move_on(self, _: c.MoveOn) -> None:
        self._face_angles(self._state.yaw, 0.0)
        self._state.route = players.STRAIGHT_ON

    def _stop(self, _: c.Stop) -> None:
        self._state.route = players.HALT

    def _turn_to(self, command: c.TurnTo) -> None:
        if command.target:
            self._face_target(command.target)
        elif rotation := usable(command.rotation):
            self._face_angles(rotation[1], turn_between(0, rotation[0]))
        else:
            self._face_point(command.location)

    def _rotate(self, command: c.Rotate) -> None:
        vertical = (command.axis or "").lower() == "vertical"
        if turn := usable((command.amount, 0, 0) if vertical else (0, command.amount, 0)):
            self._face_angles(self._state.yaw + turn[1], self._state.pitch + turn[0])

    def _face_angles(self, yaw: float, pitch: float) -> None:
        self._state.focus, self._state.focus_yaw, self._state.focus_pitch = players.FACE_ANGLES, yaw, pitch

    def _face_point(self, point: Vec | None) -> bool:
        if point := usable(point):
            state = self._state
            state.focus, (state.focus_x, state.focus_y, state.focus_z) = players.FACE_POINT, point
        return point is not None

    def _face_target(self, target_id: str) -> None:
        state = self._state
        judged = (state.aim, state.target) if self._game.is_judging(self._player) and state.trigger else None
        if not self._aim_at(target_id):
            self._face_point(self._queries.fixed(target_id))
        elif judged and judged != (state.aim, state.target):
            self._stop_shooting(c.StopShooting())  # looking at another player must not tag them

    def _aim_at(self, target_id: str) -> bool:
        """Starts to track a player or projectile, if it is in sight."""
        game, state = self._game, self._state
        if other := game.by_id.get(target_id):
            thing, aim, index, life = other.row, players.AIM_PLAYER, other.slot, other.row.life
            if not self._can_target(game.world, self._player.slot, other.slot):
                return False
        elif (found := self._queries.projectile(target_id, self._player)) is not None:
            thing = by_attribute(game.world.projectiles)[found]
            aim, index, life = players.AIM_PROJECTILE, found, thing.serial
        else:
            return False
        if state.target != index or state.target_life != life:
            state.target, state.target_life, state.target_tick = index, life, game.tick
        state.aim_x, state.aim_y, state.aim_z = thing.x, thing.y, thing.z
        state.aim, state.focus, state.target_in_sight = aim, players.FACE_AIM, True
        return True

    def _jump(self, command: c.Jump) -> None:
        force = command.force if command.force and command.force > 0 else _DEFAULT_FORCE
        if movement.jump(self._player.state, float(min(force, physics.JUMP_SPEED))):
            self._player.send_to_observers(m.Jumped(False))
            if command.double_jump and force > physics.JUMP_SPEED:
                self._jump_again(command.delay or _DEFAULT_DELAY, force - physics.JUMP_SPEED)

    def _jump_again(self, delay: float, speed: float) -> None:
        # The second jump is possible only near the top of the first, and no stronger than a person's.
        ticks = round(min(0.45, max(players.TICK, delay)) * players.TICKS_PER_SECOND)
        self._state.second_jump_ticks, self._state.second_jump_speed = (
            ticks,
            min(speed, physics.DOUBLE_JUMP_SPEED),
        )

    def _dodge(self, command: c.Dodge) -> None:
        direction, state = usable(command.direction), self._state
        if direction is None or not any(direction[:2]) or self._game.tick < self._dodge_tick:
            return
        self._dodge_tick = self._game.tick + players.TICKS_PER_SECOND
        angle = state.yaw / UNITS_PER_RADIAN + math.atan2(direction[1], direction[0])
        allowed = command.wall or not state.airborne
        if allowed and movement.dodge(self._game.world.terrain, self._player.state, math.cos(angle), math.sin(angle)):
            self._face_point(command.focus_point)
            if command.double:
                self._jump_again(_DODGE_JUMP_DELAY, physics.DOUBLE_JUMP_SPEED)

    def _set_walk(self, command: c.SetWalk) -> None:
        self._state.walking = command.walk

    def _set_crouch(self, command: c.SetCrouch) -> None:
        self._state.wants_crouch = command.crouch

    def _shoot(self, command: c.Shoot) -> None:
        state = self._state
        if command.target and self._aim_at(command.target):
            pass
        elif command.target and self._game.is_judging(self._player):
            self._stop_shooting(c.StopShooting())  # the verdict would land on somebody else
            return
        elif location := usable(command.location):
            state.aim_x, state.aim_y, state.aim_z = location
            state.aim, state.focus = players.AIM_POINT, players.FACE_AIM
        elif state.focus != players.FACE_AIM:
            state.aim = players.AIM_AHEAD
        trigger = players.ALTERNATE if command.alt else players.PRIMARY
        if self._player.observers and state.trigger != trigger:
            self._player.send_to_observers(m.StartedShooting(command.alt))
        state.trigger = trigger

    def _stop_shooting(self, _: c.StopShooting) -> None:
        if self._player.observers and self._state.trigger:
            self._player.send_to_observers(m.StoppedShooting())
        self._state.trigger = players.RELEASED

    def _change_weapon(self, command: c.ChangeWeapon) -> None:
        state, best = self._state, command.id.lower() == "best"
        weapon = self._best_weapon() if best else Weapon.named(command.id)
        if weapon is None or not state.owned >> weapon & 1 or not (best or command.id == self._game.weapon_id(weapon)):
            return
        self._stop_shooting(c.StopShooting())
        in_hand = state.weapon
        if weapon == in_hand:
            if state.next_weapon not in (0, in_hand):  # called off: whoever got WUP is still waiting for CWP
                state.next_weapon, state.switched_at = 0, 0.0
                self._player.send(in_hand_message(self._game, self._player, in_hand))
            return
        state.next_weapon = weapon
        if not best and self._player.outbox is not None:
            ammo, grenades = ammo_of(self._player, in_hand)
            facts = Weapon(in_hand).facts
            self._player.outbox.append(m.WeaponPutAway(self._game.weapon_id(in_hand), ammo, facts.class_name, grenades))

    def _best_weapon(self) -> Weapon:
        state, distance, above = self._state, None, 0.0
        if state.aim == players.AIM_PLAYER:
            distance = math.dist(position_in(state), (state.aim_x, state.aim_y, state.aim_z))
            above = state.z - state.aim_z
        loaded = [
            weapon
            for weapon in Weapon
            if state.owned >> weapon & 1
            and state.ammo[weapon] >= weapon.facts.modes[0].ammo_per_shot
            and not (weapon is Weapon.LINK_GUN and self._game.judging)
        ]
        standing = state.vx == state.vy == 0
        return max(loaded, key=lambda weapon: rate(weapon, distance, above, standing))

    def _pick(self, command: c.Pick) -> None:
        self._state.wanted_item = self._queries.item_row(command.id)

    def _combo(self, command: c.Combo) -> None:
        if self._state.adrenaline >= physics.MAX_ADRENALINE and not self._state.combo:
            self._state.combo = _COMBO_NUMBERS.get(command.type.lower(), players.NO_COMBO)
