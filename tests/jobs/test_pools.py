import os
import socket
import subprocess
import sys
from contextlib import closing

import psutil
import pytest

from tests.support.dask_cluster import dask_cluster, is_gone
from tests.support.paths import ROOT
from tests.support.waiting import wait_until
from tourney.errors import InputError
from tourney.jobs.dask_pool import DaskWorkers
from tourney.jobs.job import Job, JobError
from tourney.jobs.local_pool import LocalWorkers
from tourney.jobs.pools import PoolOptions


@pytest.fixture(autouse=True)
def jobs_can_be_imported(monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(ROOT))


def job_of(function, name="the job", **arguments):
    return Job(name, f"tests.support.jobs:{function}", arguments)


def spinner(pid_file):
    return psutil.Process(int(wait_until(lambda: pid_file.exists() and pid_file.read_text())))


def test_a_lost_workers_job_is_run_again_and_the_others_are_not(tmp_path):
    notes = []
    with closing(LocalWorkers(2, notes.append)) as pool:
        pool.submit(job_of("die", times=2, tally=str(tmp_path / "tally")))
        for number in range(4):
            pool.submit(job_of("double", str(number), number=number))
        assert dict(pool.take() for _ in range(5)) == {"the job": "survived", "0": 0, "1": 2, "2": 4, "3": 6}
    assert notes == ["A worker was lost, so the job is played again."] * 2


def test_each_way_to_fail_is_told_apart(tmp_path):
    with closing(LocalWorkers(1, print)) as pool:
        for job, error, message in (
            (job_of("refuse"), InputError, "the job: no such thing"),
            (job_of("fail"), JobError, "ZeroDivisionError"),
            (job_of("die", times=9, tally=str(tmp_path / "tally")), JobError, "3 times.*status 7.\nmy last words"),
        ):
            pool.submit(job)
            with pytest.raises(error, match=message):
                pool.take()


def test_a_worker_with_another_version_of_tourney_refuses_the_job(tmp_path, monkeypatch):
    (info := tmp_path / "tourney-99.dist-info").mkdir()
    (info / "METADATA").write_text("Name: tourney\nVersion: 99\n")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path), prepend=os.pathsep)
    with closing(LocalWorkers(1, print)) as pool:
        pool.submit(job_of("double", number=1))
        with pytest.raises(InputError, match="a worker has tourney 99, and this is"):
            pool.take()


def test_a_busy_worker_does_not_outlive_a_killed_parent(tmp_path):
    program = f"""
from tourney.jobs.local_pool import Job, LocalWorkers
pool = LocalWorkers(1, print)
pool.submit(Job("spin", "tests.support.jobs:spin", dict(pid_file={str(tmp_path / "pid")!r})))
pool.take()
"""
    with subprocess.Popen([sys.executable, "-c", program]) as parent:
        worker = spinner(tmp_path / "pid")
        parent.kill()
    wait_until(lambda: is_gone(worker))


def test_a_cluster_passes_errors_on_stops_unwanted_jobs_and_says_when_it_is_lost(tmp_path):
    with dask_cluster(tmp_path, workers=1) as (address, scheduler, _):
        with PoolOptions(scheduler=address).open(print) as pool:
            pool.submit(job_of("refuse"))
            with pytest.raises(InputError, match="no such thing"):
                pool.take()
            pool.submit(job_of("spin", pid_file=str(tmp_path / "pid")))
            worker = spinner(tmp_path / "pid")
        wait_until(lambda: is_gone(worker))

        with closing(DaskWorkers(address, print, connect_timeout=2.0)) as pool:
            pool.submit(job_of("spin", pid_file=str(tmp_path / "again")))
            spinner(tmp_path / "again")
            scheduler.process_tree()[0].kill()
            with pytest.raises(JobError, match=r"connection to the Dask scheduler at .* was lost"):
                pool.take()


def test_an_unreachable_scheduler_is_named():
    with socket.socket() as taken:
        taken.bind(("127.0.0.1", 0))
        port = taken.getsockname()[1]
        for address in (f"127.0.0.1:{port}", f"http://127.0.0.1:{port}", "127.0.0.1:port"):
            with pytest.raises(InputError, match=f"cannot reach a Dask scheduler at {address}"):
                DaskWorkers(address, print, connect_timeout=0.2)


def test_a_missing_extra_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)  # which is how Python marks a module as missing
    with pytest.raises(InputError, match=r"needs Dask.*\[dask\]"):
        PoolOptions(scheduler="127.0.0.1:8786")
