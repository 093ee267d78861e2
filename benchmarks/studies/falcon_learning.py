"""FALCONBot's learning, measured against `advanced` on DM-Warren. docs/results/falcon-replication.md has the figures.

python -m benchmarks.studies.falcon_learning controls [--runs 10]
python -m benchmarks.studies.falcon_learning weapons [--runs 10]
python -m benchmarks.studies.falcon_learning readings [--runs 5]
python -m benchmarks.studies.falcon_learning engaging [--runs 10]
"""

import argparse
import functools
import itertools
from concurrent.futures import ProcessPoolExecutor
from unittest import mock

import attrs
import numpy as np

from tourney.arena.game.shuffled_damage import damage_factors
from tourney.arena.maps.catalogue import load_map
from tourney.supervisor.entrants.seats import bot_seat
from tourney_bots.falcon.fighting import Fighter
from tourney_bots.falcon.items import ItemChooser
from tourney_bots.falcon.lab.estimates import mean_of
from tourney_bots.falcon.lab.training import train
from tourney_bots.falcon.state import BEHAVIOUR_INPUTS, WEAPONS, Behaviour, distance_input

LATE = 5
READINGS = {
    "rewards taught directly, r = 0.25 when idle (default)": "",
    "rewards taught directly, r = 0.5 when idle": ":idle_reward=0.5",
    "rewards taught directly, r = 0 when idle": ":idle_reward=0",
    "all through Eq. 12, r = 0.5 when idle": ":teaching=td:idle_reward=0.5",
    "all through Eq. 12, r = 0 when idle": ":teaching=td:idle_reward=0",
}


def run(spec, trials, seed, shuffle=None, **replaced):
    """The knowledge after the trials. `replaced` changes parts of the knowledge it starts from."""
    seat = bot_seat(spec)
    seat = attrs.evolve(seat, knowledge=seat.knowledge | {"trials": []} | replaced)
    *_, knowledge = train(seat, bot_seat("advanced"), load_map("DM-Warren"), trials, seed, shuffle)
    return knowledge


def margins(trials):
    return [trial.score - trial.opponent_score for trial in trials]


def report(label, values, unit=""):
    """The run is the unit, and the interval is Student's."""
    print(f"{label:58} {mean_of(values).written()}{unit}, 95% over {len(values)} runs", flush=True)


def always_engaging(seed):
    """One rule, which every state matches."""
    engage = [float(each is Behaviour.ENGAGE) for each in Behaviour]
    rule = {"state": [0.5] * 2 * BEHAVIOUR_INPUTS, "action": engage + [1 - x for x in engage], "reward": [1, 0]}
    spec = "falcon:fresh=true:weapons=expert:behaviours=fixed:vigilance=0/1/0"
    return np.mean(margins(run(spec, LATE, seed, behaviour=[rule]).trials))


def late_margin(options, trials, seed):
    return np.mean(margins(run(f"falcon:fresh=true:weapons=expert{options}", trials, seed).trials[-LATE:]))


def controls(each, seeds):
    """Neither learns, so any five trials stand for the last five."""
    report("behaviours at random", list(each(functools.partial(late_margin, ":behaviours=random", LATE), seeds)))
    report("always engaging", list(each(always_engaging, seeds)))


def look_around_only(fighter, enemy, hurt, search=Fighter.search):
    with mock.patch.object(ItemChooser, "collect", side_effect=fighter._bot.stop):
        search(fighter, None, hurt)


def standing_when_alone(play, seed):
    with mock.patch.object(Fighter, "search", look_around_only):
        return play(seed)


def engaging(each, seeds):
    """The paper says only that a bot which engages nobody looks around and jumps. Ours also follows and collects."""
    plays = {
        "always engaging": always_engaging,
        "combinatorial, last five of 30": functools.partial(late_margin, "", 30),
        "fuzzy ART at 0.5": functools.partial(late_margin, ":operations=fuzzy:vigilance=0.5/1/0.2", 30),
    }
    for label, play in plays.items():
        report(label, list(each(functools.partial(standing_when_alone, play), seeds)))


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


def reading_run(options, seed):
    late = run(f"falcon:fresh=true:weapons=expert:decay=0.05{options}", 15, seed).trials[-LATE:]
    return np.mean(margins(late)), 100 * np.mean([trial.from_rules for trial in late])


def readings(each, seeds):
    for label, options in READINGS.items():
        late, shares = np.array(list(each(functools.partial(reading_run, options), seeds))).T
        report(label, late)
        print(f"    decisions from rules: {shares.mean():.1f}%")


if __name__ == "__main__":
    studies = {study.__name__: study for study in (controls, engaging, weapons, readings)}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("study", choices=studies)
    parser.add_argument("--runs", type=int, default=10)
    parser.add_argument("--first-seed", type=int, default=1)
    parser.add_argument("--workers", type=int)
    given = parser.parse_args()
    with ProcessPoolExecutor(given.workers) as pool:
        studies[given.study](pool.map, range(given.first_seed, given.first_seed + given.runs))
