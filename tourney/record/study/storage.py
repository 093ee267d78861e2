"""The two SQLite files beside a study's design: its results, and the private file with the panel's ids.

Like a tournament file, each is replaced by a finished draft and never changed in place.
"""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

import attrs

from tourney.errors import InputError
from tourney.record.appending import Change
from tourney.record.fact_reader import is_database
from tourney.record.storage.disk import as_write_error, draft_of, open_draft, publish_draft, remove_drafts


@attrs.frozen
class StudyFile:
    """The format of one of a study's files."""

    name: str
    suffix: str
    application_id: int
    version: int
    permissions: int
    tables: str
    later_tables: str = ""  # which a file of an earlier version lacks

    def path(self, design_path: Path) -> Path:
        return design_path.with_suffix(self.suffix)

    @contextmanager
    def reading(self, design_path: Path) -> Iterator[sqlite3.Connection]:
        """A copy of the file as it is now, also while it is being written. With no file, the tables are empty."""
        path = self.path(design_path)
        try:
            with closing(sqlite3.connect(":memory:")) as db:
                if path.exists():
                    self._copy(path, db)
                else:
                    db.executescript(self.tables)
                db.executescript(self.later_tables)
                yield db
        except (sqlite3.DatabaseError, ValueError, TypeError, LookupError) as error:
            raise InputError(f"{path} is damaged: {error}") from error

    def rewrite(self, design_path: Path, changes: list[Change]) -> None:
        """Makes the file if there is none, and leaves no trace of what the changes delete. The caller has the lock."""
        path = self.path(design_path)
        with as_write_error(path):
            remove_drafts(path)
            draft_of(path).touch(path.stat().st_mode if path.exists() else self.permissions)
            with closing(open_draft(path)) as draft:
                with self.reading(design_path) as db:
                    db.backup(draft)
                draft.executescript(
                    f"PRAGMA application_id = {self.application_id}; PRAGMA user_version = {self.version}"
                )
                for statement, rows in changes:
                    draft.executemany(statement, rows)
                draft.commit()
                draft.execute("VACUUM")
            publish_draft(path)

    def _copy(self, path: Path, db: sqlite3.Connection) -> None:
        if is_database(path):
            with closing(sqlite3.connect(f"{path.resolve().as_uri()}?mode=ro", uri=True)) as file:
                file.executescript("BEGIN; SELECT count(*) FROM sqlite_master")  # a backup would wait for ever
                file.backup(db)
        if db.execute("PRAGMA application_id").fetchone() != (self.application_id,):
            raise InputError(f"{path} is not a {self.name}")
        if (version := db.execute("PRAGMA user_version").fetchone()[0]) > self.version:
            raise InputError(
                f"{path} has format version {version}, and this tourney reads up to {self.version}: upgrade tourney"
            )
        if (verdict := db.execute("PRAGMA quick_check(1)").fetchone()[0]) != "ok":
            raise ValueError(verdict.splitlines()[-1])


_RESULTS_TABLES = """
CREATE TABLE study (id TEXT NOT NULL);
CREATE TABLE designs (number INTEGER PRIMARY KEY, at TEXT NOT NULL, content TEXT NOT NULL);
CREATE TABLE participants (
    name TEXT PRIMARY KEY, consented TEXT NOT NULL, design INTEGER NOT NULL REFERENCES designs, device TEXT NOT NULL,
    answered TEXT, answers TEXT NOT NULL
);
CREATE TABLE trials (
    participant TEXT NOT NULL REFERENCES participants ON DELETE CASCADE, position INTEGER NOT NULL, task TEXT NOT NULL,
    asks_human INTEGER, asks_confidence INTEGER, PRIMARY KEY (participant, position)
);
CREATE TABLE clips (
    participant TEXT NOT NULL, position INTEGER NOT NULL, side INTEGER NOT NULL, attempt INTEGER NOT NULL,
    target TEXT NOT NULL, start REAL NOT NULL, length REAL NOT NULL, tournament TEXT NOT NULL,
    PRIMARY KEY (participant, position, side), FOREIGN KEY (participant, position) REFERENCES trials ON DELETE CASCADE
);
CREATE TABLE votes (
    participant TEXT NOT NULL, position INTEGER NOT NULL, at TEXT NOT NULL, says_human INTEGER NOT NULL,
    confidence INTEGER NOT NULL, reason TEXT NOT NULL, response_seconds REAL NOT NULL, watched_seconds REAL NOT NULL,
    frame_rate REAL NOT NULL,
    PRIMARY KEY (participant, position), FOREIGN KEY (participant, position) REFERENCES trials ON DELETE CASCADE
);
"""
_FORGOTTEN_TABLE = "CREATE TABLE IF NOT EXISTS forgotten (participants INTEGER NOT NULL)"  # since version 2
_PRIVATE_TABLES = """
CREATE TABLE ids (id TEXT PRIMARY KEY, participant TEXT NOT NULL UNIQUE, parameters TEXT NOT NULL);
"""

RESULTS = StudyFile(
    "study's results file", ".results.db", int.from_bytes(b"TRNS"), 2, 0o666, _RESULTS_TABLES, _FORGOTTEN_TABLE
)
PRIVATE = StudyFile("study's private file", ".private.db", int.from_bytes(b"TRNP"), 1, 0o600, _PRIVATE_TABLES)
