"""Launching the server from a game folder, with a script standing in for ucc."""

import json
import os
import re
import signal
import socket
import subprocess
import sys
from contextlib import contextmanager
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
assert (sys.argv[1], options["game"], options["brandomports"]) == ("server", "GameBots2004.BotDeathMatch", "false")
from tourney.cli import main
ports = ["--bot-port", options["botserverport"], "--control-port", options["controlserverport"],
         "--observer-port", options["observingserverport"]]
main(["arena", "--stock", *ports, "--map", level, "--password", options["password"], "--max-players",
      options["maxplayers"], "--time-limit", options["timelimit"], "--frag-limit", options["goalscore"]])
"""
# As GameBots does, it saves its whole configuration, with the URL's options, on SETGAMESPEED and CONFGAME.
SAVES_ITS_SETTINGS = """
from tourney.gamebots.codec import Decoder
def save(*_):
    for name in ("GameBots2004.ini", "UT2004.ini"):
        with open(name, "w") as ini:
            print("[GameBots2004.BotDeathMatch]", *sys.argv[2].split("?")[1:], sep="\\n", file=ini)
def feed(self, data, *rest, feed=Decoder.feed):
    if b"SETGAMESPEED" in data or b"CONFGAME" in data:
        save()
    return feed(self, data, *rest)
Decoder.feed = feed
"""
SAVES_AS_IT_STOPS = """
import signal
def stop(*_):
    time.sleep(0.5)
    save()
    os._exit(0)
signal.signal(signal.SIGTERM, stop)
save()
"""
LABS_INI = "[GameBots2004.BotDeathMatch]\r\n; Zo\xeb's\r\nGoalScore=25\r\nbRandomPorts=False".encode("latin-1")
SAYS_IT_IS_READY = """
print("GB server on.\\nLog: BotServerPort:2001 ControlServerPort:2002 ObservingServerPort:2003", flush=True)
time.sleep(300)
"""


def game_folder(folder, script):
    for name in ("System", "Maps"):
        (folder / name).mkdir(parents=True)
    for name in ("DM-Hollow.ut2", "DM-Warren.ut2", "CTF-Face.ut2"):
        (folder / "Maps" / name).touch()
    (folder / "System" / "GameBots2004.ini").write_bytes(LABS_INI)
    (folder / "System" / "ucc-bin").write_text(f"#!{sys.executable}{NOTES_ITS_START}{script}")
    (folder / "System" / "ucc-bin").chmod(0o755)
    return folder


def starts(folder):
    path = Path(folder, "System", "starts")
    return [json.loads(line) for line in path.read_text().splitlines()] if path.exists() else []


def is_as_it_was(folder):
    names = {path.name for path in (folder / "System").iterdir()} - {"starts", "ucc-bin"}
    return names == {"GameBots2004.ini"} and (folder / "System" / "GameBots2004.ini").read_bytes() == LABS_INI


def has_saved(folder):
    return b"timelimit=999999" in (folder / "System" / "GameBots2004.ini").read_bytes()


def has_ended(process):
    try:
        return not process.is_running() or process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


@contextmanager
def supervising(folder):
    """Gives the process of a run, once its server has saved its settings."""
    command = [sys.executable, "-m", "tourney", "run", "--ut2004", ".", "--bots", "hunter", "--stand-ins", "0"]
    with subprocess.Popen(command, cwd=folder, stdout=subprocess.DEVNULL) as supervisor:
        try:
            wait_until(lambda: has_saved(folder), seconds=120)
            yield psutil.Process(supervisor.pid)
        finally:
            supervisor.kill()


def test_a_launched_server_changes_map_is_launched_again_when_killed_and_is_reaped(tmp_path):
    folder, attempts = game_folder(tmp_path / "My UT2004", SAVES_ITS_SETTINGS + SERVES_THE_ARENA), []

    async def during(round_):
        attempts.append(round_)
        await round_.reached(Phase.PLAYING)
        assert has_saved(folder)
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
    assert is_as_it_was(folder)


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
    (_, _, chosen, port, _), (_, _, fixed, other_port, _) = starts(folder)
    assert port != other_port
    assert len({port.partition("=")[2], *re.findall(r"ServerPort=(\d+)", chosen)}) == 4
    assert fixed.endswith("?BotServerPort=2001?ControlServerPort=2002?ObservingServerPort=2003")


def test_a_port_that_is_taken_is_not_chosen(tmp_path):
    folder = game_folder(tmp_path, SAYS_IT_IS_READY)
    launcher = Launcher(folder, (), None)

    async def launch():
        try:
            await launcher.launch("DM-Hollow")
        finally:
            await launcher.aclose()

    with socket.create_server(("127.0.0.1", 0)) as taken:
        launcher.game_port = taken.getsockname()[1] - 1
        trio.run(launch)
    ports = set(map(int, re.findall(r"ServerPort=(\d+)", starts(folder)[0][2])))
    assert (len(ports), launcher.game_port + 1 in ports) == (3, False)


@pytest.mark.parametrize("server", [SERVES_THE_ARENA, SAVES_AS_IT_STOPS + "time.sleep(300)"], ids=["ready", "starting"])
def test_the_ini_files_are_put_back_when_the_supervisor_is_killed(tmp_path, server):
    folder = game_folder(tmp_path, SAVES_ITS_SETTINGS + server)
    with supervising(folder) as supervisor:
        others = supervisor.children(recursive=True)
    wait_until(lambda: all(map(has_ended, others)))
    assert is_as_it_was(folder)


def test_after_a_power_cut_the_next_launch_puts_the_ini_files_back_and_keeps_an_edit(tmp_path, capsys):
    folder = game_folder(tmp_path, SAVES_ITS_SETTINGS + SAVES_AS_IT_STOPS + "time.sleep(300)")
    with supervising(folder) as supervisor:
        others = supervisor.children(recursive=True)
        [restorer] = [each for each in others if any(word.endswith("ini_restorer") for word in each.cmdline())]
        restorer.kill()
    wait_until(lambda: all(map(has_ended, others)))
    assert has_saved(folder)
    (folder / "System" / "UT2004.ini").write_text("an edit")
    (folder / "System" / "ucc-bin").write_text("#!/bin/sh\ncp GameBots2004.ini ../read.ini\n")

    assert main(["doctor", "--ut2004", str(folder)]) == 1
    assert (is_as_it_was(folder), (folder / "read.ini").read_bytes()) == (True, LABS_INI)
    replaced = re.search(r"What they held is in\s+(\S+)", capsys.readouterr().out)[1]
    assert Path(replaced, "UT2004.ini").read_text() == "an edit"


def test_of_two_servers_in_one_folder_the_last_to_stop_puts_the_ini_files_back(tmp_path):
    folder = game_folder(tmp_path, SAVES_ITS_SETTINGS + SAVES_AS_IT_STOPS + SAYS_IT_IS_READY)
    launchers = [Launcher(folder, (), None), Launcher(folder, (), None)]

    async def launch_both():
        try:
            for launcher in launchers:
                await launcher.launch("DM-Hollow")
        finally:
            for launcher in launchers:
                await launcher.aclose()

    trio.run(launch_both)
    assert is_as_it_was(folder)


def test_the_server_is_not_launched_if_its_ini_files_cannot_be_copied(tmp_path, capsys):
    folder = game_folder(tmp_path, SAYS_IT_IS_READY)
    (folder / "System" / "tourney-ini-copies").touch()
    assert main(["run", "--ut2004", str(folder), "--bots", "hunter", "--out", str(tmp_path / "t.db")]) == 2
    assert ("cannot keep copies" in capsys.readouterr().err, starts(folder)) == (True, [])


def test_the_server_does_not_outlive_a_killed_supervisor(tmp_path):
    folder = game_folder(tmp_path, "time.sleep(300)")
    command = [sys.executable, "-m", "tourney", "run", "--ut2004", ".", "--bots", "hunter", "--stand-ins", "0"]
    with subprocess.Popen(command, cwd=folder, stdout=subprocess.DEVNULL) as supervisor:
        try:
            server = psutil.Process(wait_until(lambda: starts(folder))[0][0])
        finally:
            supervisor.kill()
    wait_until(lambda: has_ended(server), seconds=5)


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
