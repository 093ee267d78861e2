"""The conduct judge from a lab's side: its library, its model file, and its commands."""

import base64
import json
import zlib
from functools import reduce
from operator import getitem
from pathlib import Path

import attrs
import numpy as np
import pytest

from judging.conduct.cues import marks
from judging.conduct.model import ConductModel, features
from judging.votes import Kind
from tests.support.log_styles import LURKER, players, with_sightings
from tests.support.paths import SAMPLES
from tourney.errors import InputError
from tourney.record.judges import read_judge
from tourney.record.known_players import add_logs, read_library, read_logs, write_logs

DATA = SAMPLES / "ice"
MODEL, KNOWN = "judge-model-1.json", "version-2.known.json"
OWN = "--library", "lab", "--no-starter"


def lab(people=4):
    logs = [with_sightings(log, 6) for log in players(Kind.HUMAN, LURKER, people, logs=1)]
    logs += [with_sightings(log, 0.3) for log in players(Kind.BOT, LURKER, 3, logs=1)]
    add_logs(Path("lab"), logs, "")
    return logs


def test_the_samples_of_both_formats_mean_what_they_did():
    model, (stand_in, native) = ConductModel.from_json(read_judge(DATA / MODEL)), read_logs(DATA / KNOWN)
    # As when the files were made. If a cue changes, stored models need a new version.
    scores = [features(marks(log.sightings).mean(axis=0)) @ model.weights + model.bias for log in (stand_in, native)]
    assert scores == pytest.approx([7.355, -5.323], abs=0.002)
    for log in (stand_in, native):
        starts = log.sightings[np.flatnonzero(log.sightings[:, 0]) - 1, 1:4].astype(float)
        assert np.linalg.norm(starts, axis=1) == pytest.approx([distance for distance, _, _ in log.readings], abs=1.5)


def packed(data):
    return base64.b64encode(zlib.compress(data)).decode()


@pytest.mark.parametrize(
    ("name", "place", "value"),
    [
        (MODEL, ("cues", 0, "weights"), [1]),
        (MODEL, ("cues", 0, "weights", 0), 1e308),
        (MODEL, ("cues", 0, "edges", 0), 2),
        (MODEL, ("cues",), []),
        (MODEL, ("calibration",), [1]),
        (MODEL, ("bias",), float("nan")),
        (MODEL, ("bounds",), [0.9, 0.1]),
        (KNOWN, ("logs", 0, "sightings"), "é"),
        (KNOWN, ("logs", 0, "sightings"), "AAAA"),
        (KNOWN, ("logs", 0, "sightings"), packed(b"")),
        (KNOWN, ("logs", 0, "sightings"), packed(bytes(28 * 51))),
        (KNOWN, ("logs", 0, "sightings"), packed(bytes(28_000))),
    ],
)
def test_a_wrong_value_is_refused(name, place, value):
    content = json.loads((DATA / name).read_text())
    reduce(getitem, place[:-1], content)[place[-1]] = value
    Path(name).write_text(json.dumps(content))
    with pytest.raises(InputError, match=f"{name} is damaged"):
        (read_judge if name == MODEL else read_logs)(Path(name))


def test_a_lab_fits_a_model_to_its_people_that_names_none_of_them(tourney):
    logs = lab()
    status, said = tourney("judge", "fit", "--out", "ours.json", *OWN)
    assert ("Balanced accuracy 100.0%" in said, "guessing" in said) == (True, False)
    assert (status, "SYNTHETIC" in said, "It rests on Share aim" in said) == (0, False, True)
    stored = read_judge(Path("ours.json"))
    assert stored["fitted_on"] == {"synthetic": False, "people": 4, "stand_ins": 0, "programs": 3, "logs": 7}
    assert [ConductModel.from_json(stored).probability(marks(log.sightings)) > 0.5 for log in logs] == [True] * 4 + [
        False
    ] * 3
    assert "human-" not in Path("ours.json").read_text()
    assert "already exists" in tourney("judge", "fit", "--out", "ours.json", *OWN)[1]


@pytest.mark.parametrize("command", [("fit", "--out", "ours.json"), ("eval", "--k", 1)])
def test_a_judge_is_no_better_than_guessing_where_each_bot_copies_a_person(tourney, command):
    people = [with_sightings(log, 3) for log in players(Kind.HUMAN, LURKER, 4, logs=1)]
    copies = [
        attrs.evolve(log, kind=Kind.BOT, readings=log.readings[:-1], sightings=log.sightings[:-1]) for log in people
    ]
    add_logs(Path("lab"), people + copies, "")
    assert "no better than guessing" in tourney("judge", *command, *OWN)[1]


@pytest.mark.parametrize(
    ("command", "distance"),
    [(("fit", "--out", "ours.json"), 1500), (("eval", "--k", 3), 1900), (("eval", "--k", 2), 1500)],
)
def test_a_lucky_lead_on_eight_players_who_are_all_alike_is_called_too_few(tourney, command, distance):
    style = (distance, *LURKER[1:])  # at which this judge happens to be ahead
    alike = players(Kind.HUMAN, style, 4, logs=1) + players(Kind.BOT, style, 4, logs=1)
    add_logs(Path("lab"), [with_sightings(log, 3) for log in alike], "")
    assert "too few players to tell that from guessing" in tourney("judge", *command, *OWN)[1]


def test_eval_compares_the_two_judges(tourney):
    lab()
    status, said = tourney("judge", "eval", "--k", 3, *OWN)
    assert status == 0
    for part in ("on the same 7 logs of 7 players", "Conduct/gas 10 7 ", "1/1 human-0", "Brier score 0.0"):
        assert part in said


def test_eval_tests_the_labels_that_fit_learns_when_a_person_has_no_sightings(tourney):
    logs = [with_sightings(log, 6) for log in players(Kind.STAND_IN, LURKER, 3, logs=1)]
    logs += [with_sightings(log, 0.3) for log in players(Kind.BOT, LURKER, 3, logs=1)]
    add_logs(Path("lab"), logs + players(Kind.HUMAN, LURKER, 4, logs=1), "")
    said = " ".join(tourney("judge", "eval", *OWN, "--k", "1")[1].split())
    assert "here the synthetic stand-ins count as human" in said
    assert "The two judges, on the same 6 logs" in said


def test_too_few_players_with_sightings_are_explained(tourney):
    lab(people=2)
    status, said = tourney("judge", "fit", "--out", "ours.json", *OWN)
    assert (status, "sightings of 2 human players, and needs 3" in said, Path("ours.json").exists()) == (2, True, False)
    assert "The conduct judge is left out" in tourney("judge", "eval", "--k", 1, *OWN)[1]


def test_a_log_gains_its_sightings_when_added_again_and_never_loses_them(tourney):
    write_logs(Path("old.known.json"), [attrs.evolve(log, sightings=None) for log in read_logs(DATA / KNOWN)], "")
    said = [tourney("judge", "add", path)[1] for path in ("old.known.json", DATA / KNOWN) * 2]
    assert ["added 2 logs" in each for each in said] == [True, True, False, False]
    assert [log.sightings is None for log in read_library(None, starter=False).logs] == [False, False]


def test_forgetting_a_person_takes_their_sightings_and_leaves_the_others(tourney):
    logs = lab()
    assert tourney("forget", "human-0", "--library", "lab")[0] == 0
    left = read_library(Path("lab"), starter=False).logs
    assert [log.sightings.tolist() for log in left] == [log.sightings.tolist() for log in logs[1:]]


def test_a_fit_to_the_starter_logs_alone_says_that_it_is_synthetic(tourney):
    status, said = tourney("judge", "fit", "--out", "ours.json")
    assert (status, "SYNTHETIC" in said, read_judge(Path("ours.json"))["fitted_on"]["synthetic"]) == (0, True, True)
