"""Simulates a run with the game's own movement, to learn whether a link can be taken."""

from tourney.arena.engine import players
from tourney.arena.engine.jit.compiling import entry
from tourney.arena.engine.jit.records import Record
from tourney.arena.engine.physics import movement
from tourney.arena.engine.physics.lifts import lift_at
from tourney.arena.engine.physics.steering import steer
from tourney.arena.engine.physics.terrain import Terrain
from tourney.arena.engine.players import TICK, TICKS_PER_SECOND
from tourney.arena.engine.vectors import Vec, flat_length
from tourney.gamedata import physics

FAILED = -1.0


@entry
def walk(
    terrain: Terrain, body: Record, start: Vec, end: Vec, speed: float, jumps: int, run_up: float
) -> tuple[float, int, float]:
    """Runs `body`, a spare player record, between two places on the floor, setting off at `speed`.

    With one or two `jumps` it leaves the ground after `run_up`. Gives the seconds taken or FAILED, the bits of
    all that the movement met, and the speed of the hardest landing.
    """
    distance = max(flat_length(end[0] - start[0], end[1] - start[1]), 1e-9)
    body.half_height, body.speed_factor, body.second_jump_ticks = physics.HALF_HEIGHT, 1.0, 0
    body.x, body.y, body.z = start[0], start[1], start[2] + physics.HALF_HEIGHT
    body.vx, body.vy, body.vz = (end[0] - start[0]) / distance * speed, (end[1] - start[1]) / distance * speed, 0.0
    body.airborne = body.launched = False
    body.route, body.goal_x, body.goal_y = players.LAST_LEG, end[0], end[1]
    met, hardest = 0, 0.0
    for tick in range(int((distance / physics.RUN_SPEED + 3.0) * TICKS_PER_SECOND)):
        if jumps > 0 and flat_length(body.x - start[0], body.y - start[1]) >= run_up:
            if not movement.jump(body, physics.JUMP_SPEED):
                break
            if jumps == 2:
                body.second_jump_ticks = round(physics.DOUBLE_JUMP_DELAY * TICKS_PER_SECOND)
                body.second_jump_speed = physics.DOUBLE_JUMP_SPEED
            jumps = 0
        steer(body)
        if body.route == players.HALT:
            level = abs(body.z - physics.HALF_HEIGHT - end[2]) <= physics.STEP_HEIGHT + physics.RADIUS
            return (tick * TICK if level else FAILED), met, hardest
        now = movement.move(terrain, body)
        met |= now
        if not body.airborne and lift_at(terrain, body.x, body.y, body.z - body.half_height, physics.RADIUS) >= 0:
            met |= movement.ON_LIFT
        if now & movement.LANDED:
            hardest = max(hardest, body.landing_speed)
    return FAILED, met, hardest
