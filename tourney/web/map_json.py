"""A map as the browser needs it, to draw it and to predict movement on it."""

from typing import Any

from attrs import asdict

from tourney.arena.maps.model import Map
from tourney.gamedata.items import ITEM_KINDS
from tourney.gamedata.lifts import DELAY


def map_json(level: Map) -> dict[str, Any]:
    return {
        "name": level.name,
        "description": level.description,
        "solids": [
            {"outline": s.outline, "bottom": s.bottom, "top": s.top, "material": s.material} for s in level.solids
        ],
        "items": [_item(spot.kind, spot.place) for spot in level.items],
        "pads": [{"place": pad.place, "velocity": pad.velocity} for pad in level.pads],
        "lifts": [{**asdict(lift), "place": lift.place, "delay": DELAY} for lift in level.lifts],
        "starts": [{"place": start.place, "yaw": start.yaw} for start in level.starts],
        "places": [node.place for node in level.nodes],
    }


def _item(name: str, place: tuple[float, float, float]) -> dict[str, Any]:
    kind = ITEM_KINDS[name]
    return {"kind": name, "category": kind.category.name.lower(), "weapon": int(kind.weapon or 0), "place": place}
