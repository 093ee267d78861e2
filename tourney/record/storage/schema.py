"""The tables of a tournament file. docs/reference/file-formats.md describes them."""

import sqlite3

from judging.votes import Tag
from tourney.record.facts import Fault, Frag, Penalty

FORMAT_VERSION = 3
APPLICATION_ID = int.from_bytes(b"TRNY")

# After `attempt`, each of these tables has its class's fields in order. A tag's round is that of its attempt.
FACT_TABLES = {Frag: "frags", Penalty: "penalties", Tag: "tags", Fault: "faults"}

_VERSION_1 = f"""
PRAGMA application_id = {APPLICATION_ID};

CREATE TABLE tournament (
    id TEXT NOT NULL, created TEXT NOT NULL, rules TEXT NOT NULL, seed INTEGER NOT NULL,
    settings TEXT NOT NULL, versions TEXT NOT NULL
);
CREATE TABLE players (
    seat INTEGER PRIMARY KEY, name TEXT NOT NULL UNIQUE, kind TEXT NOT NULL, program TEXT NOT NULL,
    options TEXT NOT NULL, grants TEXT NOT NULL
);
CREATE TABLE maps (sha256 TEXT PRIMARY KEY, text BLOB NOT NULL);
CREATE TABLE attempts (
    attempt INTEGER PRIMARY KEY, round INTEGER NOT NULL, map_name TEXT NOT NULL, map TEXT NOT NULL REFERENCES maps,
    seed INTEGER NOT NULL, aliases TEXT NOT NULL, state TEXT NOT NULL, played REAL
);
CREATE TABLE frags (
    attempt INTEGER NOT NULL REFERENCES attempts, t REAL NOT NULL,
    killer TEXT REFERENCES players (name), victim TEXT NOT NULL REFERENCES players (name), cause TEXT NOT NULL
);
CREATE TABLE penalties (
    attempt INTEGER NOT NULL REFERENCES attempts, t REAL NOT NULL,
    judge TEXT NOT NULL REFERENCES players (name), target TEXT NOT NULL REFERENCES players (name),
    correct INTEGER NOT NULL, fatal INTEGER NOT NULL
);
CREATE TABLE tags (
    attempt INTEGER NOT NULL REFERENCES attempts, t REAL NOT NULL,
    judge TEXT NOT NULL REFERENCES players (name), target TEXT NOT NULL REFERENCES players (name),
    says_human INTEGER NOT NULL
);
CREATE TABLE faults (
    attempt INTEGER REFERENCES attempts, t REAL NOT NULL, player TEXT NOT NULL, kind TEXT NOT NULL, detail TEXT NOT NULL
);
CREATE TABLE samples (
    attempt INTEGER NOT NULL REFERENCES attempts, observer TEXT NOT NULL REFERENCES players (name), t REAL NOT NULL,
    opponent TEXT NOT NULL REFERENCES players (name), distance REAL NOT NULL, weapon TEXT NOT NULL,
    approach REAL NOT NULL, interval REAL NOT NULL
);
CREATE TABLE tracks (attempt INTEGER NOT NULL REFERENCES attempts, name TEXT NOT NULL, chunk BLOB NOT NULL);
CREATE TABLE learned (
    attempt INTEGER REFERENCES attempts, player TEXT NOT NULL REFERENCES players (name), state BLOB NOT NULL
);

CREATE INDEX frags_by_attempt ON frags (attempt);
CREATE INDEX penalties_by_attempt ON penalties (attempt);
CREATE INDEX tags_by_attempt ON tags (attempt);
CREATE INDEX samples_by_attempt ON samples (attempt);
CREATE INDEX tracks_by_attempt ON tracks (attempt, name);
"""

_VERSION_2 = """
CREATE TABLE cards (
    attempt INTEGER NOT NULL REFERENCES attempts,
    judge TEXT NOT NULL REFERENCES players (name), target TEXT NOT NULL REFERENCES players (name),
    confidence INTEGER, reason TEXT NOT NULL
);
CREATE TABLE clip_votes (
    attempt INTEGER NOT NULL REFERENCES attempts, viewer TEXT NOT NULL, target TEXT NOT NULL REFERENCES players (name),
    start REAL NOT NULL, length REAL NOT NULL, says_human INTEGER NOT NULL, confidence INTEGER, reason TEXT NOT NULL
);
CREATE TABLE merges (
    attempt INTEGER NOT NULL REFERENCES attempts, judge TEXT NOT NULL REFERENCES players (name), log TEXT NOT NULL
);
"""

_VERSION_3 = """
ALTER TABLE players ADD COLUMN code TEXT NOT NULL DEFAULT '';
ALTER TABLE players ADD COLUMN setup TEXT NOT NULL DEFAULT '';
CREATE TABLE judges (
    name TEXT NOT NULL UNIQUE, consent TEXT NOT NULL, agreed TEXT NOT NULL, browsers INTEGER NOT NULL,
    practised INTEGER NOT NULL, removed INTEGER NOT NULL, claimable INTEGER NOT NULL
);
CREATE TABLE decisions (kind TEXT NOT NULL, round INTEGER);
CREATE TABLE absences (
    attempt INTEGER NOT NULL REFERENCES attempts, player TEXT NOT NULL REFERENCES players (name),
    start REAL NOT NULL, until REAL, why TEXT NOT NULL, PRIMARY KEY (attempt, player, start)
);
"""


def upgrade(db: sqlite3.Connection) -> None:
    """Brings a database up to the current format. An empty one has version 0."""
    (version,) = db.execute("PRAGMA user_version").fetchone()
    script = "".join((_VERSION_1, _VERSION_2, _VERSION_3)[version:])
    db.executescript(f"BEGIN; {script} PRAGMA user_version = {FORMAT_VERSION}; COMMIT")
