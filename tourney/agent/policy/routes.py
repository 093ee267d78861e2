"""A handshake's navigation graph and items as arrays, with the shortest path between every two nodes."""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_matrix
from scipy.sparse.csgraph import dijkstra

from tourney.agent.navigation.graph import Gait
from tourney.agent.policy.ways import HEIGHT_WEIGHT, NOWHERE
from tourney.agent.world import Item, World
from tourney.errors import InputError
from tourney.gamedata.items import Category


def row_type(reals: str, integers: str = "") -> np.dtype[Any]:
    return np.dtype([(name, np.float64) for name in reals.split()] + [(name, np.int64) for name in integers.split()])


_NODE = row_type("x y z", "lift pad")
_SEGMENT = row_type("x y z way_x way_y way_z inverse_square", "start end")  # its heights are weighted
_SPOT = row_type("respawn first_appears desire", "node category weapon cap stays")
_BOX = row_type("x y z reach")


def spot_items(world: World) -> list[Item]:
    """The map's items, in the order of `spots`."""
    return [item for item in world.items.values() if item.node]


def route_tables(world: World) -> dict[str, NDArray[Any]]:
    """`lengths`, `next_nodes` and `gaits` go by a start node and then an end node. `segments` are the walked links."""
    nodes = list(world.graph.nodes.values())
    if not nodes:
        raise InputError(f"{world.level} has no navigation points")
    places = np.array([[round(value, 2) for value in node.position] for node in nodes])  # as the wire has them
    links = {(link.start.number, link.end.number): link for node in nodes for link in node.links}
    starts, ends = np.array(list(links), int).reshape(-1, 2).T
    costs = [round(link.cost) + 1.0 for link in links.values()]
    lengths, following = dijkstra(csr_matrix((costs, (ends, starts)), (len(nodes),) * 2), return_predecessors=True)
    gaits = np.zeros(lengths.shape, np.int8)
    gaits[starts, ends] = [link.gait.value for link in links.values()]
    pads = [any(link.gait is Gait.PAD for link in node.links) for node in nodes]
    low, high = places.min(axis=0), places.max(axis=0)
    return {
        "nodes": np.array([(*at, n.lift, pad) for at, n, pad in zip(places, nodes, pads, strict=True)], _NODE),
        "segments": _segments(places, {(min(pair), max(pair)) for pair, link in links.items() if link.walked}),
        "spots": np.array([_spot(item, world.weapon_stay) for item in spot_items(world)], _SPOT),
        "box": np.array([(*(low + high) / 2, (high - low).max() / 2 + 200)], _BOX),
        "lengths": np.ascontiguousarray(lengths.T, np.float32),
        "next_nodes": np.ascontiguousarray(np.maximum(following.T, NOWHERE), np.int32),
        "gaits": gaits,
    }


def _segments(places: NDArray[Any], walked: set[tuple[int, int]]) -> NDArray[Any]:
    """A node without a walked link is a segment of no length."""
    alone = set(range(len(places))).difference(*walked)
    weighted, rows = places * (1, 1, HEIGHT_WEIGHT), []
    for start, end in sorted(walked | {(node, node) for node in alone}):
        way = weighted[end] - weighted[start]
        rows.append((*weighted[start], *way, 1 / max((way * way).sum(), 1.0), start, end))
    return np.array(rows, _SEGMENT)


def _spot(item: Item, weapon_stay: bool) -> tuple[float, ...]:
    assert item.node
    kind = item.kind
    stays = weapon_stay and kind.category is Category.WEAPON
    return (
        kind.respawn, kind.first_appears, kind.desire,
        item.node.number, kind.category, kind.weapon or 0, kind.cap, stays,
    )  # fmt: skip
