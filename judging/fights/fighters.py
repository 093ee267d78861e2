"""Gathers windows of fights into what the fight test holds out: whole people, or one player's matches."""

import hashlib
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cached_property

import attrs
import numpy as np

from judging.fights.features import measure
from judging.fights.match import Match
from judging.fights.view import View, views
from judging.fights.windows import WINDOW, AimWindows, fight_windows, seconds_covered
from judging.movement.pairs import Measured
from judging.movement.recording import Floats
from judging.names import plain_name
from judging.votes import Kind

FEWEST_WINDOWS = 10  # of a person, who weighs as much as any other
FEWEST_PARTS = 4
_MOST_WINDOWS = 300  # of one person or match, evenly spread. More would add time and change little.


@attrs.frozen(eq=False, slots=False)
class Fights:
    """Windows of one player's fights, from the match or the matches that `name` names.

    `angles` is as in `AimWindows`, and `seconds` has what each window adds to the one before.
    """

    name: str
    player: str
    kind: Kind | None
    angles: Floats = attrs.field(repr=False)
    seconds: Floats = attrs.field(repr=False)
    map: str = ""  # the people may have played another game, so all count as on one map
    alone: bool = False

    def __len__(self) -> int:
        return len(self.angles)

    @property
    def maybe_human(self) -> bool:
        return self.kind in (Kind.HUMAN, None)

    @cached_property
    def fingerprint(self) -> bytes:
        return hashlib.sha256(np.diff(self.angles[..., 0]).astype(np.int64).tobytes()).digest()

    def repeats(self, other: "Fights") -> bool:
        return self.fingerprint == other.fingerprint


@attrs.frozen(eq=False)
class MeasuredFights(Measured):
    """A person, a match or a part of one. `windows` has the angles behind each of `rows`."""

    windows: AimWindows = attrs.field(kw_only=True, repr=False)
    whole_person: bool = attrs.field(kw_only=True)

    @property
    def weight(self) -> float:
        return 1.0 if self.whole_person else super().weight


def fights_in(matches: Iterable[Match]) -> list[Fights]:
    """One for each player in each match, even if it has no window."""
    return [fights_of(view) for view in views(matches)]


def fights_of(view: View) -> Fights:
    windows, starts = fight_windows(view)
    return Fights(view.match.name, view.player, view.kind, windows.angles, seconds_covered(starts))


def by_player(fights: Iterable[Fights]) -> list[list[Fights]]:
    """Fights with the same `plain_name` are one player's, unless they are marked as of different kinds.

    A copy of a match counts once, under the first name that it has. Their order plays no other part.
    """
    players: dict[tuple[Kind, str], list[Fights]] = defaultdict(list)
    seen: set[bytes] = set()
    for each in fights:
        if not len(each) or each.fingerprint not in seen:
            seen.add(each.fingerprint)
            players[each.kind or Kind.HUMAN, plain_name(each.player)].append(each)
    return [sorted(own, key=lambda each: each.fingerprint) for own in players.values()]


def by_person(fights: Iterable[Fights]) -> list[MeasuredFights]:
    """All of each player's fights as one, for those who have `FEWEST_WINDOWS`. All weigh the same."""
    people = []
    for own in by_player(fights):
        angles, seconds = (np.concatenate([getattr(each, name) for each in own]) for name in ("angles", "seconds"))
        if len(angles) >= FEWEST_WINDOWS:
            people.append(_measured(attrs.evolve(own[0], angles=angles, seconds=seconds), whole_person=True))
    return people


def by_match(fights: Sequence[Fights]) -> list[MeasuredFights]:
    """One player's matches. If those are few, they are cut into parts, and no two parts overlap."""
    fights = [each for each in fights if len(each)]
    total, parts = sum(map(len, fights)), []
    for each in fights:
        count = 1 if len(fights) >= FEWEST_PARTS else -(-FEWEST_PARTS * len(each) // total)
        for number, rows in enumerate(np.array_split(np.arange(len(each)), count)):
            if number:  # the first two may overlap the part before
                rows = rows[2:]
            if len(rows):
                parts.append(attrs.evolve(each, angles=each.angles[rows], seconds=each.seconds[rows]))
    return [_measured(each, whole_person=False) for each in parts]


def _measured(fights: Fights, whole_person: bool) -> MeasuredFights:
    kept = np.linspace(0, len(fights) - 1, min(len(fights), _MOST_WINDOWS)).round().astype(int)
    rows, windows = measure(AimWindows(fights.angles[kept])), AimWindows(fights.angles[kept])
    return MeasuredFights(fights, rows, float(fights.seconds.sum()), WINDOW, windows=windows, whole_person=whole_person)
