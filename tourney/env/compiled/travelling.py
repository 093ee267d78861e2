"""Takes a sparring opponent along the graph to its goal. `s` is its row of `SPARRING`."""

import math

from tourney.agent.policy import ways
from tourney.agent.policy.ways import NOWHERE, SAME_FLOOR, along_link, first_node, flat_gap, nearest_segment
from tourney.arena.engine import players
from tourney.arena.engine.jit.compiling import inner
from tourney.arena.engine.jit.records import Record
from tourney.arena.engine.players import TICKS_PER_SECOND
from tourney.arena.engine.rng import uniform
from tourney.env.compiled.acting import jump
from tourney.env.compiled.state import EnvGame
from tourney.gamedata import physics

_REACHED, _REACHED_EXACTLY, _ABOARD, _THROWN_WITHIN, _OFF_COURSE = 45.0, 25.0, 60.0, 120.0, 200.0
_JUMPS = (ways.JUMPED, ways.DOUBLE_JUMPED)
_HOPS_OFF, _BESIDE_LIFT = 150.0, 450.0
_SAFE_DROP = physics.SAFE_LANDING_SPEED**2 / (2 * physics.GRAVITY)
_STALLED_WITHIN, _STALLED_TICKS, _SIDESTEP, _SIDESTEP_TICKS = 35.0, 24, 150.0, 16
_LONGEST_WAIT, _MOST_SETBACKS = 8 * TICKS_PER_SECOND, 3


@inner
def go_to(s: Record, goal: int) -> None:
    """The present link is finished first, so a change of mind never ends in a gap."""
    if goal != s.goal:
        s.goal, s.setbacks = goal, 0


@inner
def travel(game: EnvGame, s: Record, p: Record, tick: int) -> None:
    """`s.goal` becomes NOWHERE when it is reached or given up."""
    routes = game.routes
    if p.launched and p.vz > 0 and _gait(game, s.before, s.node) != ways.BY_PAD:
        _follow_pad(game, s, p, tick)
    if s.goal == NOWHERE or tick < s.free_tick:
        _mark(s, p, tick)
        return
    if s.node == NOWHERE:
        if p.airborne:
            return
        node = first_node(routes, nearest_segment(routes, p.x, p.y, p.z), p, s.goal)[0]
        _begin_link(s, p, NOWHERE, node, tick)
    if _has_reached(game, s, p):
        following = routes.next_nodes[s.node, s.goal]
        if following == NOWHERE:
            s.goal = s.node = NOWHERE
            return
        _begin_link(s, p, s.node, following, tick)
    node, gait = routes.nodes[s.node], _gait(game, s.before, s.node)
    p.route, p.goal_x, p.goal_y = players.LAST_LEG, node.x, node.y
    if gait == ways.BY_LIFT and tick < s.link_tick + _LONGEST_WAIT and _must_wait(game, s, p):
        p.goal_x, p.goal_y = routes.nodes[s.before].x, routes.nodes[s.before].y
        _mark(s, p, tick)
    elif p.airborne:
        return
    elif _is_lost(game, s, p, gait):
        _set_back(s)
    elif gait in _JUMPS and not s.jumped and along_link(routes.nodes[s.before], node, p)[0] >= physics.RUN_UP:
        s.jumped = True
        jump(p, gait == ways.DOUBLE_JUMPED)
    if flat_gap(p, s.mark_x, s.mark_y) > _STALLED_WITHIN:
        _mark(s, p, tick)
    elif tick > s.mark_tick + _STALLED_TICKS:
        angle = math.atan2(node.y - p.y, node.x - p.x) + uniform(game.rng, 0.2, 0.8) * math.tau
        p.goal_x, p.goal_y = p.x + _SIDESTEP * math.cos(angle), p.y + _SIDESTEP * math.sin(angle)
        s.free_tick = tick + _SIDESTEP_TICKS
        jump(p, False)
        _set_back(s)


@inner
def _gait(game: EnvGame, start: int, end: int) -> int:
    return ways.WALKED if start == NOWHERE or end == NOWHERE else int(game.routes.gaits[start, end])


@inner
def _mark(s: Record, p: Record, tick: int) -> None:
    s.mark_x, s.mark_y, s.mark_tick = p.x, p.y, tick


@inner
def _begin_link(s: Record, p: Record, start: int, end: int, tick: int) -> None:
    s.before, s.node, s.jumped, s.link_tick = start, end, False, tick
    _mark(s, p, tick)


@inner
def _set_back(s: Record) -> None:
    s.node, s.setbacks = NOWHERE, s.setbacks + 1
    if s.setbacks > _MOST_SETBACKS:
        s.goal = NOWHERE


@inner
def _follow_pad(game: EnvGame, s: Record, p: Record, tick: int) -> None:
    """Heads for the landing of a pad that has just thrown it, meant or not, or it might fall back on the pad."""
    nodes = game.routes.nodes
    for pad in range(len(nodes)):
        if nodes[pad].pad and flat_gap(nodes[pad], p.x, p.y) < _THROWN_WITHIN and abs(p.z - nodes[pad].z) < _HOPS_OFF:
            for landing in range(len(nodes)):
                if _gait(game, pad, landing) == ways.BY_PAD:
                    _begin_link(s, p, pad, landing, tick)
                    s.goal, s.free_tick = landing if s.goal in (pad, NOWHERE) else s.goal, 0
                    if game.routes.next_nodes[pad, s.goal] == landing:
                        return


@inner
def _has_reached(game: EnvGame, s: Record, p: Record) -> bool:
    node = game.routes.nodes[s.node]
    gap = flat_gap(node, p.x, p.y)
    if node.pad or gap >= _ABOARD or p.airborne:
        return False
    if node.lift:
        return True
    following = game.routes.next_nodes[s.node, s.goal]
    runs_on = following != NOWHERE and _gait(game, s.node, following) == ways.WALKED
    return gap < (_REACHED if runs_on else _REACHED_EXACTLY) and abs(p.z - node.z) < SAME_FLOOR


@inner
def _is_lost(game: EnvGame, s: Record, p: Record, gait: int) -> bool:
    """Whether a player on the ground has fallen, or been thrown aside."""
    if s.before == NOWHERE:
        return False
    start, end = game.routes.nodes[s.before], game.routes.nodes[s.node]
    too_low = p.z < (end.z if s.jumped or gait == ways.BY_PAD else min(start.z, end.z)) - SAME_FLOOR
    return too_low or along_link(start, end, p)[1] > _OFF_COURSE


@inner
def _must_wait(game: EnvGame, s: Record, p: Record) -> bool:
    """On a lift until it is level with its exit, or beside one until it can be boarded."""
    node = game.routes.nodes[s.node]
    if not node.lift:
        return not -physics.STEP_HEIGHT < p.z - node.z < _HOPS_OFF
    if flat_gap(node, p.x, p.y) < _BESIDE_LIFT:
        for lift in game.world.terrain.lifts:
            if flat_gap(lift, node.x, node.y) < 1:
                return not -physics.STEP_HEIGHT < p.z - p.half_height - lift.top < _SAFE_DROP
    return False
