"""Fight recordings: one match of any game as a CSV file, gzipped or not, with a row for each player in each frame."""

from collections.abc import Callable
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from judging.fights.match import Match, Texts, Track
from judging.names import plain_name
from judging.votes import Kind
from tourney.errors import InputError, unknown
from tourney.files.csv_arrays import Arrays, read_arrays
from tourney.record.fights.unit_checks import unit_fault
from tourney.record.fights.weapon_kinds import weapon_kinds

MAX_PLAYERS = 128

_FEW = 0.05  # of a player's rows, which a recorder may stamp with the time of the row before
_POSE = ("x", "y", "z", "yaw", "pitch")
_NEEDED = ("t", "player", *_POSE, "alive", "firing")
_TYPES: dict[str, type] = {
    **dict.fromkeys(("t", *_POSE), float),
    **dict.fromkeys(("alive", "firing", "shot", "pov", "warmup"), bool),
    **dict.fromkeys(("player", "team", "weapon", "kind"), str),
}


def read_fight_recording(path: Path, kinds: bool = True) -> Match:
    """Without `kinds`, the column `kind` is not even read."""
    table = read_arrays(path, {name: each for name, each in _TYPES.items() if kinds or name != "kind"}, _NEEDED)
    _check_cells(path, table)
    if "team" in table:
        table["team"] = _numbered(table["team"], _team_name)
    if "weapon" in table:
        table["weapon_kind"] = weapon_kinds(table["weapon"])
    players = _numbered(table["player"], plain_name)
    if players.max() > MAX_PLAYERS:
        raise InputError(f"{path} has {players.max():,} players, over the limit of {MAX_PLAYERS}")
    order = np.lexsort((table["t"], players))
    by_player = np.split(order, np.flatnonzero(np.diff(players[order])) + 1)
    tracks = [_track(path, table, rows) for rows in by_player if table["alive"][rows].any()]
    never_alive = tuple(table["player"][rows[0]] for rows in by_player if not table["alive"][rows].any())
    match = Match(str(path), tracks, never_alive)
    if fault := unit_fault(match):
        raise InputError(f"{path}: {fault}")
    return match


def _check_cells(path: Path, table: Arrays) -> None:
    t, player = table["t"], table["player"]
    if not len(t):
        raise InputError(f"{path} has no rows below its header")
    if not table["alive"].any():
        raise InputError(f"{path} has no row of a living player")
    for row in np.flatnonzero(np.isnan(t) | (player == ""))[:1]:
        raise InputError(f"{path}: row {row + 1} below the header has no {'t' if player[row] else 'player'}")
    for name in _POSE:
        for row in np.flatnonzero(np.isnan(table[name]) & table["alive"])[:1]:
            raise InputError(f"{path}: {player[row]!r:.40} is alive at t = {t[row]:g}, but has no {name}")


def _numbered(texts: Texts, key: Callable[[str], str]) -> NDArray[np.int64]:
    """The same number for texts with the same key, and 0 for an empty key."""
    cells, numbers = texts.tolist(), {"": 0}
    of = {text: numbers.setdefault(key(text), len(numbers)) for text in dict.fromkeys(cells)}
    return np.fromiter(map(of.__getitem__, cells), np.int64, len(cells))


def _team_name(text: str) -> str:
    name = text.casefold().removesuffix(".0")
    return "" if name in ("0", "na", "nan", "none") else name


def _track(path: Path, table: Arrays, rows: NDArray[np.int64]) -> Track:
    player = table["player"][rows[0]]
    kind = _kind(path, player, set(table["kind"][rows])) if "kind" in table else None
    repeats = np.diff(table["t"][rows], prepend=-np.inf) == 0
    if np.mean(repeats & (np.diff(table["x"][rows], prepend=0) != 0) & table["alive"][rows]) > _FEW:
        raise InputError(
            f"{path}: {player!r:.40} is often in two places at one t. Keep one match to a file, give each player "
            "a name of their own, and keep the decimals of t"
        )
    rows = rows[~repeats]
    alive = table["alive"][rows]
    own = {name: column[rows[alive]] for name, column in table.items() if name not in ("player", "kind", "alive")}
    position = np.column_stack([own.pop(axis) for axis in "xyz"])
    own["pitch"] = np.where((own["pitch"] >= 270) & (own["pitch"] <= 360), own["pitch"] - 360, own["pitch"])
    return Track(player, kind, position=position, life=np.cumsum(~alive)[alive], **own)


def _kind(path: Path, player: str, cells: set[str]) -> Kind | None:
    names = sorted({cell.lower() for cell in cells} - {""})
    for name in set(names) - set(Kind):
        raise InputError(f"{path}: {unknown('kind', name[:40], map(str, Kind))}")
    if len(names) > 1:
        raise InputError(f"{path}: {player!r:.40} is marked both {names[0]} and {names[1]}")
    return Kind(names[0]) if names else None
