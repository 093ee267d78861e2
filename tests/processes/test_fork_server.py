"""A Python module's process is the same whether it is forked or started afresh."""

import os
import sys

import psutil
import pytest

from tests.support.waiting import wait_until
from tourney.processes.child import ChildProcess
from tourney.processes.fork_server import FORK_SERVER, PythonModule

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only Linux forks")

PROGRAM = """
import atexit, os, random, sys, time
runs = []

def main():
    runs.append(1)
    print(len(runs), os.getcwd(), os.environ["TASK"], hash("x"), repr(sys.stdin.read()), random.random())
    atexit.register(print, "bye", file=sys.stderr)
    if os.environ["TASK"] == "write":
        import writer
    if os.environ["TASK"] == "exit":
        sys.exit(3)
    if os.environ["TASK"] == "wait":
        time.sleep(60)

if __name__ == "__main__":
    main()
"""


@pytest.fixture
def start(tmp_path):
    (tmp_path / "program.py").write_text(PROGRAM)
    (tmp_path / "writer.py").write_text("class Writer:\n log = open('log', 'a')\n def f(): pass\nWriter.log.write('x')")
    module = PythonModule("program", {"PYTHONPATH": str(tmp_path), "PYTHONHASHSEED": "0"})
    yield lambda task: ChildProcess(module, tmp_path, {"TASK": task})
    FORK_SERVER.close()


def ended(child):
    child.join()
    child.release()
    return child


@pytest.mark.parametrize(("task", "status"), [("return", 0), ("exit", 3), ("write", 0)])
def test_each_run_starts_and_ends_as_a_new_process_does(start, tmp_path, monkeypatch, task, status):
    runs = [ended(start(task)), ended(start(task))]
    monkeypatch.setattr("tourney.processes.child.CAN_FORK", False)
    runs.append(ended(start(task)))

    words = [run.output.split() for run in runs]
    assert len({each.pop(-2) for each in words}) == 3, "each has random numbers of its own"
    assert words[0] == words[1] == words[2]
    assert (words[0][:3], words[0][-1]) == (["1", str(tmp_path), task], "bye")
    assert [run.status for run in runs] == [status] * 3
    assert task != "write" or (tmp_path / "log").read_text() == "xxx"


def test_a_run_outlasts_a_killed_server_and_not_a_killed_watchdog(start):
    child = start("wait")
    wait_until(lambda: child.output)
    [process] = wait_until(child.process_tree)
    watchdog = process.parent()
    server = watchdog.parent()
    assert server.ppid() == os.getpid()

    server.kill()
    wait_until(lambda: server.status() == psutil.STATUS_ZOMBIE)
    assert (ended(start("return")).status, child.ended) == (0, False)

    watchdog.kill()
    assert ended(child).ending == "was killed"
    wait_until(lambda: not process.is_running() or process.status() == psutil.STATUS_ZOMBIE)
