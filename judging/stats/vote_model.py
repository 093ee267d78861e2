"""The model of a panel's votes, from which both intervals and contrasts are made."""

from functools import cached_property

import numpy as np

from judging.stats.adjusted_humanness import Adjustment
from judging.stats.cells import Cells
from judging.stats.shared_variance import SharedVariance
from judging.stats.variance import spread
from judging.vote_table import Floats


class VoteModel:
    """How the judges differ, and the `fit` that allows for it. `weights` says what each vote counts for in that fit."""

    def __init__(self, cells: Cells) -> None:
        self.cells, self.spread = cells, spread(cells)
        self.fit = Adjustment(cells, self.spread)
        self.weights: Floats = (self.fit.precision / np.maximum(cells.count, 1))[cells.judge, cells.player]

    @cached_property
    def shared(self) -> SharedVariance:
        return SharedVariance(self.cells, self.fit.chance, self.weights)
