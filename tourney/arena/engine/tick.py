"""The fixed tick, and the order in which things happen within it."""

from tourney.arena.engine import players, weapon_table
from tourney.arena.engine import world as events
from tourney.arena.engine.combat.aim import track
from tourney.arena.engine.combat.damage import apply_hits, die, score_kill
from tourney.arena.engine.combat.hits import queue_hit
from tourney.arena.engine.combat.lag_compensation import record_positions
from tourney.arena.engine.combat.projectiles import fly_all
from tourney.arena.engine.combat.weapon_state import handle_weapon, switch_if_empty
from tourney.arena.engine.jit.compiling import entry, inner
from tourney.arena.engine.jit.records import Record
from tourney.arena.engine.physics import lifts, movement
from tourney.arena.engine.physics.steering import leave_pad, steer, turn
from tourney.arena.engine.pickups import drop_weapon, take_touched
from tourney.arena.engine.players import NOBODY, TICKS_PER_SECOND, centre
from tourney.arena.engine.spawning import spawn
from tourney.arena.engine.vectors import flat_length
from tourney.arena.engine.world import EngineWorld, emit, now
from tourney.gamedata import physics

POSE_TICKS = 2
_REPORT_TICKS = TICKS_PER_SECOND // 2  # between two reports of a wall or a bump
_THROW_DISTANCE = 200.0
_OUT_OF_THE_WORLD = 500.0


@entry
def advance(world: EngineWorld, until_tick: int) -> int:
    """Steps to `until_tick`, or less far after a spawn, death or tag, or when a buffer needs reading.

    Throws, deaths and spawns that Python has asked for happen first, and take no time.
    """
    game = world.game[0]
    game.urgent = False
    for slot in range(game.player_count):
        if world.players[slot].throws:
            _throw(world, world.players[slot])
    _apply_deaths_and_spawns(world)
    while game.tick < until_tick and not game.urgent:
        if max(game.event_count, game.pose_count, game.shot_count) > len(world.events) // 2:
            break
        game.tick += 1
        for lift in world.terrain.lifts:
            _move_lift(world, lift)
        for slot in range(game.player_count):
            if world.players[slot].alive and not world.players[slot].frozen:
                _move(world, slot)
        record_positions(world)
        for slot in range(game.player_count):
            if world.players[slot].alive and not world.players[slot].frozen:
                _act(world, slot)
        fly_all(world)
        apply_hits(world)
        _apply_deaths_and_spawns(world)
        if game.tick % POSE_TICKS == 0:
            _call_lifts(world)
            if game.recording:
                _record_poses(world)
    return game.tick


@inner
def _move_lift(world: EngineWorld, lift: Record) -> None:
    game, before = world.game[0], lift.top
    lifts.move_lift(world.terrain, lift, game.tick)
    if lift.rise == 0:
        return
    for slot in range(game.player_count):
        if world.players[slot].alive:
            lifts.carry(world.terrain, lift, world.players[slot])
    for index in range(game.projectile_count):
        shot = world.projectiles[index]
        on_top = before <= shot.z < max(lift.top + 1, before + 2 * shot.resting)
        if shot.live and on_top and lifts.beyond_edge(world.terrain, lift, shot.x, shot.y) < 0:
            shot.z = lift.top + 1


@inner
def _call_lifts(world: EngineWorld) -> None:
    """Only at the ticks that have poses, so that a replay needs no record of the lifts."""
    game = world.game[0]
    for lift in world.terrain.lifts:
        for slot in range(game.player_count):
            p = world.players[slot]
            if lifts.is_ready(lift, game.tick) and p.alive and lifts.calls(world.terrain, lift, p):
                lift.called_tick = game.tick


@inner
def _throw(world: EngineWorld, p: Record) -> None:
    drop_weapon(world, p, _THROW_DISTANCE)
    p.owned, p.ammo[p.weapon] = p.owned & ~(1 << p.weapon), 0
    if p.weapon == weapon_table.ASSAULT:
        p.ammo[players.GRENADES], p.two_rifles = 0, False
    p.throws, p.trigger, p.charging = False, players.RELEASED, players.RELEASED
    switch_if_empty(world, p)
    p.weapon = p.next_weapon  # still to be raised, but no report may name a weapon that the player has not got


@inner
def _apply_deaths_and_spawns(world: EngineWorld) -> None:
    game = world.game[0]
    for slot in range(game.player_count):
        p = world.players[slot]
        if p.alive and p.pending_death:
            killer = p.attacker if p.pending_death == players.OUT_OF_WORLD else NOBODY
            if p.pending_death != players.BY_REFEREE:
                score_kill(world, slot, killer)
            die(
                world,
                slot,
                killer,
                weapon_table.FELL if p.pending_death == players.OUT_OF_WORLD else weapon_table.GENERIC_DAMAGE,
            )
        p.pending_death = players.NO_DEATH
    for slot in range(game.player_count):
        p = world.players[slot]
        due = game.tick >= p.respawn_tick and (p.wants_respawn or not p.manual_spawn)
        if p.present and not p.alive and (due or p.respawn_now):
            p.wants_respawn = p.respawn_now = False
            spawn(world, slot)


@inner
def _move(world: EngineWorld, slot: int) -> None:
    tick, p = world.game[0].tick, world.players[slot]
    if steer(p):
        emit(world, events.DOUBLE_JUMPED, slot, NOBODY)
    met = movement.move(world.terrain, p)
    _push_apart(world, slot)
    if met & movement.HIT_WALL and tick >= p.wall_tick:
        p.wall_tick = tick + _REPORT_TICKS
        emit(world, events.HIT_A_WALL, slot, NOBODY)
    if met & movement.LAUNCHED:
        leave_pad(p)
    if met & movement.STOPPED_AT_LEDGE:
        p.route = players.HALT
    if met & (movement.LEFT_LEDGE | movement.STOPPED_AT_LEDGE):
        emit(world, events.AT_LEDGE, slot, NOBODY).flag = met & movement.LEFT_LEDGE != 0
    if met & movement.LANDED:
        emit(world, events.CAME_DOWN, slot, NOBODY)
        excess = p.landing_speed / physics.SAFE_LANDING_SPEED - 1
        if excess > 0:
            queue_hit(world, slot, NOBODY, 100 * excess, weapon_table.FELL, centre(p), (0.0, 0.0, 0.0))
        else:
            p.attacker = NOBODY
    if met & movement.LANDED or (not p.airborne and flat_length(p.vx, p.vy) > physics.RUN_SPEED / 2):
        p.noise_tick[players.FOOTSTEP] = tick
    if p.z < world.terrain.grid[0].lowest - _OUT_OF_THE_WORLD:
        p.pending_death = players.OUT_OF_WORLD


@inner
def _push_apart(world: EngineWorld, slot: int) -> None:
    """Pushes a player out of any other, a little to one side so that two who meet head-on get past."""
    tick, p = world.game[0].tick, world.players[slot]
    for index in range(world.game[0].player_count):
        other = world.players[index]
        x, y = p.x - other.x, p.y - other.y
        depth = 2 * physics.RADIUS - flat_length(x, y)
        if depth > 0 and index != slot and other.alive and abs(p.z - other.z) < p.half_height + other.half_height:
            x, y = x - 0.1 * y + 1e-6, y + 0.1 * x
            push = min(depth, 15.0) / flat_length(x, y)
            movement.stride(world.terrain, p, x * push, y * push, 0.0)
            if tick >= p.bump_tick:
                p.bump_tick = tick + _REPORT_TICKS
                emit(world, events.BUMPED, slot, index)


@inner
def _act(world: EngineWorld, slot: int) -> None:
    p = world.players[slot]
    track(world, slot)
    turn(p)
    handle_weapon(world, slot)
    take_touched(world, slot)
    if p.combo:
        _spend_adrenaline(p, world.game[0].tick)


@inner
def _spend_adrenaline(p: Record, tick: int) -> None:
    if tick % (6 if p.combo == players.SPEED else 12) == 0:
        p.adrenaline = max(0, p.adrenaline - 1)
    if p.combo == players.DEFENSIVE and tick % TICKS_PER_SECOND == 0:
        p.health = min(physics.MAX_HEALTH, p.health + 5)
    if p.adrenaline == 0:
        p.combo = players.NO_COMBO


@inner
def _record_poses(world: EngineWorld) -> None:
    game = world.game[0]
    for slot in range(game.player_count):
        if world.players[slot].alive:
            write_pose(world, slot, world.poses[game.pose_count])
            game.pose_count += 1


@inner
def write_pose(world: EngineWorld, slot: int, row: Record) -> None:
    p = world.players[slot]
    row.t, row.player, row.x, row.y, row.z = now(world), slot, p.x, p.y, p.z
    row.yaw, row.pitch, row.vx, row.vy, row.vz = int(p.yaw) & 0xFFFF, p.pitch, p.vx, p.vy, p.vz
    row.crouched, row.airborne, row.weapon = p.crouched, p.airborne, p.weapon
    row.firing, row.health, row.armour = 0 if p.next_weapon else p.trigger, p.health, p.armour
