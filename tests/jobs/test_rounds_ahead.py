"""A tournament's rounds on several cores."""

import os
import subprocess
import sys

import psutil
import pytest

from tests.support.waiting import wait_until
from tourney.cli import main
from tourney.record.reader import TournamentReader

# It notes whether each round was a worker's.
BOT = """
import os, time
from pathlib import Path
from tourney_bots.hunter import Hunter

class Mine(Hunter):
    def __init__(self):
        super().__init__()
        with open("places", "a") as places:
            print(self.world.level, "worker" if "tourney-" in os.environ.get("TMPDIR", "") else "main", file=places)
"""
MAPS = ["DM-Hollow", "DM-Warren", "DM-Freight", "DM-Kiln"]
RUN = "run --bots ./mine.py,advanced --rules cec2011 --damage 1 --natives 1 --rounds 4 --minutes 0.3"
RUN += f" --maps {','.join(MAPS)}"


@pytest.fixture(autouse=True)
def in_a_folder(tmp_path, monkeypatch):
    (temporary := tmp_path / "temporary").mkdir()
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("TMPDIR", str(temporary))


def command(jobs, stand_ins=0):
    return f"{RUN} --seed 2 --stand-ins {stand_ins} --jobs {jobs} --out {jobs}.db".split()


def played_by_workers(tmp_path):
    lines = (tmp_path / "places").read_text().splitlines()
    return sorted(MAPS.index(line.split()[0]) + 1 for line in lines if line.endswith("worker"))


def everything_in(path):
    with TournamentReader(path) as file:
        return [
            (each.round, each.seed, each.aliases, each.finished, each.played, file.scored_facts(each),
             file.faults(each), file.learned(each), sorted(map(repr, file.samples(each))),
             [b"".join(rows.tobytes() for rows in file.track(each, name)) for name in ("poses", "shots", "hits")])
            for each in file.rounds
        ]  # fmt: skip


def test_once_the_stand_ins_are_drawn_a_worker_plays_rounds_and_the_file_is_the_same(tmp_path, capsys):
    (tmp_path / "mine.py").write_text(BOT)

    assert main(command(1, stand_ins=2)) == 0
    alone = capsys.readouterr().out
    assert main(command(2, stand_ins=2)) == 0

    assert played_by_workers(tmp_path) == [4]
    assert capsys.readouterr().out == alone.replace("1.db", "2.db")
    rounds = everything_in("2.db")
    assert rounds == everything_in("1.db")
    assert all(rounds[3][5:6] + rounds[3][7:]), "there was something to copy"


def test_by_default_a_users_bot_plays_its_rounds_in_order_since_it_may_keep_files(tmp_path, monkeypatch):
    monkeypatch.setattr("tourney.jobs.rounds_ahead.usable_cores", lambda: 2)
    slow_enough_for_workers = "        if self.world.level == 'DM-Hollow': time.sleep(1.5)"
    (tmp_path / "mine.py").write_text(BOT + slow_enough_for_workers)

    assert main(f"{RUN} --stand-ins 0".split()) == 0

    assert (tmp_path / "places").read_text().splitlines() == [f"{name} main" for name in MAPS]


def test_a_round_is_played_again_if_a_bot_has_learned_meanwhile(tmp_path, capsys):
    learns_once = """
    def restore(self, learned):
        self.known = learned

    def save(self):
        return getattr(self, "known", 0) + (self.world.level == "DM-Freight")
    """
    (tmp_path / "mine.py").write_text(BOT + learns_once)

    assert main(command(2)) == 0

    assert "one at a time: a bot has learned something" in capsys.readouterr().out
    assert [each[7]["mine"] for each in everything_in("2.db")] == [0, 0, 1, 1]


def test_a_round_with_a_breakpoint_is_played_where_somebody_could_answer(tmp_path, capsys):
    (tmp_path / "mine.py").write_text(BOT + "        if self.world.level == 'DM-Warren': breakpoint()")

    assert main(command(2)) == 0

    assert "one at a time: round 2: mine calls breakpoint()" in capsys.readouterr().out
    assert (tmp_path / "places").read_text().count(" main") == 4


@pytest.mark.skipif(os.name != "posix", reason="looks for what a killed process leaves")
def test_a_kill_while_a_worker_plays_leaves_nothing_behind_and_the_resume_is_the_same(tmp_path):
    stalls = "        while self.world.level == 'DM-Warren' and Path('stall').exists(): time.sleep(0.05)"
    (tmp_path / "mine.py").write_text(BOT + stalls)
    (tmp_path / "stall").touch()

    with subprocess.Popen([sys.executable, "-m", "tourney", *command(2)], stdout=subprocess.PIPE) as killed:
        next(line for line in killed.stdout if b"finished" in line)
        wait_until(lambda: played_by_workers(tmp_path))
        others = psutil.Process(killed.pid).children(recursive=True)
        killed.kill()
    wait_until(lambda: not any(each.is_running() and each.status() != psutil.STATUS_ZOMBIE for each in others))
    assert list((tmp_path / "temporary").iterdir()) == []
    (tmp_path / "stall").unlink()

    assert main(["resume", "2.db", "--jobs", "2"]) == main(command(1)) == 0
    assert played_by_workers(tmp_path) == [2, 3]
    assert everything_in("2.db") == everything_in("1.db")
