import re
import subprocess
import sys

import psutil
import pytest
import trio

from tests.support.waiting import wait_until
from tourney.processes.child import ChildProcess, running_child
from tourney.processes.excerpt import KEPT_AT_EACH_END

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="uses fork and signals")

# It ignores being asked to stop, and so does a grandchild that has left its session and lost its parent.
STUBBORN = """
import os, signal, time
signal.signal(signal.SIGTERM, signal.SIG_IGN)
if not os.fork():
    os.setsid()
    if os.fork():
        os._exit(0)
os.write(1, b"%d\\n" % os.getpid())
time.sleep(60)
"""


def python(code):
    return [sys.executable, "-S", "-c", code]


def living(pids):
    return [pid for pid in pids if psutil.pid_exists(pid) and psutil.Process(pid).status() != psutil.STATUS_ZOMBIE]


def finished(command, **more):
    async def run():
        async with running_child(command, **more) as child:
            await child.wait()
        return child

    return trio.run(run)


def test_both_ends_of_the_output_are_kept_and_every_line_is_passed_on(tmp_path):
    lines = []
    code = "import os, sys; print('cause\\n' + 'x\\n' * 9000, flush=True); sys.exit(os.environ['WORD'] + os.getcwd())"
    child = finished(python(code), folder=tmp_path, environment={"WORD": "in "}, on_line=lines.append)
    assert (child.status, child.ending) == (1, "exited with status 1")
    start, end = re.split(r"\n\[[\d,]+ bytes left out\]\n", child.output)
    assert (len(start), len(end), start[:8]) == (KEPT_AT_EACH_END, KEPT_AT_EACH_END, "cause\nx\n")
    assert child.output.endswith(f"in {tmp_path}\n")
    assert lines == ["cause"] + ["x"] * 9000 + ["", f"in {tmp_path}"]


def test_a_command_that_does_not_exist_says_so():
    assert finished(["./nowhere"]).ending == "could not be started (./nowhere: No such file or directory)"


def test_a_command_is_asked_before_it_is_killed():
    code = "import signal, sys, time; signal.signal(15, lambda *_: sys.exit(7)); print(1, flush=True); time.sleep(60)"
    child = ChildProcess(python(code), grace=30)
    wait_until(lambda: child.output)
    child.stop()
    assert child.status == 7


def test_a_stubborn_process_tree_is_stopped_by_force():
    pids = []
    child = ChildProcess(python(STUBBORN), on_line=lambda line: pids.append(int(line)), grace=0.1)
    wait_until(lambda: len(pids) == 2)
    child.stop()
    assert "signal 9" in child.ending
    assert not living(pids)


def test_a_stubborn_process_tree_does_not_outlive_a_killed_supervisor():
    code = f"from tourney.processes.child import *; ChildProcess({python(STUBBORN)}, on_line=print); time.sleep(60)"
    with subprocess.Popen([sys.executable, "-uc", code], stdout=subprocess.PIPE) as supervisor:
        pids = [int(supervisor.stdout.readline()) for _ in range(2)]
        pids += [each.pid for each in psutil.Process(supervisor.pid).children(recursive=True)]
        supervisor.kill()
    wait_until(lambda: not living(pids), seconds=5)
