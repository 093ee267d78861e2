import csv
import json
import re
import threading
from pathlib import Path

import attrs
import numpy as np
import pytest
from scipy import stats

from tests.support.dask_cluster import dask_cluster, is_gone
from tests.support.inline_pool import Inline
from tests.support.paths import SAMPLES
from tests.support.waiting import wait_until
from tourney.arena.maps.catalogue import load_map
from tourney.arena.maps.file import map_text
from tourney.cli import main
from tourney.jobs.saved_results import code_digest
from tourney_bots.falcon.knowledge import Knowledge, TrialResult
from tourney_bots.falcon.lab import experiment as experiment_module
from tourney_bots.falcon.lab.estimates import difference_of, holm, mean_of
from tourney_bots.falcon.lab.runs import read_run
from tourney_bots.falcon.parameters import Parameters


@pytest.fixture(autouse=True)
def in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def undrawn(monkeypatch):
    monkeypatch.setattr(experiment_module, "draw", lambda *_: None)


def experiment(capsys, arguments, status=0):
    assert main(["falcon", "experiment", *arguments.split()]) == status
    return capsys.readouterr()


def synthetic_run(options, opponent, trials, goal, level, rules, seed, code=None):
    """Random scores, and one rule in each network that tells which run it is."""
    rng, knowledge = np.random.default_rng(seed), Knowledge.empty(Parameters())
    knowledge.behaviour.insert([rng.random()] * knowledge.behaviour.inputs, 0, 1.0)
    knowledge.weapons.insert([rng.random()], 0, 1.0)
    knowledge.trials = [TrialResult(opponent, "DM", goal, int(rng.integers(goal)), 0, 1, 1, 1) for _ in range(trials)]
    return {"code": code or code_digest(), "knowledge": knowledge.as_json()}


def saved_runs(folder):
    return {path.relative_to(folder): path.read_bytes() for path in Path(folder).glob("*/*.json")}


def test_one_core_two_and_a_cluster_that_loses_a_worker_give_the_same_study(capsys, tmp_path, undrawn):
    study = "vigilance --runs 2 --trials 2 --goal 1 --json --out"
    one = experiment(capsys, f"{study} one --jobs 1").out
    assert experiment(capsys, f"{study} two --jobs 2").out == one

    with dask_cluster(tmp_path, workers=2) as (address, _, (victim, _)):
        at_its_death = []

        def kill_once_it_has_a_job():
            worker, job = wait_until(lambda: victim.process_tree()[1:] and victim.process_tree())
            worker.kill()
            at_its_death.extend((job, len(saved_runs("cluster"))))

        threading.Thread(target=kill_once_it_has_a_job, daemon=True).start()
        assert experiment(capsys, f"{study} cluster --scheduler {address}").out == one

    assert is_gone(at_its_death[0])
    assert at_its_death[1] < 6 == len(saved_runs("one"))
    assert saved_runs("one") == saved_runs("two") == saved_runs("cluster")


def test_all_studies_follow_table_ii_and_share_their_conditions(capsys, monkeypatch, undrawn):
    workers = Inline(lambda count: count - 1, answer=synthetic_run).install(monkeypatch)
    found = json.loads(experiment(capsys, "all --runs 6 --json").out)
    jobs = {job.name: job.arguments for job in workers.played}

    assert len(workers.played) == len(jobs) == len({job["seed"] for job in jobs.values()}) == 14 * 6
    assert sum(job["trials"] for job in jobs.values()) == 6 * (10 * 30 + 3 * 45 + 15)
    defaults = [read_run(Path(f"runs/falcon/default/00{number}.json"))[1] for number in range(1, 7)]
    best = max(defaults[:5], key=lambda run: sum(run.margins[25:])).knowledge.as_json()["behaviour"]
    weapons = read_run(Path("runs/falcon/learned-weapons/001.json"))[1].knowledge.as_json()["weapons"]
    assert jobs["expert-weapons run 2"]["rules"] == jobs["learned-weapons run 6"]["rules"] == {"behaviour": best}
    assert jobs["transfer run 3"]["rules"] == {"behaviour": best, "weapons": weapons}
    assert jobs["hunter-spirit run 1"]["level"] == map_text(load_map("hollow"))

    with open("runs/falcon/figure-11-transfer-6-runs.csv") as file:
        rows = list(csv.DictReader(file))
    late = [
        np.reshape([25 - int(row["opponent_score"]) for row in rows if row["condition"] == label], (6, -1))[:, -5:]
        for label in ("transferred", "from nothing")
    ]
    expected = stats.ttest_ind(*(each.mean(axis=1) for each in late), equal_var=False)
    assert found["studies"][-1]["tests"][1]["p"] == pytest.approx(expected.pvalue)


def test_a_stopped_study_goes_on_and_is_drawn(capsys, monkeypatch):
    Inline(stop_after=4, answer=synthetic_run).install(monkeypatch)
    assert "repeat the command" in experiment(capsys, "transfer --runs 2", 130).out
    workers = Inline(answer=synthetic_run).install(monkeypatch)
    printed = experiment(capsys, "transfer weapons --runs 2").out

    assert len(workers.played) == 5 + 4 * 2 - 4
    assert "transferred - from nothing" in printed
    assert "warning" not in printed
    assert Path("runs/falcon/figure-11-transfer-2-runs.png").read_bytes().startswith(b"\x89PNG")
    assert "DM-Warren for Idoma" in Path("runs/falcon/figure-9-weapons-2-runs.svg").read_text(encoding="utf-8")


def test_runs_made_otherwise_are_never_reused_in_silence(capsys, monkeypatch, undrawn):
    Inline(answer=lambda **job: synthetic_run(**job, code="older")).install(monkeypatch)
    experiment(capsys, "vigilance --runs 2")
    assert "no more are added" in experiment(capsys, "vigilance --runs 3", 2).err
    before, warren = saved_runs("runs/falcon"), load_map("warren")
    Path("edited.json").write_text(map_text(attrs.evolve(warren, starts=warren.starts[::-1])))

    assert "6 of 6 runs were played by other source code" in experiment(capsys, "vigilance --runs 2").out
    for flags, cause in (("--seed 2", "seed"), ("--goal 9", "goal"), ("--trials 3", "trials")):
        assert f"other settings: {cause} was" in experiment(capsys, f"operations --runs 3 {flags}", 2).err
    assert "other settings: map was" in experiment(capsys, "vigilance --idoma edited.json", 2).err
    assert saved_runs("runs/falcon") == before


@pytest.mark.parametrize(
    ("arguments", "message"),
    [("", "name a study"), ("vigilence", "Nearest: 'vigilance'"), ("all --runs 1", "runs must be from 2")],
)
def test_bad_input_is_refused(capsys, arguments, message):
    assert message in experiment(capsys, arguments, 2).err
    assert not list(Path().iterdir())


def test_the_first_version_of_a_saved_run_is_read():
    settings, run = read_run(SAMPLES / "falcon" / "run-version1.json")
    assert (settings["condition"], run.margins, len(run.knowledge.behaviour)) == ("default", [-1, -1], 25)


@pytest.mark.parametrize("version", [1, 2])
def test_a_saved_run_keeps_the_version_of_its_knowledge(version):
    _, run = read_run(SAMPLES / "falcon" / f"run-version{version}.json")
    assert (run.knowledge.version, len(run.margins)) == (version, 2)


def test_intervals_and_tests_agree_with_scipy_and_with_holms_rule():
    one, other = [1, 4, 2, 8, 5], [0.5, -1, 0, 3, -2, 1]
    welch, (difference, p) = stats.ttest_ind(one, other, equal_var=False), difference_of(one, other)
    assert (difference.low, difference.high, p) == pytest.approx((*welch.confidence_interval(), welch.pvalue))
    assert attrs.astuple(mean_of(one)) == pytest.approx((4, *stats.ttest_1samp(one, 0).confidence_interval()))
    assert holm([0.04, 0.01, None, 0.03]) == pytest.approx([0.09, 0.04, None, 0.09])


@pytest.mark.parametrize("runs", [[-7.8, -7.8], [-7.8, -7.6, -7.8, -7.8], [-7.8] * 7, [0.1 + 0.2, *[0.3] * 6]])
def test_runs_that_cannot_show_their_spread_give_no_interval_and_no_test(runs):
    assert attrs.astuple(mean_of(runs)) == (pytest.approx(np.mean(runs)), None, None)
    difference, p = difference_of(runs, [1] * 9)
    assert (difference.low, difference.high, p) == (None, None, None)


def test_two_runs_are_called_too_few_in_the_terminal_the_figure_and_the_json(capsys, monkeypatch):
    Inline(answer=synthetic_run).install(monkeypatch)
    study = "operations --runs 2 --trials 6 --goal 8"
    printed = experiment(capsys, study).out
    assert "(too few runs)" in printed
    assert not re.search(r"\d to [-+]\d|95%", printed)
    assert "too few for intervals" in Path("runs/falcon/figure-5-operations-2-runs.svg").read_text(encoding="utf-8")
    (found,) = json.loads(experiment(capsys, f"{study} --json").out)["studies"]
    assert {(test["difference"]["low"], test["p"], test["p_holm"]) for test in found["tests"]} == {(None, None, None)}
    assert {arm["last_five"]["high"] for arm in found["arms"]} == {None}
