"""Checks the movement test itself: its interval, and whether a recorder can give a player away.

python -m benchmarks.studies.movement_checks coverage DATA_FOLDER
python -m benchmarks.studies.movement_checks recorders DATA_FOLDER TOURNAMENT.db
"""

from functools import partial
from pathlib import Path

import numpy as np
from cyclopts import App

from judging.movement.classifiers import forest_and_line, line
from judging.movement.comparison import halves, usable
from judging.movement.cross_validation import held_out_aucs
from judging.movement.pairs import measured, pooled
from tests.support.movement.walkers import as_stored, drawn, in_whole_units, ridge, with_jitter
from tourney.record.movement.sources import read_people, read_recordings

app = App()


def study(sides, learner, rng, runs, truth=None):
    """The mean AUC, and the share of intervals that hold `truth`, or else that mean."""
    aucs = [pooled(held_out_aucs(*both, rng, learner), *both) for both in (sides() for _ in range(runs))]
    mean = np.mean([auc.value for auc in aucs])
    return mean, np.mean([auc.low <= (truth or mean) <= auc.high for auc in aucs])


@app.command
def coverage(data_folder: Path, /, *, runs: int = 200):
    """On drawn features with a ridge classifier, and on random halves of real people with the test's linear one."""
    rng = np.random.default_rng(1)

    def sides(ours, theirs, maps, shift, likeness):
        map_effects = rng.normal(size=(maps, 12))
        return drawn(rng, ours, map_effects, shift, likeness), drawn(rng, theirs, map_effects, 0, likeness)

    print(
        "| Recordings, maps | Correlation | Mean AUC, coverage: no difference | Some | Great |\n|---|---|---|---|---|"
    )
    for size in ((2, 3, 1), (4, 5, 1), (9, 27, 9), (16, 16, 4)):
        for likeness in (0.05, 0.3):
            cells = [
                "{:.3f}, {:.1%}".format(*study(partial(sides, *size, shift, likeness), ridge, rng, runs, truth))
                for shift, truth in ((0, 0.5), (1, None), (3, None))
            ]
            print("| {} against {}, {} |".format(*size), likeness, "|", " | ".join(cells), "|", flush=True)
    people = measured(read_people([data_folder / "traces"]))
    found = study(lambda: usable(*halves(people, int(rng.integers(2**31)))), line, rng, runs, 0.5)
    print("\nRandom halves of real people: mean AUC {:.3f}, coverage {:.1%}".format(*found))


@app.command
def recorders(data_folder: Path, tournament: Path, /, *, splits: int = 3):
    """How far the AUC of one half against the other rises when one half passes through another recorder.

    The tournament is of one bot, with two rounds or more on each map.
    """
    rng = np.random.default_rng(1)
    changes = {
        "A tournament file's rate and rounding": as_stored,
        "A UT2004 server's 10 poses a second": partial(as_stored, rate=10),
        "Positions in whole units": in_whole_units,
        "A clock that jitters by 4 ms": partial(with_jitter, seconds=0.004, rng=rng),
        "A clock that jitters by 20 ms": partial(with_jitter, seconds=0.02, rng=rng),
    }
    groups = [measured(read_people([data_folder / "traces"])), measured(read_recordings([tournament]))]
    halved = [[usable(*halves(group, split)) for split in range(splits)] for group in groups]

    def mean_auc(group, change):
        """With the same folds and trees whatever the change, so that it alone makes the difference."""
        changed = [(measured(change(each.recording) for each in first), second) for first, second in group]
        return np.mean(
            [pooled(held_out_aucs(*both, np.random.default_rng(0), forest_and_line), *both).value for both in changed]
        )

    before = [mean_auc(group, lambda recording: recording) for group in halved]
    print("| Recorder | People | The bot |\n|---|---|---|")
    for name, change in changes.items():
        rises = np.subtract([mean_auc(group, change) for group in halved], before)
        print(f"| {name} |", " | ".join(f"{rise:+.2f}" for rise in rises), "|", flush=True)


if __name__ == "__main__":
    app()
