"""FALCONBot's learning, beyond the paper's own studies. docs/results/falcon-replication.md has the figures.

python -m benchmarks.studies.falcon_learning controls [--runs 10]
python -m benchmarks.studies.falcon_learning inputs [--runs 10]
python -m benchmarks.studies.falcon_learning weapons [--runs 10]
python -m benchmarks.studies.falcon_learning skills [--runs 10] [--claims FOLDER]
"""

import argparse
import functools
import itertools
import random
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from unittest import mock

import attrs
import numpy as np

from tourney.arena.game.shuffled_damage import damage_factors
from tourney.arena.maps.catalogue import load_map
from tourney.supervisor.entrants.seats import bot_seat
from tourney_bots.falcon import Network, TdFalcon
from tourney_bots.falcon.lab.conditions import LEARNED_WEAPONS
from tourney_bots.falcon.lab.estimates import difference_of, mean_of
from tourney_bots.falcon.lab.runs import read_run, run_path
from tourney_bots.falcon.lab.training import train
from tourney_bots.falcon.state import BEHAVIOUR_INPUTS, WEAPONS, Behaviour, Situation, distance_input

FLAGS = Situation._fields[1:-1]
IN_SIGHT = Situation._fields.index("opponent_in_sight")
HELD_CONSTANT = ((), ("adequate_ammo",), ("health_nearby", "weapon_nearby"), FLAGS[2:5])


def run(spec, trials, seed, shuffle=None, opponent="advanced", level="DM-Warren", **replaced):
    """The knowledge after the trials. `replaced` changes parts of the knowledge it starts from."""
    seat = bot_seat(spec)
    seat = attrs.evolve(seat, knowledge=seat.knowledge | {"trials": []} | replaced)
    *_, knowledge = train(seat, bot_seat(opponent), load_map(level), trials, seed, shuffle)
    return knowledge


def margins(trials):
    return [trial.score - trial.opponent_score for trial in trials]


def duel(spec, seed, **settings):
    return margins(run(spec, 1, seed, **settings).trials)[0]


def report(label, values, unit=""):
    """The run is the unit, and the interval is Student's."""
    print(f"{label:58} {mean_of(values).written()}{unit}, 95% over {len(values)} runs", flush=True)


def always(behaviour, seed):
    """With one behaviour rule, which every state matches, and the shipped weapon rules."""
    action = [float(each is behaviour) for each in Behaviour]
    rule = {"state": [1] * 2 * BEHAVIOUR_INPUTS, "action": action + [1 - x for x in action], "reward": [1, 0]}
    return duel("falcon:behaviours=fixed", seed, behaviour=[rule])


def controls(each, seeds):
    """Each run is one duel, from the shipped file."""
    report("the shipped falcon", shipped := list(each(functools.partial(duel, "falcon"), seeds)))
    plays = {f"always {behaviour.name}": functools.partial(always, behaviour) for behaviour in Behaviour}
    for label, play in (plays | {"at random": functools.partial(duel, "falcon:behaviours=random")}).items():
        report(label, found := list(each(play, seeds)))
        print(f"    the shipped falcon is ahead by {difference_of(shipped, found)[0].written()}")


def rules_from(lessons, constant):
    """How many rules the same lessons make, if the inputs named in `constant` never change."""

    def held(state):
        names = itertools.zip_longest(state or (), Situation._fields[: len(state or ())])
        return tuple(0 if name in constant else value for value, name in names) or None

    learner = TdFalcon(Network(BEHAVIOUR_INPUTS, len(Behaviour)), random.Random(0))
    for state, action, reward, next_state in lessons:
        learner.learn(held(state), action, reward, held(next_state))
    return len(learner.network)


def input_run(seed):
    lessons, learn = [], TdFalcon.learn

    def noting(learner, *lesson):
        lessons.append(lesson)
        return learn(learner, *lesson)

    with mock.patch.object(TdFalcon, "learn", noting):
        run("falcon:fresh=true:weapons=expert", 30, seed)
    cycles = np.array([(*state, action) for state, action, _, next_state in lessons if next_state])
    flags, in_sight = cycles[:, 1 : 1 + len(FLAGS)], cycles[:, IN_SIGHT] == 1
    last_sixth = cycles[-len(cycles) // 6 :]  # about the five trials without exploration
    return (
        100 * flags.mean(axis=0),
        100 * flags[in_sight].mean(axis=0),
        100 * np.mean(last_sixth[last_sixth[:, IN_SIGHT] == 1, -1] != Behaviour.ENGAGE),
        [rules_from(lessons, constant) for constant in HELD_CONSTANT],
    )


def inputs(each, seeds):
    """How often each input is true in 30 trials from nothing, and how many rules it costs."""
    overall, in_sight, not_engaging, rules = (np.mean(x, axis=0) for x in zip(*each(input_run, seeds), strict=True))
    for name, share, share_in_sight in zip(FLAGS, overall, in_sight, strict=True):
        print(f"{name:20} true in {share:.0f}% of cycles, and {share_in_sight:.0f}% with the opponent in sight")
    print(f"at the end, does not engage in {not_engaging:.0f}% of cycles with the opponent in sight")
    for constant, count in zip(HELD_CONSTANT, rules, strict=True):
        print(f"{count:.0f} rules with {', '.join(constant) or 'nothing'} held constant")


def skills(each, seeds, claims):
    """The first trial of the paper's transfer, with the rules that the claims used, at each skill of hunter's."""
    learned = read_run(run_path(claims, LEARNED_WEAPONS, 1))[1].knowledge.as_json()
    rules = {network: learned[network] for network in ("behaviour", "weapons")}
    for skill in range(1, 6):
        first = functools.partial(duel, "falcon:fresh=true", opponent=f"hunter:skill={skill}", level="DM-Hollow")
        report(f"skill {skill}, with transfer", transferred := list(each(functools.partial(first, **rules), seeds)))
        report(f"skill {skill}, from nothing", fresh := list(each(first, seeds)))
        print(f"    transfer adds {difference_of(transferred, fresh)[0].written()}")


def prefers_stronger(knowledge, factors):
    """Over all pairs of shuffled weapons, and distances from 200 to 2000: how often the one dealt more is chosen."""
    verdicts = []
    for pair, distance in itertools.product(itertools.combinations(factors, 2), range(200, 2001, 200)):
        chosen = knowledge.weapons.best_action(distance_input(distance), [WEAPONS.index(weapon) for weapon in pair])
        verdicts.append(0.5 if chosen is None else WEAPONS[chosen] is max(pair, key=factors.get))
    return 100 * np.mean(verdicts)


def weapon_run(seed):
    """The shipped behaviour rules, held still, with a weapon network that starts from nothing."""
    learned = run("falcon:behaviours=fixed:epsilon=0.5:decay=0.05", 20, seed, shuffle=seed, weapons=[])
    expert = run("falcon:behaviours=fixed:weapons=expert", 10, seed, shuffle=seed)
    late = np.mean(margins(learned.trials[-10:]))
    return late, np.mean(margins(expert.trials)), prefers_stronger(learned, damage_factors(seed))


def weapons(each, seeds):
    learned, expert, preference = np.array(list(each(weapon_run, seeds))).T
    report("score difference, learned choice, last ten trials", learned)
    report("score difference, the expert's choice", expert)
    report("learned, less the expert's", learned - expert)
    print("    by shuffle:", np.round(learned - expert, 1))
    print(f"learned is ahead in {np.sum(learned > expert)} of {len(seeds)} shuffles")
    report("of two weapons, chooses the one dealt more damage", preference, "%")


if __name__ == "__main__":
    studies = {study.__name__: study for study in (controls, inputs, weapons, skills)}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("study", choices=studies)
    parser.add_argument("--runs", type=int, default=10)
    parser.add_argument("--first-seed", type=int, default=1)
    parser.add_argument("--workers", type=int)
    parser.add_argument("--claims", type=Path, default=Path("runs/falcon"), help="the folder that falcon_claims played")
    given = parser.parse_args()
    studies["skills"] = functools.partial(skills, claims=given.claims)
    with ProcessPoolExecutor(given.workers) as pool:
        studies[given.study](pool.map, range(given.first_seed, given.first_seed + given.runs))
