"""Machines that are not like ours: read-only, full, asleep, or with other habits."""

import json
import os
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest
from packaging.requirements import Requirement

import tourney
from tests.support.tournaments import play, seat
from tourney.processes.child import ChildProcess
from tourney.record.reader import TournamentReader

ROOT = Path(tourney.__file__).parents[1]
linux_only = pytest.mark.skipif(sys.platform != "linux", reason="uses Linux's /proc, /dev/full or folders")

# Says what a library that is being loaded would find as the standard input, once a thread reads the real one.
SPY = """
import os, runpy, sys, threading

def start(thread):
    print("standard input is", os.readlink("/proc/self/fd/0"), file=sys.stderr, flush=True)
    os._exit(0)

threading.Thread.start = start
"""
READERS = {
    "arena": "runpy.run_module('tourney.arena.process_main', run_name='__main__')",
    "worker": "runpy.run_module('tourney.jobs.worker_main', run_name='__main__')",
    "watchdog": "sys.argv[1:] = ['1', 'true']; runpy.run_module('tourney.processes.watchdog', run_name='__main__')",
    "organiser": "import rich, tourney.terminal.live.organiser as o; "
    "o.open_organiser_console(rich.get_console()).__enter__()",
}


@linux_only
@pytest.mark.parametrize("reader", READERS)
def test_no_thread_waits_on_a_piped_standard_input(reader):
    """On Windows, loading scipy's BLAS would then never return."""
    done = subprocess.run([sys.executable, "-c", SPY + READERS[reader]], input="", capture_output=True, text=True)
    assert done.stderr.strip() == "standard input is /dev/null"


def test_a_command_gets_an_empty_standard_input():
    child = ChildProcess([sys.executable, "-c", "import sys; print(repr(sys.stdin.read()))"])
    child.join()
    child.release()
    assert child.output == "''\n"


@pytest.mark.parametrize(("machine", "newest"), [("x86_64", "0.62.1"), ("arm64", "0.68.1")])
def test_numba_is_held_to_tried_releases_that_a_mac_has_wheels_for(machine, newest):
    needs = map(Requirement, tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"])
    mac = {"sys_platform": "darwin", "platform_machine": machine}
    bounds = [
        need.specifier for need in needs if need.name == "numba" and (not need.marker or need.marker.evaluate(mac))
    ]
    releases = ["0.62.1", "0.63.0", "0.68.1", "1.0.0"]
    assert [release for release in releases if all(release in bound for bound in bounds)][-1] == newest


@pytest.fixture
def read_only(tmp_path):
    """Runs Python with no home and an install that cannot be written. Files stand in the way, which stops root too."""
    for source, name in (("tourney", "tourney"), ("bots", "tourney_bots")):
        shutil.copytree(ROOT / source, tmp_path / name, ignore=shutil.ignore_patterns("__pycache__", "static"))
    for package in list(tmp_path.rglob("__init__.py")):
        package.with_name("__pycache__").touch()
    (tmp_path / "home").touch()
    (tmp_path / "tmp").mkdir()
    environment = {"HOME": str(tmp_path / "home"), "TMPDIR": str(tmp_path / "tmp")}
    code = """
from tourney.arena.engine.tick import advance
from tourney_bots.falcon.dynamics import compete
print(advance.stats.cache_path, compete.stats.cache_path, sep="\\n")
"""

    def cache_folders():
        done = subprocess.run(
            [sys.executable, "-c", code], cwd=tmp_path, env=environment, capture_output=True, text=True
        )
        assert done.stderr == ""
        return [Path(line) for line in done.stdout.splitlines()]

    return cache_folders


@linux_only
def test_with_a_read_only_home_and_install_compiled_code_is_kept_in_a_private_temporary_folder(tmp_path, read_only):
    usual = tmp_path / "tmp" / f"tourney-cache-{os.getuid()}"
    assert [folder.is_relative_to(usual) and folder.is_dir() for folder in read_only()] == [True, True]

    usual.chmod(0o777)
    assert [folder.is_relative_to(usual) for folder in read_only()] == [False, False], "anybody could have filled it"
    assert list(usual.parent.iterdir()) == [usual]


@linux_only
@pytest.mark.parametrize("command", ["score t.db", "score t.db --json", "--help", "run --rounds 1 --minutes 0.05"])
def test_output_to_a_full_disk_is_one_line_of_error(tmp_path, command):
    play(tmp_path / "t.db", [seat("one"), seat("two")], minutes=0.05)
    words = [sys.executable, "-m", "tourney", *command.split()]
    with open("/dev/full", "w") as full:
        done = subprocess.run(words, cwd=tmp_path, stdout=full, stderr=subprocess.PIPE, text=True)
    assert (done.returncode, done.stderr) == (1, "tourney: cannot write the output: No space left on device\n")


# Every clock leaps an hour once the round is under way, as it does for a process that has been asleep.
SLEEPER = """
import sys, time
slept = []
for name in ("monotonic", "perf_counter"):
    setattr(time, name, lambda clock=getattr(time, name): clock() + 3600 * len(slept))

import trio
from tourney.cli import main
from tourney.supervisor.people import PeopleHooks
from contextlib import asynccontextmanager

async def sleep(round_):
    for played in (1, 2, 3):
        while round_.referee.played < played:
            await trio.sleep(0.013)
        slept.append(played)

@asynccontextmanager
async def attend(hooks, round_):
    async with trio.open_nursery() as nursery:
        nursery.start_soon(sleep, round_)
        yield
        nursery.cancel_scope.cancel()

PeopleHooks.attend = attend
status = main(sys.argv[1:])
sys.exit(status if len(slept) == 3 else "it did not sleep three times")
"""
THINKER = """
import time
from tourney.agent import Bot

class Thinker(Bot):
    def think(self):
        time.sleep(0.1)
"""


def test_nobody_is_blamed_for_the_machines_sleep(tmp_path):
    (tmp_path / "thinker.py").write_text(THINKER)
    words = "run --speed 2 --rounds 1 --minutes 0.1 --bots ./thinker.py --stand-ins 0 --json --out t.db".split()  # noqa: SIM905
    done = subprocess.run([sys.executable, "-c", SLEEPER, *words], cwd=tmp_path, capture_output=True, text=True)

    with TournamentReader(tmp_path / "t.db") as file:
        assert {fault.kind for attempt in file.attempts for fault in file.faults(attempt)} <= {"lagging"}
    assert (done.returncode, json.loads(done.stdout)["rounds"]) == (0, 1)
