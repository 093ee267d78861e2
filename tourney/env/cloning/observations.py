"""Puts a round's tracks back into the engine, and observes there as the environments do.

A file has no ammo, adrenaline or items' timers. So the engine plays on between two poses, with the recorded weapons and
triggers, and works these out by its own rules. Nothing else of what it plays is kept.
"""

import math
from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from judging.votes import Kind
from tourney.agent.policy.actions import STEEPEST_LOOK
from tourney.agent.policy.layout import OBSERVATION_SIZE
from tourney.arena.engine import players
from tourney.arena.engine.jit.records import Array, by_attribute
from tourney.arena.engine.pickups import give
from tourney.arena.engine.players import NOBODY, TICK
from tourney.arena.engine.tick import POSE_TICKS
from tourney.arena.engine.world import DAMAGED, PICKED_UP
from tourney.arena.game.state import Game
from tourney.arena.maps.model import Map
from tourney.arena.options import GameOptions
from tourney.env.cloning.projectiles import Flights
from tourney.env.compiled.stepping import NOTE, OBSERVE
from tourney.env.game_setup import build_game, build_routes
from tourney.env.stepper import Stepper
from tourney.gamedata import physics
from tourney.gamedata.items import Category
from tourney.gamedata.weapons import Weapon
from tourney.web.replay.lift_trips import calls_during


def observations_of(
    level: Map, judging: bool, count: int, tracks: Mapping[str, Array], kills: Sequence[tuple[int, int, int]],
    seats: Sequence[int], step_ticks: int,
) -> Array:  # fmt: skip
    """By step from tick 0, and then for each of `seats` among `count`. A kill is a tick, a victim and a killer."""
    rows = {name: _by_pose_tick(tracks[name]) for name in ("poses", "hits", "pickups", "drops")}
    combos = _by_pose_tick(tracks["inputs"][tracks["inputs"]["combo"] > 0])
    killers = {(_pose_tick(tick), victim): killer for tick, victim, killer in kills}
    replay, last = _Replay(level, judging, count, seats, tracks), max(rows["poses"])
    seen = np.zeros((last // step_ticks + 1, len(seats), OBSERVATION_SIZE), np.float32)
    for tick in range(POSE_TICKS, last + 1, POSE_TICKS):
        poses = {pose.player: pose for pose in rows["poses"][tick]}
        replay.play_until(tick, poses, combos[tick])
        replay.spawn_and_place(poses)
        replay.lay_drops([drop for drop in rows["drops"][tick] if drop.duration])
        replay.note(rows["pickups"][tick], rows["hits"][tick])
        replay.kill({slot: killers.get((tick, slot), NOBODY) for slot in range(count) if slot not in poses})
        if tick % step_ticks == 0:
            seen[tick // step_ticks] = replay.observe()
    return seen


def _pose_tick(tick: float) -> int:
    """The first that is not earlier."""
    return math.ceil(tick / POSE_TICKS) * POSE_TICKS


def _by_pose_tick(rows: Array) -> dict[int, list[Any]]:
    found = defaultdict(list)
    for row in by_attribute(rows.astype(np.dtype(rows.dtype.descr, align=True))):
        found[_pose_tick(row.t)].append(row)
    return found


class _Replay:
    """A game in which each player's slot is their seat, and nobody spawns, dies or takes an item unless told to."""

    def __init__(
        self, level: Map, judging: bool, count: int, seats: Sequence[int], tracks: Mapping[str, Array]
    ) -> None:
        self._game = game = Game(level, GameOptions(judging=judging))
        self._world, self._players = game.world, [game.join("", Kind.BOT).row for _ in range(count)]
        for p in self._players:
            p.manual_spawn = p.manual_pickup = p.invulnerable = True
        self._env = build_game(game.world, build_routes(level), count, len(seats))
        self._env.seats["learner"] = [seats.index(slot) if slot in seats else NOBODY for slot in range(count)]
        self._flights, self._dropped = (
            Flights(tracks["shots"], game.world.modes),
            game.item_rows[game.row.first_dropped :],
        )
        self._stepper, poses = Stepper([self._env]), tracks["poses"].copy()
        poses["t"] *= TICK
        self._calls = [np.round(np.array(calls_during(lift, poses, 0, math.inf)) / TICK) for lift in level.lifts]
        self._never_called = game.world.terrain.lifts["called_tick"].copy()

    def play_until(self, tick: int, poses: Mapping[int, Any], combos: list[Any]) -> None:
        """`poses` are those of that tick, by slot."""
        game = self._game
        for slot, p in enumerate(self._players):
            pose = poses.get(slot)
            p.trigger = pose.firing if pose and pose.weapon == p.weapon else players.RELEASED
        for pressed in combos:
            p = self._players[pressed.player]
            p.combo = p.combo or (pressed.combo if p.adrenaline >= physics.MAX_ADRENALINE else players.NO_COMBO)
        for lift, calls, never in zip(self._world.terrain.lifts, self._calls, self._never_called, strict=True):
            lift["called_tick"] = calls[calls < tick].max(initial=never)
        self._clear_projectiles()
        while game.tick < tick:
            game.advance(tick)
        game.row.event_count = 0

    def spawn_and_place(self, poses: Mapping[int, Any]) -> None:
        for slot in poses:
            self._players[slot].respawn_now = not self._players[slot].alive
        self._game.advance(self._game.tick)
        for slot, pose in poses.items():
            p = self._players[slot]
            p.x, p.y, p.z, p.vx, p.vy, p.vz = pose.x, pose.y, pose.z, pose.vx, pose.vy, pose.vz
            p.yaw, p.pitch, p.health, p.armour = pose.yaw, pose.pitch, pose.health, pose.armour
            p.crouched, p.half_height = (
                pose.crouched,
                physics.CROUCHED_HALF_HEIGHT if pose.crouched else physics.HALF_HEIGHT,
            )
            if p.weapon != pose.weapon:
                p.weapon, p.charging = Weapon(pose.weapon), players.RELEASED
                p.ready_at = p.trigger_since = self._game.time
            p.trigger, p.next_weapon, p.switched_at = pose.firing, 0, 0.0

    def note(self, pickups: list[Any], hits: list[Any]) -> None:
        game = self._game
        for pickup in pickups:
            index = pickup.item if pickup.item >= 0 else self._nearest_drop(self._players[pickup.player], pickup.t)
            if index is not None:
                item = game.item_rows[index]
                give(self._world.players[pickup.player], self._world.items[index], int(pickup.t))
                if item.dropped or not item.respawn_ticks:
                    item.gone_tick = int(pickup.t)
                elif not (item.category == Category.WEAPON and game.row.weapon_stay):
                    item.back_tick = int(pickup.t) + item.respawn_ticks
                self._emit(PICKED_UP, pickup.player, item.weapon, index, item.amount)
        for hit in hits:
            self._emit(DAMAGED, hit.victim, hit.attacker, 0, hit.damage)
        if game.row.event_count:
            self._stepper.run(NOTE)

    def lay_drops(self, drops: list[Any]) -> None:
        """Each has the ammo of the nearest player who holds such a weapon."""
        for drop in drops:
            item, holders = (
                self._dropped[drop.number],
                [p for p in self._players if p.alive and p.weapon == drop.weapon],
            )
            item.x, item.y, item.z, item.weapon = drop.x, drop.y, drop.z, drop.weapon
            item.gone_tick, item.cap = int(drop.t) + round(drop.duration / TICK), Weapon(drop.weapon).facts.max_ammo
            if holders:
                ammo = min(holders, key=lambda p: _gap(p, item)).ammo
                item.amount, item.grenades = ammo[drop.weapon], ammo[players.GRENADES]

    def kill(self, killers: Mapping[int, int]) -> None:
        """By the victim's slot. The engine credits a fall out of the world to the last attacker, adrenaline and all."""
        for slot, killer in killers.items():
            if (p := self._players[slot]).alive:
                p.pending_death, p.attacker, p.ammo[p.weapon] = players.OUT_OF_WORLD, killer, 0  # so it drops nothing
                self._game.advance(self._game.tick)

    def observe(self) -> Array:
        self._clear_projectiles()
        self._game.row.projectile_count = self._flights.put(self._game.tick, self._world.projectiles)
        self._env.me["pitch"] = [max(-STEEPEST_LOOK, min(STEEPEST_LOOK, p.pitch)) for p in self._players]
        self._stepper.run(OBSERVE)
        return np.asarray(self._stepper.observations[0])

    def _nearest_drop(self, p: Any, tick: float) -> int | None:
        """None in an older file, which has no drops."""
        items = self._game.item_rows
        lying = (index for index in range(self._game.row.first_dropped, len(items)) if items[index].gone_tick > tick)
        return min(lying, key=lambda index: _gap(p, items[index]), default=None)

    def _clear_projectiles(self) -> None:
        self._world.projectiles["live"][: self._game.row.projectile_count] = False
        self._game.row.projectile_count = 0

    def _emit(self, kind: int, player: int, other: int, detail: int, amount: int) -> None:
        row = self._game.row
        self._world.events[row.event_count] = kind, self._game.tick, player, other, detail, amount, 0, False
        row.event_count += 1


def _gap(a: Any, b: Any) -> float:
    return math.dist((a.x, a.y, a.z), (b.x, b.y, b.z))
