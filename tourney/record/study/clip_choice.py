"""Chooses one clip or pair at a time, so that players get the same number of votes, and so do clips."""

import random
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from itertools import chain, zip_longest

from tourney.record.clips import Clip

Item = tuple[Clip, ...]  # what one vote is on: a clip, or a bot's clip and then a person's


class ClipChooser:
    """Each player's items, with a count of the votes that each has had or is about to get.

    It fills an item up to `votes_per_item` before it starts on the next, and starts over once all are full.
    """

    def __init__(self, items: Mapping[str, Sequence[Item]], votes_per_item: int = 1) -> None:
        self._items, self._votes_per_item = items, votes_per_item
        self._place = {frozenset(item): (player, n) for player in items for n, item in enumerate(items[player])}
        self._votes = {player: [0] * len(items[player]) for player in items}
        self._totals = Counter[str]()

    def count(self, item: Item, change: int = 1) -> None:
        if place := self._place.get(frozenset(item)):
            self._votes[place[0]][place[1]] += change
            self._totals[place[0]] += change

    def choose(
        self, players: Sequence[str], met: Counter[str], seen: Iterable[Clip], rng: random.Random
    ) -> tuple[str, Item] | None:
        """A player and their item, for someone who has `met` each player so many times, and has `seen` these clips.

        Of the players whom they have met least, it takes the one with fewest votes. It gives None if those players have
        nothing unseen left.
        """
        least, before = min((met[player] for player in players), default=0), list(seen)
        due = [player for player in players if met[player] == least]
        for player in sorted(due, key=lambda player: (self._totals[player], rng.random())):
            votes, full = self._votes[player], self._votes_per_item
            for n in sorted(range(len(votes)), key=lambda n: (votes[n] // full, -votes[n])):
                if not any(clip.overlaps(other) for clip in self._items[player][n] for other in before):
                    return player, self._items[player][n]
        return None


def shuffled(clips: Mapping[str, Sequence[Clip]], rng: random.Random) -> dict[str, list[Clip]]:
    return {player: rng.sample(own, len(own)) for player, own in clips.items() if own}


def singles(clips: Mapping[str, Sequence[Clip]]) -> dict[str, list[Item]]:
    return {player: [(clip,) for clip in own] for player, own in clips.items()}


def in_turn(lists: Iterable[Sequence[Clip]]) -> list[Clip]:
    """The first clip of each list, then the second of each, and so on."""
    return [clip for clip in chain.from_iterable(zip_longest(*lists)) if clip]
