"""Chooses the understudy's act ten times a second, and moves its view twenty times."""

import math

from tourney.agent import UNITS_PER_DEGREE, Bot, Opponent, Vec, Weapon, ahead, bearing, flat_distance, turn_between

from ..imitation.aim import Aim
from ..imitation.features import Look, Sighting
from ..imitation.guns import allowing_for_drop, gun_of
from ..imitation.strafing import Rhythm
from .acts import NO_KEY, STEP, Act, Leap, keys_toward
from .combat.awareness import Awareness
from .combat.encounter import Encounter, Stance
from .combat.fight_movement import UnderstudyFightMovement
from .combat.weapons import UnderstudyWeapons
from .movement.actuator import Actuator
from .movement.features import MovementFeatures
from .movement.roaming import Roaming
from .routes.goals import UnderstudyGoals
from .routes.travel import UnderstudyTravel

# Seconds after someone has vanished for which the fight goes on, and for which the view stays where they should be.
_FIGHTS_ON_FOR, _EXPECTED_BACK_FOR = 1.2, 1.7
_SETTLES_IN = 2.5  # seconds after that, until the movement model has the mouse again
_TAG_WITHIN, _TAG_ERROR = 800.0, 12 * UNITS_PER_DEGREE
_CLOSES_IN_BEYOND, _WITHDRAWS_BELOW = 900.0, 20
_STEERS_BY, _LOOKS_AHEAD, _SAME_GOAL = 160.0, 440.0, 300.0


class Life:
    """All the state that is dropped at a death, and the decisions that use it."""

    def __init__(
        self, bot: Bot, roaming: Roaming, goals: UnderstudyGoals, encounter: Encounter, aim: Aim, rhythm: Rhythm
    ) -> None:
        self.awareness, self.fight_movement = Awareness(bot), UnderstudyFightMovement(bot, rhythm)
        self._bot, self._roaming, self._goals, self._encounter = bot, roaming, goals, encounter
        self._actuator, self._features = Actuator(bot), MovementFeatures(bot.me.position)
        self._travel = UnderstudyTravel(bot, goals)
        self._aim, self._weapons = aim, UnderstudyWeapons(bot)
        self._last = Act(0.0, NO_KEY)
        self._pursued_to: Vec | None = None
        self._act_at = self._roams_from = -math.inf
        self._turned = 0.0  # since the last act
        self._roaming_turns: list[float] = []  # one for each update until the next act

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
            aside = abs(turn_between(bot.me.yaw, bearing(bot.me.position, other.position)))
            if not bot.judging_gun or (bot.distance_to(other) < _TAG_WITHIN and aside < _TAG_ERROR):
                bot.tag(other, human)

    def update(self, now: float, seconds: float) -> None:
        """At each of the server's updates, of which the next is due in `seconds`."""
        bot, actuator, encounter = self._bot, self._actuator, self._encounter
        if now >= self._act_at:
            self._act_at = now + STEP - min(seconds, STEP) / 2 - 1e-6
            self._features.note(self._last._replace(turn=self._turned), bot.me.position)
            encounter.update(self.awareness.noticed(now), now, self.awareness.hurt_at)
            self._last = self._choose_act(now, seconds, self._turned)
            self._turned = 0.0
            if not self._travel.navigator_steers:
                actuator.step(self._last)
        self._move_view(now, seconds)

    def _attended(self, now: float) -> tuple[Opponent, Sighting, float] | None:
        """The opponent, what is known of where they are, and for how long they have been out of sight."""
        other = self._encounter.other
        if other and (seen := self.awareness.belief(other, now)):
            return other, seen, 0.0 if other.visible else now - other.seen_at
        return None

    def _choose_act(self, now: float, seconds: float, last_turn: float) -> Act:
        """Unless it is roaming, the act's turn is only a guess at what the aim will do."""
        self._roaming_turns = []
        attended = self._attended(now)
        if attended and attended[2] < _EXPECTED_BACK_FOR:
            self._roams_from = now + _SETTLES_IN
            act = self._move_in_fight(attended[1].position, last_turn, now)
        else:
            if attended and self._is_fit_to_fight():
                self._pursue(attended[1].position)
            self._travel.update(self._last.keys)
            if now < self._roams_from or seconds > STEP + 1e-6 or self.awareness.distraction(now) is not None:
                act = Act(last_turn, self._keys_along_route(last_turn))
            else:
                act = self._roaming.act(self._features, self._actuator, self._travel.itinerary)
                self._roaming_turns = _spread(act.turn, last_turn, seconds)
        if self._travel.navigator_steers:
            return Act(act.turn, self._keys_for(bearing((0, 0, 0), self._bot.me.velocity), act.turn))
        return act

    def _move_view(self, now: float, seconds: float) -> None:
        bot, actuator, stance = self._bot, self._actuator, self._encounter.stance
        weapon, attended, distance = bot.inventory.current or Weapon.ASSAULT_RIFLE, self._attended(now), math.inf
        turn, may_fire = self._roaming_turns.pop(0) if self._roaming_turns else None, False
        if turn is None and attended and attended[2] < _EXPECTED_BACK_FOR:
            _, target, hidden_for = attended
            look = Look.FIGHT if hidden_for < _FIGHTS_ON_FOR else Look.EXPECT
            if may_fire := stance is Stance.FIGHT and look is Look.FIGHT:
                distance = math.dist(bot.me.position, target.position)
                target = allowing_for_drop(target, distance, weapon)
        elif turn is None and (yaw := self.awareness.distraction(now)) is not None:
            target, look = Sighting(now, ahead(bot.me.position, yaw * UNITS_PER_DEGREE, 2 * _LOOKS_AHEAD)), Look.FIGHT
        else:
            target, look = Sighting(now, *self._travel.itinerary.ahead([_LOOKS_AHEAD])), Look.TRAVEL
        view = actuator.yaw, actuator.pitch
        strokes = self._aim.strokes(now, seconds, view, target, look, gun_of(weapon), may_fire, turn)
        turn, tilt, pulls = map(sum, zip(*strokes, strict=True))
        actuator.turn(turn, tilt, seconds)
        self._turned += turn
        if may_fire:
            self._weapons.work_trigger(pulls > 0, distance)
        elif look is Look.TRAVEL or stance is not Stance.JUDGE or weapon is not Weapon.LINK_GUN or not bot.judging_gun:
            bot.hold_fire()

    def _move_in_fight(self, enemy: Vec, turn: float, now: float) -> Act:
        bot, stance, distance = self._bot, self._encounter.stance, self._bot.distance_to(enemy)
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


def _spread(turn: float, last_turn: float, seconds: float) -> list[float]:
    """An act's turn, by update. Where there are two, they carry on its speeding up or slowing down."""
    if seconds > STEP / 2 + 1e-6:
        return [turn * seconds / STEP]
    change = max(-abs(turn) / 2, min(abs(turn) / 2, (turn - last_turn) / 8))
    return [turn / 2 - change, turn / 2 + change]
