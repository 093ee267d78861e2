"""`tourney run --watch`: what is recorded of the bots' intents, and who is shown it."""

import math
import shutil

import numpy as np
import pytest

from tests.support.tournaments import seat
from tests.support.web.http_pages import opened
from tourney.cli import main
from tourney.record.reader import TournamentReader
from tourney.supervisor.entrants.intents import intent_rows
from tourney.supervisor.entrants.seats import bot_seat
from tourney.supervisor.settings import Settings
from tourney.supervisor.tournament import Tournament
from tourney.web.replay.replay_routes import Following, Replay
from tourney.web.replay.round_data import read_round
from tourney.web.replay.stream import blind_stream

SOURCE = """
from tourney.agent import Bot

class Noting(Bot):
    def think(self):
        self.roam()
        self.look_at((1, 2, 3))
        self.note([round(each) for each in self.me.position[:2]])
        self.note("secret" + "é" * 500)
"""


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("watched")
    (folder / "mine.py").write_text(SOURCE, encoding="utf-8")
    seats = [seat("ours"), bot_seat("./mine.py", folder)]
    for name in ("watched", "plain"):
        settings = Settings(rounds=1, minutes=0.3, maps=("DM-Hollow",), seed=1, out=folder / f"{name}.db")
        assert Tournament(settings, seats, watched=name == "watched").play(lambda _: None, lambda: False).complete
    return folder


def track(path, name):
    with TournamentReader(path) as file:
        return b"".join(rows.tobytes() for rows in file.track(file.attempts[0], name))


def test_watching_changes_nothing_in_the_game_and_only_it_records_intents(folder):
    assert track(folder / "watched.db", "poses") == track(folder / "plain.db", "poses") != b""
    assert track(folder / "plain.db", "intents") == b""


def test_the_replay_has_each_bots_path_target_and_notes_at_their_moment(folder):
    with opened(lambda _: Replay(folder / "watched.db").routes()) as client:
        assert client.ask("rounds/1")["hasIntents"]
        ours, mine = (client.ask(f"rounds/1/0/intents/{number}")["intents"] for number in (0, 1))
    assert any(intent["path"] for intent in ours)
    assert {intent["notes"] for intent in ours} == {""}
    intent, poses = mine[20], read_round(folder / "watched.db", 1).tracks["poses"]
    poses = poses[poses["player"] == 1]
    pose, (place, rest) = poses[np.abs(poses["t"] - intent["t"]).argmin()], intent["notes"].split("\n")
    assert math.dist(map(int, place.strip("[]").split(",")), (pose["x"], pose["y"])) < 30
    assert (intent["target"], rest[:7]) == ([1, 2, 3], "secreté")
    assert len(intent["notes"].encode()) in (199, 200)


def test_clips_and_exported_tables_have_no_notes(folder, tmp_path):
    recording = read_round(folder / "watched.db", 1)
    clip = blind_stream(0.0, 10.0, 1, 2)
    assert "secret" not in repr((clip.info(recording), clip.chunk(recording, 0)))
    assert {"inputs", "intents"}.isdisjoint(recording.tracks | recording.blind_tracks)
    assert main(["export", str(folder / "watched.db"), "--out", str(tmp_path / "tables")]) == 0
    assert {b"secret" in file.read_bytes() for file in (tmp_path / "tables").iterdir()} == {False}


@pytest.mark.parametrize("following", [None, Following.START])
def test_only_a_replay_that_follows_sees_the_file_change(folder, tmp_path, following):
    path = shutil.copy(folder / "plain.db", tmp_path / "t.db")
    with opened(lambda _: Replay(path, following).routes()) as client:
        shutil.copy(folder / "watched.db", path)
        client.ask("rounds")
        assert client.ask("rounds/1")["hasIntents"] == bool(following)


def test_an_intent_that_is_not_numbers_and_text_is_left_out():
    sent = [7, [1.0, [[1, 2]], None, ""], [2.0, [], ["a", 0, 0], ""], [3.0, [], None, 5], [4.0, [[1, 2, 3]], None, "x"]]
    assert intent_rows(sent)[["t", "path_length", "path0_z", "notes"]].tolist() == [(4.0, 1, 3.0, b"x")]


@pytest.mark.parametrize(
    ("flags", "reason"), [("--humans 2", "people judge"), ("--repeat 2", "single"), ("--server 127.0.0.1", "own arena")]
)
def test_watch_is_refused(flags, reason, capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert main(["run", "--watch", *flags.split()]) == 2
    assert reason in capsys.readouterr().err
