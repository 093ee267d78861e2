"""Chooses each viewer's next clip, so that every player is judged equally often."""

import random
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

from tourney.record.clips import Clip


class Dealer:
    def __init__(self, clips: Iterable[Clip], dice: random.Random) -> None:
        self._clips: dict[str, list[Clip]] = defaultdict(list)
        for clip in clips:
            self._clips[clip.target].append(clip)
        self._votes, self._dice = Counter[Clip](), dice

    def count_vote(self, clip: Clip) -> None:
        self._votes[clip] += 1

    def deal(self, seen: Sequence[Clip], being_watched: Iterable[Clip], barred: str | None = None) -> Clip | None:
        """Of the players whom this viewer has `seen` least, the one with fewest votes; then that player's clip with
        fewest. None once a player is due of whom nothing is left, since the rest would then be judged more often."""
        by_clip = self._votes + Counter(being_watched)
        by_player = Counter(clip.target for clip in by_clip.elements())
        met = Counter(clip.target for clip in seen)
        players = [player for player in self._clips if player != barred]
        least = min((met[player] for player in players), default=0)
        due = [player for player in players if met[player] == least]
        for player in sorted(due, key=lambda player: (by_player[player], self._dice.random())):
            before = [clip for clip in seen if clip.target == player]
            if fresh := [clip for clip in self._clips[player] if not any(map(clip.overlaps, before))]:
                return min(fresh, key=lambda clip: (by_clip[clip], self._dice.random()))
        return None
