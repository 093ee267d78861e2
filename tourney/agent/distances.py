"""The length of the shortest path between every two nodes of a graph, worked out once for all the bots on a map."""

import functools

import numpy as np
from numpy.typing import NDArray

MOST_NODES = 400  # the work rises with the cube


@functools.lru_cache(8)
def distances_to(count: int, links: tuple[tuple[int, int, float], ...]) -> NDArray[np.float64]:
    """By end, and then by start (Floyd and Warshall). A link is its start, its end and its cost."""
    table = np.full((count, count), np.inf)
    np.fill_diagonal(table, 0.0)
    for start, end, cost in links:
        table[end, start] = min(table[end, start], cost)
    for via in range(count):
        np.minimum(table, table[:, via, None] + table[via], out=table)
    return table
