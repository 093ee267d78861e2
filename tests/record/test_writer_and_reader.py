import random
import sqlite3
import sys
from contextlib import closing
from pathlib import Path

import numpy as np
import pytest

from judging.playlog import Sample
from judging.standings import Share, Standing, wilson
from judging.votes import Kind, Rules, Tag
from tests.support.paths import SAMPLES
from tourney.errors import InputError
from tourney.record.facts import Fault, Frag, Penalty, PlayerRecord
from tourney.record.reader import TournamentReader
from tourney.record.writer import TournamentWriter
from tourney.tracks import HIT, TRACKS

VERSION_1 = SAMPLES / "record" / "version1.db"
PLAYERS = [PlayerRecord("a", Kind.BOT), PlayerRecord("b", Kind.HUMAN)]


def writer(path):
    return TournamentWriter(path, rules=Rules.CEC2011, seed=2**63 - 1, settings={"out": Path("x")}, players=PLAYERS)


def begin(file, number=1):
    file.begin_round(number, map_name="m", map_text="text", seed=2**63 - 1, aliases={})


def alter(path, statement):
    with closing(sqlite3.connect(path)) as db:
        db.executescript(statement)


def read_everything(path):
    with TournamentReader(path) as file:
        file.results()
        for attempt in file.attempts:
            file.faults(attempt), file.learned(attempt), file.map_text(attempt), list(file.samples(attempt))
            for name in TRACKS:
                list(file.track(attempt, name))


@pytest.mark.parametrize("source", ["fresh", "version 1"])
def test_everything_written_is_read_back(source, record):
    with TournamentReader(record() if source == "fresh" else VERSION_1) as file:
        assert (file.rules, file.seed, file.settings) == (Rules.BOTPRIZE2012, 7, {"rounds": 2})
        assert set(file.versions) == {"tourney", "python", "numpy", "numba"}
        assert file.players == [
            PlayerRecord("ice", Kind.BOT, "ice", {"k": 3}, {"skill": 4}),
            PlayerRecord("ann", Kind.STAND_IN),
        ]
        last = file.rounds[1]
        assert (last.round, last.map_name, last.seed, last.aliases, last.played) == (2, "DM-A", 9, {"ice": "Al"}, 66)
        assert file.map_text(last) == "{é}"
        assert file.frags(last)[1] == Frag(2.5, None, "ice", "Engine.Fell")
        assert file.tags(last) == [Tag(2, 3, "ann", "ice", False), Tag(2, 4, "ann", "ice", False)]
        assert file.faults(last) == [Fault(5, "ice", "crash", "ValueError")]
        assert list(file.samples(last)) == [("ice", Sample(6, "ann", 700, "flak", -25.5, 0.25))]
        (poses,) = file.track(last, "poses")
        assert poses[["player", "x", "yaw"]].tolist() == [(0, -1.5, 65535), (1, 2, 65535)]
        assert file.learned(last) == {"ice": {"rules": [2]}}
        results = file.results()
    assert (results.rounds, results.cut_short, results.rehearsal) == (2, False, True)
    assert results.players == (
        Standing("ice", Kind.BOT, 2, 2, 0, humanness=Share(1, 2), faults=(("crash", 2),)),
        Standing(
            "ann", Kind.STAND_IN, 0, 2, 0, accuracy=Share(1, 2), intervals={"accuracy": pytest.approx(wilson(1, 2))}
        ),
    )


def test_long_tracks_and_play_logs_keep_their_order_though_the_caller_reuses_its_array(tmp_path):
    rows = np.zeros(1000, HIT)
    with writer(tmp_path / "t.db") as file:
        begin(file)
        for start in range(0, 250_000, 1000):
            rows["t"] = np.arange(start, start + 1000)
            file.add_track("hits", rows)
        for t in range(6000):
            file.add_samples("a", [Sample(t, "b", 1, "w", 0, 1)])
    with TournamentReader(tmp_path / "t.db") as file:
        chunks = list(file.track(file.rounds[0], "hits"))
        assert [sample.t for _, sample in file.samples(file.rounds[0])] == list(range(6000))
    assert len(chunks) > 1
    assert np.array_equal(np.concatenate(chunks)["t"], np.arange(250_000))


def test_numpy_scalars_and_broken_text_are_stored_as_what_they_mean(tmp_path):
    with writer(tmp_path / "t.db") as file:
        file.add(Fault(0, "a", "no start", "bad \udcff byte"))
        begin(file)
        file.add(Penalty(np.float32(1.5), "a", "b", np.bool_(True), fatal=False))
    with TournamentReader(tmp_path / "t.db") as file:
        assert file.penalties(file.rounds[0]) == [Penalty(1.5, "a", "b", True, False)]
        assert file.faults(None) == [Fault(0, "a", "no start", "bad \\udcff byte")]


def test_a_round_played_again_is_kept_but_only_its_last_attempt_is_scored(tmp_path):
    with writer(tmp_path / "t.db") as file:
        for killer, victim, finished in [("a", "b", False), ("b", "a", True)]:
            begin(file)
            file.add(Frag(1, killer, victim, "x"))
            file.end_round(played=1, finished=finished, learned={})
    with TournamentReader(tmp_path / "t.db") as file:
        results = file.results()
        assert [file.frags(attempt)[0].killer for attempt in file.attempts] == ["a", "b"]
    assert ([p.frags for p in results.players], results.rounds, results.cut_short) == ([0, 1], 1, False)


def test_a_reader_sees_one_moment_and_does_not_hold_up_play(tmp_path):
    with writer(tmp_path / "t.db") as file:
        begin(file)
        with TournamentReader(file.path) as early:
            file.add(Frag(1, "a", "b", "x"))
            file.end_round(played=1, finished=True, learned={})
            assert early.results().players[0].frags == 0
        with TournamentReader(file.path) as late:
            assert late.results().players[0].frags == 1


def test_a_closed_file_is_one_file_and_reading_leaves_it_so(record):
    path = record("new folder/50% #1?.db" if sys.platform != "win32" else "new folder/50% #1.db")
    before = path.read_bytes()
    read_everything(path)
    assert (list(path.parent.iterdir()), path.read_bytes()) == ([path], before)


def test_nothing_is_overwritten(tmp_path):
    path = tmp_path / "t.db"
    path.write_text("mine")
    with pytest.raises(InputError, match="already exists"):
        writer(path)
    with pytest.raises(InputError, match="cannot make the folder"):
        writer(path / "inside.db")
    assert path.read_text() == "mine"


@pytest.mark.parametrize(
    ("statement", "message"),
    [
        ("PRAGMA user_version = 4", "format version 4.*upgrade"),
        ("PRAGMA application_id = 0", "not a tournament file"),
        ("DROP TABLE tags", "damaged"),
        ("UPDATE tags SET judge = 'nobody'", "damaged"),
        ("UPDATE tags SET says_human = 'no'", "damaged"),
        ("UPDATE frags SET t = 'soon'", "damaged"),
        ("UPDATE tracks SET chunk = substr(chunk, 1, 40)", "damaged"),
        ("UPDATE tracks SET name = 'hits'", "damaged"),
    ],
)
def test_a_newer_foreign_or_damaged_file_is_refused(record, statement, message):
    path = record()
    alter(path, statement)
    with pytest.raises(InputError, match=message):
        read_everything(path)


def test_a_file_cut_off_or_overwritten_anywhere_gives_no_other_error(record, tmp_path):
    whole, path, rng = record().read_bytes(), tmp_path / "broken.db", random.Random(1)
    path.write_bytes(whole[: len(whole) // 2])
    with pytest.raises(InputError, match="damaged"):
        read_everything(path)
    used = [place for place, byte in enumerate(whole) if byte]
    refused = 0
    for place in rng.sample(used, 200):
        path.write_bytes(whole[:place] + rng.randbytes(1) + whole[place + 1 :])
        try:
            read_everything(path)
        except InputError:
            refused += 1
    assert refused > 100
