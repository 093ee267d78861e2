"""Measures ice's votes in rehearsals that its starter library has not seen. These are synthetic stand-ins, not people.

    python -m benchmarks.studies.ice_judging FOLDER [RULES]

Under botprize2012, the default, the players are those of `tourney run`. Under cec2011 they are those of the paper's
experiment, and the votes of ice-cec2011, which has the same judge, count too. It plays the tournaments that FOLDER does
not hold yet. The controls judge the recorded logs again.
"""

import subprocess
import sys
from collections import Counter, defaultdict
from itertools import pairwise, product
from pathlib import Path
from tempfile import TemporaryDirectory

import attrs
import numpy as np

from judging.neural_gas.encoding import readings_of
from judging.neural_gas.evaluation import VerdictCounts
from judging.neural_gas.gas import GasUpdate, train_gas
from judging.neural_gas.library import LONGEST_LOG, UPDATE, Library
from judging.neural_gas.nearest import THRESHOLD, K, KnownGases, Search, lead
from judging.votes import Kind, Rules, votes
from tourney.arena.maps.catalogue import ROTATION
from tourney.record.known_players import ENCODING, identify, read_library
from tourney.record.reader import TournamentReader
from tourney_bots.ice.judge import FEWEST_SAMPLES, judged_sizes

# Tournaments of one round, since each draws four new temperaments.
SEEDS, SHUFFLES = range(2001, 2013), 1000
JUDGES = "ice", "ice-cec2011"


@attrs.frozen
class Case:
    player: tuple
    human: bool
    said_human: bool
    points: np.ndarray  # of the log on which ice gave its vote


def play(folder, seed, empty, rules):
    path = folder / f"{rules}-{seed}.db"
    if not path.exists():
        usual = "run", "--bots", f"ice:library={empty},falcon,hunter,advanced"
        words = ("ice", "experiment", "--library", empty) if rules is Rules.CEC2011 else usual
        flags = "--rounds", 1, "--maps", ROTATION[seed % len(ROTATION)], "--seed", seed, "--out", path
        subprocess.run(
            list(map(str, (sys.executable, "-m", "tourney", *words, *flags))), check=True, stdout=subprocess.DEVNULL
        )
    return path


def cases_in(path):
    """For each round and each ICE bot that judges, its votes and how many opponents it could have voted on."""
    with TournamentReader(path) as file:
        players = identify(file.players, file.seed)
        for attempt, judge in product(file.rounds, [name for name in JUDGES if name in players]):
            logs, cases = defaultdict(list), []
            for observer, sample in file.samples(attempt):
                if observer == judge:
                    logs[sample.opponent].append(sample)
            for vote in votes(file.tags(attempt), file.rules):
                if vote.judge == judge:
                    log, (player, kind) = logs[vote.target], players[vote.target]
                    so_far = sum(sample.t <= vote.t for sample in log)
                    seen = so_far if file.rules is Rules.CEC2011 else len(log)  # where the first tag is final
                    size = max((size for size in judged_sizes(THRESHOLD) if size <= seen), default=so_far)
                    points = ENCODING.points(readings_of(log[:size]))
                    cases.append(Case((kind, player.casefold()), kind is Kind.STAND_IN, vote.says_human, points))
            yield cases, len(players) - 1


def verdicts(cases, said):
    return VerdictCounts([case.player for case in cases], np.array([case.human for case in cases]), np.sign(said))


def percent(estimate):
    return f"{estimate.value:.1%} ({estimate.low:.1%} to {estimate.high:.1%})"


def neighbours(known, gases):
    return [Search(known, gas, K).advance().nearest() for gas in gases]


def leads(near, human):
    return np.array([lead(human[each], human) for each in near])


def report(rounds, library):
    cases = [case for cast, _ in rounds for case in cast]
    assert not {case.player for case in cases if case.human} & {log.identity for log in library.logs}
    live = verdicts(cases, np.array([1 if case.said_human else -1 for case in cases]))
    temperaments = len({case.player for case in cases if case.human})
    print(f"{len(cases)} votes of {sum(possible for _, possible in rounds)} possible, on {temperaments} temperaments")
    print(f"Fewest by a judge in a round: {min(len(cast) for cast, _ in rounds)}")
    print(f"Balanced accuracy {percent(live.estimate())}")
    print(f"Right in {live.count(True, 1) + live.count(False, -1)} votes")
    for name, human in (("stand-ins", True), ("bots", False)):
        print(f"  {name}: said human {live.count(human, 1)}, said bot {live.count(human, -1)}")
    print("By the samples behind the vote")
    for low, high in [*pairwise((FEWEST_SAMPLES, 25, 50, THRESHOLD, LONGEST_LOG + 1)), (FEWEST_SAMPLES, THRESHOLD)]:
        some = [case for case in cases if low <= len(case.points) < high]
        cast = verdicts(some, np.array([1 if case.said_human else -1 for case in some]))
        if estimate := cast.estimate():
            right = f"stand-ins {cast.count(True, 1)}/{cast.human.sum()}"
            right += f", bots {cast.count(False, -1)}/{(~cast.human).sum()}"
            print(f"  {low} to {high - 1}: {len(some)} votes, {percent(estimate)}; right on {right}")

    known, gases = KnownGases.of(library), [train_gas(case.points, UPDATE) for case in cases]
    near, rng = neighbours(known, gases), np.random.default_rng(0)
    print(f"Judged again, {(np.sign(leads(near, known.human)) == live.said).sum()} verdicts are the vote that was cast")
    scores = [verdicts(cases, leads(near, rng.permutation(known.human))).balanced_accuracy() for _ in range(SHUFFLES)]
    print(
        "Labels shuffled {:.1%} (95% of shuffles {:.1%} to {:.1%})".format(
            np.mean(scores), *np.quantile(scores, (0.025, 0.975))
        )
    )

    print("Each program: called a bot as played; and when left out of the library, with the balanced accuracy then")
    right = Counter(case.player for case in cases if not case.said_human)
    for player in sorted({case.player for case in cases if not case.human}):
        without = KnownGases.of(Library([log for log in library.logs if log.identity != player], ENCODING))
        asked = [index for index, case in enumerate(cases) if case.human or case.player == player]
        said = leads(neighbours(without, [gases[index] for index in asked]), without.human)
        left_out = verdicts([cases[index] for index in asked], said)
        count = len(asked) - int(left_out.human.sum())
        unseen = f"{left_out.count(False, -1)}/{count}  {left_out.balanced_accuracy():.1%}"
        print(f"  {player[1]:34} {right[player]}/{count}  {unseen}")

    print("Each update rule, on the same logs")
    for update in GasUpdate:
        known = KnownGases.of(library, update)
        said = leads(neighbours(known, [train_gas(case.points, update) for case in cases]), known.human)
        print(f"  {update:12}{percent(verdicts(cases, said).estimate())}")


def main(folder, rules="botprize2012"):
    with TemporaryDirectory() as empty:  # in place of the lab's library
        rounds = [each for seed in SEEDS for each in cases_in(play(Path(folder), seed, empty, Rules(rules)))]
        report(rounds, read_library(Path(empty)))


if __name__ == "__main__":
    main(*sys.argv[1:]) if 2 <= len(sys.argv) <= 3 else sys.exit(__doc__)
