import random

from judging.votes import Kind
from tourney.arena.engine.physics.rays import NO_SOLID
from tourney.arena.game.state import Game
from tourney.arena.maps.catalogue import load_map
from tourney.arena.options import GameOptions


def test_remembering_what_blocked_a_line_changes_nothing_that_is_seen():
    game, rng = Game(load_map("DM-Kiln"), GameOptions()), random.Random(1)
    everyone = [game.join(f"p{number}", Kind.BOT) for number in range(6)]
    game.advance(0)
    seen = remembered = 0
    for _ in range(300):
        mover, (x, y, z) = rng.choice(everyone).row, rng.choice(game.level.nodes).place
        mover.x, mover.y, mover.z, mover.yaw = x, y, z + mover.half_height, rng.uniform(0, 65536)
        remembered += (game.world.blockers[0] != NO_SOLID).sum()
        with_memory = game.perceive(everyone[0], 0, -1)
        game.world.blockers[:] = NO_SOLID
        assert game.perceive(everyone[0], 0, -1) == with_memory
        seen += len(with_memory)
    assert min(seen, remembered) > 1000
