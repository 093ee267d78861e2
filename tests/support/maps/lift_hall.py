"""The hall of `small_maps`, with a lift west of the origin that goes up to a deck over its own way in.

The lift is 200 square, with its middle at (-400, 0). It rises 400 in a second, and waits for one.
"""

from attrs import evolve

from tests.support.maps.small_maps import box, hall
from tourney.arena.maps.model import Lift, MapLink, MapNode, NodeKind, Passage

FOOT, MIDDLE, HEAD = (-150.0, 0.0, 44.0), (-400.0, 0.0, 44.0), (-150.0, 0.0, 444.0)


def lift_hall(height=400, seconds=1.0):
    level = hall(box(-300, -300, height - 32, 100, 300, height))
    lift = Lift(box(-500, -100, 0, -300, 100, 0).outline, 0.0, height, seconds, 1.0)
    nodes = MapNode((-150.0, 0.0, 0.0)), MapNode(lift.place, NodeKind.LIFT), MapNode((-150.0, 0.0, height))
    ways = [(0, 25, Passage.WALK), (25, 26, Passage.LIFT), (26, 27, Passage.LIFT)]
    links = [link for a, b, way in ways for link in (MapLink(a, b, way), MapLink(b, a, way))]
    return evolve(level, lifts=(lift,), nodes=(*level.nodes, *nodes), links=(*level.links, *links))


def call_lift(game):
    game.world.terrain.lifts["called_tick"] = game.tick


def lift_top(game):
    return float(game.world.terrain.lifts["top"][0])
