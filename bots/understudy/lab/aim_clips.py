"""Cuts recorded fights into clips, a few seconds each, which the aiming network is fitted to and then plays through."""

from collections.abc import Iterator, Sequence

import attrs
import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from judging.fights.match import WeaponKind
from judging.fights.view import View
from judging.movement.recording import Floats
from tourney.agent import Weapon
from tourney.agent.bot import COMMON_CYCLE

from ...imitation.features import (
    IN_FIGHT,
    SIDEWAYS_PARTS,
    STROKE,
    AimFeatures,
    Gun,
    Look,
    Sighting,
    Stroke,
    situation_of,
)
from ...imitation.guns import gun_of
from .bouts import Bouts, steps

Singles = NDArray[np.float32]
WARM_UP, PLAYED = 24, 96  # steps of a clip. The first only fill the history.
LENGTH = WARM_UP + PLAYED

# Quake's weapons in the arena's terms: a shot's speed, scaled as running is, and the game seconds between shots.
_SHOTS = {
    "rocket": (1200, 0.9), "plasma": (2500, 0.11), "grenade": (900, 0.9), "bfg": (2500, 0.9), "rail": (0, 1.6),
    "railgun": (0, 1.6), "shotgun": (0, 1.1),
} | {weapon.name.lower(): gun_of(weapon)[1:3] for weapon in Weapon}  # fmt: skip
_USUAL_SHOTS = {WeaponKind.TRACK: (0, 0.1), WeaponKind.LEAD: _SHOTS["rocket"]}
_AT_REST = 0.004  # degrees
_PEACE_SAY = 0.03  # how often a clip with no fighting is drawn, beside one that is all fighting
_AT_THE_FEET = -55.0  # Quake's players look down so far to jump on a rocket's blast
_FINE_RATE = 30.0  # rows a second


@attrs.frozen(eq=False)
class Clips:
    """Each array goes by clip, and then by step if it has one. One clip alone lacks the first axis."""

    situations: Singles
    views: Singles  # yaw and pitch, as the step begins
    strokes: Singles
    bearings: Singles  # the yaw and pitch at which the target truly is
    looseness: Singles
    recorder: Singles  # whether it kept only whole degrees, and how sparse its rows were
    people: NDArray[np.intp]

    def __len__(self) -> int:
        return len(self.people)

    def __getitem__(self, clips: NDArray[np.intp]) -> "Clips":
        return Clips(*(each[clips] for each in attrs.astuple(self)))

    @staticmethod
    def of(clips: Sequence["Clips"]) -> "Clips":
        """Joins single clips, and turns their misses into standard deviations from the usual for the kind of weapon."""
        joined = Clips(*map(np.stack, zip(*map(attrs.astuple, clips), strict=True)))
        misses, fights = joined.looseness, joined.situations[..., IN_FIGHT] > 0
        kinds = joined.situations[..., -3:] @ [1, 2, 3]
        for kind in np.unique(kinds[fights]):
            own = fights & (kinds == kind)
            misses[own] = (misses[own] - misses[own].mean()) / (misses[own].std() + 0.01)
        return joined

    def features(self) -> Iterator[tuple[int, Singles]]:
        """The features at each step that is played. The caller may change that step's stroke, and the next view."""
        history = AimFeatures(np.zeros(len(self), np.float32))
        for step in range(LENGTH):
            situation, (yaw, pitch) = list(self.situations[:, step].T.copy()), self.views[:, step].T
            described = history.describe(situation, yaw, pitch, self.looseness[:, step])
            if step >= WARM_UP:
                yield step, np.array(described, np.float32).T
            history.note(Stroke(*self.strokes[:, step].T), situation[IN_FIGHT])


def draw_clips(own: list[Bouts], person: int, count: int, rng: np.random.Generator) -> Iterator[Clips]:
    """From anywhere in one person's play, and mostly from the fights. Half of them are mirrored."""
    says = [_says(bouts) for bouts in own]
    totals = np.array([each.sum() for each in says])
    if not totals.any():
        return
    for bouts, say, share in zip(own, says, rng.multinomial(count, totals / totals.sum()), strict=True):
        if share:
            guns, recorder = _guns(bouts.view), _recorder(bouts.view)
            for start in rng.choice(len(say), share, p=say / say.sum()):
                yield _clip(bouts, np.arange(start, start + LENGTH), guns, recorder, person, rng.choice([-1, 1]))


def _says(bouts: Bouts) -> Floats:
    """How likely a clip is to start at each step."""
    view, says = bouts.view, np.zeros(len(bouts.look))
    for rows in view.stretches:
        if rows.stop - rows.start > LENGTH:
            fighting = sliding_window_view(bouts.look[rows] == Look.FIGHT, LENGTH + 1)[:, WARM_UP:].mean(axis=1)
            is_usable = sliding_window_view(view.pitch[rows] > _AT_THE_FEET, LENGTH + 1).all(axis=1)
            says[rows.start : rows.stop - LENGTH] = (fighting + _PEACE_SAY) * is_usable
    return says


def _clip(bouts: Bouts, rows: NDArray[np.intp], guns: list[Gun], recorder: Singles, person: int, side: int) -> Clips:
    view, targets = bouts.view, _sightings(bouts, rows)
    table = np.column_stack([bouts.place[rows], bouts.velocity[rows], targets]).tolist()
    situations = np.array([
        situation_of(Sighting(at[6], at[0:3], at[3:6]), Sighting(0.0, at[7:10], at[10:13]), look, guns[row])
        for at, look, row in zip(table, bouts.look[rows].tolist(), rows, strict=True)
    ])  # fmt: skip
    views = np.column_stack([view.yaw[rows], view.pitch[rows]])
    strokes = np.column_stack([view.yaw[rows + 1], view.pitch[rows + 1], view.firing[rows]])
    strokes[:, :2] -= views
    strokes[abs(strokes) < _AT_REST] = 0
    x, y, z = (_places(bouts, bouts.opponent[rows], rows) - bouts.place[rows]).T
    bearings = np.degrees([np.unwrap(np.arctan2(y, x)), np.arctan2(z, np.hypot(x, y))]).T
    views[:, 0] -= 360 * round(views[0, 0] / 360)  # a yaw of many turns would lose its small strokes in 32 bits
    for sideways in situations[:, :SIDEWAYS_PARTS], views[:, 0], strokes[:, 0], bearings[:, 0]:
        sideways *= side
    arrays = [each.astype(np.float32) for each in (situations, views, strokes, bearings, bouts.misses[rows])]
    return Clips(*[*arrays, recorder[rows], np.array(person)])


def _places(bouts: Bouts, opponents: NDArray[np.intp], rows: NDArray[np.intp]) -> Floats:
    return np.where(opponents[:, None] < 0, bouts.way[rows], bouts.opponent_places[opponents, rows])


def _sightings(bouts: Bouts, rows: NDArray[np.intp]) -> Floats:
    """By step, the age of the target's last sighting, its place and its velocity. A bot gets one in each cycle."""
    opponents = bouts.opponent[rows]
    seen = rows - np.arange(LENGTH) % steps(COMMON_CYCLE)
    place, before = _places(bouts, opponents, seen), _places(bouts, opponents, np.maximum(seen - 1, 0))
    found = np.column_stack([(rows - seen) * STROKE, place, (place - before) / STROKE])
    unseen = (opponents < 0) | np.isnan(found).any(axis=1)
    found[unseen] = 0
    found[unseen, 1:4] = _places(bouts, opponents, rows)[unseen]
    return found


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
