"""The names by which GameBots messages and commands know a map's nodes."""

from itertools import count

from tourney.arena.maps.model import Map, NodeKind
from tourney.arena.maps.real_points import PointRole, RealPoint

_CLASSES = {NodeKind.START: "PlayerStart", NodeKind.ITEM: "InventorySpot", NodeKind.PAD: "UTJumppad"}
_ADDED = "TourneyPoint"  # no class of the real game, nor does it contain the name of one


def real_points_by_node(level: Map) -> dict[int, RealPoint]:
    """The real points that are served as nodes. A lift's centre is not, or a bot would wait there for the lift."""
    return {point.node: point for point in level.points if point.node is not None and point.role is not PointRole.LIFT}


def node_names(level: Map) -> list[str]:
    """An imported map keeps its real names. In any other, a node is named after its kind."""
    if not level.points:
        return [
            f"PathNode{number}" if node.kind is NodeKind.PATH else f"{_CLASSES[node.kind]}{node.index}"
            for number, node in enumerate(level.nodes)
        ]
    real, taken = real_points_by_node(level), {point.name.lower() for point in level.points}
    added = (name for number in count() if (name := f"{_ADDED}{number}").lower() not in taken)
    return [real[number].name if number in real else next(added) for number in range(len(level.nodes))]


def item_spot_names(level: Map) -> dict[int, str]:
    """The name of each item's node, by the item's index."""
    named = zip(level.nodes, node_names(level), strict=True)
    return {node.index: name for node, name in named if node.kind is NodeKind.ITEM}
