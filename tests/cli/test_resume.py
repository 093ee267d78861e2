"""Stopping a tournament in every way, and going on with it. The kills benchmark does so at random moments."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from tourney.arena.maps.catalogue import load_map
from tourney.arena.maps.file import map_text
from tourney.cli import main
from tourney.errors import ServerError
from tourney.record.analysis.analyse import analyse
from tourney.record.reader import TournamentReader
from tourney.supervisor.rounds.round import Round
from tourney.supervisor.venues.lockstep import Lockstep

FLAGS = ["--seed", "6", "--rounds", "3", "--minutes", "0.5", "--bots", "ice,falcon", "--stand-ins", "2"]
FLAGS += ["--natives", "1", "--damage", "1", "--json"]


def played(path):
    with TournamentReader(path) as file:
        rounds = [(a.round, a.aliases, file.scored_facts(a), file.learned(a)) for a in file.rounds]
    return figures(analyse([Path(path)]).results.as_json()), rounds


def figures(results):
    return {key: value for key, value in results.items() if key not in ("file", "left_out")}


@pytest.fixture(scope="module")
def unbroken_file(tmp_path_factory):
    path = tmp_path_factory.mktemp("unbroken") / "t.db"
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("tourney.record.known_players.lab_folder", lambda: path.parent / "no-library")
        assert main(["run", *FLAGS, "--maps", "hollow,warren", "--out", str(path)]) == 0
    return path


@pytest.fixture(scope="module")
def unbroken(unbroken_file):
    return played(unbroken_file)


def failing_in_round_2(patch, error, times=1):
    play, failures = Lockstep.play, []

    async def play_half(self, round_, should_stop):
        if round_.plan.number != 2 or len(failures) >= times:
            return await play(self, round_, should_stop)
        await play(self, round_, lambda: round_.referee.played > 20)
        failures.append(error)
        raise error

    patch.setattr(Round, "is_report_due", True)  # or the referee would learn the time only once a minute
    patch.setattr(Lockstep, "play", play_half)


def test_after_ctrl_c_the_printed_command_ends_as_an_unbroken_run_does(tmp_path, monkeypatch, capsys, unbroken):
    monkeypatch.chdir(tmp_path)
    own_map = tmp_path / "mine.json"
    own_map.write_text(map_text(load_map("hollow")))
    failing_in_round_2(monkeypatch, KeyboardInterrupt())
    assert main(["run", *FLAGS, "--maps", "./mine.json,warren", "--out", "my run.db"]) == 130
    assert "tourney resume 'my run.db'" in capsys.readouterr().err
    own_map.unlink()

    assert main(["resume", "my run.db", "--json"]) == 0

    assert played("my run.db") == unbroken
    assert figures(json.loads(capsys.readouterr().out)) == unbroken[0]
    assert main(["resume", "my run.db", "--json"]) == 0
    assert played("my run.db") == unbroken


@pytest.mark.parametrize(("failures", "status"), [(2, 0), (3, 1)])
def test_a_spoiled_round_is_played_again_up_to_three_times(tmp_path, monkeypatch, capsys, unbroken, failures, status):
    failing_in_round_2(monkeypatch, ServerError("it died"), failures)
    assert main(["run", *FLAGS, "--maps", "hollow,warren", "--out", str(tmp_path / "t.db")]) == status

    shown = figures(json.loads(capsys.readouterr().out))
    results, rounds = played(tmp_path / "t.db")
    assert (shown, rounds) == (results, unbroken[1][: 1 if status else 3])
    with TournamentReader(tmp_path / "t.db") as file:
        assert sum(attempt.spoiled and bool(file.frags(attempt)) for attempt in file.attempts) == failures


@pytest.mark.skipif(os.name != "posix", reason="limits the size of files")
def test_a_full_disk_loses_no_finished_round(tmp_path, unbroken, unbroken_file):
    import resource

    def run(*arguments, room):
        limit = resource.RLIMIT_FSIZE, (room, room)
        command = [sys.executable, "-m", "tourney", *arguments]
        return subprocess.run(
            command, cwd=tmp_path, capture_output=True, text=True, preexec_fn=lambda: resource.setrlimit(*limit)
        )

    full = run("run", *FLAGS, "--maps", "hollow,warren", "--out", "t.db", room=unbroken_file.stat().st_size * 3 // 4)

    assert (full.returncode, "Traceback" in full.stderr) == (1, False)
    assert "cannot write t.db" in full.stderr
    assert "tourney resume t.db" in full.stderr
    with TournamentReader(tmp_path / "t.db") as file:
        assert 1 <= file.results().rounds == json.loads(full.stdout)["rounds"] < 3
    assert main(["resume", str(tmp_path / "t.db")]) == 0
    assert played(tmp_path / "t.db") == unbroken
