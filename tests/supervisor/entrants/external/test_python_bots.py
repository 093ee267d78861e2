"""Other labs' Python bots, each in its own process."""

import json
import os
import sys
from contextlib import closing
from pathlib import Path

import attrs
import numpy as np
import pytest

from tests.support.tournaments import faults_in, play, seat
from tourney.errors import InputError
from tourney.gamebots import commands as c
from tourney.gamebots.vocabulary import read_command
from tourney.record.reader import TournamentReader
from tourney.supervisor.bot_check import CheckGame, Failure
from tourney.supervisor.entrants.external.base import ProcessOptions
from tourney.supervisor.entrants.external.json_messages import frame, pack, unpack_commands
from tourney.supervisor.entrants.external.python_bot import PythonBot
from tourney.supervisor.entrants.seats import arrange_seats, bot_seat
from tourney.supervisor.resume import read_resume_state
from tourney.supervisor.settings import Settings
from tourney.supervisor.tournament import Tournament

LEARNER = """
import os
from pathlib import Path
import attrs, numpy
from tourney_bots.hunter import Hunter

class Learner(Hunter):
    @attrs.frozen
    class Options:
        model: Path = Path()

    @classmethod
    def load(cls, options):
        return [float(options.model.read_text())]

    def restore(self, learned):
        self.sums = [*learned, float(self.options.model.read_text())]

    def think(self):
        super().think()
        self.sums[-1] += self.me.position[0] / 3
        if self.random.random() < 0.1:
            self.move(tuple(numpy.add(self.me.position, self.random.random() * 99)))

    def save(self):
        print("saved by", os.getpid())
        return self.sums
"""


@pytest.fixture(autouse=True)
def own_import_path(monkeypatch):
    monkeypatch.setattr("sys.path", list(sys.path))


def all_that_happened(path):
    with TournamentReader(path) as reader:
        return [
            (reader.frags(each), reader.learned(each), np.concatenate(list(reader.track(each, "poses"))).tobytes())
            for each in reader.rounds
        ]


def test_it_plays_the_same_game_as_in_process_even_when_resumed_from_elsewhere(tmp_path, monkeypatch):
    (lab := tmp_path / "lab").mkdir()
    (lab / "learner.py").write_text(LEARNER)
    (lab / "model.txt").write_text("0.1")
    monkeypatch.chdir(tmp_path)
    lineup = {"bots": ("./learner.py:model=model.txt:print-to=log", "hunter"), "stand_ins": 0, "natives": 1}
    lineup |= {"rounds": 2, "minutes": 1.0, "maps": ("DM-Hollow",), "seed": 3}
    settings = Settings(**lineup, out=tmp_path / "apart.db")
    seats, finished = arrange_seats(settings, Path("lab")), [0]

    Tournament(settings, seats, Path("lab")).play(lambda p: finished.append(p.results.rounds), lambda: finished[-1] > 0)
    monkeypatch.chdir(tmp_path.parent)
    earlier = read_resume_state(tmp_path / "apart.db", {})
    Tournament(earlier.settings, earlier.seats(), earlier.folder, earlier).play(lambda _: None, lambda: False)
    assert not [name for name, module in sys.modules.items() if str(lab) in str(vars(module).get("__file__"))]
    play(tmp_path / "within.db", [each.in_process() for each in seats], **lineup)

    apart = all_that_happened(tmp_path / "apart.db")
    assert apart == all_that_happened(tmp_path / "within.db")
    assert (len(apart[1][1]["learner"]), bool(apart[0][0] + apart[1][0])) == (3, True)
    savers = {int(line.split()[-1]) for line in (lab / "log").read_text().splitlines()}
    assert len(savers - {os.getpid()}) == 2


@pytest.mark.parametrize(
    ("source", "options", "expected"),
    [
        ("import os; os.abort()", "", "cannot be loaded: it was ended by signal 6"),
        ("import time; time.sleep(600)", ":start-timeout=0.5", r"had not started after 0.5 s \(start-timeout\)"),
    ],
)
@pytest.mark.skipif(os.name != "posix", reason="names a signal")
def test_importing_it_cannot_crash_or_hang_the_supervisor(tmp_path, source, options, expected):
    (tmp_path / "evil.py").write_text(source)
    with pytest.raises(InputError, match=expected):
        bot_seat(f"./evil.py{options}", tmp_path)


def test_an_installed_bot_of_another_lab_is_not_imported_here(tmp_path, monkeypatch):
    (info := tmp_path / "lab-1.dist-info").mkdir()
    (info / "METADATA").write_text("Name: lab\nVersion: 1\n")
    (info / "entry_points.txt").write_text("[tourney.bots]\nrex = lab_rex:Rex\n")
    (tmp_path / "lab_rex.py").write_text("from tourney.agent import Bot\nclass Rex(Bot):\n skill = 3")
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))

    rex = bot_seat("rex")

    assert (rex.program.source, rex.program.ours, rex.grant.skill) == ("lab_rex:Rex", False, 3)
    assert "lab_rex" not in sys.modules


UNLUCKY = """
import os, time
from pathlib import Path
from tourney.agent import Bot

class Unlucky(Bot):
    def __init__(self):
        with open("runs", "a") as runs:
            self.run = runs.tell()
            runs.write("x")

    def think(self):
        print("run", self.run)
        if self.run == 0:
            time.sleep(600)
        if self.run == 1:
            os._exit(3)
        if self.run == 2:
            raise KeyError("map")

    def save(self):
        return self.run
"""


def test_at_full_speed_it_is_restarted_after_a_hang_an_exit_and_an_exception(tmp_path):
    (tmp_path / "unlucky.py").write_text(UNLUCKY)

    outcome = play(tmp_path / "t.db", [bot_seat("./unlucky.py:hang-timeout=1", tmp_path), seat("sound")], minutes=0.4)

    [(hang, leaving, raising)] = faults_in(tmp_path / "t.db")
    assert outcome.results.players[0].faults == (("crash", 2), ("hang", 1))
    assert [leaving.t - hang.t, raising.t - leaving.t] == pytest.approx([2, 4], abs=0.5)
    assert hang.detail.startswith("run 0")
    assert os.name != "posix" or 'unlucky.py", line 15 in think' in hang.detail
    assert leaving.detail == "run 1\nit exited with status 3"
    assert (raising.detail[:15], raising.detail[-15:]) == ("run 2\nTraceback", "KeyError: 'map'")
    with TournamentReader(tmp_path / "t.db") as reader:
        assert reader.learned(reader.rounds[0])["unlucky"] == 3


def test_in_real_time_one_that_thinks_too_long_is_slow_and_not_hung(tmp_path, monkeypatch):
    source = "import time\nfrom tourney.agent import Bot\nclass Snail(Bot):\n def think(self): time.sleep(0.6)"
    (tmp_path / "snail.py").write_text(source)
    external = PythonBot(tmp_path, ProcessOptions(hang_timeout=2), "./snail.py", {})
    monkeypatch.setattr(PythonBot, "needs_real_time", True)

    with closing(CheckGame(attrs.evolve(seat("snail"), external=external), "DM-Hollow", None)) as game:
        game.play_until(lambda: game.entrant.settled)
        game.begin()
        with pytest.raises(Failure, match="slow: it had fallen over 2 s behind"):
            game.play_until(lambda: False, 30)


CURIOUS = """
from tourney.gamebots import commands as c
from tourney_bots.hunter import Hunter

class Curious(Hunter):
    def __init__(self):
        super().__init__()
        self.told = []
        self.send(c.AddRay("Default"))
        self.send(c.Configure(auto_trace=True))

    def on_message(self, message):
        self.told.append(repr(message).replace("np.float64", "").replace("(", "").replace(")", ""))

    def think(self):
        super().think()
        there = self.random.choice(list(self.world.graph.nodes.values())).position
        for question in c.Trace, c.FastTrace:
            self.send(question(to=there))
        for question in c.CheckReach, c.GetPath:
            self.send(question(location=there))

    def save(self):
        return self.told
"""


def test_it_is_told_exactly_what_a_bot_in_this_process_is(tmp_path):
    (tmp_path / "curious.py").write_text(CURIOUS)
    curious, told = bot_seat("./curious.py", tmp_path), []
    for name, own in (("apart", curious), ("within", curious.in_process())):
        play(tmp_path / name, [own, seat("one"), seat("other")], minutes=0.5, maps=("DM-Freight",))
        with TournamentReader(tmp_path / name) as reader:
            told.append(reader.learned(reader.rounds[0])["curious"])

    assert told[0] == told[1]
    for kind in ("Self", "Player", "Item", "NavPoint", "RayResult", "TraceResult", "ReachResult", "PathStep", "Score"):
        assert any(line.startswith(kind) for line in told[0]), kind


WAITS_FOR_THE_OTHER = """
import os, time
from pathlib import Path
from tourney.agent import Bot

class Waiter(Bot):
    def think(self):
        if self.world.time > 1:
            Path(f"thinking-{os.getpid()}").touch()
            while len(list(Path().glob("thinking-*"))) < 2:
                time.sleep(0.01)
"""


def test_at_full_speed_two_of_them_think_at_the_same_time(tmp_path):
    (tmp_path / "waiter.py").write_text(WAITS_FOR_THE_OTHER)
    waiter = bot_seat("./waiter.py:hang-timeout=5", tmp_path)

    play(tmp_path / "t.db", [waiter, attrs.evolve(waiter, name="other")], minutes=0.03)

    assert (faults_in(tmp_path / "t.db"), len(list(tmp_path.glob("thinking-*")))) == ([[]], 2)


def across(commands):
    return unpack_commands(json.loads(frame(pack(commands))))


def test_every_command_crosses_unchanged():
    kinds = [kind for kind in vars(c).values() if hasattr(kind, "keyword")]
    commands = [kind() for kind in kinds] + [c.Move((0.1 + 0.2, 1e-9, 3)), read_command("CONF {Odd one}")]
    assert across(commands) == commands
    assert across([c.Move(np.arange(3.0)), c.Rotate(np.int64(5))]) == [c.Move((0, 1, 2)), c.Rotate(5)]


@pytest.mark.parametrize("command", [c.Rotate("left"), c.Move((1, 2)), c.Pick(None), c.Pick("x" * 10**5), "JUMP"])
def test_a_value_that_the_arena_could_not_take_does_not_cross(command):
    with pytest.raises((ValueError, TypeError), match=r"cannot be|can be sent"):
        across([command])
