"""One round's tracks in memory, with what the file leaves to be worked out."""

import math
from functools import lru_cache
from pathlib import Path
from typing import Any

import attrs
import numpy as np
import trio
from numpy.lib.recfunctions import append_fields
from numpy.typing import NDArray

from judging.votes import Rules
from tourney.arena.maps.file import parse_map
from tourney.arena.maps.model import Map
from tourney.errors import InputError
from tourney.gamedata.items import ITEM_KINDS, Category
from tourney.gamedata.weapons import Weapon
from tourney.record.facts import Attempt
from tourney.record.hide_judging_gun import by_life, without_judging_gun
from tourney.record.reader import TournamentReader
from tourney.tracks import TRACKS
from tourney.web.replay.dropped_weapons import lying_weapons, with_drops_from_poses

Rows = NDArray[Any]

_PROTECTED_SECONDS, _BOOSTED_SECONDS = 2.0, 30.0
_PROJECTILE_MODES = [2 * weapon + alt for weapon in Weapon for alt in (0, 1) if weapon.facts.modes[alt].projectile]
_ROUNDS_IN_MEMORY = 8


@attrs.frozen(eq=False)
class RoundData:
    """A recorded round, ready to be streamed. Times are game seconds."""

    level: Map
    length: float
    tracks: dict[str, Rows]
    blind_tracks: dict[str, Rows]  # without the judging gun, for those who judge clips
    absences: list[tuple[int, float, float]]  # an item, when it went, and when it came back
    looks: dict[int, int]  # by seat, if people played the round


class Archive:
    """Loads and caches a file's rounds. The file is open only during a load, so other commands can use it."""

    def __init__(self, path: Path) -> None:
        self._load = lru_cache(_ROUNDS_IN_MEMORY)(lambda attempt_key: read_round(path, attempt_key))
        self._one_at_a_time = trio.CapacityLimiter(1)

    async def recording(self, attempt_key: int) -> RoundData:
        return await trio.to_thread.run_sync(self._load, attempt_key, limiter=self._one_at_a_time)


def why_unplayable(file: TournamentReader, attempt: Attempt) -> str | None:
    if not file.map_text(attempt):
        return f"Round {attempt.round} was played on a UT2004 server, so the file has no map of {attempt.map_name}."
    if next(file.track(attempt, "poses"), None) is None:
        return f"Round {attempt.round} ended before any play was recorded."
    return None


def read_round(path: Path, attempt_key: int) -> RoundData:
    with TournamentReader(path) as file:
        attempt = next((attempt for attempt in file.attempts if attempt.key == attempt_key), None)
        if attempt is None:
            raise InputError(f"{path} has no such round.")
        if problem := why_unplayable(file, attempt):
            raise InputError(problem)
        level = parse_map(file.map_text(attempt), f"{path}, round {attempt.round}")
        tracks = {name: np.concatenate([np.empty(0, row), *file.track(attempt, name)]) for name, row in TRACKS.items()}
    columns = (rows[name] for rows in tracks.values() for name in rows.dtype.names or ())
    if not all(np.isfinite(each).all() for each in columns) or (tracks["pickups"]["item"] >= len(level.items)).any():
        raise InputError(f"{path} is damaged: round {attempt.round} has impossible tracks")
    looks, tracks["drops"] = dict(tracks.pop("looks").tolist()), lying_weapons(tracks["drops"])
    taken = tracks["pickups"][tracks["pickups"]["item"] >= 0]
    tracks["poses"] = tracks["poses"][tracks["poses"]["player"] >= 0]

    def worked_out(raw: dict[str, Rows]) -> dict[str, Rows]:
        poses = _with_auras(raw["poses"], taken, level)
        return raw | {"poses": poses, "shots": _with_leg_flags(raw["shots"], file.rules)}

    whole, length = worked_out(tracks), float(tracks["poses"]["t"].max(initial=0))
    blind = worked_out(with_drops_from_poses(without_judging_gun(tracks), level)) if file.rules.judging else whole
    return RoundData(level, length, whole, blind, _absences(taken, level, file.rules), looks)


def _with_auras(poses: Rows, taken: Rows, level: Map) -> Rows:
    """Adds `protected` and `boosted`."""
    poses, spawns = by_life(poses)
    t, player = poses["t"], poses["player"]
    first_of_life = np.maximum.accumulate(np.where(spawns, np.arange(len(poses)), 0))
    # A tag ends protection too. Where it is concealed, a wound inside the aura would give it away.
    exposed = (poses["firing"] > 0) | (poses["health"] < poses["health"][first_of_life])
    last_exposed = np.maximum.accumulate(np.where(exposed, np.arange(len(poses)), -1))
    born, boosted = t[first_of_life], np.zeros(len(poses), bool)
    for when, seat, item in taken.tolist():
        if ITEM_KINDS[level.items[item].kind].category is Category.DOUBLE_DAMAGE:
            boosted |= (player == seat) & (born <= when) & (t >= when) & (t < when + _BOOSTED_SECONDS)
    protected = (t - born < _PROTECTED_SECONDS) & (last_exposed < first_of_life)
    return _with_flags(poses, protected=protected, boosted=boosted)


def _with_leg_flags(shots: Rows, rules: Rules) -> Rows:
    """A row is a leg: a shot's path between bounces. Adds whether it `flies`, and is the `first` or `last` leg."""

    def places(prefix: str) -> Rows:
        return np.stack([shots[prefix + axis] for axis in "xyz"], axis=1).view("V12").ravel()

    flies, starts, ends = np.isin(2 * shots["weapon"] + shots["alt"], _PROJECTILE_MODES), places(""), places("end_")
    flies |= (shots["weapon"] == Weapon.LINK_GUN) & rules.judging  # both verdicts are bolts
    travels = starts != ends
    first = ~np.isin(starts, ends[travels])
    last = ~np.isin(ends, starts[flies]) | (shots["blast"] > 0)
    return _with_flags(shots, flies=flies, first=first, last=last)


def _with_flags(rows: Rows, **flags: Rows) -> Rows:
    return np.asarray(append_fields(rows, list(flags), [flag.astype("u1") for flag in flags.values()], usemask=False))


def _absences(taken: Rows, level: Map, rules: Rules) -> list[tuple[int, float, float]]:
    kinds = [ITEM_KINDS[spot.kind] for spot in level.items]
    late = [(item, 0.0, kind.first_appears) for item, kind in enumerate(kinds) if kind.first_appears]
    if rules.judging:  # the arena lays out no Link Gun, nor its ammo
        late += [(item, 0.0, math.inf) for item, kind in enumerate(kinds) if kind.weapon is Weapon.LINK_GUN]
    stays = [kind.category is Category.WEAPON for kind in kinds]
    return late + [(item, t, t + kinds[item].respawn) for t, _, item in taken.tolist() if not stays[item]]
