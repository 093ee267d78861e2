"""Jumps, starts and stops: found in recordings that have velocities, and played in the engine."""

from itertools import pairwise

import attrs
import numpy as np

from judging.movement.recording import Recording
from judging.votes import Kind
from tests.support.arena.rig import Rig

TICK = 0.025
RUNNING = 430
_CLOCK_SLACK = 0.01  # the recorders' times are rounded to this


@attrs.frozen(eq=False)
class Manoeuvre:
    """From the last row before it began, where time and place are 0. `split` is a second jump's first row."""

    t: np.ndarray
    speed: np.ndarray
    place: np.ndarray
    split: int = 0


def find(recordings):
    """By shape alone: no constant of the arena's decides what counts."""
    found = {name: [] for name in ("jump", "jump, forward", "double jump", "start", "stop", "dodge")}
    for recording in recordings:
        for rows in recording.unbroken() if recording.velocity is not None else ():
            t, z, velocity = recording.t[rows], recording.z[rows], recording.velocity[rows]
            path = np.append(0, np.hypot(np.diff(recording.x[rows]), np.diff(recording.y[rows])).cumsum())
            for name, manoeuvre in (*_in_the_air(t, z, path, velocity), *_on_the_ground(t, path, velocity)):
                found[name].append(manoeuvre)
    return found


def _cut(t, speed, place, first, last, split=0):
    rows = slice(first, last + 1)
    return Manoeuvre(t[rows] - t[first], speed[rows], place[rows] - place[first], split)


def _in_the_air(t, z, path, velocity):
    up, across = velocity[:, 2], np.hypot(velocity[:, 0], velocity[:, 1])
    # A landing or a ceiling takes the speed to 0, or changes it by far more than a row's worth of falling.
    falling = np.append((np.diff(up) < 0) & (np.diff(up) > -150) & (up[1:] != 0), False)

    def end_of_arc(row):
        return row + int(np.argmin(falling[row : row + 200]))

    for before in np.flatnonzero((up[1:-1] == 0) & (up[2:] > 100) & (up[:-2] == 0) & (abs(np.diff(z[:-1])) < 0.5)) + 1:
        end = end_of_arc(before + 1)
        if up[before + 1] > 500 or end - before < 4:  # a jump pad, or too short to tell
            continue
        if across[before + 1] > 550:
            yield "dodge", _cut(t, across, path, before, end)
        elif up[end] < -200:
            end = before + int(np.flatnonzero(z[before : end + 1] >= z[before])[-1])  # down to where it took off
            yield "jump", _cut(t, up, z, before, end)
            if across[before] > RUNNING:
                yield "jump, forward", _cut(t, across, path, before, end)
        elif abs(up[end]) < 200 and end + 1 < len(t) and 200 < up[end + 1] < 500 and up[end_of_arc(end + 1)] < -100:
            last = before + int(np.flatnonzero(z[before : end_of_arc(end + 1) + 1] >= z[before])[-1])
            yield "double jump", _cut(t, up, z, before, last, end + 1 - before)


def _on_the_ground(t, path, velocity):
    speed = np.hypot(velocity[:, 0], velocity[:, 1])
    for first, last in pairwise(np.flatnonzero((speed == 0) | (speed > RUNNING + 9))):
        rows = slice(first, last + 1)
        if last - first < 3 or (speed[first] == 0) == (speed[last] == 0) or velocity[rows, 2].any():
            continue
        changes, moving = np.diff(speed[rows]), velocity[rows][speed[rows] > 0]
        headings = np.degrees(np.unwrap(np.arctan2(moving[:, 1], moving[:, 0])))
        if np.ptp(headings) < 10 and ((changes > 0).all() or (changes < 0).all()):
            yield "start" if speed[first] == 0 else "stop", _cut(t, speed, path, first, last)


def played():
    """The same manoeuvres in the engine, a row to each tick. A double jump is played with each possible delay."""
    commands = {
        "jump": [("CMOVE", "JUMP")],
        "double jump": [("CMOVE", f"JUMP {{DoubleJump True}} {{Delay {ticks * TICK:.3f}}}") for ticks in range(10, 19)],
        "start": [("STOP", "CMOVE")],
        "stop": [("CMOVE", "STOP")],
    }
    found = {name: find(_play(*each) for each in tries)[name] for name, tries in commands.items()}
    return found | {"jump, forward": find([_play("CMOVE", "JUMP")])["jump, forward"]}


def _play(before, command):
    rig, rows = Rig(), []
    bot = rig.bot()
    bot.send(before)
    rig.run(0.5)
    for tick in range(80):
        rows.append((tick * TICK, bot.x, bot.y, bot.z, bot.yaw, bot.vx, bot.vy, bot.vz))
        if tick == 2:
            bot.send(command)
        rig.tick()
    table = np.array(rows)
    return Recording(command, "hall", "arena", Kind.BOT, *table[:, :5].T, table[:, 5:])


def _slope(t, values):
    return np.polyfit(t, values, 1)[0]


def constants(found):
    """Each figure, once for each manoeuvre that shows it."""
    gravities = np.array([-_slope(m.t[1:], m.speed[1:]) for m in found["jump"]])
    g = np.median(gravities)

    def top(m, rows):
        """The height and time of an arc's top. The height needs no clock."""
        return np.median(m.place[rows] + m.speed[rows] ** 2 / (2 * g)), np.mean(m.t[rows] + m.speed[rows] / g)

    def second_jump(m):
        (low, early), (high, late) = top(m, slice(1, m.split)), top(m, slice(m.split, None))
        return g * (late - early) / 2 + (high - low) / (late - early)  # where the two parabolas cross

    def between(m, low):
        return (m.speed > low) & (m.speed < RUNNING)

    rises = np.array([top(m, slice(1, None))[0] for m in found["jump"]])
    starts = [(m.t[rows], m.speed[rows]) for m in found["start"] if (rows := between(m, 0)).sum() > 1]
    stops = [(m.t[rows], np.log(m.speed[rows])) for m in found["stop"] if (rows := between(m, 20)).sum() > 1]
    return {
        "run speed": np.array([m.speed[0] for m in found["stop"]]),
        "gravity": gravities,
        "jump speed": np.sqrt(2 * g * rises.clip(0)),
        "jump height": rises,
        "second jump speed": np.array([second_jump(m) for m in found["double jump"]]),
        "acceleration": np.array([_slope(*each) for each in starts]),
        "braking": np.array([-_slope(*each) for each in stops]),
    }


def errors(recorded, plays):
    """For each recorded manoeuvre, the arena's root mean square error in speed and in place.

    Nobody recorded when keys were pressed. So a manoeuvre may begin at any time between the two rows that enclose
    its start, and a second jump at any tick: those that suit the speeds best are taken.
    """
    return np.array([min(_error(m, play) for play in plays) for m in recorded])


def _error(m, play):
    began = np.linspace(-_CLOCK_SLACK, m.t[1] + _CLOCK_SLACK, 30)[:, None]
    since = m.t - began
    speeds, places = np.interp(since, play.t, play.speed), np.interp(since, play.t, play.place)
    places += np.minimum(since, 0) * play.speed[0] + np.maximum(since - play.t[-1], 0) * play.speed[-1]
    # Vertical speed leaps at a jump, so it is read from the line that it then follows, not from across the leap.
    for row in [1, play.split] if play.speed[0] == 0 and play.speed[-1] < 0 else []:
        if row:
            leaping = (since > play.t[row - 1] - _CLOCK_SLACK) & (since < play.t[row])
            fall = (play.speed[row + 1] - play.speed[row]) / TICK
            speeds = np.where(leaping & (m.speed > 200), play.speed[row] + fall * (since - play.t[row]), speeds)
    in_speed = np.sqrt(((speeds - m.speed)[:, 1:] ** 2).mean(axis=1))
    best = in_speed.argmin()
    return in_speed[best], np.sqrt(((places[best] - places[best, 0] - m.place)[1:] ** 2).mean())
