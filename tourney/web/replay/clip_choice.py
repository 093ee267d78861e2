"""Chooses each viewer's next clip, so that every player gets about the same number of votes."""

import random
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

from tourney.record.clips import Clip


class ClipChooser:
    """The clips of each player, with a count of the votes on each clip."""

    def __init__(self, clips: Iterable[Clip], rng: random.Random) -> None:
        self._clips: dict[str, list[Clip]] = defaultdict(list)
        for clip in clips:
            self._clips[clip.target].append(clip)
        self._votes, self._rng = Counter[Clip](), rng

    def count_vote(self, clip: Clip) -> None:
        self._votes[clip] += 1

    def choose(self, seen: Sequence[Clip], being_watched: Iterable[Clip], barred: str | None = None) -> Clip | None:
        """A clip for a viewer who has `seen` these, and may not judge the player `barred`.

        Of the players whom the viewer has seen least, it takes the one with fewest votes, and then that player's clip
        with fewest. A clip that is `being_watched` counts as a vote. It gives None once those players have no unseen
        clip left, since the others would then be judged more often.
        """
        by_clip = self._votes + Counter(being_watched)
        by_player = Counter(clip.target for clip in by_clip.elements())
        met = Counter(clip.target for clip in seen)
        players = [player for player in self._clips if player != barred]
        least = min((met[player] for player in players), default=0)
        due = [player for player in players if met[player] == least]
        for player in sorted(due, key=lambda player: (by_player[player], self._rng.random())):
            before = [clip for clip in seen if clip.target == player]
            if fresh := [clip for clip in self._clips[player] if not any(map(clip.overlaps, before))]:
                return min(fresh, key=lambda clip: (by_clip[clip], self._rng.random()))
        return None
