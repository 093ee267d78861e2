"""How alike two votes are when they share a judge, a round or a clip: moment estimates, by Henderson's method I."""

from typing import NamedTuple

import numpy as np

from judging.stats.cells import Cells
from judging.vote_table import Floats, Ints

JUDGE, PLAY = 0, 1
_NOTHING = 1e-7
_LEVELS_AT_ONCE = 1024  # to bound the memory


class InCommon(NamedTuple):
    """What the votes on two players have in common, as matrices over the players.

    `products` over `expected` estimates the covariance of a vote on each that share a level. `overlap` is the chance
    that they do share one, if drawn by weight.
    """

    products: Floats
    expected: Floats
    df: Floats
    overlap: Floats


class Grouping:
    """The votes on each player, in groups that share one `level`: a judge, a round or a clip.

    `together` is the chance that two of a player's votes, drawn by weight, are different votes of one group.
    """

    def __init__(self, cells: Cells, level: Ints, residual: Floats, weights: Floats) -> None:
        self._players = cells.shape[1]
        groups, self.of_vote = np.unique(level * self._players + cells.player, return_inverse=True)
        self._level, self._player = np.divmod(groups, self._players)
        self.size: Floats = np.bincount(self.of_vote).astype(np.float64)
        self._total, self._weight = (np.bincount(self.of_vote, each).astype(np.float64) for each in (residual, weights))
        self.df: Floats = np.bincount(self._player).astype(np.float64) - 1
        self.squares = self.by_player(self._total**2 / self.size)
        self.together: Floats = np.maximum(self.by_player(self._weight**2) - np.bincount(cells.player, weights**2), 0)

    def by_player(self, values: Floats) -> Floats:
        return np.bincount(self._player, values, self._players).astype(np.float64)

    def in_common(self, players: Ints) -> InCommon:
        root = np.sqrt(self.size)
        after_centring = np.sqrt(1 - self.size / self.by_player(self.size)[self._player])
        values = np.array([self._total / root, root * after_centring, np.ones_like(root), self._weight])
        sums = np.zeros((len(values), len(players), len(players)))
        column = np.full(self._players, len(players))  # the last is for everyone else
        column[players] = np.arange(len(players))
        for first in range(0, self._level[-1] + 1, _LEVELS_AT_ONCE):
            part = slice(*np.searchsorted(self._level, [first, first + _LEVELS_AT_ONCE]))
            rows = self._level[part] - first
            block = np.zeros((len(values), rows.max(initial=0) + 1, len(players) + 1))
            block[:, rows, column[self._player[part]]] = values[:, part]
            sums += block[..., :-1].transpose(0, 2, 1) @ block[..., :-1]
        products, expected, levels, overlap = sums
        return InCommon(products, expected, np.maximum(levels - 1, 0), overlap)


class Likeness:
    """The covariance of two votes on a player that share a judge (column JUDGE), or a round or clip (column PLAY).

    `own` is each player's estimate, and `pooled` that of all. Both are unbiased, so can be below zero. `df` is zero
    where the votes cannot show it. `variance` is that of one vote, for each player.
    """

    def __init__(self, cells: Cells, judges: Grouping, play: Grouping, residual: Floats) -> None:
        votes, squares = cells.count.sum(axis=0), np.bincount(cells.player, residual**2)
        both = judges.of_vote * len(play.size) + play.of_vote
        _, cell, in_cell = np.unique(both, return_inverse=True, return_counts=True)
        centring = np.column_stack([each.by_player(each.size**2) / votes for each in (judges, play)])
        # Each sum of squares between groups, less its part of the total, and what a covariance of 1 would make that.
        found, expected = np.zeros((len(votes), 2)), np.zeros((len(votes), 2, 2))
        for row, groups in enumerate((judges, play)):
            part = groups.df / np.maximum(votes - 1, 1)
            found[:, row] = groups.squares - part * squares
            shared = np.bincount(cells.player, in_cell[cell] / groups.size[groups.of_vote])
            expected[:, row, row], expected[:, row, 1 - row] = votes, shared
            expected[:, row] -= centring + part[:, None] * (votes[:, None] - centring)
        expected[squares < _NOTHING] = 0
        self.df: Floats = np.column_stack([judges.df, play.df]) * (np.einsum("pii->pi", expected) > _NOTHING)
        self.pooled = _solved(expected.sum(axis=0), found.sum(axis=0))
        self.own: Floats = self.pooled + _solved(expected, found - expected @ self.pooled)
        self.variance: Floats = (squares + (self.own * (centring - 1)).sum(axis=1)) / np.maximum(votes - 1, 1)


def _solved(matrix: Floats, values: Floats) -> Floats:
    """Where judges and play cannot be told apart, they share the effect."""
    inverse = np.linalg.pinv(matrix * (np.abs(matrix) > _NOTHING), 1e-6)
    return np.asarray((inverse @ values[..., None])[..., 0], np.float64)
