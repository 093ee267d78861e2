"""Turns recordings into training examples. A person's route is inferred from where they went next."""

from collections.abc import Iterable, Iterator

import attrs
import numpy as np
from numpy.typing import NDArray
from scipy.ndimage import uniform_filter1d

from judging.movement.recording import Floats, Recording, Stretch
from tourney.agent import UNITS_PER_DEGREE
from tourney.gamedata import physics

from ..acts import KEY_STATES, NO_KEY, STEP, TURN_CLASSES, TURN_EDGES, Act, Leap
from ..movement.features import LOOK_AHEAD, MovementFeatures
from ..movement.model import turn_inputs
from ..routes.polyline import places_ahead
from .infer_inputs import RATE, read_acts

SHORTEST = 8.0  # seconds of unbroken movement
_UNSEEN_AHEAD = round(2.5 / STEP)  # the last steps of a stretch, whose route ahead is not known
_ROUGHNESS, _CORNER_NOISE = (30.0, 90.0), 42.0
_MOOD_STEPS = round(40 / STEP)
_MOST_JITTER, _LEAST_MOVING = 0.03, 0.2  # shares of a stretch's steps: those that seem too fast, and those that move


@attrs.frozen
class Examples:
    """The networks' inputs at each step of a stretch, and the classes that they should predict."""

    situations: NDArray[np.float32]  # the features with the mood, and then the turn, which only `feet` is given
    turns: NDArray[np.intp]
    feet: NDArray[np.intp]


def usable_stretches(recording: Recording) -> list[Stretch]:
    return list(filter(_is_usable, recording.stretches(RATE, SHORTEST)))


def _is_usable(stretch: Stretch) -> bool:
    """A recorder whose clock stutters makes a steady run look like starts and stops."""
    pace = np.hypot(np.diff(stretch.x[::2]), np.diff(stretch.y[::2])) / STEP / physics.RUN_SPEED
    level = np.abs(np.diff(stretch.z[::2])) < 1  # which a dodge is not
    return bool(np.mean(level & (pace > 1.25)) <= _MOST_JITTER and np.mean(pace > 0.25) >= _LEAST_MOVING)


def examples(recordings: Iterable[list[Stretch]], rng: np.random.Generator) -> Iterator[Examples]:
    """Each stretch is used twice, once mirrored, with another random route each time."""
    for stretches in recordings:
        acts = [read_acts(stretch) for stretch in stretches]
        moods = _moods([act for each in acts for act in each])
        for stretch, own in zip(stretches, acts, strict=True):
            places, yaws = np.c_[stretch.x, stretch.y, stretch.z][::2], stretch.yaw[::2] / UNITS_PER_DEGREE
            yield _describe(places, yaws, own, moods, rng)
            yield _describe(places * (1, -1, 1), -yaws, [_mirrored(act) for act in own], moods, rng)
            moods = moods[len(own) :]


def _mirrored(act: Act) -> Act:
    return Act(-act.turn, act.keys if act.keys == NO_KEY else -act.keys % 8, act.leap)


def _moods(acts: list[Act]) -> Floats:
    """How much the player strafes, stands, leaps and rests the mouse, over the time around each act."""
    habits = [(a.keys not in (0, NO_KEY), a.keys == NO_KEY, a.leap is not Leap.NONE, a.turn == 0) for a in acts]
    shares = uniform_filter1d(np.array(habits, float), _MOOD_STEPS, axis=0)
    return np.sqrt(np.maximum(shares, 0))


def _describe(places: Floats, yaws: Floats, acts: list[Act], moods: Floats, rng: np.random.Generator) -> Examples:
    reached_at = _corners(places, rng.uniform(*_ROUGHNESS))
    corners = (places[reached_at] + rng.normal(0, _CORNER_NOISE, (len(reached_at), 3))).tolist()
    acts = acts[:-_UNSEEN_AHEAD]
    pieces = (np.searchsorted(reached_at, np.arange(len(acts)), side="right") - 1).tolist()
    path, rows = places.tolist(), []
    situation = MovementFeatures(path[0])
    for step, (act, yaw, mood) in enumerate(zip(acts, yaws.tolist(), moods[: len(acts)].tolist(), strict=False)):
        way = places_ahead(corners, pieces[step], path[step], LOOK_AHEAD)
        rows.append([*situation.describe(yaw, way, mood), *turn_inputs(act.turn)])
        situation.note(act, path[step + 1])
    turns = np.clip(TURN_EDGES.searchsorted([act.turn for act in acts]) - 1, 0, TURN_CLASSES - 1)
    return Examples(np.array(rows, np.float32), turns, np.array([act.leap * KEY_STATES + act.keys for act in acts]))


def _corners(places: Floats, tolerance: float) -> list[int]:
    """Douglas and Peucker's simplification. It leaves a route like a bot's, and the person's swerves to be learned."""
    flat = places[:, 0] + 1j * places[:, 1]
    kept, open_pieces = {0, len(flat) - 1}, [(0, len(flat) - 1)]
    while open_pieces:
        first, last = open_pieces.pop()
        inner, chord = flat[first : last + 1] - flat[first], (flat[last] - flat[first]) or 1e-9
        aside = np.abs(inner - np.clip((inner / chord).real, 0, 1) * chord)
        if aside.max() > tolerance:
            corner = first + int(aside.argmax())
            kept.add(corner)
            open_pieces += (first, corner), (corner, last)
    return sorted(kept)
