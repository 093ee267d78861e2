"""Launching the server from a game folder, with a script standing in for ucc."""

import json
import os
import signal
import subprocess
import sys
from pathlib import Path

import psutil
import pytest
import trio

from tests.support.stock_server import Script
from tests.support.tournaments import seat
from tests.support.waiting import wait_until
from tourney.agent import Bot
from tourney.cli import main
from tourney.record.reader import TournamentReader
from tourney.supervisor.rounds.phase import Phase
from tourney.supervisor.settings import Settings
from tourney.supervisor.tournament import Tournament
from tourney.supervisor.venues.ut2004.launcher import Launcher

pytestmark = pytest.mark.skipif(os.name != "posix", reason="the stand-in for ucc is a script with a #! line")

NOTES_ITS_START = """
import json, os, sys, time
with open("starts", "a") as starts:
    print(json.dumps([os.getpid(), *sys.argv[1:]]), file=starts)
"""
SERVES_THE_ARENA = """
level, *options = sys.argv[2].split("?")
options = {key.lower(): value for key, value in (option.split("=") for option in options)}
assert (sys.argv[1], options["game"], options["brandomports"]) == ("server", "GameBots2004.BotDeathMatch", "true")
from tourney.cli import main
ports = "--bot-port 0 --control-port 0 --observer-port 0".split()
main(["arena", "--stock", *ports, "--map", level, "--password", options["password"], "--max-players",
      options["maxplayers"], "--time-limit", options["timelimit"], "--frag-limit", options["goalscore"]])
"""
SAYS_IT_IS_READY = """
print("GB server on.\\nLog: BotServerPort:2001 ControlServerPort:2002 ObservingServerPort:2003", flush=True)
time.sleep(300)
"""


def game_folder(folder, script):
    for name in ("System", "Maps"):
        (folder / name).mkdir(parents=True)
    for name in ("DM-Hollow.ut2", "DM-Warren.ut2", "CTF-Face.ut2"):
        (folder / "Maps" / name).touch()
    (folder / "System" / "ucc-bin").write_text(f"#!{sys.executable}{NOTES_ITS_START}{script}")
    (folder / "System" / "ucc-bin").chmod(0o755)
    return folder


def starts(folder):
    path = Path(folder, "System", "starts")
    return [json.loads(line) for line in path.read_text().splitlines()] if path.exists() else []


def test_a_launched_server_changes_map_is_launched_again_when_killed_and_is_reaped(tmp_path):
    folder, attempts = game_folder(tmp_path / "My UT2004", SERVES_THE_ARENA), []

    async def during(round_):
        attempts.append(round_)
        await round_.reached(Phase.PLAYING)
        if len(attempts) == 2:
            os.kill(starts(folder)[0][0], signal.SIGKILL)

    settings = Settings(
        ut2004=folder, maps=("hollow", "warren"), rounds=2, minutes=0.05, speed=2, out=tmp_path / "t.db"
    )
    outcome = Tournament(settings, [seat("one"), seat("two", Bot)]).play(lambda _: None, lambda: False, Script(during))

    assert (outcome.complete, outcome.error) == (True, None)
    with TournamentReader(tmp_path / "t.db") as file:
        played = [(attempt.map_name, attempt.finished) for attempt in file.attempts]
        [why] = [fault.detail for fault in file.faults(file.attempts[1]) if fault.kind == "spoiled"]
    assert played == [("DM-Hollow", True), ("DM-Warren", False), ("DM-Warren", True)]
    assert "ucc-bin was ended by signal 9" in why
    assert "GB server on." in why
    first, second = starts(folder)
    assert [start[2].partition("?")[0] for start in (first, second)] == ["DM-Hollow", "DM-Warren"]
    assert first[3:] == second[3:], "people find it on the same port"
    assert not psutil.pid_exists(second[0])


def test_two_launched_servers_share_no_port_or_password(tmp_path):
    folder = game_folder(tmp_path, SAYS_IT_IS_READY)
    launchers = [Launcher(folder, (), None), Launcher(folder / "System", (2001, 2002, 2003), None)]

    async def launch_both():
        try:
            return [await launcher.launch(launcher.first_map(())) for launcher in launchers]
        finally:
            for launcher in launchers:
                await launcher.aclose()

    one, other = trio.run(launch_both)
    assert list(one.ports.values()) == [2001, 2002, 2003]
    assert one.password != other.password
    (_, _, random, port, _), (_, _, fixed, other_port, _) = starts(folder)
    assert port != other_port
    assert random.endswith("?bRandomPorts=true")
    assert fixed.endswith("?BotServerPort=2001?ControlServerPort=2002?ObservingServerPort=2003")


def test_the_server_does_not_outlive_a_killed_supervisor(tmp_path):
    folder = game_folder(tmp_path, "time.sleep(300)")
    command = [sys.executable, "-m", "tourney", "run", "--ut2004", ".", "--bots", "hunter", "--stand-ins", "0"]
    with subprocess.Popen(command, cwd=folder, stdout=subprocess.DEVNULL) as supervisor:
        try:
            server = psutil.Process(wait_until(lambda: starts(folder))[0][0])
        finally:
            supervisor.kill()
    wait_until(lambda: not server.is_running() or server.status() == psutil.STATUS_ZOMBIE, seconds=5)


@pytest.mark.parametrize(
    ("script", "flags", "cause"),
    [
        ("print(sys.argv[2], 'No maplist entries found', flush=True); time.sleep(300)", "", "GameBots2004 is not inst"),
        ("sys.exit('libstdc++.so.5: cannot open')", "", "exited with status 1). Its last output: libstdc++.so.5"),
        ("", "--maps DM-Warden", "Nearest: 'DM-Warren'"),
        ("", "--maps CTF-Face", "unknown map"),
        ("", "--password a?b", "goes into a URL"),
        ("", "--server-ports 1,2,3", "from 2000 to 32000"),
    ],
)
def test_a_failed_launch_is_explained(script, flags, cause, tmp_path, capsys):
    folder = game_folder(tmp_path / "game", script)
    flags = flags.split() or ["--password", "s3cret"]
    assert main(["run", "--ut2004", str(folder), "--bots", "hunter", "--out", str(tmp_path / "t.db"), *flags]) == 2
    said = capsys.readouterr().err
    assert cause in said
    assert "s3cret" not in said
    assert not (tmp_path / "t.db").exists()
    assert not any(psutil.pid_exists(start[0]) for start in starts(folder))


def test_a_folder_without_the_server_is_refused(tmp_path, capsys):
    assert main(["run", "--ut2004", str(tmp_path), "--bots", "hunter"]) == 2
    assert "must be the folder that holds System" in capsys.readouterr().err
