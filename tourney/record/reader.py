"""Reads a tournament file, also while it is being written, and never changes it."""

import json
import sqlite3
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Self

import attrs
from numpy.typing import NDArray

from judging.playlog import Sample
from judging.votes import Kind, Rules, Tag
from tourney.errors import InputError
from tourney.record.blobs import unpack, unpack_rows
from tourney.record.facts import Card, ClipVote, Fault, Frag, Penalty, Player
from tourney.record.results import Results, Tally
from tourney.record.schema import APPLICATION_ID, FORMAT_VERSION
from tourney.tracks import PLAYER_COLUMNS, TRACKS

_SQLITE_MAGIC = b"SQLite format 3\0"
_FINISHED = {"finished": True, "cut": False, "open": False, "spoiled": False}


@attrs.frozen
class Attempt:
    """One playing of a round. `played` is in game seconds, and None if the round was never ended."""

    key: int
    round: int
    map_name: str
    seed: int
    aliases: dict[str, str]
    finished: bool
    played: float | None
    spoiled: bool = False  # by the server's death


def is_database(path: Path) -> bool:
    return _header(path).startswith(_SQLITE_MAGIC)


class TournamentReader:
    """The file as it was when opened. `attempts` lists them all, and `rounds` those that are scored.

    That is the last at each round unless it was spoiled, or with `spoiled` every one: then a number may repeat.
    """

    def __init__(self, path: Path | str, *, spoiled: bool = False) -> None:
        self.path, self._scores_spoiled = Path(path), spoiled
        self._db = _connect(self.path)
        try:
            with self._blaming_the_file():
                self._check()
                self._read_header()
        except BaseException:
            self._db.close()
            raise

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        self._db.close()

    def results(self) -> Results:
        finished = sum(attempt.finished for attempt in self.rounds)
        return self.tally(self.rounds).results(finished, str(self.path), cut_short=finished < len(self.rounds))

    def tally(self, attempts: Iterable[Attempt]) -> Tally:
        tally = Tally(self.rules, self.players)
        for attempt in attempts:
            tally.begin_round()
            for fact in self.scored_facts(attempt):
                tally.add(fact)
            for fault in self.faults(attempt):
                tally.add(fault)
        return tally

    def scored_facts(self, attempt: Attempt) -> list[Frag | Penalty | Tag]:
        return [*self.frags(attempt), *self.penalties(attempt), *self.tags(attempt)]

    def frags(self, attempt: Attempt) -> list[Frag]:
        with self._blaming_the_file():
            rows = self._rows("frags", "t, killer, victim, cause", attempt)
            return [Frag(float(t), killer, victim, str(cause)) for t, killer, victim, cause in rows]

    def penalties(self, attempt: Attempt) -> list[Penalty]:
        with self._blaming_the_file():
            rows = self._rows("penalties", "t, judge, target, correct, fatal", attempt)
            return [Penalty(float(t), by, on, _flag(right), _flag(fatal)) for t, by, on, right, fatal in rows]

    def tags(self, attempt: Attempt) -> list[Tag]:
        with self._blaming_the_file():
            rows = self._rows("tags", "t, judge, target, says_human", attempt)
            return [Tag(attempt.round, float(t), judge, target, _flag(says)) for t, judge, target, says in rows]

    def cards(self, attempt: Attempt) -> list[Card]:
        """Each judge's last word on each target."""
        with self._blaming_the_file():
            rows = self._rows("cards", "judge, target, confidence, reason", attempt) if self.version > 1 else ()
            return list({(by, on): Card(by, on, sure and int(sure), _text(why)) for by, on, sure, why in rows}.values())

    def clip_votes(self, attempt: Attempt) -> list[ClipVote]:
        columns = "viewer, target, start, length, says_human, confidence, reason"
        with self._blaming_the_file():
            rows = self._rows("clip_votes", columns, attempt) if self.version > 1 else ()
            return [
                ClipVote(_text(by), on, float(start), float(length), _flag(says), sure and int(sure), _text(why))
                for by, on, start, length, says, sure, why in rows
            ]

    def merged_judges(self, attempt: Attempt) -> dict[str, str]:
        """Those whose tags came from a vote log, with that log's name."""
        with self._blaming_the_file():
            return dict(self._rows("merges", "judge, log", attempt)) if self.version > 1 else {}

    def faults(self, attempt: Attempt | None) -> list[Fault]:
        """With None, the faults that happened between rounds."""
        with self._blaming_the_file():
            rows = self._rows("faults", "t, player, kind, detail", attempt)
            return [Fault(float(t), str(player), str(kind), str(detail)) for t, player, kind, detail in rows]

    def samples(self, attempt: Attempt) -> Iterator[tuple[str, Sample]]:
        """The play logs: each sample with its observer."""
        with self._blaming_the_file():
            rows = self._rows("samples", "observer, t, opponent, distance, weapon, approach, interval", attempt)
            for observer, t, opponent, distance, weapon, approach, interval in rows:
                yield (
                    observer,
                    Sample(float(t), opponent, float(distance), str(weapon), float(approach), float(interval)),
                )

    def track(self, attempt: Attempt, name: str) -> Iterator[NDArray[Any]]:
        """A track of `tourney.tracks`, a chunk at a time, in the order it was added."""
        expected = TRACKS[name]
        query = "SELECT chunk FROM tracks WHERE attempt = ? AND name = ? ORDER BY rowid"
        with self._blaming_the_file():
            for (chunk,) in self._db.execute(query, (attempt.key, name)):
                rows = unpack_rows(chunk)
                if rows.dtype != expected:
                    raise ValueError(f"{name} have the wrong columns")
                for column in set(PLAYER_COLUMNS).intersection(rows.dtype.names or ()):
                    if ((rows[column] < -1) | (rows[column] >= len(self.players))).any():
                        raise ValueError(f"{name} name a seat that does not exist")
                yield rows

    def stored_map(self, sha256: str) -> str:
        with self._blaming_the_file():
            return unpack(self._db.execute("SELECT text FROM maps WHERE sha256 = ?", (sha256,)).fetchone()[0]).decode()

    def map_text(self, attempt: Attempt) -> str:
        """Empty for a round on an outside server."""
        query = "SELECT text FROM maps JOIN attempts ON map = sha256 WHERE attempt = ?"
        with self._blaming_the_file():
            return unpack(self._db.execute(query, (attempt.key,)).fetchone()[0]).decode()

    def learned(self, attempt: Attempt | None) -> dict[str, Any]:
        """What each bot had learned when the round ended or, with None, what it started the tournament from."""
        with self._blaming_the_file():
            return {name: json.loads(unpack(state)) for name, state in self._rows("learned", "player, state", attempt)}

    def _check(self) -> None:
        # One transaction, so that a tournament still in play cannot change between our queries.
        self._db.execute("BEGIN")
        (version,) = self._db.execute("PRAGMA user_version").fetchone()
        if version > FORMAT_VERSION:
            raise InputError(
                f"{self.path} has format version {version}, and this tourney reads up to {FORMAT_VERSION}: "
                "upgrade tourney"
            )
        self.version: int = version
        (verdict,) = self._db.execute("PRAGMA integrity_check(1)").fetchone()
        if verdict != "ok":
            raise ValueError(verdict.splitlines()[-1])
        if orphan := self._db.execute("PRAGMA foreign_key_check").fetchone():
            raise ValueError(f"a row of {orphan[0]} refers to one that is not in {orphan[2]}")

    def _read_header(self) -> None:
        query = self._db.execute
        ((identity, created, rules, seed, settings, versions),) = query(
            "SELECT id, created, rules, seed, settings, versions FROM tournament"
        )
        self.id, self.created, self.rules, self.seed = str(identity), str(created), Rules(rules), int(seed)
        self.settings: dict[str, Any] = json.loads(settings)
        self.versions: dict[str, str] = json.loads(versions)
        self.players = [
            Player(_text(name), Kind(kind), _text(program), json.loads(options), json.loads(grants))
            for name, kind, program, options, grants in query(
                "SELECT name, kind, program, options, grants FROM players ORDER BY seat"
            )
        ]
        self.attempts = [
            Attempt(
                key, int(n), _text(name), int(seed), dict(json.loads(aliases)), _FINISHED[s], played, s == "spoiled"
            )
            for key, n, name, seed, aliases, s, played in query(
                "SELECT attempt, round, map_name, seed, aliases, state, CAST(played AS REAL) FROM attempts ORDER BY 1"
            )
        ]
        latest = {attempt.round: attempt for attempt in self.attempts}
        standing = [latest[number] for number in sorted(latest) if not latest[number].spoiled]
        self.rounds = self.attempts if self._scores_spoiled else standing

    def _rows(self, table: str, columns: str, attempt: Attempt | None) -> sqlite3.Cursor:
        query = f"SELECT {columns} FROM {table} WHERE attempt IS ? ORDER BY rowid"
        return self._db.execute(query, (attempt and attempt.key,))

    @contextmanager
    def _blaming_the_file(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.ProgrammingError:
            raise
        except (sqlite3.Error, zlib.error, ValueError, TypeError, LookupError, RecursionError) as error:
            if getattr(error, "sqlite_errorname", "").startswith(("SQLITE_BUSY", "SQLITE_CANTOPEN", "SQLITE_READONLY")):
                raise InputError(f"cannot read {self.path}: {error}") from error
            raise InputError(f"{self.path} is damaged: {error}") from error


def _header(path: Path) -> bytes:
    try:
        if path.exists() and not path.is_file():
            raise InputError(f"{path} is not a file")
        with path.open("rb") as file:
            return file.read(100)
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from error


def _connect(path: Path) -> sqlite3.Connection:
    # The offsets are those of https://sqlite.org/fileformat.html#the_database_header
    header = _header(path)
    if not header.startswith(_SQLITE_MAGIC) or int.from_bytes(header[68:72]) != APPLICATION_ID:
        raise InputError(f"{path} is not a tournament file")
    path = path.resolve()
    # Opening a killed run's file without its log would leave a new, empty log beside it.
    parted_from_log = header[18] == 2 and not Path(f"{path}-wal").exists()
    return sqlite3.connect(f"{path.as_uri()}?{'immutable=1' if parted_from_log else 'mode=ro'}", uri=True)


def _flag(value: object) -> bool:
    if value not in (0, 1):
        raise ValueError(f"{value!r:.40} is neither 0 nor 1")
    return bool(value)


def _text(value: object) -> str:
    if not isinstance(value, str):
        raise ValueError(f"{value!r:.40} is not text")
    return value
