"""Chooses the understudy's act ten times a second: by the learned model when alone, and by script in an encounter."""

import math

from tourney.agent import UNITS_PER_DEGREE, Bot, Opponent, Vec, Weapon, bearing, flat_distance
from tourney.gamedata.physics import HALF_HEIGHT

from .acts import NO_KEY, Act, Leap, keys_toward
from .combat.aim import Aim
from .combat.awareness import Awareness, DelayedSighting
from .combat.encounter import Encounter, Stance
from .combat.fight_movement import UnderstudyFightMovement
from .combat.weapons import UnderstudyWeapons
from .movement.actuator import Actuator
from .movement.features import MovementFeatures
from .movement.roaming import Roaming
from .routes.goals import UnderstudyGoals
from .routes.travel import UnderstudyTravel

_EXPECTED_BACK_FOR = 0.9  # seconds for which the view stays where someone has vanished
_TAG_WITHIN, _TAG_ERROR = 800.0, 12.0
_CLOSES_IN_BEYOND, _WITHDRAWS_BELOW = 900.0, 30
_STEERS_BY, _SAME_GOAL = 160.0, 300.0


class Life:
    """All the state that is dropped at a death, and the decisions that use it."""

    def __init__(self, bot: Bot, roaming: Roaming, goals: UnderstudyGoals, encounter: Encounter) -> None:
        self.awareness, self.fight_movement = Awareness(bot), UnderstudyFightMovement(bot)
        self._bot, self._roaming, self._goals, self._encounter = bot, roaming, goals, encounter
        self._actuator, self._features = Actuator(bot), MovementFeatures(bot.me.position)
        self._travel = UnderstudyTravel(bot, goals)
        self._aim, self._weapons = Aim(bot, self._actuator), UnderstudyWeapons(bot)
        self._last = Act(0.0, NO_KEY)
        self._pursued_to: Vec | None = None

    def think(self) -> None:
        """Once a batch: looks, chooses a weapon, and tags if a verdict is due."""
        bot, other = self._bot, self._encounter.other
        self.awareness.look()
        if bot.world.projectiles:
            self.fight_movement.watch_shots(self.awareness.reaction())
        if not other or self._encounter.stance is not Stance.JUDGE:
            self._weapons.choose(bot.distance_to(other) if other else None)
        elif (human := self._encounter.pending_verdict(other)) is not None:
            if bot.judging_gun:
                bot.switch_to(Weapon.LINK_GUN)
            if not bot.judging_gun or (bot.distance_to(other) < _TAG_WITHIN and self._aim.error < _TAG_ERROR):
                bot.tag(other, human)

    def step(self, now: float) -> None:
        """Once a step: chooses an act and carries it out."""
        bot, encounter = self._bot, self._encounter
        self._features.note(self._last, bot.me.position)
        encounter.update(self.awareness.noticed(now), now, self.awareness.hurt_at)
        other = encounter.other
        seen = self.awareness.belief(other, now) if other else None
        if other and seen and now - other.seen_at < _EXPECTED_BACK_FOR:
            act, tilt = self._face(other, seen, now)
        else:
            act, tilt = self._act_alone(seen, now)
        self._actuator.turn(act.turn, tilt)
        if self._travel.navigator_steers:
            act = Act(act.turn, self._keys_for(bearing((0, 0, 0), bot.me.velocity), 0.0))
        else:
            self._actuator.step(act)
        self._last = act

    def _act_alone(self, lost: DelayedSighting | None, now: float) -> tuple[Act, float]:
        self._bot.hold_fire()
        if lost and self._is_fit_to_fight():
            self._pursue(lost.position)
        self._travel.update(self._last.keys)
        if (yaw := self.awareness.distraction(now)) is None:
            return self._roaming.act(self._features, self._actuator, self._travel.itinerary)
        turn, tilt = self._aim.stroke_to(yaw, 0.0, self._last.turn)
        return Act(turn, self._keys_along_route(turn)), tilt

    def _face(self, other: Opponent, seen: DelayedSighting, now: float) -> tuple[Act, float]:
        bot, stance = self._bot, self._encounter.stance
        distance = math.dist(bot.me.position, seen.position)
        is_above = seen.position[2] > bot.me.position[2] + HALF_HEIGHT
        allowance = self._weapons.allowance(distance, is_above) if stance is Stance.FIGHT else ()
        turn, tilt = self._aim.follow(seen, now, self._last.turn, *allowance)
        if stance is Stance.FIGHT and other.visible:
            self._weapons.work_trigger(self._aim.error, distance)
        elif stance is not Stance.JUDGE or bot.inventory.current is not Weapon.LINK_GUN or not bot.judging_gun:
            bot.hold_fire()
        return self._move_in_fight(seen.position, distance, turn, now), tilt

    def _move_in_fight(self, enemy: Vec, distance: float, turn: float, now: float) -> Act:
        bot, stance = self._bot, self._encounter.stance
        reach = (bot.inventory.current or Weapon.ASSAULT_RIFLE).facts.best_distance + _CLOSES_IN_BEYOND
        needs_items = stance is Stance.FIGHT and not self._is_fit_to_fight()
        closes_in = stance is not Stance.WATCH and distance > (reach if stance is Stance.FIGHT else 0.8 * _TAG_WITHIN)
        if closes_in and not needs_items:
            self._pursue(enemy)
        if needs_items or closes_in or self._travel.navigator_steers:
            self._travel.update(self._last.keys)
            return Act(turn, self._keys_along_route(turn))
        self._travel.drop()
        self._pursued_to = None
        if stance is Stance.WATCH or (place := self.fight_movement.place(enemy, now)) is None:
            return Act(turn, NO_KEY)
        keys = self._keys_for(bearing(bot.me.position, place), turn)
        return Act(turn, keys, self.fight_movement.leap(now) if stance is Stance.FIGHT else Leap.NONE)

    def _is_fit_to_fight(self) -> bool:
        return self._goals.is_armed and self._bot.me.health >= _WITHDRAWS_BELOW

    def _pursue(self, position: Vec) -> None:
        if not self._pursued_to or flat_distance(position, self._pursued_to) > _SAME_GOAL:
            self._pursued_to = position
            self._travel.head_for(position)

    def _keys_along_route(self, turn: float) -> int:
        [place] = self._travel.itinerary.ahead([_STEERS_BY])
        here = self._bot.me.position
        return NO_KEY if place == here else self._keys_for(bearing(here, place), turn)

    def _keys_for(self, heading: float, turn: float) -> int:
        return keys_toward(heading / UNITS_PER_DEGREE - self._actuator.yaw - turn / 2)
