import gymnasium
import numpy as np
import pytest
from attrs import evolve

from benchmarks.studies.sparring import duel_scores
from tests.support.learner import NOTHING
from tests.support.maps.lift_hall import lift_hall
from tourney.agent.policy import ways
from tourney.arena.maps.catalogue import load_map, shipped_maps
from tourney.arena.maps.file import map_text
from tourney.arena.maps.model import ItemSpot, MapLink, MapNode, NodeKind


def test_it_beats_a_native_of_skill_three():
    ours, theirs = sum(duel_scores(load_map(name), "native", [1, 2], 240).sum(axis=0) for name in ("Hollow", "Warren"))
    assert ours > theirs > 0


def finished_links(level, seconds):
    """Lets sparring play alone. Gives the gaits of its finished links, the longest time for one, and its row."""
    env = gymnasium.make("tourney/Duel-v0", map=level, seconds_per_step=0.05, seconds_per_episode=seconds).unwrapped
    env.reset(seed=1)
    (game,) = env._episodes._games.games
    spars = game.seats["spars"].argmax()
    game.world.players[1 - spars]["present"] = game.world.players[1 - spars]["alive"] = False
    mind, link, gaits, times = game.sparring[spars], (ways.NOWHERE, ways.NOWHERE), [], [0]
    while not env.step(NOTHING)[3]:
        before, link = link, (int(mind["before"]), int(mind["node"]))
        if link != before and min(before) >= 0 and link[0] == before[1]:
            gaits.append(game.routes.gaits[before])
            times.append(game.world.game[0]["tick"] / 40)
    return np.array(gaits), np.diff([*times, seconds]).max(), game.world.players[spars]


@pytest.mark.parametrize("name", shipped_maps())
def test_it_gets_about_and_collects(name):
    """On Trefoil it once chose a pad as its goal, and bounced there for good."""
    gaits, longest, player = finished_links(name, 300)
    assert longest < 15
    assert player["deaths"] == 0
    assert int(player["owned"]).bit_count() >= 6
    assert player["armour"] > 0
    assert ways.BY_PAD in gaits or name not in ("DM-Hollow", "DM-Trefoil")


def test_it_rides_a_lift_up_and_down(tmp_path):
    hall, deck = lift_hall(), (0.0, 0.0, 400.0)
    spot, head = len(hall.nodes), len(hall.nodes) - 1
    level = evolve(
        hall,
        items=(*hall.items, ItemSpot("flak-cannon", deck)),
        nodes=(*hall.nodes, MapNode(deck, NodeKind.ITEM, len(hall.items))),
        links=(*hall.links, MapLink(head, spot), MapLink(spot, head)),
    )
    (tmp_path / "hall.json").write_text(map_text(level))
    gaits, longest, player = finished_links(tmp_path / "hall.json", 60)
    assert player["owned"] >> 7 & 1
    assert (gaits == ways.BY_LIFT).sum() >= 4
    assert longest < 15
