"""What a person's screen could show, whichever way they turn and whatever they do in the next few ticks."""

from tourney.arena.engine.jit.compiling import entry, inner
from tourney.arena.engine.jit.records import Array, Record
from tourney.arena.engine.physics.rays import is_clear, trace
from tourney.arena.engine.physics.terrain import Terrain
from tourney.arena.engine.players import INVISIBLE, centre, eye, velocity
from tourney.arena.engine.vectors import Vec, along, between, length, scaled, unit
from tourney.arena.engine.world import EngineWorld
from tourney.gamedata.physics import RADIUS

# A browser is ahead of the server with its own movement, so it may already look from a little way off.
_LEAN, _SECONDS_AHEAD = 40.0, 0.2
_BREADTH = RADIUS + 10.0  # with arms and gun
_INVISIBLE_BEYOND = 300.0
_STEP, _MOST_STEPS = 96.0, 64


@entry
def look_around(world: EngineWorld, slot: int, players: Array, items: Array, projectiles: Array, lines: Array) -> None:
    """Flags the players, items and projectiles in sight.

    Each row of `lines` is a start, an end, and two places for how far along it sight begins and ends, or -1.
    """
    game, terrain, viewer = world.game[0], world.terrain, world.players[slot]
    here = eye(viewer)
    soon = _as_far_as_free(terrain, here, scaled(velocity(viewer), _SECONDS_AHEAD))
    for index in range(game.player_count):
        other = world.players[index]
        cloaked = other.combo == INVISIBLE and length(between(centre(viewer), centre(other))) > _INVISIBLE_BEYOND
        players[index] = other.present and index != slot and not cloaked and _shows_body(terrain, here, soon, other)
    for index in range(len(world.items)):
        item = world.items[index]
        top = item.x, item.y, item.z + item.half_height
        items[index] = (item.gone_tick > game.tick or not item.dropped) and _shows(terrain, here, soon, top)
    for index in range(game.projectile_count):
        shot = world.projectiles[index]
        projectiles[index] = shot.live and _shows(terrain, here, soon, centre(shot))
    for index in range(len(lines)):
        start = lines[index, 0], lines[index, 1], lines[index, 2]
        way = between(start, (lines[index, 3], lines[index, 4], lines[index, 5]))
        first = last = -1.0
        steps = min(_MOST_STEPS, int(length(way) / _STEP) + 1)
        for step in range(steps + 1):
            distance = step * _STEP if step < steps else max(0.0, length(way) - 2.0)
            if _shows(terrain, here, soon, along(start, unit(way), distance)):
                first, last = distance if first < 0 else first, distance
        lines[index, 6], lines[index, 7] = first, last


@inner
def _shows(terrain: Terrain, here: Vec, soon: Vec, point: Vec) -> bool:
    return is_clear(terrain, here, point) or (soon != here and is_clear(terrain, soon, point))


@inner
def _shows_body(terrain: Terrain, here: Vec, soon: Vec, other: Record) -> bool:
    head = other.x, other.y, other.z + other.half_height - 1
    feet = other.x, other.y, other.z - other.half_height + 4
    for point in (head, centre(other), feet):
        if _shows(terrain, here, soon, point):
            return True
    across = unit((here[1] - other.y, other.x - here[0], 0.0))
    for side in (-1.0, 1.0):
        shoulder = _as_far_as_free(terrain, eye(other), scaled(across, side * _BREADTH))
        leaning = _as_far_as_free(terrain, here, scaled(across, side * _LEAN))
        if _shows(terrain, here, soon, shoulder) or is_clear(terrain, leaning, shoulder):
            return True
    return is_clear(terrain, _as_far_as_free(terrain, here, (0.0, 0.0, _LEAN)), head)


@inner
def _as_far_as_free(terrain: Terrain, start: Vec, way: Vec) -> Vec:
    return along(start, way, 0.98 * trace(terrain, start, along(start, way, 1.0))[0])
