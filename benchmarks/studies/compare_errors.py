"""How often `tourney compare` is wrong, and how many pairs it needs, on simulated duels.

python -m benchmarks.studies.compare_errors

It takes two minutes. The bounds are nearly tight, so a rate may pass its bound by chance: go by the 95% interval.
"Level" counts as wrong at 60%, the margin's edge.
"""

from collections import Counter

import numpy as np

from judging.stats.intervals import share_estimate
from tourney.jobs.sequential_test import SequentialResult, SequentialTest

COMPARISONS, MOST_PAIRS = 4000, 1000


def decide(shares):
    test = SequentialTest(margin=0.1, error_rate=0.05)
    for count, share in enumerate(shares, 1):
        test.add(share)
        if test.verdict is not SequentialResult.UNDECIDED:
            return test.verdict, count
    return SequentialResult.UNDECIDED, MOST_PAIRS


if __name__ == "__main__":
    rng = np.random.default_rng(1)
    print("| A's true share | A | B | Level | Undecided | Wrong | Median pairs |\n|---|---|---|---|---|---|---|")
    for share, independent in ((0.5, 2), (0.5, 1), (0.6, 2), (0.6, 1), (0.7, 2), (0.9, 2)):
        shares = rng.binomial(independent, share, (COMPARISONS, MOST_PAIRS)) / independent
        verdicts, counts = zip(*map(decide, shares.tolist()), strict=True)
        rates = " | ".join(f"{Counter(verdicts)[verdict] / COMPARISONS:.1%}" for verdict in SequentialResult)
        label = f"{share:.0%}{'' if independent == 2 else ', both duels alike'}"
        right = SequentialResult.LEVEL if share == 0.5 else SequentialResult.A
        wrong = share_estimate(
            np.mean([given not in (right, SequentialResult.UNDECIDED) for given in verdicts]), COMPARISONS
        )
        errors = f"{wrong.value:.1%} ({wrong.low:.1%} to {wrong.high:.1%})"
        print(f"| {label} | {rates} | {errors} | {np.median(counts):.0f} |", flush=True)
