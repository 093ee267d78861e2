"""The shortest path between every two nodes of a graph, worked out once for all the bots on a map."""

import functools

import numpy as np

MOST_NODES = 400  # the work rises with the cube
ROUNDING = 1e-3  # paths that differ by less are equally short
SEVERAL = -1


class Distances:
    """Two tables of shortest paths, each indexed by a path's end node and then by its start node.

    `length` is the path's cost. `first_link` is the index, among the start's own links, of the one that begins the
    path, or SEVERAL if there is a tie.
    """

    def __init__(self, links: tuple[tuple[tuple[int, float], ...], ...]) -> None:
        """`links` has, for each node, the end node and the cost of each link that leaves it."""
        lengths = np.full((len(links), len(links)), np.inf)
        np.fill_diagonal(lengths, 0.0)
        for start, own in enumerate(links):
            for end, cost in own:
                lengths[end, start] = min(lengths[end, start], cost)
        through = np.empty_like(lengths)
        for via in range(len(links)):  # Floyd and Warshall
            np.minimum(lengths, np.add(lengths[:, via, None], lengths[via], out=through), out=lengths)

        firsts = np.full(lengths.shape, SEVERAL)
        for start, own in enumerate(links):
            if own:
                ends, costs = zip(*own, strict=True)
                shortest = lengths[:, ends] + costs <= lengths[:, start, None] + ROUNDING
                firsts[:, start] = np.where(shortest.sum(axis=1) == 1, shortest.argmax(axis=1), SEVERAL)
        # Python reads one number from a memoryview several times faster than from an array.
        self.length: list[memoryview[float]] = [row.data for row in lengths]
        self.first_link: list[memoryview[int]] = [row.data for row in firsts]


shared_distances = functools.lru_cache(8)(Distances)
