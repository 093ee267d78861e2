"""Records the subject's movement and fire, and plays them back a moment later."""

import math
from collections import deque

from attrs import frozen

from tourney.agent import UNITS_PER_DEGREE, Bot, Opponent, Vec, Weapon, ahead, bearing, elevation

from .cues import SECOND, attacks, direction, dot, facing, is_judging_gun

_DELAY = 0.115 * SECOND
_LASTS, _UNSEEN_FOR = 8.1 * SECOND, 3 * SECOND
_MOST_HOSTILE_UPDATES = _MOST_HITS = 8
_SHUFFLES_AFTER = 0.8 * SECOND, 1.8 * SECOND
_SHUFFLE, _SHUFFLE_SECONDS = 60.0, 0.4
# Halfway between the speeds that a bot can ask for: standing, walking, running and dodging.
_WALKS_FROM, _RUNS_FROM, _DODGES_FROM = 88.0, 308.0, 550.0
_JUMP_RISES = 50.0, 400.0  # a faster rise comes from a jump pad or an explosion
_STRIDE = 300.0  # farther than it can run before the next record
_ORIGIN = 0.0, 0.0, 0.0


@frozen
class RecordedFrame:
    """What the subject was doing in one batch."""

    time: float
    velocity: Vec
    facing: Vec  # already reflected
    jumps: bool
    dodges: bool
    crouched: bool
    weapon: Weapon | None
    firing: int


def reflect(way: Vec, one: Vec, other: Vec) -> Vec:
    """A direction as it looks in a mirror that stands midway between two positions."""
    normal = direction(one, other)
    twice = 2 * dot(way, normal)
    return way[0] - twice * normal[0], way[1] - twice * normal[1], way[2] - twice * normal[2]


class Mimicry:
    """One period of copying one subject. It ends after a set time, under attack, or when the subject is lost."""

    def __init__(self, bot: Bot, subject: Opponent) -> None:
        self.subject = subject
        self.hits_taken = 0
        self.is_moving = False
        self._bot, self._began = bot, bot.world.time
        self._frames: deque[RecordedFrame] = deque()
        self._velocity = subject.velocity  # as last recorded
        self._hostile_updates = 0
        self._shuffle_at: float | None = None  # None while the subject moves
        self._shuffle_until = 0.0

    @property
    def is_over(self) -> bool:
        now = self._bot.world.time
        is_attacked = self._hostile_updates >= _MOST_HOSTILE_UPDATES or self.hits_taken >= _MOST_HITS
        return is_attacked or now - self._began >= _LASTS or now - self.subject.seen_at >= _UNSEEN_FOR

    def record(self) -> None:
        bot, subject = self._bot, self.subject
        if not subject.visible:
            self._wait()
            return
        self._hostile_updates += attacks(bot, subject)
        before, velocity = self._velocity, subject.velocity
        self._velocity = velocity
        self._frames.append(
            RecordedFrame(
                bot.world.time,
                velocity,
                reflect(facing(subject), subject.position, bot.me.position),
                jumps=before[2] <= 0 and _JUMP_RISES[0] < velocity[2] < _JUMP_RISES[1],
                dodges=subject.airborne and math.hypot(*before[:2]) < _DODGES_FROM <= math.hypot(*velocity[:2]),
                crouched=subject.crouched,
                weapon=subject.weapon,
                firing=subject.firing,
            )
        )

    def play(self, now: float) -> None:
        while self._frames and now - self._frames[0].time >= _DELAY:
            record = self._frames.popleft()
            self._handle_weapon(record)
            self._bot.turn_to(bearing(_ORIGIN, record.facing), elevation(_ORIGIN, record.facing))
            self._move(record, now)

    def _wait(self) -> None:
        """With nothing to copy, it stands and looks where the subject was."""
        if not self._frames:
            self.is_moving = False
            self._bot.hold_fire()
            self._bot.stop()
            self._bot.look_at(self.subject.position)

    def _handle_weapon(self, record: RecordedFrame) -> None:
        bot = self._bot
        if is_judging_gun(bot, record.weapon):
            bot.hold_fire()  # a copied shot would be a vote that it never meant
            bot.switch_to(record.weapon)
            return
        bot.switch_to(record.weapon if record.weapon in bot.inventory.loaded() else bot.inventory.best())
        if record.firing:
            bot.shoot(alt=record.firing == 2)
        else:
            bot.hold_fire()

    def _move(self, record: RecordedFrame, now: float) -> None:
        bot, speed = self._bot, math.hypot(*record.velocity[:2])
        self.is_moving = speed >= _WALKS_FROM
        bot.crouch(record.crouched)
        if self.is_moving:
            self._shuffle_at = None
            goal = ahead(bot.me.position, bearing(_ORIGIN, record.velocity), _STRIDE)
            bot.walk(speed < _RUNS_FROM)
            bot.move(goal)
            if record.dodges:
                bot.dodge(goal)
        else:
            self._stand(now)
        if record.jumps and not record.dodges:
            bot.jump()

    def _stand(self, now: float) -> None:
        bot, rng = self._bot, self._bot.random
        if self._shuffle_at is not None and now >= self._shuffle_at:
            self._shuffle_at, self._shuffle_until = None, now + _SHUFFLE_SECONDS
            bot.walk(False)
            bot.move(ahead(bot.me.position, rng.uniform(0, 360) * UNITS_PER_DEGREE, _SHUFFLE))
        elif now >= self._shuffle_until:
            bot.stop()
        if self._shuffle_at is None:
            self._shuffle_at = now + rng.uniform(*_SHUFFLES_AFTER)
