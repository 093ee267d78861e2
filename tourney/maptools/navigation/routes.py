"""Distances along a navigation graph's links."""

import heapq
import math
from collections import defaultdict
from collections.abc import Iterable


class Routes:
    """A directed graph of numbered nodes, which says what can be reached from where, and within what distance."""

    def __init__(self) -> None:
        self._onward: dict[int, dict[int, float]] = defaultdict(dict)
        self._back: dict[int, set[int]] = defaultdict(set)

    def add(self, start: int, end: int, length: float = 1.0) -> None:
        self._onward[start][end] = length
        self._back[end].add(start)

    def is_within(self, start: int, end: int, limit: float) -> bool:
        waiting, seen = [(0.0, start)], {start: 0.0}
        while waiting:
            distance, node = heapq.heappop(waiting)
            if node == end:
                return True
            for other, length in self._onward[node].items():
                if distance + length <= limit and distance + length < seen.get(other, math.inf):
                    seen[other] = distance + length
                    heapq.heappush(waiting, (distance + length, other))
        return False

    def reached_from(self, node: int) -> set[int]:
        return self._spread(node, backward=False)

    def leading_to(self, node: int) -> set[int]:
        return self._spread(node, backward=True)

    def largest_component(self, nodes: Iterable[int]) -> set[int]:
        """The largest set of nodes that can all reach one another and include one of these."""
        seen, components = set[int](), []
        for node in nodes:
            if node not in seen:
                components.append(self.reached_from(node) & self.leading_to(node))
                seen |= components[-1]
        return max(components, key=len)

    def _spread(self, first: int, backward: bool) -> set[int]:
        found, waiting = {first}, [first]
        while waiting:
            node = waiting.pop()
            new = set(self._back[node] if backward else self._onward[node]) - found
            found |= new
            waiting += new
        return found
