import json
from functools import partial

import attrs
import numpy as np
import pytest
import trio

from judging.movement import all_players
from judging.movement.classifiers import line
from judging.movement.comparison import compare
from judging.votes import Kind, Rules
from tests.support.maps.small_maps import hall
from tests.support.movement.walkers import walk, wander, write_trace
from tourney.arena.maps.file import map_text
from tourney.cli import main
from tourney.record.facts import PlayerRecord
from tourney.record.movement.sources import read_people, read_recordings
from tourney.record.writer import TournamentWriter
from tourney.tracks import POSE
from tourney.web.replay.round_data import Archive

SEATS = {"robot": Kind.BOT, "Zoë": Kind.HUMAN, "[b]Bo": Kind.HUMAN, "extra": Kind.STAND_IN}


@pytest.fixture
def tourney(capsys, monkeypatch):
    monkeypatch.setattr(all_players, "compare", partial(compare, learner=line))  # the trees take ten times as long

    def run(*arguments):
        return main([str(argument) for argument in arguments]), *capsys.readouterr()

    return run


@pytest.fixture
def traces(tmp_path):
    (folder := tmp_path / "traces").mkdir()
    for n in range(4):
        write_trace(folder / f"dm-hall.{'ab'[n % 2]}.{n}.csv", wander(100 + n, 40))
    return folder


def write_evening(path, seats=SEATS, play=None):
    players = [PlayerRecord(name, kind) for name, kind in seats.items()]
    with TournamentWriter(path, rules=Rules.DEATHMATCH, seed=1, settings={}, players=players) as file:
        for number in (1, 2):
            file.begin_round(number, map_name="DM-Hall", map_text="{}", seed=number, aliases={})
            for seat, kind in enumerate(seats.values()):
                own = play or wander(10 * number + seat, 30, turning=5 if kind is Kind.BOT else 60)
                poses = np.zeros(len(own.t), POSE)
                poses["player"] = seat
                for name in ("t", "x", "y", "z", "yaw"):
                    poses[name] = getattr(own, name)
                file.add_track("poses", poses)
            file.end_round(played=30, finished=True, learned={})
    return path


@pytest.fixture
def evening(tmp_path):
    return write_evening(tmp_path / "evening.db")


def test_a_bot_alone_is_played_scored_reported_exported_replayed_and_tested(tourney, tmp_path, traces):
    level, file = tmp_path / "hall.json", tmp_path / "solo.db"
    level.write_text(map_text(hall(items=[("shock-rifle", (800.0, 600.0, 0.0))])), encoding="utf-8")
    alone = ("--rules", "deathmatch", "--bots", "hunter", "--natives", 0, "--stand-ins", 0)
    assert tourney("run", *alone, "--maps", level, "--rounds", 2, "--minutes", 0.4, "--seed", 1, "--out", file)[0] == 0
    assert [each["name"] for each in json.loads(tourney("score", file, "--json")[1])["players"]] == ["hunter"]
    assert tourney("report", file, "--out", tmp_path / "solo.html")[0] == 0
    assert "hunter" in (tmp_path / "solo.html").read_text(encoding="utf-8")
    assert tourney("export", file, "--out", tmp_path / "tables")[0] == 0
    results = [tourney("judge", "movement", each, "--people", traces, "--json") for each in (file, tmp_path / "tables")]
    first, second = (json.loads(out)["players"][0] for _, out, _ in results)
    assert first["auc"] == second["auc"] > 0.95
    assert len(read_recordings([file, tmp_path / "tables" / "poses.csv"])) == 2
    assert "opponents" not in tourney("judge", "movement", file, "--people", traces)[1]
    assert trio.run(Archive(file).recording, 1).length > 26


def test_the_json(tourney, evening, traces):
    status, out, _ = tourney("judge", "movement", evening, "--people", *traces.iterdir(), "--json", "--seed", 3)
    found = json.loads(out)
    assert (status, found["format"], found["seed"]) == (0, 1, 3)
    assert [(each["name"], each["synthetic"]) for each in found["players"]] == [(n, n == "extra") for n in SEATS]
    robot = found["players"][0]
    assert robot["low"] < robot["auc"] == robot["high"] == 1
    assert robot["player"] == {"recordings": 2, "players": 1, "windows": 4, "seconds": 50.1}
    assert robot["giveaways"][0] == robot["features"][0]["key"]
    assert (found["together"]["player"]["players"], found["yardstick"]["people"]["recordings"]) == (2, 2)


def test_the_screen_names_stand_ins_as_synthetic_and_warns_of_fighting(tourney, evening, traces):
    out = tourney("judge", "movement", evening, "--people", traces, "--players", "EXTRA, [b]bo")[1]
    assert "extra (synthetic stand-in)" in out
    assert "[b]Bo" in out
    assert "robot" not in out
    assert "people against people" in out
    assert "had opponents" in out


def test_a_labs_people_serve_and_nobody_is_compared_with_themselves(tourney, evening):
    found = json.loads(tourney("judge", "movement", evening, "--people", evening, "--json")[1])
    assert [each["people"]["players"] for each in found["players"]] == [2, 1, 1, 2]
    assert found["together"] is None


def test_a_forgotten_person_is_not_used(tourney, evening):
    assert tourney("forget", "Zoë", evening)[0] == 0
    assert {each.player for each in read_people([evening])} == {"[b]Bo"}


def test_a_persons_unattended_character_is_left_out_but_a_stuck_bot_is_not(tmp_path):
    away = walk(60, speed=lambda t: 440 * ((t < 10) | (t > 45)))
    for kind, seconds in ((Kind.HUMAN, 25), (Kind.BOT, 60)):
        recording = read_recordings([write_evening(tmp_path / f"{kind}.db", {"one": kind}, away)])[0]
        assert sum(len(each) for each in recording.stretches(4)) / 4 == pytest.approx(seconds, abs=1)


def test_a_player_with_too_little_is_named_and_the_rest_are_tested(tourney, evening, traces, tmp_path):
    lone = write_trace(tmp_path / "DM-Hall.cy.1.csv", wander(50))
    status, out, _ = tourney("judge", "movement", evening, lone, "--people", traces, "--players", "cy,robot")
    assert status == 0
    assert "cy was not tested: the player has only one recording" in out


def test_refusals(tourney, evening, traces, tmp_path):
    rehearsal = write_evening(tmp_path / "rehearsal.db", {"extra": Kind.STAND_IN})
    broken = write_evening(tmp_path / "broken.db", play=attrs.evolve(walk(), z=walk().z * np.nan))
    for arguments, message in [
        ((evening, "--people", rehearsal), "stand-ins are synthetic"),
        ((evening, "--people", write_trace(tmp_path / "DM-Kiln.cy.1.csv", wander(50))), "no map in common"),
        ((evening, "--people", traces, "--players", "robto"), "Nearest: 'robot'"),
        ((evening, "--people", traces, "--seed", -1), "--seed"),
        ((broken, "--people", traces), "is damaged"),
        (("--people", traces, evening), "before --people"),
        ((evening,), "--people"),
    ]:
        status, out, error = tourney("judge", "movement", *arguments)
        assert (status, out) == (2, "")
        assert message in error


def test_recordings_that_could_not_be_used_are_named(tourney, evening, traces):
    write_trace(traces / "DM-Hall.j.smith.1.csv", wander(7, 40))
    write_trace(traces / "DM-Hall.c.1.csv", wander(8, 12))
    arguments = "judge", "movement", evening, "--players", "robot", "--people", traces
    assert "nothing to compare on DM-Hall.j (1)" in " ".join(tourney(*arguments)[1].split())
    assert json.loads(tourney(*arguments, "--json")[1])["left_out"] == {
        "no 20 s without a death or a gap": ["DM-Hall.c.1"],
        "nothing to compare on DM-Hall.j": ["DM-Hall.j.smith.1"],
    }
