"""Whether a classifier can tell how players aim from how people do, with people against people beside them."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

import attrs

from judging.fights.features import FEATURES
from judging.fights.fighters import FEWEST_WINDOWS, Fights, MeasuredFights, by_match, by_person, by_player
from judging.fights.view import RATE
from judging.fights.windows import WINDOW
from judging.movement.all_players import comparison_as_json
from judging.movement.classifiers import forest_and_line
from judging.movement.comparison import (
    FEWEST_RECORDINGS,
    Comparison,
    NotEnoughRecordings,
    compare_sides,
    halves,
    in_order,
)
from judging.movement.cross_validation import Effort
from judging.movement.pairs import Measured
from judging.names import plain_name
from judging.votes import Kind

JSON_FORMAT = 1
EFFORT = Effort(groups=3, most_rows=3000, thinning=1)

_ENOUGH = f"{FEWEST_WINDOWS} windows of fighting, each {WINDOW} s unbroken in which it fires at an opponent ahead"


@attrs.frozen
class FightResult:
    """One player's comparison with people, or the `reason` why there is none. `tested` is the player's side of it."""

    name: str
    kind: Kind | None
    comparison: Comparison | None
    reason: str | None
    tested: Sequence[MeasuredFights] = attrs.field(default=(), repr=False, eq=False)


@attrs.frozen
class FightResults:
    """The fight test of every player.

    `together` takes several players as one side. `yardstick` compares half of the `people` with the rest, which shows
    what no difference looks like. `left_out` names the people who fought too little.
    """

    seed: int
    players: tuple[FightResult, ...]
    together: FightResult | None
    yardstick: Comparison | None
    people: Sequence[MeasuredFights] = attrs.field(repr=False, eq=False)
    left_out: tuple[str, ...]

    @property
    def tested(self) -> list[tuple[FightResult, Comparison]]:
        """From the most like people to the least, and then `together`."""
        found = [(each, each.comparison) for each in (*self.players, self.together) if each and each.comparison]
        return sorted(found, key=lambda row: (row[0] is self.together, row[1].auc.value))

    def as_json(self) -> dict[str, Any]:
        return {
            "format": JSON_FORMAT,
            "seed": self.seed,
            "window": WINDOW,
            "rate": RATE,
            "players": list(map(_result_as_json, self.players)),
            "together": self.together and _result_as_json(self.together),
            "yardstick": self.yardstick and _as_json(self.yardstick),
            "left_out": list(self.left_out),
        }


def compare(
    player: Sequence[Measured], people: Sequence[Measured], seed: int = 0, effort: Effort = EFFORT
) -> Comparison:
    """Each side comes from `by_match` or `by_person`, and nobody may be on both. Raises `NotEnoughRecordings`."""
    if len(people) < FEWEST_RECORDINGS:
        raise NotEnoughRecordings(
            f"whole people are held out, so it takes {FEWEST_RECORDINGS} other people, and better 10, each with "
            f"{_ENOUGH}. There {'is 1' if people else 'are none'}"
        )
    if len(player) < FEWEST_RECORDINGS or sum(len(each.rows) for each in player) < FEWEST_WINDOWS // 2:
        raise NotEnoughRecordings(f"whole players are held out, so it takes {FEWEST_RECORDINGS}, each with {_ENOUGH}")
    return compare_sides(in_order(player), in_order(people), seed, forest_and_line, FEATURES, effort)


def compare_players(
    fights: Sequence[Fights], people: Sequence[Fights], seed: int = 0, together: bool = False
) -> FightResults:
    """Tests each player, and the people among them as one side. With `together`, only all of them as one side."""
    theirs, players = by_person(people), by_player(fights)

    def result(name: str, kind: Kind | None, own: Sequence[Fights], side: Sequence[MeasuredFights]) -> FightResult:
        if (windows := sum(map(len, own))) < FEWEST_WINDOWS:
            return FightResult(name, kind, None, f"it takes {_ENOUGH}, and there are {windows}")
        same = _same_people(own, people)
        others = [each for each in theirs if plain_name(each.recording.player) not in same]
        try:
            return FightResult(name, kind, compare(side, others, seed), None, side)
        except NotEnoughRecordings as error:
            return FightResult(name, kind, None, str(error))

    alone = () if together else tuple(result(own[0].player, own[0].kind, own, by_match(own)) for own in players)
    group = [each for each in fights if together or each.kind is Kind.HUMAN]
    kinds, as_one, yardstick = {each.kind for each in group}, None, None
    if together or len(by_player(group)) > 1:
        kind = next(iter(kinds)) if len(kinds) == 1 else Kind.STAND_IN if Kind.STAND_IN in kinds else None
        as_one = result(
            f"these {'people' if kind is Kind.HUMAN else 'players'} together", kind, group, by_person(group)
        )
    with suppress(NotEnoughRecordings):
        yardstick = compare(*halves(theirs, seed), seed)
    counted = {plain_name(each.recording.player) for each in theirs}
    left_out = sorted(own[0].player for own in by_player(people) if plain_name(own[0].player) not in counted)
    return FightResults(seed, alone, as_one, yardstick, theirs, tuple(left_out))


def _same_people(own: Sequence[Fights], people: Sequence[Fights]) -> set[str]:
    """Those who are tested, under the same name or in the same match, and so must not also be their own measure."""
    matches = {each.fingerprint for each in own if len(each)}
    names = {plain_name(each.player) for each in own if each.maybe_human}
    return names | {plain_name(each.player) for each in people if each.fingerprint in matches}


def _result_as_json(result: FightResult) -> dict[str, Any]:
    who = {"name": result.name, "kind": result.kind, "synthetic": result.kind is Kind.STAND_IN}
    return who | {"reason": result.reason} | _as_json(result.comparison)


def _as_json(comparison: Comparison | None) -> dict[str, Any]:
    return {key: value for key, value in comparison_as_json(comparison).items() if key != "maps"}
