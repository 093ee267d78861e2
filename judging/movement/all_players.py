"""The movement test for several players at once, with people against people beside them."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import Any

import attrs

from judging.movement.comparison import Comparison, NotEnoughRecordings, compare, halves
from judging.movement.feature_differences import FeatureDifference
from judging.movement.motion import RATE, WINDOW
from judging.movement.pairs import Measured, measured
from judging.movement.recording import Recording, map_key
from judging.names import plain_name
from judging.votes import Kind

JSON_FORMAT = 1


@attrs.frozen
class PlayerResult:
    """One player's comparison with people, or the `reason` why there is none.

    `in_company` is whether the player shared a map with others.
    """

    name: str
    kind: Kind | None
    comparison: Comparison | None
    reason: str | None
    in_company: bool


@attrs.frozen
class MovementResults:
    """The movement test of every player.

    `together` takes all the people among the players as one. `yardstick` compares half the people with the rest, which
    shows what no difference looks like.
    """

    seed: int
    players: tuple[PlayerResult, ...]
    together: Comparison | None
    yardstick: Comparison | None
    people: int
    people_in_company: bool
    left_out: dict[str, list[str]]  # the recordings that no comparison used, by the reason

    def as_json(self) -> dict[str, Any]:
        players = [
            {"name": each.name, "kind": each.kind, "synthetic": each.kind is Kind.STAND_IN, "reason": each.reason}
            | comparison_as_json(each.comparison)
            for each in self.players
        ]
        return {
            "format": JSON_FORMAT,
            "seed": self.seed,
            "window": WINDOW,
            "rate": RATE,
            "players": players,
            "together": self.together and comparison_as_json(self.together),
            "yardstick": self.yardstick and comparison_as_json(self.yardstick),
            "left_out": self.left_out,
        }


def compare_players(recordings: Iterable[Recording], people: Iterable[Recording], seed: int = 0) -> MovementResults:
    """Tests each player against the people. Recordings with the same kind and `plain_name` are one player's."""
    theirs = measured(people)
    players: dict[tuple[Kind | None, str], list[Measured]] = defaultdict(list)
    for each in measured(recordings):
        players[each.recording.kind, plain_name(each.recording.player)].append(each)
    results = tuple(_result(own, theirs, seed) for own in players.values())
    humans = [own for (kind, _), own in players.items() if kind is Kind.HUMAN]
    together = _if_possible([each for own in humans for each in own], theirs, seed) if len(humans) > 1 else None
    tested = [result.comparison for result in results if result.comparison] + ([together] if together else [])
    maps = {map_key(name) for comparison in tested for name in comparison.maps}
    left_out = _left_out([*(each for own in players.values() for each in own), *theirs], maps)
    theirs = [each for each in theirs if each.map in maps]
    yardstick, names = _if_possible(*halves(theirs, seed), seed), {plain_name(each.recording.player) for each in theirs}
    return MovementResults(seed, results, together, yardstick, len(names), _in_company(theirs), left_out)


def _left_out(recordings: Sequence[Measured], maps: set[str]) -> dict[str, list[str]]:
    reasons: dict[str, set[str]] = defaultdict(set)
    for each in recordings:
        if not len(each.rows):
            reasons[f"no {WINDOW} s without a death or a gap"].add(each.recording.name)
        elif each.map not in maps:
            reasons[f"nothing to compare on {each.recording.map}"].add(each.recording.name)
    return {reason: sorted(names) for reason, names in sorted(reasons.items())}


def _result(own: Sequence[Measured], people: Sequence[Measured], seed: int) -> PlayerResult:
    name, kind = own[0].recording.player, own[0].recording.kind
    try:
        return PlayerResult(name, kind, compare(own, people, seed), None, _in_company(own))
    except NotEnoughRecordings as error:
        return PlayerResult(name, kind, None, str(error), _in_company(own))


def _if_possible(player: Sequence[Measured], people: Sequence[Measured], seed: int) -> Comparison | None:
    with suppress(NotEnoughRecordings):
        return compare(player, people, seed)
    return None


def _in_company(side: Sequence[Measured]) -> bool:
    return any(each.recording.alone is False for each in side)


def comparison_as_json(comparison: Comparison | None) -> dict[str, Any]:
    if comparison is None:
        return dict.fromkeys(("auc", "low", "high", "maps", "player", "people", "giveaways", "features"))
    return {
        "auc": round(comparison.auc.value, 4),
        "low": round(comparison.auc.low, 4),
        "high": round(comparison.auc.high, 4),
        "maps": list(comparison.maps),
        "player": attrs.asdict(comparison.player),
        "people": attrs.asdict(comparison.people),
        "giveaways": [each.feature.key for each in comparison.giveaways],
        "features": list(map(_feature_as_json, comparison.differences)),
    }


def _feature_as_json(difference: FeatureDifference) -> dict[str, Any]:
    return {
        "key": difference.feature.key,
        "words": difference.feature.words,
        "unit": difference.feature.unit,
        "auc": round(difference.auc, 4),
        "direction": difference.direction,
        "player": attrs.asdict(difference.player),
        "people": attrs.asdict(difference.people),
    }
