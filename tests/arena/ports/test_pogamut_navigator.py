"""A synthetic navigator that turns early, as Pogamut's does. `test_real_maps.py` takes it over the imported maps."""

import pytest
from attrs import evolve

from tests.support.arena.pogamut_navigator import crossings
from tests.support.arena.rig import Rig
from tests.support.maps.lift_hall import lift_hall
from tests.support.maps.small_maps import every_map, hall
from tourney.arena.maps.catalogue import load_map
from tourney.arena.maps.model import JumpPad, MapLink, MapNode, NodeKind, Passage


@pytest.mark.parametrize("name", every_map())
def test_it_crosses_the_pads_of_a_shipped_map(name):
    level = load_map(name)
    pads, _ = crossings(level)
    assert len({path[-2] for path in pads}) == len(level.pads)
    assert sum(pads.values()) >= 0.95 * len(pads)


@pytest.mark.parametrize("minds_lifts", [False, True])
def test_it_rides_a_lift_whose_way_off_is_over_its_way_on(minds_lifts):
    _, lifts = crossings(lift_hall(), minds_lifts)
    assert list(lifts.values()) == [True] * 3


@pytest.mark.parametrize(
    ("moves", "thrown"),
    [
        (["{FirstLocation -200,0,44}", "{FirstLocation 800,0,44}"], True),
        (["{FirstLocation -200,0,44} {SecondLocation 800,0,44}"], True),
        (["{FirstLocation 800,0,44}"], False),
        (["{FirstLocation -200,0,44}", "{FirstLocation 800,10,44}"], False),
    ],
)
def test_only_a_bot_that_turns_from_a_pad_to_its_landing_is_taken_over_it(moves, thrown):
    level = hall(pads=[JumpPad((-200.0, 0.0, 0.0), (700.0, 0.0, 650.0))])
    nodes, link = (*level.nodes, MapNode((-200.0, 0.0, 0.0), NodeKind.PAD)), MapLink(25, 10, Passage.PAD)
    rig = Rig(evolve(level, nodes=nodes, links=(*level.links, link)))
    bot = rig.bot(-80, 0)
    bot.send(*(f"MOVE {move}" for move in moves))
    rig.run(0.6)
    assert bot.launched == thrown
    rig.run(3)
    assert bot.x == pytest.approx(800, abs=25)
