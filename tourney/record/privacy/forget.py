"""Takes a person out of tournament files and the library of known players."""

import json
import os
import sqlite3
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import attrs
import numpy as np

from judging.names import plain_name
from judging.neural_gas.encoding import Encoding
from judging.neural_gas.gas import GasUpdate
from judging.neural_gas.library import UPDATE, KnownLog, Library
from judging.neural_gas.nearest import KnownGases, whitening
from judging.votes import Kind
from tourney.errors import InputError, WriteError, unknown
from tourney.record import known_players
from tourney.record.editing import editing_together
from tourney.record.fact_reader import FactReader
from tourney.record.privacy.pseudonyms import SOMEONE, NameRemover, words_of
from tourney.record.storage.blobs import pack, pack_rows, unpack, unpack_rows
from tourney.record.storage.disk import as_write_error
from tourney.tracks import PLAYER_COLUMNS

_NAME_COLUMNS = {
    "frags": ("killer", "victim"),
    "penalties": ("judge", "target"),
    "tags": ("judge", "target"),
    "cards": ("judge", "target"),
    "clip_votes": ("viewer", "target"),
    "merges": ("judge",),
    "samples": ("observer", "opponent"),
    "faults": ("player",),
    "absences": ("player",),
    "learned": ("player",),
    "judges": ("name",),
}
_TEXT_COLUMNS = {"cards": "reason", "clip_votes": "reason", "faults": "detail", "merges": "log"}


@attrs.define
class Removed:
    """What was deleted from one tournament file.

    `mentions` counts the texts that named the person. `copied_logs` were in a bot's copy of the library. Of those,
    `unknown_logs` were of some person whom the library does not name, and went in case they were this one's.
    """

    play: bool = False
    mentions: int = 0
    copied_logs: int = 0
    unknown_logs: int = 0


def forget_person(
    name: str, paths: Sequence[Path], library: Path, is_known: bool = False
) -> tuple[dict[Path, Removed], int]:
    """Gives what went from each file, and how many logs from the library.

    If any file cannot be changed, no tournament file is. A name in none is an error, unless it `is_known` elsewhere.
    """
    paths = list({path.resolve(): path for path in paths}.values())
    in_library = {path: known_players.read_logs(path) for path in known_players.files_in(library)}
    logs = [log for each in in_library.values() for log in each]
    people = {path: _people_in(path, name) for path in paths}
    everyone = {*(p for each in people.values() for p in each), *(log.player for log in logs if log.kind is Kind.HUMAN)}
    is_known |= plain_name(name) in map(plain_name, everyone)
    if not is_known and not paths:
        raise InputError(f"the library {library} has nobody called {name!r}. Name tournament files after the person")
    # Somebody who is in no file can still be named in reasons. Half of another's name is more likely a slip.
    if not is_known and set(words_of(name)).intersection(word for other in everyone for word in words_of(other)):
        raise unknown("person", name, everyone)
    if any(_is_of(log, name) for log in logs) and not os.access(library, os.W_OK):
        raise WriteError(f"cannot write in the library {library}: it is read-only")
    copies = _LibraryCopies(name, logs)
    with editing_together(paths) as drafts:
        removed = {path: _forget(db, name, people[path], copies) for path, db in zip(paths, drafts, strict=True)}
        if not is_known and not any(each.mentions or each.copied_logs for each in removed.values()):
            raise unknown("person", name, everyone)
    return removed, sum(_forget_in_library(path, each, name) for path, each in in_library.items())


def _people_in(path: Path, name: str) -> list[str]:
    with FactReader(path) as file:
        programs = {plain_name(player.name): player.kind for player in file.players if player.kind is not Kind.HUMAN}
        if kind := programs.get(plain_name(name)):
            raise InputError(f"in {path}, {name!r} is a {kind}: only a person can be forgotten")
        file.read_everything()
        return file.people()


def _forget(db: sqlite3.Connection, name: str, people: list[str], copies: "_LibraryCopies") -> Removed:
    removed = Removed()
    for spelling in people:
        if plain_name(spelling) == plain_name(name):
            _remove_play(db, spelling)
            removed.play = True
    others = [*people, *(player for (player,) in db.execute("SELECT name FROM players"))]
    db.create_function("without_name", 1, NameRemover({name: SOMEONE}, others))
    for table, column in _TEXT_COLUMNS.items():
        change = f"UPDATE {table} SET {column} = without_name({column}) WHERE {column} != without_name({column})"
        removed.mentions += db.execute(change).rowcount
    for row, options in db.execute(
        "SELECT learned.rowid, options FROM learned JOIN players ON player = name"
    ).fetchall():
        state = json.loads(unpack(db.execute("SELECT state FROM learned WHERE rowid = ?", (row,)).fetchone()[0]))
        if copies.remove_from(state, json.loads(options), removed):
            db.execute("UPDATE learned SET state = ? WHERE rowid = ?", (pack(json.dumps(state).encode()), row))
    return removed


def _remove_play(db: sqlite3.Connection, name: str) -> None:
    for table, columns in _NAME_COLUMNS.items():
        db.execute(f"DELETE FROM {table} WHERE ? IN ({', '.join(columns)})", (name,))
    for attempt, aliases in db.execute("SELECT attempt, aliases FROM attempts").fetchall():
        others = {player: alias for player, alias in json.loads(aliases).items() if player != name}
        db.execute("UPDATE attempts SET aliases = ? WHERE attempt = ?", (json.dumps(others), attempt))
    for (seat,) in db.execute("DELETE FROM players WHERE name = ? RETURNING seat", (name,)).fetchall():
        for (later,) in db.execute("SELECT seat FROM players WHERE seat > ? ORDER BY seat", (seat,)).fetchall():
            db.execute("UPDATE players SET seat = seat - 1 WHERE seat = ?", (later,))
        for (row,) in db.execute("SELECT rowid FROM tracks").fetchall():
            _remove_seat(db, row, seat)


def _remove_seat(db: sqlite3.Connection, chunk: int, seat: int) -> None:
    rows = unpack_rows(db.execute("SELECT chunk FROM tracks WHERE rowid = ?", (chunk,)).fetchone()[0])
    columns = [column for column in PLAYER_COLUMNS if column in (rows.dtype.names or ())]
    rows = rows[np.all([rows[column] != seat for column in columns], axis=0)]
    for column in columns:
        rows[column] -= rows[column] > seat
    if len(rows):
        db.execute("UPDATE tracks SET chunk = ? WHERE rowid = ?", (pack_rows(rows), chunk))
    else:
        db.execute("DELETE FROM tracks WHERE rowid = ?", (chunk,))


class _LibraryCopies:
    """Takes a person out of a bot's copy of the library. The copy names nobody, so gases are matched by value."""

    def __init__(self, name: str, lab: list[KnownLog]) -> None:
        self._name, self._lab = name, lab
        self._by_gas: dict[tuple[GasUpdate, Encoding], dict[bytes, KnownLog]] = {}

    def remove_from(self, state: Any, options: dict[str, Any], removed: Removed) -> bool:
        """A person's gas stays only if it is known to be another's."""
        copy = state.get("known") if isinstance(state, dict) else None
        if not isinstance(copy, dict) or copy.keys() != {"gases", "human", "whitener"}:
            return False
        known = KnownGases.from_json(copy)
        update = next((each for each in GasUpdate if each == options.get("update")), UPDATE)
        encoding = known_players.encoding_of(state)
        logs = [self._logs_by_gas(update, encoding).get(gas.tobytes()) for gas in known.gases]
        theirs = np.array([log is not None and _is_of(log, self._name) for log in logs])
        retired = np.isin(list(map(known_players.gas_digest, known.gases)), list(known_players.retired_gases()))
        unowned = np.array([log is None for log in logs]) & known.human & ~retired
        if (keep := ~(theirs | unowned)).all():
            return False
        removed.copied_logs = max(removed.copied_logs, int((~keep).sum()))
        removed.unknown_logs = max(removed.unknown_logs, int(unowned.sum()))
        # The whitener is made from everyone's readings.
        points = [
            encoding.points(log.readings) if log else gas
            for log, gas, kept in zip(logs, known.gases, keep, strict=True)
            if kept
        ]
        rest = known.human[keep].any() and KnownGases(
            known.gases[keep], known.human[keep], whitening(np.vstack(points))
        )
        state["known"] = rest.as_json() if rest else None
        return True

    def _logs_by_gas(self, update: GasUpdate, encoding: Encoding) -> dict[bytes, KnownLog]:
        if (update, encoding) not in self._by_gas:
            if encoding == known_players.ENCODING:
                logs = [*known_players.starter_logs(), *self._lab]
            else:  # the gases that an earlier release made of the lab's logs
                logs = [attrs.evolve(log, gas=known_players.stored_gas(log.readings, encoding)) for log in self._lab]
            library = Library(logs, encoding)
            self._by_gas[update, encoding] = {library.gas(log, update).tobytes(): log for log in library.logs}
        return self._by_gas[update, encoding]


def _forget_in_library(path: Path, logs: list[KnownLog], name: str) -> int:
    others = [log for log in logs if not _is_of(log, name)]
    if not others:
        with as_write_error(path):
            path.unlink()
    elif len(others) < len(logs):
        known_players.replace_logs(path, others, NameRemover({name: SOMEONE}))
    return len(logs) - len(others)


def _is_of(log: KnownLog, name: str) -> bool:
    return log.kind is Kind.HUMAN and plain_name(log.player) == plain_name(name)
