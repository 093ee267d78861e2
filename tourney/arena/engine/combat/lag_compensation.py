"""Where everybody was a few ticks ago, since that is what a person's screen shows and what they aim at."""

import math

from tourney.arena.engine.jit.compiling import inner
from tourney.arena.engine.players import centre
from tourney.arena.engine.vectors import Vec, along, between
from tourney.arena.engine.world import HISTORY_TICKS, EngineWorld


@inner
def record_positions(world: EngineWorld) -> None:
    game = world.game[0]
    for slot in range(game.player_count):
        p, past = world.players[slot], world.past[game.tick % HISTORY_TICKS, slot]
        past.x, past.y, past.z, past.half_height, past.life = p.x, p.y, p.z, p.half_height, p.life if p.alive else -1


@inner
def body_as_seen(world: EngineWorld, slot: int, rewind: float) -> tuple[bool, Vec, float]:
    """Whether the player was there `rewind` ticks ago, its centre then, and its half height.

    Someone who has died since still stops a shot, which would otherwise tag whoever stood behind.
    """
    p = world.players[slot]
    if rewind == 0:
        return p.alive, centre(p), p.half_height
    when = world.game[0].tick - rewind
    tick = math.floor(when)
    before, after = world.past[tick % HISTORY_TICKS, slot], world.past[(tick + 1) % HISTORY_TICKS, slot]
    share = when - tick if after.life == before.life else 0.0
    place = along(centre(before), between(centre(before), centre(after)), share)
    half_height = before.half_height + (after.half_height - before.half_height) * share
    return p.present and p.life > 0 and before.life == p.life, place, half_height


@inner
def moved_since(world: EngineWorld, slot: int, rewind: float) -> Vec:
    """How far the player has moved in `rewind` ticks.

    A beam's end is shifted by this much, onto the body. One that ended in the air would show that a person fired it.
    """
    return between(body_as_seen(world, slot, rewind)[1], centre(world.players[slot]))
