"""A panel's votes, summed for each judge and player."""

import numpy as np

from judging.vote_table import Bools, Floats, Ints, VoteTable


class Cells:
    """The votes as matrices, with a row for each judge who voted and a column for each player who was judged.

    `players` gives each column's index in the vote table. Here a judge's tags on one player in one round are one vote,
    split if they differ.
    """

    def __init__(self, votes: VoteTable, is_human: Bools) -> None:
        judges, self.judge = _renumbered(votes.judge)
        self.players, self.player = _renumbered(votes.target)
        _, self.showing = _renumbered(votes.showing * len(self.players) + self.player)
        self.round = votes.round
        self.shape = (len(judges), len(self.players))
        self.is_human = is_human[self.players]
        self.cast = votes.cast.astype(np.float64)
        self.said: Floats = votes.human / votes.cast
        self.count = self.sum(np.ones_like(self.said))
        self.human = self.sum(self.said)

    def sum(self, values: Floats) -> Floats:
        judges, players = self.shape
        sums = np.bincount(self.judge * players + self.player, values, judges * players)
        return sums.astype(np.float64, copy=False).reshape(self.shape)

    def concentration(self, weights: Floats) -> tuple[Floats, Floats, Floats]:
        """For each player, the chance that two votes drawn by weight are one vote, by one judge, and of one showing."""
        share = weights / np.bincount(self.player, weights)[self.player]
        of_showing = np.bincount(self.showing, share)[self.showing]
        return (
            np.bincount(self.player, share**2).astype(np.float64),
            (self.sum(share) ** 2).sum(axis=0),
            np.bincount(self.player, share * of_showing).astype(np.float64),
        )


def _renumbered(numbers: Ints) -> tuple[Ints, Ints]:
    return np.unique(numbers, return_inverse=True)
