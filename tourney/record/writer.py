"""Writes a tournament file as it is played."""

import hashlib
import json
import os
import platform
import uuid
from collections.abc import Iterable, Mapping, Sequence
from concurrent.futures import Future
from contextlib import ExitStack, closing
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
from tourney.files.locks import sole_writer
from tourney.record.appending import Appender, Change, appending, insertion
from tourney.record.fact_reader import FactReader
from tourney.record.facts import Absence, Card, Decision, Enrolment, Fault, Frag, Penalty, PlayerRecord
from tourney.record.storage.blobs import pack, pack_rows
from tourney.record.storage.disk import as_write_error, open_draft, publish_draft, remove_drafts
from tourney.record.storage.schema import FACT_TABLES, upgrade
from tourney.tracks import LOOK, STORED_TRACKS

_CHUNK_BYTES = 1_000_000


class TournamentWriter:
    """Creates the file, which must not exist. What is added reaches it at the next commit, or a round's start or end.

    `maps` are the texts of the rotation, and `learned` the models that the bots start from.
    """

    _attempt: int | None
    _latest_attempt: int
    _unsaved: list[Change]

    def __init__(
        self, path: Path | str, *, rules: Rules, seed: int, settings: Mapping[str, Any],
        players: Sequence[PlayerRecord], maps: Sequence[str] | None = None, learned: Mapping[str, Any] = {},
    ) -> None:  # fmt: skip
        self._prepare(Path(path), str(uuid.uuid4()), seats=[], attempts=0)
        self._add_header(rules, seed, settings, players, maps, learned)
        with ExitStack() as held:
            _make_folder(self.path.parent)
            held.enter_context(sole_writer(self.path))
            self._appender = held.enter_context(closing(Appender(self.path)))
            self._create()
            self._held = held.pop_all()

    @classmethod
    def reopen(cls, path: Path) -> Self:
        """Goes on writing a file that exists."""
        writer = cls.__new__(cls)
        with ExitStack() as held:
            writer._appender = held.enter_context(appending(path))
            with FactReader(path) as file:
                seats = [player.name for player in file.players]
                writer._prepare(path, file.id, seats, max((each.key for each in file.attempts), default=0))
            writer._held = held.pop_all()
        return writer

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def begin_round(self, number: int, *, map_name: str, map_text: str, seed: int, aliases: Mapping[str, str]) -> None:
        """Beginning a number again makes a new attempt at that round, which takes the earlier one's place."""
        self._flush_tracks()
        digest = self._add_map(map_text)
        self._attempt = self._latest_attempt = self._latest_attempt + 1
        self._round = number
        self._insert("attempts", self._attempt, number, map_name, digest, seed, _json(aliases), "open", None)
        self.commit()

    def add_player(self, p: PlayerRecord) -> None:
        described = p.name, str(p.kind), p.program, _json(p.options), _json(p.grants)
        self._insert("players", len(self._seats), *described, p.code, p.setup)
        self._seats.append(p.name)

    def set_aliases(self, aliases: Mapping[str, str]) -> None:
        """For a round whose players or aliases are learned as it goes on."""
        self._unsaved.append(
            ("UPDATE attempts SET aliases = ? WHERE attempt = ?", [(_json(aliases), self._open_attempt())])
        )

    def add_merged_judge(self, judge: str, log: str) -> None:
        """Says that the judge's tags in this round come from a server's vote log."""
        self._insert("merges", self._open_attempt(), judge, log.encode(errors="backslashreplace").decode())

    def set_code(self, name: str, code: str) -> None:
        self._unsaved.append(("UPDATE players SET code = ? WHERE name = ?", [(code, name)]))

    def change_settings(self, changes: Mapping[str, Any]) -> None:
        self._unsaved.append(("UPDATE tournament SET settings = json_patch(settings, ?)", [(_json(changes),)]))

    def set_enrolments(self, enrolments: Sequence[Enrolment]) -> None:
        """Replaces the list of people who have joined. It is on the disk when this returns."""
        self._unsaved.append(("DELETE FROM judges", [()]))
        for each in enrolments:
            self._insert("judges", *attrs.astuple(each))
        self.commit()

    def add_decision(self, kind: Decision, number: int | None = None) -> None:
        """It is on the disk when this returns."""
        self._insert("decisions", str(kind), number)
        self.commit()

    def add_card(self, card: Card, attempt: int | None = None) -> None:
        """Adds it to the attempt with that key, by default the latest. It is on the disk when this returns."""
        self._insert("cards", attempt or self._latest_attempt, *attrs.astuple(card))
        self.commit()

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

    def set_absence(self, absence: Absence) -> None:
        """Takes the place of the person's absence with the same start."""
        row = self._open_attempt(), absence.player, absence.start, absence.end, str(absence.why)
        self._unsaved.append(("INSERT OR REPLACE INTO absences VALUES (?, ?, ?, ?, ?)", [row]))

    def add_samples(self, observer: str, samples: Iterable[Sample]) -> None:
        """Observer and opponents go by their names, not their aliases."""
        key = self._open_attempt()
        rows = [
            (key, observer, float(s.t), s.opponent, float(s.distance), s.weapon, float(s.approach), float(s.interval))
            for s in samples
        ]
        if rows:
            self._unsaved.append(insertion("samples", rows))

    def add_track(self, name: str, rows: NDArray[Any]) -> None:
        """Copies `rows`, whose player columns are indexes into `players`."""
        self._open_attempt()
        if rows.dtype != STORED_TRACKS[name]:
            raise ValueError(f"these rows are not {name}: {rows.dtype}")
        self._tracks[name] += rows.tobytes()
        if len(self._tracks[name]) >= _CHUNK_BYTES:
            self._flush_track(name)

    def add_stored_rows(self, table: str, rows: Sequence[Sequence[object]]) -> None:
        """Adds to this round what `FactReader.stored_rows` gives of a file with the same players."""
        if rows:
            self._unsaved.append(insertion(table, [(self._open_attempt(), *row) for row in rows]))

    def add_looks(self, looks: Mapping[str, int]) -> None:
        """By the players' names."""
        self.add_track("looks", np.array([(self._seats.index(name), look) for name, look in looks.items()], LOOK))

    def add_learned(self, states: Mapping[str, Any]) -> None:
        """Before the first round, these are the models that the bots start from."""
        for name, state in states.items():
            self._insert("learned", self._attempt, name, pack(json.dumps(state).encode()))

    def commit(self) -> None:
        """Returns once all that was added is on the disk."""
        self.start_commit().result()

    def start_commit(self, *, tracks: bool = True) -> Future[None]:
        """Without `tracks`, those are left to gather into larger pieces."""
        self._appender.raise_any_failure()
        if tracks:
            self._flush_tracks()
        changes, self._unsaved = self._unsaved, []
        return self._appender.save(changes)

    def end_round(self, *, played: float, finished: bool, learned: Mapping[str, Any], spoiled: bool = False) -> None:
        """`played` is in game seconds."""
        attempt = self._open_attempt()
        self._flush_tracks()
        self.add_learned(learned)
        outcome = "finished" if finished else "spoiled" if spoiled else "cut"
        ending = outcome, float(played), attempt
        self._unsaved.append(("UPDATE attempts SET state = ?, played = ? WHERE attempt = ?", [ending]))
        self._attempt = None
        self.commit()

    def close(self) -> None:
        """A round that was not ended stays in the file, as cut short."""
        with self._held:
            self.commit()

    def _prepare(self, path: Path, identity: str, seats: list[str], attempts: int) -> None:
        self.path, self.id, self._seats, self._latest_attempt = path, identity, seats, attempts
        self._attempt = None
        self._round = 0
        self._unsaved = []
        self._tracks = {name: bytearray() for name in STORED_TRACKS}

    def _add_header(
        self, rules: Rules, seed: int, settings: Mapping[str, Any], players: Sequence[PlayerRecord],
        maps: Sequence[str] | None, learned: Mapping[str, Any],
    ) -> None:  # fmt: skip
        versions = {name: version(name) for name in ("tourney", "numpy", "numba")}
        versions["python"] = platform.python_version()
        created = datetime.now(UTC).isoformat(timespec="seconds")
        if maps is not None:
            settings = {**settings, "map_digests": [self._add_map(text) for text in maps]}
        self._insert("tournament", self.id, created, str(rules), seed, _json(settings), _json(versions))
        for player in players:
            self.add_player(player)
        self.add_learned(learned)

    def _create(self) -> None:
        if os.path.lexists(self.path):
            raise already_exists(self.path)
        with as_write_error(self.path):
            remove_drafts(self.path)
            with closing(open_draft(self.path)) as db, db:
                upgrade(db)
                for statement, rows in self._unsaved:
                    db.executemany(statement, rows)
            publish_draft(self.path)
        self._unsaved = []

    def _add_map(self, map_text: str) -> str:
        text = map_text.encode()
        digest = hashlib.sha256(text).hexdigest()
        self._unsaved.append(("INSERT OR IGNORE INTO maps VALUES (?, ?)", [(digest, pack(text))]))
        return digest

    def _open_attempt(self) -> int:
        if self._attempt is None:
            raise ValueError("no round has begun")
        return self._attempt

    def _flush_tracks(self) -> None:
        for name in self._tracks:
            self._flush_track(name)

    def _flush_track(self, name: str) -> None:
        rows, self._tracks[name] = np.frombuffer(self._tracks[name], STORED_TRACKS[name]), bytearray()
        step = 2 * _CHUNK_BYTES // rows.itemsize
        for start in range(0, len(rows), step):
            self._insert("tracks", self._attempt, name, pack_rows(rows[start : start + step]))

    def _insert(self, table: str, *values: object) -> None:
        # sqlite3 would silently store a numpy scalar as its raw bytes.
        row = [value.item() if isinstance(value, np.generic) else value for value in values]
        self._unsaved.append(insertion(table, [row]))


def _make_folder(folder: Path) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise WriteError(f"cannot make the folder {folder}: {error.strerror}") from error


def _json(value: Mapping[str, Any]) -> str:
    return json.dumps(dict(value), default=str)
