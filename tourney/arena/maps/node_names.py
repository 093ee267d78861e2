"""The names by which GameBots messages and commands know a map's nodes."""

from itertools import count

from tourney.arena.maps.model import Map, NodeKind
from tourney.arena.maps.real_points import RealPoint

_CLASSES = {
    NodeKind.START: "PlayerStart",
    NodeKind.ITEM: "InventorySpot",
    NodeKind.PAD: "UTJumppad",
    NodeKind.LIFT: "LiftCenter",
}
_ADDED = "TourneyPoint"  # no class of the real game, nor does it contain the name of one


def real_points_by_node(level: Map) -> dict[int, RealPoint]:
    """The real points that are served as nodes."""
    return {point.node: point for point in level.points if point.node is not None}


def node_names(level: Map) -> list[str]:
    """An imported map keeps its real names. In any other, a node is named after its kind."""
    if not level.points:
        names = [
            f"PathNode{number}" if node.kind is NodeKind.PATH else f"{_CLASSES[node.kind]}{node.index}"
            for number, node in enumerate(level.nodes)
        ]
        for index, number in enumerate(sorted(level.lift_exits())):
            names[number] = f"LiftExit{index}"
        return names
    real, taken = real_points_by_node(level), {point.name.lower() for point in level.points}
    added = (name for number in count() if (name := f"{_ADDED}{number}").lower() not in taken)
    return [real[number].name if number in real else next(added) for number in range(len(level.nodes))]


def names_of_kind(level: Map, kind: NodeKind) -> dict[int, str]:
    """The name of the node of each item, say, by the item's index."""
    named = zip(level.nodes, node_names(level), strict=True)
    return {node.index: name for node, name in named if node.kind is kind}


def mover_ids(level: Map) -> list[str]:
    """The whole id of each lift's mover: the real one where the map has it, and else one that nothing else has."""
    real = {point.node: dict(point.attributes).get("Mover", "None") for point in level.points}
    given = {node.index: real.get(number) for number, node in enumerate(level.nodes) if node.kind is NodeKind.LIFT}
    taken = {*real.values(), *(f"{level.name}.{point.name}" for point in level.points)}
    free = (name for number in count() if (name := f"{level.name}.Mover{number}") not in taken)
    ids: list[str] = []
    for index in range(len(level.lifts)):
        own = given.get(index) or "None"
        ids.append(next(free) if own in ("None", *ids) else own)
    return ids
