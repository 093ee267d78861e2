"""A short tournament in real time, with every kind of child process. The workflow runs it on each system."""

import json
import subprocess
import sys

import numpy as np

from tests.support.tournaments import faults_in, raw_bot
from tourney.record.reader import TournamentReader


def tourney(folder, *words):
    done = subprocess.run([sys.executable, "-m", "tourney", *words], cwd=folder, input=b"", capture_output=True)
    assert done.returncode == 0, done.stderr.decode(errors="replace")
    return done.stdout


def test_our_bots_a_python_file_and_a_program_play_a_round_in_real_time(tmp_path):
    (tmp_path / "mine.py").write_text("from tourney_bots.hunter import Hunter\nclass Mine(Hunter): pass\n")
    program = f'{{ command = {json.dumps(raw_bot("good")["command"])}, name = "program" }}'
    (tmp_path / "t.toml").write_text(f'bots = ["ice", "falcon", "./mine.py", {program}]\nmaps = ["hollow"]\n')

    tourney(tmp_path, "run", "t.toml", "--speed", "1", "--rounds", "1", "--minutes", "0.1", "--out", "t.db")

    results = json.loads(tourney(tmp_path, "score", "t.db", "--json"))
    assert (results["rounds"], results["cut_short"]) == (1, False)
    assert [fault for fault in faults_in(tmp_path / "t.db")[0] if fault.kind != "lagging"] == []
    with TournamentReader(tmp_path / "t.db") as file:
        poses = np.concatenate(list(file.track(file.rounds[0], "poses")))
        poses_of = {player.name: poses[poses["player"] == seat] for seat, player in enumerate(file.players)}
    for name in ("falcon", "mine", "program"):
        assert poses_of[name]["vx"].any() or poses_of[name]["vy"].any(), name
    assert np.ptp(poses_of["ice"]["yaw"]) > 0  # it can stand and watch an opponent for the whole of so short a round
