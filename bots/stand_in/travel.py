"""Follows the navigator's route as a person does: looking ahead, sidestepping, hopping, and stopping at times."""

from tourney.agent import UNITS_PER_DEGREE, Bot, ahead, bearing, elevation, flat_distance, turn_between

from .mouse_keys import KEY_ANGLE, MouseAndKeys
from .temperament import Temperament

_STEERS_AHEAD, _LOOKS_AHEAD = 170.0, 480.0
_LAST_STEPS, _FOLLOW_THROUGH = 170.0, 60.0
_HOP_LENGTH = 400.0
_LEVEL_GAZE = -3 * UNITS_PER_DEGREE
_CLOSE_ENOUGH = 13 * UNITS_PER_DEGREE  # an error of course that is not worth moving the mouse for
_SIDE_LOOKS_A_SECOND = 0.17
_CHANCES_TO_HOP = 0.35  # the share of a run that is straight and clear enough


class StandInTravel:
    """Turns the route into mouse strokes and key presses."""

    def __init__(self, bot: Bot, temperament: Temperament, mouse_keys: MouseAndKeys) -> None:
        self._bot, self._temperament, self._mouse_keys = bot, temperament, mouse_keys
        self._paused_until = 0.0
        self._looks_around = False
        self._key = 0  # how many eighths of a turn the view is off the heading

    def pause(self, seconds: float) -> None:
        self._paused_until = self._bot.world.time + seconds
        self._looks_around = self._bot.random.random() < 0.5

    def hesitates(self) -> bool:
        """Now and then stands still for a moment. Returns whether it is standing."""
        bot, rng = self._bot, self._bot.random
        if bot.world.time >= self._paused_until:
            due = rng.random() < self._temperament.pauses_a_minute * bot.cycle / 60
            if not due or bot.me.airborne or bot.navigator.leaps_within(_STEERS_AHEAD):
                return False
            self.pause(0.25 + rng.lognormvariate(-1.0, 0.8))
        bot.stop()
        if self._looks_around and rng.random() < 0.5:
            self._mouse_keys.turn(bot.me.yaw + rng.gauss(0, 40 * UNITS_PER_DEGREE), _LEVEL_GAZE)
        else:
            self._mouse_keys.rest()
        return True

    def run(self) -> None:
        """Steers with the mouse, holding a strafe key where that lets the eyes go round a corner first."""
        bot, me, mouse_keys = self._bot, self._bot.me, self._mouse_keys
        near, far = bot.navigator.point_ahead(_STEERS_AHEAD), bot.navigator.point_ahead(_LOOKS_AHEAD)
        if flat_distance(me.position, far) < _FOLLOW_THROUGH:
            mouse_keys.rest()
            return
        heading, gaze = bearing(me.position, near), bearing(me.position, far)
        self._key = self._choose_key(heading, gaze)
        if self._key == 0 and bot.random.random() < _SIDE_LOOKS_A_SECOND * bot.cycle:
            self._key = bot.random.choice((-2, -1, -1, 1, 1, 2))
        yaw = heading + self._key * KEY_ANGLE
        error, tolerance = turn_between(me.yaw, yaw), _CLOSE_ENOUGH * bot.random.random()
        if abs(error) < 0.75 * tolerance:
            mouse_keys.rest()
        else:
            # Small errors are only nudged, so the course wanders and is put right by a larger stroke later.
            stroke = 0.3 * error if abs(error) < 2 * tolerance else error
            mouse_keys.turn(me.yaw + stroke, _LEVEL_GAZE + 0.6 * elevation(me.position, far))
        self.run_facing_elsewhere()
        is_straight = abs(turn_between(heading, gaze)) + abs(turn_between(me.yaw, yaw)) < KEY_ANGLE / 2
        if is_straight and bot.random.random() < self._temperament.hops_a_minute * bot.cycle / 60 / _CHANCES_TO_HOP:
            self.hop()

    def _choose_key(self, heading: float, gaze: float) -> int:
        facing, wanted = turn_between(heading, self._bot.me.yaw), turn_between(heading, gaze)
        key = 1 if facing + wanted > 0 else -1
        strafing = key * KEY_ANGLE

        # Strafing pays if it saves moving the mouse, or keeps the view nearer to where the route leads.
        saving = abs(facing) - abs(facing - strafing) + 0.7 * (abs(wanted) - abs(wanted - strafing))
        reluctance = (0.55 - 0.4 * self._temperament.strafing - 0.5 * (key == self._key)) * KEY_ANGLE
        return key if saving + self._bot.random.gauss(0, 0.4 * KEY_ANGLE) > reluctance else 0

    def run_facing_elsewhere(self) -> None:
        """Follows the route with the keys alone, wherever the view points."""
        navigator, here = self._bot.navigator, self._bot.me.position
        near = navigator.point_ahead(_STEERS_AHEAD)
        heading, distance = bearing(here, near), flat_distance(here, near)
        if near == navigator.goal and distance < _LAST_STEPS:
            navigator.veer(ahead(here, heading, distance + _FOLLOW_THROUGH))
        elif distance > _FOLLOW_THROUGH:
            navigator.veer(self._mouse_keys.place_by_keys(heading))

    def hop(self) -> None:
        bot, navigator = self._bot, self._bot.navigator
        if (
            bot.me.airborne
            or navigator.leaps_within(_HOP_LENGTH)
            or navigator.point_ahead(_HOP_LENGTH) == navigator.goal
        ):
            return
        bot.jump(double=bot.random.random() < 0.2 * self._temperament.agility)
