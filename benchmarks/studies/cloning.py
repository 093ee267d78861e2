"""How well `recorded_play` gives back what a synthetic learner observed and did, from its saved episodes."""

from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from tests.support.learner import lived_and_recorded
from tourney.arena.maps.catalogue import shipped_maps
from tourney.env import ACTION_CHOICES, OBSERVATION_NAMES

CLOSE = 0.02


def main():
    with TemporaryDirectory() as folder:
        episodes = [lived_and_recorded(Path(folder, f"{name}.db"), name, 120) for name in shipped_maps()]
    observed, taken, read, inferred = map(np.concatenate, zip(*episodes, strict=True))
    close = abs(observed - read) <= CLOSE
    print(
        f"{len(close)} steps. Within {CLOSE}: {close.mean():.2%} of the numbers, and all in {close.all(1).mean():.0%}"
    )
    for share, name in sorted(zip(close.mean(axis=0), OBSERVATION_NAMES, strict=True))[:12]:
        print(f"  {name:28} {share:.1%}")
    for name, real, found in zip(ACTION_CHOICES, taken.T, inferred.T, strict=True):
        chosen = (real == found)[found > 0]
        print(f"{name:8} the same in {np.mean(real == found):.0%}, and in {chosen.sum()} of the {len(chosen)} not 0")


if __name__ == "__main__":
    main()
