"""A game between scripted bots, synthetic stand-ins and natives, for checking that a map can be played."""

import numpy as np

from tests.support.arena.stuck_players import watch
from tests.support.arena.table import Table
from tourney.agent import Rules
from tourney.arena.maps.catalogue import load_map
from tourney.gamedata.physics import GAME_SECONDS_PER_SECOND
from tourney_bots.advanced import Advanced
from tourney_bots.hunter import Hunter
from tourney_bots.stand_in import StandIn

KINDS = np.array(["hunter", "advanced", "stand-in", "stand-in", "native", "native"])  # by slot


def ten_minutes(name):
    """The samples of every player, and the tags, from ten minutes on that map."""
    table = Table(load_map(name), Rules.BOTPRIZE2012, seed=1)
    for kind in (Hunter, Advanced, StandIn, StandIn):
        table.seat(kind)
    for skill in (2, 5):
        table.arena.add_native(f"native{skill}", skill)
    return watch(table, 600 * GAME_SECONDS_PER_SECOND), table.tags()
