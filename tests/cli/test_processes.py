"""`tourney run` as a real process: real time, signals, and what is left afterwards."""

import json
import os
import re
import signal
import subprocess
import sys
from contextlib import contextmanager, suppress

import numpy as np
import psutil
import pytest

from tests.support.waiting import wait_until
from tourney.errors import InputError
from tourney.record.reader import TournamentReader

COMPILING = 240  # seconds, on a busy machine
# Runs tourney, and leaves a file once it has handled a Ctrl-C. Two that are sent sooner may arrive as one.
NOTING_CTRL_C = """
import signal, sys
from tourney.cli import main

def install(number, handler, install=signal.signal):
    def noting(*arguments):
        handler(*arguments)
        open("handled", "w").close()

    return install(number, noting if getattr(handler, "__module__", "").startswith("tourney") else handler)

signal.signal = install
sys.exit(main())
"""
posix_only = pytest.mark.skipif(os.name != "posix", reason="sends POSIX signals")


@contextmanager
def running(folder, *arguments, program=("-m", "tourney")):
    command = [sys.executable, *program, "run", "--json", "--out", "t.db", "--seed", "1", *arguments]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with psutil.Popen(command, cwd=folder, start_new_session=True, **pipes) as process:
        try:
            yield process
        finally:
            if process.poll() is None:
                process.kill()


def wait_for_play(folder):
    def has_poses():
        try:
            with TournamentReader(folder / "t.db") as reader:
                return reader.attempts and any(True for _ in reader.track(reader.attempts[-1], "poses"))
        except InputError:
            return False

    wait_until(has_poses, COMPILING)


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def test_in_real_time_thirty_bots_each_have_a_connection_to_a_child_process(tmp_path):
    arguments = ["--speed", "1", "--rounds", "1", "--minutes", "0.15", "--bots", "hunter," * 26, "--maps", "kiln"]
    arguments += ["--damage", "1"]  # with less, two hunters can stand and shoot at each other for the whole round
    with running(tmp_path, *arguments) as process:
        wait_for_play(tmp_path)
        [arena] = process.children()
        ports = [link.laddr for link in arena.net_connections() if link.status == psutil.CONN_ESTABLISHED]
        listening = {link.laddr.ip for link in arena.net_connections() if link.status == psutil.CONN_LISTEN}
        results = json.loads(process.communicate()[0])

    assert sorted(map(ports.count, set(ports))) == [1, 30], "the control connection, and the bots'"
    assert listening == {"127.0.0.1"}
    assert (process.returncode, results["rounds"], len(results["players"])) == (0, 1, 32)
    assert has_ended(arena)
    with TournamentReader(tmp_path / "t.db") as reader:
        [attempt] = reader.attempts
        assert {fault.kind for fault in reader.faults(attempt)} <= {"lagging"}, (
            "which only says that this machine is busy"
        )
        poses = np.concatenate(list(reader.track(attempt, "poses")))
    assert set(poses["player"][np.hypot(poses["vx"], poses["vy"]) > 100]) >= set(range(26)), "every hunter ran"


@pytest.mark.slow
def test_both_clocks_play_the_same_roster_maps_and_aliases(tmp_path):
    def played(name, *arguments):
        (tmp_path / name).mkdir()
        # `python -m` puts the current folder first on the path, where a lab's own `bots` lies.
        (tmp_path / name / "bots").mkdir()
        (tmp_path / name / "bots" / "__init__.py").write_text("raise SystemExit('the wrong bots')")
        with running(tmp_path / name, "--rounds", "2", "--minutes", "0.4", *arguments) as process:
            results = json.loads(process.communicate()[0])
        assert sum(player["deaths"] for player in results["players"]) > 0
        with TournamentReader(tmp_path / name / "t.db") as reader:
            return reader.players, reader.attempts

    assert played("lockstep") == played("tcp", "--speed", "8")


@posix_only
@pytest.mark.parametrize("clock", [[], ["--speed", "4"]])
def test_ctrl_c_keeps_what_was_played_and_leaves_no_process(tmp_path, clock):
    with running(tmp_path, "--minutes", "600", *clock) as process:
        wait_for_play(tmp_path)
        children = process.children()
        os.killpg(process.pid, signal.SIGINT)
        out, err = process.communicate()

    assert (process.returncode, "Traceback" in err) == (130, False)
    assert len(children) == len(clock) // 2
    assert all(map(has_ended, children))
    assert [path.name for path in tmp_path.iterdir()] == ["t.db"]
    with TournamentReader(tmp_path / "t.db") as reader:
        assert reader.results().as_json()["players"] == json.loads(out)["players"]
        assert reader.results().cut_short
        assert reader.attempts[0].played > 0


@posix_only
@pytest.mark.parametrize("clock", [[], ["--speed", "4"]])
def test_closing_the_terminal_stops_play_as_ctrl_c_does(tmp_path, clock):
    ours, theirs = os.openpty()
    own_terminal = "import os, sys; os.login_tty(0); os.execv(sys.executable, [sys.executable, *sys.argv[1:]])"
    words = ["-m", "tourney", "run", "--bots", "hunter", "--minutes", "600", "--out", "t.db", *clock]
    with psutil.Popen([sys.executable, "-c", own_terminal, *words], cwd=tmp_path, stdin=theirs) as process:
        os.close(theirs)
        try:
            while not re.search(rb"0:0[1-9]|:[1-5]\d", os.read(ours, 100_000)):  # the round's clock
                pass
            children = process.children()
            os.close(ours)
            assert process.wait(60) == 130
        finally:
            with suppress(psutil.NoSuchProcess):
                process.kill()

    assert all(map(has_ended, children))
    assert [path.name for path in tmp_path.iterdir()] == ["t.db"]
    with TournamentReader(tmp_path / "t.db") as reader:
        assert (reader.results().cut_short, reader.attempts[0].played > 0) == (True, True)


@posix_only
@pytest.mark.parametrize("clock", [[], ["--speed", "4"]])
def test_a_second_ctrl_c_gets_past_a_bot_that_hangs(tmp_path, clock):
    source = "from tourney.agent import Bot\nclass Stuck(Bot):\n def think(self):\n"
    source += "  open('hung', 'w').close()\n  while True: pass"
    (tmp_path / "stuck.py").write_text(source)
    with running(tmp_path, "--bots", "./stuck.py", *clock, program=("-c", NOTING_CTRL_C)) as process:
        wait_until((tmp_path / "hung").exists, COMPILING)
        children = process.children()
        os.killpg(process.pid, signal.SIGINT)
        wait_until((tmp_path / "handled").exists)
        os.killpg(process.pid, signal.SIGINT)
        out, err = process.communicate()

    assert (process.returncode, "Traceback" in err, json.loads(out)["cut_short"]) == (130, False, True)
    wait_until(lambda: all(map(has_ended, children)))  # the second Ctrl-C leaves that to the bot's watchdog


def test_the_arena_does_not_outlive_a_killed_supervisor(tmp_path):
    with running(tmp_path, "--speed", "1") as process:
        wait_for_play(tmp_path)
        [arena] = process.children()
        process.kill()
    assert wait_until(lambda: has_ended(arena))


def test_if_the_arena_dies_the_round_is_set_aside_and_played_again(tmp_path):
    with running(tmp_path, "--speed", "5", "--rounds", "1", "--minutes", "0.5") as process:
        wait_for_play(tmp_path)
        process.children()[0].kill()
        out, err = process.communicate()

    assert (process.returncode, "Traceback" in err, "spoiled" in err) == (0, False, True)
    with TournamentReader(tmp_path / "t.db") as reader:
        spoiled, replayed = reader.attempts
        assert (spoiled.spoiled, spoiled.round, replayed.finished, reader.rounds) == (True, 1, True, [replayed])
        assert reader.results().as_json()["players"] == json.loads(out)["players"]
        assert {fault.kind for fault in reader.faults(spoiled)} - {"lagging"} == {"spoiled"}
