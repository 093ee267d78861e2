"""The one file, with nothing beside it, holds all that was confirmed. The kills benchmark tries real evenings."""

import os
import shutil
import sqlite3
import subprocess
import sys
import threading
from contextlib import closing

import numpy as np
import pytest

from judging.votes import Kind, Rules, Tag
from tests.support.paths import SAMPLES
from tourney.record.facts import Card, Frag, PlayerRecord
from tourney.record.reader import TournamentReader
from tourney.record.writer import TournamentWriter
from tourney.tracks import HIT

FORMAT_2 = SAMPLES / "record" / "format2"
PLAYERS = [PlayerRecord("a", Kind.BOT), PlayerRecord("b", Kind.HUMAN)]

KILLED = """
import os, sys
from judging.votes import Kind, Rules, Tag
from tourney.record.facts import Card, PlayerRecord
from tourney.record.writer import TournamentWriter
players = [PlayerRecord("old bot", Kind.BOT), PlayerRecord("old judge", Kind.HUMAN)]
file = TournamentWriter(sys.argv[1], rules=Rules.BOTPRIZE2012, seed=1, settings={}, players=players)
for number in range(1, int(sys.argv[2]) + 1):
    if number > 1:
        file.end_round(played=1, finished=True, learned={})
        file.add_card(Card("old judge", "old bot", 3, "why"))
    file.begin_round(number, map_name="m", map_text="", seed=1, aliases={})
    file.add(Tag(number, 1, "old judge", "old bot", True))
    file.commit()
os._exit(0)
"""


def kill_in_round(number, path):
    subprocess.run([sys.executable, "-c", KILLED, path, str(number)], check=True)


def playing(path):
    file = TournamentWriter(path, rules=Rules.BOTPRIZE2012, seed=1, settings={}, players=PLAYERS)
    file.begin_round(1, map_name="m", map_text="", seed=1, aliases={})
    return file


def vote(file, t=1):
    file.add(Tag(1, t, "b", "a", True))
    file.commit()


def tags_in(path):
    """As any program would count them."""
    with closing(sqlite3.connect(path)) as db:
        assert db.execute("PRAGMA integrity_check").fetchone() == ("ok",)
        return db.execute("SELECT count(*) FROM tags").fetchone()[0]


def test_after_a_kill_the_file_alone_has_every_vote_and_card_and_knows_that_it_was_cut_short(tmp_path):
    kill_in_round(2, tmp_path / "t.db")
    with TournamentReader(shutil.copy(tmp_path / "t.db", tmp_path / "mailed.db")) as file:
        results = file.results()
        assert (results.rounds, results.cut_short, results.players[0].humanness.of) == (1, True, 2)
        assert file.cards(file.attempts[0]) == [Card("old judge", "old bot", 3, "why")]


@pytest.mark.parametrize("killed", ["in round 1", "in round 2", "by the last release"])
def test_a_new_file_takes_nothing_from_a_deleted_one(tmp_path, killed):
    path = tmp_path / "t.db"
    if killed.startswith("in"):
        kill_in_round(int(killed[-1]), path)
        path.unlink()
    else:
        shutil.copy(FORMAT_2 / "killed.db-wal", tmp_path / "t.db-wal")
    with playing(path) as file:
        vote(file)
    with TournamentReader(path) as file:
        assert (file.players, len(file.attempts), tags_in(path)) == (PLAYERS, 1, 1)
    assert list(tmp_path.iterdir()) == [path]


def test_a_file_that_is_put_beside_anothers_log_is_read_as_it_is(tmp_path):
    shutil.copy(FORMAT_2 / "killed.db-wal", tmp_path / "t.db-wal")
    with TournamentReader(shutil.copy(FORMAT_2 / "rehearsal.db", tmp_path / "t.db")) as file:
        assert [player.name for player in file.players][:2] == ["hunter", "stand-in-1"]


def test_at_every_step_of_a_save_the_file_is_whole_and_none_of_it_waits_for_the_disk(tmp_path, monkeypatch):
    """What a power cut would leave: only what was synced, under the name that was last synced."""
    path, on_disk, named, fsync = tmp_path / "t.db", {}, [], os.fsync

    def sync(descriptor):
        fsync(descriptor)
        for file in tmp_path.glob("t.db*"):
            if file.stat().st_ino == os.fstat(descriptor).st_ino:
                on_disk[file.stat().st_ino] = file.read_bytes()
        if os.fstat(descriptor).st_ino == tmp_path.stat().st_ino:
            named.append(path.stat().st_ino)
        assert not named or on_disk[named[-1]] == path.read_bytes()

    monkeypatch.setattr(os, "fsync", sync)
    with playing(path) as file:
        for votes in range(1, 5):
            vote(file, votes)
            (tmp_path / "left.db").write_bytes(on_disk[named[-1]])
            assert tags_in(tmp_path / "left.db") == votes


def test_a_copy_that_is_begun_before_a_save_and_ended_after_it_is_whole(tmp_path):
    with playing(tmp_path / "t.db") as file:
        for votes in range(4):
            with file.path.open("rb", buffering=0) as copying:
                start = copying.read(8192)
                rows = np.zeros(9000, HIT)
                rows["t"] = np.random.default_rng(votes).random(len(rows))
                file.add_track("hits", rows)
                vote(file, votes)
                (tmp_path / "copy.db").write_bytes(start + copying.read())
            assert tags_in(tmp_path / "copy.db") == votes


def test_another_program_that_keeps_reading_holds_up_no_vote(tmp_path):
    with playing(tmp_path / "t.db") as file, closing(sqlite3.connect(file.path)) as other:
        other.execute("BEGIN")
        assert other.execute("SELECT count(*) FROM tags").fetchone() == (0,)
        for votes in range(1, 4):
            vote(file, votes)
            assert tags_in(shutil.copy(file.path, tmp_path / "copy.db")) == votes
        assert other.execute("SELECT count(*) FROM tags").fetchone() == (0,)


def test_a_file_system_without_hard_links_loses_nothing(tmp_path, monkeypatch):
    def refuse(*_):
        raise PermissionError

    monkeypatch.setattr(os, "link", refuse)
    with playing(tmp_path / "t.db") as file:
        for votes in range(1, 4):
            vote(file, votes)
            assert tags_in(file.path) == votes


def test_play_goes_on_while_the_disk_is_busy(tmp_path, monkeypatch):
    free, fsync = threading.Event(), os.fsync
    with playing(tmp_path / "t.db") as file:
        monkeypatch.setattr(os, "fsync", lambda descriptor: free.wait() and fsync(descriptor))
        file.add(Tag(1, 1, "b", "a", True))
        saved = file.start_commit()
        file.add(Frag(2, "a", "b", "x"))
        assert (saved.done(), tags_in(file.path)) == (False, 0)
        free.set()
        saved.result()
        assert tags_in(file.path) == 1
