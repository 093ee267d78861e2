import json
import random
from pathlib import Path

import neat
import numpy as np
import pytest

from tourney_bots.ice.features import Features
from tourney_bots.ice.lab import evolution, train_command
from tourney_bots.ice.lab.tactic_log import LoggedRound, TacticLog, write_log
from tourney_bots.ice.lab.training import Rows, compare, split_rounds
from tourney_bots.ice.lab.weapon_trials import WeaponReport
from tourney_bots.ice.model import read_model
from tourney_bots.ice.tactics import Tactic

QUICK = "--generations", 12, "--population", 40, "--keep-weapons"


def by_rule(row):
    if row[0] > 0.5:
        return Tactic.APPROACH if row[1] < 0.5 else Tactic.OBSERVE
    return Tactic.RECOVER if row[4] < 0.5 else Tactic.RETREAT


def a_round(seed, rule=by_rule, size=300):
    features = np.full((size, 16), 0.5)
    features[:, :5] = np.random.default_rng(seed).random((size, 5))
    return LoggedRound("DM-A", np.arange(size) / 4, features, tuple(map(rule, features)))


def a_log(name, *rounds):
    write_log(Path(name), TacticLog("a person", False, 1, rounds))
    return name


def test_batched_networks_answer_as_neat_python_does():
    hidden = []

    def both_ways(genome, configuration, columns):
        network, theirs = (
            evolution.express(genome, configuration),
            neat.nn.FeedForwardNetwork.create(genome, configuration),
        )
        expected = [theirs.activate(case)[0] for case in columns.T.tolist()]
        assert network.activate_all(columns)[0] == pytest.approx(expected)
        assert network.activate(columns[:, 0].tolist()) == pytest.approx(expected[:1])
        hidden.append(len(network.neurons) - 1)
        return np.array([[len(genome.nodes)]])  # so that structure grows

    evolution.evolve(
        np.random.default_rng(0).random((5, 3)), lambda size: float(size[0, 0]), 1, 25, 30, answer=both_ways
    )
    assert max(hidden) >= 3


def test_the_champion_takes_unscaled_inputs_and_the_global_generator_is_left_alone():
    cases, seen, before = np.random.default_rng(0).random((50, 2)) / 5 + 0.6, [], random.getstate()

    def fitness(answers):
        seen.append(-float(((answers[0] - (cases[:, 0] > 0.7)) ** 2).mean()))
        return seen[-1]

    champion = evolution.evolve(cases, fitness, 1, 15, 30)
    assert max(seen) == pytest.approx(fitness(champion.activate_all(cases.T)), abs=1e-5)
    assert seen[-1] > -0.08
    assert random.getstate() == before


def test_an_input_that_never_varied_has_no_say():
    cases = np.column_stack([np.linspace(0, 1, 20), np.zeros(20)])
    champion = evolution.evolve(cases, lambda answers: float(answers[0, -1] - answers[0, 0]), 1, 3, 20)
    assert champion.activate([0.5, 0]) == champion.activate([0.5, 1]) != champion.activate([0.6, 0])


def test_training_learns_a_rule_and_one_seed_gives_one_model(tourney):
    logs = a_log("a.json", a_round(1), a_round(2)), a_log("b.json", a_round(3), a_round(4))
    status, said = tourney("ice", "train", *logs, "--seed", 1, *QUICK)
    assert status == 0
    assert "Play it" in said
    assert "900 rows in 3 rounds" in said
    assert "held-out rounds (300 rows in 1 round)" in said
    unseen, model = a_round(5), read_model(Path("ice-model.json"))
    assert np.mean([model.tactics.choose(Features(*row)) is by_rule(row) for row in unseen.features]) > 0.8
    assert (model.teachers, model.synthetic) == (("a person",), False)
    for seed in (1, 2):
        tourney("ice", "train", *logs, "--seed", seed, "--out", f"{seed}.json", *QUICK)
    assert read_model(Path("1.json")) == model
    assert read_model(Path("2.json")).tactics != model.tactics


def test_a_tactic_that_was_never_taught_is_never_chosen(tourney):
    log = a_log("a.json", a_round(1, lambda row: Tactic.OBSERVE if row[0] > 0.5 else Tactic.RECOVER))
    assert "accuracy is unknown" in tourney("ice", "train", log, *QUICK)[1]
    tactics = read_model(Path("ice-model.json")).tactics
    assert {tactics.choose(Features(*row)) for row in a_round(2).features} == {Tactic.OBSERVE, Tactic.RECOVER}


def trained_on(tourney, taught, tested):
    """What `ice train` says of two rounds, of which `tested` is held out."""
    rounds = [taught, tested] if split_rounds([a_round(1), last := a_round(2)], 1)[1] == [last] else [tested, taught]
    status, said = tourney("ice", "train", a_log("a.json", *rounds), "--seed", 1, *QUICK)
    assert status == 0
    assert "Play it" not in said
    return said


def test_a_model_that_loses_to_the_majority_class_is_called_no_better_than_guessing(tourney):
    changed_mind = a_round(2, lambda row: by_rule(1 - row))
    assert "no better than guessing" in trained_on(tourney, a_round(1), changed_mind)


def test_a_lead_on_a_handful_of_choices_is_called_too_few(tourney):
    assert "too few" in trained_on(tourney, a_round(1), a_round(2, size=8))


def test_one_round_is_too_few_to_recommend_a_model(tourney):
    said = tourney("ice", "train", a_log("a.json", a_round(1)), *QUICK)[1]
    assert ("too few" in said, "Play it" in said) == (True, False)


def test_a_weapon_network_that_loses_to_the_means_is_called_no_better_than_guessing(tourney, monkeypatch):
    trained = read_model(None).weapons, WeaponReport(900, 100, 31.0, 28.8)
    monkeypatch.setattr(train_command, "train_weapons", lambda *_: trained)
    said = tourney("ice", "train", a_log("a.json", a_round(1), a_round(2)), "--seed", 1, *QUICK[:-1])[1]
    assert ("weapon network is no better than guessing" in said, "Play it" in said) == (True, False)


def test_whole_rounds_are_held_out():
    rounds = [a_round(seed) for seed in range(8)]
    training, held_out = split_rounds(rounds, 1)
    assert (len(held_out), len(training), set(training + held_out)) == (2, 6, set(rounds))


def test_the_baselines_come_from_the_training_rows_and_no_change_spans_two_rounds():
    def rows(*rounds):
        tactics = [tuple(Tactic(int(digit)) for digit in each) for each in rounds]
        return Rows.of([LoggedRound("", np.zeros(len(t)), np.zeros((len(t), 16)), t) for t in tactics])

    scores = compare(read_model(None).tactics, rows("33323332330"), rows("0032", "1113"))
    counts = {
        name: (score.overall.count, score.at_changes.count, score.at_changes.of) for name, score in scores.items()
    }
    assert counts["the majority class"] == (2, 2, 3)
    assert counts["the most common next tactic"][1] == 1
    assert counts["repeat the last tactic"] == (5, 0, 3)


@pytest.mark.parametrize(
    ("rounds", "flags", "complaint"),
    [
        ([], [], "a.json is empty"),
        ([a_round(1, lambda _: Tactic.OBSERVE)], [], "the only tactic in the logs is observe"),
        ([a_round(1, size=49)], [], "49 rows to learn from"),
        ([a_round(1)], ["a.json"], "repeats a round"),
        ([a_round(1)], ["--out", "a.json"], "already exists"),
        ([a_round(1)], ["--generations", 0], "generations must be from 1"),
        ([a_round(1)], ["--keep-weapons", "--trial-minutes", 1], "would do nothing"),
    ],
)
def test_what_cannot_be_trained_is_refused(tourney, rounds, flags, complaint):
    status, said = tourney("ice", "train", a_log("a.json", *rounds), *flags)
    assert status == 2
    assert complaint in said
    assert [path.name for path in Path().iterdir()] == ["a.json"]


@pytest.mark.slow
def test_two_synthetic_teachers_give_two_bots_that_differ_and_play(tourney):
    lineup = "--maps", "Hollow", "--stand-ins", 0, "--seed", 1
    for teacher, flags in (("bold", QUICK), ("timid", (*QUICK[:-1], "--trial-minutes", 0.25))):
        lesson = "--teacher", teacher, "--rounds", 2, "--minutes", 2, "--out", f"{teacher}.json"
        assert f"synthetic teacher {teacher}" in tourney("ice", "teach", *lesson, *lineup)[1]
        status, said = tourney("ice", "train", f"{teacher}.json", "--out", f"{teacher}-model.json", "--seed", 1, *flags)
        assert status == 0
        assert "a model of a synthetic teacher" in said
    situations = json.loads(Path("bold.json").read_text())["rounds"][0]["features"]
    assert {Features(*row).tagged for row in situations} == {0, 1}
    bold, timid = (read_model(Path(f"{teacher}-model.json")) for teacher in ("bold", "timid"))
    approaches = [np.mean([m.tactics.choose(row) is Tactic.APPROACH for row in situations]) for m in (bold, timid)]
    assert approaches[0] > approaches[1] + 0.25
    assert timid.weapons != bold.weapons
    assert tourney("run", "--bots", "ice:model=timid-model.json", "--rounds", 1, "--minutes", 0.2, *lineup)[0] == 0
    assert "added" in tourney("judge", "add", "bold.known.json")[1]
