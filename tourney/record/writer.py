"""Writes a tournament file as it is played."""

import hashlib
import json
import os
import platform
import sqlite3
import uuid
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import ExitStack, closing, suppress
from datetime import UTC, datetime
from importlib.metadata import version
from pathlib import Path
from typing import Any, Self

import attrs
import numpy as np
from numpy.typing import NDArray

from judging.playlog import Sample
from judging.votes import Rules, Tag
from tourney.errors import WriteError, already_exists
from tourney.record.amending import amending, connect, leave_whole, sole_writer
from tourney.record.blobs import pack, pack_rows
from tourney.record.facts import Card, Fault, Frag, Penalty, Player
from tourney.record.schema import FACT_TABLES, upgrade_from
from tourney.tracks import TRACKS

_CHUNK_BYTES = 1_000_000
_SAMPLES_A_BATCH = 5_000


class TournamentWriter:
    """Creates the file, which must not exist. What was added before `commit` or `end_round` survives a kill.

    `maps` are the texts of the rotation, and `learned` the models that the bots start from.
    """

    _attempt: int | None
    _failure: sqlite3.OperationalError | None = None

    def __init__(
        self, path: Path | str, *, rules: Rules, seed: int, settings: Mapping[str, Any], players: Sequence[Player],
        maps: Sequence[str] | None = None, learned: Mapping[str, Any] = {},
    ) -> None:  # fmt: skip
        self._prepare(Path(path))
        with ExitStack() as held:
            _make_folder(self.path.parent)
            held.enter_context(sole_writer(self.path))
            self._create(lambda: self._write_header(rules, seed, settings, players, maps, learned))
            self._db = held.enter_context(closing(connect(self.path)))
            held.callback(leave_whole, self._db)
            self._use_a_log()
            self._held = held.pop_all()

    @classmethod
    def reopen(cls, path: Path) -> Self:
        """Goes on writing a file that exists."""
        writer = cls.__new__(cls)
        writer._prepare(path)
        with ExitStack() as held:
            writer._db = held.enter_context(amending(path))
            writer._use_a_log()
            writer._held = held.pop_all()
        return writer

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def begin_round(self, number: int, *, map_name: str, map_text: str, seed: int, aliases: Mapping[str, str]) -> None:
        """Beginning a number again makes a new attempt at that round, which takes the earlier one's place."""
        self._flush()
        digest = self._add_map(map_text)
        self._attempt = self._insert("attempts", None, number, map_name, digest, seed, _json(aliases), "open", None)
        self._round = number
        self.commit()

    def add_player(self, p: Player) -> None:
        (seat,) = self._execute("SELECT count(*) FROM players").fetchone()
        self._insert("players", seat, p.name, str(p.kind), p.program, _json(p.options), _json(p.grants))

    def add_card(self, card: Card, attempt: int | None = None) -> None:
        """A card comes after the end of the attempt with that key, by default the latest."""
        (latest,) = self._execute("SELECT max(attempt) FROM attempts").fetchone()
        self._insert("cards", attempt or latest, *attrs.astuple(card))
        self.commit_facts()

    def add(self, fact: Frag | Penalty | Tag | Fault) -> None:
        """Only a fault can happen between rounds."""
        if isinstance(fact, Fault):
            # A program's output need not be valid Unicode.
            detail = fact.detail.encode(errors="backslashreplace").decode()
            self._insert("faults", self._attempt, fact.t, fact.player, fact.kind, detail)
        elif isinstance(fact, Tag):
            if fact.round != self._round:
                raise ValueError(f"a tag of round {fact.round} came in round {self._round}")
            self._insert("tags", self._open_attempt(), fact.t, fact.judge, fact.target, fact.says_human)
        else:
            self._insert(FACT_TABLES[type(fact)], self._open_attempt(), *attrs.astuple(fact))

    def add_samples(self, observer: str, samples: Iterable[Sample]) -> None:
        """Observer and opponents go by their names, not their aliases."""
        attempt = self._open_attempt()
        self._samples += [
            (
                attempt,
                observer,
                float(s.t),
                s.opponent,
                float(s.distance),
                s.weapon,
                float(s.approach),
                float(s.interval),
            )
            for s in samples
        ]
        if len(self._samples) >= _SAMPLES_A_BATCH:
            self._flush_samples()

    def add_track(self, name: str, rows: NDArray[Any]) -> None:
        """Copies `rows`, whose player columns are indexes into `players`."""
        self._open_attempt()
        if rows.dtype != TRACKS[name]:
            raise ValueError(f"these rows are not {name}: {rows.dtype}")
        self._tracks[name] += rows.tobytes()
        if len(self._tracks[name]) >= _CHUNK_BYTES:
            self._flush_track(name)

    def add_learned(self, states: Mapping[str, Any]) -> None:
        """Before the first round, these are the models that the bots start from."""
        for name, state in states.items():
            self._insert("learned", self._attempt, name, pack(json.dumps(state).encode()))

    def commit(self) -> None:
        self._flush()
        self.commit_facts()

    def commit_facts(self) -> None:
        """Leaves the play logs and tracks to gather into larger pieces."""
        if self._db.in_transaction:
            self._execute("COMMIT")

    def end_round(self, *, played: float, finished: bool, learned: Mapping[str, Any], spoiled: bool = False) -> None:
        """`played` is in game seconds."""
        attempt = self._open_attempt()
        self._flush()
        self.add_learned(learned)
        outcome = "finished" if finished else "spoiled" if spoiled else "cut"
        self._execute("UPDATE attempts SET state = ?, played = ? WHERE attempt = ?", outcome, played, attempt)
        self._attempt = None
        self.commit()
        # Moves the round into the file itself and onto the disk, where it survives a power cut too.
        with suppress(sqlite3.OperationalError):  # on a full disk it stays in the log
            self._db.execute("PRAGMA wal_checkpoint(PASSIVE)")

    def close(self) -> None:
        """A round that was not ended stays in the file, as cut short."""
        with self._held:
            self.commit()

    def _prepare(self, path: Path) -> None:
        self.path = path
        self._attempt = None
        self._round = 0
        self._samples: list[tuple[object, ...]] = []
        self._tracks = {name: bytearray() for name in TRACKS}

    def _create(self, write_header: Callable[[], None]) -> None:
        """The file takes its name only once it has a header, so that a kill cannot leave half of one."""
        if os.path.lexists(self.path):
            raise already_exists(self.path)
        draft = self.path.with_name(f"{self.path.name}-draft")
        try:
            with closing(sqlite3.connect(":memory:")) as self._db:
                write_header()
                draft.write_bytes(self._db.serialize())
            draft.rename(self.path)
        except OSError as error:
            draft.unlink(missing_ok=True)
            raise WriteError(f"cannot write {self.path}: {error.strerror}") from error

    def _write_header(
        self, rules: Rules, seed: int, settings: Mapping[str, Any], players: Sequence[Player],
        maps: Sequence[str] | None, learned: Mapping[str, Any],
    ) -> None:  # fmt: skip
        versions = {name: version(name) for name in ("tourney", "numpy", "numba")}
        versions["python"] = platform.python_version()
        created = datetime.now(UTC).isoformat(timespec="seconds")
        for statement in upgrade_from(0):
            self._execute(statement)
        if maps is not None:
            settings = {**settings, "map_digests": [self._add_map(text) for text in maps]}
        self._insert("tournament", str(uuid.uuid4()), created, str(rules), seed, _json(settings), _json(versions))
        for player in players:
            self.add_player(player)
        self.add_learned(learned)
        self.commit()

    def _use_a_log(self) -> None:
        # With a write-ahead log, someone scoring the file never blocks play, and a commit does not wait for the disk.
        self._execute("PRAGMA journal_mode = WAL")
        self._execute("PRAGMA synchronous = NORMAL")

    def _add_map(self, map_text: str) -> str:
        text = map_text.encode()
        digest = hashlib.sha256(text).hexdigest()
        if not self._execute("SELECT 1 FROM maps WHERE sha256 = ?", digest).fetchone():
            self._insert("maps", digest, pack(text))
        return digest

    def _open_attempt(self) -> int:
        if self._attempt is None:
            raise ValueError("no round has begun")
        return self._attempt

    def _flush(self) -> None:
        self._flush_samples()
        for name in self._tracks:
            self._flush_track(name)

    def _flush_samples(self) -> None:
        samples, self._samples = self._samples, []
        if samples:
            self._write(self._db.executemany, "INSERT INTO samples VALUES (?, ?, ?, ?, ?, ?, ?, ?)", samples)

    def _flush_track(self, name: str) -> None:
        rows, self._tracks[name] = np.frombuffer(self._tracks[name], TRACKS[name]), bytearray()
        step = 2 * _CHUNK_BYTES // rows.itemsize
        for start in range(0, len(rows), step):
            self._insert("tracks", self._attempt, name, pack_rows(rows[start : start + step]))

    def _insert(self, table: str, *values: object) -> int | None:
        return self._execute(f"INSERT INTO {table} VALUES ({', '.join('?' * len(values))})", *values).lastrowid

    def _execute(self, statement: str, *values: object) -> sqlite3.Cursor:
        # sqlite3 would silently store a numpy scalar as its raw bytes.
        plain = [value.item() if isinstance(value, np.generic) else value for value in values]
        return self._write(self._db.execute, statement, plain)

    def _write(self, run: Callable[[str, Any], sqlite3.Cursor], statement: str, values: object) -> sqlite3.Cursor:
        # A failure undoes what was not yet committed, so a later success could pass off a round with gaps as whole.
        if self._failure is None:
            try:
                return run(statement, values)
            except sqlite3.OperationalError as error:
                self._failure = error
        raise WriteError(f"cannot write {self.path}: {self._failure}") from self._failure


def _make_folder(folder: Path) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise WriteError(f"cannot make the folder {folder}: {error.strerror}") from error


def _json(value: Mapping[str, Any]) -> str:
    return json.dumps(dict(value), default=str)
