import random

import numpy as np

from tourney.agent.navigation import graph
from tourney.agent.navigation.floor_index import FloorIndex
from tourney.arena.game.match import Match
from tourney.arena.maps.catalogue import load_map
from tourney.arena.options import GameOptions


def test_the_table_of_distances_changes_no_route():
    description, rng = Match(load_map("DM-Trefoil"), GameOptions()).describe(), random.Random(1)
    with_table = graph.Graph(description)
    without = graph.Graph(description, most_nodes_for_table=0)
    places = [node.position for node in without.nodes.values()]
    places += [(x + rng.uniform(-99, 99), y + rng.uniform(-99, 99), z) for x, y, z in places]
    for _ in range(300):
        start, goal = rng.sample(places, 2)
        quick, slow = ([link.end.id for link in each.route(start, goal)] for each in (with_table, without))
        assert quick == slow


def test_the_nearest_segment_is_found_on_the_floor_in_the_air_and_far_off_the_map():
    rng = random.Random(2)
    starts = [(rng.uniform(-2000, 2000), rng.uniform(-2000, 2000), rng.choice((0, 300))) for _ in range(200)]
    ends = [(x + rng.uniform(-400, 400), y + rng.uniform(-400, 400), z) for x, y, z in starts]
    segments = FloorIndex(tuple(zip(starts, ends, strict=True)))
    origins, ways = np.array(starts) * (1, 1, 3), np.subtract(ends, starts)
    for reach in (2000, 9000) * 300:
        position = rng.uniform(-reach, reach), rng.uniform(-reach, reach), rng.choice((0, 40, 300))
        offsets = np.multiply(position, (1, 1, 3)) - origins
        shares = np.clip((offsets * ways).sum(axis=1) / (ways**2).sum(axis=1), 0, 1)
        assert segments.nearest(position) == np.linalg.norm(offsets - shares[:, None] * ways, axis=1).argmin()
