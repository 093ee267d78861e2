"""Reads a tournament file's facts, also while it is being written, and never changes it."""

import json
import sqlite3
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any, Self

from numpy.typing import NDArray

from judging.playlog import Sample
from judging.votes import Kind, Rules, Tag
from tourney.errors import InputError
from tourney.record.absences import RoundTags
from tourney.record.facts import (
    Absence,
    Attempt,
    Away,
    Card,
    ClipVote,
    Decision,
    Enrolment,
    Fault,
    Frag,
    Penalty,
    PlayerRecord,
)
from tourney.record.storage.blobs import unpack, unpack_rows
from tourney.record.storage.schema import APPLICATION_ID, FORMAT_VERSION, upgrade
from tourney.record.stored_settings import is_not_fully_blind, played_on_stock_server, played_on_ut2004
from tourney.tracks import PLAYER_COLUMNS, STORED_TRACKS

_SQLITE_MAGIC = b"SQLite format 3\0"
_KIB_IN_MEMORY = 64_000
_NOT_THE_FILES_FAULT = ("SQLITE_BUSY", "SQLITE_CANTOPEN", "SQLITE_READONLY", "SQLITE_FULL", "SQLITE_IOERR")
_FINISHED = {"finished": True, "cut": False, "open": False, "spoiled": False}


def is_database(path: Path) -> bool:
    return _header(path).startswith(_SQLITE_MAGIC)


class FactReader:
    """A copy of a tournament file as it was when opened, with a method for each kind of fact.

    `attempts` lists every playing of a round. `rounds` lists those that are scored: the last attempt at each round,
    unless it was spoiled. With `spoiled` it lists them all, and a number may repeat.
    """

    def __init__(self, path: Path | str, *, spoiled: bool = False) -> None:
        self.path, self._scores_spoiled = Path(path), spoiled
        self._db = sqlite3.connect("")  # a private copy, in memory until it is too large for that
        try:
            with self._as_input_error():
                self._copy_the_file()
                self._check()
                upgrade(self._db)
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

    @property
    def on_ut2004(self) -> bool:
        return played_on_ut2004(self.settings)

    @property
    def on_stock_server(self) -> bool:
        return played_on_stock_server(self.settings)

    @property
    def not_fully_blind(self) -> bool:
        return is_not_fully_blind(self.on_stock_server, self.rules, (player.kind for player in self.players))

    def scored_facts(self, attempt: Attempt) -> list[Frag | Penalty | Tag | Absence]:
        return [*self.frags(attempt), *self.penalties(attempt), *self.tags(attempt), *self.absences(attempt)]

    def frags(self, attempt: Attempt) -> list[Frag]:
        with self._as_input_error():
            rows = self._rows("frags", "t, killer, victim, cause", attempt)
            return [Frag(float(t), killer, victim, str(cause)) for t, killer, victim, cause in rows]

    def penalties(self, attempt: Attempt) -> list[Penalty]:
        with self._as_input_error():
            rows = self._rows("penalties", "t, judge, target, correct, fatal", attempt)
            return [Penalty(float(t), by, on, _flag(right), _flag(fatal)) for t, by, on, right, fatal in rows]

    def tags(self, attempt: Attempt) -> list[Tag]:
        with self._as_input_error():
            rows = self._rows("tags", "t, judge, target, says_human", attempt)
            return [Tag(attempt.round, float(t), judge, target, _flag(says)) for t, judge, target, says in rows]

    def absences(self, attempt: Attempt) -> list[Absence]:
        with self._as_input_error():
            rows = self._rows("absences", "player, start, until, why", attempt)
            found = (
                Absence(who, float(t), None if end is None else float(end), Away(why)) for who, t, end, why in rows
            )
            return sorted(found, key=lambda absence: absence.start)

    def stored_rows(self, table: str, attempt: Attempt) -> list[tuple[Any, ...]]:
        """As they are in the file, but without the attempt."""
        with self._as_input_error():
            return [row[1:] for row in self._rows(table, "*", attempt)]

    def round_tags(self, attempt: Attempt) -> RoundTags:
        return RoundTags(self.rules, self.tags(attempt), self.absences(attempt), self.merged_judges(attempt))

    def votes(self, attempt: Attempt) -> list[Tag]:
        """The tags that count."""
        return self.round_tags(attempt).votes()

    def cards(self, attempt: Attempt) -> list[Card]:
        """Each judge's latest card on each target."""
        with self._as_input_error():
            rows = self._rows("cards", "judge, target, confidence, reason", attempt)
            return list({(by, on): Card(by, on, sure and int(sure), _text(why)) for by, on, sure, why in rows}.values())

    def clip_votes(self, attempt: Attempt) -> list[ClipVote]:
        columns = "viewer, target, start, length, says_human, confidence, reason"
        with self._as_input_error():
            rows = self._rows("clip_votes", columns, attempt)
            return [
                ClipVote(_text(by), on, float(start), float(length), _flag(says), sure and int(sure), _text(why))
                for by, on, start, length, says, sure, why in rows
            ]

    def people(self) -> list[str]:
        """Every spelling of a person's name: those who had a seat, then those who only judged clips or joined."""
        viewers = [vote.viewer for attempt in self.attempts for vote in self.clip_votes(attempt)]
        seated = [player.name for player in self.players if player.kind is Kind.HUMAN]
        return list(dict.fromkeys([*seated, *viewers, *(each.name for each in self.enrolments())]))

    def enrolments(self) -> list[Enrolment]:
        with self._as_input_error():
            rows = self._db.execute("SELECT * FROM judges ORDER BY rowid")
            return [Enrolment(_text(n), _text(c), _text(a), int(b), *map(_flag, flags)) for n, c, a, b, *flags in rows]

    def decisions(self) -> set[tuple[Decision, int | None]]:
        """Each with the round that it is about, if any."""
        with self._as_input_error():
            return {(Decision(kind), number) for kind, number in self._db.execute("SELECT kind, round FROM decisions")}

    def merged_judges(self, attempt: Attempt) -> dict[str, str]:
        """Those whose tags came from a vote log, with that log's name."""
        with self._as_input_error():
            return dict(self._rows("merges", "judge, log", attempt))

    def faults(self, attempt: Attempt | None) -> list[Fault]:
        """With None, the faults that happened between rounds."""
        with self._as_input_error():
            rows = self._rows("faults", "t, player, kind, detail", attempt)
            return [Fault(float(t), str(player), str(kind), str(detail)) for t, player, kind, detail in rows]

    def samples(self, attempt: Attempt) -> Iterator[tuple[str, Sample]]:
        """The play logs: each sample with its observer."""
        with self._as_input_error():
            rows = self._rows("samples", "observer, t, opponent, distance, weapon, approach, interval", attempt)
            for observer, t, opponent, distance, weapon, approach, interval in rows:
                yield (
                    observer,
                    Sample(float(t), opponent, float(distance), str(weapon), float(approach), float(interval)),
                )

    def track(self, attempt: Attempt, name: str) -> Iterator[NDArray[Any]]:
        """A track of `tourney.tracks`, a chunk at a time, in the order it was added."""
        expected = STORED_TRACKS[name]
        query = "SELECT chunk FROM tracks WHERE attempt = ? AND name = ? ORDER BY rowid"
        with self._as_input_error():
            for (chunk,) in self._db.execute(query, (attempt.key, name)):
                rows = unpack_rows(chunk)
                if rows.dtype != expected:
                    raise ValueError(f"{name} have the wrong columns")
                for column in set(PLAYER_COLUMNS).intersection(rows.dtype.names or ()):
                    if ((rows[column] < -1) | (rows[column] >= len(self.players))).any():
                        raise ValueError(f"{name} name a seat that does not exist")
                if len(rows):  # `forget` could leave a chunk empty in format 2
                    yield rows

    def stored_map(self, sha256: str) -> str:
        with self._as_input_error():
            return unpack(self._db.execute("SELECT text FROM maps WHERE sha256 = ?", (sha256,)).fetchone()[0]).decode()

    def map_text(self, attempt: Attempt) -> str:
        """Empty for a round on a UT2004 server."""
        query = "SELECT text FROM maps JOIN attempts ON map = sha256 WHERE attempt = ?"
        with self._as_input_error():
            return unpack(self._db.execute(query, (attempt.key,)).fetchone()[0]).decode()

    def learned(self, attempt: Attempt | None) -> dict[str, Any]:
        """What each bot had learned when the round ended or, with None, what it started the tournament from."""
        with self._as_input_error():
            return {name: json.loads(unpack(state)) for name, state in self._rows("learned", "player, state", attempt)}

    def read_everything(self) -> None:
        """Raises if any part is damaged."""
        self.faults(None), self.learned(None), self.enrolments(), self.decisions()
        for attempt in self.attempts:
            for read in (self.scored_facts, self.cards, self.clip_votes, self.faults, self.learned, self.map_text):
                read(attempt)
            for rows in (self.samples(attempt), *(self.track(attempt, name) for name in STORED_TRACKS)):
                sum(1 for _ in rows)

    def copy_to(self, db: sqlite3.Connection) -> None:
        """Copies the file into `db`, in the current format."""
        self._db.backup(db)
        db.executescript("PRAGMA journal_mode = DELETE; PRAGMA journal_mode = MEMORY")  # its header may ask for a -wal
        if self.lacks_its_wal:
            db.execute("INSERT INTO decisions VALUES (?, ?)", (Decision.WITHOUT_LOG, self._last_round))

    def _copy_the_file(self) -> None:
        # The offsets are those of https://sqlite.org/fileformat.html#the_database_header
        header, path = _header(self.path), self.path.resolve()
        if not header.startswith(_SQLITE_MAGIC) or int.from_bytes(header[68:72]) != APPLICATION_ID:
            raise InputError(f"{self.path} is not a tournament file")
        # A killed run of format 2 left its last moments in a write-ahead log. Any other such log is another database's.
        wants_wal, has_wal = header[18] == 2, Path(f"{path}-wal").exists()
        self.lacks_its_wal = wants_wal and not has_wal
        mode = "mode=ro" if wants_wal == has_wal else "immutable=1"
        with closing(sqlite3.connect(f"{path.as_uri()}?{mode}", uri=True)) as file:
            file.executescript("BEGIN; SELECT count(*) FROM sqlite_master")  # a backup would wait for a lock for ever
            self._db.execute(f"PRAGMA cache_size = -{_KIB_IN_MEMORY}")
            file.backup(self._db)

    def _check(self) -> None:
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
            PlayerRecord(
                _text(name), Kind(kind), _text(program), json.loads(options), json.loads(grants), *map(_text, digests)
            )
            for name, kind, program, options, grants, *digests in query(
                "SELECT name, kind, program, options, grants, code, setup FROM players ORDER BY seat"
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
        self.finished = sum(attempt.finished for attempt in self.rounds)
        self._last_round = max(latest, default=0)
        self.lacks_its_wal &= self._last_round < self.settings.get("rounds", 0)
        lacks_its_end = self.lacks_its_wal or (Decision.WITHOUT_LOG, self._last_round) in self.decisions()
        self.cut_short = self.finished < len(self.rounds) or lacks_its_end

    def _rows(self, table: str, columns: str, attempt: Attempt | None) -> sqlite3.Cursor:
        query = f"SELECT {columns} FROM {table} WHERE attempt IS ? ORDER BY rowid"
        return self._db.execute(query, (attempt and attempt.key,))

    @contextmanager
    def _as_input_error(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.ProgrammingError:
            raise
        except (sqlite3.Error, zlib.error, ValueError, TypeError, LookupError, RecursionError) as error:
            if getattr(error, "sqlite_errorname", "").startswith(_NOT_THE_FILES_FAULT):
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


def _flag(value: object) -> bool:
    if value not in (0, 1):
        raise ValueError(f"{value!r:.40} is neither 0 nor 1")
    return bool(value)


def _text(value: object) -> str:
    if not isinstance(value, str):
        raise ValueError(f"{value!r:.40} is not text")
    return value
