"""Every kind of bot plays on a map whose weapons are up a lift, and a replay finds the lift's trips in the poses."""

import numpy as np
import pytest
from attrs import evolve

from tests.support.arena.table import Table
from tests.support.maps.lift_hall import lift_hall
from tourney.arena.maps.model import ItemSpot, MapLink, MapNode, NodeKind
from tourney.web.replay.lift_trips import calls_during
from tourney_bots.advanced import Advanced
from tourney_bots.falcon.bot import Falcon
from tourney_bots.hunter import Hunter
from tourney_bots.ice.bot import Ice
from tourney_bots.mirror.bot import Mirror
from tourney_bots.stand_in import StandIn
from tourney_bots.understudy.bot import Understudy


def play(kinds, seconds):
    """The lift, the poses, and the times at which the engine called the lift. A kind of None is a native."""
    level, gun = lift_hall(), ItemSpot("flak-cannon", (0.0, 200.0, 400.0))
    nodes, links = (*level.nodes, MapNode(gun.place, NodeKind.ITEM)), (*level.links, MapLink(27, 28), MapLink(28, 27))
    table, calls = Table(evolve(level, items=(gun,), nodes=nodes, links=links), seed=2), set()
    for kind in kinds:
        if kind:
            table.seat(kind, learned=kind.load(kind.Options()))
        else:
            table.arena.add_native("native", 3)
    for _ in range(seconds):
        table.play(1)
        calls.add(round(int(table.game.world.terrain.lifts["called_tick"][0]) * 0.025, 3))
    return level.lifts[0], table.journal().tracks["poses"], sorted(t for t in calls if t >= 0)


@pytest.mark.parametrize("kind", [Hunter, Advanced, Falcon, Ice, Mirror, Understudy, StandIn, None])
def test_a_bot_rides_the_lift_up_and_finds_its_way_down(kind):
    _, poses, _ = play([kind], 90)
    on_deck = np.flatnonzero((poses["z"] > 400) & (poses["x"] > -250))
    assert len(on_deck)
    assert (poses["z"][on_deck[0] :] == 44).any()


def test_the_poses_give_the_engines_calls():
    lift, poses, calls = play([Hunter, Advanced, StandIn, StandIn, None], 240)
    assert len(calls) > 10
    assert calls_during(lift, poses, 0, 241) == calls
    assert calls_during(lift, poses, calls[3] + 1, 1) == [-1]
