"""Decides what the stand-in does: collect items, watch, judge, fight, chase or flee."""

import math
from enum import Enum
from typing import Any

import attrs

from tourney.agent import (
    UNITS_PER_DEGREE,
    Bot,
    Category,
    Figure,
    ItemKind,
    Opponent,
    Vec,
    Weapon,
    bearing,
    turn_between,
)

from ..imitation.aim import FASTEST_FLICK
from ..imitation.features import Sighting
from .attention import Attention
from .fight_movement import StandInFightMovement
from .goals import StandInGoals
from .impression import CUES
from .mouse_keys import MouseAndKeys
from .temperament import Temperament
from .travel import StandInTravel
from .voting import StandInVoting
from .weapons import StandInWeapons

_TAG_WITHIN, _TAG_AIM = 900.0, 14 * UNITS_PER_DEGREE
_WATCH_WITHIN = 1800.0
_GRUDGE_HALF_LIFE = 45.0
_EXPECTED_BACK_FOR = 0.8  # the aim stays on a target that has just gone out of sight


class Intent(Enum):
    """What the stand-in has decided to do about its target, for the next few seconds."""

    FIGHT = 0
    WATCH = 1
    JUDGE = 2
    FLEE = 3


class StandIn(Bot):
    """A synthetic, scripted imitation of a human judge, for rehearsals."""

    fastest_turn = FASTEST_FLICK
    leads_shots = True  # only its tags are aimed by the server, which keeps them off bystanders

    def __init__(self) -> None:
        self._target: Opponent | None = None
        self._intent, self._intent_until = Intent.FIGHT, 0.0
        self._last_seen = Sighting(-math.inf, (0, 0, 0))
        self._killed_me_at: dict[Opponent, float] = {}
        self._set_temperament(Temperament.draw(self.random, list(CUES)))

    def _set_temperament(self, temperament: Temperament) -> None:
        self.temperament = temperament
        self._attention, self._voting = Attention(self, temperament), StandInVoting(self, temperament)
        self._goals, self._mouse_keys = StandInGoals(self, temperament), MouseAndKeys(self, temperament)
        self._travel = StandInTravel(self, temperament, self._mouse_keys)
        self._weapons = StandInWeapons(self, temperament, self._mouse_keys)
        self._fight_movement = StandInFightMovement(self, temperament, self._mouse_keys)

    def save(self) -> Any:
        return attrs.asdict(self.temperament)

    def restore(self, learned: Any) -> None:
        """An older tournament has traits that are gone, and lacks some, which keep the values just drawn."""
        traits = {name: learned[name] for name in attrs.fields_dict(Temperament) if name in learned}
        self._set_temperament(attrs.evolve(self.temperament, **traits))

    def on_spawn(self) -> None:
        self._target = None
        self._attention.forget()
        self._mouse_keys.on_spawn()
        self._goals.drop()
        self._travel.pause(self.random.uniform(0.2, 0.8))

    def on_death(self, killer: Opponent | None, cause: str) -> None:
        if killer:
            self._killed_me_at[killer] = self.world.time

    def on_kill(self, victim: Opponent, killer: Figure | None) -> None:
        if killer is self.me:
            self._killed_me_at.pop(victim, None)
        if victim is self._target:
            self._target = None
            if self.random.random() < 0.3:
                self._travel.pause(self.random.uniform(0.3, 0.9))

    def on_damage(self, amount: int, attacker: Opponent | None, cause: str) -> None:
        self._attention.on_damage(attacker)
        if self._intent is Intent.WATCH or (self._intent is Intent.FIGHT and self._is_losing()):
            self._intent_until = min(self._intent_until, self.world.time + self.cycle + self._attention.delay())

    def on_noise(self, yaw: float, distance: float) -> None:
        self._attention.on_noise(yaw, distance)

    def on_wall(self, normal: Vec) -> None:
        self._fight_movement.on_wall()

    def on_pickup(self, kind: ItemKind) -> None:
        if kind.category is Category.WEAPON:
            self._weapons.reconsider_soon()

    def on_tag(self, target: Opponent, human: bool) -> None:
        self._voting.on_tag(target, human)

    @property
    def wants_updates(self) -> bool:
        return self._mouse_keys.has_strokes_left and self.me.alive

    def on_update(self) -> None:
        self._mouse_keys.on_update()

    def think(self) -> None:
        self._mouse_keys.drop_strokes()
        self._attention.look()
        noticed = self._attention.noticed
        self._voting.observe(noticed)
        if noticed and (self._target not in noticed or self.world.time >= self._intent_until):
            self._reconsider(noticed)
        target = self._target
        if target and target in noticed:
            self._last_seen = Sighting(self.world.time, target.position, target.velocity)
            self._act_on_intent(target)
        elif target and self.world.time - self._last_seen.time < _EXPECTED_BACK_FOR and self._intent is not Intent.FLEE:
            self._aim_where_last_seen()
        else:
            self._act_alone()

    def _reconsider(self, noticed: list[Opponent]) -> None:
        now, rng, temperament = self.world.time, self.random, self.temperament
        if self._intent is Intent.FLEE and now < self._intent_until:
            self._target = noticed[0]
            return
        target = self._target = max(noticed, key=self._interest)
        distance = self.distance_to(target)
        at_peace = now - self._attention.hurt_at > 2 and self._grudge(target) < 0.3
        urge_to_watch = (0.15 + 0.4 * temperament.curiosity) * (1 if self._voting.is_unjudged(target) else 0.3)
        if self._voting.pending_verdict(target) is not None and distance < _WATCH_WITHIN and rng.random() < 0.8:
            self._intent, seconds = Intent.JUDGE, rng.uniform(3, 5)
        elif self._is_losing() and rng.random() < 0.7:
            self._intent, seconds = Intent.FLEE, rng.uniform(2.5, 5)
            self._goals.drop()
        elif self.rules.judging and at_peace and distance < _WATCH_WITHIN and rng.random() < urge_to_watch:
            self._intent, seconds = Intent.WATCH, rng.uniform(1, 3.5)
        else:
            self._intent, seconds = Intent.FIGHT, rng.uniform(2, 4)
        self._intent_until = now + seconds

    def _interest(self, other: Opponent) -> float:
        awaits_tag = self._voting.pending_verdict(other) is not None
        pull = 1 + 3 * self._grudge(other) + 1.5 * (other is self._target) + awaits_tag
        return pull / (300 + self.distance_to(other))

    def _grudge(self, other: Opponent) -> float:
        """From 0 to 1: how much it wants revenge on a player who killed it. It fades with time."""
        age = self.world.time - self._killed_me_at.get(other, -math.inf)
        return self.temperament.spite * 0.5 ** (age / _GRUDGE_HALF_LIFE)

    def _is_losing(self) -> bool:
        return self.me.health < 55 - 40 * self.temperament.aggression

    def _act_on_intent(self, target: Opponent) -> None:
        if self._intent is Intent.WATCH:
            self._watch(target)
        elif self._intent is Intent.JUDGE:
            self._judge(target)
        elif self._intent is Intent.FLEE and self._intent_until - self.world.time < 3:
            self._act_alone()  # after a few parting shots it turns and runs
        else:
            self._fight(target)

    def _watch(self, target: Opponent) -> None:
        self.hold_fire()
        self._mouse_keys.watch(self._last_seen)
        if not self.navigator.leaps_within(0):
            self.stop()

    def _judge(self, target: Opponent) -> None:
        human, here = self._voting.pending_verdict(target), self.me.position
        distance = math.dist(here, target.position)
        if human is None:
            self._intent_until = min(self._intent_until, self.world.time + self.cycle)
            self.hold_fire()
        elif distance < _TAG_WITHIN and abs(turn_between(self.me.yaw, bearing(here, target.position))) < _TAG_AIM:
            self.tag(target, human)
        else:
            self.hold_fire()
            self.switch_to(Weapon.LINK_GUN)
        self._mouse_keys.watch(self._last_seen)
        self._manoeuvre(target, distance > 0.6 * _TAG_WITHIN)

    def _fight(self, enemy: Opponent) -> None:
        self._weapons.attack(self._last_seen)
        if self._intent is Intent.FLEE or not self._goals.is_armed:
            self._goals.follow()
            self._travel.run_facing_elsewhere()
        else:
            distance = self.distance_to(enemy)
            self._manoeuvre(enemy, distance > self._fight_movement.preferred_distance() + 700)
        self._fight_movement.evade(enemy)

    def _manoeuvre(self, other: Opponent, closes_in: bool) -> None:
        if self.navigator.leaps_within(0):
            return
        if closes_in and self.go_to(other):
            self._travel.run_facing_elsewhere()
        else:
            self._fight_movement.circle(other)

    def _aim_where_last_seen(self) -> None:
        seen_at, position, _ = self._last_seen
        if self.world.time - seen_at > self.temperament.reaction or self._intent is not Intent.FIGHT:
            self.hold_fire()
            self._mouse_keys.watch(self._last_seen)
        else:
            self._weapons.attack(self._last_seen)
        if self.navigator.busy:
            self._travel.run_facing_elsewhere()
        elif self._intent is not Intent.WATCH:
            self.go_to(position)

    def _act_alone(self) -> None:
        self.hold_fire()
        if not (self._intent is Intent.JUDGE and self.world.time < self._intent_until):
            self._weapons.choose()
        distraction = self._attention.distraction
        is_calm = distraction is None and self.world.time - self._attention.hurt_at > 2
        if is_calm and self._travel.hesitates():
            return
        if not self._gives_chase():
            self._goals.follow()
        if distraction is None:
            self._travel.run()
        else:
            self._mouse_keys.turn(distraction, 0.0)
            self._travel.run_facing_elsewhere()

    def _gives_chase(self) -> bool:
        if self._target is None or self._intent is Intent.FLEE:
            return False
        seen_at, position, _ = self._last_seen
        keen_for = 1 + 4 * self.temperament.aggression + 10 * self._grudge(self._target)
        is_able = self._intent is Intent.JUDGE or (self._goals.is_armed and not self._is_losing())
        is_there = self.distance_to(position) < 200
        if self.world.time - seen_at < keen_for and is_able and not is_there and self.go_to(position):
            return True
        self._target = None
        return False
