"""Turns recorded fights into training examples for the aiming network."""

from collections.abc import Iterator, Sequence

import attrs
import numpy as np
from numpy.typing import NDArray

from judging.fights.match import WeaponKind
from judging.fights.view import View
from judging.movement.recording import Floats
from tourney.agent import Weapon

from ...imitation.features import SIGHT_DELAY, SIZE, AimFeatures, Gun, Sighting, Stroke
from ...imitation.guns import gun_of
from ...imitation.model import FINE_STEP
from .bouts import Bouts, steps

# Quake's weapons in the arena's terms: a shot's speed, scaled as running is, and the game seconds between shots.
_SHOTS = {
    "rocket": (1200, 0.9), "plasma": (2500, 0.11), "grenade": (900, 0.9), "bfg": (2500, 0.9), "rail": (0, 1.6),
    "railgun": (0, 1.6), "shotgun": (0, 1.1),
} | {weapon.name.lower(): gun_of(weapon)[1:3] for weapon in Weapon}  # fmt: skip
_USUAL_SHOTS = {WeaponKind.TRACK: (0, 0.1), WeaponKind.LEAD: _SHOTS["rocket"]}
_AT_REST = 0.004  # degrees
_WARM_UP = 0.5  # seconds of a stretch that only fill the history
_AT_THE_FEET = -55.0  # Quake's players look down so far to jump on a rocket's blast
_FINE_RATE = 30.0  # rows a second


@attrs.frozen(eq=False)
class AimExamples:
    """A row for each step."""

    features: NDArray[np.float32]
    recorder: NDArray[np.float32]  # whether it kept only whole degrees, and how sparse its rows were
    strokes: NDArray[np.float32]
    looks: NDArray[np.intp]
    people: NDArray[np.intp]

    @staticmethod
    def joined(parts: Sequence["AimExamples"]) -> "AimExamples":
        return AimExamples(*map(np.concatenate, zip(*(attrs.astuple(part) for part in parts), strict=True)))


def aim_examples(bouts: Bouts, person: int, step: float, shares: Floats, rng: np.random.Generator) -> AimExamples:
    """`shares` are how much to keep of each look. The last feature is `misses`, which is yet to be scaled."""
    view, span = bouts.view, steps(step)
    kept = (rng.random(len(view.t)) < shares[bouts.look]) & (view.pitch > _AT_THE_FEET)
    targets = _targets(bouts)
    kept &= np.isfinite(targets).all(axis=1)
    made = list(_described(bouts, targets, kept, span))
    rows = np.array([row for row, _, _ in made], int)
    return AimExamples(
        np.array([features for _, features, _ in made], np.float32).reshape(-1, SIZE),
        _recorder(view)[rows],
        np.array([stroke for _, _, stroke in made], np.float32).reshape(-1, 3),
        bouts.look[rows],
        np.full(len(rows), person),
    )


def _targets(bouts: Bouts) -> Floats:
    """For each step, the target's place and velocity as they were SIGHT_DELAY before."""
    targets = np.column_stack([bouts.way, np.zeros_like(bouts.way)])
    rows = np.flatnonzero(bouts.opponent >= 0)
    back = round(SIGHT_DELAY / FINE_STEP - 0.5)
    later, earlier = (bouts.opponent_places[bouts.opponent[rows], np.maximum(rows - n, 0)] for n in (back, back + 1))
    targets[rows] = np.column_stack([(later + earlier) / 2, (later - earlier) / FINE_STEP])
    return targets


def _described(
    bouts: Bouts, targets: Floats, kept: NDArray[np.bool_], span: int
) -> Iterator[tuple[int, list[float], Stroke]]:
    view, guns, looks = bouts.view, _guns(bouts.view), bouts.look.tolist()
    angles = np.column_stack([view.yaw, view.pitch])
    moves = np.roll(angles, -span, axis=0) - angles
    moves[abs(moves) < _AT_REST] = 0
    # The server fires as a step begins, so a long step takes the trigger from around its beginning.
    fires = np.any([np.roll(view.firing, span // 2 - 1 - each) for each in range(span)], axis=0)
    strokes = list(map(Stroke, *moves.T.tolist(), fires.tolist()))
    table = np.column_stack([bouts.place, bouts.velocity, targets, angles, bouts.misses])
    for rows in view.stretches:
        for phase in range(0, span, 2):
            features = AimFeatures(span * FINE_STEP)
            for row in range(rows.start + phase, rows.stop - span, span):
                if kept[row] and row - rows.start >= steps(_WARM_UP):
                    at = table[row].tolist()
                    own, target = Sighting(SIGHT_DELAY, at[0:3], at[3:6]), Sighting(0.0, at[6:9], at[9:12])
                    look = looks[row]
                    yield row, features.describe(own, at[12], at[13], target, look, guns[row], at[14]), strokes[row]
                features.note(strokes[row], looks[row])


def _guns(view: View) -> list[Gun]:
    names = [""] * len(view.t) if view.weapon is None else view.weapon.tolist()
    held = list(zip(names, view.weapon_kind.tolist(), strict=True))
    guns = {
        (name, kind): Gun(kind, *_SHOTS.get(name.lower().replace(" ", "_"), _USUAL_SHOTS.get(kind, ())))
        for name, kind in set(held)
    }
    return [guns[each] for each in held]


def is_rounded(view: View) -> NDArray[np.bool_]:
    """For each step, whether the recorder kept only whole degrees. A lone whole number is chance."""
    whole = (view.track.yaw % 1 == 0) & (view.track.pitch % 1 == 0)
    return (np.convolve(whole, np.ones(9) / 9)[4 : 4 + len(whole)] > 0.5)[view.row]


def _recorder(view: View) -> NDArray[np.float32]:
    sparseness = max(0.0, float(np.median(np.diff(view.track.t))) * _FINE_RATE - 1)
    return np.column_stack([is_rounded(view), np.full(len(view.t), sparseness)]).astype(np.float32)
