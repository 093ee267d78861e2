"""Takes people's names, or the people themselves, out of what was recorded."""

import json
import re
import sqlite3
from collections.abc import Iterable, Mapping
from pathlib import Path

import numpy as np

from judging.library import KnownLog
from judging.names import plain_name
from judging.votes import Kind
from tourney.errors import InputError
from tourney.record import known_players
from tourney.record.amending import amending
from tourney.record.blobs import pack_rows, unpack_rows
from tourney.record.reader import TournamentReader
from tourney.tracks import PLAYER_COLUMNS, TRACKS

_NAME_COLUMNS = {
    "frags": ("killer", "victim"),
    "penalties": ("judge", "target"),
    "tags": ("judge", "target"),
    "cards": ("judge", "target"),
    "clip_votes": ("viewer", "target"),
    "merges": ("judge",),
    "samples": ("observer", "opponent"),
    "faults": ("player",),
}
_TEXT_COLUMNS = {"cards": "reason", "clip_votes": "reason", "faults": "detail"}


def people_in(file: TournamentReader) -> list[str]:
    """Those who had a seat, then those who only judged clips."""
    viewers = [vote.viewer for attempt in file.attempts for vote in file.clip_votes(attempt)]
    return list(dict.fromkeys([*(player.name for player in file.players if player.kind is Kind.HUMAN), *viewers]))


def pseudonyms(file: TournamentReader) -> dict[str, str]:
    """One for each person, by every spelling of their name."""
    taken, names = {player.name for player in file.players if player.kind is not Kind.HUMAN}, people_in(file)
    unused = (new for number in range(len(names) + len(taken)) if (new := f"person-{number + 1}") not in taken)
    chosen = dict(zip(dict.fromkeys(map(plain_name, names)), unused, strict=False))
    return {name: chosen[plain_name(name)] for name in names}


def without_names(text: str, replacements: Mapping[str, str]) -> str:
    """Replaces whole names in free text. It cannot know nicknames."""
    new = {name.casefold(): replacement for name, replacement in replacements.items()}
    names = "|".join(map(re.escape, sorted(replacements, key=len, reverse=True)))
    pattern = re.compile(rf"(?<!\w)(?:{names})(?!\w)", re.IGNORECASE)
    return pattern.sub(lambda found: new.get(found[0].casefold(), "someone"), text) if names else text


def spellings_in(path: Path, name: str) -> list[str]:
    with TournamentReader(path) as file:
        programs = {plain_name(player.name): player.kind for player in file.players if player.kind is not Kind.HUMAN}
        if kind := programs.get(plain_name(name)):
            raise InputError(f"in {path}, {name!r} is a {kind}: only a person can be forgotten")
        for attempt in file.attempts:  # damage must be found before anything changes
            for track in TRACKS:
                sum(1 for _ in file.track(attempt, track))
        return [known for known in people_in(file) if plain_name(known) == plain_name(name)]


def forget_in_tournament(path: Path, spellings: Iterable[str]) -> None:
    """Leaves the file as if they had never been there, with nothing of them in its free pages either."""
    with amending(path) as db:
        db.execute("PRAGMA journal_mode = DELETE")
        db.execute("PRAGMA secure_delete = ON")
        for name in spellings:
            _forget(db, name)
        db.commit()
        db.execute("VACUUM")


def _forget(db: sqlite3.Connection, name: str) -> None:
    for table, columns in _NAME_COLUMNS.items():
        db.execute(f"DELETE FROM {table} WHERE ? IN ({', '.join(columns)})", (name,))
    db.create_function("without_name", 1, lambda text: without_names(text, {name: "someone"}))
    for table, column in _TEXT_COLUMNS.items():
        db.execute(f"UPDATE {table} SET {column} = without_name({column})")
    for attempt, aliases in db.execute("SELECT attempt, aliases FROM attempts").fetchall():
        others = {player: alias for player, alias in json.loads(aliases).items() if player != name}
        db.execute("UPDATE attempts SET aliases = ? WHERE attempt = ?", (json.dumps(others), attempt))
    db.execute("DELETE FROM learned WHERE player = ?", (name,))
    for (seat,) in db.execute("DELETE FROM players WHERE name = ? RETURNING seat", (name,)).fetchall():
        for (later,) in db.execute("SELECT seat FROM players WHERE seat > ? ORDER BY seat", (seat,)).fetchall():
            db.execute("UPDATE players SET seat = seat - 1 WHERE seat = ?", (later,))
        db.create_function("without_seat", 1, lambda chunk, seat=seat: _without_seat(chunk, seat))
        db.execute("UPDATE tracks SET chunk = without_seat(chunk)")


def _without_seat(chunk: bytes, seat: int) -> bytes:
    rows = unpack_rows(chunk)
    columns = [column for column in PLAYER_COLUMNS if column in (rows.dtype.names or ())]
    rows = rows[np.all([rows[column] != seat for column in columns], axis=0)]
    for column in columns:
        rows[column] -= rows[column] > seat
    return pack_rows(rows)


def library_files_with(folder: Path, name: str) -> list[Path]:
    return [
        path for path in known_players.files_in(folder) if any(_is(log, name) for log in known_players.read_logs(path))
    ]


def forget_in_library(path: Path, name: str) -> int:
    """Returns how many logs were theirs."""
    logs = known_players.read_logs(path)
    if others := [log for log in logs if not _is(log, name)]:
        known_players.replace_logs(path, others)
    else:
        path.unlink()
    return len(logs) - len(others)


def _is(log: KnownLog, name: str) -> bool:
    return log.kind is Kind.HUMAN and plain_name(log.player) == plain_name(name)
