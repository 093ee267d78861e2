"""What the fight test measures in each window, in words and units that a bot's author can act on.

Each is the same in a mirror, and none uses a length, the trigger or the weapon, which differ from game to game.
"""

from collections.abc import Callable

import numpy as np

from judging.fights.view import RATE
from judging.fights.windows import WINDOW, AimWindows
from judging.movement.features import Feature
from judging.movement.recording import Floats
from judging.movement.summaries import correlation, longest_spell, mean, percent, quantile, ratio, switches

_DEGREE = float(RATE)  # one whole degree a step, in degrees a second
_BRISK = 5 * _DEGREE

Row = tuple[str, str, str, Callable[[AimWindows], Floats]]


def _size(rates: Floats, order: int = 0) -> Floats:
    return mean(abs(np.diff(rates, order)))


def _burstiness(w: AimWindows) -> Floats:
    rates = np.sort(abs(w.turn))
    return 100 * ratio(rates[:, -3:].sum(axis=1), rates.sum(axis=1))


def _even_turning(w: AimWindows) -> Floats:
    return percent(abs(np.diff(w.turn)) <= _DEGREE, abs(w.turn[:, 1:]) >= _BRISK)


def _around_the_peak(w: AimWindows, steps: int) -> Floats:
    """The rate of turn this many steps from its peak, in the same direction, as a share of the peak."""
    rows, peak = np.arange(len(w)), abs(w.turn[:, 2:-2]).argmax(axis=1) + 2
    top = w.turn[rows, peak]
    return 100 * ratio(w.turn[rows, peak + steps] * np.sign(top), abs(top))


def _fast_share(rates: Floats) -> Floats:
    power = abs(np.fft.rfft(rates - mean(rates)[:, None])) ** 2
    return 100 * ratio(power[:, 3 * WINDOW :].sum(axis=1), power.sum(axis=1))


def _lead(w: AimWindows) -> Floats:
    return quantile(w.aside[:, 1:] * np.sign(w.target_turn), 0.5, abs(w.target_turn) > _DEGREE)


def _per_second(values: Floats, least: float) -> Floats:
    return switches(values, least).sum(axis=1) / WINDOW


def _percentiles(key: str, words: str, unit: str, of: Callable[[AimWindows], Floats], *shares: int) -> list[Row]:
    def row(share: int) -> Row:
        which = {50: "median", 100: "highest"}.get(share, f"{share}th percentile")
        return f"{key}_{share}", f"{words}, {which}", unit, lambda w: quantile(abs(of(w)), share / 100)

    return list(map(row, shares))


def _lagged(key: str, words: str, of: Callable[[AimWindows], tuple[Floats, Floats]], *lags: int) -> list[Row]:
    def row(lag: int) -> Row:
        when = f"{lag / RATE:g} s before" if lag else "at the time"
        return f"{key}_{lag}", f"correlation of {words} {when}", "", lambda w: correlation(*of(w), lag)

    return list(map(row, lags))


_ROWS: list[Row] = [
    *_percentiles("turn", "rate of turn", "°/s", lambda w: w.turn, 25, 50, 75, 90, 100),
    *_percentiles("tilt", "rate of looking up or down", "°/s", lambda w: w.tilt, 75, 90, 100),
    *_percentiles(
        "turn_change", "change in the rate of turn from step to step", "°/s", lambda w: np.diff(w.turn), 50, 90
    ),
    *_percentiles("aside", "error to the side", "°", lambda w: w.aside, 10, 50, 90),
    *_percentiles("vertical", "error up or down", "°", lambda w: w.above, 50, 90),
    *_percentiles(
        "drift", "rate at which the error to the side changes", "°/s", lambda w: w.turn - w.target_turn, 25, 50, 90
    ),
    *_lagged("turn_memory", "turning with turning", lambda w: (w.turn, w.turn), 1, 2, 3, 5),
    *_lagged("tilt_memory", "looking up with looking up", lambda w: (w.tilt, w.tilt), 1, 2),
    *_lagged("error_memory", "the error to the side with itself", lambda w: (w.aside, w.aside), 1, 3),
    *_lagged("follow", "turning with the target's crossing", lambda w: (w.target_turn, w.turn), 0, 1, 2, 3),
    *_lagged("follow_up", "looking up with the target's rise", lambda w: (w.target_tilt, w.tilt), 0, 2),
    *_lagged("correct", "turning with the error to be made up", lambda w: (-w.aside[:, :-1], w.turn), 0, 1, 2),
    *_lagged("correct_up", "looking up with the error to be made up", lambda w: (-w.above[:, :-1], w.tilt), 0, 1),
    *_lagged("diagonal", "fast turning with fast looking up or down", lambda w: (abs(w.turn), abs(w.tilt)), 0),
    ("turn_mean", "rate of turn, mean", "°/s", lambda w: _size(w.turn)),
    ("tilt_mean", "rate of looking up or down, mean", "°/s", lambda w: _size(w.tilt)),
    (
        "tilt_share",
        "looking up and down, as a share of turning",
        "%",
        lambda w: 100 * ratio(_size(w.tilt), _size(w.turn)),
    ),
    ("still", "time with the view at rest", "%", lambda w: percent((w.turn == 0) & (w.tilt == 0))),
    ("no_turn", "time without turning", "%", lambda w: percent(w.turn == 0)),
    ("no_tilt", "time without looking up or down", "%", lambda w: percent(w.tilt == 0)),
    ("level_turns", "brisk turns that keep the pitch", "%", lambda w: percent(w.tilt == 0, abs(w.turn) >= _BRISK)),
    ("longest_no_turn", "longest time without turning", "s", lambda w: longest_spell(w.turn == 0, RATE)),
    ("longest_no_tilt", "longest time at one pitch", "s", lambda w: longest_spell(w.tilt == 0, RATE)),
    ("reversals", "changes of turning direction", "a second", lambda w: _per_second(w.turn, 2 * _DEGREE)),
    ("tilt_reversals", "changes between looking up and down", "a second", lambda w: _per_second(w.tilt, _DEGREE)),
    ("burstiness", "share of all turning in the fastest 0.3 s", "%", _burstiness),
    ("even_turning", "brisk turning at an even rate", "%", _even_turning),
    ("wind_up", "rate of turn just before its peak, as a share of it", "%", lambda w: _around_the_peak(w, -1)),
    ("wind_down", "rate of turn just after its peak, as a share of it", "%", lambda w: _around_the_peak(w, 1)),
    ("follow_through", "rate of turn 0.2 s after its peak, as a share of it", "%", lambda w: _around_the_peak(w, 2)),
    ("roughness", "roughness of turning", "", lambda w: ratio(_size(w.turn, 1), _size(w.turn))),
    ("jerkiness", "jerkiness of turning", "", lambda w: ratio(_size(w.turn, 2), _size(w.turn, 1))),
    ("tilt_roughness", "roughness of looking up and down", "", lambda w: ratio(_size(w.tilt, 1), _size(w.tilt))),
    ("shake", "turning that swings 3 times a second or more", "%", lambda w: _fast_share(w.turn)),
    ("pitch", "pitch, mean", "°", lambda w: mean(w.pitch)),
    ("pitch_spread", "pitch, standard deviation", "°", lambda w: w.pitch.std(axis=1)),
    ("above", "height of the crosshair above the target, median", "°", lambda w: quantile(w.above, 0.5)),
    ("above_spread", "error up or down, standard deviation", "°", lambda w: w.above.std(axis=1)),
    ("locked", "time within 1.5° of the target to the side", "%", lambda w: percent(abs(w.aside) < 1.5)),
    ("near", "time within 6° of the target", "%", lambda w: percent(w.miss < 6)),
    ("crossings", "times that the crosshair passes the target", "a second", lambda w: _per_second(w.aside, 1)),
    ("lead", "lead ahead of a crossing target, median", "°", _lead),
    (
        "gain",
        "turning, as a share of the target's crossing",
        "%",
        lambda w: 100 * ratio(_size(w.turn), _size(w.target_turn)),
    ),
    (
        "tilt_gain",
        "looking up and down, as a share of the target's",
        "%",
        lambda w: 100 * ratio(_size(w.tilt), _size(w.target_tilt)),
    ),
]
FEATURES = tuple(Feature(*row) for row in _ROWS)


def measure(windows: AimWindows) -> Floats:
    """A row for each window, and a column for each of `FEATURES`."""
    return np.column_stack([feature.measure(windows) for feature in FEATURES])
