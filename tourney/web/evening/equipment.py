"""What a browser needs for a seat in our arena. The page measures, and this decides."""

from functools import cache
from typing import Any

import attrs
from starlette.requests import Request
from starlette.responses import JSONResponse, Response

from tourney.arena.maps.catalogue import load_map
from tourney.web.evening.connections.page_state import frame_rate
from tourney.web.evening.judges import Refusal
from tourney.web.map_json import map_json
from tourney.web.names import name_key, tidy_name

_TRIAL_MAP = "DM-Warren"
_NEEDS = {"keyboard": "no keyboard", "mouse": "no mouse", "webgl": "no WebGL 2"}
_MOST_FPS = 240
_MOST_LISTED = 4


@attrs.define
class EquipmentCheck:
    """Refuses a seat to a browser that lacks a keyboard, a mouse, WebGL or the frame rate."""

    least_fps: int = 20
    turned_away: dict[str, tuple[str, str]] = attrs.Factory(dict)  # the latest few: their names, and what they lack

    def require(self, typed_name: str, equipment: dict[str, Any]) -> None:
        name, fps = tidy_name(typed_name), frame_rate(equipment.get("fps"))
        lacks = [words for need, words in _NEEDS.items() if equipment.get(need) is not True]
        if fps is not None and fps < self.least_fps:
            lacks.append(f"{int(fps)} of the {self.least_fps} frames a second that are needed")
        elif fps is None and self.least_fps and not lacks:
            lacks.append("no measured frame rate")
        self.turned_away.pop(name_key(typed_name), None)
        if not lacks:
            return
        if name:
            latest = [*self.turned_away.items(), (name_key(typed_name), (name, ", ".join(lacks)))]
            self.turned_away = dict(latest[-_MOST_LISTED:])
        raise Refusal(f"No seat yet: this browser has {', '.join(lacks)}.")

    def set_least_fps(self, typed: str) -> str:
        if not (typed.isdecimal() and int(typed) <= _MOST_FPS):
            raise Refusal(f"A seat needs {self.least_fps} frames a second. Type fps and a number, 0 to {_MOST_FPS}.")
        self.least_fps = int(typed)
        return f"A seat now needs {self.least_fps} frames a second." if self.least_fps else "Any frame rate will do."


@cache
def _trial_scenery() -> bytes:
    return bytes(JSONResponse(map_json(load_map(_TRIAL_MAP))).body)


def trial_map(_: Request) -> Response:
    """What a page draws to measure its frame rate."""
    return Response(_trial_scenery(), media_type="application/json")
