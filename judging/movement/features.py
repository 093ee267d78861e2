"""What the movement test measures in each window, in words and units that a bot's author can act on."""

from collections.abc import Callable
from typing import Generic, TypeVar

import attrs
import numpy as np

from judging.movement.motion import RATE, WINDOW, MotionWindows
from judging.movement.recording import RUN_SPEED, Bools, Floats
from judging.movement.summaries import (
    correlation,
    longest_spell,
    mean,
    mean_spell,
    per_minute,
    percent,
    quantile,
    ratio,
    spells_per_minute,
    switches_per_minute,
)

_STEADY = 3.0  # degrees a second: a hand at rest on the mouse
_TURNING = 30.0
_STRAIGHT = 2.0  # degrees a step, which is above what positions in whole units can fake
_NEAR = 150.0


Windows = TypeVar("Windows")


@attrs.frozen
class Feature(Generic[Windows]):
    """One measure of a window: its `key` in JSON, its name in `words`, and how to work it out."""

    key: str
    words: str
    unit: str
    measure: Callable[[Windows], Floats] = attrs.field(repr=False)


def _changes_of_speed(m: MotionWindows) -> Floats:
    return np.diff(m.speed)


def _burstiness(m: MotionWindows) -> Floats:
    rates = np.sort(abs(m.turn) * (abs(m.turn) > _STEADY))
    return 100 * ratio(rates[:, -rates.shape[1] // 10 :].sum(axis=1), rates.sum(axis=1))


def _flicks(m: MotionWindows) -> Bools:
    rate = abs(m.turn)
    return (rate[:, 1:-1] > _TURNING) & (np.maximum(rate[:, :-2], rate[:, 2:]) < rate[:, 1:-1] / 5)


def _held(m: MotionWindows) -> Bools:
    """Steps with no change of direction around them, whose angle to the view is therefore not a blend of two."""
    same = m.under_way & (np.diff(m.keys) == 0)
    return np.pad(same[:, 1:] & same[:, :-1], ((0, 0), (1, 1)))


def _directness(seconds: float) -> Callable[[MotionWindows], Floats]:
    return lambda m: 100 * ratio(m.displacement(seconds).sum(axis=1), m.path_length(seconds).sum(axis=1))


def _retracing(m: MotionWindows) -> Floats:
    back = np.zeros(m.x.shape, bool)
    for steps in range(3 * RATE, WINDOW * RATE):
        level = abs(m.z[:, steps:] - m.z[:, :-steps]) < _NEAR
        back[:, steps:] |= (m.displacement(steps / RATE) < _NEAR) & level
    return percent(back[:, 1:], m.moving)


def _looking_ahead(seconds: float) -> Callable[[MotionWindows], Floats]:
    def measure(m: MotionWindows) -> Floats:
        n = round(seconds * RATE)
        bearing = np.degrees(np.arctan2(m.y[:, n:] - m.y[:, :-n], m.x[:, n:] - m.x[:, :-n]))
        return quantile(abs((bearing - m.yaw[:, :-n] + 180) % 360 - 180), 0.5, m.displacement(seconds) > _NEAR)

    return measure


def _jumps(m: MotionWindows) -> Bools:
    return m.flying & (m.climb[:, :-1] > 0) & (m.climb[:, 1:] < 0)


def _capped(values: Floats, most: float) -> Floats:
    """So that one about-turn does not decide a correlation."""
    return np.clip(values, -most, most)


def _turn_memory(lag: int) -> Callable[[MotionWindows], Floats]:
    return lambda m: correlation(_capped(m.turn, 180), _capped(m.turn, 180), lag)


def _view_then_path(m: MotionWindows, lag: int) -> Floats:
    view, path = _capped(m.turn_at_bend, 45), _capped(m.bend, 45)
    return correlation(view, path, lag) if lag >= 0 else correlation(path, view, -lag)


_ROWS: list[tuple[str, str, str, Callable[[MotionWindows], Floats]]] = [
    ("speed", "mean speed", "units/s", lambda m: mean(m.speed)),
    ("still", "time standing still", "%", lambda m: percent(m.still)),
    ("slow", "time moving slower than a run", "%", lambda m: percent(~m.still & (m.speed < RUN_SPEED))),
    ("fast", "time faster than a run, as in a dodge", "%", lambda m: percent(m.speed > 580)),
    ("slowest", "speed in the slowest tenth of the time", "units/s", lambda m: quantile(m.speed, 0.1)),
    ("pauses", "pauses", "a minute", lambda m: spells_per_minute(m.still)),
    ("longest_pause", "longest pause", "s", lambda m: longest_spell(m.still)),
    ("longest_run", "longest run without slowing", "s", lambda m: longest_spell(m.speed > 300)),
    ("slowings", "drops below two thirds of a run", "a minute", lambda m: spells_per_minute(m.speed < 300)),
    ("acceleration", "mean change of speed", "units/s²", lambda m: mean(abs(_changes_of_speed(m))) * RATE),
    ("hard_stops", "sudden losses of speed", "a minute", lambda m: per_minute(_changes_of_speed(m) < -250)),
    ("hard_starts", "sudden gains of speed", "a minute", lambda m: per_minute(_changes_of_speed(m) > 250)),
    ("turn_mean", "mean rate of turn", "°/s", lambda m: mean(abs(m.turn))),
    ("turn_median", "median rate of turn", "°/s", lambda m: quantile(abs(m.turn), 0.5)),
    ("turn_75", "75th percentile rate of turn", "°/s", lambda m: quantile(abs(m.turn), 0.75)),
    ("turn_90", "90th percentile rate of turn", "°/s", lambda m: quantile(abs(m.turn), 0.9)),
    ("turn_peak", "fastest turn", "°/s", lambda m: np.round(quantile(abs(m.turn), 1) / 50) * 50),
    ("steady", "time with the view held still", "%", lambda m: percent(abs(m.turn) < _STEADY)),
    ("drift", "time turning gently, 3 to 30°/s", "%", lambda m: percent((abs(m.turn) >= _STEADY) & (abs(m.turn) < 30))),
    ("longest_steady", "longest time with the view held still", "s", lambda m: longest_spell(abs(m.turn) < _STEADY)),
    ("turns", "turns faster than 30°/s", "a minute", lambda m: spells_per_minute(abs(m.turn) > _TURNING)),
    ("turn_length", "length of a turn faster than 30°/s", "s", lambda m: mean_spell(abs(m.turn) > _TURNING)),
    ("flicks", "turns that begin and end in a quarter second", "a minute", lambda m: per_minute(_flicks(m))),
    ("turn_switches", "switches between turning left and right", "a minute", lambda m: switches_per_minute(m.turn, 5)),
    ("turn_bursts", "turning done in the fastest tenth of the time", "%", _burstiness),
    ("turn_jerk", "median change in the rate of turn", "°/s²", lambda m: quantile(abs(np.diff(m.turn)), 0.5) * RATE),
    ("turn_memory_1", "correlation of turning with that 0.25 s later", "", _turn_memory(1)),
    ("turn_memory_2", "correlation of turning with that 0.5 s later", "", _turn_memory(2)),
    ("turn_memory_4", "correlation of turning with that 1 s later", "", _turn_memory(4)),
    ("turn_slow", "rate of turn when slow or still", "°/s", lambda m: mean(abs(m.turn), m.speed < 300)),
    ("slip_median", "median angle between facing and heading", "°", lambda m: quantile(abs(m.slip), 0.5, m.moving)),
    ("slip_90", "90th percentile angle of facing to heading", "°", lambda m: quantile(abs(m.slip), 0.9, m.moving)),
    ("dead_ahead", "steps within 3° of the facing", "%", lambda m: percent(abs(m.slip) < 3, m.moving)),
    ("forward", "steps forward", "%", lambda m: percent(m.keys == 0, m.moving)),
    ("diagonal", "steps diagonally forward", "%", lambda m: percent(abs(m.keys) == 1, m.moving)),
    ("sideways", "steps sideways", "%", lambda m: percent(abs(m.keys) == 2, m.moving)),
    ("backward", "steps backward", "%", lambda m: percent(abs(m.keys) > 2, m.moving)),
    (
        "off_keys",
        "angle off a keyboard's eight directions",
        "°",
        lambda m: mean(abs((m.slip + 22.5) % 45 - 22.5), _held(m)),
    ),
    (
        "key_changes",
        "changes among a keyboard's eight directions",
        "a minute",
        lambda m: per_minute(m.under_way & (np.diff(m.keys) != 0)),
    ),
    ("strafe_length", "length of a strafe", "s", lambda m: mean_spell(m.moving & (m.keys != 0))),
    (
        "strafe_switches",
        "switches between strafing left and right",
        "a minute",
        lambda m: switches_per_minute(m.slip * m.moving * (abs(m.keys) < 4), 22.5),
    ),
    (
        "strafe_with_turn",
        "correlation of strafing right with turning right",
        "",
        lambda m: correlation(_capped(m.slip, 45) * m.moving, _capped(m.turn, 180)),
    ),
    ("view_with_path", "correlation of turning with the path's bend", "", lambda m: _view_then_path(m, 0)),
    ("view_leads", "correlation of turning with the next bend", "", lambda m: _view_then_path(m, 1)),
    ("view_trails", "correlation of turning with the last bend", "", lambda m: _view_then_path(m, -1)),
    ("look_1", "angle from the facing to its place 1 s later", "°", _looking_ahead(1)),
    ("look_2", "angle from the facing to its place 2 s later", "°", _looking_ahead(2)),
    ("bend_median", "median bend of the path", "°/s", lambda m: quantile(abs(m.bend), 0.5, m.under_way) * RATE),
    ("bend_90", "90th percentile bend of the path", "°/s", lambda m: quantile(abs(m.bend), 0.9, m.under_way) * RATE),
    ("straight", "steps in a dead straight line", "%", lambda m: percent(abs(m.bend) < _STRAIGHT, m.under_way)),
    (
        "longest_straight",
        "longest dead straight run",
        "s",
        lambda m: longest_spell(m.under_way & (abs(m.bend) < _STRAIGHT)),
    ),
    ("corners", "corners sharper than 60°", "a minute", lambda m: per_minute(abs(m.bend) > 60)),
    ("reversals", "reversals sharper than 120°", "a minute", lambda m: per_minute(abs(m.bend) > 120)),
    ("weaves", "switches between bending left and right", "a minute", lambda m: switches_per_minute(m.bend, 5)),
    (
        "bend_memory",
        "correlation of a bend with that 0.25 s later",
        "",
        lambda m: correlation(_capped(m.bend, 45), _capped(m.bend, 45), 1),
    ),
    ("direct_1", "headway over path length, in 1 s", "%", _directness(1)),
    ("direct_4", "headway over path length, in 4 s", "%", _directness(4)),
    ("direct_12", "headway over path length, in 12 s", "%", _directness(12)),
    ("retracing", "steps over ground that it covered 3 to 20 s before", "%", _retracing),
    ("jumps", "jumps", "a minute", lambda m: per_minute(_jumps(m))),
    ("flying", "time in free flight", "%", lambda m: percent(m.flying)),
    (
        "turn_flying",
        "rate of turn in flight",
        "°/s",
        lambda m: mean(abs(m.turn_at_bend), m.flying) * RATE,
    ),
]
FEATURES = tuple(Feature(*row) for row in _ROWS)

# Finer differences than these are a recorder's rounding, and a tree would split on them as readily as on any other.
_RESOLUTIONS = {"units/s": 5, "units/s²": 10, "°/s": 2, "°/s²": 8, "°": 1, "%": 0.5, "": 0.02}


def measure(motion: MotionWindows) -> Floats:
    """A row for each window, and a column for each of `FEATURES`."""
    steps = np.array([_RESOLUTIONS.get(feature.unit, 0.01) for feature in FEATURES])
    return np.round(np.column_stack([feature.measure(motion) for feature in FEATURES]) / steps) * steps
