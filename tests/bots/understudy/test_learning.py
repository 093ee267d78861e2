"""The teachers here are synthetic: scripts whose acts and habits are known."""

import gzip
import json
import math
import random

import numpy as np
import pytest

from judging.movement.recording import Recording
from judging.votes import Kind
from tests.support.arena.table import Table, standing
from tests.support.maps.small_maps import hall
from tests.support.public_data import PUBLIC_DATA, needs_public_data
from tourney.agent import Bot
from tourney.cli import main
from tourney.errors import InputError
from tourney.record.movement.sources import read_people
from tourney_bots.understudy.acts import FORWARD, NO_KEY, Act, Leap
from tourney_bots.understudy.bot import Understudy
from tourney_bots.understudy.lab.fitting import TrainingData
from tourney_bots.understudy.lab.infer_inputs import RATE, read_acts
from tourney_bots.understudy.model_file import read_models
from tourney_bots.understudy.movement.actuator import Actuator


def record(table, seat, seconds):
    rows = []
    for _ in range(round(seconds * RATE)):
        table.play(1 / RATE)
        rows.append((table.game.time, *seat.position, seat.state["yaw"] % 65536))
    return Recording("test", "DM-Hall", "script", Kind.HUMAN, *np.array(rows).T)


def perform(acts):
    class Puppet(Bot):
        fastest_turn = 120_000

        def on_spawn(self):
            self.actuator, self.script = Actuator(self), iter([each for act in acts for each in (act, None)])

        def on_update(self):
            if self.world.time >= 0.25 and (act := next(self.script, None)):
                self.actuator.step(act)
                self.actuator.turn(act.turn, 0)

    table = Table(hall(size=20_000))
    seat = table.seat(Puppet, standing(0, 0))
    table.play(0.2)
    [stretch] = record(table, seat, len(acts) / 10 + 0.05).stretches(RATE)
    return stretch


def test_mouse_keys_and_leaps_are_read_back_from_positions_and_yaw():
    rng, acts = random.Random(1), []
    for _ in range(60):
        keys, turn = rng.choice((0, 0, 1, 7, 2, 6, 4, NO_KEY)), rng.choice((0, 0, 2, -9, 20))
        acts += [Act(turn, keys)] * rng.randint(4, 12)
    for leap in (Leap.JUMP, Leap.DOUBLE_JUMP, Leap.DODGE):
        acts += [Act(0, FORWARD)] * 10 + [Act(0, FORWARD, leap)] + [Act(0, FORWARD)] * 20

    read = read_acts(perform(acts))
    assert [act.turn for act in read] == pytest.approx([act.turn for act in acts], abs=0.02)
    assert np.mean([one.keys == other.keys for one, other in zip(read, acts, strict=True)]) > 0.9
    found, made = ([(step, act.leap) for step, act in enumerate(each) if act.leap] for each in (read, acts))
    assert [leap for _, leap in found] == [leap for _, leap in made]
    assert [step for step, _ in found] == pytest.approx([step for step, _ in made], abs=1)


@needs_public_data
def test_the_jumps_read_from_positions_are_those_in_the_recorded_velocities():
    [person] = read_people([PUBLIC_DATA / "traces" / "DM-Curse4.p2.1.csv.gz"])
    rise = person.velocity[:, 2]
    jumped = person.t[1:][(rise[:-1] == 0) & (rise[1:] > 270) & (rise[1:] < 345)]
    read = np.array([s.t[2 * i] for s in person.stretches(RATE, 5) for i, act in enumerate(read_acts(s)) if act.leap])
    assert len(jumped) > 80
    assert np.mean(np.abs(jumped[:, None] - read).min(axis=1) < 0.2) > 0.9
    assert len(read) < 1.3 * len(jumped)


def write_crab(path, minutes=3.0, stutter=0.0, pace=22):
    """A synthetic teacher that winds about with its view at 45 degrees to its way."""
    rng, t = np.random.default_rng(1), np.arange(0, 60 * minutes, 0.05)
    heading = np.cumsum(np.repeat(rng.choice([-0.16, -0.05, 0, 0, 0, 0.05, 0.16], len(t)), 12)[: len(t)])
    place, yaw = np.cumsum(pace * np.exp(1j * heading)), (heading + math.pi / 4) / math.tau * 65536 % 65536
    rows = np.c_[t + rng.uniform(-stutter, stutter, len(t)), place.real, place.imag, 0 * t + 44, yaw]
    with gzip.open(path, "wt") as file:
        np.savetxt(file, rows, "%.3f", ",", header="t,x,y,z,yaw", comments="")
    return path


def share_run_diagonally(options):
    table = Table(hall())
    seat = table.seat(Understudy, learned=Understudy.load(options))
    [stretch] = record(table, seat, 40).stretches(RATE)
    return np.mean([act.keys in (1, 7) for act in read_acts(stretch)])


def test_it_takes_on_its_teachers_habit(tmp_path, capsys):
    trace, out = write_crab(tmp_path / "DM-Else.crab.1.csv.gz"), tmp_path / "crab.json"
    assert main(["understudy", "train", str(trace), "--out", str(out), "--credit", "A script"]) == 0
    assert "3.0 minutes in 1 recording" in capsys.readouterr().out
    origin = read_models(out)[0].origin
    assert (origin.credit, origin.maps, origin.people) == ("A script", ("DM-Else",), 1)
    assert "crab" not in json.dumps(json.loads(out.read_text()))
    assert share_run_diagonally(Understudy.Options(model=out)) > 0.8
    assert share_run_diagonally(Understudy.Options()) < 0.5

    before = out.read_bytes()
    assert main(["understudy", "train", str(trace), "--out", str(out)]) == 2
    assert out.read_bytes() == before


@pytest.mark.parametrize("flaw", [{"minutes": 1}, {"stutter": 0.024}, {"pace": 0}])
def test_too_little_that_is_usable_is_refused(tmp_path, flaw):
    people = read_people([write_crab(tmp_path / "DM-Else.crab.1.csv.gz", **flaw)])
    with pytest.raises(InputError, match="needs 2 minutes of people moving"):
        TrainingData.of(people)
