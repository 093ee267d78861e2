"""One life of the understudy: ten times a second, an act from the learned model or from the encounter in hand."""

import math

from tourney.agent import UNITS_PER_DEGREE, Bot, Opponent, Vec, Weapon, bearing, flat_distance
from tourney.gamedata.physics import HALF_HEIGHT

from .acts import NO_KEY, Act, Leap, keys_toward
from .combat.aim import Aim
from .combat.awareness import Awareness, DelayedSighting
from .combat.encounter import Encounter, Stance
from .combat.footwork import UnderstudyFootwork
from .combat.weapons import UnderstudyWeapons
from .movement.body import Body
from .movement.features import MovementFeatures
from .movement.roaming import Roaming
from .routes.goals import UnderstudyGoals
from .routes.travel import UnderstudyTravel

_EXPECTED_BACK_FOR = 0.9  # seconds for which the view stays where someone has vanished
_TAG_WITHIN, _TAG_ERROR = 800.0, 12.0
_CLOSES_IN_BEYOND, _WITHDRAWS_BELOW = 900.0, 30
_STEERS_BY, _SAME_GOAL = 160.0, 300.0


class Life:
    def __init__(self, bot: Bot, roaming: Roaming, errands: UnderstudyGoals, encounter: Encounter) -> None:
        self.awareness, self.sparring = Awareness(bot), UnderstudyFootwork(bot)
        self._bot, self._roaming, self._errands, self._encounter = bot, roaming, errands, encounter
        self._body, self._situation, self._travel = (
            Body(bot),
            MovementFeatures(bot.me.position),
            UnderstudyTravel(bot, errands),
        )
        self._aim, self._arms = Aim(bot, self._body), UnderstudyWeapons(bot)
        self._last = Act(0.0, NO_KEY)
        self._pursued_to: Vec | None = None

    def think(self) -> None:
        bot, other = self._bot, self._encounter.other
        self.awareness.look()
        if bot.world.projectiles:
            self.sparring.watch_shots(self.awareness.reaction())
        if not other or self._encounter.stance is not Stance.JUDGE:
            self._arms.choose(bot.distance_to(other) if other else None)
        elif (human := self._encounter.verdict_due(other)) is not None:
            if bot.judging_gun:
                bot.switch_to(Weapon.LINK_GUN)
            if not bot.judging_gun or (bot.distance_to(other) < _TAG_WITHIN and self._aim.error < _TAG_ERROR):
                bot.tag(other, human)

    def step(self, now: float) -> None:
        bot, encounter = self._bot, self._encounter
        self._situation.note(self._last, bot.me.position)
        encounter.update(self.awareness.noticed(now), now, self.awareness.hurt_at)
        other = encounter.other
        seen = self.awareness.belief(other, now) if other else None
        if other and seen and now - other.seen_at < _EXPECTED_BACK_FOR:
            act, tilt = self._face(other, seen, now)
        else:
            act, tilt = self._go_about(seen, now)
        self._body.turn(act.turn, tilt)
        if self._travel.is_helped:
            act = Act(act.turn, self._keys_for(bearing((0, 0, 0), bot.me.velocity), 0.0))
        else:
            self._body.step(act)
        self._last = act

    def _go_about(self, lost: DelayedSighting | None, now: float) -> tuple[Act, float]:
        self._bot.hold_fire()
        if lost and self._is_fit_to_fight():
            self._pursue(lost.position)
        self._travel.keep_up(self._last.keys)
        if (yaw := self.awareness.distraction(now)) is None:
            return self._roaming.act(self._situation, self._body, self._travel.itinerary)
        turn, tilt = self._aim.stroke_to(yaw, 0.0, self._last.turn)
        return Act(turn, self._keys_along_the_way(turn)), tilt

    def _face(self, other: Opponent, seen: DelayedSighting, now: float) -> tuple[Act, float]:
        bot, stance = self._bot, self._encounter.stance
        distance, is_above = (
            math.dist(bot.me.position, seen.position),
            seen.position[2] > bot.me.position[2] + HALF_HEIGHT,
        )
        allowance = self._arms.allowance(distance, is_above) if stance is Stance.FIGHT else ()
        turn, tilt = self._aim.follow(seen, now, self._last.turn, *allowance)
        if stance is Stance.FIGHT and other.visible:
            self._arms.work_trigger(self._aim.error, distance)
        elif stance is not Stance.JUDGE or bot.inventory.current is not Weapon.LINK_GUN or not bot.judging_gun:
            bot.hold_fire()
        return self._footwork(seen.position, distance, turn, now), tilt

    def _footwork(self, enemy: Vec, distance: float, turn: float, now: float) -> Act:
        bot, stance = self._bot, self._encounter.stance
        reach = (bot.inventory.current or Weapon.ASSAULT_RIFLE).facts.best_distance + _CLOSES_IN_BEYOND
        has_errand = stance is Stance.FIGHT and not self._is_fit_to_fight()
        closes_in = stance is not Stance.WATCH and distance > (reach if stance is Stance.FIGHT else 0.8 * _TAG_WITHIN)
        if closes_in and not has_errand:
            self._pursue(enemy)
        if has_errand or closes_in or self._travel.is_helped:
            self._travel.keep_up(self._last.keys)
            return Act(turn, self._keys_along_the_way(turn))
        self._travel.drop()
        self._pursued_to = None
        if stance is Stance.WATCH or (place := self.sparring.place(enemy, now)) is None:
            return Act(turn, NO_KEY)
        keys = self._keys_for(bearing(bot.me.position, place), turn)
        return Act(turn, keys, self.sparring.leap(now) if stance is Stance.FIGHT else Leap.NONE)

    def _is_fit_to_fight(self) -> bool:
        return self._errands.is_armed and self._bot.me.health >= _WITHDRAWS_BELOW

    def _pursue(self, position: Vec) -> None:
        if not self._pursued_to or flat_distance(position, self._pursued_to) > _SAME_GOAL:
            self._pursued_to = position
            self._travel.head_for(position)

    def _keys_along_the_way(self, turn: float) -> int:
        [place] = self._travel.itinerary.ahead([_STEERS_BY])
        here = self._bot.me.position
        return NO_KEY if place == here else self._keys_for(bearing(here, place), turn)

    def _keys_for(self, heading: float, turn: float) -> int:
        return keys_toward(heading / UNITS_PER_DEGREE - self._body.yaw - turn / 2)
