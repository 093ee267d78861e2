"""Answers questions about where things are: ids, traces, paths and reach."""

import math
from functools import cached_property

import numpy as np

from tourney.agent.navigation.graph import Graph
from tourney.arena.engine import players
from tourney.arena.engine.physics.collision import floor_and_ceiling
from tourney.arena.engine.physics.rays import CLEAR, enter_cylinder, trace
from tourney.arena.engine.physics.walk_test import FAILED, walk
from tourney.arena.engine.vectors import along, between, heading, unit
from tourney.arena.game.map_messages import describe_map
from tourney.arena.game.state import Game, Participant, position_of
from tourney.gamebots import commands as c
from tourney.gamebots import messages as m
from tourney.gamebots.values import ZERO, Vec
from tourney.gamebots.vocabulary import Message
from tourney.gamedata import physics

_MOST_PATH_NODES = 16
_FARTHEST_REACH = 5000.0


def usable(vector: Vec | None) -> Vec | None:
    """The vector, or None if it is huge or not finite. The codec lets no NaN through, but a bot in lockstep could."""
    return vector if vector and abs(vector[0]) + abs(vector[1]) + abs(vector[2]) < 1e10 else None


def _reals(vector: Vec) -> Vec:
    return float(vector[0]), float(vector[1]), float(vector[2])


class SpatialQueries:
    """Looks things up by id, and answers TRACE, FTRACE, GETPATH, CHECKREACH and a bot's rays."""

    def __init__(self, game: Game) -> None:
        self._game, self._terrain = game, game.world.terrain

    @cached_property
    def _graph(self) -> Graph:
        return Graph(describe_map(self._game))

    def item_row(self, item_id: str) -> int:
        """The item's row in the engine, or -1 for an unknown id."""
        rows = np.flatnonzero(self._game.world.items["gone_tick"] > self._game.tick).tolist()
        return next((row for row in rows if self._game.item_id(row) == item_id), -1)

    def fixed(self, thing_id: str) -> Vec | None:
        """Where a navigation point or an item is."""
        if thing_id in self._game.by_id:
            return None
        if node := self._graph.nodes.get(thing_id):
            return node.position
        row = self.item_row(thing_id)
        return position_of(self._game.world.items[row]) if row >= 0 else None

    def projectile(self, shot_id: str, viewer: Participant) -> int | None:
        """The row of a projectile that is in line of sight."""
        shots, serial = self._game.world.projectiles, shot_id.rpartition("ProID")[2]
        for row in np.flatnonzero(shots["live"]).tolist():
            if str(shots[row]["serial"]) == serial:
                return (
                    row
                    if trace(self._terrain, position_of(viewer.state), position_of(shots[row]))[0] == CLEAR
                    else None
                )
        return None

    def trace(self, command: c.Trace | c.FastTrace, asker: Participant | None) -> list[Message]:
        start, end = usable(command.start or (position_of(asker.state) if asker else None)), usable(command.to)
        if start is None or end is None:
            return []
        hit_id, where, normal = self._cast(start, end, isinstance(command, c.Trace) and command.trace_actors, asker)
        if isinstance(command, c.FastTrace):
            return [m.FastTraceResult(command.id, start, end, hit_id is not None)]
        return [m.TraceResult(command.id, start, end, hit_id is not None, hit_id, where, normal)]

    def ray(self, ray: c.AddRay, owner: Participant) -> m.RayResult:
        x, y, z = unit(_reals(usable(ray.direction) or (1.0, 0.0, 0.0)))
        start, (ahead_x, ahead_y, _) = position_of(owner.state), heading(float(owner.state["yaw"]), 0.0)
        direction = ahead_x * x - ahead_y * y, ahead_y * x + ahead_x * y, z
        if ray.floor_correction:
            below = trace(self._terrain, start, along(start, (0.0, 0.0, -1.0), 2 * physics.HALF_HEIGHT))[1]
            slope = -(below[0] * direction[0] + below[1] * direction[1]) / below[2] if below[2] > 0 else 0.0
            direction = unit((direction[0], direction[1], z + slope))
        end = usable(along(start, direction, ray.length)) or start
        hit_id, where, normal = self._cast(start, end, ray.trace_actors and not ray.fast_trace, owner)
        blocked = hit_id is not None
        return m.RayResult(
            ray.id, start, end, ray.fast_trace, ray.floor_correction, blocked, normal, where, ray.trace_actors, hit_id
        )

    def _cast(self, start: Vec, end: Vec, actors: bool, asker: Participant | None) -> tuple[str | None, Vec, Vec]:
        """What the line hits first, where, and the normal there."""
        start, way = _reals(start), between(start, end)
        share, normal = trace(self._terrain, start, _reals(end))
        hit_id = self._game.id_of("LevelInfo0") if share < CLEAR else None
        for player in self._game.participants.values() if actors else ():
            if player is not asker and player.state["alive"]:
                body = position_of(player.state)
                reached = enter_cylinder(start, way, body, physics.RADIUS, float(player.state["half_height"]))
                if reached < share:
                    share, hit_id, normal = reached, player.id, unit(between(body, along(start, way, reached)))
        return (hit_id, along(start, way, share), normal) if hit_id else (None, ZERO, ZERO)

    def path(self, command: c.GetPath, asker: Participant) -> list[Message]:
        goal = self.fixed(command.target) if command.target else usable(command.location)
        nodes = [link.end for link in (goal and self._graph.route(position_of(asker.state), goal)) or []]
        if goal and nodes:  # a route ends at either end of the goal's segment, and the goal may be the other one
            ends = self._graph.nodes_around(goal)
            nodes += [n for n in ends if n is not nodes[-1] and math.dist(n.position, goal) < physics.HALF_HEIGHT][:1]
        steps = [m.PathStep(node.id, node.position) for node in nodes[:_MOST_PATH_NODES]]
        return [m.PathStart(command.id), *steps, m.PathEnd()]

    def reach(self, command: c.CheckReach, asker: Participant) -> list[Message]:
        goal, here = usable(command.location), position_of(asker.state)
        if command.target:
            other = self._game.by_id.get(command.target)
            goal = position_of(other.state) if other else self.fixed(command.target)
        if goal is None:
            return []
        x, y, z = _reals(goal)
        floor = floor_and_ceiling(self._terrain, x, y, z)[0]
        reachable = math.dist(here, goal) < _FARTHEST_REACH and z - floor < 3 * physics.HALF_HEIGHT
        if reachable:
            feet = here[0], here[1], here[2] - float(asker.state["half_height"])
            reachable = (
                walk(self._terrain, np.zeros(1, players.PLAYER)[0], feet, (x, y, floor), 0.0, 0, 0.0)[0] != FAILED
            )
        return [m.ReachResult(command.id, reachable, here, goal)]
