"""What a hit does: shield, armour, health, knock-back, death and the score."""

from tourney.arena.engine import players, weapon_table
from tourney.arena.engine.combat.hits import shields_against
from tourney.arena.engine.jit.compiling import inner
from tourney.arena.engine.jit.records import Record
from tourney.arena.engine.pickups import can_drop, drop_weapon
from tourney.arena.engine.players import NOBODY, TICKS_PER_SECOND, centre
from tourney.arena.engine.senses import in_cone, sees
from tourney.arena.engine.vectors import Vec, heading, length, scaled
from tourney.arena.engine.world import DAMAGED, DIED, EngineWorld, emit
from tourney.gamedata.physics import MAX_ADRENALINE

_MASS = 100.0
_SPREE = 5


@inner
def apply_hits(world: EngineWorld) -> None:
    game = world.game[0]
    for index in range(game.hit_count):
        hit = world.hits[index]
        if world.players[hit.victim].alive:
            _apply(world, hit)
    game.hit_count = 0


@inner
def _apply(world: EngineWorld, hit: Record) -> None:
    tick, p, damage = world.game[0].tick, world.players[hit.victim], hit.damage
    by_other = hit.attacker != NOBODY and hit.attacker != hit.victim
    killer = p.attacker if hit.attacker == NOBODY else hit.attacker
    if hit.cause == weapon_table.FELL:
        p.attacker = NOBODY  # the credit for a fall ends with the landing
    if by_other and p.protected_tick > tick:
        return
    if by_other and shields_against(p, (hit.from_x, hit.from_y, hit.from_z)):
        stopped = min(damage, 100, 2 * p.ammo[weapon_table.SHIELD])
        p.ammo[weapon_table.SHIELD] -= (stopped + 1) // 2
        damage -= stopped
    if damage <= 0:
        return
    _knock_back(p, scaled((hit.push_x, hit.push_y, hit.push_z), (1.0 if by_other else 0.6) / _MASS))
    if p.invulnerable:
        return
    if hit.attacker != NOBODY and world.players[hit.attacker].double_damage_tick > tick:
        damage *= 2
    damage = _absorb(p, int(damage * world.game[0].damage_scale + 1e-9))
    p.health, p.hurt_tick = p.health - damage, tick
    event = emit(world, DAMAGED, hit.victim, hit.attacker)
    event.detail, event.amount = hit.cause, damage
    if hit.attacker != NOBODY:
        event.flag = in_cone(p, heading(p.yaw, p.pitch), centre(world.players[hit.attacker]))
    if by_other:
        p.attacker = hit.attacker
    if p.health <= 0:
        score_kill(world, hit.victim, killer)
        die(world, hit.victim, killer, hit.cause)


@inner
def _absorb(p: Record, damage: int) -> int:
    """Spends armour from the top layer down, and returns what is left for health."""
    left, lost = float(damage), 0.0
    for above, share in ((100, 1.0), (p.small_armour, 0.75), (0, 0.5)):
        covered = min(left, max(0, p.armour - above) / share)
        p.armour -= int(covered * share + 0.5)
        left, lost = left - covered, lost + covered * (1 - share)
    p.small_armour = min(p.small_armour, p.armour)
    return int(left + lost + 1e-9)


@inner
def _knock_back(p: Record, push: Vec) -> None:
    if length(push) < 1:
        return
    lift = push[2] if p.airborne else max(push[2], 0.4 * length(push))
    p.vx, p.vy, p.vz = p.vx + push[0], p.vy + push[1], p.vz + (lift / 2 if p.vz > 380 and lift > 0 else lift)
    p.airborne = True


@inner
def score_kill(world: EngineWorld, victim: int, killer: int) -> None:
    if killer in (NOBODY, victim):
        world.players[victim].score -= 1
        return
    game, winner = world.game[0], world.players[killer]
    notable = not game.blood_drawn or world.players[victim].spree >= _SPREE
    winner.score, winner.spree, game.blood_drawn = winner.score + 1, winner.spree + 1, True
    winner.adrenaline = min(MAX_ADRENALINE, winner.adrenaline + (10 if notable else 5))


@inner
def die(world: EngineWorld, victim: int, killer: int, cause: int) -> None:
    game, p = world.game[0], world.players[victim]
    event = emit(world, DIED, victim, killer)
    event.detail = cause
    for index in range(game.player_count):
        viewer = world.players[index]
        if viewer.alive and sees(world, index, heading(viewer.yaw, viewer.pitch), victim):
            event.extra |= 1 << index
    if can_drop(p.weapon, game.judging) and p.ammo[p.weapon] > 0:
        drop_weapon(world, p, 0.0)
    p.alive, p.deaths, p.spree, p.combo = False, p.deaths + 1, 0, players.NO_COMBO
    p.respawn_tick, game.urgent = game.tick + TICKS_PER_SECOND, True
