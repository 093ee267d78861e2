import random

from tourney.agent import graph
from tourney.arena.game import GameOptions
from tourney.arena.maps.catalogue import load_map
from tourney.arena.match import Match


def test_the_table_of_distances_changes_no_route(monkeypatch):
    survey, dice = Match(load_map("DM-Trefoil"), GameOptions()).survey(), random.Random(1)
    with_table = graph.Graph(survey)
    monkeypatch.setattr(graph, "MOST_NODES", 0)
    without = graph.Graph(survey)
    places = [node.position for node in without.nodes.values()]
    places += [(x + dice.uniform(-99, 99), y + dice.uniform(-99, 99), z) for x, y, z in places]
    for _ in range(300):
        start, goal = dice.sample(places, 2)
        quick, slow = ([link.end.id for link in each.route(start, goal)] for each in (with_table, without))
        assert quick == slow
